//! Starting a journal.

use std::path::Path;
use std::sync::Arc;

use chrono::NaiveDate;

use super::{Draft, Reply, Session};
use crate::dice::SCHEME;
use crate::error::Result;
use crate::event::{EntryId, Event, Record, Roller};
use crate::host::SharedHost;
use crate::journal::{Batch, FORMAT_VERSION, Header, Journal, Link, MAIN};
use crate::referee::{Position, Registry, Supply};
use crate::rules::Rules;

pub(crate) struct Setup {
    pub rules: Rules,
    pub title: String,
    pub seed: String,
    pub dice: Roller,
    pub cards: Roller,
    pub played: Option<NaiveDate>,
    pub sequel: Option<Sequel>,
}

/// What a campaign's next battle has from the last, besides its forces.
#[derive(Clone, Debug)]
pub(crate) struct Sequel {
    pub follows: Link,
    /// What the player has taught and named, and need not again.
    pub habits: Vec<Record>,
}

impl Session {
    /// Starts a journal in a new file, or without a path in memory.
    pub fn create(host: &SharedHost, path: Option<&Path>, setup: Setup, registry: Registry) -> Result<(Self, Reply)> {
        let Setup { rules, title, seed, dice, cards, played, sequel } = setup;
        let (game, mut supply) = (rules.game.clone(), Supply::new(&seed));
        let (position, records) = Position::begin(Arc::new(rules), dice, cards, registry, &mut supply)?;
        let mut draft = Draft {
            branch: MAIN.into(),
            head: 0,
            position,
            supply,
            batch: Batch::after(host, 0),
            script: None,
            same_line: false,
            sentence: String::new(),
            unread: None,
            ahead: Default::default(),
            broken: Vec::new(),
        };
        draft.extend(records);
        let reply = Reply::to(&draft);
        let (follows, habits) = sequel.map(|own| (own.follows, own.habits)).unzip();
        for habit in habits.into_iter().flatten() {
            let is_about_absent_unit = |event: &Event| matches!(event, Event::KindSet { unit, .. } if draft.position.state().unit(unit).is_none());
            if !habit.events.iter().any(is_about_absent_unit) {
                let record = draft.position.add(habit);
                draft.extend([record]);
            }
        }
        let (id, created) = (EntryId(host.random()), host.now());
        let header =
            Header { wardiary: FORMAT_VERSION, id, title, game, seed, scheme: SCHEME.into(), created, played, follows };
        Ok((Self::of(Journal::create(host, path, &header, draft.batch)?, registry)?, reply))
    }
}
