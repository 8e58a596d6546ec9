use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::files::open;
use crate::cli::print::entries;
use crate::diary::Diary;
use crate::error::Result;
use crate::text::list;

/// Bring in the play from another copy of the same journal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary merge night.jsonl \"night (conflicted copy).jsonl\"")]
pub(crate) struct Args {
    /// The other copy, which is left as it is
    other: PathBuf,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let merged = diary.merge(&open(&self.other, out)?)?;
        if merged.entries == 0 && merged.added.is_empty() {
            return out.line(format_args!("{} has nothing that is not here already.", self.other.display()));
        }
        out.line(format_args!("Brought in {}.", entries::count(merged.entries)))?;
        let changes = [("Played on", &merged.extended), ("New, for `switch` and `diff`", &merged.added)];
        let mut changes = changes.into_iter().filter(|(_, names)| !names.is_empty());
        changes.try_for_each(|(how, names)| out.wrapped(format_args!("{how}: {}.", list(names, "and")), "  "))
    }
}
