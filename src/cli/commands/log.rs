use crate::cli::Out;
use crate::cli::flags::At;
use crate::cli::print::entries;
use crate::diary::{Diary, LogFilter, Logged, Standing, log_csv};
use crate::error::Result;
use crate::text::counted;

/// List the entries of a branch, with their numbers
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary log night.jsonl --turn 12")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// Only this turn
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Only entries that concern this unit
    #[arg(long)]
    unit: Option<String>,
    /// Every entry in the file: other branches, and what was undone or corrected
    #[arg(long)]
    all: bool,
    /// Print the entries as they are stored, one to a line
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet, with a column for each part of a roll. It includes memos
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let filter = LogFilter { at: self.at.point(), turn: self.turn, unit: self.unit.as_deref(), all: self.all };
        let (state, log) = diary.log(filter)?;
        let mut turn_shown = None;
        let mut memos = 0;
        let mut listing = entries::Listing::default();
        if self.csv {
            out.raw(log_csv::HEADER)?;
        }
        for logged in log {
            let Logged { entry, turn, standing } = logged?;
            if self.json {
                out.raw(diary.stored_line(entry.n)?)?;
                continue;
            } else if self.csv {
                memos += i64::from(log_csv::has_memo(&entry));
                out.raw(log_csv::row(&entry, turn, &state)?)?;
                continue;
            }
            if turn_shown.replace(turn) != Some(turn) {
                out.line(entries::turn_heading(turn))?;
            }
            let remark = match standing {
                Standing::Undone => format!(" ({}, undone)", entry.branch),
                Standing::OnAnotherBranch => format!(" ({})", entry.branch),
                Standing::Listed => String::new(),
            };
            listing.line(&entry, &remark, &state, out)?;
        }
        let memos = (memos > 0).then(|| counted(memos, "private memo", "private memos"));
        out.warn_all(memos.map(|memos| format!("this table includes {memos}; `export` makes a journal with none")));
        Ok(())
    }
}
