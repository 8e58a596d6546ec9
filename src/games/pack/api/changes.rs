//! Changing the game, speaking to the player, and telling the story.

use rhai::{Dynamic, Engine, Map};

use super::values::{Extras, UnitRef, from_script, missing, party, wrong_kind};
use super::with_extras;
use crate::event::{Beat, Event};
use crate::games::pack::context::{Scripted, change, charge, look, mistake, play};
use crate::rules::Pairs;

/// The most that a stat or track can be, as at the table.
const LARGEST: u64 = 1_000_000_000;

pub(super) fn register(engine: &mut Engine) {
    with_extras!(engine, happened(what: &str));
    engine
        .register_indexer_set(set_property)
        .register_fn("tag", |unit: UnitRef, tag: &str| set_tag(&unit, tag, true))
        .register_fn("untag", |unit: UnitRef, tag: &str| set_tag(&unit, tag, false))
        .register_fn("remove", remove)
        .register_fn("set_track", set_track)
        .register_fn("add_track", |name: &str, by: i64| {
            set_track(name, look(|state| Ok(state.track(name)))?.saturating_add(by))
        })
        .register_fn("remember", |key: &str, value: Dynamic| {
            let value = from_script(&value)?;
            change(|table, _| table.remember(key, value))
        })
        .register_fn("forget", |key: &str| change(|table, _| table.forget(key)))
        .register_fn("because", |cause: &str| because(cause, None))
        .register_fn("because", |cause: &str, actor: UnitRef| because(cause, Some(actor)))
        .register_fn("next_turn", || change(|table, _| table.next_turn(None)))
        .register_fn("win", win)
        .register_fn("tie", |text: &str| change(|table, _| end(table, None, text)))
        .register_fn("say", |text: &str| {
            charge(text.len() as u64);
            change(|table, _| table.say(text))
        })
        .register_fn("require", |holds: bool, otherwise: &str| {
            play(|table, cast| table.require(&cast.cause, holds, format_args!("{otherwise}")))
        });
}

/// Says why the changes that follow come about, and whose doing they are. Gives back the cause that it replaces.
fn because(cause: &str, actor: Option<UnitRef>) -> Scripted<String> {
    play(|_, cast| {
        if let Some(UnitRef(actor)) = actor {
            (cast.actor, cast.target) = (Some(actor), None);
        }
        Ok(std::mem::replace(&mut cast.cause, cause.into()).into())
    })
}

fn in_range(number: i64) -> Scripted<i64> {
    if number.unsigned_abs() <= LARGEST {
        Ok(number)
    } else {
        Err(mistake(format_args!("{number} is beyond {LARGEST}")))
    }
}

fn set_property(unit: &mut UnitRef, name: &str, value: Dynamic) -> Scripted {
    if super::looking::FIXED.contains(&name) {
        // After `unit.name.to_upper()`, Rhai offers the value back.
        let is_same = look(|state| {
            Ok(super::looking::property(state, unit.within(state)?, name)?.to_string() == value.to_string())
        })?;
        return if is_same { Ok(()) } else { Err(mistake(format_args!("a unit's `{name}` cannot be set"))) };
    }
    let unit = unit.0.clone();
    if let Ok(number) = value.as_int() {
        let number = in_range(number)?;
        return change(|table, cast| table.set_stat(&unit, name, number, &cast.why(&unit)));
    }
    let to = value.as_immutable_string_ref().map_err(|_| wrong_kind("a whole number or text", &value))?;
    if look(|state| Ok(state.unit(&unit).and_then(|unit| unit.traits.get(name)).map_or("", |own| own) == to.as_str()))?
    {
        return Ok(());
    }
    change(|table, _| table.emit(Event::TraitSet { unit, name: name.into(), to: to.as_str().into() }))
}

fn set_tag(unit: &UnitRef, tag: &str, on: bool) -> Scripted {
    change(|table, cast| table.set_tag(&unit.0, tag, on, &cast.why(&unit.0)))
}

fn remove(unit: UnitRef, fate: &str) -> Scripted {
    if !look(|state| Ok(unit.within(state)?.in_play()))? {
        return Ok(());
    }
    change(|table, cast| table.remove_unit(&unit.0, fate, cast.why(&unit.0).by.as_ref()))
}

fn set_track(name: &str, to: i64) -> Scripted {
    let to = in_range(to)?;
    change(|table, cast| table.set_track(name, to, &cast.cause))
}

fn win(whose: Dynamic, text: &str) -> Scripted {
    let id = party(&whose)?;
    let side = look(|state| state.side_of(&id).cloned().ok_or_else(|| missing("side", &id, state.side_ids())))?;
    change(|table, _| end(table, Some(&side), text))
}

/// The first result stands.
fn end(table: &mut crate::referee::Table, winner: Option<&str>, text: &str) {
    if table.state().result.is_none() {
        table.end(winner, text);
    }
}

/// The extras, besides `by` and `at`, are the moment's facts.
fn happened(what: &str, extras: Map) -> Scripted {
    let extras = Extras::read(extras, None)?;
    let facts = extras.map.iter().map(|(name, fact)| Ok((name.as_str(), from_script(fact)?)));
    let facts: Pairs<_> = facts.collect::<Scripted<_>>()?;
    change(|table, cast| {
        let (actor, target) = extras.parties(cast);
        table.happened(|| Beat { what: what.into(), actor, target, facts });
    })
}
