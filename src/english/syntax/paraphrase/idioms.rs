//! Idioms, and words that are spare or out of their usual order.

use super::Draft;
use crate::english::syntax::tokens::{Kind, Token};
use crate::english::syntax::words::has_class;
use crate::lexicon::{Class, Form, VerbKind, lexicon};

const LONGEST_PHRASE: usize = 6;
const FEELINGS: [&str; 16] = [
    "surprise",
    "horror",
    "delight",
    "dismay",
    "annoyance",
    "relief",
    "amazement",
    "astonishment",
    "disgust",
    "shame",
    "joy",
    "regret",
    "chagrin",
    "frustration",
    "credit",
    "amusement",
];

impl Draft<'_> {
    pub(super) fn idiom(&mut self, at: usize) -> Option<()> {
        let (mut phrase, mut found) = (String::new(), None);
        for (end, token) in (at + 1..).zip(self.said.iter().skip(at).take(LONGEST_PHRASE)) {
            phrase.push_str(if token.kind == Kind::Clitic { "is" } else { &token.text });
            found = lexicon().paraphrase(&phrase).map(|meaning| (end, meaning)).or(found);
            phrase.push(' ');
        }
        let (end, meaning) = found.filter(|(end, _)| !(at..*end).all(|at| self.is_name(at)))?;
        // "4 a/c" are aircraft.
        let meaning = if meaning == "alters course"
            && (self.number(at.wrapping_sub(1)).is_some_and(|count| count < 100)
                || ["lost", "destroyed", "down", "crashes"].contains(&self.word(end)))
        {
            "aircraft"
        } else {
            meaning
        };
        self.replace(at..end, meaning);
        Some(())
    }

    /// "Able -> the wall" is a move, and "volley -> Baker" is aimed.
    pub(super) fn pointing(&mut self, at: usize) -> Option<()> {
        let is_shot =
            || lexicon().verbs(self.before(at)).any(|(verb, _)| verb.kind == VerbKind::Shoot) && !self.is_name(at - 1);
        if self.said[at].kind == Kind::Mark('>') && is_shot() && self.is_name(at + 1) {
            self.replace(at..at + 1, "at");
            return Some(());
        }
        let is_from_name = self.said[at].kind == Kind::Mark('>')
            && (0..at).all(|before| self.is_name(before) || self.said[before].glued || self.number(before).is_some());
        let next = self.word(at + 1);
        let is_hex = next.len() < 3 && self.said.get(at + 2).is_some_and(|row| row.glued && row.number().is_some());
        let is_place = is_hex
            || (at + 1..at + 3).any(|word| has_class(self.word(word), |class| class == Class::Ground))
                && self.number(at + 1).is_none()
                && (lexicon().verbs(next).next().is_none() || has_class(next, |class| class == Class::Ground));
        if !(at > 0 && is_from_name && is_place && !self.is_name(at + 1)) {
            return None;
        }
        if is_hex {
            (self.said[at + 1].kind, self.said[at + 1].text, self.said[at + 1].span.end) =
                (Kind::Quoted, "hex".into(), self.said[at + 2].span.end);
            self.said.remove(at + 2);
        }
        self.replace(at..at + 1, "moves to");
        Some(())
    }

    /// Words that add nothing to their neighbours, and would hide them.
    pub(super) fn spare_words(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        let is_verb = |word: &str, wanted: Form| lexicon().verbs(word).any(|(_, form)| form == wanted);
        match self.word(at) {
            _ if ["well", "far", "just", "way", "right", "miles", "hopelessly", "harmlessly"].contains(&next)
                && lexicon()
                    .verbs(&format!("{} {after}", self.word(at)))
                    .any(|(verb, _)| verb.kind == VerbKind::Miss) =>
            {
                drop(self.said.remove(at + 1))
            }
            "nothing"
                if next == "but"
                    && self.ends_clause(at + 3)
                    && self.number(at + 2).is_none()
                    && at + 2 < self.said.len() =>
            {
                self.replace(at..at + 3, ", no effect")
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
            "so" if next == "that" && is_verb(after, Form::Present) => self.replace(at..at + 1, ","),
            "as" if next == "of" && after.len() == 4 && self.number(at + 2).is_some() => {
                drop(self.said.drain(at..at + 3))
            }
            "guess" | "reckon" if at == 0 && ["that", "it"].contains(&next) => self.replace(0..1, "so ,"),
            "let" if after == "see" && self.number(at + 3 + usize::from(self.word(at + 3) == ",")).is_some() => {
                drop(self.said.drain(at..at + 3))
            }
            "make" | "makes" | "made"
                if next == "a" && self.number(at + 2).is_some() && self.word(at + 4) == "charge" =>
            {
                self.replace(at..at + 5, "charged")
            }
            "done" if at == 0 && self.said.get(1).is_some_and(|side| self.vocabulary.is_side(side)) => {
                self.replace(0..1, ",")
            }
            "that"
                if next == "is"
                    && self.number(at + 2).is_some()
                    && lexicon().verbs(self.before(at)).any(|(verb, _)| verb.kind.is_harm()) =>
            {
                self.replace(at..at + 1, ", that")
            }
            // "does a three bank".
            "does" | "do" | "did" | "pulls" | "performs" | "executes" | "dials"
                if next == "a"
                    && self.number(at + 2).is_some()
                    && ["bank", "turn", "straight", "hard", "k", "forward"].contains(&self.word(at + 3)) =>
            {
                self.replace(at..at + 4 + usize::from(self.word(at + 4) == "turn"), "moves")
            }
            "half" | "quarter" if next == "past" && self.number(at + 2).is_some() => self.replace(at..at + 3, "oclock"),
            _ if next == "oclock" && self.number(at).is_some() => self.replace(at..at + 2, "oclock"),
            // "Able loses two; Baker, three".
            "," if self.is_name(at.wrapping_sub(1))
                && self.number(at + 1).is_some()
                && at + 2 == self.said.len()
                && (0..at)
                    .rfind(|start| !self.is_name(*start) && self.word(*start) != "the")
                    .is_some_and(|start| self.word(start) == ";") =>
            {
                drop(self.said.remove(at))
            }
            "after" if ["that", "this"].contains(&next) && self.said.get(at + 2).is_none_or(Token::is_mark) => {
                self.replace(at..at + 2, "now")
            }
            // "I had the StuG fire".
            "i" | "we" if at == 0 && ["had", "have"].contains(&next) => {
                let name = 2 + usize::from(["the", "my", "our"].contains(&after));
                let verb = (name..).find(|end| !self.is_name(*end)).filter(|end| *end > name)?;
                (is_verb(self.word(verb), Form::Base) && !is_verb(self.word(verb), Form::Participle))
                    .then(|| drop(self.said.drain(..2)))?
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
            "each" if next == "time" => self.replace(at..at + 2, "or so"),
            "marked" if has_class(self.before(at), |class| class == Class::Copula) && next.ends_with("ed") => {
                drop(self.said.remove(at))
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

    /// "Much to my annoyance" and "I regret to report that" only lead up to what happened.
    pub(super) fn preamble(&mut self, at: usize) -> Option<()> {
        let is_feeling = self.word(at) == "to" && ["my", "our", "his", "her", "their"].contains(&self.word(at + 1));
        let feeling = at
            + 2
            + usize::from(
                ["great", "utter", "complete", "immense", "considerable", "eternal"].contains(&self.word(at + 2)),
            );
        let is_report = ["i", "it", "we"].contains(&self.word(0))
            && self.word(at) == "to"
            && self.word(at + 2) == "that"
            && ["record", "report", "say", "note", "announce", "relate"].contains(&self.word(at + 1));
        match () {
            () if is_feeling && FEELINGS.contains(&self.word(feeling)) => self.replace(at..feeling + 1, ","),
            () if is_report => self.replace(0..at + 3, ","),
            () => return None,
        }
        Some(())
    }

    /// "course 180".
    pub(super) fn bearing(&mut self, at: usize) -> Option<()> {
        if let Some(degrees) = self
            .number(at)
            .filter(|_| self.word(at).len() == 3 && self.word(at).starts_with('0') && self.ends_clause(at + 1))
        {
            self.replace(at..at + 1, &format!("{degrees} degrees"));
            return Some(());
        }
        let degrees = self.number(at + 1).filter(|_| ["course", "heading", "bearing"].contains(&self.word(at)))?;
        self.ends_clause(at + 2).then(|| self.replace(at..at + 2, &format!("{degrees} degrees")))
    }

    /// "brews it up", where "brews" is nothing by itself.
    pub(super) fn split_verb(&mut self, at: usize) -> Option<()> {
        let is_split = ["it", "them", "him", "her"].contains(&self.word(at + 1))
            && lexicon().verbs(self.word(at)).next().is_none();
        lexicon().verbs(&format!("{} {}", self.word(at), self.word(at + 2))).next().filter(|_| is_split)?;
        self.replace(at..at + 3, &format!("{} {} {}", self.word(at), self.word(at + 2), self.word(at + 1)));
        Some(())
    }

    /// "First and Second Squads" and "Shermans 1 and 2" are two names each.
    pub(super) fn shared_name(&mut self, at: usize) -> Option<()> {
        let is_label = |at: usize| {
            self.said.get(at).is_some_and(|token| {
                matches!(token.kind, Kind::Ordinal(_) | Kind::Number(_)) || token.capital && token.text.len() == 1
            })
        };
        let are_labels = is_label(at) && ["and", "&", "+"].contains(&self.word(at + 1)) && is_label(at + 2);
        let are_ordinals = [at, at + 2]
            .iter()
            .all(|label| self.said.get(*label).is_some_and(|token| matches!(token.kind, Kind::Ordinal(_))));
        let is_plural_name = |head: &usize| {
            self.is_name(*head)
                && (self.word(*head).ends_with('s')
                    || are_ordinals && *head > at && has_class(self.word(*head), |class| class == Class::Group))
        };
        let head = [at + 3, at.wrapping_sub(1)].into_iter().find(is_plural_name).filter(|_| are_labels)?;
        let is_counted =
            head > at && self.number(at).is_some() || has_class(self.word(at + 3), Class::is_measure) && head < at;
        let (copy, beside) = (self.said[head].clone(), if head > at { at } else { at + 2 });
        let copy = Token { span: self.said[beside].span.clone(), ..copy };
        (!is_counted).then(|| self.said.insert(beside + usize::from(head > at), copy))
    }
}
