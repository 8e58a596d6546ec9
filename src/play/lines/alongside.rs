//! Enters a line from one of several phones, which may not have shown what the others have entered.

use chrono::{DateTime, TimeDelta};

use super::doubts::spelt_out;
use super::verbs::{Run, verb_of};
use super::{Input, Reader, add_to, add_typed, decide, opposing};
use crate::english::Meant;
use crate::error::{Error, Reading, Remedy, Result};
use crate::event::{EntryId, Event};
use crate::journal::{Batch, Entry, Number, Op};
use crate::play::session::{Draft, Reply, Session, in_words};

/// Two people who enter the same thing this close together have most likely both recorded one event.
const SAME_MOMENT: TimeDelta = TimeDelta::seconds(6);

/// What a player had in view.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    /// The last entry in the file.
    pub latest: EntryId,
    /// The entry that play had reached.
    pub head: Number,
}

impl Session {
    /// Enters a line as it was meant when it was seen, unless play since then repeats it or changes what it does.
    pub fn enter_alongside(&mut self, text: &str, seen: Seen) -> Result<Reply> {
        self.write(|session| {
            session.require_same_branch(seen)?;
            if seen.head != session.head() {
                return session.decide_late(text, seen.head);
            }
            let (batch, reply) = decide(session, text, &session.reader().read(text, &[])?)?;
            session.refuse_repeat(&batch, seen.head, text)?;
            Ok((batch, reply))
        })
    }

    fn require_same_branch(&self, seen: Seen) -> Result<()> {
        let tree = self.journal().tree();
        let latest = tree.number_of(seen.latest).filter(|latest| seen.head <= *latest && tree.depth(seen.head) > 0);
        let latest = latest.ok_or_else(|| overtaken("the game has been replaced by another copy of it"))?;
        for n in (latest + 1..=tree.last()).filter(|n| tree.depth(*n) == 0) {
            if self.journal().entry(n)?.control.is_some_and(|control| matches!(control.op, Op::Branch | Op::Switch)) {
                return Err(overtaken("somebody has just gone over to another version of this game"));
            }
        }
        Ok(())
    }

    fn decide_late(&self, text: &str, seen: Number) -> Result<(Batch, Reply)> {
        let mut then = self.draft(seen)?;
        let was_asking = then.position.state().pending.is_some();
        // "They" and "again" mean what they meant to the player.
        let input = Reader::after(self, &then).read(text, &[])?;
        if matches!(&input, Input::Shorthand(line) if matches!(verb_of(line), Some((Run::Whole(_), _)))) {
            return Err(self.beaten_by(self.head())?);
        }
        add_typed(self, &mut then, text, &input)?;
        let input = as_it_was_read(input, &then);
        let is_play = then.batch.entries().iter().any(Entry::is_play);
        let rival = self.latest_play_since(seen)?.filter(|_| is_play);
        if let Some(rival) = rival.filter(|_| was_asking || self.state().pending.is_some()) {
            return Err(self.beaten_by(rival)?);
        }
        let mut now = self.draft(self.head())?;
        let added = add_to(self, &mut now, &input);
        if let Some(rival) = rival {
            let anyway = match &input {
                Input::English(steps) => spelt_out(text, steps),
                Input::Shorthand(_) => text.to_owned(),
            };
            if let Err(refusal) = added {
                return Err(self.beaten_by(rival)?.with_detail(refusal.message()));
            }
            self.refuse_repeat(&now.batch, seen, &anyway)?;
            if effects(&then.batch).ne(effects(&now.batch)) {
                return Err(with_way_past(self.beaten_by(rival)?, &anyway));
            }
        } else {
            added?;
        }
        opposing::reply(&mut now, self.state())?;
        let reply = Reply::to(&now);
        Ok((now.batch, reply))
    }

    /// The latest entry of play that has been made since `seen`, or else the head if some has been taken back.
    fn latest_play_since(&self, seen: Number) -> Result<Option<Number>> {
        let tree = self.journal().tree();
        let fork = tree.fork_of(seen, self.head());
        for n in tree.back_from(self.head()).take_while(|n| *n > fork) {
            if self.journal().entry(n)?.is_play() {
                return Ok(Some(n));
            }
        }
        Ok((fork != seen).then_some(self.head()))
    }

    /// Asks about an order that has been given unseen, or by somebody else only just now. The player's own is unseen if
    /// its answer was lost.
    fn refuse_repeat(&self, batch: &Batch, seen: Number, anyway: &str) -> Result<()> {
        let Some(own) = batch.entries().iter().find(|entry| entry.is_play() && entry.answers.is_none()) else {
            return Ok(());
        };
        let tree = self.journal().tree();
        let fork = tree.fork_of(seen, self.head());
        for n in tree.back_from(self.head()) {
            let other = self.journal().entry(n)?;
            let is_recent =
                DateTime::parse_from_rfc3339(&other.at).is_ok_and(|at| self.host().now() - at < SAME_MOMENT);
            let is_anothers = other.device() != own.device();
            if n <= fork && !(is_recent && is_anothers && other.by.is_some()) {
                break;
            }
            if other.input == own.input && other.answers.is_none() {
                let who = if is_anothers { other.author() } else { "this phone" };
                let error = overtaken(format_args!("{who} has just entered the same"));
                return Err(with_way_past(error.with_detail(in_words(&other, self.position())), anyway));
            }
            // Of what the player saw, only the last order can have been entered twice.
            if n <= fork && other.is_play() && other.answers.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn beaten_by(&self, n: Number) -> Result<Error> {
        let last = self.journal().entry(self.journal().tree().last())?;
        if last.control.is_some() {
            return Ok(overtaken(format_args!("{} has just changed what was played", last.author())));
        }
        let rival = self.journal().entry(n)?;
        Ok(overtaken(format_args!("{} got there first", rival.author())).with_detail(in_words(&rival, self.position())))
    }
}

fn overtaken(message: impl std::fmt::Display) -> Error {
    Error::input(message).with_remedy(Remedy::LookAgain)
}

fn with_way_past(error: Error, line: &str) -> Error {
    error.with_readings(vec![Reading { label: "Enter mine as well".to_owned(), line: line.to_owned() }])
}

/// A line that was refused as shorthand may then have been taken as English.
fn as_it_was_read(input: Input, draft: &Draft) -> Input {
    let spoken = draft.batch.entries().iter().filter(|entry| !entry.sentence.is_empty());
    let steps: Vec<Meant> =
        spoken.map(|entry| Meant { sentence: entry.sentence.clone(), shorthand: entry.input.clone() }).collect();
    if matches!(input, Input::Shorthand(_)) && !steps.is_empty() { Input::English(steps) } else { input }
}

/// What entries do, with each count as a change, since two losses add up in either order.
fn effects(batch: &Batch) -> impl Iterator<Item = Event> {
    let events = batch.entries().iter().flat_map(|entry| &entry.events);
    events.filter(|event| !matches!(event, Event::MeaningSet { .. })).cloned().map(|mut event| {
        if let Event::StatChanged { from, to, .. }
        | Event::TrackChanged { from, to, .. }
        | Event::Scored { from, to, .. } = &mut event
        {
            *to = to.saturating_sub(std::mem::take(from));
        }
        event
    })
}
