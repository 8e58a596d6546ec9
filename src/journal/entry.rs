//! The header and the entries, as they stand in the file.

use chrono::{DateTime, FixedOffset, NaiveDate};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Number;
use crate::event::{EntryId, Event, Question, Record, Role, Source, is_false};
use crate::text::Id;

pub(crate) const FORMAT_VERSION: u32 = 1;

/// Line 1 of a journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Header {
    /// The version of the format.
    pub wardiary: u32,
    pub id: EntryId,
    pub title: String,
    pub game: Id,
    /// Text, because JSON tools round big numbers.
    pub seed: String,
    /// How dice are made from the seed.
    pub scheme: Id,
    pub created: DateTime<FixedOffset>,
    /// The day of the game, if it was typed up later.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played: Option<NaiveDate>,
    /// The battle before it in a campaign.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<Link>,
}

/// Another journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Link {
    /// The id in its header.
    pub id: EntryId,
    /// The way to it from this journal's folder, with `/` between the parts.
    pub file: String,
}

/// One input and the facts that followed from it, or else one move of a branch's head.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Entry {
    /// Its place in the file, from 1.
    pub n: Number,
    pub id: EntryId,
    /// The entry before it in the game. Null for the first entry and for control entries.
    pub parent: Option<Number>,
    pub branch: Id,
    /// More entries of the same write follow. Readers ignore a group that is never finished.
    #[serde(default, skip_serializing_if = "is_false")]
    pub more: bool,
    /// It came from the same typed line as its parent, and is undone with it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub same_line: bool,
    /// The key of the question that it answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<Id>,
    /// It was typed while a question waited, and is no answer to it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub aside: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub control: Option<Control>,
    /// Time stamps order nothing.
    #[schemars(with = "DateTime<FixedOffset>")]
    pub at: Id,
    pub input: String,
    /// The player's own words, if `input` is the shorthand that they meant. Only `input` is ever run again.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sentence: String,
    /// Where the input came from, unless the player typed it.
    #[serde(default, skip_serializing_if = "Source::is_table")]
    pub source: Source,
    /// The entry that this first was, before a correction or what-if ran it again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<EntryId>,
    /// The script that it was loaded from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<Id>,
    /// The phone or browser that it was entered from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Author>,
    pub events: Vec<Event>,
    /// What the referee said.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub said: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Author {
    /// Made up by the page, and the same for all that one browser enters.
    pub device: Id,
    /// What its player calls themselves.
    #[serde(default, skip_serializing_if = "Id::is_empty")]
    pub name: Id,
}

/// Moves the head of the entry's branch. `branch` and `switch` also make that the current branch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Control {
    pub op: Op,
    pub head: EntryId,
    /// For a correction, the head that it replaces. For a what-if, the head that it was made from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<EntryId>,
    /// The what-if has dice and cards of its own, also when it is played on.
    #[serde(default, skip_serializing_if = "is_false")]
    pub fresh_luck: bool,
    /// The what-if with fresh luck whose dice the branch goes on with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice_of: Option<Id>,
    /// For a branch off a what-if, the head that the what-if was made from, whose face-down cards it keeps to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cards_of: Option<EntryId>,
    /// For a merge, the entry that first put the head there, in whichever copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moved_by: Option<EntryId>,
    /// It takes the place of the branch's label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Label>,
}

/// What the player has said of a branch. Its name never changes, since entries and fresh dice go by that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Label {
    /// What the page and reports call it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Reports leave it out, until it is switched to.
    #[serde(default, skip_serializing_if = "is_false")]
    pub dropped: bool,
}

impl Label {
    /// None if it says nothing.
    pub fn given(&self) -> Option<Self> {
        (*self != Self::default()).then(|| self.clone())
    }
}

impl Control {
    pub fn new(op: Op, head: EntryId) -> Self {
        Self { op, head, from: None, fresh_luck: false, dice_of: None, cards_of: None, moved_by: None, label: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Op {
    Undo,
    Redo,
    Branch,
    Switch,
    Whatif,
    /// Ends the entries of a correction.
    Amend,
    /// Puts a head where another copy of the journal has it.
    Merge,
    /// Changes only the branch's label.
    Label,
}

impl Entry {
    pub fn into_record(self) -> Record {
        let role = match self.answers {
            Some(key) => Role::Answer(key),
            None if self.aside => Role::Aside,
            None => Role::Command,
        };
        Record { role, input: self.input, source: self.source, was: self.was, events: self.events, said: self.said }
    }

    /// The player's own words, or else the input.
    pub fn as_typed(&self) -> &str {
        if self.sentence.is_empty() { &self.input } else { &self.sentence }
    }

    pub fn device(&self) -> Option<&Id> {
        self.by.as_ref().map(|author| &author.device)
    }

    /// Who entered it, as the subject of a sentence.
    pub fn author(&self) -> &str {
        self.by.as_ref().map(|author| author.name.as_str()).filter(|name| !name.is_empty()).unwrap_or("somebody")
    }

    /// The question that it leaves waiting.
    pub fn question(&self) -> Option<&Question> {
        self.events.last()?.question()
    }

    /// Whether anything in it is part of the game, and not only writing about it.
    pub fn is_play(&self) -> bool {
        !self.events.iter().all(Event::is_commentary)
    }

    /// Whether it is a private note, which no export carries.
    pub fn is_memo(&self) -> bool {
        matches!(self.events[..], [Event::Noted { private: true, .. }])
    }

    /// Whether it is part of what `first` began: an answer, or more of the same sentence.
    pub fn goes_with(&self, first: &Self) -> bool {
        self.answers.is_some() || (self.same_line && !self.sentence.is_empty() && self.sentence == first.sentence)
    }

    /// Whether it was typed in other words than its shorthand.
    pub fn is_spoken(&self) -> bool {
        !self.sentence.is_empty() && self.sentence != self.input
    }

    /// The turn that it begins, if it begins one.
    pub fn turn_begun(&self) -> Option<u32> {
        self.events.iter().rev().find_map(Event::turn_begun)
    }

    /// The turn that it is listed under, if it was typed in turn `before`. A roll or an order that brings a turn to
    /// its close belongs to that turn, and not to the one that then begins.
    pub fn turn(&self, before: u32) -> u32 {
        let is_deed = |event: &Event| matches!(event, Event::Acted(_) | Event::Happened(_) | Event::Rolled(_));
        let begun = self.events.iter().take_while(|event| !is_deed(event)).find_map(Event::turn_begun);
        begun.filter(|_| self.answers.is_none()).unwrap_or(before)
    }

    /// The id that it has kept through every correction, by which notes know it.
    pub fn first_id(&self) -> EntryId {
        self.was.unwrap_or(self.id)
    }
}

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        let Record { role, input, source, was, events, said } = record;
        let aside = role == Role::Aside;
        let answers = if let Role::Answer(key) = role { Some(key) } else { None };
        Self { answers, aside, input, source, was, events, said, ..Self::default() }
    }
}
