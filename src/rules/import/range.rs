//! The many ways of writing which rolls give a row.

use std::ops::RangeInclusive;

use crate::rules::Span;

const OR_LESS: [&str; 10] =
    ["or less", "or lower", "or under", "or below", "or fewer", "and under", "and below", "and less", "and lower", "-"];
const OR_MORE: [&str; 11] = [
    "or more",
    "or higher",
    "or over",
    "or above",
    "or greater",
    "or better",
    "and over",
    "and above",
    "and up",
    "and higher",
    "+",
];
/// How months start in the languages that spreadsheets most often speak.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec mär mrz mai okt dez fév avr jui aoû déc ene abr \
                      ago dic gen mag giu lug set ott mrt mei";
/// A spreadsheet's count of days, for the years 1982 to 2064.
const DAY_NUMBERS: RangeInclusive<i64> = 30_000..=60_000;

/// Whether a cell stands where a roll would: a range, or what a spreadsheet has made of one.
pub(super) fn is_roll(cell: &str) -> bool {
    read(cell).is_some() || is_date(cell)
}

pub(super) fn read(cell: &str) -> Option<Span> {
    let text =
        super::narrowed(cell).to_lowercase().replace(['–', '—', '−', '‐', '‑', '‒', '~', '…'], "-").replace("..", "-");
    let text = text.replace(" to ", "-").replace("--", "- -").replace('≤', "<=").replace('≥', ">=");
    let text = text.trim_matches(['(', ')', '[', ']', '*', ' ']).trim_end_matches(['.', ':', '%']);
    if let Some(whole) = part(text) {
        return Some(Span([whole].into_iter().collect()));
    }
    // "1/2" means the same as a pair of rolls and as the date that a spreadsheet makes of 1-2.
    if let Some((first, second)) = text.split_once('/') {
        let (first, second) = (number(first)?, number(second)?);
        return (first + 1 == second).then(|| Span::between(first, second));
    }
    let listed = text.replace(" and ", ",").replace(" or ", ",").replace(['&', ';'], ",").replace(",,", ",");
    listed.split(',').map(part).collect::<Option<_>>().map(Span)
}

fn part(text: &str) -> Option<RangeInclusive<i64>> {
    let text = text.trim();
    let before = |words: &[&str]| words.iter().find_map(|word| number(text.strip_suffix(word)?));
    let after = |words: &[&str]| words.iter().find_map(|word| number(text.strip_prefix(word)?));
    let below = || Some(after(&["<", "under", "below", "less than"])? - 1);
    let above = || Some(after(&[">", "over", "above", "more than"])? + 1);
    if let Some(high) = before(&OR_LESS).or(after(&["<=", "=<", "up to", "up-"])).or_else(below) {
        return Some(i64::MIN..=high);
    }
    if let Some(low) = before(&OR_MORE).or(after(&[">=", "at least"])).or_else(above) {
        return Some(low..=i64::MAX);
    }
    // A dash in first place is a minus sign.
    let Some((at, _)) = text.match_indices('-').find(|(at, _)| *at > 0) else {
        return number(text).map(|only| only..=only);
    };
    let (low, top) = (number(&text[..at])?, text[at + 1..].trim());
    let high = match top.strip_suffix('+').map_or_else(|| number(top), |top| number(top).map(|_| i64::MAX))? {
        // The top face of a d10 is marked 0, and of a d100 00.
        0 if low > 0 && top.len() == 1 && low < 10 => 10,
        0 if low > 0 && top.len() <= 2 && low < 100 => 100,
        0 if low > 0 => 1000,
        high => high,
    };
    (low <= high).then_some(low..=high)
}

/// A whole number, perhaps with the decimals that a spreadsheet gives it.
pub(super) fn number(text: &str) -> Option<i64> {
    let text = super::narrowed(text.trim()).replace('−', "-");
    if text.contains("E+") || text.contains("e+") {
        return text.parse::<f64>().ok()?.to_string().parse::<i32>().ok().map(i64::from);
    }
    let whole = [".0", ".00", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(&text);
    whole.parse::<i32>().ok().map(i64::from)
}

pub(super) fn is_date(cell: &str) -> bool {
    let text = cell.to_lowercase();
    let day = text.split_once(':').and_then(|(day, _)| day.rsplit_once([' ', 't'])).map_or(&*text, |(day, _)| day);
    let parts: Vec<&str> = day.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().filter(|part| part.len() <= 4 && number(part).is_some()).count();
    let is_month = |part: &&str| {
        MONTHS.split_whitespace().any(|month| part.starts_with(month) && part.chars().count() <= 4)
            || part.parse::<chrono::Month>().is_ok()
    };
    match (parts.len(), numbers) {
        (1, _) => number(day).is_some_and(|number| DAY_NUMBERS.contains(&number)),
        (2, 2) => day.contains('/') && read(day).is_none(),
        (3, 3) => read(day).is_none() && !day.contains([' ', ',']),
        (2 | 3, _) => numbers == parts.len() - 1 && parts.iter().any(is_month),
        _ => false,
    }
}
