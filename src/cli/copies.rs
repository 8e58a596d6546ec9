//! `repair`, `merge` and `export`: making one journal out of others. Photos go along.

use std::path::PathBuf;

use super::Out;
use crate::album::Album;
use crate::diary::Diary;
use crate::error::Result;
use crate::journal::{Journal, salvage};
use crate::text::{counted, list};

/// Salvage a damaged or edited journal into a new file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary repair night.jsonl -o night-repaired.jsonl")]
pub(super) struct Repair {
    /// The damaged journal, which is left as it is
    file: PathBuf,
    /// The new journal
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Repair {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let mut saved = salvage(&self.file)?;
        Album::beside(&self.file).send_with(&mut saved.batch, &Album::beside(&self.output))?;
        let journal = Journal::create(Some(&self.output), &saved.header, saved.batch)?;
        out.line(format_args!("Wrote {}, with {}.", self.output.display(), entries(journal.tree().last() as usize)))?;
        out.line(if saved.losses.is_empty() { "Nothing was lost." } else { "Not salvaged:" })?;
        saved.losses.iter().try_for_each(|loss| out.wrapped(format_args!("- {loss}"), "  "))
    }
}

/// Bring in the play from another copy of the same journal, as branches
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary merge night.jsonl \"night (conflicted copy).jsonl\"")]
pub(super) struct Merge {
    /// The other copy, which is left as it is
    other: PathBuf,
}

impl Merge {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let other = super::open(&self.other, out)?;
        let merged = diary.session.write(|session| {
            let (mut batch, merged) = session.journal().plan_merge(other.session.journal())?;
            Album::beside(&self.other).send_with(&mut batch, &Album::of(session.journal())?)?;
            Ok((batch, merged))
        })?;
        if merged.entries == 0 && merged.added.is_empty() {
            return out.line(format_args!("{} has nothing that is not here already.", self.other.display()));
        }
        out.line(format_args!("Brought in {}.", entries(merged.entries)))?;
        let changes = [("Played on", &merged.extended), ("New, for `switch` and `diff`", &merged.added)];
        let mut changes = changes.into_iter().filter(|(_, names)| !names.is_empty());
        changes.try_for_each(|(how, names)| out.wrapped(format_args!("{how}: {}.", list(names, "and")), "  "))
    }
}

/// Write one branch as a clean journal to share, without undone entries or memos
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary export night.jsonl -o to-share.jsonl")]
pub(super) struct Export {
    /// Stop at this point: an entry number, turn:N, a branch, or BRANCH@turn:N
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
    /// The new journal
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Export {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let journal = diary.session.journal();
        let (mut batch, memos) = journal.export(diary.session.point_or_head(self.at.as_deref())?)?;
        Album::of(journal)?.send_with(&mut batch, &Album::beside(&self.output))?;
        let (count, output) = (batch.entries().len(), &self.output);
        Journal::create(Some(output), journal.header(), batch)?;
        let memos =
            if memos == 0 { String::new() } else { format!(" and without {}", counted(memos as i64, "memo", "memos")) };
        out.line(format_args!("Wrote {}, with {}{memos}.", output.display(), entries(count)))
    }
}

fn entries(count: usize) -> impl std::fmt::Display {
    counted(count as i64, "entry", "entries")
}
