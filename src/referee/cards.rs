//! Turning cards. The player says what a card is, or wardiary picks from those that it could be.

use std::fmt;

use super::answer::Answer;
use super::supply::slot_key;
use super::table::Mode;
use super::{Step, Supply, Table};
use crate::dice::keyed_hash;
use crate::error::Error;
use crate::event::{Answered, CardTurned, Event, Question, QuestionKind, Source};
use crate::rules::{Card, Value};
use crate::state::Deck;
use crate::text::Id;

/// A card that the rules call for.
#[derive(Clone, Copy)]
pub(crate) struct Draw<'a> {
    key: &'a str,
    deck: &'a str,
    text: fmt::Arguments<'a>,
    slot: Option<&'a Id>,
    actor: Option<&'a Id>,
}

pub(crate) enum Drawn {
    /// The card's id.
    Card(Id),
    /// The index of the result that a player with their own deck gave instead.
    Result(usize),
}

impl<'a> Draw<'a> {
    /// The top card. `text` is the whole question, as in "Which card?".
    pub fn new(key: &'a str, deck: &'a str, text: fmt::Arguments<'a>) -> Self {
        Self { key, deck, text, slot: None, actor: None }
    }

    /// A face-down card, in place of the top one.
    pub fn in_slot(self, slot: &'a Id) -> Self {
        Self { slot: Some(slot), ..self }
    }

    pub fn by(self, actor: &'a Id) -> Self {
        Self { actor: Some(actor), ..self }
    }
}

impl Table<'_> {
    /// Turns a card and returns its id. An empty pile is first made again from the discards.
    pub fn draw(&mut self, draw: Draw) -> Step<Id> {
        match self.draw_or(draw, &[])? {
            Drawn::Card(card) => Ok(card),
            Drawn::Result(_) => Ok(Id::default()),
        }
    }

    /// As [`Self::draw`], but the player may answer with one of `results` instead.
    pub fn draw_or(&mut self, draw: Draw, results: &[&str]) -> Step<Drawn> {
        self.may_go_on()?;
        let (name, slot) = (Id::new(draw.deck), draw.slot.map(Id::as_str));
        if slot.is_none() && self.state().decks.get(&name).is_some_and(|deck| deck.left() == 0) {
            self.shuffle(&name);
            self.say(format_args!("The {name} deck is reshuffled."));
        }
        let (typed, mut source) =
            if self.recorder().is_some() { self.ask_for_card(&draw, results)? } else { (None, Source::Seed) };
        let (key, actor) = (Id::new(draw.key), draw.actor.cloned());
        if let Some(index) = results.iter().position(|result| typed.as_deref() == Some(result)) {
            let answered = Answered { key, actor, target: None, answer: results[index].into(), source, lasting: false };
            self.emit(Event::Observed(Box::new(answered)));
            return Ok(Drawn::Result(index));
        }
        let (state, mode) = self.parts();
        let found = state.decks.get(&name).and_then(|deck| match mode {
            Mode::Simulating(stream) => deck.identify(slot, |_, cards| stream.below(cards.len() as u32) as usize),
            Mode::Recording(recorder) => {
                let supply = &mut *recorder.supply;
                let reserved =
                    supply.reserved.card_for(&name, deck, slot).filter(|_| slot.is_some() || !supply.rerunning);
                let reserved = deck.could_be(slot).into_iter().find(|card| Some(&card.id) == reserved);
                if typed.is_none() && reserved.is_some() {
                    source = Source::Reused;
                    recorder.current.source = source;
                }
                let card = typed
                    .and_then(|id| deck.card(&id))
                    .or(reserved)
                    .or_else(|| from_seed(supply, &name, deck, slot))?;
                supply.reserved.reserve(&name, deck, slot, &card.id);
                Some(card)
            }
        });
        let found = found.map(|card| (card.id.clone(), card.label().clone()));
        let (card, label) = found.ok_or_else(|| self.refuse(no_cards(&name)))?;
        self.restate(Answer::Value(Value::from(&card)));
        let turned =
            CardTurned { key, actor, deck: name, slot: draw.slot.cloned(), card: card.clone(), name: label, source };
        self.emit(Event::CardTurned(Box::new(turned)));
        Ok(Drawn::Card(card))
    }

    /// Puts the discards back into the pile.
    pub fn shuffle(&mut self, deck: &str) {
        self.emit(Event::Shuffled { deck: deck.into() });
    }

    fn ask_for_card(&mut self, draw: &Draw, results: &[&str]) -> Step<(Option<Id>, Source)> {
        let slot = draw.slot.map(Id::as_str);
        let cards = self.state().decks.get(draw.deck).map(|deck| deck.could_be(slot)).unwrap_or_default();
        if cards.is_empty() {
            return Err(self.refuse(no_cards(draw.deck)));
        }
        let question = Question {
            kind: QuestionKind::Card,
            key: draw.key.into(),
            text: draw.text.to_string(),
            actor: draw.actor.cloned(),
            deck: Some(draw.deck.into()),
            slot: draw.slot.cloned(),
            options: cards.iter().map(|card| card.id.clone()).chain(results.iter().map(Id::new)).collect(),
            ..Question::default()
        };
        let (answer, source) = self.put(question)?;
        Ok((if let Answer::Value(Value::Text(word)) = answer { Some(word) } else { None }, source))
    }
}

fn no_cards(deck: &str) -> Error {
    Error::input(format_args!("the {deck} deck has no cards left"))
}

/// The candidate with the lowest hash, passing over the copies that are held for other slots.
fn from_seed<'a>(supply: &Supply, name: &Id, deck: &'a Deck, slot: Option<&str>) -> Option<&'a Card> {
    deck.identify(slot, |slot, cards| {
        let (shuffle, key) = (deck.shuffle_of(slot), slot_key(deck, slot));
        let rank = |index: &usize| {
            let card = &cards[*index].1.id;
            let copy = cards[..*index].iter().filter(|(_, earlier)| earlier.id == *card).count();
            let is_held = copy < supply.reserved.held(name, deck, shuffle, card);
            (is_held, keyed_hash(&[&supply.seed, name, &shuffle.to_string(), &key, card, &copy.to_string()]))
        };
        (0..cards.len()).min_by_key(rank).unwrap_or_default()
    })
}
