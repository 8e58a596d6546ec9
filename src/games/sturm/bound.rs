//! The end of a bound: damage checks and the Rally Zone.

use super::cards::REACTIONS;
use super::keys::{BOUND, CLOCK, LOST, RALLY, STRENGTH};
use super::numbers::Sturm;
use super::troops::Troop;
use super::{D100, damage::DESTROYED};
use crate::dice::Need;
use crate::event::{Beat, Event};
use crate::games::common::UnitHandle;
use crate::referee::{Roll, Step, Table, Why};
use crate::rules::Length;
use crate::text::counted;

/// No more of one unit's tokens are rolled for at a time, whatever has been set by hand.
const MOST_TOKENS: i64 = 50;

impl Sturm {
    pub(super) fn end_bound(&self, table: &mut Table) -> Step {
        let bound = BOUND.get(table.state());
        table.happened(|| {
            Beat::new("bound").with("bound", bound).with("left", self.options.bounds.saturating_sub(bound))
        });
        table.say(format_args!("Bound {bound} of {} ends: reshuffle the reaction cards.", self.options.bounds));
        CLOCK.set(table, 0, "bound");
        table.shuffle(REACTIONS);
        self.check_all_damage(table, |_| true)?;
        UnitHandle::all(table.state(), |unit| unit.get(RALLY) > 0)
            .iter()
            .try_for_each(|unit| self.rally(table, unit))?;
        if !self.ends_by_losses(table) {
            table.new_line();
            self.judge(table, bound)?;
        }
        if table.state().result.is_none() {
            BOUND.adjust(table, 1, "bound");
        }
        Ok(())
    }

    fn rally(&self, table: &mut Table, who: &UnitHandle) -> Step {
        let unit = who.now(table);
        let (tokens, was_away, is_vehicle) = (unit.amount(RALLY).min(MOST_TOKENS), !unit.in_play(), unit.is_vehicle());
        if was_away && (is_vehicle || unit.strength() > 0) {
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
        let strength = who.now(table).strength() + back;
        let quality = self.quality_at(strength).word();
        table.happened(|| {
            let beat = Beat::new("rallied").by(&who.id).with("tokens", tokens).with("back", back);
            beat.with("was_away", was_away).with("vehicle", is_vehicle).with("quality", quality)
        });
        who.adjust(table, RALLY, -tokens, &why);
        who.adjust(table, LOST, tokens - back, &why);
        who.adjust(table, STRENGTH, back, &why);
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
                let to = self.away_from(table.state(), who.now(table), None, behind);
                self.shift(table, who, to, Length::inches(behind), "rallied");
                table.emit(Event::UnitReturned { unit: who.id.clone() });
                table.say(format_args!(
                    "{who} comes back{to}, {behind}\" behind where it broke: strength {strength}, {quality}."
                ));
            }
        }
        Ok(())
    }
}
