//! An error as the page gets it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::error::{Error, ErrorKind, Remedy};
use crate::referee::without_typing;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Failure {
    error: Refusal,
}

#[derive(Serialize, JsonSchema)]
struct Refusal {
    kind: Cause,
    message: String,
    details: Vec<String>,
    /// A way forward that can be taken from the page.
    hint: Option<String>,
    /// What a doubtful sentence could mean. The last is to keep it as a note.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    readings: Vec<Reading>,
    /// The journal has been deleted, or is otherwise not in the folder.
    #[serde(skip_serializing_if = "crate::event::is_false")]
    is_gone: bool,
}

#[derive(Serialize, JsonSchema)]
struct Reading {
    label: String,
    /// The line to enter, if this is what was meant.
    line: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Cause {
    Input,
    /// `force` overrules it.
    Rule,
    /// A correction raises a new question, which is the first detail.
    Unanswered,
    /// The game has moved on since the entry that the write was to follow.
    Stale,
    /// The journal is damaged, or cannot be read or written.
    File,
}

impl Failure {
    pub fn of(error: &Error) -> Self {
        let kind = match (error.remedy(), error.kind()) {
            (Some(Remedy::Answer), _) => Cause::Unanswered,
            (Some(Remedy::LookAgain), _) => Cause::Stale,
            (_, ErrorKind::Input) => Cause::Input,
            (_, ErrorKind::Rule) => Cause::Rule,
            (_, ErrorKind::Damaged | ErrorKind::Newer | ErrorKind::Io) => Cause::File,
        };
        let hint = error.remedy().and_then(on_the_page).or(error.hint()).map(String::from);
        let reading = |own: &crate::error::Reading| Reading { label: own.label().into(), line: own.line().into() };
        let readings = error.readings().iter().map(reading).collect();
        let message = match error.remedy() {
            // Its own words would name the file.
            Some(Remedy::Repair { .. }) => "this game's file has been changed or damaged".to_owned(),
            _ => message_of(error),
        };
        let details = error.details().to_vec();
        let is_gone = matches!(error.remedy(), Some(Remedy::PickJournal | Remedy::RestoreJournal));
        Self { error: Refusal { kind, message, details, hint, readings, is_gone } }
    }
}

/// A rule's refusal may go on to say what to type.
fn message_of(error: &Error) -> String {
    let plain = (error.kind() == ErrorKind::Rule).then(|| without_typing(error.message()));
    plain.filter(|plain| !plain.is_empty()).unwrap_or_else(|| error.message().to_owned())
}

/// The remedies that the page has its own way to.
fn on_the_page(remedy: &Remedy) -> Option<&'static str> {
    match remedy {
        Remedy::AmendWithoutKeeping => Some("untick \"keep what happened\", or tap Undo"),
        Remedy::ImportTable => Some("bring one in: open the menu, and then This game"),
        Remedy::Repair { .. } => Some("repair it, from the list of games"),
        Remedy::RefillFromCopy => Some("open a whole copy of it from the list of games, or start a new game"),
        Remedy::PickJournal => Some("pick one from the list of games"),
        Remedy::NameColumn => Some("head the column of names Name, and pick the file again"),
        Remedy::StartWithScenario => Some("start a new game, and pick the scenario among its options"),
        _ => None,
    }
}
