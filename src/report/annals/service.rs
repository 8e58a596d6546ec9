//! A service record, with its charts drawn in characters, which every format can show.

use std::collections::BTreeMap;

use super::{days, paragraph, section, table};
use crate::analysis::{DieHistory, Results, ServiceRecord};
use crate::report::{Block, Document};
use crate::text::{capitalised, counted, list};

/// In characters. It fits a phone beside four columns of figures.
const LONGEST_BAR: u32 = 10;
const MOST_UNITS: usize = 40;
const MOST_GAMES: usize = 40;
/// With fewer rolls, nothing can be said of a die.
const FEWEST_ROLLS: u32 = 30;

pub(crate) fn service_record(record: &ServiceRecord) -> Document {
    let results = [("Rules", &record.by_ruleset), ("Army", &record.by_army), ("Against", &record.by_opponent)];
    let skipped = record.skipped.iter().map(|own| format!("{}: {}", own.file, own.problem)).collect::<Vec<_>>();
    let mut sections = vec![
        section("", summary(record)),
        section("Results", results.into_iter().filter_map(|(by, groups)| results_by(by, groups)).collect()),
        section("Units", units(record)),
        section("The dice", dice(record)),
        section("Games", games(record)),
        section("Left out", Vec::from_iter((!skipped.is_empty()).then_some(Block::List(skipped)))),
    ];
    sections.retain(|section| !section.blocks.is_empty());
    let whose = record.player.as_ref().map(|player| format!(" of {player}")).unwrap_or_default();
    let byline = Some(days(record.games.iter().map(|game| game.day))).filter(|days| !days.is_empty());
    let byline = byline.unwrap_or_else(|| "No games yet".to_owned());
    Document { title: format!("Service record{whose}"), byline, sections, ..Document::default() }
}

fn summary(record: &ServiceRecord) -> Vec<Block> {
    let Results { played, won, lost, drawn, unfinished } = record.total;
    let each = [(won, "won"), (lost, "lost"), (drawn, "drawn"), (unfinished, "unfinished")];
    let each = each.into_iter().filter(|(games, _)| *games > 0).map(|(games, how)| format!("{games} {how}"));
    let method = "Your side is the one that you are named as playing, or else the first with no player named.";
    let told = paragraph(format!("{}: {}.", counted(played.into(), "game", "games"), list(each, "and")));
    if played == 0 { Vec::new() } else { vec![told, Block::Footnote(method.to_owned())] }
}

/// So much of `LONGEST_BAR`, to the nearest character.
fn bar(part: u32, whole: u32) -> String {
    let filled = (u64::from(part) * u64::from(2 * LONGEST_BAR) / u64::from(whole.max(1))).div_ceil(2) as usize;
    ["█".repeat(filled), "░".repeat(LONGEST_BAR as usize - filled)].concat()
}

fn results_by(heading: &str, groups: &BTreeMap<String, Results>) -> Option<Block> {
    let mut groups: Vec<_> = groups.iter().filter(|(name, _)| !name.is_empty()).collect();
    groups.sort_by_key(|(_, results)| std::cmp::Reverse(results.played));
    let row = |(name, own): (&String, &Results)| {
        let figures = [own.played, own.won, own.lost].map(|figure| figure.to_string());
        let finished = own.played - own.unfinished;
        let share = if finished == 0 { String::new() } else { bar(own.won, finished) };
        [name.clone()].into_iter().chain(figures).chain([share]).collect()
    };
    table("", &[heading, "Played", "Won", "Lost", "Share won"], groups.into_iter().map(row).collect())
}

fn units(record: &ServiceRecord) -> Vec<Block> {
    let mut armies = BTreeMap::<&str, Vec<Vec<String>>>::new();
    for unit in record.units.iter().take(MOST_UNITS) {
        let figures = [unit.battles, unit.kills as u32, unit.times_lost].map(|figure| figure.to_string());
        armies.entry(&unit.army).or_default().push([unit.name.to_string()].into_iter().chain(figures).collect());
    }
    let shown = armies
        .into_iter()
        .filter_map(|(army, rows)| table(army, &["Unit", "Battles", "Units killed", "Times lost"], rows));
    let rest = (record.units.len() > MOST_UNITS)
        .then(|| format!("The {MOST_UNITS} that have served longest, of {}.", record.units.len()));
    shown.chain(rest.map(Block::Footnote)).collect()
}

fn dice(record: &ServiceRecord) -> Vec<Block> {
    let tests = Some(&record.tests).filter(|tests| tests.made > 0).map(|tests| {
        let made = counted(tests.made.into(), "roll", "rolls");
        paragraph(format!(
            "Of {made} that needed a number, you made {}. Average dice would have made {:.1}.",
            tests.passed, tests.expected
        ))
    });
    tests.into_iter().chain(record.dice.iter().flat_map(die)).collect()
}

fn die(die: &DieHistory) -> impl Iterator<Item = Block> {
    let verdict = match die.score {
        _ if die.rolled < FEWEST_ROLLS => "That is too few to judge by.",
        2.0.. => "A fair die runs that high less than one time in forty.",
        ..=-2.0 => "A fair die runs that low less than one time in forty.",
        _ => "That is within what a fair die does.",
    };
    let (rolled, fair) = (counted(die.rolled.into(), "roll", "rolls"), f64::from(die.sides + 1) / 2.0);
    let told = format!("Your d{} averaged {:.2} over {rolled}, against {fair}. {verdict}", die.sides, die.average);
    let most = die.faces.iter().copied().max().unwrap_or_default();
    let rows = die
        .faces
        .iter()
        .zip(1..)
        .map(|(times, face): (_, u32)| vec![face.to_string(), times.to_string(), bar(*times, most)]);
    [paragraph(told)].into_iter().chain(table("", &["Face", "Times", "Chart"], rows.collect()))
}

fn games(record: &ServiceRecord) -> Vec<Block> {
    let rows = record.games.iter().rev().take(MOST_GAMES).map(|game| {
        vec![
            game.title.clone(),
            game.day.to_string(),
            game.army.clone(),
            game.opponent.clone(),
            capitalised(game.result.word()),
        ]
    });
    let shown = table("", &["Game", "Played", "Army", "Against", "Result"], rows.collect());
    let rest =
        (record.games.len() > MOST_GAMES).then(|| format!("The latest {MOST_GAMES}, of {}.", record.games.len()));
    shown.into_iter().chain(rest.map(Block::Footnote)).collect()
}
