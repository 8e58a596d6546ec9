//! The passing of turns, and command points.

use super::cards::Kind;
use super::keys::{INCHES_LEFT, SEATS};
use super::numbers::{HomeGuard, Points};
use super::platoon::{Done, EAST_TAY, Platoon, mid};
use crate::error::Error;
use crate::event::Wants;
use crate::referee::{Roll, Step, Table};

impl HomeGuard {
    pub(super) fn platoon(&self, table: &mut Table) -> Step<Platoon> {
        Platoon::playing(table.state()).ok_or_else(|| {
            let hint = "add one, as in `unit platoon \"The platoon\" side=walmington men=7`";
            table.refuse(Error::input("Walmington on Tay has no platoon on parade").with_hint(hint))
        })
    }

    pub(super) fn next(&self, table: &mut Table) -> Step {
        let platoon = self.platoon(table)?;
        self.muster(table);
        if table.state().turn == 0 {
            let crowded = SEATS.iter().any(|seat| table.state().units_of(&seat.side).count() > 1);
            let message = format_args!("a side has one platoon; for a race, type `option platoons 2`");
            table.require("platoons", !crowded, message)?;
            self.fit_deck_to_map(table);
        } else if platoon.in_play(table.state()) {
            self.finish_turn(table, &platoon)?;
        }
        let state = table.state();
        let running = || Platoon::all(state).filter(|other| other.in_play(state));
        let follower = running().find(|other| state.turn > 0 && other.seat.side > platoon.seat.side);
        let leader = running().next();
        match (follower, leader) {
            _ if state.result.is_some() => Ok(()),
            (Some(follower), _) => {
                table.begin_phase(follower.seat.copy.0, Some(&follower.seat.side));
                self.roll_points(table, &follower)
            }
            (None, Some(leader)) if i64::from(state.turn) < self.turn_limit() => {
                table.next_turn(Some(&leader.seat.side));
                self.roll_points(table, &leader)
            }
            (None, Some(leader)) => {
                self.run_out_of_time(table, &leader);
                Ok(())
            }
            (None, None) => {
                self.end_if_all_are_out(table);
                Ok(())
            }
        }
    }

    fn finish_turn(&self, table: &mut Table, platoon: &Platoon) -> Step {
        self.come_to_actions(table, platoon)?;
        let have_fired = Done::EastTayFired.holds(table.state());
        self.come_under_fire(table, platoon, |enemy| !(have_fired && enemy.is_on(EAST_TAY)))?;
        let state = table.state();
        if platoon.seat.ruse_ends.get(state).is_some_and(|last| last <= state.turn.into()) {
            self.end_ruse(table, platoon, "time");
            table.say("The disguise has been worn as long as it will bear.");
        }
        Ok(())
    }

    fn roll_points(&self, table: &mut Table, platoon: &Platoon) -> Step {
        Done::clear(table);
        INCHES_LEFT.forget(table);
        let (state, rule) = (table.state(), &self.numbers.command);
        let (turn, is_race) = (state.turn, Platoon::all(state).count() > 1);
        let base = match self.options.cp {
            Points::Pool if turn > 1 => ("unspent", platoon.cp(state).min(rule.most_carried)),
            _ => ("command", platoon.command(state).min(rule.highest).max(rule.lowest)),
        };
        let carried: Vec<_> = platoon.seat.carried.get(state).filter_map(|card| self.event(card)).collect();
        let whose = std::fmt::from_fn(|f| if is_race { write!(f, ", {}", mid(&platoon.name)) } else { Ok(()) });
        let (modifiers, label) = ([base], format_args!("Turn {turn}{whose}. Command points"));
        let roll = Roll::new("command", &rule.dice, label).modified(&modifiers);
        let mut points = table.total(roll.by(&platoon.id).wanting(Wants::High))?;
        for card in carried {
            let (Kind::Character(effect) | Kind::Nuisance(effect)) = &card.kind else { continue };
            if let Some(dice) = &effect.next_dice {
                let label = format_args!("Extra points for last turn's {}", card.id);
                let roll = Roll::new(&card.id, dice, label);
                points = points.saturating_add(table.total(roll.by(&platoon.id).wanting(Wants::High))?);
            }
            if effect.next_turn != 0 {
                points = points.saturating_add(effect.next_turn);
                table.say(format_args!("Last turn's business is still being settled ({:+}).", effect.next_turn));
            }
        }
        platoon.seat.carried.forget(table);
        platoon.seat.cp.set(table, points.max(0), "command");
        Ok(())
    }
}
