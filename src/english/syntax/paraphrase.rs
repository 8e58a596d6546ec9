//! Puts plainer words in place of turns of phrase, so that the grammar has fewer shapes to know.

use std::ops::Range;

use super::tokens::{Kind, Token, tokens};
use super::words::{Vocabulary, has_class};
use crate::lexicon::{Class, Form, VerbKind, lexicon};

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
            Self::winner,
            Self::arrow,
            Self::pointing,
            Self::points_first,
            Self::of_unit,
            Self::address,
            Self::spare_words,
            Self::opening,
            Self::bearing,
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

    /// "fatigue 2 -> 0", "16 -> 12 figs", "torpedoes left: 1".
    fn arrow(&mut self, at: usize) -> Option<()> {
        let is_stat = self.vocabulary.stat(self.before(at)).is_some();
        if is_stat && ["left", "remaining"].contains(&self.word(at)) && self.number(at.wrapping_sub(2)).is_none() {
            let figure = at + 1 + usize::from([":", "="].contains(&self.word(at + 1)));
            let level = self.number(figure).filter(|_| self.ends_clause(figure + 1))?;
            self.replace(at..figure + 1, &format!("={level}"));
            return Some(());
        }
        self.number(at).filter(|_| !self.vocabulary.has_name_with(self.word(at)) || is_stat)?;
        let level = self.number(at + 2).filter(|level| self.said[at + 1].kind == Kind::Mark('>') && *level < 100)?;
        let counts = has_class(self.word(at + 3), Class::counts_harm)
            || self.is_name(at.wrapping_sub(1)) && self.ends_clause(at + 3);
        (is_stat || counts)
            .then(|| self.replace(at..at + 3, &if is_stat { format!("={level}") } else { format!("now at {level}") }))
    }

    /// Dictation runs the result on: "that's it the allies win".
    fn winner(&mut self, at: usize) -> Option<()> {
        let is_side = |at: &usize| self.said.get(*at).is_some_and(|token| self.vocabulary.is_side(token));
        let end = (at..).find(|end| !is_side(end)).filter(|end| *end > at && !is_side(&at.wrapping_sub(1)))?;
        let start = at - usize::from(self.before(at) == "the");
        let runs_on = start > 1
            && !self.said[start - 1].is_mark()
            && !has_class(self.before(start), |class| class.is_grammar() && class != Class::It || class.is_modifier());
        let comma = Token { text: ",".into(), kind: Kind::Mark(','), ..self.said[start].clone() };
        (runs_on && ["win", "wins", "won", "concede", "concedes"].contains(&self.word(end)))
            .then(|| self.said.insert(start, comma))
    }

    /// "Able -> the wall" is a move.
    fn pointing(&mut self, at: usize) -> Option<()> {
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

    /// "six points to three".
    fn points_first(&mut self, at: usize) -> Option<()> {
        let (first, second) = (self.number(at)?, self.number(at + 3)?);
        let is_points = has_class(self.word(at + 1), |class| matches!(class, Class::Points | Class::VictoryPoints));
        let start = at - usize::from(self.before(at) == "by");
        (is_points && self.word(at + 2) == "to" && !self.is_name(at + 4))
            .then(|| self.replace(start..at + 4, &format!("{first}-{second}")))
    }

    /// Jottings leave out the "of" in "1 base Hussars", or put the name in the middle: "1 Hussar base".
    fn of_unit(&mut self, at: usize) -> Option<()> {
        if self.number(at).is_none() && self.word(at) != "last" {
            return None;
        }
        let is_member = |at: usize| {
            ["base", "stand", "step", "model", "figure"].contains(&self.word(at).trim_end_matches('s'))
                && !self.is_name(at)
        };
        let name_end = |start: usize| (start..).find(|end| !self.is_name(*end)).filter(|end| *end > start);
        let of = |span: &Range<usize>| Token {
            text: "of".into(),
            kind: Kind::Word,
            span: span.clone(),
            glued: false,
            capital: false,
        };
        if is_member(at + 1) && name_end(at + 2).is_some_and(|end| self.ends_clause(end)) {
            self.said.insert(at + 2, of(&self.said[at + 1].span));
            return Some(());
        }
        let end = name_end(at + 1).filter(|end| {
            is_member(*end) && self.vocabulary.stat(self.word(*end)).is_some() && !self.is_name(at.wrapping_sub(1))
        })?;
        let is_lost = ["dead", "killed", "lost", "gone", "destroyed", "removed"].contains(&self.word(end + 1));
        let member = Token { span: self.said[at].span.clone(), ..self.said[end].clone() };
        (is_lost || self.ends_clause(end + 1)).then(|| {
            self.said.remove(end);
            self.said.splice(at + 1..at + 1, [member.clone(), of(&member.span)]);
        })
    }

    /// Words to someone at the table: "thanks, Pete", "your go, Rebels".
    fn address(&mut self, at: usize) -> Option<()> {
        let length = match (self.word(at), self.word(at + 1)) {
            ("your", "go" | "turn" | "move")
            | ("well", "done")
            | ("nice", "one")
            | ("good", "job" | "work")
            | ("thank", "you") => 2,
            ("thanks" | "cheers", _) => 1,
            _ => return None,
        };
        let name = at + length + usize::from(self.word(at + length) == ",");
        let end = (name..).find(|end| !self.is_name(*end)).filter(|end| *end > name && *end == self.said.len())?;
        match self.word(at) {
            "your" => self.replace(at..name, "over to"),
            _ => drop(self.said.drain(at + length..end)),
        }
        Some(())
    }

    /// Words that add nothing to their neighbours, and would hide them.
    fn spare_words(&mut self, at: usize) -> Option<()> {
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
            "one"
                if next == "shot"
                    && self.is_name(at + 2 + usize::from(after == "the"))
                    && (self.is_name(at.wrapping_sub(1)) || self.before(at) == "just") =>
            {
                self.replace(at..at + 2, "killed")
            }
            "off" | "remove" if self.said.len() == 1 => self.replace(0..1, "removed"),
            "guess" if at == 0 && next == "that" => self.replace(0..1, ","),
            "is" | "was"
                if next == "reinforced"
                    && ["by", "with"].contains(&after)
                    && self.vocabulary.is_side_word(self.before(at)) =>
            {
                self.replace(at..at + 3, "bring on")
            }
            _ => return None,
        }
        Some(())
    }

    /// "The turn began with the Hussars charging".
    fn opening(&mut self, at: usize) -> Option<()> {
        let is_opening = ["began", "begins", "started", "starts", "opened", "opens", "begin", "start"]
            .contains(&self.word(at))
            && self.word(at + 1) == "with";
        let ing = (at + 3..at + 7).find(|ing| {
            is_opening && self.word(*ing).ends_with("ing") && lexicon().verbs(self.word(*ing)).next().is_some()
        })?;
        let is_of_player = ["we", "i"].contains(&self.before(at));
        (at + 2..ing)
            .all(|name| self.word(name) == "the" || self.is_name(name))
            .then(|| self.replace(at - usize::from(is_of_player)..at + 2, ","))
    }

    /// "course 180".
    fn bearing(&mut self, at: usize) -> Option<()> {
        let degrees = self.number(at + 1).filter(|_| ["course", "heading", "bearing"].contains(&self.word(at)))?;
        self.ends_clause(at + 2).then(|| self.replace(at..at + 2, &format!("{degrees} degrees")))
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
        (has_class(self.word(at + 4), Class::counts_harm) || self.is_name(at + 4))
            .then(|| drop(self.said.drain(at + 1..at + 4)))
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
            ("empties" | "emptied" | "empty" | "emptying", _) if self.word(at + 2).starts_with("saddle") => {
                self.replace(at + 2..at + 3, "men");
                self.replace(at..at + 1, "kills");
                Some(())
            }
            ("is" | "was", "left") if self.ends_clause(at + 2) && (0..at).any(|count| self.number(count).is_some()) => {
                self.replace(at..at + 2, "remaining");
                Some(())
            }
            _ => None,
        }
    }

    /// "Drabants last base gone".
    fn last_one(&mut self, at: usize) -> Option<()> {
        let is_last = self.word(at) == "last"
            && self.is_name(at.wrapping_sub(1))
            && has_class(self.word(at + 1), Class::counts_harm);
        let is_lost =
            ["gone", "dead", "lost", "killed", "removed", "off", "destroyed", "down"].contains(&self.word(at + 2));
        (is_last && is_lost && self.ends_clause(at + 3))
            .then(|| self.replace(at..at + 3, &format!("loses its last {}", self.word(at + 1))))
    }

    /// "brews it up", where "brews" is nothing by itself.
    fn split_verb(&mut self, at: usize) -> Option<()> {
        let is_split = ["it", "them", "him", "her"].contains(&self.word(at + 1))
            && lexicon().verbs(self.word(at)).next().is_none();
        lexicon().verbs(&format!("{} {}", self.word(at), self.word(at + 2))).next().filter(|_| is_split)?;
        self.replace(at..at + 3, &format!("{} {} {}", self.word(at), self.word(at + 2), self.word(at + 1)));
        Some(())
    }

    /// "out of missiles", where missiles are counted.
    fn run_out(&mut self, at: usize) -> Option<()> {
        let stat =
            self.vocabulary.stat(self.word(at + 2)).filter(|_| self.word(at) == "out" && self.word(at + 1) == "of")?;
        let is_condition = ["ammo", "fuel", "powder"].contains(&self.word(at + 2));
        let start = at - usize::from(at > 0 && ["is", "was", "runs", "ran", "run"].contains(&self.before(at)));
        let start = start - usize::from(["has", "had", "have"].contains(&self.before(start)));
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
