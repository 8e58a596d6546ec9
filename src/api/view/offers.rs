//! The commands that can be given now, each with the words that its parameters can take.

use schemars::JsonSchema;
use serde::Serialize;

use super::Choice;
use crate::referee::{Game, Offer, Param, Takes};
use crate::state::State;
use crate::text::Id;

#[derive(Serialize, JsonSchema)]
pub(super) struct OfferView {
    verb: Id,
    about: String,
    params: Vec<ParamView>,
}

#[derive(Serialize, JsonSchema)]
struct ParamView {
    name: Id,
    kind: ParamKind,
    /// Whether it is typed as `name=value`.
    is_setting: bool,
    optional: bool,
    repeats: bool,
    range: Option<(i64, i64)>,
    /// Its legal words, where they can be listed.
    choices: Option<Vec<Choice>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ParamKind {
    Unit,
    Share,
    Room,
    Word,
    Number,
    Signed,
    Point,
    Flag,
}

impl OfferView {
    pub fn all(game: &dyn Game, state: &State) -> Vec<Self> {
        let describe = |offer: &Offer| {
            let spec = game.commands().iter().find(|spec| spec.verb == offer.verb)?;
            let params = spec.params.iter().map(|param| ParamView::of(param, offer, state)).collect();
            Some(Self { verb: spec.verb.clone(), about: spec.about.to_string(), params })
        };
        game.offers(state).iter().filter_map(describe).collect()
    }
}

impl ParamView {
    fn of(param: &Param, offer: &Offer, state: &State) -> Self {
        let (takes, is_setting) =
            if let Takes::Setting(inner) = &param.takes { (&**inner, true) } else { (&param.takes, false) };
        let units = || Some(state.units.iter().filter(|unit| unit.in_play()).map(|unit| unit.id.clone()).collect());
        let (kind, words): (_, Option<Vec<Id>>) = match takes {
            Takes::Unit => (ParamKind::Unit, units()),
            Takes::Share => (ParamKind::Share, units()),
            Takes::Room => (ParamKind::Room, Some(state.board.rooms.iter().map(|room| room.id.clone()).collect())),
            Takes::Choice(words) => (ParamKind::Word, Some(words.clone())),
            Takes::Word | Takes::Setting(_) => (ParamKind::Word, None),
            Takes::Number(..) => (ParamKind::Number, None),
            Takes::Signed => (ParamKind::Signed, None),
            Takes::Point => (ParamKind::Point, None),
            Takes::Flag => (ParamKind::Flag, None),
        };
        let words = offer.choices.get(&param.name).or(words.as_ref());
        Self {
            name: param.name.clone(),
            kind,
            is_setting,
            optional: param.optional,
            repeats: param.repeats,
            range: if let Takes::Number(low, high) = *takes { Some((low, high)) } else { None },
            choices: words.map(|words| words.iter().map(|word| Choice::new(word, state.name_of(word))).collect()),
        }
    }
}
