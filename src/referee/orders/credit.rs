//! Who or what is behind a loss: the last action, unless the line says `by=UNIT`, `by=none` or `cause="a mine"`.

use std::fmt::{self, Display};

use crate::error::{Error, Result};
use crate::event::{BEFELL, Beat};
use crate::referee::unit_names::{actor_named, with_rest_of_name};
use crate::referee::words::{as_word, in_quotes};
use crate::referee::{Table, Why, Words};
use crate::state::State;
use crate::text::Id;

#[derive(Clone, Default)]
pub(super) struct Credit {
    by: By,
    /// In the player's words.
    cause: Option<Id>,
    /// The player's remark, on a line that has no action to hold it.
    pub remark: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
enum By {
    #[default]
    Unsaid,
    Nobody,
    /// A unit or a side.
    Named(Id),
}

/// Each part begins with a space.
impl Display for Credit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.by {
            By::Unsaid => {}
            By::Nobody => f.write_str(" by=none")?,
            By::Named(id) => write!(f, " by={id}")?,
        }
        self.cause.iter().try_for_each(|cause| write!(f, " cause={}", as_word(cause)))?;
        self.remark.iter().try_for_each(|remark| write!(f, " {}", in_quotes(remark)))
    }
}

impl Credit {
    /// Takes `word` if it gives credit. With a number, `by` and `cause` are stats like any other.
    pub fn take(&mut self, word: &str, state: &State) -> Result<bool> {
        let Some((key, value)) = text_setting(word) else { return Ok(false) };
        match (key.to_lowercase().as_str(), value) {
            ("by" | "cause", "") => return Err(Error::input(format_args!("{key}= has no value"))),
            ("by", none) if none.eq_ignore_ascii_case("none") => self.by = By::Nobody,
            ("by", name) => self.by = By::Named(actor_named(name, state)?),
            ("cause", cause) => self.cause = Some(cause.into()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `word`, with the rest of the name if it is the start of `by=Lt Harker`.
    pub fn in_full(word: String, words: &mut Words, table: &Table) -> String {
        match text_setting(&word).filter(|(key, _)| key.eq_ignore_ascii_case("by")) {
            Some((key, name)) => format!("{key}={}", with_rest_of_name(name, words, table)),
            None => word,
        }
    }

    pub fn is_given(&self) -> bool {
        self.by != By::Unsaid || self.cause.is_some()
    }

    /// Parts a command's words from the credit that ends them.
    pub fn split_off<'a>(words: Words<'a>, table: &Table) -> Result<(Words<'a>, Self)> {
        let (mut credit, mut rest) = (Self::default(), words);
        let mut own = words.rest().len();
        while let (quoted, left, Some(word)) = (rest.next_is_quoted(), rest.rest().len(), rest.next()) {
            if !quoted && credit.take(&Self::in_full(word, &mut rest, table), table.state())? {
                own = own.min(words.rest().len() - left);
            } else if credit.is_given() {
                return Err(Error::input("`by=` and `cause=` come last"));
            }
        }
        Ok((Words::new(&words.rest()[..own]), credit))
    }

    /// A shot that missed gets no credit for a loss that is typed after it.
    pub fn withhold_from_miss(&mut self, loser: &Id, table: &Table) {
        let last = table.state().last_action.as_ref();
        let was_missed = last.is_some_and(|action| action.is_miss && action.target.as_ref() == Some(loser));
        if was_missed && !table.is_stored && !self.is_given() {
            self.by = By::Nobody;
        }
    }

    /// Records what the player said of the cause, and returns why the unit is about to change.
    pub fn record(&self, unit: &Id, table: &mut Table) -> Why {
        let usual = last_action_on(unit, table.state());
        let named = if let By::Named(id) = &self.by { Some(id.clone()) } else { None };
        let why = match (&self.by, &self.cause) {
            (_, Some(cause)) => Why { cause: cause.clone(), by: named },
            (By::Unsaid, None) => usual,
            (By::Named(_), None) if usual.by == named => usual,
            (_, None) => Why { cause: Id::default(), by: named },
        };
        let facts = [("cause", self.cause.as_deref()), ("remark", self.remark.as_deref())];
        let facts: Vec<_> = facts.into_iter().filter_map(|(name, text)| Some((name, text?.into()))).collect();
        if !facts.is_empty() {
            let target = why.by.clone();
            table.happened(|| Beat { target, facts: facts.into_iter().collect(), ..Beat::new(BEFELL).by(unit) });
        }
        why
    }

    /// For the reply, as in " (by Able, a mine)".
    pub fn told(&self, state: &State) -> String {
        let by = if let By::Named(id) = &self.by { Some(format!("by {}", state.name_of(id))) } else { None };
        let parts: Vec<&str> =
            [by.as_deref(), self.cause.as_deref(), self.remark.as_deref()].into_iter().flatten().collect();
        if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) }
    }
}

/// The two halves of `key=value`, unless the value is a number.
pub(super) fn text_setting(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').map(|(key, value)| (key, value.trim())).filter(|(_, value)| value.parse::<i128>().is_err())
}

/// The latest action, if the unit took part in that.
fn last_action_on(unit: &Id, state: &State) -> Why {
    match &state.last_action {
        Some(action) if action.target.as_ref() == Some(unit) => {
            Why { cause: action.verb.clone(), by: Some(action.actor.clone()) }
        }
        Some(action) if action.actor == *unit || action.partners.contains(unit) => {
            Why { cause: action.verb.clone(), by: action.target.clone() }
        }
        _ => Why::default(),
    }
}
