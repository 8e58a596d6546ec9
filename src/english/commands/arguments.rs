//! Gives each of a command's parameters its piece of the order. A unit or number that is left over is a doubt.

use super::Filled;
use super::answers::is_suit;
use super::numbers::Figure;
use super::pieces::Pieces;
use crate::english::choices::{Doubt, Step};
use crate::referee::{CommandSpec, Param, Takes};
use crate::rules::Place;
use crate::state::State;
use crate::text::{Id, list};

/// Parameters for a unit that a command is done to, and not by.
const PATIENTS: [&str; 8] = ["target", "defender", "enemy", "victim", "foe", "vehicle", "team", "to"];
/// "Three moves of 2 inches" repeats a number no more often than this.
const MOST_REPEATS: i64 = 100;

/// The parameter for the units that carry a command out.
pub(super) fn doers_param(spec: &CommandSpec) -> Option<&Param> {
    spec.params.iter().find(|param| param.takes == Takes::Unit && !PATIENTS.contains(&param.name.trim_end_matches('s')))
}

/// The command as shorthand: once for each doer if it takes only one, and once for each place that is gone to.
pub(super) fn fill(spec: &CommandSpec, mut pieces: Pieces, state: &State) -> Step<Filled> {
    let param = doers_param(spec);
    if let Some(param) = param {
        find_doers(spec, param, &mut pieces)?;
    } else if spec.params.iter().any(|param| param.takes == Takes::Share) {
        pieces.others.splice(..0, pieces.doers.drain(..).map(|id| (id, false)));
    }
    if pieces.doers.iter().any(|doer| state.side_of(doer) != state.side_of(&pieces.doers[0])) {
        return Err(Doubt(format!("Which of them is to {}?", spec.verb)));
    }
    aim_at_rooms(spec, &mut pieces, state);
    let is_place = |name: &Id| {
        spec.params.iter().any(|param| param.name == *name && matches!(param.takes, Takes::Point | Takes::Room))
    };
    let places: Vec<(Id, String)> = pieces.given.extract_if(.., |(name, _)| is_place(name)).collect();
    let party_size = if param.is_some_and(|param| !param.repeats || !places.is_empty()) { 1 } else { usize::MAX };
    let mut parties: Vec<&[Id]> = pieces.doers.chunks(party_size).collect();
    parties.resize(parties.len().max(1), &[]);
    let count = parties.len().max(places.len());
    if ![1, count].contains(&parties.len()) || ![0, 1, count].contains(&places.len()) {
        return Err(Doubt("Which unit goes where?".to_owned()));
    }
    let each = |index: usize| {
        let place = places.get(index).or(places.first());
        line(spec, param.map(|param| (param, parties[index % parties.len()])), place, &pieces, state)
    };
    let lines = (0..count).map(each).collect::<Step<_>>()?;
    Ok(Filled { lines, doers: pieces.doers, query: pieces.query })
}

/// Where nobody is said to do it, or it is done the other way round, the units after the verb do.
fn find_doers(spec: &CommandSpec, param: &Param, pieces: &mut Pieces) -> Step {
    let has_patient = spec.params.iter().any(|other| other.takes == Takes::Unit && other.name != param.name);
    let source = pieces.others.iter().position(|(_, is_source)| *is_source);
    if !has_patient && !pieces.others.is_empty() && (pieces.doers.is_empty() || param.repeats && spec.verb != "move") {
        // "reveal the marker", "Keen spots Dorn".
        pieces.doers = pieces.others.drain(..).map(|(id, _)| id).collect();
    } else if let Some(place) = source.filter(|_| param.name == "from") {
        // "the MG team gets a grenade from the rifles".
        let giver = pieces.others.remove(place).0;
        pieces.others.extend(pieces.doers.splice(.., [giver]).map(|id| (id, false)));
    } else if pieces.doers.is_empty() && pieces.others.len() > 1 {
        pieces.doers.push(pieces.others.remove(0).0);
    }
    if pieces.doers.is_empty() { Err(Doubt(format!("Which unit is to {}?", spec.verb))) } else { Ok(()) }
}

/// To attack a unit is to attack the room that it is in, if the command takes only rooms.
fn aim_at_rooms(spec: &CommandSpec, pieces: &mut Pieces, state: &State) {
    let Some(param) = spec.params.iter().find(|param| param.takes == Takes::Room) else { return };
    let [(target, false)] = &pieces.others[..] else { return };
    let Some(Place::Named(room)) = state.unit(target).and_then(|unit| unit.place.as_ref()) else { return };
    let mut rooms = pieces.given.iter().filter(|(name, _)| *name == param.name).peekable();
    let is_unsaid = rooms.peek().is_none();
    let is_enemy = pieces.doers.iter().all(|doer| state.side_of(doer) != state.side_of(target));
    if is_enemy && spec.verb != "move" && rooms.all(|(_, said)| said == room.as_str()) {
        pieces.given.extend(is_unsaid.then(|| (param.name.clone(), room.to_string())));
        pieces.others.clear();
    }
}

fn line(
    spec: &CommandSpec,
    doers: Option<(&Param, &[Id])>,
    place: Option<&(Id, String)>,
    pieces: &Pieces,
    state: &State,
) -> Step<String> {
    let (mut others, mut numbers) = (pieces.others.clone(), pieces.numbers.clone());
    let mut words = vec![spec.verb.to_string()];
    for param in &spec.params {
        let most = if param.repeats { usize::MAX } else { 1 };
        let given = pieces.given.iter().chain(place).filter(|(name, _)| *name == param.name);
        let given: Vec<String> = given.map(|(_, word)| word.clone()).collect();
        let own: Vec<String> = match (&param.takes, doers) {
            (_, Some((own, doers))) if own.name == param.name => doers.iter().map(Id::to_string).collect(),
            (Takes::Unit, _) => others.drain(..most.min(others.len())).map(|(id, _)| id.to_string()).collect(),
            (Takes::Share, _) => {
                let mut shares = values(spec, param, &mut numbers);
                if let ([share], true) = (&shares[..], pieces.is_for_each) {
                    shares = vec![*share; others.len()];
                }
                if shares.len() != others.len() {
                    return Err(Doubt("Which unit is to have how many?".to_owned()));
                }
                others.drain(..).zip(shares).map(|((id, _), share)| format!("{id} {share}")).collect()
            }
            (Takes::Number(..), _) => values(spec, param, &mut numbers).iter().map(i64::to_string).collect(),
            (Takes::Setting(_), _) => {
                let named = numbers.extract_if(.., |figure| figure.is_named_for(param));
                named.take(1).map(|figure| format!("{}={}", param.name, figure.value)).collect()
            }
            (Takes::Word, _) if given.is_empty() => spare_word(spec, pieces).into_iter().collect(),
            _ if given.len() > most => {
                return Err(Doubt(format!(
                    "Which {}: {}?",
                    param.name.replace('_', " "),
                    list(given.iter().map(|own| state.name_of(own)), "or")
                )));
            }
            _ => given,
        };
        if own.is_empty() && !param.optional {
            return Err(Doubt(format!(
                "The order to {} needs its {}. What is it?",
                spec.verb,
                param.name.replace('_', " ")
            )));
        }
        words.extend(own);
    }
    if let Some((id, _)) = others.first() {
        let name = state.name_of(id);
        return Err(Doubt(format!("What part does {name} play? The order to {} has no place for it.", spec.verb)));
    }
    if let Some(Figure { value, .. }) = numbers.first() {
        return Err(Doubt(format!("What does {value} mean here? The order to {} has no place for it.", spec.verb)));
    }
    words.extend(pieces.dice.iter().map(|dice| format!("= {dice}")));
    Ok(words.join(" "))
}

/// Takes out the numbers that suit a parameter.
fn values(spec: &CommandSpec, param: &Param, numbers: &mut Vec<Figure>) -> Vec<i64> {
    let suited = numbers.extract_if(.., |figure| figure.value_for(param, spec).is_some());
    let most = if param.repeats { usize::MAX } else { 1 };
    let values: Vec<i64> = suited.take(most).filter_map(|figure| figure.value_for(param, spec)).collect();
    match (&values[..], &numbers[..]) {
        ([value], [times]) if param.repeats && times.is_occasions() && (1..=MOST_REPEATS).contains(&times.value) => {
            vec![*value; numbers.remove(0).value as usize]
        }
        _ => values,
    }
}

/// The suit that is named, or else the one word that is left.
fn spare_word(spec: &CommandSpec, pieces: &Pieces) -> Option<String> {
    let mut spare: Vec<&String> = pieces.spare.iter().filter(|word| **word != spec.verb).collect();
    if spare.iter().any(|word| is_suit(word)) {
        spare.retain(|word| is_suit(word));
    }
    if let [word] = spare[..] { Some(word.clone()) } else { None }
}
