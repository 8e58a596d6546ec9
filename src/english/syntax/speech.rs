//! Takes out what speech puts in: fillers, stammers, spoken punctuation and second thoughts about a number.

use super::names::Names;
use super::tokens::{Kind, Token};
use super::words::has_class;
use super::words::{classes_in, phrases_at};
use crate::lexicon::{Class, Form, VerbKind, lexicon};

/// A number is corrected within this many words of being said.
const LONGEST_SECOND_THOUGHT: usize = 6;

pub(super) fn tidy(said: &mut Vec<Token>, names: &Names) {
    drop_time(said, names);
    let mut at = 0;
    while at < said.len() {
        let is_changed = correct_number(said, at)
            || drop_counting(said, at)
            || drop_filler(said, at, names)
            || drop_stammer(said, at);
        if !is_changed {
            respell(said, at, names);
            at += 1;
        }
    }
}

fn text(said: &[Token], at: Option<usize>) -> &str {
    at.and_then(|at| said.get(at)).map_or("", |token| token.text.as_str())
}

/// The end of the longest phrase here, if it is of a wanted class.
fn phrase_end(said: &[Token], at: usize, wanted: impl Fn(Class) -> bool) -> Option<usize> {
    let (end, senses) = phrases_at(said.get(..).filter(|_| at < said.len())?, at).pop()?;
    classes_in(senses).any(wanted).then_some(end)
}

/// The "0205" or "10:30" that a log begins its lines with.
fn drop_time(said: &mut Vec<Token>, names: &Names) {
    let is_clock = text(said, Some(1)) == ":"
        && said[0].number().is_some_and(|hour| hour < 24)
        && text(said, Some(2)).len() == 2
        && said[2].number().is_some()
        && said.len() == 3;
    let is_military = said.first().is_some_and(|first| {
        first.text.len() == 4
            && first.text.bytes().all(|byte| byte.is_ascii_digit())
            && (first.text.starts_with('0')
                || said.len() == 1
                || !names.has_word(&first.text) && names.has_word(text(said, Some(1))))
    });
    said.drain(..if is_clock { 3 } else { usize::from(is_military) });
}

/// "kills three bondi, no sorry, two bondi".
fn correct_number(said: &mut Vec<Token>, at: usize) -> bool {
    let is_between = at > 0
        && said[at].text == "no"
        && [at - 1, at + 1].iter().all(|beside| said.get(*beside).is_some_and(|word| word.number().is_some()))
        && text(said, Some(at + 1)) != "one";
    let Some(end) = phrase_end(said, at, |class| class == Class::Sorry).or(is_between.then_some(at + 1)) else {
        return false;
    };
    let is_pause = |at: &usize| {
        said[*at].is_mark()
            || ["the", "it", "is", "'s", "’s", "was"].contains(&said[*at].text.as_str())
            || phrase_end(said, *at, |class| matches!(class, Class::Filler | Class::Adverb)).is_some()
    };
    let new = (end..said.len()).find(|at| !is_pause(at)).filter(|new| said[*new].number().is_some());
    let old = (0..at).rev().take(LONGEST_SECOND_THOUGHT).find(|old| said[*old].number().is_some());
    let Some((old, new)) = old.zip(new) else { return false };
    let start = (old + 1..=at).rev().find(|start| !said[start - 1].is_mark()).unwrap_or(at);
    let repeated =
        (old + 1..start).zip(new + 1..said.len()).take_while(|(a, b)| said[*a].text == said[*b].text).count();
    (said[old].kind, said[old].text) = (said[new].kind, said[new].text.clone());
    said.drain(start..=new + repeated);
    true
}

fn drop_filler(said: &mut Vec<Token>, at: usize, names: &Names) -> bool {
    let next = text(said, Some(at + 1));
    let goes_on = lexicon().verbs(next).any(|(_, form)| matches!(form, Form::Present | Form::Past))
        || said.get(at + 1).is_none_or(|next| next.number().is_some());
    if said[at].text == "fr" && at + 1 < said.len() {
        return false;
    }
    let is_like = said[at].text == "like" && goes_on && !["i", "we", "you"].contains(&text(said, at.checked_sub(1)));
    let end = phrase_end(said, at, |class| class == Class::Filler).or(is_like.then_some(at + 1));
    end.filter(|end| end - at > 1 || !names.has_word(&said[at].text)).map(|end| said.drain(at..end)).is_some()
}

/// "one, two, three damage" is three.
fn drop_counting(said: &mut Vec<Token>, at: usize) -> bool {
    let (mut last, mut count) = (at, 1);
    let next = |last: usize| last + 1 + usize::from(text(said, Some(last + 1)) == ",");
    while said[at].text == "one"
        && said
            .get(next(last))
            .is_some_and(|word| word.number() == Some(count + 1) && word.text.starts_with(char::is_alphabetic))
    {
        (last, count) = (next(last), count + 1);
    }
    (count > 2).then(|| said.drain(at..last)).is_some()
}

/// "his his last wound", "there's there's".
fn drop_stammer(said: &mut Vec<Token>, at: usize) -> bool {
    let is_little = phrase_end(said, at, |class| class <= Class::My || class == Class::And).is_some();
    let length = if said.get(at + 1).is_some_and(|next| next.kind == Kind::Clitic) { 2 } else { 1 };
    let again =
        (at + length..said.len()).find(|next| phrase_end(said, *next, |class| class == Class::Filler).is_none());
    let is_repeated =
        |again: &usize| (0..length).all(|step| text(said, Some(at + step)) == text(said, Some(again + step)));
    again.filter(is_repeated).filter(|_| is_little || length == 2).map(|again| said.drain(at..again)).is_some()
}

/// Words that dictation writes for others.
fn respell(said: &mut Vec<Token>, at: usize, names: &Names) {
    let (before, next) = (text(said, at.checked_sub(1)), text(said, Some(at + 1)));
    let begins_clause = at == 0 || said[at - 1].is_mark() || ["and", "so", "but", "now", "ok"].contains(&before);
    let ends_clause = said.get(at + 1).is_none_or(|next| next.is_mark());
    let is_state = at + 1 < said.len()
        && phrases_at(said, at + 1)
            .pop()
            .is_some_and(|(_, senses)| lexicon().verbs_in(senses).any(|(_, form)| form == Form::State));
    let is_predicate = is_state
        || said.get(at + 1).is_some_and(|next| next.number().is_some())
        || phrase_end(said, at + 1, |class| class.is_grammar() || class.is_cue()).is_some()
        || lexicon().verbs(next).chain(lexicon().verbs(&format!("{next} {}", text(said, Some(at + 2))))).any(
            |(_, form)| {
                matches!(form, Form::State) || next.ends_with("ed") || form == Form::Ing && at + 2 == said.len()
            },
        );
    let meant = match said[at].text.as_str() {
        "comma" => {
            said[at].kind = Kind::Mark(',');
            ","
        }
        "its" if begins_clause && is_predicate || is_state && at + 2 == said.len() && names.has_word(before) => {
            said.insert(at + 1, Token { text: "is".into(), capital: false, ..said[at].clone() });
            "it"
        }
        "tn" if at == 0 => "turn",
        "withdraws" if said[at].span.len() == 2 && at > 0 && said[at - 1].number().is_some() && next == "back" => {
            "wound"
        }
        "moves" if before == "to" && said[at].span.len() == 2 => "move",
        "k" if at == 0 => "ok",
        word if before == "next"
            && ends_clause
            && !lexicon().knows(word)
            && !names.has_word(word)
            && ["round", "turn"].iter().any(|own| strsim::osa_distance(own, word) == 1) =>
        {
            "turn"
        }
        "k" if next == "by" => "killed",
        "form" if has_class(before, Class::counts_harm) && (next == "the" || names.has_word(next)) => "from",
        "no" if at == 0 && ["the", "my", "our"].contains(&next) => "alas",
        "fr" if at > 0 && !said[at].capital && !ends_clause => "from",
        "'s" | "’s" if ["that", "there", "here", "what"].contains(&before) => {
            said[at].kind = Kind::Word;
            "is"
        }
        // "a 6-inch gun".
        "-" if said[at].glued
            && at > 0
            && said[at - 1].number().is_some()
            && has_class(next, |class| class == Class::Distance)
            && said[at + 1].glued =>
        {
            said.remove(at);
            return;
        }
        "round"
            if said[at].span.len() == 2
                && at > 0
                && ends_clause
                && !["next", "this", "last", "new", "of", "final"].contains(&before)
                && said[at - 1].kind == Kind::Word =>
        {
            "road"
        }
        "in" if at > 0 && said[at - 1].number().is_some() && ends_clause => "inch",
        "threw" if next == "the" && lexicon().verbs(before).any(|(verb, _)| verb.kind == VerbKind::Move) => "through",
        "r" if at > 0 && !names.has_word("r") && !ends_clause && said[at + 1].number().is_none() => "is",
        "would" if before == "the" => "wood",
        "one" if names.is_side_word(before) && (ends_clause || next == "the") && !has_number(said, at) => {
            said[at].kind = Kind::Word;
            "won"
        }
        "night" | "nights"
            if names.has_word("knight") && !names.has_word("night") && !["at", "last"].contains(&before) =>
        {
            "knight"
        }
        _ => return join_name(said, at, names),
    };
    said[at].text = meant.into();
}

fn has_number(said: &[Token], except: usize) -> bool {
    said.iter().enumerate().any(|(at, token)| at != except && token.number().is_some())
}

/// Dictation cuts a strange name in two: "am bot" for Ambot.
fn join_name(said: &mut Vec<Token>, at: usize, names: &Names) {
    let letters = said[at..].iter().take_while(|token| token.kind == Kind::Word && token.text.len() == 1).count();
    let spelt: String = said[at..at + letters].iter().map(|token| token.text.as_str()).collect();
    // "b m p".
    if letters > 2 && names.has_word(&spelt) {
        (said[at].text, said[at].span.end) = (spelt.into(), said[at + letters - 1].span.end);
        said.drain(at + 1..at + letters);
    }
    let Some([first, second]) = said.get(at..at + 2) else { return };
    let joined = format!("{}{}", first.text, second.text);
    let is_spare = |token: &Token| {
        token.kind == Kind::Word
            && !names.has_word(&token.text)
            && (token.text != "machine" || text(said, at.checked_sub(1)) == "the")
    };
    let is_cut = is_spare(first) && second.kind == Kind::Word && second.text.len() > 1;
    // "row nin" has a letter too many for Ronin.
    let is_odd = is_cut
        && !has_class(&first.text, Class::is_grammar)
        && !lexicon().knows(&second.text)
        && !names.has_word(&second.text);
    let seam = first
        .text
        .char_indices()
        .next_back()
        .filter(|_| is_odd)
        .map(|(last, _)| format!("{}{}", &first.text[..last], second.text));
    let elided = second.text.get(1..).filter(|_| is_odd).map(|rest| format!("{}{rest}", first.text));
    if let Some(joined) = [Some(joined), seam, elided]
        .into_iter()
        .flatten()
        .find(|joined| is_cut && joined.len() > second.text.len() + 1 && names.has_word(joined))
    {
        (said[at].text, said[at].span.end) = (joined.into(), said[at + 1].span.end);
        said.remove(at + 1);
    }
}
