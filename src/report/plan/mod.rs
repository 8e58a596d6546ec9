//! The story before it is worded: what decided the game, whom it follows, where it slows down, and what it recalls.

mod hindsight;
mod tide;
mod turning;

use std::ops::Range;

pub(super) use hindsight::Hindsight;
pub(super) use tide::{Course, Tide};
pub(super) use turning::Turning;

use super::chronicle::{Chronicle, Moment};
use crate::collections::HashMap;
use crate::text::Id;

const MOST_FOLLOWED: usize = 3;
/// With fewer units than this, there is no crowd to pick anybody out of.
const FEWEST_UNITS: usize = 4;
/// The fewest things said of a fight that make it a set piece.
const FEWEST_BLOWS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub turning: Option<Turning>,
    /// The units that did most, the foremost first.
    pub followed: Vec<Id>,
    pub set_piece: Option<SetPiece>,
    /// By turn.
    pub tides: HashMap<u32, Tide>,
    /// By the moment that each goes with.
    pub hindsight: HashMap<usize, Hindsight>,
}

/// The weightiest unbroken fight between two units.
#[derive(Debug)]
pub(super) struct SetPiece {
    pub moments: Range<usize>,
    pub units: [Id; 2],
}

impl Plan {
    /// `weights` are those of the moments.
    pub fn new(chronicle: &Chronicle, weights: &[u64]) -> Self {
        if chronicle.is_refereed {
            // A game's own phrases plan the rest.
            return Self { turning: turning::of(chronicle), ..Self::default() };
        }
        let followed = followed(chronicle, weights);
        let set_piece = set_piece(chronicle, weights);
        let hindsight = hindsight::of(chronicle, &followed, set_piece.as_ref().map(|fight| &fight.moments));
        Self { turning: turning::of(chronicle), followed, set_piece, hindsight, tides: tide::of(chronicle) }
    }
}

/// Those whose deeds weigh most, from both sides if both had any.
fn followed(chronicle: &Chronicle, weights: &[u64]) -> Vec<Id> {
    let units: Vec<_> = chronicle
        .end
        .units
        .iter()
        .filter(|unit| chronicle.is_real(unit) && !chronicle.is_one_of_several(unit))
        .collect();
    let merit = |id: &Id| {
        let career = chronicle.careers.get(id).into_iter().flatten();
        let is_own = |moment: &Moment| moment.actors().any(|actor| actor.id == *id);
        let deeds = career.filter(|index| {
            let moment = &chronicle.moments[**index];
            is_own(moment) && (moment.is_deed() && moment.target.is_some() || moment.takes_ground())
        });
        let kills = chronicle.accounts.get(id).map_or(0, |account| account.kills.len() as u64);
        deeds.map(|index| weights[*index]).sum::<u64>() + 8 * kills
    };
    let mut ranked: Vec<_> =
        units.iter().map(|unit| (merit(&unit.id), *unit)).filter(|(merit, _)| *merit > 0).collect();
    ranked.sort_by_key(|(merit, _)| std::cmp::Reverse(*merit));
    let rival = ranked.iter().position(|(_, unit)| unit.side != ranked[0].1.side);
    if let Some(rival) = rival.filter(|rival| *rival >= MOST_FOLLOWED) {
        ranked.swap(rival, MOST_FOLLOWED - 1);
    }
    let count = if units.len() < FEWEST_UNITS { 0 } else { MOST_FOLLOWED.min(units.len() / 2) };
    ranked.into_iter().take(count).map(|(_, unit)| unit.id.clone()).collect()
}

fn set_piece(chronicle: &Chronicle, weights: &[u64]) -> Option<SetPiece> {
    let (moments, mut best, mut start) = (&chronicle.moments, None::<(u64, SetPiece)>, 0);
    while let Some(first) = moments.get(start) {
        let pair = first.actor.as_ref().zip(first.target.as_ref());
        let Some((a, b)) =
            pair.filter(|(a, b)| first.is_deed() && a.side != b.side && a.unit.is_some() && b.unit.is_some())
        else {
            start += 1;
            continue;
        };
        let is_theirs = |moment: &&Moment| {
            let units = || moment.roles().filter(|role| role.unit.is_some());
            units().next().is_some() && units().all(|role| role.id == a.id || role.id == b.id)
        };
        let fight = start..start + moments[start..].iter().take_while(is_theirs).count().max(1);
        let blows =
            moments[fight.clone()].chunk_by(|a, b| a.entry == b.entry || a.line.is_some() && a.line == b.line).count();
        let weight = weights[fight.clone()].iter().sum();
        start = fight.end;
        if blows >= FEWEST_BLOWS && best.as_ref().is_none_or(|(most, _)| weight >= *most) && weight > 0 {
            best = Some((weight, SetPiece { moments: fight, units: [a.id.clone(), b.id.clone()] }));
        }
    }
    best.map(|(_, fight)| fight)
}
