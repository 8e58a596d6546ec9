//! The JSON behind a share link of Easy Army, for Bolt Action.

use serde_json::Value as Json;

use super::{Army, Listed, count, items, points, whole, words};
use crate::error::Result;

pub(super) fn from_json(json: &Json) -> Option<Result<Army>> {
    let platoons = json["Platoons"].as_array()?;
    let mut army = Army {
        format: "an Easy Army list",
        name: words(&json["Platoons"][0]["PlatoonSubName"]).replace('+', " "),
        faction: words(&json["PickList"][0]["Country"]).to_owned(),
        stated_total: points(&json["TotalPoints"]),
        has_no_wounds: true,
        ..Army::default()
    };
    for entry in platoons.iter().flat_map(|platoon| items(&platoon["Units"])) {
        let (skill, men) = (words(&entry["UnitSkill"]), items(&entry["UnitItems"]).iter().filter_map(men_in).sum());
        let listed = Listed::new(words(&entry["UnitName"]), Some(i64::max(men, 1)), points(&entry["UnitPoints"]));
        match (skill, men) {
            ("", 0) => army.extras.push(listed),
            _ => army.units.push(Listed { profile: vec![("skill".to_owned(), skill.to_owned())], ..listed }),
        }
    }
    Some(Ok(army))
}

/// None for a rule, or a vehicle's gun. A weapon team is one item, with its men in its notes.
fn men_in(item: &Json) -> Option<i64> {
    let team = pattern!(r"(?i)team \((?<count>\d+) men\)").captures(words(&item["ItemNotes"]));
    Some(
        whole(&item["ItemQuantity"])?
            .saturating_mul(team.and_then(|found| count(&found, "count")).unwrap_or(1))
            .min(1 << 31),
    )
}
