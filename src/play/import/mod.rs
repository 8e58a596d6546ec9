//! What comes into a game from files and from other games.
//!
//! What was read goes into the entries, so corrections and what-ifs never need the file again.

mod campaign;
mod chart;
mod recruits;
mod roster;
pub(super) mod rule_change;
mod title;

pub(crate) use campaign::{habits, muster_into};
pub(crate) use chart::add_chart;
pub(crate) use recruits::{Recruits, add_recruits};
pub(crate) use roster::{NewIds, add_roster, army, new_ids, plan_roster};
pub(super) use roster::{side_line, unit_line};
pub(crate) use rule_change::change_rules;
pub(crate) use title::retitle;

use super::session::{Draft, Reply, Session};
use crate::error::{Error, Result};
use crate::event::Record;
use crate::journal::Batch;

fn draft_between_questions(session: &Session) -> Result<Draft> {
    match &session.state().pending {
        Some(question) => Err(Error::input("that must wait until the question is answered")
            .with_detail(format_args!("the question is \"{}\"", question.text))),
        None => session.draft(session.head()),
    }
}

fn import_record(session: &Session, record: Record) -> Result<(Batch, Reply)> {
    let mut draft = draft_between_questions(session)?;
    let record = draft.position.add_checked(record)?;
    draft.extend([record]);
    let reply = Reply::to(&draft);
    Ok((draft.batch, reply))
}
