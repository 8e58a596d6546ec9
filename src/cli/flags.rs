//! Arguments that several commands share. A doc comment on one of these structs would replace a command's help.

use std::path::{Path, PathBuf};

use super::Out;
use crate::diary::{NewGame, built_in_game, built_in_games, check_rules_file};
use crate::error::{Error, Result};
use crate::host::native;
use crate::referee::in_quotes;
use crate::rules::Rules;
use crate::state::Level;
use crate::text::{list, near_miss};

pub(super) const POINT: &str = "An entry number, start, turn:N, a branch, or BRANCH@turn:N";

#[derive(clap::Args)]
pub(crate) struct At {
    #[arg(long = "at", value_name = "POINT", help = format!("{POINT} [default: where play stands]"))]
    pub point: Option<String>,
}

impl At {
    pub fn point(&self) -> Option<&str> {
        self.point.as_deref()
    }
}

#[derive(clap::Args)]
pub(super) struct GameChoice {
    /// The game; `rules list` names them [default: freeform]
    #[arg(long)]
    game: Option<String>,
    /// House rules or a rule pack, as a TOML file; `rules export` writes one to edit
    #[arg(long, value_name = "PACK")]
    rules: Option<PathBuf>,
    /// Set one of the game's options; `rules show GAME` lists them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
}

impl GameChoice {
    pub fn new_game(self, out: &mut Out) -> Result<NewGame> {
        let mut game = NewGame { options: self.options, ..NewGame::new(self.game.unwrap_or_default()) };
        let Some(path) = self.rules else {
            return if game.game.is_empty() { Ok(game) } else { refuse_unknown_game(&game.game).map(|()| game) };
        };
        let rules = read_rules(&path, out)?;
        if !rules.game.starts_with(&game.game.to_lowercase()) {
            let error = Error::input(format_args!("{} is for `{}`, not `{}`", path.display(), rules.game, game.game));
            return Err(error.with_hint("leave out `--game`, or change the file's `game`"));
        }
        game.own_rules = Some(rules);
        Ok(game)
    }
}

/// The rules in a file, after any warnings about them.
pub(super) fn read_rules(path: &Path, out: &mut Out) -> Result<Rules> {
    let (rules, warnings) = check_rules_file(native().storage(), path)?.accept()?;
    out.warn_all(warnings);
    Ok(rules)
}

/// Players name the rules that they know, which wardiary most likely does not.
fn refuse_unknown_game(name: &str) -> Result<()> {
    let ids = built_in_games;
    built_in_game(name).map(drop).map_err(|error| match near_miss(name, ids()) {
        Some(_) => error,
        None => error.with_hint(format_args!("try {}; under any other rules, leave out --game", list(ids(), "or"))),
    })
}

pub(super) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as moves=30")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

// An entry, and the line that goes there.
#[derive(clap::Args)]
pub(super) struct Change {
    /// The entry: its number from `log`, or words such as "last detection"
    #[arg(value_name = "N")]
    entry: String,
    /// The line, as you would type it at the prompt
    #[arg(required = true, allow_negative_numbers = true)]
    line: Vec<String>,
}

impl Change {
    /// The entry and the line. Without quotes, `last detection 7` arrives as three words.
    pub fn parts(&self) -> (String, String) {
        match &self.line[..] {
            [what, line @ ..] if !line.is_empty() && ["last", "first"].contains(&self.entry.as_str()) => {
                (format!("{} {what}", self.entry), rejoin(line))
            }
            line => (self.entry.clone(), rejoin(line)),
        }
    }
}

/// Puts the words of a LINE argument together again, with quotes around any that had them.
fn rejoin(words: &[String]) -> String {
    match words {
        [whole] => whole.clone(),
        _ => words
            .iter()
            .map(|word| if word.contains(' ') { in_quotes(word) } else { word.clone() })
            .collect::<Vec<_>>()
            .join(" "),
    }
}

// The flags that give wardiary a side to play.
#[derive(clap::Args)]
pub(super) struct Opposition {
    /// The side that wardiary plays
    #[arg(long, value_name = "SIDE")]
    opponent: Option<String>,
    /// How well it plays [default: hard]
    #[arg(long, requires = "opponent", value_parser = Level::ALL.map(Level::word))]
    level: Option<String>,
}

impl Opposition {
    pub fn chosen(self) -> Option<(String, Level)> {
        Some((self.opponent?, self.level.as_deref().and_then(Level::named).unwrap_or_default()))
    }
}
