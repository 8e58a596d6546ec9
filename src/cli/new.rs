use std::path::PathBuf;

use chrono::NaiveDate;
use clap::ValueEnum;

use super::Out;
use crate::diary::{Diary, NewGame};
use crate::error::Result;
use crate::event::Roller;

/// Start a journal, with the game's default scenario
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary new night.jsonl --game patrol --set moves=30")]
pub(super) struct Args {
    /// The journal to create, such as night.jsonl
    file: PathBuf,
    #[command(flatten)]
    game: GameChoice,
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
    pub fn new_game(self) -> NewGame {
        NewGame { options: self.options, ..NewGame::new(&self.game.unwrap_or_default()) }
    }
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let Self { file, game, title, seed, dice, cards, played } = self;
        let game = NewGame { title, seed, dice: dice.into(), cards: cards.map(Into::into), played, ..game.new_game() };
        let (diary, reply) = Diary::start(Some(&file), &game)?;
        out.line(format_args!("Started {} ({}).", file.display(), diary.session.state().rules.name))?;
        out.wrapped(reply, "")?;
        out.line(format_args!("Next: wardiary play {}", file.display()))
    }
}
