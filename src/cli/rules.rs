use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::{Out, house_rules};
use crate::diary::{Diary, NewGame};
use crate::error::{Error, Result};
use crate::games;
use crate::report::kit;
use crate::rules::{Card, Chart, Rules};

/// The games: their charts, options and rulings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary rules show patrol")]
pub(super) struct Args {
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
        /// The game, or a TOML file of rules
        game: String,
        /// Write a page to print and cut out instead, with the cards, markers and set-up map
        #[arg(short, long, value_name = "PAGE.html")]
        output: Option<PathBuf>,
        /// Set one of the game's options first, as `new` does
        #[arg(long = "set", value_name = "KEY=VALUE", value_parser = super::new::key_and_value)]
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
    /// Find the mistakes in house rules or a rule pack
    #[command(after_help = "Example:\n  wardiary rules check house.toml")]
    Check {
        /// The TOML file
        pack: PathBuf,
    },
    /// Print the JSON Schema of house rules and rule packs
    #[command(after_help = "Example:\n  wardiary rules schema > pack.schema.json")]
    Schema,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        match self.command {
            Command::List => {
                let row = |kind: &crate::referee::GameKind| {
                    Rules::from_toml(kind.rules).map(|rules| vec![kind.id.to_owned(), rules.name, rules.about])
                };
                out.table(["Game", "Name", "About"], games::ALL.iter().map(row).collect::<Result<_>>()?)
            }
            Command::Export { game, output } => house_rules::export(&game, output.as_deref(), out),
            Command::Check { pack } => house_rules::check(&pack, out),
            Command::Schema => out.raw(crate::rules::schema().trim_end()),
            Command::Show { game, output, options } => {
                let game = if game.ends_with(".toml") { NewGame::from_rules_file(game)? } else { NewGame::new(&game) };
                let game = NewGame { options, ..game };
                match output {
                    Some(path) => write_kit(&game, &path, out),
                    None => show(&game.rules()?, out),
                }
            }
        }
    }
}

fn write_kit(game: &NewGame, path: &Path, out: &mut Out) -> Result<()> {
    if !path.extension().is_some_and(|ending| ["html", "htm"].iter().any(|own| ending.eq_ignore_ascii_case(own))) {
        return Err(Error::input(format_args!("{} does not end in .html", path.display()))
            .with_hint("the page is HTML; a browser can print it, or save it as a PDF"));
    }
    let session = Diary::in_memory(game)?.session;
    let page = kit::page(session.state(), session.position().game()?.commands());
    crate::report::save(path, page)?;
    out.line(format_args!("Wrote {}. Open it in a browser, and print it at full size.", path.display()))
}

fn show(rules: &Rules, out: &mut Out) -> Result<()> {
    out.wrapped(format!("{}: {} {}", rules.name, rules.about, rules.source).trim(), "")?;
    for (title, items) in
        [("Published rules", &rules.published), ("Rulings", &rules.rulings), ("House rules", &rules.house)]
    {
        if !items.is_empty() {
            out.line(format_args!("\n{title}"))?;
        }
        items.iter().try_for_each(|item| out.wrapped(format_args!("- {item}"), "  "))?;
    }
    rules.charts.iter().try_for_each(|(name, chart)| show_chart(name, chart, out))?;
    rules.decks.iter().try_for_each(|(name, cards)| show_deck(name, cards, out))?;
    let options = rules.options.iter().map(|(name, setting)| {
        vec![name.to_string(), setting.value.to_string(), setting.allowed(), setting.about.clone()]
    });
    out.table(["Option", "Default", "Takes", "About"], options.collect())?;
    let commands =
        games::build(rules)?.commands().iter().map(|spec| vec![spec.usage(), spec.about.to_string()]).collect();
    out.table(["Command", "Does"], commands)
}

pub(super) fn show_chart(name: &str, chart: &Chart, out: &mut Out) -> Result<()> {
    out.wrapped(format_args!("\n{}", if chart.title.is_empty() { name } else { &chart.title }), "")?;
    let row = |row: &crate::rules::Row| {
        let label = [row.roll.as_ref().map(ToString::to_string).unwrap_or_default(), row.name.replace('_', " ")];
        label.into_iter().chain(row.cells.iter().map(ToString::to_string)).collect()
    };
    let dice = chart.dice.as_ref().map(ToString::to_string).unwrap_or_default();
    out.table(
        [dice.as_str(), ""].into_iter().chain(chart.columns.iter().map(|column| column.as_str())),
        chart.rows.iter().map(row).collect(),
    )
}

/// Neighbouring cards that say the same share a row.
fn show_deck(name: &str, cards: &[Card], out: &mut Out) -> Result<()> {
    out.line(format_args!("\nThe {name} deck"))?;
    let row = |alike: &[Card]| {
        let copies =
            |card: &Card| if card.copies == 1 { card.id.to_string() } else { format!("{}×{}", card.id, card.copies) };
        let facts = alike[0].facts.iter().map(|(fact, value)| format!("{fact}={value}"));
        vec![
            alike.iter().map(copies).collect::<Vec<_>>().join(" "),
            alike[0].name.to_string(),
            facts.collect::<Vec<_>>().join(" "),
        ]
    };
    out.table(
        ["Cards", "Name", "Says"],
        cards.chunk_by(|a, b| (&a.name, &a.facts) == (&b.name, &b.facts)).map(row).collect(),
    )
}
