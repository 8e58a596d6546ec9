//! Disguises, and the two people who see through them.

use super::keys::{NUNS, RUSE};
use super::march::require_points;
use super::numbers::HomeGuard;
use super::platoon::{Done, EAST_TAY, Platoon, mid};
use super::sight::{Ids, face, is_enemy};
use crate::dice::Need;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Roll, Step, Table, Why};
use crate::rules::Place;
use crate::state::State;
use crate::text::{Id, counted, list};

impl HomeGuard {
    /// What the platoon is passing for.
    pub(super) fn guise(&self, state: &State, platoon: &Platoon) -> Option<&Id> {
        Some(&self.ruse(platoon.within(state).get(RUSE)?)?.guise)
    }

    /// The different ruses in hand.
    pub(super) fn ruses_held(&self, state: &State, platoon: &Platoon) -> Ids {
        let held = platoon.seat.ruses.get(state);
        let cards = self.events.iter().filter(|card| held.clone().any(|id| id == card.id));
        cards.map(|card| card.id.clone()).collect()
    }

    pub(super) fn use_ruse(&self, table: &mut Table, platoon: &Platoon, named: Option<&Id>) -> Step {
        let (state, name, cost) = (table.state(), mid(&platoon.name), self.numbers.ruse_cost.max(0));
        let (held, is_disguised) = (self.ruses_held(state, platoon), platoon.is_disguised(state));
        let has_fired = Done::Fired.holds(state);
        table.require("ruse", !is_disguised, format_args!("{name} is in disguise already"))?;
        table.require("ruse", !has_fired, format_args!("{name} has just fired, and would deceive nobody"))?;
        let is_held = named.map_or(!held.is_empty(), |named| held.contains(named));
        let in_hand = std::fmt::from_fn(|f| match &held[..] {
            [] => f.write_str("no ruse card"),
            _ => write!(f, "only {}", list(held.iter().filter_map(|id| self.ruse(id)).map(|ruse| &ruse.guise), "and")),
        });
        table.require("ruse", is_held, format_args!("{name} holds {in_hand}"))?;
        require_points(table, platoon, cost)?;

        let before = platoon.cp(table.state());
        self.come_to_actions(table, platoon)?;
        if platoon.cp(table.state()) < cost.min(before) {
            table.say("That leaves too few points for dressing up.");
            return Ok(());
        }
        let any = || self.events.iter().map(|card| &card.id).find(|id| self.ruse(id).is_some());
        let id = match (named, held.first()) {
            (None, Some(first)) => {
                let ask = Ask::choice("ruse", format_args!("Which ruse?")).by(&platoon.id);
                table.one_of(ask, &held, Guess::Offer(first.clone()))?
            }
            _ => named.or_else(any).cloned().unwrap_or_default(),
        };
        let Some(ruse) = self.ruse(&id) else { return Ok(()) };
        let last_turn = i64::from(table.state().turn) + i64::from(ruse.turns) - 1;
        platoon.adjust_cp(table, -cost, "ruse");
        platoon.seat.ruses.take(table, &id);
        platoon.change_trait(table, RUSE, &id);
        platoon.seat.ruse_ends.set(table, last_turn);
        let audience = self.at_hand(table.state(), platoon).next().map(|enemy| enemy.id.clone());
        table.happened(|| {
            let beat = platoon.beat("disguised").with("card", &id).with("guise", &ruse.guise);
            audience.iter().fold(beat, |beat, enemy| beat.at(enemy))
        });
        table.say(format_args!("Until the end of turn {last_turn} they are {}, in army boots.", ruse.guise));
        Ok(())
    }

    pub(super) fn end_ruse(&self, table: &mut Table, platoon: &Platoon, cause: &str) {
        if let Some(guise) = self.guise(table.state(), platoon) {
            table.happened(|| platoon.beat("unmasked").with("guise", guise).with("cause", cause));
        }
        platoon.change_trait(table, RUSE, "");
        platoon.seat.ruse_ends.forget(table);
    }

    pub(super) fn be_given_away(&self, table: &mut Table, platoon: &Platoon) {
        if platoon.is_disguised(table.state()) {
            self.end_ruse(table, platoon, "mother");
            table.say("She knows her son in any costume, and says so. The ruse is over.");
        } else {
            table.happened(|| platoon.beat("visitor").with("who", "mother"));
            table.say("There is no ruse to give away, so she stays to watch him put it on.");
        }
    }

    pub(super) fn meet_vicar(&self, table: &mut Table, platoon: &Platoon) -> Step {
        let state = table.state();
        let germans = UnitHandle::all(state, |unit| is_enemy(unit) && unit.has_tag(NUNS));
        let is_nun = platoon.within(state).get(RUSE).and_then(|id| self.ruse(id)).is_some_and(|ruse| ruse.nuns);
        if germans.is_empty() && !is_nun {
            table.happened(|| platoon.beat("visitor").with("who", "vicar"));
            table.say("He sees no false nuns, and rides on disappointed.");
        }
        germans.iter().for_each(|nuns| self.expose(table, platoon, nuns));
        if !is_nun {
            return Ok(());
        }
        let rule = &self.numbers.vicar;
        self.end_ruse(table, platoon, "vicar");
        table.say("He knows every nun in the county, and these are not among them.");
        let roll = Roll::new("vicar", &rule.dice, format_args!("For the captain to keep his dignity"));
        if table.test(roll.by(&platoon.id), Need::AtMost(platoon.cp(table.state()) - 1))? {
            table.say("The captain carries it off.");
        } else {
            platoon.adjust_cp(table, -i64::from(rule.cost), "vicar");
            table.say(format_args!("The captain loses face, and {}.", counted(rule.cost.into(), "point", "points")));
        }
        Done::EastTayFired.set(table);
        self.come_under_fire(table, platoon, |enemy| enemy.is_on(EAST_TAY))
    }

    /// False nuns have been keeping the platoon company, so they are unmasked close by it.
    fn expose(&self, table: &mut Table, platoon: &Platoon, nuns: &UnitHandle) {
        table.happened(|| platoon.beat("exposed").at(&nuns.id));
        nuns.set_tag(table, NUNS, false, &Why::new("vicar"));
        let spot = self.spot_ahead(table.state(), platoon);
        table.move_unit(&nuns.id, spot.map(Place::At), None, "placed");
        face(table, platoon, &nuns.id);
        let whereabouts = std::fmt::from_fn(|f| spot.map_or(Ok(()), |spot| write!(f, " at {spot}")));
        let name = mid(&nuns.name);
        table.say(format_args!("He asks the nuns about their order, and they turn out to be {name}{whereabouts}."));
    }
}
