//! Keeps each unit's account as the events go by.

use std::sync::Arc;

use super::{LOSSES, Reader};
use crate::event::{Event, Rolled};
use crate::report::chronicle::{Account, Award, Chronicle, add};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

/// Who did that to `victim`. An event names only the first actor of a joint action.
pub(super) fn credited(by: Option<&Id>, victim: &Id, state: &State) -> Vec<Id> {
    let action = state.last_action.iter().filter(|own| Some(&own.actor) == by && own.target.as_ref() == Some(victim));
    by.into_iter().chain(action.flat_map(|own| &own.partners)).cloned().collect()
}

impl Reader {
    pub(super) fn keep_accounts(&mut self, event: &Event) {
        let Chronicle { end: state, accounts, awards, rolls, vocabulary, .. } = &mut self.chronicle;
        let are_enemies = |a: &Id, b: &Id| a != b && state.side_of(a).is_none_or(|own| Some(own) != state.side_of(b));
        match event {
            Event::Rolled(roll) => rolls.push((self.entry, state.turn, (**roll).clone())),
            Event::Rerolled(again) => {
                let key = format!("{}, with the new faces", again.now.key).into();
                rolls.push((self.entry, state.turn, Rolled { key, ..again.now.clone() }));
            }
            Event::Scored { side, from, to, reason } if from != to => {
                let points = to.saturating_sub(*from);
                let (entry, turn, total) = (self.entry, state.turn, *to);
                awards.push(Award { entry, turn, side: side.clone(), points, total, reason: reason.clone() });
            }
            Event::TrackChanged { .. } => self.tracks = Arc::new(state.tracks.clone()),
            Event::UnitAdded(unit) | Event::UnitRevealed(unit) => {
                let arrived = Some(state.turn).filter(|_| self.has_begun && matches!(event, Event::UnitAdded(_)));
                let (fresh, strength) = ((**unit).clone(), state.strength_stat(unit).cloned());
                accounts.insert(unit.id.clone(), Account { fresh, strength, arrived, ..Account::default() });
            }
            Event::UnitDeleted { unit } => _ = accounts.remove(unit),
            Event::MeaningSet { .. } => state.units.iter().for_each(|unit| {
                if let Some(account) = accounts.get_mut(&unit.id) {
                    account.reckon_by(state.strength_stat(unit), unit);
                }
            }),
            Event::StatChanged { unit: id, stat, from, to, by, .. } => {
                let (Some(unit), Some(account)) = (state.unit(id), accounts.get_mut(id)) else { return };
                if !self.has_begun {
                    account.fresh.stats.set(stat, *to);
                }
                let was_strength = account.strength.as_ref() == Some(stat);
                account.reckon_by(state.strength_stat(unit), unit);
                let lost = match &account.strength {
                    Some(_) if was_strength && self.has_begun => from.saturating_sub(*to),
                    None if stat == LOSSES => to.saturating_sub(*from),
                    _ => 0,
                };
                account.lost = account.lost.saturating_add(lost.max(0));
                account.recovered = account.recovered.saturating_sub(lost.min(0));
                let is_billed = vocabulary.bill_columns().contains(stat) && !state.is_harm(unit, stat);
                let dealt = if is_billed { from.saturating_sub(*to) } else { lost };
                let dealers = credited(by.as_ref().filter(|by| dealt > 0 && are_enemies(by, id)), id, state);
                for dealer in &dealers {
                    accounts.entry(dealer.clone()).and_modify(|dealer| match dealers.len() {
                        1 => add(&mut dealer.inflicted, stat, dealt),
                        _ => dealer.shared = dealer.shared.saturating_add(dealt),
                    });
                }
            }
            Event::UnitRemoved { unit, by, fate } => {
                let by = credited(by.as_ref(), unit, state);
                accounts.entry(unit.clone()).and_modify(|account| account.exit = Some((state.turn, by.clone())));
                let is_kill = !vocabulary.is_benign(fate) && !vocabulary.ignores(fate);
                if let [killer] = &by[..]
                    && is_kill
                    && are_enemies(killer, unit)
                {
                    accounts.entry(killer.clone()).and_modify(|killer| killer.kills.push(unit.clone()));
                }
            }
            Event::UnitReturned { unit } => {
                let killer = accounts.get_mut(unit).and_then(|account| account.exit.take()?.1.pop());
                if let Some(killer) = killer.and_then(|killer| accounts.get_mut(&killer)) {
                    killer.kills.retain(|kill| kill != unit);
                }
            }
            _ => {}
        }
    }
}

impl Account {
    /// Starts the reckoning afresh if another stat has become the unit's strength.
    fn reckon_by(&mut self, strength: Option<&Id>, unit: &Unit) {
        if self.strength.as_ref() != strength {
            (self.strength, self.lost, self.recovered) = (strength.cloned(), 0, 0);
            strength.into_iter().for_each(|stat| self.fresh.stats.set(stat, unit.stat(stat)));
        }
    }
}
