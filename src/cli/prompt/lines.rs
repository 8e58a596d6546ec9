//! Typed lines, from wherever they come: arguments, a pipe or the prompt.

use std::ops::ControlFlow;

use clap::Parser;

use super::{help, usage};
use crate::cli::commands::AtPrompt;
use crate::cli::{Out, print};
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::host::native;
use crate::play::Interruption;
use crate::referee::Words;
use crate::text::excerpt;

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
    while *done < lines.len() {
        let (replies, interruption) = diary.enter_all(&lines[*done..])?;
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
        ("rules", "" | "show") => print::rules::all(&diary.state().rules, out),
        ("rules", _) => Err(Error::input("`rules` stands alone, and prints this game's rules")
            .with_hint(format_args!("to name the rules that you play by, type `ruleset {}`", excerpt(rest)))),
        _ => match AtPrompt::try_parse_from([verb.to_owned()].into_iter().chain(arguments(verb, rest))) {
            Ok(command) => command.run(diary, out),
            Err(asked) if !asked.use_stderr() => help::help(diary, verb, out),
            Err(mistake) => Err(usage::explain(verb, &mistake)),
        },
    }
}

/// A file that is dragged onto a terminal comes quoted as for a shell. On Windows, backslashes are part of its path.
fn arguments(verb: &str, rest: &str) -> Vec<String> {
    let words: Vec<String> = Words::new(rest).collect();
    if !["report", "load", "import", "use", "merge", "export"].contains(&verb) {
        return words;
    }
    let is_for_a_shell = cfg!(unix) && rest.contains('\\') || words.iter().any(|word| word.starts_with('\''));
    let words = is_for_a_shell.then(|| shlex::split(rest)).flatten().unwrap_or(words);
    let host = native();
    words.iter().map(|word| host.expanded(word).to_string_lossy().into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::diary::FRONT_END_VERBS;

    #[test]
    fn the_prompt_carries_out_just_the_verbs_that_are_reserved_for_it() {
        let commands = AtPrompt::command();
        let names = commands.get_subcommands().map(clap::Command::get_name).chain(["help", "rules", "quit", "exit"]);
        assert_eq!(names.collect::<Vec<_>>(), FRONT_END_VERBS);
    }
}
