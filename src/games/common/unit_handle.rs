//! The handle by which a procedure reads and changes one unit.

use std::fmt::{self, Display};

use super::keys::UnitKey;
use super::{Stat, Tag, Trait};
use crate::error::Error;
use crate::event::Event;
use crate::referee::{Step, Table, Why};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, is_same};

/// A unit that is known to exist. Unlike a `&Unit` it leaves the table free to change, and unlike a copy it reads the
/// unit as it is now. It prints as the name that the unit had when the handle was made.
#[derive(Clone)]
pub(crate) struct UnitHandle {
    /// Its place among the state's units, which never changes.
    pub index: usize,
    pub id: Id,
    pub name: Id,
}

impl UnitHandle {
    pub fn at(state: &State, index: usize) -> Self {
        let unit = &state.units[index];
        Self { index, id: unit.id.clone(), name: unit.name.clone() }
    }

    pub fn first(state: &State, wanted: impl Fn(&Unit) -> bool) -> Option<Self> {
        state.units.iter().position(wanted).map(|index| Self::at(state, index))
    }

    /// Every unit that `wanted` picks, in play or not.
    pub fn all(state: &State, wanted: impl Fn(&Unit) -> bool) -> Vec<Self> {
        let picked = state.units.iter().enumerate().filter(|(_, unit)| wanted(unit));
        picked.map(|(index, _)| Self::at(state, index)).collect()
    }

    pub fn named(state: &State, id: &str) -> Option<Self> {
        Self::first(state, |unit| is_same(&unit.id, id))
    }

    /// Refuses if there is no such unit.
    pub fn require(table: &mut Table, id: &str) -> Step<Self> {
        Self::named(table.state(), id)
            .ok_or_else(|| table.refuse(Error::input(format_args!("there is no unit `{id}`"))))
    }

    /// Refuses if there is no such unit, or it has left the table.
    pub fn require_in_play(table: &mut Table, id: &str) -> Step<Self> {
        let found = Self::require(table, id)?;
        let Some(fate) = &found.now(table).fate else { return Ok(found) };
        let error = Error::input(format_args!("{found} is out of play ({fate})"));
        Err(table.refuse(error.with_hint(format_args!("`return {id}` brings it back"))))
    }

    /// The unit as it is now.
    pub fn now<'a>(&self, table: &'a Table) -> &'a Unit {
        &table.state().units[self.index]
    }

    /// As [`Self::now`], where there is no table.
    pub fn within<'a>(&self, state: &'a State) -> &'a Unit {
        &state.units[self.index]
    }

    pub fn get<'a, Key: UnitKey>(&self, table: &'a Table, key: Key) -> Key::Value<'a> {
        key.read(self.now(table))
    }

    pub fn has_tag(&self, table: &Table, tag: Tag) -> bool {
        self.now(table).has(tag.name())
    }

    pub fn set<Kind>(&self, table: &mut Table, stat: Stat<Kind>, to: i64, why: &Why) {
        table.set_stat(&self.id, stat.name(), to, why);
    }

    /// Adds to a stat, and returns its new value. One that is absent starts from 0.
    pub fn adjust<Kind>(&self, table: &mut Table, stat: Stat<Kind>, change: i64, why: &Why) -> i64 {
        table.adjust_stat(&self.id, stat.name(), change, why)
    }

    pub fn set_tag(&self, table: &mut Table, tag: Tag, on: bool, why: &Why) {
        table.set_tag(&self.id, tag.name(), on, why);
    }

    /// Unlike a stat or a tag, it is recorded even if it changes nothing.
    pub fn set_trait(&self, table: &mut Table, key: Trait, to: &str) {
        table.emit(Event::TraitSet { unit: self.id.clone(), name: Id::new_static(key.name()), to: to.into() });
    }

    pub fn clear_trait(&self, table: &mut Table, key: Trait) {
        self.set_trait(table, key, "");
    }
}

impl Display for UnitHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
