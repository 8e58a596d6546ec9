//! What was said and rolled, as lines of the replay.

use super::label;
use crate::event::{Event, FAILED, PASSED, Rolled};
use crate::journal::Entry;
use crate::report::map::escaped;
use crate::state::State;

const MOST_FACES: usize = 12;

/// None for an entry that is no part of the action: the set-up, a bare answer, a note or a memo.
pub(super) fn line(entry: &Entry, state: &State) -> Option<String> {
    let is_action = |event: &Event| matches!(event, Event::Acted(_) | Event::Rolled(_) | Event::CardTurned(_));
    let is_aside = entry.aside || entry.events.iter().all(|event| event.is_commentary() || is_housekeeping(event));
    if is_aside || (state.turn == 0 && !entry.events.iter().any(is_action)) {
        return None;
    }
    let rolls = entry.events.iter().filter_map(|event| match event {
        Event::Rolled(rolled) => Some(roll(rolled, state)),
        _ => None,
    });
    let mut html: String = rolls.collect();
    if !entry.said.is_empty() {
        html += &escaped(&entry.said);
    } else if entry.answers.is_none() {
        html += &format!("<kbd>{}</kbd>", escaped(&entry.input));
    }
    let class = if entry.answers.is_some() { r#" class="answer""# } else { "" };
    (!html.is_empty()).then(|| format!(r#"<li{class} value="{}">{html}</li>"#, entry.n))
}

fn is_housekeeping(event: &Event) -> bool {
    matches!(
        event,
        Event::RulesSet { .. }
            | Event::ChartAdded { .. }
            | Event::RollerSet { .. }
            | Event::AliasSet { .. }
            | Event::MeaningSet { .. }
            | Event::Briefed { .. }
    )
}

fn roll(rolled: &Rolled, state: &State) -> String {
    let shown = if rolled.faces.len() <= MOST_FACES { &rolled.faces[..] } else { &[] };
    let mut dice: String = shown.iter().map(|face| format!(r#"<span class="die">{face}</span>"#)).collect();
    match (rolled.total, shown) {
        (Some(total), []) => dice = format!(r#"<span class="die">{total}</span>"#),
        (Some(total), _) if shown != [total] => dice += &format!(" = {total}"),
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
    format!(r#"<span class="roll">{dice} {}{who}: {}{need}{verdict}</span>"#, label(&rolled.key), escaped(&rolled.dice))
}
