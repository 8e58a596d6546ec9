//! A side's whole list, before the first turn: "I'm playing Rome with hastati (16) and triarii at 8".
//!
//! It must account for every word, or it reads nothing, and the looser [`super::listing`] has its turn.

use std::ops::Range;

use super::force_list::ForceList;
use super::phrase::{after_all, phrase_end};
use super::recruits::{enlist, new_side, recruit};
use crate::english::choices::{Choices, Step};
use crate::english::statement::Fact;
use crate::english::syntax::{Kind, Words};
use crate::lexicon::{Class, lexicon};
use crate::state::State;

const OPENINGS: &str = ",|ok|okay|so|right|well|please|now|and|before we start|to start|set up|give|for|on";
const I_PLAY: &str = "i is playing|i will play|i will take|i will be|i play|i is taking|i is|we is playing|we is|my warband is|my army is";
const PLAYS: &str = "is playing|is taking|is running|'s playing|'s taking|’s playing|’s taking|'s running|’s running|plays|commands|takes";
const ADDING: &str = "can you add|can you put down|please add|put down|add";
const BELONGING: &str = "for|to|make up";
/// What may follow a side's name and add nothing to it.
const SIDE_WORDS: &str = "side|forces|force|list|army|order of battle|next|tonight|today|please";
const HAVING: &str = ":|-|—|/|=|have|has|got|get|gets|is|'s|’s|field|fields|bring|brings|consist of|consists of|start with|\
    starts with|running|muster|musters|deploy|deploys|fielding|bringing|sending|sail with|sails with|go in with|\
    goes in with|land with|flying|made up of|turn up with|defending with|attacking with";
const PADDING: &str =
    ",|it|its|there|be|we|he|she|they|who|will|only|just|with|and i|and we|and our ships|and my ships|forces|army";
const OTHER_HEADINGS: [Class; 13] = [
    Class::Ground,
    Class::Other,
    Class::Turn,
    Class::Game,
    Class::Reserve,
    Class::Score,
    Class::Points,
    Class::VictoryPoints,
    Class::Cause,
    Class::Dice,
    Class::Item,
    Class::Army,
    Class::Dead,
];

struct Declaration {
    side: Range<usize>,
    player: Option<String>,
    list: Range<usize>,
}

/// A sentence that gives a side and its units.
pub(super) struct Forces<'a> {
    declaration: Declaration,
    list: ForceList<'a>,
}

impl<'a> Forces<'a> {
    pub fn read(words: &'a Words<'a>) -> Option<Self> {
        [side_first, side_last].into_iter().find_map(|read| {
            let declaration = read(words).filter(|found| could_be_side(words, &found.side))?;
            Some(Self { list: ForceList::read(words, declaration.list.clone())?, declaration })
        })
    }

    pub fn has_numbers(&self) -> bool {
        self.list.has_numbers()
    }

    pub fn facts(self, words: &Words, state: &State, choices: &mut Choices) -> Step<Option<Vec<Fact>>> {
        let Self { declaration: Declaration { side, player, .. }, list } = self;
        let known = words.name(side.start).filter(|name| name.end >= side.end).and_then(|name| name.side.clone());
        let mut facts: Vec<Fact> =
            known.is_none().then(|| new_side(words, side, state)).flatten().into_iter().collect();
        let Some(side) = (if let [Fact::Side { id, .. }] = &facts[..] { Some(id.clone()) } else { known }) else {
            return Ok(None);
        };
        if !list.has_numbers() {
            choices.confirm("Are those a side's units?".to_owned());
        }
        let mut state = state.clone();
        enlist(&facts, &mut state);
        facts.extend(player.map(|name| Fact::Player { side: side.clone(), name }));
        for item in list.items(choices) {
            facts.extend(recruit(&item, Some(side.clone()), words, &mut state, choices)?);
        }
        Ok(Some(facts))
    }
}

/// "The Finns have…", "Sarah commands the Americans, who have…".
fn side_first(words: &Words) -> Option<Declaration> {
    let opening = after_all(words, 0, OPENINGS);
    let is_person = opening < words.len() && words.is_unknown(opening);
    let (mut player, start) = match (phrase_end(words, opening, I_PLAY), phrase_end(words, opening + 1, PLAYS)) {
        (Some(end), _) => (Some("me".to_owned()), end),
        (_, Some(end)) if is_person => (Some(words.typed(opening..opening + 1).to_owned()), end),
        _ => (None, opening),
    };
    let start = after_all(words, start, "the|my|our");
    let end = side_end(words, start);
    let mut at = after_all(words, end, SIDE_WORDS);
    if words.typed(at..at + 1) == "(" && words.typed(at + 2..at + 3) == ")" && words.kind(at + 1) == Some(Kind::Word) {
        (player, at) = (Some(words.typed(at + 1..at + 2).to_owned()), at + 3);
    }
    // "Tyranids 20x Termagants" needs no verb, and nor does a list after a word of setting up.
    let mut is_linked = player.is_some()
        || words.number(at).is_some() && words.word(at + 1) == "x"
        || ["set", "give", "for"].contains(&words.word(0)) && (end == start + 1 || words.number(at).is_none())
        || words.word(at - 1) == "next"
        || words.word(at) == "," && lexicon().nicknames(words.word(start)).next().is_some() && end == start + 1;
    loop {
        let having = phrase_end(words, at, HAVING);
        let Some(next) = having.or_else(|| phrase_end(words, at, PADDING)) else { break };
        (at, is_linked) = (next, is_linked || having.is_some());
    }
    is_linked.then_some(Declaration { side: start..end, player, list: at..words.len() })
}

/// "Akagi 14 and Kaga 15 for the Japanese".
fn side_last(words: &Words) -> Option<Declaration> {
    let opening = after_all(words, 0, OPENINGS);
    let start = phrase_end(words, opening, ADDING).unwrap_or(opening);
    (start + 1..words.len()).find_map(|at| {
        let name = after_all(words, phrase_end(words, at, BELONGING)?, "the");
        let side = name..side_end(words, name);
        (after_all(words, side.end, SIDE_WORDS) == words.len()).then_some(Declaration {
            side,
            player: None,
            list: start..at,
        })
    })
}

/// The end of the side's name that starts here, which has at least one word.
fn side_end(words: &Words, start: usize) -> usize {
    let ends = |at: &usize| {
        let is_link = [SIDE_WORDS, HAVING, PADDING].iter().any(|phrases| phrase_end(words, *at, phrases).is_some());
        is_link || words.word(*at) == "the" || words.kind(*at) != Some(Kind::Word)
    };
    (start + 1..).find(ends).unwrap_or(start)
}

fn could_be_side(words: &Words, name: &Range<usize>) -> bool {
    let whole = words.name(name.start).filter(|known| known.end >= name.end);
    if let Some(known) = whole {
        return known.side.is_some();
    }
    let is_plain = |at: usize| {
        let is_verb = words.verbs(at).is_some() && !words.tokens[at].capital && !words.has(at, Class::is_noun);
        let is_little = words.has(at, |class| class.is_grammar() || class.is_cue()) && words.word(at) != "survivors";
        words.kind(at) == Some(Kind::Word) && !is_verb && !is_little && words.name(at).is_none_or(|_| name.len() > 1)
    };
    name.len() <= super::LONGEST_SIDE && name.clone().all(is_plain) && !is_other_heading(words, name)
}

/// Whether the words that stand where a side's name would are about something else: "Terrain", "Points limit".
pub(super) fn is_other_heading(words: &Words, name: &Range<usize>) -> bool {
    let is_of_rules = |class| matches!(class, Class::Points | Class::VictoryPoints | Class::Score | Class::Game);
    let is_other = |class| OTHER_HEADINGS.contains(&class) && (class != Class::Army || name.len() == 1);
    words.has(name.end - 1, is_other) || name.clone().any(|at| words.has(at, is_of_rules))
}
