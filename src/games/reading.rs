//! From a player's file to rules that can be played: house rules for a built-in game, or a pack.

use super::{ALL, guide_faults, house, pack, with_id};
use crate::error::{Error, Remedy, Result};
use crate::rules::import::slug;
use crate::rules::{Fault, Rules, RulesFile};
use crate::text;

pub(crate) struct Checked {
    pub rules: Rules,
    pub errors: Vec<Error>,
    pub warnings: Vec<Error>,
}

/// Reads a file, and finds all that is wrong with it.
pub(crate) fn check(file: &RulesFile) -> Result<Checked> {
    let mut rules = file.parse()?;
    let origin = file.origin();
    let mut warnings = Vec::new();
    rules.pack = None;
    match with_id(&rules.game) {
        Ok(kind) => house::fill_in(&mut rules, &Rules::from_toml(kind.rules)?),
        Err(_) => {
            let slip = text::near_miss(&rules.game, ALL.iter().map(|kind| kind.id)).filter(|_| rules.script.is_empty());
            let text = |id| format!("`{}` is read as a new game; did you mean `{id}`?", rules.game);
            warnings.extend(slip.map(|id| Fault::new("game", text(id))));
            if rules.game.is_empty() {
                let stem = slug(origin.file.trim_end_matches(".toml"), "game");
                rules.game = if with_id(&stem).is_ok() { format!("{stem}-pack").into() } else { stem };
            }
            if rules.name.is_empty() {
                rules.name = text::capitalised(&rules.game.replace('-', " "));
            }
            rules.pack = Some(origin);
        }
    }
    let mut faults = faults(&rules)?;
    if faults.is_empty() {
        match super::build(&rules) {
            Ok(game) => faults.extend(guide_faults::faults(&rules.guide, &rules, game.commands())),
            Err(error) => faults.push(refusal_by_game(&rules, &error)),
        }
    }
    warnings.extend(rules.warnings());
    let explain = |faults: Vec<Fault>| faults.iter().take(20).map(|fault| file.explain(fault)).collect();
    Ok(Checked { rules, errors: explain(faults), warnings: explain(warnings) })
}

impl Checked {
    /// The rules, with their warnings; or the first thing that is wrong with them.
    pub fn accept(self) -> Result<(Rules, Vec<Error>)> {
        match &self.errors[..] {
            [] => Ok((self.rules, self.warnings)),
            [only] => Err(only.clone()),
            [first, more @ ..] => Err(first.clone().with_remedy(Remedy::ListFaults { more: more.len() })),
        }
    }
}

/// What is wrong with any rules, whether they come from a file or a journal.
pub(super) fn faults(rules: &Rules) -> Result<Vec<Fault>> {
    let own = match rules.pack {
        Some(_) => pack::faults(rules),
        None => house::faults(rules, &Rules::from_toml(with_id(&rules.game)?.rules)?),
    };
    Ok(own.into_iter().chain(rules.faults()).collect())
}

/// A built-in game's complaint has no place in the file, but it names what it is about.
fn refusal_by_game(rules: &Rules, error: &Error) -> Fault {
    let message = error.message();
    let quoted = message.split('`').nth(1).unwrap_or_default();
    let group = rules.numbers.iter().find(|(_, group)| group.get(quoted).is_some()).map(|(name, _)| format!("{name}."));
    let chart = rules.charts.names().find(|name| message.contains(name) && message.contains("chart"));
    let path = match chart {
        Some(chart) => format!("charts.{chart}"),
        None => format!("numbers.{}{quoted}", group.unwrap_or_default()),
    };
    Fault::new(path, message)
}
