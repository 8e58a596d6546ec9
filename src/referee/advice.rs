//! What to do next and why, for a player who taps and has not read the rules.

use std::fmt::Display;

use super::Command;
use crate::rules::Pairs;
use crate::text::Id;

#[derive(Default)]
pub(crate) struct Advice {
    pub now: String,
    pub why: String,
    pub rows: Vec<KeyRow>,
    /// The command to suggest, where the policy would skip the step that `now` describes.
    pub suggestion: Option<Command>,
    /// By verb: what a command's button says at this moment.
    pub labels: Pairs<String>,
    /// By verb: a warning that the command will end the game, or may.
    pub endings: Pairs<String>,
}

/// Whole commands that differ in one thing, each a single tap.
pub(crate) struct KeyRow {
    /// It follows a key's label: "3" and "inches toward home".
    pub label: String,
    pub keys: Vec<(String, Command)>,
}

impl Advice {
    pub fn new(now: impl Display, why: impl Display) -> Self {
        Self { now: now.to_string(), why: why.to_string().trim().to_owned(), ..Self::default() }
    }

    /// For a game that waits for the player's own units.
    pub fn to_add_forces(why: impl Display) -> Self {
        Self::new("Add your units under Forces, and then come back to start.", why)
    }

    pub fn row<L: Display>(mut self, label: impl Display, keys: impl IntoIterator<Item = (L, Command)>) -> Self {
        let keys = keys.into_iter().map(|(label, command)| (label.to_string(), command)).collect();
        self.rows.push(KeyRow { label: label.to_string(), keys });
        self
    }

    /// A key for each unit's order, with those that say the same, such as "to move up", in one row.
    pub fn orders(mut self, orders: impl IntoIterator<Item = (Id, String, Command)>) -> Self {
        for (unit, label, command) in orders {
            match self.rows.iter_mut().find(|row| row.label == label) {
                Some(row) => row.keys.push((unit.into(), command)),
                None => self = self.row(label, [(unit, command)]),
            }
        }
        self
    }

    pub fn suggesting(self, command: Command) -> Self {
        Self { suggestion: Some(command), ..self }
    }

    pub fn label(mut self, verb: &'static str, label: impl Display) -> Self {
        self.labels.set(&Id::new_static(verb), label.to_string());
        self
    }

    pub fn ending_if(mut self, is_due: bool, verb: &'static str, warning: impl Display) -> Self {
        if is_due {
            self.endings.set(&Id::new_static(verb), warning.to_string());
        }
        self
    }
}
