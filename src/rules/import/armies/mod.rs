//! Army lists as list builders save and share them: one reader a format, each giving an [`Army`].

mod army_forge;
mod battlescribe;
mod battlescribe_text;
mod easy_army;
mod forty_k;
mod muster;
mod old_world;
mod sigmar;
#[cfg(test)]
pub(super) mod tests;
mod xws;

use regex_lite::Captures;
use serde_json::Value as Json;

pub(super) use battlescribe::from_xml;

use crate::error::Result;
use crate::rules::Points;

#[derive(Debug, Default)]
pub(super) struct Army {
    /// What it was read as, such as "an Army Forge list".
    format: &'static str,
    name: String,
    faction: String,
    units: Vec<Listed>,
    /// What is paid for or named, and is no unit.
    extras: Vec<Listed>,
    stated_total: Option<Points>,
    /// In its game, one hit takes off one model.
    has_no_wounds: bool,
}

#[derive(Clone, Debug, Default)]
struct Listed {
    name: String,
    models: Option<i64>,
    /// Of the whole unit.
    points: Option<Points>,
    /// One model's characteristics, by the list's own names for them.
    profile: Vec<(String, String)>,
}

impl Listed {
    fn new(name: &str, models: Option<i64>, points: Option<Points>) -> Self {
        Self { name: name.to_owned(), models, points, profile: Vec::new() }
    }
}

/// None if it is no list builder's.
pub(super) fn from_json(json: &Json) -> Option<Result<Army>> {
    [battlescribe::from_json, army_forge::from_json, old_world::from_json, easy_army::from_json, xws::from_json]
        .iter()
        .find_map(|read| read(json))
}

/// None if it is no list builder's.
pub(super) fn from_text(text: &str) -> Option<Result<Army>> {
    let text = text.replace(['\u{a0}', '\u{202f}'], " ").replace('\t', "    ").replace(" – ", " - ");
    let lines: Vec<&str> = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let readers = [army_forge::from_text, old_world::from_text, battlescribe_text::read, sigmar::read, forty_k::read];
    readers.iter().find_map(|read| read(&lines)).map(Ok)
}

/// Whether many lines end in a cost, as those of any army list do.
pub(super) fn has_priced_lines(text: &str) -> bool {
    let is_priced = |line: &&str| pattern!(r"(?i)^\D.*[-–(\[:] ?\d[\d,.]* ?(pts|points)\W*(:.*)?$").is_match(line);
    text.lines().filter(is_priced).nth(2).is_some()
}

/// Whether a name has a word that begins as one of the unit's does, as "Pikeman" does in a "Pike Band".
fn is_namesake(name: &str, unit: &str) -> bool {
    let stems = |text: &str| text.split(' ').filter_map(|word| Some(word.get(..4)?.to_lowercase())).collect::<Vec<_>>();
    let own = stems(unit);
    stems(name).iter().any(|stem| own.contains(stem))
}

/// A named group's text, or nothing.
fn part<'a>(found: &Captures<'a>, name: &str) -> &'a str {
    found.name(name).map_or("", |own| own.as_str().trim())
}

fn count(found: &Captures, name: &str) -> Option<i64> {
    part(found, name).parse::<i32>().ok().map(i64::from)
}

fn cost(found: &Captures) -> Option<Points> {
    Points::read(part(found, "points"))
}

fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn words(json: &Json) -> &str {
    json.as_str().unwrap_or_default().trim()
}

/// Builders write numbers as text, too.
fn points(json: &Json) -> Option<Points> {
    json.as_f64().map_or_else(|| Points::read(json.as_str()?), Points::of)
}

fn whole(json: &Json) -> Option<i64> {
    points(json)?.whole()
}
