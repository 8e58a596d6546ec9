//! Percentile dice as they are thrown: `70 4` is 74. On a line of several answers, it could also be two rolls.

use std::collections::VecDeque;

use crate::error::Error;

/// Whether a run of a line reads a tens die and a units die as one d100, and the first pair that it read so.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pairing {
    pub(super) is_on: bool,
    pub(super) first: Option<Pair>,
    /// Whether it also took one number for a d100. Nobody types them both ways on one line.
    pub(super) is_mixed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Pair {
    tens: String,
    units: String,
    total: i64,
}

impl Pair {
    /// The pair that `typed` begins with. Two plain d10s, as in `7 4`, are one only if `is_whole_line`.
    pub fn at_front(typed: &VecDeque<String>, is_whole_line: bool) -> Option<Self> {
        let (tens, units) = (typed.front()?, typed.get(1)?);
        let digit = |word: &str| word.parse::<u8>().ok().filter(|_| word.len() == 1).map(i64::from);
        let tens_digit = tens.strip_suffix('0').and_then(digit).or_else(|| digit(tens).filter(|_| is_whole_line))?;
        let total = tens_digit * 10 + digit(units)?;
        Some(Self { tens: tens.clone(), units: units.clone(), total: if total == 0 { 100 } else { total } })
    }

    pub fn total(&self) -> i64 {
        self.total
    }

    /// Whether it is two lone digits, which are two rolls wherever two are wanted.
    pub fn is_plain(&self) -> bool {
        self.tens.len() == 1
    }

    /// The question to put when the line makes sense both ways.
    pub fn doubt(&self) -> Error {
        let Self { tens, units, total } = self;
        Error::input(format_args!("is `{tens} {units}` one roll of {total}, or two rolls?"))
            .with_hint(format_args!("type `{total}` for one roll, or `{tens}, {units}` for two"))
    }
}
