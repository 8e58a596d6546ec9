//! Old World Builder: its texts, and its JSON, which leaves the adding up to the reader.

use serde_json::Value as Json;

use super::{Army, Listed, cost, count, items, part, points, whole, words};
use crate::error::Result;
use crate::rules::Points;

const FORMAT: &str = "an Old World Builder list";
const SECTIONS: [&str; 8] = ["lords", "heroes", "characters", "core", "special", "rare", "mercenaries", "allies"];
const OPTIONS: [&str; 5] = ["command", "equipment", "armor", "options", "mounts"];

pub(super) fn from_text(lines: &[&str]) -> Option<Army> {
    let lines: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
    let heading = pattern!(r"^(?:\+\+ [^\[(]+(?:\[\d+ [^\]\d]+\] )?\+\+|#{3} .+)$");
    let priced = pattern!(r"^(?:- )?(?:(?<models>\d+) )?(?<name>[^-+#].*?) \[(?<points>[\d.]+) [^\]\d]{1,8}\]$");
    let simple = pattern!(r"^(?:(?<models>\d+) )?(?<name>[^,]+?)(?:,.*)? - (?<points>[\d.]+)$");
    let unpriced = pattern!(r"^(?:(?<models>\d+) )?(?<name>[^-+#(\[].*)$");
    let footer = lines.iter().position(|line| line.contains("Old World Builder") || line.contains("old-world-builder"));
    let has_ruled_title = lines.iter().take(6).filter(|line| **line == "===").count() == 2;
    let has_sections = lines.iter().filter(|line| heading.is_match(line) && line.contains(" pts] ++")).count() > 1;
    if footer.is_none() && !has_ruled_title && !has_sections {
        return None;
    }

    let lines = &lines[..footer.filter(|at| *at > 0).unwrap_or(lines.len())];
    let title_end = lines.iter().position(|line| heading.is_match(line));
    let title_end = title_end.or_else(|| lines.iter().rposition(|line| *line == "==="));
    let is_title = |line: &&&str| priced.is_match(line) || line.starts_with("Warhammer");
    let title_end = title_end.unwrap_or_else(|| lines.iter().take(2).take_while(is_title).count());
    let (title, body) = lines.split_at(title_end);
    let mut army = Army { format: FORMAT, ..Army::default() };
    let mut title = title.iter().map(|line| line.trim_matches(['=', '#', '*', ' '])).filter(|line| !line.is_empty());
    let name = title.next().unwrap_or_default();
    let found = pattern!(r"^(?<name>.*) \[(?<points>[\d.]+) [^\]]*\]$").captures(name);
    army.name = found.as_ref().map_or(name, |found| part(found, "name")).to_owned();
    army.stated_total = found.as_ref().and_then(cost);
    army.faction = title.next().and_then(|line| line.split(", ").nth(1)).unwrap_or_default().to_owned();

    let form =
        [priced, simple].into_iter().find(|form| body.iter().any(|line| form.is_match(line))).unwrap_or(unpriced);
    for line in body.iter().filter(|line| !heading.is_match(line) && **line != "===") {
        if let Some(found) = form.captures(line) {
            army.units.push(Listed::new(part(&found, "name"), count(&found, "models").or(Some(1)), cost(&found)));
        } else if let Some(unit) = army.units.last_mut().filter(|unit| unit.profile.is_empty() && line.contains(" WS("))
        {
            let each = pattern!(r"\b(?<name>[A-Z]\w?)\((?<value>[^)]*)\)").captures_iter(line);
            unit.profile =
                each.map(|found| (part(&found, "name").to_owned(), part(&found, "value").to_owned())).collect();
        }
    }
    (!army.units.is_empty()).then_some(army)
}

pub(super) fn from_json(json: &Json) -> Option<Result<Army>> {
    let is_list = json["game"].is_string() && json["army"].is_string() && json["core"].is_array();
    let units = SECTIONS.iter().flat_map(|section| items(&json[section])).map(|entry| {
        let name = [&entry["name"], &entry["name_en"]].map(words).into_iter().find(|name| !name.is_empty());
        let name = pattern!(r" ?\{[^}]*\}").replace_all(name.unwrap_or_default(), "");
        let detached: i64 = items(&entry["detachments"]).iter().map(models_of).sum();
        Listed::new(&name, Some(models_of(entry) + detached), Some(price_of(entry)))
    });
    let (name, faction) = (words(&json["name"]).to_owned(), words(&json["army"]).replace('-', " "));
    is_list.then(|| Ok(Army { format: FORMAT, name, faction, units: units.collect(), ..Army::default() }))
}

fn models_of(entry: &Json) -> i64 {
    [&entry["strength"], &entry["minimum"]].into_iter().filter_map(whole).find(|models| *models > 0).unwrap_or(1)
}

fn price_of(entry: &Json) -> Points {
    let models = models_of(entry);
    let options = OPTIONS.iter().flat_map(|kind| items(&entry[kind])).map(|option| option_price(option, models));
    let magic = items(&entry["items"]).iter().map(|group| magic_price(group, models));
    let detachments = items(&entry["detachments"]).iter().map(price_of);
    points(&entry["points"]).unwrap_or_default() * models + options.chain(magic).chain(detachments).sum()
}

/// Options that were not chosen are listed too.
fn option_price(option: &Json, models: i64) -> Points {
    let each = points(&option["points"]).unwrap_or_default();
    if option["stackable"] == true {
        return each * whole(&option["stackableCount"]).or(whole(&option["minimum"])).unwrap_or_default();
    }
    if option["active"] != true {
        return Points::NONE;
    }
    let inner: Points = items(&option["options"]).iter().map(|inner| option_price(inner, models)).sum();
    each * if option["perModel"] == true { models } else { 1 } + inner + magic_price(&option["magic"], models)
}

fn magic_price(group: &Json, models: i64) -> Points {
    let price = |item: &Json| {
        let for_each_model = points(&item["perModelPoints"]).filter(|_| models > 1).map(|each| each * models);
        let for_the_unit = points(&item["perUnitPoints"]).filter(|_| models > 1);
        let each = for_each_model.or(for_the_unit).or(points(&item["points"])).unwrap_or_default();
        each * whole(&item["amount"]).unwrap_or(1)
    };
    items(&group["selected"]).iter().map(price).sum()
}
