//! Differences between two states, and commands that were skipped, as they are printed.

use super::Out;
use crate::analysis::{Difference, differences};
use crate::error::Result;
use crate::play::Skipped;
use crate::state::State;
use crate::text::counted;

/// Side by side, under the two titles.
pub(super) fn table(titles: [&str; 2], a: &State, b: &State, out: &mut Out) -> Result<()> {
    let or_dash = |value: &str| if value.is_empty() { "-".to_owned() } else { value.to_owned() };
    let row = |found: Difference| {
        vec![format!("{} {}", found.unit, found.what).trim().to_owned(), or_dash(&found.a), or_dash(&found.b)]
    };
    let rows: Vec<_> = differences(a, b).into_iter().map(row).collect();
    if rows.is_empty() {
        out.line("The units, counters and result are the same.")
    } else {
        out.table(["", titles[0], titles[1]], rows)
    }
}

/// What changed between two states, a clause for each unit. The turn and result are told elsewhere.
pub(super) fn in_brief(a: &State, b: &State) -> String {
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
    found.chunk_by(|a, b| a.unit == b.unit).map(clause).collect::<Vec<_>>().join("; ")
}

/// Runs of commands that were skipped for the same reason take one line.
pub(super) fn skipped(skipped: &[Skipped], out: &mut Out) -> Result<()> {
    if !skipped.is_empty() {
        out.line(format_args!("Skipped {}:", counted(skipped.len() as i64, "command", "commands")))?;
    }
    skipped.chunk_by(|a, b| a.why == b.why).try_for_each(|run| {
        let more = run
            .last()
            .filter(|_| run.len() > 1)
            .map(|last| format!(" and {} more, to {}", run.len() - 1, last.n))
            .unwrap_or_default();
        out.wrapped(format_args!("{:>5}  {}{more}: {}", run[0].n, run[0].input, run[0].why), "       ")
    })
}
