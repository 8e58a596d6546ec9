//! Infantry riding on vehicles.

use super::ground::Destination;
use super::numbers::Sturm;
use super::orders::{in_play, spend};
use super::troops::{MOUNTED, RIDING, Troop, Who, those};
use crate::error::Error;
use crate::event::{Beat, Event};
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

    pub(super) fn mount(&self, table: &mut Table, who: &Who, vehicle: Option<&Id>) -> Step {
        if who.unit(table).is_vehicle() || who.unit(table).has(MOUNTED) {
            return Err(table.refuse(Error::input(format_args!("only a unit on foot can mount, and {who} is not"))));
        }
        spend(table, who, 1, format_args!("mounting takes one"))?;
        table.require("mount", !who.unit(table).is_gun(), format_args!("a gun cannot ride, but it can `limber`"))?;
        let lifts: Vec<Id> = self.lifts(table.state(), who.unit(table)).map(|unit| unit.id.clone()).collect();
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
        let vehicle = in_play(table, &vehicle)?;
        if !vehicle.unit(table).is_vehicle() {
            return Err(table.refuse(Error::input(format_args!("{vehicle} is not a vehicle"))));
        }
        let no_lift = format_args!("{vehicle} must be a friend, with no riders, within {reach}\" of {who}");
        table.require("mount", lifts.contains(&vehicle.id), no_lift)?;
        table.acted(|| Beat::new("mount").by(&who.id).at(&vehicle.id));
        let unit = vehicle.unit(table);
        let aboard = Destination { point: self.whereabouts(table.state(), unit), is_known: unit.point().is_some() };
        self.shift(table, who, aboard, Length(0), "mount");
        table.set_tag(&who.id, MOUNTED, true, &Why::new("mount"));
        table.emit(Event::TraitSet { unit: who.id.clone(), name: RIDING.into(), to: vehicle.id.clone() });
        table.say(format_args!("{who} climbs aboard {vehicle}."));
        Ok(())
    }

    pub(super) fn dismount(table: &mut Table, who: &Who) -> Step {
        if !who.unit(table).has(MOUNTED) {
            return Err(table.refuse(Error::input(format_args!("{who} is not mounted"))));
        }
        spend(table, who, 1, format_args!("dismounting takes one"))?;
        table.acted(|| Beat::new("dismount").by(&who.id));
        Self::get_down(table, who, &Why::new("dismount"));
        table.say(format_args!("{who} dismounts."));
        Ok(())
    }

    pub(super) fn throw_riders(&self, table: &mut Table, vehicle: &Who, why: &Why) {
        for rider in those(table.state(), |unit| unit.rides(&vehicle.id)) {
            let hits = self.numbers.riding.thrown_hits;
            table.happened(|| Beat::new("thrown").by(&rider.id).at(&vehicle.id));
            Self::get_down(table, &rider, why);
            table.say(format_args!("{rider} is thrown off, with {}.", counted(hits, "hit", "hits")));
            self.take_hits(table, &rider, hits, why);
        }
    }

    pub(super) fn get_down(table: &mut Table, who: &Who, why: &Why) {
        if who.unit(table).has(MOUNTED) {
            table.set_tag(&who.id, MOUNTED, false, why);
            table.emit(Event::TraitSet { unit: who.id.clone(), name: RIDING.into(), to: Id::default() });
        }
    }
}
