//! Typed keys for the referee's memory. How each kind is written is part of the journal's format.

use std::marker::PhantomData;

use smol_str::format_smolstr;

use super::{Count, Number};
use crate::referee::Table;
use crate::rules::{Point, Value};
use crate::state::State;
use crate::text::{Id, is_same};

/// Yes or no, written as 1 or 0. It is no when absent.
#[derive(Clone, Copy)]
pub(crate) struct Flag;

/// One word, such as the id of a card.
#[derive(Clone, Copy)]
pub(crate) struct Word;

/// A list of words, in which one may come several times. It is empty when absent.
#[derive(Clone, Copy)]
pub(crate) struct WordList;

/// A list of numbers. It is empty when absent.
#[derive(Clone, Copy)]
pub(crate) struct NumberList;

/// Something that the referee keeps between commands: one of the kinds above, a [`Number`], a [`Count`] or a [`Point`].
#[derive(Clone, Copy)]
pub(crate) struct Memory<Kind, Name = &'static str>(Name, PhantomData<Kind>);

/// Something that the referee keeps about each unit.
#[derive(Clone, Copy)]
pub(crate) struct UnitMemory<Kind>(&'static str, PhantomData<Kind>);

impl<Kind> UnitMemory<Kind> {
    /// The unit's id follows `prefix` directly.
    pub const fn new(prefix: &'static str) -> Self {
        Self(prefix, PhantomData)
    }

    pub fn about(self, unit: &Id) -> Memory<Kind, Id> {
        Memory(format_smolstr!("{}{unit}", self.0), PhantomData)
    }
}

impl<Kind> Memory<Kind> {
    pub const fn new(name: &'static str) -> Self {
        Self(name, PhantomData)
    }
}

impl<Kind, Name: AsRef<str>> Memory<Kind, Name> {
    pub fn is_remembered(&self, state: &State) -> bool {
        self.stored(state).is_some()
    }

    pub fn forget(&self, table: &mut Table) {
        table.forget(self.0.as_ref());
    }

    fn stored<'a>(&self, state: &'a State) -> Option<&'a Value> {
        state.memory.get(self.0.as_ref())
    }

    fn store(&self, table: &mut Table, value: Value) {
        table.remember(self.0.as_ref(), value);
    }
}

impl<Name: AsRef<str>> Memory<Number, Name> {
    pub fn get(&self, state: &State) -> Option<i64> {
        self.stored(state).and_then(number_in)
    }

    pub fn set(&self, table: &mut Table, number: i64) {
        self.store(table, Value::Number(number));
    }
}

impl<Name: AsRef<str>> Memory<Count, Name> {
    pub fn get(&self, state: &State) -> i64 {
        self.stored(state).and_then(number_in).unwrap_or(0)
    }

    pub fn set(&self, table: &mut Table, count: i64) {
        self.store(table, Value::Number(count));
    }
}

impl<Name: AsRef<str>> Memory<Flag, Name> {
    pub fn get(&self, state: &State) -> bool {
        matches!(self.stored(state), Some(Value::Number(1..)))
    }

    pub fn set(&self, table: &mut Table, on: bool) {
        self.store(table, Value::Number(on.into()));
    }
}

impl<Name: AsRef<str>> Memory<Word, Name> {
    pub fn get<'a>(&self, state: &'a State) -> Option<&'a str> {
        self.stored(state)?.as_text()
    }

    pub fn set(&self, table: &mut Table, word: &Id) {
        self.store(table, word.into());
    }
}

/// It is written as x and y, in hundredths of an inch.
impl<Name: AsRef<str>> Memory<Point, Name> {
    pub fn get(&self, state: &State) -> Option<Point> {
        let [x, y] = self.stored(state)?.as_list() else { return None };
        Some(Point::hundredths(number_in(x)?, number_in(y)?))
    }

    pub fn set(&self, table: &mut Table, point: Point) {
        self.store(table, Value::from_iter([point.x.0, point.y.0]));
    }
}

impl Memory<NumberList> {
    pub fn get(self, state: &State) -> impl Iterator<Item = i64> {
        self.stored(state).map_or(&[][..], Value::as_list).iter().filter_map(number_in)
    }

    pub fn set(self, table: &mut Table, numbers: &[i64]) {
        self.store(table, numbers.iter().copied().collect());
    }
}

impl Memory<WordList> {
    pub fn get(self, state: &State) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.items(state).iter().filter_map(Value::as_text)
    }

    pub fn is_empty(self, state: &State) -> bool {
        self.items(state).is_empty()
    }

    pub fn contains(self, state: &State, word: &str) -> bool {
        self.items(state).iter().any(|item| is_word(item, word))
    }

    pub fn copies_of(self, state: &State, word: &str) -> i64 {
        self.items(state).iter().filter(|item| is_word(item, word)).count() as i64
    }

    /// How many different words it holds.
    pub fn distinct(self, state: &State) -> i64 {
        let items = self.items(state);
        items.iter().enumerate().filter(|(place, item)| !items[..*place].contains(item)).count() as i64
    }

    pub fn set(self, table: &mut Table, words: &[Id]) {
        self.store(table, words.iter().collect());
    }

    pub fn add(self, table: &mut Table, word: &Id) {
        self.add_copies(table, word, 1);
    }

    pub fn add_copies(self, table: &mut Table, word: &Id, copies: i64) {
        let more = (0..copies).map(|_| Value::from(word));
        self.store(table, self.items(table.state()).iter().cloned().chain(more).collect());
    }

    /// Takes off one copy of the word, if there is one. The list is forgotten with its last word.
    pub fn take(self, table: &mut Table, word: &str) {
        let items = self.items(table.state());
        let Some(found) = items.iter().position(|item| is_word(item, word)) else { return };
        let rest = [&items[..found], &items[found + 1..]].concat();
        if rest.is_empty() { self.forget(table) } else { self.store(table, Value::List(rest)) }
    }

    fn items(self, state: &State) -> &[Value] {
        self.stored(state).map_or(&[], Value::as_list)
    }
}

fn is_word(item: &Value, word: &str) -> bool {
    item.as_text().is_some_and(|own| is_same(own, word))
}

/// A journal can hold any number, so this keeps the rules' sums in range.
fn number_in(value: &Value) -> Option<i64> {
    const MOST: i64 = 1_000_000_000;
    value.as_number().map(|number| number.clamp(-MOST, MOST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_no_game_could_have_written_leaves_room_for_sums() {
        let mut state = State::default();
        state.memory.set(&"speeds".into(), Value::from_iter([i64::MAX, i64::MIN, 3]));
        assert!(Memory::<NumberList>::new("speeds").get(&state).eq([1_000_000_000, -1_000_000_000, 3]));
    }
}
