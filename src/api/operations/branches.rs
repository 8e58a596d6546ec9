//! The real game and its what-ifs: listing, comparing, naming and going between them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::hindsight::all_told;
use super::{Call, Outcome, Written};
use crate::api::view::{Contrast, StoryEntry};
use crate::api::{Nothing, Read, Write};
use crate::diary::{BranchSummary, Diary};
use crate::error::Result;
use crate::play::verdict;
use crate::text::Id;

#[derive(Serialize, JsonSchema)]
pub(crate) struct BranchListing {
    name: Id,
    title: String,
    /// The title is the player's.
    is_named: bool,
    is_current: bool,
    is_dropped: bool,
    /// The turn that it has reached.
    turn: u32,
    result: Option<String>,
    /// It ends in lines that were only entered again, with no rules to work them out, so its result proves nothing.
    is_repeated: bool,
    /// Null for the real game.
    premise: Option<PremiseView>,
}

/// Where it leaves the game that it was made from.
#[derive(Serialize, JsonSchema)]
struct PremiseView {
    turn: u32,
    really: Vec<StoryEntry>,
    instead: Vec<StoryEntry>,
}

pub(in crate::api) fn list(call: &Call, request: Read<Nothing>) -> Result<Vec<BranchListing>> {
    let diary = call.folder.open(&request.journal)?;
    diary.branches().map(|branch| BranchListing::of(&branch?, &diary)).collect()
}

impl BranchListing {
    fn of(branch: &BranchSummary, diary: &Diary) -> Result<Self> {
        let BranchSummary { name, label, state, .. } = branch;
        let (premise, last) = (diary.premise(branch)?, diary.entry(branch.head)?);
        let goes_on = premise.as_ref().and_then(|own| own.instead.last()).is_some_and(|change| change.n != last.n);
        let premise = premise.map(|premise| PremiseView {
            turn: premise.turn,
            really: all_told(premise.really, premise.turn, state, diary),
            instead: all_told(premise.instead, premise.turn, state, diary),
        });
        Ok(Self {
            name: name.clone(),
            title: diary.title_of(name),
            is_named: !label.title.is_empty(),
            is_current: branch.is_current,
            is_dropped: label.dropped,
            turn: state.turn,
            result: state.result.as_ref().map(|outcome| verdict(outcome, state)),
            is_repeated: branch.is_what_if && last.was.is_some() && goes_on && !diary.position().is_refereed(),
            premise,
        })
    }
}

/// Each is an entry number, `start`, `turn:3` or a branch.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Points {
    a: String,
    b: String,
}

pub(in crate::api) fn compare(call: &Call, Read { journal, query }: Read<Points>) -> Result<Vec<Contrast>> {
    call.folder.look(&journal, |diary| {
        let [a, b] = diary.compare(&query.a, &query.b)?.states;
        Ok(Contrast::all(&a, &b, diary.position()))
    })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Switch {
    branch: String,
}

pub(in crate::api) fn switch(call: &Call, Write { journal, ticket, body }: Write<Switch>) -> Result<Written> {
    call.write(&journal, &ticket, |diary| Ok(Outcome::Reply { reply: diary.switch(&body.branch)?.text().into() }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fork {
    at: String,
    #[serde(default)]
    title: String,
}

pub(in crate::api) fn fork(call: &Call, Write { journal, ticket, body }: Write<Fork>) -> Result<Written> {
    call.write(&journal, &ticket, |diary| {
        diary.fork_what_if(&body.at, &body.title)?;
        Ok(Outcome::Reply { reply: format!("Now playing: {}.", diary.title_of(diary.branch_name())) })
    })
}

/// What is not given stays as it is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Labelling {
    branch: String,
    title: Option<String>,
    dropped: Option<bool>,
}

/// No play can conflict with a label, so it is never stale.
pub(in crate::api) fn label(call: &Call, Write { journal, ticket, body }: Write<Labelling>) -> Result<Written> {
    call.write_once(&journal, &ticket, |diary| {
        diary.label(&body.branch, body.title.as_deref(), body.dropped)?;
        let done = if body.dropped == Some(true) { "Dropped" } else { "Kept" };
        Ok(Outcome::Reply { reply: format!("{done}: {}.", diary.title_of(&body.branch)) })
    })
}
