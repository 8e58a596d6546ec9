//! Rows that would be lost or misread as they stand.

use super::{Sheet, list, range};
use crate::error::{Error, Result};
use crate::rules::Span;
use crate::text::excerpt;

/// Cuts a line that has a space where the others have a separator, if no other row has its rolls.
pub(super) fn cut_uncut_rows(sheet: &mut Sheet) {
    let rows = || sheet.lines.iter().enumerate().filter(|(_, line)| line.filled() > 1);
    let rolled: Vec<(usize, Span)> = rows().filter_map(|(at, line)| Some((at, range::read(line.cell(0))?))).collect();
    let Some((first_row, first_span)) = rolled.first() else { return };
    for (at, line) in sheet.lines.iter_mut().enumerate().filter(|(_, line)| line.filled() == 1) {
        let Some((roll, result)) = list::leading(line.cell(0)) else { continue };
        let Some(span) = range::read(&roll) else { continue };
        // A title can begin with a number too.
        let is_among_rows = at > *first_row || span.highest().abs_diff(first_span.lowest()) <= 2;
        if is_among_rows && !rolled.iter().any(|(_, own)| own.contains(span.lowest())) {
            (line.cells[0], line.cells[1]) = (roll, result);
        }
    }
}

/// Makes a d66 of two dice that are read apart, as in `dice: 1d6;1d6` over `1-3;1-2`.
pub(super) fn join_paired_dice(sheet: &mut Sheet) -> Result<()> {
    let pair = pattern!(r"(?i)\b\d*d\d+ ?; ?\d*d\d+");
    let mut cells =
        sheet.lines.iter().enumerate().flat_map(|(at, line)| line.cells.iter().enumerate().map(move |cell| (at, cell)));
    let Some((header, (column, named))) = cells.find(|(_, (_, cell))| pair.is_match(cell)) else { return Ok(()) };
    let is_paired = |cell: &str| cell.split_once(';').is_some_and(|(first, _)| range::is_roll(first));
    if !sheet.lines[header + 1..].iter().any(|line| is_paired(line.cell(column))) {
        return Ok(());
    }
    if !pattern!(r"(?i)(^|[ :])1?d6 ?; ?1?d6$").is_match(named) {
        return Err(Error::input(format_args!(
            "`{}` reads its dice apart, which only two d6 can be here",
            excerpt(named)
        ))
        .with_hint("make a table for each die, or give the second die a column for each result"));
    }
    sheet.lines[header].cells[column] = "d66".to_owned();
    for line in &mut sheet.lines[header + 1..] {
        let spans =
            line.cell(column).split_once(';').and_then(|(tens, units)| range::read(tens).zip(range::read(units)));
        let Some((tens, units)) = spans else { continue };
        let faces = |span: &Span| (1..=6).filter(|face| span.contains(*face)).collect::<Vec<_>>();
        let rolls =
            faces(&tens).into_iter().flat_map(|ten| faces(&units).into_iter().map(move |unit| format!("{ten}{unit}")));
        line.cells[column] = rolls.collect::<Vec<_>>().join(",");
    }
    Ok(())
}
