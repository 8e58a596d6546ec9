//! Which dice a table is rolled with.

use crate::dice::{Dice, Die};
use crate::rules::Span;

/// The dice that tables use, as a count and sides, the likeliest first.
const USUAL: [(u32, u32); 14] = [
    (1, 6),
    (2, 6),
    (1, 10),
    (1, 20),
    (1, 100),
    (3, 6),
    (1, 8),
    (1, 12),
    (1, 4),
    (2, 10),
    (2, 4),
    (2, 8),
    (4, 6),
    (1, 3),
];

/// The dice that a header or title names, as in "Roll (2D6)", "dice: 1d6" or the German "W6".
pub(super) fn named_in(text: &str) -> Option<Dice> {
    let text = text.to_lowercase();
    text.split(|c: char| !c.is_alphanumeric() && c != '%').find_map(|word| {
        let dice: Dice = word.replace('w', "d").parse().ok()?;
        (!dice.handful().is_empty()).then_some(dice)
    })
}

/// Whether there is an everyday die with this many faces.
pub(super) fn is_usual(faces: usize) -> bool {
    [4, 6, 8, 10, 12, 20, 100].contains(&faces)
}

pub(super) fn with_faces(faces: i64) -> Option<Dice> {
    format!("d{faces}").parse().ok()
}

/// The dice that best fit the rows.
pub(super) fn infer(rows: &[&Span]) -> Option<Dice> {
    let ranges = || rows.iter().flat_map(|span| &span.0);
    let named =
        || ranges().flat_map(|range| [*range.start(), *range.end()]).filter(|n| ![i64::MIN, i64::MAX].contains(n));
    let (low, high) = (named().min()?, named().max()?);
    let (floor, ceiling) = (ranges().map(|range| *range.start()).min()?, ranges().map(|range| *range.end()).max()?);
    let is_d66 = |n: i64| (11..=66).contains(&n) && (1..=6).contains(&(n % 10));
    if named().all(is_d66) && (low == 11 || floor < low) && (high > 60 || (ceiling > high && high > 40)) {
        return "d66".parse().ok();
    }
    let reach = |(count, sides): (u32, u32)| (i64::from(count), i64::from(count * sides));
    let find = |fits: &dyn Fn(i64, i64) -> bool| USUAL.into_iter().find(|dice| fits(reach(*dice).0, reach(*dice).1));
    let usual = find(&|least, most| (floor, ceiling) == (least, most))
        // One open row past the top, as in 1 to 6 and then 7+, is there for modified rolls.
        .or_else(|| find(&|least, most| floor == least && ceiling > high && high == most + 1 && most >= 6))
        .or_else(|| find(&|least, most| floor <= least && least <= low && high <= most && most <= ceiling));
    if usual.is_none() && floor == 1 {
        return with_faces(high);
    }
    let misfit = |dice: &(u32, u32)| (reach(*dice).0 - low).abs() + (reach(*dice).1 - high).abs();
    let (count, sides) = usual.or_else(|| USUAL.into_iter().min_by_key(misfit))?;
    Some(Dice::of(count, Die::Sided(sides)))
}
