//! What losing a fight costs: SCHNELL!, men and ground.

use super::battle::{Battle, achtung_track, casualties_track};
use super::building::{Plan, the};
use super::element::Element;
use super::keys::{HOLD, MEN, SCHNELL};
use super::numbers::Rattenkrieg;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Step, Table, Why};
use crate::rules::Place;
use crate::text::{Id, counted};
use std::fmt::{self};

impl Rattenkrieg {
    pub(super) fn suffer(&self, table: &mut Table, unit: &UnitHandle, loss: i64, why: &Why) {
        let before = unit.now(table).schnell();
        let men = unit.now(table).men();
        unit.set_tag(table, HOLD, false, why);
        if loss >= before {
            return self.destroy(table, unit, why);
        }
        let hit = loss.checked_div(self.numbers.fight.points_a_man).unwrap_or_default().min(men - 1).max(0);
        unit.set(table, SCHNELL, before - loss, why);
        lose_men(table, unit, hit, why);
        let and_men =
            fmt::from_fn(|f| if hit > 0 { write!(f, " and loses {}", counted(hit, "man", "men")) } else { Ok(()) });
        table.say(format_args!("{} drops to SCHNELL! {}{and_men}.", unit.name, before - loss));
    }

    pub(super) fn destroy(&self, table: &mut Table, unit: &UnitHandle, why: &Why) {
        unit.set(table, SCHNELL, 0, why);
        lose_men(table, unit, unit.now(table).men(), why);
        table.say(format_args!("{} is destroyed.", unit.name));
        self.lose_element(table, unit, "destroyed", why);
    }

    fn lose_element(&self, table: &mut Table, unit: &UnitHandle, fate: &str, why: &Why) {
        table.remove_unit(&unit.id, fate, why.by.as_ref());
        let Some(side) = &unit.now(table).side.clone() else { return };
        let achtung = (table.state().achtung(side) - self.numbers.achtung.per_element).max(0);
        achtung_track(side).set(table, achtung, fate);
        table.say_with(|state| format!("The {} are down to ACHTUNG! {achtung}.", state.name_of(side)));
    }

    /// The beaten fall back together, by choice the way that they `came`, or surrender if they are cut off.
    pub(super) fn give_ground(&self, table: &mut Table, beaten: &[UnitHandle], came: Option<&Id>, why: &Why) -> Step {
        let Some(first) = beaten.first() else { return Ok(()) };
        let plan = Plan::of(table.state());
        let ways: Vec<Id> =
            self.open_rooms(table.state(), &plan, first.now(table)).map(|way| plan.rooms()[way].id.clone()).collect();
        let best = self.safest_room(table.state(), &plan, first.now(table)).map(|way| &plan.rooms()[way].id);
        let way = match came.filter(|came| ways.contains(came)).or(best) {
            Some(best) => {
                let ask = format_args!("Where does {} fall back to?", first.name);
                Some(table.one_of(Ask::choice("retreat", ask).by(&first.id), &ways, Guess::Offer(best.clone()))?)
            }
            None => None,
        };
        let room = way.and_then(|way| plan.rooms().iter().find(|room| room.id == way));
        // A sketch may not show every door.
        let ask = format_args!("Has {} another way out?", first.name);
        let escapes = room.is_some()
            || (table.state().is_sketching()
                && table.yes_or_no(Ask::observation("way_out", ask).by(&first.id), Guess::Assume(true))?);
        for unit in beaten {
            unit.set_tag(table, HOLD, false, why);
            if !escapes {
                table.say(format_args!("{} is cut off, and surrenders.", unit.name));
                self.lose_element(table, unit, "surrendered", why);
                continue;
            }
            table.move_unit(&unit.id, room.map(|room| Place::Named(room.id.clone())), None, "retreat");
            match room {
                Some(room) => table.say(format_args!("{} falls back to {}.", unit.name, the(room))),
                None => table.say(format_args!("{} gets away.", unit.name)),
            }
        }
        Ok(())
    }
}

fn lose_men(table: &mut Table, unit: &UnitHandle, hit: i64, why: &Why) {
    if let Some(side) = &unit.now(table).side.clone().filter(|_| hit > 0) {
        unit.adjust(table, MEN, -hit, why);
        casualties_track(side).adjust(table, hit, &why.cause);
    }
}
