use std::path::PathBuf;

use super::report;
use crate::cli::Out;
use crate::cli::files::{JOURNAL_ENDING, open};
use crate::cli::notes_file::{Doubts, or_show_all, settle, show_readings};
use crate::diary::{Diary, NewGame};
use crate::error::{Error, Result};
use crate::host::native;

/// Turn a file of notes into a journal and a report, in one step
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  wardiary writeup saturday.txt\n\n\
    That writes saturday.jsonl and saturday.html. Edit the notes and run it again to write both anew.")]
pub(crate) struct Args {
    /// What happened, in your own words
    notes: PathBuf,
    #[command(flatten)]
    doubts: Doubts,
    #[command(flatten)]
    report: report::Args,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let Self { notes, doubts, mut report } = self;
        let journal = notes.with_extension(JOURNAL_ENDING);
        let output = report.output_or_beside(&notes);
        let notes_path = notes.canonicalize().ok();
        if [&journal, output].iter().any(|path| notes_path.is_some() && path.canonicalize().ok() == notes_path) {
            return Err(Error::input(format_args!("that would write over {}", notes.display()))
                .with_hint("keep the notes in a .txt file, and give the report another name"));
        }
        let mut script = doubts.read(&notes, None)?;
        let mut diary = if journal.exists() {
            let diary = open(&journal, out)?;
            if !diary.is_blank_or_from(&script.name)? {
                return Err(Error::input(format_args!("{} is another game", journal.display()))
                    .with_hint("rename the notes, or add them to that game with `wardiary load`"));
            }
            settle(&mut script, &diary, out)?;
            diary
        } else {
            // No journal is made until the notes are known to load.
            let game = NewGame::new("freeform");
            let trial = Diary::in_memory(&game)?;
            settle(&mut script, &trial, out)?;
            or_show_all(trial.preview_load(&script), &script, &trial, out)?;
            Diary::start(&native(), Some(&journal), &game)?.0
        };
        let attempt = diary.load(&script);
        show_readings(&or_show_all(attempt, &script, &diary, out)?.heard, out)?;
        out.line(format_args!("Saved the game in {}.", journal.display()))?;
        report.run(&mut diary, out)
    }
}
