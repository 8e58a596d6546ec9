//! The reaction cards: what a unit can react to, and what it can do about it.

use crate::error::{Error, Result};
use crate::rules::{Card, Value};
use crate::text::{Id, list};

pub(super) const REACTIONS: &str = "reactions";
pub(super) const MARKERS: &str = "markers";

/// The lines of a card. Of several, a unit answers only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trigger {
    Assaulted,
    FiredOn,
    FriendRetires,
    EnemyMoves,
    EnemyRetreats,
}

/// The columns of a card, numbered as the rules write them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quality {
    Green = 0,
    Veteran = 1,
    Crack = 2,
    Hidden = 3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Reaction {
    #[default]
    None,
    Fire,
    Advance,
    Retire,
    Rout,
    Engage,
}

pub(super) struct ReactionCard {
    pub id: Id,
    /// By trigger and quality: the result on the unit's own turn, and on the enemy's.
    cells: [[(Reaction, Reaction); 4]; 5],
}

impl Trigger {
    const ALL: [Self; 5] = [Self::Assaulted, Self::FiredOn, Self::FriendRetires, Self::EnemyMoves, Self::EnemyRetreats];

    pub fn key(self) -> &'static str {
        match self {
            Self::Assaulted => "assaulted",
            Self::FiredOn => "fired_on",
            Self::FriendRetires => "friend_retires",
            Self::EnemyMoves => "enemy_moves",
            Self::EnemyRetreats => "enemy_retreats",
        }
    }

    /// The results that it allows, and their words.
    pub fn results(self) -> (&'static [Reaction], &'static [&'static str]) {
        const ANY: [Reaction; 6] =
            [Reaction::None, Reaction::Fire, Reaction::Advance, Reaction::Retire, Reaction::Rout, Reaction::Engage];
        const TO_ASSAULT: [Reaction; 3] = [Reaction::Retire, Reaction::Rout, Reaction::Engage];
        if self == Self::Assaulted {
            (&TO_ASSAULT, &const { Reaction::words(TO_ASSAULT) })
        } else {
            (&ANY, &const { Reaction::words(ANY) })
        }
    }
}

impl Quality {
    pub fn word(self) -> &'static str {
        match self {
            Self::Green => "green",
            Self::Veteran => "veteran",
            Self::Crack => "crack",
            Self::Hidden => "hidden",
        }
    }
}

impl Reaction {
    pub const fn word(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Fire => "fire",
            Self::Advance => "advance",
            Self::Retire => "retire",
            Self::Rout => "rout",
            Self::Engage => "engage",
        }
    }

    const fn words<const COUNT: usize>(reactions: [Self; COUNT]) -> [&'static str; COUNT] {
        let mut words = [""; COUNT];
        let mut index = 0;
        while index < COUNT {
            words[index] = reactions[index].word();
            index += 1;
        }
        words
    }
}

impl ReactionCard {
    pub fn read(card: &Card) -> Result<Self> {
        let mut cells = [[Default::default(); 4]; 5];
        for trigger in Trigger::ALL {
            let (results, words) = trigger.results();
            // A hidden unit is never assaulted or fired on.
            let columns = if trigger <= Trigger::FiredOn { 3 } else { 4 };
            let wrong = || {
                let (id, line) = (&card.id, trigger.key());
                Error::input(format_args!("reaction card {id} needs {columns} results for `{line}`"))
                    .with_hint(format_args!("each is {}", list(words, "or")))
            };
            let result = |word: &str| Some(results[words.iter().position(|own| *own == word)?]);
            let cell = |cell: &Value| {
                let text = cell.as_text()?;
                let (active, inactive) = text.split_once('/').unwrap_or((text, text));
                result(active).zip(result(inactive))
            };
            let line = card.facts.get(trigger.key()).map(Value::as_list).filter(|line| line.len() == columns);
            for (own, written) in cells[trigger as usize].iter_mut().zip(line.ok_or_else(wrong)?) {
                *own = cell(written).ok_or_else(wrong)?;
            }
        }
        Ok(Self { id: card.id.clone(), cells })
    }

    pub fn result(&self, trigger: Trigger, quality: Quality, is_active: bool) -> Reaction {
        let (active, inactive) = self.cells[trigger as usize][quality as usize];
        if is_active { active } else { inactive }
    }
}
