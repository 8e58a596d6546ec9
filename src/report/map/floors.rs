//! A building, as a plan of each floor from the top down.

use super::canvas;
use super::floor_layout::{self, are_joined};
use super::font::Lettering;
use super::geometry::{Rect, Xy};
use super::ground::{Ground, Spot};
use super::legend::{Key, Rank};
use super::{MARGIN, WIDTH};
use crate::report::xml::escaped;
use crate::rules::Room;
use crate::state::State;

const MOST_ROOMS: usize = 120;
const HEADING: f32 = 30.0;
const ROOM_NAME: Lettering = Lettering::plain(12.0);
const PASSAGES: [&str; 7] = ["corridor", "landing", "hall", "passage", "stairwell", "stairs", "street"];

pub(super) fn ground(state: &State) -> Option<Ground> {
    let mut rooms: Vec<&Room> = state.board.rooms.iter().take(MOST_ROOMS).collect();
    rooms.sort_by_key(|room| std::cmp::Reverse(room.floor));
    let floors: Vec<&[&Room]> = rooms.chunk_by(|a, b| a.floor == b.floor).collect();
    let surveys: Vec<_> = floors.iter().map(|floor| floor_layout::surveyed(floor)).collect();
    // Surveyed floors share their left and right, so that each stands above the one below.
    let building = Rect::holding(surveys.iter().flatten().flatten().flat_map(|(_, rect)| rect.corners()));
    let (mut ground, mut placed) = (Ground { height: 4.0, ..Ground::default() }, Vec::new());
    for (floor, survey) in floors.iter().zip(surveys) {
        let shared = building.filter(|_| survey.is_some());
        let plan = survey.unwrap_or_else(|| floor_layout::arranged(floor));
        let own = Rect::holding(plan.iter().flat_map(|(_, rect)| rect.corners()))?;
        let span = shared.unwrap_or(own);
        let across = (WIDTH - 2.0 * MARGIN) / span.width();
        // A plan is for finding rooms, not for measuring them: it is squashed until the building fits on a page.
        let shallowest = plan.iter().map(|(_, rect)| rect.height()).fold(own.height(), f32::min);
        let down =
            across.min((720.0 / floors.len() as f32 / own.height()).max(54.0 / shallowest)).min(110.0 / shallowest);
        let (down, top) = (down.min(600.0 / own.height()), ground.height + HEADING);
        ground.svg += &canvas::text("m-floor", Xy::new(MARGIN, top - 8.0), &floor_name(floor[0].floor));
        ground.lettered.push(Rect::new(MARGIN, top - 22.0, 100.0, 18.0));
        placed.extend(plan.into_iter().map(|(room, rect)| {
            let (left, top) = (MARGIN + (rect.left - span.left) * across, top + (rect.top - own.top) * down);
            (room, Rect::new(left, top, rect.width() * across, rect.height() * down))
        }));
        ground.height = top + own.height() * down + 2.0;
    }
    ground.height += 16.0;
    placed.iter().for_each(|(room, rect)| draw_room(&mut ground, room, *rect, &rooms));
    for (index, a) in placed.iter().enumerate() {
        let is_next_door = |b: &&(&Room, Rect)| a.0.floor == b.0.floor && are_joined(a.0, b.0);
        placed[..index].iter().filter(is_next_door).for_each(|b| draw_door(&mut ground, *a, *b));
    }
    (!placed.is_empty()).then_some(ground)
}

fn floor_name(floor: i64) -> String {
    match floor {
        -1 => "Cellar".to_owned(),
        0 => "Ground floor".to_owned(),
        1..=5 => format!("{} floor", ["First", "Second", "Third", "Fourth", "Fifth"][floor as usize - 1]),
        _ => format!("Floor {floor}"),
    }
}

fn draw_room(ground: &mut Ground, room: &Room, rect: Rect, rooms: &[&Room]) {
    let class = if PASSAGES.contains(&room.kind.as_str()) { "m-room m-passage" } else { "m-room" };
    ground.svg += &format!(r#"<rect class="{class}" data-room="{}" {rect}/>"#, escaped(&room.id));
    let leads = |way| rooms.iter().any(|other| other.floor.cmp(&room.floor) == way && are_joined(room, other));
    let stairs = match (leads(std::cmp::Ordering::Greater), leads(std::cmp::Ordering::Less)) {
        (true, true) => "↕",
        (true, false) => "↑",
        (false, true) => "↓",
        (false, false) => "",
    };
    if !stairs.is_empty() {
        let at = Xy::new(rect.right - 18.0, rect.bottom - 13.0);
        ground.svg += &stairs_symbol(at, stairs);
        ground.lettered.push(Rect::around(at, Xy::new(28.0, 16.0)));
        Key::new(Rank::Ground, stairs_symbol(Xy::default(), "↕"), "Way up or down").add_to(&mut ground.keys);
    }
    let name = if room.name.is_empty() { &room.id } else { &room.name };
    let name = super::labels::bare(name);
    let mut top = rect.top + 3.0;
    for line in ROOM_NAME.wrapped(&name, rect.width() - 10.0, if rect.height() > 70.0 { 2 } else { 1 }) {
        ground.svg += &canvas::text("m-room-name", Xy::new(rect.left + 6.0, top + 12.0), &line);
        ground.lettered.push(Rect::new(rect.left + 5.0, top + 1.0, ROOM_NAME.width(&line) + 2.0, 13.0));
        top += 13.0;
    }
    let inside = Rect { top: top.min(rect.bottom), ..rect };
    ground.spots.push((room.id.clone(), Spot { at: inside.centre(), room: Some(inside) }));
}

fn stairs_symbol(at: Xy, way: &str) -> String {
    canvas::path("m-stairs", format_args!("M{at}m-13 6h4v-4h4v-4h4v-4h4"))
        + &*canvas::text("m-room-name", at + Xy::new(3.0, 5.0), way)
}

/// A gap in the wall that two rooms share, or a dotted line between rooms that share none.
fn draw_door(ground: &mut Ground, (a, a_rect): (&Room, Rect), (b, b_rect): (&Room, Rect)) {
    let shared = Rect {
        left: a_rect.left.max(b_rect.left),
        top: a_rect.top.max(b_rect.top),
        right: a_rect.right.min(b_rect.right),
        bottom: a_rect.bottom.min(b_rect.bottom),
    };
    let gap = |at: Xy, size: Xy| format!(r#"<rect class="m-door" {}/>"#, Rect::around(at, size));
    let (at, is_wall) = (shared.centre(), |thickness: f32, length: f32| thickness.abs() < 2.0 && length > 12.0);
    if is_wall(shared.width(), shared.height()) || is_wall(shared.height(), shared.width()) {
        ground.svg += &gap(at, if shared.width() < shared.height() { Xy::new(6.0, 18.0) } else { Xy::new(18.0, 6.0) });
        let sample = canvas::path("m-room", "M-14 0h28") + &*gap(Xy::default(), Xy::new(14.0, 6.0));
        Key::new(Rank::Ground, sample, "Door").add_to(&mut ground.keys);
        ground.doors.push((a.id.clone(), b.id.clone(), at));
    } else {
        let ends = [a_rect.grown(-8.0).nearest_to(b_rect.centre()), b_rect.grown(-8.0).nearest_to(a_rect.centre())];
        ground.svg += &canvas::path("m-way", canvas::joined(&ends));
        Key::new(Rank::Ground, canvas::path("m-way", "M-12 0h24"), "Way through").add_to(&mut ground.keys);
    }
}
