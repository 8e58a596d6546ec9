//! Dice, charts and cards.

use rhai::{Dynamic, Engine, Map};

use super::looking::{chart, column_of, result_of};
use super::values::{Extras, missing, scripted, to_script, whole, wrong_kind};
use super::with_extras;
use crate::dice::{Dice, Need, odds_work_ever_done};
use crate::event::Wants;
use crate::games::pack::context::{Scripted, change, charge, look, mistake, play};
use crate::referee::{Draw, Roll, Step, Table};
use crate::rules::Card;
use crate::text::capitalised;

/// How much of the work of finding odds takes as long as a step.
const ODDS_WORK_A_STEP: u64 = 100;
const ROLL_EXTRAS: [&str; 5] = ["label", "modifiers", "wants", "column", "key"];

pub(super) fn register(engine: &mut Engine) {
    with_extras!(engine, roll(key: &str, dice: &str));
    with_extras!(engine, test(key: &str, dice: &str, need: &str));
    with_extras!(engine, hits(key: &str, count: i64, least: i64));
    with_extras!(engine, look_up(name: &str));
    with_extras!(engine, draw(deck: &str));
    engine
        .register_fn("reshuffle", |deck: &str| known_deck(deck).and_then(|()| change(|table, _| table.shuffle(deck))));
}

/// Makes the roll that the extras describe, and hands it to `throw`.
fn thrown<T>(key: &str, dice: &Dice, extras: &Extras, throw: impl FnOnce(&mut Table, Roll) -> Step<T>) -> Scripted<T> {
    let handful = dice.handful();
    charge(handful.iter().map(|die| u64::from(die.sides())).sum::<u64>() * handful.len() as u64 / 10);
    let key = extras.text("key")?.unwrap_or_else(|| key.into());
    let label = extras.text("label")?.unwrap_or_else(|| capitalised(&key.replace('_', " ")).into());
    let reasons =
        extras.map.get("modifiers").map(|map| map.as_map_ref().map_err(|_| wrong_kind("a map", map))).transpose()?;
    let modifier = |amount| whole(amount).map(|amount| amount.clamp(i32::MIN.into(), i32::MAX.into()));
    let modifiers =
        reasons.iter().flat_map(|map| map.iter()).map(|(why, amount)| Ok((why.as_str(), modifier(amount)?)));
    let modifiers: Vec<(&str, i64)> = modifiers.collect::<Scripted<_>>()?;
    let wants = match extras.text("wants")?.as_deref() {
        Some("high") => Some(Wants::High),
        Some("low") => Some(Wants::Low),
        Some(_) => return Err(mistake("`wants` is \"high\" or \"low\"")),
        None => dice.most_hits().map(|_| Wants::High),
    };
    play(|table, cast| {
        let ((actor, target), label) = (extras.parties(cast), format_args!("{label}"));
        let roll = Roll::new(&key, dice, label).modified(&modifiers);
        let roll = actor.as_ref().map_or(roll, |actor| roll.by(actor));
        let roll = target.as_ref().map_or(roll, |target| roll.at(target));
        let work_before = odds_work_ever_done();
        let outcome = throw(table, wants.map_or(roll, |wants| roll.wanting(wants)));
        charge((odds_work_ever_done() - work_before) / ODDS_WORK_A_STEP);
        outcome
    })
}

fn dice(text: &str) -> Scripted<Dice> {
    let dice: Dice = scripted(text.parse())?;
    if dice.handful().is_empty() { Err(mistake(format_args!("there are no dice in `{dice}`"))) } else { Ok(dice) }
}

fn roll(key: &str, notation: &str, extras: Map) -> Scripted<i64> {
    thrown(key, &dice(notation)?, &Extras::read(extras, Some(&ROLL_EXTRAS))?, |table, roll| table.total(roll))
}

fn test(key: &str, notation: &str, need: &str, extras: Map) -> Scripted<bool> {
    let need: Need = scripted(need.parse())?;
    thrown(key, &dice(notation)?, &Extras::read(extras, Some(&ROLL_EXTRAS))?, |table, roll| table.test(roll, need))
}

/// How many of `count` d6 show `least` or more. Nothing is thrown if the answer is certain.
fn hits(key: &str, count: i64, least: i64, extras: Map) -> Scripted<i64> {
    match least {
        _ if count <= 0 => Ok(0),
        ..=1 => Ok(count),
        2..=6 => roll(key, &format!("{count}d6>={least}"), extras),
        _ => Ok(0),
    }
}

fn look_up(name: &str, extras: Map) -> Scripted<Dynamic> {
    let extras = Extras::read(extras, Some(&ROLL_EXTRAS))?;
    let rules = look(|state| chart(state, name).map(|_| state.rules.clone()))?;
    let chart = scripted(rules.chart(name))?;
    let dice =
        chart.dice.as_ref().ok_or_else(|| mistake(format_args!("chart `{name}` has no dice; `cell` reads it")))?;
    let column = column_of(chart, extras.map.get("column"))?;
    let row = thrown(name, dice, &extras, |table, roll| table.look_up(roll, name, chart, column))?;
    Ok(chart.rows.get(row).map_or(Dynamic::UNIT, |row| result_of(row, column)))
}

fn known_deck(deck: &str) -> Scripted {
    look(|state| state.decks.get(deck).map(drop).ok_or_else(|| missing("deck", deck, state.decks.names())))
}

/// The card's `id`, its `name` and its facts.
fn draw(deck: &str, extras: Map) -> Scripted<Map> {
    let extras = Extras::read(extras, Some(&[]))?;
    known_deck(deck)?;
    play(|table, cast| {
        let (text, (actor, _)) = (format_args!("Which card is drawn from {deck}?"), extras.parties(cast));
        let draw = Draw::new(deck, deck, text);
        let id = table.draw(actor.as_ref().map_or(draw, |actor| draw.by(actor)))?;
        let card = table.state().decks.get(deck).and_then(|deck| deck.card(&id));
        let facts = card.iter().flat_map(|card| card.facts.iter()).map(|(name, fact)| (name.as_str(), to_script(fact)));
        let names = [("id", id.as_str().into()), ("name", card.map_or(&id, Card::label).as_str().into())];
        Ok(facts.chain(names).map(|(name, value)| (name.into(), value)).collect())
    })
}
