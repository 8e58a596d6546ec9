//! What there is to play: the journals, the games and the commands that all games share.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::blocking;
use crate::diary::NewGame;
use crate::event::Roller;
use crate::games;
use crate::play::{Session, VERBS, verdict};
use crate::referee::{USUAL_TAGS, USUAL_VERBS, all_orders};
use crate::report::Format;
use crate::rules::{Pairs, Rules, Setting};
use crate::text::Id;
use crate::web::failure::{Answer, Failure};
use crate::web::shelf::Shelf;

pub(super) async fn list(State(shelf): State<Arc<Shelf>>) -> Answer {
    blocking(move || {
        let describe = |name: &String| match shelf.open(name) {
            Ok(diary) => summary(name, &diary.session),
            Err(Failure(_, error)) => json!({ "name": name, "title": name, "problem": error.message() }),
        };
        let journals: Vec<Value> = shelf.names()?.iter().map(describe).collect();
        Ok(Json(json!({ "only": shelf.only(), "journals": journals })))
    })
    .await
}

fn summary(name: &str, session: &Session) -> Value {
    let (state, header) = (session.state(), session.journal().header());
    json!({
        "name": name,
        "title": session.title(state),
        "game": state.rules.name,
        "day": header.played.unwrap_or(header.created.date_naive()),
        "turn": state.turn,
        "result": state.result.as_ref().map(|outcome| verdict(outcome, state)),
    })
}

/// The built-in games, and then the rule packs and house rules in the folder.
pub(super) async fn games(State(shelf): State<Arc<Shelf>>) -> Answer {
    blocking(move || {
        let ids = games::ALL.iter().map(|kind| kind.id.to_owned()).chain(shelf.packs()?);
        let describe = |id: String| match shelf.game(&id).and_then(|game| game.rules()) {
            Ok(rules) => describe_game(&id, &rules),
            Err(error) => json!({ "id": id, "name": id, "problem": error.message() }),
        };
        Ok(Json(ids.map(describe).collect()))
    })
    .await
}

fn describe_game(id: &str, rules: &Rules) -> Value {
    let option = |(name, setting): (&Id, &Setting)| {
        let Setting { value, choices, range, about } = setting;
        json!({ "name": name, "value": value, "choices": choices, "range": range, "about": about })
    };
    json!({
        "id": id,
        "name": rules.name,
        "about": rules.about,
        "has_cards": !rules.decks.is_empty(),
        "options": rules.options.iter().map(option).collect::<Value>(),
    })
}

pub(super) async fn commands() -> Json<Value> {
    let orders = all_orders().map(|order| (order.verb, order.example, order.about));
    let commands: Vec<Value> = orders
        .chain(VERBS.iter().map(|own| (own.verb, own.example, own.about)))
        .map(|(verb, example, about)| json!({ "verb": verb, "example": example, "about": about }))
        .collect();
    let formats: Value = Format::ALL.iter().map(|own| json!({ "id": own.name, "about": own.about })).collect();
    Json(json!({ "commands": commands, "formats": formats, "actions": USUAL_VERBS, "tags": USUAL_TAGS }))
}

#[derive(Deserialize)]
pub(super) struct Request {
    request: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Start {
    game: String,
    title: String,
    seed: Option<String>,
    dice: Roller,
    cards: Option<Roller>,
    options: Pairs<String>,
}

pub(super) async fn start(
    State(shelf): State<Arc<Shelf>>,
    Query(Request { request }): Query<Request>,
    Json(Start { game, title, seed, dice, cards, options }): Json<Start>,
) -> Answer {
    blocking(move || {
        let game = NewGame { seed, dice, cards, ..shelf.game(&game)? };
        let game = options.iter().fold(game, |game, (name, value)| game.option(name.as_str(), value));
        let title = if title.trim().is_empty() { game.rules()?.name } else { title.trim().to_owned() };
        Ok(Json(json!({ "name": shelf.start(&game.title(&title), &title, &request)? })))
    })
    .await
}
