//! What an army list left out, in the player's words: "the Ogres are 6 models with 3 wounds each, and the Giant has 12".

use crate::english::statement::{Change, Credit, Fact, Number};
use crate::english::syntax::Words;
use crate::rules::{MODELS, Unit, WOUNDS_EACH};
use crate::state::State;
use crate::text::Id;

const JOINTS: [&str; 5] = [",", "and", "the", "my", "both"];
const VERBS: [&str; 6] = ["has", "have", "is", "are", "with", "of"];
const EACH: [&str; 6] = ["each", "apiece", "per", "a", "model", "all"];

/// None unless all of the sentence is that.
pub(super) fn profiles(words: &Words, state: &State) -> Option<Fact> {
    let after = |at: usize, skipped: &[&str]| {
        (at..words.len()).find(|at| !skipped.contains(&words.word(*at))).unwrap_or(words.len())
    };
    let (mut at, mut changes, mut subjects, mut stat) = (0, Vec::<Change>::new(), 0..0, None);
    let mut is_singular = false;
    while at < words.len() {
        at = after(at, &JOINTS);
        if let Some(name) = words.name(at) {
            subjects = changes.len()..changes.len() + name.units.len();
            changes.extend(name.units.iter().map(|id| Change { unit: id.clone(), ..Change::default() }));
            at = name.end;
        }
        let verb = after(at, &EACH);
        is_singular = ["has", "is"].contains(&words.word(verb)) || is_singular && words.word(verb) == "with";
        let figure = after(verb, &VERBS);
        let number = words.number(figure).filter(|_| !subjects.is_empty() && (figure > verb || stat.is_some()))?;
        let named = stat_counted_by(words.word(figure + 1));
        stat = named.or(stat);
        let end = figure + 1 + usize::from(named.is_some());
        let says_each = verb > at || after(end, &EACH) > end;
        at = after(end, &EACH);
        for change in &mut changes[subjects.clone()] {
            let stats =
                stats_of(state.unit(&change.unit)?, stat?, number, says_each, is_singular && change.stats.is_empty())?;
            change.stats.extend(stats);
        }
    }
    (!changes.is_empty()).then_some(Fact::Befell { changes, credit: Credit::Nobody })
}

fn stat_counted_by(word: &str) -> Option<&'static str> {
    match word.trim_end_matches('s') {
        "model" | "men" | "figure" | "strong" => Some(MODELS),
        "wound" | "health" | "hp" => Some(WOUNDS_EACH),
        _ => None,
    }
}

/// None if the figure could as well be what the unit has left.
fn stats_of(unit: &Unit, stat: &str, number: i64, says_each: bool, is_singular: bool) -> Option<Vec<(Id, Number)>> {
    let set = |stat: &str, to| (Id::new(stat), Number::To(to));
    let has_models = unit.stats.get(MODELS).is_some() || unit.has_unknown_models();
    match stat {
        MODELS => unit.has_unknown_models().then(|| vec![set(MODELS, number)]),
        _ if says_each && has_models => Some(vec![set(stat, number)]),
        _ if !unit.has_unknown_wounds() => None,
        _ if unit.has_unknown_models() && is_singular => Some(vec![set(MODELS, 1), set(stat, number)]),
        _ => (unit.stat(MODELS) == 1 || number == 1).then(|| vec![set(stat, number)]),
    }
}
