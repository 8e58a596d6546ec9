//! A campaign step: the survivors of one battle become the forces of the next.

use crate::error::Result;
use crate::event::{Event, Meaning};
use crate::play::session::Session;
use crate::referee::stored_verb;
use crate::rules::{Rules, SCENARIO, Scenario, Unit};
use crate::state::State;
use crate::text::{self, Id, counted};

/// Ways of leaving play that a unit comes back from.
const SAFE_FATES: [&str; 8] =
    ["withdrawn", "withdrew", "retired", "retreated", "escaped", "exited", "evacuated", "home"];
/// Harm that a night's rest cures.
const PASSING_HARM: [&str; 3] = ["pins", "shock", "stress"];

/// Puts this battle's survivors into the scenario of `rules`, and says who goes on and who does not.
pub(crate) fn muster_into(session: &Session, rules: &mut Rules) -> Result<String> {
    let state = session.state();
    let mustered = forces_as_mustered(session)?;
    let survivors: Vec<Unit> = mustered.iter().filter_map(|unit| survivor(unit, state)).collect();
    let is_survivor = |unit: &&Unit| survivors.iter().any(|survivor| survivor.id == unit.id);
    let lost: Vec<&Unit> = mustered.iter().filter(|unit| !is_survivor(unit)).collect();
    let mut said = vec![format!("{} on.", counted(survivors.len() as i64, "unit goes", "units go"))];
    if !lost.is_empty() {
        said.push(format!("Lost: {}.", text::list(lost.iter().map(|unit| state.name_of(&unit.id)), "and")));
    }
    if state.result.is_none() {
        said.push("(That battle has no result yet.)".to_owned());
    }

    carry_meanings(state, rules);
    let scenario = chosen_scenario(rules);
    for side in &state.sides {
        let is_wiped_out =
            lost.iter().any(|unit| unit.is_on(&side.id)) && !survivors.iter().any(|unit| unit.is_on(&side.id));
        if !is_wiped_out {
            scenario.units.retain(|unit| !unit.is_on(&side.id) || !lost.iter().any(|lost| lost.id == unit.id));
        } else if scenario.units.iter().any(|unit| unit.is_on(&side.id)) {
            said.push(format!("{} had no survivors, and so starts with the scenario's force.", side.name));
        }
        if !scenario.sides.iter().any(|listed| listed.id == side.id) {
            scenario.sides.push(side.clone());
        }
    }
    for unit in survivors {
        match scenario.units.iter_mut().find(|own| own.id == unit.id) {
            Some(own) => *own = Unit { place: own.place.take(), tags: std::mem::take(&mut own.tags), ..unit },
            None => scenario.units.push(unit),
        }
    }
    Ok(said.join(" "))
}

/// Each unit as the scenario or the player added it, with any stats that the player has given it since.
/// Units that the referee turned up on the way belong to that battle alone.
fn forces_as_mustered(session: &Session) -> Result<Vec<Unit>> {
    let mut units: Vec<Unit> = session.state().rules.scenario().map(|own| own.units.clone()).unwrap_or_default();
    for entry in session.entries(session.head()) {
        let entry = entry?;
        let is_by_hand =
            entry.answers.is_none() && ["unit", "set", "adjust", "rename"].contains(&stored_verb(&entry.input));
        for event in entry.events.into_iter().filter(|_| is_by_hand) {
            let mut change =
                |id: &Id, edit: &dyn Fn(&mut Unit)| units.iter_mut().filter(|own| own.id == *id).for_each(edit);
            match event {
                Event::StatChanged { unit, stat, to, .. } => change(&unit, &|unit| unit.stats.set(&stat, to)),
                Event::TraitSet { unit, name, to } => change(&unit, &|unit| unit.traits.set(&name, to.clone())),
                Event::UnitRenamed { unit, to, .. } => change(&unit, &|unit| unit.name = to.clone()),
                Event::UnitAdded(unit) => units.push(*unit),
                _ => {}
            }
        }
    }
    Ok(units)
}

/// The unit as it was mustered, with its stats as they now stand; unless it is lost.
fn survivor(mustered: &Unit, state: &State) -> Option<Unit> {
    let now = state.unit(&mustered.id)?;
    let is_safe = now.fate.as_ref().is_none_or(|fate| SAFE_FATES.contains(&fate.as_str()));
    let is_spent = state.strength_stat(now).is_some_and(|stat| now.stat(stat) <= 0 && mustered.stat(stat) > 0);
    let passes = |stat: &str| PASSING_HARM.contains(&stat) || state.is_declared(stat, Meaning::Clears);
    let carried = |stat: &str| mustered.stats.get(stat).is_some() || (state.is_harm(now, stat) && !passes(stat));
    let stats = now.stats.iter().filter(|(stat, _)| carried(stat));
    let stats = stats.map(|(stat, number)| (stat.clone(), if passes(stat) { 0 } else { *number })).collect();
    (is_safe && !is_spent).then(|| Unit { stats, side: now.side.clone(), place: None, ..mustered.clone() })
}

fn carry_meanings(state: &State, rules: &mut Rules) {
    for (name, meaning) in &state.wording.meanings {
        let (word, known) = (meaning.word(), rules.stats.get(name).map_or("", Id::as_str));
        if !known.contains(word) {
            rules.stats.set(name, format!("{known} {word}").trim().into());
        }
    }
}

/// The scenario that will be laid out. Rules that have none get a bare one.
fn chosen_scenario(rules: &mut Rules) -> &mut Scenario {
    let is_chosen = |scenario: &Scenario| rules.scenario().is_some_and(|chosen| std::ptr::eq(chosen, scenario));
    let found = rules.scenarios.iter().find(|(_, scenario)| is_chosen(scenario)).map(|(name, _)| name.clone());
    let name = found.unwrap_or_else(|| {
        let name = Id::new_static("campaign");
        if let Some(setting) = rules.options.get_mut(SCENARIO) {
            setting.choices.push(name.clone());
            setting.value = (&name).into();
        }
        name
    });
    rules.scenarios.get_or_default(&name)
}
