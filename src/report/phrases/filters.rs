//! What templates can do with a value, and how values are printed.

use std::fmt::Write;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, State, UndefinedBehavior, Value};

use super::limits::{DEEPEST_LIST, LONGEST_TEXT, MOST_STEPS, ShortText};
use crate::report::{english, marks};
use crate::text;

type OfNumber = fn(i64) -> String;
type OfWords = fn(&str) -> String;

pub(in crate::report) fn environment() -> Environment<'static> {
    let mut env = Environment::new();
    env.set_undefined_behavior(UndefinedBehavior::Chainable);
    env.set_debug(false);
    env.set_recursion_limit(50);
    env.set_fuel(Some(MOST_STEPS));
    env.set_formatter(|out, _, value| Ok(out.write_str(&printed(value)?)?));

    let of_numbers: [(_, OfNumber); 5] = [
        ("figure", |n| n.to_string()),
        ("ordinal", english::ordinal),
        ("times", english::times),
        ("duration", english::duration),
        ("percent", |n| format!("{n}%")),
    ];
    for (name, filter) in of_numbers {
        env.add_filter(name, move |n: Value| whole(&n).map(filter));
    }
    let of_words: [(_, OfWords); 9] = [
        ("a", english::with_article),
        ("the", english::definite),
        ("bare", |noun| english::bare(noun).to_owned()),
        ("plural", english::plural),
        ("past", english::past),
        ("words", english::words),
        ("small", english::uncapitalised),
        ("s", marks::possessive),
        ("text", str::to_owned),
    ];
    for (name, filter) in of_words {
        env.add_filter(name, move |value: Value| printed(&value).map(|text| filter(&text)));
    }
    env.add_filter("of", |n: Value, one: Value, many: Option<Value>| {
        let (one, many) = (as_it_stands(&one)?, many.as_ref().map(as_it_stands).transpose()?);
        Ok::<_, Error>(english::count(whole(&n)?, &one, &many.unwrap_or_else(|| english::plural(&one))))
    });
    env.add_filter("share", |part: Value, of: Value| Ok::<_, Error>(english::share(whole(&part)?, whole(&of)?)));
    env.add_filter("inches", |length: Value| {
        let length: crate::rules::Length = as_it_stands(&length)?.parse().or_else(|_| {
            f64::try_from(length).map(|inches| crate::rules::Length((inches * 100.0) as i64)).map_err(|_| missing())
        })?;
        Ok::<_, Error>(english::inches(length.0))
    });
    env.add_filter("name", |name: Value| as_it_stands(&name).map(|name| marks::verbatim(&name)));
    env.add_filter("or", |items: Value| listed(&items, "or", 0));
    // MiniJinja's own is free until it is looped over, though a filter may spell all of it out.
    env.add_function("range", |state: &State, from: isize, to: Option<isize>, step: Option<isize>| {
        let numbers = minijinja::functions::range(from, to, step)?;
        state.consume_fuel(numbers.len().unwrap_or_default() as u64).map(|()| numbers)
    });
    env
}

/// Numbers are spelt out and lists joined. A phrase that would print nothing is passed over.
fn printed(value: &Value) -> Result<String, Error> {
    printed_at(value, 0)
}

/// `depth` is how many lists it lies in.
fn printed_at(value: &Value, depth: usize) -> Result<String, Error> {
    match value.kind() {
        ValueKind::Undefined | ValueKind::None | ValueKind::Bool => Err(missing()),
        ValueKind::Number => whole(value).map(english::number),
        ValueKind::Seq | ValueKind::Iterable => listed(value, "and", depth),
        _ => as_it_stands(value),
    }
}

pub(in crate::report) fn as_it_stands(value: &Value) -> Result<String, Error> {
    let mut text = ShortText::default();
    write!(text, "{value}").map_err(|_| too_long())?;
    Ok(text.0)
}

/// A list such as `range(100000)` takes no steps until it is read, so it is measured as it goes.
fn listed(items: &Value, joiner: &str, depth: usize) -> Result<String, Error> {
    if depth == DEEPEST_LIST {
        return Err(past_a_limit(format!("it prints lists that lie over {DEEPEST_LIST} deep")));
    }
    let (mut words, mut length) = (Vec::new(), 0);
    for item in items.try_iter()? {
        let word = printed_at(&item, depth + 1)?;
        length += word.len() + ", ".len();
        if length > LONGEST_TEXT {
            return Err(too_long());
        }
        words.push(word);
    }
    if words.is_empty() { Err(missing()) } else { Ok(text::list(words, joiner)) }
}

pub(super) fn too_long() -> Error {
    past_a_limit(format!("it prints over {} kB", LONGEST_TEXT / 1000))
}

fn past_a_limit(why: String) -> Error {
    Error::new(ErrorKind::WriteFailure, why)
}

fn whole(value: &Value) -> Result<i64, Error> {
    let rounded = || f64::try_from(value.clone()).ok().map(|number| number.round() as i64);
    value.as_i64().or_else(rounded).filter(|_| value.is_number()).ok_or_else(missing)
}

fn missing() -> Error {
    ErrorKind::UndefinedError.into()
}

/// Whether a wording failed only for want of a value, which is how it says that it does not fit.
pub(super) fn is_for_want_of_value(cause: &Error) -> bool {
    // Where a moment has no `range`, that name is MiniJinja's function, which it calls a plain object.
    let is_absent = |word: &str| ["undefined", "none", "plain"].contains(&word);
    cause.kind() == ErrorKind::UndefinedError || cause.detail().is_some_and(|detail| detail.split(' ').any(is_absent))
}
