//! Which moment of a journal a map shows, and how much of the play before it.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Framing, Map, Stretch};
use crate::error::Result;
use crate::event::Event;
use crate::journal::Number;
use crate::play::Session;
use crate::state::State;

/// As many arrows as can be read at a glance.
const MOST_ARROWS: usize = 14;

pub(crate) struct Scene {
    pub state: State,
    events: Vec<Event>,
}

/// All of a game's maps are drawn on its latest photo of the table, which may have been taken after the game.
pub(crate) fn on_photo_of<'a>(state: &'a State, latest: &State) -> Cow<'a, State> {
    let mut state = Cow::Borrowed(state);
    if state.board.photo != latest.board.photo {
        let board = Arc::make_mut(&mut state.to_mut().board);
        (board.photo, board.size) = (latest.board.photo.clone(), board.size.or(latest.board.size));
    }
    state
}

impl Scene {
    /// The table after entry `last`, with the play since entry `since`.
    pub fn between(session: &Session, since: Number, last: Number) -> Result<Self> {
        let (tree, mut events) = (session.journal().tree(), Vec::new());
        for n in tree.back_from(last).take_while(|n| *n > since).collect::<Vec<_>>().into_iter().rev() {
            events.extend(session.journal().entry(n)?.events);
        }
        Ok(Self { state: session.state_at(last)?, events })
    }

    /// The table after entry `last`, with its turn and as many turns before it as leave the map clear.
    pub fn recent(session: &Session, last: Number) -> Result<Self> {
        const MOST_ENTRIES: usize = 2000;
        let since = session.journal().tree().back_from(last).nth(MOST_ENTRIES).unwrap_or_default();
        let mut scene = Self::between(session, since, last)?;
        let events = &scene.events;
        let starts = (0..events.len()).rev().filter(|index| matches!(events[*index], Event::TurnBegan { .. }));
        let (mut from, mut arrows) = (events.len(), 0);
        for start in starts.take(200) {
            let more = Stretch::of(&events[start..]).clutter();
            if arrows > 0 && more > MOST_ARROWS {
                break;
            }
            (from, arrows) = (start, more);
        }
        // A game that never counts turns is all one stretch, once anybody has acted.
        if scene.state.turn == 0 {
            from = events.iter().position(|event| matches!(event, Event::Acted(_))).unwrap_or(from);
        }
        scene.events.drain(..from);
        Ok(scene)
    }

    pub fn map(&self) -> Option<Map> {
        self.framed(Framing::PRINTED)
    }

    pub fn framed(&self, framing: Framing) -> Option<Map> {
        Map::framed(&self.state, &Stretch::of(&self.events), framing)
    }

    pub fn on_photo_of(self, latest: &State) -> Self {
        Self { state: on_photo_of(&self.state, latest).into_owned(), ..self }
    }

    /// "Turns 3–5", "Turn 5", "Set-up", or "Play so far" if turns are not counted.
    pub fn when(&self) -> String {
        let began = |event: &Event| if let Event::TurnBegan { turn, .. } = event { Some(*turn) } else { None };
        match (self.events.iter().find_map(began), self.state.turn) {
            (_, 0) if self.state.last_action.is_some() => "Play so far".to_owned(),
            (_, 0) => "Set-up".to_owned(),
            (Some(first), last) if first < last => format!("Turns {first}–{last}"),
            (_, last) => format!("Turn {last}"),
        }
    }
}
