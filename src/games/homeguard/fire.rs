//! Giving fire, and coming under it.

use super::charts::Multiplier;
use super::keys::{CASUALTIES, COVER, MEN, NUNS};
use super::march::require_points;
use super::numbers::{HomeGuard, UnderFire};
use super::platoon::{Done, Platoon, men_in, mid};
use super::sight::{Ids, is_armed, is_hostile};
use crate::dice::Need;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Roll, Step, Table, Why};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, counted};

impl HomeGuard {
    pub(super) fn fire(&self, table: &mut Table, platoon: &Platoon, points: i64, target: Option<&Id>) -> Step {
        let (state, name) = (table.state(), mid(&platoon.name));
        let (has_moved, has_fired, terrain) =
            (Done::Moved.holds(state), Done::Fired.holds(state), platoon.terrain(state));
        let had_enemy = target.is_some() || self.at_hand(state, platoon).next().is_some();
        table.require("stationary", !has_moved, format_args!("{name} has moved this turn, and cannot fire"))?;
        table.require("fire", !has_fired, format_args!("{name} has fired this turn"))?;
        require_points(table, platoon, points)?;
        let multiplier = self.multiplier(table, platoon, &self.charts.giving_fire, &terrain, "fire")?;
        let target = target.map(|id| UnitHandle::require(table, id)).transpose()?;
        if let Some(target) = &target {
            self.take_aim(table, platoon, target)?;
        }

        // The event may take some of the points that were meant for this, or the enemy.
        let before = platoon.cp(table.state());
        self.come_to_actions(table, platoon)?;
        let left = platoon.cp(table.state());
        let points = if left < before { points.min(left) } else { points };
        let target = match target {
            Some(target) => target.now(table).in_play().then_some(target),
            None => self.choose_target(table, platoon)?,
        };
        if points == 0 || !platoon.in_play(table.state()) {
            table.say("The order to fire is lost in all this.");
            return Ok(());
        }
        if target.is_none() && had_enemy {
            table.say("There is nobody who may decently be shot at, so the points are kept.");
            return Ok(());
        }
        self.volley(table, platoon, points, multiplier, target.as_ref())
    }

    fn take_aim(&self, table: &mut Table, platoon: &Platoon, target: &UnitHandle) -> Step {
        let in_range = self.can_see(target.now(table), platoon.point(table.state())).unwrap_or(true);
        let are_nuns = target.has_tag(table, NUNS);
        let range = self.numbers.enemy.sees;
        self.contact(table, platoon, &target.id)?;
        table.require("range", in_range, format_args!("they are more than {range}\" away"))?;
        table.require("nuns", !are_nuns, format_args!("the captain will not fire on nuns"))
    }

    fn choose_target(&self, table: &mut Table, platoon: &Platoon) -> Step<Option<UnitHandle>> {
        let present: Ids = self.present(table, platoon, is_armed)?.into_iter().map(|enemy| enemy.id).collect();
        let Some(nearest) = present.first().cloned() else { return Ok(None) };
        let ask = Ask::choice("target", format_args!("At whom?")).by(&platoon.id);
        let chosen = table.one_of(ask, &present, Guess::Offer(nearest))?;
        UnitHandle::require(table, &chosen).map(Some)
    }

    fn volley(
        &self,
        table: &mut Table,
        platoon: &Platoon,
        points: i64,
        rate: Multiplier,
        target: Option<&UnitHandle>,
    ) -> Step {
        let in_cover = target.is_some_and(|target| target.has_tag(table, COVER));
        let fire_points = self.fire_points(points, rate, in_cover);
        let cover = if in_cover { ", less cover" } else { "" };
        let label = format_args!("Fire, {points} × {rate}{cover}");
        let roll = Roll::new("fire", &self.numbers.fire.dice, label).by(&platoon.id);
        let roll = target.into_iter().fold(roll, |roll, target| roll.at(&target.id));
        let is_certain = fire_points >= self.numbers.fire.certain;
        if is_certain {
            table.skip_roll();
        }
        let hit = is_certain || table.test(roll, Need::AtMost(fire_points))?;
        platoon.adjust_cp(table, -points, "fire");
        Done::Fired.set(table);
        if platoon.is_disguised(table.state()) {
            self.end_ruse(table, platoon, "fire");
            table.say("So much for the disguise.");
        }
        let Some(target) = target else {
            table.happened(|| platoon.beat("fired_at_nothing").with("hit", hit));
            table.say(if hit { "A hit, had there been an enemy in sight." } else { "A miss, and no enemy in sight." });
            return Ok(());
        };
        let (lost, left) = self.shoot(table, platoon, target, hit, fire_points);
        match (lost, left) {
            (0, _) => table.say("A miss, but a loud one."),
            (_, 1..) => table.say(format_args!("A hit, to general surprise: {} down.", counted(lost, "man", "men"))),
            _ => {
                table.remove_unit(&target.id, "destroyed", Some(&platoon.id));
                table.say(format_args!("A hit, and that is the last of {}.", mid(&target.name)));
            }
        }
        Ok(())
    }

    pub(super) fn fire_points(&self, points: i64, rate: Multiplier, at_cover: bool) -> i64 {
        rate.times(points).saturating_sub(if at_cover { self.numbers.cover } else { 0 })
    }

    /// The least that an enemy must roll, against so many unspent points.
    pub(super) fn needed_against(&self, state: &State, platoon: &Platoon, unspent: i64, enemy: &Unit) -> i64 {
        let (chart, formation) = (&self.charts.under_fire, platoon.formation(state));
        let charted = chart.get(&formation, &platoon.terrain(state));
        let multiplier = charted.or_else(|| chart.get(&formation, &self.numbers.map.open)).unwrap_or(Multiplier::ONE);
        let fire_points = match self.options.under_fire {
            UnderFire::Multiply => multiplier.times(unspent),
            UnderFire::Divide => multiplier.dividing(unspent),
        };
        let in_cover = platoon.within(state).has_tag(COVER)
            || platoon
                .point(state)
                .zip(enemy.point())
                .is_some_and(|(here, there)| self.is_sheltered(state, here, there));
        let to_beat = fire_points.saturating_add(if in_cover { self.numbers.cover } else { 0 });
        to_beat.saturating_add(1).min(self.numbers.fire.certain)
    }

    /// Every enemy that `may_fire`, and has spotted the platoon, fires once.
    pub(super) fn come_under_fire(
        &self,
        table: &mut Table,
        platoon: &Platoon,
        may_fire: impl Fn(&Unit) -> bool,
    ) -> Step {
        if platoon.is_disguised(table.state()) || !platoon.in_play(table.state()) {
            return Ok(());
        }
        for enemy in self.present(table, platoon, |enemy| is_armed(enemy) && may_fire(enemy))? {
            let state = table.state();
            let need = self.needed_against(state, platoon, platoon.cp(state), enemy.now(table));
            let label = format_args!("{enemy} fires");
            let roll = Roll::new("enemy_fire", &self.numbers.fire.dice, label);
            let hit = table.test(roll.by(&enemy.id).at(&platoon.id), Need::AtLeast(need))?;
            let (lost, left) = self.shoot(table, &enemy, platoon, hit, need.saturating_sub(1));
            if !hit {
                table.say(format_args!("{enemy} hits the scenery."));
                continue;
            }
            CASUALTIES.adjust(table, lost, "");
            let is_certain = self.numbers.fire.dice.plain_range().is_some_and(|(least, _)| least >= need);
            let how = if is_certain { "can hardly miss" } else { "scores" };
            table.say(format_args!("{enemy} {how}: {} down.", counted(lost, "man", "men")));
            if left < self.numbers.platoon.fewest_men.max(1) {
                table.remove_unit(&platoon.id, "withdrawn", Some(&enemy.id));
                table.say(format_args!("{} is sent home.", platoon.name));
                self.end_if_all_are_out(table);
                break;
            }
        }
        Ok(())
    }

    /// Records a shot and its effect. Returns the men lost, and the men left.
    fn shoot(
        &self,
        table: &mut Table,
        firer: &UnitHandle,
        target: &UnitHandle,
        hit: bool,
        fire_points: i64,
    ) -> (i64, i64) {
        let rule = &self.numbers.fire;
        let umpire = Done::Umpire.holds(table.state());
        let men = men_in(target.now(table)).max(0);
        let lost = if hit { men.min(if umpire { rule.with_umpire } else { rule.casualties }.into()) } else { 0 };
        let is_ours = !is_hostile(firer.now(table));
        table.acted(|| {
            let beat =
                Beat::new("fire").by(&firer.id).at(&target.id).with("hits", i64::from(hit)).with("ours", is_ours);
            beat.with("lost", lost).with("left", men - lost).with("fire_points", fire_points).with("umpire", umpire)
        });
        target.adjust(table, MEN, -lost, &Why::new("fire").by(&firer.id));
        (lost, men - lost)
    }
}
