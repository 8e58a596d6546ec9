//! Bringing things into a game from files: charts and rosters.
//!
//! What was read goes into the entries, so corrections and what-ifs never need the file again.

use std::sync::Arc;

use super::{Draft, Reply, Session};
use crate::error::{Error, Result};
use crate::event::{Event, Record};
use crate::journal::Batch;
use crate::referee::in_quotes;
use crate::rules::import::{Hints, Roster, read_roster};
use crate::rules::{Chart, Unit};
use crate::state::State;
use crate::text::{self, Id, counted};

pub(crate) fn add_chart(session: &mut Session, name: &Id, chart: Chart, file: &str) -> Result<Reply> {
    session.write(|session| {
        let verb = if session.state().rules.charts.get(name).is_some() { "replaces the old one" } else { "is added" };
        let rolled_on = chart.dice.as_ref().map(|dice| format!(", on {dice}")).unwrap_or_default();
        let said = format!("Table {name} {verb}: {}{rolled_on}.", counted(chart.rows.len() as i64, "row", "rows"));
        let added = Event::ChartAdded { chart: name.clone(), content: Arc::new(chart) };
        let input = format!("import {file} --as {name}");
        bring(session, Record { input, events: vec![added], said, ..Record::default() })
    })
}

/// Adds a roster's sides and units, by the commands that a player would type. `reserved` are words that no unit
/// may be called.
pub(crate) fn add_roster(
    session: &mut Session,
    bytes: &[u8],
    hints: &Hints,
    reserved: &[&str],
) -> Result<(Reply, Roster)> {
    session.write(|session| {
        let (mut draft, state) = (draft_between_questions(session)?, session.state());
        let commands = session.position().game().map(|game| game.commands()).unwrap_or_default();
        let verbs = reserved.iter().copied().chain(commands.iter().map(|spec| spec.verb.as_str()));
        let taken: Vec<&str> = verbs.chain(state.unit_ids()).collect();
        let mut roster = read_roster(bytes, hints, |id| taken.contains(&id))?;
        join_known_sides(&mut roster, state);
        let is_here = |new: &Unit| state.units.iter().any(|own| (&own.name, &own.side) == (&new.name, &new.side));
        if roster.units.iter().all(is_here) {
            roster
                .notes
                .push("Warning: units with all these names were here already; `undo` if that was a slip.".into());
        }
        let sides = roster.sides.iter().map(|side| format!("side {} {}", side.id, in_quotes(&side.name)));
        for line in sides.chain(roster.units.iter().map(unit_line)) {
            let taken = draft.position.read_stored(&line).and_then(|line| draft.take(&line));
            taken.map_err(|error| error.with_detail(format_args!("in: {}", text::excerpt(&line))))?;
        }
        let new_sides = (!roster.sides.is_empty()).then(|| counted(roster.sides.len() as i64, "side", "sides"));
        let new_sides = new_sides.map(|sides| format!(" and {sides}")).unwrap_or_default();
        let said = format!("Added {}{new_sides}.", counted(roster.units.len() as i64, "unit", "units"));
        Ok((draft.batch, (Reply::new(draft.head, said), roster)))
    })
}

fn draft_between_questions(session: &Session) -> Result<Draft> {
    match &session.state().pending {
        Some(question) => Err(Error::input("that must wait until the question is answered")
            .with_detail(format_args!("the question is \"{}\"", question.text))),
        None => session.draft(session.head()),
    }
}

pub(super) fn bring(session: &Session, record: Record) -> Result<(Batch, Reply)> {
    let mut draft = draft_between_questions(session)?;
    let record = draft.position.add_checked(record)?;
    draft.extend([record]);
    let reply = Reply::to(&draft);
    Ok((draft.batch, reply))
}

/// Leaves in the roster only the sides that are new to the game.
fn join_known_sides(roster: &mut Roster, state: &State) {
    roster.sides.retain(|side| {
        let known = state.sides.iter().find(|own| own.id == side.id || own.name.eq_ignore_ascii_case(&side.name));
        let Some(known) = known else { return true };
        roster.units.iter_mut().filter(|unit| unit.is_on(&side.id)).for_each(|unit| unit.side = Some(known.id.clone()));
        false
    });
}

fn unit_line(unit: &Unit) -> String {
    let side = unit.side.iter().map(|side| format!(" side={side}"));
    let stats = unit.stats.iter().map(|(name, number)| format!(" {name}={number}"));
    let traits = unit.traits.iter().map(|(name, text)| format!(" {name}={}", in_quotes(text)));
    format!("unit {} {}{}", unit.id, in_quotes(&unit.name), side.chain(stats).chain(traits).collect::<String>())
}
