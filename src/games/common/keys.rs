//! Typed keys for stats, traits, tags and tracks. A game declares each once, in its `keys.rs`.
//!
//! The state and the journal hold only a key's name, so that name is kept for good. Its type says where the value
//! lives, and what its absence means.

use std::marker::PhantomData;

use crate::event::{Event, Meaning};
use crate::referee::Table;
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

/// A number that somebody must give. It reads as None until then.
#[derive(Clone, Copy)]
pub(crate) struct Number;

/// A number that starts from nothing, such as hits taken. Only this kind reads as 0 when it is absent.
#[derive(Clone, Copy)]
pub(crate) struct Count;

/// A number on a unit.
#[derive(Clone, Copy)]
pub(crate) struct Stat<Kind = Number>(&'static str, PhantomData<Kind>);

/// A word on a unit, such as its type.
#[derive(Clone, Copy)]
pub(crate) struct Trait(&'static str);

/// A condition that a unit has or has not.
#[derive(Clone, Copy)]
pub(crate) struct Tag(&'static str);

/// A number of the whole game, which the player can see and set.
#[derive(Clone, Copy)]
pub(crate) struct Track<Kind = Number>(&'static str, PhantomData<Kind>);

impl<Kind> Stat<Kind> {
    pub const fn new(name: &'static str) -> Self {
        Self(name, PhantomData)
    }

    pub const fn name(self) -> &'static str {
        self.0
    }

    /// Tells maps and reports what it stands for.
    pub fn declare(self, table: &mut Table, meaning: Meaning) {
        table.emit(Event::MeaningSet { name: Id::new_static(self.0), meaning });
    }
}

impl Trait {
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl Tag {
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    pub const fn name(self) -> &'static str {
        self.0
    }

    /// Tells the referee and reports what it stands for.
    pub fn declare(self, table: &mut Table, meaning: Meaning) {
        table.emit(Event::MeaningSet { name: Id::new_static(self.0), meaning });
    }
}

impl<Kind> Track<Kind> {
    pub const fn new(name: &'static str) -> Self {
        Self(name, PhantomData)
    }

    pub fn set(self, table: &mut Table, to: i64, cause: &str) {
        table.set_track(self.0, to, cause);
    }
}

impl Track<Number> {
    pub fn get(self, state: &State) -> Option<i64> {
        state.tracks.get(self.0).copied()
    }
}

impl Track<Count> {
    pub fn get(self, state: &State) -> i64 {
        state.track(self.0)
    }

    /// Adds to it, and returns its new value.
    pub fn adjust(self, table: &mut Table, change: i64, cause: &str) -> i64 {
        table.adjust_track(self.0, change, cause)
    }
}

/// A key that [`Unit::get`] can read.
pub(crate) trait UnitKey {
    type Value<'a>;

    fn read(self, unit: &Unit) -> Self::Value<'_>;
}

impl UnitKey for Stat<Number> {
    type Value<'a> = Option<i64>;

    fn read(self, unit: &Unit) -> Option<i64> {
        unit.stats.get(self.0).copied()
    }
}

impl UnitKey for Stat<Count> {
    type Value<'a> = i64;

    fn read(self, unit: &Unit) -> i64 {
        unit.stat(self.0)
    }
}

impl UnitKey for Trait {
    type Value<'a> = Option<&'a Id>;

    fn read(self, unit: &Unit) -> Option<&Id> {
        unit.traits.get(self.0)
    }
}

impl Unit {
    pub(in crate::games) fn get<Key: UnitKey>(&self, key: Key) -> Key::Value<'_> {
        key.read(self)
    }

    pub(in crate::games) fn has_tag(&self, tag: Tag) -> bool {
        self.has(tag.0)
    }

    /// Whether the stat was never written down, even as 0.
    pub(in crate::games) fn lacks<Kind>(&self, stat: Stat<Kind>) -> bool {
        self.stats.get(stat.0).is_none()
    }
}

/// For a unit that is about to be added. One on the table is changed through its [`UnitHandle`](super::UnitHandle).
impl Unit {
    /// A stat that it already has is left alone.
    pub(in crate::games) fn with_default<Kind>(mut self, stat: Stat<Kind>, value: i64) -> Self {
        if self.stats.get(stat.0).is_none() {
            self.stats.set(&Id::new_static(stat.0), value);
        }
        self
    }

    pub(in crate::games) fn with_trait(mut self, key: Trait, word: &str) -> Self {
        self.traits.set(&Id::new_static(key.0), word.into());
        self
    }

    pub(in crate::games) fn without_trait(mut self, key: Trait) -> Self {
        self.traits.remove(key.0);
        self
    }

    pub(in crate::games) fn with_tag(mut self, tag: Tag, on: bool) -> Self {
        if !on {
            self.tags.retain(|other| other != tag.0);
        } else if !self.has(tag.0) {
            self.tags.push(Id::new_static(tag.0));
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    /// Packs and the table commands take names from the player, so the core must keep these.
    const BY_NAME: &str = ".stat( .stats. .traits. .tracks. .track( .memory. .remember( table.forget( \
        table.set_stat( table.adjust_stat( table.set_tag( table.set_track( table.adjust_track( Event::TraitSet";

    #[test]
    fn built_in_games_reach_the_state_only_by_key() {
        for game in crate::games::ALL {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games").join(game.id);
            for file in std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
                if file.extension().is_none_or(|ending| ending != "rs") || file.ends_with("tests.rs") {
                    continue;
                }
                let code = std::fs::read_to_string(&file).unwrap();
                // A card names its own stats and traits, and `Counter::stat` gives a key.
                let code = code.replace("unit.stats.set(name,", "").replace("unit.traits.set(name,", "");
                let code = code.replace(".stat()", "").replace("command.has(", "");
                for call in BY_NAME.split_whitespace().chain([".has("]) {
                    assert!(!code.contains(call), "{} has `{call}`, where a key would do", file.display());
                }
            }
        }
    }
}
