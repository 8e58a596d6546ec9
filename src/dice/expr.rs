//! A dice expression, and what a throw of it comes to.

use smallvec::SmallVec;

use super::{Die, MAX_EXTRA_DICE, Need};
use crate::error::{Error, Result};

/// Faces in the order thrown: every die of the expression, then any rerolls and explosions.
pub(crate) type Faces = SmallVec<[i64; 6]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dice(pub(super) Expr);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expr {
    Number(i64),
    Pool(Pool),
    Negated(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Like dice thrown together. Modifiers act in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pool {
    pub count: u32,
    pub die: Die,
    pub reroll: Option<Reroll>,
    pub explodes: bool,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub keep: Option<Keep>,
    pub hits_on: Option<Need>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reroll {
    pub when: Need,
    pub once: bool,
}

/// Keeps or drops `count` dice from one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Keep {
    pub drops: bool,
    pub highest: bool,
    pub count: u32,
}

/// What a list of faces comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Throw {
    Total(i64),
    /// One more of this die must be thrown first.
    Wants(Die),
}

impl Dice {
    pub const D6: Self = Self::of(1, Die::Sided(6));

    /// `count` dice, added up.
    pub const fn of(count: u32, die: Die) -> Self {
        Self(Expr::Pool(Pool::plain(count, die)))
    }

    /// `count` dice, counting those that meet `need`.
    pub const fn hitting(count: u32, die: Die, need: Need) -> Self {
        Self(Expr::Pool(Pool { hits_on: Some(need), ..Pool::plain(count, die) }))
    }

    /// The dice that are picked up at the start, in order.
    pub fn handful(&self) -> SmallVec<[Die; 6]> {
        let mut dice = SmallVec::new();
        self.0.each_pool(&mut |pool| dice.extend((0..pool.count).map(|_| pool.die)));
        dice
    }

    /// The die, if this is one die and nothing else.
    pub fn single(&self) -> Option<Die> {
        match self.0 {
            Expr::Pool(pool) if pool == Pool::plain(1, pool.die) => Some(pool.die),
            _ => None,
        }
    }

    /// If the dice are simply added up, the constant that is added to them.
    pub fn plain_bonus(&self) -> Option<i64> {
        self.0.plain_bonus()
    }

    /// If the dice are simply added up, their lowest and highest totals.
    pub fn plain_range(&self) -> Option<(i64, i64)> {
        let bonus = self.plain_bonus()?;
        let (mut low, mut high) = (bonus, bonus);
        self.0.each_pool(&mut |pool| {
            low += i64::from(pool.count) * pool.die.lowest();
            high += i64::from(pool.count) * pool.die.highest();
        });
        Some((low, high))
    }

    /// If this counts hits in one pool: the dice alone, and what each needs.
    pub fn as_hits(&self) -> Option<(Self, Need)> {
        let Expr::Pool(pool) = self.0 else { return None };
        Some((Self(Expr::Pool(Pool { hits_on: None, ..pool })), pool.hits_on?))
    }

    /// The most hits that can be counted, if this counts hits in one pool.
    pub fn most_hits(&self) -> Option<i64> {
        let Expr::Pool(pool @ Pool { hits_on: Some(_), .. }) = self.0 else { return None };
        Some(if pool.explodes { MAX_EXTRA_DICE as i64 } else { pool.kept(pool.count as usize).len() as i64 })
    }

    /// What `faces` come to, or the die that is still wanted.
    pub fn throw(&self, faces: &[i64]) -> Result<Throw> {
        let handful = self.handful();
        if let Some(die) = handful.get(faces.len()) {
            return Ok(Throw::Wants(*die));
        }
        let (first, extra) = faces.split_at(handful.len());
        let mut extra = extra.iter().copied();
        match self.0.total(&mut first.iter().copied(), &mut |_| extra.next()) {
            Ok(total) => Ok(Throw::Total(total)),
            Err(Stop::Wants(die)) => Ok(Throw::Wants(die)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// Completes `faces` from `roll`, and returns the total.
    pub fn finish(&self, faces: &mut Faces, mut roll: impl FnMut(Die) -> i64) -> Result<i64> {
        let handful = self.handful();
        faces.extend(handful.iter().skip(faces.len()).map(|die| roll(*die)));
        let first: Faces = faces[..handful.len()].into();
        let mut used = handful.len();
        let mut extra = |die| {
            if used == faces.len() && used < handful.len() + MAX_EXTRA_DICE {
                faces.push(roll(die));
            }
            used += 1;
            faces.get(used - 1).copied()
        };
        self.0.total(&mut first.into_iter(), &mut extra).map_err(|stop| match stop {
            Stop::Wants(_) => Error::input(format_args!("{self} needed over {MAX_EXTRA_DICE} extra dice")),
            Stop::Failed(error) => error,
        })
    }
}

enum Stop {
    Wants(Die),
    Failed(Error),
}

type Extra<'a> = &'a mut dyn FnMut(Die) -> Option<i64>;

impl Expr {
    pub(super) fn each_pool(&self, visit: &mut impl FnMut(&Pool)) {
        match self {
            Self::Number(_) => {}
            Self::Pool(pool) => visit(pool),
            Self::Negated(inner) => inner.each_pool(visit),
            Self::Binary(left, _, right) => {
                left.each_pool(visit);
                right.each_pool(visit);
            }
        }
    }

    fn plain_bonus(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Pool(pool) => (*pool == Pool::plain(pool.count, pool.die) && pool.die != Die::D66).then_some(0),
            Self::Binary(left, Operator::Add, right) => left.plain_bonus()?.checked_add(right.plain_bonus()?),
            Self::Binary(left, Operator::Subtract, right) => match **right {
                Self::Number(number) => left.plain_bonus()?.checked_sub(number),
                _ => None,
            },
            _ => None,
        }
    }

    fn total(&self, first: &mut dyn Iterator<Item = i64>, extra: Extra) -> Result<i64, Stop> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Pool(pool) => pool.total(first, extra),
            Self::Negated(inner) => Operator::Subtract.apply(0, inner.total(first, extra)?).map_err(Stop::Failed),
            Self::Binary(left, operator, right) => {
                operator.apply(left.total(first, extra)?, right.total(first, extra)?).map_err(Stop::Failed)
            }
        }
    }
}

impl Operator {
    pub(super) fn apply(self, left: i64, right: i64) -> Result<i64> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => return Err(Error::input("the roll divides by zero")),
            Self::Divide => left.checked_div(right).map(|_| num_integer::div_floor(left, right)),
        };
        result.ok_or_else(|| Error::input("the roll comes to a number too large to hold"))
    }
}

impl Pool {
    pub(super) const fn plain(count: u32, die: Die) -> Self {
        Self { count, die, reroll: None, explodes: false, min: None, max: None, keep: None, hits_on: None }
    }

    pub(super) fn clamped(&self, face: i64) -> i64 {
        face.max(self.min.unwrap_or(face)).min(self.max.unwrap_or(i64::MAX))
    }

    /// What one kept die adds to the total.
    pub(super) fn score(&self, value: i64) -> i64 {
        self.hits_on.map_or(value, |need| need.is_met_by(value).into())
    }

    /// Which of `thrown` dice count, once they are sorted lowest first.
    pub(super) fn kept(&self, thrown: usize) -> std::ops::Range<usize> {
        let Some(keep) = self.keep else { return 0..thrown };
        let count = thrown.min(keep.count as usize);
        match (keep.drops, keep.highest) {
            (false, true) => thrown - count..thrown,
            (false, false) => 0..count,
            (true, true) => 0..thrown - count,
            (true, false) => count..thrown,
        }
    }

    fn total(&self, first: &mut dyn Iterator<Item = i64>, extra: Extra) -> Result<i64, Stop> {
        let mut another = || extra(self.die).ok_or(Stop::Wants(self.die));
        let mut values = Faces::new();
        for mut face in first.take(self.count as usize) {
            loop {
                while let Some(reroll) = self.reroll.filter(|reroll| reroll.when.is_met_by(face)) {
                    face = another()?;
                    if reroll.once {
                        break;
                    }
                }
                values.push(self.clamped(face));
                if !self.explodes || face != self.die.highest() {
                    break;
                }
                face = another()?;
            }
        }
        values.sort_unstable();
        Ok(values[self.kept(values.len())].iter().map(|value| self.score(*value)).sum())
    }
}
