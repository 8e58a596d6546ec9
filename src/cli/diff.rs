use serde_json::json;

use super::{Out, changes};
use crate::analysis::differences;
use crate::diary::Diary;
use crate::error::Result;
use crate::journal::{Entry, Number};
use crate::play::{Session, told};

/// How many entries of each story are shown from where they part.
const ENTRIES_SHOWN: usize = 4;

/// Show where two lines of play part, and how they differ
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wardiary diff night.jsonl main whatif-1\n  wardiary diff night.jsonl turn:3 turn:9"
)]
pub(super) struct Args {
    /// An entry number, start, turn:N, a branch, or BRANCH@turn:N
    #[arg(value_name = "POINT")]
    a: String,
    /// The point to compare it with
    #[arg(value_name = "POINT")]
    b: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let session = &diary.session;
        let (a, b) = (session.point(&self.a)?, session.point(&self.b)?);
        let (state_a, state_b) = (session.state_at(a)?, session.state_at(b)?);
        if self.json {
            let side = |point: &str, entry: Number, digest: String| json!({ "point": point, "entry": entry, "digest": digest });
            return out.json(&json!({
                "a": side(&self.a, a, state_a.digest()),
                "b": side(&self.b, b, state_b.digest()),
                "fork": session.journal().tree().fork_of(a, b),
                "differences": differences(&state_a, &state_b),
            }));
        }
        print_parting(session, [(&self.a, a), (&self.b, b)], out)?;
        changes::table([&self.a, &self.b], &state_a, &state_b, out)
    }
}

/// The first entries of each story after the last that they have in common, side by side.
pub(super) fn print_parting(session: &Session, stories: [(&str, Number); 2], out: &mut Out) -> Result<()> {
    let [(name_a, a), (name_b, b)] = stories;
    let (journal, fork) = (session.journal(), session.journal().tree().fork_of(a, b));
    if fork == a.min(b) {
        let between = journal.tree().depth(a).abs_diff(journal.tree().depth(b));
        return out.line(format_args!("Both are on one line of play, {between} entries apart."));
    }
    let after_fork = |head| {
        let entries = journal.tree().line_to(head).into_iter().filter(|n| *n > fork).map(|n| journal.entry(n));
        let is_play = |entry: &Entry| !entry.events.iter().all(|event| event.is_commentary());
        entries.filter(|entry| entry.as_ref().map_or(true, is_play)).collect::<Result<Vec<_>>>()
    };
    let (entries_a, entries_b) = (after_fork(a)?, after_fork(b)?);
    let alike = entries_a.iter().zip(&entries_b).take_while(|(a, b)| a.input == b.input && a.said == b.said).count();
    if alike == entries_a.len().max(entries_b.len()) {
        return out.line("The two stories never part.");
    }
    let last_shared = alike.checked_sub(1).map_or(fork, |last| entries_a[last].n);
    let state = session.state_at(last_shared)?;
    out.line(format_args!("The stories part in turn {}, after entry {last_shared}:", state.turn))?;
    let cell = |entry: Option<&Entry>| {
        let asked = |entry: &Entry| entry.answers.as_ref().map(|key| format!("{key}: ")).unwrap_or_default();
        entry.map(|entry| {
            format!("[{}] {}{}. {}", entry.n, asked(entry), entry.input, told(entry, &state)).trim_end().to_owned()
        })
    };
    let rows = (alike..alike + ENTRIES_SHOWN).map(|place| [cell(entries_a.get(place)), cell(entries_b.get(place))]);
    let rows = rows
        .filter(|row| row.iter().any(Option::is_some))
        .map(|row| row.map(|cell| cell.unwrap_or_else(|| "-".to_owned())).to_vec());
    out.table([name_a, name_b], rows.collect())
}
