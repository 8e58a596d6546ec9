//! `map`: the table's size, its photo, and changes to the terrain on it.

use std::sync::Arc;

use super::{Done, next_word, rest_of_line, terrain};
use crate::album::is_stored_name;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::values::whole_number;
use crate::referee::{Table, Words};
use crate::rules::{Board, Hex, HexGrid, Length, Measure, Point, TablePhoto};
use crate::text::excerpt;

/// How each measure can be typed, the longer spellings first.
const MEASURES: [(Measure, &[&str]); 3] = [
    (Measure::Inches, &["inches", "inch", "in", "\"", "″", "”"]),
    (Measure::Feet, &["feet", "foot", "ft", "'", "′", "’"]),
    (Measure::Centimetres, &["centimetres", "centimeters", "cm"]),
];
const STRETCH: &str = "stretch";

pub(super) fn map(table: &mut Table, mut words: Words) -> Done {
    let text = rest_of_line(words, "the size")?.to_lowercase();
    match words.next().unwrap_or_default().to_lowercase().as_str() {
        "clear" if text == "clear" => {
            table.restate("map clear");
            table.emit(Event::MapSet(Arc::default()));
            table.say("The map is empty.");
            Ok(())
        }
        "photo" => photo(table, words),
        "move" => terrain::shift(table, words),
        "rename" => terrain::rename(table, words),
        "remove" => terrain::remove(table, words),
        _ if text.starts_with("hex") => hex_map(table, Words::new(&text)),
        _ => size(table, &text),
    }
}

/// `6x4ft`, and then `stretch` if whatever is on the table is to keep its place in proportion.
fn size(table: &mut Table, text: &str) -> Done {
    let stretched = text.strip_suffix(STRETCH).filter(|size| !size.is_empty());
    let (typed, measure) = dimensions(stretched.unwrap_or(text))?;
    let size = if measure == Some(Measure::Feet) { in_inches(typed)? } else { typed };
    let board = table.state().board.clone();
    let is_misread = !table.commands.is_empty() && board.measure != Measure::Centimetres;
    let why = format_args!("this game's rules measure in inches, and would take each centimetre for one");
    table.require("measure", !(is_misread && measure == Some(Measure::Centimetres)), why)?;
    let ending = if stretched.is_some() { format!(" {STRETCH}") } else { String::new() };
    table.restate(format_args!("map {}x{}{}{ending}", typed.x, typed.y, measure.map_or("", Measure::symbol)));
    if let Some(from) = board.size.filter(|from| stretched.is_some() && *from != size) {
        table.emit(Event::MapStretched { from, to: size });
    }
    table.emit(Event::MapSized { size, measure });
    let unit = measure.map(|measure| format!(" {}", measure.word())).unwrap_or_default();
    table.say(format_args!("The table is {}{unit} wide and {} deep.", typed.x, typed.y));
    Ok(())
}

/// The measure may follow the depth, or both numbers.
fn dimensions(text: &str) -> Result<(Point, Option<Measure>)> {
    let side = |side: &str| {
        let mut spellings = MEASURES.iter().flat_map(|(measure, words)| words.iter().map(|word| (*measure, *word)));
        let named = spellings.find_map(|(measure, word)| Some((side.trim().strip_suffix(word)?, Some(measure))));
        let (number, measure) = named.unwrap_or((side, None));
        Some((number.parse::<Length>().ok().filter(|length| *length > Length(0))?, measure))
    };
    let sides = text.split_once(['x', '×', ',']).or_else(|| text.split_once(" by "));
    match sides.and_then(|(width, depth)| side(width).zip(side(depth))) {
        Some(((_, Some(one)), (_, Some(other)))) if one != other => {
            Err(Error::input("the width and the depth must be in the same measure"))
        }
        Some(((x, first), (y, last))) => Ok((Point { x, y }, first.or(last))),
        None => Err(Error::input(format_args!("`{}` is not a width and a depth", excerpt(text.trim())))
            .with_hint("type it as in `map 6x4ft`, `map 72x48in` or `map 180x120cm`")),
    }
}

fn in_inches(feet: Point) -> Result<Point> {
    let size = Point::hundredths(feet.x.0 * 12, feet.y.0 * 12);
    if size.x.max(size.y) > Length::LONGEST {
        return Err(Error::input(format_args!("a table can be at most {} inches long", Length::LONGEST)));
    }
    Ok(size)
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

/// A stored photo and the table's corners in it, or `none`.
fn photo(table: &mut Table, mut words: Words) -> Done {
    let how = "add it as in `photo map table.jpg 5,90 95,90 80,20 20,20`";
    let file = next_word(&mut words, "the photo").map_err(|error| error.with_hint(how))?;
    if file == "none" && words.rest().is_empty() {
        table.restate("map photo none");
        table.emit(Event::MapPhotoSet { photo: None });
        table.say("The map is drawn without a photo.");
        return Ok(());
    }
    if !is_stored_name(&file) {
        let error = Error::input(format_args!("`{}` is not the name of a stored photo", excerpt(&file)));
        return Err(error.with_hint(how).into());
    }
    if table.state().board.size.is_none() {
        return Err(Error::input("the table has no size yet").with_hint("give it first, as in `map 6x4ft`").into());
    }
    let photo = TablePhoto::new(file, words.rest())?;
    table.restate(format_args!("map photo {} {}", photo.file, photo.spelt_corners()));
    table.emit(Event::MapPhotoSet { photo: Some(Box::new(photo)) });
    table.say("The map is now the photo of the table.");
    Ok(())
}
