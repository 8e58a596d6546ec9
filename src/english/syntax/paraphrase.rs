//! Puts plainer words in place of turns of phrase, so that the grammar has fewer shapes to know.

use std::ops::Range;

use super::tokens::{Kind, Token, tokens};
use super::words::{Vocabulary, has_class};
use crate::lexicon::{Class, VerbKind, lexicon};

const LONGEST_PHRASE: usize = 6;
const RISING: [&str; 10] =
    ["up", "rises", "rose", "increases", "increased", "climbs", "climbed", "grows", "grew", "increase"];
const FALLING: [&str; 10] =
    ["down", "falls", "fell", "drops", "dropped", "decreases", "decreased", "reduced", "drop", "lowered"];
const LINKING: [&str; 8] = ["is", "was", "'s", "’s", "goes", "go", "went", "now"];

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
        self.said.get(at)?.number()
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.said.get(at).is_some_and(|token| token.number().is_none() && self.vocabulary.is_name_like(token))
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
            Self::idiom,
            Self::sign,
            Self::rise_or_fall,
            Self::short_by,
            Self::retraction,
            Self::new_turn,
            Self::shared_name,
            Self::new_level,
            Self::whose,
            Self::share,
            Self::survivors,
            Self::run_out,
        ];
        let mut at = 0;
        while at < self.said.len() {
            rules.iter().find_map(|rule| rule(self, at));
            at += 1;
        }
    }

    fn idiom(&mut self, at: usize) -> Option<()> {
        let (mut phrase, mut found) = (String::new(), None);
        for (end, token) in (at + 1..).zip(self.said.iter().skip(at).take(LONGEST_PHRASE)) {
            phrase.push_str(if token.kind == Kind::Clitic { "is" } else { &token.text });
            found = lexicon().paraphrase(&phrase).map(|meaning| (end, meaning)).or(found);
            phrase.push(' ');
        }
        let (end, meaning) = found.filter(|(end, _)| !(at..*end).all(|at| self.is_name(at)))?;
        self.replace(at..end, meaning);
        Some(())
    }

    /// "minus two", "plus 2 VP". In "the sergeant plus 2 men", it is only "and".
    fn sign(&mut self, at: usize) -> Option<()> {
        let number = self.number(at + 1)?;
        let counted = self.word(at + 2);
        let is_points = has_class(counted, |class| matches!(class, Class::VictoryPoints | Class::Points));
        let is_spare = self.vocabulary.stat(counted).is_some()
            && !has_class(counted, |class| matches!(class, Class::Member | Class::Wounds | Class::Health));
        let sign = match self.word(at) {
            "minus" => '-',
            "plus" if is_points || is_spare => '+',
            _ => return None,
        };
        self.replace(at..at + 2, &format!("{sign}{number}"));
        Some(())
    }

    /// "heat goes up by two".
    fn rise_or_fall(&mut self, at: usize) -> Option<()> {
        self.vocabulary.stat(self.word(at))?;
        let way = (at + 1..).find(|way| !LINKING.contains(&self.word(*way)))?;
        let sign = [('+', RISING), ('-', FALLING)].iter().find(|(_, words)| words.contains(&self.word(way)))?.0;
        let amount = way + 1 + usize::from(self.word(way + 1) == "by");
        let number = self.number(amount).filter(|_| self.number(at.wrapping_sub(1)).is_none())?;
        self.replace(at + 1..amount + 1, &format!("{sign}{number}"));
        Some(())
    }

    /// "fatigue fell from three to one", "focus to 3", "4/10 left".
    fn new_level(&mut self, at: usize) -> Option<()> {
        if self.number(at).is_some()
            && ["/", "of"].contains(&self.word(at + 1))
            && self.number(at + 2) > self.number(at)
        {
            return ["left", "remaining"].contains(&self.word(at + 3)).then(|| drop(self.said.drain(at + 1..at + 3)));
        }
        self.vocabulary.stat(self.word(at)).filter(|_| self.number(at.wrapping_sub(1)).is_none())?;
        let is_way = |at: &usize| [&LINKING[..], &RISING, &FALLING, &["back"]].concat().contains(&self.word(*at));
        let way = (at + 1..).find(|way| !is_way(way))?;
        let old = way + usize::from(self.word(way) == "from");
        let to = if self.number(old).is_some() { old + 1 } else { way };
        let is_toll = has_class(self.word(at), |class| {
            matches!(class, Class::Damage | Class::Wounds | Class::Hits | Class::Member)
        });
        let number = self.number(to + 1).filter(|_| ["to", "at"].contains(&self.word(to)) && (!is_toll || to > way))?;
        let end = to + 2 + usize::from(has_class(self.word(to + 2), |class| class == Class::Weapon));
        self.ends_clause(end).then(|| self.replace(at + 1..end, &format!("={number}")))
    }

    /// "it's the Raiders go" and "in German hands" say whose something is.
    fn whose(&mut self, at: usize) -> Option<()> {
        let is_side = self.vocabulary.is_side(self.said.get(at)?) && self.ends_clause(at + 2);
        let start =
            (0..at).rfind(|start| self.word(*start) != "the" && !self.vocabulary.is_side(&self.said[*start]))?;
        match (self.word(start), self.word(at + 1)) {
            ("is" | "'s" | "’s", "go" | "turn" | "move") if is_side => {
                let clitic = Token { text: "'s".into(), kind: Kind::Clitic, ..self.said[at].clone() };
                self.said.insert(at + 1, clitic);
            }
            ("in" | "into" | "under", "hands" | "control" | "possession") if is_side => {
                self.said.remove(at + 1);
                self.replace(start..start + 1, "held by");
            }
            (_, "held" | "controlled" | "occupied") if is_side && self.said[at + 1].glued => {
                let side = self.said[at].clone();
                self.said.insert(at + 2, side);
                self.replace(at..at + 2, "held by");
            }
            _ => return None,
        }
        Some(())
    }

    /// "two of their three bases" is two bases.
    fn share(&mut self, at: usize) -> Option<()> {
        let is_share = (self.number(at).is_some() || self.word(at) == "half") && self.word(at + 1) == "of";
        self.number(at + 3)
            .filter(|_| is_share && ["their", "its", "his", "her", "the"].contains(&self.word(at + 2)))?;
        has_class(self.word(at + 4), Class::counts_harm).then(|| drop(self.said.drain(at + 1..at + 4)))
    }

    /// "slew all but one", "only five of the archers were left".
    fn survivors(&mut self, at: usize) -> Option<()> {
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
            ("is" | "was", "left") if self.ends_clause(at + 2) && (0..at).any(|count| self.number(count).is_some()) => {
                self.replace(at..at + 2, "remaining");
                Some(())
            }
            _ => None,
        }
    }

    /// "out of missiles", where missiles are counted.
    fn run_out(&mut self, at: usize) -> Option<()> {
        let stat =
            self.vocabulary.stat(self.word(at + 2)).filter(|_| self.word(at) == "out" && self.word(at + 1) == "of")?;
        let is_condition = lexicon().knows(&format!("out of {}", self.word(at + 2)));
        let start = at - usize::from(at > 0 && ["is", "was", "runs", "ran", "run"].contains(&self.before(at)));
        (!is_condition && self.ends_clause(at + 3)).then(|| self.replace(start..at + 3, &format!("{stat}=0")))
    }

    /// "Bravo is down one tank".
    fn short_by(&mut self, at: usize) -> Option<()> {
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
    fn retraction(&mut self, at: usize) -> Option<()> {
        self.number(at + 1).filter(|_| self.word(at) == "not" && self.ends_clause(at + 2))?;
        (at.saturating_sub(4)..at).find_map(|earlier| self.number(earlier))?;
        self.said.drain(at - usize::from(self.said[at - 1].is_mark())..at + 2);
        Some(())
    }

    /// "on to turn five", "top of 2".
    fn new_turn(&mut self, at: usize) -> Option<()> {
        let length = match (self.word(at), self.word(at + 1)) {
            ("top", "of") if at == 0 && self.number(2).is_some() => {
                self.replace(0..2, "turn");
                return Some(());
            }
            ("move", _)
                if at == 0
                    && self.number(1).is_some()
                    && !self.is_name(2)
                    && !has_class(self.word(2), Class::is_noun) =>
            {
                self.replace(0..1, "turn");
                return Some(());
            }
            ("on" | "marker" | "counter" | "time" | "advance" | "now", "to" | "for") => 2,
            ("onto" | "into" | "start" | "starting" | "begin" | "beginning", _) => 1,
            _ => return None,
        };
        let turn = at + length + usize::from(["game", "battle"].contains(&self.word(at + length)));
        self.number(turn + 1).filter(|_| ["turn", "round", "bound"].contains(&self.word(turn)))?;
        self.replace(at..turn, ",");
        Some(())
    }

    /// "First and Second Squads" and "Shermans 1 and 2" are two names each.
    fn shared_name(&mut self, at: usize) -> Option<()> {
        let is_label = |at: usize| {
            self.said.get(at).is_some_and(|token| {
                matches!(token.kind, Kind::Ordinal(_) | Kind::Number(_)) || token.capital && token.text.len() == 1
            })
        };
        let are_labels = is_label(at) && ["and", "&", "+"].contains(&self.word(at + 1)) && is_label(at + 2);
        let is_plural_name = |at: &usize| self.is_name(*at) && self.word(*at).ends_with('s');
        let head = [at + 3, at.wrapping_sub(1)].into_iter().find(is_plural_name).filter(|_| are_labels)?;
        let is_counted =
            head > at && self.number(at).is_some() || has_class(self.word(at + 3), Class::is_measure) && head < at;
        let (copy, beside) = (self.said[head].clone(), if head > at { at } else { at + 2 });
        let copy = Token { span: self.said[beside].span.clone(), ..copy };
        (!is_counted).then(|| self.said.insert(beside + usize::from(head > at), copy))
    }
}
