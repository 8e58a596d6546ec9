//! What lies under the pieces: an open table, hexes, floor plans, or bands of cards.

use super::geometry::{Rect, Xy};
use super::table::Frame;
use super::{Framing, Key, Stretch, bands, canvas, floors, hexes, table};
use crate::rules::{Place, TablePhoto, is_same_name};
use crate::state::State;
use crate::text::Id;

#[derive(Default)]
pub(super) struct Ground {
    pub svg: String,
    pub height: f32,
    /// Where its own lettering is.
    pub lettered: Vec<Rect>,
    /// Hedges, walls and the like, which a label would hide.
    pub lines: Vec<(Xy, Xy)>,
    /// Terrain that is labelled last, in whatever room the pieces leave.
    pub names: Vec<Name>,
    pub keys: Vec<Key>,
    /// How points are drawn, on an open table.
    pub frame: Option<Frame>,
    /// Rooms and named terrain.
    pub spots: Vec<(Id, Spot)>,
    /// Where rooms open into each other.
    pub doors: Vec<(Id, Id, Xy)>,
    /// It shows no real positions, and has drawn its own cards.
    pub is_diagram: bool,
    /// The hexes or squares, each with its middle.
    pub cells: Vec<(String, Xy)>,
    /// Where terrain is drawn, by its place in the board's list.
    pub outlines: Vec<(usize, Vec<Xy>)>,
    /// The table's photo, and where it goes.
    pub backdrop: Option<(TablePhoto, Rect)>,
}

pub(super) struct Name {
    pub text: String,
    /// Where it could be centred, the best place first.
    pub places: Vec<Xy>,
    /// It is a small symbol, which the name must stand beside.
    pub is_spot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub at: Xy,
    /// The room or square, anywhere in which will do.
    pub room: Option<Rect>,
}

impl Ground {
    /// Writes in the margin, centred on `at`.
    pub fn letter(&mut self, class: &str, at: Xy, words: &str) {
        self.svg += &canvas::text(class, at + Xy::new(0.0, 4.5), words);
        self.lettered.push(Rect::around(at, Xy::new(4.0 + 7.0 * words.chars().count() as f32, 12.0)));
    }

    pub fn locate(&self, place: &Place) -> Option<Spot> {
        match place {
            Place::At(point) => self.frame.map(|frame| Spot { at: frame.at(*point), room: None }),
            Place::Named(name) => {
                let named = self.spots.iter().find(|(own, _)| is_same_name(own, name)).map(|(_, spot)| *spot);
                named.or_else(|| self.frame?.square(name))
            }
        }
    }

    pub fn door(&self, from: &Place, to: &Place) -> Option<Xy> {
        let (Place::Named(from), Place::Named(to)) = (from, to) else { return None };
        self.doors.iter().find(|(a, b, _)| (a, b) == (from, to) || (a, b) == (to, from)).map(|(.., at)| *at)
    }
}

/// The first kind of ground on which something can be placed.
pub(super) fn choose(state: &State, stretch: &Stretch, framing: Framing) -> Option<Ground> {
    let holds = |ground: &Ground, place: &Option<Place>| place.as_ref().is_some_and(|at| ground.locate(at).is_some());
    let holds_a_unit = |ground: &Ground| state.units.iter().any(|unit| holds(ground, &unit.place));
    // Once play has begun, cards alone say nothing of where anybody is.
    let holds_the_set_up = |ground: &Ground| {
        state.turn == 0 && super::cards::on_table(state).any(|(_, _, dealt)| holds(ground, &dealt.slot.place))
    };
    let in_use = |ground: &Ground| holds_a_unit(ground) || holds_the_set_up(ground);
    floors::ground(state)
        .filter(in_use)
        .or_else(|| hexes::ground(state, stretch, framing).filter(in_use))
        .or_else(|| Some(table::ground(state, stretch, framing)).filter(in_use))
        .or_else(|| bands::ground(state, stretch))
}
