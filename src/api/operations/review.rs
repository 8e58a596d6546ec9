//! Reading a game back: a stretch of its story, and whether luck or judgement decided it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Call;
use super::hindsight::all_told;
use super::play::At;
use crate::analysis::{Cause, SideLuck, Swings, TurningPoint};
use crate::api::Read;
use crate::api::view::StoryEntry;
use crate::diary::{Diary, Focus, Placed, Review};
use crate::error::Result;
use crate::event::EntryId;
use crate::journal::Number;

const USUAL_COUNT: usize = 240;
const MOST_COUNT: usize = 5000;

/// With neither `around` nor `turn`, it is the end of the story.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct TimelineQuery {
    /// An entry to have in the middle.
    around: Option<Number>,
    /// A turn to have beginning in the middle.
    turn: Option<u32>,
    /// Only what concerns the unit with this id.
    unit: Option<String>,
    count: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct TimelineView {
    entries: Vec<PlacedEntry>,
    /// If there is more on that side, the `around` that brings it.
    earlier: Option<Number>,
    later: Option<Number>,
}

#[derive(Serialize, JsonSchema)]
struct PlacedEntry {
    #[serde(flatten)]
    entry: StoryEntry,
    /// Unlike `n`, it stays the same through corrections.
    key: EntryId,
    /// The entry that it stands at: itself, unless it is a note or photo about an earlier moment.
    at: Number,
}

pub(in crate::api) fn timeline(call: &Call, Read { journal, query }: Read<TimelineQuery>) -> Result<TimelineView> {
    let focus = query.turn.map(Focus::Turn).or(query.around.map(Focus::Entry)).unwrap_or(Focus::End);
    let count = query.count.unwrap_or(USUAL_COUNT).clamp(2, MOST_COUNT);
    call.folder.look(&journal, |diary| {
        let timeline = diary.timeline(focus, count, query.unit.as_deref())?;
        let told = |Placed { entry, turn, at }| PlacedEntry {
            key: entry.first_id(),
            entry: StoryEntry::of(entry, turn, diary.position(), diary),
            at,
        };
        let entries = timeline.entries.into_iter().map(told).collect();
        Ok(TimelineView { entries, earlier: timeline.earlier, later: timeline.later })
    })
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ReviewView {
    /// Null if the game cannot play itself, or is too slow at it.
    swings: Option<SwingsView>,
    dice: Vec<SideDice>,
    rarest: Option<RareRoll>,
}

#[derive(Serialize, JsonSchema)]
struct SwingsView {
    /// The side whose chance of winning it is.
    side: String,
    /// At the start, and after each turn.
    chances: Vec<TurnChance>,
    turning_points: Vec<Swing>,
    /// How many games were played to find them.
    games: u64,
}

#[derive(Serialize, JsonSchema)]
struct TurnChance {
    turn: u32,
    chance: f64,
    is_turning_point: bool,
}

#[derive(Serialize, JsonSchema)]
struct Swing {
    /// Otherwise it was a decision.
    is_luck: bool,
    before: f64,
    after: f64,
    entries: Vec<StoryEntry>,
}

#[derive(Serialize, JsonSchema)]
struct SideDice {
    side: String,
    /// Such as "very lucky".
    verdict: &'static str,
    rolls: u32,
    /// Those of the rolls that needed a number, how many got it, and how many would on average.
    tests: u32,
    passed: u32,
    expected: f64,
}

#[derive(Serialize, JsonSchema)]
struct RareRoll {
    chance: f64,
    entries: Vec<StoryEntry>,
}

pub(in crate::api) fn review(call: &Call, Read { journal, query }: Read<At>) -> Result<ReviewView> {
    let diary = call.folder.open(&journal)?;
    let Review { swings, luck, state } = diary.review(query.at.as_deref(), call.progress)?;
    let dice = |own: &SideLuck| SideDice {
        side: state.name_of(&own.side).to_owned(),
        verdict: own.verdict(),
        rolls: own.rolls,
        tests: own.tests,
        passed: own.passed,
        expected: own.expected,
    };
    let rarest = luck.rarest.map(|own| told(own.entry, &diary).map(|entries| RareRoll { chance: own.chance, entries }));
    Ok(ReviewView {
        swings: swings.map(|swings| SwingsView::of(&swings, &diary)).transpose()?,
        dice: luck.sides.iter().map(dice).collect(),
        rarest: rarest.transpose()?,
    })
}

impl SwingsView {
    fn of(swings: &Swings, diary: &Diary) -> Result<Self> {
        let chances = swings.chances.iter().map(|own| TurnChance {
            turn: own.turn,
            chance: own.chance.value,
            is_turning_point: swings.turning_points.iter().any(|point| point.turn == own.turn),
        });
        let swing = |point: &TurningPoint| {
            let (before, after) = (point.before.value, point.after.value);
            Ok(Swing { is_luck: point.cause == Cause::Luck, before, after, entries: told(point.entry, diary)? })
        };
        Ok(Self {
            side: diary.state().name_of(&swings.side).to_owned(),
            chances: chances.collect(),
            turning_points: swings.turning_points.iter().map(swing).collect::<Result<_>>()?,
            games: swings.games,
        })
    }
}

/// An entry, after the command that it belongs to and that command's earlier answers.
pub(super) fn told(n: Number, diary: &Diary) -> Result<Vec<StoryEntry>> {
    let (turn, entries) = diary.happening(diary.command_of(n), n)?;
    Ok(all_told(entries, turn, diary.state(), diary))
}
