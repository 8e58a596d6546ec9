//! The story so far, entry by entry.

use schemars::JsonSchema;
use serde::Serialize;

use crate::diary::{Diary, Logged, Moment};
use crate::error::Result;
use crate::event::{Anchor, Event, Source};
use crate::journal::{Entry, Number};
use crate::play::told;
use crate::text::Id;

#[derive(Serialize, JsonSchema)]
pub(crate) struct StoryEntry {
    n: Number,
    parent: Option<Number>,
    turn: u32,
    input: String,
    /// What was typed, if that was plain English.
    #[serde(skip_serializing_if = "String::is_empty")]
    sentence: String,
    /// The key of the question that it answers.
    answers: Option<Id>,
    source: Source,
    said: String,
    commentary: Option<Commentary>,
}

/// What the player wrote or pictured. `about` is the entry number or `turn:3` that it was put back to.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Commentary {
    Note { text: String, about: Option<String> },
    Memo { text: String, about: Option<String> },
    Photo { file: String, text: String, about: Option<String> },
}

impl StoryEntry {
    /// The last `count` entries that lead to a moment, in game order.
    pub fn up_to(diary: &Diary, moment: &Moment, count: usize) -> Result<Vec<Self>> {
        let describe = |Logged { entry, turn, .. }| Self {
            said: told(&entry, moment.state()),
            commentary: Commentary::of(&entry, diary),
            n: entry.n,
            parent: entry.parent,
            turn,
            input: entry.input,
            sentence: entry.sentence,
            answers: entry.answers,
            source: entry.source,
        };
        Ok(diary.recent(moment.entry, count)?.into_iter().map(describe).collect())
    }
}

impl Commentary {
    fn of(entry: &Entry, diary: &Diary) -> Option<Self> {
        let point = |about: &Option<Anchor>| diary.point_of((*about)?);
        entry.events.iter().find_map(|event| match event {
            Event::Noted { text, about, private: false } => {
                Some(Self::Note { text: text.clone(), about: point(about) })
            }
            Event::Noted { text, about, private: true } => Some(Self::Memo { text: text.clone(), about: point(about) }),
            Event::PhotoAdded { file, caption, about } => {
                Some(Self::Photo { file: file.clone(), text: caption.clone(), about: point(about) })
            }
            _ => None,
        })
    }
}
