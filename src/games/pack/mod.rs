//! Rule packs: a game that a player has written, as TOML with procedures in Rhai.
//!
//! The pack's data gives the turn and the commands, and this module enforces them. The script's functions reach
//! the game only through [`api`], which works the same [`Table`] that a built-in game does.

mod advice;
mod api;
mod builtins;
mod bulk;
mod commands;
mod context;
mod marks;
mod sandbox;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::{Arc, LazyLock};

use commands::Verb;
use context::Cast;
use rhai::Dynamic;
use sandbox::CompiledScript;

use crate::error::{Error, Result};
use crate::event::Beat;
use crate::referee::{Advice, Command, CommandSpec, Game, Offer, Step, Table, Words};
use crate::rules::{Fault, Guide, Rules, Turn};
use crate::state::State;
use crate::text::{Id, excerpt};

/// The functions that wardiary calls if the script has them, with their numbers of parameters.
const HOOKS: [(&str, usize); 6] = [(SET_UP, 0), (ON_PHASE, 1), (ON_TURN_END, 0), (ENDING, 0), (POLICY, 0), (STATUS, 0)];
const SET_UP: &str = "set_up";
const ON_PHASE: &str = "on_phase";
const ON_TURN_END: &str = "on_turn_end";
const ENDING: &str = "ending";
const POLICY: &str = "policy";
const STATUS: &str = "status";

struct Pack {
    script: CompiledScript,
    turn: Turn,
    /// The pack's own commands, and then those that step through the turn.
    specs: Vec<CommandSpec>,
    verbs: Vec<Verb>,
    summary: String,
}

pub(super) fn build(rules: &Rules) -> Result<Arc<dyn Game>> {
    let refusal = |fault: Fault| fault.into_error(rules);
    turn::check_length(rules).map_err(refusal)?;
    let verbs = rules.commands.iter().map(|(verb, procedure)| Verb::read(verb, procedure));
    let verbs: Vec<Verb> = verbs.collect::<Result<_, _>>().map_err(refusal)?;
    let turn = rules.turn.clone().unwrap_or_default();
    let specs = verbs.iter().map(|verb| verb.spec.clone()).chain(turn::commands(&turn)).collect();
    let summary = Some(rules.policy.as_str()).filter(|summary| !summary.is_empty());
    let summary = summary.unwrap_or("Both sides follow the pack's own policy.").to_owned();
    Ok(Arc::new(Pack {
        script: CompiledScript::compile(&rules.script.rhai).map_err(refusal)?,
        turn,
        specs,
        verbs,
        summary,
    }))
}

pub(super) fn faults(rules: &Rules) -> Vec<Fault> {
    turn::check_length(rules)
        .and_then(|()| CompiledScript::compile(&rules.script.rhai))
        .map_or_else(|fault| vec![fault], |script| commands::faults(rules, &script))
}

impl Game for Pack {
    fn commands(&self) -> &[CommandSpec] {
        &self.specs
    }

    fn set_up(&self, table: &mut Table) -> Step {
        let rules = table.state().rules.clone();
        if table.state().units.is_empty() {
            let example = rules.types.names().next().map_or("men=8".to_owned(), |kind| format!("type={kind}"));
            table.say(format_args!("Add your forces, as in `unit first side=blue {example}`."));
        } else {
            table.say("The forces are laid out; `show` lists them.");
        }
        self.hook(table, SET_UP, SET_UP, Vec::new())?;
        // Without forces there are no sides to take turns, so the first `next` begins the game.
        if self.turn.phases.is_empty() || table.state().units.is_empty() { Ok(()) } else { self.next_phase(table) }
    }

    fn run(&self, table: &mut Table, command: &Command) -> Step {
        match (self.verbs.iter().find(|verb| verb.spec.verb == command.verb), command.verb.as_str()) {
            (Some(verb), _) => self.carry_out(table, verb, command)?,
            (None, turn::NEXT) => self.next_phase(table)?,
            (None, turn::DONE) => self.finish_turn(table)?,
            (None, _) => {
                let failure = self.consult_policy(table.state());
                return table.accept(failure).map(drop);
            }
        }
        self.hook(table, ENDING, ENDING, Vec::new())
    }

    fn offers(&self, state: &State) -> Vec<Offer> {
        let own = self.verbs.iter().filter_map(|verb| self.offer(verb, state));
        let stepping = self.specs[self.verbs.len()..].iter().map(|spec| Offer::new(spec.verb.clone()));
        own.chain(stepping).filter(|_| state.result.is_none()).collect()
    }

    fn status(&self, state: &State) -> String {
        if state.result.is_some() {
            return String::new();
        }
        format!("{} {}", self.where_play_stands(state), self.own_status(state)).trim().to_owned()
    }

    fn advice(&self, state: &State) -> Advice {
        self.advise(state)
    }

    fn own_guide(&self) -> Option<&'static Guide> {
        static GUIDE: LazyLock<Guide> = LazyLock::new(|| Guide::built_in(include_str!("guide.toml")));
        // Without phases, a pack may have commands of those names itself.
        (!self.turn.phases.is_empty()).then_some(&*GUIDE)
    }

    /// A policy cannot refuse, so one that fails gives a command that does.
    fn policy(&self, state: &State) -> Option<Command> {
        self.consult_policy(state).unwrap_or(Some(Command::new(POLICY)))
    }

    fn script_steps(&self) -> u64 {
        context::steps_ever_run()
    }

    fn policy_summary(&self) -> &str {
        if self.script.has(POLICY, 0) { &self.summary } else { "" }
    }
}

impl Pack {
    fn carry_out(&self, table: &mut Table, verb: &Verb, command: &Command) -> Step {
        let (cast, was_over) = (verb.cast(command), table.state().result.is_some());
        self.enforce(table, verb, command, &cast)?;
        if table.state().result.is_some() && !was_over {
            // The game ended in a phase on the way to this command's.
            return Ok(());
        }
        if cast.actor.is_some() {
            let what = verb.procedure.story.clone().unwrap_or_else(|| command.verb.clone());
            table.acted(|| Beat { what, actor: cast.actor.clone(), target: cast.target.clone(), ..Beat::default() });
        }
        self.script.perform(table, &command.verb, verb.arguments(command), cast)
    }

    /// Calls a function if the script has it, unless the game is over. `cause` goes on the changes that it makes.
    fn hook(&self, table: &mut Table, name: &str, cause: &str, arguments: Vec<Dynamic>) -> Step {
        if table.state().result.is_some() || !self.script.has(name, arguments.len()) {
            return Ok(());
        }
        self.script.perform(table, name, arguments, Cast { cause: Id::new(cause), ..Cast::default() })
    }

    fn own_status(&self, state: &State) -> String {
        match self.script.has(STATUS, 0).then(|| self.script.consult(state, STATUS)) {
            Some(Ok(status)) => status.to_string(),
            Some(Err(error)) => format!("(`status` failed: {}.)", error.message()),
            None => String::new(),
        }
    }

    fn consult_policy(&self, state: &State) -> Result<Option<Command>> {
        let line = if self.script.has(POLICY, 0) { self.script.consult(state, POLICY)? } else { Dynamic::UNIT };
        if line.is_unit() {
            return Ok(None);
        }
        let line = line.to_string();
        let mut words = Words::new(&line);
        let verb = words.next().unwrap_or_default();
        let spec = self.specs.iter().find(|spec| spec.verb == verb);
        let command =
            spec.ok_or_else(|| Error::input("the pack has no such command")).and_then(|spec| spec.read(words, state));
        command.map(Some).map_err(|error| {
            let text = format_args!("the policy gave `{}`, but {}", excerpt(&line), error.message());
            self.script.fault_in(POLICY, text).into_error(&state.rules)
        })
    }
}
