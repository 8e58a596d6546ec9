//! Bringing units into the game: the player's own forces, and markers as they are turned over.

use super::cards::{MARKERS, Quality};
use super::keys::{ARMOR, HEAVY, MARKER, MUSTERED, QUALITY, RANGE, STRENGTH, TANK_RANGE, TYPE};
use super::numbers::{Sturm, Usual};
use super::troops::{Battle, INFANTRY, TANK, Troop};
use crate::error::Error;
use crate::event::{Beat, Event};
use crate::games::common::{Trait, UnitHandle};
use crate::referee::{Draw, Step, Table, Why};
use crate::rules::{Card, Slot, Unit, Value};
use crate::state::State;
use crate::text::{Id, resolve};

impl Sturm {
    pub(super) fn quality(&self, unit: &Unit) -> Quality {
        if unit.is_hidden() { Quality::Hidden } else { self.quality_at(unit.written_strength()) }
    }

    pub(super) fn quality_at(&self, strength: i64) -> Quality {
        match strength {
            strength if strength >= self.numbers.quality.crack => Quality::Crack,
            strength if strength >= self.numbers.quality.veteran => Quality::Veteran,
            _ => Quality::Green,
        }
    }

    pub(super) fn require_forces(table: &mut Table) -> Step {
        let state = table.state();
        let sides = [state.attacker(), state.defender()];
        let stray = state.units.iter().find(|unit| unit.in_play() && !sides.iter().any(|side| unit.is_on(side)));
        let error = match (stray, sides.iter().find(|side| state.units_of(side).next().is_none())) {
            (Some(Unit { id, .. }), _) => Error::input(format_args!("{id} is on neither side"))
                .with_hint(format_args!("type `set {id} side {}` or `set {id} side {}`", sides[0], sides[1])),
            (None, Some(side)) => Error::input(format_args!("the {} have no units yet", state.name_of(side)))
                .with_hint(format_args!(
                    "add some, as in `unit tank1 side={side} type=tank`, or `unit h1 side={side} +marker`"
                )),
            (None, None) => return Ok(()),
        };
        Err(table.refuse(error))
    }

    /// Gives any new units the stats that the player left out.
    pub(super) fn muster(&self, table: &mut Table) -> Step {
        let count = table.state().units.len() as i64;
        if MUSTERED.get(table.state()) != count {
            UnitHandle::all(table.state(), Unit::is_revealed).iter().try_for_each(|unit| self.equip(table, unit))?;
            MUSTERED.set(table, count);
        }
        Ok(())
    }

    fn equip(&self, table: &mut Table, who: &UnitHandle) -> Step {
        let unit = who.now(table);
        let usual = self.types.iter().find(|(kind, _)| unit.get(TYPE) == Some(kind));
        if usual.is_some_and(|(_, usual)| usual.are_all_on(unit)) {
            return Ok(());
        }
        let unit = unit.clone();
        let mut word = |key: Trait, otherwise: &str, words: Vec<&str>| {
            let name = key.name();
            let found = resolve(name, unit.get(key).map_or(otherwise, Id::as_str), words).map(Id::new);
            table
                .accept(found.map_err(|error| error.with_detail(format_args!("`set {} {name} …` changes it", unit.id))))
        };
        let likeliest = if unit.get(ARMOR) > 0 { TANK } else { INFANTRY };
        let kind = word(TYPE, likeliest, self.types.iter().map(|(kind, _)| kind.as_str()).collect())?;
        let strength = match word(QUALITY, "veteran", vec!["green", "veteran", "crack"])?.as_str() {
            "green" => self.numbers.quality.veteran - 1,
            "veteran" => self.numbers.quality.veteran,
            _ => self.numbers.quality.crack,
        };
        let Some((_, usual)) = self.types.iter().find(|(own, _)| *own == kind) else { return Ok(()) };
        let equipped = usual.give_to(unit.with_trait(TYPE, &kind).without_trait(QUALITY), strength);
        table.say(format_args!("{who}: {}.", self.described(&equipped)));
        table.new_line();
        // Stats that a unit starts with are no gain, so it is described afresh and not changed.
        table.emit(Event::UnitAdded(Box::new(equipped)));
        Ok(())
    }

    /// Such as "veteran tank, range 15, armor 10".
    fn described<'a>(&self, unit: &'a Unit) -> impl std::fmt::Display + 'a {
        let quality = self.quality(unit).word();
        std::fmt::from_fn(move |f| {
            write!(f, "{quality} {}, range {}", unit.kind(), unit.get(RANGE).unwrap_or(0))?;
            if let Some(range) = unit.get(TANK_RANGE) {
                write!(f, " ({range} against tanks)")?;
            }
            if unit.get(ARMOR) > 0 { write!(f, ", armor {}", unit.get(ARMOR)) } else { Ok(()) }
        })
    }

    /// Turns a marker over, and returns the unit that it is. A dummy is removed.
    pub(super) fn turn_over(
        &self,
        table: &mut Table,
        marker: &UnitHandle,
        cause: &'static str,
    ) -> Step<Option<UnitHandle>> {
        if marker.get(table, STRENGTH).is_some() {
            // The player has already said what it is.
            marker.set_tag(table, MARKER, false, &Why::new(cause));
            table.say(format_args!("{marker} is turned over."));
        } else if let Some(card) =
            Self::identify(table, marker)?.filter(|card| card.facts.get(STRENGTH.name()).is_some())
        {
            let unit = unit_on(&card, marker.now(table), table.state());
            table.say(format_args!("{marker} is turned over: {}, {}.", unit.name, self.described(&unit)));
            table.emit(Event::UnitRevealed(Box::new(unit)));
        } else {
            table.happened(|| Beat::new("false_alarm").by(&marker.id).with("cause", cause));
            table.say(format_args!("{marker} is only a dummy: take it off."));
            table.remove_unit(&marker.id, "dummy", None);
            return Ok(None);
        }
        let unit = UnitHandle::at(table.state(), marker.index);
        self.equip(table, &unit)?;
        let quality = self.quality(unit.now(table)).word();
        table.happened(|| Beat::new("revealed").by(&unit.id).with("cause", cause).with("quality", quality));
        Ok(Some(unit))
    }

    /// The marker's card. Any markers beyond the number of cards are dummies.
    fn identify(table: &mut Table, marker: &UnitHandle) -> Step<Option<Card>> {
        let Some(deck) = table.state().decks.get(MARKERS) else { return Ok(None) };
        let id = match deck.slot(&marker.id).map(|dealt| dealt.card.clone()) {
            Some(Some(turned)) => turned,
            None if deck.left() == 0 => return Ok(None),
            dealt => {
                if dealt.is_none() {
                    let slots = vec![Slot { id: marker.id.clone(), place: None }];
                    table.emit(Event::CardsDealt { deck: MARKERS.into(), slots });
                }
                let text = format_args!("Turn {marker} over. What is it?");
                table.draw(Draw::new("marker", MARKERS, text).in_slot(&marker.id).by(&marker.id))?
            }
        };
        Ok(table.state().decks.get(MARKERS).and_then(|deck| deck.card(&id)).cloned())
    }
}

/// An armor of 0 is not worth writing down, nor a range against tanks that is no different.
impl Usual {
    fn are_all_on(&self, unit: &Unit) -> bool {
        !unit.lacks(STRENGTH)
            && !unit.lacks(RANGE)
            && (self.tank_range == self.range || !unit.lacks(TANK_RANGE))
            && (self.armor <= 0 || !unit.lacks(ARMOR))
    }

    fn give_to(&self, unit: Unit, strength: i64) -> Unit {
        let mut unit = unit.with_default(STRENGTH, strength).with_default(RANGE, self.range);
        if self.tank_range != self.range {
            unit = unit.with_default(TANK_RANGE, self.tank_range);
        }
        if self.armor > 0 {
            unit = unit.with_default(ARMOR, self.armor);
        }
        unit
    }
}

/// The card names its own stats and traits, so they have no keys.
fn unit_on(card: &Card, marker: &Unit, state: &State) -> Unit {
    let mut unit = Unit { name: unused_name(card.label(), state), ..marker.clone() }.with_tag(MARKER, false);
    for (name, fact) in card.facts.iter() {
        match fact {
            Value::Number(number) => unit.stats.set(name, *number),
            Value::Text(word) => unit.traits.set(name, word.clone()),
            Value::Flag(true) if name == HEAVY.name() => unit.tags.push(name.clone()),
            _ => {}
        }
    }
    unit
}

/// "SS squad", then "2nd SS squad", and so on.
fn unused_name(name: &Id, state: &State) -> Id {
    match 1 + state.units.iter().filter(|unit| unit.name.ends_with(name.as_str())).count() {
        1 => name.clone(),
        2 => format!("2nd {name}").into(),
        3 => format!("3rd {name}").into(),
        nth => format!("{nth}th {name}").into(),
    }
}
