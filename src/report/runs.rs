//! A text as formats set it: in paragraphs, each made of upright and italic runs.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use crate::text::printable;

/// A stretch of a paragraph that is all upright or all italic.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Run {
    pub text: String,
    pub italic: bool,
}

const BREAKS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

/// Text on one line, with no control characters.
pub(super) fn line(text: &str) -> String {
    lines(text).join(" ")
}

/// The paragraphs of a text: each line that is not blank, with no control characters.
pub(super) fn lines(text: &str) -> Vec<String> {
    text.split(BREAKS).map(|line| printable(line).trim().to_owned()).filter(|line| !line.is_empty()).collect()
}

/// The same paragraphs, with `emphasis` (ranges of bytes) in italics.
pub(crate) fn paragraphs(text: &str, emphasis: &[Range<usize>]) -> Vec<Vec<Run>> {
    let marked = |(at, c): (usize, char)| (c, emphasis.iter().any(|range| range.contains(&at)));
    let mut letters: Vec<(char, bool)> = text.char_indices().map(marked).collect();
    // Markdown is sure to read italics only between spaces.
    for word in letters.chunk_by_mut(|a, b| !a.0.is_whitespace() && !b.0.is_whitespace()) {
        let italic = word.iter().any(|(_, italic)| *italic);
        word.iter_mut().for_each(|letter| letter.1 = italic);
    }
    letters.split(|(c, _)| BREAKS.contains(c)).map(runs).filter(|runs| !runs.is_empty()).collect()
}

fn runs(letters: &[(char, bool)]) -> Vec<Run> {
    let (mut runs, mut gap) = (Vec::<Run>::new(), String::new());
    for &(c, italic) in letters {
        if c.is_whitespace() {
            gap.push(c);
            continue;
        }
        let gap = std::mem::take(&mut gap);
        match runs.last_mut() {
            None => runs.push(Run { text: c.into(), italic }),
            Some(last) if last.italic == italic => last.text.extend(gap.chars().chain([c])),
            Some(last) if italic => {
                last.text += &gap;
                runs.push(Run { text: c.into(), italic });
            }
            Some(_) => runs.push(Run { text: format!("{gap}{c}"), italic }),
        }
    }
    runs.into_iter().map(|run| Run { text: printable(&run.text).into_owned(), ..run }).collect()
}
