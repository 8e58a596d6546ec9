//! Adding units from a form, and deleting units and sides that were a mistake.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shelf::told_entries;
use super::{Call, Outcome, Written};
use crate::api::view::StoryEntry;
use crate::api::{Read, Write};
use crate::error::Result;
use crate::event::EntryId;
use crate::play::{Mistake, Recruits};
use crate::text::Id;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewUnits {
    name: String,
    /// The name of a side, which is added if it is new.
    side: String,
    /// Several are numbered. By default there is one.
    count: Option<u32>,
    /// What losses come off, such as `men` or `hull`, and how much of it each has.
    strength: Option<(String, u32)>,
    /// Names and values. A value that is no whole number is kept as text.
    #[serde(default)]
    stats: Vec<(String, String)>,
}

/// New units conflict with nothing, so they are never stale.
pub(in crate::api) fn add(call: &Call, Write { journal, ticket, body }: Write<NewUnits>) -> Result<Written> {
    let NewUnits { name, side, count, strength, stats } = body;
    let recruits = Recruits { name, side, count: count.unwrap_or(1), strength, stats };
    call.write_once(&journal, &ticket, |diary| Ok(Outcome::Reply { reply: diary.recruit(&recruits)?.text().into() }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Unwanted {
    Unit(Id),
    /// One that has no units.
    Side(Id),
}

impl From<Unwanted> for Mistake {
    fn from(unwanted: Unwanted) -> Self {
        match unwanted {
            Unwanted::Unit(id) => Self::Unit(id),
            Unwanted::Side(id) => Self::Side(id),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DeletionPreview {
    /// The first of the commands that would go with it.
    lost: Vec<StoryEntry>,
    /// How many would go in all.
    count: usize,
    /// The latest entry that it was worked out after.
    after: EntryId,
}

pub(in crate::api) fn preview(call: &Call, Read { journal, query }: Read<Unwanted>) -> Result<DeletionPreview> {
    call.folder.look(&journal, |diary| {
        let lost = diary.preview_deletion(&query.into())?.lost;
        Ok(DeletionPreview { lost: told_entries(diary, &lost)?, count: lost.len(), after: diary.latest() })
    })
}

/// Any later entry could be one more that would go, so this follows its preview or is refused.
pub(in crate::api) fn delete(call: &Call, Write { journal, ticket, body }: Write<Unwanted>) -> Result<Written> {
    call.write_once(&journal, &ticket, |diary| {
        let deletion = diary.following(ticket.after, |diary| diary.delete(&body.into()))?;
        Ok(Outcome::Reply { reply: format!("Deleted {}. Undo brings it back.", deletion.name) })
    })
}
