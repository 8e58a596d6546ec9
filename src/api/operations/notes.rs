//! A page of notes that is pasted whole: how each sentence is read, and adding them all to the game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::api::{Read, Write};
use crate::error::{Error, ErrorKind, Result};
use crate::event::EntryId;
use crate::play::{Heard, Script, Sentence, Taken, as_a_note};
use crate::text::{capitalised, counted, with_full_stop};

/// In bytes. An evening's notes come to a few thousand.
const LONGEST_TEXT: usize = 100_000;
const MOST_SETTLED: usize = 2_000;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct PastedNotes {
    text: String,
    #[serde(default)]
    settled: Vec<Settled>,
    /// Whether a write keeps any other doubt as a note. Otherwise it is refused.
    #[serde(default)]
    keep_doubts: bool,
}

/// What the player has said of a sentence, which is named as the preview names it.
#[derive(Deserialize, JsonSchema)]
struct Settled {
    line: usize,
    text: String,
    #[serde(default)]
    repeat: usize,
    /// A reading's `line`, or other words. Without it, the sentence is kept as a note.
    instead: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct NotesPreview {
    sentences: Vec<SentenceView>,
    /// The entry that it was read after, for the write's ticket.
    after: EntryId,
}

#[derive(Serialize, JsonSchema)]
struct SentenceView {
    /// Its line in the text, from 1.
    line: usize,
    text: String,
    /// How often the line has had the same words before.
    repeat: usize,
    outcome: SentenceOutcome,
    /// What was understood, or else the question.
    plain: String,
    /// What a doubt could mean, other than a note.
    readings: Vec<PossibleReading>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum SentenceOutcome {
    Play,
    Note,
    Doubt,
    /// It is left out.
    Comment,
}

#[derive(Serialize, JsonSchema)]
struct PossibleReading {
    label: String,
    line: String,
}

pub(in crate::api) fn preview(call: &Call, Read { journal, query }: Read<PastedNotes>) -> Result<NotesPreview> {
    let (script, diary) = (query.script()?, call.folder.open(&journal)?);
    let sentences = diary.readings_of(&script)?.into_iter().map(|heard| SentenceView::of(heard, &script)).collect();
    Ok(NotesPreview { sentences, after: diary.latest() })
}

/// It is stale after any other write, since the sentences might then be read otherwise than they were shown.
pub(in crate::api) fn add(call: &Call, Write { journal, ticket, body }: Write<PastedNotes>) -> Result<Written> {
    let script = body.script()?;
    call.write_once(&journal, &ticket, |diary| {
        let heard = diary.following(ticket.after, |diary| diary.load(&script))?.heard;
        let count = heard.iter().filter(|heard| heard.taken != Taken::Comment).count();
        Ok(Outcome::Reply { reply: format!("Saved {}.", counted(count as i64, "sentence", "sentences")) })
    })
}

impl PastedNotes {
    fn script(self) -> Result<Script> {
        if self.text.len() > LONGEST_TEXT || self.settled.len() > MOST_SETTLED {
            let pages = Error::input("that is too long to take at once: the most is about 15,000 words");
            return Err(pages.with_hint("paste it in parts"));
        }
        if !self.text.contains(char::is_alphanumeric) {
            return Err(Error::input("there are no words to read"));
        }
        let settle = |Settled { line, text, repeat, instead }| {
            let instead =
                instead.map_or_else(|| as_a_note(&text).line, |words| words.trim().replace(['\r', '\n'], " "));
            (Sentence { number: line, text, repeat }, instead)
        };
        let settled = self.settled.into_iter().map(settle).collect();
        Ok(Script { settled, keeps_doubts: self.keep_doubts, ..Script::pasted(self.text) })
    }
}

impl SentenceView {
    fn of(Heard { sentence, said, taken, awaited, doubt }: Heard, script: &Script) -> Self {
        let words = script.settled.iter().rfind(|(own, _)| *own == sentence).map_or(&sentence.text, |(_, line)| line);
        let (outcome, plain) = match (&doubt, taken) {
            (Some(doubt), _) => (SentenceOutcome::Doubt, question(doubt, awaited)),
            (None, Taken::Play) => {
                let asked = awaited.map(|awaited| format!(" The game asks: {awaited}")).unwrap_or_default();
                (SentenceOutcome::Play, format!("{said}{asked}").trim_start().to_owned())
            }
            (None, Taken::Note) => (SentenceOutcome::Note, said),
            (None, Taken::Comment) => (SentenceOutcome::Comment, said),
        };
        let readings = doubt.map(|doubt| readings(&doubt, words)).unwrap_or_default();
        Self { line: sentence.number, text: sentence.text, repeat: sentence.repeat, outcome, plain, readings }
    }
}

/// A refusal that speaks of shorthand would mean nothing to one who wrote none.
fn question(doubt: &Error, awaited: Option<String>) -> String {
    if let Some(awaited) = awaited {
        return format!(
            "{awaited} The game needs that answered first. Reword this, or edit the text to add the answer."
        );
    }
    match doubt.message() {
        message if message.contains('`') => "What does this mean?".to_owned(),
        message if message.ends_with('?') => {
            message.split_once(": 1 ").map_or(message.to_owned(), |(asked, _)| format!("{asked}?"))
        }
        message => with_full_stop(capitalised(message)),
    }
}

fn readings(doubt: &Error, words: &str) -> Vec<PossibleReading> {
    let offered = doubt.readings().split_last().map(|(_note, others)| others).unwrap_or_default();
    let overruled = (doubt.kind() == ErrorKind::Rule && !words.starts_with(':')).then(|| PossibleReading {
        label: "Overrule: it happened all the same".into(),
        line: format!("force {words}"),
    });
    let offered = offered.iter().map(|own| PossibleReading { label: own.label().into(), line: own.line().into() });
    offered.chain(overruled).collect()
}
