//! The day on which a game was played.

use chrono::{Months, NaiveDate};

use crate::journal::Header;

/// A title's date that is older than this, when the game is typed up, is the day of the real battle.
const LONGEST_DELAY: Months = Months::new(10 * 12);
const FORMATS: [&str; 7] = ["%d %B %Y", "%B %d %Y", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y"];

/// The day that the journal was begun with, or else the one that its title gives beyond doubt, as 9/5/2026 does not.
pub(crate) fn day_played(header: &Header, title: &str) -> Option<NaiveDate> {
    header.played.or_else(|| day_in(title, header.created.date_naive()))
}

fn day_in(title: &str, typed: NaiveDate) -> Option<NaiveDate> {
    let words: Vec<&str> = title.split([' ', '(', ')']).filter(|word| !["", "of"].contains(word)).collect();
    // A comma may come before the year, but "Game 3, March 2026" gives no day.
    let spans = words.windows(1).chain(words.windows(3).filter(|three| !three[0].ends_with([',', ':', '.'])));
    let spans = spans.map(|span| span.iter().copied().map(bare).collect::<Vec<_>>().join(" "));
    let days = spans.flat_map(|span| FORMATS.map(|format| NaiveDate::parse_from_str(&span, format).ok())).flatten();
    // The player's day may be ahead of the clock's.
    let recent = typed.checked_sub_months(LONGEST_DELAY)?..=typed.succ_opt()?;
    let mut days = days.filter(|day| recent.contains(day));
    days.next().filter(|first| days.all(|other| other == *first))
}

/// "3rd," is "3".
fn bare(word: &str) -> &str {
    let word = word.trim_end_matches([',', '.', ':']);
    let figures = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    figures.filter(|figures| figures.parse::<u8>().is_ok()).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_gives_the_day_of_play_only_beyond_doubt() {
        for (title, day) in [
            ("Miller's Ford, 14 March 2026", Some("2026-03-14")),
            ("Club night (3rd of Feb 2026): Orks v Tau", Some("2026-02-03")),
            ("Orks v Tau, August 1st, 2025", Some("2025-08-01")),
            ("2026-03-14 Orks v Tau", Some("2026-03-14")),
            ("Dry Gulch 25/5/2026", Some("2026-05-25")),
            ("Dry Gulch 5/25/2026", Some("2026-05-25")),
            ("Dry Gulch 9/5/2026", None),
            ("Waterloo, 18 June 1815", None),
            ("Raid on Luna, 4 May 2187", None),
            ("Probe scenario, 14 March", None),
            ("Rematch of 1 May 2026, 8 May 2026", None),
            ("Big game, March 2026", None),
            ("Game 3, March 2026", None),
        ] {
            let found = day_in(title, "2026-12-01".parse().unwrap());
            assert_eq!(found.map(|day| day.to_string()).as_deref(), day, "{title}");
        }
    }
}
