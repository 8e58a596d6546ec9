//! Playing on by other rules for the same game.

use std::sync::Arc;

use super::import_record;
use crate::error::{Error, Result};
use crate::event::{Event, Record};
use crate::play::session::{Reply, Session};
use crate::rules::{Pairs, Rules, SCENARIO};
use crate::state::State;

/// The scenario is on the table already, and stays as it is.
pub(crate) fn change_rules(session: &mut Session, mut rules: Rules, file: &str) -> Result<Reply> {
    session.write(|session| {
        let old = &session.state().rules;
        if rules.game != old.game {
            let error = Error::input(format_args!("{file} is for `{}`, but this game is `{}`", rules.game, old.game));
            return Err(
                error.with_hint(format_args!("if it is meant for this game, begin it with `game = \"{}\"`", old.game))
            );
        }
        rules.scenarios = old.scenarios.clone();
        rules.options.remove(SCENARIO);
        let scenario = old.options.iter().filter(|(name, _)| *name == SCENARIO);
        rules.options =
            scenario.chain(rules.options.iter()).map(|(name, setting)| (name.clone(), setting.clone())).collect();
        import_record(session, record_of(format!("use {file}"), Arc::new(rules), session.state())?)
    })
}

/// What comes of bringing `rules` into force at `state`. The first event holds them and nothing of the game so far,
/// so that a correction or what-if can work out the others anew.
pub(in crate::play) fn record_of(input: String, rules: Arc<Rules>, state: &State) -> Result<Record> {
    let old = &state.rules;
    let imported = old.charts.iter().filter(|(name, _)| rules.charts.get(name).is_none());
    let mut in_force = (*rules).clone();
    let mut events = vec![Event::RulesSet { rules: rules.clone() }];
    for (name, chart) in imported {
        in_force.charts.set(name, chart.clone());
        events.push(Event::ChartAdded { chart: name.clone(), content: Arc::new(chart.clone()) });
    }
    let changes = differences(old, &in_force);
    if changes.is_empty() {
        return Err(Error::input("those are the same rules as are in force"));
    }
    for (deck, cards) in rules.decks.iter().filter(|(name, cards)| old.decks.get(name) != Some(cards)) {
        if state.decks.get(deck).is_some_and(|deck| !deck.slots.is_empty()) {
            let error = Error::input(format_args!("the `{deck}` deck cannot change while its cards lie on the table"));
            return Err(error.with_hint("leave that deck as it was, or start a new game"));
        }
        events.push(Event::DeckAdded { deck: deck.clone(), cards: cards.as_slice().into() });
    }
    events.extend(Event::meanings_of(&rules).filter(|_| rules.stats != old.stats));
    Ok(Record { input, events, said: format!("The rules change: {}.", changes.join("; ")), ..Record::default() })
}

/// What is new in `rules`, in a few words each.
fn differences(old: &Rules, rules: &Rules) -> Vec<String> {
    fn changed<V: PartialEq>(what: &str, old: &Pairs<V>, new: &Pairs<V>) -> Vec<String> {
        new.iter()
            .filter(|(name, value)| old.get(name) != Some(value))
            .map(|(name, _)| format!("{what} {name}"))
            .collect()
    }
    fn numbers(path: &str, old: &serde_json::Value, new: &serde_json::Value) -> Vec<String> {
        match new.as_object() {
            _ if old == new => Vec::new(),
            Some(fields) => {
                fields.iter().flat_map(|(name, field)| numbers(&format!("{path}.{name}"), &old[name], field)).collect()
            }
            None if old.is_null() => vec![format!("{} is {new}", &path[1..])],
            None => vec![format!("{} {old} → {new}", &path[1..])],
        }
    }
    let options = rules.options.iter().filter_map(|(name, new)| {
        let was = &old.options.get(name).filter(|old| old.value != new.value)?.value;
        Some(format!("option {name} {was} → {}", new.value))
    });
    let mut found: Vec<String> = options.collect();
    found.extend(numbers("", &old.numbers.clone().into(), &rules.numbers.clone().into()));
    found.extend(changed("chart", &old.charts, &rules.charts));
    found.extend(changed("a fresh deck", &old.decks, &rules.decks));
    found.extend(changed("command", &old.commands, &rules.commands));
    found.extend((old.script != rules.script).then(|| "the script".to_owned()));
    if found.is_empty() && old != rules {
        found.push("no number or chart differs".to_owned());
    }
    found
}
