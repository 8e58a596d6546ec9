//! Several sides' scores in a row: "Vikings 7, Saxons 5", "48 to the Rebels and 62 to the Empire".

use super::noun::Head;
use super::words::Words;
use crate::lexicon::Class;
use crate::text::Id;

/// The standings that start at a token, and the token after them.
pub(crate) fn standings(words: &Words, start: usize) -> Option<(Head, usize)> {
    [side_first, number_first].into_iter().find_map(|read| {
        let (mut scores, mut end) = (Vec::<(Id, i64)>::new(), start);
        while let Some((score, after)) = read(words, if scores.is_empty() { start } else { after_joints(words, end) }) {
            if scores.iter().any(|(side, _)| *side == score.0) {
                break;
            }
            scores.push(score);
            end = after;
        }
        (scores.len() > 1).then_some((Head::Standings(scores), end))
    })
}

fn after_joints(words: &Words, from: usize) -> usize {
    let is_joint = |at: &usize| {
        [',', ';', '-', '/', '&'].iter().any(|mark| words.is_mark(*at, *mark))
            || ["and", "to", "v", "vs", "against"].contains(&words.word(*at))
    };
    (from..).find(|at| !is_joint(at)).unwrap_or(from)
}

fn side(words: &Words, at: usize) -> Option<(Id, usize)> {
    let name = words.name(at + usize::from(["the", "my", "his", "her", "its"].contains(&words.word(at))))?;
    Some((name.side.clone()?, name.end))
}

/// A number that counts nothing but points.
fn points(words: &Words, at: usize) -> Option<(i64, usize)> {
    let number = words.number(at).or(["nil", "nothing"].contains(&words.word(at)).then_some(0))?;
    match words.can_be(at + 1, |class| matches!(class, Class::Points | Class::VictoryPoints)) {
        Some((end, _)) => Some((number, end)),
        None => (!words.is_measure(at + 1) || words.name(at + 1).is_some()).then_some((number, at + 1)),
    }
}

fn side_first(words: &Words, at: usize) -> Option<((Id, i64), usize)> {
    let (side, next) = side(words, at)?;
    let is_joined = words.is_mark(next, ':') || words.is_mark(next, '=') || ["on", "at"].contains(&words.word(next));
    let (number, end) = points(words, next + usize::from(is_joined))?;
    Some(((side, number), end))
}

fn number_first(words: &Words, at: usize) -> Option<((Id, i64), usize)> {
    let (number, next) = points(words, at)?;
    let is_joined = ["to", "for"].contains(&words.word(next));
    let is_announced = next > at + 1
        || (0..at).any(|before| words.has(before, |class| matches!(class, Class::VictoryPoints | Class::Score)));
    let (side, end) = side(words, next + usize::from(is_joined)).filter(|_| is_joined || is_announced)?;
    Some(((side, number), end))
}
