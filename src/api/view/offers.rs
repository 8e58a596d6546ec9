//! The commands that can be given now, each with the words that its parameters can take.

use schemars::JsonSchema;
use serde::Serialize;

use super::Choice;
use super::advice::Teacher;
use crate::referee::{Offer, Param, Takes, without_typing};
use crate::text::Id;

#[derive(Serialize, JsonSchema)]
pub(super) struct OfferView {
    verb: Id,
    about: String,
    params: Vec<ParamView>,
    /// What its button says.
    label: String,
    /// What it does, for a player who taps.
    help: String,
    /// The warning to give first, if it ends the game or may.
    ends: Option<String>,
    /// Whether it is seldom wanted.
    is_rare: bool,
    /// For a command that moves a unit without naming it, that unit.
    mover: Option<Id>,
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
    label: String,
    /// Whether it is seldom wanted.
    is_rare: bool,
    /// Whether it says where a unit goes. A move with no such parameter loses the unit's position.
    steers: bool,
    /// Whether it is a place on a grid, and so two whole numbers.
    squares: bool,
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
    pub fn all(teacher: &Teacher) -> Vec<Self> {
        let (game, wording, state) = (teacher.game, &teacher.wording, teacher.wording.state);
        let describe = |offer: &Offer| {
            let spec = game.commands().iter().find(|spec| spec.verb == offer.verb)?;
            let params: Vec<_> = spec.params.iter().map(|param| ParamView::of(param, offer, teacher)).collect();
            let guide = wording.guide.commands.get(&spec.verb);
            let is_mover_unnamed =
                params.iter().any(|param| param.steers) && spec.params.iter().all(|param| param.takes != Takes::Unit);
            let mover = is_mover_unnamed.then(|| state.units_of(game.to_play(state)?).next()).flatten();
            let help = wording.written(guide.and_then(|own| own.help.as_ref()));
            Some(Self {
                verb: spec.verb.clone(),
                about: spec.about.to_string(),
                params,
                label: teacher.label(&spec.verb),
                help: without_typing(help.as_deref().unwrap_or(&spec.about)),
                ends: teacher.ending(&spec.verb, &spec.verb),
                is_rare: guide.is_some_and(|own| own.rare),
                mover: mover.map(|unit| unit.id.clone()),
            })
        };
        game.offers(state).iter().filter_map(describe).collect()
    }
}

impl ParamView {
    fn of(param: &Param, offer: &Offer, Teacher { wording, .. }: &Teacher) -> Self {
        let (state, guide) = (wording.state, wording.guide.param(&offer.verb, &param.name));
        let choice = |word: &Id| Choice::new(word, &wording.choice(&offer.verb, &param.name, word));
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
            choices: words.map(|words| words.iter().map(choice).collect()),
            label: wording.param_label(&offer.verb, &param.name),
            is_rare: guide.is_some_and(|own| own.rare),
            steers: guide.is_some_and(|own| own.steers),
            squares: guide.is_some_and(|own| own.squares),
        }
    }
}
