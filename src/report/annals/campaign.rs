//! A campaign: each battle in turn, then the fallen and the veterans.

use super::{days, paragraph, section, table};
use crate::analysis::Battle;
use crate::error::Result;
use crate::play::Session;
use crate::report::english::{amount, count, number, uncapitalised, words};
use crate::report::{Block, Document, Format, Part, Report, Section};
use crate::rules::{Side, Unit};
use crate::state::State;
use crate::text::{capitalised, list};

const BLANK: &str = "–";
/// What sets each battle's aftermath apart from its result, in turn.
const AFTERWARDS: [&str; 3] = ["Afterwards,", "When it was over,", "After the battle,"];

/// `sessions` are in the order fought, and each battle is told as `request` asks.
pub(crate) fn campaign(sessions: &[&Session], request: &Report) -> Result<Document> {
    let battles: Vec<Battle> = sessions.iter().map(|session| Battle::of(session)).collect::<Result<_>>()?;
    let reports: Vec<Document> = sessions.iter().map(|session| request.document(session)).collect::<Result<_>>()?;
    let mut sections = vec![section("", overview(&battles))];
    for (place, report) in reports.into_iter().enumerate() {
        let mut chapter = section(format!("{}. {}", place + 1, report.title), Vec::new());
        chapter.blocks.extend(place.checked_sub(1).and_then(|last| veterans_going_on(&battles[last], &battles[place])));
        report.sections.into_iter().for_each(|part| retell(part, place, &mut chapter));
        sections.push(chapter);
    }
    let sides = battles.last().map_or(&[][..], |last| &last.after.sides);
    let fallen = sides.iter().filter_map(|side| roll_of_honour(&battles, side)).collect();
    let closing = [section("Roll of honour", fallen), section("The veterans", veterans(&battles))];
    sections.extend(closing.into_iter().filter(|own| !own.blocks.is_empty()));
    let title = match &battles[..] {
        [first, .., last] => format!("From {} to {}", first.title, last.title),
        _ => battles.iter().map(|only| only.title.as_str()).collect(),
    };
    let length = count(battles.len() as i64, "battle", "battles");
    let byline = format!("A campaign of {length}, {}", days(battles.iter().map(|battle| battle.day)));
    Ok(Document { title, byline, sections, ..Document::default() })
}

/// Every battle's record of play, one after another.
pub(crate) fn campaign_log(sessions: &[&Session]) -> Result<String> {
    let request = Report::new().format(Format::Lonelog).without_simulation();
    Ok(sessions.iter().map(|session| request.text(session)).collect::<Result<Vec<_>>>()?.join("\n"))
}

/// Keeps a battle's story, and leaves its tables and pictures to its own report.
fn retell(part: Section, place: usize, chapter: &mut Section) {
    if ![Part::Opening, Part::Battle, Part::Result, Part::Aftermath].contains(&part.part) {
        return;
    }
    let blocks = part.blocks.into_iter().chain(part.episodes.into_iter().flat_map(|episode| episode.blocks));
    let mut story: Vec<Block> =
        blocks.filter(|block| matches!(block, Block::Paragraph(_) | Block::Note { .. })).collect();
    if let (Part::Aftermath, Some(Block::Paragraph(first))) = (part.part, story.first_mut()) {
        let is_common = ["The ", "A ", "An ", "My ", "We "].iter().any(|own| first.text.starts_with(own));
        let text = if is_common { uncapitalised(&first.text) } else { first.text.clone() };
        first.text = format!("{} {text}", AFTERWARDS[place % AFTERWARDS.len()]);
    }
    chapter.blocks.append(&mut story);
}

fn overview(battles: &[Battle]) -> Vec<Block> {
    let winners = |battle: &Battle| -> Vec<String> {
        let state = &battle.after;
        state.result.iter().flat_map(|result| result.winners()).map(|side| state.name_of(side).to_owned()).collect()
    };
    let row = |(battle, place): (&Battle, usize)| {
        let result = match (&battle.after.result, list(winners(battle), "and")) {
            (None, _) => "Not finished".to_owned(),
            (_, winners) if winners.is_empty() => "A draw".to_owned(),
            (_, winners) => format!("Won by {winners}"),
        };
        vec![format!("{place}. {}", battle.title), days([battle.day].into_iter()), result]
    };
    table("", &["Battle", "Played", "Result"], battles.iter().zip(1..).map(row).collect()).into_iter().collect()
}

fn veterans_going_on(last: &Battle, next: &Battle) -> Option<Block> {
    let is_veteran =
        |unit: &&Unit| last.end.unit(&unit.id).is_some_and(|old| old.name == unit.name) && is_left(last, unit);
    let veterans: Vec<&Unit> = next.end.mustered.iter().filter(is_veteran).collect();
    let each = next.end.sides.iter().filter_map(|side| {
        let own = veterans.iter().filter(|unit| unit.is_on(&side.id)).count();
        (own > 0).then(|| format!("{} for {}", number(own as i64), side.name))
    });
    let (all, each) = (count(veterans.len() as i64, "unit", "units"), list(each, "and"));
    (!each.is_empty()).then(|| paragraph(format!("{} had come through {}: {each}.", capitalised(&all), last.title)))
}

/// Whether it can fight again after that battle and its aftermath.
fn is_left(battle: &Battle, unit: &Unit) -> bool {
    battle.after.unit(&unit.id).is_some_and(|own| !own.is_lost())
}

/// The battles, up to the last of these, that a unit has fought in since it was raised.
fn career<'a>(battles: &'a [Battle], unit: &Unit) -> Vec<&'a Battle> {
    let (last, earlier) = battles.split_last().map_or((None, battles), |(last, earlier)| (Some(last), earlier));
    let served = last.into_iter().chain(earlier.iter().rev().take_while(|battle| is_left(battle, unit)));
    served.filter(|battle| battle.end.unit(&unit.id).is_some()).collect()
}

fn roll_of_honour(battles: &[Battle], side: &Side) -> Option<Block> {
    let mut rows = Vec::new();
    for (place, battle) in battles.iter().enumerate() {
        let state = &battle.after;
        let mut fallen: Vec<&Unit> = state.units.iter().filter(|unit| unit.is_lost() && unit.is_on(&side.id)).collect();
        fallen.sort_by_key(|unit| battle.exits.get(&unit.id).copied().unwrap_or(u32::MAX));
        for unit in fallen {
            let fate = capitalised(&words(unit.fate.as_deref().unwrap_or_default()));
            let by = battle.killer_of(&unit.id).map(|killer| format!(" ({})", state.name_of(killer)));
            let when = match battle.exits.get(&unit.id) {
                Some(0) => String::new(),
                Some(turn) => format!(", turn {turn}"),
                None => ", afterwards".to_owned(),
            };
            rows.push(vec![
                unit.name.to_string(),
                format!("{}{when}", battle.title),
                format!("{fate}{}", by.unwrap_or_default()),
                career(&battles[..=place], unit).len().to_string(),
            ]);
        }
    }
    table(&side.name, &["Unit", "Fell at", "How", "Battles"], rows)
}

/// A table for each side, of those that are left after the last battle.
fn veterans(battles: &[Battle]) -> Vec<Block> {
    let Some(state) = battles.last().map(|last| &last.after) else { return Vec::new() };
    let row = |unit: &Unit| {
        let career = career(battles, unit);
        let victims = career.iter().rev().flat_map(|battle| {
            battle.kills.get(&unit.id).into_iter().flatten().map(|victim| battle.after.name_of(victim))
        });
        let first = career.last().and_then(|battle| battle.end.mustered.iter().find(|own| own.id == unit.id));
        let cells = [list(victims, "and"), standing(unit, first.unwrap_or(unit), state)];
        let cells = cells.map(|cell| if cell.is_empty() { BLANK.to_owned() } else { cell });
        [unit.name.to_string(), career.len().to_string()].into_iter().chain(cells).collect()
    };
    let header = ["Unit", "Battles", "Put out of action", "Now"];
    let of_side = |side: &str| state.units.iter().filter(|unit| unit.is_on(side) && !unit.is_lost()).map(row).collect();
    state.sides.iter().filter_map(|side| table(&side.name, &header, of_side(&side.id))).collect()
}

/// Its strength beside what it `first` had, and whatever else it has come by.
fn standing(unit: &Unit, first: &Unit, state: &State) -> String {
    let is_strength = |stat| state.strength_stat(unit) == Some(stat);
    let stats = unit.stats.iter().filter_map(|(stat, now)| match first.stat(stat) {
        was if is_strength(stat) && was > *now => Some(format!("{now} of {was} {}", words(stat))),
        was if is_strength(stat) || was != *now => Some(amount(*now, stat)),
        _ => None,
    });
    let traits = unit.traits.iter().filter(|(name, text)| first.traits.get(name) != Some(text));
    let traits = traits.map(|(name, text)| format!("{}: {text}", words(name)));
    stats.chain(traits).chain(unit.tags.iter().map(|tag| words(tag))).collect::<Vec<_>>().join(", ")
}
