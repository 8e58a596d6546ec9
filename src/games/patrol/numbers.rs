//! The patrol's options, numbers and charts, read once from its rules.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::games::common::{choices, groups};
use crate::referee::CommandSpec;
use crate::rules::{Card, Chart, Rules, Value};
use crate::text::Id;

pub(super) struct Patrol {
    pub commands: Vec<CommandSpec>,
    pub options: Options,
    pub numbers: Numbers,
    pub overpower: Chart,
    /// What each row of that chart means.
    pub grapples: Vec<Grapple>,
    finds: Vec<Find>,
    /// The most moves that any encounter looks back over.
    pub memory_of_moves: usize,
}

/// What a card stands for.
pub(super) struct Find {
    pub card: Card,
    pub kind: Kind,
    /// The patrol's speed is the fastest of this many moves.
    pub moves: usize,
    pub is_position: bool,
    pub men: i64,
}

#[derive(Deserialize)]
pub(super) struct Options {
    pub moves: i64,
    pub fire: FireRules,
}

choices! {
    Kind { Nothing, SoftGround, CallOfNature, Mines, Sniper, Post, MachineGun, Trench, Sentry, LoneMan, Position }
    Grapple { KnockedOut, BeatenOff, Scuffle, Struggle, Down, Limp }
    FireRules { Dice, Ask }
}

groups! {
    Numbers {
        top_speed: i64, minutes_a_move: i64, soft_ground_moves: i64, take_cover_moves: i64,
        positions: Positions, detection: Detection, sniper: Sniper, sentry: Sentry, trench: Trench, alert: Alert,
        machine_gun: MachineGun, overpower: Overpower, fire: Fire, attack: Attack, policy: Policy
    }
    Positions { with_prisoner: i64, alone: i64 }
    Detection { dice: Dice, behind: i64, burdened: i64, in_spades: i64 }
    Sniper { alarm_on: i64 }
    Sentry { alarm_on: i64, first_try_fails_on: i64 }
    Trench { flare_on: i64, keep_still: i64 }
    Alert { bursts: Dice, mortars_on: i64, mortar_rounds: i64, keep_still: i64 }
    MachineGun { bursts: Dice }
    Overpower { helper: i64, most_helpers: i64, wounded: i64, unseen: i64, down: i64 }
    Fire { mine_dice: i64, hits_from: i64, saves_from: i64, killed_on: i64, mortar_reach: i64 }
    Attack { cards_a_prisoner: Dice, platoons: u8, platoon_men: i64 }
    Policy { creep: i64, card_gap: i64, band_depth: i64 }
}

impl Patrol {
    pub fn read(rules: &Rules, commands: Vec<CommandSpec>) -> Result<Self> {
        let (encounters, overpower) = (rules.chart("encounters")?, rules.chart("overpower")?.clone());
        let mut finds = Vec::new();
        for band in super::night::suits() {
            for card in rules.deck(band)? {
                finds.push(Find::read(card, encounters)?);
            }
        }
        Ok(Self {
            commands,
            options: rules.options_as()?,
            numbers: rules.numbers_as()?,
            grapples: overpower.rows.iter().map(|row| word_as(&row.name)).collect::<Result<_>>()?,
            overpower,
            memory_of_moves: finds.iter().map(|find| find.moves).max().unwrap_or_default(),
            finds,
        })
    }

    pub fn find(&self, card: &Id) -> Option<&Find> {
        self.finds.iter().find(|find| find.card.id == *card)
    }
}

impl Find {
    fn read(card: &Card, encounters: &Chart) -> Result<Self> {
        let kind = card.facts.get("kind").and_then(Value::as_text).unwrap_or_default();
        let Some([Value::Number(moves @ 0..=100), Value::Flag(is_position), ..]) =
            encounters.row_named(kind).map(|row| &row.cells[..])
        else {
            return Err(Error::input(format_args!(
                "card {} needs a row `{kind}` in the encounters chart, with its moves and position",
                card.id
            )));
        };
        let men = card.facts.get("men").and_then(Value::as_number).unwrap_or_default();
        Ok(Self { card: card.clone(), kind: word_as(kind)?, moves: *moves as usize, is_position: *is_position, men })
    }

    pub fn fact(&self, name: &str) -> Option<&str> {
        self.card.facts.get(name)?.as_text()
    }
}

fn word_as<T: DeserializeOwned>(word: &str) -> Result<T> {
    serde_json::from_value(word.into())
        .map_err(|cause| Error::input(format_args!("the rules' charts are wrong: {cause}")))
}
