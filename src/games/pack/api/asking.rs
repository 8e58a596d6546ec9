//! Questions: `choose` for the player's decisions, and `ask` for what only the table knows.

use rhai::{Array, Dynamic, Engine, Map};

use super::values::{Extras, whole, word, wrong_kind};
use super::with_extras;
use crate::games::pack::context::{Scripted, mistake, play};
use crate::referee::{Ask, Guess, Step, Table};
use crate::text::Id;

const QUESTION_EXTRAS: [&str; 3] = ["offer", "assume", "lasting"];

pub(super) fn register(engine: &mut Engine) {
    with_extras!(engine, choose(key: &str, text: &str, options: Array));
    with_extras!(engine, ask(key: &str, text: &str));
    with_extras!(engine, ask_number(key: &str, text: &str, low: i64, high: i64));
}

struct Question<'a> {
    key: &'a str,
    text: &'a str,
    is_choice: bool,
    extras: Extras,
}

impl<'a> Question<'a> {
    fn new(key: &'a str, text: &'a str, extras: Map) -> Scripted<Self> {
        Ok(Self { key, text, is_choice: false, extras: Extras::read(extras, Some(&QUESTION_EXTRAS))? })
    }

    /// What autoplay answers: `offer`, which the player is offered too; else `assume`; else `otherwise`.
    fn guess<T>(&self, read: impl Fn(&Dynamic) -> Scripted<T>, otherwise: T) -> Scripted<Guess<T>> {
        let given = |name: &str| self.extras.map.get(name).filter(|value| !value.is_unit()).map(&read).transpose();
        Ok(Guess::from_map(given("offer")?, given("assume")?.unwrap_or(otherwise)))
    }

    fn put<T>(&self, put: impl FnOnce(&mut Table, Ask) -> Step<T>) -> Scripted<T> {
        let lasts = self.extras.map.get("lasting").map(flag).transpose()?.unwrap_or_default();
        play(|table, cast| {
            let ((actor, target), text) = (self.extras.parties(cast), format_args!("{}", self.text));
            let ask = if self.is_choice { Ask::choice(self.key, text) } else { Ask::observation(self.key, text) };
            let ask = actor.as_ref().map_or(ask, |actor| ask.by(actor));
            let ask = target.as_ref().map_or(ask, |target| ask.at(target));
            put(table, if lasts { ask.lasting() } else { ask })
        })
    }
}

fn flag(value: &Dynamic) -> Scripted<bool> {
    value.as_bool().map_err(|_| wrong_kind("true or false", value))
}

/// Gives back the option itself, so that a choice among units is a unit.
fn choose(key: &str, text: &str, options: Array, extras: Map) -> Scripted<Dynamic> {
    let question = Question { is_choice: true, ..Question::new(key, text, extras)? };
    let name = |option: &Dynamic| option.as_int().map_or_else(|_| word(option), |number| Ok(number.to_string().into()));
    let names: Vec<Id> = options.iter().map(name).collect::<Scripted<_>>()?;
    let first = names.first().ok_or_else(|| mistake("there is nothing to choose from"))?;
    let listed = |option: &Dynamic| {
        let name = name(option)?;
        if names.contains(&name) { Ok(name) } else { Err(mistake(format_args!("`{name}` is not one of the options"))) }
    };
    let guess = question.guess(listed, first.clone())?;
    let chosen = question.put(|table, ask| table.one_of(ask, &names, guess))?;
    Ok(names.iter().zip(options).find(|(name, _)| **name == chosen).map(|(_, option)| option).unwrap_or_default())
}

fn ask(key: &str, text: &str, extras: Map) -> Scripted<bool> {
    let question = Question::new(key, text, extras)?;
    let guess = question.guess(flag, false)?;
    question.put(|table, ask| table.yes_or_no(ask, guess))
}

fn ask_number(key: &str, text: &str, low: i64, high: i64, extras: Map) -> Scripted<i64> {
    let question = Question::new(key, text, extras)?;
    let guess = question.guess(|number| Ok(whole(number)?.min(high).max(low)), low)?;
    question.put(|table, ask| table.number(ask, low..=high, guess))
}
