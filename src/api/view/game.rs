//! The game at one moment.

use schemars::JsonSchema;
use serde::Serialize;

use super::advice::{AdviceView, Teacher};
use super::offers::OfferView;
use super::question::QuestionView;
use super::{Reversal, StoryEntry};
use crate::diary::Diary;
use crate::error::Result;
use crate::event::{EntryId, Roller, Topic, UnitKind};
use crate::journal::Number;
use crate::lexicon::lexicon;
use crate::play::verdict;
use crate::referee::{Wording, slot_name};
use crate::report::map::Livery;
use crate::rules::{Pairs, Side, Unit};
use crate::state::{Force, State};
use crate::text::Id;

/// How many entries come with every view.
const RECENT: usize = 12;
/// The markers that games rally off.
const SHAKING: [&str; 7] = ["pins", "pin", "shock", "suppression", "disorder", "disruption", "stress"];

#[derive(Serialize, JsonSchema)]
pub(crate) struct GameView {
    /// The last entry in the file, which a write names as its `after`.
    latest: EntryId,
    /// How many entries the file has.
    written: Number,
    /// The entry that the game is shown just after.
    entry: Number,
    digest: String,
    title: String,
    game: String,
    intro: Option<String>,
    /// What the player calls the rules.
    ruleset: Option<String>,
    warnings: Vec<String>,
    /// Whether a campaign's earlier battle led to it.
    is_sequel: bool,
    /// Nothing can be written until it is repaired.
    is_damaged: bool,
    /// The branch that is being played.
    branch: Id,
    /// What a player would call it.
    branch_title: String,
    branches: Vec<BranchView>,
    can_undo: bool,
    can_redo: bool,
    /// What undo would take back.
    undo: Option<Reversal>,
    /// What redo would put back.
    redo: Option<Reversal>,
    can_autoplay: bool,
    /// The side that wardiary plays.
    opponent: Option<OpponentView>,
    turn: u32,
    phase: Option<Id>,
    /// The side whose part of the turn it is.
    active: Option<Id>,
    dice: Roller,
    cards: Roller,
    status: Option<String>,
    result: Option<String>,
    question: Option<QuestionView>,
    is_refereed: bool,
    offers: Vec<OfferView>,
    /// What to do next, unless a question waits or nothing is left to do.
    advice: Option<AdviceView>,
    /// What the game calls its tracks, stats, tags and phases.
    names: Vec<(Id, String)>,
    sides: Vec<SideView>,
    units: Vec<UnitView>,
    /// Named ground, and the side that holds it.
    held: Vec<(Id, Option<Id>)>,
    /// Terrain that could be held: whatever has a name, and any area that is the only one of its kind.
    landmarks: Vec<Id>,
    tracks: Vec<(Id, i64)>,
    /// The cards left in each.
    decks: Vec<(Id, usize)>,
    charts: Vec<Id>,
    face_down: Vec<FaceDown>,
    used_verbs: Vec<Id>,
    used_tags: Vec<Id>,
    recent: Vec<StoryEntry>,
}

#[derive(Serialize, JsonSchema)]
struct OpponentView {
    side: Id,
    /// `easy`, `normal` or `hard`.
    level: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct BranchView {
    name: Id,
    /// For a what-if, the last entry that it shares with the game that it was made from.
    whatif_after: Option<Number>,
}

#[derive(Serialize, JsonSchema)]
struct SideView {
    id: Id,
    name: String,
    objective: Option<String>,
    player: Option<String>,
    /// Null until some side has scored.
    score: Option<i64>,
    /// Its strength left, the points that it has lost and its break point, in words, once it has points or a break point.
    reckoning: Vec<String>,
    /// As it was given: a number, or a share such as `50%`.
    break_point: Option<String>,
    /// Its colour on maps, which is that of the class `m-side0` to `m-side7`.
    colour: usize,
}

#[derive(Serialize, JsonSchema)]
struct FaceDown {
    id: Id,
    deck: Id,
    /// Its place, in words.
    name: String,
}

#[derive(Serialize, JsonSchema)]
struct UnitView {
    id: Id,
    name: String,
    /// Its name, with its side or a number if another unit has the same.
    label: String,
    side: Option<Id>,
    kind: Option<UnitKind>,
    stats: Vec<(Id, i64)>,
    traits: Vec<(Id, Id)>,
    tags: Vec<Id>,
    /// Those of its stats that it has come by in play, such as pins or shock.
    markers: Vec<(Id, i64)>,
    /// Those of its tags that a rally takes off.
    rallies_from: Vec<Id>,
    /// The marker that a rally lowers, and how many it has.
    rallies_off: Option<(Id, i64)>,
    place: Option<String>,
    fate: Option<Id>,
    strength: Option<Strength>,
}

#[derive(Serialize, JsonSchema)]
struct Strength {
    stat: Id,
    now: i64,
    full: i64,
}

impl GameView {
    /// The game at a point, or else where play stands.
    pub fn of(diary: &Diary, at: Option<&str>) -> Result<Box<Self>> {
        let moment = diary.moment(at)?;
        let journal = diary.overview()?;
        let state = moment.state();
        let game = moment.position.game().ok().map(|game| &**game);
        let side = |side: &Side| SideView {
            id: side.id.clone(),
            name: side.name.to_string(),
            objective: state.briefing(Topic::Objective, Some(&side.id)).map(String::from),
            player: state.players.get(&side.id).cloned(),
            score: (!state.scores.is_empty()).then(|| state.score(&side.id)),
            reckoning: reckoning(&state.force_of(&side.id)),
            break_point: state.memory.get(&State::break_point_key(&side.id)).map(ToString::to_string),
            colour: Livery::of(state, &side.id).map_or(0, |livery| livery.colour),
        };
        let branch = |(name, whatif_after)| BranchView { name, whatif_after };
        let units = state.units.iter().zip(state.mustered.iter()).zip(state.unit_labels());
        let units = units.map(|((now, first), label)| UnitView::of(now, first, label, state));
        let face_down = state.decks.iter().flat_map(|(deck, cards)| {
            cards.face_down().map(move |dealt| FaceDown {
                id: dealt.slot.id.clone(),
                deck: deck.clone(),
                name: slot_name(&dealt.slot.id, state).unwrap_or_else(|| state.name_of(&dealt.slot.id).to_owned()),
            })
        });
        let teacher = Teacher::at(&moment);
        Ok(Box::new(Self {
            latest: diary.latest(),
            written: journal.entries,
            entry: moment.entry,
            digest: state.digest(),
            title: moment.title.clone(),
            game: state.rules.name.clone(),
            intro: state.briefing(Topic::Intro, None).map(String::from),
            ruleset: state.briefing(Topic::Ruleset, None).map(String::from),
            warnings: diary.warnings(),
            is_sequel: diary.follows_another(),
            is_damaged: diary.is_damaged(),
            branch_title: diary.title_of(&journal.branch),
            branch: journal.branch,
            branches: journal.branches.into_iter().map(branch).collect(),
            can_undo: journal.can_undo,
            can_redo: journal.can_redo,
            undo: Reversal::of_undo(diary)?,
            redo: Reversal::of_redo(diary)?,
            can_autoplay: moment.can_autoplay(),
            opponent: state.opponent().map(|own| OpponentView { side: own.side, level: own.level.word() }),
            turn: state.turn,
            phase: state.phase.clone(),
            // In the other side's part of the turn, a referee may be waiting for this one to fire.
            active: state.side_to_play().map(|side| game.and_then(|game| game.to_play(state)).unwrap_or(side).clone()),
            dice: state.dice,
            cards: state.cards,
            status: game.map(|game| game.status(state)),
            result: state.result.as_ref().map(|outcome| verdict(outcome, state)),
            question: state.pending.as_deref().map(|pending| QuestionView::of(pending, state, game)),
            is_refereed: moment.is_refereed(),
            offers: teacher.as_ref().map(OfferView::all).unwrap_or_default(),
            advice: teacher.as_ref().and_then(Teacher::advice),
            names: in_order(&Wording::of(game, state).guide.names),
            sides: state.sides.iter().map(side).collect(),
            units: units.collect(),
            held: in_order(&state.held),
            landmarks: state.board.landmarks().map(|own| own.called().clone()).collect(),
            tracks: in_order(&state.tracks),
            decks: state.decks.iter().map(|(name, deck)| (name.clone(), deck.left())).collect(),
            charts: state.rules.charts.names().map(Id::new).collect(),
            face_down: face_down.collect(),
            used_verbs: state.wording.verbs.to_vec(),
            used_tags: state.wording.tags.to_vec(),
            recent: StoryEntry::up_to(diary, &moment, RECENT)?,
        }))
    }
}

impl UnitView {
    fn of(unit: &Unit, mustered: &Unit, label: String, state: &State) -> Self {
        let strength = |stat: &str| Strength { stat: stat.into(), now: unit.stat(stat), full: mustered.stat(stat) };
        let is_marker = |(stat, count): &(Id, i64)| {
            *count > 0 && mustered.stat(stat) == 0 && state.strength_stat(unit).is_none_or(|own| own != stat)
        };
        let markers: Vec<_> = in_order(&unit.stats).into_iter().filter(is_marker).collect();
        Self {
            id: unit.id.clone(),
            name: unit.name.to_string(),
            label,
            rallies_off: markers.iter().find(|(stat, _)| SHAKING.contains(&stat.as_str())).cloned(),
            markers,
            side: unit.side.clone(),
            kind: state.kind_of(unit),
            stats: in_order(&unit.stats),
            traits: in_order(&unit.traits),
            tags: unit.tags.to_vec(),
            rallies_from: unit.tags.iter().filter(|tag| is_of_morale(tag)).cloned().collect(),
            place: unit.place.as_ref().map(|place| state.name_of(&place.to_string()).to_owned()),
            fate: unit.fate.clone(),
            strength: state.strength_stat(unit).map(|stat| strength(stat)),
        }
    }
}

fn reckoning(force: &Force) -> Vec<String> {
    let destroyed = force.destroyed_in_words().map(|points| format!("{points} points destroyed"));
    let break_point = force.break_point_in_words().map(|most| format!("Break point {most}"));
    force.is_reckoned().then(|| force.strength_in_words()).into_iter().chain(destroyed).chain(break_point).collect()
}

fn is_of_morale(tag: &str) -> bool {
    lexicon().family("morale").iter().any(|own| own == tag)
}

/// JavaScript would reorder an object's keys.
fn in_order<V: Clone>(pairs: &Pairs<V>) -> Vec<(Id, V)> {
    pairs.iter().map(|(name, value)| (name.clone(), value.clone())).collect()
}
