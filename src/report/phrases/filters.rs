//! What templates can do with a value, and how values are printed.

use minijinja::machinery::{Token, tokenize};
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value};

use crate::report::{english, marks};
use crate::text;

/// The most instructions that one wording may take.
const FUEL: u64 = 20_000;

/// The most words and signs in one tag. A run of them nests as deep as it is long, and so could overflow the stack.
const LONGEST_TAG: usize = 1000;

type OfNumber = fn(i64) -> String;
type OfWords = fn(&str) -> String;

pub(in crate::report) fn environment() -> Environment<'static> {
    let mut env = Environment::new();
    env.set_undefined_behavior(UndefinedBehavior::Chainable);
    env.set_debug(false);
    env.set_recursion_limit(50);
    // A journal from someone else can carry phrases, which must not be able to run for ever.
    env.set_fuel(Some(FUEL));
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
    env.add_filter("of", |n: Value, one: String, many: Option<String>| {
        Ok::<_, Error>(english::count(whole(&n)?, &one, &many.unwrap_or_else(|| english::plural(&one))))
    });
    env.add_filter("share", |part: Value, of: Value| Ok::<_, Error>(english::share(whole(&part)?, whole(&of)?)));
    env.add_filter("inches", |length: Value| {
        let length: crate::rules::Length = length.to_string().parse().or_else(|_| {
            f64::try_from(length).map(|inches| crate::rules::Length((inches * 100.0) as i64)).map_err(|_| missing())
        })?;
        Ok::<_, Error>(english::inches(length.0))
    });
    env.add_filter("name", |name: String| marks::verbatim(&name));
    env.add_filter("or", |items: Value| listed(&items, "or"));
    env
}

pub(in crate::report) fn refuse_endless(source: &str, environment: &Environment) -> Result<(), String> {
    let mut length = 0;
    for (token, _) in tokenize(source, false, environment.syntax().clone()).map_while(Result::ok) {
        match token {
            Token::VariableStart | Token::BlockStart => length = 0,
            Token::Str(_) | Token::String(_) | Token::Int(_) | Token::Comma | Token::Colon => {}
            _ if length < LONGEST_TAG => length += 1,
            _ => return Err(format!("one tag has over {LONGEST_TAG} words and signs")),
        }
    }
    Ok(())
}

/// Numbers are spelt out and lists joined. A phrase that would print nothing is passed over.
fn printed(value: &Value) -> Result<String, Error> {
    match value.kind() {
        ValueKind::Undefined | ValueKind::None | ValueKind::Bool => Err(missing()),
        ValueKind::Number => whole(value).map(english::number),
        ValueKind::Seq | ValueKind::Iterable => listed(value, "and"),
        _ => Ok(value.to_string()),
    }
}

fn listed(items: &Value, joiner: &str) -> Result<String, Error> {
    let items = items.try_iter()?.map(|item| printed(&item)).collect::<Result<Vec<_>, _>>()?;
    if items.is_empty() { Err(missing()) } else { Ok(text::list(items, joiner)) }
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
