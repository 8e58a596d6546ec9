use std::path::PathBuf;

use clap::ValueEnum;

use crate::cli::files::bare_name;
use crate::cli::{Out, print, remedies};
use crate::diary::{Content, Diary, Import, ImportKind, Imported, read_file};
use crate::error::{Error, Remedy, Result};
use crate::host::native;
use crate::rules::import::{Hints, TableNumbers, lists_units};

/// Bring in an army list, or a table to roll on
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary import battle.jsonl injuries.csv\n  \
    wardiary import battle.jsonl army.rosz --side Blue")]
pub(crate) struct Args {
    /// A list builder's file or text, a workbook, CSV, Markdown, a numbered list, or a Foundry VTT RollTable
    source: PathBuf,
    /// The table's name [default: from the file's name]
    #[arg(long = "as", value_name = "NAME", conflicts_with = "roster")]
    name: Option<String>,
    /// The file lists units, if that cannot be told from it
    #[arg(long)]
    roster: bool,
    /// Whose the units are [default: the file's sides, or the list's name]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["name", "dice", "numbers"])]
    side: Option<String>,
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

impl From<Meaning> for TableNumbers {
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
        let Self { source, name, roster, side, dice, table, numbers, name_column } = self;
        let bytes = read_file(native().storage(), &source)?;
        let hints = Hints { dice: None, table, numbers: numbers.map(Into::into), name_column, side };
        let is_table = name.is_some() || dice.is_some() || numbers.is_some();
        let roster = roster || hints.side.is_some() || !is_table && lists_units(&bytes, &hints);
        let kind = if roster { ImportKind::Roster } else { ImportKind::Table { file: bare_name(&source) } };
        let import = Import { bytes, kind, name, dice, hints };
        let in_file = |mut error: Error| {
            if !roster && error.remedy() != Some(&Remedy::ImportAsRoster) && import.could_be_roster() {
                error = error.with_detail("if the file lists units, add --roster");
            }
            error.with_detail(format_args!("in {}; nothing was imported", source.display()))
        };
        let Imported { reply, mut notes, remedies, content } = diary.import(&import).map_err(in_file)?;
        notes.extend(remedies.iter().map(|remedy| format!("If that is wrong, {}.", remedies::worded(remedy))));
        match content {
            Content::Units(units, _) => {
                print::standing::units(&units, diary.moment(None)?.state(), out)?;
                conclude(&notes, reply, out)
            }
            Content::Table(name, chart) => {
                print::rules::chart(&name, &chart, out)?;
                conclude(&notes, reply, out)?;
                out.line(format_args!("`table {name}` rolls on it."))
            }
        }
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
