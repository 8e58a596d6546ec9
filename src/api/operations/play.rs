//! Looking at a game, and entering lines.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::api::view::{GameView, LineView, RulesView, StoryEntry};
use crate::api::{Bytes, Nothing, Read, Write};
use crate::diary::{Company, Diary, Import, Imported, Moment};
use crate::error::{Error, Result};
use crate::event::EntryId;
use crate::journal::Number;
use crate::play::{NewIds, Seen};
use crate::text::Id;

const USUAL_STORY_LENGTH: usize = 200;
const MOST_CHECKED: usize = 200;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct At {
    /// An entry number, `start`, `turn:3` or a branch. Without one, where play stands.
    pub at: Option<String>,
}

pub(in crate::api) fn view(call: &Call, Read { journal, query }: Read<At>) -> Result<Box<GameView>> {
    call.folder.look(&journal, |diary| GameView::of(diary, query.at.as_deref()))
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct After {
    after: EntryId,
}

pub(in crate::api) fn changed(call: &Call, Read { journal, query }: Read<After>) -> Result<Option<Box<GameView>>> {
    call.folder.look(&journal, |diary| (diary.latest() != query.after).then(|| GameView::of(diary, None)).transpose())
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Stretch {
    at: Option<String>,
    count: Option<usize>,
}

pub(in crate::api) fn story(call: &Call, Read { journal, query }: Read<Stretch>) -> Result<Vec<StoryEntry>> {
    let count = query.count.unwrap_or(USUAL_STORY_LENGTH);
    call.folder.look(&journal, |diary| StoryEntry::up_to(diary, &diary.moment(query.at.as_deref())?, count))
}

pub(in crate::api) fn rules(call: &Call, request: Read<Nothing>) -> Result<RulesView> {
    call.folder.look(&request.journal, |diary| Ok(RulesView::of(diary.position())))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Candidates {
    pub at: Option<String>,
    pub lines: Vec<String>,
}

pub(in crate::api) fn check(call: &Call, Read { journal, query }: Read<Candidates>) -> Result<Vec<Option<String>>> {
    let moment = moment_for(call, &journal, &query)?;
    Ok(query.lines.iter().map(|line| moment.rule_against(line)).collect())
}

pub(in crate::api) fn describe(call: &Call, Read { journal, query }: Read<Candidates>) -> Result<Vec<LineView>> {
    Ok(LineView::all(&query.lines, &moment_for(call, &journal, &query)?))
}

fn moment_for(call: &Call, journal: &str, query: &Candidates) -> Result<Moment> {
    if query.lines.len() > MOST_CHECKED {
        return Err(Error::input(format_args!("at most {MOST_CHECKED} lines can be checked at once")));
    }
    call.folder.look(journal, |diary| diary.moment(query.at.as_deref()))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Typed {
    line: String,
    /// The `entry` of the view that the player saw. With it, the line is refused only if later play conflicts.
    seen: Option<Number>,
    /// Whether a player reads the reply, and so need not be asked what the map shows.
    #[serde(default)]
    by_map: bool,
}

pub(in crate::api) fn enter(call: &Call, Write { journal, ticket, body }: Write<Typed>) -> Result<Written> {
    let line = body.line.trim();
    let seen = body.seen.map(|head| Seen { latest: ticket.after, head });
    let enter = |diary: &mut Diary| {
        diary.keep_company(if body.by_map { Company::Player } else { Company::Program });
        let reply = match seen {
            Some(seen) => diary.enter_alongside(line, seen),
            None => diary.enter(line),
        };
        reply.map(|reply| Outcome::Reply { reply: reply.text().into() })
    };
    if seen.is_some() { call.write_once(&journal, &ticket, enter) } else { call.write(&journal, &ticket, enter) }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Names {
    unit: String,
    side: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Ids {
    unit: Id,
    side: Id,
    /// The side has yet to be added.
    is_new_side: bool,
}

pub(in crate::api) fn ids(call: &Call, Read { journal, query }: Read<Names>) -> Result<Ids> {
    let NewIds { unit, side, is_new_side } =
        call.folder.look(&journal, |diary| Ok(diary.new_ids(&query.unit, &query.side)))?;
    Ok(Ids { unit, side, is_new_side })
}

pub(in crate::api) fn roster(call: &Call, Write { journal, ticket, body }: Write<Bytes>) -> Result<Written> {
    call.write(&journal, &ticket, |diary| {
        let Imported { reply, notes, .. } = diary.import(&Import::roster(body.0))?;
        Ok(Outcome::Roster { reply: reply.text().into(), notes })
    })
}
