//! What was said and rolled, as lines of the replay.

use super::label;
use crate::dice::Dice;
use crate::event::{Event, FAILED, PASSED, Rolled};
use crate::journal::Entry;
use crate::referee::without_typing;
use crate::report::xml::escaped;
use crate::state::State;

const MOST_FACES: usize = 12;

/// None for an entry that is no part of the action: the set-up, a bare answer, a note or a memo.
pub(super) fn line(entry: &Entry, state: &State) -> Option<String> {
    let is_action = |event: &Event| {
        matches!(
            event,
            Event::Acted(_) | Event::Rolled(_) | Event::CardTurned(_) | Event::Scored { .. } | Event::GroundHeld { .. }
        )
    };
    let is_aside = entry.aside || entry.events.iter().all(|event| event.is_commentary() || is_housekeeping(event));
    let is_deletion = matches!(entry.events.first(), Some(Event::UnitDeleted { .. }));
    if is_aside || is_deletion || (state.turn == 0 && !entry.events.iter().any(is_action)) {
        return None;
    }
    let rolls =
        || entry.events.iter().filter_map(|event| if let Event::Rolled(own) = event { Some(&**own) } else { None });
    let mut html: String = rolls().map(|rolled| roll(rolled, state)).collect();
    let said = without_typing(&entry.said);
    if !said.is_empty() {
        let spelt = |said: String, rolled: &Rolled| said.replacen(rolled.dice.as_str(), &dice_in_words(rolled), 1);
        html += &escaped(&rolls().filter(|rolled| !rolled.dice.is_empty()).fold(said, spelt));
    } else if entry.answers.is_none() {
        let told = entry.events.iter().find_map(|event| deed(event, state));
        html += &escaped(&told.unwrap_or_default());
    }
    let class = if entry.answers.is_some() { r#" class="answer""# } else { "" };
    (!html.is_empty()).then(|| format!(r#"<li{class} value="{}">{html}</li>"#, entry.n))
}

/// For a command that the referee let pass in silence, in names that a reader knows.
fn deed(event: &Event, state: &State) -> Option<String> {
    match event {
        Event::Acted(beat) => {
            let target = beat.target.as_ref().map(|target| format!(" → {}", state.name_of(target))).unwrap_or_default();
            Some(format!("{}: {}{target}.", state.name_of(beat.actor.as_ref()?), beat.what.replace('_', " ")))
        }
        Event::Moved { unit, to: Some(to), .. } => {
            Some(format!("{} moves to {}.", state.name_of(unit), state.name_of(&to.to_string())))
        }
        Event::Moved { unit, distance: Some(far), .. } => {
            Some(format!("{} moves {}.", state.name_of(unit), state.board.measure.distance(*far, '″')))
        }
        _ => None,
    }
}

fn is_housekeeping(event: &Event) -> bool {
    matches!(
        event,
        Event::RulesSet { .. }
            | Event::ChartAdded { .. }
            | Event::RollerSet { .. }
            | Event::AliasSet { .. }
            | Event::WordSet { .. }
            | Event::KindSet { .. }
            | Event::PlayerNamed { .. }
            | Event::MeaningSet { .. }
            | Event::MapPhotoSet { .. }
            | Event::Briefed { .. }
    )
}

fn roll(rolled: &Rolled, state: &State) -> String {
    let shown = if rolled.faces.len() <= MOST_FACES { &rolled.faces[..] } else { &[] };
    let mut dice: String = shown.iter().map(|face| format!(r#"<span class="die">{face}</span>"#)).collect();
    match (rolled.total, shown) {
        (Some(total), []) => dice = format!(r#"<span class="die">{total}</span>"#),
        (Some(total), _) if shown != [total] => dice += &format!("{} = <b>{total}</b>", modifiers(rolled)),
        _ => {}
    }
    let who = rolled.actor.as_ref().map(|actor| format!(", {}", escaped(state.name_of(actor)))).unwrap_or_default();
    let need = rolled.need.as_ref().map_or(String::new(), |need| match need.strip_suffix('-') {
        Some(most) => format!(", needing {} or less", escaped(most)),
        None => format!(", needing {}", escaped(need)),
    });
    let verdict = match rolled.outcome.as_deref() {
        Some(PASSED) => r#" <b class="passed">✓ passed</b>"#,
        Some(FAILED) => r#" <b class="failed">✗ failed</b>"#,
        _ => "",
    };
    format!(
        r#"<span class="roll"><span>{dice}</span> <span>{}{who}: {}{need}{verdict}</span></span>"#,
        label(&rolled.key),
        escaped(&dice_in_words(rolled))
    )
}

fn dice_in_words(rolled: &Rolled) -> String {
    rolled.dice.parse().map_or(rolled.dice.to_string(), |dice: Dice| dice.in_words())
}

/// Their sum, with the reasons as its tooltip.
fn modifiers(rolled: &Rolled) -> String {
    let sum: i128 = rolled.modifiers.values().map(|value| i128::from(*value)).sum();
    let reasons: Vec<String> = rolled.modifiers.iter().map(|(why, value)| format!("{value:+} {why}")).collect();
    if sum == 0 { String::new() } else { format!(r#" <abbr title="{}">{sum:+}</abbr>"#, escaped(&reasons.join(", "))) }
}
