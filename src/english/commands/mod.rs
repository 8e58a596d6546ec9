//! A refereed game's own commands in English, by way of their descriptions: "Sherman 1 fires at the Panther".

mod answers;
mod arguments;
mod leftovers;
mod numbers;
mod parties;
mod pieces;
mod verbs;

pub(crate) use answers::spoken_answer;
use arguments::fill;
use pieces::Pieces;
use verbs::Order;

use super::choices::{Choices, Doubt, Step};
use super::syntax::{Vocabulary, Words};
use super::{Meant, Reading, Understanding, every_reading, sentences};
use crate::referee::CommandSpec;
use crate::state::State;
use crate::text::Id;

/// What an order comes to, if it is one particular command.
#[derive(Clone)]
struct Filled {
    lines: Vec<String>,
    doers: Vec<Id>,
    /// Why it may only be offered.
    query: Option<String>,
}

/// None if the line gives none of these commands.
pub(super) fn command(line: &str, specs: &[CommandSpec], state: &State) -> Option<Understanding> {
    let (sentences, vocabulary) = (sentences(line), Vocabulary::new(state));
    if !is_order(sentences.first()?, specs, &vocabulary, state) {
        return None;
    }
    Some(every_reading(line, |choices| {
        let (mut steps, mut doers) = (Vec::new(), Vec::new());
        for sentence in &sentences {
            let words = Words::new(as_an_order(sentence), &vocabulary, state)?;
            let orders = verbs::orders(&words, specs);
            if orders.is_empty() {
                return Err(Doubt(format!("Which of this game's orders is \"{sentence}\"?")));
            }
            for order in orders {
                let filled = likeliest(&words, &order, &doers, specs, state, choices)?;
                let meant = |shorthand| Meant { sentence: (*sentence).to_owned(), shorthand };
                steps.extend(filled.lines.into_iter().map(meant));
                doers = filled.doers;
            }
        }
        Ok(Reading::new(steps))
    }))
}

/// To a referee, "we'll go round" is a decision, and no plan.
fn as_an_order(sentence: &str) -> &str {
    let is_resolve = |word: &str| ["we'll", "we’ll", "i'll", "i’ll"].contains(&word.to_lowercase().as_str());
    sentence.split_once(' ').filter(|(first, _)| is_resolve(first)).map_or(sentence, |(_, rest)| rest)
}

fn is_order(sentence: &str, specs: &[CommandSpec], vocabulary: &Vocabulary, state: &State) -> bool {
    Words::new(as_an_order(sentence), vocabulary, state).is_ok_and(|words| !verbs::orders(&words, specs).is_empty())
}

/// The command that suits the verb best, and has a place for the rest. `earlier` carried out the order before.
fn likeliest(
    words: &Words,
    order: &Order,
    earlier: &[Id],
    specs: &[CommandSpec],
    state: &State,
    choices: &mut Choices,
) -> Step<Filled> {
    let (mut possible, mut doubt) = (Vec::<Filled>::new(), None);
    for equals in order.verbs.chunk_by(|a, b| a.fit == b.fit) {
        let known = possible.len();
        for verb in equals {
            let pieces = Pieces::read(words, order.span.clone(), verb, earlier, specs, state, choices);
            match pieces.and_then(|pieces| fill(verb.spec, pieces, state)) {
                Ok(filled) if possible.iter().any(|other| other.lines == filled.lines) => {}
                Ok(filled) => possible.push(filled),
                Err(why) => doubt = doubt.or(Some(why)),
            }
        }
        if possible.iter().any(|filled| filled.query.is_none()) {
            possible.retain(|filled| filled.query.is_none() || known > 0);
            break;
        }
    }
    let unknown = || Doubt(format!("Which of this game's orders is \"{}\"?", words.typed(order.span.clone())));
    let filled = choices.pick(|| "Which order is that?".to_owned(), &possible);
    let filled = filled.ok_or_else(|| doubt.unwrap_or_else(unknown))?;
    filled.query.iter().for_each(|query| choices.confirm(query.clone()));
    Ok(filled)
}
