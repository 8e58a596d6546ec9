//! What makes each kind of claim true.

use super::History;
use crate::event::{Beat, Event, PASSED};
use crate::journal::Number;
use crate::report::Span;
use crate::report::claim::Claim;
use crate::state::State;
use crate::text::Id;

impl History {
    pub(super) fn bears_out(&self, claim: &Claim, text: &str) -> bool {
        let has = |span: &Span, wanted: &dyn Fn(&Event) -> bool| self.events(span).any(|(event, _)| wanted(event));
        match claim {
            Claim::Phrased(spans) => spans.iter().all(|span| self.events(span).next().is_some()),
            Claim::Said(entry) => self.is_retold_in(*entry, text),
            Claim::InTurn(entry, turn) => self.after(*entry).turn == *turn,
            Claim::Turns(turns) => self.end().turn == *turns,
            Claim::Acted { entry, actor, target } => self
                .deeds(*entry)
                .any(|beat| beat.actors().any(|own| own == actor) && (target.is_none() || beat.target == *target)),
            Claim::Hits { entry, hits } => {
                self.deeds(*entry).any(|beat| beat.facts.get("hits").and_then(|own| own.as_number()) == Some(*hits))
            }
            Claim::Dice { entry, dice } => {
                self.deeds(*entry).any(|beat| beat.facts.get("dice").and_then(|own| own.as_number()) == Some(*dice))
            }
            Claim::HadLed { before_turn, side } => (0..*before_turn).any(|turn| self.led_after(turn, side)),
            Claim::Unharmed { during, unit } => !has(during, &|event| match event {
                Event::StatChanged { unit: own, .. }
                | Event::TagChanged { unit: own, on: true, .. }
                | Event::UnitRemoved { unit: own, .. } => own == unit,
                _ => false,
            }),
            Claim::Tested { during, passed } => has(during, &|event| {
                let outcome = match event {
                    Event::Acted(beat) => beat.as_test().map(|(_, outcome)| outcome),
                    Event::Rolled(roll) => roll.outcome.as_deref(),
                    Event::Rerolled(again) => again.now.outcome.as_deref(),
                    _ => None,
                };
                outcome.is_some_and(|outcome| (outcome == PASSED) == *passed)
            }),
            Claim::Lost { during, unit, amount } => adds_up(self.losses(during, unit), *amount),
            Claim::Recovered { during, unit, amount } => adds_up(self.losses(during, unit).map(|n| -n), *amount),
            Claim::Changed { during, unit, stat, by } => {
                let changes = self.events(during).filter_map(|(event, _)| match event {
                    Event::StatChanged { unit: own, stat: name, from, to, .. } if own == unit && name == stat => {
                        Some((to - from) * by.signum())
                    }
                    _ => None,
                });
                adds_up(changes, by.abs())
            }
            Claim::Tagged { during, unit, tag, on } => has(
                during,
                &|event| matches!(event, Event::TagChanged { unit: own, tag: name, on: now, .. } if (own, name, now) == (unit, tag, on)),
            ),
            Claim::Fell { during, unit, fate } => has(
                during,
                &|event| matches!(event, Event::UnitRemoved { unit: own, fate: how, .. } if (own, how) == (unit, fate)),
            ),
            Claim::Killed { during, unit, victim } => has(
                during,
                &|event| matches!(event, Event::UnitRemoved { unit: own, by: Some(by), .. } if (own, by) == (victim, unit)),
            ),
            Claim::Arrived { during, unit } => has(during, &|event| match event {
                Event::UnitAdded(own) | Event::UnitRevealed(own) => own.id == *unit,
                Event::UnitReturned { unit: own } => own == unit,
                _ => false,
            }),
            Claim::Began { unit, strength } => {
                let mut states = self.0.iter().map(|(_, state)| state);
                let first = states.clone().rfind(|state| state.turn == 0).and_then(|state| strength_of(state, unit));
                first.or_else(|| states.find_map(|state| strength_of(state, unit))) == Some(*strength)
            }
            Claim::Strength { after, unit, strength } => strength_of(self.after(*after), unit) == Some(*strength),
            Claim::InPlay { after, unit } => self.after(*after).unit(unit).is_some_and(|unit| unit.fate.is_none()),
            Claim::UnitsLost { after, side, lost, of } => {
                let units: Vec<_> = self.after(*after).units.iter().filter(|unit| unit.is_on(side)).collect();
                let gone = units.iter().filter(|unit| unit.fate.as_ref().is_some_and(|fate| !is_safe(fate)));
                (gone.count(), units.len()) == (*lost, *of)
            }
            Claim::Worsted { during, side } => {
                let (own, others): (Vec<_>, Vec<_>) = self.end().units.iter().partition(|unit| unit.is_on(side));
                let has_fallen = |id: &Id| {
                    has(
                        during,
                        &|event| matches!(event, Event::UnitRemoved { unit, fate, .. } if unit == id && !is_safe(fate)),
                    )
                };
                let is_tagged = |id: &Id| {
                    has(during, &|event| matches!(event, Event::TagChanged { unit, on: true, .. } if unit == id))
                };
                own.iter().any(|unit| {
                    has_fallen(&unit.id) || is_tagged(&unit.id) || self.losses(during, &unit.id).any(|lost| lost > 0)
                }) && !others.iter().any(|unit| has_fallen(&unit.id))
            }
            Claim::CostliestTurn(turn) => {
                let is_loss = |event: &Event| matches!(event, Event::UnitRemoved { fate, .. } if !is_safe(fate));
                let lost = |turn| {
                    self.events(&(0..=Number::MAX))
                        .filter(|(event, state)| state.turn == turn && is_loss(event))
                        .count()
                };
                (1..=self.end().turn).all(|other| other == *turn || lost(other) < lost(*turn))
            }
            Claim::FirstBlood(entry) => {
                let before = self.first_of_play()..=entry - 1;
                !has(&before, &|event| matches!(event, Event::UnitRemoved { .. }))
                    && self.end().units.iter().all(|unit| self.losses(&before, &unit.id).all(|lost| lost <= 0))
            }
            Claim::HadMissed { before, unit, times } => {
                let earlier = 0..=before - 1;
                let is_miss = |event: &Event| matches!(event, Event::Acted(beat) if beat.actor.as_ref() == Some(unit) && beat.is_miss());
                let has_hurt = has(&earlier, &|event| match event {
                    Event::StatChanged { unit: victim, by, .. } | Event::UnitRemoved { unit: victim, by, .. } => {
                        by.as_ref() == Some(unit) && victim != unit
                    }
                    _ => false,
                });
                !has_hurt && self.events(&earlier).filter(|(event, _)| is_miss(event)).count() == *times
            }
            Claim::Scored { during, side, points } => {
                self.after(*during.end()).score(side) - self.after(during.start() - 1).score(side) == *points
            }
            Claim::Score { after, side, score } => self.after(*after).score(side) == *score,
            Claim::Led { side, from_turn, to_turn } => (*from_turn..=*to_turn).all(|turn| self.led_after(turn, side)),
            Claim::Held { after, ground, side } => holder(self.after(*after), ground) == side.as_ref(),
            Claim::HeldFrom { entry, ground, side } => {
                let mut since = self.0.iter().filter(|(own, _)| own.n >= *entry);
                holder(self.after(entry - 1), ground) != Some(side)
                    && since.all(|(_, state)| holder(state, ground) == Some(side))
            }
            Claim::Won(sides) => self.end().result.as_ref().is_some_and(|result| result.winners().eq(sides)),
        }
    }

    fn led_after(&self, turn: u32, side: &Id) -> bool {
        self.0.iter().rfind(|(_, state)| state.turn <= turn).is_some_and(|(_, state)| leads(state, side))
    }

    fn first_of_play(&self) -> Number {
        self.0.iter().find(|(_, state)| state.turn > 0).map_or(0, |(entry, _)| entry.n)
    }

    fn deeds(&self, entry: Number) -> impl Iterator<Item = &Beat> {
        self.entry(entry).events.iter().filter_map(|event| match event {
            Event::Acted(beat) | Event::Happened(beat) => Some(&**beat),
            _ => None,
        })
    }

    /// Each fall in a unit's strength, or rise in its count of losses. A recovery is negative.
    fn losses(&self, span: &Span, id: &Id) -> impl Iterator<Item = i64> {
        self.events(span).filter_map(move |(event, state)| {
            let Event::StatChanged { unit, stat, from, to, .. } = event else { return None };
            match state.strength_stat(state.unit(unit).filter(|_| unit == id)?) {
                Some(own) => (own == stat).then_some(from - to),
                None => (stat == "losses").then_some(to - from),
            }
        })
    }
}

/// Whether some changes in a row come to this much.
fn adds_up(changes: impl Iterator<Item = i64>, amount: i64) -> bool {
    let changes: Vec<i64> = changes.filter(|change| *change > 0).collect();
    (1..=changes.len()).any(|count| changes.windows(count).any(|run| run.iter().sum::<i64>() == amount))
}

fn is_safe(fate: &Id) -> bool {
    ["withdrawn", "escaped", "exited"].contains(&fate.as_str())
}

fn strength_of(state: &State, unit: &str) -> Option<i64> {
    let unit = state.unit(unit)?;
    Some(unit.stat(state.strength_stat(unit)?))
}

fn leads(state: &State, side: &Id) -> bool {
    state.sides.len() > 1
        && state.sides.iter().all(|other| other.id == *side || state.score(&other.id) < state.score(side))
}

fn holder<'a>(state: &'a State, ground: &str) -> Option<&'a Id> {
    state.ground(ground)?.1
}
