//! One shot, whether ordered or in reaction.

use smallvec::SmallVec;

use super::D100;
use super::cards::Trigger;
use super::chain::Chain;
use super::keys::{HITS, RANGE};
use super::numbers::{FutileFire, Sturm, part};
use super::troops::{MOST, Troop};
use crate::dice::Need;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Roll, Step, Table, Why};
use crate::rules::Unit;
use crate::text::counted;

/// What is known of a shot before anything is asked.
#[derive(Clone, Copy, Default)]
pub(super) struct Shot {
    pub range: Option<i64>,
    pub cover: Option<bool>,
    /// What the firer is reacting to, unless it has been ordered to fire.
    pub answering: Option<Trigger>,
}

impl Sturm {
    /// The chance to hit a target in the open. None if it is out of range.
    pub(super) fn chance_to_hit(&self, range_factor: i64, range: i64) -> Option<i64> {
        let band = self.fire.iter().find(|(_, band)| range_factor > 0 && range <= part(range_factor, band.percent));
        band.map(|(_, band)| band.chance)
    }

    /// The objection to ordering a shot that could not reach even a target with no armour.
    pub(super) fn beyond_reach(&self, firer: &Unit, target: &Unit, range: i64) -> Option<String> {
        let factor = firer.range_against(target).max(firer.get(RANGE).unwrap_or(0).min(MOST));
        let most = part(factor, self.fire.last()?.1.percent);
        (range > most && self.options.futile_fire == FutileFire::React)
            .then(|| format!("{} is {range}\" away, and {} reaches only {most}\"", target.name, firer.name))
    }

    /// False if the shot was futile, and the options ignore such shots.
    pub(super) fn shoot(
        &self,
        table: &mut Table,
        chain: &mut Chain,
        firer: &UnitHandle,
        target: &UnitHandle,
        shot: Shot,
    ) -> Step<bool> {
        let range = self.range(table, firer, target, shot.range)?;
        let beat = || {
            let beat = Beat::new("fire").by(&firer.id).at(&target.id).with("range", range);
            beat.with("answering", shot.answering.map_or("order", Trigger::key))
        };
        let Some(in_the_open) = self.chance_to_hit(firer.now(table).range_against(target.now(table)), range) else {
            if self.options.futile_fire == FutileFire::Ignore {
                table.say(format_args!("At {range}\" {target} is out of range, so nothing comes of it."));
                return Ok(false);
            }
            table.acted(|| beat().with("chance", 0).with("hits", 0).with("futile", true));
            table.say(format_args!("At {range}\" it cannot hurt {target}."));
            chain.so_far.add_shot(firer, target, 0);
            chain.affects(target, Trigger::FiredOn, firer);
            return Ok(true);
        };
        let cover = self.cover(table, firer, target, shot.cover)?;
        let chance = (in_the_open - if cover { self.numbers.cover } else { 0 }).max(0);

        let mut bands: SmallVec<[_; 4]> =
            self.hits.iter().map(|(name, effect)| (name.as_str(), i64::MIN..=part(chance, effect.percent))).collect();
        bands.push(("miss", i64::MIN..=i64::MAX));
        let sheltered = if cover { ", in cover" } else { "" };
        let label = format_args!("{firer} at {target}, {range}\"{sheltered}");
        let roll = Roll::new("attack", &D100, label).by(&firer.id).at(&target.id).needing(Need::AtMost(chance));
        let effect = self.hits.get(table.banded(roll, &bands)?).map(|(_, effect)| effect);
        let (hits, at_once) = effect.map_or((0, false), |effect| (effect.hits, effect.checks_at_once));

        table.acted(|| beat().with("chance", chance).with("hits", hits).with("cover", cover).with("at_once", at_once));
        let odds = format_args!("{chance}% at {range}\"{sheltered}");
        match (hits, target.now(table).amount(HITS)) {
            (0, _) => table.say(format_args!("A miss ({odds}).")),
            (_, 0) => table.say(format_args!("{} on {target} ({odds}).", counted(hits, "hit", "hits"))),
            (_, earlier) => {
                let more = counted(hits, "more hit", "more hits");
                table.say(format_args!("{more} on {target} ({odds}): {} in all.", earlier + hits));
            }
        }
        chain.so_far.add_shot(firer, target, hits);
        self.take_hits(table, target, hits, &Why::new("fire").by(&firer.id));
        if at_once {
            self.check_damage(table, target)?;
        }
        chain.affects(target, Trigger::FiredOn, firer);
        Ok(true)
    }
}
