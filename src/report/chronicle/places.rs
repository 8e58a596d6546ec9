//! How places are spoken of.

use super::cast::is_among;
use super::{Aside, Chronicle, HELD, Moment, Role, Word, is_running};
use crate::lexicon::{Class, VerbKind};
use crate::report::{english, marks};
use crate::rules::{Hex, Length, Place, Point, Shape, Terrain, Value};
use crate::text::Id;

/// Places that one is on, and places that one is at. One is in any other.
const ON: &str = "hill ridge road bridge flank bank slope roof stairs landing beach line crest knoll floor left right";
const AT: &str = "farm farmhouse mill church ford crossroads crossing gate hedge wall end edge pond door stream river";
/// A unit this close to a landmark is near it.
const NEAR: Length = Length(600);

impl Chronicle {
    /// What a place is called in a sentence. A point is called after the terrain that it lies in.
    pub fn place_name(&self, place: &Place) -> Option<String> {
        let board = &self.end.board;
        let (name, is_common) = match place {
            Place::Named(name) => board.room(name).map_or((name, false), |room| (&room.name, true)),
            Place::At(point) => {
                let named = board.terrain_at(*point).filter(|terrain| !terrain.name.is_empty());
                let terrain = named.min_by_key(|terrain| terrain.shape == Shape::Line)?;
                (&terrain.name, is_plain(terrain))
            }
        };
        Some(self.spoken_of(name, is_common))
    }

    /// Ground is named without its "the", which a sentence puts back unless it is "objective 2" or "Pegasus Bridge".
    pub fn ground_name(&self, name: &str) -> String {
        let (first, last) = (name.split(' ').next().unwrap_or(name), name.rsplit(' ').next().unwrap_or(name));
        let is_labelled = last.chars().count() == 1 || last.ends_with(|c: char| c.is_ascii_digit());
        let is_owned = first.contains(['\'', '’']) || is_among(first, "a an both all no my our their his her its");
        let is_common = name.starts_with(char::is_lowercase)
            || is_among(name, AT)
            || is_among(name, ON)
            || self.has_article_in_writing(name);
        let hinted = self.vocabulary.names.get(name).and_then(|hint| hint.full.clone());
        hinted.unwrap_or_else(|| match Hex::named(name) {
            Some(hex) => format!("hex {hex}"),
            None if is_common && !is_labelled && !is_owned => english::definite(name),
            None => name.to_owned(),
        })
    }

    /// Whether something that is held stays where it is, as a crate does not.
    pub fn is_place(&self, ground: &str) -> bool {
        !Word::new(ground.rsplit(' ').next().unwrap_or(ground)).is(Class::Item)
    }

    /// Who held some ground before the moment `end`. None if they have since moved, broken or fallen, since players
    /// note who takes ground, but seldom who leaves it.
    pub fn sure_holder(&self, ground: &Id, end: usize) -> Option<&Id> {
        let is_it = |moment: &Moment| moment.is(HELD) && moment.facts.get("ground") == Some(&Value::from(ground));
        let taking = self.moments[..end].iter().rposition(is_it)?;
        let has_left = |holder: &Role| {
            let mut later =
                self.careers.get(&holder.id).into_iter().flatten().filter(|index| (taking + 1..end).contains(index));
            later.any(|index| {
                let moment = &self.moments[*index];
                let has_moved = ["move", "retreat"].contains(&moment.kind.as_str())
                    && moment.actors().any(|own| own.id == holder.id);
                has_moved
                    || moment
                        .role(&holder.id)
                        .and_then(|role| role.unit.as_ref())
                        .is_some_and(|unit| !unit.in_play() || is_running(unit))
            })
        };
        self.moments[taking].side().filter(|_| !self.moments[taking].actors().all(has_left))
    }

    /// Whether the record can say who held some ground throughout. In the player's own sentences it cannot for a thing
    /// that is carried off, for ground whose holders left it, or where a note tells of a taking that it lacks.
    pub fn knows_holders_of(&self, ground: &Id) -> bool {
        if self.lines.is_empty() {
            return true;
        }
        let name = ground.to_lowercase();
        let is_taking = |word: &Word| word.is_verb_of(|kind| matches!(kind, VerbKind::Hold | VerbKind::Take));
        let tells_of_taking = |note: &Aside| {
            let is_of_it = note.entry > self.deployed && note.text.to_lowercase().contains(&name);
            let words = if is_of_it { self.words_of(&note.text, &[]) } else { Vec::new() };
            // Neither "they still hold it" nor "I must take it" tells of a change of hands.
            words.iter().any(is_taking) && !words.iter().any(|word| word.is_among("still to") || word.is(Class::Modal))
        };
        let last_holder = self.end.ground(ground).and_then(|(_, side)| side);
        self.is_place(ground)
            && self.sure_holder(ground, self.moments.len()) == last_holder
            && !self.asides.iter().any(tells_of_taking)
    }

    /// "in the orchard", "on Hill 101".
    pub fn place_phrase(&self, place: &Place) -> Option<String> {
        let name = self.place_name(place)?;
        let head = name.split(' ').take_while(|word| !is_among(word, "in of"));
        let head = head.filter(|word| word.starts_with(char::is_alphabetic)).last().unwrap_or_default();
        let preposition = [(ON, "on"), (AT, "at")].into_iter().find(|(list, _)| is_among(head, list));
        Some(format!("{} {name}", preposition.map_or("in", |(_, word)| word)))
    }

    /// "to the bridge" or "towards the mill": the first landmark that a move ended in, or went almost straight at.
    pub fn heading(&self, from: Point, to: Point) -> Option<String> {
        let ahead = self.end.board.landmarks().filter(|own| own.shape == Shape::Area).filter_map(|own| {
            let (before, gap) = (own.distance_to(from)?, own.distance_to(to)?);
            let is_straight_at = (before - gap).0.saturating_mul(5) >= from.distance(to).0.saturating_mul(4);
            (gap < before && (gap == Length(0) || is_straight_at)).then_some((gap, own))
        });
        let (gap, landmark) = ahead.min_by_key(|(gap, _)| *gap)?;
        let name = self.spoken_of(landmark.called(), landmark.name.is_empty() || is_plain(landmark));
        Some(format!("{} {}", if gap == Length(0) { "to" } else { "towards" }, marks::verbatim(&name)))
    }

    /// Where a place is, or failing that what it is close to: "in the orchard", "near the mill".
    pub fn whereabouts(&self, place: &Place) -> Option<String> {
        let nearest = || {
            let landmarks =
                self.end.board.terrain.iter().filter(|own| !own.name.is_empty() && own.shape == Shape::Area);
            let measured = landmarks.filter_map(|own| Some((own.distance_to(place.point()?)?, own)));
            let (_, landmark) = measured.filter(|(gap, _)| *gap <= NEAR).min_by_key(|(gap, _)| *gap)?;
            Some(format!("near {}", self.spoken_of(&landmark.name, is_plain(landmark))))
        };
        self.place_phrase(place).or_else(nearest)
    }

    fn spoken_of(&self, name: &str, is_common: bool) -> String {
        let hinted = self.vocabulary.names.get(name).and_then(|hint| hint.full.clone());
        let name = marks::unmarked(name);
        let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
        let is_common = is_common || name.starts_with(char::is_lowercase) || is_among(&name, AT);
        hinted.unwrap_or_else(|| match name.strip_prefix("The ") {
            _ if let Some(hex) = Hex::named(&name) => format!("hex {hex}"),
            _ if is_numbered && name.len() <= 4 => format!("square {}", name.to_uppercase()),
            _ if is_among(&name, "cover safety") => name,
            Some(bare) => format!("the {bare}"),
            None if is_common && !is_numbered => english::definite(&english::uncapitalised(&name)),
            None => name,
        })
    }
}

/// Whether its name says only what it is, as "Orchard" does.
fn is_plain(terrain: &Terrain) -> bool {
    terrain.name.eq_ignore_ascii_case(&terrain.kind)
}
