//! A file of notes or shorthand: reading it, settling its doubts at the terminal, and showing how it was read.

use std::io::{IsTerminal, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::Out;
use super::files::bare_name;
use super::readings::choose;
use crate::diary::Diary;
use crate::error::{Error, Remedy, Result};
use crate::play::{Doubt, Heard, Loaded, Script, Sentence};
use crate::text::{counted, decode, short_hex};

const LARGEST_SCRIPT: u64 = 64 << 20;
const KEEP_THE_REST: &str = "keep all";

#[derive(clap::Args)]
pub(super) struct Doubts {
    /// Keep any line that is in doubt as a note, and ask nothing
    #[arg(long)]
    keep_doubts: bool,
}

impl Doubts {
    /// The script in a file, to be loaded into the journal at `journal`.
    pub fn read(&self, path: &Path, journal: Option<&Path>) -> Result<Script> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_SCRIPT + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| Error::io("read", path, &cause))? as u64 > LARGEST_SCRIPT {
            return Err(Error::input(format_args!("a script can be at most {} MiB", LARGEST_SCRIPT >> 20)));
        }
        let mut script = Script { keeps_doubts: self.keep_doubts, ..Script::new(bare_name(path), decode(&bytes)) };
        if let Some(journal) = journal {
            locate(&mut script, path, journal);
        }
        Ok(script)
    }
}

/// A script is known by its path from the journal's folder. If that leads out of the folder, it is known by its name
/// and a hash of the path, since journals get passed around.
fn locate(script: &mut Script, path: &Path, journal: &Path) {
    let folder = journal.canonicalize().ok().and_then(|journal| Some(journal.parent()?.to_owned()));
    let Some((path, folder)) = path.canonicalize().ok().zip(folder) else { return };
    let way = pathdiff::diff_paths(&path, &folder).unwrap_or_else(|| path.clone()).to_string_lossy().replace('\\', "/");
    if path.starts_with(&folder) {
        script.name = way;
        return;
    }
    script.place = Some(String::from_utf8_lossy(&short_hex(&Sha256::digest(way))[..8]).into_owned());
}

/// Asks about each doubtful line in turn, if someone is there to answer.
pub(super) fn settle(script: &mut Script, diary: &Diary, out: &mut Out) -> Result<()> {
    if !std::io::stdin().is_terminal() || !Out::is_on_screen() {
        return Ok(());
    }
    let mut doubts = diary.doubts_in(script)?;
    if !doubts.is_empty() {
        let count = counted(doubts.len() as i64, "line is", "lines are");
        out.wrapped(format_args!("{count} in doubt. Type `{KEEP_THE_REST}` to leave those that remain as notes."), "")?;
    }
    let mut is_reworded = false;
    while let Some(Doubt { sentence, error, last_settled }) = doubts.into_iter().next() {
        let Sentence { number, text, .. } = &sentence;
        let is_its_answer = |(own, _): &(Sentence, String)| *own == sentence;
        if !script.settled.last().is_some_and(is_its_answer) {
            // A reading that was picked has been seen, but new words could have been misread in their turn.
            last_settled
                .iter()
                .filter(|_| is_reworded)
                .try_for_each(|said| out.wrapped(format_args!("→ {said}"), "  "))?;
            out.line("")?;
            out.wrapped(format_args!("Line {number}: {text}"), "  ")?;
        } else if error.readings().len() < 2 {
            out.wrapped(format_args!("That could not be read either: {}", error.message()), "")?;
            script.settled.retain(|answer| !is_its_answer(answer));
            (doubts, is_reworded) = (diary.doubts_in(script)?, false);
            continue;
        }
        let Some(line) = choose(&error, out)? else {
            return Err(Error::input(format_args!("line {number} is still in doubt, so nothing was loaded")));
        };
        is_reworded = error.readings().iter().all(|reading| reading.line() != line);
        if line.trim().eq_ignore_ascii_case(KEEP_THE_REST) {
            script.settled.retain(|answer| !is_its_answer(answer));
            script.keeps_doubts = true;
            break;
        }
        script.settled.push((sentence, line));
        doubts = diary.doubts_in(script)?;
    }
    Ok(())
}

/// Passes a refusal on. If it is for doubts, it first shows how the rest was read, since a misreading may be their cause.
pub(super) fn or_show_all(loaded: Result<Loaded>, script: &Script, diary: &Diary, out: &mut Out) -> Result<Loaded> {
    let is_in_doubt = loaded.as_ref().is_err_and(|refusal| matches!(refusal.remedy(), Some(Remedy::SettleDoubts)));
    if is_in_doubt && let Ok(heard) = diary.readings_of(script) {
        list(&heard, "In doubt.", out)?;
    }
    loaded
}

pub(super) fn show_readings(heard: &[Heard], out: &mut Out) -> Result<()> {
    list(heard, "In doubt, so kept as a note.", out)?;
    match heard.iter().filter(|line| line.doubt.is_some()).count() {
        0 => Ok(()),
        count => {
            out.line(format_args!("{} in doubt, and marked with ?.", counted(count as i64, "line is", "lines are")))
        }
    }
}

fn list(heard: &[Heard], if_in_doubt: &str, out: &mut Out) -> Result<()> {
    for Heard { sentence: Sentence { number, text, .. }, said, doubt, .. } in heard {
        out.wrapped(format_args!("{number:>4}{} {text}", if doubt.is_some() { "?" } else { " " }), "      ")?;
        match doubt {
            Some(doubt) => out.wrapped(format_args!("      → {if_in_doubt} {}", doubt.message()), "        ")?,
            None => out.wrapped(format_args!("      → {said}"), "        ")?,
        }
    }
    Ok(())
}
