//! Cuts text into sentences, and sentences into words, numbers and marks.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::lexicon::{Form, lexicon, with_s};
use crate::text::Id;

const APOSTROPHES: [char; 3] = ['\'', '’', '`'];
const QUOTES: [char; 3] = ['"', '“', '”'];
const DASHES: [char; 4] = ['-', '−', '–', '—'];
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 20] = [
    "k.o", "v", "mr", "mrs", "dr", "st", "sgt", "lt", "cpl", "capt", "col", "gen", "maj", "pvt", "pte", "vs", "no",
    "mk", "obj", "approx",
];
/// A bracket that closes within this many characters keeps its sentence whole.
const LONGEST_ASIDE: usize = 30;
/// A sentence that begins so only goes on from the one before.
const ECHOES: [&str; 6] = ["So is ", "So are ", "So does ", "So do ", "So did ", "So was "];
const CARDINALS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const ORDINALS: [&str; 20] = [
    "zeroth",
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
];
/// Each takes -y as a cardinal, and -ieth as an ordinal.
const TENS: [&str; 8] = ["twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number(i64),
    Ordinal(i64),
    /// A decimal, or a number too large to hold.
    Inexact,
    Mark(char),
    /// The `'s` of "Edda's" and "it's".
    Clitic,
    Quoted,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    /// In lower case, and without accents.
    pub text: Id,
    pub kind: Kind,
    /// Where it stands in the sentence, in bytes.
    pub span: Range<usize>,
    /// No space comes before it.
    pub glued: bool,
    pub capital: bool,
}

impl Token {
    pub fn number(&self) -> Option<i64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.kind, Kind::Mark(_))
    }
}

/// The sentences of a text, each with its closing mark.
pub(crate) fn sentences(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let (mut start, mut word_start, mut in_quotes) = (0, 0, false);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        in_quotes = if QUOTES.contains(&c) { at == word_start } else { in_quotes };
        let word = &text[word_start..at];
        let is_abbreviation = || {
            let is_aimed_at =
                [" on ", " at ", " v ", " by ", "> "].iter().any(|before| text[..word_start].ends_with(before));
            let is_initial = word.len() == 1
                && word.starts_with(char::is_uppercase)
                && (word_start == start || is_aimed_at && word > "F");
            let is_cut_name = word.starts_with(char::is_uppercase)
                && !word.ends_with(')')
                && (word.len() < 5 || word.contains(char::is_lowercase))
                && (word.len() < 5 || word.len() < 7 && !lexicon().knows(&word.to_lowercase()));
            // "Bav. Gren. fail".
            let next = text[end..].trim_start().split(' ').next().unwrap_or_default();
            let is_chained = is_cut_name
                && word.len() < 5
                && word_start == start
                && next.len() < 6
                && next.ends_with('.')
                && text[end..].trim().len() > next.len();
            let runs_on = is_cut_name || lexicon().spelt_out(word).is_some() || ["cas", "k"].contains(&word);
            let is_attack = |verb: &str| lexicon().verbs(verb).any(|(verb, _)| verb.kind.is_attack());
            // "Btty. B", "21st Ga. -1", "W. Va.".
            let is_in_name = is_cut_name
                && word.len() < 5
                && !lexicon().knows(&word.to_lowercase())
                && (next.len() == 1
                    && !["A", "I"].contains(&next)
                    && word.len() > 2
                    && word.contains(char::is_lowercase)
                    && lexicon().spelt_out(&word.to_lowercase()).is_some()
                    || next.starts_with('-') && next.len() > 1
                    || word.len() == 1 && next.len() == 3 && next.ends_with('.'));
            is_in_name
                || is_initial
                || is_chained
                || lexicon().spelt_out(word).is_some_and(is_attack)
                || lexicon().spelt_out(word).is_some() && ["by", "vs"].contains(&next)
                || runs_on
                    && text[end..].trim_start().starts_with(char::is_lowercase)
                    && text.contains(char::is_uppercase)
                || ABBREVIATIONS.iter().any(|short| short.eq_ignore_ascii_case(word))
        };
        let is_echoed = || ECHOES.iter().any(|echo| text[end..].trim_start().starts_with(echo));
        // "wounds Vex?! 1 damage".
        let is_amazed = matches!(c, '!' | '?')
            && word.ends_with('?')
            && text[end..].trim_start().starts_with(|c: char| c.is_ascii_digit());
        let closes = matches!(c, '!' | '?') && !is_amazed || (c == '.' && !is_abbreviation() && !is_echoed());
        let is_bracketed = || {
            text[start..at].rfind('(') > text[start..at].rfind(')')
                && text[end..].chars().take(LONGEST_ASIDE).any(|c| c == ')')
        };
        if c == '\n' || (closes && !in_quotes && !is_bracketed() && text[end..].starts_with(char::is_whitespace)) {
            found.push(text[start..end].trim());
            start = end;
        }
        if c.is_whitespace() {
            word_start = end;
        }
    }
    found.push(text[start..].trim());
    found.retain(|sentence| !sentence.is_empty());
    found
}

pub(crate) fn tokens(text: &str) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let glued = at > 0 && !text[..at].ends_with(char::is_whitespace);
        let (length, kind) = scan(&text[at..], first, found.last().filter(|_| glued));
        let typed = &text[at..at + length];
        if let Some(kind) = kind {
            // A word that is shouted is no name.
            let is_shouted =
                length > 2 && !typed.contains(char::is_lowercase) && lexicon().knows(&typed.to_lowercase());
            let text = match kind {
                Kind::Word if typed == "US" && text.contains(char::is_lowercase) => "usa".into(),
                // The Royal Navy, where "rn" is "right now".
                Kind::Word if typed == "RN" => "british".into(),
                // Force morale, where "fm" is "from".
                Kind::Word if typed == "FM" && text.contains(char::is_lowercase) => "morale".into(),
                // High explosive.
                Kind::Word if typed == "HE" && text.contains(char::is_lowercase) => "weapon".into(),
                Kind::Word => unfolded(typed).unwrap_or_else(|| folded(typed)),
                _ => typed.to_lowercase().into(),
            };
            push(
                &mut found,
                Token { text, kind, span: at..at + length, glued, capital: first.is_uppercase() && !is_shouted },
            );
        }
        at += length;
    }
    found
}

/// The length of what `rest` begins with, and its kind unless it is to be skipped. `before` touches it.
fn scan(rest: &str, first: char, before: Option<&Token>) -> (usize, Option<Kind>) {
    let after = &rest[first.len_utf8()..];
    let after_word = before.is_some_and(|token| token.kind == Kind::Word);
    let after_number = before.is_some_and(|token| token.number().is_some());
    let after_letters =
        before.is_some_and(|token| token.text.ends_with(char::is_alphabetic) && token.number().is_some());
    let joins_words = (after_word || after_letters && first == '-') && after.starts_with(char::is_alphabetic);
    let kind = match first {
        '0'..='9' => return scan_number(rest),
        _ if rest.get(..3).is_some_and(|start| {
            ["n/e", "k.o", "k/o", "w/d", "f2f", "h2h"].iter().any(|own| start.eq_ignore_ascii_case(own))
        }) =>
        {
            return (3, Some(Kind::Word));
        }
        _ if rest.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("k.i.a")) => return (5, Some(Kind::Word)),
        _ if first.is_alphabetic() => return (word_length(rest), Some(Kind::Word)),
        _ if APOSTROPHES.contains(&first) && before.is_some() && is_lone_s(after) => {
            return (first.len_utf8() + 1, Some(Kind::Clitic));
        }
        _ if APOSTROPHES.contains(&first) => before.filter(|token| token.text.ends_with('s')).map(|_| Kind::Clitic),
        _ if QUOTES.contains(&first) && after_number => Some(Kind::Mark('"')),
        _ if QUOTES.contains(&first) => {
            let close = after.char_indices().find(|(_, c)| QUOTES.contains(c));
            return close.map_or((first.len_utf8(), None), |(at, c)| {
                (first.len_utf8() + at + c.len_utf8(), Some(Kind::Quoted))
            });
        }
        '-' | '=' if after.starts_with('>') => return (2, Some(Kind::Mark('>'))),
        '-' if joins_words => None,
        '/' if before.is_some_and(|token| token.text == "with") => None,
        '—' => Some(Kind::Mark(',')),
        _ if DASHES.contains(&first) => Some(Kind::Mark('-')),
        '→' => Some(Kind::Mark('>')),
        '(' | ')' | '[' | ']' | '…' | '|' => Some(Kind::Mark(',')),
        '.' if after.starts_with('.') || joins_words => Some(Kind::Mark(',')),
        ',' | ';' | ':' | '+' | '&' | '/' | '=' | '?' | '>' | '@' | '%' | '~' | '×' => Some(Kind::Mark(first)),
        _ if first.is_numeric() => Some(Kind::Inexact),
        _ => None,
    };
    (first.len_utf8(), kind)
}

fn is_lone_s(text: &str) -> bool {
    text.strip_prefix(['s', 'S']).is_some_and(|after| !after.starts_with(char::is_alphabetic))
}

fn word_length(rest: &str) -> usize {
    let goes_on = |at: usize, c: char| {
        let after = &rest[at + c.len_utf8()..];
        let is_inside = APOSTROPHES.contains(&c) && after.starts_with(char::is_alphabetic) && !is_lone_s(after);
        c.is_alphabetic() || is_inside || unicode_normalization::char::is_combining_mark(c)
    };
    rest.char_indices().find(|(at, c)| !goes_on(*at, *c)).map_or(rest.len(), |(at, _)| at)
}

fn scan_number(rest: &str) -> (usize, Option<Kind>) {
    let digits = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let mut length = digits(rest);
    // Hexes along a path: "1016-0916".
    while length % 5 == 4 && rest[length..].strip_prefix('-').is_some_and(|hex| digits(hex) == 4) {
        length += 5;
    }
    if length > digits(rest) {
        return (length, Some(Kind::Quoted));
    }
    while rest[length..].strip_prefix(',').is_some_and(|group| digits(group) == 3) {
        length += 4;
    }
    if let Some(decimals) = rest[length..].strip_prefix('.').map(digits).filter(|count| *count > 0) {
        return (length + 1 + decimals, Some(Kind::Inexact));
    }
    let Ok(number) = rest[..length].replace(',', "").parse::<i32>() else { return (length, Some(Kind::Inexact)) };
    let suffix = &rest[length..length + word_length(&rest[length..])];
    match ["st", "nd", "rd", "th"].iter().any(|ending| ending.eq_ignore_ascii_case(suffix)) {
        true => (length + 2, Some(Kind::Ordinal(number.into()))),
        false => (length, Some(Kind::Number(number.into()))),
    }
}

/// Without its apostrophe, "she'll" would be a shell.
fn unfolded(word: &str) -> Option<Id> {
    let (stem, ending) = word.split_once(APOSTROPHES)?;
    let stem = stem.to_lowercase();
    let is_pronoun = ["i", "we", "you", "he", "she", "they", "it", "that"].contains(&stem.as_str());
    match ending {
        "ll" => Some(format!("{stem} will").into()),
        "d" if is_pronoun => Some(format!("{stem} would").into()),
        _ => None,
    }
}

pub(crate) fn folded(word: &str) -> Id {
    if word.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
        return word.to_ascii_lowercase().into();
    }
    word.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Adds a token, spelling out abbreviations and reading numbers that are written as words.
fn push(found: &mut Vec<Token>, token: Token) {
    if token.kind != Kind::Word {
        return found.push(token);
    }
    let is_code = token.glued && found.last().is_some_and(|last| last.number().is_some()) && token.text.len() == 1;
    let spelt_out = match token.text.as_str() {
        "w" if is_code => Some("wounds"),
        "in" if token.glued && found.last().is_some_and(|last| last.number().is_some()) => Some("inch"),
        "twice" => Some("two times"),
        "thrice" => Some("three times"),
        // "M10s", "double 1s".
        "s" if is_code => return found.last_mut().into_iter().for_each(|last| last.span.end = token.span.end),
        word => lexicon().spelt_out(word),
    };
    let plural = || Some(with_s(lexicon().spelt_out(token.text.strip_suffix('s').filter(|stem| stem.len() > 2)?)?));
    let other = || {
        if lexicon().knows(&token.text) {
            None
        } else {
            plural()
                .filter(|word| lexicon().knows(word) || !lexicon().knows(word.trim_end_matches('s')))
                .or_else(|| undrawled(&token.text))
                .or_else(|| irregular_past(&token.text))
        }
    };
    for text in spelt_out.map(str::to_owned).or_else(other).as_deref().unwrap_or(&token.text).split(' ') {
        // "t seventy twos".
        let follows_tens = found.last().is_some_and(|last| last.text.ends_with("ty") && last.number().is_some());
        let plural = || number_named(text.strip_suffix('s').filter(|_| follows_tens)?);
        let kind = number_named(text).or_else(plural).unwrap_or(Kind::Word);
        let tens = found.last_mut().filter(|last| last.text.ends_with("ty") && last.number().is_some());
        match (tens, kind) {
            (Some(tens), Kind::Number(units @ 1..=9) | Kind::Ordinal(units @ 1..=9)) => {
                let sum = tens.number().unwrap_or_default() + units;
                tens.kind = if kind == Kind::Number(units) { Kind::Number(sum) } else { Kind::Ordinal(sum) };
                tens.text = sum.to_string().into();
                tens.span.end = token.span.end;
            }
            _ => found.push(Token { text: text.into(), kind, ..token.clone() }),
        }
    }
}

/// "winned" is "won".
fn irregular_past(word: &str) -> Option<String> {
    let stem = word.strip_suffix("ed").filter(|stem| stem.len() > 2)?;
    let spellings = [stem.to_owned(), format!("{stem}e"), stem.chars().take(stem.chars().count() - 1).collect()];
    spellings
        .iter()
        .find(|verb| lexicon().is_regular_past(word, verb))
        .and_then(|verb| lexicon().conjugate(verb, Form::Past))
}

/// "nooo" is "no".
fn undrawled(word: &str) -> Option<String> {
    let mut letters: Vec<char> = word.chars().collect();
    letters.windows(3).find(|run| run[0] == run[1] && run[1] == run[2] && run[0] != 'i')?;
    letters.dedup();
    // A wail denies nothing.
    Some(if letters == ['n', 'o'] { "alas".to_owned() } else { letters.into_iter().collect() })
}

fn number_named(word: &str) -> Option<Kind> {
    let place = |names: &[&str], word: &str| names.iter().position(|name| *name == word).map(|place| place as i64);
    let tens = |ending| Some(20 + 10 * place(&TENS, word.strip_suffix(ending)?)?);
    let cardinal = place(&CARDINALS, word).or_else(|| tens("y"));
    let ordinal = || place(&ORDINALS, word).or_else(|| tens("ieth"));
    let inexact = || ["hundred", "thousand"].contains(&word).then_some(Kind::Inexact);
    cardinal.map(Kind::Number).or_else(|| ordinal().map(Kind::Ordinal)).or_else(inexact)
}
