//! Splits a typed line into words. Double quotes hold a name together; apostrophes are just letters.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::text::MINUSES;

/// The longest line that can be typed, in bytes.
const LONGEST_LINE: usize = 20_000;
const QUOTES: [char; 3] = ['"', '“', '”'];

pub(crate) fn refuse_overlong(line: &str) -> Result<()> {
    if line.len() > LONGEST_LINE {
        return Err(Error::input(format_args!("a line can be at most {LONGEST_LINE} bytes long")));
    }
    Ok(())
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<'a> {
    rest: &'a str,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line.trim() }
    }

    /// All that is still unread, exactly as typed.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn peek(&self) -> Option<String> {
        self.clone().next()
    }

    pub fn next_is_quoted(&self) -> bool {
        self.rest.starts_with(QUOTES)
    }

    /// Takes all that is unread as one name, without the quotes if it has them.
    pub fn name(&mut self) -> String {
        let mut words = *self;
        let name = words.next().filter(|_| words.rest.is_empty()).unwrap_or_else(|| self.rest.to_owned());
        self.rest = "";
        name
    }

    /// Splits at the first `=` that stands alone, into a command and its answers.
    pub fn split_answers(self) -> (Self, Self) {
        let mut after = self;
        loop {
            let (before, quoted) = (&self.rest[..self.rest.len() - after.rest.len()], after.next_is_quoted());
            match after.next() {
                Some(word) if word == "=" && !quoted => return (Self::new(before), after),
                Some(_) => {}
                None => return (self, after),
            }
        }
    }
}

impl Iterator for Words<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        if self.rest.is_empty() {
            return None;
        }
        let mut word = String::new();
        let mut chars = self.rest.chars();
        let mut in_quotes = false;
        while let Some(c) = chars.next() {
            match (QUOTES.contains(&c), in_quotes) {
                (true, true) if chars.as_str().starts_with(c) => word.extend(chars.next()),
                (true, true) => in_quotes = false,
                // Anywhere else a quote is a mark for inches.
                (true, false) if word.is_empty() || word.ends_with('=') => in_quotes = true,
                (_, false) if c.is_whitespace() => break,
                _ => word.push(c),
            }
        }
        self.rest = chars.as_str().trim_start();
        Some(word)
    }
}

pub(super) fn is_signed(word: &str) -> bool {
    word.starts_with('+') || word.starts_with(MINUSES)
}

/// `text` in quotes, so that it reads back as one word.
pub(crate) fn in_quotes(text: &str) -> String {
    let doubled = text.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(QUOTES.contains(&c))));
    format!("\"{}\"", doubled.collect::<String>())
}

/// `text` as one word, in quotes only if it needs them.
pub(super) fn as_word(text: &str) -> Cow<'_, str> {
    let plain = !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c == '=' || QUOTES.contains(&c));
    if plain { Cow::Borrowed(text) } else { Cow::Owned(in_quotes(text)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words_but_inches_and_apostrophes_do_not() {
        let words: Vec<_> = Words::new(r#" a "1 Section" gun=“MG 42” 12" O'Neil's "#).collect();
        assert_eq!(words, ["a", "1 Section", "gun=MG 42", "12\"", "O'Neil's"]);
    }

    #[test]
    fn any_name_reads_back() {
        for name in ["plain", "two words", "the \"Desert Rats\"", "\"", "a = b", "“x”", ""] {
            assert_eq!(Words::new(&as_word(name)).collect::<Vec<_>>(), [name]);
        }
    }

    #[test]
    fn only_a_lone_equals_sign_starts_the_answers() {
        let (command, answers) = Words::new(r#"x a=1 "=" = 3 4"#).split_answers();
        assert_eq!((command.rest(), answers.rest()), (r#"x a=1 "=""#, "3 4"));
    }
}
