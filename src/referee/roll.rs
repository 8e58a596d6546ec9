//! Rolls: for a total, as a test, or on a chart.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::answer::Answer;
use super::table::Mode;
use super::{Ask, Guess, Step, Table};
use crate::dice::{Chance, Dice, Die, Faces, Need, Stream, Throw};
use crate::event::{Event, FAILED, PASSED, Question, QuestionKind, Rolled, Source, Wants};
use crate::rules::{Chart, Row, Value};
use crate::text::Id;

/// A roll that the rules call for. Nothing in it is formatted or copied in a simulation.
#[derive(Clone, Copy)]
pub(crate) struct Roll<'a> {
    key: &'a str,
    dice: &'a Dice,
    label: fmt::Arguments<'a>,
    actor: Option<&'a Id>,
    target: Option<&'a Id>,
    modifiers: &'a [(&'a str, i64)],
    need: Option<Need>,
    wants: Option<Wants>,
}

impl<'a> Roll<'a> {
    /// `label` opens the question, as in "Detection at speed 3".
    pub fn new(key: &'a str, dice: &'a Dice, label: fmt::Arguments<'a>) -> Self {
        Self { key, dice, label, actor: None, target: None, modifiers: &[], need: None, wants: None }
    }

    /// The unit or side that rolls, and whose luck it is.
    pub fn by(self, actor: &'a Id) -> Self {
        Self { actor: Some(actor), ..self }
    }

    pub fn at(self, target: &'a Id) -> Self {
        Self { target: Some(target), ..self }
    }

    /// What is added to the dice, by reason. Zeros are left out of the record.
    pub fn modified(self, modifiers: &'a [(&'a str, i64)]) -> Self {
        Self { modifiers, ..self }
    }

    /// The total that counts as success, which the question shows with its chance.
    pub fn needing(self, need: Need) -> Self {
        let wants = match need {
            Need::AtLeast(_) => Some(Wants::High),
            Need::AtMost(_) => Some(Wants::Low),
            Need::Exactly(_) => None,
        };
        Self { need: Some(need), wants, ..self }
    }

    /// Which totals are lucky for the actor, where there is no number needed.
    pub fn wanting(self, wants: Wants) -> Self {
        Self { wants: Some(wants), ..self }
    }

    fn bonus(&self) -> i64 {
        self.modifiers.iter().fold(0, |sum, (_, modifier)| sum.saturating_add(*modifier))
    }

    fn chance(&self, counts: impl Fn(i64) -> bool) -> Option<Chance> {
        Some(self.dice.odds().ok()?.chance(|total| counts(total.saturating_add(self.bonus()))))
    }

    fn text(&self) -> String {
        let Self { label, dice, .. } = self;
        if let Some((pool, each)) = dice.as_hits().filter(|_| self.need.is_none() && self.bonus() == 0) {
            let is_top = pool.handful().first().is_some_and(|die| each == Need::AtLeast(die.highest()));
            let counts = if is_top { format!("each {}", each.number()) } else { each.spoken() };
            return format!("{label}: {counts} counts. {pool}?");
        }
        let Some(need) = self.need else {
            return match self.bonus() {
                0 => format!("{label}. {dice}?"),
                bonus => format!("{label} ({bonus:+}). {dice}?"),
            };
        };
        let chance = self.chance(|total| need.is_met_by(total)).map(|chance| format!(" ({})", chance.percent()));
        format!("{label}: need {}{}. {dice}?", need.before_adding(self.bonus()).spoken(), chance.unwrap_or_default())
    }

    fn question(&self, text: String, dice: Dice, options: Vec<Id>) -> Question {
        let (key, actor, target) = (self.key.into(), self.actor.cloned(), self.target.cloned());
        Question {
            kind: QuestionKind::Roll,
            key,
            text,
            actor,
            target,
            dice: Some(dice),
            options,
            ..Question::default()
        }
    }
}

/// What the player could tell of a roll.
struct Thrown {
    faces: Faces,
    /// With the modifiers.
    total: Option<i64>,
    /// The outcome, if that was given in place of the dice.
    named: Option<Value>,
    source: Source,
}

impl Table<'_> {
    /// Rolls for a number: the dice with their modifiers, or the hits in a pool.
    pub fn total(&mut self, roll: Roll) -> Step<i64> {
        if let Some(total) = self.simulate(&roll)? {
            return Ok(total);
        }
        let thrown = self.throw(&roll, Vec::new())?;
        let guessed = thrown.named.as_ref().and_then(Value::as_number).unwrap_or_default().saturating_add(roll.bonus());
        let rolled = Rolled {
            outcome: thrown.total.is_none().then(|| guessed.to_string().into()),
            ..self.rolled(&roll, &thrown)
        };
        self.emit(Event::Rolled(Box::new(rolled)));
        Ok(thrown.total.unwrap_or(guessed))
    }

    /// The roll that has just been recorded.
    pub(super) fn just_rolled(&mut self) -> Option<Rolled> {
        if let Event::Rolled(rolled) = self.recorder()?.current.events.last()? {
            Some((**rolled).clone())
        } else {
            None
        }
    }

    /// Rolls against a number, unless the outcome is certain. Passing is good for the actor.
    pub fn test(&mut self, roll: Roll, need: Need) -> Step<bool> {
        let certain =
            roll.dice.plain_range().and_then(|(low, high)| need.before_adding(roll.bonus()).foregone(low, high));
        let Some(passed) = certain else { return self.test_anyway(roll, need) };
        self.skip_roll();
        Ok(passed)
    }

    /// Notes that a roll was not asked for, being certain, so that a die typed for it anyway is let pass.
    pub fn skip_roll(&mut self) {
        if let Some(recorder) = self.recorder() {
            recorder.skipped_roll = true;
        }
    }

    pub(super) fn test_anyway(&mut self, roll: Roll, need: Need) -> Step<bool> {
        let passes = |total| Some(usize::from(!need.is_met_by(total)));
        Ok(self.outcome(roll.needing(need), || vec![PASSED.into(), FAILED.into()], passes, |_, _| {})? == 0)
    }

    /// Rolls for one of several named outcomes, and returns the index of the first that covers the total.
    pub fn banded(&mut self, roll: Roll, bands: &[(&str, RangeInclusive<i64>)]) -> Step<usize> {
        let names = || bands.iter().map(|(name, _)| Id::new(name)).collect();
        self.outcome(roll, names, |total| bands.iter().position(|(_, band)| band.contains(&total)), |_, _| {})
    }

    /// Rolls on the chart called `name`, and returns the index of the row. The record names the cell in `column`.
    pub fn look_up(&mut self, roll: Roll, name: &str, chart: &Chart, column: Option<usize>) -> Step<usize> {
        let names = || chart.rows.iter().map(Row::label).collect();
        let row_of = |total| chart.rows.iter().position(|row| row.covers(total));
        self.outcome(roll, names, row_of, |rolled, row| {
            rolled.chart = Some(name.into());
            rolled.column = column.and_then(|column| chart.columns.get(column)).cloned();
            rolled.cell = column.and_then(|column| chart.rows.get(row)?.cells.get(column)).cloned();
        })
    }

    fn outcome(
        &mut self,
        roll: Roll,
        names: impl Fn() -> Vec<Id>,
        index_of: impl Fn(i64) -> Option<usize>,
        annotate: impl FnOnce(&mut Rolled, usize),
    ) -> Step<usize> {
        let total = match self.simulate(&roll)? {
            Some(total) => total,
            None => {
                let names = names();
                let thrown = self.throw(&roll, names.clone())?;
                let named =
                    names.iter().position(|name| Some(name.as_str()) == thrown.named.as_ref().and_then(Value::as_text));
                let index = named.or_else(|| index_of(thrown.total?));
                let mut rolled = self.rolled(&roll, &thrown);
                if let Some(index) = index {
                    rolled.outcome = names.get(index).cloned();
                    let of_row = || roll.chance(|total| index_of(total) == Some(index));
                    rolled.chance = rolled.chance.or_else(|| Some(of_row()?.to_string().into()));
                    annotate(&mut rolled, index);
                }
                rolled.favoured = self.favoured(&roll, &rolled);
                self.emit(Event::Rolled(Box::new(rolled)));
                match index {
                    Some(index) => return Ok(index),
                    None => thrown.total.unwrap_or_default(),
                }
            }
        };
        if let Some(index) = index_of(total) {
            return Ok(index);
        }
        let names = names();
        let text = format_args!("The chart has nothing for {total}. Which row applies?");
        let name = self.one_of(
            Ask::observation("row", text),
            &names,
            Guess::Assume(names.last().cloned().unwrap_or_default()),
        )?;
        Ok(names.iter().position(|own| *own == name).unwrap_or_default())
    }

    /// The total, if this is a simulation.
    fn simulate(&mut self, roll: &Roll) -> Step<Option<i64>> {
        self.may_go_on()?;
        let Mode::Simulating(stream) = &mut self.mode else { return Ok(None) };
        let total = match roll.dice.single() {
            Some(die) => Ok(stream.roll(die)),
            None => roll.dice.finish(&mut Faces::new(), |die| stream.roll(die)),
        };
        Ok(Some(self.accept(total)?.saturating_add(roll.bonus())))
    }

    /// Asks until the dice, or their outcome, are known.
    fn throw(&mut self, roll: &Roll, outcomes: Vec<Id>) -> Step<Thrown> {
        // Only a word can stand in for the dice at once; a row called "3" would be taken for a face.
        let words = outcomes.iter().filter(|name| name.starts_with(char::is_alphabetic)).cloned().collect();
        let mut question = roll.question(roll.text(), roll.dice.clone(), words);
        let mut faces = Faces::new();
        loop {
            let (answer, source) = self.put(question)?;
            let settled = |faces, total: i64| Thrown {
                faces,
                total: Some(total.saturating_add(roll.bonus())),
                named: None,
                source,
            };
            match answer {
                Answer::Sum(sum) => return Ok(settled(faces, sum + roll.dice.plain_bonus().unwrap_or_default())),
                Answer::Hits(hits) => return Ok(settled(faces, hits)),
                Answer::Value(name) => return Ok(Thrown { faces, total: None, named: Some(name), source }),
                Answer::Unknown => return self.recollect(roll, outcomes),
                Answer::Automatic => self.roll_from_seed(roll, &mut faces)?,
                Answer::Faces(more) => faces.extend(more),
            }
            if faces.len() < roll.dice.handful().len() {
                self.roll_from_seed(roll, &mut faces)?;
            }
            match self.accept(roll.dice.throw(&faces))? {
                Throw::Total(total) => return Ok(settled(faces, total)),
                Throw::Wants(die) => question = another_die(roll, die),
            }
        }
    }

    /// Rolls what was just asked for: the rest of the handful with all its extra dice, or one extra die.
    fn roll_from_seed(&mut self, roll: &Roll, faces: &mut Faces) -> Step {
        let seed = self.recorder().map(|recorder| recorder.supply.seed.clone()).unwrap_or_default();
        let (turn, count) =
            (self.state().turn.to_string(), self.state().rolls_so_far(roll.actor, roll.key).to_string());
        let mut stream = Stream::keyed(&[&seed, &turn, roll.actor.map_or("", Id::as_str), roll.key, &count]);
        // Each die has its own place in the stream, whether or not those before it were typed.
        faces.iter().for_each(|_| _ = stream.below(1));
        let extra = Some(faces.len()).filter(|thrown| *thrown >= roll.dice.handful().len());
        self.accept(roll.dice.finish(faces, |die| stream.roll(die)))?;
        faces.truncate(extra.map_or(faces.len(), |extra| extra + 1));
        self.restate(Answer::Faces(faces[extra.unwrap_or(0)..].into()));
        Ok(())
    }

    /// Asks what came of a roll that nobody wrote down.
    fn recollect(&mut self, roll: &Roll, outcomes: Vec<Id>) -> Step<Thrown> {
        let mut question = roll.question(format!("{}: what came of it?", roll.label), roll.dice.clone(), outcomes);
        (question.kind, question.dice) = (QuestionKind::Observation, None);
        if question.options.is_empty() {
            let odds = self.accept(roll.dice.odds())?;
            question.range = odds.totals().next().zip(odds.totals().next_back());
            question.text = format!("{}: what do you take {} to have come to?", roll.label, roll.dice);
        }
        let first =
            question.options.first().map(Value::from).or(question.range.map(|(low, high)| low.midpoint(high).into()));
        let (answer, source) = self.put(question)?;
        let named = if let Answer::Value(value) = answer { Some(value) } else { first };
        named.iter().for_each(|value| self.restate(Answer::Value(value.clone())));
        Ok(Thrown { faces: Faces::new(), total: None, named, source })
    }

    fn rolled(&self, roll: &Roll, thrown: &Thrown) -> Rolled {
        let text = |value: &dyn Display| Id::from(value.to_string());
        Rolled {
            key: roll.key.into(),
            actor: roll.actor.cloned(),
            target: roll.target.cloned(),
            dice: text(roll.dice),
            faces: thrown.faces.to_vec(),
            total: thrown.total,
            source: thrown.source,
            modifiers: roll.modifiers.iter().copied().filter(|(_, modifier)| *modifier != 0).collect(),
            need: roll.need.map(|need| text(&need)),
            chance: roll.need.and_then(|need| roll.chance(|total| need.is_met_by(total))).map(|chance| text(&chance)),
            side: roll.actor.and_then(|actor| self.state().side_of(actor)).cloned(),
            wants: roll.wants,
            ..Rolled::default()
        }
    }

    fn favoured(&self, roll: &Roll, rolled: &Rolled) -> Option<Id> {
        let (side, need) = (rolled.side.as_ref()?, roll.need?);
        let passed = match (rolled.total, rolled.outcome.as_deref()?) {
            (Some(total), _) => need.is_met_by(total),
            (None, outcome @ (PASSED | FAILED)) => outcome == PASSED,
            _ => return None,
        };
        if passed { Some(side.clone()) } else { self.state().enemy_of(side).cloned() }
    }
}

/// The question for a reroll or an explosion. The extra dice that follow may come on the same line.
fn another_die(roll: &Roll, die: Die) -> Question {
    roll.question(format!("{}: one more die. {die}?", roll.label), Dice::of(1, die), Vec::new())
}
