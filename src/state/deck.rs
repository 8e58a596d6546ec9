//! A deck whose cards have no identity until they are turned.

use std::sync::Arc;

use crate::rules::{Card, Slot};
use crate::text::Id;

/// Far more than any deck has, but few enough that a journal cannot fill the memory with cards.
const MOST_COPIES: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Deck {
    pub cards: Arc<[Card]>,
    /// Every physical card, the copies of each kind together.
    copies: Vec<Physical>,
    pub slots: Vec<Dealt>,
    /// How often the discards have gone back into the pile.
    pub shuffles: u32,
    /// How many cards have come off the top since then.
    pub drawn: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Physical {
    kind: u32,
    whereabouts: Whereabouts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Whereabouts {
    /// In the pile or face down, ever since this shuffle.
    Unseen(u32),
    Discarded,
    /// Face up in a slot.
    OnTable,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dealt {
    pub slot: Slot,
    /// The shuffle that it was dealt from.
    shuffle: u32,
    /// None while it is face down.
    pub card: Option<Id>,
}

impl Deck {
    pub(super) fn new(cards: Arc<[Card]>) -> Self {
        let copies_of = |(kind, card): (u32, &Card)| {
            std::iter::repeat_n(Physical { kind, whereabouts: Whereabouts::Unseen(0) }, card.copies.into())
        };
        let copies = (0..).zip(cards.iter()).flat_map(copies_of).take(MOST_COPIES).collect();
        Self { cards, copies, slots: Vec::new(), shuffles: 0, drawn: 0 }
    }

    pub fn card(&self, id: &str) -> Option<&Card> {
        self.cards.iter().find(|card| card.id == id)
    }

    pub fn slot(&self, id: &str) -> Option<&Dealt> {
        self.slots.iter().find(|dealt| dealt.slot.id == id)
    }

    pub fn face_down(&self) -> impl Iterator<Item = &Dealt> + Clone {
        self.slots.iter().filter(|dealt| dealt.card.is_none())
    }

    /// How many cards are in the pile.
    pub fn left(&self) -> usize {
        self.unseen(self.shuffles).count().saturating_sub(self.face_down().count())
    }

    pub fn discards(&self) -> impl Iterator<Item = &Card> {
        self.copies.iter().filter(|copy| copy.whereabouts == Whereabouts::Discarded).map(|copy| self.kind_of(copy))
    }

    /// The shuffle that a slot was dealt from; for the top card, the latest.
    pub fn shuffle_of(&self, slot: Option<&str>) -> u32 {
        slot.and_then(|id| self.slot(id)).map_or(self.shuffles, |dealt| dealt.shuffle)
    }

    /// The kinds of card that the slot, or the top card, could turn out to be.
    pub fn could_be(&self, slot: Option<&str>) -> Vec<&Card> {
        let shuffle = self.shuffle_of(slot);
        // Older slots can hold only older cards, and may need every one of them.
        let all_needed = |older: &u32| {
            self.unseen(*older).count() <= self.face_down().filter(|dealt| dealt.shuffle <= *older).count()
        };
        let spoken_for = self.older_slots(shuffle).map(|dealt| dealt.shuffle).filter(all_needed).max();
        let free = |copy: &&Physical| spoken_for.is_none_or(|older| !copy.is_unseen_since(older));
        let mut cards: Vec<&Card> =
            self.unseen(shuffle).map(|(_, copy)| copy).filter(free).map(|copy| self.kind_of(copy)).collect();
        cards.dedup_by_key(|card| &card.id);
        cards
    }

    /// Settles what a slot, or the top card, is, with the odds of a real shuffle.
    ///
    /// `pick` is given a slot and its candidates, each with its place in the unshuffled deck, and
    /// returns an index into them. Slots dealt before the last shuffle get their pick first,
    /// because they could not have been dealt the cards that were in the discards then.
    pub fn identify(
        &self,
        slot: Option<&str>,
        mut pick: impl FnMut(Option<&str>, &[(usize, &Card)]) -> usize,
    ) -> Option<&Card> {
        let mut taken = Vec::new();
        let mut candidates = Vec::with_capacity(self.copies.len());
        let older = self.older_slots(self.shuffle_of(slot)).map(|dealt| Some(dealt.slot.id.as_str()));
        for next in older.chain([slot]) {
            let free = self.unseen(self.shuffle_of(next)).filter(|(place, _)| !taken.contains(place));
            candidates.clear();
            candidates.extend(free.map(|(place, copy)| (place, self.kind_of(copy))));
            let (place, card) = *candidates.get(pick(next, &candidates))?;
            if next == slot {
                return Some(card);
            }
            taken.push(place);
        }
        None
    }

    fn older_slots(&self, shuffle: u32) -> impl Iterator<Item = &Dealt> {
        self.face_down().filter(move |dealt| dealt.shuffle < shuffle)
    }

    fn unseen(&self, shuffle: u32) -> impl Iterator<Item = (usize, &Physical)> {
        self.copies.iter().enumerate().filter(move |(_, copy)| copy.is_unseen_since(shuffle))
    }

    fn kind_of(&self, copy: &Physical) -> &Card {
        &self.cards[copy.kind as usize]
    }

    pub(super) fn deal(&mut self, slots: &[Slot]) {
        self.slots.retain(|dealt| slots.iter().all(|slot| slot.id != dealt.slot.id));
        self.slots.extend(slots.iter().map(|slot| Dealt { slot: slot.clone(), shuffle: self.shuffles, card: None }));
    }

    pub(super) fn place(&mut self, slot: &Slot) {
        self.slots.iter_mut().filter(|dealt| dealt.slot.id == slot.id).for_each(|dealt| dealt.slot = slot.clone());
    }

    pub(super) fn turn(&mut self, slot: Option<&str>, card: &Id) {
        let shuffle = self.shuffle_of(slot);
        let kind = self.cards.iter().position(|own| own.id == *card);
        // Of like copies, use up the one that the fewest slots could hold.
        let like =
            self.copies.iter_mut().filter(|copy| Some(copy.kind as usize) == kind && copy.is_unseen_since(shuffle));
        if let Some(copy) = like.max_by_key(|copy| copy.unseen_since()) {
            copy.whereabouts = if slot.is_some() { Whereabouts::OnTable } else { Whereabouts::Discarded };
        }
        match self.slots.iter_mut().find(|dealt| Some(dealt.slot.id.as_str()) == slot) {
            Some(dealt) => dealt.card = Some(card.clone()),
            None => self.drawn = self.drawn.saturating_add(1),
        }
    }

    pub(super) fn shuffle(&mut self) {
        (self.shuffles, self.drawn) = (self.shuffles.saturating_add(1), 0);
        for copy in self.copies.iter_mut().filter(|copy| copy.whereabouts == Whereabouts::Discarded) {
            copy.whereabouts = Whereabouts::Unseen(self.shuffles);
        }
    }
}

impl Physical {
    fn unseen_since(&self) -> Option<u32> {
        if let Whereabouts::Unseen(shuffle) = self.whereabouts { Some(shuffle) } else { None }
    }

    fn is_unseen_since(&self, shuffle: u32) -> bool {
        self.unseen_since().is_some_and(|since| since <= shuffle)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Stream;

    /// Of cards a to d: `a` is drawn, `face_down` are dealt, and then `a` is shuffled back.
    fn reshuffled(face_down: &[&str]) -> Deck {
        let mut deck = Deck::new(["a", "b", "c", "d"].map(|id| Card::new(id, id)).into());
        deck.turn(None, &"a".into());
        deck.deal(&face_down.iter().map(|id| Slot { id: (*id).into(), place: None }).collect::<Vec<_>>());
        deck.shuffle();
        deck
    }

    fn ids(cards: Vec<&Card>) -> String {
        cards.iter().map(|card| card.id.as_str()).collect()
    }

    #[test]
    fn a_face_down_card_is_never_one_that_lay_in_the_discards() {
        assert_eq!(ids(reshuffled(&["x"]).could_be(Some("x"))), "bcd");
        assert_eq!(ids(reshuffled(&["x"]).could_be(None)), "abcd");
        assert_eq!(ids(reshuffled(&["x", "y", "z"]).could_be(None)), "a");
    }

    #[test]
    fn the_top_card_has_the_odds_of_a_real_pile() {
        // The pile is `a` and one other card, so `a` comes up half the time, not a quarter.
        let deck = reshuffled(&["x", "y"]);
        let mut stream = Stream::keyed(&["pile"]);
        let mut draw = || deck.identify(None, |_, cards| stream.below(cards.len() as u32) as usize).unwrap();
        let aces = (0..4000).filter(|_| draw().id == "a").count();
        assert!((1880..2120).contains(&aces), "{aces}");
    }
}
