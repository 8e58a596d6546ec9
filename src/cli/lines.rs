//! Typed lines, from wherever they come: arguments, a pipe or the prompt.

use std::ops::ControlFlow;

use clap::{CommandFactory, Parser};

use super::{AtPrompt, Out, prompt};
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::play::Interruption;
use crate::referee::Words;
use crate::text::excerpt;

/// Enter lines as if they were typed at the prompt
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary do night.jsonl \"move 3 3 2\" \"card 9d = 7\"")]
pub(super) struct Args {
    /// One line for each argument
    #[arg(required = true, allow_hyphen_values = true, value_name = "LINE")]
    lines: Vec<String>,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let numbered = (1..)
            .zip(&self.lines)
            .flat_map(|(number, text)| crate::play::script_lines(text).map(move |(_, line)| (number, line)));
        enter_script(diary, &numbered.collect::<Vec<_>>(), out).map(drop)
    }
}

/// The verbs that the front end handles itself.
pub(super) fn own_verbs() -> Vec<String> {
    let commands =
        AtPrompt::command().get_subcommands().map(|command| command.get_name().to_owned()).collect::<Vec<_>>();
    commands.into_iter().chain(["help", "quit", "exit"].map(String::from)).collect()
}

/// Enters numbered lines, and names the first that is refused. It breaks at `quit`.
pub(super) fn enter_script(diary: &mut Diary, lines: &[(usize, &str)], out: &mut Out) -> Result<ControlFlow<()>> {
    let texts: Vec<&str> = lines.iter().map(|(_, line)| *line).collect();
    let mut done = 0;
    enter(diary, &texts, &mut done, out).map_err(|error| match lines.get(done) {
        Some((number, line)) => error.with_detail(format_args!("in line {number}: {}", excerpt(line))),
        None => error,
    })
}

/// Enters lines, counting in `done` those that stand.
pub(super) fn enter(diary: &mut Diary, lines: &[&str], done: &mut usize, out: &mut Out) -> Result<ControlFlow<()>> {
    let verbs = own_verbs();
    let verbs: Vec<&str> = verbs.iter().map(String::as_str).collect();
    while *done < lines.len() {
        let (replies, interruption) = diary.session.enter_all(&lines[*done..], &verbs)?;
        *done += replies.len();
        for reply in replies {
            let printed = if Out::is_interactive() { out.wrapped(reply, "") } else { out.line(reply) };
            // The lines still to come must be entered even if nobody reads the replies.
            printed.or_else(|error| if out.is_closed() { Ok(()) } else { Err(error) })?;
        }
        match interruption {
            Some(Interruption::Refused(error)) => return Err(error),
            Some(Interruption::Other { verb, .. }) if verb == "quit" || verb == "exit" => {
                return Ok(ControlFlow::Break(()));
            }
            Some(Interruption::Other { verb, rest }) => {
                run_own(diary, &verb, &rest, out).or_else(|error| if out.is_closed() { Ok(()) } else { Err(error) })?;
                *done += 1;
            }
            None => {}
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn run_own(diary: &mut Diary, verb: &str, rest: &str, out: &mut Out) -> Result<()> {
    if verb == "help" {
        return prompt::help(diary, rest, out);
    }
    match AtPrompt::try_parse_from([verb.to_owned()].into_iter().chain(Words::new(rest))) {
        Ok(command) => command.run(diary, out),
        Err(usage) if !usage.use_stderr() => out.line(usage),
        Err(usage) => {
            let usage = usage.to_string();
            let problem = usage.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            Err(Error::input(problem).with_hint(format_args!("`help {verb}` shows how it is used")))
        }
    }
}

/// Puts the words of a LINE argument together again, with quotes around any that had them.
pub(super) fn rejoin(words: &[String]) -> String {
    match words {
        [whole] => whole.clone(),
        _ => words
            .iter()
            .map(|word| if word.contains(' ') { format!("\"{word}\"") } else { word.clone() })
            .collect::<Vec<_>>()
            .join(" "),
    }
}
