//! Sentences that only happen to begin with a command's word: "Unit routs", "Roll for morale, passed".

use super::shorthand::is_effect;
use super::syntax::{Vocabulary, folded, has_class};
use crate::lexicon::{Class, Form, lexicon};
use crate::referee::Words;
use crate::state::{State, UnitKind};

/// Each would take any words for the name of something new.
const NAMING: [&str; 5] = ["side", "unit", "terrain", "room", "deck"];
/// Each takes the rest of its line as text.
const TEXTUAL: [&str; 7] = ["title", "intro", "ruleset", "heading", "retell", "photo", "track"];
/// These take text too, and may well have a colon in it.
const COMMENTING: [&str; 7] = ["note", "memo", "objective", "decide", "phase", "end", "turn"];
/// Each takes one point in the game, or one side.
const POINTING: [&str; 4] = ["omit", "highlight", "restore", "auto"];
const LONGEST_SIDE: usize = 4;
/// A refused command with more plain words than this after it is a sentence.
const LONGEST_COMMAND: usize = 5;

/// The words after the first, without their stops. None if the line has any of shorthand's marks or figures.
fn later_words(text: &str) -> Option<Vec<String>> {
    let words: Vec<String> =
        Words::new(text).skip(1).map(|word| word.trim_end_matches([',', '.', '!', '?', ':']).to_owned()).collect();
    let is_figure = |word: &String| word.starts_with(|c: char| c.is_ascii_digit()) && word.parse::<u32>().is_err();
    let is_marked = text.contains(['=', '"', '@']) || words.iter().any(|word| is_effect(word) || is_figure(word));
    (!is_marked && words.iter().any(|word| word.contains(char::is_alphabetic))).then_some(words)
}

/// Whether it has a capital and further words, as a phone or dictation gives a sentence.
pub(super) fn is_written_out(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && later_words(text).is_some()
}

fn is_link(word: &str) -> bool {
    has_class(word, |class| class.is_preposition() || class == Class::Copula)
}

fn is_told(word: &str) -> bool {
    let is_inflected =
        lexicon().verbs(word).any(|(_, form)| matches!(form, Form::Present | Form::Past | Form::Participle));
    let is_name = UnitKind::of_word(word).is_some()
        || has_class(word, |class| matches!(class, Class::Troops | Class::Group | Class::Ground | Class::Member));
    is_inflected && !is_name
}

/// Whether a line is English, though the command `verb` might take it. `first` is its first word, which begins that.
pub(super) fn is_sentence_for(verb: &str, first: &str, text: &str, state: &State) -> bool {
    let takes_text = verb == first && (TEXTUAL.contains(&verb) || COMMENTING.contains(&verb));
    let is_side = |(label, _): (&str, &str)| label.split(' ').count() <= LONGEST_SIDE && !label.contains('"');
    if state.turn == 0
        && !takes_text
        && text.starts_with(char::is_uppercase)
        && !text.contains('=')
        && text.split_once(": ").is_some_and(is_side)
    {
        return true;
    }
    let Some(words) = later_words(text).filter(|_| text.starts_with(char::is_uppercase)) else { return false };
    let second = words[0].as_str();
    if verb != first {
        // "Red wins" is no `redo`.
        first.len() > 2 && (is_told(second) || is_link(second) || second == "and")
    } else if verb == "place" {
        words.iter().any(|word| word == "the")
    } else if NAMING.contains(&verb) {
        // A name in capitals is no verb, since the lexicon has only lower case.
        is_link(second) || words.iter().any(|word| is_told(word))
    } else if TEXTUAL.contains(&verb) {
        is_link(second) || is_told(second)
    } else {
        let is_point = second.contains(':') || ["start", "turn"].contains(&second);
        POINTING.contains(&verb) && !is_point && !Vocabulary::new(state).is_side_word(&folded(second))
    }
}

/// Whether a line that was refused as a command is more likely a sentence than a mistake.
pub(crate) fn is_sentence(text: &str, state: &State) -> bool {
    let is_article = |word: &str| ["the", "an", "is", "are", "was", "were"].contains(&word);
    let later = later_words(text).unwrap_or_default();
    let has_grammar = later.len() > LONGEST_COMMAND
        || later.iter().any(|word| is_article(word))
        || !later.is_empty() && text.contains(", ");
    has_grammar || is_written_out(text) && (later.iter().any(|word| is_link(word)) || is_all_known(text, state))
}

/// Whether it has a capital, and only words of English and names on the table: "Charge", "Tiger fires".
pub(crate) fn is_plain_speech(text: &str, state: &State) -> bool {
    let is_word = text.starts_with(char::is_uppercase) && text.len() > 2 && text.chars().all(char::is_alphabetic);
    (is_word || is_written_out(text)) && is_all_known(text, state)
}

fn is_all_known(text: &str, state: &State) -> bool {
    super::syntax::Words::new(text, &Vocabulary::new(state), state).is_ok_and(|words| {
        let is_in_name = |at: usize| words.names().any(|(start, name)| (start..name.end).contains(&at));
        (0..words.len())
            .all(|at| !words.is_unknown(at) || is_in_name(at) || UnitKind::of_word(words.word(at)).is_some())
    })
}

/// Whether a taught word could stand for these: words of the lexicon, numbers, or names on the table.
pub(crate) fn is_teachable(meaning: &str, state: &State) -> bool {
    lexicon().knows(&meaning.to_lowercase()) || is_all_known(meaning, state)
}
