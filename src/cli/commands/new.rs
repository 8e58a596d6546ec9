use std::path::{Path, PathBuf, absolute};

use chrono::NaiveDate;
use clap::ValueEnum;

use crate::cli::Out;
use crate::cli::files::{JOURNAL_ENDING, open, with_ending_if_needed};
use crate::cli::flags::{GameChoice, Opposition};
use crate::diary::{Diary, NewGame};
use crate::error::Result;
use crate::event::Roller;
use crate::host::native;

/// Start a journal, with the game's default scenario
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary new night.jsonl --game patrol --set moves=30")]
pub(crate) struct Args {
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
    #[command(flatten)]
    opposition: Opposition,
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

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let Self { file, game, from, title, seed, dice, cards, played, opposition } = self;
        let mut game = NewGame {
            title,
            seed,
            dice: dice.into(),
            cards: cards.map(Into::into),
            played,
            opponent: opposition.chosen(),
            ..game.new_game(out)?
        };
        let mustered = from.map(|last| open(&last, out)?.follow_with(&mut game, way_to(&last, &file))).transpose()?;
        let (diary, reply) = Diary::start(&native(), Some(&file), &game)?;
        out.line(format_args!("Started {} ({}).", file.display(), diary.state().rules.name))?;
        mustered.map_or(Ok(()), |mustered| out.wrapped(mustered, ""))?;
        out.wrapped(reply, "")?;
        if file.extension().is_none_or(|ending| ending != JOURNAL_ENDING) {
            out.warn(format_args!("`serve` lists only journals whose names end in .{JOURNAL_ENDING}"));
        }
        let file = file.display().to_string();
        out.line(format_args!("Next: wardiary play {}", if file.contains(' ') { format!("\"{file}\"") } else { file }))
    }
}

/// From the folder of `file`, so that the link holds when both are moved together.
fn way_to(earlier: &Path, file: &Path) -> String {
    let earlier = with_ending_if_needed(earlier);
    let relative = || pathdiff::diff_paths(absolute(&earlier).ok()?, absolute(file).ok()?.parent()?);
    let way = relative().unwrap_or_else(|| earlier.clone());
    way.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
