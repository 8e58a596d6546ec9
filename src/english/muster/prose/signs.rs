//! Tells that a sentence speaks of forces, trusting nothing of how it was read, so that none is lost in silence.

use super::opening::Opening;
use crate::english::muster::item::{is_plural, is_troops};
use crate::english::syntax::{Kind, Words};
use crate::lexicon::Class;
use crate::state::State;

/// The most words between a number and the troops that it counts.
const LONGEST_NAME: usize = 4;
/// The weight of two counts of troops, which is a list whatever else is said.
const SUREST: usize = 4;
/// Words for troops that are more often something else.
const TOO_COMMON: [&str; 8] = ["lot", "lots", "bunch", "target", "loser", "party", "group", "enemy"];

/// Whether a sentence says that somebody has something, as a list of forces would begin.
pub(in crate::english) fn has_opening(text: &str, state: &State) -> bool {
    let opening = Words::as_typed(text).and_then(|words| Opening::read(&words, 0, true, state));
    opening.is_some_and(|opening| opening.is_prose && opening.is_linked && opening.has_owner())
}

/// Whether it counts troops that are not on the table, before the first turn.
pub(in crate::english) fn counts_troops(words: &Words, state: &State) -> bool {
    if !super::is_mustering(state) || words.is(0, Class::Topic).is_some() && words.is_mark(1, ':') {
        return false;
    }
    let is_opened = has_opening(words.text, state);
    let is_unreal = |at| words.has(at, |class| matches!(class, Class::Modal | Class::If | Class::Elsewhen));
    let weight: usize = (0..words.len()).map(|at| weight(words, at, is_opened)).sum();
    weight + usize::from(is_opened) > 1 && (is_opened || weight >= SUREST || !(0..words.len()).any(is_unreal))
}

/// Two for "three squads", and one for "a Sherman" or "Captain Flint".
fn weight(words: &Words, at: usize, is_opened: bool) -> usize {
    let is_in_name = |at: &usize| match words.kind(*at) {
        Some(Kind::Word) => words.is_proper(*at) || !words.has(*at, Class::is_grammar),
        Some(Kind::Number(_) | Kind::Mark('-')) => words.is_glued(*at),
        _ => false,
    };
    let name = || (at + 1..=at + LONGEST_NAME).take_while(is_in_name);
    let is_martial = |at: usize| is_troops(words, at) && !TOO_COMMON.contains(&words.word(at));
    let is_known = at > 0 && words.has(at - 1, |class| class <= Class::My) && name().any(|at| words.name(at).is_some());
    let is_strange = |count: i64, at: usize| {
        words.is_unknown(at)
            && (words.is_proper(at) || count > 4)
            && (is_opened || is_plural(words.word(at)) && count < 100)
    };
    match words.number(at) {
        Some(_) if is_known || words.is_glued(at) && at > 0 || words.name(at).is_some() => 0,
        Some(count) if name().any(is_martial) || is_strange(count, at + 1) => 2,
        None if words.is(at, Class::Indefinite).is_some() => usize::from(name().any(is_martial)),
        None => {
            usize::from(words.is(at, Class::Title).is_some() && words.is_proper(at + 1) && words.name(at).is_none())
        }
        Some(count) => {
            usize::from(count > 1 && words.is_unknown(at + 1) && is_plural(words.word(at + 1)) && !is_opened)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::play::testing::TestGame;

    #[test]
    fn forces_that_cannot_be_read_are_asked_about_and_other_talk_is_not() {
        let is_asked = |line: &str| TestGame::new("freeform", "").session.enter(line).is_err();
        for line in [
            "The Germans had a Tiger, which I had only just painted, and two squads.",
            "A Roman column of 40 legionaries was ambushed by 60 Gauls.",
            "Sheriff Cole had two deputies with him.",
            "The Russians could put 24 musketeers and 12 cossacks in the field.",
        ] {
            assert!(is_asked(line), "{line}");
        }
        for line in ["I had three beers.", "The table had two hills, a wood and a farm.", "I painted 20 orcs for this."]
        {
            assert!(!is_asked(line), "{line}");
        }
    }
}
