//! One name in a list of new units, and the tests of its words that every reader of such lists shares.

use std::ops::Range;

use crate::english::strength::counts_heads;
use crate::english::syntax::Words;
use crate::lexicon::Class;
use crate::state::{State, UnitKind};
use crate::text::Id;

#[derive(Default)]
pub(super) struct Item {
    pub name: Range<usize>,
    /// The units that have that name already, in whole or in part.
    pub known: Vec<Id>,
    /// The name is no more than theirs, so a newcomer is another of the same.
    pub is_copy: bool,
    pub side: Option<Id>,
    pub count: Option<i64>,
    /// The count is of its members: "a unit of 10 Spites".
    pub counts_members: bool,
    /// The count is of units: "two units of archers", "Sherman x3".
    pub counts_units: bool,
    /// The count is of single men or beasts, each a unit: "thug 1" and "thug 2".
    pub are_single: bool,
    /// What it is said to be: the "wizard" of "Mira the wizard".
    pub description: Option<Range<usize>>,
    /// The "squads" of "two squads of grenadiers", by which they may be called instead.
    pub body: Option<Range<usize>>,
    /// Each number, with the place of the word for what it counts.
    pub figures: Vec<(usize, i64)>,
    /// "new", "another", "two more".
    pub is_marked_new: bool,
    pub is_indefinite: bool,
    /// It follows a comma or colon, and is not the verb's object.
    pub is_set_apart: bool,
    pub sounds_like_troops: bool,
    /// Its name is an ordinary word for something else, such as "the initiative".
    pub is_thing: bool,
}

impl Item {
    pub fn has_figure(&self) -> bool {
        !self.figures.is_empty() || self.counts_members
    }

    pub fn is_newcomer(&self, state: &State) -> bool {
        // "raises 3 skeletons" gives a unit its men back, where "raises 3 zombies" may bring on three more.
        let are_single = self.known.iter().filter_map(|id| state.unit(id)).all(|unit| !counts_heads(unit, state));
        let is_counted = (self.count.is_some() || self.is_indefinite) && are_single;
        let is_another =
            self.is_marked_new && (are_single || self.count.is_none() || self.has_figure() || self.counts_units);
        !self.is_thing && (!self.is_copy || is_counted || is_another || self.counts_members)
    }
}

pub(super) fn is_machine(word: &str) -> bool {
    matches!(UnitKind::of_word(word), Some(UnitKind::Vehicle | UnitKind::Ship | UnitKind::Aircraft | UnitKind::Gun))
}

/// Whether a name is of machines, though it end in a mark or a number: "Panzer IVs", "T-34s".
pub(super) fn names_machines(words: &Words, name: &Range<usize>) -> bool {
    let last = name.end - 1;
    let is_mark =
        words.number(last).is_some() || words.word(last).trim_end_matches('s').chars().all(|c| "ivx".contains(c));
    let code = || words.joined(name.clone()).replace([' ', '-'], "");
    is_machine(words.word(last))
        || is_mark && (name.clone().any(|at| is_machine(words.word(at))) || is_machine(&code()))
}

pub(super) fn is_troops(words: &Words, at: usize) -> bool {
    words.has(at, |class| matches!(class, Class::Troops | Class::Group | Class::Member))
        || UnitKind::of_word(words.word(at)).is_some()
}

pub(super) fn is_plural(word: &str) -> bool {
    word.len() > 3 && word.ends_with(['s', 'z']) && !word.ends_with("ss") || word.ends_with("men")
}

/// Whether so many machines or creatures are one unit, as "12 Spitfires" and "6 Goblins" are, or several, as
/// "3 Shermans" are. None where players mean either, as with "3 Trolls".
pub(super) fn is_one_unit(count: i64, is_machine: bool) -> Option<bool> {
    match (count, is_machine) {
        (7.., _) | (5.., false) => Some(true),
        (..5, true) => Some(false),
        _ => None,
    }
}

pub(super) fn one_or_several(name: &str, count: i64) -> String {
    format!("Are the {name} one unit, or {count}?")
}

/// Whether a word is a kind of unit, as "riflemen" is, and no mere measure of one.
pub(super) fn is_kind(word: &str) -> bool {
    UnitKind::of_word(word).is_some() && !["men", "man", "crew"].contains(&word)
}

/// The "A" of "A Company".
pub(super) fn is_lettered(words: &Words, at: usize) -> bool {
    words.typed(at..at + 1) == "A" && words.is_proper(at + 1) && words.is(at + 1, Class::Group).is_some()
}
