//! Table commands for the map, and for where things stand on it.

use std::sync::Arc;

use super::{Done, new_id, next_word, rest_of_line};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::unit_names::{take_unit_name, unit_named};
use crate::referee::values::{point_on_table, whole_number};
use crate::referee::words::{as_word, in_quotes};
use crate::referee::{Table, Words};
use crate::rules::{Board, Hex, HexGrid, Length, Place, Point, Room, Shape, Slot, Terrain};
use crate::state::State;
use crate::text::{Id, capitalised, excerpt, lowered, resolve};

/// Kinds of terrain whose points are joined up, and do not enclose an area.
const LINES: [&str; 13] = [
    "road", "lane", "track", "path", "railway", "river", "stream", "ditch", "hedge", "wall", "fence", "wire", "trench",
];

pub(super) fn map(table: &mut Table, words: Words) -> Done {
    let text = rest_of_line(words, "the size")?.to_lowercase();
    if text == "clear" {
        table.restate("map clear");
        table.emit(Event::MapSet(Arc::default()));
        table.say("The map is empty.");
        return Ok(());
    }
    if text.starts_with("hex") {
        return hex_map(table, Words::new(&text));
    }
    let size =
        text.replace(['x', '×'], ",").parse::<Point>().ok().filter(|size| size.x > Length(0) && size.y > Length(0));
    let size = size.ok_or_else(|| Error::input(format_args!("`{}` is not a width and a depth", excerpt(&text))))?;
    table.restate(format_args!("map {}x{}", size.x, size.y));
    table.emit(Event::MapSized { size });
    table.say(format_args!("The table is {} wide and {} deep.", size.x, size.y));
    Ok(())
}

/// `hexes 20x15`, and then `odd` if it is the odd columns that lie lower.
fn hex_map(table: &mut Table, mut words: Words) -> Done {
    let hint = "type the columns and rows as in `map hexes 20x15`, and add `odd` if 0101 lies lower than 0201";
    words.next();
    let size = words.next().unwrap_or_default();
    let count = |word| whole_number(word, 1, Hex::LAST.into()).map(|count| count as u8);
    let (columns, rows) =
        size.split_once(['x', '×']).ok_or_else(|| Error::input("the size is missing").with_hint(hint))?;
    let last = Hex { column: count(columns)?, row: count(rows)? };
    let odd_low = match words.rest() {
        "" | "even" => false,
        "odd" => true,
        rest => return Err(Error::input(format_args!("`{}` is left over", excerpt(rest))).with_hint(hint).into()),
    };
    table.restate(format_args!("map hexes {}x{}{}", last.column, last.row, if odd_low { " odd" } else { "" }));
    let board = Board { hexes: Some(HexGrid { last, odd_low }), ..(*table.state().board).clone() };
    table.emit(Event::MapSet(Arc::new(board)));
    table.say(format_args!("The map is of hexes, up to {last}."));
    Ok(())
}

pub(super) fn terrain(table: &mut Table, mut words: Words) -> Done {
    let kind = new_id("kind of terrain", &next_word(&mut words, "the kind of terrain")?)?;
    let (mut name, mut points) = (Vec::new(), Vec::new());
    while let (quoted, Some(word)) = (words.next_is_quoted(), words.next()) {
        match if quoted { Place::Named(word.into()) } else { place_named(&word, table.state())? } {
            Place::At(point) => points.push(point),
            Place::Named(word) => name.push((Hex::named(&word).filter(|_| !quoted), word)),
        }
    }
    // Beside points, four digits are part of a name, as in Hill 1014.
    let hexes: Vec<Hex> =
        name.extract_if(.., |(hex, _)| hex.is_some() && points.is_empty()).filter_map(|(hex, _)| hex).collect();
    let name: Vec<Id> = name.into_iter().map(|(_, word)| word).collect();
    let shape = if LINES.contains(&kind.as_str()) { Shape::Line } else { Shape::Area };
    let name = Id::from(name.join(" "));
    let named = if name.is_empty() { kind.to_string() } else { format!("{kind} {}", in_quotes(&name)) };
    let places = points.iter().map(Point::to_string).chain(hexes.iter().map(Hex::to_string));
    let stated = places.fold(named, |line, place| format!("{line} {place}"));
    table.restate(format_args!("terrain {stated}"));
    table.say(format_args!("Terrain: {stated}."));
    table.emit(Event::TerrainAdded(Box::new(Terrain { kind, name, shape, points, hexes })));
    Ok(())
}

pub(super) fn room(table: &mut Table, mut words: Words) -> Done {
    let id = new_id("room", &next_word(&mut words, "the room's short name")?)?;
    let board = table.state().board.clone();
    let new = || Room { id: id.clone(), name: capitalised(&id).into(), kind: "room".into(), ..Room::default() };
    let mut room = board.room(&id).cloned().unwrap_or_else(new);
    let (mut name, mut corners) = (Vec::new(), Vec::new());
    while let (quoted, Some(word)) = (words.next_is_quoted(), words.next()) {
        match (word.split_once('='), word.parse::<Point>()) {
            (Some((key, value)), _) if !quoted => match resolve("setting", key, ["floor", "kind", "doors"])? {
                "floor" => room.floor = whole_number(value, -9, 99)?,
                "kind" => room.kind = new_id("kind of room", value)?,
                _ => {
                    let others = board.rooms.iter().map(|other| other.id.as_str()).filter(|other| *other != id);
                    let doors = value.split(',').filter(|door| !door.is_empty());
                    room.doors =
                        doors.map(|door| resolve("room", door, others.clone()).map(Id::new)).collect::<Result<_>>()?;
                }
            },
            (_, Ok(corner)) if !quoted => corners.push(corner),
            _ => name.push(word),
        }
    }
    match corners[..] {
        [] => {}
        [a, b] => room.corners = Some((a, b)),
        _ => return Err(Error::input("a room's plan takes two opposite corners").into()),
    }
    if !name.is_empty() {
        room.name = name.join(" ").into();
    }
    let plan = room.corners.map(|(a, b)| format!(" {a} {b}")).unwrap_or_default();
    let stated = format!(
        "{id} {} floor={} kind={} doors={}{plan}",
        in_quotes(&room.name),
        room.floor,
        room.kind,
        room.doors.join(",")
    );
    table.restate(format_args!("room {stated}"));
    table.say(format_args!("Room {stated}."));
    table.emit(Event::RoomAdded(Box::new(room)));
    Ok(())
}

/// A point on the table, a hex on the map, a room if there are rooms, or any name.
pub(super) fn place_named(text: &str, state: &State) -> Result<Place> {
    let rooms = state.board.rooms.iter().map(|room| room.id.as_str());
    if let Some((grid, hex)) = state.board.hexes.zip(Hex::named(text)).filter(|(grid, hex)| !grid.holds(*hex)) {
        return Err(Error::input(format_args!("hex {hex} is off the map"))
            .with_hint(format_args!("the last hex is {}; `map hexes COLUMNSxROWS` changes that", grid.last)));
    }
    match text.parse()? {
        Place::At(_) => point_on_table(text, state).map(Place::At),
        Place::Named(_) if !state.board.rooms.is_empty() => Ok(Place::Named(resolve("room", text, rooms)?.into())),
        named => Ok(named),
    }
}

pub(super) fn place(table: &mut Table, mut words: Words) -> Done {
    let word = match take_unit_name(&mut words, table) {
        Some(id) => id.to_string(),
        None => lowered(&next_word(&mut words, "the unit")?),
    };
    let spot = Words::new(rest_of_line(words, "the place")?).name();
    let place = if spot.eq_ignore_ascii_case("none") { None } else { Some(place_named(&spot, table.state())?) };
    let spot = place.as_ref().map_or("none".to_owned(), Place::to_string);
    let deck = table.state().decks.iter().find(|(_, deck)| deck.slot(&word).is_some()).map(|(name, _)| name.clone());
    let id = match deck.filter(|_| table.state().unit(&word).is_none()) {
        Some(deck) => {
            table.emit(Event::SlotPlaced { deck, slot: Slot { id: word.as_str().into(), place } });
            Id::from(word)
        }
        None => {
            let unit = unit_named(&word, table.state())?;
            table.move_unit(&unit, place, None, "placed");
            unit
        }
    };
    table.restate(format_args!("place {id} {}", as_word(&spot)));
    table.say_with(|state| format!("{}: at {spot}.", state.name_of(&id)));
    Ok(())
}
