//! Which of the player's notes tell what happened, and so go into the past, and which are the player talking.

use super::{Retold, retell};
use crate::lexicon::{Class, Form};
use crate::report::chronicle::{Aside, Chronicle, Word};

/// Words that show a remark to be about what is coming.
const FORESIGHT: &str =
    "plan idea going gonna will i'll we'll need needs if hope hoping time now want let's must mean aim agreed";
/// Words that show a remark to hold beyond the moment, or to be said to somebody.
const TIMELESS: &str = "always never ever these this those today tonight tomorrow next your why what how";

/// "So much for the plan" and "he will be missed" look back.
pub(in crate::report) fn is_plan(words: &[Word]) -> bool {
    words.iter().any(|word| word.is_among(FORESIGHT)) && !words[0].is_among("so there that should he she they it")
}

pub(in crate::report) fn opens_with_a_name(words: &[Word]) -> bool {
    words.iter().find(|word| !word.is_among("the") && word.number().is_none()).is_some_and(|word| word.names.is_some())
}

/// None if it is better left in the player's voice. `words` are the note's.
pub(in crate::report) fn retell_note(chronicle: &Chronicle, note: &Aside, words: &[Word]) -> Option<Retold> {
    let opening = || words.iter().take(4);
    let is_comment = words.iter().any(|word| {
        word.is_among("i we i'm i'll i'd i've we're me you") || word.is(Class::Modal) || word.is(Class::If)
    });
    let is_past = opening().any(|word| word.is_verb(Form::Past) && !word.is_verb(Form::Base) || word.is_among("was"));
    let is_state = opening().any(|word| word.is_among("is are has"));
    let is_deed = |word: &Word| word.is_verb_of(|kind| kind.is_attack() || kind.leaves_a_result());
    let goes_on = words.first().is_some_and(|first| first.is_among("they he she")) && words.iter().take(3).any(is_deed);
    let is_of_play = !is_past && !is_state && (opens_with_a_name(words) || chronicle.gaps.is_at(note.entry));
    // One who tells the game in the past uses the present for what holds in general: "Low rolls are good for morale".
    if chronicle.habits.writes_in_the_past() && is_state && !is_past && !opens_with_a_name(words) {
        return None;
    }
    if chronicle.habits.writes_in_the_past() || !is_comment && (goes_on || is_of_play) {
        return retell(chronicle, &note.text, &[], true);
    }
    // Any other note is narration only if all of it can be: "The wind backs to the south-west".
    let is_player = |first: &Word| chronicle.end.players.iter().any(|(_, name)| name.as_str() == first.typed);
    let has_subject =
        opens_with_a_name(words) || words.first().is_some_and(|own| own.is_among("the") || is_player(own));
    let is_talk = is_comment || is_past || is_plan(words) || words.iter().any(|word| word.is_among(TIMELESS));
    let is_one_clause = !note.text.contains([',', ';', ':']);
    let retold = (has_subject && is_one_clause && !is_talk).then(|| retell(chronicle, &note.text, &[], true))?;
    retold.filter(|own| own.afterthought.is_none())
}
