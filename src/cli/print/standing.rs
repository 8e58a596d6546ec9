//! How a game stands: its units, sides, decks and tracks, and what it waits for.

use crate::cli::Out;
use crate::error::Result;
use crate::play::{awaited, verdict};
use crate::referee::{Position, in_quotes};
use crate::rules::{Side, Unit};
use crate::state::{Deck, Force, State};
use crate::text::Id;

/// The result, if there is one, and the pending question or what can be done next.
pub(crate) fn in_words(position: &Position) -> String {
    let state = position.state();
    let result = state.result.as_ref().map(|outcome| verdict(outcome, state)).unwrap_or_default();
    format!("{result} {}", awaited(position)).trim().to_owned()
}

pub(crate) fn tables(state: &State, out: &mut Out) -> Result<()> {
    let mut by_side: Vec<&Unit> = state.units.iter().collect();
    by_side.sort_by_key(|unit| state.sides.iter().position(|side| unit.is_on(&side.id)));
    units(by_side, state, out)?;
    sides(state, out)?;
    forces(state, out)?;
    out.table(
        ["Deck", "In pile", "Face down", "Turned"],
        state.decks.iter().map(|(name, deck)| deck_row(name, deck)).collect(),
    )?;
    let tracks: Vec<String> = state.tracks.iter().map(|(name, value)| format!("{name} {value}")).collect();
    out.wrapped(tracks.join(", "), "")
}

/// Nothing, until a side has a player, a score or some ground.
fn sides(state: &State, out: &mut Out) -> Result<()> {
    if state.players.is_empty() && state.scores.is_empty() && state.held.is_empty() {
        return Ok(());
    }
    let ground = |side: Option<&Id>| state.ground_of(side).map(Id::as_str).collect::<Vec<_>>().join(", ");
    let row = |side: &Side| {
        let player = state.players.get(&side.id).cloned().unwrap_or_default();
        let score = if state.scores.is_empty() { String::new() } else { state.score(&side.id).to_string() };
        vec![side.id.to_string(), side.name.to_string(), player, score, ground(Some(&side.id))]
    };
    out.table(["Side", "Name", "Player", "Score", "Holds"], state.sides.iter().map(row).collect())?;
    match ground(None).as_str() {
        "" => Ok(()),
        unheld => out.wrapped(format_args!("Held by nobody: {unheld}"), "  "),
    }
}

/// Nothing, until a side has points or a break point.
fn forces(state: &State, out: &mut Out) -> Result<()> {
    let forces: Vec<_> = state.sides.iter().map(|side| (side, state.force_of(&side.id))).collect();
    let row = |(side, force): &(&Side, Force)| {
        let figures = [force.destroyed_in_words(), force.break_point_in_words()].map(Option::unwrap_or_default);
        [side.name.to_string(), force.strength_in_words()].into_iter().chain(figures).collect()
    };
    let rows = forces.iter().filter(|_| forces.iter().any(|(_, force)| force.is_reckoned())).map(row);
    out.table(["Side", "Strength left", "Points destroyed", "Break point"], rows.collect())
}

pub(crate) fn units<'a>(units: impl IntoIterator<Item = &'a Unit>, state: &State, out: &mut Out) -> Result<()> {
    let rows = units.into_iter().map(|unit| unit_row(unit, state)).collect();
    out.table(["Unit", "Name", "Side", "Kind", "Stats", "Condition", "Place"], rows)
}

fn unit_row(unit: &Unit, state: &State) -> Vec<String> {
    let stats = unit.stats.iter().map(|(name, value)| format!("{name}={value}"));
    let traits = unit.traits.iter().map(|(name, text)| {
        if text.contains(' ') { format!("{name}={}", in_quotes(text)) } else { format!("{name}={text}") }
    });
    let tags = unit.tags.iter().filter(|tag| Some(*tag) != unit.fate.as_ref()).map(ToString::to_string);
    vec![
        unit.id.to_string(),
        unit.name.to_string(),
        unit.side.as_deref().unwrap_or_default().to_owned(),
        state.kind_of(unit).map(|kind| kind.word().to_owned()).unwrap_or_default(),
        stats.chain(traits).collect::<Vec<_>>().join(" "),
        unit.fate.iter().map(|fate| fate.to_uppercase()).chain(tags).collect::<Vec<_>>().join(" "),
        unit.place.as_ref().map(ToString::to_string).unwrap_or_default(),
    ]
}

fn deck_row(name: &str, deck: &Deck) -> Vec<String> {
    let face_down = if deck.slots.is_empty() { String::new() } else { deck.face_down().count().to_string() };
    let turned: Vec<&str> = deck.slots.iter().filter_map(|dealt| dealt.card.as_deref()).collect();
    vec![name.to_owned(), deck.left().to_string(), face_down, turned.join(" ")]
}
