//! The prompt, at which a player spends the evening, and the two commands that feed it lines: `play` and `do`.

mod complete;
pub(super) mod do_lines;
mod doubt;
mod help;
mod lines;
pub(super) mod play;
mod usage;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use doubt::{Response, Waiting};

use super::Out;
use super::print::standing;
use super::readings::offer;
use super::terminal::terminal_failed;
use crate::diary::{Diary, Logged};
use crate::error::Result;
use crate::journal::MAIN;
use crate::play::script_lines;
use crate::text::printable;

/// How many of the journal's latest entries the up arrow can reach.
const HISTORY: usize = 200;

fn converse(diary: &mut Diary, out: &mut Out) -> Result<()> {
    diary.keep_company(crate::diary::Company::Player);
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
    let mut editor = Editor::<_, DefaultHistory>::with_config(config).map_err(terminal_failed)?;
    let recent = diary.recent(diary.head(), HISTORY)?;
    for Logged { entry, .. } in &recent {
        if entry.answers.is_none() && entry.parent.is_some() {
            editor.add_history_entry(printable(entry.as_typed())).map_err(terminal_failed)?;
        }
    }
    greet(diary, &recent, out)?;
    let mut waiting: Option<Waiting> = None;
    loop {
        out.flush()?;
        editor.set_helper(Some(complete::Words::of(diary)));
        let (head, line) = match editor.readline(&prompt(diary)) {
            Ok(line) => (diary.head(), line),
            Err(ReadlineError::Interrupted) => {
                out.line("Everything is saved. `quit`, or Ctrl-D, leaves.")?;
                continue;
            }
            Err(ReadlineError::Eof) => return diary.refresh(),
            Err(cause) => return Err(terminal_failed(cause)),
        };
        match diary.refresh() {
            Ok(()) => {}
            Err(error) if ["quit", "exit"].contains(&line.trim()) => return Err(error),
            // The file may be in mid-sync, and this program may have the only whole copy of the game.
            Err(error) => {
                out.error(&error.with_detail("that line was not entered"));
                continue;
            }
        }
        if diary.head() != head {
            // The line was meant for a question that someone else may since have answered.
            out.wrapped(
                format_args!(
                    "The game has moved on elsewhere, so that line was not entered. {}",
                    standing::in_words(diary.position())
                ),
                "",
            )?;
            continue;
        }
        waiting = waiting.filter(|waiting| waiting.head == head);
        let line = match waiting.as_ref().map(|waiting| (waiting.respond(&line), waiting)) {
            Some((Response::Picked(lines), _)) => lines.join("\n"),
            Some((Response::Slip, waiting)) => {
                out.line(waiting.reminder())?;
                continue;
            }
            _ => line,
        };
        let lines = meant(&line, diary.state().pending.is_some());
        let mut done = 0;
        match lines::enter(diary, &lines, &mut done, out) {
            Ok(flow) if flow.is_break() => return Ok(()),
            Ok(_) => {}
            Err(error) if error.readings().is_empty() => out.error(&error),
            Err(doubt) => {
                offer(&doubt, out)?;
                let later = lines.iter().skip(done + 1).map(|line| (*line).to_owned()).collect();
                out.line(waiting.insert(Waiting { doubt, head: diary.head(), later }).reminder())?;
            }
        }
    }
}

/// The lines to enter for what came before Enter. Pasted text arrives all at once, and may be several.
fn meant(typed: &str, is_asked: bool) -> Vec<&str> {
    match typed.trim() {
        "" if is_asked => vec!["ok"],
        "?" if !is_asked => vec!["help"],
        typed => script_lines(typed).map(|(_, line)| line).collect(),
    }
}

fn greet(diary: &Diary, recent: &[Logged], out: &mut Out) -> Result<()> {
    out.line(format_args!("{}. Each line is saved as you type it; `help` lists what can be done.", diary.title()))?;
    let opening = if let [set_up] = recent { set_up.entry.said.as_str() } else { "" };
    out.wrapped(format!("{opening} {}", standing::in_words(diary.position())).trim(), "")
}

/// Such as `turn 3 · d10> `.
fn prompt(diary: &Diary) -> String {
    let state = diary.state();
    let parts = [
        (diary.branch_name() != MAIN).then(|| format!("({})", diary.branch_name())),
        Some(if state.result.is_some() { "over".to_owned() } else { format!("turn {}", state.turn) }),
        state.active.as_ref().filter(|_| state.result.is_none()).map(ToString::to_string),
        state.phase.as_ref().filter(|_| state.result.is_none()).map(ToString::to_string),
        state.pending.as_ref().map(|question| format!("· {}", question.awaited())),
    ];
    format!("{}> ", printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_lines_stay_apart_and_enter_alone_answers_only_a_question() {
        assert_eq!(meant("unit a\n\n# and\nunit b\n", false), ["unit a", "unit b"]);
        assert_eq!((meant(" ", true), meant(" ", false)), (vec!["ok"], vec![]));
        assert_eq!((meant("?", true), meant("?", false)), (vec!["?"], vec!["help"]));
    }
}
