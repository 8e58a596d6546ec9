//! What there is to play: the journals, the games and the commands that all games share.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Call;
use crate::api::Nothing;
use crate::diary::{Diary, FRONT_END_VERBS, NewGame, built_in_games};
use crate::error::Result;
use crate::event::Roller;
use crate::play::{VERBS, verdict};
use crate::referee::{USUAL_TAGS, USUAL_VERBS, all_orders};
use crate::report::Format;
use crate::rules::{Pairs, Rules, Setting, Value};
use crate::text::Id;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Journals {
    /// The one journal that is served, if it is not a whole folder.
    only: Option<String>,
    journals: Vec<JournalListing>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum JournalListing {
    Readable { name: String, title: String, game: String, day: NaiveDate, turn: u32, result: Option<String> },
    Unreadable { name: String, title: String, problem: String },
}

pub(in crate::api) fn list(call: &Call, _: Nothing) -> Result<Journals> {
    let describe = |name: String| match call.folder.open(&name) {
        Ok(diary) => summary(name, &diary),
        Err(error) => JournalListing::Unreadable { title: name.clone(), name, problem: error.message().to_owned() },
    };
    let journals = call.folder.names()?.into_iter().map(describe).collect();
    Ok(Journals { only: call.folder.only().map(String::from), journals })
}

fn summary(name: String, diary: &Diary) -> JournalListing {
    let state = diary.state();
    JournalListing::Readable {
        name,
        title: diary.title().to_owned(),
        game: state.rules.name.clone(),
        day: diary.day(),
        turn: state.turn,
        result: state.result.as_ref().map(|outcome| verdict(outcome, state)),
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum GameListing {
    Playable { id: String, name: String, about: String, has_cards: bool, options: Vec<GameOption> },
    Faulty { id: String, name: String, problem: String },
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct GameOption {
    name: Id,
    value: Value,
    choices: Vec<Id>,
    range: Option<(i64, i64)>,
    about: String,
}

pub(in crate::api) fn games(call: &Call, _: Nothing) -> Result<Vec<GameListing>> {
    let ids = built_in_games().map(String::from).chain(call.folder.packs()?);
    let describe = |id: String| match call.folder.game(&id).and_then(|game| game.rules()) {
        Ok(rules) => playable(id, rules),
        Err(error) => GameListing::Faulty { name: id.clone(), id, problem: error.message().to_owned() },
    };
    Ok(ids.map(describe).collect())
}

fn playable(id: String, rules: Rules) -> GameListing {
    let option = |(name, setting): (&Id, &Setting)| {
        let Setting { value, choices, range, about } = setting.clone();
        GameOption { name: name.clone(), value, choices, range, about }
    };
    let options = rules.options.iter().map(option).collect();
    GameListing::Playable { id, has_cards: !rules.decks.is_empty(), name: rules.name, about: rules.about, options }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Vocabulary {
    commands: Vec<CommandHelp>,
    /// The formats that are text.
    formats: Vec<FormatListing>,
    /// The others, which come only as a file.
    file_formats: Vec<FormatListing>,
    /// The usual verbs for what a unit does.
    actions: &'static [&'static str],
    /// The usual conditions of a unit.
    tags: &'static [&'static str],
    /// The verbs that a front end carries out itself.
    front_end_verbs: &'static [&'static str],
}

#[derive(Serialize, JsonSchema)]
struct CommandHelp {
    verb: &'static str,
    example: &'static str,
    about: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct FormatListing {
    id: &'static str,
    about: &'static str,
    /// The ending for a downloaded file, with its dot.
    ending: &'static str,
}

pub(in crate::api) fn commands(_: &Call, _: Nothing) -> Result<Vocabulary> {
    let orders = all_orders().map(|order| CommandHelp { verb: order.verb, example: order.example, about: order.about });
    let verbs = VERBS.iter().map(|verb| CommandHelp { verb: verb.verb, example: verb.example, about: verb.about });
    let formats = |is_text: bool| {
        let some = Format::ALL.iter().filter(|own| own.format.is_text() == is_text);
        some.map(|own| FormatListing { id: own.name, about: own.about, ending: own.download_ending }).collect()
    };
    Ok(Vocabulary {
        commands: orders.chain(verbs).collect(),
        formats: formats(true),
        file_formats: formats(false),
        actions: &USUAL_VERBS,
        tags: &USUAL_TAGS,
        front_end_verbs: FRONT_END_VERBS,
    })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Start {
    /// Made up by the page, and the same when it tries again.
    pub request: String,
    pub body: GameChoice,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GameChoice {
    game: String,
    title: String,
    seed: Option<String>,
    dice: Roller,
    cards: Option<Roller>,
    options: Pairs<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Started {
    /// The new journal's file name.
    name: String,
}

pub(in crate::api) fn start(call: &Call, Start { request, body }: Start) -> Result<Started> {
    let GameChoice { game, title, seed, dice, cards, options } = body;
    let game = NewGame { seed, dice, cards, ..call.folder.game(&game)? };
    let game = options.iter().fold(game, |game, (name, value)| game.option(name.as_str(), value));
    let title = if title.trim().is_empty() { game.rules()?.name } else { title.trim().to_owned() };
    Ok(Started { name: call.folder.start(&game.title(&title), &title, &request)? })
}
