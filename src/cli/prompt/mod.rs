//! The prompt, at which a player spends the evening.

mod complete;
mod help;
mod lines;
mod usage;

use std::path::Path;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

pub(super) use lines::{enter_script, own_verbs};

use super::Out;
use super::print::standing;
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::journal::MAIN;
use crate::play::script_lines;
use crate::text::printable;

/// How many of the journal's latest entries the up arrow can reach.
const HISTORY: usize = 200;

pub(super) fn converse(diary: &mut Diary, out: &mut Out) -> Result<()> {
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
    let mut editor = Editor::<_, DefaultHistory>::with_config(config).map_err(terminal_failed)?;
    for input in recent_commands(diary)? {
        editor.add_history_entry(printable(&input)).map_err(terminal_failed)?;
    }
    greet(diary, out)?;
    loop {
        out.flush()?;
        editor.set_helper(Some(complete::Words::of(diary)));
        let (head, line) = match editor.readline(&prompt(diary)) {
            Ok(line) => (diary.session.head(), line),
            Err(ReadlineError::Interrupted) => {
                out.line("Everything is saved. `quit`, or Ctrl-D, leaves.")?;
                continue;
            }
            Err(ReadlineError::Eof) => return Ok(()),
            Err(cause) => return Err(terminal_failed(cause)),
        };
        diary.session.refresh()?;
        if diary.session.head() != head {
            // The line was meant for a question that someone else may since have answered.
            out.wrapped(
                format_args!(
                    "The game has moved on elsewhere, so that line was not entered. {}",
                    standing::in_words(diary.session.position())
                ),
                "",
            )?;
            continue;
        }
        match lines::enter(diary, &meant(&line, diary.session.state().pending.is_some()), &mut 0, out) {
            Ok(flow) if flow.is_break() => return Ok(()),
            Ok(_) => {}
            Err(error) => out.error(&error),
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

fn greet(diary: &Diary, out: &mut Out) -> Result<()> {
    let title = &diary.session.journal().header().title;
    out.line(format_args!("{title}. Each line is saved as you type it; `help` lists what can be done."))?;
    let is_new = diary.session.journal().tree().depth(diary.session.head()) == 1;
    let opening = if is_new { diary.session.journal().entry(diary.session.head())?.said } else { String::new() };
    out.wrapped(format!("{opening} {}", standing::in_words(diary.session.position())).trim(), "")
}

/// Such as `turn 3 · d10> `.
fn prompt(diary: &Diary) -> String {
    let state = diary.session.state();
    let parts = [
        diary.session.branch().ok().filter(|branch| branch.name != MAIN).map(|branch| format!("({})", branch.name)),
        Some(if state.result.is_some() { "over".to_owned() } else { format!("turn {}", state.turn) }),
        state.active.as_ref().filter(|_| state.result.is_none()).map(ToString::to_string),
        state.phase.as_ref().filter(|_| state.result.is_none()).map(ToString::to_string),
        state.pending.as_ref().map(|question| format!("· {}", question.awaited())),
    ];
    format!("{}> ", printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" ")))
}

fn recent_commands(diary: &Diary) -> Result<Vec<String>> {
    let journal = diary.session.journal();
    let mut commands = Vec::new();
    for n in journal.tree().back_from(diary.session.head()).take(HISTORY) {
        let entry = journal.entry(n)?;
        commands.extend((entry.answers.is_none() && entry.parent.is_some()).then_some(entry.input));
    }
    commands.reverse();
    Ok(commands)
}

pub(super) fn terminal_failed(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::io("use", Path::new("the terminal"), &std::io::Error::other(cause))
}

/// Asks one thing of the person at the terminal. None if they give up.
pub(super) fn ask(question: &str, out: &mut Out) -> Result<Option<String>> {
    out.flush()?;
    let mut editor = rustyline::DefaultEditor::new().map_err(terminal_failed)?;
    Ok(editor.readline(&format!("{} ", printable(question))).ok())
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
