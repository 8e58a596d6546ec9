//! Writes dice notation, which reads back as the same roll.

use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::expr::{Expr, Keep, Operator, Pool, Reroll};
use super::{Dice, Need};
use crate::error::Error;

impl Expr {
    fn precedence(&self) -> u8 {
        match self {
            Self::Binary(_, Operator::Add | Operator::Subtract, _) => 0,
            Self::Binary(..) => 1,
            _ => 2,
        }
    }
}

impl Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |f: &mut fmt::Formatter<'_>, inner: &Self, bracketed: bool| {
            if bracketed { write!(f, "({inner})") } else { inner.fmt(f) }
        };
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Pool(pool) => pool.fmt(f),
            Self::Negated(inner) => {
                f.write_str("-")?;
                operand(f, inner, inner.precedence() < 2)
            }
            Self::Binary(left, operator, right) => {
                operand(f, left, left.precedence() < self.precedence())?;
                f.write_str(match operator {
                    Operator::Add => "+",
                    Operator::Subtract => "-",
                    Operator::Multiply => "*",
                    Operator::Divide => "/",
                })?;
                operand(f, right, right.precedence() <= self.precedence())
            }
        }
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comparison = |need| match need {
            Need::AtLeast(number) => format!(">={number}"),
            Need::AtMost(number) => format!("<={number}"),
            Need::Exactly(number) => format!("=={number}"),
        };
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        write!(f, "{}", self.die)?;
        if let Some(Reroll { when, once }) = self.reroll {
            write!(f, "{}{}", if once { "ro" } else { "rr" }, comparison(when).trim_start_matches("=="))?;
        }
        if self.explodes {
            f.write_str("!")?;
        }
        self.min.map_or(Ok(()), |min| write!(f, "min{min}"))?;
        self.max.map_or(Ok(()), |max| write!(f, "max{max}"))?;
        if let Some(Keep { drops, highest, count }) = self.keep {
            write!(f, "{}{}{count}", if drops { 'd' } else { 'k' }, if highest { 'h' } else { 'l' })?;
        }
        self.hits_on.map_or(Ok(()), |need| f.write_str(&comparison(need)))
    }
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let notation = String::deserialize(deserializer)?;
        notation.parse().map_err(|error: Error| serde::de::Error::custom(error.message()))
    }
}
