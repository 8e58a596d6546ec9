//! Marks in rendered phrases. A name is marked, not printed, because its form depends on what was said
//! before; and the player's words are fenced off, so that nothing tidies them.

pub(super) const NAME: char = '\u{e000}';
pub(super) const NAME_END: char = '\u{e001}';
pub(super) const VERBATIM: char = '\u{e002}';
pub(super) const VERBATIM_END: char = '\u{e003}';
/// Follows a name that owns something, or stands between "my" and the name that it owns.
pub(super) const OWNS: char = '\u{e004}';

/// The name with this place in the cast.
pub(super) fn name(index: usize) -> String {
    format!("{NAME}{index}{NAME_END}")
}

pub(super) fn verbatim(text: &str) -> String {
    format!("{VERBATIM}{}{VERBATIM_END}", unmarked(text))
}

/// Text from the journal, which must not pass for a mark.
pub(super) fn unmarked(text: &str) -> String {
    text.replace(|c| (NAME..=OWNS).contains(&c), "")
}

pub(super) fn possessive(text: &str) -> String {
    match text.chars().last() {
        Some(NAME_END) => format!("{text}{OWNS}"),
        Some('s') => format!("{text}'"),
        _ => format!("{text}'s"),
    }
}

/// The places in the cast of the names that a text marks.
pub(super) fn names_in(text: &str) -> impl Iterator<Item = usize> {
    text.split(NAME).skip(1).filter_map(|rest| rest.split(NAME_END).next()?.parse().ok())
}
