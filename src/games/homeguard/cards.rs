//! What the cards of the two decks say.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::numbers::HomeGuard;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::rules::{Card, Rules};
use crate::text::Id;

pub(super) const EVENTS: &str = "event";
pub(super) const RIPOSTES: &str = "riposte";

pub(super) struct EventCard {
    pub id: Id,
    pub name: Id,
    pub kind: Kind,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Kind {
    Blank,
    /// One of the captain's own men, who can be answered back.
    Character(Effect),
    Nuisance(Effect),
    Vicar,
    Giveaway,
    Party(Party),
    Ruse(Ruse),
    Umpire,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Effect {
    pub points: i64,
    pub next_turn: i64,
    pub next_dice: Option<Dice>,
    /// The fate of an enemy who is present.
    pub enemy: Option<Id>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Party {
    pub men: Dice,
    pub unit: Id,
    pub side: Id,
    /// The kind of terrain that it guards, in place of turning up ahead.
    pub at: Option<Id>,
    /// Whether it may come as nuns.
    #[serde(default)]
    pub nuns: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ruse {
    /// What the platoon passes for.
    pub guise: Id,
    pub turns: u16,
    #[serde(default)]
    pub nuns: bool,
}

pub(super) struct Riposte {
    pub id: Id,
    pub words: Id,
    pub suits: Vec<Id>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pairing {
    #[serde(default)]
    suits: Vec<Id>,
}

pub(super) fn read(rules: &Rules) -> Result<(Vec<EventCard>, Vec<Riposte>)> {
    let event = |card: &Card| Ok(EventCard { id: card.id.clone(), name: card.label().clone(), kind: facts_of(card)? });
    let riposte = |card: &Card| {
        Ok(Riposte { id: card.id.clone(), words: card.label().clone(), suits: facts_of::<Pairing>(card)?.suits })
    };
    Ok((
        rules.deck(EVENTS)?.iter().map(event).collect::<Result<_>>()?,
        rules.deck(RIPOSTES)?.iter().map(riposte).collect::<Result<_>>()?,
    ))
}

fn facts_of<T: DeserializeOwned>(card: &Card) -> Result<T> {
    serde_json::to_value(&card.facts)
        .and_then(serde_json::from_value)
        .map_err(|cause| Error::input(format_args!("the facts of card `{}` are wrong: {cause}", card.id)))
}

impl HomeGuard {
    pub(super) fn event(&self, id: &str) -> Option<&EventCard> {
        self.events.iter().find(|card| card.id == id)
    }

    pub(super) fn ruse(&self, id: &str) -> Option<&Ruse> {
        if let Kind::Ruse(ruse) = &self.event(id)?.kind { Some(ruse) } else { None }
    }
}
