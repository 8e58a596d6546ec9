//! Idioms, and words that are out of their usual order.

use super::Draft;
use crate::english::syntax::tokens::{Kind, Token};
use crate::english::syntax::words::has_class;
use crate::lexicon::{Class, VerbKind, lexicon};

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
        // "Off they went to the camp" is only a move.
        if ["they is removed", ", it is removed"].contains(&meaning) && !self.ends_clause(end) {
            return None;
        }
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

    /// "Blue bounces the Stukas" is no shot that bounces, and "Able into the flank of Baker" is no mere move.
    pub(super) fn pounce(&mut self, at: usize) -> Option<()> {
        let after_article = |word: usize| word + usize::from(self.word(word) == "the");
        let next = after_article(at + 1);
        let is_flank =
            self.word(at) == "into" && ["flank", "rear"].contains(&self.word(next)) && self.word(next + 1) == "of";
        let is_bounce = ["bounce", "bounces", "bounced"].contains(&self.word(at));
        let target = if is_flank { after_article(next + 2) } else { next };
        let is_name = |word: usize| {
            self.is_name(word) || matches!(self.said.get(word).map(|own| own.kind), Some(Kind::Ordinal(_)))
        };
        let is_led = at > 0 && (0..at).all(|word| is_name(word) || self.word(word) == "the");
        ((is_flank || is_bounce) && is_led && is_name(target))
            .then(|| self.replace(at..target, if is_flank { "charges" } else { "attacks" }))
    }

    /// "another goblin down to the crossbows" gives no level.
    pub(super) fn felled(&mut self, at: usize) -> Option<()> {
        let is_one = at > 1 && self.word(0) == "another" && (1..at).all(|name| self.is_name(name));
        let cause = at + 2 + usize::from(self.word(at + 2) == "the");
        let is_cause =
            self.is_name(cause) || has_class(self.word(cause), |class| matches!(class, Class::Weapon | Class::Cause));
        (is_one && is_cause && self.word(at) == "down" && self.word(at + 1) == "to")
            .then(|| self.replace(at..at + 2, "is killed by"))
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
