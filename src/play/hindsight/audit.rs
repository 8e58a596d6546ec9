//! Runs a line of play through today's referee, to see whether it gives the same facts.

use crate::error::Result;
use crate::event::{Event, Record};
use crate::journal::{Entry, Number};
use crate::play::rerun::{Played, commands_from, is_copied, played_as};
use crate::play::session::Session;
use crate::referee::{Company, Line, Position, Supply, first_difference};

#[derive(Default)]
pub(crate) struct Audit {
    pub commands: usize,
    /// Each time that the player overruled the referee, and how.
    pub overruled: Vec<(Number, String)>,
    /// The first entry that the referee would now write differently, and how.
    pub difference: Option<(Number, String)>,
}

pub(crate) fn audit(session: &Session, head: Number) -> Result<Audit> {
    let mut audit = Audit::default();
    let mut position = session.position_at(0)?;
    for played in commands_from(session, 1, head)? {
        if audit.difference.is_none() && !is_copied(&played.command) {
            position.game()?;
            audit.commands += 1;
            audit.difference = compare(session, position.clone(), &played);
        }
        for entry in [played.command].into_iter().chain(played.rest) {
            audit.overruled.extend(entry.events.iter().filter_map(|event| match event {
                Event::Forced { text, .. } => Some((entry.n, format!("`{}` overruled: {text}", entry.input))),
                Event::Kept { played_as } => Some((entry.n, format!("`{}` was played as `{played_as}`", entry.input))),
                _ => None,
            }));
            position.absorb(&entry.into_record());
        }
    }
    Ok(audit)
}

fn compare(session: &Session, mut position: Position, played: &Played) -> Option<(Number, String)> {
    let command = &played.command;
    let supply = Supply { company: Company::Script, ..Supply::new(&session.journal().header().seed) };
    let mut supply = Supply { spares: played.spares(), source: command.source, ..supply };
    let mut records = match position.read_stored(played_as(command)).and_then(|line| position.take(&line, &mut supply))
    {
        Ok(records) => records,
        Err(error) => return Some((command.n, format!("`{}` is now refused: {}", command.input, error.message()))),
    };
    if played.was_abandoned() {
        records.extend(position.take(&Line::Abandon, &mut supply).into_iter().flatten());
    }
    let mut records = records.iter();
    played.procedure().find_map(|entry| Some((entry.n, difference(entry, records.next())?)))
}

fn difference(entry: &Entry, record: Option<&Record>) -> Option<String> {
    let Some(record) = record else {
        return Some(format!("`{}` answers a question that is no longer asked", entry.input));
    };
    let [old, new] = first_difference(&entry.events, &record.events)?.map(|event| {
        event.and_then(|event| serde_json::to_string(event).ok()).unwrap_or_else(|| "nothing more".to_owned())
    });
    Some(format!("`{}` gives other facts\nthe journal has {old}\nthe rules give {new}", entry.input))
}
