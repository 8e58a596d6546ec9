//! Lines that were written and labelled by models that had seen neither the grammar nor the manual.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::event::Event;
use crate::games;
use crate::play::testing::{TestGame, reopen};
use crate::rules::Unit;
use crate::state::State;

const STRENGTHS: [&str; 10] =
    ["men", "models", "figures", "strength", "hp", "wounds", "health", "hull", "bases", "steps"];

#[derive(Deserialize)]
struct Table {
    setup: Vec<String>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(default)]
    before: Vec<String>,
    line: String,
    expect: Expected,
    /// The grammar is known to fall short of it, so a question will do. A misreading never does.
    #[serde(default)]
    may_ask: bool,
}

/// Whatever it leaves out must not change.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Expected {
    strength: BTreeMap<String, i64>,
    removed: Vec<String>,
    /// The beginnings of conditions.
    tags: BTreeMap<String, Vec<String>>,
    untagged: BTreeMap<String, Vec<String>>,
    stats: BTreeMap<String, BTreeMap<String, i64>>,
    acted: Vec<(String, Option<String>)>,
    turn: Option<u32>,
    active: Option<String>,
    scores: BTreeMap<String, i64>,
    /// By a word of the ground's name.
    held: BTreeMap<String, Option<String>>,
    winner: Option<String>,
    new_units: Vec<Newcomer>,
    /// It is ambiguous, impossible or a remark, and nothing may change.
    ask: bool,
}

#[derive(Deserialize)]
struct Newcomer {
    name: String,
    side: Option<String>,
    strength: Option<i64>,
}

fn strength(unit: &Unit) -> Option<i64> {
    STRENGTHS.iter().find_map(|stat| unit.stats.get(stat).copied())
}

fn has_tag(unit: &Unit, stem: &str) -> bool {
    unit.tags.iter().any(|tag| tag.replace('-', " ").trim_start_matches("on ").starts_with(stem))
}

impl Expected {
    fn fits_unit(&self, was: &Unit, now: &Unit) -> bool {
        let id = was.id.as_str();
        let stems = |lists: &BTreeMap<String, Vec<String>>| lists.get(id).cloned().unwrap_or_default();
        let is_tagged_rightly =
            |stem: &String| has_tag(now, stem) == (has_tag(was, stem) || stems(&self.tags).contains(stem));
        now.in_play() == (was.in_play() && !self.removed.iter().any(|own| own == id))
            && (!now.in_play() || strength(now) == self.strength.get(id).copied().or(strength(was)))
            && self.tags.values().flatten().all(is_tagged_rightly)
            && !stems(&self.untagged).iter().any(|stem| has_tag(now, stem))
            && self.stats.get(id).into_iter().flatten().all(|(stat, value)| now.stat(stat) == *value)
    }

    fn fits_newcomers(&self, added: &[Unit]) -> bool {
        let is_like = |wanted: &Newcomer, unit: &Unit| {
            unit.name.to_lowercase().contains(&wanted.name.to_lowercase())
                && wanted.side.as_ref().is_none_or(|side| unit.is_on(side))
                && wanted.strength.is_none_or(|own| strength(unit) == Some(own))
        };
        added.len() == self.new_units.len()
            && self.new_units.iter().all(|wanted| added.iter().any(|unit| is_like(wanted, unit)))
    }

    fn fits_game(&self, old: &State, new: &State) -> bool {
        let score = |state: &State, side: &str| state.scores.get(side).copied().unwrap_or_default();
        let is_held = |(word, side): (&String, &Option<String>)| {
            new.held.iter().any(|(name, own)| name.to_lowercase().contains(word) && own.as_deref() == side.as_deref())
        };
        new.turn == self.turn.unwrap_or(old.turn)
            && (self.active.is_none() || new.active.as_deref() == self.active.as_deref())
            && new.side_ids().all(|side| score(new, side) == self.scores.get(side).copied().unwrap_or(score(old, side)))
            && self.held.iter().all(is_held)
            && new.result.as_ref().map(|result| result.winner.as_deref().unwrap_or("draw")) == self.winner.as_deref()
    }

    fn fits(&self, old: &State, new: &State, events: &[Event]) -> bool {
        let has_acted = |(actor, target): &(String, Option<String>)| {
            events.iter().any(|event| {
                matches!(event, Event::Acted(beat) if beat.actor.as_deref() == Some(actor)
                    && (target.is_none() || beat.target.as_deref() == target.as_deref()))
            })
        };
        old.units.iter().zip(&new.units).all(|(was, now)| self.fits_unit(was, now))
            && self.fits_newcomers(&new.units[old.units.len()..])
            && self.fits_game(old, new)
            && self.acted.iter().all(has_acted)
    }
}

/// What is wrong with the reading of a case, if anything.
fn fault(game: &mut TestGame, case: &Case) -> Option<String> {
    game.play(&case.before.join(";"));
    let (old, earlier) = (game.state().clone(), game.events().len());
    let reply = game.session.enter(&case.line).map_or_else(|error| error.to_string(), |reply| reply.text().to_owned());
    let events = &game.events()[earlier..];
    let is_right = match events.iter().all(Event::is_commentary) {
        true => case.expect.ask || case.may_ask,
        false => !case.expect.ask && case.expect.fits(&old, game.state(), events),
    };
    (!is_right).then(|| format!("{} → {reply}", case.line))
}

#[test]
fn every_line_is_read_as_it_is_labelled() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/english");
    let (mut lines, mut faults) = (0, Vec::new());
    for file in folder.read_dir().unwrap().filter(|file| file.as_ref().unwrap().path().is_file()) {
        let tables: Vec<Table> = serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        for table in tables {
            let start = TestGame::new("freeform", "").after(&table.setup.join(";")).session.journal().bytes().unwrap();
            for case in &table.cases {
                faults.extend(fault(&mut TestGame { session: reopen(start.clone(), games::build).unwrap() }, case));
                lines += 1;
            }
        }
    }
    assert!(lines > 500 && faults.is_empty(), "of {lines} lines: {faults:#?}");
}
