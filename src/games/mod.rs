//! The games. Each has one folder, and one line in [`ALL`]; nothing else knows a game by name.

mod common;
mod freeform;
mod guide_faults;
mod homeguard;
mod house;
mod pack;
mod patrol;
mod rattenkrieg;
mod reading;
mod rehearsal;
mod squads;
mod sturm;

#[cfg(test)]
mod caution_tests;
#[cfg(test)]
mod harness;
#[cfg(test)]
mod house_tests;
#[cfg(test)]
mod old_journal_tests;

use std::sync::Arc;

pub(crate) use reading::{Checked, check};
pub(crate) use rehearsal::rehearse;

use crate::error::{Error, Result};
use crate::referee::{Game, GameKind};
use crate::rules::Rules;
use crate::text;

/// The first is the default.
pub(crate) const ALL: &[GameKind] =
    &[freeform::KIND, patrol::KIND, squads::KIND, sturm::KIND, homeguard::KIND, rattenkrieg::KIND];

/// The game that a name, or the start of one, stands for.
pub(crate) fn named(name: &str) -> Result<&'static GameKind> {
    let id = text::resolve("game", name, ALL.iter().map(|kind| kind.id))?;
    with_id(id)
}

pub(crate) fn with_id(id: &str) -> Result<&'static GameKind> {
    ALL.iter().find(|kind| kind.id == id).ok_or_else(|| {
        Error::input(format_args!("this wardiary cannot referee `{id}`"))
            .with_hint("the journal can still be read, and the table commands still work")
    })
}

/// The example packs, which `rules export` can write as it does a built-in game's rules.
const EXAMPLES: [(&str, &str); 2] =
    [("skirmish", include_str!("../../packs/skirmish.toml")), ("river", include_str!("../../packs/river.toml"))];

/// The commented TOML of a built-in game or an example pack.
pub(crate) fn source_of(game: &str) -> Result<&'static str> {
    let sources = || ALL.iter().map(|kind| (kind.id, kind.rules)).chain(EXAMPLES);
    let id = text::resolve("game", game, sources().map(|(id, _)| id))?;
    Ok(sources().find(|(own, _)| *own == id).map_or("", |(_, source)| source))
}

/// The registry: the procedures for a set of rules.
pub(crate) fn build(rules: &Rules) -> Result<Arc<dyn Game>> {
    if let Some(fault) = reading::faults(rules)?.into_iter().next() {
        return Err(fault.into_error(rules));
    }
    if rules.pack.is_some() { pack::build(rules) } else { (with_id(&rules.game)?.build)(rules) }
}
