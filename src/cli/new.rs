use std::path::PathBuf;

use chrono::NaiveDate;
use clap::ValueEnum;

use super::Out;
use crate::diary::{Diary, NewGame, check_rules_file};
use crate::error::{Error, Result};
use crate::event::Roller;

/// Start a journal, with the game's default scenario
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary new night.jsonl --game patrol --set moves=30")]
pub(super) struct Args {
    /// The journal to create, such as night.jsonl
    file: PathBuf,
    #[command(flatten)]
    game: GameChoice,
    /// Start with the survivors of this earlier battle, and its rules unless others are named
    #[arg(long, value_name = "JOURNAL")]
    from: Option<PathBuf>,
    /// The report's title [default: from the file's name]
    #[arg(long)]
    title: Option<String>,
    /// Any text: the same seed and the same lines give the same game [default: random]
    #[arg(long)]
    seed: Option<String>,
    /// Who rolls the dice
    #[arg(long, default_value = "table")]
    dice: Who,
    /// Who draws the cards [default: whoever rolls the dice]
    #[arg(long)]
    cards: Option<Who>,
    /// The day of the game, if you are typing it up later, as in 2026-03-07
    #[arg(long, value_name = "DATE")]
    played: Option<NaiveDate>,
}

// Which rules to play by; `simulate` takes the same flags.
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

#[derive(Clone, Copy, ValueEnum)]
enum Who {
    /// You, at the table
    Table,
    /// wardiary
    Auto,
}

impl From<Who> for Roller {
    fn from(who: Who) -> Self {
        match who {
            Who::Table => Self::Table,
            Who::Auto => Self::Auto,
        }
    }
}

pub(super) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as moves=30")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

impl GameChoice {
    pub fn new_game(self, out: &mut Out) -> Result<NewGame> {
        let mut game = NewGame { options: self.options, ..NewGame::new(self.game.unwrap_or_default()) };
        let Some(path) = self.rules else { return Ok(game) };
        let (rules, warnings) = check_rules_file(&path)?.accept()?;
        if !rules.game.starts_with(&game.game.to_lowercase()) {
            let error = Error::input(format_args!("{} is for `{}`, not `{}`", path.display(), rules.game, game.game));
            return Err(error.with_hint("leave out `--game`, or change the file's `game`"));
        }
        warnings.iter().for_each(|warning| out.warn(warning));
        game.own_rules = Some(rules);
        Ok(game)
    }
}

/// Gives `game` the survivors of the last battle, and says who they are.
fn follow_on(last: &Diary, game: &mut NewGame) -> Result<String> {
    if game.own_rules.is_none() && game.game.is_empty() {
        game.own_rules = Some((*last.session.state().rules).clone());
    }
    let mut rules = game.rules()?;
    let said = last.session.muster_into(&mut rules)?;
    (game.own_rules, game.options) = (Some(rules), Vec::new());
    Ok(said)
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let Self { file, game, from, title, seed, dice, cards, played } = self;
        let mut game =
            NewGame { title, seed, dice: dice.into(), cards: cards.map(Into::into), played, ..game.new_game(out)? };
        let mustered = from.map(|last| follow_on(&super::open(&last, out)?, &mut game)).transpose()?;
        let (diary, reply) = Diary::start(Some(&file), &game)?;
        out.line(format_args!("Started {} ({}).", file.display(), diary.session.state().rules.name))?;
        mustered.map_or(Ok(()), |mustered| out.wrapped(mustered, ""))?;
        out.wrapped(reply, "")?;
        out.line(format_args!("Next: wardiary play {}", file.display()))
    }
}
