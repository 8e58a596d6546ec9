//! A line of play, taken apart into commands that can be run again with their old answers.

use crate::error::Result;
use crate::event::Event;
use crate::journal::{Entry, Number};
use crate::play::session::Session;
use crate::referee::{self, Spare};

/// A command, with the answers and asides that followed it.
#[derive(Clone)]
pub(in crate::play) struct Played {
    pub command: Entry,
    pub rest: Vec<Entry>,
}

/// The commands of the line that ends at `head`, from entry `first` on.
pub(in crate::play) fn commands_from(session: &Session, first: Number, head: Number) -> Result<Vec<Played>> {
    let mut played: Vec<Played> = Vec::new();
    for n in session.journal().tree().line_after(first.saturating_sub(1), head) {
        let entry = session.journal().entry(n)?;
        match played.last_mut() {
            Some(last) if entry.aside || entry.answers.is_some() => last.rest.push(entry),
            _ => played.push(Played { command: entry, rest: Vec::new() }),
        }
    }
    Ok(played)
}

impl Played {
    /// The command and its answers.
    pub fn procedure(&self) -> impl Iterator<Item = &Entry> {
        [&self.command].into_iter().chain(self.rest.iter().filter(|entry| !entry.aside))
    }

    pub fn asides(&self) -> impl Iterator<Item = &Entry> {
        self.rest.iter().filter(|entry| entry.aside)
    }

    /// The same, less the asides up to entry `n`, which are not to be carried over.
    pub fn without_asides_up_to(&self, n: Number) -> Self {
        Self {
            command: self.command.clone(),
            rest: self.rest.iter().filter(|entry| !entry.aside || entry.n > n).cloned().collect(),
        }
    }

    pub fn was_abandoned(&self) -> bool {
        self.rest.iter().any(abandons)
    }

    /// Each question that was asked, with the answer that it got.
    pub fn spares(&self) -> Vec<Spare> {
        let answers = self.procedure().skip(1).map(Some).chain([None]);
        let spare = |(asking, answer): (&Entry, Option<&Entry>)| {
            let answer = answer.filter(|answer| !abandons(answer));
            Some(Spare {
                question: asking.question()?.clone(),
                input: answer.map(|answer| played_as(answer).to_owned()),
                source: answer.map(|answer| answer.source).unwrap_or_default(),
                was: answer.map(Entry::first_id),
                stale: false,
            })
        };
        self.procedure().zip(answers).filter_map(spare).collect()
    }
}

/// The input that an entry's consequences came from, which `amend --keep` leaves as it was.
pub(in crate::play) fn played_as(entry: &Entry) -> &str {
    referee::played_as(&entry.input, &entry.events)
}

/// Whether an entry holds what was written, brought in from a file or deleted, which no procedure could make again.
pub(in crate::play) fn is_copied(entry: &Entry) -> bool {
    let brought_in =
        |event: &Event| matches!(event, Event::RulesSet { .. } | Event::ChartAdded { .. } | Event::UnitDeleted { .. });
    entry.events.iter().any(|event| event.is_commentary() || brought_in(event))
}

pub(super) fn abandons(entry: &Entry) -> bool {
    matches!(entry.events[..], [Event::Abandoned { .. }])
}
