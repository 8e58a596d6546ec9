//! Typing up a game from a script, all or nothing.

use crate::error::{Error, Result};
use crate::journal::{Batch, Entry};
use crate::play::lines;
use crate::play::rerun::{Changes, Purpose, Rerun, RerunError, commands_from};
use crate::play::session::Session;
use crate::text::{Id, counted, excerpt};

/// After this many bad lines, the rest are more likely their echoes than faults of their own.
const MOST_BAD_LINES: usize = 20;

/// The lines of a script that say something, each with its number.
pub(crate) fn script_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// Decides the entries for a script. If one of that name was loaded before, these replace those.
pub(crate) fn plan_load(session: &Session, name: &str, text: &str) -> Result<(Batch, Changes)> {
    if script_lines(text).next().is_none() {
        return Err(Error::input(format_args!("{name} has no lines of play")).with_hint("check that it was saved"));
    }
    let name = Id::new(name);
    let mut first: Option<Entry> = None;
    for entry in session.entries(session.head()) {
        let entry = entry?;
        if entry.script.as_ref() == Some(&name) {
            first = Some(entry);
            break;
        }
    }
    let from = first.as_ref().map_or(session.head(), |first| first.parent.unwrap_or_default());
    let mut rerun = Rerun::new(session, from, Purpose::Correction)?;
    let old = first.as_ref().map_or(Ok(Vec::new()), |first| commands_from(session, first.n, session.head()))?;
    (rerun.draft.script, rerun.draft.supply.rerunning) = (Some(name.clone()), false);
    type_up(&mut rerun, &name, text)?;
    rerun.draft.script = None;

    // Notes that pointed into the old script point to the same line of the new one, if it is still there.
    let (loaded, later): (Vec<_>, Vec<_>) =
        old.into_iter().partition(|played| played.command.script.as_ref() == Some(&name));
    rerun.succeed(&loaded, &name)?;
    rerun.play_on(&later).map_err(|error| match error {
        RerunError::Unanswered { .. } => Error::from(error).with_hint(format_args!("add the answer to {name}")),
        RerunError::BadAnswer(error) => error,
    })?;
    match first {
        Some(first) => rerun.supersede(first, format_args!("load {name}")),
        None => rerun.finish(None).map(|(draft, changes)| (draft.batch, changes)),
    }
}

fn type_up(rerun: &mut Rerun, name: &str, text: &str) -> Result<()> {
    let mut bad = Vec::new();
    for (number, line) in script_lines(text) {
        rerun.draft.same_line = false;
        if let Err(error) = lines::read(&rerun.draft.position, line, &[]).and_then(|line| rerun.add(&line)) {
            let hint = error.hint().map(|hint| format!(" ({hint})")).unwrap_or_default();
            bad.push(format!("line {number}: `{}`: {}{hint}", excerpt(line), error.message()));
            if bad.len() == MOST_BAD_LINES {
                break;
            }
        }
    }
    if bad.is_empty() {
        return Ok(());
    }
    let error = Error::input(format_args!(
        "{name} has {}, so nothing was loaded",
        counted(bad.len() as i64, "bad line", "bad lines")
    ));
    Err(bad
        .iter()
        .fold(error, Error::with_detail)
        .with_hint("mend the first of them: later ones may only follow from it"))
}
