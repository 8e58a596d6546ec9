//! The words around a verb: names in full, numbers spelt out, and the articles that notes leave off.

use super::Reteller;
use super::tense::{Number, helper, known_past};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::report::chronicle::{Word, spaced, stands_alone};
use crate::report::{english, marks};

/// Larger numbers stay in figures.
const LARGEST_SPELT: i64 = 20;
/// Places that do without "the", as in "take cover" and "form line".
const BARE_PLACES: &str = "cover ground line position square base camp point top well keep pass rise lock port shore \
    town track standard stone heights home mine";
/// A number after one of these is a face of the dice, or a label.
const BEFORE_FIGURES: &str = "a an turn round objective objectives hex double natural roll rolls rolled rolling need needs needed \
    needing speed level against ,";

impl Reteller<'_> {
    pub(super) fn subject_in_words(&self, words: &[Word]) -> Option<String> {
        let mut words = words.to_vec();
        let is_proper = words.get(1).is_some_and(|next| next.is_capital()) && !words[0].is_determiner();
        let first = words.first_mut()?;
        // A name that is not on the table, and has no capital to show that it is one.
        if first.names.is_none()
            && !first.is_known()
            && !first.is_among("night darkness dusk dawn")
            && !first.is_capital()
            && !first.is_determiner()
        {
            return None;
        }
        let is_one_of_a_unit = self.chronicle.words_of(&format!("{}s", first.typed), self.moments)[0].names.is_some();
        let is_common = first.is_known() || first.is_determiner() || first.has_class(Class::is_grammar);
        let is_ground =
            self.chronicle.end.ground(&first.typed).is_some_and(|(own, _)| own.starts_with(char::is_uppercase));
        let is_one_of_a_unit = is_one_of_a_unit || is_ground;
        if first.names.is_none() && is_common && !is_one_of_a_unit && !is_proper {
            first.typed = first.lower.clone();
        }
        let is_bare = first.names.is_none()
            && !first.is_among("night darkness dusk dawn time morale")
            && !first.is_determiner()
            && !first.has_class(Class::is_grammar);
        let article = if is_bare && (!first.is_capital() || is_one_of_a_unit) { "the " } else { "" };
        Some(format!("{article}{}", self.dressed(&words, 0)?))
    }

    /// The words from `start` on. None if another verb lurks among them, or shorthand does.
    pub(super) fn dressed(&self, words: &[Word], start: usize) -> Option<String> {
        let mut dressed: Vec<String> = Vec::new();
        for (place, word) in words.iter().enumerate().skip(start) {
            let (before, after) = (words[..place].last(), words.get(place + 1));
            let follows_a_subject = before.is_some_and(|before| before.is_among("he she they i we"));
            if let Some(id) = word.names.as_ref().filter(|_| {
                stands_alone(words, place) || place == 0 && after.is_some_and(|next| next.is_among("crew pilot"))
            }) {
                dressed.pop_if(|last| last.eq_ignore_ascii_case("the"));
                let owns = after.is_some_and(|clitic| clitic.is_among("'s '"));
                dressed.push(if owns { self.who(id).owning() } else { self.who(id).to_string() });
                dressed.extend(after.filter(|next| !owns && next.is_among("crew pilot")).map(|_| "'s".to_owned()));
            } else if word.is_among("'s '")
                && before.is_some_and(|name| name.names.is_some() && stands_alone(words, place - 1))
            {
                continue;
            } else if follows_a_subject
                && let Some(past) = helper(word).map(str::to_owned).or(known_past(word).map(|own| own.0))
            {
                dressed.push(past);
            } else if let Some(its) = self.subject.as_ref().and_then(|id| self.who(id).its()).filter(|_| {
                place == 1
                    && start == 1
                    && word.is_among("its their")
                    && words[0].is_verb_of(|kind| matches!(kind, VerbKind::Pass | VerbKind::Fail))
            }) {
                // The report's name for a unit may not have the number that the player gave it.
                dressed.push(its.to_owned());
            } else if is_out_of_place(word, before, after, place == start) {
                return None;
            } else {
                dressed.extend(self.article(words, place).map(str::to_owned));
                let goes_on_a_list = words.len() == 1 && word.number().is_some() && self.last.number().is_some();
                dressed.push(if goes_on_a_list { word.typed.clone() } else { spelt_out(word, before, after)? });
                let is_bare_test =
                    word.is_among("morale leadership nerve") && after.is_none_or(|next| !next.is(Class::Test));
                dressed.extend((is_bare_test && self.article(words, place).is_some()).then(|| "test".to_owned()));
            }
        }
        Some(spaced(dressed.into_iter()))
    }

    /// What is missing from "takes hill" and "fails morale test".
    fn article(&self, words: &[Word], place: usize) -> Option<&'static str> {
        let (before, word, after) = (words[..place].last()?, &words[place], words.get(place + 1));
        let is_tested = place == 1 && before.is_verb_of(|kind| matches!(kind, VerbKind::Pass | VerbKind::Fail));
        let is_test = word.is_among("morale leadership nerve")
            || words[place..].iter().take(2).any(|own| own.is_among("test check"));
        if is_tested && is_test && !word.is_determiner() {
            let its = self.subject.as_ref().and_then(|subject| self.who(subject).its());
            return its.or(Some(if self.number == Number::Several { "their" } else { "the" }));
        }
        let is_governed = before.is_preposition() && !before.is_among("of") || place == 1 && !before.is_determiner();
        let is_last = after.is_none_or(|next| next.is_preposition() || next.is_among("again"));
        let is_thing = word.is(Class::Ground) && !word.is_among(BARE_PLACES) || word.is_among("initiative");
        let is_other = word.has_class(|class| class.is_cue() || class.is_grammar() || class == Class::Weapon)
            || before.is_among("to") && word.is_verb(Form::Base) && !word.is_among("ford bridge");
        (is_governed && is_last && is_thing && !is_other && !word.is_capital()).then_some("the")
    }
}

/// A verb that no conjunction led up to, and so would be left in the present.
fn is_out_of_place(word: &Word, before: Option<&Word>, after: Option<&Word>, is_first: bool) -> bool {
    let follows_a_name = before.is_some_and(|before| before.names.is_some() || before.is_among("it that them him"));
    let is_present = word.is_verb(Form::Present) && !word.has_class(|_| true);
    let is_helper = helper(word).is_some() && !before.is_some_and(|before| before.is_among("to not"));
    let is_between_figures =
        word.is_verb(Form::Present) && [before, after].iter().all(|own| own.is_some_and(|own| own.number().is_some()));
    is_between_figures
        || is_helper && !is_first
        || word.is_among("will i'm i'll we'll we're they're")
        || is_present && follows_a_name
}

/// None for shorthand that has no one reading.
fn spelt_out(word: &Word, before: Option<&Word>, after: Option<&Word>) -> Option<String> {
    if let Some(number) = word.number().filter(|_| !word.lower.contains(char::is_alphabetic)) {
        let is_counted =
            after.is_some_and(|next| !next.is_mark() && !next.has_class(|class| class.is_grammar() || class.is_cue()));
        let is_figure = before.is_some_and(|before| {
            before.is_among("a an")
                || before.is_among(BEFORE_FIGURES) && !is_counted
                || before.is_capital() && before.names.is_none()
        });
        let is_spelt = !is_figure && (number > 0 || is_counted) && number <= LARGEST_SPELT;
        return Some(if is_spelt { english::number(number) } else { word.typed.clone() });
    }
    let count = before.and_then(Word::number);
    if word.is_among("&") {
        return Some("and".to_owned());
    }
    let is_sign =
        word.is_mark() && !word.is_among(", ' %") || word.typed.starts_with(['+', '-', '"']) || word.is_among("vs v x");
    match lexicon().spelt_out(&word.lower).filter(|_| !word.is_capital() && !word.lower.contains('\'')) {
        _ if is_sign || word.typed.contains('/') => None,
        _ if word.is_among("in") && after.is_none() && count.is_some() => Some("inches".to_owned()),
        _ if word.is_among("hits wounds") && count == Some(1) => Some(english::singular(&word.lower)),
        _ if word.is_among("hit wound") && count > Some(1) && after.is_none() => Some(english::plural(&word.lower)),
        _ if word.number().is_some() => Some(word.lower.clone()),
        // The stop of ".50" ends no sentence.
        _ if !word.is_mark() && word.typed.contains(['.', ',', ':']) => Some(marks::verbatim(&word.typed)),
        _ if word.is_among("cas") => Some("casualties".to_owned()),
        Some(whole)
            if whole.len() > word.lower.len() + 1 && whole.starts_with(&word.lower[..word.lower.len().min(1)]) =>
        {
            Some(whole.to_owned()).filter(|whole| !Word::new(whole).is_verb(Form::Present))
        }
        _ => Some(word.typed.clone()),
    }
}
