//! The many ways to count part of a unit.

use std::ops::Range;

use super::Draft;
use crate::english::syntax::tokens::{Kind, Token, tokens};
use crate::english::syntax::words::has_class;
use crate::lexicon::{Class, VerbKind, lexicon};

impl Draft<'_> {
    /// Jottings leave out the "of" in "1 base Hussars", or put the name in the middle: "1 Hussar base".
    pub(super) fn of_unit(&mut self, at: usize) -> Option<()> {
        if self.number(at).is_none() && self.word(at) != "last" {
            return None;
        }
        let is_member = |at: usize| {
            ["base", "stand", "step", "model", "figure"].contains(&self.word(at).trim_end_matches('s'))
                && !self.is_name(at)
        };
        let of = |span: &Range<usize>| Token {
            text: "of".into(),
            kind: Kind::Word,
            span: span.clone(),
            glued: false,
            capital: false,
        };
        if is_member(at + 1) && self.name_end(at + 2).is_some_and(|end| self.ends_clause(end)) {
            self.said.insert(at + 2, of(&self.said[at + 1].span));
            return Some(());
        }
        let end = self.name_end(at + 1).filter(|end| {
            is_member(*end) && self.vocabulary.stat(self.word(*end)).is_some() && !self.is_name(at.wrapping_sub(1))
        })?;
        let is_lost = ["dead", "killed", "lost", "gone", "destroyed", "removed"].contains(&self.word(end + 1));
        let member = Token { span: self.said[at].span.clone(), ..self.said[end].clone() };
        (is_lost || self.ends_clause(end + 1)).then(|| {
            self.said.remove(end);
            self.said.splice(at + 1..at + 1, [member.clone(), of(&member.span)]);
        })
    }

    /// "two of their three bases" is two bases.
    pub(super) fn share(&mut self, at: usize) -> Option<()> {
        if self.word(at) == "half" && ["their", "its"].contains(&self.word(at + 1)) && self.number(at + 2).is_some() {
            self.said.remove(at + 2);
            return Some(());
        }
        let is_share = (self.number(at).is_some() || self.word(at) == "half") && self.word(at + 1) == "of";
        // "two of the Guard's six bases".
        let name = at + 2 + usize::from(self.word(at + 2) == "the");
        let clitic = (name..)
            .find(|end| !self.is_name(*end))
            .filter(|end| is_share && self.said.get(*end).is_some_and(|next| next.kind == Kind::Clitic));
        if let Some(clitic) = clitic
            .filter(|clitic| self.number(clitic + 1).is_some() && has_class(self.word(clitic + 2), Class::counts_harm))
        {
            self.said.drain(clitic..clitic + 3);
            return Some(());
        }
        self.number(at + 3)
            .filter(|_| is_share && ["their", "its", "his", "her", "the"].contains(&self.word(at + 2)))?;
        (has_class(self.word(at + 4), Class::counts_harm) || self.is_name(at + 4))
            .then(|| drop(self.said.drain(at + 1..at + 4)))
    }

    /// "a third of their eighteen figures" is six figures.
    pub(super) fn fraction(&mut self, at: usize) -> Option<()> {
        let parts = match self.word(at + 1) {
            "third" => 3,
            "quarter" => 4,
            _ => return None,
        };
        let whole =
            self.number(at + 4).filter(|_| ["a", "one"].contains(&self.word(at)) && self.word(at + 2) == "of")?;
        self.replace(at..at + 5, &if whole % parts == 0 { (whole / parts).to_string() } else { "some".to_owned() });
        Some(())
    }

    /// "slew all but one", "only five of the archers were left".
    pub(super) fn survivors(&mut self, at: usize) -> Option<()> {
        let is_fatal = || {
            (at.saturating_sub(2)..at).any(|verb| {
                lexicon().verbs(self.word(verb)).any(|(verb, _)| matches!(verb.kind, VerbKind::Kill | VerbKind::Lose))
            })
        };
        match (self.word(at), self.word(at + 1)) {
            ("all", "but") if is_fatal() => {
                let left = self.number(at + 2)?;
                let end = at + 3 + if self.word(at + 3) == "of" && self.word(at + 4) == "them" { 2 } else { 0 };
                self.ends_clause(end).then(|| self.replace(at..end, &format!("{left} remaining")))
            }
            ("saves" | "saved" | "save", "all") if self.word(at + 2) == "but" => {
                let unsaved = self.number(at + 3)?;
                let start = (0..at).rfind(|word| self.ends_clause(*word)).map_or(0, |link| link + 1);
                match (start..at).any(|name| self.is_name(name)) {
                    true => self.replace(at..at + 4, &format!("takes {unsaved} unsaved")),
                    false => self.replace(start..at + 4, &format!(", {unsaved} unsaved")),
                }
                Some(())
            }
            ("empties" | "emptied" | "empty" | "emptying", _) => {
                let saddles = (at + 2..at + 5).find(|saddles| self.word(*saddles).starts_with("saddle"))?;
                self.replace(saddles..saddles + 1, if self.is_name(saddles - 1) { "," } else { "men" });
                self.replace(at..at + 1, if self.word(at) == "emptying" { "killing" } else { "kills" });
                Some(())
            }
            ("is" | "was", "left")
                if (self.ends_clause(at + 2)
                    || ["in", "of"].contains(&self.word(at + 2)) && has_class(self.before(at), Class::counts_harm))
                    && (0..at).any(|count| self.number(count).is_some()) =>
            {
                self.replace(at..at + 2, "remaining");
                Some(())
            }
            _ => None,
        }
    }

    /// Blocks are a unit's strength where they are lost or left, and elsewhere they are saves.
    pub(super) fn blocks(&mut self, at: usize) -> Option<()> {
        let is_counted = |word: usize| {
            self.number(word).is_some()
                || ["a", "another", "last", "more", "single", "further"].contains(&self.word(word))
        };
        let is_of_dice = |word: usize| {
            has_class(self.word(word), |class| {
                matches!(class, Class::Hits | Class::Damage | Class::Wounds | Class::Dice)
            })
        };
        let is_lost = |word: usize| {
            lexicon().verbs(self.word(word)).any(|(verb, _)| matches!(verb.kind, VerbKind::Lose | VerbKind::Kill))
        };
        let is_reduced = || (0..self.said.len()).any(is_lost) || at > 2 && self.says(at - 3, "down to").is_some();
        let steps = match self.word(at) {
            "block" => "step",
            "blocks" => "steps",
            "team" if self.number(at.wrapping_sub(1)) == Some(1) && is_reduced() && !self.is_name(at) => "step",
            "teams" if self.number(at.wrapping_sub(1)).is_some() && is_reduced() => "steps",
            _ => return None,
        };
        ((is_reduced() || !(0..self.said.len()).any(is_of_dice))
            && (is_counted(at.wrapping_sub(1)) || self.is_name(at.wrapping_sub(1)) && is_counted(at.wrapping_sub(2))))
        .then(|| self.replace(at..at + 1, steps))
    }

    /// "Drabants last base gone".
    pub(super) fn last_one(&mut self, at: usize) -> Option<()> {
        let is_last = self.word(at) == "last"
            && self.is_name(at.wrapping_sub(1))
            && has_class(self.word(at + 1), Class::counts_harm);
        let is_lost =
            ["gone", "dead", "lost", "killed", "removed", "off", "destroyed", "down"].contains(&self.word(at + 2));
        (is_last && is_lost && self.ends_clause(at + 3))
            .then(|| self.replace(at..at + 3, &format!("loses its last {}", self.word(at + 1))))
    }

    /// "has two men less", "loose 2".
    pub(super) fn one_fewer(&mut self, at: usize) -> Option<()> {
        let after = self.word(at + 2);
        match self.word(at) {
            "has" | "have" if self.number(at + 1).is_some() && ["less", "fewer"].contains(&self.word(at + 3)) => {
                self.said.remove(at + 3);
                self.replace(at..at + 1, "loses")
            }
            "is" | "was" if self.number(at + 1).is_some() && self.says(at + 3, "the fewer").is_some() => {
                self.said.drain(at + 3..at + 5);
                self.replace(at..at + 1, "loses")
            }
            "has" | "have" if self.number(at + 1).is_some() && ["less", "fewer"].contains(&after) => {
                self.said.remove(at + 2);
                self.replace(at..at + 1, "loses")
            }
            "back"
                if ["to", "into"].contains(&self.word(at + 1))
                    && has_class(self.before(at), |class| class == Class::Member)
                    && self.is_name(at + 2 + usize::from(after == "the"))
                    && (0..at).any(|count| self.number(count).is_some() || self.word(count) == "a") =>
            {
                self.replace(at + 1..at + 2, "for")
            }
            "loose" | "looses" | "loosed"
                if self.number(at + 1).is_some()
                    && (["to", "from", "each", "and"].contains(&after)
                        || self.said.get(at + 2).is_none_or(Token::is_mark)
                        || has_class(after, |class| class.counts_harm() && class != Class::Hits)) =>
            {
                self.replace(at..at + 1, "loses")
            }
            _ => return None,
        }
        Some(())
    }

    fn follows_blow(&self, at: usize) -> bool {
        (0..at).any(|verb| {
            lexicon().verbs(self.word(verb)).any(|(verb, _)| verb.kind.is_attack() || verb.kind == VerbKind::Wound)
        })
    }

    /// Whether this "out" is said of a fighter: "she's out", "clubs Ash, out".
    fn is_put_out(&self, at: usize) -> bool {
        let subject = (0..at).rfind(|word| !["is", "was", "'s", "’s", "now"].contains(&self.word(*word)));

        subject.is_some_and(|subject| {
            let is_fighter = ["he", "she"].contains(&self.word(subject))
                || self.is_name(subject) && !has_class(self.word(subject), |class| class == Class::Weapon);
            let is_fire = (0..subject).any(|word| {
                lexicon().family("fire").iter().any(|own| own == self.word(word))
                    && ["on", "in", "aboard"].contains(&self.word(word + 1))
            });
            is_fighter && subject + 1 < at && !is_fire
                || self.word(subject) == "," && self.follows_blow(at) && at + 1 == self.said.len()
        })
    }

    /// "that is the end of the Ox", "down goes the Ox".
    pub(super) fn ending(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        match self.word(at) {
            "one"
                if next == "shot"
                    && self.is_name(at + 2 + usize::from(after == "the"))
                    && (self.is_name(at.wrapping_sub(1)) || self.before(at) == "just") =>
            {
                self.replace(at..at + 2, "killed")
            }
            "off" | "remove" if self.said.len() == 1 => self.replace(0..1, "removed"),
            "lost"
                if self.said.len() == 1
                    || at == 1
                        && self.said.len() == 2
                        && ["aircraft", "plane", "ship", "boat", "vehicle", "tank", "unit"].contains(&self.word(0))
                        && !self.is_name(0) =>
            {
                self.replace(0..at + 1, "destroyed")
            }
            "out"
                if ["gun", "guns"].contains(&self.before(at))
                    && self.number(at.wrapping_sub(2)).is_some()
                    && self.ends_clause(at + 1) =>
            {
                self.replace(at..at + 1, "destroyed")
            }
            "out" if self.ends_clause(at + 1) && self.is_put_out(at) => self.replace(at..at + 1, "out of action"),
            "that" if self.says(at + 1, "is the end of that") == Some(self.said.len()) && self.follows_blow(at) => {
                self.replace(at..at + 5, "destroyed")
            }
            // "the three remaining berserkers".
            "remaining" | "surviving"
                if self.number(at.wrapping_sub(1)).is_some()
                    && self.before(at - 1) == "the"
                    && self.is_name(at + 1) =>
            {
                let count = self.before(at).to_owned();
                self.replace(at - 1..at + 1, &format!("last {count}"))
            }
            // "lose 4 to crumbling".
            "to" | "from"
                if next.ends_with("ing")
                    && self.number(at.wrapping_sub(1)).is_some()
                    && self.ends_clause(at + 2)
                    && lexicon().verbs(next).any(|(verb, _)| verb.kind.is_harm()) =>
            {
                self.replace(at + 1..at + 2, "attrition")
            }
            // "brews up a second".
            "a" if matches!(self.said.get(at + 1)?.kind, Kind::Ordinal(2..))
                && self.ends_clause(at + 2)
                && (at.saturating_sub(2)..at)
                    .any(|verb| self.verbs_of(verb..at).iter().any(|verb| verb.kind == VerbKind::Kill)) =>
            {
                self.replace(at..at + 2, "one more")
            }
            // "two hit the Astoria".
            "hit"
                if self.number(at.wrapping_sub(1)).is_some()
                    && (at == 1 || self.said[at - 2].is_mark())
                    && self.is_name(at + 1 + usize::from(next == "the")) =>
            {
                self.replace(at..at + 1, "hits on")
            }
            "that"
                if self.says(at + 1, "is the end of").is_some_and(|end| {
                    let name = end + usize::from(self.word(end) == "the");
                    self.is_name(name)
                        && !self.vocabulary.is_side(&self.said[name])
                        && !has_class(self.word(name), Class::is_measure)
                        && !has_class(self.word(name), |class| matches!(class, Class::Turn | Class::Game))
                }) =>
            {
                self.replace(at..at + 5, "rip")
            }
            "down" if ["goes", "go", "went"].contains(&next) && self.is_name(at + 2 + usize::from(after == "the")) => {
                let end = (at + 3..).find(|end| !self.is_name(*end))?;
                let span = self.said[end - 1].span.clone();
                let verb = tokens("goes down ,").into_iter().map(|token| Token { span: span.clone(), ..token });
                self.said.splice(end..end, verb);
                self.said.drain(at..at + 2);
            }
            "down"
                if ["to the last man", "to a man"].iter().any(|phrase| self.says(at + 1, phrase).is_some())
                    && (self.is_name(at.wrapping_sub(1))
                        || has_class(self.before(at), |class| class == Class::Member))
                    && (0..at).any(|verb| {
                        lexicon()
                            .verbs(&format!("{} down", self.word(verb)))
                            .any(|(verb, _)| verb.kind == VerbKind::Kill)
                    }) =>
            {
                drop(self.said.drain(at + 1..at + if after == "a" { 4 } else { 5 }))
            }
            _ => return None,
        }
        Some(())
    }
}
