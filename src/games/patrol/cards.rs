//! Finding the face-down card that a player names, and turning it over.

use super::night::{BANDS, Band, Night, PATROL, suits};
use super::numbers::{Find, Patrol};
use crate::error::{Error, Result};
use crate::referee::{Draw, Step, Table};
use crate::state::State;
use crate::text::{self, Id};

impl Patrol {
    pub(super) fn turn_over(&self, table: &mut Table, band: &str, slot: &Id) -> Step<&Find> {
        let card =
            table.draw(Draw::new("card", band, format_args!("Which card is {slot}?")).in_slot(slot).by(&PATROL))?;
        table.accept(self.find(&card).ok_or_else(|| Error::input(format_args!("the rules say nothing of card {card}"))))
    }
}

/// The band, the slot and perhaps the card that `9d`, `diamonds` or `diamonds-3` names.
pub(super) fn locate(state: &State, word: &str) -> Result<(Band, Id, Option<Id>)> {
    let word = crate::rules::spell_suits(word);
    let has_card = |band: &Band| state.decks.get(band.suit).is_some_and(|deck| deck.card(&word).is_some());
    let (band, card) = match BANDS.into_iter().find(has_card) {
        Some(band) => (band, Some(word.clone())),
        None => (band_named(word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-'))?, None),
    };
    let suit = band.suit;
    let deck = state.decks.get(suit);
    let number = word.trim_start_matches(|c: char| c.is_alphabetic()).trim_start_matches('-');
    if card.is_some() || number.is_empty() {
        let all_turned = || {
            Error::input(format_args!("all the {suit} have been turned"))
                .with_hint("`undo` takes back a card that was a mistake")
        };
        return Ok((band, state.next_slot(suit).ok_or_else(all_turned)?.id.clone(), card));
    }
    let is_it = |slot: &Id| slot.strip_prefix(suit).and_then(|rest| rest.strip_prefix('-')) == Some(number);
    match deck.and_then(|deck| deck.slots.iter().find(|dealt| is_it(&dealt.slot.id))) {
        Some(dealt) if dealt.card.is_none() => Ok((band, dealt.slot.id.clone(), None)),
        Some(dealt) => Err(Error::input(format_args!("{} has already been turned", dealt.slot.id))
            .with_hint(format_args!("`card {suit}` takes the next one that is face down"))),
        None => Err(name_a_card(Error::input(format_args!("there is no slot {suit}-{number}")))),
    }
}

fn band_named(word: &str) -> Result<Band> {
    let suit = text::resolve("card or band", word, suits()).map_err(name_a_card)?;
    Ok(BANDS.into_iter().find(|band| band.suit == suit).expect("the suit came from a band"))
}

/// Each face-down card's band and slot, nearest home first.
pub(super) fn face_down(state: &State) -> impl Iterator<Item = (&'static str, Id)> {
    let decks = suits().into_iter().filter_map(|band| Some((band, state.decks.get(band)?)));
    decks.flat_map(|(band, deck)| deck.face_down().map(move |dealt| (band, dealt.slot.id.clone())))
}

fn name_a_card(error: Error) -> Error {
    error.with_hint("name the card (9d, qs, ah), its band (diamonds) or its slot (diamonds-3)")
}
