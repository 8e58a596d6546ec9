//! A unit beyond the moments being told: how it then stood, what had been done to it, and what lay ahead.

use std::sync::Arc;

use minijinja::Value;

use super::{Group, REACH, lookup};
use crate::report::chronicle::Role;
use crate::rules::Unit;
use crate::text::Id;

impl Group {
    /// A unit's moments, split at this one.
    fn career(&self, id: &str, at: usize) -> (&[usize], &[usize]) {
        let career = self.chronicle.careers.get(id).map(Vec::as_slice).unwrap_or_default();
        career.split_at(career.partition_point(|index| *index < at))
    }

    fn start(&self) -> usize {
        self.moments.first().copied().unwrap_or_default()
    }

    fn end(&self) -> usize {
        self.moments.last().map_or(0, |last| last + 1)
    }

    /// As it stood after the last of these moments, whether or not it had a part in them.
    pub(super) fn unit_then(&self, id: &str) -> Option<&Unit> {
        let chronicle = &self.chronicle;
        match self.career(id, self.end()).0.last() {
            _ if self.within.is_none() => chronicle.end.unit(id),
            Some(index) => chronicle.moments[*index].role(id)?.unit.as_deref(),
            None => chronicle.accounts.get(id).filter(|own| own.arrived.is_none()).map(|own| &own.fresh),
        }
    }

    /// The earlier moments that hurt a unit, back to the last in which its harm was cleared or it left play.
    fn blows(&self, id: &str) -> Vec<usize> {
        let role = |index: &usize| self.chronicle.moments[*index].role(id);
        let is_cleared = |role: &Role| {
            let is_harm = |stat| role.unit.as_ref().is_some_and(|unit| self.chronicle.end.is_harm(unit, stat));
            role.fate.is_some() || role.changes.iter().any(|(stat, by)| *by < 0 && is_harm(stat))
        };
        let recent = self.career(id, self.start()).0.iter().rev().take(REACH).copied();
        let mut blows: Vec<usize> = (recent.take_while(|index| !role(index).is_some_and(is_cleared)))
            .filter(|index| role(index).is_some_and(Role::was_hit))
            .collect();
        blows.reverse();
        blows
    }

    /// The last moment before these in which a unit moved or was moved.
    fn last_move(&self, id: &str) -> Option<usize> {
        let has_moved = |index: &usize| self.chronicle.moments[*index].role(id).is_some_and(|role| role.moved);
        self.career(id, self.start()).0.iter().rev().take(REACH).copied().find(has_moved)
    }

    /// Whether these moments leave a unit in a named place that it had left before them.
    fn has_returned(&self, id: &str) -> bool {
        let chronicle = &self.chronicle;
        let here = self.unit_then(id).and_then(|unit| chronicle.place_name(unit.place.as_ref()?));
        let earlier = self.career(id, self.start()).0.iter().rev().take(REACH);
        let mut left = earlier.filter_map(|index| chronicle.moments[*index].role(id)?.from.as_ref());
        here.is_some() && left.any(|from| chronicle.place_name(from) == here)
    }

    pub(super) fn of_career(self: &Arc<Self>, id: &Id, key: &str) -> Option<Value> {
        let (this, own) = (self.clone(), id.clone());
        let side = self.chronicle.end.side_of(id);
        Some(match key {
            "blows" => Some(self.blows(id)).filter(|blows| !blows.is_empty()).map(|blows| self.beside(blows))?,
            "assailants" => {
                let blows = self.blows(id);
                let roles = blows.iter().flat_map(|index| self.chronicle.moments[*index].roles());
                self.parties(roles.filter(|role| role.unit.is_some() && role.side.as_ref() != side))
            }
            "last_move" => self.beside([self.last_move(id)?]),
            "returned" => self.has_returned(id).into(),
            "last" => lookup(move |what| this.own_moment(&own, what, this.career(&own, this.start()).0.iter().rev())),
            "next" => lookup(move |what| this.own_moment(&own, what, this.career(&own, this.end()).1.iter())),
            _ => return None,
        })
    }

    /// The first of these moments that goes by that name and has the unit for its actor.
    fn own_moment<'a>(self: &Arc<Self>, id: &Id, what: &str, among: impl Iterator<Item = &'a usize>) -> Option<Value> {
        let is_own = |index: &&usize| {
            let moment = &self.chronicle.moments[**index];
            moment.answers_to(what) && moment.actor.as_ref().is_some_and(|actor| actor.id == *id)
        };
        Some(self.beside([*among.take(REACH).find(is_own)?]))
    }
}
