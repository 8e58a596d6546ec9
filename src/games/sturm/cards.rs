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

/// The columns of a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quality {
    Green,
    Veteran,
    Crack,
    Hidden,
}

/// Those open to an assaulted unit come last.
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
        ["assaulted", "fired_on", "friend_retires", "enemy_moves", "enemy_retreats"][self as usize]
    }

    /// The results that it allows, and their words.
    pub fn results(self) -> (&'static [Reaction], &'static [&'static str]) {
        let first = if self == Self::Assaulted { Reaction::Retire as usize } else { 0 };
        (&Reaction::ALL[first..], &Reaction::WORDS[first..])
    }
}

impl Quality {
    pub fn word(self) -> &'static str {
        ["green", "veteran", "crack", "hidden"][self as usize]
    }
}

impl Reaction {
    const ALL: [Self; 6] = [Self::None, Self::Fire, Self::Advance, Self::Retire, Self::Rout, Self::Engage];
    const WORDS: [&str; 6] = ["none", "fire", "advance", "retire", "rout", "engage"];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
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
