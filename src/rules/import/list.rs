//! Lists in plain text: `1. An owl`, `3 - 4: An engine`, `Nothing (5-6)`, or just bullets.

use super::sheet::tidy;
use super::{Sheet, range};

/// No range is longer than this, in characters.
const LONGEST_RANGE: usize = 40;
const BULLETS: [&str; 4] = ["- ", "* ", "+ ", "• "];

/// The list, if the text is one. `only_leading` leaves numbers at the ends of lines to another reader.
pub(super) fn sheet(text: &str, only_leading: bool) -> Option<Sheet> {
    let filled = text.lines().filter(|line| !line.trim().is_empty()).count();
    let with = |split: fn(&str) -> Option<(String, String)>, least: usize| {
        let mut found = 0;
        let mut rows = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let plain = plain(line);
            let is_wrapped = line.starts_with([' ', '\t']) && found > 0;
            let (roll, result) = match split(&plain) {
                Some(row) => {
                    found += 1;
                    row
                }
                None if is_wrapped => (String::new(), plain),
                None => (plain, String::new()),
            };
            rows.push((number, vec![roll, result]));
        }
        (found >= least.max(2)).then(|| Sheet::new(rows))
    };
    let is_bullet = |line: &&str| BULLETS.iter().any(|bullet| line.trim_start().starts_with(bullet));
    let bullets = || {
        let items = (1..).zip(text.lines()).filter(|(_, line)| is_bullet(line));
        let rows: Vec<_> = items.zip(1..).map(|((at, line), n)| (at, vec![format!("{n}"), plain(line)])).collect();
        (rows.len() > 1 && rows.len() * 2 >= filled).then(|| Sheet::new(rows))
    };
    let counts_from_one = text.lines().any(|line| leading(&plain(line)).is_some_and(|(roll, _)| roll == "1"))
        && text.lines().filter(|line| line.trim_start().starts_with(['1', '2']) && line.contains(". ")).count() > 1;
    let least = if counts_from_one && !only_leading { 2 } else { filled.div_ceil(2) };
    with(leading, least).or_else(|| with(trailing, filled * 2 / 3).filter(|_| !only_leading)).or_else(bullets)
}

/// A line without Markdown's bullets, heading marks and bold.
fn plain(line: &str) -> String {
    let line = tidy(line).replace("**", "");
    let quoted = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let line = quoted.unwrap_or(&line);
    let line = BULLETS.iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line);
    line.trim_start_matches('#').trim().to_owned()
}

/// Splits after the longest start of the line that is a range.
pub(super) fn leading(line: &str) -> Option<(String, String)> {
    let line = line.strip_prefix(['(', '[']).unwrap_or(line);
    let is_stop = |c: char| " .):]=".contains(c);
    let mut ends: Vec<usize> =
        line.char_indices().take(LONGEST_RANGE).filter(|(_, c)| is_stop(*c)).map(|(at, _)| at).collect();
    // After "1." or "1)" comes the result, even if it starts with a number.
    let closed = |at: &usize| [". ", ") ", ": ", "] "].iter().any(|mark| line[*at..].starts_with(mark));
    ends.truncate(ends.iter().position(closed).map_or(ends.len(), |at| at + 1));
    ends.into_iter().rev().find_map(|end| {
        let (roll, rest) = line.split_at(end);
        let rest = rest.trim_start_matches(is_stop);
        let result = ["- ", "– ", "— ", "> "].iter().find_map(|dash| rest.strip_prefix(dash)).unwrap_or(rest);
        // In "3 - Rain" the dash is punctuation, not "3 or less".
        let is_roll = range::is_roll(roll) && !roll.ends_with(['-', '–', '—', ',']);
        let is_open = roll.ends_with('-') && !roll.ends_with(" -") && range::is_roll(roll);
        ((is_roll || is_open) && !result.is_empty()).then(|| (roll.to_owned(), result.to_owned()))
    })
}

/// Splits before the longest end of the line that is a range.
fn trailing(line: &str) -> Option<(String, String)> {
    let line = line.trim_end_matches([')', ']']);
    let starts = line.char_indices().rev().take(LONGEST_RANGE).filter(|(_, c)| " ([".contains(*c));
    let splits = starts.map(|(at, _)| (&line[at + 1..], line[..at].trim_end_matches([' ', ':', '.', '-', '–'])));
    let is_row = |(roll, result): &(&str, &str)| {
        range::is_roll(roll) && !roll.starts_with(['-', '–']) && result.contains(char::is_alphabetic)
    };
    splits.filter(is_row).last().map(|(roll, result)| (roll.to_owned(), result.to_owned()))
}
