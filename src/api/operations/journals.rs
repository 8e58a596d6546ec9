//! What there is to play: the journals, the games and the commands that all games share.

use std::path::Path;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Call;
use crate::api::Nothing;
use crate::diary::{Diary, FRONT_END_VERBS, NewGame, built_in_games};
use crate::error::{ErrorKind, Result};
use crate::event::Roller;
use crate::play::{VERBS, verdict};
use crate::referee::{USUAL_TAGS, USUAL_VERBS, all_orders};
use crate::report::Format;
use crate::rules::{Pairs, Setting, Value, standard_deck};
use crate::text::{Id, capitalised};

#[derive(Serialize, JsonSchema)]
pub(crate) struct Journals {
    /// The one journal that is served, if it is not a whole folder.
    only: Option<String>,
    journals: Vec<JournalListing>,
    /// How many games are in the bin.
    deleted: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum JournalListing {
    Readable {
        name: String,
        title: String,
        game: String,
        /// Whether it is played by rules that wardiary knows.
        is_refereed: bool,
        sides: Vec<Id>,
        day: NaiveDate,
        turn: u32,
        result: Option<String>,
        /// Whether a campaign's earlier battle led to it.
        is_sequel: bool,
        /// Nothing can be written until it is repaired.
        is_damaged: bool,
    },
    Unreadable {
        name: String,
        title: String,
        problem: String,
        /// A repair may help.
        is_damaged: bool,
    },
}

pub(in crate::api) fn list(call: &Call, _: Nothing) -> Result<Journals> {
    let describe = |name: String| JournalListing::of(call.folder.open(&name), name);
    let journals = call.folder.names()?.into_iter().map(describe).collect();
    Ok(Journals { only: call.folder.only().map(String::from), journals, deleted: call.folder.binned().len() })
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DeletedGame {
    /// What to restore it by.
    id: String,
    journal: JournalListing,
}

pub(in crate::api) fn deleted(call: &Call, _: Nothing) -> Result<Vec<DeletedGame>> {
    let binned = call.folder.binned().into_iter();
    let open = |path: &Path| Diary::open_unaided(call.folder.host(), path);
    Ok(binned
        .map(|game| DeletedGame { journal: JournalListing::of(open(&game.path), game.name), id: game.id })
        .collect())
}

impl JournalListing {
    fn of(opened: Result<Diary>, name: String) -> Self {
        let diary = match opened {
            Ok(diary) => diary,
            Err(error) => {
                let title = capitalised(&name.trim_end_matches(".jsonl").replace(['-', '_'], " "));
                let (problem, is_damaged) = (error.message().to_owned(), error.kind() == ErrorKind::Damaged);
                return Self::Unreadable { name, title, problem, is_damaged };
            }
        };
        let state = diary.state();
        Self::Readable {
            name,
            title: diary.title().to_owned(),
            game: state.rules.name.clone(),
            is_refereed: diary.position().is_refereed(),
            sides: state.sides.iter().map(|side| side.name.clone()).collect(),
            day: diary.day(),
            turn: state.turn,
            result: state.result.as_ref().map(|outcome| verdict(outcome, state)),
            is_sequel: diary.follows_another(),
            is_damaged: diary.is_damaged(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum GameListing {
    Playable {
        id: String,
        name: String,
        about: String,
        /// Whether it comes from a file in the folder.
        is_from_file: bool,
        /// What house rules say of themselves.
        house: Vec<String>,
        has_cards: bool,
        /// Whether an ordinary pack will not do for them.
        has_special_cards: bool,
        options: Vec<GameOption>,
    },
    Faulty {
        id: String,
        name: String,
        problem: String,
    },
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
    Ok(ids.map(|id| GameListing::of(call, id)).collect())
}

impl GameListing {
    pub(super) fn of(call: &Call, id: String) -> Self {
        let ordinary: Vec<_> = standard_deck().into_iter().map(|card| card.id).collect();
        match call.folder.game(&id).and_then(|game| game.rules()) {
            Ok(rules) => Self::Playable {
                is_from_file: built_in_games().all(|built_in| built_in != id),
                id,
                has_cards: !rules.decks.is_empty(),
                has_special_cards: rules.decks.values().flatten().any(|card| !ordinary.contains(&card.id)),
                options: rules.options.iter().map(GameOption::of).collect(),
                name: rules.name,
                about: rules.about,
                house: rules.house,
            },
            Err(error) => Self::Faulty { name: id.clone(), id, problem: error.message().to_owned() },
        }
    }
}

impl GameOption {
    pub(super) fn of((name, setting): (&Id, &Setting)) -> Self {
        let Setting { value, choices, range, about } = setting.clone();
        Self { name: name.clone(), value, choices, range, about }
    }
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
    /// The day of the game, if it is typed up later.
    played: Option<NaiveDate>,
    /// An earlier battle's journal. Its survivors go on, and its rules too unless `game` names others.
    from: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Started {
    /// The new journal's file name.
    name: String,
    /// Who goes on from an earlier battle, and who does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    survivors: Option<String>,
}

pub(in crate::api) fn start(call: &Call, Start { request, body }: Start) -> Result<Started> {
    let GameChoice { game, title, seed, dice, cards, options, played, from } = body;
    let game = NewGame { seed, dice, cards, played, ..call.folder.game(&game)? };
    let mut game = options.iter().fold(game, |game, (name, value)| game.option(name.as_str(), value));
    let survivors = from.map(|last| call.folder.open(&last)?.follow_with(&mut game, last)).transpose()?;
    let title = if title.trim().is_empty() { game.rules()?.name } else { title.trim().to_owned() };
    Ok(Started { name: call.folder.start(&game.title(&title), &title, &request)?, survivors })
}
