//! How two moments differ, in words that a player would use.

use schemars::JsonSchema;
use serde::Serialize;

use crate::collections::HashMap;
use crate::play::verdict;
use crate::referee::{Position, Wording, sentence_in_words};
use crate::rules::{Place, Unit};
use crate::state::State;
use crate::text::{capitalised, counted};

/// One row of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Contrast {
    /// A unit's name, or something about the game as a whole.
    subject: String,
    a: String,
    b: String,
}

/// Any other word of two letters is taken for initials.
const SHORT_WORDS: &str = "an as at by go in is it no of on or to up";

/// Something that can differ: what it is, and how it stands.
type Fact = (String, String);
/// What the game calls a stat, a track or a condition.
type Named<'a> = &'a dyn Fn(&str) -> String;

impl Contrast {
    /// The game as a whole comes first, and then a row for each unit that differs. `position` has the game's words.
    pub fn all(a: &State, b: &State, position: &Position) -> Vec<Self> {
        let wording = Wording::of(position.game().ok().map(|game| &**game), b);
        let named: Named = &|id| wording.guide.names.get(id).cloned().unwrap_or_else(|| spelt(id));
        let labels: HashMap<&str, String> =
            [a, b].into_iter().flat_map(|state| state.unit_ids().zip(state.unit_labels())).collect();
        let or = |words: String, none: &str| capitalised(if words.is_empty() { none } else { &words });
        let of_game = differing(game_facts(a, b, named), game_facts(b, a, named)).into_iter();
        let of_game = of_game.map(|(subject, a, b)| Self { subject, a: or(a, "none"), b: or(b, "none") });
        let of_unit = |id: &str| {
            let (in_a, in_b) = (a.unit(id), b.unit(id));
            let subject = labels.get(id)?.clone();
            let Some((in_a, in_b)) = in_a.zip(in_b) else {
                let presence =
                    |unit: Option<&Unit>| unit.map_or("Not in the game".to_owned(), |unit| capitalised(&fate(unit)));
                return Some(Self { subject, a: presence(in_a), b: presence(in_b) });
            };
            let facts = differing(unit_facts(in_a, a, in_b, named), unit_facts(in_b, b, in_a, named));
            let (was, is): (Vec<_>, Vec<_>) = facts.into_iter().map(|(_, a, b)| (a, b)).unzip();
            let join = |words: &[String]| {
                or(words.iter().filter(|own| !own.is_empty()).cloned().collect::<Vec<_>>().join(", "), "not noted")
            };
            (!was.is_empty()).then(|| Self { subject, a: join(&was), b: join(&is) })
        };
        let ids = a.unit_ids().chain(b.unit_ids().filter(|id| a.unit(id).is_none()));
        of_game.chain(ids.filter_map(of_unit)).collect()
    }
}

/// A fact that one list lacks is empty there.
fn differing(a: Vec<Fact>, b: Vec<Fact>) -> Vec<(String, String, String)> {
    let mut rows: Vec<_> = a.into_iter().map(|(what, words)| (what, words, String::new())).collect();
    for (what, words) in b {
        match rows.iter_mut().find(|(own, ..)| *own == what) {
            Some((.., in_b)) => *in_b = words,
            None => rows.push((what, String::new(), words)),
        }
    }
    rows.retain(|(_, a, b)| a != b);
    rows
}

fn game_facts(state: &State, other: &State, named: Named) -> Vec<Fact> {
    let result = state.result.as_ref().map_or("not finished".to_owned(), |outcome| verdict(outcome, state));
    let turn = if state.turn == 0 { "set-up".to_owned() } else { format!("turn {}", state.turn) };
    let mut facts = vec![("Result".to_owned(), result), ("Reached".to_owned(), turn)];
    if state.result.is_none() && other.result.is_none() {
        facts.extend(state.side_to_play().map(|side| ("To play".to_owned(), state.name_of(side).to_owned())));
    }
    facts.extend(
        state.pending.as_ref().map(|question| ("Waiting for".to_owned(), sentence_in_words(&question.text, state))),
    );
    facts.extend(state.sides.iter().map(|side| (format!("Score of {}", side.name), state.score(&side.id).to_string())));
    facts.extend(state.held.iter().map(|(ground, side)| {
        (capitalised(ground), format!("held by {}", side.as_ref().map_or("nobody", |side| state.name_of(side))))
    }));
    facts.extend(state.players.iter().map(|(side, name)| (format!("Player of {}", state.name_of(side)), name.clone())));
    facts.extend(state.tracks.iter().map(|(name, value)| (capitalised(&named(name)), value.to_string())));
    let options = state.rules.options.iter();
    facts.extend(options.map(|(name, setting)| (format!("Rule: {}", spelt(name)), setting.value.to_string())));
    for deck in state.decks.values() {
        for dealt in &deck.slots {
            let card = dealt.card.as_ref().and_then(|card| deck.card(card));
            let face = card.map_or("face down".to_owned(), |card| card.label().to_string());
            facts.push((format!("Card at {}", spelt(&dealt.slot.id)), face));
        }
    }
    facts
}

fn unit_facts(unit: &Unit, state: &State, other: &Unit, named: Named) -> Vec<Fact> {
    let side = unit.side.as_ref().map(|side| format!("with {}", state.name_of(side)));
    let mut facts = vec![
        ("fate".to_owned(), fate(unit)),
        ("name".to_owned(), format!("called {}", unit.name)),
        ("side".to_owned(), side.unwrap_or_default()),
    ];
    facts.extend(unit.stats.iter().map(|(stat, figure)| {
        let words = match stat.as_str() {
            "men" => counted(*figure, "man", "men").to_string(),
            _ if named(stat) == *stat && stat.ends_with('s') && *figure != 1 => format!("{figure} {}", named(stat)),
            _ => format!("{} {figure}", named(stat)),
        };
        (format!("stat {stat}"), words)
    }));
    facts.extend(unit.traits.iter().map(|(name, word)| (format!("trait {name}"), format!("{} {word}", named(name)))));
    // Where a unit that has left play stood, and in what state, is of no interest.
    if unit.fate.is_none() {
        let lacking = other.tags.iter().filter(|tag| other.fate.is_none() && !unit.tags.contains(tag));
        facts.extend(unit.tags.iter().map(|tag| (format!("tag {tag}"), named(tag).to_lowercase())));
        facts.extend(lacking.map(|tag| (format!("tag {tag}"), format!("not {}", named(tag).to_lowercase()))));
    }
    let place = unit.place.as_ref().filter(|_| unit.fate.is_none() && other.fate.is_none());
    facts.extend(place.map(|place| {
        let words = match place {
            Place::At(point) => format!("at {}", point.in_words()),
            Place::Named(name) => format!("at {}", state.name_of(name)),
        };
        ("place".to_owned(), words)
    }));
    facts
}

fn fate(unit: &Unit) -> String {
    unit.fate.as_deref().map_or("in play".to_owned(), spelt)
}

/// An id such as `moves_left` or `british-vp`, fit to be read.
fn spelt(id: &str) -> String {
    let is_initials = |word: &str| word.len() == 2 && !SHORT_WORDS.split(' ').any(|own| own == word);
    let words =
        id.split(['_', '-', '.']).map(|word| if is_initials(word) { word.to_uppercase() } else { word.to_owned() });
    words.collect::<Vec<_>>().join(" ")
}
