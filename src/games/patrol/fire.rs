//! Alerts, the effect of fire, and morale.

use super::keys::{BAND, CASUALTIES, MEN, STILL, TARGETS, WATCHING, WOUNDED};
use super::night::{GERMANS, Night, PATROL};
use super::numbers::{FireRules, Patrol};
use crate::dice::{Dice, Die, Need};
use crate::event::{Beat, Wants};
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Roll, Step, Table, Why};
use crate::rules::Length;
use crate::text::{Id, counted};

const D6: Die = Die::Sided(6);

impl Patrol {
    /// `cause` is what gave the patrol away.
    pub(super) fn alert(&self, table: &mut Table, cause: &str) -> Step {
        let rule = &self.numbers.alert;
        if table.state().men() > 0 {
            table.happened(|| Beat::new("alert").by(&PATROL).with("cause", cause));
            table.say("Alert! Flares go up.");
            let roll = Roll::new("bursts", &rule.bursts, format_args!("Bursts from two machine guns"));
            let bursts = table.total(roll.by(&PATROL).wanting(Wants::Low))?;
            self.suffer(table, "fixed_lines", bursts)?;
        }
        if table.state().men() > 0 {
            self.mortars(table)?;
        }
        if self.keeps_its_nerve(table)? && rule.keep_still > 0 {
            table.happened(|| Beat::new("lay_low").by(&PATROL).with("moves", rule.keep_still));
            STILL.set(table, rule.keep_still);
            WATCHING.forget(table);
        }
        Ok(())
    }

    fn mortars(&self, table: &mut Table) -> Step {
        if self.escapes(table, "mortars", "For no mortars", self.numbers.alert.mortars_on)? {
            table.say("No mortars.");
            return Ok(());
        }
        let board = table.state().board.clone();
        let listed: Vec<_> = board.terrain.iter().filter(|terrain| terrain.kind == "target").collect();
        let count = match (listed.len() as i64, TARGETS.get(table.state())) {
            (0, None) => {
                let ask = Ask::observation(
                    "targets",
                    format_args!("Mortars! How many pre-arranged targets have you listed?"),
                );
                let count = table.number(ask, 1..=100, Guess::Offer(6))?;
                TARGETS.set(table, count);
                count
            }
            (0, Some(count)) | (count, _) => count,
        };
        let die = Dice::of(1, Die::Sided(count as u32));
        let number =
            if count > 1 { table.total(Roll::new("target", &die, format_args!("Mortars! Which target")))? } else { 1 };
        let target = listed.get(number as usize - 1);
        let name = target
            .map(|target| target.name.clone())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| Id::from(format!("target {number}")));
        let reach = Length::inches(self.numbers.fire.mortar_reach);
        let measured =
            target.and_then(|target| Some(target.points.first()?.is_within(reach, table.state().whereabouts()?)));
        let text = format_args!("They fall on {name}. Is the patrol within {reach}\" of it?");
        let caught =
            table.yes_or_no(Ask::observation("on_target", text).by(&PATROL), Guess::from_map(measured, number == 1))?;
        table.happened(|| Beat::new("mortars").by(&PATROL).with("target", &name).with("caught", caught));
        if caught {
            self.suffer(table, "mortars", self.numbers.alert.mortar_rounds)?;
        }
        Ok(())
    }

    /// The effect of so many bursts, shots or rounds.
    pub(super) fn suffer(&self, table: &mut Table, weapon: &'static str, rounds: i64) -> Step {
        let (men, fit) = (table.state().men(), table.state().men() - table.state().wounded());
        let (killed, wounded) = match self.options.fire {
            FireRules::Dice => self.roll_for_casualties(table, rounds)?,
            FireRules::Ask => {
                let killed = table.number(
                    Ask::observation("killed", format_args!("How many are killed?")).by(&PATROL),
                    0..=men,
                    Guess::Assume(0),
                )?;
                let ask = Ask::observation("wounded", format_args!("How many are wounded?")).by(&PATROL);
                (killed, table.number(ask, 0..=(fit - killed).max(0), Guess::Assume(0))?)
            }
        };
        // Hits fall on the unwounded first, so a man is counted as a casualty only once.
        let killed = killed.min(men);
        let killed_fit = killed.min(fit);
        let wounded = wounded.min(fit - killed_fit);
        table.happened(|| {
            Beat::new("fired_on")
                .by(&PATROL)
                .with("weapon", weapon)
                .with("rounds", rounds)
                .with("killed", killed)
                .with("wounded", wounded)
        });
        if let Some(patrol) = UnitHandle::named(table.state(), &PATROL) {
            let why = Why::new(weapon);
            patrol.adjust(table, MEN, -killed, &why);
            patrol.adjust(table, WOUNDED, wounded - (killed - killed_fit), &why);
        }
        CASUALTIES.adjust(table, killed_fit + wounded, "");
        match (killed, wounded) {
            (0, 0) => table.say("Nobody is hurt."),
            (0, _) => table.say(format_args!("{wounded} wounded.")),
            (_, 0) => table.say(format_args!("{killed} killed.")),
            _ => table.say(format_args!("{killed} killed and {wounded} wounded.")),
        }
        Ok(())
    }

    /// The killed and the wounded.
    fn roll_for_casualties(&self, table: &mut Table, rounds: i64) -> Step<(i64, i64)> {
        let rule = &self.numbers.fire;
        let hits = pool(table, "fire", "Hits", rounds, Need::AtLeast(rule.hits_from), Wants::Low)?;
        if hits > 0 {
            table.say(format_args!("{}!", counted(hits, "hit", "hits")));
        }
        let struck = hits - pool(table, "cover", "Saved by cover", hits, Need::AtLeast(rule.saves_from), Wants::High)?;
        if struck > 0 {
            table.say(format_args!("{} down.", counted(struck, "man is", "men are")));
        }
        let killed = pool(table, "wounds", "Killed, not wounded", struck, Need::AtMost(rule.killed_on), Wants::Low)?;
        Ok((killed, struck - killed))
    }

    /// Tests morale. False if the patrol goes no further, which ends the game.
    pub(super) fn keeps_its_nerve(&self, table: &mut Table) -> Step<bool> {
        if table.state().men() <= 0 {
            table.remove_unit(&PATROL, "destroyed", None);
            table.end(Some(&GERMANS), "Nobody came back.");
            return Ok(false);
        }
        let casualties = table.state().casualties();
        if self.escapes(table, "morale", "Morale", casualties)? {
            if casualties > 0 {
                table.happened(|| Beat::new("held").by(&PATROL).with("casualties", casualties));
                table.say("The patrol carries on.");
            }
            return Ok(true);
        }
        let is_near_home = BAND.get(table.state()) <= 1;
        table.happened(|| {
            Beat::new("broke").by(&PATROL).with("casualties", casualties).with("crept_home", is_near_home)
        });
        table.say("The men have had enough.");
        if is_near_home {
            self.report_back(table);
        } else {
            table.remove_unit(&PATROL, "surrendered", None);
            table.end(Some(&GERMANS), "The patrol lay up behind the German lines, and surrendered at dawn.");
        }
        Ok(false)
    }
}

/// How many of `count` d6 meet `need`.
fn pool(table: &mut Table, key: &str, label: &str, count: i64, need: Need, wants: Wants) -> Step<i64> {
    if count <= 0 {
        return Ok(0);
    }
    let dice = Dice::hitting(count.min(100) as u32, D6, need);
    table.total(Roll::new(key, &dice, format_args!("{label}")).by(&PATROL).wanting(wants))
}
