//! The answer to the waiting question, where it is spoken: "I rolled a four and a six", "leave him".

use std::ops::Range;

use super::verbs::{phrase_end, synonym_end};
use crate::english::syntax::{Kind, Vocabulary, Words, folded};
use crate::event::{Question, QuestionKind};
use crate::lexicon::{Class, VerbKind, singular};
use crate::state::State;
use crate::text::Id;

/// What may stand round the numbers of a roll.
const DICE_WORDS: [&str; 24] = [
    "i", "we", "it", "that", "is", "was", "a", "an", "the", "and", "then", "have", "got", "get", "gets", "threw",
    "drew", "card", "die", "dice", "came", "comes", "up", "just",
];
const SUITS: [&str; 4] = ["hearts", "diamonds", "clubs", "spades"];
const COURT_CARDS: [&str; 4] = ["ace", "jack", "queen", "king"];
const YES: &str = "yes";
const NO: &str = "no";

/// The line as it would be typed, if it plainly answers the question and says no more.
pub(crate) fn spoken_answer(line: &str, state: &State) -> Option<String> {
    let question = state.pending.as_deref()?;
    let words = Words::new(super::as_an_order(line), &Vocabulary::new(state), state).ok()?;
    let mut heard = Heard::default();
    let mut at = 0;
    while at < words.len() {
        at = heard.step(&words, at, question)?;
    }
    heard.answer(question)
}

#[derive(Default)]
struct Heard {
    numbers: Vec<String>,
    options: Vec<String>,
    is_denied: bool,
    /// Whether the question's own word was said back: "in cover".
    is_echoed: bool,
}

impl Heard {
    /// None at a word that has no place in an answer.
    fn step(&mut self, words: &Words, at: usize, question: &Question) -> Option<usize> {
        if let Some((option, end)) = option_at(words, at, question) {
            self.options.extend((!self.options.contains(&option)).then_some(option));
            return Some(end);
        }
        if let Some(name) = words.name(at) {
            let is_asked = |id: &Id| [&question.actor, &question.target].contains(&&Some(id.clone()));
            let is_known = name.side.iter().chain(&name.units).any(is_asked) || is_in(question, words.word(at));
            return is_known.then_some(name.end);
        }
        let is_denial = |class| matches!(class, Class::Not | Class::No | Class::Nothing);
        let is_doubt = |class| matches!(class, Class::Modal | Class::If | Class::Hedge | Class::Or | Class::FailsTo);
        let is_little =
            |class: Class| class.is_grammar() || matches!(class, Class::Adverb | Class::Particle | Class::Title);
        let word = words.word(at);
        let is_thought =
            words.verbs(at).is_some_and(|(_, senses)| senses.iter().all(|(verb, _)| verb.kind == VerbKind::Think));
        match words.kind(at)? {
            Kind::Number(_) => self.numbers.push(as_thrown(words, at)?),
            Kind::Mark(',' | '"') | Kind::Clitic => {}
            Kind::Word if words.has(at, is_doubt) => return None,
            Kind::Word if words.has(at, is_denial) => self.is_denied = true,
            Kind::Word if phrase_end(words, at, &question.key).is_some() => self.is_echoed = true,
            Kind::Word if is_thought => return None,
            Kind::Word if is_dice_word(word) || ["do", "does", "let"].contains(&word) || is_in(question, word) => {}
            Kind::Word if words.has(at, is_little) && question.kind != QuestionKind::Roll => {}
            // "avoid the sentry".
            Kind::Word if !self.options.is_empty() && words.word(at - 1) == "the" => {}
            _ => return None,
        }
        Some(at + 1)
    }

    fn answer(self, question: &Question) -> Option<String> {
        let is_yes_or_no = question.options == [YES, NO];
        match (&self.options[..], &self.numbers[..], self.is_denied) {
            ([], [_, ..], false) if question.options.is_empty() || question.kind != QuestionKind::Choice => {
                Some(self.numbers.join(" "))
            }
            ([option], [], is_denied) if !is_denied || option == NO => Some(option.clone()),
            ([_, ..], [], false) if question.many => Some(self.options.join(",")),
            ([], [], true) if question.many => Some("none".to_owned()),
            ([], [], true) if is_yes_or_no => Some(NO.to_owned()),
            ([], [], false) if is_yes_or_no && self.is_echoed => Some(YES.to_owned()),
            _ => None,
        }
    }
}

/// The option that is said here, in any form or by another name, and where it ends.
fn option_at(words: &Words, at: usize, question: &Question) -> Option<(String, usize)> {
    let is_option = |id: &str| question.options.iter().any(|option| option == id);
    if let Some(card) = playing_card(words, at).filter(|_| question.kind == QuestionKind::Card) {
        return Some(card);
    }
    if let Some(name) = words.name(at)
        && let [id] = &name.units.iter().filter(|id| is_option(id)).collect::<Vec<_>>()[..]
    {
        return Some((id.to_string(), name.end));
    }
    let said =
        |option: &Id| Some((option.to_string(), synonym_end(words, at, option).max(phrase_end(words, at, option))?));
    let spoken = question.options.iter().filter(|option| option.starts_with(char::is_alphabetic));
    spoken.filter_map(said).max_by_key(|(_, end)| *end)
}

fn is_in(question: &Question, word: &str) -> bool {
    question.text.split([' ', '-']).any(|own| singular(&folded(own)) == singular(word))
}

fn is_dice_word(word: &str) -> bool {
    DICE_WORDS.contains(&word) || word.starts_with("roll")
}

/// The zeros of percentile dice count.
fn as_thrown(words: &Words, at: usize) -> Option<String> {
    let typed = words.typed(at..at + 1);
    Some(if typed.starts_with('0') { typed.to_owned() } else { words.number(at)?.to_string() })
}

/// The numbers of "rolls a four and a six".
pub(super) fn dice_in(words: &Words, tokens: Range<usize>) -> Option<String> {
    let mut numbers = Vec::new();
    for at in tokens {
        match words.kind(at)? {
            Kind::Number(_) => numbers.push(as_thrown(words, at)?),
            Kind::Mark(',' | '=') | Kind::Clitic => {}
            _ if is_dice_word(words.word(at)) => {}
            _ => return None,
        }
    }
    (!numbers.is_empty()).then(|| numbers.join(" "))
}

pub(super) fn is_suit(word: &str) -> bool {
    SUITS.contains(&word)
}

/// `9d` for "the nine of diamonds", and where that ends.
pub(super) fn playing_card(words: &Words, at: usize) -> Option<(String, usize)> {
    let suit = at + 1 + usize::from(words.word(at + 1) == "of");
    let is_short = words.is_glued(suit) && ["h", "d", "c", "s"].contains(&words.word(suit));
    let letter = words.word(suit).get(..1).filter(|_| is_suit(words.word(suit)) || is_short)?;
    let rank = match words.number(at) {
        Some(number) => number.to_string(),
        None => COURT_CARDS.iter().find(|rank| **rank == words.word(at))?[..1].to_owned(),
    };
    Some((format!("{rank}{letter}"), suit + 1))
}
