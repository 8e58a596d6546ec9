//! Puts plainer words in place of turns of phrase, so that the grammar has fewer shapes to know.

mod blows;
mod course;
mod idioms;
mod levels;
mod losses;
mod spare;
mod tolls;

use std::ops::Range;

use super::tokens::{Token, tokens};
use super::words::{Vocabulary, has_class};
use crate::lexicon::{Class, Verb, lexicon};

/// A sentence that is being reworded.
pub(super) struct Draft<'a> {
    pub said: &'a mut Vec<Token>,
    pub vocabulary: &'a Vocabulary,
}

impl Draft<'_> {
    /// The token's text; empty off either end.
    pub fn word(&self, at: usize) -> &str {
        self.said.get(at).map_or("", |token| token.text.as_str())
    }

    pub fn before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    pub fn number(&self, at: usize) -> Option<i64> {
        self.said.get(at)?.number().filter(|_| !self.vocabulary.is_numbered_name(self.said, at))
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.said.get(at).is_some_and(|token| token.number().is_none() && self.vocabulary.is_name_like(token))
            || self.vocabulary.is_numbered_name(self.said, at)
    }

    /// The end of the name that begins here, if one does.
    pub fn name_end(&self, start: usize) -> Option<usize> {
        (start..).find(|end| !self.is_name(*end)).filter(|end| *end > start)
    }

    /// The verbs that these words make, taken together.
    pub fn verbs_of(&self, words: Range<usize>) -> Vec<&'static Verb> {
        let phrase = words.map(|at| self.word(at)).collect::<Vec<_>>().join(" ");
        lexicon().verbs(&phrase).map(|(verb, _)| verb).collect()
    }

    pub fn ends_clause(&self, at: usize) -> bool {
        let is_link = |class| matches!(class, Class::And | Class::But | Class::Then | Class::Adverb);
        self.said.get(at).is_none_or(Token::is_mark) || has_class(self.word(at), is_link) || self.word(at) == "any"
    }

    /// Puts `text` in place of some tokens, at least one. It stands where they stood in the sentence.
    pub fn replace(&mut self, old: Range<usize>, text: &str) {
        let span = self.said[old.start].span.start..self.said[old.end - 1].span.end;
        self.said.splice(old, tokens(text).into_iter().map(|token| Token { span: span.clone(), ..token }));
    }

    pub fn paraphrase(&mut self) {
        let rules = [
            Self::cause_of_loss,
            Self::modifier,
            Self::dead_first,
            Self::made_good,
            Self::return_fire,
            Self::finishing_blow,
            Self::after_side,
            Self::result_first,
            Self::price_of_move,
            Self::full_recovery,
            Self::volley_given,
            Self::beheading,
            Self::blow_in_reply,
            Self::stray_shot,
            Self::article_after_label,
            Self::result_of_attack,
            Self::after_name,
            Self::winner,
            Self::only_result,
            Self::arrow,
            Self::pointing,
            Self::points_first,
            Self::of_unit,
            Self::address,
            Self::spare_words,
            Self::lead_in,
            Self::time,
            Self::pause,
            Self::plainer_word,
            Self::ending,
            Self::one_fewer,
            Self::level_words,
            Self::course_words,
            Self::opening,
            Self::bearing,
            Self::sign,
            Self::stat_of,
            Self::rise_or_fall,
            Self::short_by,
            Self::retraction,
            Self::new_turn,
            Self::shared_name,
            Self::new_level,
            Self::whose,
            Self::ours,
            Self::jotted_score,
            Self::pounce,
            Self::felled,
            Self::share,
            Self::survivors,
            Self::run_out,
            Self::gear,
            Self::of_stat,
            Self::blocks,
            Self::preamble,
            Self::fraction,
            Self::last_one,
            Self::split_verb,
        ];
        let mut at = 0;
        while at < self.said.len() {
            self.idiom(at);
            if at < self.said.len() {
                rules.iter().find_map(|rule| rule(self, at));
            }
            at += 1;
        }
    }
}
