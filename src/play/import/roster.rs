//! A roster becomes sides and units.

use super::draft_between_questions;
use crate::error::Result;
use crate::journal::Batch;
use crate::play::session::{Reply, Session};
use crate::referee::in_quotes;
use crate::rules::import::{Roster, side_id, unique, unit_id};
use crate::rules::{Side, Unit};
use crate::state::State;
use crate::text::{self, Id, counted};

/// Gives a roster, when it is told which ids are taken.
type Reading<'a> = &'a dyn Fn(&dyn Fn(&str) -> bool) -> Result<Roster>;

/// Adds a roster's sides and units, by the commands that a player would type. `reserved` are words that no unit
/// may be called.
pub(crate) fn add_roster(session: &mut Session, read: Reading, reserved: &[&str]) -> Result<(Reply, Roster)> {
    session.write(|session| plan_roster(session, read, reserved))
}

pub(crate) fn plan_roster(session: &Session, read: Reading, reserved: &[&str]) -> Result<(Batch, (Reply, Roster))> {
    let mut draft = draft_between_questions(session)?;
    let state = session.state();
    let taken = taken_ids(session, reserved);
    let mut roster = read(&|id| taken.contains(&id))?;
    join_known_sides(&mut roster, state);
    let is_here = |new: &Unit| state.units.iter().any(|old| (&old.name, &old.side) == (&new.name, &new.side));
    if roster.units.iter().all(is_here) {
        roster
            .notes
            .push("Warning: units with all these names were here already, so each will be in the game twice.".into());
    }
    let size = roster.size_stat().filter(|_| roster.units.iter().all(|unit| state.strength_stat(unit).is_none()));
    roster.notes.extend(size.map(|size| format!("Losses will come off {size}.")));
    let is_new = |stat: &&str| !state.strength_stats().any(|known| known == *stat);
    let meaning =
        roster.strengths.iter().map(Id::as_str).chain(size).filter(is_new).map(|stat| format!("stat {stat} losses"));
    for line in roster.sides.iter().map(side_line).chain(meaning).chain(roster.units.iter().map(unit_line)) {
        let taken = draft.position.read_stored(&line).and_then(|line| draft.take(&line));
        taken.map_err(|error| error.with_detail(format_args!("in: {}", text::excerpt(&line))))?;
    }
    let new_sides = (!roster.sides.is_empty()).then(|| counted(roster.sides.len() as i64, "side", "sides"));
    let new_sides = new_sides.map(|sides| format!(" and {sides}")).unwrap_or_default();
    let said = format!("Added {}{new_sides}.", counted(roster.units.len() as i64, "unit", "units"));
    Ok((draft.batch, (Reply::new(draft.head, said), roster)))
}

/// A side as it took the field, by its units' present names, as a roster for another game.
pub(crate) fn army(state: &State, side: &str, is_taken: &dyn Fn(&str) -> bool) -> Roster {
    let mut roster = Roster { sides: state.side(side).into_iter().cloned().collect(), ..Roster::default() };
    for (now, first) in state.units.iter().zip(state.mustered.iter()).filter(|(now, _)| now.is_on(side)) {
        let id = unique(&first.id, |id| is_taken(id) || roster.units.iter().any(|unit| unit.id == id));
        roster.units.push(Unit { id, name: now.name.clone(), side: now.side.clone(), place: None, ..first.clone() });
        roster.strengths.extend(state.strength_stat(first).filter(|stat| !roster.strengths.contains(stat)).cloned());
    }
    roster
}

/// The ids that a roster would give to one unit and its side.
pub(crate) struct NewIds {
    pub unit: Id,
    pub side: Id,
    pub is_new_side: bool,
}

pub(crate) fn new_ids(session: &Session, unit: &str, side: &str, reserved: &[&str]) -> NewIds {
    let taken = taken_ids(session, reserved);
    let side = Side { id: side_id(side), name: side.into() };
    let known = known_side(&side, session.state());
    NewIds {
        unit: unit_id(unit, |id| taken.contains(&id)),
        side: known.unwrap_or(&side).id.clone(),
        is_new_side: known.is_none(),
    }
}

pub(super) fn taken_ids<'a>(session: &'a Session, reserved: &[&'a str]) -> Vec<&'a str> {
    let commands = session.position().game().map(|game| game.commands()).unwrap_or_default();
    let verbs = reserved.iter().copied().chain(commands.iter().map(|spec| spec.verb.as_str()));
    verbs.chain(session.state().unit_ids()).collect()
}

fn known_side<'a>(side: &Side, state: &'a State) -> Option<&'a Side> {
    state.sides.iter().find(|known| known.id == side.id || known.name.eq_ignore_ascii_case(&side.name))
}

/// Leaves in the roster only the sides that are new to the game.
fn join_known_sides(roster: &mut Roster, state: &State) {
    roster.sides.retain(|side| {
        let Some(known) = known_side(side, state) else { return true };
        roster.units.iter_mut().filter(|unit| unit.is_on(&side.id)).for_each(|unit| unit.side = Some(known.id.clone()));
        false
    });
}

pub(in crate::play) fn side_line(side: &Side) -> String {
    format!("side {} {}", side.id, in_quotes(&side.name))
}

/// The command that adds just this unit.
pub(in crate::play) fn unit_line(unit: &Unit) -> String {
    let side = unit.side.iter().map(|side| format!(" side={side}"));
    let stats = unit.stats.iter().map(|(name, number)| format!(" {name}={number}"));
    let traits = unit.traits.iter().map(|(name, text)| format!(" {name}={}", in_quotes(text)));
    let place = unit.place.iter().map(|place| format!(" place={}", in_quotes(&place.to_string())));
    let tags = unit.tags.iter().map(|tag| format!(" +{tag}!"));
    let described: String = side.chain(stats).chain(traits).chain(place).chain(tags).collect();
    format!("unit {} {}{described}", unit.id, in_quotes(&unit.name))
}
