//! Puts right what dictation and thumbs do to words, and puts in the words that a player has taught.

use super::names::Names;
use super::names::is_contraction;
use super::tokens::{Kind, Token, tokens};
use super::words::has_class;
use crate::lexicon::singular;
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::state::State;
use crate::text::Id;

/// What dictation writes for a number.
const HOMOPHONES: [(&str, i64); 8] =
    [("won", 1), ("to", 2), ("too", 2), ("tree", 3), ("free", 3), ("for", 4), ("fore", 4), ("ate", 8)];
const SHORTEST_MENDED: usize = 4;
const LONGEST_MENDED: usize = 14;
const SMALLEST_CALIBRE: i64 = 20;

pub(super) fn number_heard(token: &Token) -> Option<i64> {
    HOMOPHONES.iter().find(|(word, _)| *word == token.text).map(|(_, number)| *number)
}

/// The tokens, with each taught word replaced by what it means.
pub(super) fn with_taught_words(mut said: Vec<Token>, state: &State) -> Vec<Token> {
    for (word, meaning) in state.wording.words.iter() {
        let forms =
            if lexicon().conjugate(meaning, Form::Base).is_some() { &Form::INFLECTED[..] } else { &[Form::Base] };
        let mut at = 0;
        while at < said.len() {
            let found = forms.iter().find_map(|form| {
                let first = said[at].text.chars().next()?;
                let taught = word.starts_with(first).then(|| tokens(&lexicon().likely_spelling(word, *form)))?;
                let typed = said.get(at..at + taught.len()).filter(|typed| !typed.is_empty())?;
                typed.iter().zip(&taught).all(|(a, b)| a.text == b.text).then_some((taught.len(), *form))
            });
            let Some((length, form)) = found else {
                at += 1;
                continue;
            };
            let span = said[at].span.start..said[at + length - 1].span.end;
            let meant = tokens(&lexicon().conjugate(meaning, form).unwrap_or_else(|| meaning.clone()));
            let count = meant.len();
            said.splice(at..at + length, meant.into_iter().map(|token| Token { span: span.clone(), ..token }));
            at += count;
        }
    }
    said
}

/// Mends a word that is a known one with two letters swapped, one doubled or undoubled, or a vowel left out or missed.
pub(super) fn mend_slips(said: &mut [Token], names: &Names) {
    for token in said.iter_mut().filter(|token| token.kind == Kind::Word && token.text.is_ascii()) {
        let is_odd = (SHORTEST_MENDED..=LONGEST_MENDED).contains(&token.text.len()) && !lexicon().knows(&token.text);
        if is_odd && !token.capital && names.words_like(token).is_empty() {
            // "shakn" has lost a vowel, and is no "shank".
            let mended = slips_of(&token.text)
                .filter(|word| matters(word))
                .max_by_key(|word| {
                    (lexicon().verbs(word).any(|(verb, _)| verb.kind.leaves_a_result()), std::cmp::Reverse(word.len()))
                })
                .or_else(|| swaps_of(&token.text).find(|word| is_little(word)))
                .or_else(|| near_keys_of(&token.text).find(|word| matters(word)))
                // "standin'".
                .or_else(|| {
                    Some(format!("{}g", token.text))
                        .filter(|ing| ing.ends_with("ing") && lexicon().verbs(ing).next().is_some())
                });
            token.text = mended.map_or_else(|| token.text.clone(), Into::into);
        }
    }
}

/// "shk" and "torp" for this game's stats, and "kld" for one of the commonest words.
pub(super) fn spell_out_contractions<'a>(
    said: &mut [Token],
    names: &Names,
    stats: impl Iterator<Item = &'a Id> + Clone,
) {
    for token in
        said.iter_mut().filter(|token| token.kind == Kind::Word && token.text.len() > 2 && token.text.is_ascii())
    {
        let word = token.text.as_str();
        if lexicon().knows(word) || names.has_word(word) || stats.clone().any(|stat| singular(stat) == singular(word)) {
            continue;
        }
        let is_bare = !word[1..].contains(['a', 'e', 'i', 'o', 'u', 'y']);
        let is_short_for = |full: &&str| full.starts_with(&word[..1]) && is_bare && is_contraction(word, full);
        let stat = stats
            .clone()
            .map(Id::as_str)
            .find(|stat| is_short_for(stat) || stat.starts_with(&singular(word)) && singular(word).len() > 2);
        let common = || {
            lexicon()
                .often_shortened()
                .find(is_short_for)
                .filter(|_| !token.capital && names.words_like(token).is_empty())
        };
        if let Some(full) = stat.or_else(common) {
            token.text = full.into();
        }
    }
}

/// Whether a word that is not known is a slip for one that matters.
pub(crate) fn is_slip(word: &str) -> bool {
    word.is_ascii()
        && (SHORTEST_MENDED..=LONGEST_MENDED).contains(&word.len())
        && slips_of(word).any(|word| lexicon().verbs(&word).any(|(verb, _)| verb.kind.leaves_a_result()))
}

fn slips_of(word: &str) -> impl Iterator<Item = String> {
    swaps_of(word).chain((1..word.len()).flat_map(move |at| {
        let (start, letter, rest) = (&word[..at], &word[at..=at], &word[at + 1..]);

        let undoubled = start.ends_with(letter).then(|| format!("{start}{rest}"));
        let vowels = if word.len() > SHORTEST_MENDED + 1 {
            "aeioudn"
        } else if word.len() > SHORTEST_MENDED {
            "aeiou"
        } else {
            ""
        };
        let added = letter.chars().chain(vowels.chars()).map(move |extra| format!("{start}{extra}{letter}{rest}"));
        undoubled.into_iter().chain(added)
    }))
}

fn swaps_of(word: &str) -> impl Iterator<Item = String> {
    (1..word.len() - 1)
        .map(move |at| format!("{}{}{}{}", &word[..at], &word[at + 1..at + 2], &word[at..=at], &word[at + 2..]))
}

/// The word with a vowel for a letter beside it on the keyboard. Such a slip seldom makes another word.
fn near_keys_of(word: &str) -> impl Iterator<Item = String> {
    let vowels = move |key: u8| match key {
        b's' => "a",
        b'w' => "e",
        b'p' => "o",
        b'i' if word.len() > SHORTEST_MENDED + 1 => "o",
        _ => "",
    };
    (1..word.len() - 1).flat_map(move |at| {
        vowels(word.as_bytes()[at]).chars().map(move |vowel| format!("{}{vowel}{}", &word[..at], &word[at + 1..]))
    })
}

/// A slip for one of these is safe to mend, since "tide" is no slip for "tied".
fn is_little(word: &str) -> bool {
    has_class(word, |class| class.is_grammar() || class.is_cue() || class.is_measure() || class == Class::Next)
        || lexicon().verbs(word).any(|(verb, _)| verb.kind == VerbKind::Become)
}

fn matters(word: &str) -> bool {
    use VerbKind::{Become, Heal, Hold, Inflict, Lose, Miss, Move, Recover, Score, Take};
    let is_common = |kind: VerbKind| {
        kind.is_attack()
            || kind.is_harm()
            || matches!(kind, Become | Heal | Hold | Inflict | Lose | Miss | Move | Recover | Score | Take)
    };
    lexicon().verbs(word).any(|(verb, _)| is_common(verb.kind))
        || has_class(word, |class| class.counts_harm() || matches!(class, Class::Reserve | Class::Points))
}

/// Makes one word of a weapon's code, such as "AC/20" or "M79", so that its number counts nothing.
pub(super) fn join_codes(said: &mut Vec<Token>, names: &Names, is_stat: impl Fn(&str) -> bool) {
    for at in (0..said.len()).rev() {
        let has_joint = said.get(at + 1).is_some_and(|next| next.glued && next.kind == Kind::Mark('/'));
        let end = at + 1 + usize::from(has_joint);
        let word = &said[at];
        let is_calibre = word.number().is_some()
            && said.get(end).is_some_and(|next| {
                ["pdr", "pdrs", "pounder", "cal"].contains(&next.text.as_str()) && !names.has_word(&next.text)
            });
        // "puts a 75 through it".
        if word.number() >= Some(SMALLEST_CALIBRE)
            && at > 0
            && ["a", "an"].contains(&said[at - 1].text.as_str())
            && said.get(end).is_some_and(|next| ["through", "into"].contains(&next.text.as_str()))
        {
            (said[at].text, said[at].kind) = ("shell".into(), Kind::Word);
            continue;
        }
        let is_code = is_calibre
            || word.kind == Kind::Word
                && word.capital
                && said.get(end).is_some_and(|number| number.glued && number.number().is_some())
                && (!lexicon().knows(&word.text) || has_class(&word.text, |class| class == Class::Weapon))
                && !is_stat(&word.text)
                && (names.words_like(word).is_empty() || word.text.len() == 1 && !names.has_pair(word, &said[end]));
        if is_code {
            (said[at].text, said[at].kind, said[at].span.end) = ("weapon".into(), Kind::Word, said[end].span.end);
            said.drain(at + 1..=end);
        }
    }
}

/// Reads "for hits" and "kills ate" as numbers, where nothing but a number makes sense.
pub(super) fn hear_numbers(said: &mut Vec<Token>, names: &Names, is_stat: impl Fn(&str) -> bool) {
    let mut articles = Vec::new();
    for at in (0..said.len()).rev() {
        let text =
            |place: Option<usize>| place.and_then(|place| said.get(place)).map_or("", |token| token.text.as_str());
        let (before, word, next, after) =
            (text(at.checked_sub(1)), text(Some(at)), text(Some(at + 1)), text(Some(at + 2)));
        let loosely = match (before, word, next) {
            ("a", "couple" | "pair" | "brace", _) => Some(2),
            ("a", "trio", _) => Some(3),
            ("a", "quartet", _) => Some(4),
            ("a", "score", "of") => Some(20),
            ("half", "dozen", _) => Some(6),
            ("a", "dozen", _) => Some(if text(at.checked_sub(2)) == "half" { 6 } else { 12 }),
            _ => None,
        };
        let Some(number) = number_heard(&said[at]).or(loosely) else { continue };
        let counts = lexicon().verbs(before).any(|(verb, _)| {
            use VerbKind::{Deal, Gain, Heal, Kill, Lose, Score, Take};
            matches!(verb.kind, Kill | Lose | Score | Deal | Take | Gain | Heal)
        });
        let is_wanted =
            counts || ["for", "to", "another"].contains(&before) || has_class(before, |class| class == Class::Turn);
        let is_counted = has_class(next, |class| {
            class.counts_harm() || matches!(class, Class::Points | Class::VictoryPoints | Class::Distance)
        }) || is_stat(next);
        let is_plural = next.ends_with('s') || ["dead", "killed", "men", "vp", "dmg", "hp", "kia"].contains(&next);
        let has_object =
            names.has_word(after) || has_class(after, |class| class.is_pronoun() || class == Class::Definite);
        let is_verb = lexicon().verbs(next).any(|(_, form)| form == Form::Base)
            && (has_object
                || lexicon().knows(&format!("{before} to"))
                || said[..at].last().is_some_and(|last| last.number().is_some()));
        let ends = next.is_empty() || said[at + 1].is_mark() || ["and", "of", "more", "but", "then"].contains(&next);
        let kills = lexicon().verbs(before).any(|(verb, _)| verb.kind == VerbKind::Kill);
        let is_number = loosely.is_some()
            || match word {
                "for" if before == "done" || names.is_side_word(next) && !counts => false,
                "to" if is_stat(next) && has_class(before, |class| class == Class::Damage) => false,
                "to" if has_class(next, |class| class == Class::Cause)
                    && ["dead", "killed", "lost", "died", "dies"].contains(&before)
                    && !is_plural =>
                {
                    false
                }
                "for" if at == 0 && next == "points" && ["to", "for"].contains(&after) => true,
                "won" if next == "of" => true,
                "too"
                    if names.has_word(next)
                        && ["die", "dead", "killed", "is", "fall"].contains(&after)
                        && is_plural =>
                {
                    true
                }
                "to" if is_stat(next) && said.get(at + 2).is_some_and(|level| level.number().is_some()) => false,
                "to" if next == "death" || said.get(at + 1).is_some_and(|next| next.number().is_some()) => false,
                "ate" if before == "to" && has_class(next, Class::is_cue) => true,
                "to" if is_counted => !is_verb && (is_plural || counts || next == "damage" || is_stat(next)),
                "for" if is_counted => is_wanted || (is_plural && !["wounds", "points", "casualties"].contains(&next)),
                "tree" | "free" => is_counted && is_plural,
                "too" if before == "down" => false,
                "to" | "for" => (is_wanted && ends) || (kills && word == "to" && names.has_word(next)),
                _ => {
                    is_counted
                        || (is_wanted && (ends || names.has_word(next)))
                        || ["dies", "die", "left"].contains(&next)
                }
            };
        if is_number {
            said[at].kind = Kind::Number(number);
            said[at].text = number.to_string().into();
        }
        if loosely.is_some() {
            let start = at - 1 - usize::from(at > 1 && said[at - 2].text == "half");
            said[at].span.start = said[start].span.start;
            articles.push(start..at);
        }
    }
    articles.into_iter().for_each(|article| drop(said.drain(article)));
}

/// Makes one number of "one hundred and seventy".
pub(super) fn join_hundreds(said: &mut Vec<Token>) {
    for (word, size) in [("hundred", 100), ("thousand", 1000)] {
        while let Some(at) = (1..said.len()).find(|at| {
            said[*at].text == word
                && (said[at - 1].text == "a" || said[at - 1].number().is_some_and(|count| count < 100))
        }) {
            let next = at + 1 + usize::from(said.get(at + 1).is_some_and(|next| next.text == "and"));
            let rest = said.get(next).and_then(Token::number).filter(|rest| *rest < size);
            let (number, last) = (
                said[at - 1].number().unwrap_or(1) * size + rest.unwrap_or_default(),
                if rest.is_some() { next } else { at },
            );
            (said[at - 1].kind, said[at - 1].text, said[at - 1].span.end) =
                (Kind::Number(number), number.to_string().into(), said[last].span.end);
            said.drain(at..=last);
        }
    }
}
