//! Where answers come from when the player has not typed them.

use std::collections::{BTreeMap, VecDeque};

use super::percentile::Pairing;
use super::words::Words;
use crate::event::{EntryId, Question, QuestionKind, Roller, Source};
use crate::state::{Deck, State};
use crate::text::Id;

#[derive(Clone, Debug, Default)]
pub(crate) struct Supply {
    pub seed: Id,
    /// The answers that this command had when it was first played, in order.
    pub spares: Vec<Spare>,
    /// Where the command itself came from.
    pub source: Source,
    pub autoplay: Autoplay,
    pub reserved: Reservations,
    /// Old commands are still to run, so an extra draw must leave them the top cards that they had.
    pub rerunning: bool,
    /// Words typed with a correction, for the questions that the first playing never raised.
    pub extra: VecDeque<String>,
    /// More such answers. Each is begun only when `extra` is used up, so no roll takes its dice from two of them.
    pub later: VecDeque<String>,
    pub pairing: Pairing,
    pub company: Company,
}

/// Where the lines come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Company {
    /// Something that expects every question.
    #[default]
    Program,
    /// Lines that were written earlier, perhaps before a rule was checked. Such a rule only warns them.
    Script,
    /// Somebody who reads each reply, and so need not be asked what the map shows.
    Player,
}

/// How much wardiary may answer unasked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Autoplay {
    /// Only dice and cards, and only if the journal leaves those to it.
    #[default]
    Off,
    /// One side's choices and dice, and what the table would show. The other sides' dice and a real deck are left alone.
    Side(Id),
    /// Everything but this side's choices.
    AllBut(Id),
    Everything,
}

/// An old answer, kept for the same actor's same question.
#[derive(Clone, Debug)]
pub(crate) struct Spare {
    pub question: Question,
    /// None if the question was never answered, and so must be left waiting again.
    pub input: Option<String>,
    /// The source to record if it is used.
    pub source: Source,
    pub was: Option<EntryId>,
    /// It holds its place in the order, but is not to be used.
    pub stale: bool,
}

/// The cards that another line of play turned, by deck, shuffle and slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reservations(BTreeMap<(Id, u32, Id), Id>);

impl Supply {
    pub fn new(seed: &str) -> Self {
        Self { seed: seed.into(), ..Self::default() }
    }

    /// Has wardiary give this answer when the question is next asked.
    pub fn hold_answer(&mut self, question: &Question, answer: &str) {
        let (question, input) = (question.clone(), Some(answer.to_owned()));
        self.spares.push(Spare { question, input, source: Source::Policy, was: None, stale: false });
    }

    /// What is left of the answers that came with a correction.
    pub fn unused_words(&self) -> impl Iterator<Item = String> {
        self.extra.iter().cloned().chain(self.later.iter().flat_map(|answer| Words::new(answer)))
    }

    /// Takes the next old answer to a question with this key and actor.
    pub(super) fn take_spare(&mut self, question: &Question) -> Option<Spare> {
        let same = |spare: &Spare| {
            let old = &spare.question;
            (old.kind, &old.key, &old.actor) == (question.kind, &question.key, &question.actor)
        };
        let spare = self.spares.remove(self.spares.iter().position(same)?);
        let seen_differently = question.kind == QuestionKind::Observation
            && (spare.question.default != question.default || spare.question.target != question.target);
        (!spare.stale && !seen_differently).then_some(spare)
    }

    pub(super) fn answers(&self, question: &Question, state: &State) -> bool {
        let whose = question.actor.as_ref().and_then(|actor| state.side_of(actor));
        match (&self.autoplay, question.kind) {
            (Autoplay::Off, QuestionKind::Roll) => state.dice == Roller::Auto,
            (Autoplay::Off | Autoplay::Side(_), QuestionKind::Card) => state.cards == Roller::Auto,
            (Autoplay::Off, _) => false,
            (Autoplay::Side(side), QuestionKind::Roll) => {
                state.dice == Roller::Auto || whose.is_none_or(|own| own == side)
            }
            (Autoplay::Side(side), QuestionKind::Choice) => whose.is_none_or(|own| own == side),
            (Autoplay::AllBut(side), QuestionKind::Choice) => whose != Some(side),
            _ => true,
        }
    }
}

/// A slot's name in hashes and reservations. The cards off the top are `#0`, `#1` and so on.
pub(super) fn slot_key(deck: &Deck, slot: Option<&str>) -> Id {
    slot.map_or_else(|| format!("#{}", deck.drawn).into(), Id::new)
}

impl Reservations {
    /// Notes that `card` is about to be turned. If it was reserved for another slot, the two swap.
    pub fn reserve(&mut self, name: &Id, deck: &Deck, slot: Option<&str>, card: &Id) {
        let key = (name.clone(), deck.shuffle_of(slot), slot_key(deck, slot));
        let displaced = self.0.insert(key.clone(), card.clone());
        let copies = deck.card(card).map_or(1, |card| usize::from(card.copies));
        let holders: Vec<_> =
            self.of_shuffle(name, key.1).filter(|(_, own)| *own == card).map(|(slot, _)| slot.clone()).collect();
        let still_unseen = |other: &&Id| **other != key.2 && is_unseen(deck, other);
        if let Some(other) = holders.iter().rfind(still_unseen).filter(|_| holders.len() > copies) {
            let other = (name.clone(), key.1, other.clone());
            match displaced {
                Some(displaced) => self.0.insert(other, displaced),
                None => self.0.remove(&other),
            };
        }
    }

    pub(super) fn card_for(&self, name: &Id, deck: &Deck, slot: Option<&str>) -> Option<&Id> {
        self.0.get(&(name.clone(), deck.shuffle_of(slot), slot_key(deck, slot)))
    }

    /// How many copies of `card` are held for slots that have yet to be turned.
    pub(super) fn held(&self, name: &Id, deck: &Deck, shuffle: u32, card: &Id) -> usize {
        self.of_shuffle(name, shuffle).filter(|(slot, own)| *own == card && is_unseen(deck, slot)).count()
    }

    fn of_shuffle<'a>(&'a self, name: &'a Id, shuffle: u32) -> impl Iterator<Item = (&'a Id, &'a Id)> {
        let from = self.0.range((name.clone(), shuffle, Id::default())..);
        from.take_while(move |((deck, own, _), _)| deck == name && *own == shuffle)
            .map(|((.., slot), card)| (slot, card))
    }
}

fn is_unseen(deck: &Deck, key: &str) -> bool {
    match key.strip_prefix('#').and_then(|place| place.parse::<u32>().ok()) {
        Some(place) => place >= deck.drawn,
        None => deck.slot(key).is_none_or(|dealt| dealt.card.is_none()),
    }
}
