//! A game's guide as a newcomer reads it, for the options in force. What the guide leaves out comes from the rules.

use super::words;
use crate::rules::{Guide, Passage, Place, Rules, Scenario, Side, Unit, Value};
use crate::text::{Id, capitalised, counted, list};

/// A longer list of forces is for the map to show.
const MOST_LISTED: usize = 30;

pub(crate) struct Chapter {
    /// `goal`, `fetch`, `lay_out` or `play`.
    pub id: &'static str,
    pub heading: &'static str,
    pub items: Vec<Item>,
}

pub(crate) struct Item {
    pub text: String,
    /// An option, and the value that the text recommends.
    pub set: Option<(Id, Value)>,
}

/// Those that have something to say.
pub(crate) fn chapters(guide: &Guide, rules: &Rules) -> Vec<Chapter> {
    let scenario = rules.scenario();
    let plain = |text| Item { text, set: None };
    let chapter = |id, heading, written: &[Passage], derived: Vec<String>| {
        let item = |passage: &Passage| Item {
            text: rules.with_figures(passage.text()),
            set: if let Passage::Sometimes { set, .. } = passage { set.clone() } else { None },
        };
        let items = match written {
            [] => derived.into_iter().map(plain).collect(),
            _ => written.iter().filter(|passage| passage.applies_to(rules)).map(item).collect(),
        };
        Chapter { id, heading, items }
    };
    let mut lay_out = chapter("lay_out", "Lay it out", &guide.lay_out, scenario.and_then(table).into_iter().collect());
    lay_out.items.extend(scenario.into_iter().flat_map(starting_places).map(plain));
    let all = [
        chapter("goal", "The goal", &guide.goal, scenario.map(objectives).unwrap_or_default()),
        chapter("fetch", "What to fetch", &guide.fetch, equipment(rules)),
        lay_out,
        chapter("play", "How to play", &guide.play, sequence(rules)),
    ];
    all.into_iter().filter(|chapter| !chapter.items.is_empty()).collect()
}

/// Each of the game's own words, and its meaning.
pub(crate) fn terms(guide: &Guide, rules: &Rules) -> Vec<(Id, String)> {
    guide.terms.iter().map(|(term, meaning)| (term.clone(), rules.with_figures(meaning))).collect()
}

fn objectives(scenario: &Scenario) -> Vec<String> {
    let aim = |side: &Side| Some(format!("{}: {}.", side.name, scenario.objectives.get(&side.id)?));
    scenario.sides.iter().filter_map(aim).collect()
}

fn equipment(rules: &Rules) -> Vec<String> {
    let units = rules.scenario().map_or(0, |scenario| scenario.units.len() as i64);
    let figures = (units > 0).then(|| format!("Figures or counters for {}.", counted(units, "unit", "units")));
    let decks = rules.decks.names().map(|deck| format!("The {} cards, unless wardiary draws them.", words(deck)));
    let counters = rules.counters.iter().map(|(name, count)| format!("Counters for {}: {count}.", words(name)));
    let dice = "Dice, unless wardiary rolls them. Each roll says which it needs.".to_owned();
    figures.into_iter().chain([dice]).chain(decks).chain(counters).collect()
}

fn table(scenario: &Scenario) -> Option<String> {
    let size = scenario.map.as_ref()?.size?;
    Some(format!("Copy the map onto a table {} across and {} deep.", size.x, size.y))
}

fn starting_places(scenario: &Scenario) -> Vec<String> {
    let rooms = || scenario.map.iter().flat_map(|map| &map.rooms);
    let placed = |unit: &Unit| {
        Some(match unit.place.as_ref()? {
            Place::At(point) => format!("{} at {}", unit.name, point.in_words()),
            Place::Named(spot) => {
                let room = rooms().find(|room| room.id == *spot && !room.name.is_empty());
                format!("{} ({})", unit.name, room.map_or(spot, |room| &room.name))
            }
        })
    };
    let of_side = |side: &Side| {
        let places: Vec<_> = scenario.units.iter().filter(|unit| unit.is_on(&side.id)).filter_map(placed).collect();
        (1..=MOST_LISTED).contains(&places.len()).then(|| format!("{}: {}.", side.name, places.join("; ")))
    };
    scenario.sides.iter().filter_map(of_side).collect()
}

fn sequence(rules: &Rules) -> Vec<String> {
    let turn = rules.turn.as_ref().filter(|turn| !turn.phases.is_empty()).map(|turn| {
        let phases = list(turn.phases.iter().map(|phase| words(phase)), "and then");
        if turn.alternate { format!("Each side in turn plays {phases}.") } else { format!("A turn is {phases}.") }
    });
    let described = rules.commands.iter().filter(|(_, command)| !command.about.is_empty());
    let commands = described.map(|(verb, command)| format!("{}: {}.", capitalised(&words(verb)), command.about));
    turn.into_iter().chain(commands).chain(rules.published.iter().cloned()).collect()
}
