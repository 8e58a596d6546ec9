//! Units that are described field by field, as in a form, so that no word can be taken for another part.

use super::draft_between_questions;
use super::roster::{side_line, taken_ids, unit_line};
use crate::error::{Error, Result};
use crate::play::session::{Reply, Session};
use crate::rules::import::{side_id, slug, unique, unit_id};
use crate::rules::{Side, Unit};
use crate::state::State;
use crate::text::{Id, excerpt, one_line, with_plain_minus};

const MOST_STATS: usize = 50;

/// Some units that are alike.
pub(crate) struct Recruits {
    pub name: String,
    /// The name of a side, which is added if it is new.
    pub side: String,
    pub count: u32,
    /// What losses come off, such as men or hull, and how much of it each has.
    pub strength: Option<(String, u32)>,
    pub stats: Vec<(String, String)>,
}

/// One `undo` takes them back, with their side if that is new. `reserved` are words that no unit may be called.
pub(crate) fn add_recruits(session: &mut Session, recruits: &Recruits, reserved: &[&str]) -> Result<Reply> {
    session.write(|session| {
        let mut draft = draft_between_questions(session)?;
        for line in recruits.lines(session.state(), &taken_ids(session, reserved))? {
            let line = draft.position.read_stored(&line)?;
            draft.take(&line)?;
        }
        let (name, count) = (one_line(&recruits.name), recruits.count);
        let added = if count == 1 { name } else { format!("{count} × {name}") };
        Ok((draft.batch, Reply::new(draft.head, format!("Added {added}."))))
    })
}

impl Recruits {
    fn lines(&self, state: &State, taken: &[&str]) -> Result<Vec<String>> {
        let (name, side_name) = (one_line(&self.name), one_line(&self.side));
        if name.is_empty() || side_name.is_empty() {
            return Err(Error::input("a unit needs a name and a side"));
        }
        if self.stats.len() > MOST_STATS {
            return Err(Error::input(format_args!("a unit can be given at most {MOST_STATS} stats at once")));
        }
        let mut lines = Vec::new();
        let known = state.sides.iter().find(|side| side.name.to_lowercase() == side_name.to_lowercase());
        let side = known.map(|side| side.id.clone()).unwrap_or_else(|| {
            let id = unique(&side_id(&side_name), |id| state.side(id).is_some() || state.unit(id).is_some());
            lines.push(side_line(&Side { id: id.clone(), name: side_name.into() }));
            id
        });
        // Several are numbered, and get free ids by that.
        let is_taken = |id: &str| self.count == 1 && (taken.contains(&id) || id == side || state.side(id).is_some());
        let mut unit = Unit { id: unit_id(&name, is_taken), name: name.into(), side: Some(side), ..Unit::default() };
        if let Some((stat, amount)) = &self.strength {
            let stat = give_stat(&mut unit, stat, &amount.to_string())?;
            if !state.strength_stats().any(|own| own == stat) {
                lines.push(format!("stat {stat} losses"));
            }
        }
        for (stat, value) in &self.stats {
            give_stat(&mut unit, stat, value)?;
        }
        let copies = if self.count == 1 { String::new() } else { format!(" x{}", self.count) };
        lines.push(format!("{}{copies}", unit_line(&unit)));
        Ok(lines)
    }
}

fn give_stat(unit: &mut Unit, name: &str, value: &str) -> Result<Id> {
    let (stat, value) = (slug(name, ""), one_line(value));
    let refuse = |why: &str| Err(Error::input(format_args!("the stat \"{}\" {why}", excerpt(name.trim()))));
    if !stat.contains(char::is_alphabetic) {
        return refuse("needs a letter in its name");
    }
    if stat == "side" || unit.stats.get(&stat).is_some() || unit.traits.get(&stat).is_some() {
        return refuse("is given twice");
    }
    if value.is_empty() {
        return refuse("has no value");
    }
    match with_plain_minus(&value).parse() {
        Ok(number) => unit.stats.set(&stat, number),
        Err(_) => unit.traits.set(&stat, value.into()),
    }
    Ok(stat)
}
