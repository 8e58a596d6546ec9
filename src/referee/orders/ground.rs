//! Table commands for rooms, and for where things stand.

use super::{Done, new_id, next_word, rest_of_line};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::unit_names::{take_unit_name, unit_named};
use crate::referee::values::{point_on_table, whole_number};
use crate::referee::words::{as_word, in_quotes};
use crate::referee::{Table, Words};
use crate::rules::{Hex, Place, Point, Room, Slot};
use crate::state::State;
use crate::text::{Id, capitalised, lowered, resolve};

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
