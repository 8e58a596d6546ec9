//! From marked text to sentences, with names, pronouns, capitals and tidy stops.

use super::Voice;
use crate::report::chronicle::Cast;
use crate::report::marks::{self, NAME, NAME_END, OWNS, VERBATIM, VERBATIM_END};
use crate::text::capitalised;

/// Words whose stop does not end a sentence.
const ABBREVIATIONS: [&str; 8] = ["Mr.", "Mrs.", "St.", "Lt.", "Sgt.", "Cpl.", "Capt.", "No."];

/// A wording that is ready to be said.
#[derive(Default)]
pub(super) struct Utterance {
    pub sentences: Vec<String>,
    /// Each sentence without its capital, if words may go before it.
    pub uncapitalised: Vec<Option<String>>,
    pub named: Vec<usize>,
    pub subject: Option<usize>,
}

impl Voice<'_> {
    /// Puts names for marks, tidies the spaces, and splits the text into sentences with capitals.
    pub(super) fn prepare(&self, text: &str, cast: &Cast, is_prose: bool) -> Utterance {
        let mut utterance = Utterance { subject: self.subject.filter(|_| is_prose), ..Utterance::default() };
        let (mut sentence, mut names) = (String::new(), Vec::new());
        let mut chars = text.chars().chain([' ']).peekable();
        let (mut has_own_capital, mut in_full) = (false, 0);
        while let Some(c) = chars.next() {
            if sentence.is_empty() {
                has_own_capital = c.is_uppercase();
            }
            match c {
                NAME => {
                    let digits: String = chars.by_ref().take_while(|c| *c != NAME_END).collect();
                    let owns = chars.next_if_eq(&OWNS).is_some();
                    let Some((place, name)) = digits.parse().ok().and_then(|n| Some((n, cast.names.get(n)?))) else {
                        continue;
                    };
                    let is_known =
                        |own: &usize| !is_prose || self.introduced.contains(own) || utterance.named.contains(own);
                    if in_full == 0 {
                        // "Lieutenant Grab and Harsh" would rob one of his rank, so a list is all in one form.
                        let list: Vec<usize> = [place].into_iter().chain(rest_of_list(chars.clone())).collect();
                        in_full = if list.iter().all(is_known) { 0 } else { list.len() };
                    }
                    let noun = if in_full == 0 { &name.short } else { &name.full };
                    // "My" and "Dan's" take the place of an article.
                    let is_owned = sentence.ends_with(OWNS);
                    sentence = sentence.replace(OWNS, " ");
                    let noun = &noun.strip_prefix("the ").filter(|_| is_owned).unwrap_or(noun).to_owned();
                    in_full = in_full.saturating_sub(1);
                    let [subject, _, possessive, ..] = name.pronoun.forms();
                    let is_listed = matches!(chars.peek(), Some(',')) || chars.clone().take(5).eq(" and ".chars());
                    let is_same =
                        sentence.is_empty() && utterance.subject == Some(place) && !is_listed && !subject.is_empty();
                    names.push((place, !is_same && (sentence.is_empty() || chars.peek() == Some(&'.'))));
                    sentence += &match (is_same, owns) {
                        (true, true) => possessive.to_owned(),
                        (true, false) => subject.to_owned(),
                        (false, true) if noun.ends_with("ish") => noun.clone(),
                        (false, true) => marks::possessive(noun),
                        (false, false) => noun.clone(),
                    };
                    utterance.named.push(place);
                }
                VERBATIM => {
                    // It may name somebody, whom a pronoun would then be taken for.
                    names.push((usize::MAX, false));
                    sentence.extend(chars.by_ref().take_while(|c| *c != VERBATIM_END));
                }
                c if c.is_whitespace() && is_finished(&sentence, chars.peek()) => {
                    // Only a sentence that opens or ends with its one name leaves a subject for the next.
                    utterance.subject =
                        if let [(place, true)] = names[..] { Some(place).filter(|_| is_prose) } else { None };
                    utterance.sentences.push(capitalised(&sentence));
                    utterance.uncapitalised.push(Some(std::mem::take(&mut sentence)).filter(|_| !has_own_capital));
                    names.clear();
                }
                c if c.is_whitespace() && (sentence.is_empty() || sentence.ends_with(' ')) => {}
                c if c.is_whitespace() => sentence.push(' '),
                ',' | '.' | ';' | ':' => {
                    sentence.truncate(sentence.trim_end_matches([' ', ',']).len());
                    if c != '.' || !is_finished(&sentence, None) {
                        sentence.push(c);
                    }
                }
                c => sentence.push(c),
            }
        }
        if !sentence.is_empty() {
            utterance.subject = None;
            utterance.sentences.push(capitalised(sentence.trim_end()));
        }
        utterance
    }
}

/// The names that follow one in a list, as in "A, B and C".
fn rest_of_list(after_name: impl Iterator<Item = char>) -> Vec<usize> {
    let text: String = after_name.take_while(|c| *c != '.').collect();
    let mut places = Vec::new();
    for piece in text.split(NAME_END) {
        match piece.split_once(NAME).map(|(joint, digits)| (joint, digits.parse::<usize>())) {
            Some((", ", Ok(place))) => places.push(place),
            Some((" and ", Ok(place))) => return [places, vec![place]].concat(),
            _ => break,
        }
    }
    Vec::new()
}

fn is_finished(sentence: &str, next: Option<&char>) -> bool {
    let last = sentence.rsplit(' ').next().unwrap_or_default();
    if last.ends_with(['”', '"']) && next.is_some_and(|next| next.is_lowercase()) {
        return false;
    }
    last.trim_end_matches(['”', '"']).ends_with(['.', '!', '?']) && !ABBREVIATIONS.contains(&last)
}
