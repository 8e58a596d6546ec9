//! Reading the game: its units, turn, tracks, numbers and charts.

use rhai::{Array, Dynamic, Engine};

use super::values::{UnitRef, json_to_script, missing, party, scripted, to_script, units, word, wrong_kind};
use crate::games::pack::context::{Scripted, charge, handed, look, mistake};
use crate::games::pack::turn::has_done;
use crate::rules::{Chart, Row, Unit};
use crate::state::State;
use crate::text::Id;

/// What every unit has, and no script can set.
pub(super) const FIXED: [&str; 5] = ["id", "name", "side", "in_play", "place"];

pub(super) fn register(engine: &mut Engine) {
    // The indexer would find these too, but Rhai tries it only after a slow search for a getter.
    for name in FIXED {
        engine.register_get(name, move |unit: &mut UnitRef| look(|state| property(state, unit.within(state)?, name)));
    }
    engine
        .register_type_with_name::<UnitRef>("unit")
        .register_indexer_get(|unit: &mut UnitRef, name: &str| look(|state| property(state, unit.within(state)?, name)))
        .register_fn("to_string", |unit: &mut UnitRef| unit.0.to_string())
        .register_fn("to_debug", |unit: &mut UnitRef| unit.0.to_string())
        .register_fn("==", |a: &mut UnitRef, b: UnitRef| *a == b)
        .register_fn("!=", |a: &mut UnitRef, b: UnitRef| *a != b)
        .register_fn("has", |unit: UnitRef, tag: &str| look(|state| Ok(unit.within(state)?.has(tag))))
        .register_fn("has_done", |unit: UnitRef, verb: &str| look(|state| Ok(has_done(state, &unit.0, verb))))
        .register_fn("unit", |id: &str| {
            look(|state| UnitRef(id.into()).within(state).map(|unit| UnitRef(unit.id.clone())))
        })
        .register_fn("units", || look(|state| Ok(units(state.units.iter().filter(|unit| unit.in_play())))))
        .register_fn("units", |whose: Dynamic| of_side(&whose, |unit, side| unit.side.as_ref() == side))
        .register_fn("enemies", |whose: Dynamic| {
            of_side(&whose, |unit, side| unit.side.is_some() && unit.side.as_ref() != side)
        })
        .register_fn("sides", || look(|state| Ok(state.side_ids().map(Into::into).collect::<Array>())))
        .register_fn("enemy_of", |whose: Dynamic| {
            let id = party(&whose)?;
            look(|state| Ok(text_or_nothing(state.side_of(&id).and_then(|side| state.enemy_of(side)))))
        })
        .register_fn("name_of", |id: Dynamic| word(&id).and_then(|id| look(|state| Ok(state.name_of(&id).to_owned()))))
        .register_fn("turn", || look(|state| Ok(i64::from(state.turn))))
        .register_fn("phase", || look(|state| Ok(text_or_nothing(state.phase.as_ref()))))
        .register_fn("acting", || look(|state| Ok(text_or_nothing(state.active.as_ref()))))
        .register_fn("track", |name: &str| look(|state| Ok(state.track(name))))
        .register_fn("recall", |key: &str| look(|state| Ok(state.memory.get(key).map_or(Dynamic::UNIT, to_script))))
        .register_fn("option", option)
        .register_fn("number", number)
        .register_fn("cell", |chart: &str, row: Dynamic| cell(chart, &row, None))
        .register_fn("cell", |chart: &str, row: Dynamic, column: Dynamic| cell(chart, &row, Some(&column)))
        .register_fn("odds_column", |chart: &str, attack: i64, defence: i64| odds_column(chart, attack, defence, 0))
        .register_fn("odds_column", odds_column);
}

fn text_or_nothing(text: Option<&Id>) -> Dynamic {
    text.map_or(Dynamic::UNIT, |text| text.as_str().into())
}

/// A stat that this unit lacks is 0, but one that nothing in the game has is a slip.
pub(super) fn property(state: &State, unit: &Unit, name: &str) -> Scripted<Dynamic> {
    let stats = || state.units.iter().flat_map(|unit| unit.stats.names()).chain(state.rules.stats.names());
    let of_types = || state.rules.types.values().find_map(|kind| kind.get(name));
    Ok(match (name, unit.stats.get(name), unit.traits.get(name)) {
        ("id", ..) => unit.id.as_str().into(),
        ("name", ..) => unit.name.as_str().into(),
        ("side", ..) => text_or_nothing(unit.side.as_ref()),
        ("in_play", ..) => unit.in_play().into(),
        ("place", ..) => unit.place.clone().map_or(Dynamic::UNIT, Dynamic::from),
        (_, Some(number), _) => (*number).into(),
        (.., Some(text)) => handed(text.as_str().into()),
        _ if stats().any(|own| own == name) || of_types().is_some_and(|value| value.as_number().is_some()) => {
            0_i64.into()
        }
        _ if of_types().is_some() || state.units.iter().any(|unit| unit.traits.get(name).is_some()) => "".into(),
        _ => return Err(missing("stat", name, stats())),
    })
}

fn of_side(whose: &Dynamic, counts: fn(&Unit, Option<&Id>) -> bool) -> Scripted<Array> {
    let id = party(whose)?;
    look(|state| {
        let side = state.side_of(&id);
        Ok(units(state.units.iter().filter(|unit| unit.in_play() && counts(unit, side))))
    })
}

fn option(name: &str) -> Scripted<Dynamic> {
    look(|state| {
        let options = &state.rules.options;
        options
            .get(name)
            .map(|setting| to_script(&setting.value))
            .ok_or_else(|| missing("option", name, options.names()))
    })
}

/// `path` is as in "morale.level".
fn number(path: &str) -> Scripted<Dynamic> {
    look(|state| {
        let (numbers, mut steps) = (&state.rules.numbers, path.split('.'));
        let first = steps.next().and_then(|name| numbers.get(name));
        let found = first.and_then(|first| steps.try_fold(first, |json, name| json.get(name)));
        json_to_script(found.ok_or_else(|| missing("number", path, numbers.keys().map(String::as_str)))?)
    })
}

pub(super) fn chart<'a>(state: &'a State, name: &str) -> Scripted<&'a Chart> {
    let chart = state.rules.charts.get(name).ok_or_else(|| missing("chart", name, state.rules.charts.names()))?;
    charge((chart.rows.len() + chart.columns.len() * 8) as u64 / 128);
    Ok(chart)
}

/// The column that is asked for; or the only one.
pub(super) fn column_of(chart: &Chart, column: Option<&Dynamic>) -> Scripted<Option<usize>> {
    match column {
        Some(column) => scripted(chart.column(&column.to_string())).map(Some),
        None => Ok(chart.rows.iter().all(|row| row.cells.len() == 1).then_some(0)),
    }
}

/// The cell in a column; or else all the row's cells, or its name if it has none.
pub(super) fn result_of(row: &Row, column: Option<usize>) -> Dynamic {
    match column {
        Some(column) => row.cells.get(column).map_or(Dynamic::UNIT, to_script),
        None if row.cells.is_empty() => row.label().as_str().into(),
        None => row.cells.iter().map(to_script).collect::<Array>().into(),
    }
}

fn cell(name: &str, row: &Dynamic, column: Option<&Dynamic>) -> Scripted<Dynamic> {
    look(|state| {
        let chart = chart(state, name)?;
        let found = match (row.as_int(), word(row)) {
            (Ok(total), _) => chart.rows.iter().find(|row| row.covers(total)),
            (_, Ok(label)) => chart.row_named(&label),
            _ => return Err(wrong_kind("a row's name or number", row)),
        };
        let row = found.ok_or_else(|| mistake(format_args!("chart `{name}` has no row for {row}")))?;
        Ok(result_of(row, column_of(chart, column)?))
    })
}

/// The last column, headed as in `3:1`, whose odds the attack reaches; then shifted, but never off the right.
/// Off the left there is none.
fn odds_column(name: &str, attack: i64, defence: i64, shift: i64) -> Scripted<Dynamic> {
    look(|state| {
        let columns = &chart(state, name)?.columns;
        let mut reached = 0_i64;
        for header in columns {
            let ratio = header.trim_end_matches('+').split_once([':', '-']);
            let ratio =
                ratio.and_then(|(left, right)| left.trim().parse::<i64>().ok().zip(right.trim().parse::<i64>().ok()));
            let (left, right) =
                ratio.ok_or_else(|| mistake(format_args!("the column `{header}` is not odds, such as 3:1")))?;
            reached += i64::from(i128::from(attack) * i128::from(right) >= i128::from(defence) * i128::from(left));
        }
        let place = usize::try_from(reached.saturating_add(shift)).unwrap_or_default().min(columns.len());
        Ok(text_or_nothing(place.checked_sub(1).map(|at| &columns[at])))
    })
}
