//! Starting a journal.

use std::path::Path;
use std::sync::Arc;

use chrono::NaiveDate;

use super::{Draft, Reply, Session};
use crate::dice::SCHEME;
use crate::error::Result;
use crate::event::{EntryId, Roller};
use crate::host::SharedHost;
use crate::journal::{Batch, FORMAT_VERSION, Header, Journal, MAIN};
use crate::referee::{Position, Registry, Supply};
use crate::rules::Rules;

pub(crate) struct Setup {
    pub rules: Rules,
    pub title: String,
    pub seed: String,
    pub dice: Roller,
    pub cards: Roller,
    pub played: Option<NaiveDate>,
}

impl Session {
    /// Starts a journal in a new file, or without a path in memory.
    pub fn create(host: &SharedHost, path: Option<&Path>, setup: Setup, registry: Registry) -> Result<(Self, Reply)> {
        let Setup { rules, title, seed, dice, cards, played } = setup;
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
        };
        draft.extend(records);
        let reply = Reply::to(&draft);
        let (id, created) = (EntryId(host.random()), host.now());
        let header = Header { wardiary: FORMAT_VERSION, id, title, game, seed, scheme: SCHEME.into(), created, played };
        Ok((Self::of(Journal::create(host, path, &header, draft.batch)?, registry)?, reply))
    }
}
