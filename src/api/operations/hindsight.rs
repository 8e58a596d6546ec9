//! Going back over a game: what-ifs, corrections and branches.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::analysis::{Difference, differences};
use crate::api::{Read, Write};
use crate::error::Result;
use crate::event::EntryId;
use crate::journal::Number;
use crate::play::{Changes, Correction, Skipped, Then, WhatIf};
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
        (true, _) => Then::Play,
        (_, true) => Then::Finish,
        _ => Then::Rerun,
    };
    let what_if = WhatIf { fresh_luck: body.fresh_luck, then, ..WhatIf::new(body.entry, body.line) };
    call.write(&journal, &ticket, |diary| {
        let made = diary.what_if(&what_if)?;
        let changes = ChangeList::of(&made);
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
    fn from(CorrectionRequest { entry, how, line, answers }: CorrectionRequest) -> Self {
        let correction = match how {
            How::Amend => Self::amend(entry, line),
            How::Keep => Self::amend_and_keep(entry, line),
            How::Insert => Self::insert(entry, line),
            How::Strike => Self::strike(entry),
        };
        Self { answers, ..correction }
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
        Ok(Corrected { changes: ChangeList::of(&diary.preview_correction(&query.into())?), after: diary.latest() })
    })
}

pub(in crate::api) fn correct(call: &Call, request: Write<CorrectionRequest>) -> Result<Written> {
    let Write { journal, ticket, body } = request;
    call.write(&journal, &ticket, |diary| {
        let changes = ChangeList::of(&diary.correct(&body.into())?);
        Ok(Outcome::Correction(Corrected { changes, after: ticket.after }))
    })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Switch {
    branch: String,
}

pub(in crate::api) fn switch(call: &Call, Write { journal, ticket, body }: Write<Switch>) -> Result<Written> {
    call.write(&journal, &ticket, |diary| Ok(Outcome::Reply { reply: diary.switch(&body.branch)?.text().into() }))
}

#[derive(Clone, Serialize, JsonSchema)]
struct ChangeList {
    differences: Vec<Change>,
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
}

impl ChangeList {
    fn of(Changes { before, after, skipped, .. }: &Changes) -> Self {
        let change = |found: Difference| {
            let unit = found.unit_name(&before.state, &after.state).to_owned();
            Change { unit, what: found.what, a: found.a, b: found.b }
        };
        let skip = |Skipped { entry, input, why }| SkippedCommand { entry, input, why };
        Self {
            differences: differences(&before.state, &after.state).into_iter().map(change).collect(),
            skipped: skipped.iter().cloned().map(skip).collect(),
        }
    }
}
