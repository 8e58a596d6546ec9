//! What can befall a unit, as it is typed: `-2`, `+pinned`, `pins+1`, `morale=5`.

use std::fmt::{self, Display};

use super::{Done, new_id};
use crate::error::{Error, Result};
use crate::event::{Event, Meaning};
use crate::referee::values::whole_number;
use crate::referee::{Table, Why};
use crate::rules::{LARGEST, Unit};
use crate::state::State;
use crate::text::{self, Id, candidates, excerpt, resolve};

pub(crate) const USUAL_TAGS: [&str; 20] = [
    "pinned",
    "shaken",
    "routed",
    "broken",
    "suppressed",
    "disordered",
    "hidden",
    "wounded",
    "down",
    "dug-in",
    "immobilised",
    "burning",
    "stunned",
    "wavering",
    "exhausted",
    "prone",
    "overwatch",
    "destroyed",
    "killed",
    "captured",
];
/// Tags that also take a unit out of play.
const FATAL_TAGS: [&str; 4] = ["destroyed", "killed", "captured", KNOCKED_OUT];
pub(super) const KNOCKED_OUT: &str = "knocked-out";
/// Where losses are tallied for a unit that has no strength to take them from.
const LOSSES: &str = "losses";

pub(super) enum Effect {
    /// A change in strength.
    Strength(i64),
    Tag {
        tag: Id,
        on: bool,
    },
    Adjust {
        stat: Id,
        change: i64,
    },
    Set {
        stat: Id,
        to: i64,
    },
}

impl Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strength(0) => f.write_str("-0"),
            Self::Strength(change) => write!(f, "{change:+}"),
            Self::Tag { tag, on } => write!(f, "{}{tag}", if *on { '+' } else { '-' }),
            Self::Adjust { stat, change } => write!(f, "{stat}{change:+}"),
            Self::Set { stat, to } => write!(f, "{stat}={to}"),
        }
    }
}

impl Effect {
    /// None if the word is no effect at all.
    pub fn read(word: &str, unit: &Unit, state: &State) -> Result<Option<Self>> {
        let word = word.replace('−', "-");
        let number = |text| whole_number(text, -LARGEST, LARGEST);
        let is_number = |text: &str| text.parse::<i128>().is_ok();
        let effect = match (word.strip_prefix(['+', '-']), word.split_once('='), word.rfind(['+', '-'])) {
            (Some(digits), ..) if is_number(digits) => Self::Strength(number(&word)?),
            (Some(tag), ..) => Self::tag(tag, word.starts_with('+'), unit, state)?,
            (None, Some((stat, to)), _) if !stat.is_empty() => {
                Self::Set { stat: stat_named(stat, unit, state)?, to: number(to)? }
            }
            (None, _, Some(sign)) if is_number(&word[sign..]) => {
                Self::Adjust { stat: stat_named(&word[..sign], unit, state)?, change: number(&word[sign..])? }
            }
            _ => return Ok(None),
        };
        Ok(Some(effect))
    }

    /// The unit's own tags are matched first, then those used before, then the usual ones.
    pub fn tag(word: &str, on: bool, unit: &Unit, state: &State) -> Result<Self> {
        let own = unit.tags.iter().map(Id::as_str).filter(|_| !on).collect();
        let tag = first_match("tag", word, [own, used_tags(state).collect(), USUAL_TAGS.to_vec()])?;
        match tag {
            None if !on => {
                resolve("tag", word, unit.tags.iter().map(Id::as_str)).map(|tag| Self::Tag { tag: tag.into(), on })
            }
            None => Ok(Self::Tag { tag: new_id("tag", word)?, on }),
            Some(tag) => Ok(Self::Tag { tag, on }),
        }
    }

    /// Applies it, and adds how the unit now stands to `told`.
    pub fn apply(&self, table: &mut Table, id: &Id, why: &Why, told: &mut Vec<String>) -> Done {
        let Some(unit) = table.state().unit(id).cloned() else { return Ok(()) };
        let (stat, to) = match (self, table.state().strength_stat(&unit)) {
            (Self::Tag { tag, on }, _) => return apply_tag(table, &unit, tag, *on, why, told),
            (Self::Strength(change), Some(stat)) => (stat.clone(), unit.stat(stat).saturating_add(*change)),
            (Self::Strength(change), None) => (LOSSES.into(), unit.stat(LOSSES).saturating_sub(*change).max(0)),
            (Self::Adjust { stat, change }, _) => (stat.clone(), unit.stat(stat).saturating_add(*change)),
            (Self::Set { stat, to }, _) => (stat.clone(), *to),
        };
        if unit.stats.get(&stat).is_none() {
            guard_against_slip(table, "stat", &stat, unit.stats.names().map(Id::new).collect())?;
            if matches!(self, Self::Adjust { .. }) {
                count_wounds_upward(table, &stat);
            }
        }
        let is_strength = table.state().strength_stat(&unit) == Some(&stat);
        let (from, to) = (unit.stat(&stat), if is_strength { to.max(0) } else { to });
        table.set_stat(id, &stat, to, why);
        told.push(if from == to { format!("{stat} {to}") } else { format!("{stat} {from} → {to}") });
        if is_strength && to == 0 && from > 0 && unit.in_play() {
            table.remove_unit(id, "destroyed", why.by.as_ref());
            told.push("destroyed".to_owned());
        } else if is_strength && to > 0 && from == 0 && unit.fate.as_deref() == Some("destroyed") {
            table.emit(Event::UnitReturned { unit: id.clone() });
            told.push("back in play".to_owned());
        }
        Ok(())
    }
}

fn apply_tag(table: &mut Table, unit: &Unit, tag: &Id, on: bool, why: &Why, told: &mut Vec<String>) -> Done {
    guard_against_slip(table, "tag", tag, used_tags(table.state()).chain(USUAL_TAGS).map(Id::new).collect())?;
    table.set_tag(&unit.id, tag, on, why);
    if FATAL_TAGS.contains(&tag.as_str()) {
        if on && unit.in_play() {
            table.remove_unit(&unit.id, tag, why.by.as_ref());
        } else if !on && unit.fate.as_ref() == Some(tag) {
            table.emit(Event::UnitReturned { unit: unit.id.clone() });
        }
    }
    told.push(if on { tag.to_string() } else { format!("not {tag}") });
    Ok(())
}

/// Why a unit changed: the latest action, if it took part in that.
pub(super) fn cause_for(unit: &Id, state: &State) -> Why {
    match &state.last_action {
        Some(action) if action.target.as_ref() == Some(unit) => {
            Why { cause: action.verb.clone(), by: Some(action.actor.clone()) }
        }
        Some(action) if action.actor == *unit => Why { cause: action.verb.clone(), by: action.target.clone() },
        _ => Why::default(),
    }
}

/// Wounds that start from nothing are harm, not a strength that runs out.
pub(super) fn count_wounds_upward(table: &mut Table, stat: &Id) {
    if stat == "wounds" && !table.state().wording.meanings.iter().any(|(name, _)| name == stat) {
        table.emit(Event::MeaningSet { name: stat.clone(), meaning: Meaning::Bad });
    }
}

/// One of the unit's own stats, else one known elsewhere, else a new one.
pub(super) fn stat_named(word: &str, unit: &Unit, state: &State) -> Result<Id> {
    let own = unit.stats.names().chain(unit.traits.names()).collect();
    let elsewhere =
        state.units.iter().flat_map(|unit| unit.stats.names()).chain(declared(state)).chain(["pins"]).collect();
    first_match("stat", word, [own, elsewhere])?.map_or_else(|| new_id("stat", word), Ok)
}

/// An exact name in any tier, or else the one name begun in the first tier that has any.
fn first_match<const N: usize>(what: &str, word: &str, tiers: [Vec<&str>; N]) -> Result<Option<Id>> {
    if let Some(exact) = tiers.iter().flatten().find(|name| name.eq_ignore_ascii_case(word)) {
        return Ok(Some(Id::new(exact)));
    }
    let tier = tiers.into_iter().find(|tier| !candidates(word, tier.iter().copied()).is_empty());
    tier.map(|tier| resolve(what, word, tier).map(Id::new)).transpose()
}

/// A new name that is one letter off a known one is more likely a slip than a new thing.
fn guard_against_slip(table: &mut Table, what: &str, name: &Id, known: Vec<Id>) -> Done {
    let is_new = name.chars().count() > 3 && !known.contains(name);
    let meant = text::near_miss(name, known.iter().map(Id::as_str))
        .filter(|meant| is_new && strsim::osa_distance(name, meant) == 1);
    let message =
        format_args!("there is no {what} `{}` yet: did you mean `{}`?", excerpt(name), meant.unwrap_or_default());
    Ok(table.require("spelling", meant.is_none(), message)?)
}

fn declared(state: &State) -> impl Iterator<Item = &str> {
    state.wording.meanings.iter().map(|(name, _)| name.as_str())
}

fn used_tags(state: &State) -> impl Iterator<Item = &str> {
    state.wording.tags.iter().map(Id::as_str).chain(declared(state))
}

pub(super) fn not_an_effect(word: &str) -> Error {
    Error::input(format_args!("`{}` is not a loss, a tag or a stat change", excerpt(word)))
}
