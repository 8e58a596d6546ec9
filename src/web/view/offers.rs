//! The commands that can be given now, each with the words that its parameters can take.

use serde_json::{Value, json};

use super::choice;
use crate::referee::{Game, Offer, Param, Takes};
use crate::state::State;
use crate::text::Id;

pub(super) fn offers(game: &dyn Game, state: &State) -> Value {
    let describe = |offer: &Offer| {
        let spec = game.commands().iter().find(|spec| spec.verb == offer.verb)?;
        let params: Value = spec.params.iter().map(|own| param(own, offer, state)).collect();
        Some(json!({ "verb": spec.verb, "about": spec.about, "params": params }))
    };
    game.offers(state).iter().filter_map(describe).collect()
}

fn param(param: &Param, offer: &Offer, state: &State) -> Value {
    let (takes, is_setting) =
        if let Takes::Setting(inner) = &param.takes { (&**inner, true) } else { (&param.takes, false) };
    let units = || Some(state.units.iter().filter(|unit| unit.in_play()).map(|unit| unit.id.clone()).collect());
    let (kind, words): (_, Option<Vec<Id>>) = match takes {
        Takes::Unit => ("unit", units()),
        Takes::Share => ("share", units()),
        Takes::Room => ("room", Some(state.board.rooms.iter().map(|room| room.id.clone()).collect())),
        Takes::Choice(words) => ("word", Some(words.clone())),
        Takes::Word | Takes::Setting(_) => ("word", None),
        Takes::Number(..) => ("number", None),
        Takes::Signed => ("signed", None),
        Takes::Point => ("point", None),
        Takes::Flag => ("flag", None),
    };
    let words = offer.choices.get(&param.name).or(words.as_ref());
    json!({
        "name": param.name,
        "kind": kind,
        "is_setting": is_setting,
        "optional": param.optional,
        "repeats": param.repeats,
        "range": if let Takes::Number(low, high) = takes { Some([low, high]) } else { None },
        "choices": words.map(|words| words.iter().map(|word| choice(word, state.name_of(word))).collect::<Value>()),
    })
}
