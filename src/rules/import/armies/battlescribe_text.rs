//! The texts of BattleScribe and New Recruit: `Name [95 pts]:`, with its models in bullets under it.

use super::{Army, Listed, cost, count, is_namesake, part};
use crate::rules::Points;

/// Sections whose entries may cost points, but are no units.
const SETTINGS: [&str; 7] =
    ["configuration", "stratagems", "allegiance", "game options", "core battalion", "battalion", "army composition"];

pub(super) fn read(lines: &[&str]) -> Option<Army> {
    let force = pattern!(r"^(?:# )?\+\+ (?<name>.+?)(?: \((?<faction>.+)\))?(?: \+\+)?(?: \[.*\])?(?: \+\+)?$");
    let first = lines.iter().position(|line| force.is_match(line.trim()))?;
    let is_new_recruit = lines[first].trim_start().starts_with('#');
    let format = if is_new_recruit { "New Recruit's text" } else { "BattleScribe's text" };
    let mut army = Army { format, ..Army::default() };
    army.faction = part(&force.captures(lines[first].trim())?, "faction").to_owned();
    lines[..first].iter().for_each(|line| read_title(line.trim(), &mut army));

    let (mut is_setting, mut is_hero) = (false, false);
    for (at, line) in lines.iter().enumerate().skip(first) {
        let line = line.trim();
        if line.starts_with("++ Total") {
            army.stated_total = priced(line).and_then(|total| total.points);
            break;
        } else if line.starts_with(['+', '#']) {
            let heading = line.trim_start_matches(['+', '#', ' ']).to_lowercase();
            is_setting = SETTINGS.iter().any(|setting| heading.starts_with(setting));
            is_hero = is_new_recruit && ["character", "epic hero"].iter().any(|own| heading.starts_with(own));
        } else if is_bullet(line) || lines[at].starts_with("  ") {
            continue;
        } else if let Some(entry) = priced(line) {
            let body = lines[at + 1..].iter().take_while(|line| is_bullet(line.trim()) || line.starts_with(' '));
            let on_its_line = models_after_colon(&entry.name, line).filter(|_| !is_new_recruit);
            let models = on_its_line.or_else(|| models_of(&entry.name, body.copied(), is_new_recruit));
            // A hero whose own gear is on his line is not among his companions' bullets.
            let leads_others =
                is_hero && line.contains("]: ") && lines.get(at + 1).is_some_and(|next| next.starts_with('•'));
            let models = models.map(|models| models + i64::from(leads_others));
            if is_setting { army.extras.push(entry) } else { army.units.push(Listed { models, ..entry }) }
        } else if !is_setting && !line.starts_with("Created with") {
            army.extras.push(Listed::new(line.split([':', '[']).next().unwrap_or(line).trim(), None, None));
        }
    }
    (!army.units.is_empty()).then_some(army)
}

/// `+++ List (Game) [1,000pts] +++`, or `Alliance - Faction - List - [1000 pts]`.
fn read_title(line: &str, army: &mut Army) {
    let Some(title) = priced(line.trim_matches(['+', ' '])) else { return };
    army.stated_total = title.points;
    let name = title.name.trim_end_matches([' ', '-']);
    match name.rsplit_once(" - ").filter(|_| !line.starts_with('+')) {
        Some((faction, name)) => (army.faction, army.name) = (faction.to_owned(), name.to_owned()),
        None => army.name = name.split(" (").next().unwrap_or_default().to_owned(),
    }
}

/// The brackets can hold other costs too, as in `[5 PL, -1CP, 1,085pts]`.
fn priced(line: &str) -> Option<Listed> {
    let found =
        pattern!(r"(?i)^(?<name>[^\[]+) \[(?:[^\]]*, )?(?<points>-?\d[\d,. ]*?) ?(?:pts|points)\b").captures(line)?;
    let name = part(&found, "name");
    cost(&found).filter(|points| *points != Points::NONE).map(|points| Listed::new(name, None, Some(points)))
}

fn is_bullet(line: &str) -> bool {
    line.starts_with(['.', '•', '◦'])
}

/// Models with no gear of their own are listed like the unit's, as in `Pikes [95pts]: Banner, 10x Pikeman`.
fn models_after_colon(unit: &str, line: &str) -> Option<i64> {
    let each = pattern!(r"[:,] (?<count>\d+)x (?<name>[^,]+)").captures_iter(line);
    each.filter(|found| is_namesake(part(found, "name"), unit))
        .find_map(|found| count(&found, "count"))
        .filter(|models| *models > 2)
}

/// New Recruit's bullets are all models. BattleScribe's can be weapons too, so they count only if they are plainly men.
fn models_of<'a>(unit: &str, body: impl Iterator<Item = &'a str>, is_new_recruit: bool) -> Option<i64> {
    let bullet = pattern!(r"^[.•] (?:(?<count>\d+)x )?(?<name>[^.:\[][^:\[]*)");
    let is_about_rules =
        |name: &str| pattern!(r"^(Categories|Rules|Selections|Profiles|Unit|Weapon|Abilities)$").is_match(name);
    let bullets: Vec<_> = body.filter_map(|line| bullet.captures(line)).collect();
    let bullets: Vec<_> = bullets.iter().filter(|found| !is_about_rules(part(found, "name"))).collect();
    let total = bullets.iter().map(|found| count(found, "count").unwrap_or(1)).sum::<i64>();
    let are_men = bullets.iter().any(|found| is_namesake(part(found, "name"), unit) || count(found, "count") > Some(2));
    (is_new_recruit || are_men || total <= 1).then_some(total.max(1))
}
