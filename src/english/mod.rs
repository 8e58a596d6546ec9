//! Plain English: sentences become clauses, clauses become statements, and statements become shorthand.
//!
//! It knows the names on the table and nothing of files or terminals. Whatever it cannot place, it asks about.

mod ahead;
mod choices;
mod commands;
mod jotting;
mod meaning;
mod muster;
mod notes;
mod openings;
mod plain;
mod retelling;
mod shorthand;
mod statement;
mod strength;
mod syntax;
mod talk;

use std::cell::OnceCell;

pub(crate) use ahead::Ahead;
pub(crate) use commands::spoken_answer;
pub(crate) use jotting::{Jotting, Shape};
pub(crate) use meaning::Recent;
pub(crate) use muster::{Heading, could_be_title, heading, roster_item};
pub(crate) use notes::jottings;
pub(crate) use openings::{is_plain_speech, is_sentence, is_teachable};
pub(crate) use plain::{Style, is_mistyped_command, is_prose, style};
pub(crate) use retelling::{introduced, retold};
pub(crate) use syntax::sentences;
pub(crate) use talk::{is_briefing, is_talk};

use choices::{Choices, Doubt, Step};
use statement::{Fact, Statement, share_out};
use syntax::Vocabulary;

use crate::referee::CommandSpec;
use crate::state::State;

/// No more readings than this are offered.
const MOST_READINGS: usize = 8;
/// All the readings of a line go over no more text than this, so a long line is tried fewer ways.
const MOST_BYTES_READ: usize = 20_000;
const MOST_TRIES: usize = 32;

/// One command that a line comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Meant {
    /// The words that said it.
    pub sentence: String,
    /// As the journal stores it.
    pub shorthand: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub steps: Vec<Meant>,
    /// The name of the unit that it took some words for, if they could be another.
    pub choice: Option<String>,
}

impl Reading {
    pub fn new(steps: Vec<Meant>) -> Self {
        Self { steps, choice: None }
    }

    pub fn as_note(line: &str) -> Self {
        Self::new(vec![Meant { sentence: line.to_owned(), shorthand: shorthand::note_line(line) }])
    }

    pub fn is_note(&self) -> bool {
        self.steps.iter().all(Meant::is_note)
    }
}

impl Meant {
    pub fn is_note(&self) -> bool {
        self.shorthand.starts_with("note ")
    }
}

#[derive(Debug)]
pub(crate) enum Understanding {
    Sure(Reading),
    /// There may be no reading to offer.
    Unsure {
        question: String,
        readings: Vec<Reading>,
    },
}

impl Understanding {
    pub fn readings_mut(&mut self) -> &mut [Reading] {
        match self {
            Self::Sure(reading) => std::slice::from_mut(reading),
            Self::Unsure { readings, .. } => readings,
        }
    }
}

/// What a line of English means. `commands` are the game's own, if it is refereed.
pub(crate) fn understand(line: &str, commands: &[CommandSpec], state: &State, recent: &Recent) -> Understanding {
    if commands.is_empty() {
        return at_the_table(line, state, recent);
    }
    commands::command(line, commands, state).unwrap_or_else(|| match at_the_table(line, state, recent) {
        Understanding::Sure(reading) if !reading.is_note() => {
            let question = "That is none of this game's orders. Is it to be recorded outside the rules?".to_owned();
            Understanding::Unsure { question, readings: vec![reading] }
        }
        understanding => understanding,
    })
}

/// What a line means where the player is the referee.
fn at_the_table(line: &str, state: &State, recent: &Recent) -> Understanding {
    let (sentences, vocabulary) = (sentences(line), Vocabulary::new(state));
    let known_words = vec![OnceCell::new(); sentences.len()];
    every_reading(line, |choices| {
        let (mut statements, state) =
            meaning::statements(&sentences, &known_words, state, &vocabulary, recent, choices)?;
        // After a concession, "Romans win 5-2" adds only the score.
        let winner = state.result.as_ref().and_then(|result| result.winner.as_deref());
        if winner.is_some() && statements.iter().any(|own| matches!(own.fact, Fact::Score { .. })) {
            statements.retain(
                |own| !matches!(&own.fact, Fact::End(winners) if winners.first().map(|id| id.as_str()) == winner),
            );
        }
        share_out(sentences.len(), &mut statements);
        let mut steps = Vec::new();
        let is_idle = |statement: &Statement| matches!(&statement.fact, Fact::Deed(deed) if deed.changes.is_empty());
        // Once the game is over, talk of what units did is only talk.
        for statement in statements.into_iter().filter(|statement| state.result.is_none() || !is_idle(statement)) {
            let sentence = sentences[statement.sentences].join(" ");
            let lines = shorthand::lines(&statement.fact, &sentence, &state);
            steps.extend(lines.into_iter().map(|shorthand| Meant { sentence: sentence.clone(), shorthand }));
        }
        // A line that changes nothing, such as "the tank is not on fire", is still worth keeping.
        Ok(if steps.is_empty() { Reading::as_note(line) } else { Reading::new(steps) })
    })
}

/// Reads a line once for each way through its forks.
fn every_reading(line: &str, mut read: impl FnMut(&mut Choices) -> Step<Reading>) -> Understanding {
    let (mut readings, mut question, mut doubt) = (Vec::<Reading>::new(), None, None);
    let (mut next, mut must_ask) = (Some(Choices::default()), false);
    for _ in 0..(MOST_BYTES_READ / line.len().max(1)).clamp(1, MOST_TRIES) {
        let Some(mut choices) = next.take_if(|_| readings.len() < MOST_READINGS) else { break };
        match read(&mut choices) {
            Ok(reading) if readings.iter().any(|known| known.steps == reading.steps) => {}
            Ok(reading) => readings.push(Reading { choice: choices.named.take(), ..reading }),
            Err(Doubt(why)) => doubt = doubt.or(Some(why)),
        }
        must_ask |= choices.must_ask;
        question = question.or(choices.question.take());
        next = choices.next();
    }
    if readings.len() == 1 && !must_ask && next.is_none() {
        return Understanding::Sure(readings.remove(0));
    }
    let question = if readings.is_empty() { doubt.or(question) } else { question.or(doubt) };
    Understanding::Unsure { question: question.unwrap_or_else(|| "What does that mean?".to_owned()), readings }
}
