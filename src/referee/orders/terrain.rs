//! Table commands that lay terrain, and move, rename or remove a piece of it.

use super::ground::place_named;
use super::{Done, new_id, next_word, nothing_more};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::words::in_quotes;
use crate::referee::{Table, Words};
use crate::rules::{Board, Hex, Place, Point, Shape, Terrain};
use crate::text::{Id, capitalised, excerpt};

/// Kinds of terrain whose points are joined up, and do not enclose an area.
pub(crate) const LINE_KINDS: [&str; 13] = [
    "road", "lane", "track", "path", "railway", "river", "stream", "ditch", "hedge", "wall", "fence", "wire", "trench",
];

pub(super) fn lay(table: &mut Table, mut words: Words) -> Done {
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
    let shape = if LINE_KINDS.contains(&kind.as_str()) { Shape::Line } else { Shape::Area };
    let piece = Terrain { kind, name: name.join(" ").into(), shape, points, hexes };
    let name = if piece.name.is_empty() { String::new() } else { format!(" {}", in_quotes(&piece.name)) };
    table.restate(format_args!("terrain {}{name}{}", piece.kind, spelt_places(&piece)));
    table.say(format_args!("{} is on the map.", spoken_of(&piece)));
    table.emit(Event::TerrainAdded(Box::new(piece)));
    Ok(())
}

/// `PIECE to PLACE…`, with a whole new outline, or else with the new place of its first point.
pub(super) fn shift(table: &mut Table, mut words: Words) -> Done {
    let (index, old) = take_piece(&mut words, &table.state().board)?;
    let mut piece = Terrain { points: Vec::new(), hexes: Vec::new(), ..old.clone() };
    for word in words {
        match Hex::named(&word) {
            Some(hex) => piece.hexes.push(place_named(&word, table.state()).map(|_| hex)?),
            None => piece.points.push(word.parse()?),
        }
    }
    if piece.points.is_empty() == piece.hexes.is_empty() {
        let hint = "give points or else hexes, as in `map move \"Hill 101\" to 20,10`";
        return Err(Error::input("where does it go?").with_hint(hint).into());
    }
    if let (&[to], &[first, ..]) = (&piece.points[..], &old.points[..]) {
        let shifted = |point: &Point| Point { x: point.x + to.x - first.x, y: point.y + to.y - first.y };
        piece.points = old.points.iter().map(shifted).collect();
    }
    for point in &piece.points {
        place_named(&point.to_string(), table.state())?;
    }
    table.restate(format_args!("map move {} to{}", piece_reference(&old), spelt_places(&piece)));
    table.say(format_args!("{} is moved.", spoken_of(&piece)));
    table.emit(Event::TerrainChanged { index, to: Some(Box::new(piece)) });
    Ok(())
}

/// `PIECE to NAME`. The name `""` is none.
pub(super) fn rename(table: &mut Table, mut words: Words) -> Done {
    let (index, old) = take_piece(&mut words, &table.state().board)?;
    if words.rest().is_empty() {
        let hint = "type it as in `map rename wood to Hag Wood`, or with `\"\"` for no name";
        return Err(Error::input("the new name is missing").with_hint(hint).into());
    }
    let piece = Terrain { name: words.name().into(), ..old.clone() };
    table.restate(format_args!("map rename {} to {}", piece_reference(&old), in_quotes(&piece.name)));
    let now = if piece.name.is_empty() { "has no name now".to_owned() } else { format!("is now {}", piece.name) };
    table.say(format_args!("{} {now}.", spoken_of(&old)));
    table.emit(Event::TerrainChanged { index, to: Some(Box::new(piece)) });
    Ok(())
}

pub(super) fn remove(table: &mut Table, mut words: Words) -> Done {
    let (index, piece) = take_piece(&mut words, &table.state().board)?;
    nothing_more(words)?;
    table.restate(format_args!("map remove {}", piece_reference(&piece)));
    table.say(format_args!("{} is taken off the map.", spoken_of(&piece)));
    table.emit(Event::TerrainChanged { index, to: None });
    Ok(())
}

/// Words that mean this piece whatever others are laid or removed, as its number in the list would not.
pub(crate) fn piece_reference(piece: &Terrain) -> String {
    format!("{}{}", in_quotes(piece.called()), spelt_places(piece))
}

fn spelt_places(piece: &Terrain) -> String {
    places(piece).map(|place| format!(" {place}")).collect()
}

fn places(piece: &Terrain) -> impl Iterator<Item = String> {
    piece.points.iter().map(Point::to_string).chain(piece.hexes.iter().map(Hex::to_string))
}

fn spoken_of(piece: &Terrain) -> String {
    if piece.name.is_empty() {
        format!("The {}", piece.kind.replace(['_', '-'], " "))
    } else {
        capitalised(&piece.name)
    }
}

/// Takes a name or a kind, as many of the piece's points as tell it from others, and the `to` that follows.
fn take_piece(words: &mut Words, board: &Board) -> Result<(usize, Terrain)> {
    let mut name = next_word(words, "the terrain").map_err(|error| error.with_hint("give its name or its kind"))?;
    let mut given = Vec::new();
    while let Some(word) = words.next().filter(|word| !word.eq_ignore_ascii_case("to")) {
        match (word.parse::<Point>(), Hex::named(&word)) {
            (Ok(point), _) => given.push(point.to_string()),
            (_, Some(_)) => given.push(word),
            _ => name = format!("{name} {word}"),
        }
    }
    let pieces = || board.terrain.iter().enumerate();
    let is_it = |piece: &Terrain| piece.is_called(&name) && places(piece).eq(given.iter().cloned());
    let could_be = |(_, piece): &(usize, &Terrain)| {
        (piece.is_called(&name) || piece.kind.eq_ignore_ascii_case(&name))
            && places(piece).take(given.len()).eq(given.iter().cloned())
    };
    let found: Vec<_> = match pieces().rfind(|(_, piece)| is_it(piece)) {
        Some(exact) => vec![exact],
        None => pieces().filter(could_be).collect(),
    };
    match found[..] {
        [(index, piece)] => Ok((index, piece.clone())),
        [] => Err(Error::input(format_args!("the map has no such {}", excerpt(&name)))
            .with_hint("it may have been moved, renamed or taken off")),
        [(_, first), ..] => Err(Error::input(format_args!("the map has more than one {}", excerpt(&name)))
            .with_hint(format_args!("say which by its name or its points, as in `{}`", piece_reference(first)))),
    }
}
