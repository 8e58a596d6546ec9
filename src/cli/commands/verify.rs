use crate::cli::Out;
use crate::cli::print::entries;
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::text::counted;

/// Check that a journal is whole and unchanged
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary verify night.jsonl --rules")]
pub(crate) struct Args {
    /// Also run every recorded input through the referee, and list each use of `force`
    #[arg(long)]
    rules: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let sound = diary.verify()?;
        let entries = entries::count(sound.entries);
        let branches = counted(sound.branches as i64, "branch", "branches");
        out.line(format_args!("Sound: {entries} on {branches}, and every checksum holds."))?;
        if self.rules { audit(diary, out) } else { Ok(()) }
    }
}

fn audit(diary: &Diary, out: &mut Out) -> Result<()> {
    let mut listed = std::collections::HashSet::new();
    let mut first_difference = None;
    for audited in diary.audit() {
        let (branch, audit) = audited?;
        for (n, how) in audit.overruled.iter().filter(|overruled| listed.insert((*overruled).clone())) {
            out.wrapped(format_args!("{n:>5}  {how}"), "       ")?;
        }
        match audit.difference {
            Some((n, how)) => first_difference = first_difference.or(Some((branch, n, how))),
            None => out.line(format_args!(
                "{branch}: the referee agrees with {}.",
                counted(audit.commands as i64, "command", "commands")
            ))?,
        }
    }
    first_difference.map_or(Ok(()), |(branch, n, how)| {
        Err(Error::damaged(format_args!("the referee differs from entry {n}, on branch {branch}"))
            .with_detail(how)
            .with_hint("the journal still replays as it was written; only what-ifs and corrections use today's rules"))
    })
}
