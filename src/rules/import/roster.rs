//! Rosters: a unit on each line, under a header.

use super::sheet::Line;
use super::{Hints, Outline, Sheet, Source, armies, delimited, layout, markdown, pick, range, slug};
use crate::error::{Error, Remedy, Result};
use crate::rules::{LARGEST, MOST_UNITS, POINTS_STATS, Points, Side, Unit};
use crate::text::{self, Id, excerpt};

/// The likeliest first.
const NAME_HEADERS: [&str; 7] = ["name", "unit-name", "unit", "model-name", "model", "title", "units"];
const SIDE_HEADERS: [&str; 7] = ["side", "faction", "army", "force", "team", "player", "nation"];
const STRENGTH_HEADERS: [&str; 4] = ["men", "models", "figures", "strength"];
/// Those that are a unit's strength only if it has no other.
const SIZE_HEADERS: [&str; 5] = ["size", "unit-size", "count", "quantity", "qty"];
const TOTALS: [&str; 5] = ["total", "totals", "sum", "subtotal", "grand-total"];

#[derive(Debug, Default)]
pub(crate) struct Roster {
    pub sides: Vec<Side>,
    pub units: Vec<Unit>,
    /// Stats that are known to be its units' strength.
    pub strengths: Vec<Id>,
    pub notes: Vec<String>,
    /// The ways to overrule what was inferred.
    pub remedies: Vec<Remedy>,
}

/// `is_taken` says which ids the new units cannot have.
pub(crate) fn read_roster(bytes: &[u8], hints: &Hints, is_taken: impl Fn(&str) -> bool) -> Result<Roster> {
    let sheets = match Source::of(bytes)? {
        Source::Army(army) => return army.muster(hints, is_taken),
        other => sheets_of(other)?,
    };
    let mut roster = Roster::default();
    let sheet =
        pick(sheets, has_names(hints), hints, &mut roster.notes, &mut roster.remedies, |own| own.title.clone())?;
    let (header_at, name_at) = find_names(&sheet, hints.name_column.as_deref())?;
    let (header, body) = (&sheet.lines[header_at], &sheet.lines[header_at + 1..]);
    Roster::require_room_for(body.len())?;
    super::size::check_columns(sheet.width())?;
    let side_at = column_headed(header, &SIDE_HEADERS).filter(|at| *at != name_at);
    if let Some((side, at)) = hints.side.as_ref().zip(side_at) {
        roster.notes.push(format!("They are all on the side {side}, whatever the column {} says.", header.cell(at)));
    }
    let sides_from = side_at.filter(|_| hints.side.is_none());
    let mut keys: Vec<Id> = Vec::new();
    for (cell, place) in header.cells.iter().zip(1..) {
        let key = slug(cell, &format!("column{place}"));
        keys.push(unique(&key, |key| keys.iter().any(|own| own == key)));
    }
    let has_stats = body.iter().filter(|line| line.filled() > 2).count() * 2 > body.len();
    let mut side = hints.side.as_ref().map(|name| roster.side_named(name));
    for line in body.iter().filter(|line| line.cells != header.cells) {
        let (name, side_name) = (line.cell(name_at), sides_from.map_or("", |at| line.cell(at)));
        let is_total = [name, line.cell(0)].iter().any(|cell| TOTALS.contains(&slug(cell, "").as_str()));
        if name.is_empty() || is_total || (has_stats && line.filled() == 1) {
            roster.notes.push(line.left_out());
            continue;
        }
        if !side_name.is_empty() {
            side = Some(roster.side_named(side_name));
        } else if let Some(side) = side.as_ref().filter(|_| sides_from.is_some()) {
            let side = roster.sides.iter().find(|known| known.id == *side).map_or(side, |known| &known.name);
            roster.notes.push(format!("Line {} names no side, so it stays with {side}.", line.number));
        }
        let mut unit = roster.new_unit(name, side.clone(), &is_taken);
        for (at, (key, cell)) in keys.iter().zip(&line.cells).enumerate() {
            match number_in(key, cell) {
                _ if cell.is_empty() || at == name_at || Some(at) == side_at => {}
                Some(number) => unit.set_number(key, number),
                None => unit.traits.set(key, cell.into()),
            }
        }
        unit.fill_wounds();
        roster.units.push(unit);
    }
    if roster.units.is_empty() {
        return Err(Error::input("the roster has no units under its header"));
    }
    roster.note_words_among_numbers(&keys);
    Ok(roster)
}

/// Only a cost can have a fraction, or a point between its thousands.
fn number_in(key: &str, cell: &str) -> Option<Points> {
    let whole = range::number(cell.strip_suffix(",0").unwrap_or(cell)).filter(|number| number.abs() <= LARGEST);
    let is_figure = POINTS_STATS.contains(&key) || pattern!(r"^[1-9]\d{0,2}(,\d{3})+$").is_match(cell);
    whole.map_or_else(|| Points::read(cell).filter(|_| is_figure), |whole| Points::of(whole as f64))
}

/// Whether the file is an army list, or the sheet that is asked for can only be a roster.
pub(crate) fn lists_units(bytes: &[u8], hints: &Hints) -> bool {
    let is_roster = |sheets: Vec<Sheet>| {
        let first_of_use = || sheets.iter().find(|sheet| is_plainly_roster(sheet) || layout::has_rolls(sheet));
        hints
            .table
            .map_or_else(first_of_use, |number| sheets.get(number.wrapping_sub(1)))
            .is_some_and(is_plainly_roster)
    };
    Source::of(bytes).is_ok_and(|source| matches!(source, Source::Army(_)) || sheets_of(source).is_ok_and(is_roster))
}

/// It has names, and strengths or costs, and nothing that could be rolled for.
pub(super) fn is_plainly_roster(sheet: &Sheet) -> bool {
    let Ok((at, _)) = find_names(sheet, None) else { return false };
    let (header, body) = (&sheet.lines[at], &sheet.lines[at + 1..]);
    let figures = [&STRENGTH_HEADERS[..], &SIZE_HEADERS, &POINTS_STATS[..2]].concat();
    let is_unit_column = |cell: &String| figures.contains(&slug(cell, "").as_str());
    let is_numbered = !is_unit_column(&header.cells[0]) && body.iter().all(|line| range::is_roll(line.cell(0)));
    header.cells.iter().any(is_unit_column)
        && !is_numbered
        && !header.cells.iter().any(|cell| layout::heads_rolls(cell))
}

pub(super) fn unknown_list() -> Error {
    Error::input("this looks like an army list, but not in a form that wardiary knows")
        .with_hint("export it from its builder in another form, or put a unit on each line under `Name,Models,Points`")
}

fn has_names(hints: &Hints) -> impl Fn(&Sheet) -> bool {
    |sheet| find_names(sheet, hints.name_column.as_deref()).is_ok()
}

pub(crate) fn outline_roster(bytes: &[u8], hints: &Hints) -> Result<Outline> {
    let sheets = match Source::of(bytes)? {
        Source::Army(army) => return Ok(Outline { side: Some(army.side_name()), ..Outline::default() }),
        other => sheets_of(other)?,
    };
    let tables = sheets.iter().map(|sheet| sheet.title.clone()).collect();
    let sheet = pick(sheets, has_names(hints), hints, &mut Vec::new(), &mut Vec::new(), |_| String::new())?;
    let names = find_names(&sheet, hints.name_column.as_deref()).ok();
    let header = names.map(|(at, _)| &sheet.lines[at]).or_else(|| Some(full_lines(&sheet).next()?.1));
    let side_at = header.and_then(|header| column_headed(header, &SIDE_HEADERS));
    let has_sides = side_at.is_some() && side_at != names.map(|(_, name_at)| name_at);
    Ok(Outline {
        tables,
        columns: header.map(|header| header.cells.clone()).unwrap_or_default(),
        has_sides,
        side: None,
    })
}

fn sheets_of(source: Source) -> Result<Vec<Sheet>> {
    let text = match source {
        Source::Workbook(sheets) => return Ok(sheets),
        Source::Text(text) => text,
        Source::Json(_) | Source::Army(_) => return Err(unknown_list().with_detail("it is JSON of some other kind")),
    };
    let sheets = Some(markdown::sheets(&text)).filter(|sheets| !sheets.is_empty());
    let sheets = sheets.unwrap_or_else(|| vec![delimited::sheet(&text)]);
    let is_unknown = armies::has_priced_lines(&text) && !sheets.iter().any(has_names(&Hints::default()));
    if is_unknown { Err(unknown_list()) } else { Ok(sheets) }
}

impl Roster {
    /// The column that losses must come off, though its name does not say so.
    pub fn size_stat(&self) -> Option<&'static str> {
        SIZE_HEADERS.into_iter().find(|size| self.units.iter().any(|unit| unit.stats.get(size).is_some()))
    }

    pub(super) fn require_room_for(units: usize) -> Result<()> {
        let refusal = || Error::input(format_args!("a roster can have at most {MOST_UNITS} units"));
        (units <= MOST_UNITS).then_some(()).ok_or_else(refusal)
    }

    pub(super) fn new_unit(&self, name: &str, side: Option<Id>, is_taken: impl Fn(&str) -> bool) -> Unit {
        let is_in_use = |id: &str| is_taken(id) || self.units.iter().any(|unit| unit.id == id);
        Unit { id: unit_id(name, is_in_use), name: name.into(), side, ..Unit::default() }
    }

    pub(super) fn side_named(&mut self, name: &str) -> Id {
        let id = side_id(name);
        if !self.sides.iter().any(|side| side.id == id) {
            self.sides.push(Side { id: id.clone(), name: name.into() });
        }
        id
    }

    /// Text in a column of numbers may be a slip, and losses cannot come off it.
    fn note_words_among_numbers(&mut self, keys: &[Id]) {
        for key in keys.iter().filter(|key| self.units.iter().any(|unit| unit.stats.get(key).is_some())) {
            let mut words = self.units.iter().filter_map(|unit| Some((unit, unit.traits.get(key)?)));
            if let Some((unit, text)) = words.find(|(_, text)| number_in(key, text).is_none()) {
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
