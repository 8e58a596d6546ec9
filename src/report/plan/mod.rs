//! The story before it is worded: what decided the game, whom it follows, where it slows down, and what it recalls.

mod hindsight;
mod leads;
mod tide;
mod turning;

use std::ops::Range;

pub(super) use hindsight::Hindsight;
pub(super) use leads::Climax;
pub(super) use tide::{Course, Tide};
pub(super) use turning::Turning;

use super::chronicle::{Chronicle, Moment};
use crate::collections::HashMap;
use crate::text::Id;

/// The fewest things said of a fight that make it a set piece.
const FEWEST_BLOWS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub turning: Option<Turning>,
    /// The units that did most. The winner's foremost is first, and its enemy's second.
    pub followed: Vec<Id>,
    pub climax: Option<Climax>,
    /// The moments of the weightiest unbroken fight between two units.
    pub set_piece: Option<Range<usize>>,
    /// By turn.
    pub tides: HashMap<u32, Tide>,
    pub bloodiest_turn: Option<u32>,
    /// By the moment that each goes with.
    pub hindsight: HashMap<usize, Hindsight>,
}

impl Plan {
    /// `weights` are those of the moments.
    pub fn new(chronicle: &Chronicle, weights: &[u64]) -> Self {
        if chronicle.is_refereed {
            // A game's own phrases plan the rest.
            return Self { turning: turning::of(chronicle), ..Self::default() };
        }
        let (turning, climax) = (turning::of(chronicle), leads::climax(chronicle, weights));
        let followed = leads::followed(chronicle, weights, turning.as_ref(), climax.as_ref());
        let set_piece = set_piece(chronicle, weights);
        let hindsight = hindsight::of(chronicle, &followed, set_piece.as_ref(), climax.as_ref());
        let (tides, bloodiest_turn) = (tide::of(chronicle), tide::bloodiest(chronicle));
        Self { turning, followed, climax, set_piece, hindsight, tides, bloodiest_turn }
    }
}

fn set_piece(chronicle: &Chronicle, weights: &[u64]) -> Option<Range<usize>> {
    let (moments, mut best, mut start) = (&chronicle.moments, None::<(u64, Range<usize>)>, 0);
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
            best = Some((weight, fight));
        }
    }
    best.map(|(_, fight)| fight)
}
