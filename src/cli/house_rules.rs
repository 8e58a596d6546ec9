//! The commands for rules files: `rules export`, `rules check` and `use`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Out;
use super::import::bare_name;
use crate::diary::{Diary, check_rules_file};
use crate::error::{Error, Result};
use crate::games;
use crate::text::counted;

const HOW_TO_EDIT: &str = "\
# House rules for wardiary. Change what you like; whatever you delete goes back to the original.
#   wardiary rules check FILE                  finds mistakes
#   wardiary simulate --rules FILE             playtests it
#   wardiary new GAME.jsonl --rules FILE       starts a game with it
#   wardiary use GAME.jsonl FILE               changes the rules of a game in progress
";

/// Change the rules from here on, to those in an edited file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary use battle.jsonl house.toml\n\n\
    What has been played stands. The journal keeps its own copy of the rules, and `undo` takes the change back.")]
pub(super) struct Use {
    /// House rules or a rule pack, for the same game
    #[arg(value_name = "PACK")]
    rules: PathBuf,
}

impl Use {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (rules, warnings) = check_rules_file(&self.rules)?.accept()?;
        warnings.iter().for_each(|warning| out.warn(warning));
        out.wrapped(diary.session.change_rules(rules, &bare_name(&self.rules))?, "")
    }
}

pub(super) fn export(game: &str, output: Option<&Path>, out: &mut Out) -> Result<()> {
    let text = format!("{HOW_TO_EDIT}\n{}", games::source_of(game)?);
    let Some(path) = output else { return out.raw(text.trim_end()) };
    let written = std::fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|cause| match cause.kind() {
        std::io::ErrorKind::AlreadyExists => Error::input(format_args!("{} exists already", path.display()))
            .with_hint("it may hold your edits; pick another name, or delete it first"),
        _ => Error::io("write", path, &cause),
    })?;
    out.line(format_args!("Wrote {0}. Edit it, then: wardiary rules check {0}", path.display()))
}

pub(super) fn check(path: &Path, out: &mut Out) -> Result<()> {
    let checked = check_rules_file(path)?;
    checked.warnings.iter().for_each(|warning| out.warn(warning));
    checked.errors.iter().for_each(|error| out.error(error));
    let (errors, rules) = (checked.errors.len() as i64, checked.rules);
    if errors > 0 {
        return Err(Error::input(format_args!("{} has {}", path.display(), counted(errors, "error", "errors"))));
    }
    let played = games::rehearse(&rules)?;
    let kind = if rules.pack.is_some() { "a pack" } else { "house rules" };
    let parts = [
        (rules.charts.names().count(), "chart", "charts"),
        (rules.decks.names().count(), "deck", "decks"),
        (rules.commands.names().count(), "command", "commands"),
        (checked.warnings.len(), "warning", "warnings"),
    ];
    let parts = parts
        .iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, one, many)| format!(", {}", counted(*count as i64, one, many)));
    out.line(format_args!("{} is sound: {kind} for `{}`{}.", path.display(), rules.game, parts.collect::<String>()))?;
    played.map_or(Ok(()), |(finished, of)| out.line(format_args!("Autoplay finished {finished} of {of} trial games.")))
}
