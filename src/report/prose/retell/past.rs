//! Sentences that are in the past tense already, and are better left alone.

use super::Retold;
use crate::lexicon::{Class, Form};
use crate::report::chronicle::{Chronicle, Word, stands_alone};
use crate::report::marks;
use crate::text::Id;

pub(super) fn is_finished_prose(sentence: &str) -> bool {
    sentence.starts_with(|c: char| !c.is_lowercase()) && sentence.ends_with(['.', '!'])
}

/// Whether it has a subject, then a verb in the past, and nothing that speaks of the present.
pub(super) fn is_past_narration(words: &[Word]) -> bool {
    let is_past = |word: &Word| {
        word.is_verb(Form::Past) || word.is_among("was were had") || word.names.is_none() && word.lower.ends_with("ed")
    };
    let is_present = |word: &Word| word.is_among("is are am i'm i'll i've will it's has must need needs");
    let has_subject = words.first().is_some_and(|first| !is_past(first) || first.names.is_some());
    has_subject && words.len() > 1 && words.iter().any(is_past) && !words.iter().any(is_present)
}

/// Changed only so that it can follow other words, and by an article that its first name may lack.
pub(super) fn as_it_stands(chronicle: &Chronicle, sentence: &str, words: &[Word]) -> Retold {
    let text =
        sentence.trim().trim_end_matches(['.', '!']).replace(" (", ", ").replace(") ", ", ").replace(['(', ')'], "");
    let (first, rest) = (&words[0], text.strip_prefix(&words[0].typed));
    let is_common = first.lower != "i" && (first.has_class(Class::is_grammar) || first.is_determiner());
    let has_article =
        |id: &&Id| chronicle.cast.get(id).is_some_and(|name| name.short.starts_with("the ")) && stands_alone(words, 0);
    let text = match rest {
        Some(_) if first.names.as_ref().filter(has_article).is_some() => format!("the {text}"),
        Some(rest) if first.names.is_none() && is_common => format!("{}{rest}", first.lower),
        _ => text,
    };
    Retold {
        text: marks::verbatim(&text),
        afterthought: None,
        is_exclaimed: sentence.ends_with('!'),
        is_verbatim: true,
    }
}
