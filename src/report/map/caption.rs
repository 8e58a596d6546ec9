//! What a map shows, in words, for a reader who meets it in a post or cannot see it.

use super::counters::Counter;
use super::legend::Rank;
use super::{Map, Stretch};
use crate::text::{capitalised, list, with_full_stop};

const MOST_NAMED: usize = 4;
/// The keys of the arrows, each with its word in a caption.
const ARROWS: [(&str, &str); 3] = [("Movement", "movement"), ("Fire", "fire"), ("Assault", "assaults")];

/// The names of the counters that were crossed out in this stretch of play.
pub(super) fn fallen(counters: &[Counter], stretch: &Stretch) -> Vec<String> {
    let units = counters.iter().map(|counter| counter.unit);
    units
        .filter(|unit| !unit.in_play() && stretch.removed.contains(&unit.id))
        .map(|unit| unit.name.to_string())
        .collect()
}

impl Map {
    /// `when` is such as "Turns 3–4", or may be empty.
    pub fn caption(&self, when: &str, is_deployment: bool) -> String {
        if self.is_diagram {
            return "The cards on the table, with those that were turned face up.".to_owned();
        }
        if is_deployment {
            return with_full_stop(when.to_owned());
        }
        let has = |meaning: &str| self.keys.iter().any(|key| key.rank == Rank::Action && key.meaning == meaning);
        let arrows: Vec<&str> = ARROWS.into_iter().filter(|(key, _)| has(key)).map(|(_, word)| word).collect();
        let shown = if arrows.is_empty() {
            "the positions afterwards".to_owned()
        } else {
            format!("the positions afterwards, with arrows for {}", list(arrows, "and"))
        };
        let caption = if when.is_empty() { capitalised(&shown) } else { format!("{when}: {shown}") };
        with_full_stop(match self.fallen.len() {
            0 => caption,
            1..=MOST_NAMED => format!("{caption}. Put out of the fight: {}", list(&self.fallen, "and")),
            count => format!("{caption}. {count} units are newly out of play"),
        })
    }
}
