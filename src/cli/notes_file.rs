//! A file of notes or shorthand: reading it, settling its doubts at the terminal, and showing how it was read.

use std::io::{IsTerminal, Read};
use std::path::Path;

use super::Out;
use super::files::bare_name;
use super::readings::choose;
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::play::{Doubt, Heard, Script};
use crate::text::{counted, decode};

const LARGEST_SCRIPT: u64 = 64 << 20;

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
        Ok(Script { keeps_doubts: self.keep_doubts, ..Script::new(name_of(path, journal), decode(&bytes)) })
    }
}

/// A script is known by its path from the journal's folder, or else by its name alone.
fn name_of(script: &Path, journal: Option<&Path>) -> String {
    let within =
        || Some(script.canonicalize().ok()?.strip_prefix(journal?.canonicalize().ok()?.parent()?).ok()?.to_owned());
    within().map_or_else(|| bare_name(script), |path| path.to_string_lossy().replace('\\', "/"))
}

/// Asks about each doubtful line in turn, if someone is there to answer.
pub(super) fn settle(script: &mut Script, diary: &Diary, out: &mut Out) -> Result<()> {
    if !std::io::stdin().is_terminal() || !Out::is_on_screen() {
        return Ok(());
    }
    while let Some(Doubt { number, text, error }) = diary.doubts_in(script)?.into_iter().next() {
        let is_reworded = script.settled.last().is_some_and(|(line, words, _)| (*line, words) == (number, &text));
        if is_reworded && error.readings().len() < 2 {
            // The new words are no better, so the old ones are asked about again.
            out.wrapped(format_args!("That could not be read either: {}", error.message()), "")?;
            script.settled.retain(|(line, words, _)| (*line, words) != (number, &text));
            continue;
        }
        out.line("")?;
        out.wrapped(format_args!("Line {number}: {text}"), "  ")?;
        let Some(line) = choose(&error, out)? else { break };
        script.settled.push((number, text, line));
    }
    Ok(())
}

pub(super) fn show_readings(heard: &[Heard], out: &mut Out) -> Result<()> {
    for Heard { number, text, said, doubt } in heard {
        out.wrapped(format_args!("{number:>4}{} {text}", if doubt.is_some() { "?" } else { " " }), "      ")?;
        match doubt {
            Some(question) => {
                out.wrapped(format_args!("      → In doubt, so kept as a note. {question}"), "        ")?
            }
            None => out.wrapped(format_args!("      → {said}"), "        ")?,
        }
    }
    match heard.iter().filter(|line| line.doubt.is_some()).count() {
        0 => Ok(()),
        count => {
            out.line(format_args!("{} in doubt, and marked with ?.", counted(count as i64, "line is", "lines are")))
        }
    }
}
