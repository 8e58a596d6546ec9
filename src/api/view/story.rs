//! The story so far, entry by entry.

use schemars::JsonSchema;
use serde::Serialize;

use crate::diary::{Diary, Logged, Moment};
use crate::error::Result;
use crate::event::{Anchor, Event, Mark, Source};
use crate::journal::{Author, Entry, Number};
use crate::play::{in_words, told};
use crate::referee::{Position, answer_in_words, order_in_words};
use crate::text::{Id, capitalised, list};

#[derive(Clone, Serialize, JsonSchema)]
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
    /// What came of it, in words with no short names or commands.
    plain: String,
    /// What the player said, ordered or answered, in such words. It is empty where `plain` says as much.
    given: String,
    /// It came from the same line as its parent.
    same_line: bool,
    by: Option<Author>,
    commentary: Option<Commentary>,
}

/// What the player wrote or pictured. `about` is the entry number or `turn:3` that it was put back to.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Commentary {
    Note { text: String, about: Option<String> },
    Memo { text: String, about: Option<String> },
    Photo { file: String, text: String, about: Option<String>, marks: Vec<Mark> },
    PhotoRemoved { file: String },
}

impl StoryEntry {
    /// The last `count` entries that lead to a moment, in game order.
    pub fn up_to(diary: &Diary, moment: &Moment, count: usize) -> Result<Vec<Self>> {
        let describe = |Logged { entry, turn, .. }| Self::of(entry, turn, &moment.position, diary);
        Ok(diary.recent(moment.entry, count)?.into_iter().map(describe).collect())
    }

    /// The order that was given, or where there is no referee, what came of it.
    pub fn in_brief(&self) -> &str {
        if self.given.is_empty() { &self.plain } else { &self.given }
    }

    /// The entry need not be written yet. `position` is any later one, and supplies the names.
    pub fn of(entry: Entry, turn: u32, position: &Position, diary: &Diary) -> Self {
        Self {
            said: told(&entry, position.state()),
            plain: in_words(&entry, position),
            given: given(&entry, position),
            commentary: Commentary::of(&entry, diary),
            n: entry.n,
            parent: entry.parent,
            turn,
            input: entry.input,
            sentence: entry.sentence,
            answers: entry.answers,
            source: entry.source,
            same_line: entry.same_line,
            by: entry.by,
        }
    }
}

pub(super) fn given(entry: &Entry, position: &Position) -> String {
    let state = position.state();
    let game = position.game().ok().map(|game| &**game);
    let answer = |event: &Event| match event {
        Event::Rolled(rolled) if !rolled.faces.is_empty() => Some(format!("Rolled {}", list(&rolled.faces, "and"))),
        Event::Rolled(rolled) if rolled.dice.contains(['<', '>']) => rolled.total.map(|hits| format!("Counted {hits}")),
        Event::Rolled(rolled) => rolled.total.map(|total| format!("Rolled {total}")),
        Event::CardTurned(turned) => Some(format!("Turned up: {}", turned.name)),
        Event::Chose(own) | Event::Observed(own) => {
            Some(capitalised(&answer_in_words(&own.key, &own.answer.to_string(), game?, state)))
        }
        _ => None,
    };
    if entry.is_spoken() {
        return entry.sentence.clone();
    }
    let order = game.filter(|_| entry.answers.is_none()).and_then(|game| order_in_words(&entry.input, game, state));
    order.or_else(|| entry.events.iter().find_map(answer)).unwrap_or_default()
}

impl Commentary {
    fn of(entry: &Entry, diary: &Diary) -> Option<Self> {
        let point = |about: &Option<Anchor>| diary.point_of((*about)?);
        entry.events.iter().find_map(|event| match event {
            Event::Noted { text, about, private: false } => {
                Some(Self::Note { text: text.clone(), about: point(about) })
            }
            Event::Noted { text, about, private: true } => Some(Self::Memo { text: text.clone(), about: point(about) }),
            Event::PhotoAdded { file, caption, about, marks } => Some(Self::Photo {
                file: file.clone(),
                text: caption.clone(),
                about: point(about),
                marks: marks.clone(),
            }),
            Event::PhotoRemoved { file } => Some(Self::PhotoRemoved { file: file.clone() }),
            _ => None,
        })
    }
}
