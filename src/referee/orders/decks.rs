//! Table commands for the player's own decks.

use super::roll::{rolled_by, split_faces};
use super::{Done, allow_in_aftermath, new_id, next_word};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::values::whole_number;
use crate::referee::words::as_word;
use crate::referee::{Draw, Table, Words};
use crate::rules::{Card, MOST_CARDS, standard_deck};
use crate::state::State;
use crate::text::{Id, resolve};

pub(super) fn deck(table: &mut Table, mut words: Words) -> Done {
    let deck = new_id("deck", &next_word(&mut words, "the deck's name")?)?;
    if table.state().decks.get(&deck).is_some() {
        let error = Error::input(format_args!("there is already a deck `{deck}`"));
        return Err(error.with_hint(format_args!("`shuffle {deck}` puts its discards back")).into());
    }
    let listed: Vec<String> =
        std::iter::once(next_word(&mut words, "`standard`, or a list of cards,")?).chain(words).collect();
    let mut cards: Vec<Card> = Vec::new();
    for word in &listed {
        for card in if word.eq_ignore_ascii_case("standard") { standard_deck() } else { vec![own_card(word)?] } {
            match cards.iter_mut().find(|own| own.id == card.id) {
                Some(own) => own.copies = own.copies.saturating_add(card.copies),
                None => cards.push(card),
            }
        }
        if cards.iter().map(|card| usize::from(card.copies)).sum::<usize>() > MOST_CARDS {
            return Err(Error::input(format_args!("a deck can have at most {MOST_CARDS} cards")).into());
        }
    }
    table.restate(listed.iter().fold(format!("deck {deck}"), |line, word| format!("{line} {}", as_word(word))));
    table.emit(Event::DeckAdded { deck: deck.clone(), cards: cards.into() });
    say_left(table, &deck);
    Ok(())
}

/// A card as it is listed: `ambush`, `"air strike"`, or `lull*3` for three of them.
fn own_card(word: &str) -> Result<Card> {
    let (name, copies) = word.rsplit_once('*').unwrap_or((word, "1"));
    let name = name.trim_end_matches(',');
    let id = name
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    if id.is_empty() {
        return Err(Error::input("a card's name needs a letter or a digit"));
    }
    Ok(Card { copies: whole_number(copies.trim_end_matches(','), 1, MOST_CARDS as i64)? as u16, ..Card::new(id, name) })
}

fn say_left(table: &mut Table, deck: &Id) {
    table.say_with(|state| format!("{} left in {deck}.", state.decks.get(deck).map_or(0, |deck| deck.left())));
}

/// With only one deck, it need not be named.
fn deck_named(word: &str, state: &State) -> Result<Id> {
    match state.decks.names().collect::<Vec<_>>()[..] {
        [] => Err(Error::input("there is no deck yet").with_hint("add one first, as in `deck fate standard`")),
        [only] if word.is_empty() => Ok(only.into()),
        _ if word.is_empty() => Err(Error::input("the deck's name is missing")),
        _ => resolve("deck", word, state.decks.names()).map(Id::new),
    }
}

pub(super) fn draw(table: &mut Table, words: Words) -> Done {
    let (line, card) = split_faces(words.rest());
    let (name, by) = line.split_once(" by ").unwrap_or((line, ""));
    let (deck, actor) = (deck_named(name.trim(), table.state())?, rolled_by(&Words::new(by).name(), table.state())?);
    table
        .restate(format_args!("draw {deck}{}", actor.as_ref().map(|actor| format!(" by {actor}")).unwrap_or_default()));
    allow_in_aftermath(table)?;
    table.answer_next_with(card);
    let text = format_args!("Which card is drawn from {deck}?");
    let draw = Draw::new("draw", &deck, text);
    let card = table.draw(actor.as_ref().map_or(draw, |actor| draw.by(actor)))?;
    table.say_with(|state| {
        format!("Drawn: {}.", state.decks.get(&deck).and_then(|deck| deck.card(&card)).map_or(&card, Card::label))
    });
    say_left(table, &deck);
    Ok(())
}

pub(super) fn shuffle(table: &mut Table, words: Words) -> Done {
    let deck = deck_named(words.rest(), table.state())?;
    table.restate(format_args!("shuffle {deck}"));
    table.shuffle(&deck);
    table.say("Shuffled.");
    say_left(table, &deck);
    Ok(())
}
