//! The shorthand for what is drawn on a photo: `red arrow 10,20 40,50 label 50,50 "The ford"`.

use crate::error::{Error, Result};
use crate::event::{Ink, Mark};
use crate::referee::{Words, in_quotes};
use crate::text::excerpt;

const NONE: &str = "none";
const HINT: &str =
    "type it as in `photo mark 57 red arrow 10,20 40,50 label 50,50 \"The ford\"`, or `photo mark 57 none`";

/// A colour holds until the next.
pub(super) fn read(text: &str) -> Result<Vec<Mark>> {
    if text.eq_ignore_ascii_case(NONE) {
        return Ok(Vec::new());
    }
    let (mut words, mut marks, mut ink) = (Words::new(text), Vec::new(), Ink::Yellow);
    while let Some(word) = words.next() {
        let mut next =
            || words.next().ok_or_else(|| Error::input(format_args!("the {word} is unfinished")).with_hint(HINT));
        match word.to_lowercase().as_str() {
            "arrow" => marks.push(Mark::Arrow { from: next()?.parse()?, to: next()?.parse()?, ink }),
            "label" => marks.push(Mark::Label { at: next()?.parse()?, text: next()?, ink }),
            colour => {
                let unknown = || Error::input(format_args!("`{}` is no arrow, label or colour", excerpt(colour)));
                ink = Ink::ALL.into_iter().find(|ink| ink.word() == colour).ok_or_else(|| unknown().with_hint(HINT))?;
            }
        }
    }
    if marks.is_empty() {
        return Err(Error::input("there is nothing to draw").with_hint(HINT));
    }
    Ok(marks)
}

pub(super) fn spelt(marks: &[Mark]) -> String {
    let spell = |mark: &Mark| match mark {
        Mark::Arrow { from, to, ink } => format!("{} arrow {from} {to}", ink.word()),
        Mark::Label { at, text, ink } => format!("{} label {at} {}", ink.word(), in_quotes(text)),
    };
    if marks.is_empty() { NONE.to_owned() } else { marks.iter().map(spell).collect::<Vec<_>>().join(" ") }
}
