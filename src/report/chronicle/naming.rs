//! Names in a game with no referee, where they could be anything, and the player's sentences are the best guide.

use super::cast::{Name, Pronoun, is_among};
use super::mentions::Word;
use super::usage::{Habits, Usage};
use crate::lexicon::Class;
use crate::report::english;
use crate::rules::Unit;
use crate::state::{State, UnitKind};
use crate::text::Id;

/// "2nd Squad" does without the article that "the 45th Line" has.
const SUBUNITS: &str = "squad section platoon company troop team fireteam";

const MASCULINE: &str = "sir lord king prince brother father mr";
const FEMININE: &str = "lady queen princess countess sister mother mrs miss";

impl Name {
    pub(super) fn of_side_in_the_players_words(mut self, id: &Id, habits: &Habits) -> Self {
        if habits.takes_article(id, &self.label) == Some(true)
            && !["the ", "my ", "our "].iter().any(|own| self.full.starts_with(own))
        {
            (self.full, self.short) = (format!("the {}", self.full), format!("the {}", self.short));
        }
        if habits.of_unit(id).is_some_and(|usage| usage.plurals > 0) {
            self.pronoun = Pronoun::They;
        }
        self
    }

    pub(super) fn in_the_players_words(mut self, unit: &Unit, state: &State, habits: &Habits) -> Self {
        let (kind, usage) = (state.kind_of(unit), habits.of_unit(&unit.id));
        let said = usage.and_then(|usage| usage.pronoun).and_then(Pronoun::named);
        let label = self.label.split(" (").next().unwrap_or_default();
        let (is_given, label) = (label.to_lowercase().starts_with("the "), english::bare(label).to_owned());
        let last = Word::new(label.rsplit(' ').next().unwrap_or_default());
        let plurals = usage.map_or(0, |usage| usage.plurals);
        let is_many = unit.stats.iter().any(|(stat, _)| Word::new(stat).is(Class::Member) || stat == "strength");
        let is_body = kind == Some(UnitKind::Troops) && (said.is_none() || plurals >= 0)
            || plurals > 0
            || self.pronoun == Pronoun::They
                && plurals == 0
                && said.is_none()
                && (is_many || kind != Some(UnitKind::Person));
        let is_thing = matches!(kind, Some(UnitKind::Vehicle | UnitKind::Gun | UnitKind::Aircraft | UnitKind::Ship));
        let has_article = self.full.starts_with("the ");
        let guess = |name: &str| {
            let (first, last) = (name.split(' ').next().unwrap_or(name), name.rsplit(' ').next().unwrap_or(name));
            let is_model = last.contains(|c: char| c.is_ascii_digit()) || !last.contains(char::is_lowercase);
            match () {
                _ if first.starts_with(|c: char| c.is_ascii_digit()) && is_among(last, SUBUNITS) => false,
                _ if name.contains(['\'', '’']) => false,
                _ if plurals < 0 && !State::says_what_it_is(name) && !is_model && !is_thing => false,
                _ if is_body => has_article || english::is_plural(last),
                _ if said.is_some()
                    && !name.contains(' ')
                    && kind != Some(UnitKind::Creature)
                    && !is_among(last, "king queen") =>
                {
                    false
                }
                _ if kind == Some(UnitKind::Ship) => has_article && usage.is_none(),
                _ => {
                    has_article
                        && (State::says_what_it_is(last)
                            || is_thing
                                && (is_model
                                    || !name.contains(' ') && name == label && unit.traits.get("type").is_none()))
                }
            }
        };
        let takes_article = |name: &str| {
            let is_plural = is_body && english::is_plural(name) && !name.starts_with(|c: char| c.is_ascii_digit());
            habits.takes_article(&unit.id, name).filter(|_| !is_plural).unwrap_or_else(|| guess(name))
        };
        let is_nickname = |name: &&str| name.len() < label.len() && name.starts_with(|c: char| !c.is_lowercase());
        let short = usage.and_then(Usage::name).filter(is_nickname);
        // "The Mortar" will do for the mortar team, but "the Grenadier" would not for the squad.
        let short = short
            .filter(|short| !is_body || english::is_plural(short) || short.starts_with(|c: char| c.is_ascii_digit()));
        let is_common = is_given
            || !label.contains("'s ")
                && match short.filter(|short| label.ends_with(short)) {
                    Some(short) => habits.takes_article(&unit.id, &label).unwrap_or_else(|| takes_article(short)),
                    None => takes_article(&label),
                };
        let with = |article: bool, name: &str| if article { format!("the {name}") } else { name.to_owned() };
        if usage.is_some() || is_common != has_article {
            let plain =
                if !is_common && self.label == self.full { self.short.clone() } else { with(is_common, &label) };
            self.short = short.map_or(plain, |short| with(takes_article(short), short));
            self.full = with(is_common, &label);
        }
        let is_somebody =
            !is_common && !is_thing && !is_body && kind != Some(UnitKind::Creature) && last.number().is_none();
        self.pronoun = match said.filter(|_| !is_body) {
            Some(said) => said,
            None if kind == Some(UnitKind::Ship) && !is_body => Pronoun::She,
            // "The 1st Texas" only looks plural.
            None if plurals < -1 && is_body && label.starts_with(|c: char| c.is_ascii_digit()) => Pronoun::It,
            None if plurals > 0 || is_body && english::is_plural(&self.short) => Pronoun::They,
            None if self.pronoun == Pronoun::He && is_among(label.split(' ').next().unwrap_or_default(), MASCULINE) => {
                Pronoun::He
            }
            None if is_among(label.split(' ').next().unwrap_or_default(), FEMININE) && !is_body => Pronoun::She,
            // A captain may be either.
            None if is_somebody || self.pronoun == Pronoun::He => Pronoun::Person,
            None if self.pronoun == Pronoun::They && !is_body => Pronoun::Person,
            None => self.pronoun,
        };
        self
    }
}
