//! The numbers that a row or column of a chart covers.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use smallvec::{SmallVec, smallvec};

use crate::error::{Error, Result};
use crate::text::excerpt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span(pub SmallVec<[RangeInclusive<i64>; 1]>);

super::stored_as_text!(Span, "Numbers such as `3`, `1-33`, `7+`, `4-` (4 or less) or `1,3,5`.");

impl Span {
    pub fn between(low: i64, high: i64) -> Self {
        Self(smallvec![low..=high])
    }

    pub fn contains(&self, number: i64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    pub fn lowest(&self) -> i64 {
        self.0.iter().map(|range| *range.start()).min().unwrap_or_default()
    }

    pub fn highest(&self) -> i64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or_default()
    }

    /// The rising `numbers`, with each run as one range.
    pub(super) fn of(numbers: &[i64]) -> Self {
        let runs = numbers.chunk_by(|a, b| a + 1 == *b);
        Self(runs.map(|run| run[0]..=run[run.len() - 1]).collect())
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, range) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match (*range.start(), *range.end()) {
                (low, i64::MAX) => write!(f, "{low}+")?,
                (i64::MIN, high) => write!(f, "{high}-")?,
                (low, high) if low == high => write!(f, "{low}")?,
                (low, high) => write!(f, "{low}-{high}")?,
            }
        }
        Ok(())
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split(',')
            .map(|part| range(part.trim()))
            .collect::<Option<_>>()
            .map(Self)
            .ok_or_else(|| Error::input(format_args!("`{}` is not a range such as 3, 1-33, 7+ or 4-", excerpt(text))))
    }
}

fn range(text: &str) -> Option<RangeInclusive<i64>> {
    let number = |digits: &str| digits.trim().parse::<i32>().ok().map(i64::from);
    if let Some(low) = text.strip_suffix('+') {
        return Some(number(low)?..=i64::MAX);
    }
    if let Some(high) = text.strip_suffix('-') {
        return Some(i64::MIN..=number(high)?);
    }
    // A dash in first place is a minus sign.
    let range = match text.match_indices('-').find(|(at, _)| *at > 0) {
        Some((at, _)) => number(&text[..at])?..=number(&text[at + 1..])?,
        None => number(text)?..=number(text)?,
    };
    (!range.is_empty()).then_some(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_cover_what_they_say_and_print_as_written() {
        for (text, covered) in [
            ("3", vec![3]),
            ("1-3", vec![1, 2, 3]),
            ("-3--1", vec![-3, -2, -1]),
            ("4+", vec![4, 5]),
            ("-2-", vec![-4, -3, -2]),
            ("1,3-4", vec![1, 3, 4]),
        ] {
            let span: Span = text.parse().unwrap();
            assert_eq!((-4..=5).filter(|n| span.contains(*n)).collect::<Vec<_>>(), covered);
            assert_eq!(span.to_string(), text);
        }
        assert!("5-2".parse::<Span>().is_err());
    }
}
