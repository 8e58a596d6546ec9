//! The many ways to say that a number has risen, fallen or now stands at something.

use super::Draft;
use crate::english::syntax::tokens::{Kind, Token};
use crate::english::syntax::words::has_class;
use crate::lexicon::{Class, Form, lexicon};

const RISING: [&str; 10] =
    ["up", "rises", "rose", "increases", "increased", "climbs", "climbed", "grows", "grew", "increase"];
const FALLING: [&str; 10] =
    ["down", "falls", "fell", "drops", "dropped", "decreases", "decreased", "reduced", "drop", "lowered"];
const LINKING: [&str; 8] = ["is", "was", "'s", "’s", "goes", "go", "went", "now"];

impl Draft<'_> {
    /// "fatigue 2 -> 0", "16 -> 12 figs", "torpedoes left: 1".
    pub(super) fn arrow(&mut self, at: usize) -> Option<()> {
        let is_stat = self.vocabulary.stat(self.before(at)).is_some();
        if is_stat && ["left", "remaining"].contains(&self.word(at)) && self.number(at.wrapping_sub(2)).is_none() {
            let figure = at + 1 + usize::from([":", "="].contains(&self.word(at + 1)));
            let level = self.number(figure).filter(|_| self.ends_clause(figure + 1))?;
            self.replace(at..figure + 1, &format!("={level}"));
            return Some(());
        }
        if let Some(level) =
            self.number(at + 1).filter(|_| is_stat && self.said[at].kind == Kind::Mark('>') && self.ends_clause(at + 2))
        {
            self.replace(at..at + 2, &format!("={level}"));
            return Some(());
        }
        self.number(at).filter(|_| !self.vocabulary.has_name_with(self.word(at)) || is_stat)?;
        let level = self.number(at + 2).filter(|level| self.said[at + 1].kind == Kind::Mark('>') && *level < 100)?;
        let counts = has_class(self.word(at + 3), Class::counts_harm)
            || self.is_name(at.wrapping_sub(1)) && self.ends_clause(at + 3);
        (is_stat || counts)
            .then(|| self.replace(at..at + 3, &if is_stat { format!("={level}") } else { format!("now at {level}") }))
    }

    /// "minus two", "plus 2 VP". In "the sergeant plus 2 men", it is only "and".
    pub(super) fn sign(&mut self, at: usize) -> Option<()> {
        let number = self.number(at + 1)?;
        let counted = self.word(at + 2);
        let is_points = has_class(counted, |class| matches!(class, Class::VictoryPoints | Class::Points));
        let is_spare = self.vocabulary.stat(counted).is_some()
            && !has_class(counted, |class| matches!(class, Class::Member | Class::Wounds | Class::Health));
        let sign = match self.word(at) {
            "minus" => '-',
            "plus"
                if is_points
                    || is_spare
                    || at + 3 == self.said.len() && at > 0 && (0..at).all(|name| self.is_name(name)) =>
            {
                '+'
            }
            _ => return None,
        };
        self.replace(at..at + 2, &format!("{sign}{number}"));
        Some(())
    }

    /// "flooding on the Lion goes up" is "the Lion flooding goes up".
    pub(super) fn stat_of(&mut self, at: usize) -> Option<()> {
        self.vocabulary.stat(self.word(at)).filter(|_| {
            (0..at).all(|start| self.word(start) == "the") && ["on", "for", "of", "aboard"].contains(&self.word(at + 1))
        })?;
        let name = at + 2 + usize::from(self.word(at + 2) == "the");
        let end = self.name_end(name)?;
        [&LINKING[..], &RISING, &FALLING].concat().contains(&self.word(end)).then(|| {
            let stat = Token { span: self.said[end - 1].span.clone(), ..self.said[at].clone() };
            self.said.insert(end, stat);
            self.said.drain(at..name);
        })
    }

    /// "heat goes up by two".
    pub(super) fn rise_or_fall(&mut self, at: usize) -> Option<()> {
        self.vocabulary.stat(self.word(at))?;
        let way = (at + 1..).find(|way| !LINKING.contains(&self.word(*way)))?;
        let sign = [('+', RISING), ('-', FALLING)].iter().find(|(_, words)| words.contains(&self.word(way)))?.0;
        let amount = way + 1 + usize::from(self.word(way + 1) == "by");
        let number = self.number(amount).filter(|_| self.number(at.wrapping_sub(1)).is_none())?;
        self.replace(at + 1..amount + 1, &format!("{sign}{number}"));
        Some(())
    }

    /// "fatigue fell from three to one", "focus to 3", "4/10 left".
    pub(super) fn new_level(&mut self, at: usize) -> Option<()> {
        if self.number(at).is_some()
            && ["/", "of"].contains(&self.word(at + 1))
            && self.number(at + 2) > self.number(at)
        {
            let is_share = self.word(at + 1) == "of"
                && has_class(self.word(at + 3), |class| {
                    matches!(class, Class::Weapon | Class::Dice) || class.counts_harm()
                });
            let is_level = ["left", "remaining"].contains(&self.word(at + 3))
                || self.before(at) == "now"
                || self.vocabulary.stat(self.before(at)).is_some();
            return (is_share || is_level).then(|| drop(self.said.drain(at + 1..at + 3)));
        }
        self.vocabulary.stat(self.word(at)).filter(|_| self.number(at.wrapping_sub(1)).is_none())?;
        let is_way = |at: &usize| [&LINKING[..], &RISING, &FALLING, &["back"]].concat().contains(&self.word(*at));
        let way = (at + 1..).find(|way| !is_way(way))?;
        let old = way + usize::from(self.word(way) == "from");
        let to = if self.number(old).is_some() { old + 1 } else { way };
        let is_toll = has_class(self.word(at), |class| {
            matches!(class, Class::Damage | Class::Wounds | Class::Hits | Class::Member)
        });
        let nil = ["nil", "none", "nothing"].contains(&self.word(to + 1)).then_some(0);
        let number =
            self.number(to + 1).or(nil).filter(|_| ["to", "at"].contains(&self.word(to)) && (!is_toll || to > way))?;
        let end = to + 2 + usize::from(has_class(self.word(to + 2), |class| class == Class::Weapon));
        self.ends_clause(end).then(|| self.replace(at + 1..end, &format!("={number}")))
    }

    /// "shifts up to 4th", where gears are counted.
    pub(super) fn gear(&mut self, at: usize) -> Option<()> {
        self.vocabulary.stat("gear").filter(|_| ["to", "into", "in"].contains(&self.word(at)))?;
        let Kind::Ordinal(gear) = self.said.get(at + 1)?.kind else { return None };
        let end = at + 2 + usize::from(self.word(at + 2) == "gear");
        (end > at + 2 || !self.is_name(end) && !has_class(self.word(end), Class::is_noun))
            .then(|| self.replace(at..end, &format!(", gear={gear} ,")))
    }

    /// "takes two off her rigging", "3 of his own health".
    pub(super) fn of_stat(&mut self, at: usize) -> Option<()> {
        self.number(at).filter(|_| ["his", "her", "its", "their"].contains(&self.word(at + 2)))?;
        match (self.word(at + 1), self.word(at + 3)) {
            ("of", "own") if self.vocabulary.stat(self.word(at + 4)).is_some() => drop(self.said.drain(at + 1..at + 4)),
            ("off", stat)
                if self.vocabulary.stat(stat).is_some()
                    && ["takes", "took", "knocks", "knocked"].contains(&self.before(at)) =>
            {
                self.said.drain(at + 1..at + 3);
                self.replace(at - 1..at, "does");
            }
            _ => return None,
        }
        Some(())
    }

    /// "out of missiles", where missiles are counted.
    pub(super) fn run_out(&mut self, at: usize) -> Option<()> {
        let stat =
            self.vocabulary.stat(self.word(at + 2)).filter(|_| self.word(at) == "out" && self.word(at + 1) == "of")?;
        let is_condition = ["ammo", "fuel", "powder"].contains(&self.word(at + 2));
        let start = at - usize::from(at > 0 && ["is", "was", "runs", "ran", "run"].contains(&self.before(at)));
        let start = start - usize::from(["has", "had", "have"].contains(&self.before(start)));
        (!is_condition && self.ends_clause(at + 3)).then(|| self.replace(start..at + 3, &format!("{stat}=0")))
    }

    /// "Bravo is down one tank".
    pub(super) fn short_by(&mut self, at: usize) -> Option<()> {
        let amount = at + 1 + usize::from(self.word(at + 1) == "by");
        self.number(amount).filter(|_| self.word(at) == "down")?;
        let start = (0..at).rfind(|start| !["is", "'s", "’s", "now"].contains(&self.word(*start)))? + 1;
        let is_loss = self.ends_clause(amount + 1) && !["-", "to"].contains(&self.word(amount + 1))
            || has_class(self.word(amount + 1), |class| class.counts_harm() || class == Class::Troops)
                && (!self.is_name(amount + 1) || start < at);
        let is_unit = self.is_name(start - 1) && !self.vocabulary.is_side_word(self.before(start));
        (is_loss && is_unit).then(|| self.replace(start..amount, "loses"))
    }

    /// The "not 4" of "has 3 steps, not 4".
    pub(super) fn retraction(&mut self, at: usize) -> Option<()> {
        if self.word(at) == "rather" && self.word(at + 1) == "than" && self.number(at + 2).is_some() {
            self.replace(at..at + 2, "not");
        }
        if self.word(at) == "and" && self.word(at + 1) == "not" && self.number(at + 2).is_some() {
            self.said.remove(at);
        }
        self.number(at + 1).filter(|_| self.word(at) == "not" && self.ends_clause(at + 2))?;
        (at.saturating_sub(4)..at).find_map(|earlier| self.number(earlier))?;
        // "has 2 wounds, not 1" is what it has left.
        let start = at - usize::from(self.said[at - 1].is_mark());
        let is_level = ["has", "have"].contains(&self.word(start.wrapping_sub(3)))
            || self.is_name(start.wrapping_sub(3))
                && has_class(self.before(start), |class| class == Class::Member)
                && (0..at).all(|verb| {
                    self.is_name(verb) || verb + 1 >= start || lexicon().verbs(self.word(verb)).next().is_none()
                });
        // "Zeros 6 not 5".
        let is_bare = start > 1
            && self.number(start - 1).is_some()
            && self.is_name(start - 2 - usize::from(start > 2 && self.word(start - 2) == "is"))
            && self.word(start - 1).len() < 4;
        match is_bare || is_level && self.number(start.wrapping_sub(2)).is_some() {
            true => self.replace(start..at + 2, "left"),
            false => drop(self.said.drain(start..at + 2)),
        }
        Some(())
    }

    /// "fires nil", "should have 6", "making six".
    pub(super) fn level_words(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        let is_verb = |word: &str, wanted: Form| lexicon().verbs(word).any(|(_, form)| form == wanted);
        match self.word(at) {
            "nil" | "none"
                if self
                    .vocabulary
                    .stat(self.before(at - usize::from(["now", "to"].contains(&self.before(at)))))
                    .is_some()
                    && self.ends_clause(at + 1) =>
            {
                self.replace(at..at + 1, "0")
            }
            "making" if self.number(at + 1).is_some() && at + 2 == self.said.len() => {
                self.replace(at..at + 1, "now at")
            }
            "shields"
                if ["down", "gone"].contains(&next)
                    && self.ends_clause(at + 2)
                    && self.vocabulary.stat("shields").is_some()
                    && self.number(at.wrapping_sub(1)).is_none() =>
            {
                self.replace(at..at + 2, "shields=0")
            }
            "should" if next == "be" && self.number(at + 2).is_some() && self.ends_clause(at + 3) => {
                self.replace(at..at + 2, "is on")
            }
            "should" if next == "have" && self.number(at + 2).is_some() => self.replace(at..at + 2, "has"),
            // "shot down to 6" is still there.
            word if next == "down"
                && after == "to"
                && self.number(at + 3).is_some()
                && has_class(self.before(at), |class| class == Class::Copula)
                && is_verb(word, Form::Participle) =>
            {
                self.said.remove(at);
                self.replace(at - 1..at, "is")
            }
            // "reduced from three bases to one".
            "from"
                if FALLING.contains(&self.before(at))
                    && self.number(at + 1).is_some()
                    && has_class(after, Class::counts_harm)
                    && self.word(at + 3) == "to"
                    && self.number(at + 4).is_some() =>
            {
                drop(self.said.drain(at..at + 3))
            }
            "springs" | "sprang" | "spring" | "sprung"
                if (["a", "another"].contains(&next) || self.number(at + 1).is_some())
                    && self.vocabulary.stat(after).is_some() =>
            {
                self.replace(at..at + 1, "gains")
            }
            "cools" | "cooled" | "heats" | "heated" if self.vocabulary.stat("heat").is_some() => {
                let to = at + 1 + usize::from(["up", "down"].contains(&next));
                let level = self.number(to + 1).filter(|_| self.word(to) == "to")?;
                self.replace(at..to + 2 + usize::from(self.word(to + 2) == "heat"), &format!("heat={level}"))
            }
            // "2+3 = 5".
            _ if next == "+"
                && self.word(at + 3) == "="
                && self
                    .number(at)
                    .zip(self.number(at + 2))
                    .is_some_and(|(a, b)| Some(a + b) == self.number(at + 4)) =>
            {
                drop(self.said.drain(at..at + 4))
            }
            "is" if next == "carrying" && self.number(at + 2).is_some() => self.replace(at..at + 2, "has"),
            "but"
                if self.number(at + 1).is_some()
                    && ["with", "muster", "musters", "mustered", "leaving"].contains(&self.before(at)) =>
            {
                drop(self.said.remove(at))
            }
            _ => return None,
        }
        Some(())
    }
}
