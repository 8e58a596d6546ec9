//! The cards that make up a deck.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Pairs, Value};
use crate::text::Id;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Card {
    /// What the player types, such as `9d`.
    pub id: Id,
    #[serde(default, skip_serializing_if = "Id::is_empty")]
    pub name: Id,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub copies: u16,
    /// What the card says, for the game's procedures.
    #[serde(default, skip_serializing_if = "Pairs::is_empty")]
    pub facts: Pairs<Value>,
}

fn one() -> u16 {
    1
}

fn is_one(copies: &u16) -> bool {
    *copies == 1
}

impl Card {
    pub fn new(id: impl Into<Id>, name: impl Into<Id>) -> Self {
        Self { id: id.into(), name: name.into(), copies: 1, facts: Pairs::default() }
    }

    /// Its name, or else its id.
    pub fn label(&self) -> &Id {
        if self.name.is_empty() { &self.id } else { &self.name }
    }
}

/// The 52 playing cards, from `ah` (the ace of hearts) to `ks`.
pub(crate) fn standard_deck() -> Vec<Card> {
    let ranks = "a 2 3 4 5 6 7 8 9 10 j q k".split(' ');
    let names = "ace two three four five six seven eight nine ten jack queen king".split(' ');
    let suit = |suit: &'static str| {
        let card = move |(rank, name)| Card::new(format!("{rank}{}", &suit[..1]), format!("{name} of {suit}"));
        ranks.clone().zip(names.clone()).map(card)
    };
    ["hearts", "diamonds", "clubs", "spades"].into_iter().flat_map(suit).collect()
}

/// A card as typed, in the spelling of an id: `9♦` is `9d`.
pub(crate) fn spell_suits(word: &str) -> Id {
    let letter = |c| match c {
        '♥' => 'h',
        '♦' => 'd',
        '♣' => 'c',
        '♠' => 's',
        c => c,
    };
    word.chars().map(letter).flat_map(char::to_lowercase).collect()
}
