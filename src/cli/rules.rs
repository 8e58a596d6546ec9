use clap::Subcommand;

use super::Out;
use crate::error::Result;
use crate::games;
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
    #[command(after_help = "Example:\n  wardiary rules show patrol")]
    Show {
        /// The game
        game: String,
    },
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
            Command::Show { game } => show(&Rules::from_toml(games::named(&game)?.rules)?, out),
        }
    }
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

fn show_chart(name: &str, chart: &Chart, out: &mut Out) -> Result<()> {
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
