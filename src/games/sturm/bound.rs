//! The end of a bound: the Rally Zone, and who has won.

use super::cards::REACTIONS;
use super::numbers::Sturm;
use super::troops::{BOUND, Battle, CLOCK, LOST, RALLY, STRENGTH, Troop, Who, those};
use super::{D100, damage::DESTROYED};
use crate::dice::Need;
use crate::event::{Beat, Event};
use crate::referee::{Ask, Guess, Roll, Step, Table, Why};
use crate::rules::{Length, Unit};
use crate::state::State;
use crate::text::counted;

/// No more of one unit's tokens are rolled for at a time, whatever has been set by hand.
const MOST_TOKENS: i64 = 50;

impl Sturm {
    pub(super) fn end_bound(&self, table: &mut Table) -> Step {
        let bound = table.state().track(BOUND);
        table.happened(|| {
            Beat::new("bound").with("bound", bound).with("left", self.options.bounds.saturating_sub(bound))
        });
        table.say(format_args!("Bound {bound} of {} ends: reshuffle the reaction cards.", self.options.bounds));
        table.set_track(CLOCK, 0, "bound");
        table.shuffle(REACTIONS);
        self.check_all_damage(table, |_| true)?;
        those(table.state(), |unit| unit.stat(RALLY) > 0).iter().try_for_each(|unit| self.rally(table, unit))?;
        if !self.is_annihilation(table) {
            table.new_line();
            self.judge(table, bound)?;
        }
        if table.state().result.is_none() {
            table.adjust_track(BOUND, 1, "bound");
        }
        Ok(())
    }

    fn rally(&self, table: &mut Table, who: &Who) -> Step {
        let unit = who.unit(table);
        let (tokens, was_away, is_vehicle) = (unit.amount(RALLY).min(MOST_TOKENS), !unit.in_play(), unit.is_vehicle());
        if was_away && (is_vehicle || unit.stat(STRENGTH) > 0) {
            // It was taken off by hand, and so stays off.
            return Ok(());
        }
        let (verb, thing) = if is_vehicle { ("Repair", "point") } else { ("Rally", "figure") };
        let mut back = 0;
        table.new_line();
        for token in 1..=tokens {
            let label = format_args!("{verb} {who}, {thing} {token} of {tokens}");
            let roll = Roll::new("rally", &D100, label).by(&who.id);
            back += i64::from(table.test(roll, Need::AtMost(self.numbers.rally_chance))?);
        }
        let why = Why::new("rallied");
        let strength = who.unit(table).amount(STRENGTH) + back;
        let quality = self.quality_at(strength).word();
        table.happened(|| {
            let beat = Beat::new("rallied").by(&who.id).with("tokens", tokens).with("back", back);
            beat.with("was_away", was_away).with("vehicle", is_vehicle).with("quality", quality)
        });
        table.adjust_stat(&who.id, RALLY, -tokens, &why);
        table.adjust_stat(&who.id, LOST, tokens - back, &why);
        table.adjust_stat(&who.id, STRENGTH, back, &why);
        match (back, was_away) {
            (0, true) => {
                table.say(format_args!("{who} never comes back."));
                table.remove_unit(&who.id, DESTROYED, None);
            }
            (0, false) if is_vehicle => table.say(format_args!("{who} cannot be repaired.")),
            (0, false) => table.say(format_args!("{who} loses {} for good.", counted(tokens, "figure", "figures"))),
            (_, false) => {
                table.say(format_args!("{who} gets back {back} of {tokens}: strength {strength}, {quality}."))
            }
            (_, true) => {
                let behind = self.numbers.rallies_behind;
                let to = self.away_from(table.state(), who.unit(table), None, behind);
                self.shift(table, who, to, Length::inches(behind), "rallied");
                table.emit(Event::UnitReturned { unit: who.id.clone() });
                table.say(format_args!(
                    "{who} comes back{to}, {behind}\" behind where it broke: strength {strength}, {quality}."
                ));
            }
        }
        Ok(())
    }

    /// Ends the game if a side has nobody on the table or in the Rally Zone.
    pub(super) fn is_annihilation(&self, table: &mut Table) -> bool {
        let state = table.state();
        let is_left = |unit: &Unit| unit.in_play() || (unit.stat(RALLY) > 0 && unit.stat(STRENGTH) == 0);
        let is_gone = |side: &str| !state.units.iter().any(|unit| unit.is_on(side) && is_left(unit));
        let (winner, loser) = match (state.attacker(), state.defender()) {
            _ if state.result.is_some() => return true,
            (attacker, defender) if is_gone(attacker) => (defender.clone(), attacker),
            (attacker, defender) if is_gone(defender) => (attacker.clone(), defender),
            _ => return false,
        };
        let text = format!("The {} had nobody left to fight with.", state.name_of(loser));
        table.end(Some(&winner), text);
        true
    }

    fn judge(&self, table: &mut Table, bound: i64) -> Step {
        let is_taken = self.is_objective_taken(table)?;
        let state = table.state();
        let (attacker, defender) = (state.attacker().clone(), state.defender().clone());
        let (name, objective) = (state.name_of(&attacker), self.objective_name(state));
        let began = state.units.iter().filter(|unit| unit.is_on(&attacker) && !unit.is_hidden()).count() as i64;
        let left = state.units_of(&attacker).count() as i64;
        let (winner, text) = if is_taken {
            (attacker.clone(), format!("The {name} took {objective}."))
        } else if left * 100 <= began * self.numbers.victory.gives_up_at {
            (defender, format!("With {left} of their {began} units left, the {name} called off the attack."))
        } else if bound >= self.options.bounds {
            (defender, format!("Time ran out before the {name} could take {objective}."))
        } else {
            return Ok(());
        };
        table.end(Some(&winner), text);
        Ok(())
    }

    pub(super) fn is_on_objective(&self, state: &State, unit: &Unit) -> bool {
        self.goal(state).is_within(Length::inches(self.numbers.victory.reach), self.whereabouts(state, unit))
    }

    fn is_objective_taken(&self, table: &mut Table) -> Step<bool> {
        let is_there = |state: &State, side: &str| state.units_of(side).any(|unit| self.is_on_objective(state, unit));
        let state = table.state();
        let (attacker, defender) = (state.attacker().clone(), state.defender().clone());
        let is_marked = self.objective(state).is_some();
        // A unit without a position is reckoned to have made straight for the objective, so it can be little nearer.
        let slack = Length::inches(self.numbers.victory.reach + 2 * self.numbers.r#move);
        let could_be_there = |unit: &Unit| match unit.point() {
            Some(_) => self.is_on_objective(state, unit),
            None => {
                !Self::has_reckoning(state, unit) || self.goal(state).is_within(slack, self.whereabouts(state, unit))
            }
        };
        if is_marked && !state.units_of(&attacker).any(could_be_there) {
            return Ok(false);
        }
        let is_measured = is_marked && state.units.iter().all(|unit| !unit.in_play() || unit.point().is_some());
        if is_measured {
            let is_lurking = |unit: &Unit| unit.in_play() && unit.is_hidden() && self.is_on_objective(state, unit);
            for marker in those(state, is_lurking) {
                self.turn_over(table, &marker, "objective")?;
            }
        }
        let state = table.state();
        let is_taken = is_there(state, &attacker) && !is_there(state, &defender);
        if is_measured {
            return Ok(is_taken);
        }
        let (name, objective) = (state.name_of(&attacker).to_owned(), self.objective_name(state));
        let text = format_args!("Do the {name} hold {objective}, with no enemy in it?");
        table.yes_or_no(Ask::observation("objective", text).by(&attacker), Guess::Offer(is_taken))
    }
}
