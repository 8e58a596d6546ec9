//! Bringing things into a game from files: charts, rosters and changed rules.
//!
//! What was read goes into the entries, so corrections and what-ifs never need the file again.

use std::sync::Arc;

use super::{Draft, Reply, Session, VERBS};
use crate::error::{Error, Result};
use crate::event::{Event, Record};
use crate::journal::Batch;
use crate::referee::{ORDERS, in_quotes};
use crate::rules::import::{Hints, Roster, read_roster};
use crate::rules::{Chart, Pairs, Rules, SCENARIO, Unit};
use crate::state::State;
use crate::text::{self, Id, counted};

impl Session {
    pub fn add_chart(&mut self, name: &Id, chart: Chart, file: &str) -> Result<Reply> {
        self.write(|session| {
            let verb =
                if session.state().rules.charts.get(name).is_some() { "replaces the old one" } else { "is added" };
            let rolled_on = chart.dice.as_ref().map(|dice| format!(", on {dice}")).unwrap_or_default();
            let said = format!("Table {name} {verb}: {}{rolled_on}.", counted(chart.rows.len() as i64, "row", "rows"));
            let added = Event::ChartAdded { chart: name.clone(), content: Arc::new(chart) };
            session.bring(format!("import {file} --as {name}"), vec![added], said)
        })
    }

    /// Adds a roster's sides and units, by the commands that a player would type. `reserved` are words that no unit
    /// may be called.
    pub fn add_roster(&mut self, bytes: &[u8], hints: &Hints, reserved: &[String]) -> Result<(Reply, Roster)> {
        self.write(|session| {
            let (mut draft, state) = (session.draft_between_questions()?, session.state());
            let commands = session.position.game().map(|game| game.commands()).unwrap_or_default();
            let verbs = ORDERS.iter().map(|order| order.verb).chain(VERBS.iter().map(|own| own.verb));
            let verbs = verbs.chain(commands.iter().map(|spec| spec.verb.as_str())).chain(["force", "abandon"]);
            let taken: Vec<&str> = verbs.chain(reserved.iter().map(String::as_str)).chain(state.unit_ids()).collect();
            let mut roster = read_roster(bytes, hints, |id| taken.contains(&id))?;
            join_known_sides(&mut roster, state);
            let sides = roster.sides.iter().map(|side| format!("side {} {}", side.id, in_quotes(&side.name)));
            for line in sides.chain(roster.units.iter().map(unit_line)) {
                let taken = draft.position.read_stored(&line).and_then(|line| draft.take(&line));
                taken.map_err(|error| error.with_detail(format_args!("in: {}", text::excerpt(&line))))?;
            }
            let new_sides = (!roster.sides.is_empty()).then(|| counted(roster.sides.len() as i64, "side", "sides"));
            let new_sides = new_sides.map(|sides| format!(" and {sides}")).unwrap_or_default();
            let said = format!("Added {}{new_sides}.", counted(roster.units.len() as i64, "unit", "units"));
            Ok((draft.batch, (Reply::new(draft.head, said), roster)))
        })
    }

    /// Plays on by other rules for the same game. The scenario is on the table already, and stays as it is.
    pub fn change_rules(&mut self, mut rules: Rules, file: &str) -> Result<Reply> {
        self.write(|session| {
            let old = &session.state().rules;
            if rules.game != old.game {
                let error =
                    Error::input(format_args!("{file} is for `{}`, but this game is `{}`", rules.game, old.game));
                return Err(error
                    .with_hint(format_args!("if it is meant for this game, begin it with `game = \"{}\"`", old.game)));
            }
            rules.scenarios = old.scenarios.clone();
            rules.options.remove(SCENARIO);
            let scenario = old.options.iter().filter(|(name, _)| *name == SCENARIO);
            rules.options =
                scenario.chain(rules.options.iter()).map(|(name, setting)| (name.clone(), setting.clone())).collect();
            // Imported charts are in no rules file.
            rules.charts = old
                .charts
                .iter()
                .chain(rules.charts.iter())
                .map(|(name, chart)| (name.clone(), chart.clone()))
                .collect();
            let changes = differences(old, &rules);
            if changes.is_empty() {
                return Err(Error::input(format_args!("{file} has the same rules as are in force")));
            }
            let changed = rules.decks.iter().filter(|(name, cards)| old.decks.get(name) != Some(cards));
            let mut events = Vec::new();
            for (deck, cards) in changed {
                if session.state().decks.get(deck).is_some_and(|deck| !deck.slots.is_empty()) {
                    let error =
                        Error::input(format_args!("the `{deck}` deck cannot change while its cards lie on the table"));
                    return Err(error.with_hint("leave that deck as it was, or start a new game"));
                }
                events.push(Event::DeckAdded { deck: deck.clone(), cards: cards.as_slice().into() });
            }
            events.extend(Event::meanings_of(&rules).filter(|_| rules.stats != old.stats));
            events.insert(0, Event::RulesSet { rules: Arc::new(rules) });
            session.bring(format!("use {file}"), events, format!("The rules change: {}.", changes.join("; ")))
        })
    }

    fn draft_between_questions(&self) -> Result<Draft> {
        match &self.state().pending {
            Some(question) => Err(Error::input("that must wait until the question is answered")
                .with_detail(format_args!("the question is \"{}\"", question.text))),
            None => self.draft(self.head),
        }
    }

    fn bring(&self, input: String, events: Vec<Event>, said: String) -> Result<(Batch, Reply)> {
        let mut draft = self.draft_between_questions()?;
        let record = draft.position.add(Record { input, events, said, ..Record::default() });
        if self.position.game().is_ok() {
            // A change to the rules must leave them playable.
            draft.position.game()?;
        }
        draft.extend([record]);
        let reply = Reply::to(&draft);
        Ok((draft.batch, reply))
    }
}

/// Leaves in the roster only the sides that are new to the game.
fn join_known_sides(roster: &mut Roster, state: &State) {
    roster.sides.retain(|side| {
        let known = state.sides.iter().find(|own| own.id == side.id || own.name.eq_ignore_ascii_case(&side.name));
        let Some(known) = known else { return true };
        roster.units.iter_mut().filter(|unit| unit.is_on(&side.id)).for_each(|unit| unit.side = Some(known.id.clone()));
        false
    });
}

fn unit_line(unit: &Unit) -> String {
    let side = unit.side.iter().map(|side| format!(" side={side}"));
    let stats = unit.stats.iter().map(|(name, number)| format!(" {name}={number}"));
    let traits = unit.traits.iter().map(|(name, text)| format!(" {name}={}", in_quotes(text)));
    format!("unit {} {}{}", unit.id, in_quotes(&unit.name), side.chain(stats).chain(traits).collect::<String>())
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
