//! Gives each of a command's parameters its piece of the sentence. A unit or number that is left over is a doubt.

use super::pieces::Pieces;
use crate::english::choices::{Doubt, Step};
use crate::lexicon::singular;
use crate::referee::{CommandSpec, Param, Takes};
use crate::text::Id;

/// Parameters for a unit that a command is done to, and not by.
const PATIENTS: [&str; 8] = ["target", "defender", "enemy", "victim", "foe", "vehicle", "team", "to"];
/// Parameters for a number of inches.
const DISTANCES: [&str; 5] = ["inches", "range", "distance", "speed", "far"];

/// The command as shorthand: once for each doer, if it takes only one.
pub(super) fn fill(spec: &CommandSpec, mut pieces: Pieces) -> Step<Vec<String>> {
    let is_doers = |param: &&Param| param.takes == Takes::Unit && !PATIENTS.contains(&param.name.trim_end_matches('s'));
    let Some(param) = spec.params.iter().find(is_doers) else {
        // "The platoon fires": there is only one that could.
        pieces.doers.clear();
        return Ok(vec![line(spec, None, &pieces)?]);
    };
    let has_patient = spec.params.iter().any(|other| other.takes == Takes::Unit && other.name != param.name);
    if !has_patient && !pieces.others.is_empty() && (pieces.doers.is_empty() || param.repeats && spec.verb != "move") {
        // "reveal the marker", "the scouts spot V1 and V2".
        pieces.doers = pieces.others.drain(..).map(|(id, _)| id).collect();
    } else if pieces.doers.is_empty() && pieces.others.len() > 1 {
        let place = pieces.others.iter().position(|(_, is_source)| *is_source).unwrap_or_default();
        pieces.doers.push(pieces.others.remove(place).0);
    }
    if pieces.doers.is_empty() {
        return Err(Doubt(format!("Which unit is to {}?", spec.verb)));
    }
    let parties = pieces.doers.chunks(if param.repeats { pieces.doers.len() } else { 1 });
    parties.map(|doers| line(spec, Some((param, doers)), &pieces)).collect()
}

fn line(spec: &CommandSpec, doers: Option<(&Param, &[Id])>, pieces: &Pieces) -> Step<String> {
    let (mut others, mut numbers) = (pieces.others.clone(), pieces.numbers.clone());
    let mut words = vec![spec.verb.to_string()];
    for param in &spec.params {
        let most = if param.repeats { usize::MAX } else { 1 };
        let suits =
            |(_, counted): &mut (i64, Option<String>)| counted.as_ref().is_none_or(|counted| counts(param, counted));
        let own: Vec<String> = match (&param.takes, doers) {
            (_, Some((own, doers))) if own.name == param.name => doers.iter().map(Id::to_string).collect(),
            (Takes::Unit, _) => others.drain(..most.min(others.len())).map(|(id, _)| id.to_string()).collect(),
            (Takes::Share, _) if others.len() == numbers.len() => {
                others.drain(..).zip(numbers.drain(..)).map(|((id, _), (share, _))| format!("{id} {share}")).collect()
            }
            (Takes::Number(..), _) => {
                numbers.extract_if(.., suits).take(most).map(|(number, _)| number.to_string()).collect()
            }
            (Takes::Setting(_), _) => {
                let named = numbers
                    .extract_if(.., |(_, counted)| counted.as_ref().is_some_and(|counted| counts(param, counted)));
                named.take(1).map(|(number, _)| format!("{}={number}", param.name)).collect()
            }
            (Takes::Word, _) => spare_word(spec, pieces, &mut numbers).into_iter().collect(),
            _ => pieces.given.iter().filter(|(name, _)| *name == param.name).map(|(_, word)| word.clone()).collect(),
        };
        if own.is_empty() && !param.optional {
            return Err(Doubt(format!("Which {}? `{}` needs one.", param.name, spec.verb)));
        }
        words.extend(own);
    }
    if let Some((id, _)) = others.first() {
        return Err(Doubt(format!("What part does {id} play? `{}` has no place for it.", spec.usage())));
    }
    if let Some((number, _)) = numbers.first() {
        return Err(Doubt(format!("What does {number} mean here? `{}` has no place for it.", spec.usage())));
    }
    words.extend(pieces.dice.iter().map(|dice| format!("= {dice}")));
    Ok(words.join(" "))
}

fn counts(param: &Param, counted: &str) -> bool {
    singular(&param.name) == counted || counted == "inch" && DISTANCES.contains(&param.name.as_str())
}

/// The one word that is left, or a card such as "the nine of diamonds".
fn spare_word(spec: &CommandSpec, pieces: &Pieces, numbers: &mut Vec<(i64, Option<String>)>) -> Option<String> {
    let mut spare = pieces.spare.iter().filter(|word| **word != spec.verb);
    let (first, second) = (spare.next()?, spare.next());
    let is_suit = |word: &str| ["hearts", "diamonds", "clubs", "spades"].contains(&word);
    match (second, spare.next()) {
        (None, _) if is_suit(first) && numbers.len() == 1 => Some(format!("{}{}", numbers.remove(0).0, &first[..1])),
        (None, _) => Some(first.clone()),
        (Some(suit), None) if is_suit(suit) && ["ace", "jack", "queen", "king"].contains(&first.as_str()) => {
            Some(format!("{}{}", &first[..1], &suit[..1]))
        }
        _ => None,
    }
}
