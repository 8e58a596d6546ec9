//! Plays every game and pack from what the page is given, and reads all that the page would show.

use std::path::Path;

use serde_json::Value;

use super::{GameView, LineView, RulesView};
use crate::diary::{Diary, NewGame, built_in_games, rules_source};
use crate::dice::Stream;
use crate::host::testing::test_host;
use crate::host::{Host, SharedHost};
use crate::referee::order_in_words;

const MOST_TAPS: usize = 3000;

fn start(game: &NewGame) -> Diary {
    let host: SharedHost = test_host();
    Diary::start(&host, None, &game.clone().seed("1")).unwrap().0
}

fn pack(toml: &str) -> NewGame {
    let host = test_host();
    host.storage().write(Path::new("pack.toml"), toml.as_bytes()).unwrap();
    NewGame::from_rules_read_by(crate::diary::check_rules_file, host.storage(), Path::new("pack.toml")).unwrap()
}

fn view(diary: &Diary) -> Value {
    serde_json::json!(GameView::of(diary, None).unwrap())
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map(Vec::as_slice).unwrap_or_default()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn guide(diary: &Diary) -> Vec<String> {
    let rules = serde_json::json!(RulesView::of(diary.position()));
    let passages = items(&rules["guide"]).iter().flat_map(|chapter| items(&chapter["items"])).map(|own| &own["text"]);
    passages.chain(items(&rules["terms"]).iter().map(|term| &term["meaning"])).map(|own| text(own).to_owned()).collect()
}

/// Fails on anything that is for a typist.
fn assert_plain(shown: &str, diary: &Diary) {
    let state = diary.state();
    assert!(!shown.trim().is_empty(), "{}: something is blank", state.rules.game);
    assert!(!shown.contains(['`', '_', '=', '{', '[']), "{shown}");
    let cards = state.decks.iter().flat_map(|(_, deck)| deck.cards.iter().map(|card| card.id.as_str()));
    let slots = state.decks.iter().flat_map(|(_, deck)| deck.slots.iter().map(|dealt| dealt.slot.id.as_str()));
    // A number is no id, and nor is an ordinary word, unless a unit's is followed by its verb.
    let is_code = |id: &&str| id.contains(char::is_alphabetic) && !id.chars().all(char::is_alphabetic);
    let ids: Vec<_> = state.unit_ids().chain(cards).chain(slots).filter(is_code).collect();
    let words: Vec<_> = shown.split([' ', ',', '.', ':', ';', '(', ')', '?']).collect();
    for (index, word) in words.iter().enumerate() {
        let is_on_a_marker = index > 0 && words[index - 1] == "Marker";
        assert!(!ids.contains(word) || is_on_a_marker, "`{word}` in: {shown}");
    }
    assert!(!state.units.iter().any(|unit| shown.starts_with(&format!("{} ", unit.id))), "{shown}");
}

fn pick<'a>(list: &'a Value, stream: &mut Stream) -> &'a Value {
    items(list).get(stream.below(items(list).len().max(1) as u32) as usize).unwrap_or(&Value::Null)
}

fn answer(question: &Value, diary: &Diary, stream: &mut Stream) -> String {
    let labels = items(&question["options"]).iter().map(|option| &option["label"]);
    labels.chain([&question["ask"], &question["help"]]).for_each(|shown| assert_plain(text(shown), diary));
    match text(&question["kind"]) {
        "roll" | "card" => "ok".to_owned(),
        _ if !question["default"].is_null() => "ok".to_owned(),
        _ if question["many"] == true => "none".to_owned(),
        _ if question["range"].is_array() => question["range"][0].to_string(),
        _ => text(&pick(&question["options"], stream)["word"]).to_owned(),
    }
}

/// A command from an offer's buttons, which is often against the rules.
fn compose(offer: &Value, stream: &mut Stream) -> String {
    let word = |param: &Value| match text(&param["kind"]) {
        "point" => format!("to {},{}", stream.below(12), stream.below(10)),
        _ if param["optional"] == true => String::new(),
        "share" => format!("{} 1", text(&pick(&param["choices"], stream)["word"])),
        _ => text(&pick(&param["choices"], stream)["word"]).to_owned(),
    };
    let words: Vec<_> = items(&offer["params"]).iter().map(word).collect();
    format!("{} {}", text(&offer["verb"]), words.join(" ")).trim().to_owned()
}

/// The suggestion, or now and then another command, and whether the page would warn of the end.
fn order(view: &Value, diary: &Diary, stream: &mut Stream) -> (String, bool) {
    let advice = &view["advice"];
    let mut shown = vec![&advice["now"], &advice["why"], &advice["suggestion"]["label"]];
    shown.extend(items(&advice["rows"]).iter().flat_map(|row| items(&row["keys"])).map(|key| &key["label"]));
    for offer in items(&view["offers"]) {
        shown.extend([&offer["label"], &offer["help"]]);
        for param in items(&offer["params"]) {
            shown.extend(items(&param["choices"]).iter().map(|choice| &choice["label"]).chain([&param["label"]]));
        }
    }
    shown.into_iter().for_each(|shown| assert_plain(text(shown), diary));

    let line = match pick(&pick(&advice["rows"], stream)["keys"], stream) {
        key if key.is_object() && stream.below(2) == 0 => text(&key["line"]).to_owned(),
        _ => compose(pick(&view["offers"], stream), stream),
    };
    let tried = serde_json::json!(LineView::all(std::slice::from_ref(&line), &diary.moment(None).unwrap())[0]);
    let said = ["words", "refusal", "ends"].map(|field| tried[field].as_str());
    said.into_iter().flatten().for_each(|shown| assert_plain(shown, diary));
    match said {
        [Some(_), None, None] if stream.below(5) == 0 => (line, false),
        _ => (text(&advice["suggestion"]["line"]).to_owned(), advice["suggestion"]["ends"].is_string()),
    }
}

fn play_by_touch(game: &NewGame) {
    let mut diary = start(game);
    let mut stream = Stream::keyed(&[&diary.state().rules.game]);
    guide(&diary).iter().for_each(|passage| assert_plain(passage, &diary));
    for _ in 0..MOST_TAPS {
        let view = view(&diary);
        let entry = items(&view["recent"]).last().unwrap();
        assert_plain(&format!("{} {}", text(&entry["plain"]), text(&entry["given"])), &diary);
        if view["result"].is_string() {
            return;
        }
        if view["question"].is_object() {
            let line = answer(&view["question"], &diary, &mut stream);
            diary.enter(&line).unwrap();
        } else {
            let (line, is_warned) = order(&view, &diary, &mut stream);
            let has_ended = diary.enter(&line).is_ok() && diary.state().result.is_some();
            assert!(is_warned || !has_ended, "`{line}` ended the game unannounced");
        }
    }
    panic!("{} never ended", diary.state().rules.game);
}

#[test]
fn every_game_is_played_to_its_end_in_plain_words() {
    built_in_games().skip(1).for_each(|game| play_by_touch(&NewGame::new(game)));
    for (game, option, value) in [
        ("patrol", "scenario", "own"),
        ("squads", "method", "1"),
        ("squads", "method", "2"),
        ("homeguard", "platoons", "2"),
        ("rattenkrieg", "sharing", "free"),
    ] {
        play_by_touch(&NewGame::new(game).option(option, value));
    }
}

#[test]
fn so_is_every_example_pack_with_its_guide_and_without() {
    for name in ["skirmish", "river"] {
        let mut game = pack(rules_source(name).unwrap());
        play_by_touch(&game);
        game.own_rules.as_mut().unwrap().guide = Default::default();
        play_by_touch(&game);
    }
}

#[test]
fn the_guide_follows_the_options_and_house_rules() {
    let says = |game: &NewGame, words: &str| guide(&start(game)).iter().any(|passage| passage.contains(words));
    assert!(says(&NewGame::new("patrol").option("moves", "30"), "within 30 moves"));
    assert!(says(&NewGame::new("squads"), "Six cards"));
    assert!(!says(&NewGame::new("squads").option("method", "1"), "Six cards"));

    let house = pack("game = 'patrol'\nnumbers.top_speed = 6\nguide.fetch = ['A torch.']");
    assert!(says(&house, "Move 1 to 6 inches") && says(&house, "A torch.") && !says(&house, "Six figures"));
}

#[test]
fn a_journal_from_before_guides_has_one() {
    let host: SharedHost = test_host();
    host.storage().write(Path::new("old.jsonl"), include_bytes!("../../../journals/patrol.jsonl")).unwrap();
    let diary = Diary::open_on(&host, Path::new("old.jsonl")).unwrap();
    assert!(diary.state().rules.guide.is_empty());
    assert!(guide(&diary).iter().any(|passage| passage.contains("pack of cards")));
}

#[test]
fn a_pack_with_no_guide_is_told_from_its_rules() {
    let mut game = pack(rules_source("skirmish").unwrap());
    game.own_rules.as_mut().unwrap().guide = Default::default();
    let diary = start(&game);
    for passage in [
        "Militia: Hold the well.",
        "Figures or counters for 6 units.",
        "Each side in turn plays movement and then shooting.",
    ] {
        assert!(guide(&diary).iter().any(|own| own == passage), "{passage}");
    }
    assert_eq!(view(&diary)["advice"]["now"], "Militia, movement: 3 units can still move.");
}

#[test]
fn commands_are_put_in_words_with_nothing_left_out() {
    for (game, line, words) in [
        ("patrol", "force move 9", "Move 9 inches, overruling the rules"),
        ("patrol", "card diamonds-3 behind", "Turn over diamonds, place 3, from the German side"),
        ("squads", "fire v1 s1 cover -1", "Dorn's squad fires at Keen's squad, in cover, modifier -1"),
        ("homeguard", "move 1 on", "March toward the objective, spending 1 point"),
        ("rattenkrieg", "allot mg 2 rifles 1", "Share out impulses: MG34 team 2 and Rifle team 1"),
    ] {
        let diary = start(&NewGame::new(game));
        let game = &**diary.position().game().unwrap();
        assert_eq!(order_in_words(line, game, diary.state()).as_deref(), Some(words));
        assert_eq!(order_in_words("roll d6", game, diary.state()), None);
    }
}
