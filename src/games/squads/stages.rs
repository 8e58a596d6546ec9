//! The steps of an activation, and who may still act in each. All three methods come down to these.

use std::fmt;

use super::field::{Field, other};
use super::keys::{CARD, CLOSED, FIRED, FIRING, MOVED, ORDER, ROWS};
use super::numbers::{Method, Quota, Sequence, Squads};
use crate::games::common::{Memory, Number, UnitHandle, WordList};
use crate::referee::{Step, Table};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{self, Id, is_same};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Move,
    Fire,
}

impl Action {
    pub fn verb(self) -> &'static str {
        if self == Self::Move { "move" } else { "fire" }
    }

    pub fn done(self) -> &'static str {
        if self == Self::Move { "moved" } else { "fired" }
    }

    fn done_by(self) -> Memory<WordList> {
        if self == Self::Move { MOVED } else { FIRED }
    }

    fn is_done_by(self, state: &State, unit: &Unit) -> bool {
        self.done_by().contains(state, &unit.id)
    }
}

/// One step: a side may move, or fire, some of its units.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub side: &'static Id,
    pub action: Action,
    limit: Limit<'a>,
    index: i64,
    /// How many steps are over once this one is used. Steps that may be mixed close none of each other.
    closes: i64,
}

#[derive(Clone, Copy)]
enum Limit<'a> {
    Count(Quota),
    /// So many units in all, each of which may both move and fire.
    Shared(i64),
    Types(&'a [Id]),
}

impl Stage<'_> {
    pub fn enemy(&self) -> &'static Id {
        other(self.side)
    }

    /// How many more units may be brought into it.
    fn places_left(&self, state: &State) -> i64 {
        let own = || state.units.iter().filter(|unit| unit.is_on(self.side));
        match self.limit {
            Limit::Count(quota) => {
                let done = self.action.done_by().get(state);
                let used = own().filter(|unit| done.clone().any(|id| is_same(id, &unit.id))).count();
                quota.of(state.units_of(self.side).count() as i64) - used as i64
            }
            Limit::Shared(most) => most - own().filter(|unit| has_acted(state, unit)).count() as i64,
            Limit::Types(_) => i64::MAX,
        }
    }
}

fn has_acted(state: &State, unit: &Unit) -> bool {
    Action::Move.is_done_by(state, unit) || Action::Fire.is_done_by(state, unit)
}

impl Squads {
    pub(super) fn card(&self, state: &State) -> Option<&Sequence> {
        let id = CARD.get(state)?;
        self.cards.iter().find(|card| card.id == id)
    }

    /// Every step of the current activation, in order.
    pub(super) fn stages(&self, state: &State) -> impl Iterator<Item = Stage<'_>> + Clone + use<'_> {
        self.lay_out_stages(state).into_iter().flatten().flatten()
    }

    fn lay_out_stages(&self, state: &State) -> Option<[Option<Stage<'_>>; 3]> {
        let a = state.side_a()?;
        let row = |key: Memory<Number>| usize::try_from(key.get(state)?).ok();
        let stage = |index, closes, side, action, limit| Some(Stage { side, action, limit, index, closes });
        Some(match self.method {
            Method::HowMany => {
                let order = self.activation.rows.get(row(ORDER)?)?;
                let limit = Limit::Shared(order.squads);
                let moving = stage(0, 0, a, Action::Move, limit).filter(|_| order.moves);
                [moving, stage(1, 0, a, Action::Fire, limit).filter(|_| order.fires), None]
            }
            Method::WhichTypes => {
                let types = |side: usize| Some(Limit::Types(&self.types.rows.get(row(ROWS[side])?)?[side]));
                let (action, closes) = if FIRING.get(state) { (Action::Fire, 1) } else { (Action::Move, 0) };
                [stage(0, 0, a, action, types(0)?), stage(1, closes, other(a), action, types(1)?), None]
            }
            Method::Cards => {
                let card = self.card(state)?;
                [
                    stage(0, 0, a, Action::Move, Limit::Count(card.a_moves)),
                    stage(1, 1, other(a), Action::Fire, Limit::Count(card.b_fires)),
                    stage(2, 2, a, Action::Fire, Limit::Count(card.a_fires)),
                ]
            }
        })
    }

    /// The steps in which something can still be done.
    pub(super) fn open_stages<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Stage<'a>> {
        let closed = CLOSED.get(state);
        self.stages(state).filter(move |stage| {
            stage.index >= closed
                && (stage.action == Action::Move || state.targets_on(stage.enemy()).next().is_some())
                && self.ready(state, *stage).next().is_some()
        })
    }

    /// The solo opponent's step, if it is still to come after the player's and before step `limit`.
    pub(super) fn opponents_step<'a>(&'a self, state: &'a State, limit: i64) -> Option<Stage<'a>> {
        let opponent = state.opponent()?;
        let mut stages = self.open_stages(state);
        stages.next().filter(|first| *first.side != opponent.side)?;
        stages.find(|stage| *stage.side == opponent.side && stage.index < limit)
    }

    /// The units that may still act in a step.
    pub(super) fn ready<'a>(&'a self, state: &'a State, stage: Stage<'a>) -> impl Iterator<Item = &'a Unit> + Clone {
        let (has_room, done) = (stage.places_left(state) > 0, stage.action.done_by().get(state));
        let is_fresh = move |unit: &Unit| !done.clone().any(|id| is_same(id, &unit.id));
        state.units_of(stage.side).filter(move |unit| self.admits(state, stage, unit, has_room) && is_fresh(unit))
    }

    /// How many of those can.
    pub(super) fn most(&self, state: &State, stage: Stage) -> i64 {
        let ready = self.ready(state, stage);
        let in_hand = ready.clone().filter(|unit| matches!(stage.limit, Limit::Shared(_)) && has_acted(state, unit));
        stage.places_left(state).max(0).saturating_add(in_hand.count() as i64).min(ready.count() as i64)
    }

    fn admits(&self, state: &State, stage: Stage, unit: &Unit, has_room: bool) -> bool {
        match stage.limit {
            Limit::Count(_) => has_room,
            Limit::Shared(_) => has_room || has_acted(state, unit),
            Limit::Types(types) => types.iter().any(|kind| kind == self.type_of(unit)),
        }
    }

    /// Lets a unit act if the activation allows it, and closes the steps before its own.
    pub(super) fn activate(&self, table: &mut Table, actor: &UnitHandle, action: Action) -> Step {
        let state = table.state();
        let unit = actor.now(table);
        let stage = self.stages(state).find(|stage| stage.action == action && unit.is_on(stage.side));
        let objection = self.objection(state, unit, action, stage);
        if let Some((rule, reason)) = objection {
            table.require(rule, false, format_args!("{reason}"))?;
        }
        action.done_by().add(table, &actor.id);
        if let Some(stage) = stage.filter(|stage| stage.index >= CLOSED.get(table.state())) {
            if stage.closes > CLOSED.get(table.state()) {
                CLOSED.set(table, stage.closes);
            }
            let state = table.state();
            if state.phase.as_deref() != Some(action.verb()) || state.active.as_ref() != Some(stage.side) {
                table.begin_phase(action.verb(), Some(stage.side));
            }
        }
        Ok(())
    }

    /// The rule that stops a unit acting, and why.
    fn objection(
        &self,
        state: &State,
        unit: &Unit,
        action: Action,
        stage: Option<Stage>,
    ) -> Option<(&'static str, String)> {
        let (name, verb) = (&unit.name, action.verb());
        let side = || unit.side.as_deref().map_or("units with no side", |side| state.name_of(side));
        Some(match stage {
            _ if !unit.in_play() => ("in-play", format!("{name} is out of play")),
            _ if state.side_a().is_none() => ("activation", "nobody may act yet: `next` starts the game".to_owned()),
            None => ("activation", format!("the {} may not {verb} in this activation; `next` ends it", side())),
            Some(stage) if stage.index < CLOSED.get(state) => {
                ("sequence", format!("the step in which the {} {verb} is over", side()))
            }
            Some(stage)
                if let Some(step) = self.opponents_step(state, stage.closes).filter(|step| step.side != stage.side) =>
            {
                let (theirs, verb) = (state.name_of(step.side), step.action.verb());
                ("sequence", format!("the {theirs} {verb} first; `pass` ends your step and lets them"))
            }
            Some(_) if action.is_done_by(state, unit) => {
                ("activation", format!("{name} has already {} in this activation", action.done()))
            }
            Some(stage) if self.admits(state, stage, unit, stage.places_left(state) > 0) => return None,
            Some(stage) => {
                let most = match stage.limit {
                    Limit::Types(types) => format!("only {}", plural_types(types)),
                    Limit::Shared(most) => format!("only {most}"),
                    Limit::Count(quota) => match quota.of(state.units_of(stage.side).count() as i64) {
                        0 => "none".to_owned(),
                        most => format!("only {most}"),
                    },
                };
                ("activation", format!("{name} cannot {verb}: of the {}, {most} may in this activation", side()))
            }
        })
    }

    pub(super) fn pass(&self, table: &mut Table) -> Step {
        let stage = self.open_stages(table.state()).next().map(|stage| (stage.index, stage.side, stage.action));
        table.require("sequence", stage.is_some(), format_args!("no step is left to pass; `next` goes on"))?;
        if let Some((index, side, action)) = stage {
            CLOSED.set(table, index + 1);
            table.say_with(|state| {
                let has_begun = state.units_of(side).any(|unit| action.is_done_by(state, unit));
                let what = match (action, has_begun) {
                    (Action::Move, false) => "stay where they are",
                    (Action::Move, true) => "move no more",
                    (Action::Fire, false) => "hold their fire",
                    (Action::Fire, true) => "fire no more",
                };
                format!("The {} {what}.", state.name_of(side))
            });
        }
        Ok(())
    }
}

/// "heavy tanks and infantry".
pub(super) fn plural_types(types: &[Id]) -> impl fmt::Display {
    let plural =
        |kind: &Id| if kind == super::field::INFANTRY { kind.to_string() } else { kind.replace('-', " ") + "s" };
    fmt::from_fn(move |f| f.write_str(&text::list(types.iter().map(plural), "and")))
}
