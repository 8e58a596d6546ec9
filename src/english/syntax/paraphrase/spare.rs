//! Words that are spare, or that stand for plainer ones only in certain company.

use super::Draft;
use crate::english::syntax::tokens::{Kind, Token};
use crate::english::syntax::words::has_class;
use crate::lexicon::{Class, Form, VerbKind, lexicon};

fn is_verb(word: &str, wanted: Form) -> bool {
    lexicon().verbs(word).any(|(_, form)| form == wanted)
}

fn is_verb_of_motion(word: &str) -> bool {
    lexicon().verbs(word).any(|(verb, _)| verb.kind == VerbKind::Move)
        || has_class(word, |class| class == Class::Particle)
}

impl Draft<'_> {
    /// The "forces" of "US forces take the village" are no verb, and the "just" of "and Baker just 6" says nothing.
    pub(super) fn after_name(&mut self, at: usize) -> Option<()> {
        let is_host = ["forces", "troops"].contains(&self.word(at))
            && self.vocabulary.is_side_word(self.before(at))
            && !self.is_name(at + 1)
            && lexicon().verbs(self.word(at + 1)).any(|(verb, _)| verb.kind == VerbKind::Hold);
        let is_filler = ["just", "only"].contains(&self.word(at))
            && self.is_name(at.wrapping_sub(1))
            && self.number(at + 1).is_some()
            && self.ends_clause(at + 2);
        (is_host || is_filler).then(|| drop(self.said.remove(at)))
    }

    /// Words that add nothing to their neighbours, and would hide them: "goes well wide", "inflicts the loss of".
    pub(super) fn spare_words(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        match self.word(at) {
            _ if ["well", "far", "just", "way", "right", "miles", "hopelessly", "harmlessly"].contains(&next)
                && lexicon()
                    .verbs(&format!("{} {after}", self.word(at)))
                    .any(|(verb, _)| verb.kind == VerbKind::Miss) =>
            {
                drop(self.said.remove(at + 1))
            }
            "something"
                if !next.is_empty()
                    && self.said[at + 1].kind == Kind::Word
                    && !lexicon().knows(next)
                    && !self.is_name(at + 1)
                    && at > 0 =>
            {
                self.replace(at..at + 2, "a thing")
            }
            // "two of the dead skeletons get up".
            "dead" | "fallen" | "slain"
                if self.before(at) == "the"
                    && !self.is_name(at)
                    && self.is_name(at + 1)
                    && self.number(at.wrapping_sub(3)).is_some() =>
            {
                drop(self.said.remove(at))
            }
            // "-> G. Spee".
            initial
                if initial.len() == 1
                    && self.said[at].capital
                    && self.before(at) == "->"
                    && !self.is_name(at)
                    && self.is_name(at + 1) =>
            {
                drop(self.said.remove(at))
            }
            "the"
                if next == "loss"
                    && after == "of"
                    && lexicon()
                        .verbs(self.before(at))
                        .any(|(verb, _)| ["inflict", "cause", "suffer", "sustain"].contains(&verb.lemma.as_str())) =>
            {
                drop(self.said.drain(at..at + 3))
            }
            "marked" if has_class(self.before(at), |class| class == Class::Copula) && next.ends_with("ed") => {
                drop(self.said.remove(at))
            }
            _ => return None,
        }
        Some(())
    }

    /// Words that only lead up to what is said: "I guess that", "I had the StuG fire", "mark Able pinned".
    pub(super) fn lead_in(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        match self.word(at) {
            "guess" | "reckon" if at == 0 && ["that", "it"].contains(&next) => self.replace(0..1, "so ,"),
            "let" if after == "see" && self.number(at + 3 + usize::from(self.word(at + 3) == ",")).is_some() => {
                drop(self.said.drain(at..at + 3))
            }
            "done" if at == 0 && self.said.get(1).is_some_and(|side| self.vocabulary.is_side(side)) => {
                self.replace(0..1, ",")
            }
            "i" | "we" if at == 0 && ["had", "have"].contains(&next) => {
                let name = 2 + usize::from(["the", "my", "our"].contains(&after));
                let verb = self.name_end(name)?;
                (is_verb(self.word(verb), Form::Base) && !is_verb(self.word(verb), Form::Participle))
                    .then(|| drop(self.said.drain(..2)))?
            }
            "mark"
                if at == 0
                    && !self.is_name(0)
                    && self.is_name(1 + usize::from(next == "the"))
                    && self.said.last().is_some_and(|last| {
                        is_verb(&last.text, Form::State) || is_verb(&last.text, Form::Participle)
                    }) =>
            {
                self.said.retain(|word| word.text != "as");
                self.said.remove(0);
            }
            _ => return None,
        }
        Some(())
    }

    /// A time, whose figures count nothing: "half past two", "as of 1430".
    pub(super) fn time(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        match self.word(at) {
            "as" if next == "of" && after.len() == 4 && self.number(at + 2).is_some() => {
                drop(self.said.drain(at..at + 3))
            }
            "half" | "quarter" if next == "past" && self.number(at + 2).is_some() => self.replace(at..at + 3, "oclock"),
            _ if (next == "oclock" || next == "hrs" && self.word(at).len() == 4) && self.number(at).is_some() => {
                self.replace(at..at + 2, "oclock")
            }
            // "Turn 2, 9:30 a.m."
            _ if next == ":" && after.len() == 2 && self.number(at + 2).is_some() && self.follows_turn(at) => {
                let is_half = |own: &Token| own.is_mark() || ["a", "p", "m", "am", "pm"].contains(&own.text.as_str());
                let is_last = self.said[at + 3..].iter().all(is_half);
                self.said.truncate(is_last.then_some(at)?)
            }
            "after" if ["that", "this"].contains(&next) && self.said.get(at + 2).is_none_or(Token::is_mark) => {
                self.replace(at..at + 2, "now")
            }
            _ => return None,
        }
        Some(())
    }

    /// Whether only the number of a turn, and a mark, come before this figure.
    fn follows_turn(&self, at: usize) -> bool {
        at == 3
            && has_class(self.word(0), |class| class == Class::Turn)
            && self.number(1).and(self.number(at)).is_some()
    }

    /// The "A" of "Result: A minor Union victory" is the initial of no unit.
    pub(super) fn article_after_label(&mut self, at: usize) -> Option<()> {
        let is_verb = !self.verbs_of(at + 1..at + 2).is_empty() && !has_class(self.word(at + 1), Class::is_modifier);
        let goes_on =
            self.said.get(at + 1).is_some_and(|next| !next.capital && !next.is_mark() && next.number().is_none());
        let is_article = self.word(at) == "a" && self.said[at].capital && self.before(at) == ":" && goes_on && !is_verb;
        is_article.then(|| self.said[at].capital = false)
    }

    /// A pause that is missing, or one too many: "has sunk that is ten points", "Able loses two; Baker, three".
    pub(super) fn pause(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        match self.word(at) {
            // "no losses just disordered".
            "just" | "only" if has_class(self.before(at), Class::counts_harm) && is_verb(next, Form::Participle) => {
                self.replace(at..at + 1, ",")
            }
            "so" if next == "that" && is_verb(after, Form::Present) => self.replace(at..at + 1, ","),
            "that"
                if next == "is"
                    && self.number(at + 2).is_some()
                    && lexicon().verbs(self.before(at)).any(|(verb, _)| verb.kind.is_harm()) =>
            {
                self.replace(at..at + 1, ", that")
            }
            "," if self.is_name(at.wrapping_sub(1))
                && self.number(at + 1).is_some()
                && at + 2 == self.said.len()
                && (0..at)
                    .rfind(|start| !self.is_name(*start) && self.word(*start) != "the")
                    .is_some_and(|start| self.word(start) == ";") =>
            {
                drop(self.said.remove(at))
            }
            _ => return None,
        }
        Some(())
    }

    /// Phrases whose sense depends on what stands beside them: "does a three bank", "gets stuck in the mud".
    pub(super) fn plainer_word(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        match self.word(at) {
            "nothing"
                if next == "but"
                    && self.ends_clause(at + 3)
                    && self.number(at + 2).is_none()
                    && at + 2 < self.said.len() =>
            {
                match ["hit", "hits"].contains(&self.before(at)) {
                    true => self.replace(at - 1..at + 3, "misses"),
                    false => self.replace(at..at + 3, ", no effect"),
                }
            }
            // "shoots Ichi, 5 and 6".
            "," if self.number(at + 1).is_some_and(|face| face < 21)
                && after == "and"
                && self.number(at + 3).is_some()
                && at + 4 == self.said.len()
                && self.is_name(at.wrapping_sub(1)) =>
            {
                self.replace(at + 1..at + 4, "dice")
            }
            "make" | "makes" | "made"
                if next == "a" && self.number(at + 2).is_some() && self.word(at + 4) == "charge" =>
            {
                self.replace(at..at + 5, "charged")
            }
            "fail" | "fails" | "failed" | "miss" | "misses"
                if ["a", "an", "the", "their", "its", "his"].contains(&next)
                    && self.number(at + 2).is_some()
                    && self.word(at + 4) == "charge" =>
            {
                self.replace(at..at + 5, "fails to charge")
            }
            // "blinks after Snagtooth" is no later event.
            "after"
                if is_verb_of_motion(self.before(at))
                    && self.is_name(at + 1 + usize::from(next == "the"))
                    && (at + 2..).find(|end| !self.is_name(*end)).is_some_and(|end| self.ends_clause(end)) =>
            {
                self.replace(at..at + 1, "towards")
            }
            "does" | "do" | "did" | "pulls" | "performs" | "executes" | "dials"
                if next == "a"
                    && self.number(at + 2).is_some()
                    && ["bank", "turn", "straight", "hard", "k", "forward"].contains(&self.word(at + 3)) =>
            {
                self.replace(at..at + 4 + usize::from(self.word(at + 4) == "turn"), "moves")
            }
            "gets" | "get" | "got"
                if next == "stuck" && after == "in" && self.word(at + 3) == "the" && !self.is_name(at + 4) =>
            {
                self.replace(at..at + 1, "is")
            }
            "all"
                if next == "over"
                    && (self.is_name(at + 2 + usize::from(after == "the")) || ["my", "his"].contains(&after))
                    && !has_class(self.before(at), |class| class == Class::Copula)
                    && !["'s", "’s"].contains(&self.before(at)) =>
            {
                self.replace(at..at + 2, "at")
            }
            "gains" | "gain" | "gained"
                if at + 2 == self.said.len()
                    && has_class(next, |class| class == Class::Adverb)
                    && is_verb(next, Form::State) =>
            {
                self.replace(at..at + 2, &format!("+{next}"))
            }
            "double" | "triple" | "natural" | "nat"
                if self.number(at + 1).is_some()
                    && self.ends_clause(at + 2)
                    && ["a", "an", "with", ",", ""].contains(&self.before(at)) =>
            {
                self.replace(at..at + 2, "boxcars")
            }
            // "four 2s".
            _ if self.number(at).is_some()
                && self.number(at + 1).is_some_and(|face| face < 7)
                && next.len() == 1
                && self.said[at + 1].span.len() == 2 =>
            {
                self.replace(at..at + 2, "dice")
            }
            "each" if next == "time" => self.replace(at..at + 2, "or so"),
            "once"
                if lexicon()
                    .verbs(self.before(at))
                    .any(|(verb, _)| matches!(verb.kind, VerbKind::Wound | VerbKind::Hit))
                    && !["more", "again"].contains(&next) =>
            {
                self.replace(at..at + 1, "one times")
            }
            _ => return None,
        }
        Some(())
    }
}
