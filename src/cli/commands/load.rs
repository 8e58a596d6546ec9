use std::io::Read;
use std::path::{Path, PathBuf};

use crate::cli::Out;
use crate::cli::files::bare_name;
use crate::cli::print::{changes, entries};
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::text::decode;

const LARGEST_SCRIPT: u64 = 64 << 20;

/// Type up a game from a text file, all or nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary load battle.jsonl saturday.txt\n\n\
    Loading the same file again, after editing it, replaces what it loaded before.")]
pub(crate) struct Args {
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
        let (name, text) = (name_of(&self.script, diary.path()), decode(&bytes));
        let loaded = if self.check { diary.preview_load(&name, &text)? } else { diary.load(&name, &text)? };
        let entries = entries::count(loaded.entries);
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

/// A script is known by its path from the journal's folder, or else by its name alone.
fn name_of(script: &Path, journal: Option<&Path>) -> String {
    let within =
        || Some(script.canonicalize().ok()?.strip_prefix(journal?.canonicalize().ok()?.parent()?).ok()?.to_owned());
    within().map_or_else(|| bare_name(script), |path| path.to_string_lossy().replace('\\', "/"))
}
