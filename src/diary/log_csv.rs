//! Entries as rows of CSV, for a spreadsheet.

use super::{Diary, LogFilter, Logged};
use crate::error::Result;
use crate::event::{Event, Rolled};
use crate::journal::Entry;
use crate::play::told;
use crate::state::State;
use crate::text::csv_row;

pub(crate) const HEADER: &str =
    "entry,turn,branch,time,input,source,actor,target,for,dice,faces,total,need,chance,outcome,said";

impl Diary {
    /// The current branch without its memos, or else every entry in the file.
    pub(crate) fn log_as_csv(&self, is_whole: bool) -> Result<String> {
        let (state, log) = self.log(LogFilter { at: None, turn: None, unit: None, all: is_whole })?;
        let mut table = format!("{HEADER}\n");
        for logged in log {
            let Logged { entry, turn, .. } = logged?;
            if is_whole || !has_memo(&entry) {
                table += &row(&entry, turn, &state)?;
                table.push('\n');
            }
        }
        Ok(table)
    }
}

pub(crate) fn has_memo(entry: &Entry) -> bool {
    entry.events.iter().any(|event| matches!(event, Event::Noted { private: true, .. }))
}

pub(crate) fn row(entry: &Entry, turn: u32, state: &State) -> Result<String> {
    let rerolled = entry.events.iter().filter(|event| matches!(event, Event::Rerolled(_)));
    let about = rerolled.chain(&entry.events).find_map(|event| match event {
        Event::Rolled(roll) => Some((**roll).clone()),
        Event::Rerolled(again) => Some(again.now.clone()),
        Event::Acted(beat) => Some(Rolled {
            key: beat.as_test().map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(&beat.what).into(),
            actor: if beat.partners().count() > 0 {
                Some(state.names_of(beat.actors()).into())
            } else {
                beat.actor.clone()
            },
            target: beat.target.clone(),
            outcome: beat.as_test().map(|(_, outcome)| outcome.into()),
            ..Rolled::default()
        }),
        Event::Scored { side, to, reason, .. } => {
            let outcome = Some(reason.into());
            Some(Rolled {
                key: "score".into(),
                actor: Some(side.clone()),
                total: Some(*to),
                outcome,
                ..Rolled::default()
            })
        }
        Event::CardTurned(card) => {
            let (key, actor, outcome) = (card.key.clone(), card.actor.clone(), Some(card.name.clone()));
            Some(Rolled { key, actor, outcome, ..Rolled::default() })
        }
        _ => None,
    });
    let Rolled { key, actor, target, dice, faces, total, need, chance, outcome, .. } = about.unwrap_or_default();
    let name = |id: Option<crate::text::Id>| id.map(|id| state.name_of(&id).to_owned()).unwrap_or_default();
    // A spreadsheet would take 7/10 for a date.
    let chance = chance.and_then(|chance| chance.parse::<crate::dice::Chance>().ok());
    let cells = [
        entry.n.to_string(),
        turn.to_string(),
        entry.branch.to_string(),
        entry.at.to_string(),
        entry.input.clone(),
        format!("{:?}", entry.source).to_lowercase(),
        name(actor),
        name(target),
        key.to_string(),
        dice.to_string(),
        faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" "),
        total.map(|total| total.to_string()).unwrap_or_default(),
        need.unwrap_or_default().to_string(),
        chance.map(|chance| format!("{:.4}", chance.approximately())).unwrap_or_default(),
        outcome.unwrap_or_default().to_string(),
        told(entry, state),
    ];
    csv_row(cells.each_ref().map(String::as_str))
}
