//! Close assault.

use super::cards::{Reaction, Trigger};
use super::chain::Chain;
use super::keys::{ARMOR, EXHAUSTED, STRENGTH};
use super::numbers::Sturm;
use super::troops::Troop;
use crate::event::{Beat, Wants};
use crate::games::common::UnitHandle;
use crate::referee::{Roll, Step, Table, Why};
use crate::rules::Length;
use crate::text::counted;

impl Sturm {
    /// The attacker closes, each unit tests its nerve, and if both engage they fight.
    pub(super) fn assault(
        &self,
        table: &mut Table,
        chain: &mut Chain,
        attacker: &UnitHandle,
        defender: &UnitHandle,
    ) -> Step {
        let (state, unit, target) = (table.state(), attacker.now(table), defender.now(table));
        let range = self.likely_range(state, unit, target).min(self.numbers.r#move);
        let to = self.toward(state, unit, Some(target), i64::from(u16::MAX));
        table.acted(|| Beat::new("assault").by(&attacker.id).at(&defender.id));
        table.say(format_args!("{attacker} assaults {defender}."));
        self.shift(table, attacker, to, Length::inches(range), "assault");
        chain.excuse(defender);

        let mut is_there = true;
        if self.engages(table, chain, defender, attacker)? {
            is_there =
                self.engages(table, chain, attacker, defender)? && self.fight(table, chain, attacker, defender)?;
        }
        if is_there { self.is_seen_moving(table, chain, attacker, Some(defender)) } else { Ok(()) }
    }

    fn engages(&self, table: &mut Table, chain: &mut Chain, who: &UnitHandle, enemy: &UnitHandle) -> Step<bool> {
        if who.has_tag(table, EXHAUSTED) {
            table.new_line();
            table.say(format_args!("{who}, exhausted, routs."));
            return self.rout(table, chain, who, enemy, "exhausted").map(|()| false);
        }
        let reaction = self.draw_reaction(table, who, Trigger::Assaulted, enemy)?;
        match reaction {
            Reaction::Engage => {}
            Reaction::Rout => self.rout(table, chain, who, enemy, Trigger::Assaulted.key())?,
            _ => self.retire(table, chain, who, enemy, Trigger::Assaulted.key())?,
        }
        self.count_reaction(table, who);
        Ok(reaction == Reaction::Engage)
    }

    /// Whether the attacker won.
    fn fight(&self, table: &mut Table, chain: &mut Chain, attacker: &UnitHandle, defender: &UnitHandle) -> Step<bool> {
        let rule = &self.numbers.assault;
        table.new_line();
        let (attack, defence) = (self.score(table, attacker, defender)?, self.score(table, defender, attacker)?);
        let (winner, loser) = if attack > defence { (attacker, defender) } else { (defender, attacker) };
        let (high, low) = (attack.max(defence), attack.min(defence));
        let margin = high.saturating_sub(low);
        table.happened(|| {
            Beat::new("melee")
                .by(&winner.id)
                .at(&loser.id)
                .with("margin", margin)
                .with("attacker_won", attack > defence)
        });
        let why = Why::new("assault").by(&winner.id);
        if margin == 0 {
            let each = counted(rule.tie_hits, "hit", "hits");
            table.say(format_args!("A tie at {high}: each takes {each}, and {attacker} retires."));
            self.take_hits(table, winner, rule.tie_hits, &Why::new("assault").by(&loser.id));
            self.take_hits(table, loser, rule.tie_hits, &why);
            return self.retire(table, chain, loser, winner, "melee").map(|()| false);
        }
        table.say(format_args!(
            "{winner} wins, {high} to {low}: {} on {loser}.",
            counted(rule.loser_hits, "hit", "hits")
        ));
        self.take_hits(table, loser, rule.loser_hits, &why);
        self.check_damage(table, loser)?;
        if loser.now(table).in_play() && margin >= rule.routs_by {
            table.say(format_args!("{loser} routs."));
            self.rout(table, chain, loser, winner, "melee")?;
        } else if loser.now(table).in_play() {
            table.say(format_args!("{loser} retires."));
            self.retire(table, chain, loser, winner, "melee")?;
        }
        Ok(attack > defence)
    }

    fn score(&self, table: &mut Table, who: &UnitHandle, enemy: &UnitHandle) -> Step<i64> {
        let (unit, rule) = (who.now(table), &self.numbers.assault);
        let modifiers = [(STRENGTH.name(), unit.strength()), (ARMOR.name(), unit.amount(ARMOR) / rule.armor_a_point)];
        let label = format_args!("{who} in the assault");
        table.total(
            Roll::new("assault", &rule.dice, label).by(&who.id).at(&enemy.id).modified(&modifiers).wanting(Wants::High),
        )
    }
}
