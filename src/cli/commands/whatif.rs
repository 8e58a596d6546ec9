use crate::cli::Out;
use crate::cli::flags::Change;
use crate::cli::print::changes;
use crate::diary::Diary;
use crate::error::Result;
use crate::play::{Supposing, Then};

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
        suppose(
            diary,
            &Supposing { entry: &entry, line: &line, name: self.name.as_deref(), fresh_luck: self.fresh_luck, then },
            out,
        )
    }
}

pub(super) fn suppose(diary: &mut Diary, supposing: &Supposing, out: &mut Out) -> Result<()> {
    let source = diary.session.branch()?.name.clone();
    let whatif = diary.session.whatif(supposing)?;
    let (session, (n, was), branch) = (&diary.session, &whatif.changed, &whatif.branch);
    out.wrapped(
        format_args!("What if entry {n} had been `{}`, and not `{was}`? That is now branch {branch}.", supposing.line),
        "",
    )?;
    let is_refereed = session.position().game().is_ok_and(|game| !game.commands().is_empty());
    if !is_refereed {
        out.wrapped(
            "With no rules to work out the consequences, the later lines were run again as they were typed.",
            "",
        )?;
    }
    changes::parting(diary.parting([whatif.source, whatif.head])?, [&source, branch], out)?;
    changes::skipped(&whatif.skipped, out)?;
    let ending = session.state_at(whatif.head)?;
    if supposing.then == Then::Play {
        return out.wrapped(format_args!("You are on {branch}; `switch {source}` goes back. {}", whatif.awaited), "");
    }
    changes::table([&source, branch], &session.state_at(whatif.source)?, &ending, out)?;
    if ending.result.is_none() && is_refereed && supposing.then == Then::Rerun {
        out.wrapped(
            format_args!("The what-if is unfinished: `switch {branch}` plays on, and --finish would autoplay it."),
            "",
        )?;
    }
    Ok(())
}
