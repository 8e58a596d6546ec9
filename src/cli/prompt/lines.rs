//! Typed lines, from wherever they come: arguments, a pipe or the prompt.

use std::ops::ControlFlow;

use clap::{CommandFactory, Parser};

use super::{help, usage};
use crate::cli::commands::AtPrompt;
use crate::cli::{Out, print};
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::play::Interruption;
use crate::referee::Words;
use crate::text::excerpt;

/// The verbs that the front end handles itself.
pub(crate) fn own_verbs() -> Vec<String> {
    let commands =
        AtPrompt::command().get_subcommands().map(|command| command.get_name().to_owned()).collect::<Vec<_>>();
    commands.into_iter().chain(["help", "rules", "quit", "exit"].map(String::from)).collect()
}

/// Enters numbered lines, and names the first that is refused. It breaks at `quit`.
pub(crate) fn enter_script(diary: &mut Diary, lines: &[(usize, &str)], out: &mut Out) -> Result<ControlFlow<()>> {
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
            let printed = out.line(reply);
            // The lines still to come must be entered even if nobody reads the replies.
            out.unless_closed(printed)?;
        }
        match interruption {
            Some(Interruption::Refused(error)) => return Err(usage::shell_line(lines[*done]).unwrap_or(error)),
            Some(Interruption::Other { verb, .. }) if verb == "quit" || verb == "exit" => {
                return Ok(ControlFlow::Break(()));
            }
            Some(Interruption::Other { verb, rest }) => {
                let ran = run_own(diary, &verb, &rest, out);
                out.unless_closed(ran)?;
                *done += 1;
            }
            None => {}
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn run_own(diary: &mut Diary, verb: &str, rest: &str, out: &mut Out) -> Result<()> {
    match (verb, rest) {
        ("help", _) => help::help(diary, rest, out),
        ("rules", "" | "show") => print::rules::all(&diary.session.state().rules, out),
        ("rules", _) => Err(Error::input("`rules` stands alone, and prints this game's rules")
            .with_hint(format_args!("to name the rules that you play by, type `ruleset {}`", excerpt(rest)))),
        _ => match AtPrompt::try_parse_from([verb.to_owned()].into_iter().chain(Words::new(rest))) {
            Ok(command) => command.run(diary, out),
            Err(asked) if !asked.use_stderr() => help::help(diary, verb, out),
            Err(mistake) => Err(usage::explain(verb, &mistake)),
        },
    }
}
