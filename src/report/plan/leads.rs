//! Whose story it is: the units that it follows, and the fight that it builds to.

use std::cmp::Reverse;

use super::Turning;
use crate::journal::Number;
use crate::report::chronicle::{Chronicle, Moment, REMOVED};
use crate::text::Id;

const MOST_FOLLOWED: usize = 3;
/// With fewer units than this, there is no crowd to pick anybody out of.
const FEWEST_UNITS: usize = 4;
/// What it adds to a unit's merit to put an enemy out of play, to do so at the climax, and to take the deciding ground.
const KILL: u64 = 12;
const LAST_WORD: u64 = 12;
const DECIDING_GROUND: u64 = 40;

/// The fall, in the last turn and to the winner, of an enemy: one that fought back, or else the one that had done most.
#[derive(Debug)]
pub(in crate::report) struct Climax {
    pub victor: Id,
    pub victim: Id,
    /// The moment at which the victim leaves play.
    pub moment: usize,
    /// The victor's last attack on the victim and the victim's on the victor, if each made one.
    pub duel: Option<[Number; 2]>,
}

pub(super) fn climax(chronicle: &Chronicle, weights: &[u64]) -> Option<Climax> {
    let result = chronicle.end.result.as_ref()?;
    let last_turn = chronicle.moments.iter().enumerate().filter(|(_, own)| own.turn == chronicle.end.turn);
    let falls = last_turn.filter(|(_, own)| own.is(REMOVED)).filter_map(|(moment, exit)| {
        let (victim, victor) = exit.actor.as_ref().zip(exit.target.as_ref())?;
        let is_winner = victor.side != victim.side && result.is_won_by(victor.side.as_ref()?);
        let is_credited = chronicle.accounts.get(&victor.id)?.kills.contains(&victim.id)
            && chronicle.has_beaten(&victor.id, &victim.id);
        (is_winner && is_credited).then_some((moment, &victor.id, &victim.id))
    });
    let attack = |actor: &Id, target: &Id| {
        let is_aimed = |own: &&Moment| own.is_deed() && own.target.as_ref().is_some_and(|own| own.id == *target);
        chronicle.career_of(actor).rfind(is_aimed).map(|own| own.entry)
    };
    let climaxes = falls.map(|(moment, victor, victim)| {
        let duel = attack(victor, victim).zip(attack(victim, victor)).map(<[Number; 2]>::from);
        Climax { victor: victor.clone(), victim: victim.clone(), moment, duel }
    });
    climaxes.max_by_key(|own| (own.duel.is_some(), merit(chronicle, weights, &own.victim)))
}

fn merit(chronicle: &Chronicle, weights: &[u64], id: &Id) -> u64 {
    let deeds = chronicle.careers.get(id).into_iter().flatten().filter(|index| {
        let moment = &chronicle.moments[**index];
        moment.actors().any(|actor| actor.id == *id)
            && (moment.is_deed() && moment.target.is_some() || moment.takes_ground())
    });
    let kills = chronicle.accounts.get(id).map_or(0, |account| account.kills.len() as u64);
    deeds.map(|index| weights[*index]).sum::<u64>() + KILL * kills
}

/// The winner's best, then the best of another side, then the best of the rest.
pub(super) fn followed(
    chronicle: &Chronicle,
    weights: &[u64],
    turning: Option<&Turning>,
    climax: Option<&Climax>,
) -> Vec<Id> {
    let state = &chronicle.end;
    let units = || state.units.iter().filter(|unit| chronicle.is_real(unit) && !chronicle.is_one_of_several(unit));
    let has_decided = |id: &Id| matches!(turning, Some(Turning::Ground { moment, .. }) if chronicle.moments[*moment].actors().any(|own| own.id == *id));
    let worth = |id: &Id| {
        merit(chronicle, weights, id)
            + DECIDING_GROUND * u64::from(has_decided(id))
            + LAST_WORD * u64::from(climax.is_some_and(|own| own.victor == *id))
    };
    let mut ranked: Vec<_> = units().map(|unit| (worth(&unit.id), unit)).filter(|(worth, _)| *worth > 0).collect();
    ranked.sort_by_key(|(worth, _)| Reverse(*worth));
    let has_won = |side: Option<&Id>| state.result.as_ref().zip(side).is_some_and(|(end, side)| end.is_won_by(side));
    if let Some(hero) = ranked.iter().position(|(_, unit)| has_won(unit.side.as_ref())) {
        ranked[..=hero].rotate_right(1);
    }
    if let Some(rival) = ranked.iter().position(|(_, unit)| unit.side != ranked[0].1.side) {
        ranked[1..=rival].rotate_right(1);
    }
    let count = if units().count() < FEWEST_UNITS { 0 } else { MOST_FOLLOWED.min(units().count() / 2) };
    ranked.into_iter().take(count).map(|(_, unit)| unit.id.clone()).collect()
}
