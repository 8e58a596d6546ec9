//! The turn sequence: stepping through the phases, and who may do what in them.

use super::commands::Verb;
use super::context::{Cast, steps_ever_run};
use super::{ENDING, ON_PHASE, ON_TURN_END, Pack};
use crate::error::Error;
use crate::referee::{Command, CommandSpec, Offer, Step, Table};
use crate::rules::{Fault, Rules, Turn, Unit, Value};
use crate::state::State;
use crate::text::{self, Id};

pub(super) const NEXT: &str = "next";
pub(super) const DONE: &str = "done";
/// In the referee's memory: a phase, and then who has done what in it.
const ACTED: &str = "pack.acted";
const MOST_PHASES: usize = 200;
/// For all the phases that one command steps through.
const MOST_STEPS: u64 = 1_000_000;

pub(super) fn check_length(rules: &Rules) -> Result<(), Fault> {
    if rules.turn.as_ref().is_some_and(|turn| turn.phases.len() > MOST_PHASES) {
        return Err(Fault::new("turn.phases", format_args!("a turn can have at most {MOST_PHASES} phases")));
    }
    Ok(())
}

pub(super) fn commands(turn: &Turn) -> impl Iterator<Item = CommandSpec> {
    let both = [(NEXT, "Go on to the next phase"), (DONE, "Skip to the end of this turn")];
    both.into_iter().take(turn.phases.len()).map(|(verb, about)| CommandSpec::new(verb, about, []))
}

/// It changes with the turn, the side and the phase, even if those are set by hand.
fn moment(state: &State) -> Value {
    let (side, phase) = (state.active.as_deref().unwrap_or_default(), state.phase.as_deref().unwrap_or_default());
    Value::Text(smol_str::format_smolstr!("{} {side} {phase}", state.turn))
}

fn deeds(state: &State) -> &[Value] {
    let remembered = state.memory.get(ACTED).map(Value::as_list).and_then(<[Value]>::split_first);
    remembered.filter(|(when, _)| **when == moment(state)).map(|(_, deeds)| deeds).unwrap_or_default()
}

pub(super) fn has_done(state: &State, unit: &str, verb: &str) -> bool {
    deeds(state).iter().any(|deed| deed.as_text().and_then(|deed| deed.split_once(' ')) == Some((verb, unit)))
}

fn name_of(table: &Table, id: &str) -> Id {
    Id::new(table.state().name_of(id))
}

impl Pack {
    fn phase_index(&self, phase: Option<&Id>) -> Option<usize> {
        self.turn.phases.iter().position(|own| Some(own) == phase)
    }

    pub(super) fn next_phase(&self, table: &mut Table) -> Step {
        let state = table.state();
        let following = self.phase_index(state.phase.as_ref()).map_or(0, |at| at + 1);
        let first_side = state.sides.first().filter(|_| self.turn.alternate).map(|side| side.id.clone());
        let mut later_sides = state.sides.iter().skip_while(|side| Some(&side.id) != state.active.as_ref()).skip(1);
        let next_side = later_sides.next().filter(|_| self.turn.alternate).map(|side| side.id.clone());
        let (at, side) = if state.turn > 0 && following < self.turn.phases.len() {
            (following, state.active.clone().or(first_side))
        } else if state.turn > 0 && next_side.is_some() {
            (0, next_side)
        } else {
            if state.turn > 0 {
                self.hook(table, ON_TURN_END, "turn_ended", Vec::new())?;
            }
            if table.state().result.is_some() {
                return Ok(());
            }
            table.next_turn(first_side.as_ref());
            (0, first_side)
        };
        let phase = &self.turn.phases[at];
        table.begin_phase(phase, side.as_ref());
        self.hook(table, ON_PHASE, phase, vec![phase.as_str().into()])
    }

    pub(super) fn finish_turn(&self, table: &mut Table) -> Step {
        self.advance_to(table, self.turn.phases.len() - 1)?;
        if table.state().result.is_some() { Ok(()) } else { self.next_phase(table) }
    }

    /// Steps through the phases before `wanted`, so that whatever happens in them does.
    fn advance_to(&self, table: &mut Table, wanted: usize) -> Step {
        let now = self.phase_index(table.state().phase.as_ref());
        let steps_before = steps_ever_run();
        for _ in now.map_or(0, |at| at + 1)..=wanted {
            if steps_ever_run() - steps_before > MOST_STEPS {
                let error = Error::input(format_args!("the phases on the way take the script over {MOST_STEPS} steps"));
                return Err(table.refuse(error.with_hint("`next` goes through them one at a time")));
            }
            if table.state().result.is_none() {
                self.next_phase(table)?;
                self.hook(table, ENDING, ENDING, Vec::new())?;
            }
        }
        Ok(())
    }

    /// Holds a command to its phase and its side's units, and notes who has now acted.
    pub(super) fn enforce(&self, table: &mut Table, verb: &Verb, command: &Command, cast: &Cast) -> Step {
        let name = &command.verb;
        if let Some(wanted) = self.phase_index(verb.procedure.phase.as_ref()) {
            self.advance_to(table, wanted)?;
            let has_come = self.phase_index(table.state().phase.as_ref()).is_none_or(|now| now <= wanted);
            let phase = &self.turn.phases[wanted];
            table.require("phase", has_come, format_args!("it is too late to {name}: the {phase} phase is over"))?;
        }
        let named = |params: &[Id]| params.iter().flat_map(|param| command.words(param)).cloned().collect::<Vec<_>>();
        let (own, enemies) = (named(&verb.own), named(&verb.enemy));
        if let Some(at) = (0..own.len()).find(|at| own[..*at].contains(&own[*at])) {
            return Err(table.refuse(Error::input(format_args!("{} is named twice", own[at]))));
        }
        let actors_side = cast.actor.as_ref().and_then(|actor| table.state().side_of(actor)).cloned();
        let side = table.state().active.clone().or(actors_side.clone());
        for id in own.iter().chain(&enemies) {
            let in_play = table.state().unit(id).is_some_and(Unit::in_play);
            table.require("in-play", in_play, format_args!("{} is out of play", name_of(table, id)))?;
        }
        for id in &own {
            let (is_own, unit) = (table.state().side_of(id) == side.as_ref(), name_of(table, id));
            let whose = name_of(table, side.as_deref().unwrap_or("another side"));
            table.require("side", is_own, format_args!("{whose} is acting, and {unit} is not on that side"))?;
            let is_fresh = !verb.procedure.once || !has_done(table.state(), id, name);
            table.require("once", is_fresh, format_args!("{unit} can {name} only once in this phase"))?;
        }
        let side = actors_side.or(side);
        for id in &enemies {
            let is_enemy = side.is_none() || table.state().side_of(id) != side.as_ref();
            table.require("enemy", is_enemy, format_args!("{} is not an enemy", name_of(table, id)))?;
        }
        if verb.procedure.once {
            let done = own.iter().map(|id| Value::Text(smol_str::format_smolstr!("{name} {id}")));
            let all = [moment(table.state())].into_iter().chain(deeds(table.state()).iter().cloned()).chain(done);
            table.remember(ACTED, Value::List(all.collect()));
        }
        Ok(())
    }

    /// The units that could give a command now.
    pub(super) fn ready<'a>(&self, verb: &'a Verb, state: &'a State) -> impl Iterator<Item = Id> + 'a {
        let is_ready = |unit: &&Unit| {
            let is_acting = state.active.as_ref().is_none_or(|side| unit.is_on(side));
            unit.in_play() && is_acting && !has_done(state, &unit.id, &verb.spec.verb)
        };
        state.units.iter().filter(is_ready).map(|unit| unit.id.clone())
    }

    pub(super) fn offer(&self, verb: &Verb, state: &State) -> Option<Offer> {
        let (wanted, now) = (self.phase_index(verb.procedure.phase.as_ref()), self.phase_index(state.phase.as_ref()));
        let ready: Vec<Id> = self.ready(verb, state).collect();
        if (wanted.is_some() && wanted < now) || (ready.is_empty() && !verb.own.is_empty()) {
            return None;
        }
        let is_enemy = |unit: &&Unit| unit.in_play() && state.active.as_ref().is_none_or(|side| !unit.is_on(side));
        let enemies: Vec<Id> = state.units.iter().filter(is_enemy).map(|unit| unit.id.clone()).collect();
        let own = verb.own.iter().map(|param| (param.clone(), ready.clone()));
        let choices = own.chain(verb.enemy.iter().map(|param| (param.clone(), enemies.clone()))).collect();
        Some(Offer { choices, ..Offer::new(verb.spec.verb.clone()) })
    }

    pub(super) fn where_play_stands(&self, state: &State) -> String {
        let Some(phase) = state.phase.as_ref().filter(|_| !self.turn.phases.is_empty()) else {
            return if self.turn.phases.is_empty() { "" } else { "`next` begins the first phase." }.to_owned();
        };
        let side = state.active.as_ref().map(|side| format!("{}, ", state.name_of(side))).unwrap_or_default();
        let in_phase = self.verbs.iter().filter(|verb| verb.procedure.phase.as_ref() == Some(phase));
        let open = in_phase.filter(|verb| self.offer(verb, state).is_some()).map(|verb| match verb.procedure.once {
            true => format!("`{}` ({})", verb.spec.verb, self.ready(verb, state).collect::<Vec<_>>().join(", ")),
            false => format!("`{}`", verb.spec.verb),
        });
        format!("Turn {}, {side}{phase}: {}.", state.turn, text::list(open.chain([format!("`{NEXT}`")]), "or"))
    }
}
