//! How two states differ.

use serde::Serialize;

use crate::play::verdict;
use crate::rules::Unit;
use crate::state::State;

/// One thing that differs. A side that lacks it has an empty text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Difference {
    /// A unit's id, or empty for the game as a whole.
    pub unit: String,
    pub what: String,
    pub a: String,
    pub b: String,
}

impl Difference {
    /// What its unit is called in `b`, or else in `a`.
    pub fn unit_name<'a>(&'a self, a: &'a State, b: &'a State) -> &'a str {
        if b.unit(&self.unit).is_some() { b.name_of(&self.unit) } else { a.name_of(&self.unit) }
    }
}

pub(crate) fn differences(a: &State, b: &State) -> Vec<Difference> {
    let mut found = differing("", &game_facts(a), &game_facts(b));
    for id in a.unit_ids().chain(b.unit_ids().filter(|id| a.unit(id).is_none())) {
        match (a.unit(id), b.unit(id)) {
            (Some(in_a), Some(in_b)) if in_a == in_b && a.kinds.get(id) == b.kinds.get(id) => {}
            (Some(in_a), Some(in_b)) => found.extend(differing(id, &unit_facts(in_a, a), &unit_facts(in_b, b))),
            (a, b) => {
                let presence = |unit: Option<&Unit>| {
                    unit.map(|unit| unit.fate.as_deref().unwrap_or("in play").to_owned()).unwrap_or_default()
                };
                found.push(Difference {
                    unit: id.to_owned(),
                    what: "status".to_owned(),
                    a: presence(a),
                    b: presence(b),
                });
            }
        }
    }
    found
}

type Facts = Vec<(String, String)>;

fn differing(unit: &str, a: &Facts, b: &Facts) -> Vec<Difference> {
    let value = |facts: &Facts, name: &str| facts.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone());
    let names = a.iter().chain(b.iter().filter(|(name, _)| value(a, name).is_none())).map(|(name, _)| name);
    let compared = names.map(|name| {
        let (a, b) = (value(a, name).unwrap_or_default(), value(b, name).unwrap_or_default());
        Difference { unit: unit.to_owned(), what: name.clone(), a, b }
    });
    compared.filter(|difference| difference.a != difference.b).collect()
}

fn game_facts(state: &State) -> Facts {
    let mut facts = vec![
        ("result".to_owned(), state.result.as_ref().map(|outcome| verdict(outcome, state)).unwrap_or_default()),
        ("turn".to_owned(), state.turn.to_string()),
        ("to play".to_owned(), state.side_to_play().map(ToString::to_string).unwrap_or_default()),
        ("waiting".to_owned(), state.pending.as_ref().map(|question| question.prompt()).unwrap_or_default()),
    ];
    facts.extend(state.scoreboard().map(|(side, score)| (format!("score {}", side.id), score.to_string())));
    facts.extend(
        state.held.iter().map(|(ground, side)| (format!("held {ground}"), side.as_deref().unwrap_or("nobody").into())),
    );
    facts.extend(state.players.iter().map(|(side, name)| (format!("player {side}"), name.clone())));
    facts.extend(state.tracks.iter().map(|(name, value)| (name.to_string(), value.to_string())));
    facts.extend(
        state.rules.options.iter().map(|(name, setting)| (format!("option {name}"), setting.value.to_string())),
    );
    let slots = state.decks.values().flat_map(|deck| &deck.slots);
    facts.extend(slots.filter_map(|dealt| Some((format!("card {}", dealt.slot.id), dealt.card.as_ref()?.to_string()))));
    facts
}

fn unit_facts(unit: &Unit, state: &State) -> Facts {
    let mut tags = unit.tags.clone();
    tags.sort();
    let mut facts = vec![
        ("name".to_owned(), unit.name.to_string()),
        ("side".to_owned(), unit.side.as_deref().unwrap_or_default().to_owned()),
    ];
    facts.extend(unit.stats.iter().map(|(name, value)| (name.to_string(), value.to_string())));
    facts.extend(unit.traits.iter().map(|(name, value)| (name.to_string(), value.to_string())));
    // A stat or trait of that name comes first.
    if !facts.iter().any(|(name, _)| name == "kind") {
        facts.extend(state.kind_of(unit).map(|kind| ("kind".to_owned(), kind.word().to_owned())));
    }
    facts.extend([
        ("tags".to_owned(), tags.join(" ")),
        ("place".to_owned(), unit.place.as_ref().map(ToString::to_string).unwrap_or_default()),
        ("status".to_owned(), unit.fate.as_deref().unwrap_or("in play").to_owned()),
    ]);
    facts
}
