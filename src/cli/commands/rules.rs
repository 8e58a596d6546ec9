use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;

use crate::cli::files::{JOURNAL_ENDING, open};
use crate::cli::flags::key_and_value;
use crate::cli::{Out, print};
use crate::diary::{Diary, Inspected, Inspection, NewGame, built_in_games, inspect_file, rehearse_rules, rules_source};
use crate::error::{Error, Result};
use crate::host::native;
use crate::rules::Rules;
use crate::text::counted;

const HOW_TO_EDIT: &str = "\
# House rules for wardiary. Change what you like; whatever you delete goes back to the original.
#   wardiary rules check FILE                  finds mistakes
#   wardiary simulate --rules FILE             playtests it
#   wardiary new GAME.jsonl --rules FILE       starts a game with it
#   wardiary use GAME.jsonl FILE               changes the rules of a game in progress
";

/// The games: their charts, options and rulings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary rules show patrol")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the games
    #[command(after_help = "Example:\n  wardiary rules list")]
    List,
    /// Print a game's rules, charts, cards, options and commands
    #[command(after_help = "Examples:\n  wardiary rules show patrol\n  wardiary rules show squads -o squads.html")]
    Show {
        /// The game, a TOML file of rules, or a journal for the rules in force there
        game: String,
        /// Write an HTML page to print and cut out instead, with the cards, markers and set-up map
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        /// Set one of the game's options first, as `new` does
        #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
        options: Vec<(String, String)>,
    },
    /// Write a game's rules as TOML, to edit into house rules
    #[command(after_help = "Examples:\n  wardiary rules export squads -o house.toml\n  \
        wardiary rules export skirmish -o mine.toml\n\n\
        `skirmish` and `river` are example packs, from which to start a game of your own.")]
    Export {
        /// The game
        game: String,
        /// The file to create [default: standard output]
        #[arg(short, long, value_name = "PACK")]
        output: Option<PathBuf>,
    },
    /// Find the mistakes in house rules, a rule pack, phrases or an HTML template
    #[command(after_help = "Example:\n  wardiary rules check house.toml")]
    Check {
        /// The file
        #[arg(value_name = "FILE")]
        pack: PathBuf,
        /// For phrases: the game, rules file or journal that they are for [default: any built-in game]
        #[arg(long)]
        game: Option<String>,
    },
    /// Print the JSON Schema of house rules and rule packs
    #[command(after_help = "Example:\n  wardiary rules schema > pack.schema.json")]
    Schema,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        match self.command {
            Command::List => {
                let row = |id: &str| NewGame::new(id).rules().map(|rules| vec![id.to_owned(), rules.name, rules.about]);
                out.table(["Game", "Name", "About"], built_in_games().map(row).collect::<Result<_>>()?)
            }
            Command::Export { game, output } => export(&game, output.as_deref(), out),
            Command::Check { pack, game } => check(&pack, game.as_deref(), out),
            Command::Schema => out.raw(crate::rules::schema().trim_end()),
            Command::Show { game, output, options } => {
                let game = NewGame { options, ..game_named(&game, out)? };
                match output {
                    Some(path) => write_kit(&game, &path, out),
                    None => print::rules::all(&game.rules()?, out),
                }
            }
        }
    }
}

fn game_named(name: &str, out: &mut Out) -> Result<NewGame> {
    match Path::new(name).extension().and_then(|ending| ending.to_str()) {
        Some("toml") => NewGame::from_rules_file(name),
        Some(JOURNAL_ENDING) => Ok(NewGame::default().with_rules_of(&open(Path::new(name), out)?)),
        _ => Ok(NewGame::new(name)),
    }
}

fn write_kit(game: &NewGame, path: &Path, out: &mut Out) -> Result<()> {
    if !path.extension().is_some_and(|ending| ["html", "htm"].iter().any(|own| ending.eq_ignore_ascii_case(own))) {
        return Err(Error::input(format_args!("{} does not end in .html", path.display()))
            .with_hint("the page is HTML; a browser can print it, or save it as a PDF"));
    }
    Diary::in_memory(game)?.save_kit(path)?;
    out.line(format_args!("Wrote {}. Open it in a browser, and print it at full size.", path.display()))
}

fn export(game: &str, output: Option<&Path>, out: &mut Out) -> Result<()> {
    let text = format!("{HOW_TO_EDIT}\n{}", rules_source(game)?);
    let Some(path) = output else { return out.raw(text.trim_end()) };
    let written = std::fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|cause| match cause.kind() {
        std::io::ErrorKind::AlreadyExists => Error::input(format_args!("{} exists already", path.display()))
            .with_hint("it may hold your edits; pick another name, or delete it first"),
        _ => Error::io("write", path, &cause),
    })?;
    out.line(format_args!("Wrote {0}. Edit it, then: wardiary rules check {0}", path.display()))
}

fn check(path: &Path, game: Option<&str>, out: &mut Out) -> Result<()> {
    let game = game.map(|game| game_named(game, out)?.rules()).transpose()?;
    let Inspected { content, errors, warnings } = inspect_file(native().storage(), path, game.as_ref())?;
    out.warn_all(&warnings);
    errors.iter().for_each(|error| out.error(error));
    if !errors.is_empty() {
        let count = counted(errors.len() as i64, "error", "errors");
        let error = Error::input(format_args!("{} has {count}", path.display()));
        let is_for_any_game = matches!(content, Inspection::Phrases) && game.is_none();
        return Err(if is_for_any_game {
            error.with_hint("if these are for a rule pack, name it with --game")
        } else {
            error
        });
    }
    let kind = match content {
        Inspection::Rules(rules) => return approve_rules(path, &rules, warnings.len(), out),
        Inspection::Phrases => "phrases",
        Inspection::Template => "an HTML template",
    };
    let doubts = Some(warnings.len() as i64).filter(|count| *count > 0);
    let doubts = doubts.map(|count| format!(", {}", counted(count, "warning", "warnings"))).unwrap_or_default();
    out.line(format_args!("{} is sound: {kind}{doubts}.", path.display()))
}

fn approve_rules(path: &Path, rules: &Rules, warnings: usize, out: &mut Out) -> Result<()> {
    let played = rehearse_rules(rules)?;
    let kind = if rules.pack.is_some() { "a pack" } else { "house rules" };
    let parts = [
        (rules.charts.names().count(), "chart", "charts"),
        (rules.decks.names().count(), "deck", "decks"),
        (rules.commands.names().count(), "command", "commands"),
        (warnings, "warning", "warnings"),
    ];
    let parts = parts
        .iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, one, many)| format!(", {}", counted(*count as i64, one, many)));
    out.line(format_args!("{} is sound: {kind} for `{}`{}.", path.display(), rules.game, parts.collect::<String>()))?;
    played.map_or(Ok(()), |(finished, of)| out.line(format_args!("Autoplay finished {finished} of {of} trial games.")))
}
