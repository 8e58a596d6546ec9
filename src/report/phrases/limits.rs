//! How much a template may ask for. A journal from someone else can carry phrases, so none may run long or fill the memory.

use std::fmt;

use minijinja::Environment;
use minijinja::machinery::{Token, tokenize};

use super::File;
use crate::collections::HashMap;

/// The most steps that one wording may take. MiniJinja also counts one for every 64 bytes that it makes.
pub(super) const MOST_STEPS: u64 = 20_000;
/// In bytes: what one wording, or one value in it, may print.
pub(super) const LONGEST_TEXT: usize = 50_000;
/// How deep the lists that are printed may lie in one another.
pub(super) const DEEPEST_LIST: usize = 8;
/// In bytes: an HTML template, or all the wordings of a file with their terms put in.
const LARGEST_SOURCE: usize = 1_000_000;
const MOST_TERMS: usize = 1000;
/// The most words and signs in one tag. A run of them nests as deep as it is long, and so could overflow the stack.
const LONGEST_TAG: usize = 1000;

pub(in crate::report) fn refuse_endless(source: &str, environment: &Environment) -> Result<(), String> {
    if source.len() > LARGEST_SOURCE {
        return Err(format!("it is over {} MB", LARGEST_SOURCE / 1_000_000));
    }
    let mut length = 0;
    for (token, _) in tokenize(source, false, environment.syntax().clone()).map_while(Result::ok) {
        match token {
            Token::VariableStart | Token::BlockStart => length = 0,
            Token::Str(_) | Token::String(_) | Token::Int(_) | Token::Comma | Token::Colon => {}
            _ if length < LONGEST_TAG => length += 1,
            _ => return Err(format!("one tag has over {LONGEST_TAG} words and signs")),
        }
    }
    Ok(())
}

impl File {
    /// A small file can name a long term many times, so its wordings are measured before any is spelt out.
    pub(in crate::report) fn refuse_oversized(&self) -> Result<(), String> {
        if self.terms.iter().count() > MOST_TERMS {
            return Err(format!("there are over {MOST_TERMS} terms"));
        }
        let lengths: HashMap<&str, usize> = self.terms.iter().map(|(name, text)| (name.as_str(), text.len())).collect();
        let phrases = || self.phrases().into_iter().flat_map(|(_, phrases)| phrases);
        let conditions = self.beat.iter().map(|rule| &rule.when).chain(phrases().map(|phrase| &phrase.when));
        let wordings = phrases().flat_map(|phrase| &phrase.say.0).chain(conditions.flatten());
        let mut size = 0;
        for piece in wordings.flat_map(|wording| self.pieces(wording)) {
            // A term can also be named as a variable is.
            let words = piece.split(|c: char| !c.is_alphanumeric() && c != '_');
            size = words
                .filter_map(|word| lengths.get(word))
                .fold(size + piece.len(), |sum, more| sum.saturating_add(*more));
            if size > LARGEST_SOURCE {
                return Err(format!(
                    "with their terms put in, the wordings come to over {} MB",
                    LARGEST_SOURCE / 1_000_000
                ));
            }
        }
        Ok(())
    }
}

/// Text that refuses to grow past [`LONGEST_TEXT`].
#[derive(Default)]
pub(super) struct ShortText(pub String);

impl fmt::Write for ShortText {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if self.0.len() + more.len() > LONGEST_TEXT {
            return Err(fmt::Error);
        }
        self.0.push_str(more);
        Ok(())
    }
}
