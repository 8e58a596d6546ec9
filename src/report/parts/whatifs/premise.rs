//! The roll, card or choice that differs in a what-if, and its words.

use minijinja::Value;

use super::departure::Departure;
use crate::event::{Answered, CardTurned, Event, FAILED, PASSED, Rolled};
use crate::journal::Entry;
use crate::report::chronicle::Chronicle;
use crate::report::{english, marks, view};
use crate::text::Id;

/// Each has what really came, and then what came instead.
pub(super) enum Premise<'a> {
    Roll(&'a Rolled, &'a Rolled),
    Card(&'a CardTurned, &'a CardTurned),
    Choice(&'a Answered, &'a Answered),
    /// An order, or anything else.
    Play,
}

impl<'a> Premise<'a> {
    pub fn of(departure: &'a Departure) -> Self {
        let answer = |entry: &'a Entry| entry.events.iter().find(|event| !matches!(event, Event::Kept { .. }));
        match (departure.actual.as_ref().and_then(answer), answer(&departure.instead)) {
            (Some(Event::Rolled(real)), Some(Event::Rolled(own)))
                if (&real.key, &real.actor, &real.dice) == (&own.key, &own.actor, &own.dice)
                    && (real.total, &real.outcome) != (own.total, &own.outcome) =>
            {
                Self::Roll(real, own)
            }
            (Some(Event::CardTurned(real)), Some(Event::CardTurned(own)))
                if real.key == own.key && real.name != own.name =>
            {
                Self::Card(real, own)
            }
            (Some(Event::Chose(real)), Some(Event::Chose(own))) if real.key == own.key && real.answer != own.answer => {
                Self::Choice(real, own)
            }
            _ => Self::Play,
        }
    }

    pub fn actor(&self) -> Option<&'a Id> {
        match self {
            Self::Roll(_, own) => own.actor.as_ref(),
            Self::Card(_, own) => own.actor.as_ref(),
            Self::Choice(_, own) => own.actor.as_ref(),
            Self::Play => None,
        }
    }

    /// As phrases see it: `differs`, `actual` and `instead`.
    pub fn variables(&self, chronicle: &Chronicle) -> [(&'static str, Value); 3] {
        let (differs, [actual, instead]) = match *self {
            Self::Roll(real, own) => ("roll", [real, own].map(|roll| view::roll(chronicle, roll))),
            Self::Card(real, own) => ("card", [real, own].map(|card| marks::verbatim(&card.name).into())),
            Self::Choice(real, own) => ("choice", [real, own].map(|choice| chosen(choice).into())),
            Self::Play => ("play", [Value::UNDEFINED; 2]),
        };
        [("differs", differs.into()), ("actual", actual), ("instead", instead)]
    }

    /// Clauses that can follow "what if": a brief one, and one that also says what really came. `whose` is its actor.
    pub fn in_words(&self, chronicle: &Chronicle, whose: Option<String>) -> Option<[String; 2]> {
        let (thing, came, was) = match *self {
            Self::Roll(real, own) => {
                let name = view::roll(chronicle, own).get_attr("name").ok()?.to_string();
                let total = own.total.filter(|_| own.total != real.total).map(|total| format!("come to {total}"));
                let outcome = own.outcome.as_deref().filter(|_| own.outcome != real.outcome);
                let tested =
                    [(PASSED, "succeeded"), (FAILED, "failed")].into_iter().find(|(own, _)| outcome == Some(own));
                let tested = tested.map(|(_, went)| went.to_owned());
                let row = outcome.map(|row| format!("come up “{}”", marks::verbatim(&english::words(row))));
                let was = total.clone().zip(real.total).map(|(total, real)| format!("{total}, and not {real}"));
                (name, tested.or(total).or(row)?, was)
            }
            Self::Card(real, own) => {
                let [real, own] = [real, own].map(|card| marks::verbatim(&card.name));
                ("card".to_owned(), format!("been {own}"), Some(format!("been {own}, and not {real}")))
            }
            Self::Choice(real, own) => {
                let [real, own] = [real, own].map(chosen);
                ("choice".to_owned(), format!("been “{own}”"), Some(format!("been “{own}”, and not “{real}”")))
            }
            Self::Play => return None,
        };
        let for_whom = whose.map(|whose| format!(" for {whose}")).unwrap_or_default();
        Some([&came, was.as_ref().unwrap_or(&came)].map(|came| format!("the {thing}{for_whom} had {came}")))
    }
}

fn chosen(choice: &Answered) -> String {
    marks::verbatim(&english::words(&choice.answer.to_string()))
}
