//! One decision: first which strategy does best from here, and then whether any single order or answer beats that strategy's.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Decision;
use super::choices::{self, Choice, chooser};
use super::race::{Ending, Race};
use crate::dice::Stream;
use crate::event::Question;
use crate::referee::{Autoplay, Command, Game, MOST_COMMANDS, Meter, Position, Strategy, Supply, try_command};
use crate::state::State;
use crate::text::Id;

/// How far ahead a single order must be to take the place of the strategy's, in tenths of a standard error.
const WORTH_A_CHANGE: i64 = 15;
const WIN: i64 = 100;
/// A lead of the whole of a force is worth this much beside a win.
const WHOLE_FORCE: i64 = 25;
/// About how many commands take as long as finishing a procedure that was waiting.
const WORK_OF_RESUMING: u64 = 60;

pub(super) struct Search {
    pub side: Id,
    game: Arc<dyn Game>,
    /// As it stood before anything that the side may not know.
    position: Position,
    /// The other side's secret choices since then.
    secrets: Vec<Question>,
    question: Option<Question>,
    /// The usual strategy comes first.
    strategies: Vec<Strategy>,
    /// How the other side may play. The games take these in turn, since a person seldom plays as the plain policy does.
    rivals: Vec<Strategy>,
    /// Not the journal's seed, which would tie its choices to the dice to come.
    seed: String,
}

/// A strategy, and what it does now.
pub(super) struct Course<'a> {
    pub strategy: &'a Strategy,
    pub choice: Choice,
}

impl Search {
    pub fn new(now: &Position) -> Option<Self> {
        let game = now.game().ok()?.clone();
        let side = chooser(&*game, now.state())?.clone();
        let (position, secrets) = now.before_secrets();
        let mut strategies = game.strategies(position.state(), &side);
        if strategies.is_empty() {
            strategies.push(Strategy { aim: "by its usual plan", player: game.clone() });
        }
        let enemy = position.state().enemy_of(&side);
        let rivals = enemy.map(|enemy| game.strategies(position.state(), enemy)).unwrap_or_default();
        let (question, seed) = (now.state().pending.as_deref().cloned(), position.state().digest());
        Some(Self { side, game, position, secrets, question, strategies, rivals, seed })
    }

    pub fn usual_decision(&self) -> Option<Decision> {
        self.course(&self.strategies[0]).map(|course| course.decision(0))
    }

    pub fn best_decision(&self, most_work: u64) -> Option<Decision> {
        let (courses, others) = (self.courses(), self.choices());
        let first = courses.first()?;
        let is_agreed = |choice: &Choice| *choice == first.choice;
        if courses.iter().all(|course| is_agreed(&course.choice)) && others.iter().all(is_agreed) {
            return Some(Decision { reason: String::new(), ..first.decision(0) });
        }
        let (course, work) = self.best_course(courses, if others.is_empty() { most_work } else { most_work / 2 });
        let choices = course.before(others);
        if choices.len() == 1 {
            return Some(course.decision(work));
        }
        let race = self.race(&choices, course.strategy, 1, most_work.saturating_sub(work));
        let work = work + race.work;
        let (best, planned) = (race.finishers.first()?, race.runner(0)?);
        if !best.outscores(planned, WORTH_A_CHANGE) {
            return Some(course.decision(work));
        }
        let reason = match (best.percent_won(), planned.percent_won()) {
            (better, worse) if better > worse => "to improve its chances".to_owned(),
            _ => "to come off better in losses".to_owned(),
        };
        Some(Decision { choice: choices[best.option].clone(), reason, work })
    }

    pub fn courses(&self) -> Vec<Course<'_>> {
        self.strategies.iter().filter_map(|strategy| self.course(strategy)).collect()
    }

    /// `courses` is not empty. Also gives the work done.
    pub fn best_course<'a>(&self, mut courses: Vec<Course<'a>>, most_work: u64) -> (Course<'a>, u64) {
        if courses.len() == 1 {
            return (courses.remove(0), 0);
        }
        let play =
            |option: usize, number| self.play(&courses[option].choice, courses[option].strategy, "strategies", number);
        let race = Race::run(courses.len(), 1, most_work, play);
        (courses.swap_remove(race.finishers[0].option), race.work)
    }

    /// All that the side could do, besides following a strategy.
    pub fn choices(&self) -> Vec<Choice> {
        match &self.question {
            Some(question) if question.many => Vec::new(),
            Some(question) => choices::answers(question).into_iter().map(Choice::Answer).collect(),
            None => {
                choices::orders(&*self.game, self.position.state(), &self.side).into_iter().map(Choice::Order).collect()
            }
        }
    }

    pub fn race(&self, choices: &[Choice], strategy: &Strategy, places: usize, most_work: u64) -> Race {
        Race::run(choices.len(), places, most_work, |option, number| {
            self.play(&choices[option], strategy, "race", number)
        })
    }

    /// On other dice than any race had.
    pub fn measure(&self, choices: &[Choice], strategy: &Strategy, most_work: u64) -> Race {
        Race::measure(choices.len(), most_work, |option, number| self.play(&choices[option], strategy, "fresh", number))
    }

    fn course<'a>(&self, strategy: &'a Strategy) -> Option<Course<'a>> {
        let choice = match &self.question {
            None => Choice::Order(strategy.player.own_order(self.position.state())?),
            Some(_) => {
                // The secrets are answered as the policy would, so this answer owes nothing to the real ones.
                let supply = &mut Supply { autoplay: Autoplay::Everything, ..Supply::new(&self.seed) };
                let records = self.position.clone().played_by(strategy.player.clone()).autoplay(supply).ok()?;
                Choice::Answer(records.into_iter().nth(self.secrets.len())?.input)
            }
        };
        Some(Course { strategy, choice })
    }

    /// One game from this choice on, with the side following the strategy and the other one of its own.
    fn play(&self, choice: &Choice, strategy: &Strategy, batch: &str, number: usize) -> Ending {
        let (player, meter) = (&*strategy.player, Meter::start(&*self.game));
        let rival = self.rivals.get(number % self.rivals.len().max(1)).map_or(&*self.game, |rival| &*rival.player);
        let mut dice = Luck::new(format!("{} {batch} {number}", self.seed));
        let (mut state, mut next, resuming) = match choice {
            Choice::Order(order) => (self.position.state().clone(), Some(order.clone()), 0),
            Choice::Answer(answer) => (self.after_answer(answer, &dice.seed, number), None, WORK_OF_RESUMING),
        };
        let mut given = 0;
        while state.result.is_none() && state.pending.is_none() && given < MOST_COMMANDS && !meter.has_run_out() {
            let planned = || match self.game.mover(&state) {
                Some(side) if *side == self.side => player.own_order(&state),
                _ => rival.policy(&state),
            };
            let Some(order) = next.take().or_else(planned) else { break };
            let stream = dice.stream_for(&order, state.turn);
            if !try_command(player, &mut state, stream, &order) {
                break;
            }
            given += 1;
        }
        self.ending(&state, meter.work(given) + resuming + 1)
    }

    fn after_answer(&self, answer: &str, seed: &str, number: usize) -> State {
        let mut supply = Supply { autoplay: Autoplay::Everything, ..Supply::new(seed) };
        for secret in &self.secrets {
            // Any answer is as likely as another, but a number is seldom more than half of what it could be.
            let mut likely = choices::answers(secret);
            likely.truncate(if secret.range.is_some() { likely.len() / 2 + 1 } else { likely.len() });
            supply.hold_answer(
                secret,
                likely.get(number / self.rivals.len().max(1) % likely.len().max(1)).map_or("", String::as_str),
            );
        }
        self.question.iter().for_each(|question| supply.hold_answer(question, answer));
        let mut position = self.position.clone();
        // A refusal leaves the question waiting, and so the game unfinished.
        _ = position.autoplay(&mut supply);
        position.state().clone()
    }

    fn ending(&self, state: &State, work: u64) -> Ending {
        let share = |side: &str| {
            let force = state.force_of(side);
            force.left.saturating_mul(WHOLE_FORCE) / force.start.max(1)
        };
        let rival = state.side_ids().filter(|side| *side != self.side).map(share).max().unwrap_or_default();
        let is_won = state.result.as_ref().is_some_and(|result| result.winners().any(|side| *side == self.side));
        let result = match &state.result {
            _ if is_won => WIN,
            Some(result) if result.winner.is_none() => WIN / 2,
            _ => 0,
        };
        Ending { is_won, score: result + share(&self.side) - rival, work }
    }
}

impl Course<'_> {
    fn decision(&self, work: u64) -> Decision {
        Decision { choice: self.choice.clone(), reason: self.strategy.aim.to_owned(), work }
    }

    /// Its own choice, and then the others.
    pub fn before(&self, others: Vec<Choice>) -> Vec<Choice> {
        let others = others.into_iter().filter(|other| *other != self.choice);
        [self.choice.clone()].into_iter().chain(others).collect()
    }
}

/// The dice of one game. Each verb has its own in each turn, so two games that part by a shot still get the same cards.
struct Luck {
    seed: String,
    turn: u32,
    streams: SmallVec<[(Id, Stream); 4]>,
}

impl Luck {
    fn new(seed: String) -> Self {
        Self { seed, turn: 0, streams: SmallVec::new() }
    }

    fn stream_for(&mut self, order: &Command, turn: u32) -> &mut Stream {
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.streams.clear();
        }
        let place = self.streams.iter().position(|(verb, _)| *verb == order.verb).unwrap_or_else(|| {
            self.streams.push((order.verb.clone(), Stream::keyed(&[&self.seed, &turn.to_string(), &order.verb])));
            self.streams.len() - 1
        });
        &mut self.streams[place].1
    }
}
