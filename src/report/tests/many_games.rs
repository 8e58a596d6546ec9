//! What must hold of every report, over a hundred games of each kind.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

use super::*;
use crate::dice::Stream;
use crate::event::{Event, Roller};
use crate::games;
use crate::journal::Number;
use crate::report::phrases::Phrasebook;
use crate::report::story::opening;
use crate::report::{Paragraph, parts, writing};
use crate::rules::Rules;
use crate::state::{State, apply};

const GAMES: u32 = 100;
const MISPRINTS: [&str; 12] = ["_", "{", "}", "  ", " ,", " .", ",.", "..", "()", "“”", "True", "False"];

fn sentences(paragraph: &str) -> impl Iterator<Item = &str> {
    paragraph.split_inclusive(['.', '!', '?']).map(str::trim).filter(|sentence| sentence.len() > 4)
}

/// Each unit's losses and recoveries, folded here without the chronicle.
fn check_bill(document: &Document, game: &TestGame, book: &Phrasebook) {
    let (mut state, mut changes) = (State::default(), HashMap::<_, [i64; 2]>::new());
    for event in game.events() {
        apply(&mut state, &event);
        if let Event::StatChanged { unit, stat, from, to, .. } = &event
            && state.turn > 0
            && state.unit(unit).and_then(|unit| state.strength_stat(unit)) == Some(stat)
        {
            changes.entry(unit.clone()).or_default()[usize::from(to > from)] += (to - from).abs();
        }
    }
    let mut expected: Vec<[i64; 4]> = Vec::new();
    for unit in state.units.iter().filter(|unit| unit.fate.as_ref().is_none_or(|fate| !book.vocabulary.ignores(fate))) {
        let [lost, recovered] = changes.get(&unit.id).copied().unwrap_or_default();
        let left = state.strength_stat(unit).map(|stat| unit.stat(stat));
        expected.extend(left.map(|left| [left + lost - recovered, lost, recovered, left]));
    }
    let mut billed = Vec::new();
    for table in blocks_of(document, Part::Bill)
        .filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
    {
        let column = |key| table.header.iter().position(|title| *title == book.vocabulary.label(key));
        let figures = |row: &Vec<String>| {
            let cell = |column: Option<usize>| row[column?].parse::<i64>().ok();
            Some([cell(Some(1))?, cell(column("lost"))?, cell(column("recovered")).unwrap_or(0), cell(column("left"))?])
        };
        let (totals, units): (Vec<_>, Vec<_>) = table.rows.iter().partition(|row| row[0] == "Total");
        let units: Vec<[i64; 4]> = units.into_iter().filter_map(figures).collect();
        for total in totals.into_iter().filter_map(figures) {
            assert_eq!([0, 1, 2, 3].map(|column| units.iter().map(|own| own[column]).sum::<i64>()), total);
        }
        billed.extend(units);
    }
    billed.sort_unstable();
    expected.sort_unstable();
    assert_eq!(billed, expected);
}

fn check_prose(document: &Document, state: &State, book: &Phrasebook) {
    let paragraphs = prose(document.blocks());
    let mut said = HashSet::new();
    for paragraph in &paragraphs {
        let all: Vec<&str> = sentences(paragraph).collect();
        all.iter().for_each(|sentence| assert!(said.insert(*sentence), "said twice: {sentence}"));
        let is_monotonous = |three: &[&str]| three.iter().all(|sentence| opening(sentence) == opening(three[0]));
        assert!(!all.windows(3).any(is_monotonous), "three open alike: {paragraph}");
        assert!(
            paragraph.ends_with(['.', '!', '?', ':', '”']) && !paragraph.starts_with(char::is_lowercase),
            "{paragraph}"
        );
    }
    let headings =
        document.sections.iter().flat_map(|section| &section.episodes).map(|episode| episode.heading.as_str());
    let is_code = |id: &&str| {
        id.contains(|c: char| c.is_ascii_digit()) && !state.units.iter().any(|unit| unit.name.contains(*id))
    };
    let ids: Vec<&str> =
        state.unit_ids().chain(state.board.rooms.iter().map(|room| room.id.as_str())).filter(is_code).collect();
    for text in paragraphs.iter().copied().chain(headings) {
        let words: Vec<&str> = text.split([' ', ',', '.', ';', ':']).collect();
        let has_slip = MISPRINTS.iter().any(|misprint| text.contains(misprint))
            || text.contains(|c| ('\u{e000}'..'\u{f000}').contains(&c))
            || words
                .windows(2)
                .any(|pair| matches!(pair, ["the", "the" | "a"] | ["a", "a" | "the"] | ["one", "men" | "turns"]));
        assert!(!has_slip, "a misprint in: {text}");
        assert!(!words.iter().any(|word| ids.contains(word)), "an id in: {text}");
    }
    let story =
        prose(blocks_of(document, Part::Battle).chain(blocks_of(document, Part::Result))).join(" ").to_lowercase();
    for unit in state.units.iter().filter(|unit| unit.fate.as_deref() == Some("destroyed")) {
        let hint = book.vocabulary.names.get(&unit.name).and_then(|hint| hint.short.as_ref().or(hint.full.as_ref()));
        let name = hint.map_or(unit.name.as_str(), String::as_str).to_lowercase();
        let name = name.trim_start_matches("the ").trim_start_matches("sergeant ").trim_start_matches("lieutenant ");
        assert!(story.contains(name), "{} is never mentioned in: {story}", unit.name);
    }
}

/// A note comes after all that was told of earlier entries, and before all that is told of later ones.
fn check_notes(document: &Document, notes: &[Number]) {
    let story: Vec<&Block> =
        [Part::Forces, Part::Battle].into_iter().flat_map(|part| blocks_of(document, part)).collect();
    for entry in notes {
        let note = format!("About {entry}.");
        let is_it = |block: &&Block| matches!(block, Block::Note { text, .. } | Block::Paragraph(Paragraph { text, .. }) if text.contains(&note));
        assert_eq!(document.blocks().filter(is_it).count(), 1, "note on {entry}");
        let is_in_opening = blocks_of(document, Part::Opening).any(|block| is_it(&block));
        let place = story.iter().position(is_it).unwrap_or(story.len());
        for (own, block) in story.iter().enumerate().filter(|(own, _)| *own != place && !is_in_opening) {
            if let Block::Paragraph(Paragraph { entries: Some(span), text, .. }) = block {
                assert!(
                    if own < place { span.start() <= entry } else { span.end() >= entry },
                    "note on {entry}, and {span:?}: {text}"
                );
            }
        }
    }
}

fn check(id: &str, seed: u32, book: &Phrasebook) {
    let mut game = TestGame::seeded(id, "", &seed.to_string(), Roller::Auto);
    game = if game.state().units.is_empty() { truth::in_shorthand(seed) } else { game.after("auto") };
    let (head, mut stream) = (game.session.head(), Stream::keyed(&["notes", &seed.to_string()]));
    let mut notes = [1 + stream.below(head), 1 + stream.below(head)].to_vec();
    notes.dedup();
    notes.iter().for_each(|entry| _ = game.play(&format!("note @{entry} About {entry}.")));
    let write = |report: &Report, book| parts::compose(&game.session, report, book, crate::report::UNWATCHED).unwrap();
    let document = write(&quick(), book);
    truth::History::of(&game, game.session.head()).check(&document);
    check_bill(&document, &game, book);
    check_prose(&document, game.state(), book);
    check_notes(&document, &notes);
    if seed.is_multiple_of(25) {
        assert_eq!(write(&quick(), book), document);
        let middle = write(&quick().at((head / 2).to_string()), book);
        check_prose(&middle, &game.session.state_at(head / 2).unwrap(), book);
        check_prose(&write(&quick().short(), book), &State::default(), book);
        // A game that is no longer registered has only the default phrases.
        let bare = Phrasebook::new(&[]).unwrap();
        check_prose(&write(&quick(), &bare), &State::default(), &bare);
    }
}

#[test]
fn every_report_is_true_whole_and_unrepeated() {
    let mut failures = Vec::new();
    for kind in games::ALL {
        let book = writing::phrasebook(&Rules::from_toml(kind.rules).unwrap(), None).unwrap();
        let fails = |seed: &u32| catch_unwind(AssertUnwindSafe(|| check(kind.id, *seed, &book))).is_err();
        failures.par_extend((0..GAMES).into_par_iter().filter(fails).map(|seed| (kind.id, seed)));
    }
    assert_eq!(failures, [], "these games and seeds failed, as printed above");
}
