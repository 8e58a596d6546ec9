//! Cuts a sentence into its tellings, each a side and its list: "I took the Greeks with…, while Dan had…".

use std::ops::Range;

use super::opening::{Opening, sure_side};
use crate::english::muster::force_list::{CLOSINGS, ForceList};
use crate::english::muster::phrase::{after_all, phrase_end};
use crate::english::syntax::Words;
use crate::state::State;

const JOINTS: &str = ",|;|and|but|while|whilst|whereas";
const VERSUS: &str = "against|versus|vs|v|facing";
const BELONGING: &str = "for|on|made up|make up|makes up|formed";

pub(super) struct Telling<'a> {
    pub opening: Opening,
    pub list: Option<ForceList<'a>>,
    pub tokens: Range<usize>,
}

/// None unless every word is accounted for.
pub(super) fn tellings<'a>(words: &'a Words<'a>, takes_side: bool, state: &State) -> Option<Vec<Telling<'a>>> {
    let (mut found, mut start, mut is_versus) = (Vec::new(), 0, false);
    while start < words.len() {
        let opening = Opening::read(words, start, takes_side, state)?;
        let next = next_player(words, &opening, state).or_else(|| {
            (opening.end.max(start + 1)..words.len()).find_map(|at| next_opening(words, at, takes_side, state))
        });
        let end = next.as_ref().map_or(words.len(), |joint| joint.start);
        let mut telling =
            side_last(words, &opening, start..end, state).or_else(|| side_first(words, opening, start..end))?;
        telling.opening.is_opposed |= is_versus;
        start = match next.filter(|_| telling.tokens.end == end) {
            Some(joint) => {
                is_versus = phrase_end(words, joint.end - 1, VERSUS).is_some();
                joint.end
            }
            None => after_all(words, telling.tokens.end, JOINTS),
        };
        found.push(telling);
    }
    Some(found).filter(|found| !found.is_empty())
}

/// The comma of "I play the Greeks, Dan plays the Persians", which the first opening has taken in.
fn next_player(words: &Words, opening: &Opening, state: &State) -> Option<Range<usize>> {
    let comma = opening.end.checked_sub(1).filter(|at| opening.is_played && [",", ";"].contains(&words.word(*at)))?;
    let next = Opening::read(words, opening.end, true, state)?;
    (next.is_played && next.player.is_some()).then_some(comma..opening.end)
}

/// The words that join another telling on, if they begin here.
fn next_opening(words: &Words, at: usize, takes_side: bool, state: &State) -> Option<Range<usize>> {
    let joined = after_all(words, at, JOINTS);
    let versus = phrase_end(words, joined, VERSUS).filter(|start| sure_side(words, *start, state).is_some());
    let is_told = || {
        Opening::read(words, joined, takes_side, state)
            .is_some_and(|next| next.verb.is_some() && next.has_owner() && (next.is_played || next.end < words.len()))
    };
    versus.or_else(|| (joined > at && is_told()).then_some(joined)).map(|end| at..end)
}

fn side_first<'a>(words: &'a Words<'a>, opening: Opening, tokens: Range<usize>) -> Option<Telling<'a>> {
    if after_all(words, opening.end, CLOSINGS) >= tokens.end {
        return Some(Telling { opening, list: None, tokens });
    }
    // With no link, what looked like a subject is the first unit of a bare list.
    let (opening, start) =
        if opening.is_linked { (opening.clone(), opening.end) } else { (Opening::default(), tokens.start) };
    Some(Telling { opening, list: Some(ForceList::read(words, start..tokens.end)?), tokens })
}

/// "There were 20 zombies on the Undead side", "A Tiger for the Germans".
fn side_last<'a>(words: &'a Words<'a>, opening: &Opening, tokens: Range<usize>, state: &State) -> Option<Telling<'a>> {
    let (mut opening, start) =
        if opening.is_linked { (opening.clone(), opening.end) } else { (Opening::default(), tokens.start) };
    opening.named_side().is_none().then_some(())?;
    let (link, naming) = (start + 1..tokens.end).find_map(|at| {
        let naming = sure_side(words, phrase_end(words, at, BELONGING)?, state)?;
        (naming.end() == tokens.end || phrase_end(words, naming.end(), JOINTS).is_some()).then_some((at, naming))
    })?;
    let tokens = tokens.start..naming.end();
    opening.name(naming, words);
    opening.is_prose = true;
    Some(Telling { opening, list: Some(ForceList::read(words, start..link)?), tokens })
}
