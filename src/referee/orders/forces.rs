//! Table commands for sides and units.

use super::credit::Credit;
use super::effects::{Change, Effect, apply_all, stat_named};
use super::{Done, exactly, new_id, next_word, nothing_more, restate_unreserved};
use crate::error::{Error, Result};
use crate::event::{Event, Meaning};
use crate::referee::unit_names::{self, is_called, next_actor};
use crate::referee::values::whole_number;
use crate::referee::words::{as_word, in_quotes};
use crate::referee::{Table, Words};
use crate::rules::{LARGEST, Side, Unit};
use crate::state::UnitKind;
use crate::text::{self, Id, candidates, capitalised, resolve, with_plain_minus};

pub(super) fn side(table: &mut Table, mut words: Words) -> Done {
    let typed_id = next_word(&mut words, "the side's short name")?;
    let id = new_id("side", &typed_id)?;
    let name = Some(words.name()).filter(|name| !name.is_empty()).unwrap_or_else(|| name_from(&typed_id));
    if id == "draw" || table.state().side(&id).is_some() {
        return Err(taken("side", &id).into());
    }
    table.restate(format_args!("side {id} {}", in_quotes(&name)));
    add_side(table, id, &name);
    Ok(())
}

/// The name of something that was given only a short one. `StuG` and `HQ` keep their capitals.
pub(super) fn name_from(typed_id: &str) -> String {
    const LONGEST_INITIALS: usize = 4;
    let is_shouted = !typed_id.contains(char::is_lowercase) && typed_id.chars().count() > LONGEST_INITIALS;
    capitalised(&if is_shouted { typed_id.to_lowercase() } else { typed_id.to_owned() })
}

fn add_side(table: &mut Table, id: Id, name: &str) {
    table.say(format_args!("Side {id}: {name}."));
    table.emit(Event::SideAdded(Side { id, name: name.into() }));
}

pub(super) fn taken(what: &str, id: &str) -> Error {
    Error::input(format_args!("`{id}` is taken, so it cannot name a new {what}"))
        .with_hint(format_args!("pick another short name, such as {id}2; `rename` and `set` change what exists"))
}

/// A side that exists. The first two need no declaring: naming them is enough.
pub(super) fn side_named_or_new(table: &mut Table, word: &str) -> Result<Id> {
    if !table.is_stored && table.state().sides.iter().any(|side| is_called(side, word)) {
        return unit_names::side_named(word, table.state());
    }
    let sides: Vec<&str> = table.state().side_ids().collect();
    let is_new = candidates(word, sides.clone()).is_empty() && text::near_miss(word, sides.clone()).is_none();
    if !is_new || sides.len() >= 2 || word.eq_ignore_ascii_case("draw") {
        return unit_names::side_named(word, table.state());
    }
    let id = new_id("side", word)?;
    add_side(table, id.clone(), &capitalised(&id));
    Ok(id)
}

fn next_unit(words: &mut Words, table: &Table) -> Result<Unit> {
    let id = unit_names::next_unit(words, table)?;
    Ok(table.state().unit(&id).cloned().unwrap_or_default())
}

/// Restates a command as `stated` and its credit, and applies its effects.
fn change(table: &mut Table, stated: &str, unit: &Unit, effects: &[Effect], mut credit: Credit) -> Done {
    if effects.iter().any(|effect| effect.is_loss(unit, table.state())) {
        credit.withhold_from_miss(&unit.id, table);
    }
    table.restate(format_args!("{stated}{credit}"));
    apply_all(table, &unit.id, &effects.iter().collect::<Vec<_>>(), &credit)
}

pub(super) fn set(table: &mut Table, mut words: Words) -> Done {
    let unit = next_unit(&mut words, table)?;
    let word = next_word(&mut words, "the stat")?;
    let (words, credit) = Credit::split_off(words, table)?;
    let (stat, value) = match word.split_once('=') {
        Some((stat, value)) => nothing_more(words).map(|()| (stat, value.to_owned()))?,
        None => (word.as_str(), Words::new(words.rest().trim_start_matches("= ")).name()),
    };
    if value.is_empty() {
        return Err(Error::input("the new value is missing").into());
    }
    if stat.eq_ignore_ascii_case("side") {
        let side = side_named_or_new(table, &value)?;
        table.restate(format_args!("set {} side {side}", unit.id));
        table.say(format_args!("{}: side {side}.", unit.name));
        table.emit(Event::UnitJoined { unit: unit.id, side });
        return Ok(());
    }
    let (stat, mark) = match exactly(stat) {
        Some(stat) => (new_id("stat", stat)?, "!"),
        None => (stat_named(stat, &unit, table.state())?, ""),
    };
    let is_number =
        value.parse::<i128>().is_ok() || (!table.is_stored && with_plain_minus(&value).parse::<i128>().is_ok());
    if is_number || unit.stats.get(&stat).is_some() {
        let to = whole_number(&value, -LARGEST, LARGEST)?;
        let stated = format!("set {} {stat}{mark} {to}", unit.id);
        return change(table, &stated, &unit, &[Effect::set(stat, to, !mark.is_empty())], credit);
    }
    table.restate(format_args!("set {} {stat}{mark} {}", unit.id, as_word(&value)));
    table.say(format_args!("{}: {stat} {value}.", unit.name));
    table.emit(Event::TraitSet { unit: unit.id, name: stat, to: value.into() });
    Ok(())
}

pub(super) fn adjust(table: &mut Table, words: Words) -> Done {
    let (mut words, credit) = Credit::split_off(words, table)?;
    let unit = next_unit(&mut words, table)?;
    let stat = stat_named(&next_word(&mut words, "the stat")?, &unit, table.state())?;
    let amount = whole_number(&next_word(&mut words, "the change")?, -LARGEST, LARGEST)?;
    nothing_more(words)?;
    let stated = format!("adjust {} {stat} {amount:+}", unit.id);
    change(table, &stated, &unit, &[Change::Adjust { stat, change: amount }.into()], credit)
}

pub(super) fn tag(table: &mut Table, words: Words) -> Done {
    let (mut words, credit) = Credit::split_off(words, table)?;
    let unit = next_unit(&mut words, table)?;
    let mut effects: Vec<Effect> = Vec::new();
    for word in std::iter::once(next_word(&mut words, "the tag")?).chain(words).map(|word| with_plain_minus(&word)) {
        let effect = Effect::tag(word.trim_start_matches(['+', '-']), !word.starts_with('-'), &unit, table.state())?;
        effects.push(effect.unmarked_if_plain(&[&unit], effects.iter(), table.state()));
    }
    let stated = effects.iter().fold(format!("tag {}", unit.id), |line, effect| format!("{line} {effect}"));
    change(table, &stated, &unit, &effects, credit)
}

pub(super) fn kind(table: &mut Table, mut words: Words) -> Done {
    let unit = next_unit(&mut words, table)?;
    let word = resolve("kind", &next_word(&mut words, "its kind")?, UnitKind::ALL.map(UnitKind::word))?;
    nothing_more(words)?;
    restate_unreserved(table, "kind", format_args!("{} {word}", unit.id));
    table.say(format_args!("{}: {word}.", unit.name));
    UnitKind::named(word).into_iter().for_each(|kind| table.emit(Event::KindSet { unit: unit.id.clone(), kind }));
    Ok(())
}

pub(super) fn rename(table: &mut Table, mut words: Words) -> Done {
    let state = table.state();
    // In `rename baker Section`, the last word is the new name even if the unit is Baker Section.
    let mut after = words;
    let id = match next_actor(&mut after, table)? {
        _ if after.rest().is_empty() => unit_names::actor_named(&next_word(&mut words, "the unit")?, state)?,
        id => {
            words = after;
            id
        }
    };
    if words.rest().starts_with("to ") {
        words.next();
    }
    let (from, to) = (Id::new(state.name_of(&id)), Id::from(words.name()));
    if to.is_empty() {
        return Err(Error::input("the new name is missing").into());
    }
    table.restate(format_args!("rename {id} {}", in_quotes(&to)));
    table.say(format_args!("{from} is now {to}."));
    let is_unit = table.state().unit(&id).is_some();
    table.emit(if is_unit {
        Event::UnitRenamed { unit: id, from, to }
    } else {
        Event::SideAdded(Side { id, name: to })
    });
    Ok(())
}

pub(super) fn remove(table: &mut Table, words: Words) -> Done {
    let (mut words, mut credit) = Credit::split_off(words, table)?;
    let unit = next_unit(&mut words, table)?;
    if let Some(fate) = &unit.fate {
        let error = Error::input(format_args!("{} is already out of play ({fate})", unit.id));
        return Err(error.with_hint(format_args!("`return {}` brings it back", unit.id)).into());
    }
    let typed = words.name().to_lowercase();
    let fate = match candidates(&typed, ["destroyed", "routed", "captured", "killed", "withdrawn", "surrendered"])[..] {
        _ if typed.is_empty() => "removed",
        [fate] => fate,
        _ => &typed,
    };
    credit.withhold_from_miss(&unit.id, table);
    table.restate(format_args!("remove {} {}{credit}", unit.id, as_word(fate)));
    let why = credit.record(&unit.id, table);
    table.remove_unit(&unit.id, fate, why.by.as_ref());
    table.say_with(|state| format!("{} is out of play: {fate}{}.", unit.name, credit.told(state)));
    Ok(())
}

pub(super) fn meaning(table: &mut Table, mut words: Words) -> Done {
    let name = new_id("stat", &next_word(&mut words, "the stat or tag")?)?;
    let word = resolve("meaning", &next_word(&mut words, "its meaning")?, Meaning::ALL.map(Meaning::word))?;
    nothing_more(words)?;
    let meaning = Meaning::named(word).unwrap_or(Meaning::Clears);
    let told = match meaning {
        Meaning::Losses => "is strength: losses come off it",
        Meaning::Bad => "is harm: more is worse",
        Meaning::Good => "is good to have",
        Meaning::Clears => "clears at the end of each turn",
    };
    table.restate(format_args!("stat {name} {word}"));
    table.say(format_args!("`{name}` {told}."));
    table.emit(Event::MeaningSet { name, meaning });
    Ok(())
}
