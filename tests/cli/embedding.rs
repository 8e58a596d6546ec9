//! A program written for the first release, which names all of its public API. It is never edited to make it compile.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};

use serde::Serialize;
use wardiary::{
    DeckSnapshot, Diary, Error, ErrorKind, Format, NewGame, QuestionKind, QuestionSnapshot, Reply, Report, Result,
    ResultSnapshot, Snapshot, UnitSnapshot,
};

use crate::support::project_file;

const _: fn() = || {
    fn builder<T: Clone + Debug + Default + Send + Sync>() {}
    fn data<T: Clone + Debug + PartialEq + Serialize + Send + Sync>() {}
    fn word<T: Copy + Debug + Eq + Send + Sync>() {}
    fn reply<T: Clone + Debug + Display + Eq + Send + Sync>() {}
    fn error<T: Clone + std::error::Error + Send + Sync + 'static>() {}
    fn diary<T: Debug + Send>() {}
    let _ = (builder::<NewGame>, builder::<Report>, builder::<Format>, reply::<Reply>, error::<Error>, diary::<Diary>);
    let _ = data::<(Snapshot, UnitSnapshot, DeckSnapshot, QuestionSnapshot, QuestionKind, ResultSnapshot)>;
    let _ = word::<(ErrorKind, Format, QuestionKind)>;
    let _ = [ErrorKind::Input, ErrorKind::Rule, ErrorKind::Damaged, ErrorKind::Newer, ErrorKind::Io];
    let _ = [QuestionKind::Roll, QuestionKind::Card, QuestionKind::Choice, QuestionKind::Observation];
    let _ = [Format::Markdown, Format::Html, Format::Blog, Format::Text, Format::Bbcode, Format::Bgg, Format::Lonelog];
};

type ById<T> = BTreeMap<String, T>;

const _: fn(Snapshot, UnitSnapshot, QuestionSnapshot) = |game, unit, question| {
    let _: [String; 6] = [game.game, game.branch, game.digest, unit.name, question.key, question.text];
    let _: [Option<String>; 6] = [game.phase, unit.side, unit.place, unit.fate, question.dice, question.default];
    let _: (u64, u32, Option<(i64, i64)>) = (game.entry, game.turn, question.range);
    let _: ([bool; 2], [Vec<String>; 2]) = ([unit.removed, question.many], [unit.tags, question.options]);
    let _: ([ById<String>; 2], [ById<i64>; 2]) = ([game.sides, unit.traits], [game.tracks, unit.stats]);
    let _: (ById<UnitSnapshot>, Option<QuestionSnapshot>, QuestionKind) = (game.units, game.pending, question.kind);
    let _: [usize; 2] = [game.decks["fate"].left, game.decks["fate"].face_down];
    let _: Option<(Option<String>, String)> = game.result.map(|result| (result.winner, result.text));
};

#[test]
fn a_program_for_the_first_release_plays_forks_and_reports() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.jsonl");
    let game = NewGame::new("patrol").title("Wire").seed("1").auto_dice(false).auto_cards(false).option("moves", "30");
    let mut diary = Diary::create(&path, &game)?;
    let mut watcher = Diary::open(&path)?;

    diary.enter("move 3 3 2")?;
    let asked: Reply = diary.enter("card 9d")?;
    assert!(asked.text().ends_with("d10?"));
    let error = diary.enter("12").unwrap_err();
    let _: (&str, &[String], Option<&str>) = (error.message(), error.details(), error.hint());
    assert_eq!(error.kind(), ErrorKind::Input);
    diary.enter("7")?;
    diary.branch("spotted", Some(&asked.entry().to_string()))?;
    assert_eq!(diary.snapshot().pending.map(|question| question.kind), Some(QuestionKind::Roll));
    diary.switch("main")?;
    watcher.refresh()?;
    assert_eq!((watcher.snapshot(), watcher.warnings()), (diary.snapshot_at("main")?, Vec::<String>::new()));

    let report = Report::new().at("main").format(Format::Markdown).short().with_rolls().without_simulation();
    assert!(diary.report(&report.clone().phrases(""))?.starts_with("# Wire"));
    let page = folder.path().join("night.html");
    assert_eq!(diary.save_report(&report.format(Format::Html).template("Mine"), &page)?, Vec::<String>::new());
    assert_eq!(std::fs::read_to_string(page).unwrap().trim(), "Mine");

    let pack = NewGame::from_rules_file(project_file("packs/river.toml"))?;
    assert_eq!(Diary::in_memory(&pack)?.snapshot().game, "river");
    Ok(())
}
