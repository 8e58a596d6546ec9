//! The Age of Sigmar app's text: `Name (150)`, and seldom a count of models.

use super::{Army, Listed, cost, count, part};

/// Headings over what is paid for, but is no unit.
const NOT_UNITS: [&str; 5] =
    ["faction terrain", "terrain", "endless spells", "core battalions", "additional enhancements"];

pub(super) fn read(lines: &[&str]) -> Option<Army> {
    let title = pattern!(r"(?i)^(?<name>.*?) ?\b(?<points>\d+) ?/ ?\d+ ?(?:pts|points)$");
    let total = pattern!(r"(?i)^total(?: points)?: \(?(?<points>\d+) ?/ ?\d+");
    let unit =
        pattern!(r"^(?:(?<count>\d+) ?x )?(?<name>[^•*-].*?)(?: \((?<models>\d+) models?\))? \((?<points>\d+)\)\**$");
    let extra = pattern!(r"(?i)^(?<name>[^•*].*?) \(\+?(?<points>\d+) ?(?:points|pts)\)$");
    let lines: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
    let is_sign = |line: &&str| {
        title.is_match(line) || total.is_match(line) || line.contains("Age of Sigmar") || line.ends_with("'s Regiment")
    };
    if !lines.iter().any(is_sign) || !lines.iter().any(|line| unit.is_match(line)) {
        return None;
    }

    let mut army = Army { format: "the Age of Sigmar app's text", ..Army::default() };
    let (mut heading, mut has_members) = (String::new(), false);
    for line in lines {
        let is_under = |names: &[&str]| names.iter().any(|name| heading.starts_with(name));
        let is_renowned = is_under(&["regiment of renown", "regiments of renown"]);
        let is_bare = line.starts_with(char::is_alphabetic) && !line.contains(" | ");
        if let Some(found) = total.captures(line).or_else(|| title.captures(line)) {
            army.stated_total = cost(&found);
            army.name.push_str(part(&found, "name"));
        } else if let Some(found) = unit.captures(line) {
            let entry =
                Listed::new(part(&found, "name"), count(&found, "count").or(count(&found, "models")), cost(&found));
            if is_under(&NOT_UNITS) {
                army.extras.push(entry)
            } else {
                army.units.push(entry)
            }
            has_members = false;
        } else if let Some(found) = extra.captures(line) {
            army.extras.push(Listed::new(part(&found, "name"), None, cost(&found)));
        } else if let Some(faction) = faction_in(line).filter(|_| army.units.is_empty() && army.faction.is_empty()) {
            army.faction = faction.to_owned();
        } else if is_heading(line) {
            heading = line.to_lowercase();
        } else if is_bare && is_renowned {
            // The regiment has the price, and its members follow with none.
            army.extras.extend(if std::mem::replace(&mut has_members, true) { None } else { army.units.pop() });
            army.units.push(Listed::new(line, None, None));
        } else if is_bare && is_under(&["faction terrain"]) {
            army.extras.push(Listed::new(line, None, None));
        }
    }
    Some(army)
}

/// `Alliance | Faction | Formation`, in which the alliance can be missing.
fn faction_in(line: &str) -> Option<&str> {
    let named = ["- Army Faction: ", "Allegiance: "].iter().find_map(|label| line.strip_prefix(label));
    named.or_else(|| line.split(" | ").find(|own| line.contains(" | ") && !own.starts_with("Grand Alliance")))
}

fn is_heading(line: &str) -> bool {
    let heading = pattern!(
        r"(?i)^(-{3,}|general.s regiment|regiment \d+|regiments? of renown|auxiliary units|(faction )?terrain|created with.*|app:.*|endless spells.*|core battalions|additional enhancements|leaders?|battleline|units|behemoths?|artillery|other)$"
    );
    heading.is_match(line)
}
