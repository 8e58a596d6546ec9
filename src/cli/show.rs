use super::Out;
use crate::diary::Diary;
use crate::error::Result;
use crate::journal::MAIN;
use crate::play::{awaited, verdict};
use crate::rules::Unit;
use crate::state::{Deck, State};

/// Show how the game stands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary show night.jsonl --at turn:12")]
pub(super) struct Args {
    /// An entry number, start, turn:N, a branch, or BRANCH@turn:N
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        if self.json {
            return out.json(&self.at.map_or_else(|| Ok(diary.snapshot()), |point| diary.snapshot_at(&point))?);
        }
        let session = &diary.session;
        let n = session.point_or_head(self.at.as_deref())?;
        let position = session.position_at(n)?;
        let state = position.state();
        let title = session.title(state);
        let phase = state.phase.as_ref().map(|phase| format!(", {phase}")).unwrap_or_default();
        let branch = session.branch_at(self.at.as_deref(), n).unwrap_or(MAIN);
        out.wrapped(format_args!("{title}: turn {}{phase} (branch {branch}, entry {n})", state.turn), "  ")?;
        tables(state, out)?;
        let result = state.result.as_ref().map(|outcome| verdict(outcome, state)).unwrap_or_default();
        out.wrapped(format!("{result} {}", awaited(&position)).trim(), "")
    }
}

fn tables(state: &State, out: &mut Out) -> Result<()> {
    let mut units: Vec<&Unit> = state.units.iter().collect();
    units.sort_by_key(|unit| state.sides.iter().position(|side| unit.is_on(&side.id)));
    out.table(["Unit", "Name", "Side", "Stats", "Condition", "Place"], units.into_iter().map(unit_row).collect())?;
    out.table(
        ["Deck", "In pile", "Face down", "Turned"],
        state.decks.iter().map(|(name, deck)| deck_row(name, deck)).collect(),
    )?;
    let tracks: Vec<String> = state.tracks.iter().map(|(name, value)| format!("{name} {value}")).collect();
    out.wrapped(tracks.join(", "), "")
}

fn unit_row(unit: &Unit) -> Vec<String> {
    let stats = unit.stats.iter().map(|(name, value)| format!("{name}={value}"));
    let traits = unit.traits.iter().map(|(name, value)| format!("{name}={value}"));
    let tags = unit.tags.iter().filter(|tag| Some(*tag) != unit.fate.as_ref()).map(ToString::to_string);
    vec![
        unit.id.to_string(),
        unit.name.to_string(),
        unit.side.as_deref().unwrap_or_default().to_owned(),
        stats.chain(traits).collect::<Vec<_>>().join(" "),
        unit.fate.iter().map(|fate| fate.to_uppercase()).chain(tags).collect::<Vec<_>>().join(" "),
        unit.place.as_ref().map(ToString::to_string).unwrap_or_default(),
    ]
}

fn deck_row(name: &str, deck: &Deck) -> Vec<String> {
    let face_down = if deck.slots.is_empty() { String::new() } else { deck.face_down().count().to_string() };
    let turned: Vec<&str> = deck.slots.iter().filter_map(|dealt| dealt.card.as_deref()).collect();
    vec![name.to_owned(), deck.left().to_string(), face_down, turned.join(" ")]
}
