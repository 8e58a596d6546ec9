//! A game as the page wants it: everything named and in order, so that the page needs no rules.

mod advice;
mod contrast;
mod game;
mod offers;
mod question;
mod report;
mod reversal;
mod rules;
mod story;
#[cfg(test)]
mod teaching_tests;

use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use advice::LineView;
pub(crate) use contrast::Contrast;
pub(crate) use game::GameView;
pub(crate) use question::QuestionView;
pub(crate) use report::ReportView;
pub(super) use reversal::Reversal;
pub(crate) use rules::RulesView;
pub(crate) use story::StoryEntry;

use crate::report::Table;
use crate::text::Id;

/// A word that can be tapped, and what its button says.
#[derive(Serialize, JsonSchema)]
struct Choice {
    word: Id,
    label: String,
}

impl Choice {
    fn new(word: &Id, label: &str) -> Self {
        Self { word: word.clone(), label: label.to_owned() }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct TableView {
    caption: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl From<Table> for TableView {
    fn from(Table { caption, header, rows }: Table) -> Self {
        Self { caption, header, rows }
    }
}
