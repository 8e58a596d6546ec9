//! How two lines of play differ: where they part, what they end in, and the commands that one had to skip.

use crate::analysis::{Difference, differences};
use crate::cli::Out;
use crate::diary::Parting;
use crate::error::Result;
use crate::journal::Entry;
use crate::play::{Skipped, told};
use crate::state::State;
use crate::text::{capitalised, counted};

/// How many entries of each story are shown from where they part.
const ENTRIES_SHOWN: usize = 4;

/// The first entries of each story after the last that they have in common, side by side.
pub(crate) fn parting(parting: Parting, names: [&str; 2], out: &mut Out) -> Result<()> {
    let (last_shared, state, rest) = match parting {
        Parting::SameLine(between) => {
            return out.line(format_args!("Both are on one line of play, {between} entries apart."));
        }
        Parting::Never => return out.line("The two stories never part."),
        Parting::After { entry, state, rest } => (entry, state, rest),
    };
    out.line(format_args!("The stories part in turn {}, after entry {last_shared}:", state.turn))?;
    let cell = |entry: Option<&Entry>| {
        let asked = |entry: &Entry| entry.answers.as_ref().map(|key| format!("{key}: ")).unwrap_or_default();
        entry.map(|entry| {
            format!("[{}] {}{}. {}", entry.n, asked(entry), entry.input, told(entry, &state)).trim_end().to_owned()
        })
    };
    let rows = (0..ENTRIES_SHOWN).map(|place| rest.each_ref().map(|story| cell(story.get(place))));
    let rows = rows
        .filter(|row| row.iter().any(Option::is_some))
        .map(|row| row.map(|cell| cell.unwrap_or_else(|| "-".to_owned())).to_vec());
    out.table(names, rows.collect())
}

/// Side by side, under the two titles.
pub(crate) fn table(titles: [&str; 2], a: &State, b: &State, out: &mut Out) -> Result<()> {
    let or_dash = |value: &str| if value.is_empty() { "-".to_owned() } else { value.to_owned() };
    let row = |found: Difference| {
        vec![format!("{} {}", found.unit, found.what).trim().to_owned(), or_dash(&found.a), or_dash(&found.b)]
    };
    let rows: Vec<_> = differences(a, b).into_iter().map(row).collect();
    if rows.is_empty() {
        out.line("The units, tracks and result are the same.")
    } else {
        out.table(["", titles[0], titles[1]], rows)
    }
}

/// What changed between two states, a clause for each unit. The turn and result are told elsewhere.
pub(crate) fn in_brief(a: &State, b: &State) -> String {
    let mut found = differences(a, b);
    found.retain(|found| !found.unit.is_empty() || b.tracks.get(&found.what).is_some());
    let change = |found: &Difference| match (found.a.as_str(), found.b.as_str()) {
        (_, to) if found.what == "status" => to.to_owned(),
        ("", to) if found.what == "tags" => to.to_owned(),
        (from, "") if found.what == "tags" => format!("no longer {from}"),
        (_, "") => format!("{} unknown", found.what),
        ("", to) => format!("{} {to}", found.what),
        (from, to) => format!("{} {from} → {to}", found.what),
    };
    let clause = |found: &[Difference]| {
        let changes = found.iter().map(change).collect::<Vec<_>>().join(", ");
        if found[0].unit.is_empty() { changes } else { format!("{}: {changes}", found[0].unit_name(a, b)) }
    };
    let clauses = found.chunk_by(|a, b| a.unit == b.unit).map(clause);
    clauses.chain(standing_in_brief(a, b)).collect::<Vec<_>>().join("; ")
}

/// The scores that changed, and the ground that changed hands.
fn standing_in_brief<'a>(a: &'a State, b: &'a State) -> impl Iterator<Item = String> {
    let scores = b.scoreboard().filter(|(side, score)| a.score(&side.id) != *score);
    let scores = scores.map(|(side, score)| format!("{}: score {} → {score}", side.name, a.score(&side.id)));
    let taken = b.held.iter().filter(|(ground, side)| a.held.get(ground) != Some(side));
    scores.chain(taken.map(|(ground, side)| {
        format!("{}: held by {}", capitalised(ground), side.as_ref().map_or("nobody", |side| b.name_of(side)))
    }))
}

/// Runs of commands that were skipped for the same reason take one line.
pub(crate) fn skipped(skipped: &[Skipped], out: &mut Out) -> Result<()> {
    if !skipped.is_empty() {
        out.line(format_args!("Skipped {}:", counted(skipped.len() as i64, "command", "commands")))?;
    }
    skipped.chunk_by(|a, b| a.why == b.why).try_for_each(|run| {
        let more = run
            .last()
            .filter(|_| run.len() > 1)
            .map(|last| format!(" and {} more, to {}", run.len() - 1, last.entry))
            .unwrap_or_default();
        out.wrapped(format_args!("{:>5}  {}{more}: {}", run[0].entry, run[0].input, run[0].why), "       ")
    })
}
