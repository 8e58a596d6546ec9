//! The number needed: `4+`, `9-` or `=6`.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::Error;
use crate::text::{excerpt, with_plain_minus};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    AtLeast(i64),
    AtMost(i64),
    Exactly(i64),
}

impl Need {
    pub fn is_met_by(self, value: i64) -> bool {
        match self {
            Self::AtLeast(number) => value >= number,
            Self::AtMost(number) => value <= number,
            Self::Exactly(number) => value == number,
        }
    }

    pub fn number(self) -> i64 {
        let (Self::AtLeast(number) | Self::AtMost(number) | Self::Exactly(number)) = self;
        number
    }

    /// What the dice themselves must show, when `bonus` will be added to them.
    pub fn before_adding(self, bonus: i64) -> Self {
        let number = self.number().saturating_sub(bonus);
        match self {
            Self::AtLeast(_) => Self::AtLeast(number),
            Self::AtMost(_) => Self::AtMost(number),
            Self::Exactly(_) => Self::Exactly(number),
        }
    }

    /// Whether it is met, if every total from `low` to `high` gives the same answer.
    pub fn foregone(self, low: i64, high: i64) -> Option<bool> {
        let met = self.is_met_by(low);
        (met == self.is_met_by(high) && met == self.is_met_by(self.number().clamp(low, high))).then_some(met)
    }

    /// As it is said aloud: "4+", "73 or less".
    pub fn spoken(self) -> String {
        match self {
            Self::AtLeast(_) => self.to_string(),
            Self::AtMost(number) => format!("{number} or less"),
            Self::Exactly(number) => format!("exactly {number}"),
        }
    }
}

impl Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(number) => write!(f, "{number}+"),
            Self::AtMost(number) => write!(f, "{number}-"),
            Self::Exactly(number) => write!(f, "={number}"),
        }
    }
}

impl FromStr for Need {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = &with_plain_minus(text);
        let number = |digits: Option<&str>| digits?.parse::<i32>().ok().map(i64::from);
        let need = number(text.strip_suffix('+').or(text.strip_prefix(">=")))
            .map(Self::AtLeast)
            .or(number(text.strip_suffix('-').or(text.strip_prefix("<="))).map(Self::AtMost))
            .or(number(text.strip_prefix('>')).map(|over| Self::AtLeast(over + 1)))
            .or(number(text.strip_prefix('<')).map(|under| Self::AtMost(under - 1)))
            .or(number(text.strip_prefix("==").or(text.strip_prefix('='))).map(Self::Exactly));
        need.ok_or_else(|| {
            Error::input(format_args!("`{}` does not say which way the roll must go", excerpt(text)))
                .with_hint("write 4+ for 4 or more, or 9- for 9 or less")
        })
    }
}
