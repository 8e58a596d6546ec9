//! Hits, damage checks, and leaving the table.

use smallvec::SmallVec;

use super::D100;
use super::keys::{
    ARMOR, EXHAUSTED, HEAVY, HIT_BY, HITS, LIMBERED, LOST, MOUNTED, RALLY, RANGE, STRENGTH, TANK_RANGE, TYPE,
};
use super::numbers::{Sturm, part};
use super::troops::{INFANTRY, Troop};
use crate::dice::Need;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Roll, Step, Table, Why};
use crate::text::{Id, counted};

pub(super) const DESTROYED: &str = "destroyed";

impl Sturm {
    pub(super) fn take_hits(&self, table: &mut Table, who: &UnitHandle, hits: i64, why: &Why) {
        if hits > 0 {
            who.adjust(table, HITS, hits, why);
            why.by.iter().for_each(|enemy| HIT_BY.about(&who.id).set(table, enemy));
            self.throw_riders(table, who, why);
        }
    }

    pub(super) fn check_damage(&self, table: &mut Table, who: &UnitHandle) -> Step {
        let (unit, rule) = (who.now(table), &self.numbers.damage);
        let (hits, strength, was) = (unit.amount(HITS), unit.strength(), self.quality(unit));
        let (number, is_vehicle) = (rule.base + unit.amount(ARMOR) - rule.a_hit * hits, unit.is_vehicle());
        let enemy = HIT_BY.about(&who.id).get(table.state()).map(Id::new);
        let taken = counted(hits, "hit", "hits");

        let mut bands: SmallVec<[_; 4]> =
            self.damage.iter().map(|(name, row)| (name.as_str(), i64::MIN..=part(number, row.percent))).collect();
        bands.push(("full", i64::MIN..=i64::MAX));
        let label = format_args!("Damage to {who}, from {taken}");
        let roll = Roll::new("damage", &D100, label).by(&who.id).needing(Need::AtMost(number));
        let row = if number > 0 { self.damage.get(table.banded(roll, &bands)?) } else { None };
        let lost = (hits - row.map_or(0, |(_, row)| part(hits, row.removed))).clamp(0, strength);

        let why = Why { by: enemy, ..Why::new("damage") };
        let left = strength - lost;
        let now = self.quality_at(left).word();
        table.happened(|| {
            let beat = Beat { target: why.by.clone(), ..Beat::new("damage").by(&who.id) };
            beat.with("hits", hits).with("vehicle", is_vehicle).with("had_been", was.word()).with("quality", now)
        });
        who.set(table, HITS, 0, &why);
        HIT_BY.about(&who.id).forget(table);
        who.adjust(table, STRENGTH, -lost, &why);
        who.adjust(table, RALLY, lost, &why);
        match (lost, left, is_vehicle) {
            (_, ..=0, true) => {
                table.say(format_args!("{who} is knocked out."));
                self.leave_table(table, who, DESTROYED, &why);
            }
            (_, ..=0, false) => {
                table.say(format_args!("{who} is broken: its last figure goes to the Rally Zone."));
                self.leave_table(table, who, "broken", &why);
            }
            (0, ..) => table.say(format_args!("{who} shrugs off {taken}.")),
            (.., true) => {
                table.say(format_args!("{who} loses {}: strength {left}, {now}.", counted(lost, "point", "points")))
            }
            (.., false) => {
                let figures = counted(lost, "figure", "figures");
                table.say(format_args!("{who} sends {figures} to the Rally Zone: strength {left}, {now}."));
            }
        }
        Ok(())
    }

    /// Men go to the Rally Zone, without any heavy weapon. A vehicle is lost for good.
    pub(super) fn leave_table(&self, table: &mut Table, who: &UnitHandle, fate: &str, why: &Why) {
        let unit = who.now(table);
        let (strength, tokens, is_vehicle) = (unit.strength(), unit.amount(RALLY), unit.is_vehicle());
        let leaves_weapon = unit.is_gun() || unit.has_tag(HEAVY);
        Self::get_down(table, who, why);
        who.adjust(table, HITS, -who.now(table).amount(HITS), why);
        HIT_BY.about(&who.id).forget(table);
        who.adjust(table, STRENGTH, -strength, why);
        if is_vehicle {
            who.adjust(table, RALLY, -tokens, why);
            who.adjust(table, LOST, strength + tokens, why);
        } else {
            who.adjust(table, RALLY, strength, why);
        }
        [EXHAUSTED, HEAVY, LIMBERED, MOUNTED].into_iter().for_each(|tag| who.set_tag(table, tag, false, why));
        if let Some((kind, usual)) = self.types.iter().find(|(kind, _)| leaves_weapon && kind == INFANTRY) {
            table.say("Its heavy weapon is left behind.");
            who.set_trait(table, TYPE, kind);
            who.set(table, RANGE, usual.range, why);
            who.set(table, TANK_RANGE, usual.tank_range, why);
        }
        table.remove_unit(&who.id, fate, why.by.as_ref());
        self.throw_riders(table, who, why);
    }
}
