//! Going back over a game: what-ifs and corrections.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::analysis::{Difference, differences};
use crate::api::view::{Contrast, QuestionView, StoryEntry};
use crate::api::{Read, Write};
use crate::diary::{Diary, Rehearsal};
use crate::error::Result;
use crate::event::EntryId;
use crate::journal::{Entry, Number};
use crate::play::{Changes, Correction, NewQuestion, Skipped, Then, WhatIf};
use crate::referee::sentence_in_words;
use crate::state::State;
use crate::text::Id;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WhatIfRequest {
    entry: Number,
    line: String,
    #[serde(default)]
    fresh_luck: bool,
    #[serde(default)]
    finish: bool,
    #[serde(default)]
    play: bool,
    /// With `play`: no later command is run again.
    #[serde(default)]
    at_once: bool,
    #[serde(default)]
    title: String,
    /// The line takes the place of all that the entry's sentence made.
    #[serde(default)]
    whole: bool,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct WhatIfMade {
    #[serde(flatten)]
    changes: ChangeList,
    /// What the referee said of the new line.
    said: String,
    branch: Id,
}

pub(in crate::api) fn what_if(call: &Call, Write { journal, ticket, body }: Write<WhatIfRequest>) -> Result<Written> {
    let then = match (body.play, body.finish) {
        (true, _) if body.at_once => Then::PlayAtOnce,
        (true, _) => Then::Play,
        (_, true) => Then::Finish,
        _ => Then::Rerun,
    };
    let WhatIfRequest { entry, line, fresh_luck, title, whole, .. } = body;
    let what_if = WhatIf { fresh_luck, then, title, whole, ..WhatIf::new(entry, line) };
    call.write(&journal, &ticket, |diary| {
        let made = diary.what_if(&what_if)?;
        let changes = ChangeList::of(&made, diary)?;
        let said = made.new.map(|entry| entry.said).unwrap_or_default();
        Ok(Outcome::WhatIf(WhatIfMade { changes, said, branch: made.after.branch }))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CorrectionRequest {
    entry: Number,
    how: How,
    #[serde(default)]
    line: String,
    /// For the questions that the correction newly raises, in order.
    #[serde(default)]
    answers: Vec<String>,
    /// More of them. Each is read alone, so that too few dice are refused and not made up from the next.
    #[serde(default)]
    replies: Vec<String>,
    /// An `amend` or a `strike` is for all that the entry's sentence made.
    #[serde(default)]
    whole: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum How {
    Amend,
    Keep,
    Insert,
    Strike,
}

impl From<CorrectionRequest> for Correction {
    fn from(CorrectionRequest { entry, how, line, answers, replies, whole }: CorrectionRequest) -> Self {
        let correction = match how {
            How::Amend => Self::amend(entry, line),
            How::Keep => Self::amend_and_keep(entry, line),
            How::Insert => Self::insert(entry, line),
            How::Strike => Self::strike(entry),
        };
        Self { answers: [answers.join(" ")].into_iter().chain(replies).collect(), whole, ..correction }
    }
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Corrected {
    #[serde(flatten)]
    changes: ChangeList,
    /// The latest entry that it was worked out after.
    after: EntryId,
}

pub(in crate::api) fn preview(call: &Call, Read { journal, query }: Read<CorrectionRequest>) -> Result<Corrected> {
    call.folder.look(&journal, |diary| {
        let changes = ChangeList::of(&diary.preview_correction(&query.into())?, diary)?;
        Ok(Corrected { changes, after: diary.latest() })
    })
}

/// What a correction needs next.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "step", rename_all = "snake_case")]
pub(crate) enum CorrectionStep {
    /// An answer to a question that the game never asked, to be added to `replies`.
    Question {
        question: Box<QuestionView>,
        turn: u32,
        /// The command that asks it.
        command: Option<Box<StoryEntry>>,
        /// What it was answered with at the table, if that no longer fits.
        old_answer: Option<Box<StoryEntry>>,
    },
    /// Only the player's word.
    Ready {
        #[serde(flatten)]
        preview: Corrected,
        /// What goes, and what comes in its place.
        old: Vec<StoryEntry>,
        new: Vec<StoryEntry>,
    },
}

pub(in crate::api) fn step(call: &Call, Read { journal, query }: Read<CorrectionRequest>) -> Result<CorrectionStep> {
    let entry = query.entry.to_string();
    call.folder.look(&journal, |diary| match diary.rehearse_correction(&query.into())? {
        Rehearsal::Asks(asked) => {
            let NewQuestion { question, state, command, old_answer } = *asked;
            let position = diary.position().at(state.clone());
            let told = |entry| Box::new(StoryEntry::of(entry, state.turn, &position, diary));
            let (command, old_answer) = (command.map(told), old_answer.map(told));
            let question = Box::new(QuestionView::of(&question, &state, position.game().ok().map(|game| &**game)));
            Ok(CorrectionStep::Question { question, turn: state.turn, command, old_answer })
        }
        Rehearsal::Ready { changes, old, new } => {
            let turn = diary.moment(Some(&entry))?.state().turn;
            Ok(CorrectionStep::Ready {
                preview: Corrected { changes: ChangeList::of(&changes, diary)?, after: diary.latest() },
                old: all_told(old, turn, &changes.before.state, diary),
                new: all_told(new, turn, &changes.after.state, diary),
            })
        }
    })
}

pub(super) fn all_told(entries: Vec<Entry>, turn: u32, state: &State, diary: &Diary) -> Vec<StoryEntry> {
    let position = diary.position().at(state.clone());
    entries.into_iter().map(|entry| StoryEntry::of(entry, turn, &position, diary)).collect()
}

pub(in crate::api) fn correct(call: &Call, request: Write<CorrectionRequest>) -> Result<Written> {
    let Write { journal, ticket, body } = request;
    call.write(&journal, &ticket, |diary| {
        let changes = ChangeList::of(&diary.correct(&body.into())?, diary)?;
        Ok(Outcome::Correction(Corrected { changes, after: ticket.after }))
    })
}

#[derive(Clone, Serialize, JsonSchema)]
struct ChangeList {
    differences: Vec<Change>,
    /// The same, in a player's words.
    contrasts: Vec<Contrast>,
    skipped: Vec<SkippedCommand>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Change {
    /// A unit's name, or empty for the game as a whole.
    unit: String,
    what: String,
    /// As it was.
    a: String,
    /// As it becomes.
    b: String,
}

#[derive(Clone, Serialize, JsonSchema)]
struct SkippedCommand {
    entry: u64,
    input: String,
    why: String,
    /// The same, in a player's words.
    reason: String,
    /// It and its answers, as they were played.
    played: Vec<StoryEntry>,
}

impl ChangeList {
    fn of(Changes { before, after, skipped, .. }: &Changes, diary: &Diary) -> Result<Self> {
        let change = |found: Difference| {
            let unit = found.unit_name(&before.state, &after.state).to_owned();
            Change { unit, what: found.what, a: found.a, b: found.b }
        };
        let skip = |Skipped { entry, input, why }| {
            let (turn, played) = diary.happening(entry as Number, before.entry)?;
            let reason = sentence_in_words(&why, &after.state);
            Ok(SkippedCommand { entry, input, why, reason, played: all_told(played, turn, &before.state, diary) })
        };
        Ok(Self {
            contrasts: Contrast::all(&before.state, &after.state, diary.position()),
            differences: differences(&before.state, &after.state).into_iter().map(change).collect(),
            skipped: skipped.iter().cloned().map(skip).collect::<Result<_>>()?,
        })
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct EntryQuery {
    entry: Number,
}

pub(in crate::api) fn sentence(call: &Call, Read { journal, query }: Read<EntryQuery>) -> Result<Option<String>> {
    call.folder.look(&journal, |diary| {
        let told = StoryEntry::of(diary.entry(query.entry)?, 0, diary.position(), diary);
        diary.as_said(query.entry, told.in_brief())
    })
}
