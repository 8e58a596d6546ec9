//! The games that can be played, and what can be learnt of them before there is a journal.

use crate::error::Result;
use crate::games;
pub(crate) use crate::games::{rehearse as rehearse_rules, source_of as rules_source};
use crate::referee::CommandSpec;
use crate::report::DEFAULT_PHRASES;
use crate::rules::{Guide, Rules};

/// Their ids, with the default first.
pub(crate) fn built_in_games() -> impl Iterator<Item = &'static str> + Clone {
    games::ALL.iter().map(|kind| kind.id)
}

/// The id of the built-in game that a name, or the start of one, stands for.
pub(crate) fn built_in_game(name: &str) -> Result<&'static str> {
    games::named(name).map(|kind| kind.id)
}

/// The commands that a game has under these rules.
pub(crate) fn commands_of(rules: &Rules) -> Result<Vec<CommandSpec>> {
    Ok(games::build(rules)?.commands().to_vec())
}

/// What a game tells a newcomer under these rules.
pub(crate) fn guide_of(rules: &Rules) -> Result<Guide> {
    Ok(games::build(rules)?.guide(rules).into_owned())
}

/// A game's own phrases as TOML, or else the defaults that lie beneath every game's.
pub(crate) fn phrases_source(game: Option<&str>) -> Result<&'static str> {
    let own = game.map(games::named).transpose()?.map(|kind| kind.phrases);
    let has_phrases = |text: &&str| text.lines().any(|line| line.starts_with('['));
    Ok(own.filter(has_phrases).unwrap_or(DEFAULT_PHRASES))
}
