//! Typing up a game from a script, all or nothing.

use super::correction::Correction;
use super::rerun::{Purpose, Rerun};
use super::{Session, typing};
use crate::error::{Error, Result};
use crate::journal::{Batch, Number};
use crate::text::{Id, counted, excerpt};

/// After this many bad lines, the rest are more likely their echoes than faults of their own.
const MOST_BAD_LINES: usize = 20;

/// The lines of a script that say something, each with its number.
pub(crate) fn script_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

impl Session {
    /// Decides the entries for a script. If one of that name was loaded before, these replace those.
    pub fn plan_load(&self, name: &str, text: &str) -> Result<(Batch, Correction)> {
        if script_lines(text).next().is_none() {
            return Err(Error::input(format_args!("{name} has no lines of play")).with_hint("check that it was saved"));
        }
        let name = Id::new(name);
        let mut first: Option<Number> = None;
        for entry in self.entries(self.head) {
            let entry = entry?;
            if entry.script.as_ref() == Some(&name) {
                first = Some(entry.n);
                break;
            }
        }
        let from = first.map_or(self.head, |first| self.journal.tree().parent(first));
        let mut rerun = Rerun::new(self, from, Purpose::Correction)?;
        let old = first.map_or(Ok(Vec::new()), |first| self.played(first, self.head))?;
        (rerun.draft.script, rerun.draft.supply.rerunning) = (Some(name.clone()), false);
        self.type_up(&mut rerun, &name, text)?;
        rerun.draft.script = None;

        // Notes that pointed into the old script point to the same line of the new one, if it is still there.
        let (loaded, later): (Vec<_>, Vec<_>) =
            old.into_iter().partition(|played| played.command.script.as_ref() == Some(&name));
        rerun.succeed(&loaded, &name)?;
        for played in &later {
            rerun
                .require_answered(played)
                .map_err(|error| error.with_hint(format_args!("add the answer to {name}")))?;
            rerun.again(played)?;
        }
        self.conclude(rerun, first.is_some(), format_args!("load {name}"))
    }

    fn type_up(&self, rerun: &mut Rerun, name: &str, text: &str) -> Result<()> {
        let mut bad = Vec::new();
        for (number, line) in script_lines(text) {
            rerun.draft.same_line = false;
            if let Err(error) = typing::read(&rerun.draft.position, line, &[]).and_then(|line| rerun.add(self, &line)) {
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
}
