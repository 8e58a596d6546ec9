//! Small helpers for names and English, used by every layer.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::error::{Error, Result};

/// The name of a unit, side, stat, card or key. Cheap to clone.
pub(crate) type Id = smol_str::SmolStr;

/// `==` for short names. A simulation compares millions, and this spares each a call to the system's `memcmp`.
#[inline]
pub(crate) fn is_same(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(|(own, theirs)| own == theirs)
}

/// What keyboards and word processors make of a minus sign.
pub(crate) const MINUSES: [char; 6] = ['-', '−', '–', '—', '‐', '‑'];

pub(crate) fn with_plain_minus(word: &str) -> String {
    word.replace(MINUSES, "-")
}

/// A word in lower case, and spelt one way whichever keyboard it came from. `İ` becomes a plain `i`.
pub(crate) fn lowered(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let lower = with_plain_minus(&word.to_lowercase()).replace("i\u{307}", "i").replace('’', "'");
    let has_loose_accent = lower.contains(|c: char| is_combining_mark(c) && !c.is_alphanumeric());
    if has_loose_accent { lower.nfc().collect() } else { lower }
}

/// "a", "a and b", "a, b and c", with `joiner` in place of "and".
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>, joiner: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joiner} {last}", items.join(", ")) }
}

/// "1 move", "3 moves". Prints lazily, so that a simulation never pays for it.
pub(crate) fn counted<'a>(count: i64, one: &'a str, many: &'a str) -> impl Display + 'a {
    std::fmt::from_fn(move |f| write!(f, "{count} {}", if count == 1 { one } else { many }))
}

/// A name such as "Walt K." brings its own.
/// With one space for each run of spaces and line breaks, and none at either end.
pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(crate) fn with_full_stop(sentence: String) -> String {
    if sentence.ends_with('.') { sentence } else { sentence + "." }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_uppercase().chain(chars).collect())
}

/// Text that is safe to print: control characters, and so terminal escapes, become visible.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let unsafe_char =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(unsafe_char) {
        return Cow::Borrowed(text);
    }
    let replace = |c| match c {
        '\t' => ' ',
        c if unsafe_char(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    Cow::Owned(text.chars().map(replace).collect())
}

/// The start of something typed, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// The names that `word` could stand for: the one it equals, or else all that it begins.
pub(crate) fn candidates<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let word = lowered(word);
    let mut begun = Vec::new();
    for name in names {
        let lower = lowered(name);
        if lower == word {
            return vec![name];
        }
        if !word.is_empty() && lower.starts_with(&word) && !begun.contains(&name) {
            begun.push(name);
        }
    }
    begun
}

/// Where `word` stands in `text`, other than inside a longer one.
pub(crate) fn whole_words(text: &str, word: &str) -> impl Iterator<Item = usize> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let is_whole = move |at: &usize| {
        let runs_in = word.starts_with(is_letter) && text[..*at].ends_with(is_letter);
        let runs_on = word.ends_with(is_letter) && text[at + word.len()..].starts_with(is_letter);
        !word.is_empty() && !runs_in && !runs_on
    };
    text.match_indices(word).map(|(at, _)| at).filter(is_whole)
}

/// The name that `word` is most likely a slip for.
pub(crate) fn near_miss<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let slips_allowed = (word.chars().count() / 3).min(2);
    names
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|(slips, _)| *slips <= slips_allowed)
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, name)| name)
}

/// The one name that `word` equals or begins. `what` is the kind of thing, as in "unit".
pub(crate) fn resolve<'a>(what: &str, word: &str, names: impl IntoIterator<Item = &'a str>) -> Result<&'a str> {
    const MOST_LISTED: usize = 16;
    let names: Vec<&str> = names.into_iter().collect();
    let found = candidates(word, names.iter().copied());
    let word = excerpt(word);
    match found[..] {
        [name] => Ok(name),
        [] => {
            let error = Error::input(format_args!("there is no {what} `{word}`"));
            Err(match near_miss(&word, names.iter().copied()) {
                Some(name) => error.with_hint(format_args!("did you mean `{name}`?")),
                None if names.is_empty() => error,
                None if names.len() <= MOST_LISTED => error.with_hint(format_args!("try {}", list(&names, "or"))),
                None => error.with_hint(format_args!("try {}, …", names[..MOST_LISTED].join(", "))),
            })
        }
        _ => Err(Error::input(format_args!("`{word}` could be {}", list(&found, "or")))
            .with_hint(format_args!("type more of the {what}'s name"))),
    }
}

/// Text from a file as players save it: by its BOM, else UTF-8, else Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        None => encoding_rs::WINDOWS_1252,
    };
    encoding.decode_with_bom_removal(bytes).0.into_owned()
}

/// The first sixteen hex digits of a hash.
pub(crate) fn short_hex(hash: &[u8]) -> [u8; 16] {
    std::array::from_fn(|digit| {
        let byte = hash[digit / 2];
        b"0123456789abcdef"[usize::from(if digit % 2 == 0 { byte >> 4 } else { byte & 15 })]
    })
}

/// Whether `text` is safe to type anywhere in a line: one word, in lower case.
pub(crate) fn is_one_word(text: &str) -> bool {
    let fits = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || "-_.'".contains(c) || is_combining_mark(c);
    text.starts_with(char::is_alphanumeric) && text.chars().all(fits)
}

/// A cell that a spreadsheet would run as a formula gets the apostrophe that makes it text.
pub(crate) fn csv_row<'a>(cells: impl IntoIterator<Item = &'a str>) -> Result<String> {
    let inert = |cell| {
        let cell = printable(cell).replace('\n', " ");
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<i64>().is_err();
        if is_formula { format!("'{cell}") } else { cell }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(inert)).map_err(Error::input)?;
    let bytes = writer.into_inner().map_err(Error::input)?;
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_name_beats_the_longer_names_that_it_begins() {
        assert_eq!(resolve("unit", "R1", ["r10", "r1", "r11"]).unwrap(), "r1");
        assert_eq!(resolve("unit", "ri", ["rifles", "raiders"]).unwrap(), "rifles");
    }

    #[test]
    fn a_slip_is_suggested_and_never_corrected() {
        let error = resolve("unit", "rilfes", ["rifles", "raiders"]).unwrap_err();
        assert_eq!(error.hint(), Some("did you mean `rifles`?"));
        let error = resolve("unit", "r", ["rifles", "raiders"]).unwrap_err();
        assert_eq!(error.message(), "`r` could be rifles or raiders");
    }

    #[test]
    fn escapes_cannot_reach_a_terminal() {
        assert_eq!(printable("a\x1b[2J\tb\n"), "a\u{fffd}[2J b\n");
    }

    #[test]
    fn files_decode_however_they_were_saved() {
        assert_eq!(decode(b"\xef\xbb\xbfFlu\xc3\x9f"), "Fluß");
        assert_eq!(decode(b"Flu\xdf"), "Fluß");
        assert_eq!(decode(b"\xff\xfeF\0\xdf\0"), "Fß");
    }
}
