//! The referee's sentences, less what only a player at the prompt could use.

use crate::rules::Point;
use crate::state::State;
use crate::text::capitalised;

/// Stands for something to type, while the sentence around it is taken apart.
const TYPED: char = '\u{fffc}';

/// Leaves out each bracket that holds something to type, and ends each sentence before the first clause that does.
pub(crate) fn without_typing(text: &str) -> String {
    if !text.contains('`') {
        return text.to_owned();
    }
    let outside_backticks: Vec<_> = text.split('`').step_by(2).collect();
    let text = without_typed_brackets(&outside_backticks.join(&TYPED.to_string()));
    let words: Vec<_> = text.split_whitespace().collect();
    let sentences = words.split_inclusive(|word| word.ends_with(['.', '!', '?'])).map(|words| words.join(" "));
    let shortened = |sentence: String| {
        let Some(typed) = sentence.find(TYPED) else { return Some(sentence) };
        let stop = if sentence.ends_with('.') { "." } else { "" };
        Some(format!("{}{stop}", &sentence[..sentence[..typed].rfind([';', ':'])?]))
    };
    sentences.filter_map(shortened).collect::<Vec<_>>().join(" ")
}

fn without_typed_brackets(text: &str) -> String {
    let mut pieces = text.split('(');
    let opening = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(opening, |kept, piece| match piece.split_once(')') {
        Some((inside, after)) if inside.contains(TYPED) => format!("{}{after}", kept.trim_end()),
        _ => format!("{kept}({piece}"),
    })
}

/// What the referee said, with nothing to type, and with names for ids and words for points.
pub(crate) fn said_in_words(text: &str, state: &State) -> String {
    let mut previous = "";
    let text = without_typing(text);
    let words = text.split_whitespace().map(|word| {
        let core = word.trim_matches(|c: char| !c.is_alphanumeric()).trim_end_matches("'s");
        let point = core.parse().ok().filter(|_| core.contains(',') && matches!(previous, "to" | "at"));
        previous = word;
        match point.map(Point::in_words).or_else(|| name_for_id(core, state)) {
            Some(name) => word.replacen(core, &name, 1),
            None => word.to_owned(),
        }
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A refusal or a question, which must say something even if all of it is about typing.
pub(crate) fn sentence_in_words(text: &str, state: &State) -> String {
    let words = said_in_words(text, state);
    capitalised(&if words.is_empty() { text.replace('`', "") } else { words })
}

/// Only for an id that could not be a word of the sentence, and is not written on the unit's own marker.
fn name_for_id(word: &str, state: &State) -> Option<String> {
    if !word.contains(|c: char| c.is_ascii_digit() || c == '_') || !word.contains(char::is_alphabetic) {
        return None;
    }
    let Some(unit) = state.unit(word) else { return slot_name(word, state) };
    let laid_out = state.rules.scenario().into_iter().flat_map(|scenario| &scenario.units).find(|own| own.id == word);
    let is_marked = laid_out.into_iter().chain([unit]).any(|own| own.name.contains(word));
    (!is_marked).then(|| unit.name.to_string())
}

/// The place of a face-down card: `diamonds-3` is "diamonds, place 3", which nobody takes for the three of diamonds.
pub(crate) fn slot_name(word: &str, state: &State) -> Option<String> {
    let (deck, number) = word.rsplit_once('-')?;
    state.decks.get(&deck.to_lowercase())?.slot(&word.to_lowercase())?;
    Some(format!("{deck}, place {number}"))
}

#[cfg(test)]
mod tests {
    use super::without_typing;

    #[test]
    fn only_the_clauses_about_typing_go() {
        for (said, shown) in [
            ("Move 3.5\" on.", "Move 3.5\" on."),
            ("only 2 may act; `next` ends it", "only 2 may act"),
            ("Move 3.5\". The way is barred: `cross` gets over it. Halt!", "Move 3.5\". The way is barred. Halt!"),
            ("Put down the guard (`guard`) here: 3 men (green).", "Put down the guard here: 3 men (green)."),
            ("It goes in. `show` lists them; log it as in `a: b. c`, and so on.", "It goes in."),
            ("to overrule the rule, type `force` before the line", ""),
        ] {
            assert_eq!(without_typing(said), shown);
        }
    }
}
