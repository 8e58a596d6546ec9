//! Whole sentences about the running of a game: who plays which side, a re-roll, a unit that comes back.

use super::Scene;
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Fact;
use crate::english::syntax::{Kind, Words};
use crate::lexicon::{Class, VerbKind, lexicon};
use crate::text::Id;

const PLAYING: [&str; 6] = ["play", "command", "run", "have", "take", "be"];
const RETURNING: [&str; 6] = ["return", "come back", "rejoin", "respawn", "revive", "resurrect"];
const SURVIVING: [&str; 4] = ["survives", "survived", "recovers", "recovered"];
const LOOTING: [&str; 8] = ["loot", "gain", "earn", "find", "found", "get", "got", "plunder"];
/// What may stand between the old face and the new.
const BECOMING: [&str; 14] =
    ["and", "get", "gets", "got", "getting", "into", "to", "for", "as", "a", "an", "it", "is", ","];

impl Scene<'_> {
    pub(super) fn housekeeping(&self) -> Option<Fact> {
        self.player()
            .or_else(|| self.lesson())
            .or_else(|| self.reroll())
            .or_else(|| self.comeback())
            .or_else(|| self.survival())
            .or_else(|| self.loot())
            .or_else(|| self.cry())
            .or_else(|| self.bare_throw())
            .or_else(|| self.task())
            .or_else(|| self.bare_ordinal())
            .or_else(|| self.labelled_note())
            .or_else(|| self.running_total())
            .or_else(|| self.praise())
            .or_else(|| self.way_of_scoring())
    }

    /// "MVP Atlas, 2 kills" looks back on what is on record.
    fn praise(&self) -> Option<Fact> {
        (self.words.word(0) == "mvp").then_some(Fact::Note)
    }

    /// Before the first turn, "1 VP each per round" is a rule, and scores nothing yet.
    fn way_of_scoring(&self) -> Option<Fact> {
        let words = self.words;
        let is_rate = (1..words.len()).any(|at| words.word(at - 1) == "per" && words.is(at, Class::Turn).is_some());
        let has_points =
            (0..words.len()).any(|at| words.has(at, |class| matches!(class, Class::Points | Class::VictoryPoints)));
        (is_rate && has_points && self.state.turn == 0 && self.state.last_action.is_none()).then_some(Fact::Note)
    }

    /// "Minor Union victory", where the sides are called otherwise, is no mere remark.
    pub(super) fn refuse_unknown_winner(&self) -> Step {
        let words = self.words;
        let is_verdict = |at: &usize| {
            ["victory", "win"].contains(&words.word(at + 1))
                && words.tokens.get(at + 2).is_none_or(|next| next.is_mark())
                && words.typed(*at..at + 1).starts_with(char::is_uppercase)
                && (words.is_unknown(*at) || *at > 0 && words.is_proper(*at))
        };
        let is_open = self.state.turn > 0 && self.state.result.is_none() && words.names().next().is_none();
        match (0..words.len().min(3)).find(is_verdict).filter(|_| is_open) {
            Some(at) => Err(Doubt(format!("Which side is \"{}\"? None has that name.", words.typed(at..at + 1)))),
            None => Ok(()),
        }
    }

    /// "It was only 1 killed, not 3" and "Able only lost 1 last turn" put an earlier line right, and are no further loss.
    pub(super) fn refuse_correction(&self) -> Step {
        let is_first = self.account.statements.is_empty();
        let Some(said) = is_first.then(|| Words::as_typed(self.words.text)).flatten() else { return Ok(()) };
        let is_retracted = (1..said.len()).any(|at| said.word(at - 1) == "not" && said.number(at).is_some());
        let is_of_harm = (0..said.len()).any(|at| said.has(at, Class::counts_harm));
        let looks_back = (0..said.len()).any(|at| ["was", "been", "only"].contains(&said.word(at)));
        let is_retracted =
            is_retracted || (0..said.len().min(3)).any(|at| ["sorry", "correction", "oops"].contains(&said.word(at)));
        let is_anonymous = self.words.names().next().is_none();
        let has = |wanted: &str| (0..said.len()).any(|at| said.word(at) == wanted);
        let is_of_last_turn =
            (1..said.len()).any(|at| said.word(at - 1) == "last" && said.has(at, |own| own == Class::Turn));
        let is_late = is_of_last_turn && has("only") && ["lost", "took", "killed"].into_iter().any(has);
        if is_late || is_anonymous && is_retracted && is_of_harm && looks_back {
            return Err(Doubt(
                "Does that put an earlier line right? Correct that line in the story, or say what the unit has left."
                    .to_owned(),
            ));
        }
        Ok(())
    }

    /// "That's 4 casualties already" adds up what is on record.
    fn running_total(&self) -> Option<Fact> {
        let words = self.words;
        let is_sum = ["that is", "that makes"].contains(&words.joined(0..2).as_str())
            && words.number(2).is_some()
            && self.account.statements.is_empty();
        let is_so_far = (3..words.len())
            .any(|at| ["already", "far", "tonight", "today", "game", "units"].contains(&words.word(at)));
        let is_of_no_attack =
            self.recent.ahead.is_known() && self.recent.targets.is_empty() && words.is(3, Class::Dead).is_some();
        (is_sum && (is_so_far || is_of_no_attack) && words.names().all(|(_, name)| name.side.is_some()))
            .then_some(Fact::Note)
    }

    /// "Note: cotton burns", "Lesson: never charge uphill".
    fn labelled_note(&self) -> Option<Fact> {
        let is_label = ["note", "nb", "lesson", "reminder", "moral", "todo"].contains(&self.words.word(0));
        let has_figure = (0..self.words.len()).any(|at| self.words.number(at).is_some());
        (is_label && self.words.is_mark(1, ':') && self.words.name(0).is_none() && !has_figure).then_some(Fact::Note)
    }

    /// In notes, "Third." begins turn 3, if that is about to come.
    fn bare_ordinal(&self) -> Option<Fact> {
        let Some(Kind::Ordinal(turn)) = self.words.kind(0).filter(|_| self.words.len() == 1) else { return None };
        let is_next = (1..=2).contains(&(turn - i64::from(self.state.turn)));
        (is_next && self.recent.ahead.is_known() && !self.state.units.is_empty()).then_some(Fact::Turn(Some(turn)))
    }

    /// Before the first turn, "the Rebels had to cross the ford" is their task, and no deed.
    fn task(&self) -> Option<Fact> {
        let side = self.words.name(self.after(0, &["the"])).filter(|name| name.side.is_some())?;
        let is_set = ["had to", "has to", "have to"].contains(&self.words.joined(side.end..side.end + 2).as_str());
        (is_set && self.state.turn == 0 && self.state.last_action.is_none()).then_some(Fact::Note)
    }

    /// "double 6", which is read as "boxcars".
    fn bare_throw(&self) -> Option<Fact> {
        (self.words.len() == 1 && self.words.word(0) == "boxcars").then_some(Fact::Note)
    }

    /// "Charge!"
    fn cry(&self) -> Option<Fact> {
        let (_, senses) = self.words.verbs(0).filter(|_| self.words.len() == 1 && self.words.text.ends_with('!'))?;
        senses.iter().all(|(verb, _)| matches!(verb.kind, VerbKind::Fight | VerbKind::Move)).then_some(Fact::Note)
    }

    /// The first place from `at` on that is not one of these words.
    fn after(&self, at: usize, skipped: &[&str]) -> usize {
        (at..).find(|at| !skipped.contains(&self.words.word(*at))).unwrap_or(at)
    }

    /// "Anna plays the British", "I am playing the Orcs".
    fn player(&self) -> Option<Fact> {
        let words = self.words;
        let name = if words.word(0) == "i" { "me" } else { Some(words.typed(0..1)).filter(|_| words.is_unknown(0))? };
        let verb = 1 + usize::from(["is", "was"].contains(&words.word(1)) && words.word(2).ends_with("ing"));
        let (end, senses) = words.verbs(verb)?;
        let is_playing = |lemma: &str| {
            lemma == "play" || PLAYING.contains(&lemma) && self.state.turn <= 1 && self.state.last_action.is_none()
        };
        let side = words
            .name(self.after(end, &["as", "the"]))
            .filter(|side| self.after(side.end, &["tonight", "today", "again"]) == words.len())?
            .side
            .clone()?;
        senses.iter().any(|(verb, _)| is_playing(&verb.lemma)).then(|| Fact::Player { side, name: name.to_owned() })
    }

    /// "krump means kill".
    fn lesson(&self) -> Option<Fact> {
        let words = self.words;
        let meaning = words.joined(self.after(2, &["to"])..words.len());
        let is_lesson = words.name(0).is_none()
            && !words.has(0, Class::is_grammar)
            && words.word(1) == "means"
            && lexicon().knows(&meaning);
        is_lesson.then(|| Fact::Word { word: words.word(0).to_owned(), meaning })
    }

    /// "I re-roll the 1 and get a 6".
    fn reroll(&self) -> Option<Fact> {
        let words = self.words;
        let (end, senses) = words.verbs(self.after(0, &["i", "we"]))?;
        senses.iter().find(|(verb, _)| verb.kind == VerbKind::Roll && verb.lemma.starts_with("re"))?;
        let old = self.after(end, &["the", "a", "my", "that"]);
        let new = Some(self.after(old + 1, &BECOMING)).filter(|new| *new > old + 1 && new + 1 == words.len())?;
        Some(Fact::Reroll { old: words.number(old)?, new: words.number(new)? })
    }

    /// "The Ghouls come back with 4 models", said of a unit that is out of play.
    fn comeback(&self) -> Option<Fact> {
        let words = self.words;
        let name = words.name(self.after(0, &["the", "my"])).filter(|name| name.side.is_none())?;
        let [unit] = &name.units[..] else { return None };
        let (end, senses) = words.verbs(self.after(name.end, &["is", "was", "has", "have"]))?;
        senses.iter().find(|(verb, _)| RETURNING.contains(&verb.lemma.as_str()) && !self.is_in_play(unit))?;
        let figure = self.after(end, &["to", "play", "the", "game", "table", "with", "at", "on", ","]);
        let strength = words.number(figure);
        let end = figure + usize::from(strength.is_some()) + usize::from(words.has(figure + 1, Class::counts_harm));
        (end == words.len()).then(|| Fact::Return { unit: unit.clone(), strength })
    }

    /// "The Captain survives with a scar", said after the result of one who fell.
    fn survival(&self) -> Option<Fact> {
        let words = self.words;
        let name = words.name(self.after(0, &["the", "my"])).filter(|_| self.state.result.is_some())?;
        let [unit] = &name.units[..] else { return None };
        let end = Some(name.end + 1).filter(|_| SURVIVING.contains(&words.word(name.end)) && !self.is_in_play(unit))?;
        let is_plain = end == words.len() || words.word(end) == "with" && ["a", "an"].contains(&words.word(end + 1));
        is_plain.then(|| Fact::Return { unit: unit.clone(), strength: None })
    }

    /// "The Elves loot 120 gold", said after the result. It goes on the track of that name, or else on the side's own.
    fn loot(&self) -> Option<Fact> {
        let words = self.words;
        let name = words.name(self.after(0, &["the", "my"])).filter(|_| self.state.result.is_some())?;
        let (side, amount) = (name.side.as_ref()?, words.number(name.end + 1)?);
        let (verb, what) = (words.word(name.end), words.word(name.end + 2));
        let is_kept = self.state.tracks.get(what).is_some();
        let is_wealth =
            is_kept || words.has(name.end + 2, |class| class == Class::Resource) && words.stat(name.end + 2).is_none();
        let is_whole = name.end + 3 == words.len()
            || words.word(name.end + 3) == "from" && (name.end + 4..words.len()).all(|at| words.number(at).is_none());
        let track: Id = if is_kept { what.into() } else { format!("{side}-{what}").into() };
        let value = self.state.track(&track).checked_add(amount)?;
        (LOOTING.contains(&verb.trim_end_matches('s').trim_end_matches("ed")) && is_wealth && is_whole)
            .then_some(Fact::Track { name: track, value })
    }
}

#[cfg(test)]
mod tests {
    use crate::play::testing::TestGame;

    #[test]
    fn a_way_of_scoring_scores_nothing_and_a_winner_who_is_no_side_is_asked_about() {
        let mut game = TestGame::new("freeform", "").after("side usa; side csa; unit iron side=usa men=9");
        game.session.enter("objs = tower + depot, 1 VP each per rd from rd 2").unwrap();
        assert!(game.state().turn == 0 && game.state().scores.is_empty());
        game.play("turn");
        assert!(game.session.enter("Minor Union victory.").unwrap_err().message().contains("Which side is \"Union\""));
    }
}
