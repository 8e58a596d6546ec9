//! Table commands for the player's own rolls and cards.

use super::{Done, new_id, next_word, nothing_more, require_unfinished};
use crate::dice::{Dice, Need};
use crate::error::{Error, Result};
use crate::event::{Event, Roller, Wants};
use crate::referee::command_reader::whole_number;
use crate::referee::words::as_word;
use crate::referee::{Draw, Roll, Table, Words};
use crate::rules::{Card, standard_deck};
use crate::state::State;
use crate::text::{Id, capitalised, resolve};

/// The key of a roll that is not said to be for anything.
const PLAIN_ROLL: &str = "roll";
const MOST_CARDS: usize = 2000;

/// The parts of `roll DICE by UNIT for PURPOSE need N`.
#[derive(Default)]
struct Clauses {
    dice: String,
    by: String,
    purpose: String,
    need: String,
}

impl Clauses {
    fn read(words: Words) -> Self {
        let mut clauses = Self::default();
        let mut clause = &mut clauses.dice;
        for word in words {
            match word.to_lowercase().as_str() {
                "by" => clause = &mut clauses.by,
                "for" | "#" => clause = &mut clauses.purpose,
                "need" | "needs" | "needing" => clause = &mut clauses.need,
                _ => *clause = format!("{clause} {word}").trim_start().to_owned(),
            }
        }
        clauses
    }
}

/// Splits at an `=` that is no part of a comparison, since `d6=4` means that a 4 was rolled.
pub(super) fn split_faces(line: &str) -> (&str, &str) {
    let is_lone = |at: &usize| !line[..*at].ends_with(['<', '>', '=']) && !line[at + 1..].starts_with('=');
    line.match_indices('=').map(|(at, _)| at).find(is_lone).map_or((line, ""), |at| (&line[..at], &line[at + 1..]))
}

pub(super) fn actor_named(word: &str, state: &State) -> Result<Option<Id>> {
    let named = || resolve("unit or side", word, state.unit_ids().chain(state.side_ids())).map(Id::new);
    (!word.is_empty()).then(named).transpose()
}

pub(super) fn roll(table: &mut Table, words: Words) -> Done {
    let (line, faces) = split_faces(words.rest());
    let clauses = Clauses::read(Words::new(line));
    if clauses.dice.is_empty() {
        return Err(Error::input("the dice are missing").into());
    }
    let dice: Dice = clauses.dice.parse()?;
    if dice.handful().is_empty() {
        return Err(Error::input(format_args!("there are no dice in `{dice}`")).into());
    }
    let actor = actor_named(&clauses.by, table.state())?;
    let need: Option<Need> = (!clauses.need.is_empty()).then(|| clauses.need.replace(' ', "").parse()).transpose()?;
    let key = if clauses.purpose.is_empty() { PLAIN_ROLL.to_owned() } else { clauses.purpose.to_lowercase() };
    let stated = [
        actor.as_ref().map(|actor| format!(" by {actor}")),
        (key != PLAIN_ROLL).then(|| format!(" for {key}")),
        need.map(|need| format!(" need {}", need.to_string().replace('=', "=="))),
    ];
    table.restate(format_args!("roll {dice}{}", stated.into_iter().flatten().collect::<String>()));
    require_unfinished(table)?;
    table.answer_next_with(faces);

    let label =
        actor.as_ref().map_or_else(|| capitalised(&key), |actor| format!("{}, {key}", table.state().name_of(actor)));
    let text = format_args!("{label}");
    let roll = Roll::new(&key, &dice, text);
    let roll = actor.as_ref().map_or(roll, |actor| roll.by(actor));
    match need {
        Some(need) => _ = table.test_anyway(roll, need)?,
        None if dice.most_hits().is_some() => _ = table.total(roll.wanting(Wants::High))?,
        None => _ = table.total(roll)?,
    }
    if let Some(Event::Rolled(rolled)) = table.recorder().and_then(|recorder| recorder.current.events.last().cloned()) {
        let unit = if dice.most_hits().is_none() {
            ""
        } else if rolled.total == Some(1) {
            " hit"
        } else {
            " hits"
        };
        let total = rolled.total.map(|total| format!("{total}{unit} on {dice}"));
        let told: Vec<String> = total.into_iter().chain(rolled.outcome.map(String::from)).collect();
        table.say(format_args!("{label}: {}.", told.join(", ")));
    }
    Ok(())
}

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
    let (deck, actor) = (deck_named(name.trim(), table.state())?, actor_named(by.trim(), table.state())?);
    table
        .restate(format_args!("draw {deck}{}", actor.as_ref().map(|actor| format!(" by {actor}")).unwrap_or_default()));
    require_unfinished(table)?;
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

pub(super) fn who_rolls(table: &mut Table, words: Words) -> Done {
    let dice = roller(table, "dice", words)?;
    // The cards follow the dice, unless the player has parted them.
    let state = table.state();
    set_rollers(table, dice, if state.cards == state.dice { dice } else { state.cards });
    Ok(())
}

pub(super) fn who_draws(table: &mut Table, words: Words) -> Done {
    let cards = roller(table, "cards", words)?;
    set_rollers(table, table.state().dice, cards);
    Ok(())
}

fn roller(table: &mut Table, verb: &str, mut words: Words) -> Result<Roller> {
    let word =
        resolve("setting", &next_word(&mut words, "`auto` or `table`")?, ["auto", "table"]).map_err(|error| {
            error.with_hint(format_args!("type `{verb} auto` or `{verb} table`; to record a roll, use `roll`"))
        })?;
    nothing_more(words)?;
    table.restate(format_args!("{verb} {word}"));
    Ok(if word == "auto" { Roller::Auto } else { Roller::Table })
}

fn set_rollers(table: &mut Table, dice: Roller, cards: Roller) {
    table.emit(Event::RollerSet { dice, cards });
    table.say(match (dice, cards) {
        (Roller::Auto, Roller::Auto) => "wardiary rolls the dice and draws the cards.",
        (Roller::Auto, Roller::Table) => "wardiary rolls the dice; you draw the cards.",
        (Roller::Table, Roller::Auto) => "You roll the dice; wardiary draws the cards.",
        (Roller::Table, Roller::Table) => "You roll the dice and draw the cards.",
    });
}
