//! The shell's commands as they are typed at the prompt, where they need no `wardiary` and no file.

use clap::CommandFactory;

use crate::cli::commands::AtPrompt;
use crate::error::Error;
use crate::referee::Words;
use crate::text::excerpt;

/// A shell line without its `wardiary` and its file, if the prompt has that command.
fn shortened(line: &str) -> Option<String> {
    let mut words = Words::new(line);
    let verb = words.next().filter(|first| first == "wardiary").and(words.next())?;
    AtPrompt::command().find_subcommand(&verb)?;
    words.next();
    Some(format!("{verb} {}", words.rest()).trim_end().to_owned())
}

/// The help of one such command.
pub(super) fn help(verb: &str) -> Option<String> {
    let help = AtPrompt::command().find_subcommand_mut(verb)?.render_help().to_string();
    let line = |line: &str| shortened(line).map_or_else(|| line.to_owned(), |short| format!("  {short}"));
    Some(help.lines().map(line).collect::<Vec<_>>().join("\n"))
}

/// A mistake in the arguments, told as the table commands tell theirs.
pub(super) fn explain(verb: &str, mistake: &clap::Error) -> Error {
    let told = mistake.to_string();
    let problem = told.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let similar =
        told.lines().filter_map(|line| line.trim().strip_prefix("tip: ")).filter(|tip| tip.contains("similar"));
    let examples =
        AtPrompt::command().find_subcommand(verb).and_then(|own| own.get_after_help()).map(ToString::to_string);
    let example = examples.unwrap_or_default().lines().find_map(shortened).unwrap_or_default();
    similar
        .fold(Error::input(problem.split_whitespace().collect::<Vec<_>>().join(" ")), Error::with_detail)
        .with_hint(format_args!("type it as in `{example}`; `help {verb}` says more"))
}

/// Why a line that was meant for the shell was refused. None for any other line.
pub(super) fn shell_line(line: &str) -> Option<Error> {
    let error =
        line.trim().starts_with("wardiary ").then(|| Error::input("this is wardiary's prompt, not the shell"))?;
    Some(match shortened(line) {
        Some(short) => error.with_hint(format_args!("here it is just `{}`", excerpt(&short))),
        None => error.with_hint("`quit` first, and then type it again"),
    })
}
