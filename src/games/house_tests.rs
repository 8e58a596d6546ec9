//! Whatever is done to a built-in game's rules, they are either refused or safe to play.

use serde_json::{Value as Json, json};

use super::{ALL, build, check};
use crate::dice::Stream;
use crate::event::Roller;
use crate::referee::{Autoplay, Position, Supply, play_out};
use crate::rules::{Rules, RulesFile};

fn errors(text: &str) -> Vec<String> {
    let checked = RulesFile::new("h.toml", text.as_bytes()).and_then(|file| check(&file));
    checked.map_or_else(|error| vec![error], |checked| checked.errors).iter().map(ToString::to_string).collect()
}

#[test]
fn a_mistake_is_shown_where_it_is() {
    for (edit, message, marked) in [
        ("[numbers]\nmove_inches = 99999999999", "from 0 to 1000", "^^^^^^^^^^^"),
        ("[numbers]\nmorale.levle = 70", "did you mean `level`?", "^^"),
        ("[numbers]\nmorale.level = \"high\"", "same kind", "^^^^^^"),
        ("[numbers]\nfire.dice = \"500d6\"", "too much", "^^^^^^^"),
        ("[options]\nmethod = { value = 4, range = [1, 9] }", "1 to 3", "^"),
        ("[charts.effect]\nrows = [{ roll = \"9-1\" }]", "not a range", "^^^^^"),
        ("[charts.effect]\nrow = []", "unknown field", "^^^"),
    ] {
        let found = errors(&format!("game = \"squads\"\n{edit}"));
        let expected = |error: &String| error.starts_with("h.toml:3: ") && error.contains(message);
        assert!(
            found.len() == 1 && expected(&found[0]) && found[0].ends_with(&format!(" {marked}")),
            "{edit}: {found:?}"
        );
    }
}

#[test]
fn a_file_need_hold_only_its_changes() {
    let file = RulesFile::new("h.toml", b"game = \"squads\"\nnumbers.morale.level = 70").unwrap();
    let mut expected = Rules::from_toml(super::named("squads").unwrap().rules).unwrap();
    expected.numbers["morale"]["level"] = json!(70);
    assert_eq!(check(&file).unwrap().rules, expected);
}

/// Each way of pushing one value within `json` to an extreme.
fn edits(json: &Json, pointer: &str, found: &mut Vec<(String, Json)>) {
    let extremes = match json {
        Json::Number(_) => vec![json!(0), json!(1000), json!(-1000)],
        Json::String(text) if text.parse::<crate::dice::Dice>().is_ok() => {
            vec![json!("d6-9"), json!("100d10"), json!("0")]
        }
        Json::Array(items) => vec![json!([]), json!(items.iter().take(1).collect::<Vec<_>>())],
        _ => Vec::new(),
    };
    found.extend(extremes.into_iter().filter(|extreme| extreme != json).map(|extreme| (pointer.to_owned(), extreme)));
    let items = json.as_array().into_iter().flatten().enumerate().take(3).map(|(at, item)| (at.to_string(), item));
    for (key, inner) in items.chain(json.as_object().into_iter().flatten().map(|(key, inner)| (key.clone(), inner))) {
        edits(inner, &format!("{pointer}/{key}"), found);
    }
}

/// Plays a game by these rules, unless they are refused. A refusal during play is fine too.
fn is_played(rules: Json) -> bool {
    let Ok(rules) = serde_json::from_value::<Rules>(rules) else { return false };
    let supply = &mut Supply { autoplay: Autoplay::Everything, ..Supply::new("1") };
    let Ok((mut position, _)) = Position::begin(rules.into(), Roller::Auto, Roller::Auto, build, supply) else {
        return false;
    };
    // Only when commands are recorded are their questions and replies worded.
    _ = (0..10).try_for_each(|_| position.autoplay(supply).map(drop));
    let (game, mut state) = (position.game().unwrap(), position.state().clone());
    _ = (game.offers(&state), game.status(&state));
    _ = play_out(&**game, &mut state, &mut Stream::keyed(&["edited"]), 500);
    true
}

/// Tries every `stride`th edit, and says how many were accepted.
fn play_edited(stride: usize) -> usize {
    let (mut accepted, mut panicked) = (0, Vec::new());
    for kind in ALL {
        let original = serde_json::to_value(Rules::from_toml(kind.rules).unwrap()).unwrap();
        let mut all = Vec::new();
        for part in ["numbers", "charts", "decks", "scenarios"] {
            edits(&original[part], &format!("/{part}"), &mut all);
        }
        for (pointer, extreme) in all.into_iter().step_by(stride) {
            let (mut edited, edit) = (original.clone(), format!("{} {pointer} = {extreme}", kind.id));
            println!("{edit}");
            *edited.pointer_mut(&pointer).unwrap() = extreme;
            match std::panic::catch_unwind(|| is_played(edited)) {
                Ok(is_played) => accepted += usize::from(is_played),
                Err(_) => panicked.push(edit),
            }
        }
    }
    assert!(panicked.is_empty(), "{panicked:#?}");
    accepted
}

#[test]
fn a_sample_of_extreme_edits_causes_no_panic() {
    assert!(play_edited(41) > 20);
}

#[test]
#[ignore = "slow; run it after changing what a game does with its numbers"]
fn no_extreme_edit_causes_a_panic() {
    assert!(play_edited(1) > 500);
}
