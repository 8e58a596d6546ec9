//! What an edit is for, at the moment when the player makes it.

use super::Span;
use super::chronicle::Chronicle;
use super::story::Plot;
use super::writing::phrasebook;
use crate::error::Result;
use crate::journal::{Entry, Number};
use crate::play::Session;
use crate::rules::Rules;

/// The entries of the episode that holds entry `n` of this line of play. None before play has begun.
pub(crate) fn episode_at(session: &Session, rules: &Rules, line: &[Entry], n: Number) -> Result<Option<Span>> {
    let (book, head) = (phrasebook(rules, None)?, line.last().map_or(n, |last| last.n));
    let chronicle = Chronicle::of_entries(session, line.iter().cloned().map(Ok), head, book.vocabulary.clone())?;
    Ok(Plot::new(chronicle, &book).extent_at(n))
}
