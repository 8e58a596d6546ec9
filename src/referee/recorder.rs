//! Cuts a run of a procedure into records, one for each input, and finds each question its answer.

use std::fmt::Display;

use super::answer::{self, Answer, Typed};
use super::{Company, Spare, Supply, Words};
use crate::dice::{Faces, Throw};
use crate::error::{Error, Result};
use crate::event::{Event, Question, QuestionKind, Record, Role, Source};
use crate::state::State;
use crate::text::excerpt;

pub(super) struct Recorder<'a> {
    pub supply: &'a mut Supply,
    /// What the journal already holds of this procedure, starting with its command.
    pub written: &'a [Record],
    pub typed: &'a mut Typed,
    pub done: Vec<Record>,
    pub current: Record,
    /// A roll was skipped as a foregone conclusion, and the player may have thrown it anyway.
    pub skipped_roll: bool,
    /// The map answers the next question, unless it is waiting already.
    pub is_measured: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(supply: &'a mut Supply, written: &'a [Record], typed: &'a mut Typed) -> Self {
        Self {
            supply,
            written,
            typed,
            done: Vec::new(),
            current: Record::default(),
            skipped_roll: false,
            is_measured: false,
        }
    }

    /// Whether the procedure is going over what the journal holds already.
    fn is_retracing(&self) -> bool {
        self.done.len() < self.written.len()
    }

    /// Whether whoever gave the command is there to hear a refusal, and give another.
    pub fn can_be_retyped(&self) -> bool {
        let is_autoplay = self.done.first().unwrap_or(&self.current).source == Source::Policy;
        self.supply.company != Company::Script && !self.is_retracing() && !is_autoplay
    }

    pub fn restate(&mut self, force: &str, input: &dyn Display) {
        let force = if self.current.role == Role::Command { force } else { "" };
        self.current.input = format!("{force}{input}");
    }

    pub fn type_ahead(&mut self, words: &str) {
        Words::new(words).collect::<Vec<_>>().into_iter().rev().for_each(|word| self.typed.push_front(word));
    }

    /// The records that are not yet written.
    pub fn finish(mut self) -> Result<Vec<Record>> {
        self.drop_needless_die();
        self.check_against_journal()?;
        self.done.push(self.current);
        if self.done.len() < self.written.len() {
            return Err(rules_have_changed());
        }
        Ok(self.done.split_off(self.written.len()))
    }

    /// Closes the current record and opens one for the answer. None means that the question waits.
    pub fn answer(&mut self, question: &Question, state: &State) -> Result<Option<Answer>> {
        self.check_against_journal()?;
        if question.kind != QuestionKind::Roll && question.range.is_none() && question.deck.is_none() {
            self.drop_needless_die();
        }
        self.skipped_roll = false;
        let spare = self.supply.take_spare(question);
        let was = spare.as_ref().and_then(|spare| spare.was);
        let Some((given, source)) = self.find(question, spare, state)? else { return Ok(None) };
        let next = Record {
            role: Role::Answer(question.key.clone()),
            input: given.to_string(),
            source,
            was,
            ..Record::default()
        };
        self.done.push(std::mem::replace(&mut self.current, next));
        Ok(Some(given))
    }

    fn find(&mut self, question: &Question, spare: Option<Spare>, state: &State) -> Result<Option<(Answer, Source)>> {
        let is_measured = std::mem::take(&mut self.is_measured) && !self.is_retracing();
        if let Some(written) = self.written.get(self.done.len() + 1) {
            let given = read_whole(question, played_as(&written.input, &written.events), state)
                .ok_or_else(rules_have_changed)?;
            return Ok(Some((given, written.source)));
        }
        if is_measured {
            return Ok(Some((Answer::Automatic, Source::Seed)));
        }
        if !self.typed.is_empty() {
            let pairing = &mut self.supply.pairing;
            let is_whole_line = self.typed.len() == 2 && self.done.len() + 1 == self.written.len().max(1);
            if pairing.is_on {
                match answer::join_pairs(question, self.typed, is_whole_line) {
                    Some(pair) => _ = pairing.first.get_or_insert(pair),
                    None => pairing.is_mixed |= answer::wants_d100(question),
                }
            }
            return read_typed(question, self.typed, state).map(Some);
        }
        if let Some(spare) = spare {
            let Some(input) = &spare.input else { return Ok(None) };
            if let Some(given) = self.reuse(question, &spare.question, input, state) {
                return Ok(Some((given, spare.source)));
            }
        }
        if self.supply.extra.is_empty()
            && let Some(answer) = self.supply.later.pop_front()
        {
            self.supply.extra.extend(Words::new(&answer));
        }
        if !self.supply.extra.is_empty() {
            // These words may be for any later command, so there is no trying them both ways.
            if let Some(pair) = answer::join_pairs(question, &mut self.supply.extra.clone(), false) {
                self.supply.extra.pop_front();
                return Err(pair.doubt());
            }
            // Words that do not fit count as used, so that the blame is theirs and not the old command's.
            return read_typed(question, &mut self.supply.extra, state)
                .map(Some)
                .inspect_err(|_| self.supply.extra.clear());
        }
        let by_chance = matches!(question.kind, QuestionKind::Roll | QuestionKind::Card);
        let source = if by_chance { Source::Seed } else { Source::Policy };
        Ok(self.supply.answers(question, state).then_some((Answer::Automatic, source)))
    }

    /// An old answer, as far as it fits the new question.
    fn reuse(&self, question: &Question, old: &Question, input: &str, state: &State) -> Option<Answer> {
        let Some(dice) = question.dice.as_ref().filter(|dice| old.dice.as_ref() != Some(dice)) else {
            return read_whole(question, input, state);
        };
        // The handful has changed: keep those faces that belong to the same kind of die.
        let Answer::Faces(old_faces) = read_whole(old, input, state)? else { return None };
        let pairs = dice.handful().into_iter().zip(old.dice.as_ref()?.handful());
        let faces: Faces =
            pairs.zip(old_faces).take_while(|((new, old), _)| new == old).map(|(_, face)| face).collect();
        let enough = matches!(dice.throw(&faces), Ok(Throw::Total(_)));
        (enough || (!faces.is_empty() && self.supply.answers(question, state))).then_some(Answer::Faces(faces))
    }

    fn drop_needless_die(&mut self) {
        if std::mem::take(&mut self.skipped_roll) {
            self.typed.pop_front_if(|word| word.parse::<u8>().is_ok());
        }
    }

    /// A resumed procedure must find again the facts that it wrote before. Wording may differ.
    fn check_against_journal(&self) -> Result<()> {
        let Some(written) = self.written.get(self.done.len()) else { return Ok(()) };
        match first_difference(&written.events, &self.current.events) {
            None => Ok(()),
            Some(_) => Err(rules_have_changed()),
        }
    }
}

/// The input that some facts came from, which `amend --keep` leaves as it was.
pub(crate) fn played_as<'a>(input: &'a str, events: &'a [Event]) -> &'a str {
    if let Some(Event::Kept { played_as }) = events.first() { played_as } else { input }
}

/// The first fact that the rules no longer give as it was written, and what they give there.
pub(crate) fn first_difference<'a>(written: &'a [Event], now: &'a [Event]) -> Option<[Option<&'a Event>; 2]> {
    // A kept entry's answer, and who gave it, were corrected on purpose. What followed from it must still agree.
    let is_kept = matches!(written.first(), Some(Event::Kept { .. }));
    let is_corrected = |event: &Event| {
        matches!(
            event,
            Event::Kept { .. } | Event::Rolled(_) | Event::CardTurned(_) | Event::Chose(_) | Event::Observed(_)
        )
    };
    let [mut written, mut now] =
        [written, now].map(|events| events.iter().filter(|event| !(is_kept && is_corrected(event))));
    loop {
        match [written.next(), now.next()] {
            [None, None] => return None,
            [Some(old), Some(new)] if facts_agree(old, new) => {}
            differing => return Some(differing),
        }
    }
}

/// Whether the rules still give the fact that the journal holds, however it is worded. A beat may have gained facts.
fn facts_agree(written: &Event, now: &Event) -> bool {
    match (written, now) {
        (Event::Asked(written), Event::Asked(now)) => now.is_like(written),
        (Event::Forced { rule: written, .. }, Event::Forced { rule: now, .. }) => written == now,
        (Event::Ended(written), Event::Ended(now)) => written.winners().eq(now.winners()),
        (Event::Acted(written), Event::Acted(now)) | (Event::Happened(written), Event::Happened(now)) => {
            (&written.what, &written.actor, &written.target) == (&now.what, &now.actor, &now.target)
                && written.facts.iter().all(|(fact, value)| now.facts.get(fact) == Some(value))
        }
        _ => written == now,
    }
}

fn read_typed(question: &Question, typed: &mut Typed, state: &State) -> Result<(Answer, Source)> {
    let given = answer::read(question, typed, state)
        .map_err(|error| error.with_detail(format_args!("the question is \"{}\"", question.text)))?;
    let source = if given == Answer::Automatic { Source::Seed } else { Source::Table };
    Ok((given, source))
}

fn read_whole(question: &Question, input: &str, state: &State) -> Option<Answer> {
    let mut typed = Words::new(input).collect();
    answer::read(question, &mut typed, state).ok().filter(|_| typed.is_empty())
}

pub(super) fn rules_have_changed() -> Error {
    Error::input("the rules no longer lead to the question that is waiting")
        .with_hint("`abandon` drops the question and keeps the facts so far; `undo` takes them back")
}

pub(crate) fn refuse_leftovers(typed: &Typed) -> Result<()> {
    let Some(word) = typed.front() else { return Ok(()) };
    Err(Error::input(format_args!("nothing is asked that `{}` could answer", excerpt(word)))
        .with_hint("leave it out, or give the answers one at a time to see each question"))
}
