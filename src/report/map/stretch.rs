//! What a map shows of a stretch of play: who moved, who fired, who fell.

use crate::event::Event;
use crate::rules::Place;
use crate::state::State;
use crate::text::Id;

/// Verbs that are aimed at someone but are no attack.
const HARMLESS: [&str; 12] =
    ["spot", "see", "observe", "watch", "follow", "move", "advance", "retreat", "withdraw", "run", "march", "hold"];
const AT_CLOSE_QUARTERS: [&str; 7] = ["assault", "charge", "storm", "fight", "melee", "engage", "ram"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Stretch {
    pub(super) moves: Vec<Move>,
    pub(super) attacks: Vec<Attack>,
    /// Each change to a stat: the unit, the stat, and by how much.
    changes: Vec<(Id, Id, i64)>,
    pub(super) removed: Vec<Id>,
    /// The slots whose cards were turned, in order.
    pub(super) turned: Vec<Id>,
}

#[derive(Clone, Debug)]
pub(super) struct Move {
    pub unit: Id,
    pub from: Option<Place>,
    pub to: Option<Place>,
    /// It was put there, as in the set-up, and did not travel.
    pub is_placing: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Attack {
    pub actor: Id,
    /// A unit or a room.
    pub target: Id,
    pub is_assault: bool,
    /// How many moves came before it.
    pub after: usize,
}

impl Stretch {
    pub fn of<'a>(events: impl IntoIterator<Item = &'a Event>) -> Self {
        let (mut stretch, mut playing) = (Self::default(), None);
        for event in events {
            match event {
                Event::TurnBegan { turn, .. } => {
                    // What came before the first turn was the set-up, where placing a unit again is no move.
                    if *turn == 1 && playing.is_none() {
                        stretch.moves.iter_mut().for_each(|placed| placed.is_placing = true);
                    }
                    playing = Some(*turn);
                }
                Event::Moved { unit, from, to, .. } => {
                    let (unit, from, to) = (unit.clone(), from.clone(), to.clone());
                    stretch.moves.push(Move { unit, from, to, is_placing: false });
                }
                Event::Acted(beat) if !HARMLESS.contains(&beat.what.as_str()) => {
                    if let (Some(actor), Some(target)) = (beat.actor.clone(), beat.target.clone()) {
                        let is_assault = AT_CLOSE_QUARTERS.contains(&beat.what.as_str());
                        stretch.attacks.push(Attack { actor, target, is_assault, after: stretch.moves.len() });
                    }
                }
                Event::StatChanged { unit, stat, from, to, .. } => {
                    stretch.changes.push((unit.clone(), stat.clone(), to.saturating_sub(*from)));
                }
                Event::MapStretched { from, to } => {
                    let places = stretch.moves.iter_mut().flat_map(|step| [&mut step.from, &mut step.to]).flatten();
                    places.filter_map(Place::point_mut).for_each(|point| *point = point.stretched(*from, *to));
                }
                Event::UnitRemoved { unit, .. } => stretch.removed.push(unit.clone()),
                Event::CardTurned(turned) => stretch.turned.extend(turned.slot.clone()),
                _ => {}
            }
        }
        stretch
    }

    /// Roughly how many arrows it takes to draw.
    pub fn clutter(&self) -> usize {
        // Steps across open ground run together into one arrow. Steps from room to room do not.
        fn room(step: &Move) -> Option<&Id> {
            if let Some(Place::Named(room)) = &step.to { Some(room) } else { None }
        }
        let moves = self.moves.iter().filter(|step| !step.is_placing).map(|step| (&step.unit, room(step)));
        let mut arrows: Vec<_> = moves.chain(self.attacks.iter().map(|at| (&at.actor, Some(&at.target)))).collect();
        arrows.sort();
        arrows.dedup();
        arrows.len()
    }

    /// How much strength a unit lost, less what it got back.
    pub(super) fn loss(&self, state: &State, unit: &crate::rules::Unit) -> i64 {
        let strength = state.strength_stat(unit);
        let own = self.changes.iter().filter(|(id, stat, _)| *id == unit.id && Some(stat) == strength);
        own.fold(0_i64, |lost, (.., change)| lost.saturating_sub(*change)).max(0)
    }

    /// Where a unit stood after so many moves, if it has moved since.
    pub(super) fn place_after(&self, moves: usize, unit: &str) -> Option<&Option<Place>> {
        self.moves.iter().skip(moves).find(|step| step.unit == unit).map(|step| &step.from)
    }
}
