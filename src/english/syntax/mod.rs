//! From text to clauses. It knows the names on the table, and nothing of what a clause does to the game.

mod clause;
mod hearing;
mod lifting;
mod names;
mod noun;
mod paraphrase;
mod parser;
mod predicate;
mod speech;
mod standings;
mod tokens;
mod words;

pub(super) use clause::{Clause, Link, Object};
pub(super) use hearing::is_slip;
pub(super) use names::{Extent, Fit, Name, parts_of};
pub(super) use noun::{Count, Head, Noun};
pub(super) use parser::clauses;
pub(super) use predicate::{Mood, Predicate};
pub(super) use standings::standings;
pub(crate) use tokens::sentences;
pub(super) use tokens::{Kind, folded};
pub(super) use words::{Vocabulary, Words, has_class};
