//! Who has won, and the counter-attack.

use super::battle::{Battle, GERMANS, SOVIETS, achtung_track, is_fighting};
use super::building::{NEXT_DOOR, Plan};
use super::element::Element;
use super::keys::{COUNTERATTACK, FULL, GRENADE, MEN, SCHNELL, TOMMIES};
use super::numbers::Rattenkrieg;
use super::turn::lapse;
use crate::event::{Beat, Event};
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Step, Table, Why};
use crate::rules::{Place, Unit};
use crate::state::State;
use crate::text::Id;

impl Rattenkrieg {
    /// Ends the game if a side has won, or begins the counter-attack. True if it did either.
    pub(super) fn judge(&self, table: &mut Table) -> Step<bool> {
        for unit in UnitHandle::all(table.state(), |unit| is_fighting(unit) && unit.schnell() == 0) {
            self.destroy(table, &unit, &Why::new("spent"));
        }
        let state = table.state();
        let (attacker, defender) = (state.attacker(), state.defender());
        if state.result.is_some() || state.turn == 0 {
            return Ok(false);
        }
        if state.units_of(attacker).next().is_none() || state.achtung(attacker) == 0 {
            let text = format!("The {} had nothing left to attack with.", state.name_of(attacker));
            table.happened(|| Beat::new("attack_spent").by(attacker));
            table.end(Some(defender), text);
            return Ok(true);
        }
        if !is_cleared(state) {
            return Ok(false);
        }
        let (name, turn) = (Id::new(state.name_of(attacker)), state.turn);
        table.happened(|| Beat::new("cleared").by(attacker));
        if *attacker == SOVIETS {
            table.end(Some(attacker), format_args!("The {name} took the building back in turn {turn}."));
        } else if self.chooses_to_counterattack(table)? {
            self.counterattack(table);
        } else {
            table.end(Some(attacker), format_args!("The {name} cleared the building in turn {turn}."));
        }
        Ok(true)
    }

    fn chooses_to_counterattack(&self, table: &mut Table) -> Step<bool> {
        let text = format_args!("The building is clear. Do the Soviets counter-attack from next door?");
        Ok(self.is_next_door_held(table.state())
            && table.yes_or_no(Ask::choice("counterattack", text).by(&SOVIETS), Guess::Offer(true))?)
    }

    /// The sides change roles, and fresh teams form up next door.
    fn counterattack(&self, table: &mut Table) {
        let (rule, state) = (&self.numbers.counterattack, table.state());
        let room = state.board.rooms.iter().find(|room| room.kind == NEXT_DOOR).map(|room| room.id.clone());
        let ids = (1..).map(|number| (number, Id::from(format!("fresh{number}"))));
        let ids: Vec<_> = ids.filter(|(_, id)| state.unit(id).is_none()).take(rule.teams.max(0) as usize).collect();
        let achtung = state.achtung(&SOVIETS).max(state.achtung(&GERMANS) + self.numbers.achtung.lead);
        lapse(table);
        COUNTERATTACK.set(table, i64::from(table.state().turn.max(1)));
        table.begin_phase("counter-attack", Some(&SOVIETS));
        table.happened(|| Beat::new("counterattack").by(&SOVIETS).with("teams", ids.len() as i64));
        achtung_track(&SOVIETS).set(table, achtung, "counterattack");
        table.say(format_args!("The Soviets are now the attackers, with ACHTUNG! {achtung}."));
        for (number, id) in ids {
            let ordinal = ["First", "Second", "Third", "Fourth"].get(number - 1);
            let name = ordinal.map_or_else(|| format!("Storm group {number}"), |nth| format!("{nth} storm group"));
            table.say(format_args!("{name} ({id}) forms up next door."));
            let place = room.clone().map(Place::Named);
            let team = Unit { id, name: name.into(), side: Some(SOVIETS.clone()), place, ..Unit::default() }
                .with_default(MEN, rule.men)
                .with_default(SCHNELL, rule.schnell)
                .with_default(FULL, rule.schnell)
                .with_default(TOMMIES, rule.tommies)
                .with_default(GRENADE, rule.grenades);
            table.emit(Event::UnitAdded(Box::new(team)));
        }
    }
}

/// No defender is left inside, and the attacker has gone in or has nobody left to fight.
fn is_cleared(state: &State) -> bool {
    let plan = Plan::of(state);
    let mut defenders = state.units_of(state.defender()).peekable();
    let has_gone_in = || state.units_of(state.attacker()).any(|unit| !plan.is_outside(unit));
    defenders.peek().is_none() || (defenders.all(|unit| plan.is_outside(unit)) && has_gone_in())
}

pub(super) fn run_out_of_time(table: &mut Table) {
    let (state, defender) = (table.state(), table.state().defender());
    let text = format!("The {} still had a foothold after turn {}.", state.name_of(defender), state.turn);
    table.happened(|| Beat::new("held_out").by(defender));
    table.end(Some(defender), text);
}
