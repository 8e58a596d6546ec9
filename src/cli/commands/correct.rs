//! `amend`, `insert` and `strike`.

use crate::cli::flags::Change;
use crate::cli::print::{changes, entries};
use crate::cli::{Out, prompt};
use crate::diary::Diary;
use crate::error::{Result, Snag};
use crate::journal::{Batch, Entry};
use crate::play::{Correction, Mend, Session};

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
        correct(
            diary,
            &entry,
            if self.keep { Mend::AmendAndKeep(&line) } else { Mend::Amend(&line) },
            self.answers,
            out,
        )
    }
}

impl Insert {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (entry, line) = self.change.parts();
        correct(diary, &entry, Mend::Insert(&line), self.answers, out)
    }
}

impl Strike {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        correct(diary, &self.entry.join(" "), Mend::Strike, self.answers, out)
    }
}

fn correct(diary: &mut Diary, entry: &str, mend: Mend, Answers { mut answers }: Answers, out: &mut Out) -> Result<()> {
    let latest = diary.session.latest();
    if Out::is_interactive() && !confirm(diary, entry, mend, &mut answers, out)? {
        return out.line("Nothing was changed.");
    }
    let write = |session: &mut Session| session.write(|session| plan(session, entry, mend, &answers));
    let made = if Out::is_interactive() { diary.session.following(latest, write)? } else { write(&mut diary.session)? };
    if !Out::is_interactive() {
        preview(&made, mend, out)?;
    }
    let awaited = made.correction.awaited;
    out.wrapped(format_args!("Corrected; `undo` takes it back. Later entries have new numbers. {awaited}"), "")
}

struct Planned {
    correction: Correction,
    /// The entry that was named, and the first of the new line of play.
    old: Entry,
    new: Option<Entry>,
}

fn plan(session: &Session, entry: &str, mend: Mend, answers: &[String]) -> Result<(Batch, Planned)> {
    let (batch, correction) = session.plan_correction(entry, mend, &answers.join(" "))?;
    let (old, new) = (session.entry_meant(entry)?, batch.entries().first().cloned());
    Ok((batch, Planned { correction, old, new }))
}

/// Asks any new questions, shows what will change, and asks whether to go ahead. No lock is held.
fn confirm(diary: &Diary, entry: &str, mend: Mend, answers: &mut Vec<String>, out: &mut Out) -> Result<bool> {
    let given = answers.len();
    loop {
        match plan(&diary.session, entry, mend, answers) {
            Ok((_, planned)) => {
                preview(&planned, mend, out)?;
                return Ok(prompt::ask("Make this correction? [Y/n]", out)?
                    .is_some_and(|reply| reply.is_empty() || reply.starts_with(['y', 'Y'])));
            }
            Err(error) if error.snag() == Some(Snag::Unanswered) => {
                let Some(answer) = prompt::ask(&error.details().join(" "), out)? else { return Ok(false) };
                answers.push(if answer.trim().is_empty() { "ok".to_owned() } else { answer });
            }
            Err(error) if answers.len() > given => {
                out.error(&error);
                answers.pop();
            }
            Err(error) => return Err(error),
        }
    }
}

fn preview(Planned { correction, old, new }: &Planned, mend: Mend, out: &mut Out) -> Result<()> {
    out.line(match mend {
        Mend::Amend(_) | Mend::AmendAndKeep(_) => "In place of",
        Mend::Insert(_) => "After",
        Mend::Strike => "Out goes",
    })?;
    entries::line(old, "", &correction.before, out)?;
    if let Some(new) = new.as_ref().filter(|_| !matches!(mend, Mend::Strike)) {
        out.line("comes")?;
        entries::line(new, "", &correction.after, out)?;
    }
    changes::skipped(&correction.skipped, out)?;
    changes::table(["Before", "Corrected"], &correction.before, &correction.after, out)
}
