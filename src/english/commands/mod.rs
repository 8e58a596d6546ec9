//! A refereed game's own commands in English, by way of their descriptions: "Sherman 1 fires at the Panther".

mod arguments;
mod pieces;

use arguments::fill;
use pieces::Pieces;

use super::choices::{Choices, Doubt, Step};
use super::syntax::{Kind, Vocabulary, Words};
use super::{Meant, Reading, Understanding, every_reading, sentences};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::referee::CommandSpec;
use crate::state::State;

/// The commands that stand for any verb of their kind.
const GENERAL_VERBS: [(VerbKind, &[&str]); 3] = [
    (VerbKind::Shoot, &["fire", "shoot"]),
    (VerbKind::Fight, &["assault", "attack", "storm", "fight", "charge", "melee"]),
    (VerbKind::Move, &["move"]),
];
/// What may stand round the numbers of a roll.
const DICE_WORDS: [&str; 14] =
    ["i", "we", "it", "that", "is", "was", "a", "an", "and", "rolled", "roll", "got", "threw", "then"];

/// How well a sentence's verb suits a command.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    SameKind,
    Synonym,
    Named,
}

/// None if the line gives none of these commands.
pub(super) fn command(line: &str, specs: &[CommandSpec], state: &State) -> Option<Understanding> {
    let (sentences, vocabulary) = (sentences(line), Vocabulary::new(state));
    let first = Words::new(sentences.first()?, &vocabulary, state).ok()?;
    if candidates(&first, specs).is_empty() {
        return None;
    }
    Some(every_reading(line, |choices| {
        let mut steps = Vec::new();
        for sentence in &sentences {
            let orders = orders(&Words::new(sentence, &vocabulary, state)?, specs, state, choices)?;
            steps.extend(orders.into_iter().map(|shorthand| Meant { sentence: (*sentence).to_owned(), shorthand }));
        }
        Ok(Reading::new(steps))
    }))
}

fn orders(words: &Words, specs: &[CommandSpec], state: &State, choices: &mut Choices) -> Step<Vec<String>> {
    let mut found = candidates(words, specs);
    found.sort_by_key(|(fit, ..)| std::cmp::Reverse(*fit));
    let mut doubt = None;
    for equals in found.chunk_by(|a, b| a.0 == b.0) {
        let mut filled = Vec::new();
        for (_, spec, verb) in equals {
            match Pieces::read(words, verb.clone(), spec, state, choices).and_then(|pieces| fill(spec, pieces)) {
                Ok(lines) if !filled.contains(&lines) => filled.push(lines),
                Ok(_) => {}
                Err(why) => doubt = doubt.or(Some(why)),
            }
        }
        if let Some(lines) = choices.pick(|| "Which command is that?".to_owned(), &filled) {
            return Ok(lines);
        }
    }
    Err(doubt.unwrap_or_else(|| Doubt(format!("Which of this game's commands is \"{}\"?", words.text))))
}

/// The commands that the sentence's first verb could give, each with where that verb stands.
fn candidates<'a>(words: &Words, specs: &'a [CommandSpec]) -> Vec<(Fit, &'a CommandSpec, std::ops::Range<usize>)> {
    let is_supposed = |class| matches!(class, Class::Modal | Class::If | Class::Not | Class::FailsTo);
    let mut at = 0;
    while at < words.len() {
        let is_thought =
            words.verbs(at).is_some_and(|(_, senses)| senses.iter().all(|(verb, _)| verb.kind == VerbKind::Think));
        if words.has(at, is_supposed) || is_thought {
            break;
        }
        let found: Vec<_> =
            specs.iter().filter_map(|spec| fit(words, at, spec).map(|(fit, end)| (fit, spec, at..end))).collect();
        let name =
            words.name(at).filter(|name| found.is_empty() || name.end > at + 1 || words.verbs(name.end).is_some());
        match name {
            Some(name) => at = name.end,
            None if found.is_empty() => at += 1,
            None => return found,
        }
    }
    Vec::new()
}

/// How well the verb at this place suits a command, and where it ends.
fn fit(words: &Words, at: usize, spec: &CommandSpec) -> Option<(Fit, usize)> {
    if at > 0 && words.has(at - 1, |class| class <= Class::My) {
        return None;
    }
    let is_spelt = |phrase: &str| {
        let length = phrase.split(' ').count();
        let said = words.joined(at..at + length);
        Form::INFLECTED.iter().any(|form| lexicon().likely_spelling(phrase, *form) == said).then_some(at + length)
    };
    let (end, senses) = words.verbs(at).unwrap_or((at + 1, Vec::new()));
    let synonym = lexicon().orders_like(&spec.verb).iter().filter_map(|phrase| is_spelt(phrase)).max();
    let is_general = |(kind, verbs): &(VerbKind, &[&str])| {
        verbs.contains(&spec.verb.as_str()) && senses.iter().any(|(verb, _)| verb.kind == *kind)
    };
    match (is_spelt(&spec.verb), synonym) {
        (_, Some(end)) if end > at + 1 => Some((Fit::Named, end)),
        (Some(end), _) => Some((Fit::Named, end)),
        (_, Some(end)) => Some((Fit::Synonym, end)),
        _ => GENERAL_VERBS.iter().any(is_general).then_some((Fit::SameKind, end)),
    }
}

/// The answer to a question, where it is spoken: "I rolled a four and a six".
pub(crate) fn spoken_numbers(line: &str, state: &State) -> Option<String> {
    let words = Words::new(line, &Vocabulary::new(state), state).ok()?;
    numbers_in(&words, 0..words.len())
}

fn numbers_in(words: &Words, tokens: std::ops::Range<usize>) -> Option<String> {
    let mut numbers = Vec::new();
    for at in tokens {
        match words.kind(at)? {
            // The zeros of percentile dice count.
            Kind::Number(_) if words.typed(at..at + 1).starts_with('0') => {
                numbers.push(words.typed(at..at + 1).to_owned())
            }
            Kind::Number(number) => numbers.push(number.to_string()),
            Kind::Mark(',' | '=') | Kind::Clitic => {}
            _ if DICE_WORDS.contains(&words.word(at)) || words.word(at).starts_with("roll") => {}
            _ => return None,
        }
    }
    (!numbers.is_empty()).then(|| numbers.join(" "))
}
