//! Weighs the items of a list that is told in prose: whether they are troops, whether they are new, and how many.

use std::ops::Range;

use super::naming::{is_nation, is_people, namesakes};
use crate::english::Ahead;
use crate::english::muster::item::{Item, is_plural, is_troops, names_machines};
use crate::english::muster::recruits::one_of;
use crate::english::syntax::{Kind, Words};
use crate::lexicon::{Class, lexicon};
use crate::state::{State, UnitKind};
use crate::text::Id;

/// More than this many of a kind are one unit, whatever is said of them later.
const MOST_TOLD_APART: i64 = 6;
/// So many of an unknown thing are more likely troops than pizzas.
const SMALLEST_HOST: i64 = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likelihood {
    No,
    Perhaps,
    Surely,
}

/// Whether these are units. `is_of_side` says that their owner is surely a side.
pub(super) fn likelihood(items: &[Item], is_of_side: bool, words: &Words, ahead: &Ahead) -> Likelihood {
    let last = |item: &Item| item.name.end - 1;
    let is_martial = |item: &Item| {
        item.counts_units
            || item.description.is_some()
            || item.count.is_some() && is_people(words, last(item))
            || names_machines(words, &item.name)
            || item.name.clone().any(|at| is_troops(words, at) || words.is(at, Class::Title).is_some())
    };
    let is_counted = |item: &Item| item.count.is_some() || item.has_figure();
    let is_points = |item: &Item| {
        let is_counter = |class| matches!(class, Class::VictoryPoints | Class::Points | Class::Resource | Class::Dice);
        item.count.is_some()
            && words.has(last(item), is_counter)
            && item.name.len() == 1
            && !is_troops(words, last(item))
    };
    let is_heard_of = |item: &Item| ahead.has_word(words.word(last(item)));
    // A plain word with no article or number may only describe the side: "had elan".
    let is_thing = |item: &Item| {
        is_martial(item)
            || is_counted(item)
            || item.is_indefinite
            || words.tokens[item.name.start].capital
            || is_heard_of(item)
    };
    // "…and the Germans three" has a side in it.
    let is_side = |item: &Item| item.count.is_none() && item.name.len() == 1 && is_nation(words.word(last(item)));
    let is_list = items.len() > 1 || items.iter().any(is_counted);
    let is_host = items.iter().any(|item| item.count >= Some(SMALLEST_HOST) || item.has_figure());
    match () {
        () if items.iter().any(is_points) => Likelihood::No,
        () if items.iter().any(is_martial) || is_list && (is_of_side || items.iter().all(is_heard_of)) => {
            if items.iter().all(|item| is_thing(item) && !is_side(item)) {
                Likelihood::Surely
            } else {
                Likelihood::Perhaps
            }
        }
        () if is_host || items.len() > 1 && items.iter().any(is_counted) => Likelihood::Perhaps,
        () => Likelihood::No,
    }
}

/// Whether nothing but its noun makes an item a unit: "a car", "my new Shermans".
pub(super) fn is_commonplace(item: &Item, words: &Words, ahead: &Ahead) -> bool {
    let is_owned = words.kind(item.name.start + 1) == Some(Kind::Clitic);
    let is_named = words.is_proper(item.name.start) && !is_owned || words.is(item.name.end - 1, Class::Group).is_some();
    item.count.is_none() && !item.has_figure() && !is_named && !ahead.has_word(words.word(item.name.end - 1))
}

/// Whether an item speaks of a unit that is there already: "had the Sherman on the left".
pub(super) fn is_there(item: &Item, words: &Words, state: &State) -> bool {
    let is_new = item.is_indefinite || item.count.is_some() || item.has_figure();
    !is_new && !namesakes(words.typed(item.name.clone()), state).is_empty()
}

/// Whether the side has units of this name, which the item may only tell of again.
pub(super) fn is_repeated(item: &Item, side: &Id, words: &Words, state: &State) -> bool {
    namesakes(words.typed(item.name.clone()), state).contains(&Some(side))
}

/// The one nation that describes some of the items, which is taken off their names.
pub(super) fn take_nation(items: &mut [Item], words: &Words) -> Option<String> {
    let is_described = |item: &&mut Item| item.name.len() > 1 && is_nation(words.word(item.name.start));
    let described: Vec<&mut Item> = items.iter_mut().filter(is_described).collect();
    let at = described.first()?.name.start;
    described.iter().all(|item| words.word(item.name.start) == words.word(at)).then_some(())?;
    described.into_iter().for_each(|item| item.name.start += 1);
    let plural = format!("{}s", words.word(at));
    let has_plural = lexicon().nicknames(words.word(at)).any(|name| name == plural);
    Some(format!("{}{}", words.typed(at..at + 1), if has_plural { "s" } else { "" }))
}

/// Notes that go on to speak of "thug 2" have several units, and those that speak of "the thugs" have one.
pub(in crate::english::muster) fn heed_sequel(item: &mut Item, words: &Words, ahead: &Ahead) {
    let head = |name: &Range<usize>| words.word(name.end - 1);
    let is_numbered = |name: &Range<usize>| ahead.numbers(&one_of(head(name)));
    let is_few = item.count.is_some_and(|count| (2..=MOST_TOLD_APART).contains(&count));
    if let Some(body) = item.body.take() {
        let is_called_so = match item.counts_units {
            true => is_numbered(&body),
            false => ahead.has_word(head(&body)) && !ahead.has_word(head(&item.name)),
        };
        if item.counts_members && is_few && is_numbered(&item.name) {
            (item.counts_members, item.are_single) = (false, true);
        } else if is_called_so && !is_numbered(&item.name) {
            item.name = body;
        }
        return;
    }
    let word = head(&item.name);
    let is_open =
        is_few && !item.has_figure() && !item.counts_units && words.is(item.name.end - 1, Class::Group).is_none();
    if !is_open || names_machines(words, &item.name) && item.count < Some(SMALLEST_HOST) {
        return;
    }
    item.are_single =
        is_numbered(&item.name) || is_plural(word) && !ahead.has_word(word) && ahead.has_word(&one_of(word));
    let are_men = item.count > Some(2) && UnitKind::of_word(word) == Some(UnitKind::Troops);
    item.counts_members = !item.are_single && (are_men || ahead.has_word(word));
}
