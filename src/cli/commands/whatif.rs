use crate::cli::Out;
use crate::cli::flags::Change;
use crate::cli::print::changes;
use crate::cli::readings::settling;
use crate::diary::Diary;
use crate::error::Result;
use crate::play::{Changes, Then, WhatIf};

/// Change one roll, card or decision, and see what would follow
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary whatif night.jsonl 42 9 --finish\n  \
    wardiary whatif night.jsonl \"last move\" \"move 1\" --play\n\nThe real game is not touched: the what-if is a new branch.")]
pub(crate) struct Args {
    #[command(flatten)]
    change: Change,
    /// A name for the new branch
    #[arg(long)]
    name: Option<String>,
    /// Roll new dice and deal new cards after the change
    #[arg(long)]
    fresh_luck: bool,
    /// When the old commands run out, let the game play itself to the end
    #[arg(long, conflicts_with = "play")]
    finish: bool,
    /// Switch to the what-if, and take over where the two stories part
    #[arg(long)]
    play: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (entry, line) = self.change.parts();
        let then = match (self.finish, self.play) {
            (true, _) => Then::Finish,
            (_, true) => Then::Play,
            _ => Then::Rerun,
        };
        let what_if = WhatIf { name: self.name, fresh_luck: self.fresh_luck, then, ..WhatIf::new(entry, "") };
        settling(line, out, |line, out| make(diary, &WhatIf { line, ..what_if.clone() }, out))
    }
}

pub(super) fn make(diary: &mut Diary, what_if: &WhatIf, out: &mut Out) -> Result<()> {
    let Changes { before, after, old, new, skipped, awaited, .. } = diary.what_if(what_if)?;
    let (source, branch) = (&before.branch, &after.branch);
    if let Some(old) = old {
        let (n, was) = (old.n, old.as_typed());
        let sentence = new.as_ref().map(|new| &new.sentence).filter(|sentence| !sentence.is_empty());
        let line = sentence.unwrap_or(&what_if.line);
        out.wrapped(
            format_args!("What if entry {n} had been `{line}`, and not `{was}`? That is now branch {branch}."),
            "",
        )?;
    }
    let is_refereed = diary.moment(None)?.is_refereed();
    if !is_refereed && what_if.then != Then::Play {
        out.wrapped(
            "With no rules to work out the consequences, the later lines were run again as they were typed.",
            "",
        )?;
    }
    changes::parting(diary.parting([before.entry, after.entry])?, [source, branch], out)?;
    changes::skipped(&skipped, out)?;
    if what_if.then == Then::Play {
        return out.wrapped(format_args!("You are on {branch}; `switch {source}` goes back. {awaited}"), "");
    }
    changes::table([source, branch], &before.state, &after.state, out)?;
    if after.state.result.is_none() && is_refereed && what_if.then == Then::Rerun {
        out.wrapped(
            format_args!("The what-if is unfinished: `switch {branch}` plays on, and --finish would autoplay it."),
            "",
        )?;
    }
    Ok(())
}
