//! The digest: a hash of the game's state alone. docs/journal.md gives the projection.

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::{Deck, State};
use crate::rules::Unit;
use crate::text::short_hex;

impl State {
    pub fn digest(&self) -> String {
        let hex = short_hex(&Sha256::digest(self.projection().to_string()));
        hex.into_iter().map(char::from).collect()
    }

    fn projection(&self) -> Value {
        let observation = |seen: &crate::event::Answered| {
            let unit = |id: &Option<_>| id.clone().unwrap_or_default();
            (format!("{}:{}:{}", seen.key, unit(&seen.actor), unit(&seen.target)), json!(seen.answer))
        };
        let mut projection = json!({
            "game": self.rules.game,
            "options": object(self.rules.options.iter().map(|(name, setting)| (name, json!(setting.value)))),
            "turn": self.turn,
            "phase": self.phase,
            "active": self.active,
            "sides": object(self.sides.iter().map(|side| (&side.id, json!(side.name)))),
            "units": object(self.units.iter().map(|own| (&own.id, unit(own)))),
            "kinds": self.kinds,
            "players": self.players,
            "scores": self.scores,
            // Ground that nobody holds is still a fact, which a null would drop.
            "held": object(self.held.iter().map(|(name, side)| (name, side.as_ref().map_or(json!(false), |side| json!(side))))),
            "tracks": self.tracks,
            "decks": object(self.decks.iter().map(|(name, own)| (name, deck(own)))),
            "map": self.board,
            "memory": self.memory,
            "observations": object(self.observations.iter().map(observation)),
            "pending": self.pending.as_ref().map(|question| &question.key),
            "result": self.result.as_ref().map(|outcome| json!({ "over": true, "winner": outcome.winner, "allies": outcome.allies })),
        });
        drop_empty_fields(&mut projection);
        projection.sort_all_objects();
        projection
    }
}

fn object<K: ToString>(fields: impl Iterator<Item = (K, Value)>) -> Map<String, Value> {
    fields.map(|(name, value)| (name.to_string(), value)).collect()
}

fn unit(unit: &Unit) -> Value {
    let mut tags = unit.tags.clone();
    tags.sort();
    json!({
        "name": unit.name, "side": unit.side, "stats": unit.stats, "traits": unit.traits,
        "tags": tags, "place": unit.place, "fate": unit.fate,
    })
}

fn deck(deck: &Deck) -> Value {
    let mut discards: Vec<_> = deck.discards().map(|card| &card.id).collect();
    discards.sort();
    let slots = deck.slots.iter().map(|dealt| {
        let card = dealt.card.as_deref().unwrap_or("?");
        (&dealt.slot.id, json!({ "card": card, "place": dealt.slot.place }))
    });
    json!({ "left": deck.left(), "discards": discards, "slots": object(slots) })
}

/// Leaving out empty fields means that a field added later leaves old digests alone.
fn drop_empty_fields(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.retain(|_, field| {
            drop_empty_fields(field);
            ![Value::Null, json!(""), json!([]), json!({})].contains(field)
        }),
        Value::Array(items) => items.iter_mut().for_each(drop_empty_fields),
        _ => {}
    }
}
