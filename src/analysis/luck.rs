//! Which side the dice favoured, measured against exact odds.

use serde::Serialize;

use crate::collections::HashMap;
use crate::dice::{Chance, Dice, Need};
use crate::error::Result;
use crate::event::{Event, FAILED, PASSED, Rolled, Wants};
use crate::journal::Number;
use crate::play::Session;
use crate::text::Id;

/// A roll more likely than this is no story.
const RARE: f64 = 0.15;
const AVERAGE: &str = "about average";

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Luck {
    /// The sides that made any roll that could go well or badly, in the order of their first.
    pub sides: Vec<SideLuck>,
    /// The least likely of those rolls.
    pub rarest: Option<Rarity>,
    /// Every roll that was rare enough to remark on, in game order.
    #[serde(skip)]
    pub rare: Vec<Rarity>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct SideLuck {
    pub side: Id,
    /// All of its rolls that could go well or badly.
    pub rolls: u32,
    /// Those of them that needed a number, how many got it, and how many would on average.
    pub tests: u32,
    pub passed: u32,
    pub expected: f64,
    /// Standard deviations better than average dice, over all its rolls.
    pub score: f64,
    #[serde(skip)]
    surplus: f64,
    #[serde(skip)]
    variance: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Rarity {
    pub entry: Number,
    pub roll: Rolled,
    /// Whether it went well for the side that rolled.
    pub lucky: bool,
    /// The chance of its going that well, or that badly.
    pub chance: f64,
}

/// How one roll went: how far above the average on a scale of 0 to 1, and the variance of that.
struct Fortune {
    surplus: f64,
    variance: f64,
    /// The chance of a roll at least as far out on the same side.
    chance: f64,
}

impl Luck {
    fn of_side(&mut self, side: &Id) -> &mut SideLuck {
        let place = self.sides.iter().position(|own| own.side == *side).unwrap_or_else(|| {
            self.sides.push(SideLuck { side: side.clone(), ..SideLuck::default() });
            self.sides.len() - 1
        });
        &mut self.sides[place]
    }
}

impl SideLuck {
    /// `test` is whether the roll met its need and the chance that it had, if it had a need.
    fn count(&mut self, fortune: &Fortune, test: Option<(bool, f64)>) {
        self.rolls += 1;
        self.surplus += fortune.surplus;
        self.variance += fortune.variance;
        self.score = self.surplus / self.variance.sqrt();
        if let Some((passed, chance)) = test {
            self.tests += 1;
            self.passed += u32::from(passed);
            self.expected += chance;
        }
    }

    pub fn is_average(&self) -> bool {
        self.verdict() == AVERAGE
    }

    pub fn verdict(&self) -> &'static str {
        match self.score {
            2.0.. => "very lucky",
            1.0.. => "lucky",
            ..=-2.0 => "very unlucky",
            ..=-1.0 => "unlucky",
            _ => AVERAGE,
        }
    }
}

pub(crate) fn luck(session: &Session, head: Number) -> Result<Luck> {
    let mut luck = Luck::default();
    let mut known_odds = HashMap::default();
    for entry in session.entries(head) {
        let entry = entry?;
        for event in entry.events {
            let Event::Rolled(roll) = event else { continue };
            let test = as_test(&roll);
            let fortune =
                test.map(|(passed, chance)| of_test(passed, chance)).or_else(|| of_total(&roll, &mut known_odds));
            let Some((side, fortune)) = roll.side.as_ref().zip(fortune.filter(|fortune| fortune.variance > 0.0)) else {
                continue;
            };
            luck.of_side(side).count(&fortune, test);
            let rarity = Rarity { entry: entry.n, lucky: fortune.surplus > 0.0, chance: fortune.chance, roll: *roll };
            if rarity.chance <= RARE {
                luck.rare.push(rarity.clone());
            }
            if luck.rarest.as_ref().is_none_or(|rarest| rarity.chance < rarest.chance) {
                luck.rarest = Some(rarity);
            }
        }
    }
    Ok(luck)
}

/// Whether a roll met its need, and the chance that it had.
fn as_test(roll: &Rolled) -> Option<(bool, f64)> {
    let (need, chance): (Need, Chance) = (roll.need.as_ref()?.parse().ok()?, roll.chance.as_ref()?.parse().ok()?);
    let passed = match (roll.total, roll.outcome.as_deref()) {
        (Some(total), _) => need.is_met_by(total),
        (None, Some(outcome @ (PASSED | FAILED))) => outcome == PASSED,
        _ => return None,
    };
    Some((passed, chance.approximately()))
}

fn of_test(passed: bool, chance: f64) -> Fortune {
    Fortune {
        surplus: f64::from(passed) - chance,
        variance: chance * (1.0 - chance),
        chance: if passed { chance } else { 1.0 - chance },
    }
}

/// A total is scored by the share of rolls that it beats, with ties counting half.
fn of_total(roll: &Rolled, known_odds: &mut HashMap<Id, Vec<(i64, f64)>>) -> Option<Fortune> {
    let (wants, thrown) =
        (roll.wants?, roll.modifiers.values().try_fold(roll.total?, |total, modifier| total.checked_sub(*modifier))?);
    let odds = known_odds.entry(roll.dice.clone()).or_insert_with(|| {
        let odds = roll.dice.parse::<Dice>().and_then(|dice| dice.odds());
        odds.map(|odds| odds.each().map(|(total, chance)| (total, chance.approximately())).collect())
            .unwrap_or_default()
    });
    let tied = odds.iter().find(|(total, _)| *total == thrown)?.1;
    let is_beaten = |total: i64| if wants == Wants::High { total < thrown } else { total > thrown };
    let beaten: f64 = odds.iter().filter(|(total, _)| is_beaten(*total)).map(|(_, chance)| chance).sum();
    let variance = (1.0 - odds.iter().map(|(_, chance)| chance.powi(3)).sum::<f64>()) / 12.0;
    // On a chart, the best total of a row is no rarer than the row.
    let of_row =
        roll.chance.as_ref().and_then(|chance| chance.parse::<Chance>().ok()).map_or(0.0, |row| row.approximately());
    Some(Fortune {
        surplus: beaten + tied / 2.0 - 0.5,
        variance,
        chance: (beaten + tied).min(1.0 - beaten).max(of_row),
    })
}
