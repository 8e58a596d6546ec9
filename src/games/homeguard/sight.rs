//! Which enemies a platoon has to reckon with: measured where there are positions, and remembered where not.

use smallvec::SmallVec;

use super::keys::{MEN, NUNS, SEATS};
use super::numbers::HomeGuard;
use super::platoon::{Done, Platoon, men_in, mid};
use crate::error::Error;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Step, Table};
use crate::rules::{Length, Point, Unit};
use crate::state::State;
use crate::text::Id;

const SPOTTED: &str = "spotted";

pub(super) type Ids = SmallVec<[Id; 4]>;

/// Whether it is on a side, and not on a platoon's.
pub(super) fn is_hostile(unit: &Unit) -> bool {
    unit.side.as_ref().is_some_and(|side| SEATS.iter().all(|seat| seat.side != *side))
}

/// Whether it is hostile, and still in play.
pub(super) fn is_enemy(unit: &Unit) -> bool {
    unit.in_play() && is_hostile(unit)
}

pub(super) fn enemies(state: &State) -> impl Iterator<Item = &Unit> + Clone {
    state.units.iter().filter(|unit| is_enemy(unit))
}

/// Parachutists keep their weapons under their habits.
pub(super) fn is_armed(enemy: &Unit) -> bool {
    !enemy.has_tag(NUNS) && enemy.get(MEN).is_none_or(|men| men > 0)
}

/// What the player said, if neither has moved since.
fn last_word(state: &State, platoon: &Platoon, enemy: &Id) -> Option<bool> {
    let mut seen = state.observations.iter().filter(|seen| seen.key == SPOTTED);
    let seen = seen.find(|seen| seen.actor.as_ref() == Some(enemy) && seen.target.as_ref() == Some(&platoon.id))?;
    Some(seen.answer.as_text() == Some("yes"))
}

impl HomeGuard {
    pub(super) fn can_see(&self, enemy: &Unit, point: Option<Point>) -> Option<bool> {
        Some(enemy.point()?.is_within(Length::inches(self.numbers.enemy.sees.into()), point?))
    }

    /// The enemies that are present, as far as is known without asking.
    pub(super) fn at_hand<'a>(&self, state: &'a State, platoon: &Platoon) -> impl Iterator<Item = &'a Unit> {
        enemies(state).filter(move |enemy| {
            last_word(state, platoon, &enemy.id)
                .or_else(|| self.can_see(enemy, platoon.point(state)))
                .unwrap_or_else(|| platoon.seat.contacts.contains(state, &enemy.id))
        })
    }

    /// Those of them that are `wanted`, the nearest first, once the player has settled any doubt.
    pub(super) fn present(
        &self,
        table: &mut Table,
        platoon: &Platoon,
        wanted: impl Fn(&Unit) -> bool,
    ) -> Step<SmallVec<[UnitHandle; 4]>> {
        let (state, here) = (table.state(), platoon.point(table.state()));
        let mut likely: SmallVec<[_; 4]> = self.at_hand(state, platoon).filter(|enemy| wanted(enemy)).collect();
        likely.sort_by_key(|enemy| Some(enemy.point()?.squared_distance(here?)));
        let screened = |enemy: &Unit| Some(self.is_screened(state, here?, enemy.point()?));
        let likely: SmallVec<[_; 4]> = likely
            .into_iter()
            .filter_map(|enemy| Some((UnitHandle::named(state, &enemy.id)?, screened(enemy))))
            .collect();
        let mut present = SmallVec::new();
        for (enemy, screened) in likely {
            let text = format_args!("Is {} in sight of {}?", mid(&platoon.name), mid(&enemy.name));
            let ask = Ask::observation(SPOTTED, text).by(&enemy.id).at(&platoon.id).lasting();
            let guess = Guess::from_map(screened.map(|_| false), !Done::Moved.holds(table.state()));
            if screened == Some(false) || table.yes_or_no(ask, guess)? {
                present.push(enemy.clone());
            } else {
                platoon.seat.contacts.take(table, &enemy.id);
            }
        }
        Ok(present)
    }

    /// After a measured move: notes who has come into sight, and who has dropped out of it.
    pub(super) fn look_about(&self, table: &mut Table, platoon: &Platoon) {
        let (state, here) = (table.state(), platoon.point(table.state()));
        let changed = enemies(state).filter_map(|enemy| {
            let sees = self.can_see(enemy, here)?;
            if sees == platoon.seat.contacts.contains(state, &enemy.id) {
                return None;
            }
            Some((UnitHandle::named(state, &enemy.id)?, sees))
        });
        for (enemy, sees) in changed.collect::<SmallVec<[_; 4]>>() {
            if sees {
                self.meet(table, platoon, &enemy);
            } else {
                platoon.seat.contacts.take(table, &enemy.id);
                let guise = self.guise(table.state(), platoon);
                let beat = || platoon.beat("left_behind").at(&enemy.id);
                table.happened(|| guise.into_iter().fold(beat(), |beat, guise| beat.with("guise", guise)));
            }
        }
    }

    /// The platoon comes upon an enemy that was already on the table.
    fn meet(&self, table: &mut Table, platoon: &Platoon, enemy: &UnitHandle) {
        let men = men_in(enemy.now(table));
        if !platoon.seat.met.contains(table.state(), &enemy.id) {
            table.happened(|| platoon.beat("sighted").at(&enemy.id).with("men", men));
            table.say(format_args!("{enemy} is in sight, {men} strong."));
        }
        note_contact(table, platoon, &enemy.id);
    }

    /// The player says that an enemy is in sight.
    pub(super) fn contact(&self, table: &mut Table, platoon: &Platoon, id: &Id) -> Step {
        let enemy = UnitHandle::require(table, id)?;
        if !is_enemy(enemy.now(table)) {
            let error = Error::input(format_args!("{} is not an enemy in play", mid(&enemy.name)));
            return Err(table.refuse(error));
        }
        self.meet(table, platoon, &enemy);
        face(table, platoon, id);
        Ok(())
    }
}

pub(super) fn note_contact(table: &mut Table, platoon: &Platoon, enemy: &Id) {
    for list in [platoon.seat.contacts, platoon.seat.met] {
        if !list.contains(table.state(), enemy) {
            list.add(table, enemy);
        }
    }
}

/// The two are in plain sight of each other, so nobody need ask until one of them moves.
pub(super) fn face(table: &mut Table, platoon: &Platoon, enemy: &Id) {
    note_contact(table, platoon, enemy);
    if last_word(table.state(), platoon, enemy) != Some(true) {
        table.told(Ask::observation(SPOTTED, format_args!("")).by(enemy).at(&platoon.id).lasting(), "yes");
    }
}
