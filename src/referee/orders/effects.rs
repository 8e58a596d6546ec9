//! What can befall a unit, as it is typed: `-2`, `+pinned`, `pins+1`, `morale=5`, `fate=sunk`.

use std::fmt::{self, Display};

use super::credit::{Credit, text_setting};
use super::wounds::{has_one_wound_each, is_profile, match_models_to_wounds, require_known_wounds, set_profile};
use super::{Done, exactly, new_id};
use crate::error::{Error, Result};
use crate::event::{Event, Meaning};
use crate::referee::values::whole_number;
use crate::referee::words::as_word;
use crate::referee::{Table, Why};
use crate::rules::{LARGEST, MODELS, Unit, WOUNDS, WOUNDS_EACH};
use crate::state::State;
use crate::text::{self, Id, candidates, excerpt, resolve, with_plain_minus};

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

#[derive(Clone)]
pub(super) struct Effect {
    change: Change,
    /// Whether its name had a `!`, and so is neither the start of another nor a slip for one.
    is_exact: bool,
}

#[derive(Clone)]
pub(super) enum Change {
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
    /// The unit leaves play in this manner.
    Fate(Id),
}

impl From<Change> for Effect {
    fn from(change: Change) -> Self {
        Self { change, is_exact: false }
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.is_exact { "!" } else { "" };
        match &self.change {
            Change::Strength(0) => f.write_str("-0"),
            Change::Strength(change) => write!(f, "{change:+}"),
            Change::Tag { tag, on } => write!(f, "{}{tag}{mark}", if *on { '+' } else { '-' }),
            Change::Adjust { stat, change } => write!(f, "{stat}{mark}{change:+}"),
            Change::Set { stat, to } => write!(f, "{stat}{mark}={to}"),
            Change::Fate(fate) => write!(f, "fate={}", as_word(fate)),
        }
    }
}

impl Effect {
    /// None if the word is no effect at all.
    pub fn read(word: &str, unit: &Unit, state: &State) -> Result<Option<Self>> {
        if let Some((_, fate)) = text_setting(word).filter(|(key, _)| key.eq_ignore_ascii_case("fate")) {
            let fate = Some(fate.to_lowercase()).filter(|fate| !fate.is_empty());
            return Ok(Some(Change::Fate(fate.ok_or_else(|| Error::input("fate= has no value"))?.into()).into()));
        }
        let word = with_plain_minus(word);
        let number = |text| whole_number(text, -LARGEST, LARGEST);
        let is_number = |text: &str| text.parse::<i128>().is_ok();
        let effect = match (word.strip_prefix(['+', '-']), word.split_once('='), word.rfind(['+', '-'])) {
            (Some(digits), ..) if is_number(digits) => Change::Strength(number(&word)?).into(),
            (Some(tag), ..) => Self::tag(tag, word.starts_with('+'), unit, state)?,
            (None, Some((stat, to)), _) if !stat.is_empty() => {
                let to = number(to)?;
                Self::of_stat(stat, unit, state, |stat| Change::Set { stat, to })?
            }
            (None, _, Some(sign)) if is_number(&word[sign..]) => {
                let change = number(&word[sign..])?;
                Self::of_stat(&word[..sign], unit, state, |stat| Change::Adjust { stat, change })?
            }
            _ => return Ok(None),
        };
        Ok(Some(effect))
    }

    fn of_stat(word: &str, unit: &Unit, state: &State, change: impl FnOnce(Id) -> Change) -> Result<Self> {
        Ok(match exactly(word) {
            Some(stat) => Self { change: change(new_id("stat", stat)?), is_exact: true },
            None => change(stat_named(word, unit, state)?).into(),
        })
    }

    /// The unit's own tags are matched first, then those used before, then the usual ones.
    pub fn tag(word: &str, on: bool, unit: &Unit, state: &State) -> Result<Self> {
        if let Some(tag) = exactly(word) {
            return Ok(Self { change: Change::Tag { tag: new_id("tag", tag)?, on }, is_exact: true });
        }
        let own = unit.tags.iter().map(Id::as_str).filter(|_| !on).collect();
        let tag = match first_match("tag", word, [own, used_tags(state).collect(), USUAL_TAGS.to_vec()])? {
            None if !on => resolve("tag", word, unit.tags.iter().map(Id::as_str))?.into(),
            None => new_id("tag", word)?,
            Some(tag) => tag,
        };
        Ok(Change::Tag { tag, on }.into())
    }

    /// Sets a stat whose name may have had a `!`.
    pub fn set(stat: Id, to: i64, is_exact: bool) -> Self {
        Self { change: Change::Set { stat, to }, is_exact }
    }

    /// The tag or stat that it names.
    pub fn name(&self) -> Option<&Id> {
        match &self.change {
            Change::Tag { tag: name, .. } | Change::Adjust { stat: name, .. } | Change::Set { stat: name, .. } => {
                Some(name)
            }
            Change::Strength(_) | Change::Fate(_) => None,
        }
    }

    pub fn is_of_strength(&self) -> bool {
        matches!(self.change, Change::Strength(_))
    }

    pub fn is_gain(&self) -> bool {
        matches!(self.change, Change::Strength(1..) | Change::Tag { on: false, .. })
    }

    /// Whether it takes strength from the unit, or takes it out of play.
    pub fn is_loss(&self, unit: &Unit, state: &State) -> bool {
        let is_strength =
            |stat| state.strength_stat(unit) == Some(stat) || stat == MODELS && unit.wounds_each().is_some();
        match &self.change {
            Change::Strength(change) => *change < 0,
            Change::Tag { tag, on } => *on && FATAL_TAGS.contains(&tag.as_str()),
            Change::Adjust { stat, change } => is_strength(stat) && *change < 0,
            Change::Set { stat, to } => is_strength(stat) && *to < unit.stat(stat),
            Change::Fate(_) => true,
        }
    }

    /// The same without its `!`, if it would mean the same for each of `units` after the `earlier` effects of its line.
    /// That its own name is in use does not count, since a correction may strike the line that brought it in.
    pub fn unmarked_if_plain<'a>(
        self,
        units: &[&Unit],
        earlier: impl Iterator<Item = &'a Self>,
        state: &'a State,
    ) -> Self {
        let Some(name) = self.name().filter(|_| self.is_exact) else { return self };
        let (is_safe, known): (bool, Vec<&str>) = match &self.change {
            Change::Tag { .. } if USUAL_TAGS.contains(&name.as_str()) => (true, Vec::new()),
            Change::Tag { on: false, .. } => return self,
            Change::Tag { .. } => (false, used_tags(state).chain(USUAL_TAGS).collect()),
            _ => {
                let traits = state.units.iter().flat_map(|unit| unit.traits.names());
                (units.iter().all(|unit| unit.stats.get(name).is_some()), known_stats(state).chain(traits).collect())
            }
        };
        let mut known = known.into_iter().chain(earlier.filter_map(Self::name).map(Id::as_str));
        let is_rival = |other: &str| other != name && (other.starts_with(name.as_str()) || is_slip(name, other));
        Self { is_exact: !is_safe && known.any(is_rival), ..self }
    }

    /// Applies it, and adds how the unit now stands to `told`. With `has_fate`, the line says how the unit leaves play.
    fn apply(&self, table: &mut Table, id: &Id, why: &Why, has_fate: bool, told: &mut Vec<String>) -> Done {
        let Some(unit) = table.state().unit(id).cloned() else { return Ok(()) };
        let (stat, to) = match (&self.change, table.state().strength_stat(&unit)) {
            (Change::Tag { tag, on }, _) => {
                if !self.is_exact {
                    let known = used_tags(table.state()).chain(USUAL_TAGS).map(Id::new).collect();
                    guard_against_slip(table, "tag", tag, known)?;
                }
                apply_tag(table, &unit, tag, *on, why, has_fate);
                told.push(if *on { tag.to_string() } else { format!("not {tag}") });
                return Ok(());
            }
            (Change::Fate(fate), _) => {
                if unit.fate.as_ref() != Some(fate) {
                    table.remove_unit(id, fate, why.by.as_ref());
                }
                told.push(fate.to_string());
                return Ok(());
            }
            (Change::Strength(change), Some(stat)) => (stat.clone(), unit.stat(stat).saturating_add(*change)),
            (Change::Strength(change), None) => (LOSSES.into(), unit.stat(LOSSES).saturating_sub(*change).max(0)),
            (Change::Adjust { stat, change: change @ ..0 }, _) if stat == WOUNDS && has_one_wound_each(&unit) => {
                (MODELS.into(), unit.stat(MODELS).saturating_add(*change))
            }
            (Change::Adjust { stat, change }, _) => (stat.clone(), unit.stat(stat).saturating_add(*change)),
            (Change::Set { stat, to }, _) => (stat.clone(), *to),
        };
        if matches!(self.change, Change::Set { .. }) && is_profile(&unit, &stat) {
            told.push(set_profile(table, &unit, &stat, to)?);
            return Ok(());
        }
        require_known_wounds(&unit, &stat, to)?;
        // A change in the models is a change in their wounds.
        let (stat, to) =
            unit.wounds_with(to).filter(|_| stat == MODELS).map_or((stat, to), |wounds| (WOUNDS.into(), wounds));
        if unit.stats.get(&stat).is_none() {
            if !self.is_exact {
                guard_against_slip(table, "stat", &stat, unit.stats.names().map(Id::new).collect())?;
            }
            if matches!(self.change, Change::Adjust { .. }) {
                count_wounds_upward(table, &stat);
            }
        }
        let is_strength = table.state().strength_stat(&unit) == Some(&stat);
        let (from, to) = (unit.stat(&stat), if is_strength { to.max(0) } else { to });
        table.set_stat(id, &stat, to, why);
        told.push(if from == to { format!("{stat} {to}") } else { format!("{stat} {from} → {to}") });
        told.extend(match_models_to_wounds(table, id, why));
        if is_strength && to == 0 && from > 0 && unit.in_play() && !has_fate {
            table.remove_unit(id, "destroyed", why.by.as_ref());
            told.push("destroyed".to_owned());
        } else if is_strength && to > 0 && from == 0 && unit.fate.as_deref() == Some("destroyed") {
            table.emit(Event::UnitReturned { unit: id.clone() });
            told.push("back in play".to_owned());
        }
        Ok(())
    }
}

/// Applies one unit's effects, and says how it now stands.
pub(super) fn apply_all(table: &mut Table, unit: &Id, effects: &[&Effect], credit: &Credit) -> Done {
    let why = credit.record(unit, table);
    let has_fate = effects.iter().any(|effect| matches!(effect.change, Change::Fate(_)));
    let was_gone = table.state().unit(unit).is_some_and(|unit| !unit.in_play());
    let mut told = Vec::new();
    effects.iter().try_for_each(|effect| effect.apply(table, unit, &why, has_fate, &mut told))?;
    let back = table.state().unit(unit).filter(|unit| was_gone && unit.in_play() && !table.is_stored);
    if let Some(stat) = back.and_then(|unit| table.state().spent_strength(unit)) {
        let error = Error::input(format_args!("{unit} would be back in play with {stat} 0"));
        return Err(error.with_hint(format_args!("say what it has, as in `return {unit} 3`")).into());
    }
    let told = if told.is_empty() { "no change".to_owned() } else { told.join(", ") };
    table.say_with(|state| format!("{}: {told}{}.", state.name_of(unit), credit.told(state)));
    Ok(())
}

fn apply_tag(table: &mut Table, unit: &Unit, tag: &Id, on: bool, why: &Why, has_fate: bool) {
    table.set_tag(&unit.id, tag, on, why);
    if FATAL_TAGS.contains(&tag.as_str()) && !has_fate {
        if on && unit.in_play() {
            table.remove_unit(&unit.id, tag, why.by.as_ref());
        } else if !on && unit.fate.as_ref() == Some(tag) {
            table.emit(Event::UnitReturned { unit: unit.id.clone() });
        }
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
    // `wounds` is not short for it.
    let may_be_meant = |stat: &&str| *stat != WOUNDS_EACH || word.len() > WOUNDS.len();
    let own = unit.stats.names().chain(unit.traits.names()).filter(may_be_meant).collect();
    first_match("stat", word, [own, known_stats(state).filter(may_be_meant).collect()])?
        .map_or_else(|| new_id("stat", word), Ok)
}

fn known_stats(state: &State) -> impl Iterator<Item = &str> {
    state.units.iter().flat_map(|unit| unit.stats.names()).chain(declared(state)).chain(["pins"])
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
    let meant = text::near_miss(name, known.iter().map(Id::as_str))
        .filter(|meant| !known.contains(name) && is_slip(name, meant));
    let message =
        format_args!("there is no {what} `{}` yet: did you mean `{}`?", excerpt(name), meant.unwrap_or_default());
    Ok(table.require("spelling", meant.is_none(), message)?)
}

fn is_slip(name: &str, meant: &str) -> bool {
    let is_american = name.replace("iz", "is") == meant;
    name.chars().count() > 3 && strsim::osa_distance(name, meant) == 1 && !is_american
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
