use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::notes_file::{Doubts, or_show_all, settle, show_readings};
use crate::cli::print::{changes, entries};
use crate::diary::Diary;
use crate::error::Result;
use crate::play::{Loaded, Namesake};

/// Type up a game from a text file, all or nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary load battle.jsonl saturday.txt\n\n\
    Loading the same file again, after editing it, replaces what it loaded before.")]
pub(crate) struct Args {
    /// Your notes as you jotted them, or a script of shorthand with # for comments
    script: PathBuf,
    /// Only show how it is read, and write nothing
    #[arg(long)]
    check: bool,
    /// It is the file of this name that was loaded before, though it has been moved or rewritten
    #[arg(long)]
    replace: bool,
    /// It is more play, and not the file of this name that was loaded before
    #[arg(long, conflicts_with = "replace")]
    add: bool,
    #[command(flatten)]
    doubts: Doubts,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let mut script = self.doubts.read(&self.script, diary.path())?;
        script.namesake = match (self.replace, self.add) {
            (true, _) => Namesake::Replace,
            (_, true) => Namesake::Keep,
            _ => Namesake::Compare,
        };
        if !self.check {
            settle(&mut script, diary, out)?;
        }
        let attempt = if self.check { diary.preview_load(&script) } else { diary.load(&script) };
        let Loaded { changes: loaded, heard } = or_show_all(attempt, &script, diary, out)?;
        show_readings(&heard, out)?;
        let (name, entries) = (&script.name, entries::count(loaded.entries));
        match (self.check, loaded.old.is_some()) {
            (true, _) => out.line(format_args!("{name} is sound, and would make {entries}. Nothing was written."))?,
            (false, false) => out.line(format_args!("Loaded {name}: {entries}."))?,
            (false, true) => out.wrapped(
                format_args!("Loaded {name} again, in place of what it loaded before; `undo` takes that back."),
                "",
            )?,
        }
        if loaded.old.is_some() {
            changes::skipped(&loaded.skipped, out)?;
            changes::table(["Before", "Now"], &loaded.before.state, &loaded.after.state, out)?;
        }
        out.wrapped(loaded.awaited, "")
    }
}
