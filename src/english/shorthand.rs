//! Writes statements as the table commands that record them.

use super::statement::{Change, Credit, Deed, Fact, Number, Recruit};
use super::strength::counts_heads;
use crate::referee::in_quotes;
use crate::state::State;
use crate::text::Id;

pub(super) const SIGNS: [char; 5] = ['+', '-', '−', '–', '—'];

/// Whether a word is one of shorthand's changes, such as `-2`, `+pinned` or `men=8`.
pub(super) fn is_effect(word: &str) -> bool {
    let is_change =
        word.contains(SIGNS) && word.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(char::is_alphabetic);
    (word.starts_with(SIGNS) && word.chars().nth(1).is_some_and(char::is_alphanumeric))
        || word.contains('=') && word.len() > 1
        || is_change
}

/// The lines that record a fact. `sentence` is what was said.
pub(super) fn lines(fact: &Fact, sentence: &str, state: &State) -> Vec<String> {
    let line = match fact {
        Fact::Deed(deed) => return deed_lines(deed, state),
        Fact::Befell { changes, credit } => {
            return changes.iter().filter_map(|change| befell_line(change, credit, state)).collect();
        }
        Fact::Test { unit, name, passed } => {
            format!(":test {unit} {} {}", in_quotes(name), if *passed { "passed" } else { "failed" })
        }
        Fact::Turn(Some(turn)) => format!("turn {turn}"),
        Fact::Turn(None) => "turn".to_owned(),
        Fact::Phase(phase) => format!("phase {}", in_quotes(phase)),
        Fact::Active(side) => format!(":active {side}"),
        Fact::Score { side, points: Number::By(points), reason } => format!(":score {side} {points:+} {reason}"),
        Fact::Score { side, points: Number::To(points), reason } => format!(":score {side} ={points} {reason}"),
        Fact::Track { name, value } => format!("track {name} {value}"),
        Fact::Held { ground, side, by } => {
            let by = if by.is_empty() { String::new() } else { format!("by {}", by.join("+")) };
            format!(":held {} {} {by}", in_quotes(ground), side.as_deref().unwrap_or("none"))
        }
        Fact::End(winners) if winners.is_empty() => "end draw".to_owned(),
        Fact::End(winners) => format!("end {}", winners.join("+")),
        Fact::Side { id, name } => format!("side {id} {}", in_quotes(name)),
        Fact::Unit(recruit) => unit_line(recruit),
        Fact::Player { side, name } => format!(":player {side} {}", in_quotes(name)),
        Fact::Return { unit, strength } => {
            format!("return {unit} {}", strength.map(|own| own.to_string()).unwrap_or_default())
        }
        Fact::Reroll { old, new } => format!(":reroll {old} = {new}"),
        Fact::Word { word, meaning } => format!(":word {word} = {meaning}"),
        Fact::Strength(stat) => format!("stat {stat} losses"),
        Fact::Note => note_line(sentence),
    };
    vec![line.trim_end().to_owned()]
}

pub(super) fn note_line(sentence: &str) -> String {
    format!("note {sentence}")
}

fn unit_line(Recruit { id, name, side, stats, traits }: &Recruit) -> String {
    let side = side.iter().map(|side| format!(" side={side}"));
    let stats = stats.iter().map(|(stat, value)| format!(" {stat}={value}"));
    let traits = traits.iter().map(|(name, words)| format!(" {name}={}", in_quotes(words)));
    format!("unit {id} {}{}", in_quotes(name), side.chain(stats).chain(traits).collect::<String>())
}

fn effects(change: &Change, state: &State) -> Vec<String> {
    let unit = state.unit(&change.unit);
    let loss = change.toll.loss(unit.is_some_and(|unit| counts_heads(unit, state))).unwrap_or_default();
    let strength = match change.left.zip(unit.and_then(|unit| state.strength_stat(unit))) {
        Some((left, stat)) => Some(format!("{stat}!={left}")),
        None => (change.regained != loss).then(|| format!("{:+}", change.regained - loss)),
    };
    let stats = change.stats.iter().map(|(stat, number)| match number {
        Number::By(change) => format!("{stat}!{change:+}"),
        Number::To(value) => format!("{stat}!={value}"),
    });
    let tags = change.tags.iter().map(|(tag, on)| format!("{}{tag}!", if *on { '+' } else { '-' }));
    // The fate comes first, or a strength that runs out would call it "destroyed".
    change.fate.iter().map(|fate| format!("fate={fate}")).chain(strength).chain(stats).chain(tags).collect()
}

fn befell_line(change: &Change, credit: &Credit, state: &State) -> Option<String> {
    let credit = match credit {
        Credit::Nobody => "by=none".to_owned(),
        Credit::Unit(unit) => format!("by={unit}"),
        Credit::Cause(cause) => format!("cause={}", in_quotes(cause)),
    };
    let effects = effects(change, state);
    (!effects.is_empty()).then(|| format!("{} {} {credit}", change.unit, effects.join(" ")))
}

/// One line for each target. What befell the actors goes on the last.
fn deed_lines(deed: &Deed, state: &State) -> Vec<String> {
    let is_side = deed.actors.iter().any(|actor| state.unit(actor).is_none());
    let opening =
        format!("{}{} {}!", if is_side { ":act " } else { "" }, deed.actors.join("+"), deed.verb.replace(' ', "-"));
    let targets: Vec<Option<&Id>> =
        if deed.targets.is_empty() { vec![None] } else { deed.targets.iter().map(Some).collect() };
    let line = |(place, target): (usize, &Option<&Id>)| {
        let mut words = vec![opening.clone()];
        words.extend(target.map(Id::to_string));
        words.extend(deed.hits.map(|hits| deed.dice.map_or(format!("{hits}h"), |dice| format!("{hits}/{dice}"))));
        words.extend((!deed.remark.is_empty()).then(|| in_quotes(&deed.remark)));
        let is_point = |place: &str| place.contains(',');
        words.extend(
            deed.place.iter().map(|place| {
                format!("to {}", if is_point(place) { place.clone() } else { in_quotes(place).to_string() })
            }),
        );
        let (own, others): (Vec<&Change>, _) = deed.changes.iter().partition(|change| Some(&change.unit) == *target);
        words.extend(own.into_iter().flat_map(|change| effects(change, state)));
        for change in
            others.into_iter().filter(|change| place + 1 == targets.len() && !deed.targets.contains(&change.unit))
        {
            let effects = effects(change, state);
            words.extend((!effects.is_empty()).then(|| format!("{} {}", change.unit, effects.join(" "))));
        }
        words.join(" ")
    };
    targets.iter().enumerate().map(line).collect()
}
