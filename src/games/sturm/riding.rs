//! Infantry riding on vehicles.

use super::ground::Destination;
use super::keys::{MOUNTED, RIDING};
use super::numbers::Sturm;
use super::orders::spend;
use super::troops::Troop;
use crate::error::Error;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Step, Table, Why};
use crate::rules::{Length, Unit};
use crate::state::State;
use crate::text::{Id, counted};

impl Sturm {
    /// The friendly vehicles that have room and are not known to be out of reach.
    pub(super) fn lifts<'a>(&self, state: &'a State, rider: &'a Unit) -> impl Iterator<Item = &'a Unit> {
        let reach = self.numbers.riding.reach;
        state.units.iter().filter(move |unit| {
            unit.is_revealed()
                && unit.is_vehicle()
                && unit.side == rider.side
                && !state.units.iter().any(|other| other.rides(&unit.id))
                && Self::known_range(state, rider, unit).is_none_or(|range| range <= reach)
        })
    }

    pub(super) fn mount(&self, table: &mut Table, who: &UnitHandle, vehicle: Option<&Id>) -> Step {
        if who.now(table).is_vehicle() || who.has_tag(table, MOUNTED) {
            return Err(table.refuse(Error::input(format_args!("only a unit on foot can mount, and {who} is not"))));
        }
        spend(table, who, 1, format_args!("mounting takes one"))?;
        table.require("mount", !who.now(table).is_gun(), format_args!("a gun cannot ride, but it can limber"))?;
        let lifts: Vec<Id> = self.lifts(table.state(), who.now(table)).map(|unit| unit.id.clone()).collect();
        let reach = self.numbers.riding.reach;
        let vehicle = match (vehicle, lifts.first()) {
            (Some(vehicle), _) => vehicle.clone(),
            (None, Some(first)) => {
                let text = format_args!("Which vehicle does {who} mount?");
                table.one_of(Ask::choice("vehicle", text).by(&who.id), &lifts, Guess::Offer(first.clone()))?
            }
            (None, None) => {
                let error = Error::input(format_args!("{who} has no vehicle with room within {reach}\""));
                return Err(table.refuse(
                    error.with_hint(format_args!("move it closer, or type `force mount {} VEHICLE`", who.id)),
                ));
            }
        };
        let vehicle = UnitHandle::require_in_play(table, &vehicle)?;
        if !vehicle.now(table).is_vehicle() {
            return Err(table.refuse(Error::input(format_args!("{vehicle} is not a vehicle"))));
        }
        let no_lift = format_args!("{vehicle} must be a friend, with no riders, within {reach}\" of {who}");
        table.require("mount", lifts.contains(&vehicle.id), no_lift)?;
        table.acted(|| Beat::new("mount").by(&who.id).at(&vehicle.id));
        let unit = vehicle.now(table);
        let aboard = Destination { point: self.whereabouts(table.state(), unit), is_known: unit.point().is_some() };
        self.shift(table, who, aboard, Length(0), "mount");
        who.set_tag(table, MOUNTED, true, &Why::new("mount"));
        who.set_trait(table, RIDING, &vehicle.id);
        table.say(format_args!("{who} climbs aboard {vehicle}."));
        Ok(())
    }

    pub(super) fn dismount(table: &mut Table, who: &UnitHandle) -> Step {
        if !who.has_tag(table, MOUNTED) {
            return Err(table.refuse(Error::input(format_args!("{who} is not mounted"))));
        }
        spend(table, who, 1, format_args!("dismounting takes one"))?;
        table.acted(|| Beat::new("dismount").by(&who.id));
        Self::get_down(table, who, &Why::new("dismount"));
        table.say(format_args!("{who} dismounts."));
        Ok(())
    }

    pub(super) fn throw_riders(&self, table: &mut Table, vehicle: &UnitHandle, why: &Why) {
        for rider in UnitHandle::all(table.state(), |unit| unit.rides(&vehicle.id)) {
            let hits = self.numbers.riding.thrown_hits;
            table.happened(|| Beat::new("thrown").by(&rider.id).at(&vehicle.id));
            Self::get_down(table, &rider, why);
            table.say(format_args!("{rider} is thrown off, with {}.", counted(hits, "hit", "hits")));
            self.take_hits(table, &rider, hits, why);
        }
    }

    pub(super) fn get_down(table: &mut Table, who: &UnitHandle, why: &Why) {
        if who.has_tag(table, MOUNTED) {
            who.set_tag(table, MOUNTED, false, why);
            who.clear_trait(table, RIDING);
        }
    }
}
