//! A game as the page wants it: everything named and in order, so that the page needs no rules.

mod offers;
mod question;
mod report;
mod rules;
mod story;

use serde_json::{Value, json};

pub(super) use report::report;
pub(super) use rules::rules;
pub(super) use story::story;

use crate::analysis::Trial;
use crate::error::Result;
use crate::event::Topic;
use crate::journal::{Branch, Number};
use crate::play::{Session, verdict};
use crate::rules::{Side, Unit};
use crate::state::State;

/// The entries that come with every view.
const RECENT: usize = 12;

/// The game just after entry `n`.
pub(super) fn game(session: &Session, n: Number) -> Result<Value> {
    let (position, branch, tree) = (session.position_at(n)?, session.branch()?, session.journal().tree());
    let (state, game) = (position.state(), position.game().ok());
    let side = |side: &Side| {
        let objective = state.briefing(Topic::Objective, Some(&side.id));
        json!({ "id": side.id, "name": side.name, "objective": objective })
    };
    let units = state.units.iter().zip(state.mustered.iter()).map(|(now, first)| unit(now, first, state));
    let face_down = state
        .decks
        .iter()
        .flat_map(|(deck, cards)| cards.face_down().map(move |dealt| json!({ "id": dealt.slot.id, "deck": deck })));
    Ok(json!({
        "latest": session.latest(),
        "written": tree.last(),
        "entry": n,
        "digest": state.digest(),
        "title": session.title(state),
        "game": state.rules.name,
        "intro": state.briefing(Topic::Intro, None),
        "warnings": session.journal().faults().warnings(),
        "branch": branch.name,
        "branches": tree.branches().iter().map(|branch| describe_branch(session, branch)).collect::<Value>(),
        "can_undo": tree.undo_target(branch).is_some(),
        "can_redo": branch.redo_target().is_some(),
        "can_autoplay": state.result.is_none() && Trial::new(position.clone(), "").is_ok(),
        "turn": state.turn,
        "phase": state.phase,
        "dice": state.dice,
        "cards": state.cards,
        "status": game.map(|game| game.status(state)),
        "result": state.result.as_ref().map(|outcome| verdict(outcome, state)),
        "question": state.pending.as_deref().map(|pending| question::question(pending, state)),
        "is_refereed": game.is_some_and(|game| !game.commands().is_empty()),
        "offers": game.filter(|_| state.pending.is_none()).map_or(json!([]), |game| offers::offers(&**game, state)),
        "sides": state.sides.iter().map(side).collect::<Value>(),
        "units": units.collect::<Value>(),
        "tracks": state.tracks.iter().collect::<Vec<_>>(),
        "decks": state.decks.iter().map(|(name, deck)| json!([name, deck.left()])).collect::<Value>(),
        "charts": state.rules.charts.names().collect::<Vec<_>>(),
        "face_down": face_down.collect::<Value>(),
        "used_verbs": state.wording.verbs,
        "used_tags": state.wording.tags,
        "recent": story(session, n, RECENT)?,
    }))
}

fn unit(unit: &Unit, mustered: &Unit, state: &State) -> Value {
    let strength = |stat: &str| json!({ "stat": stat, "now": unit.stat(stat), "full": mustered.stat(stat) });
    json!({
        "id": unit.id,
        "name": unit.name,
        "side": unit.side,
        "stats": unit.stats.iter().collect::<Vec<_>>(),
        "traits": unit.traits.iter().collect::<Vec<_>>(),
        "tags": unit.tags,
        "place": unit.place.as_ref().map(|place| state.name_of(&place.to_string()).to_owned()),
        "fate": unit.fate,
        "strength": state.strength_stat(unit).map(|stat| strength(stat)),
    })
}

fn describe_branch(session: &Session, branch: &Branch) -> Value {
    let parts_at = branch.whatif_of.map(|source| session.journal().tree().fork_of(source, branch.head));
    json!({ "name": branch.name, "whatif_after": parts_at })
}

/// A word that can be tapped, and what its button says.
fn choice(word: &str, label: &str) -> Value {
    json!({ "word": word, "label": label })
}
