//! Lists of words, and points, in the referee's memory.

use crate::referee::Table;
use crate::rules::{Point, Value};
use crate::state::State;

pub(crate) fn listed<'a>(state: &'a State, key: &str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    state.memory.get(key).map(Value::as_list).unwrap_or_default().iter().filter_map(Value::as_text)
}

pub(crate) fn is_listed(state: &State, key: &str, word: &str) -> bool {
    listed(state, key).any(|own| own == word)
}

pub(crate) fn add_to_list(table: &mut Table, key: &str, word: &str) {
    let list: Value = listed(table.state(), key).chain([word]).collect();
    table.remember(key, list);
}

/// Takes off one copy of the word, if there is one.
pub(crate) fn take_from_list(table: &mut Table, key: &str, word: &str) {
    let words = listed(table.state(), key);
    let Some(found) = words.clone().position(|own| own == word) else { return };
    let rest: Value = words.enumerate().filter(|(index, _)| *index != found).map(|(_, own)| own).collect();
    if rest.as_list().is_empty() { table.forget(key) } else { table.remember(key, rest) }
}

pub(crate) fn remember_point(table: &mut Table, key: &str, point: Point) {
    table.remember(key, Value::from_iter([point.x.0, point.y.0]));
}

pub(crate) fn recall_point(state: &State, key: &str) -> Option<Point> {
    let [Value::Number(x), Value::Number(y)] = state.memory.get(key)?.as_list() else { return None };
    Some(Point::hundredths(*x, *y))
}
