//! An entry in words for a player who taps, and has never seen a short name or a command.

use super::reply::told;
use crate::english::{introduced, retold};
use crate::event::{Edit, Event};
use crate::journal::Entry;
use crate::referee::{Position, said_in_words, stored_verb};
use crate::rules::Place;
use crate::state::State;
use crate::text::{capitalised, with_full_stop};

const BEGINNING: &str = "The game begins.";

/// `position` is any later one, and supplies the names.
pub(crate) fn in_words(entry: &Entry, position: &Position) -> String {
    let state = position.state();
    if entry.parent.is_none() && (entry.said.is_empty() || !position.is_refereed()) {
        return BEGINNING.to_owned();
    }
    if is_refereeing(entry, position) {
        let words = said_in_words(&told(entry, state), state);
        return if words.is_empty() && entry.parent.is_none() { BEGINNING.to_owned() } else { words };
    }
    let is_said_better = stored_verb(&entry.input) == "rename" || entry.input.starts_with("photo mark ");
    let as_a_deed = || retold(&entry.events, state).filter(|_| !position.is_refereed() && !is_said_better);
    let event_by_event = || {
        let told: Option<Vec<String>> = entry.events.iter().map(|event| event_in_words(event, state)).collect();
        told.filter(|told| !told.is_empty() && !is_said_better).map(|told| told.join(" "))
    };
    as_a_deed().or_else(event_by_event).unwrap_or_else(|| in_quotation_marks(&told(entry, state)))
}

/// Whether the game's own procedures wrote it.
fn is_refereeing(entry: &Entry, position: &Position) -> bool {
    let commands = position.game().map(|game| game.commands()).unwrap_or_default();
    let is_order = commands.iter().any(|spec| spec.verb == stored_verb(&entry.input));
    is_order || (position.is_refereed() && (entry.parent.is_none() || entry.answers.is_some()))
}

/// None for an event of which the referee speaks plainly enough.
fn event_in_words(event: &Event, state: &State) -> Option<String> {
    Some(with_full_stop(match event {
        Event::SideAdded(side) => format!("New side: {}", side.name),
        Event::UnitAdded(unit) => introduced(unit, state),
        Event::UnitJoined { unit, side } => format!("{} joined {}", state.name_of(unit), state.name_of(side)),
        Event::TerrainAdded(terrain) if terrain.name.is_empty() => format!("New terrain: {}", spelt(&terrain.kind)),
        Event::TerrainAdded(terrain) => format!("New terrain: {} ({})", terrain.name, spelt(&terrain.kind)),
        Event::Moved { unit, to, cause, .. } if cause == "placed" => match to {
            Some(Place::Named(name)) => format!("Put on the map: {}, at {}", state.name_of(unit), state.name_of(name)),
            Some(Place::At(_)) => format!("Put on the map: {}", state.name_of(unit)),
            None => format!("Taken off the map: {}", state.name_of(unit)),
        },
        Event::RoomAdded(room) => format!("New room: {}", state.name_of(&room.id)),
        Event::TrackChanged { track, from, to, cause } if cause.is_empty() => changed(track, from, to),
        Event::OptionSet { option, from, to } => changed(option, from, to),
        Event::Scored { side, from, to, reason } => {
            let reason = if reason.is_empty() { String::new() } else { format!(" for {reason}") };
            match to.saturating_sub(*from) {
                0 => format!("{} stayed on {to}{reason}", state.name_of(side)),
                lost @ ..0 => format!("{} lost {}{reason}: {to} in all", state.name_of(side), lost.unsigned_abs()),
                gained => format!("{} scored {gained}{reason}: {to} in all", state.name_of(side)),
            }
        }
        Event::AliasSet { alias, line } if line.is_empty() => format!("“{alias}” is forgotten"),
        Event::AliasSet { alias, .. } => format!("“{alias}” is now a word of your own"),
        Event::Noted { text, private: false, .. } => return Some(format!("Kept as a note: “{text}”")),
        Event::Noted { private: true, .. } => "Kept as a private note, which no report shows".to_owned(),
        Event::PhotoAdded { caption, .. } if caption.is_empty() => "A photo".to_owned(),
        Event::PhotoAdded { caption, .. } => return Some(format!("A photo: “{caption}”")),
        Event::ReportEdited { edit, .. } => match edit {
            Edit::Heading => "A part of the report has a new heading",
            Edit::Retell => "A part of the report is in your words",
            Edit::Omit => "A part of the report is left out",
            Edit::Highlight => "A part of the report is highlighted",
            // The page begins each edit with one.
            Edit::Restore => "A part of the report is edited",
        }
        .to_owned(),
        _ => return None,
    }))
}

fn changed(name: &str, from: impl ToString, to: impl ToString) -> String {
    format!("{}: {} → {}", capitalised(&spelt(name)), spelt(&from.to_string()), spelt(&to.to_string()))
}

/// "british-vp" is "british VP".
fn spelt(id: &str) -> String {
    let is_initials =
        |word: &str| word.len() == 2 && word.chars().all(|c| c.is_ascii_lowercase() && !"aeiouy".contains(c));
    let word = |word: &str| if is_initials(word) { word.to_uppercase() } else { word.to_owned() };
    if id.parse::<i64>().is_ok() { id.to_owned() } else { id.split(['-', '_']).map(word).collect::<Vec<_>>().join(" ") }
}

/// The referee puts the player's own words between backticks.
fn in_quotation_marks(text: &str) -> String {
    let marks = ["“", "”"].into_iter().cycle();
    let mut parts = text.split('`');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.zip(marks).fold(first, |text, (part, mark)| text + mark + part)
}
