//! A whole action in one line: `rifles fire raiders 4/9 -2 +pinned`.

mod details;
mod read;
mod verbs;

pub(crate) use verbs::USUAL_VERBS;
pub(in crate::referee) use verbs::is_known_verb;

use super::credit::Credit;
use super::effects::{Effect, apply_all};
use super::{Done, allow_in_aftermath, next_word, require_unfinished, restate_unreserved};
use crate::error::{Error, Result};
use crate::event::{Beat, Event, FAILED, JOINT, PASSED, TEST};
use crate::referee::unit_names::{JOINER, actor_named, take_actor_name, units_named};
use crate::referee::words::as_word;
use crate::referee::{Table, Words};
use crate::rules::{Length, Pairs, Place, Value};
use crate::state::State;
use crate::text::{Id, counted, list};

/// The unit that a line of bare effects, such as `-2 +pinned`, is about.
pub(in crate::referee) fn effects_target(state: &State) -> Result<Id> {
    let hint = "name the unit first, as in `raiders -2`";
    let missing = || Error::input("there has been no action this turn for that to belong to").with_hint(hint);
    let action = state.last_action.as_ref().ok_or_else(missing)?;
    match &action.target {
        Some(target) => Ok(target.clone()),
        None if action.partners.is_empty() && state.unit(&action.actor).is_some() => Ok(action.actor.clone()),
        None => Err(Error::input("the last action was not about any one unit").with_hint(hint)),
    }
}

#[derive(Default)]
struct Action {
    /// One or more units, or one side.
    actors: Vec<Id>,
    /// The first actor's. None for a line that only records effects.
    beat: Option<Beat>,
    to: Option<Place>,
    distance: Option<Length>,
    effects: Vec<(Id, Effect)>,
    /// In an action, the credit that is given for each unit's effects.
    credits: Pairs<Credit>,
    /// On a line of effects alone, the credit for all of them.
    credit: Credit,
    /// The line after the actors, in full.
    stated: Vec<String>,
}

pub(super) fn run(table: &mut Table, actors: Vec<Id>, words: Words) -> Done {
    let action = Action::read(actors, words, table)?;
    table.restate(action.in_full());
    action.record(table)
}

/// An action whose actor may be a whole side.
pub(super) fn act(table: &mut Table, mut words: Words) -> Done {
    let action = Action::read(next_actors(&mut words, table)?, words, table)?;
    restate_unreserved(table, "act", action.in_full());
    action.record(table)
}

/// `test able morale passed`, and then whatever may follow the verb of an action.
pub(super) fn test(table: &mut Table, mut words: Words) -> Done {
    let actors = next_actors(&mut words, table)?;
    let mut name = Vec::new();
    let outcome = loop {
        let is_quoted = words.next_is_quoted();
        match next_word(&mut words, "`passed` or `failed`")?.to_lowercase().as_str() {
            "pass" | "passes" | PASSED if !is_quoted => break PASSED,
            "fail" | "fails" | FAILED if !is_quoted => break FAILED,
            word => name.extend(word.split_whitespace().map(str::to_owned)),
        }
    };
    let name = name.join(" ");
    let mut beat = Beat::new(TEST).by(&actors[0]).with("outcome", outcome);
    let mut stated = vec![outcome.to_owned()];
    if !name.is_empty() {
        beat = beat.with(TEST, name.as_str());
        let is_outcome = name.starts_with("pass") || name.starts_with("fail");
        stated.insert(0, if is_outcome { crate::referee::in_quotes(&name) } else { as_word(&name).into_owned() });
    }
    let mut action = Action { actors, beat: Some(beat), stated, ..Action::default() };
    action.read_rest(words, table)?;
    restate_unreserved(table, TEST, action.in_full());
    action.record(table)
}

/// A side comes first, since `act` is the only way for one to act.
fn next_actors(words: &mut Words, table: &Table) -> Result<Vec<Id>> {
    let state = table.state();
    let is_unit = words.peek().is_some_and(|word| state.unit(&word.to_lowercase()).is_some());
    if let Some(named) = take_actor_name(words, table) {
        return Ok(vec![named]);
    }
    let word = next_word(words, "the unit or side")?;
    if is_unit || word.contains(JOINER) { units_named(&word, state) } else { Ok(vec![actor_named(&word, state)?]) }
}

impl Action {
    fn in_full(&self) -> String {
        let words = self.stated.iter().fold(self.actors.join(JOINER), |line, word| format!("{line} {word}"));
        format!("{words}{}", self.credit)
    }

    fn record(&self, table: &mut Table) -> Done {
        if let Some(beat) = &self.beat {
            self.record_deed(beat, table)?;
        } else if self.effects.is_empty() {
            return self.actors.iter().try_for_each(|actor| apply_all(table, actor, &[], &self.credit));
        }
        for effects in self.effects.chunk_by(|(a, _), (b, _)| a == b) {
            let unit = &effects[0].0;
            let effects: Vec<&Effect> = effects.iter().map(|(_, effect)| effect).collect();
            apply_all(table, unit, &effects, self.credits.get(unit).unwrap_or(&self.credit))?;
        }
        Ok(())
    }

    fn record_deed(&self, beat: &Beat, table: &mut Table) -> Done {
        let is_gain = |(_, effect): &(Id, Effect)| effect.is_gain();
        let is_healing = !self.effects.is_empty() && self.effects.iter().all(is_gain);
        if is_healing { allow_in_aftermath(table) } else { require_unfinished(table) }?;
        for id in self.actors.iter().chain(&beat.target) {
            let fate = table.state().unit(id).and_then(|unit| unit.fate.clone());
            let name = table.state().name_of(id).to_owned();
            let reason = format_args!("{name} is out of play ({})", fate.as_deref().unwrap_or_default());
            table.require("in-play", fate.is_none(), reason)?;
        }
        let is_side = table.state().unit(&self.actors[0]).is_none();
        let mut first = beat.clone();
        if is_side {
            // A side has no place of its own.
            let way =
                [("to", self.to.as_ref().map(Place::to_string)), ("far", self.distance.map(|far| far.to_string()))];
            first = way.into_iter().fold(first, |beat, (fact, text)| match text {
                Some(text) => beat.with(fact, text.as_str()),
                None => beat,
            });
        }
        let joint: Value = self.actors.iter().collect();
        table.emit(Event::Acted(Box::new(if self.actors.len() > 1 {
            first.with(JOINT, joint.clone())
        } else {
            first
        })));
        for partner in &self.actors[1..] {
            let joining = Beat { target: beat.target.clone(), ..Beat::new(beat.what.clone()).by(partner) };
            table.emit(Event::Acted(Box::new(joining.with(JOINT, joint.clone()))));
        }
        table.say_with(|state| self.echo(beat, state));
        if !is_side && (self.to.is_some() || self.distance.is_some()) {
            self.actors.iter().for_each(|actor| table.move_unit(actor, self.to.clone(), self.distance, &beat.what));
        }
        Ok(())
    }

    fn echo(&self, beat: &Beat, state: &State) -> String {
        let number = |fact| beat.facts.get(fact).and_then(|value| value.as_number());
        let deed = match (beat.facts.get("outcome"), beat.facts.get(TEST)) {
            (Some(outcome), Some(test)) => format!("{test} {outcome}"),
            (Some(outcome), None) => format!("test {outcome}"),
            (None, _) => beat.what.to_string(),
        };
        let parts = [
            Some(format!("{}: {deed}", list(self.actors.iter().map(|actor| state.name_of(actor)), "and"))),
            beat.target.as_ref().map(|target| format!(" → {}", state.name_of(target))),
            self.distance.map(|distance| format!(" {}", state.board.measure.distance(distance, '"'))),
            beat.facts.get("remark").map(|remark| format!(" ({remark})")),
            self.to.as_ref().map(|place| format!(" to {place}")),
            number("hits").map(|hits| format!(", {}", counted(hits, "hit", "hits"))),
            number("dice").map(|dice| format!(" from {}", counted(dice, "die", "dice"))),
        ];
        parts.into_iter().flatten().chain([".".to_owned()]).collect()
    }
}
