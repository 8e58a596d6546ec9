//! Where the rooms of one floor lie: by their corners, or else arranged by their doors.

use super::geometry::{Rect, Xy};
use crate::rules::Room;

/// The size of a room that has no corners. It is wide because names are.
const CELL: Xy = Xy::new(12.0, 8.0);
const MOST_ACROSS: usize = 4;

pub(super) fn are_joined(a: &Room, b: &Room) -> bool {
    a.doors.contains(&b.id) || b.doors.contains(&a.id)
}

/// The rooms' outlines as their players gave them, with y running downward.
pub(super) fn surveyed<'a>(rooms: &[&'a Room]) -> Option<Vec<(&'a Room, Rect)>> {
    let outline = |room: &&'a Room| {
        let (a, b) = room.corners?;
        let rect = Rect::holding([a, b].map(|corner| Xy::new(corner.x.0 as f32, -corner.y.0 as f32) * 0.01))?;
        (rect.width() > 0.0 && rect.height() > 0.0).then_some((*room, rect))
    };
    rooms.iter().map(outline).collect()
}

/// A made-up plan, in which rooms that open into each other share a wall where that is easy.
pub(super) fn arranged<'a>(rooms: &[&'a Room]) -> Vec<(&'a Room, Rect)> {
    let doors = |room: &Room| rooms.iter().filter(|other| are_joined(room, other)).count();
    let hall = rooms.iter().rev().copied().max_by_key(|room| doors(room)).filter(|room| doors(room) >= 3);
    let others: Vec<&Room> = rooms.iter().copied().filter(|room| hall.is_none_or(|hall| hall.id != room.id)).collect();
    let walk = walk(others);
    let across = if hall.is_some() { walk.len().div_ceil(2) } else { walk.len() }.clamp(1, MOST_ACROSS);
    let width = CELL.x * across.max(3) as f32;
    let (mut plan, mut top) = (Vec::new(), 0.0);
    for (index, row) in walk.chunks(across).enumerate() {
        let each = width / if hall.is_some() { row.len() } else { across } as f32;
        for (place, room) in row.iter().enumerate() {
            // Rows run to and fro, so that a chain of rooms stays unbroken.
            let left = if index % 2 == 0 { each * place as f32 } else { width - each * (place + 1) as f32 };
            plan.push((*room, Rect::new(left, top, each, CELL.y)));
        }
        top += CELL.y;
        if let Some(hall) = hall.filter(|_| index == 0) {
            plan.push((hall, Rect::new(0.0, top, width, CELL.y * 0.7)));
            top += CELL.y * 0.7;
        }
    }
    plan
}

/// The rooms in an order that goes from door to door for as long as it can.
fn walk(mut left: Vec<&Room>) -> Vec<&Room> {
    let mut walk: Vec<&Room> = Vec::new();
    loop {
        let doors = |index: &usize| left.iter().filter(|other| are_joined(left[*index], other)).count();
        let is_next_door = |index: &usize| walk.last().is_some_and(|last| are_joined(last, left[*index]));
        let next_door = (0..left.len()).filter(is_next_door).min_by_key(doors);
        match next_door.or_else(|| (0..left.len()).min_by_key(doors)) {
            Some(index) => walk.push(left.remove(index)),
            None => return walk,
        }
    }
}
