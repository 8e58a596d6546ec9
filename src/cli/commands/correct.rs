//! `amend`, `insert` and `strike`.

use crate::cli::flags::Change;
use crate::cli::print::{changes, entries};
use crate::cli::readings::settling;
use crate::cli::{Out, terminal};
use crate::diary::Diary;
use crate::error::{Remedy, Result};
use crate::play::{Changes, Correction, CorrectionKind};

/// Correct an entry, and run what followed again with the same dice
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wardiary amend night.jsonl 42 7\n  wardiary amend night.jsonl \"last detection\" 7"
)]
pub(crate) struct Amend {
    #[command(flatten)]
    change: Change,
    /// Correct the record, but keep what happened: play went on, and the table is now the truth
    #[arg(long)]
    keep: bool,
    #[command(flatten)]
    answers: Answers,
}

/// Add a forgotten line after an entry, and run the rest again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary insert battle.jsonl 42 \"mg fire raiders 2/6 -1\"")]
pub(crate) struct Insert {
    #[command(flatten)]
    change: Change,
    #[command(flatten)]
    answers: Answers,
}

/// Take a command or note out, and run the rest again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary strike battle.jsonl 42")]
pub(crate) struct Strike {
    /// The entry: its number from `log`, or words such as "last fire"
    #[arg(required = true, value_name = "N")]
    entry: Vec<String>,
    #[command(flatten)]
    answers: Answers,
}

#[derive(clap::Args)]
struct Answers {
    /// The answer to a question that the correction newly raises; repeat it for more
    #[arg(long = "answer", value_name = "ANSWER")]
    answers: Vec<String>,
}

impl Amend {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (entry, line) = self.change.parts();
        settling(line, out, |line, out| {
            let correction =
                if self.keep { Correction::amend_and_keep(&entry, line) } else { Correction::amend(&entry, line) };
            correct(diary, correction, &self.answers, out)
        })
    }
}

impl Insert {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (entry, line) = self.change.parts();
        settling(line, out, |line, out| correct(diary, Correction::insert(&entry, line), &self.answers, out))
    }
}

impl Strike {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        correct(diary, Correction::strike(self.entry.join(" ")), &self.answers, out)
    }
}

fn correct(diary: &mut Diary, correction: Correction, given: &Answers, out: &mut Out) -> Result<()> {
    let mut correction = given.answers.iter().fold(correction, Correction::answer);
    let made = if Out::is_interactive() {
        let latest = diary.latest();
        if !confirm(diary, &mut correction, out)? {
            return out.line("Nothing was changed.");
        }
        diary.following(latest, |diary| diary.correct(&correction))?
    } else {
        let made = diary.correct(&correction)?;
        preview(&made, &correction.kind, out)?;
        made
    };
    out.wrapped(format_args!("Corrected; `undo` takes it back. Later entries have new numbers. {}", made.awaited), "")
}

/// Asks any new questions, shows what will change, and asks whether to go ahead. No lock is held.
fn confirm(diary: &Diary, correction: &mut Correction, out: &mut Out) -> Result<bool> {
    let given = correction.answers.len();
    loop {
        match diary.preview_correction(correction) {
            Ok(changes) => {
                preview(&changes, &correction.kind, out)?;
                return Ok(terminal::ask("Make this correction? [Y/n]", out)?
                    .is_some_and(|reply| reply.is_empty() || reply.starts_with(['y', 'Y'])));
            }
            Err(error) if error.remedy() == Some(&Remedy::Answer) => {
                let Some(answer) = terminal::ask(&error.details().join(" "), out)? else { return Ok(false) };
                correction.answers.push(if answer.trim().is_empty() { "ok".to_owned() } else { answer });
            }
            Err(error) if correction.answers.len() > given => {
                out.error(&error);
                correction.answers.pop();
            }
            Err(error) => return Err(error),
        }
    }
}

fn preview(
    Changes { before, after, old, new, rest_of_old, rest_of_new, skipped, .. }: &Changes,
    kind: &CorrectionKind,
    out: &mut Out,
) -> Result<()> {
    out.line(match kind {
        CorrectionKind::Amend(_) | CorrectionKind::AmendAndKeep(_) => "In place of",
        CorrectionKind::Insert(_) => "After",
        CorrectionKind::Strike => "Out goes",
    })?;
    // Only a sentence takes the place of a whole sentence.
    let is_whole = matches!(kind, CorrectionKind::Amend(_)) && new.as_ref().is_some_and(|new| !new.sentence.is_empty());
    let (going, staying) = rest_of_old.split_at(if is_whole { rest_of_old.len() } else { 0 });
    entries::list(old.iter().chain(going), &before.state, out)?;
    if let Some(new) = new.as_ref().filter(|_| *kind != CorrectionKind::Strike) {
        out.line("comes")?;
        entries::list([new].into_iter().chain(rest_of_new), &after.state, out)?;
    }
    if !staying.is_empty() && !matches!(kind, CorrectionKind::Insert(_)) {
        out.line("The rest of that sentence stands:")?;
        entries::list(staying, &before.state, out)?;
    }
    changes::skipped(skipped, out)?;
    changes::table(["Before", "Corrected"], &before.state, &after.state, out)
}
