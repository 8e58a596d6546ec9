//! A campaign step: the survivors of one battle become the forces of the next.

use crate::error::Result;
use crate::event::{Event, Meaning, Record, Topic};
use crate::journal::Entry;
use crate::play::session::Session;
use crate::referee::stored_verb;
use crate::rules::{Rules, SCENARIO, Scenario, Unit};
use crate::state::State;
use crate::text::{self, Id, counted};

/// Harm that a night's rest cures.
const PASSING_HARM: [&str; 3] = ["pins", "shock", "stress"];
/// How the name of a track ends if it keeps one battle's score.
const SCORE_TRACKS: [&str; 4] = ["vp", "vps", "score", "turn"];
/// The scenario that a campaign makes, for rules that have none.
const OWN_SCENARIO: &str = "campaign";

/// Puts this battle's survivors into the scenario of `rules`, and says who goes on and who does not.
pub(crate) fn muster_into(session: &Session, rules: &mut Rules) -> Result<String> {
    let state = session.state();
    let mustered = forces_as_mustered(session)?;
    let survivors: Vec<Unit> = mustered.iter().filter_map(|unit| survivor(unit, state)).collect();
    let is_survivor = |unit: &&Unit| survivors.iter().any(|survivor| survivor.id == unit.id);
    let lost: Vec<&Unit> = mustered.iter().filter(|unit| !is_survivor(unit)).collect();
    let mut said = vec![format!("{} on.", counted(survivors.len() as i64, "unit goes", "units go"))];
    // One that was deleted does not go on either, but is no loss.
    let fallen: Vec<&str> =
        lost.iter().filter(|unit| state.unit(&unit.id).is_some()).map(|unit| state.name_of(&unit.id)).collect();
    if !fallen.is_empty() {
        said.push(format!("Lost: {}.", text::list(fallen, "and")));
    }
    if state.result.is_none() {
        said.push("(That battle has no result yet.)".to_owned());
    }

    carry_meanings(state, rules);
    // That scenario's force is only the last battle's survivors, and is not raised again.
    let has_fresh_forces = rules.scenarios.get(OWN_SCENARIO).is_none();
    let scenario = chosen_scenario(rules);
    lasting_tracks(session)?.iter().for_each(|track| scenario.tracks.set(track, state.track(track)));
    for side in &state.sides {
        let is_wiped_out =
            lost.iter().any(|unit| unit.is_on(&side.id)) && !survivors.iter().any(|unit| unit.is_on(&side.id));
        if !is_wiped_out || !has_fresh_forces {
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
            Some(own) => *own = Unit { place: own.place.take(), ..unit },
            None => scenario.units.push(unit),
        }
    }
    Ok(said.join(" "))
}

/// Each unit as the scenario or the player added it, with the stats that the player has given it since, and the
/// conditions that it came by in the aftermath.
/// Units that the referee turned up on the way belong to that battle alone.
fn forces_as_mustered(session: &Session) -> Result<Vec<Unit>> {
    let mut units: Vec<Unit> = session.state().rules.scenario().map(|own| own.units.clone()).unwrap_or_default();
    let (is_refereed, mut is_over) = (session.position().is_refereed(), false);
    for entry in session.entries(session.head()) {
        let entry = entry?;
        let is_aftermath = is_over;
        is_over = is_over_after(&entry.events, is_over);
        let is_by_hand = !is_refereed
            || is_aftermath
            || entry.answers.is_none() && ["unit", "set", "adjust", "rename"].contains(&stored_verb(&entry.input));
        for event in entry.events.into_iter().filter(|_| is_by_hand) {
            let mut change =
                |id: &Id, edit: &dyn Fn(&mut Unit)| units.iter_mut().filter(|own| own.id == *id).for_each(edit);
            match event {
                Event::StatChanged { unit, stat, to, .. } => change(&unit, &|unit| unit.stats.set(&stat, to)),
                Event::TraitSet { unit, name, to } if to.is_empty() => change(&unit, &|unit| unit.traits.remove(&name)),
                Event::TraitSet { unit, name, to } => change(&unit, &|unit| unit.traits.set(&name, to.clone())),
                Event::UnitRenamed { unit, to, .. } => change(&unit, &|unit| unit.name = to.clone()),
                Event::TagChanged { unit, tag, on, .. } if is_aftermath => change(&unit, &|unit| {
                    unit.tags.retain(|own| *own != tag);
                    unit.tags.extend(on.then(|| tag.clone()));
                }),
                Event::UnitAdded(unit) if !units.iter().any(|own| own.id == unit.id) => units.push(*unit),
                _ => {}
            }
        }
    }
    Ok(units)
}

fn is_over_after(events: &[Event], was_over: bool) -> bool {
    events.iter().fold(was_over, |is_over, event| match event {
        Event::Ended(_) => true,
        Event::Resumed { .. } => false,
        _ => is_over,
    })
}

/// Those that the player keeps, such as gold. A referee's own start afresh, unless the aftermath changed them.
fn lasting_tracks(session: &Session) -> Result<Vec<Id>> {
    let (is_refereed, mut is_over, mut tracks) = (session.position().is_refereed(), false, Vec::new());
    for entry in session.entries(session.head()) {
        let events = entry?.events;
        for event in events.iter().filter(|_| is_over || !is_refereed) {
            let Event::TrackChanged { track, .. } = event else { continue };
            let is_score = track.rsplit(['-', '_']).next().is_some_and(|ending| SCORE_TRACKS.contains(&ending));
            tracks.extend((!is_score && !tracks.contains(track)).then(|| track.clone()));
        }
        is_over = is_over_after(&events, is_over);
    }
    Ok(tracks)
}

/// The entries that taught a word or a shorthand, or named the rules, a player, a kind of unit or a share to break at.
pub(crate) fn habits(session: &Session) -> Result<Vec<Record>> {
    let is_habit = |event: &Event| match event {
        Event::WordSet { .. } | Event::AliasSet { .. } | Event::PlayerNamed { .. } | Event::KindSet { .. } => true,
        Event::Briefed { topic, .. } => *topic == Topic::Ruleset,
        Event::Remembered { key, value } => {
            State::is_break_point_key(key) && value.as_ref().is_none_or(|own| own.as_number().is_none())
        }
        _ => false,
    };
    let mut habits = Vec::new();
    for entry in session.entries(session.head()) {
        let Entry { input, events, said, .. } = entry?;
        if !events.is_empty() && events.iter().all(is_habit) {
            habits.push(Record { input, events, said, ..Record::default() });
        }
    }
    Ok(habits)
}

/// The unit as it was mustered, with its stats as they now stand; unless it is lost.
fn survivor(mustered: &Unit, state: &State) -> Option<Unit> {
    let now = state.unit(&mustered.id)?;
    let is_spent = state.strength_stat(now).is_some_and(|stat| now.stat(stat) <= 0 && mustered.stat(stat) > 0);
    let passes = |stat: &str| PASSING_HARM.contains(&stat) || state.is_declared(stat, Meaning::Clears);
    let joined_with =
        |stat: &str| state.mustered.iter().any(|first| first.id == now.id && first.stats.get(stat).is_some());
    let carried = |stat: &str| match passes(stat) {
        true => joined_with(stat),
        false => mustered.stats.get(stat).is_some() || state.is_harm(now, stat),
    };
    let stats = now.stats.iter().filter(|(stat, _)| carried(stat));
    let stats = stats.map(|(stat, number)| (stat.clone(), if passes(stat) { 0 } else { *number })).collect();
    (!now.is_lost() && !is_spent).then(|| Unit { stats, side: now.side.clone(), place: None, ..mustered.clone() })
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
        let name = Id::new_static(OWN_SCENARIO);
        if let Some(setting) = rules.options.get_mut(SCENARIO) {
            setting.choices.push(name.clone());
            setting.value = (&name).into();
        }
        name
    });
    rules.scenarios.get_or_default(&name)
}
