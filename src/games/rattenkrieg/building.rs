//! The building as a graph: which rooms open into which, and who may go where.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;
use std::sync::Arc;

use super::battle::{Battle, GERMANS, SOVIETS};
use super::element::Element;
use super::numbers::Rattenkrieg;
use crate::event::Event;
use crate::games::common::UnitHandle;
use crate::referee::{Step, Table, new_id};
use crate::rules::{Board, Room, Unit};
use crate::state::State;
use crate::text::{self, Id, candidates, capitalised, is_same, resolve};

/// The kinds of room that lie outside the building.
const STREET: &str = "street";
pub(super) const NEXT_DOOR: &str = "next_door";

/// The rooms by number, with their doors both ways.
pub(super) struct Plan {
    board: Arc<Board>,
    doors: Vec<Vec<usize>>,
}

impl Plan {
    /// The plan seldom changes and every order needs it, so each thread keeps the last that it worked out.
    pub fn of(state: &State) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<Rc<Plan>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|plan| !Arc::ptr_eq(&plan.board, &state.board));
            last.get_or_insert_with(|| Rc::new(Self::new(state.board.clone()))).clone()
        })
    }

    fn new(board: Arc<Board>) -> Self {
        let joins = |a: &Room, b: &Room| a.id != b.id && (a.doors.contains(&b.id) || b.doors.contains(&a.id));
        let doors_of = |room| (0..board.rooms.len()).filter(|other| joins(room, &board.rooms[*other])).collect();
        Self { doors: board.rooms.iter().map(doors_of).collect(), board }
    }

    pub fn rooms(&self) -> &[Room] {
        &self.board.rooms
    }

    pub fn number_of(&self, room: &str) -> Option<usize> {
        self.rooms().iter().position(|own| is_same(&own.id, room))
    }

    /// None if the unit's position is not known.
    pub fn whereabouts(&self, unit: &Unit) -> Option<usize> {
        self.number_of(unit.room()?)
    }

    pub fn doors(&self, room: usize) -> &[usize] {
        &self.doors[room]
    }

    /// The rooms that a unit can reach with one order: any at all, if nobody knows where it is.
    pub fn within_reach(&self, unit: &Unit) -> impl Iterator<Item = usize> {
        let here = self.whereabouts(unit);
        let anywhere = 0..if here.is_some() { 0 } else { self.doors.len() };
        here.into_iter().flat_map(|here| self.doors(here)).copied().chain(anywhere)
    }

    pub fn is_inside(&self, room: usize) -> bool {
        !matches!(self.rooms()[room].kind.as_str(), STREET | NEXT_DOOR)
    }

    pub fn is_outside(&self, unit: &Unit) -> bool {
        self.whereabouts(unit).is_some_and(|room| !self.is_inside(room))
    }

    /// Whether two units are in the same or adjacent rooms, as far as anyone knows.
    pub fn are_near(&self, one: &Unit, another: &Unit) -> bool {
        let rooms = self.whereabouts(one).zip(self.whereabouts(another));
        rooms.is_none_or(|(here, there)| here == there || self.doors(here).contains(&there))
    }

    /// Such as "the hall and the kitchen".
    pub fn doors_told(&self, room: usize) -> impl Display {
        fmt::from_fn(move |f| match self.doors(room) {
            [] => f.write_str("no other room"),
            doors => f.write_str(&text::list(doors.iter().map(|door| the(&self.rooms()[*door])), "and")),
        })
    }
}

/// A room as a sentence names it: "the boiler room", but "Room 12" and "Pavlov's office".
pub(super) fn the(room: &Room) -> impl Display {
    fmt::from_fn(move |f| {
        let name = if room.name.is_empty() { &room.id } else { &room.name };
        let is_common_noun =
            name.chars().skip(1).all(|c| c.is_lowercase() || c == ' ' || c == '-') && name.chars().count() > 1;
        match name.to_lowercase() {
            lower if is_common_noun && lower.starts_with("the ") => f.write_str(&lower),
            lower if is_common_noun => write!(f, "the {lower}"),
            _ => f.write_str(name),
        }
    })
}

impl Rattenkrieg {
    /// The street is the Germans' own, and next door the Soviets' if they hold it.
    pub(super) fn may_enter(&self, state: &State, unit: &Unit, room: &Room) -> bool {
        match room.kind.as_str() {
            STREET => unit.is_on(&GERMANS),
            NEXT_DOOR => unit.is_on(&SOVIETS) && self.is_next_door_held(state),
            _ => true,
        }
    }

    /// The rooms that a unit could walk into.
    pub(super) fn open_rooms(&self, state: &State, plan: &Plan, unit: &Unit) -> impl Iterator<Item = usize> {
        plan.within_reach(unit).filter(move |room| {
            let room = &plan.rooms()[*room];
            self.may_enter(state, unit, room) && state.enemies_in(&room.id, unit).next().is_none()
        })
    }
}

/// The room that `word` names. While the plan is being sketched, a new name is a new room.
pub(super) fn room_named(table: &mut Table, word: &str) -> Step<Id> {
    let board = table.state().board.clone();
    let rooms = board.rooms.iter().map(|room| room.id.as_str());
    if let Some(room) = board.room(word) {
        return Ok(room.id.clone());
    }
    if !table.state().is_sketching() || !candidates(word, rooms.clone()).is_empty() {
        return table.accept(resolve("room", word, rooms).map(Id::new));
    }
    let id = table.accept(new_id("room", word))?;
    table.say(format_args!("(New room: {id}.)"));
    add_room(table, &id);
    Ok(id)
}

pub(super) fn add_room(table: &mut Table, id: &Id) {
    let kind = if id == STREET { STREET } else { "room" };
    let name = capitalised(&id.replace(['-', '_'], " ")).into();
    table.emit(Event::RoomAdded(Box::new(Room { id: id.clone(), name, kind: kind.into(), ..Room::default() })));
}

/// Requires a door from the unit's room into `room`. While the plan is being sketched, the order shows that there is one.
pub(super) fn require_door(table: &mut Table, unit: &UnitHandle, room: &Id) -> Step {
    let plan = Plan::of(table.state());
    let Some((here, there)) = plan.whereabouts(unit.now(table)).zip(plan.number_of(room)) else { return Ok(()) };
    let (from, has_door) = (&plan.rooms()[here], plan.doors(here).contains(&there));
    table.require("door", here != there, format_args!("{} is already in {}", unit.name, the(from)))?;
    if has_door || here == there {
        return Ok(());
    }
    if table.state().is_sketching() {
        let mut joined = from.clone();
        joined.doors.push(room.clone());
        table.emit(Event::RoomAdded(Box::new(joined)));
        return Ok(());
    }
    let doors = plan.doors_told(here);
    table.require("door", false, format_args!("{} is in {}, which opens into {doors}", unit.name, the(from)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_common_noun_takes_an_article() {
        for (name, told) in [
            ("Boiler room", "the boiler room"),
            ("The crypt", "the crypt"),
            ("Room 12", "Room 12"),
            ("Pavlov's office", "Pavlov's office"),
            ("B", "B"),
        ] {
            assert_eq!(the(&Room { name: name.into(), ..Room::default() }).to_string(), told);
        }
    }
}
