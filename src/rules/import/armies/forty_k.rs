//! The Warhammer 40,000 app's text, and New Recruit's tournament texts: `Name (95 points)`, with bullets under it.

use super::{Army, Listed, cost, count, part};
use crate::rules::Points;

const BULLETS: [char; 5] = ['•', '◦', '*', '-', '·'];
/// Every battle size is a multiple of so many points.
const BATTLE_SIZE_STEP: i64 = 500;

pub(super) fn read(lines: &[&str]) -> Option<Army> {
    let header = |key: &str| {
        let values = lines.iter().filter_map(|line| line.trim().strip_prefix("+ ")?.split_once(':'));
        values.filter(|(own, _)| own.contains(key)).map(|(_, value)| value.trim()).next()
    };
    let entries: Vec<(usize, Listed)> =
        lines.iter().enumerate().filter_map(|(at, line)| Some((at, priced(line.trim())?))).collect();
    let first_heading = lines.iter().skip(1).position(|line| is_heading(line.trim())).map(|at| at + 1);
    let first_heading = first_heading.filter(|heading| entries.last().is_some_and(|(at, _)| at > heading));
    let has_header = header("FACTION").is_some() || header("TOTAL ARMY POINTS").is_some();
    let is_signed = lines.iter().any(|line| line.contains("with App Version") || line.contains("newrecruit.eu"));
    let has_gear = lines.iter().filter(|line| pattern!(r"^\s*[•◦] \d+x ").is_match(line)).nth(1).is_some();
    if entries.is_empty() || !(has_header || is_signed || has_gear) {
        return None;
    }

    let format = if has_header { "New Recruit's tournament text" } else { "the Warhammer 40,000 app's text" };
    let mut army = Army { format, faction: header("FACTION").unwrap_or_default().to_owned(), ..Army::default() };
    army.stated_total =
        header("TOTAL ARMY POINTS").and_then(|total| Points::read(total.trim_end_matches(char::is_alphabetic)));
    // Pasting can flatten the indents that tell models from weapons.
    let is_flat = lines.iter().all(|line| !line.starts_with(' ') && !line.starts_with('◦'));
    let body =
        |place: usize| &lines[entries[place].0 + 1..entries.get(place + 1).map_or(lines.len(), |(next, _)| *next)];
    // The title and the battle size have a unit's shape, but come first and have no bullets.
    let may_head = |place: usize| {
        let (at, entry) = &entries[place];
        let has_bullets = body(place).first().is_some_and(|line| line.trim_start().starts_with(BULLETS));
        entry.models.is_none() && !has_bullets && first_heading.is_none_or(|heading| *at < heading)
    };
    let dearest_other = entries.iter().skip(2).filter_map(|(_, own)| own.points).max();
    for (place, (_, entry)) in entries.iter().enumerate() {
        let is_round = entry.points.and_then(Points::whole).is_some_and(|points| points % BATTLE_SIZE_STEP == 0);
        if place == 0 && may_head(place) && (first_heading.is_some() || !has_header && entry.points > dearest_other) {
            (army.name, army.stated_total) = (entry.name.clone(), army.stated_total.or(entry.points));
            let faction = body(place).first().map(|line| line.trim()).filter(|line| !is_heading(line));
            army.faction = header("FACTION").or(faction).unwrap_or_default().to_owned();
        } else if !(place < 2 && is_round && may_head(place)) {
            let models = entry.models.or_else(|| models_in(body(place), is_flat));
            army.units.push(Listed { models, ..entry.clone() });
        }
    }
    Some(army)
}

fn priced(line: &str) -> Option<Listed> {
    let entry = pattern!(
        r"(?i)^(?:[a-z]+\d+: )?(?:(?<count>\d+)x )?(?<name>.*?) ?\((?<points>\d[\d,. ]*?) ?(?:points?|pts|punkte|puntos|punti)\)(?::.*)?$"
    );
    let is_option = line.starts_with(BULLETS) || line.starts_with(['+', '&']) || line.starts_with("Enhancement");
    let found = entry.captures(line).filter(|_| !is_option)?;
    Some(Listed::new(part(&found, "name"), count(&found, "count"), Some(cost(&found)?)))
}

fn is_heading(line: &str) -> bool {
    let is_capitals = line.len() > 3 && line.chars().all(|c| c.is_uppercase() || " '’".contains(c));
    is_capitals || line.eq_ignore_ascii_case("attached units")
}

/// A bullet with deeper bullets under it is a kind of model. Where there is none, the bullets are one model's weapons.
fn models_in(body: &[&str], is_flat: bool) -> Option<i64> {
    let depth = |line: &str| {
        let text = line.trim_start();
        text.starts_with(BULLETS).then(|| line.len() - text.len() + usize::from(text.starts_with('◦')))
    };
    let counted = |line: &str| count(&pattern!(r"^\s*\S (?<count>\d+)x ").captures(line)?, "count");
    let top = body.iter().filter(|line| counted(line).is_some()).filter_map(|line| depth(line)).min();
    let kinds = body.windows(2).filter(|pair| depth(pair[0]) == top && depth(pair[1]) > top);
    match kinds.filter_map(|pair| counted(pair[0])).sum() {
        0 if is_flat && body.iter().any(|line| counted(line) > Some(1)) => None,
        models => Some(i64::max(models, 1)),
    }
}
