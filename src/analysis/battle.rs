//! One game in brief, for whatever looks over many: a campaign, or a service record.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::luck::{SideLuck, luck};
use crate::dice::{Dice, Die};
use crate::error::Result;
use crate::event::{Event, Topic};
use crate::play::Session;
use crate::rules::Pairs;
use crate::state::{State, apply};
use crate::text::Id;

/// A larger die has too many faces to list.
const MOST_SIDES: u32 = 20;

pub(crate) struct Battle {
    pub title: String,
    pub day: NaiveDate,
    /// What the player calls the rules, or else the game's name.
    pub ruleset: String,
    /// When the result was given, or now if there is none.
    pub end: State,
    /// With the aftermath.
    pub after: State,
    /// By unit, the enemies that it put out of play.
    pub kills: Pairs<Vec<Id>>,
    /// By unit, the turn in which it left play.
    pub exits: Pairs<u32>,
    /// By the side that rolled, if one is named, and the die's sides: how often each face came up.
    pub faces: BTreeMap<(Option<Id>, u32), Vec<u32>>,
    pub luck: Vec<SideLuck>,
}

impl Battle {
    pub fn of(session: &Session) -> Result<Self> {
        let (header, after) = (session.journal().header(), session.state().clone());
        let mut battle = Self {
            title: session.title(&after).to_owned(),
            day: super::day_played(header, session.title(&after)).unwrap_or(header.created.date_naive()),
            ruleset: after.briefing(Topic::Ruleset, None).unwrap_or(&after.rules.name).to_owned(),
            end: State::default(),
            after,
            kills: Pairs::default(),
            exits: Pairs::default(),
            faces: BTreeMap::new(),
            luck: luck(session, session.head())?.sides,
        };
        let (mut state, mut end) = (State::default(), None);
        for entry in session.entries(session.head()) {
            let entry = entry?;
            let is_battle = state.result.is_none();
            for event in &entry.events {
                apply(&mut state, event);
                battle.count(event, &state, is_battle);
            }
            end = state.result.as_ref().and_then(|_| end.or_else(|| Some(state.clone())));
        }
        Ok(Self { end: end.unwrap_or(state), ..battle })
    }

    fn count(&mut self, event: &Event, state: &State, is_battle: bool) {
        match event {
            Event::Rolled(roll) => {
                let die = roll.dice.parse::<Dice>().map(|dice| dice.handful()).unwrap_or_default();
                // Where dice have exploded or were not written down, faces and dice cannot be paired.
                for (die, face) in die.iter().zip(&roll.faces).filter(|_| die.len() == roll.faces.len()) {
                    let Die::Sided(sides @ ..=MOST_SIDES) = *die else { continue };
                    let side = roll.side.as_ref().or_else(|| state.side_of(roll.actor.as_ref()?));
                    let counts = self.faces.entry((side.cloned(), sides)).or_insert_with(|| vec![0; sides as usize]);
                    counts.get_mut((*face as usize).wrapping_sub(1)).into_iter().for_each(|count| *count += 1);
                }
            }
            Event::UnitRemoved { unit, by, .. } if is_battle => {
                self.exits.set(unit, state.turn);
                let is_kill = |by: &&Id| {
                    state.side_of(by) != state.side_of(unit) && state.unit(unit).is_some_and(|own| own.is_lost())
                };
                by.iter().filter(is_kill).for_each(|by| self.kills.get_or_default(by).push(unit.clone()));
            }
            Event::UnitReturned { unit } if is_battle => {
                self.exits.remove(unit);
                self.kills.values_mut().for_each(|kills| kills.retain(|kill| kill != unit));
            }
            _ => {}
        }
    }

    pub fn kills_by(&self, unit: &str) -> usize {
        self.kills.get(unit).map_or(0, Vec::len)
    }

    pub fn killer_of(&self, unit: &Id) -> Option<&Id> {
        self.kills.iter().find(|(_, kills)| kills.contains(unit)).map(|(killer, _)| killer)
    }
}
