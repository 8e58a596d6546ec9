use std::path::PathBuf;

use clap::ValueEnum;

use crate::cli::{Out, bare_name, print, prompt};
use crate::diary::{Diary, read_file};
use crate::error::{Error, Result};
use crate::host::native;
use crate::referee::new_id;
use crate::rules::import::{self, Hints, Numbers, slug};

/// Bring in a table to roll on, or a roster of units
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary import battle.jsonl injuries.csv\n  \
    wardiary import battle.jsonl army.csv --roster")]
pub(crate) struct Args {
    /// CSV or TSV, a Markdown page, a numbered list, or a Foundry VTT RollTable
    source: PathBuf,
    /// The table's name [default: from the file's name]
    #[arg(long = "as", value_name = "NAME", conflicts_with = "roster")]
    name: Option<String>,
    /// The file lists units, one on each line
    #[arg(long)]
    roster: bool,
    /// What the table is rolled with [default: what the file says, or what fits its rows]
    #[arg(long, value_name = "EXPR", conflicts_with = "roster")]
    dice: Option<String>,
    /// Which of the file's tables, counting from 1
    #[arg(long, value_name = "K")]
    table: Option<usize>,
    /// What a column of single numbers stands for
    #[arg(long, conflicts_with = "roster")]
    numbers: Option<Meaning>,
    /// The roster's column of names, by its header or its number
    #[arg(long, value_name = "C", requires = "roster")]
    name_column: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Meaning {
    /// The one roll that gives each row
    Rolls,
    /// How many rolls give each row
    Weights,
    /// The highest roll that gives each row
    UpperBounds,
    /// Part of the results; the rows count from 1
    Results,
}

impl From<Meaning> for Numbers {
    fn from(meaning: Meaning) -> Self {
        match meaning {
            Meaning::Rolls => Self::Rolls,
            Meaning::Weights => Self::Weights,
            Meaning::UpperBounds => Self::UpperBounds,
            Meaning::Results => Self::Results,
        }
    }
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let Self { source, name, roster, dice, table, numbers, name_column } = self;
        let dice = dice.map(|dice| dice.parse()).transpose()?;
        let (hints, bytes) = (
            Hints { dice, table, numbers: numbers.map(Into::into), name_column },
            read_file(native().storage(), &source)?,
        );
        let in_file = |error: Error| error.with_detail(format_args!("in {}; nothing was imported", source.display()));
        if roster {
            let (reply, roster) = diary.session.add_roster(&bytes, &hints, &prompt::own_verbs()).map_err(in_file)?;
            print::standing::units(&roster.units, out)?;
            return conclude(&roster.notes, reply, out);
        }
        let or_roster = |error: Error| match import::read_roster(&bytes, &hints, |_| false) {
            Ok(roster) if !roster.sides.is_empty() => {
                Error::input("the file looks like a roster, not a table to roll on")
                    .with_detail(error.message())
                    .with_hint("add --roster to bring in its units")
            }
            Ok(_) => error.with_detail("if the file lists units, add --roster"),
            Err(_) => error,
        };
        let imported = import::read_table(&bytes, &hints).map_err(or_roster).map_err(in_file)?;
        let name = match (name, table.filter(|table| *table > 1)) {
            (Some(name), _) => new_id("table", &name)?,
            (None, None) => slug(&source.file_stem().unwrap_or_default().to_string_lossy(), "table"),
            (None, Some(k)) => slug(&format!("{}-{k}", source.file_stem().unwrap_or_default().display()), "table"),
        };
        let reply = diary.session.add_chart(&name, imported.chart.clone(), &bare_name(&source))?;
        print::rules::chart(&name, &imported.chart, out)?;
        conclude(&imported.notes, reply, out)?;
        out.line(format_args!("`table {name}` rolls on it."))
    }
}

fn conclude(notes: &[String], reply: crate::play::Reply, out: &mut Out) -> Result<()> {
    const MOST_NOTES: usize = 30;
    let unshown = notes.len().saturating_sub(MOST_NOTES);
    // The last are the warnings.
    if unshown > 0 {
        out.line(format_args!("({unshown} earlier remarks are not shown.)"))?;
    }
    notes[unshown..].iter().try_for_each(|note| out.wrapped(note, "  "))?;
    out.line(reply)
}
