use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::files::open;
use crate::cli::print::entries;
use crate::diary::{Diary, Parcel};
use crate::error::Result;
use crate::host::native;
use crate::report::is_zip;
use crate::text::{counted, list};

/// Bring in the play from another copy of the same journal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary merge night.jsonl \"night (conflicted copy).jsonl\"")]
pub(crate) struct Args {
    /// The other copy, or a .zip that holds it, which is left as it is
    other: PathBuf,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (merged, photos) = if is_zip(&self.other) {
            diary.merge_parcel(&Parcel::read(&native(), &self.other)?.games)?
        } else {
            diary.merge(&open(&self.other, out)?)?
        };
        if let missing @ 1.. = diary.missing_photos()? {
            let missing = counted(missing as i64, "photo is", "photos are");
            out.warn(format_args!("{missing} in neither copy's folder; merge again when the rest has arrived"));
        }
        if merged.is_nothing() && photos == 0 {
            return out.line(format_args!("{} has nothing that is not here already.", self.other.display()));
        }
        let photos =
            if photos == 0 { String::new() } else { format!(" and {}", counted(photos as i64, "photo", "photos")) };
        out.line(format_args!("Brought in {}{photos}.", entries::count(merged.entries)))?;
        if merged.taken_back > 0 {
            out.line(format_args!("The other copy had undone or corrected {}.", entries::count(merged.taken_back)))?;
        }
        let changes = [("Played on", &merged.extended), ("New, for `switch` and `diff`", &merged.added)];
        let mut changes = changes.into_iter().filter(|(_, names)| !names.is_empty());
        changes.try_for_each(|(how, names)| out.wrapped(format_args!("{how}: {}.", list(names, "and")), "  "))
    }
}
