//! Typing up a game from a script, all or nothing.

use super::typing_up::{Doubt, Heard, Namesake, Script, Sentence, Typist, numbered_lines};
use crate::collections::HashSet;
use crate::english::jottings;
use crate::error::{Error, Remedy, Result};
use crate::journal::{Batch, Entry};
use crate::play::rerun::{Changes, Played, Purpose, Rerun, RerunError, commands_from};
use crate::play::session::Session;
use crate::text::{counted, excerpt};

/// What came of a script.
pub(crate) struct Loaded {
    pub changes: Changes,
    pub heard: Vec<Heard>,
}

/// A script as far as it could be typed up.
struct Attempt<'a> {
    rerun: Rerun<'a>,
    heard: Vec<Heard>,
    doubts: Vec<Doubt>,
    has_english: bool,
    /// The first entry that it made when it was last loaded.
    first: Option<Entry>,
    /// The commands that it made then, and those that have been played since.
    loaded: Vec<Played>,
    later: Vec<Played>,
}

/// The lines of a script that say something, each with its number.
pub(crate) fn script_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// Decides the entries for a script. If the same file was loaded before, these replace those.
pub(crate) fn plan_load(session: &Session, script: &Script) -> Result<(Batch, Loaded)> {
    let name = &script.name;
    let Attempt { mut rerun, heard, doubts, has_english, first, loaded, later } = attempt(session, script)?;
    if !doubts.is_empty() {
        return Err(refusal(name, &doubts, has_english));
    }
    // Notes that pointed into the old script point to the same line of the new one, if it is still there.
    rerun.succeed(&loaded, &first.as_ref().and_then(|first| first.script.clone()).unwrap_or_default())?;
    rerun.play_on(&later).map_err(|error| match error {
        RerunError::Unanswered { .. } => Error::from(error).with_hint(format_args!("add the answer to {name}")),
        RerunError::BadAnswer(error) => error,
    })?;
    let (batch, changes) = if first.is_some() || script.is_pasted {
        rerun.supersede(first, format_args!("load {name}"))?
    } else {
        rerun.finish(None).map(|(draft, changes)| (draft.batch, changes))?
    };
    Ok((batch, Loaded { changes, heard }))
}

/// The lines of a script that are still to be settled. Only the first is sure to be no echo of another.
pub(crate) fn doubts_in(session: &Session, script: &Script) -> Result<Vec<Doubt>> {
    Ok(attempt(session, script)?.doubts)
}

fn attempt<'a>(session: &'a Session, script: &Script) -> Result<Attempt<'a>> {
    let name = &script.name;
    if jottings(&script.text, false).is_empty() {
        return Err(Error::input(format_args!("{name} has no lines of play")).with_hint("check that it was saved"));
    }
    let earlier = if script.is_pasted { Vec::new() } else { first_entries_of_namesakes(session, script)? };
    let first_of = |key: &str| earlier.iter().find(|first| first.script.as_deref() == Some(key)).cloned();
    match (first_of(&script.key()), script.namesake) {
        (Some(_), Namesake::Keep) => Err(Error::input(format_args!("this very {name} has been loaded already"))
            .with_hint("to add it again, copy it under another name")),
        (Some(first), _) => attempt_from(session, script, Some(first)),
        (None, Namesake::Keep) => attempt_from(session, script, None),
        (None, Namesake::Replace) => {
            let none = || Error::input(format_args!("no {name} has been loaded, so there is nothing to replace"));
            attempt_from(session, script, Some(earlier.last().cloned().ok_or_else(none)?))
        }
        // Older journals know a file from outside their folder by its name alone.
        (None, Namesake::Compare) => match first_of(name) {
            None => attempt_from(session, script, None),
            first => Some(attempt_from(session, script, first)?).filter(Attempt::is_an_edit).ok_or_else(|| {
                Error::input(format_args!("a {name} has been loaded before, and this one is little like it"))
                    .with_remedy(Remedy::ReplaceOrAdd)
            }),
        },
    }
}

/// The entry with which each script of this name begins, in the order of play.
fn first_entries_of_namesakes(session: &Session, script: &Script) -> Result<Vec<Entry>> {
    let mut firsts: Vec<Entry> = Vec::new();
    for entry in session.entries(session.head()) {
        let entry = entry?;
        let is_namesake = entry.script.as_ref().is_some_and(|key| *key == script.key() || script.is_named_like(key));
        if is_namesake && firsts.iter().all(|first| first.script != entry.script) {
            firsts.push(entry);
        }
    }
    Ok(firsts)
}

impl Attempt<'_> {
    /// Whether at least half of the old commands come again. Any two evenings share those of one word, such as `turn`.
    fn is_an_edit(&self) -> bool {
        let new: HashSet<&str> = self.rerun.draft.batch.entries().iter().map(|entry| entry.input.as_str()).collect();
        let old = self.loaded.iter().map(|played| played.command.input.as_str());
        let old: HashSet<&str> = old.filter(|input| input.contains(' ')).collect();
        old.intersection(&new).count() * 2 >= old.len().max(1)
    }
}

/// Types up the script in place of the one that began with `first`, or else at the head.
fn attempt_from<'a>(session: &'a Session, script: &Script, first: Option<Entry>) -> Result<Attempt<'a>> {
    let from = first.as_ref().map_or(session.head(), |first| first.parent.unwrap_or_default());
    let mut rerun = Rerun::new(session, from, Purpose::Correction)?;
    let old = first.as_ref().map_or(Ok(Vec::new()), |first| commands_from(session, first.n, session.head()))?;
    let is_loaded = |played: &Played| first.as_ref().is_some_and(|first| played.command.script == first.script);
    let (loaded, later): (Vec<_>, Vec<_>) = old.into_iter().partition(is_loaded);
    (rerun.draft.script, rerun.draft.supply.rerunning) = (Some(script.key()).filter(|_| !script.is_pasted), false);
    let mut typist = Typist::new(&mut rerun, script, &loaded);
    typist.type_up();
    let heard = typist.account();
    let Typist { doubts, has_english, .. } = typist;
    rerun.draft.script = None;
    Ok(Attempt { rerun, heard, doubts, has_english, first, loaded, later })
}

fn refusal(name: &str, doubts: &[Doubt], has_english: bool) -> Error {
    let (one, many) = if has_english { ("line in doubt", "lines in doubt") } else { ("bad line", "bad lines") };
    let count = counted(doubts.len() as i64, one, many);
    let mut refusal = Error::input(format_args!("{name} has {count}, so nothing was loaded"));
    for Doubt { sentence: Sentence { number, text, .. }, error, .. } in doubts {
        let is_question = error.message().ends_with(['?', '.']);
        let hint = error.hint().filter(|_| !is_question).map(|hint| format!(" ({hint})")).unwrap_or_default();
        refusal = refusal.with_detail(format_args!("line {number}: `{}`: {}{hint}", excerpt(text), error.message()));
        let readings = error.details().iter().filter(|_| is_question);
        refusal = readings.fold(refusal, |refusal, reading| refusal.with_detail(format_args!("    {reading}")));
    }
    if has_english {
        return refusal.with_remedy(Remedy::SettleDoubts);
    }
    refusal.with_hint("mend the first of them: later ones may only follow from it")
}
