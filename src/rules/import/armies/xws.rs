//! X-Wing squadrons, in the format that their builders share. It has ids, and no printed names.

use serde_json::Value as Json;

use super::{Army, Listed, points, words};
use crate::error::Result;

pub(super) fn from_json(json: &Json) -> Option<Result<Army>> {
    let pilots = json["pilots"].as_array().filter(|_| json["faction"].is_string())?;
    let listed = |pilot: &Json| {
        // The first edition calls the id a name.
        Listed::new(words(pilot.get("id").unwrap_or(&pilot["name"])), Some(1), points(&pilot["points"]))
    };
    let units: Vec<Listed> = pilots.iter().map(listed).collect();
    Some(Ok(Army {
        format: "an X-Wing squadron",
        name: words(&json["name"]).to_owned(),
        faction: words(&json["faction"]).to_owned(),
        stated_total: points(&json["points"]).filter(|_| units.iter().any(|unit| unit.points.is_some())),
        units,
        ..Army::default()
    }))
}
