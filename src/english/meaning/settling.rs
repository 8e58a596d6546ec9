//! Checks what a line says against the table: figures that cannot be, or that disagree with each other.

use std::collections::BTreeMap;

use crate::english::choices::{Choices, Doubt, Step};
use crate::english::statement::{Change, Deed, Fact, Number, Statement};
use crate::english::strength::{counts_heads, full_strength, strength};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

/// In notes, which may have left a loss out, what a unit is said to have left outranks the count.
pub(super) fn trust_levels(statements: &mut [Statement], state: &State) {
    for change in statements.iter_mut().filter_map(|own| own.fact.changes_mut()).flatten() {
        let Some(unit) = state.unit(&change.unit) else { continue };
        let after =
            strength(unit, state).zip(change.toll.loss(counts_heads(unit, state))).map(|(now, loss)| now - loss);
        if change.left.is_some() && change.left < after {
            change.toll = Default::default();
        }
    }
}

pub(super) fn check(statements: &mut Vec<Statement>, state: &State, choices: &mut Choices) -> Step {
    keep_last_fates(statements);
    let mut strengths: BTreeMap<Id, Option<i64>> = BTreeMap::new();
    let (mut gone, mut is_kept) = (Vec::<Id>::new(), Vec::new());
    for statement in statements.iter_mut() {
        // "was killed while fighting in the front rank" has nothing more to record.
        let is_too_late = |deed: &Deed| {
            deed.actors.iter().chain(&deed.targets).any(|id| gone.contains(id))
                && deed.changes.iter().all(|change| gone.contains(&change.unit))
        };
        is_kept.push(!matches!(&statement.fact, Fact::Deed(deed) if is_too_late(deed)));
        let hits = if let Fact::Deed(deed) = &statement.fact { deed.hits } else { None };
        for change in statement.fact.changes_mut().into_iter().flatten() {
            let Some(unit) = state.unit(&change.unit) else { continue };
            // To say again that it is gone adds nothing.
            if unit.fate.is_some() && change.fate.is_some() && change.toll.loss(true).is_none() {
                *change = Change { unit: unit.id.clone(), ..Change::default() };
                gone.push(unit.id.clone());
                continue;
            }
            if let Some(fate) = &unit.fate {
                return Err(Doubt(format!("{} is already out of play ({fate}).", unit.name)));
            }
            let now = strengths.entry(unit.id.clone()).or_insert_with(|| strength(unit, state));
            // "takes 3 more, and crashes": the first has put it out of play already.
            if *now == Some(0) && strength(unit, state) != Some(0) && change.toll.loss(true).is_none() {
                *change = Change { unit: unit.id.clone(), ..Change::default() };
            }
            check_saves(change, hits, unit, choices);
            *now = check_strength(change, *now, unit, state, choices)?;
            check_stats(change, unit)?;
            gone.extend((change.fate.is_some() || *now == Some(0)).then(|| unit.id.clone()));
        }
    }
    let mut is_kept = is_kept.into_iter();
    statements.retain(|statement| is_kept.next() == Some(true) || matches!(&statement.fact, Fact::Deed(deed) if deed.changes.iter().any(|change| change.fate.is_some() || change.toll.loss(true).is_some())));
    Ok(())
}

/// "is ridden down and destroyed by the knights" is one end, and the knights have the credit for it.
fn keep_last_fates(statements: &mut [Statement]) {
    let mut gone: Vec<Id> = Vec::new();
    for change in statements.iter_mut().rev().filter_map(|statement| statement.fact.changes_mut()).flatten() {
        change.fate.take_if(|_| gone.contains(&change.unit));
        gone.extend(change.fate.as_ref().map(|_| change.unit.clone()));
    }
}

/// A body of men that is killed, or wiped out, has none left. One that is only "destroyed" may have scattered.
pub(super) fn empty_the_slain(statements: &mut [Statement], state: &State) {
    for change in statements.iter_mut().filter_map(|own| own.fact.changes_mut()).flatten() {
        let is_slain = change.fate.as_ref().is_some_and(|fate| fate == "killed" || change.is_wiped_out);
        if is_slain && state.unit(&change.unit).is_some_and(|unit| counts_heads(unit, state)) {
            change.left = Some(0);
        }
    }
}

/// Puts first the declaration of any of these stats that the line takes for a unit's strength.
pub(super) fn declare_strengths(statements: &mut Vec<Statement>, implied: &[Id], state: &State) {
    for stat in implied {
        let uses = |change: &Change| {
            let is_measured = change.toll.loss(true).is_some() || change.left.is_some() || change.regained > 0;
            is_measured && state.unit(&change.unit).is_some_and(|unit| state.strength_stat(unit) == Some(stat))
        };
        let first = statements
            .iter_mut()
            .position(|own| own.fact.changes_mut().is_some_and(|changes| changes.iter().any(uses)));
        if let Some(sentences) = first.map(|place| statements[place].sentences.clone()) {
            statements.insert(0, Statement { sentences, fact: Fact::Strength(stat.clone()) });
        }
    }
}

/// "4 hits, 1 saved" leaves three that are not accounted for.
fn check_saves(change: &mut Change, hits: Option<i64>, unit: &Unit, choices: &mut Choices) {
    let unsaved = hits.zip(change.toll.saved).map(|(hits, saved)| hits - saved).filter(|unsaved| *unsaved > 0);
    if let Some(unsaved) =
        unsaved.filter(|_| change.toll.loss(true).is_none() && change.left.is_none() && change.fate.is_none())
        && choices.either(|| format!("Does {} lose {unsaved}?", unit.name))
    {
        change.toll.damage = Some(unsaved);
    }
}

/// Returns the unit's strength afterwards.
fn check_strength(
    change: &mut Change,
    now: Option<i64>,
    unit: &Unit,
    state: &State,
    choices: &mut Choices,
) -> Step<Option<i64>> {
    let (name, heads) = (&unit.name, counts_heads(unit, state));
    let loss = change.toll.loss(heads);
    let Some(now) = now else {
        let has_no_strength = || Doubt(format!("{name} has no strength on record to regain."));
        return if change.regained > loss.unwrap_or_default() { Err(has_no_strength()) } else { Ok(None) };
    };
    if let Some(dead) = change.toll.dead.filter(|dead| heads && *dead > now) {
        return Err(Doubt(format!("{name} has only {now} left, so cannot lose {dead}.")));
    }
    let mut after = (now - loss.unwrap_or_default() + change.regained).max(0);
    if let Some(left) = change.left.filter(|left| *left != after) {
        let has_figure = loss.is_some() || change.regained > 0;
        match has_figure
            && !choices.either(|| format!("That would leave {name} at {after}, and not {left}. Which is right?"))
        {
            true => change.left = None,
            false => after = left,
        }
    }
    let full = if change.is_reinforced { after } else { full_strength(unit, state).unwrap_or(now).max(now) };
    if after > full && change.regained > 0 && now == full {
        return Err(Doubt(format!("{name} is at full strength already, with {now}.")));
    }
    // A strength that is given outright corrects the record.
    let is_corrected = change.left == Some(after) && loss.is_none() && change.regained == 0 && after <= full + 2;
    if after > full
        && !is_corrected
        && !choices.either(|| format!("{name} began with only {full}. Does it go above that?"))
    {
        (after, change.left) = (full, Some(full));
    }
    Ok(Some(after))
}

fn check_stats(change: &Change, unit: &Unit) -> Step {
    for (stat, number) in &change.stats {
        let now = unit.stat(stat);
        if let Number::By(by) = number
            && now >= 0
            && now + by < 0
        {
            return Err(Doubt(format!("{} has {now} {stat}, so cannot lose {}.", unit.name, -by)));
        }
    }
    Ok(())
}
