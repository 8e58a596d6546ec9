//! Turns of phrase for turns, sides and scores.

use super::Draft;
use crate::english::syntax::tokens::{Kind, Token};
use crate::english::syntax::words::has_class;
use crate::lexicon::{Class, lexicon};

impl Draft<'_> {
    /// Dictation runs the result on: "that's it the allies win".
    pub(super) fn winner(&mut self, at: usize) -> Option<()> {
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

    /// What follows "York wins with" or "a draw and" only looks back, unless it has the score.
    pub(super) fn only_result(&mut self, at: usize) -> Option<()> {
        let is_side = self.said.get(at.wrapping_sub(1)).is_some_and(|token| self.vocabulary.is_side_word(&token.text));
        let is_result = is_side
            && ["win", "wins", "won"].contains(&self.word(at))
            && ["with", "despite"].contains(&self.word(at + 1))
            || self.word(at) == "draw"
                && self.before(at) == "a"
                && self.word(at + 1) == "and"
                && self.word(at + 2) == "a";
        let has_score = (at + 1..self.said.len()).any(|word| {
            has_class(self.word(word), |class| matches!(class, Class::Points | Class::VictoryPoints))
                || self.number(word).is_some() && ["-", "to"].contains(&self.word(word + 1))
        });
        (is_result && !has_score).then(|| self.said.truncate(at + 1))
    }

    /// "six points to three".
    pub(super) fn points_first(&mut self, at: usize) -> Option<()> {
        let (first, second) = (self.number(at)?, self.number(at + 3)?);
        let is_points = has_class(self.word(at + 1), |class| matches!(class, Class::Points | Class::VictoryPoints));
        // Whatever a game is won by is its points: "I win, 3 shards to 2".
        let is_prize = (0..at).any(|word| ["win", "wins", "won", "victory"].contains(&self.word(word)))
            && self.word(at + 1).ends_with('s')
            && !self.is_name(at + 1)
            && !has_class(self.word(at + 1), |class| class.is_measure() || class == Class::Dice)
            && !(0..at).any(|word| self.is_name(word) && !self.vocabulary.is_side(&self.said[word]))
            && self.ends_clause(at + 4);
        let start = at - usize::from(self.before(at) == "by");
        ((is_points || is_prize) && self.word(at + 2) == "to" && !self.is_name(at + 4))
            .then(|| self.replace(start..at + 4, &format!("{first}-{second}")))
    }

    /// Words to someone at the table: "thanks, Pete", "your go, Rebels".
    pub(super) fn address(&mut self, at: usize) -> Option<()> {
        let length = match (self.word(at), self.word(at + 1)) {
            ("your", "go" | "turn" | "move")
            | ("well", "done")
            | ("nice", "one")
            | ("good", "job" | "work")
            | ("thank", "you") => 2,
            ("to", "you")
                if ["over", "back"].contains(&self.before(at)) && self.word(at + 2) == "," && self.is_name(at + 3) =>
            {
                self.said.drain(at + 1..at + 3);
                return Some(());
            }
            ("to", "you")
                if ["over", "back"].contains(&self.before(at)) && self.vocabulary.is_side_word(self.word(at + 2)) =>
            {
                self.said.remove(at + 1);
                return Some(());
            }
            // "Elowen, you take 5 damage".
            (",", "you")
                if self.name_end(0) == Some(at)
                    && !self.vocabulary.is_side_word(self.before(at))
                    && self.number(at + 3).is_some() =>
            {
                self.said.drain(at..at + 2);
                return Some(());
            }
            // "come on Sam" brings nobody on.
            ("come", "on")
                if self.before(at) == ","
                    && at + 3 == self.said.len()
                    && !self.is_name(at + 2)
                    && !lexicon().knows(self.word(at + 2)) =>
            {
                self.said.truncate(at);
                return Some(());
            }
            ("thanks" | "cheers", _) => 1,
            _ => return None,
        };
        let name = at + length + usize::from(self.word(at + length) == ",");
        let end = self.name_end(name).filter(|end| *end == self.said.len())?;
        match self.word(at) {
            "your" => self.replace(at..name, "over to"),
            _ => drop(self.said.drain(at + length..end)),
        }
        Some(())
    }

    /// "The turn began with the Hussars charging".
    pub(super) fn opening(&mut self, at: usize) -> Option<()> {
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

    /// "it's the Raiders go" and "in German hands" say whose something is.
    pub(super) fn whose(&mut self, at: usize) -> Option<()> {
        let is_side = self.vocabulary.is_side(self.said.get(at)?) && self.ends_clause(at + 2);
        let start =
            (0..at).rfind(|start| self.word(*start) != "the" && !self.vocabulary.is_side(&self.said[*start]))?;
        match (self.word(start), self.word(at + 1)) {
            ("is" | "was" | "'s" | "’s", "go" | "turn" | "move") if is_side => {
                let clitic = Token { text: "'s".into(), kind: Kind::Clitic, ..self.said[at].clone() };
                self.said.insert(at + 1, clitic);
            }
            ("in" | "into" | "under", "hands" | "control" | "possession") if is_side => {
                self.said.remove(at + 1);
                self.replace(start..start + 1, "held by");
            }
            // "crossroads now NATO's".
            (word, "'s" | "’s" | "'" | "’")
                if is_side
                    && has_class(if word == "now" { self.before(start) } else { word }, |class| {
                        class == Class::Ground
                    }) =>
            {
                self.said[at + 1] = self.said[at].clone();
                self.replace(at..at + 1, "held by");
            }
            (word, "held" | "controlled" | "occupied") if is_side && (self.said[at + 1].glued || word == "now") => {
                let side = self.said[at].clone();
                self.said.insert(at + 2, side);
                self.replace(at..at + 2, "held by");
            }
            _ => return None,
        }
        Some(())
    }

    /// "the compound is ours", "farmhouse ours".
    pub(super) fn ours(&mut self, at: usize) -> Option<()> {
        let is_ground = has_class(self.before(at), |class| class == Class::Ground);
        let owner = (at..).find(|word| !["is", "now", "still"].contains(&self.word(*word)))?;
        let is_ours = self.word(owner) == "ours" || self.word(owner) == "mine" && (owner > at || at == 1);
        (is_ground && is_ours && self.ends_clause(owner + 1)).then(|| self.replace(at..owner + 1, "is held by we"))
    }

    /// "1 pt me", "final 55-38".
    pub(super) fn jotted_score(&mut self, at: usize) -> Option<()> {
        let is_points = has_class(self.before(at), |class| matches!(class, Class::Points | Class::VictoryPoints));
        match self.word(at) {
            "me" if is_points && self.number(at.wrapping_sub(2)).is_some() => self.replace(at..at + 1, "to me"),
            "final" if self.number(at + 1).is_some() && self.word(at + 2) == "-" && self.number(at + 3).is_some() => {
                self.replace(at..at + 1, "final score")
            }
            _ => return None,
        }
        Some(())
    }

    /// "on to turn five", "top of 2".
    pub(super) fn new_turn(&mut self, at: usize) -> Option<()> {
        let length = match (self.word(at), self.word(at + 1)) {
            ("top", "of") if at == 0 && self.number(2).is_some() => {
                self.replace(0..2, "turn");
                return Some(());
            }
            ("day" | "night" | "week" | "hour" | "month" | "cycle", _)
                if at == 0 && self.number(1).is_some() && self.said.get(2).is_none_or(Token::is_mark) =>
            {
                self.replace(0..1, "turn");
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
            ("on", "to")
                if self.number(at + 2).is_some()
                    && at + 3 == self.said.len()
                    && (0..at).any(|turn| has_class(self.word(turn), |class| class == Class::Turn)) =>
            {
                self.replace(at..at + 2, ", turn");
                return Some(());
            }
            ("and", "final" | "last") if matches!(self.said.get(at.wrapping_sub(1))?.kind, Kind::Ordinal(_)) => {
                self.said.drain(at..at + 2);
                return Some(());
            }
            ("in", "turn") if self.number(at + 2).is_some() && !(0..at).any(|name| self.is_name(name)) => 1,
            ("on" | "marker" | "counter" | "time" | "advance" | "now", "to" | "for") => 2,
            ("onto" | "into" | "start" | "starting" | "begin" | "beginning", _) => 1,
            _ => return None,
        };
        let turn = at + length + usize::from(["game", "battle"].contains(&self.word(at + length)));
        self.number(turn + 1).filter(|_| ["turn", "round", "bound"].contains(&self.word(turn)))?;
        self.replace(at..turn, ",");
        Some(())
    }

    /// "turn number 3", "going to round 4".
    pub(super) fn course_words(&mut self, at: usize) -> Option<()> {
        let (next, after) = (self.word(at + 1), self.word(at + 2));
        match self.word(at) {
            "going"
                if at == 0
                    && next == "to"
                    && has_class(after, |class| class == Class::Turn)
                    && self.number(at + 3).is_some() =>
            {
                drop(self.said.drain(..2))
            }
            "down" if at == 0 && self.number(1).is_some() && after == "-" && self.number(3).is_some() => {
                self.replace(0..1, "we trail")
            }
            "turn" | "round" if ["number", "no", "nr"].contains(&next) && self.number(at + 2).is_some() => {
                drop(self.said.remove(at + 1))
            }
            "next"
                if ["turn", "round"].contains(&next)
                    && (self.before(at) == next
                        || ["activated", "done", "finished"].contains(&self.before(at))
                            && !(0..at).any(|name| self.is_name(name))) =>
            {
                self.replace(at..at + 1, ", next")
            }
            "player" | "players"
                if ["go", "turn", "move"].contains(&next) && self.vocabulary.is_side_word(self.before(at)) =>
            {
                drop(self.said.remove(at))
            }
            // "that ended the third turn and I started the fourth".
            "started" | "began" | "start" | "begin" | "starts" | "begins" | "to" | "onto" | "into"
                if next == "the"
                    && at + 3 == self.said.len()
                    && (0..at).any(|turn| ["turn", "round"].contains(&self.word(turn))) =>
            {
                let Kind::Ordinal(number) = self.said[at + 2].kind else { return None };
                let leads_in =
                    |word: &usize| ["i", "we", "on", "went", "go", "move", "moved"].contains(&self.word(*word));
                let start = (0..at).rfind(|word| !leads_in(word)).map_or(0, |word| word + 1);
                (start < at || !self.word(at).ends_with("to"))
                    .then(|| self.replace(start..at + 3, &format!(", turn {number}")))?
            }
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

    /// What follows a side's name: "Germans to fire", "German dice next", "Luftwaffe, two points".
    pub(super) fn after_side(&mut self, at: usize) -> Option<()> {
        let is_side = |word: usize| self.vocabulary.is_side_word(self.word(word)) || self.word(word) == "the";
        (at > 0 && (0..at).all(is_side) && self.before(at) != "the").then_some(())?;
        let is_points = has_class(self.word(at + 2), |class| matches!(class, Class::Points | Class::VictoryPoints));
        match (self.word(at), self.word(at + 1)) {
            ("to", "fire" | "shoot" | "roll") | ("dice" | "die", "next") if at + 2 == self.said.len() => {
                self.replace(at..at + 2, "to move")
            }
            (",", _) if self.number(at + 1).is_some() && is_points => self.replace(at..at + 1, "scores"),
            _ => return None,
        }
        Some(())
    }

    /// "have won the Republicans", "the game was conceded by the British".
    pub(super) fn result_first(&mut self, at: usize) -> Option<()> {
        let (verb, name) = [("have won", "win"), ("has won", "wins"), ("the game was conceded by", "concede")]
            .into_iter()
            .find_map(|(phrase, verb)| Some((verb, self.says(at, phrase)?)))
            .filter(|_| at == 0 || self.before(at) == ",")?;
        let is_side = |word: usize| self.vocabulary.is_side_word(self.word(word));
        let end = self.said.len();
        let is_named = (name..end).all(|word| is_side(word) || ["the", "player"].contains(&self.word(word)));
        (is_named && (name..end).any(is_side)).then_some(())?;
        self.said.push(Token { text: verb.into(), kind: Kind::Word, capital: false, ..self.said[end - 1].clone() });
        self.said.drain(at..name);
        Some(())
    }
}
