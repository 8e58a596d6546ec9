//! Exact odds, as ratios of big integers.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::Dice;
use super::expr::{Expr, Operator, Pool};
use crate::error::{Error, Result};

/// Odds follow an exploding die for this many extra dice; the last does not explode.
const EXPLOSION_CUT_OFF: u32 = 10;
/// Roughly the machine-word operations allowed, which keeps any answer or refusal quick.
const WORK_LIMIT: u64 = 60_000_000;
/// What the bookkeeping of one product costs, in the same unit.
const WORK_PER_PRODUCT: u64 = 20;

/// A probability in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chance {
    ways: BigUint,
    out_of: BigUint,
}

impl Chance {
    fn new(ways: BigUint, out_of: &BigUint) -> Self {
        let divisor = ways.gcd(out_of);
        Self { ways: ways / &divisor, out_of: out_of / divisor }
    }

    /// For display and statistics only: rules use no floats.
    pub fn approximately(&self) -> f64 {
        let excess = self.out_of.bits().saturating_sub(900);
        let float = |number: &BigUint| (number >> excess).to_f64().unwrap_or_default();
        float(&self.ways) / float(&self.out_of)
    }

    /// "70%". Only what is impossible or certain reads 0% or 100%.
    pub fn percent(&self) -> String {
        match (self.approximately() * 100.0).round() as u32 {
            0 if !self.ways.is_zero() => "under 1%".to_owned(),
            100 if self.ways != self.out_of => "over 99%".to_owned(),
            percent => format!("{percent}%"),
        }
    }
}

impl Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.ways, self.out_of)
    }
}

impl std::str::FromStr for Chance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once('/')
            .and_then(|(ways, out_of)| Some(Self { ways: ways.parse().ok()?, out_of: out_of.parse().ok()? }))
            .filter(|chance| !chance.out_of.is_zero() && chance.ways <= chance.out_of)
            .ok_or_else(|| Error::input("a chance is written as a fraction, such as 7/10"))
    }
}

/// The number of ways to throw each total.
#[derive(Clone, Debug, Default)]
pub(crate) struct Odds {
    ways: BTreeMap<i64, BigUint>,
}

impl Odds {
    fn certain(total: i64) -> Self {
        Self { ways: BTreeMap::from([(total, BigUint::one())]) }
    }

    fn add(&mut self, total: i64, ways: BigUint) {
        if !ways.is_zero() {
            *self.ways.entry(total).or_default() += ways;
        }
    }

    fn all_ways(&self) -> BigUint {
        self.ways.values().sum()
    }

    /// Every possible total, lowest first.
    pub fn totals(&self) -> impl DoubleEndedIterator<Item = i64> {
        self.ways.keys().copied()
    }

    /// Every possible total with its chance, lowest first.
    pub fn each(&self) -> impl Iterator<Item = (i64, Chance)> {
        let all = self.all_ways();
        self.ways.iter().map(move |(total, ways)| (*total, Chance::new(ways.clone(), &all)))
    }

    pub fn chance(&self, counts: impl Fn(i64) -> bool) -> Chance {
        let ways = self.ways.iter().filter(|(total, _)| counts(**total)).map(|(_, ways)| ways).sum();
        Chance::new(ways, &self.all_ways())
    }
}

impl Dice {
    pub fn odds(&self) -> Result<Odds> {
        let mut work = Work(0);
        let odds = work.expr(&self.0)?;
        // Putting each chance in lowest terms can cost more than finding it.
        let bits = odds.all_ways().bits();
        work.spend(odds.ways.len() as u64 * bits * (bits / 64 + 4) / 2)?;
        Ok(odds)
    }

    /// How many extra dice the odds allow each exploding die, if any die explodes.
    pub fn odds_cut_off(&self) -> Option<u32> {
        let mut explodes = false;
        self.0.each_pool(&mut |pool| explodes |= pool.explodes);
        explodes.then_some(EXPLOSION_CUT_OFF)
    }
}

thread_local! {
    static WORK_EVER_DONE: Cell<u64> = const { Cell::new(0) };
}

/// All the work that odds have cost on this thread, so that a script can be charged for its share.
pub(crate) fn odds_work_ever_done() -> u64 {
    WORK_EVER_DONE.get()
}

/// The calculation, with a count of its cost so far.
struct Work(u64);

impl Work {
    fn spend(&mut self, cost: u64) -> Result<()> {
        self.0 = self.0.saturating_add(cost);
        if self.0 > WORK_LIMIT {
            return Err(
                Error::input("exact odds for that roll would take too long").with_hint("use fewer or smaller dice")
            );
        }
        WORK_EVER_DONE.set(WORK_EVER_DONE.get() + cost);
        Ok(())
    }

    fn expr(&mut self, expr: &Expr) -> Result<Odds> {
        match expr {
            Expr::Number(number) => Ok(Odds::certain(*number)),
            Expr::Pool(pool) => self.pool(pool),
            Expr::Negated(inner) => {
                let inner = self.expr(inner)?;
                self.combine(&Odds::certain(0), Operator::Subtract, &inner)
            }
            Expr::Binary(left, operator, right) => {
                let (left, right) = (self.expr(left)?, self.expr(right)?);
                self.combine(&left, *operator, &right)
            }
        }
    }

    fn combine(&mut self, left: &Odds, operator: Operator, right: &Odds) -> Result<Odds> {
        let words = |odds: &Odds| odds.all_ways().bits() / 64 + 1;
        // Products, unlike sums, can give a new total for every pair.
        let spread = if operator == Operator::Multiply { 10 } else { 1 };
        let pairs = (left.ways.len() * right.ways.len()) as u64;
        self.spend(pairs * (WORK_PER_PRODUCT * spread + words(left) * words(right)))?;
        let mut combined = Odds::default();
        for (a, ways_of_a) in &left.ways {
            for (b, ways_of_b) in &right.ways {
                combined.add(operator.apply(*a, *b)?, ways_of_a * ways_of_b);
            }
        }
        Ok(combined)
    }

    fn pool(&mut self, pool: &Pool) -> Result<Odds> {
        let faces = faces_after_rerolls(pool);
        if pool.keep.is_some() {
            return self.keeping(pool, &faces);
        }
        let one_die = self.one_die(pool, &faces)?;
        (0..pool.count).try_fold(Odds::certain(0), |sum, _| self.combine(&sum, Operator::Add, &one_die))
    }

    /// What one die scores, together with the dice that it explodes into.
    fn one_die(&mut self, pool: &Pool, faces: &Odds) -> Result<Odds> {
        let mut later = Odds::certain(0);
        for _ in 0..=if pool.explodes { EXPLOSION_CUT_OFF } else { 0 } {
            self.spend((faces.ways.len() + later.ways.len()) as u64 * WORK_PER_PRODUCT)?;
            let later_ways = later.all_ways();
            let mut chain = Odds::default();
            for (face, ways) in &faces.ways {
                let score = pool.score(pool.clamped(*face));
                if *face == pool.die.highest() {
                    later.ways.iter().for_each(|(more, also)| chain.add(score + more, ways * also));
                } else {
                    chain.add(score, ways * &later_ways);
                }
            }
            later = chain;
        }
        Ok(later)
    }

    /// Deals the dice out to the faces, lowest first, so that each die's rank is known.
    fn keeping(&mut self, pool: &Pool, faces: &Odds) -> Result<Odds> {
        if pool.explodes {
            return Err(Error::input("there are no exact odds for dice that both explode and are kept or dropped"));
        }
        let count = pool.count as usize;
        let kept = pool.kept(count);
        let words = faces.all_ways().bits() * count as u64 / 64 + 1;
        let mut by_dice_placed = vec![Odds::default(); count + 1];
        by_dice_placed[0] = Odds::certain(0);
        for (face, face_ways) in &faces.ways {
            let score = pool.score(pool.clamped(*face));
            let mut next = vec![Odds::default(); count + 1];
            for (placed, so_far) in by_dice_placed.iter().enumerate() {
                let mut arrangements = BigUint::one();
                for (now, reached) in next.iter_mut().enumerate().skip(placed) {
                    self.spend((so_far.ways.len() as u64 + 1) * (WORK_PER_PRODUCT + words * words))?;
                    let scoring = now.min(kept.end).saturating_sub(placed.max(kept.start)) as i64;
                    for (total, ways) in &so_far.ways {
                        reached.add(total + scoring * score, ways * &arrangements);
                    }
                    arrangements = arrangements * face_ways * (count - now) / (now - placed + 1);
                }
            }
            by_dice_placed = next;
        }
        Ok(by_dice_placed.swap_remove(count))
    }
}

fn faces_after_rerolls(pool: &Pool) -> Odds {
    let rerolled = |face: i64| pool.reroll.is_some_and(|reroll| reroll.when.is_met_by(face));
    let rerolled_sides = pool.die.faces().filter(|face| rerolled(*face)).count() as u32;
    let mut odds = Odds::default();
    for face in pool.die.faces() {
        let stays = u32::from(!rerolled(face));
        let once = pool.reroll.is_some_and(|reroll| reroll.once);
        odds.add(face, BigUint::from(if once { stays * pool.die.sides() + rerolled_sides } else { stays }));
    }
    odds
}
