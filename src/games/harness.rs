//! Plays every registered game at random, under every option, and checks what must always hold.

use super::{ALL, build};
use crate::dice::Stream;
use crate::error::ErrorKind;
use crate::event::{Event, Question, QuestionKind, Role, Roller};
use crate::play::Session;
use crate::play::testing::TestGame;
use crate::referee::{CommandSpec, Game, Offer, Spare, Supply, Takes, play_out};
use crate::rules::{Rules, Value};
use crate::state::{State, apply};

/// More inputs than any game needs, so that reaching it means a dead end or an endless chain.
const MOST_INPUTS: usize = 20_000;

/// Each game with its defaults, and then with each other value of each option.
fn variants() -> Vec<(&'static str, String)> {
    let mut variants = Vec::new();
    for kind in ALL {
        let rules = Rules::from_toml(kind.rules).unwrap();
        if build(&rules).unwrap().commands().is_empty() {
            continue;
        }
        variants.push((kind.id, String::new()));
        for (name, setting) in rules.options.iter() {
            let values: Vec<Value> = match (&setting.value, setting.range) {
                (Value::Flag(flag), _) => vec![(!flag).into()],
                (Value::Number(_), Some((low, high))) if high - low < 4 => (low..=high).map(Value::from).collect(),
                (Value::Number(_), Some((low, _))) => vec![low.into()],
                _ => setting.choices.iter().map(Value::from).collect(),
            };
            variants.extend(
                values
                    .iter()
                    .filter(|value| **value != setting.value)
                    .map(|value| (kind.id, format!("{name}={value}"))),
            );
        }
    }
    // A scenario without units waits for the player's own.
    variants.retain(|(game, options)| !TestGame::new(game, options).state().units.is_empty());
    variants
}

fn pick<T: Clone>(stream: &mut Stream, items: &[T]) -> Option<T> {
    items.get(stream.below(items.len() as u32) as usize).cloned()
}

fn random_answer(question: &Question, stream: &mut Stream) -> String {
    match (question.kind, question.range) {
        (QuestionKind::Roll, _) if stream.below(20) == 0 => "?".to_owned(),
        (QuestionKind::Roll, _) => "ok".to_owned(),
        (_, Some((low, high))) => (low + i64::from(stream.below((high - low + 1).min(40) as u32))).to_string(),
        _ if question.many => question.options.iter().filter(|_| stream.below(3) == 0).collect::<Value>().to_string(),
        _ => pick(stream, &question.options).expect("a question can be answered").to_string(),
    }
}

/// A line that fits the command's shape, and is often against the rules.
fn random_command(spec: &CommandSpec, offer: Option<&Offer>, state: &State, stream: &mut Stream) -> String {
    let units: Vec<_> = state.unit_ids().collect();
    let rooms: Vec<_> = state.board.rooms.iter().map(|room| room.id.as_str()).collect();
    let mut line = spec.verb.to_string();
    for param in &spec.params {
        let offered = offer.and_then(|offer| offer.choices.get(&param.name)).filter(|_| stream.below(4) > 0);
        let word = match (&param.takes, offered.and_then(|choices| pick(stream, choices))) {
            _ if param.optional && stream.below(2) == 0 => continue,
            (Takes::Share, unit) => {
                format!("{} {}", unit.as_deref().or(pick(stream, &units)).unwrap_or_default(), stream.below(4))
            }
            (Takes::Setting(_), _) => format!("{}={}", param.name, stream.below(4)),
            (Takes::Flag, _) => param.name.to_string(),
            (_, Some(choice)) => choice.to_string(),
            (Takes::Unit | Takes::Word, _) => pick(stream, &units).unwrap_or_default().to_owned(),
            (Takes::Room, _) => pick(stream, &rooms).unwrap_or_default().to_owned(),
            (Takes::Choice(choices), _) => pick(stream, choices).unwrap_or_default().to_string(),
            (Takes::Number(low, _), _) => (low + i64::from(stream.below(6))).to_string(),
            (Takes::Signed, _) => format!("{:+}", i64::from(stream.below(7)) - 3),
            (Takes::Point, _) => format!("to {},{}", stream.below(36), stream.below(36)),
        };
        line = format!("{line} {word}");
    }
    line
}

fn check_cards(start: &State, now: &State) {
    for (name, deck) in now.decks.iter().filter(|(name, _)| start.decks.get(name).is_some()) {
        let whole: usize = deck.cards.iter().map(|card| usize::from(card.copies)).sum();
        assert_eq!(deck.left() + deck.discards().count() + deck.slots.len(), whole, "cards of {name}");
    }
}

fn check_beats(game: &str, table: &TestGame) {
    let kind = super::with_id(game).unwrap();
    let lists = |names: &str, name: &str| names.split_whitespace().any(|own| own == name);
    for event in table.events() {
        let (Event::Acted(beat) | Event::Happened(beat)) = event else { continue };
        let is_listed = lists(kind.beats, &beat.what) && beat.facts.iter().all(|(fact, _)| lists(kind.facts, fact));
        assert!(is_listed, "the `beats` or `facts` of {game} lack something of {beat:?}");
    }
}

/// One input a line, so that every procedure pauses and resumes at every question.
fn play_at_random(game: &str, options: &str, seed: u32) -> TestGame {
    let mut stream = Stream::keyed(&[game, options, &seed.to_string()]);
    let mut table = TestGame::seeded(game, options, &seed.to_string(), Roller::Table);
    let rules: std::sync::Arc<dyn Game> = table.session.position().game().unwrap().clone();
    let mut start = None;
    for _ in 0..MOST_INPUTS {
        let state = table.state().clone();
        if let Some(question) = &state.pending {
            let answer = random_answer(question, &mut stream);
            // An answer can break a rule too; then the question is still there to be answered.
            if let Err(error) = table.session.enter(&answer) {
                assert_eq!(error.kind(), ErrorKind::Rule, "{game} {options} {seed}: `{answer}`: {error}");
            }
            continue;
        }
        let start = start.get_or_insert_with(|| state.clone());
        check_cards(start, &state);
        rules.check(start, &state);
        if state.result.is_some() {
            check_beats(game, &table);
            return table;
        }
        let offers = rules.offers(&state);
        assert!(!offers.is_empty(), "{game} {options} {seed}: nothing is offered");
        if stream.below(5) == 0 {
            let spec = pick(&mut stream, rules.commands()).unwrap();
            let line = random_command(&spec, offers.iter().find(|offer| offer.verb == spec.verb), &state, &mut stream);
            if table.session.enter(&line).is_err() {
                assert_eq!(*table.state(), state, "`{line}` was refused but changed the state");
            }
        } else {
            let command = rules.policy(&state).unwrap_or_else(|| panic!("{game} {options} {seed}: a dead end"));
            table.play(&command.to_string());
        }
    }
    panic!("{game} {options} {seed}: the game never ended");
}

/// Runs each command again with all its answers to hand, so that nothing pauses.
fn unbroken(session: &Session) -> State {
    let start = session.start_of(session.head());
    let mut records = session.entries(session.head()).map(Result::unwrap).filter(|entry| entry.n > start).peekable();
    let mut from = start;
    while let Some(entry) = records.next_if(|entry| entry.answers.is_some()) {
        from = entry.n;
    }
    let mut position = session.position_at(from).unwrap();
    while let Some(command) = records.next().map(crate::journal::Entry::into_record) {
        let (mut supply, mut asked) = (Supply::new("unused"), command.question().cloned());
        while let Some(answer) =
            records.next_if(|entry| entry.answers.is_some()).map(crate::journal::Entry::into_record)
        {
            assert!(matches!(answer.role, Role::Answer(_)));
            let question = std::mem::replace(&mut asked, answer.question().cloned()).unwrap();
            supply.spares.push(Spare {
                question,
                input: Some(answer.input),
                source: answer.source,
                was: None,
                stale: false,
            });
        }
        position.take(&position.read_stored(&command.input).unwrap(), &mut supply).unwrap();
    }
    position.state().clone()
}

#[test]
fn every_game_survives_random_play() {
    for (game, options) in variants() {
        for seed in 0..if options.is_empty() { 4 } else { 1 } {
            let table = play_at_random(game, &options, seed);
            let mut folded = State::default();
            table.events().iter().for_each(|event| apply(&mut folded, event));
            assert_eq!(folded, *table.state(), "{game} {options} {seed}: the fold");
            assert_eq!(unbroken(&table.session), folded, "{game} {options} {seed}: pausing");
        }
    }
}

#[test]
fn every_policy_finishes_its_games_within_the_rules() {
    for (game, options) in variants() {
        let table = TestGame::seeded(game, &options, "1", Roller::Auto);
        let mut position = table.session.position().clone();
        if position.state().pending.is_some() {
            let everything = &mut Supply { autoplay: crate::referee::Autoplay::Everything, ..Supply::new("1") };
            position.autoplay(everything).unwrap();
        }
        let rules = position.game().unwrap();
        for seed in 0..20 {
            let mut state = position.state().clone();
            let played = play_out(&**rules, &mut state, &mut Stream::keyed(&[&seed.to_string()]), MOST_INPUTS);
            played.unwrap_or_else(|error| panic!("{game} {options} {seed}: {error}"));
            assert!(state.result.is_some(), "{game} {options} {seed}: unfinished");
            check_cards(position.state(), &state);
            rules.check(position.state(), &state);
        }
    }
}
