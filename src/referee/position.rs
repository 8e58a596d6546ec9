//! A game in progress: its state, and the procedure that is waiting for an answer.
//!
//! A procedure is never kept running. To resume, it runs again from the state that it started in,
//! over the answers that it has had.

use std::sync::Arc;

use super::answer::{Typed, what_to_type};
use super::recorder::{Recorder, played_as, refuse_leftovers, rules_have_changed};
use super::table::Mode;
use super::{Command, Game, Line, Registry, Step, Supply, Table, Takes, Words, orders};
use crate::error::{Error, Result};
use crate::event::{Event, Question, Record, Role, Roller, Source};
use crate::rules::Rules;
use crate::state::{State, apply};
use crate::text::{Id, candidates};

/// The input of the first entry of every journal.
const SET_UP: &str = "new";

#[derive(Clone)]
pub(crate) struct Position {
    state: State,
    registry: Registry,
    /// The procedures for the rules in force, or why there are none.
    game: Result<Arc<dyn Game>>,
    open: Option<Procedure>,
}

#[derive(Clone)]
struct Procedure {
    start: Arc<State>,
    /// Its command, and the answers so far.
    records: Vec<Record>,
}

/// Something to run at the table.
enum Task<'a> {
    SetUp(Arc<Rules>, Roller, Roller),
    Game(Command),
    Order { verb: &'a str, words: Words<'a>, is_stored: bool },
}

impl Position {
    /// The position at a state in which no question is pending.
    pub fn new(state: State, registry: Registry) -> Self {
        let is_bare = state.rules.game.is_empty();
        let game = if is_bare { Err(Error::input("no game has been set up")) } else { registry(&state.rules) };
        Self { state, registry, game, open: None }
    }

    /// The same at another state, sparing the work of reading the same rules again.
    pub fn at(&self, state: State) -> Self {
        if Arc::ptr_eq(&state.rules, &self.state.rules) {
            return Self { state, registry: self.registry, game: self.game.clone(), open: None };
        }
        Self::new(state, self.registry)
    }

    /// Sets up a game.
    pub fn begin(
        rules: Arc<Rules>,
        dice: Roller,
        cards: Roller,
        registry: Registry,
        supply: &mut Supply,
    ) -> Result<(Self, Vec<Record>)> {
        let mut position = Self::new(State { rules: rules.clone(), ..State::default() }, registry);
        position.game()?;
        let records = position.start(&Task::SetUp(rules, dice, cards), false, &mut Typed::new(), supply)?;
        Ok((position, records))
    }

    /// How this game would have been set up under other rules.
    pub fn begin_again(&self, rules: Arc<Rules>, supply: &mut Supply) -> Result<Self> {
        Ok(Self::begin(rules, self.state.dice, self.state.cards, self.registry, supply)?.0)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn game(&self) -> Result<&Arc<dyn Game>> {
        self.game.as_ref().map_err(Error::clone)
    }

    /// Whether the game has commands of its own.
    pub fn is_refereed(&self) -> bool {
        self.game().is_ok_and(|game| !game.commands().is_empty())
    }

    /// How to answer the pending question.
    pub fn how_to_answer(&self) -> Option<String> {
        self.state.pending.as_deref().map(what_to_type)
    }

    /// Folds in a record.
    pub fn absorb(&mut self, record: &Record) {
        match (&record.role, record.question(), &mut self.open) {
            (Role::Aside, ..) => {}
            (Role::Command, Some(_), open) => {
                *open = Some(Procedure { start: Arc::new(self.state.clone()), records: vec![record.clone()] })
            }
            (Role::Answer(_), Some(_), Some(open)) => open.records.push(record.clone()),
            (.., open) => *open = None,
        }
        let rules = self.state.rules.clone();
        record.events.iter().for_each(|event| apply(&mut self.state, event));
        if !Arc::ptr_eq(&rules, &self.state.rules) {
            self.game = (self.registry)(&self.state.rules);
        }
    }

    /// Decides what a typed line is. `others` are the caller's own verbs.
    pub fn read(&self, line: &str, others: &[&str]) -> Result<Line> {
        Line::read(line, self.game.as_deref().ok(), &self.state, others).map_err(|error| match &self.game {
            Ok(_) => error,
            Err(missing) => error.with_detail(missing.message()),
        })
    }

    /// Plays a line and folds in what came of it. After an error, nothing has changed.
    pub fn take(&mut self, line: &Line, supply: &mut Supply) -> Result<Vec<Record>> {
        let (next, records) = self.after(line, supply)?;
        *self = next;
        Ok(records)
    }

    /// As [`Self::take`], but gives the new position and leaves this one as it is.
    pub fn after(&self, line: &Line, supply: &mut Supply) -> Result<(Self, Vec<Record>)> {
        let mut unpaired_supply = line.may_hold_a_pair().then(|| supply.clone());
        supply.pairing.is_on = unpaired_supply.is_some();
        let mut tried = self.try_line(line, supply);
        let pairing = std::mem::take(&mut supply.pairing);
        if let Some((pair, unpaired_supply)) = pairing.first.zip(unpaired_supply.as_mut()) {
            let spare_words = |supply: &Supply| supply.unused_words().count();
            match (&tried, self.try_line(line, unpaired_supply)) {
                (_, Err(_)) => {}
                (Ok(_), _) if spare_words(unpaired_supply) > spare_words(supply) => {}
                (Ok(_), _) if !pair.is_plain() && !pairing.is_mixed => return Err(pair.doubt()),
                (_, unpaired) => (tried, *supply) = (unpaired, unpaired_supply.clone()),
            }
        }
        let (next, records) = tried?;
        Ok((self.if_playable(next)?, records))
    }

    /// The position that a line leads to, and its records.
    fn try_line(&self, line: &Line, supply: &mut Supply) -> Result<(Self, Vec<Record>)> {
        let mut next = self.clone();
        let mut typed = Typed::new();
        let records = match line {
            Line::Answers(answers) => {
                typed.extend(Words::new(answers));
                next.resume(&mut typed, supply)?
            }
            Line::Abandon => next.abandon()?,
            Line::Command { forced, is_stored, verb, rest } => {
                next.command(*forced, *is_stored, verb, rest, &mut typed, supply)?
            }
            Line::Other { verb, .. } => return Err(Error::input(format_args!("`{verb}` cannot be used here"))),
        };
        if supply.rerunning {
            typed.drain(..).rev().for_each(|word| supply.extra.push_front(word));
        }
        refuse_leftovers(&typed)?;
        Ok((next, records))
    }

    /// A change to the rules must leave them playable.
    fn if_playable(&self, next: Self) -> Result<Self> {
        if self.game.is_ok() {
            next.game()?;
        }
        Ok(next)
    }

    /// As [`Self::add`], for facts that change the rules. After an error, nothing has changed.
    pub fn add_checked(&mut self, record: Record) -> Result<Record> {
        let mut next = self.clone();
        let record = next.add(record);
        *self = self.if_playable(next)?;
        Ok(record)
    }

    /// Adds facts that need no procedure, such as a note. They may come while a question waits.
    pub fn add(&mut self, record: Record) -> Record {
        let record = Record { role: if self.state.pending.is_some() { Role::Aside } else { Role::Command }, ..record };
        self.absorb(&record);
        record
    }

    /// Answers what the supply can of the pending question, or else plays the policy's next command.
    pub fn autoplay(&mut self, supply: &mut Supply) -> Result<Vec<Record>> {
        if self.state.pending.is_some() {
            return self.resume(&mut Typed::new(), supply);
        }
        let command = if self.state.result.is_none() { self.game()?.policy(&self.state) } else { None };
        command.map_or(Ok(Vec::new()), |command| self.give(command, supply))
    }

    /// Plays a command as wardiary's own.
    pub fn give(&mut self, command: Command, supply: &mut Supply) -> Result<Vec<Record>> {
        self.run(&Task::Game(command), false, Source::Policy, &mut Typed::new(), supply)
    }

    /// The same for an answer to the pending question.
    pub fn answer(&mut self, answer: &str, supply: &mut Supply) -> Result<Vec<Record>> {
        self.state.pending.iter().for_each(|question| supply.hold_answer(question, answer));
        self.resume(&mut Typed::new(), supply)
    }

    /// The same position, with another policy.
    pub fn played_by(self, player: Arc<dyn Game>) -> Self {
        Self { game: Ok(player), ..self }
    }

    /// The position before the secret answers that led straight to the pending question, and what they answered.
    pub fn before_secrets(&self) -> (Self, Vec<Question>) {
        let (Some(open), Ok(game)) = (&self.open, &self.game) else { return (self.clone(), Vec::new()) };
        let earlier = open.records.iter().rev().skip(1).map_while(Record::question);
        let mut secrets: Vec<Question> =
            earlier.take_while(|question| game.is_secret(&question.key)).cloned().collect();
        if secrets.is_empty() {
            return (self.clone(), secrets);
        }
        secrets.reverse();
        let mut before = self.at((*open.start).clone());
        open.records[..open.records.len() - secrets.len()].iter().for_each(|record| before.absorb(record));
        (before, secrets)
    }

    fn command(
        &mut self,
        forced: bool,
        is_stored: bool,
        verb: &Id,
        rest: &str,
        typed: &mut Typed,
        supply: &mut Supply,
    ) -> Result<Vec<Record>> {
        if let Some(question) = self.state.pending.as_ref().filter(|_| !orders::is_aside(verb)) {
            let verb = verb.trim_start_matches(orders::MARK);
            return Err(Error::input(format_args!("`{verb}` must wait until the question is answered"))
                .with_detail(format_args!("the question is \"{}\"", question.text))
                .with_hint(format_args!("{}; or `undo`, or `abandon`", what_to_type(question))));
        }
        let mut tasks = self.tasks(verb, rest, is_stored, typed)?.into_iter();
        let mut records = Vec::new();
        while let Some(task) = tasks.next() {
            records.extend(self.start(&task, forced, typed, supply)?);
            let interrupted = self.state.pending.is_some() || self.state.result.is_some();
            if let (Some(Task::Game(unplayed)), Some(last), true) =
                (tasks.as_slice().first(), records.last_mut(), interrupted)
            {
                last.said = format!("{} (The line stops here, before `{unplayed}`.)", last.said).trim().to_owned();
                break;
            }
        }
        Ok(records)
    }

    /// What a command stands for. Any answers after its `=` go into `typed`.
    fn tasks<'a>(&self, verb: &'a str, rest: &'a str, is_stored: bool, typed: &mut Typed) -> Result<Vec<Task<'a>>> {
        let (mut words, answers) = Words::new(rest).split_answers();
        let specs = self.game.as_deref().map(Game::commands).unwrap_or_default();
        let command = if let Some(spec) = specs.iter().find(|spec| spec.verb == verb) {
            spec.read(words, &self.state)?
        } else {
            // `rifles fire raiders` is the game's own `fire rifles raiders`.
            let by_units =
                specs.iter().filter(|spec| spec.params.first().is_some_and(|param| param.takes == Takes::Unit));
            let action = self.state.unit(verb).and(words.next()).unwrap_or_default();
            let found = match orders::exactly(&action) {
                Some(exact) => vec![exact],
                None => candidates(&action, by_units.clone().map(|spec| spec.verb.as_str())),
            };
            let Some(spec) = by_units.clone().find(|spec| found == [spec.verb.as_str()]) else {
                return Ok(vec![Task::Order { verb, words: Words::new(rest), is_stored }]);
            };
            spec.read(Words::new(&format!("{verb} {}", words.rest())), &self.state)?
        };
        typed.extend(answers);
        Ok(self.game()?.split(command).into_iter().map(Task::Game).collect())
    }

    fn start(&mut self, task: &Task, forced: bool, typed: &mut Typed, supply: &mut Supply) -> Result<Vec<Record>> {
        self.run(task, forced, supply.source, typed, supply)
    }

    fn run(
        &mut self,
        task: &Task,
        forced: bool,
        source: Source,
        typed: &mut Typed,
        supply: &mut Supply,
    ) -> Result<Vec<Record>> {
        let mut recorder = Recorder::new(supply, &[], typed);
        recorder.current.source = source;
        if self.state.pending.is_some() {
            recorder.current.role = Role::Aside;
        }
        self.record(task, forced, self.state.clone(), recorder)
    }

    fn resume(&mut self, typed: &mut Typed, supply: &mut Supply) -> Result<Vec<Record>> {
        let open = self.open.clone().ok_or_else(rules_have_changed)?;
        self.game()?;
        let start = State { dice: self.state.dice, cards: self.state.cards, ..Arc::unwrap_or_clone(open.start) };
        let first = &open.records[0];
        let mut recorder = Recorder::new(supply, &open.records, typed);
        recorder.current.source = first.source;
        if let [Event::RulesSet { rules }, Event::RollerSet { dice, cards }, ..] = &first.events[..]
            && first.input == SET_UP
        {
            return self.record(&Task::SetUp(rules.clone(), *dice, *cards), false, start, recorder);
        }
        let at_start = self.at(start);
        let Ok(Line::Command { forced, verb, rest, .. }) =
            Line::read_stored(played_as(&first.input, &first.events), at_start.game.as_deref().ok(), &at_start.state)
        else {
            return Err(rules_have_changed());
        };
        let tasks = at_start.tasks(&verb, &rest, true, &mut Typed::new()).map_err(|_| rules_have_changed())?;
        self.record(tasks.first().ok_or_else(rules_have_changed)?, forced, at_start.state, recorder)
    }

    /// Reads a line as the journal stores it, which no alias or pending question can change.
    pub fn read_stored(&self, input: &str) -> Result<Line> {
        Line::read_stored(input, self.game.as_deref().ok(), &self.state)
    }

    fn abandon(&mut self) -> Result<Vec<Record>> {
        let question = self
            .state
            .pending
            .as_ref()
            .ok_or_else(|| Error::input("no question is waiting, so there is nothing to abandon"))?;
        let record = Record {
            role: Role::Answer(question.key.clone()),
            input: "abandon".to_owned(),
            events: vec![Event::Abandoned { key: question.key.clone() }],
            said: "The question is dropped; what had already happened stands.".to_owned(),
            ..Record::default()
        };
        self.absorb(&record);
        Ok(vec![record])
    }

    /// Runs a task on `scratch`, and folds in the records that are new.
    fn record(&mut self, task: &Task, forced: bool, mut scratch: State, recorder: Recorder) -> Result<Vec<Record>> {
        let mut table = Table::new(&mut scratch, Mode::Recording(recorder), forced);
        table.is_stored = matches!(task, Task::Order { is_stored: true, .. });
        table.commands = self.game.as_deref().map(Game::commands).unwrap_or_default();
        // Whether the procedure ended, waits or was refused, the table has latched it.
        _ = self.perform(task, &mut table);
        let Mode::Recording(recorder) = table.finish()? else { return Ok(Vec::new()) };
        let records = recorder.finish()?;
        records.iter().for_each(|record| self.absorb(record));
        Ok(records)
    }

    fn perform(&self, task: &Task, table: &mut Table) -> Step {
        match task {
            Task::Order { verb, words, .. } => orders::run(table, verb, *words),
            Task::SetUp(rules, dice, cards) => {
                table.restate(SET_UP);
                table.emit(Event::RulesSet { rules: rules.clone() });
                table.emit(Event::RollerSet { dice: *dice, cards: *cards });
                table.lay_out();
                table.accept(self.game())?.set_up(table)
            }
            Task::Game(command) => {
                let game = table.accept(self.game())?;
                table.restate(command);
                if !game.commands().iter().any(|spec| spec.verb == command.verb && spec.after_end) {
                    orders::require_unfinished(table)?;
                }
                game.run(table, command)
            }
        }
    }
}
