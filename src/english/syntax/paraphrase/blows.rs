//! Attacks whose victim stands in the middle of the phrase.

use super::Draft;
use crate::english::syntax::tokens::Kind;
use crate::english::syntax::words::has_class;
use crate::lexicon::{Class, Form, Verb, VerbKind, lexicon};

const SEVERING: [&str; 9] = ["take", "cut", "chop", "lop", "hack", "slice", "rip", "tear", "bite"];

impl Draft<'_> {
    /// The end of the name that begins here, with or without its article.
    fn end_of_name(&self, at: usize) -> Option<usize> {
        self.name_end(at + usize::from(self.word(at) == "the"))
    }

    /// "gave the Dragoons a volley which killed five", where it is not the Dragoons who killed.
    pub(super) fn volley_given(&mut self, at: usize) -> Option<()> {
        ["give", "gives", "gave", "giving"].contains(&self.word(at)).then_some(())?;
        let end = self.end_of_name(at + 1).filter(|end| ["a", "another"].contains(&self.word(*end)))?;
        let is_gunfire = ["volley", "broadside", "salvo", "burst", "fusillade"].contains(&self.word(end + 1));
        let is_relative = ["which", "that"].contains(&self.word(end + 2));
        (is_gunfire && (is_relative || self.ends_clause(end + 2))).then_some(())?;
        self.replace(end..end + 2 + usize::from(is_relative), ",");
        self.replace(at..at + 1, "fires at");
        Some(())
    }

    /// "took Gorzag's head off", "cuts off the troll's head".
    pub(super) fn beheading(&mut self, at: usize) -> Option<()> {
        let is_off_first = self.word(at + 1) == "off";
        let name = at + 1 + usize::from(is_off_first);
        let is_severing = lexicon().verbs(self.word(at)).any(|(verb, _)| SEVERING.contains(&verb.lemma.as_str()));
        (is_severing && !self.is_name(at)).then_some(())?;
        let clitic = self.end_of_name(name).filter(|end| self.word(end + 1) == "head")?;
        let end = if is_off_first { clitic + 2 } else { self.says(clitic + 2, "off")? };
        (self.said[clitic].kind == Kind::Clitic).then_some(())?;
        self.said.drain(clitic..end);
        self.replace(at..name, "beheads");
        Some(())
    }

    /// To hit "only trees" is to miss.
    pub(super) fn stray_shot(&mut self, at: usize) -> Option<()> {
        ["hit", "hits", "hitting"].contains(&self.word(at)).then_some(())?;
        let start = self.says(at + 1, "only").or_else(|| self.says(at + 1, "nothing but"))?;
        let noun = start + usize::from(self.word(start) == "the");
        let is_scenery = ["air", "water", "sea", "dirt", "dust", "sky"].contains(&self.word(noun))
            || has_class(self.word(noun), |class| class == Class::Ground);
        (is_scenery && !self.is_name(noun) && self.ends_clause(noun + 1)).then(|| self.replace(at..noun + 1, "misses"))
    }

    /// Whoever "punched back for 2 wounds" dealt them.
    pub(super) fn blow_in_reply(&mut self, at: usize) -> Option<()> {
        let end = self.says(at + 1, "back for")?;
        self.number(end).filter(|_| self.is_name(at.wrapping_sub(1)) && self.verbs_of(at..at + 2).is_empty())?;
        let senses = self.verbs_of(at..at + 1);
        let is_strange = senses.is_empty() && self.word(at).ends_with("ed") && !self.is_name(at);
        let is_blow = senses.iter().any(|verb| matches!(verb.kind, VerbKind::Hit | VerbKind::Fight));
        let is_wounding = has_class(self.word(end + 1), Class::counts_harm);
        (is_blow || is_strange && is_wounding).then(|| self.replace(at..at + 1, "hits"))
    }

    /// In "fired at Sirius, which did 3 damage", it is the fire that did it.
    pub(super) fn result_of_attack(&mut self, at: usize) -> Option<()> {
        let is_result = self.word(at) == "which"
            && ["did", "does", "caused", "causes", "inflicted", "inflicts"].contains(&self.word(at + 1));
        let end = at.checked_sub(usize::from(self.before(at) == ",")).filter(|_| is_result)?;
        let aim = (0..end).rfind(|word| ["at", "on", "into"].contains(&self.word(*word)))?;
        let is_shot =
            (0..aim).flat_map(|word| lexicon().verbs(self.word(word))).any(|(verb, _)| verb.kind == VerbKind::Shoot);
        let is_answer = (at..self.said.len())
            .any(|word| ["back", "return", "reply"].contains(&self.word(word)) || self.is_name(word));
        (is_shot && !is_answer && self.end_of_name(aim + 1) == Some(end)).then(|| self.replace(end..at + 2, ", doing"))
    }

    /// "finishes Halcyon with 4" deals 4, and does not leave them.
    pub(super) fn finishing_blow(&mut self, at: usize) -> Option<()> {
        self.word(at).starts_with("finish").then_some(())?;
        let past_off = |at: usize| at + usize::from(self.word(at) == "off");
        let with = past_off(self.end_of_name(past_off(at + 1))?);
        let figure = self.says(with, "with exactly").or_else(|| self.says(with, "with"))?;
        (self.number(figure).is_some() && self.ends_clause(figure + 1)).then(|| self.replace(with..figure, "for"))
    }

    /// In "Able kills 2; return fire kills 1", or "their reply kills 1", the blow is not Able's.
    pub(super) fn return_fire(&mut self, at: usize) -> Option<()> {
        let is_whose = ["the", "their", "his", "her", "its"].contains(&self.before(at));
        let one_of = |family| lexicon().family(family).iter().find_map(|phrase| self.says(at, phrase));
        let (end, answer) = match one_of("answering-fire").filter(|end| is_whose || *end > at + 1) {
            Some(end) => (end, "the defender returns fire ,"),
            None => (one_of("answering-blow").filter(|_| is_whose)?, "the defender strikes back ,"),
        };
        let start = at - usize::from(is_whose);
        let is_result = |(verb, form): (&Verb, Form)| {
            matches!(form, Form::Present | Form::Past)
                && matches!(verb.kind, VerbKind::Kill | VerbKind::Deal | VerbKind::Wound | VerbKind::Inflict)
        };
        let opens_clause = start == 0 || self.ends_clause(start - 1) && !self.is_name(start.wrapping_sub(2));
        let follows_attack = start > 0 && [";", "but"].contains(&self.before(start));
        ((opens_clause || follows_attack) && lexicon().verbs(self.word(end)).any(is_result))
            .then(|| self.replace(start..end, answer))
    }
}
