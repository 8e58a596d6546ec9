//! Rosters: a unit on each line, under a header.

use super::sheet::Line;
use super::{Hints, Outline, Sheet, delimited, markdown, pick, range, slug, text_of};
use crate::error::{Error, Remedy, Result};
use crate::rules::{LARGEST, MOST_UNITS, Side, Unit};
use crate::text::{self, Id, excerpt};

/// The likeliest first.
const NAME_HEADERS: [&str; 7] = ["name", "unit-name", "unit", "model-name", "model", "title", "units"];
const SIDE_HEADERS: [&str; 7] = ["side", "faction", "army", "force", "team", "player", "nation"];
const TOTALS: [&str; 5] = ["total", "totals", "sum", "subtotal", "grand-total"];

#[derive(Debug, Default)]
pub(crate) struct Roster {
    pub sides: Vec<Side>,
    pub units: Vec<Unit>,
    pub notes: Vec<String>,
    /// The ways to overrule what was inferred.
    pub remedies: Vec<Remedy>,
}

/// `is_taken` says which ids the new units cannot have.
pub(crate) fn read_roster(bytes: &[u8], hints: &Hints, is_taken: impl Fn(&str) -> bool) -> Result<Roster> {
    let sheets = sheets_of(bytes)?;
    let mut roster = Roster::default();
    let sheet = pick(sheets, hints, &mut roster.notes, &mut roster.remedies, |sheet| sheet.title.clone())?;
    let (header_at, name_at) = find_names(&sheet, hints.name_column.as_deref())?;
    let (header, body) = (&sheet.lines[header_at], &sheet.lines[header_at + 1..]);
    if body.len() > MOST_UNITS {
        return Err(Error::input(format_args!("a roster can have at most {MOST_UNITS} units")));
    }
    let side_at = column_headed(header, &SIDE_HEADERS).filter(|at| *at != name_at);
    let mut keys: Vec<Id> = Vec::new();
    for (cell, place) in header.cells.iter().zip(1..) {
        let key = slug(cell, &format!("column{place}"));
        keys.push(unique(&key, |key| keys.iter().any(|own| own == key)));
    }
    let has_stats = body.iter().filter(|line| line.filled() > 2).count() * 2 > body.len();
    let mut side = hints.side.as_ref().filter(|_| side_at.is_none()).map(|name| roster.side_named(name));
    for line in body.iter().filter(|line| line.cells != header.cells) {
        let (name, side_name) = (line.cell(name_at), side_at.map_or("", |at| line.cell(at)));
        let is_total = [name, line.cell(0)].iter().any(|cell| TOTALS.contains(&slug(cell, "").as_str()));
        if name.is_empty() || is_total || (has_stats && line.filled() == 1) {
            roster.notes.push(line.left_out());
            continue;
        }
        if !side_name.is_empty() {
            side = Some(roster.side_named(side_name));
        } else if let Some(side) = side.as_ref().filter(|_| side_at.is_some()) {
            let side = roster.sides.iter().find(|known| known.id == *side).map_or(side, |known| &known.name);
            roster.notes.push(format!("Line {} names no side, so it stays with {side}.", line.number));
        }
        let id = unit_id(name, |id| is_taken(id) || roster.units.iter().any(|unit| unit.id == id));
        let mut unit = Unit { id, name: name.into(), side: side.clone(), ..Unit::default() };
        for (at, (key, cell)) in keys.iter().zip(&line.cells).enumerate() {
            match range::number(cell.strip_suffix(",0").unwrap_or(cell)).filter(|number| number.abs() <= LARGEST) {
                _ if cell.is_empty() || at == name_at || Some(at) == side_at => {}
                Some(number) => unit.stats.set(key, number),
                None => unit.traits.set(key, cell.into()),
            }
        }
        roster.units.push(unit);
    }
    if roster.units.is_empty() {
        return Err(Error::input("the roster has no units under its header"));
    }
    roster.note_words_among_numbers(&keys);
    Ok(roster)
}

pub(crate) fn outline_roster(bytes: &[u8], hints: &Hints) -> Result<Outline> {
    let sheets = sheets_of(bytes)?;
    let tables = sheets.iter().map(|sheet| sheet.title.clone()).collect();
    let sheet = pick(sheets, hints, &mut Vec::new(), &mut Vec::new(), |_| String::new())?;
    let names = find_names(&sheet, hints.name_column.as_deref()).ok();
    let header = names.map(|(at, _)| &sheet.lines[at]).or_else(|| Some(full_lines(&sheet).next()?.1));
    let side_at = header.and_then(|header| column_headed(header, &SIDE_HEADERS));
    let has_sides = side_at.is_some() && side_at != names.map(|(_, name_at)| name_at);
    Ok(Outline { tables, columns: header.map(|header| header.cells.clone()).unwrap_or_default(), has_sides })
}

fn sheets_of(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let text = text_of(bytes)?;
    let sheets = markdown::sheets(&text);
    Ok(if sheets.is_empty() { vec![delimited::sheet(&text)] } else { sheets })
}

impl Roster {
    fn side_named(&mut self, name: &str) -> Id {
        let id = side_id(name);
        if !self.sides.iter().any(|side| side.id == id) {
            self.sides.push(Side { id: id.clone(), name: name.into() });
        }
        id
    }

    /// Text in a column of numbers may be a slip, and losses cannot come off it.
    fn note_words_among_numbers(&mut self, keys: &[Id]) {
        for key in keys.iter().filter(|key| self.units.iter().any(|unit| unit.stats.get(key).is_some())) {
            if let Some((unit, text)) = self.units.iter().find_map(|unit| Some((unit, unit.traits.get(key)?))) {
                let (name, text) = (&unit.name, excerpt(text));
                self.notes
                    .push(format!("Warning: {name} has {key} `{text}`, which is no whole number and stays text."));
            }
        }
    }
}

/// The id that a roster gives to a unit of this name.
pub(crate) fn unit_id(name: &str, is_taken: impl Fn(&str) -> bool) -> Id {
    unique(&slug(name, "unit"), is_taken)
}

pub(crate) fn side_id(name: &str) -> Id {
    unique(&slug(name, "side"), |id| id == "draw")
}

pub(crate) fn unique(id: &str, is_taken: impl Fn(&str) -> bool) -> Id {
    let numbered = (2..).map(|copy| format!("{id}-{copy}"));
    std::iter::once(id.to_owned()).chain(numbered).find(|id| !is_taken(id)).unwrap_or_default().into()
}

fn column_headed(line: &Line, headers: &[&str]) -> Option<usize> {
    headers.iter().find_map(|header| line.cells.iter().position(|cell| slug(cell, "") == *header))
}

/// A title fills one cell, where a header fills most.
fn full_lines(sheet: &Sheet) -> impl Iterator<Item = (usize, &Line)> {
    let widest = sheet.lines.iter().map(Line::filled).max().unwrap_or_default();
    sheet.lines.iter().enumerate().filter(move |(_, line)| line.filled() * 2 > widest)
}

/// The header line, and the column that holds the names.
fn find_names(sheet: &Sheet, wanted: Option<&str>) -> Result<(usize, usize)> {
    let mut full = full_lines(sheet).peekable();
    let &(first, header) = full.peek().ok_or_else(|| Error::input("there is no roster in the file"))?;
    let wanted_slug = wanted.map(|wanted| slug(wanted, ""));
    let headers = wanted_slug.as_ref().map_or(NAME_HEADERS.to_vec(), |wanted| vec![wanted.as_str()]);
    let headed = full.find_map(|(at, line)| Some((at, column_headed(line, &headers)?)));
    let numbered =
        wanted.and_then(|wanted| wanted.parse::<usize>().ok()?.checked_sub(1)).filter(|at| *at < sheet.width());
    if numbered.is_some() && headed.is_none() && header.cells.iter().any(|cell| range::number(cell).is_some()) {
        return Err(Error::input("the roster has no header").with_hint("add a first line such as `Name,Side,Men`"));
    }
    headed.or(numbered.map(|column| (first, column))).ok_or_else(|| {
        let columns = text::list(header.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| excerpt(cell)), "and");
        Error::input(format_args!("no column is headed {}", wanted.unwrap_or("Name, Unit, Model or Title")))
            .with_detail(format_args!("the columns are {columns}"))
            .with_remedy(Remedy::NameColumn)
    })
}
