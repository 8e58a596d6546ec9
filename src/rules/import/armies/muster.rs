//! An army becomes a side and its units, with names that can be said.

use super::{Army, Listed};
use crate::collections::HashMap;
use crate::error::{Error, Remedy, Result};
use crate::rules::import::sheet::tidy;
use crate::rules::import::{Hints, Roster, range, slug};
use crate::rules::{LARGEST, MODELS, POINTS_STATS, Points, UNKNOWN, Unit, WOUNDS_EACH};
use crate::text::{self, Id, counted, excerpt};

/// A longer name for a list is a joke or a note, and too long to say.
const LONGEST_SIDE_NAME: usize = 40;
/// A longer entry in a profile is the text of a rule.
const LONGEST_CHARACTERISTIC: usize = 16;
const UNNAMED: [&str; 7] = ["", "new roster", "roster", "unnamed list", "unnamed squadron", "new list", "untitled"];
const WOUNDS_NAMES: [&str; 8] = ["w", "wounds", "wound", "health", "hp", "hull-points", "tough", "vit"];
/// What would be taken for the unit's strength, its harm or its place, and the name that it gets instead.
const RENAMED: [(&str, &str); 6] = [
    ("strength", "s"),
    ("damage", "dmg"),
    ("hits", "to-hit"),
    ("side", "side-armour"),
    ("place", "placing"),
    ("unit-type", "type"),
];

impl Army {
    pub fn muster(self, hints: &Hints, is_taken: impl Fn(&str) -> bool) -> Result<Roster> {
        if self.units.is_empty() {
            return Err(Error::input(format_args!("this is {}, but it has no units", self.format)));
        }
        Roster::require_room_for(self.units.len())?;
        let mut roster = Roster { notes: self.account(), ..Roster::default() };
        let side_name = hints.side.clone().unwrap_or_else(|| self.side_name());
        if hints.side.is_none() {
            roster.notes.insert(1, format!("A list does not say which side it is on, so its side is {side_name}."));
            roster.remedies.push(Remedy::NameSide);
        }
        let side = roster.side_named(&side_name);
        for (listed, name) in self.units.iter().zip(sayable_names(&self.units)) {
            let mut unit = roster.new_unit(&name, Some(side.clone()), &is_taken);
            listed.describe(&mut unit)?;
            let is_told = self.has_no_wounds || !listed.profile.is_empty();
            if listed.models.is_none() {
                unit.traits.set(&MODELS.into(), UNKNOWN.into());
            }
            if !is_told {
                unit.traits.set(&WOUNDS_EACH.into(), UNKNOWN.into());
            }
            roster.units.push(unit);
        }
        if roster.units.iter().any(Unit::has_unknown_wounds) {
            let example = "\"… has 5 wounds\" or \"… have 2 wounds each\"";
            roster.notes.insert(1, format!("The list gives no wounds. Where they matter, say so, as in {example}."));
        }
        Ok(roster)
    }

    pub fn side_name(&self) -> String {
        // "Alliance - Faction".
        let faction = self.faction.rsplit(" - ").find(|part| *part != "Library").unwrap_or_default();
        let is_sayable = |name: &String| {
            !UNNAMED.contains(&name.to_lowercase().as_str())
                && name.contains(char::is_alphabetic)
                && name.chars().count() <= LONGEST_SIDE_NAME
        };
        [tidy(&self.name), tidy(faction)].into_iter().find(is_sayable).unwrap_or_else(|| "My army".to_owned())
    }

    /// What was read and what was not, and whether that adds up.
    fn account(&self) -> Vec<String> {
        let sum = |listed: &[Listed]| listed.iter().filter_map(|own| own.points).sum::<Points>();
        let (in_units, in_extras) = (sum(&self.units), sum(&self.extras));
        let uncounted: Vec<&Listed> = self.units.iter().filter(|unit| unit.models.is_none()).collect();
        let models = self.units.iter().filter_map(|unit| unit.models).fold(0, i64::saturating_add);
        let figures = [
            Some(counted(self.units.len() as i64, "unit", "units").to_string()),
            uncounted.is_empty().then(|| counted(models, "model", "models").to_string()),
            (in_units != Points::NONE).then(|| format!("{in_units} points")),
        ];
        let mut notes = vec![format!("Read as {}: {}.", self.format, text::list(figures.into_iter().flatten(), "and"))];
        if !self.extras.is_empty() {
            let named = |extra: &Listed| match extra.points {
                Some(points) => format!("{} ({points} points)", excerpt(&extra.name)),
                None => excerpt(&extra.name).into_owned(),
            };
            notes.push(format!("Left out, as no units: {}.", text::list(self.extras.iter().map(named), "and")));
        }
        if uncounted.len() == self.units.len() {
            notes.push("The list gives no counts of models. Say them, as in \"… have 10 models\".".to_owned());
        } else if !uncounted.is_empty() {
            let names = text::list(uncounted.iter().map(|unit| excerpt(&unit.name)), "and");
            notes.push(format!("The list does not say how many models are in {names}."));
        }
        let total = in_units + in_extras;
        notes.extend(self.stated_total.filter(|stated| *stated != Points::NONE).map(|stated| match stated == total {
            true => format!("That agrees with the list's own total of {stated}."),
            false => format!("Warning: what was read comes to {total} points, but the list says {stated}."),
        }));
        notes
    }
}

/// Twins are numbered, in the order of the list.
fn sayable_names(units: &[Listed]) -> Vec<String> {
    let names: Vec<String> = units.iter().map(|unit| tidy(&unit.name)).collect();
    let mut uses = HashMap::<String, usize>::default();
    names.iter().for_each(|name| *uses.entry(name.to_lowercase()).or_default() += 1);
    let mut last_numbers = HashMap::<String, usize>::default();
    let sayable = |name: &String| {
        if uses[&name.to_lowercase()] == 1 {
            return name.clone();
        }
        let number = last_numbers.entry(name.to_lowercase()).or_default();
        loop {
            *number += 1;
            let numbered = format!("{name} {number}");
            if !uses.contains_key(&numbered.to_lowercase()) {
                return numbered;
            }
        }
    };
    names.iter().map(sayable).collect()
}

impl Listed {
    fn describe(&self, unit: &mut Unit) -> Result<()> {
        if unit.name.is_empty() {
            return Err(Error::input("a unit in the list has no name"));
        }
        if let Some(models) = self.models {
            if !(1..=LARGEST).contains(&models) {
                return Err(Error::input(format_args!("the list gives {} {models} models", excerpt(&unit.name))));
            }
            unit.stats.set(&MODELS.into(), models);
        }
        self.points.into_iter().for_each(|points| unit.set_number(&POINTS_STATS[0].into(), points));
        for (name, value) in &self.profile {
            let (key, value) = (slug(name, ""), tidy(value));
            let key = RENAMED.iter().find(|(own, _)| *own == key).map_or(key, |(_, other)| Id::new(other));
            let number = range::number(&value).filter(|number| number.abs() <= LARGEST);
            let is_wounds = WOUNDS_NAMES.contains(&key.as_str());
            let key = if is_wounds { WOUNDS_EACH.into() } else { key };
            let is_known = unit.stats.get(&key).is_some() || unit.traits.get(&key).is_some();
            let is_blank = !value.contains(char::is_alphanumeric) || value.eq_ignore_ascii_case("n/a");
            if is_known || is_blank || !key.starts_with(char::is_alphabetic) {
                continue;
            }
            match number {
                Some(number) => unit.stats.set(&key, number),
                None if value.chars().count() <= LONGEST_CHARACTERISTIC => unit.traits.set(&key, value.into()),
                None => {}
            }
        }
        unit.fill_wounds();
        Ok(())
    }
}
