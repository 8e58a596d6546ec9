use std::collections::HashMap;

use crate::cli::Out;
use crate::cli::flags::At;
use crate::cli::print::{csv, entries};
use crate::diary::Diary;
use crate::error::Result;
use crate::journal::{Entry, Number};
use crate::play::Session;
use crate::referee::unit_named;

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
    /// Print a table for a spreadsheet, with a column for each part of a roll
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let session = &diary.session;
        let (journal, head) = (session.journal(), self.at.entry(session)?);
        let state = session.state_at(head)?;
        let unit = self.unit.as_ref().map(|word| unit_named(word, &state)).transpose()?;
        let numbers = if self.all { (1..=journal.tree().last()).collect() } else { journal.tree().line_to(head) };
        let standing = if self.all { on_a_branch(session) } else { Vec::new() };
        let mut turns: HashMap<Number, u32> = HashMap::new();
        let mut turn_shown = None;
        if self.csv {
            out.raw(csv::HEADER)?;
        }
        for n in numbers {
            let entry = journal.entry(n)?;
            let follows = entry.control.map_or(entry.parent, |control| journal.tree().number_of(control.head));
            let before = follows.and_then(|n| turns.get(&n).copied()).unwrap_or_default();
            let turn = entry.turn(before);
            turns.insert(n, entry.turn_begun().unwrap_or(before));
            if self.turn.is_some_and(|wanted| wanted != turn)
                || unit.as_ref().is_some_and(|unit| !concerns(&entry, unit))
            {
                continue;
            }
            if self.json {
                out.raw(journal.raw(n)?)?;
                continue;
            } else if self.csv {
                out.raw(csv::row(&entry, turn, &state)?)?;
                continue;
            }
            if turn_shown.replace(turn) != Some(turn) {
                out.line(entries::turn_heading(turn))?;
            }
            let is_undone = self.all && entry.control.is_none() && standing.get(n as usize) == Some(&false);
            let remark = match (self.all, is_undone) {
                (true, true) => format!(" ({}, undone)", entry.branch),
                (true, false) if entry.branch != session.branch()?.name => format!(" ({})", entry.branch),
                _ => String::new(),
            };
            entries::line(&entry, &remark, &state, out)?;
        }
        Ok(())
    }
}

/// For each entry number, whether it is still part of some branch.
fn on_a_branch(session: &Session) -> Vec<bool> {
    let tree = session.journal().tree();
    let mut standing = vec![false; tree.last() as usize + 1];
    for branch in tree.branches() {
        tree.back_from(branch.head).take_while(|n| !std::mem::replace(&mut standing[*n as usize], true)).for_each(drop);
    }
    standing
}

/// Events name units in the same few fields, whatever their type.
fn concerns(entry: &Entry, unit: &str) -> bool {
    let events = entry.events.iter().filter_map(|event| serde_json::to_value(event).ok());
    events
        .into_iter()
        .any(|event| ["unit", "actor", "target", "by", "id"].iter().any(|field| event["data"][field] == unit))
}
