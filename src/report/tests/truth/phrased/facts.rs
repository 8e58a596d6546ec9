//! A journal as a flat list of facts.

use crate::event::Event;
use crate::journal::Number;
use crate::play::testing::TestGame;
use crate::rules::{Pairs, Place, Value};
use crate::state::{State, apply};
use crate::text::Id;

/// A beat; or a change of stat, a move, a removal or a return, under the name of the stat, `moved`, the fate or `returned`.
#[derive(Debug, Default)]
pub(super) struct Fact {
    pub entry: Number,
    pub turn: u32,
    pub what: Id,
    pub actor: Option<Id>,
    /// A beat's target, or whoever caused a change.
    pub target: Option<Id>,
    pub is_removal: bool,
    details: Pairs<Value>,
}

impl Fact {
    /// `names` are parted by `|`.
    pub fn is(&self, names: &str) -> bool {
        names.split('|').any(|name| self.what == name)
    }

    pub fn number(&self, name: &str) -> i64 {
        self.details.get(name).and_then(Value::as_number).unwrap_or(-1)
    }

    pub fn text(&self, name: &str) -> &str {
        self.details.get(name).and_then(Value::as_text).unwrap_or_default()
    }

    pub fn has(&self, flag: &str) -> bool {
        self.details.get(flag) == Some(&Value::Flag(true))
    }

    pub fn is_of(&self, unit: &Id) -> bool {
        self.actor.as_ref() == Some(unit)
    }

    pub fn fall(&self) -> i64 {
        self.number("from") - self.number("to")
    }
}

pub(super) fn facts_of(game: &TestGame) -> Vec<Fact> {
    let (mut state, mut facts) = (State::default(), Vec::new());
    for entry in game.session.entries(game.session.head()).map(Result::unwrap) {
        for event in &entry.events {
            apply(&mut state, event);
            facts.extend(fact(event, &state).map(|fact| Fact { entry: entry.n, turn: state.turn, ..fact }));
        }
    }
    facts
}

fn fact(event: &Event, state: &State) -> Option<Fact> {
    let of = |unit: &Id, what: &str, by: &Option<Id>, details: Vec<(&str, Value)>| Fact {
        what: what.into(),
        actor: Some(unit.clone()),
        target: by.clone(),
        details: details.into_iter().map(|(name, value)| (Id::new(name), value)).collect(),
        ..Fact::default()
    };
    let named = |place: &Option<Place>| {
        let names: Vec<&str> = match place {
            Some(Place::Named(room)) => state.board.room(room).iter().map(|room| room.name.as_str()).collect(),
            Some(Place::At(point)) => state.board.terrain_at(*point).map(|terrain| terrain.name.as_str()).collect(),
            None => Vec::new(),
        };
        Value::Text(names.join("|").to_lowercase().into())
    };
    Some(match event {
        Event::Acted(beat) | Event::Happened(beat) => Fact {
            what: beat.what.clone(),
            actor: beat.actor.clone(),
            target: beat.target.clone(),
            details: beat.facts.clone(),
            ..Fact::default()
        },
        Event::StatChanged { unit, stat, from, to, by, cause } => {
            of(unit, stat, by, vec![("from", (*from).into()), ("to", (*to).into()), ("cause", cause.into())])
        }
        Event::TrackChanged { track, to, .. } => {
            Fact { actor: None, ..of(track, track, &None, vec![("to", (*to).into())]) }
        }
        Event::Moved { unit, from, to, cause, .. } => {
            of(unit, "moved", &None, vec![("from", named(from)), ("to", named(to)), ("cause", cause.into())])
        }
        Event::UnitRemoved { unit, fate, by } => Fact { is_removal: true, ..of(unit, fate, by, Vec::new()) },
        Event::UnitReturned { unit } => of(unit, "returned", &None, Vec::new()),
        _ => return None,
    })
}
