//! Reads dice notation.

use std::fmt::Display;
use std::str::FromStr;

use super::expr::{Expr, Keep, Operator, Pool, Reroll};
use super::{Dice, Die, MAX_DICE, MAX_LENGTH, MAX_SIDES, Need};
use crate::error::{Error, Result};
use crate::text::{excerpt, with_plain_minus};

const MAX_NUMBER: i64 = 1_000_000_000;

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let notation = text.split('#').next().unwrap_or_default().trim();
        if notation.chars().count() > MAX_LENGTH {
            return Err(Error::input(format_args!("a roll can be at most {MAX_LENGTH} characters long")));
        }
        let lower = with_plain_minus(&notation.to_lowercase()).replace('×', "x");
        let mut parser = Parser { whole: notation, rest: &lower, dice: 0 };
        let expr = parser.sum()?;
        if !parser.rest.is_empty() {
            return Err(parser.unexpected());
        }
        Ok(Self(expr))
    }
}

struct Parser<'a> {
    whole: &'a str,
    rest: &'a str,
    dice: i64,
}

impl Parser<'_> {
    fn error(&self, problem: impl Display) -> Error {
        Error::input(format_args!("cannot read the roll `{}`: {problem}", excerpt(self.whole)))
    }

    fn unexpected(&self) -> Error {
        let error = match self.rest {
            "" => self.error("it stops too soon"),
            rest => self.error(format_args!("`{}` is not dice notation", excerpt(rest))),
        };
        error.with_hint("rolls look like d6, 2d6+1, AvD, 4d6kh3 or 6d6>=4")
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start();
    }

    fn number(&mut self) -> Result<Option<i64>> {
        let end = self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len());
        let (digits, rest) = self.rest.split_at(end);
        self.rest = rest;
        match digits.parse() {
            Ok(number) if number <= MAX_NUMBER => Ok(Some(number)),
            _ if digits.is_empty() => Ok(None),
            _ => Err(self.error(format_args!("numbers go up to {MAX_NUMBER}"))),
        }
    }

    fn signed_number(&mut self) -> Result<i64> {
        let sign = if self.eat("-") { -1 } else { 1 };
        Ok(sign * self.number()?.ok_or_else(|| self.unexpected())?)
    }

    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.iter().find(|(token, _)| self.eat(token)) {
            left = Expr::Binary(Box::new(left), *operator, Box::new(operand(self)?));
        }
        Ok(left)
    }

    fn sum(&mut self) -> Result<Expr> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Expr> {
        self.chain(&[("*", Operator::Multiply), ("x", Operator::Multiply), ("/", Operator::Divide)], Self::labelled)
    }

    fn labelled(&mut self) -> Result<Expr> {
        self.skip_space();
        let expr = self.atom()?;
        self.skip_space();
        if self.eat("[") {
            self.rest = self.rest.split_once(']').ok_or_else(|| self.error("a [label] is not closed"))?.1;
            self.skip_space();
        }
        Ok(expr)
    }

    fn atom(&mut self) -> Result<Expr> {
        if self.eat("-") {
            return Ok(Expr::Negated(Box::new(self.labelled()?)));
        }
        if self.eat("(") {
            let inner = self.sum()?;
            return if self.eat(")") { Ok(inner) } else { Err(self.error("a bracket is not closed")) };
        }
        let count = self.number()?;
        let after_count = self.rest;
        // Wargamers write 2xD6 for two dice, not for one die doubled.
        if count.is_some() && self.rest.trim_start().starts_with('x') {
            self.rest = self.rest.trim_start()[1..].trim_start();
        }
        match (self.die()?, count) {
            (Some(die), _) => self.pool(count.unwrap_or(1), die).map(Expr::Pool),
            (None, Some(number)) => {
                self.rest = after_count;
                Ok(Expr::Number(number))
            }
            (None, None) => Err(self.unexpected()),
        }
    }

    fn die(&mut self) -> Result<Option<Die>> {
        let named = [("avd", Die::Average), ("dav", Die::Average), ("df", Die::Fudge), ("d%", Die::Sided(100))];
        if let Some((_, die)) = named.iter().find(|(name, _)| self.eat(name)) {
            return Ok(Some(*die));
        }
        if !self.rest.strip_prefix('d').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            return Ok(None);
        }
        self.eat("d");
        match self.number()?.and_then(|sides| u32::try_from(sides).ok()) {
            Some(66) => Ok(Some(Die::D66)),
            Some(sides @ 1..=MAX_SIDES) => Ok(Some(Die::Sided(sides))),
            _ => Err(self.error(format_args!("a die has 1 to {MAX_SIDES} sides"))),
        }
    }

    fn pool(&mut self, count: i64, die: Die) -> Result<Pool> {
        self.dice += count;
        if count == 0 || self.dice > MAX_DICE.into() {
            return Err(self.error(format_args!("a roll has 1 to {MAX_DICE} dice")));
        }
        let mut pool = Pool::plain(count as u32, die);
        while self.modifier(&mut pool)? {}
        pool.hits_on = self.hit_number()?;
        self.check(&pool)?;
        Ok(pool)
    }

    /// Reads one modifier into `pool`, if there is one.
    fn modifier(&mut self, pool: &mut Pool) -> Result<bool> {
        let tokens = ["kh", "kl", "dh", "dl", "ro", "rr", "min", "max", "!", "k", "d", "r"];
        let Some(token) = tokens.into_iter().find(|token| self.eat(token)) else { return Ok(false) };
        let repeated = match token {
            "kh" | "kl" | "dh" | "dl" => {
                let count = self.number()?.unwrap_or(1) as u32;
                let keep = Keep { drops: token.starts_with('d'), highest: token.ends_with('h'), count };
                pool.keep.replace(keep).is_some()
            }
            "ro" | "rr" => {
                let when = match self.comparison()? {
                    Some(need) => need,
                    None => Need::Exactly(self.signed_number()?),
                };
                pool.reroll.replace(Reroll { when, once: token == "ro" }).is_some()
            }
            "min" => pool.min.replace(self.signed_number()?).is_some(),
            "max" => pool.max.replace(self.signed_number()?).is_some(),
            "!" => std::mem::replace(&mut pool.explodes, true),
            _ => {
                let hint = match token {
                    "k" => "write kh to keep the highest, or kl to keep the lowest",
                    "d" => "write dl to drop the lowest, or dh to drop the highest",
                    _ => "write ro to reroll once, or rr to reroll until it stops matching",
                };
                return Err(self.error(format_args!("dice tools disagree on a bare `{token}`")).with_hint(hint));
            }
        };
        if repeated { Err(self.error(format_args!("`{token}` clashes with an earlier modifier"))) } else { Ok(true) }
    }

    fn comparison(&mut self) -> Result<Option<Need>> {
        let Some(token) = [">=", "<=", "==", ">", "<"].into_iter().find(|token| self.eat(token)) else {
            return Ok(None);
        };
        self.skip_space();
        format!("{token}{}", self.signed_number()?).parse().map(Some)
    }

    fn hit_number(&mut self) -> Result<Option<Need>> {
        self.skip_space();
        if let Some(need) = self.comparison()? {
            return Ok(Some(need));
        }
        if self.rest.starts_with('=') {
            return Err(self.error("a single `=` counts nothing").with_hint("write == to count dice that show a face"));
        }
        let before = self.rest;
        match self.number()? {
            Some(number) if self.eat("+") => Ok(Some(Need::AtLeast(number))),
            _ => {
                self.rest = before;
                Ok(None)
            }
        }
    }

    fn check(&self, pool: &Pool) -> Result<()> {
        let die = pool.die;
        if let Some(need) = pool.hits_on.filter(|need| !(die.lowest()..=die.highest()).contains(&need.number())) {
            let sum = Dice::of(pool.count, die);
            return Err(self
                .error(format_args!("a comparison counts each die, and no {die} shows {}", need.number()))
                .with_hint(format_args!("to test the total, type `roll {sum} need {need}`")));
        }
        let stays = |face: &i64| !pool.reroll.is_some_and(|reroll| !reroll.once && reroll.when.is_met_by(*face));
        if !die.faces().filter(stays).any(|face| !pool.explodes || face != die.highest()) {
            return Err(self.error("it would never stop rolling"));
        }
        if pool.keep.is_some_and(|keep| keep.count > pool.count) {
            return Err(self.error("it keeps or drops more dice than it rolls"));
        }
        if pool.min.zip(pool.max).is_some_and(|(min, max)| min > max) {
            return Err(self.error("its min is above its max"));
        }
        Ok(())
    }
}
