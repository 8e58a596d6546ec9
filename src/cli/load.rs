use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Out, changes};
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::text::{counted, decode};

const LARGEST_SCRIPT: u64 = 64 << 20;

/// Type up a game from a text file, all or nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary load battle.jsonl saturday.txt\n\n\
    Loading the same file again, after editing it, replaces what it loaded before.")]
pub(super) struct Args {
    /// A text file with one line of play to a line; blank lines and lines that start with # are ignored
    script: PathBuf,
    /// Only look for bad lines, and write nothing
    #[arg(long)]
    check: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let mut bytes = Vec::new();
        let read =
            std::fs::File::open(&self.script).and_then(|file| file.take(LARGEST_SCRIPT + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| Error::io("read", &self.script, &cause))? as u64 > LARGEST_SCRIPT {
            return Err(Error::input(format_args!("a script can be at most {} MiB", LARGEST_SCRIPT >> 20)));
        }
        let (name, text) = (name_of(&self.script, diary.session.journal().path()), decode(&bytes));
        let plan = |session: &crate::play::Session| session.plan_load(&name, &text);
        let loaded = if self.check { plan(&diary.session)?.1 } else { diary.session.write(plan)? };
        let entries = counted(loaded.entries as i64, "entry", "entries");
        match (self.check, loaded.replaces) {
            (true, _) => out.line(format_args!("{name} is sound, and would make {entries}. Nothing was written."))?,
            (false, false) => out.line(format_args!("Loaded {name}: {entries}."))?,
            (false, true) => out.wrapped(
                format_args!("Loaded {name} again, in place of what it loaded before; `undo` takes that back."),
                "",
            )?,
        }
        if loaded.replaces {
            changes::skipped(&loaded.skipped, out)?;
            changes::table(["Before", "Now"], &loaded.before, &loaded.after, out)?;
        }
        out.wrapped(loaded.awaited, "")
    }
}

/// A script is known by its path from the journal's folder, or else by its name alone. Journals get
/// passed around, so they never hold a whole path.
fn name_of(script: &Path, journal: Option<&Path>) -> String {
    let within =
        || Some(script.canonicalize().ok()?.strip_prefix(journal?.canonicalize().ok()?.parent()?).ok()?.to_owned());
    within().or_else(|| script.file_name().map(PathBuf::from)).unwrap_or_default().to_string_lossy().replace('\\', "/")
}
