//! Deleting a unit that came with the scenario. A journal has one set-up for good, so a record after it takes the unit out.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::event::{Event, Record};
use crate::play::rerun::Played;
use crate::play::session::Session;
use crate::referee::{Position, Supply};
use crate::rules::Unit;
use crate::state::{State, apply};
use crate::text::Id;

/// The record that leaves the game at `start` as if `set_up` had been played without the unit.
pub(super) fn deletion_of(id: &Id, name: &str, start: &Position, set_up: &Played, session: &Session) -> Result<Record> {
    let state = start.state();
    let needed = |why: String| {
        Error::input(format_args!("the rules need {name}: {why}")).with_hint("take it out of play instead")
    };
    let Some(unit) = state.unit(id) else { return Err(needed("they brought it into the game".to_owned())) };
    if state.pending.is_some() {
        return Err(Error::input(format_args!("answer the question that is waiting, and then delete {name}")));
    }
    if start.is_refereed() && !state.units.iter().any(|other| other.id != *id && other.side == unit.side) {
        return Err(needed("its side has no other unit to start with".to_owned()));
    }
    if state.rules.script.rhai.contains(&format!("\"{id}\"")) {
        return Err(needed("they speak of it by name".to_owned()));
    }

    let is_there = |unit: &Unit| state.unit(&unit.id).is_some();
    let with = set_up_with(is_there, start, set_up, session)?;
    let without = set_up_with(|unit| is_there(unit) && unit.id != *id, start, set_up, session)
        .map_err(|error| needed("the game cannot be set up without it".to_owned()).with_detail(error.message()))?;
    let mut events = vec![Event::UnitDeleted { unit: id.clone() }];
    events.extend(bookkeeping(&with, &without));

    let mut mended = with;
    events.iter().for_each(|event| apply(&mut mended, event));
    if !stand_alike(&mended, &without) {
        return Err(needed("the game would have been set up in another way without it".to_owned()));
    }
    Ok(Record { input: format!("delete {id}"), events, said: format!("{name} takes no part."), ..Record::default() })
}

/// The set-up played again, with its old answers and only some of the scenario's units.
fn set_up_with(is_kept: impl Fn(&Unit) -> bool, start: &Position, set_up: &Played, session: &Session) -> Result<State> {
    let mut rules = (*start.state().rules).clone();
    for name in start.state().rules.scenarios.names() {
        rules.scenarios.get_mut(name).into_iter().for_each(|scenario| scenario.units.retain(&is_kept));
    }
    let mut supply = Supply { spares: set_up.spares(), ..Supply::new(&session.journal().header().seed) };
    Ok(start.begin_again(Arc::new(rules), &mut supply)?.state().clone())
}

/// What the referee counted or remembered otherwise, such as a side's strength at the start.
fn bookkeeping(with: &State, without: &State) -> Vec<Event> {
    let forgotten = with.memory.iter().filter(|(key, _)| without.memory.get(key).is_none());
    let forgotten = forgotten.map(|(key, _)| Event::Remembered { key: key.clone(), value: None });
    let changed = without.memory.iter().filter(|(key, value)| with.memory.get(key) != Some(value));
    let changed = changed.map(|(key, value)| Event::Remembered { key: key.clone(), value: Some(value.clone()) });
    let counted = without.tracks.iter().filter(|(track, to)| with.track(track) != **to).map(|(track, to)| {
        Event::TrackChanged { track: track.clone(), from: with.track(track), to: *to, cause: Id::default() }
    });
    forgotten.chain(changed).chain(counted).collect()
}

fn stand_alike(a: &State, b: &State) -> bool {
    a.units == b.units
        && a.decks == b.decks
        && a.board == b.board
        && a.scores == b.scores
        && (a.turn, &a.phase, &a.active) == (b.turn, &b.phase, &b.active)
        && (&a.pending, &a.result) == (&b.pending, &b.result)
}
