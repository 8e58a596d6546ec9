//! One Page Rules' Army Forge: its shared text, and its full JSON.

use serde_json::Value as Json;

use super::{Army, Listed, cost, count, items, part, points, whole, words};
use crate::error::{Error, Result};
use crate::rules::{MOST_UNITS, Points};

const FORMAT: &str = "an Army Forge list";

pub(super) fn from_text(lines: &[&str]) -> Option<Army> {
    let header = pattern!(r"^\+\+ (?<name>.*?)(?: \(v[\d.]+\))? ?\[(?:\w+ )?(?<points>\d+) ?pts\]");
    let unit = pattern!(
        r"^(?:(?<count>\d+)x )?(?<name>.+?) \[(?<models>\d+)\] Q(?<quality>\d)\+ D(?<defense>\d)\+ \| (?<points>\d+) ?pts(?<rules>.*)$"
    );
    let mut army = Army { format: FORMAT, ..Army::default() };
    for line in lines.iter().map(|line| line.trim()) {
        if let Some(found) = unit.captures(line) {
            let models = count(&found, "models");
            let wounds = toughness(part(&found, "rules"), models == Some(1));
            let profile = profile(part(&found, "quality"), part(&found, "defense"), wounds);
            let listed = Listed { profile, ..Listed::new(part(&found, "name"), models, cost(&found)) };
            let copies = count(&found, "count").unwrap_or(1) as usize;
            let room = (MOST_UNITS + 1).saturating_sub(army.units.len());
            army.units.extend(std::iter::repeat_n(listed, copies.min(room)));
        } else if let Some(found) = header.captures(line) {
            let title = part(&found, "name");
            let (name, faction) = title.rsplit_once(" - ").unwrap_or((title, ""));
            (army.name, army.faction, army.stated_total) = (name.to_owned(), faction.to_owned(), cost(&found));
        }
    }
    (!army.units.is_empty()).then_some(army)
}

/// A lone model adds the toughness of its mount. In a squad, what is in brackets belongs to only one of them.
fn toughness(rules: &str, is_alone: bool) -> i64 {
    let is_bracketed = |at: usize| rules[..at].matches('(').count() > rules[..at].matches(')').count();
    let each = pattern!(r"Tough\(\+?(?<count>\d+)\)").captures_iter(rules).take(8);
    let own = each.filter(|found| is_alone || found.get(0).is_some_and(|all| !is_bracketed(all.start())));
    own.filter_map(|found| count(&found, "count")).sum::<i64>().max(1)
}

fn profile(quality: &str, defense: &str, wounds: i64) -> Vec<(String, String)> {
    let values =
        [("quality", format!("{quality}+")), ("defense", format!("{defense}+")), ("tough", wounds.to_string())];
    values.map(|(name, value)| (name.to_owned(), value)).into()
}

pub(super) fn from_json(json: &Json) -> Option<Result<Army>> {
    if json["list"]["units"].is_array() && (json.get("saveVersion").is_some() || json.get("armyId").is_some()) {
        return Some(Err(Error::input("Army Forge's saved file has no names, sizes or costs in it, only ids")
            .with_hint("in Army Forge, choose Share as Text, and import that")));
    }
    let entries = json["units"].as_array().filter(|_| json.get("gameSystem").is_some())?;
    let name = words(&json["name"]).to_owned();
    let mut army = Army { format: FORMAT, name, stated_total: points(&json["listPoints"]), ..Army::default() };
    let is_half = |entry: &Json| entry["combined"] == true && entry["joinToUnit"].is_string();
    let (halves, firsts): (Vec<&Json>, Vec<&Json>) =
        entries.iter().take(2 * MOST_UNITS + 1).partition(|own| is_half(own));
    army.units = firsts.iter().map(|entry| listed(entry)).collect();
    for half in halves {
        let second = listed(half);
        match firsts.iter().position(|first| first["selectionId"] == half["joinToUnit"]) {
            Some(at) => {
                let first = &mut army.units[at];
                first.models = first.models.zip(second.models).map(|(own, more)| own + more);
                first.points = first.points.zip(second.points).map(|(own, more)| own + more);
            }
            None => army.units.push(second),
        }
    }
    Some(Ok(army))
}

fn listed(entry: &Json) -> Listed {
    let options = || items(&entry["selectedUpgrades"]).iter().map(|upgrade| &upgrade["option"]);
    let price = |option: &Json| {
        let own = items(&option["costs"]).iter().find(|cost| cost["unitId"] == entry["id"]);
        points(&own.unwrap_or(option)["cost"])
    };
    let points = points(&entry["cost"]).map(|base| base + options().filter_map(price).sum::<Points>());
    let models = whole(&entry["size"]);
    let gains = options().flat_map(|option| items(&option["gains"])).filter(|_| models == Some(1));
    let rules =
        items(&entry["rules"]).iter().chain(gains.flat_map(|gain| items(&gain["content"]).iter().chain([gain])));
    let wounds = rules.filter(|rule| rule["name"] == "Tough").filter_map(|rule| whole(&rule["rating"])).sum::<i64>();
    let name = Some(words(&entry["customName"])).filter(|name| !name.is_empty()).unwrap_or(words(&entry["name"]));
    let score = |name: &str| whole(&entry[name]).map(|score| score.to_string()).unwrap_or_default();
    Listed {
        profile: profile(&score("quality"), &score("defense"), wounds.max(1)),
        ..Listed::new(name, models, points)
    }
}
