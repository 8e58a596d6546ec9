//! Play: a typed line becomes entries. Its folders are listed from the bottom up.

/// An open journal, its branches and points, and the draft that a write is decided in.
mod session;

/// Reading a typed line, and the verbs that need the journal: notes, photos, undo and autoplay.
mod lines;

/// What comes into a game from elsewhere: charts, rosters, other rules, and the last battle's survivors.
mod import;

/// Running old commands again after a change.
mod rerun;

/// What that is for: corrections, what-ifs, loaded scripts and the audit.
mod hindsight;

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub(crate) use hindsight::{
    Attempt, Audit, CorrectionKind, Doubt, Heard, Loaded, Namesake, Script, Sentence, Taken, Then, audit, doubts_in,
    plan_load, script_lines,
};
pub use hindsight::{Correction, WhatIf};
pub(crate) use hindsight::{Deletion, Mistake, as_said, plan_deletion};
pub(crate) use import::{
    NewIds, Recruits, add_chart, add_recruits, add_roster, army, change_rules, habits, muster_into, new_ids,
    plan_roster, retitle,
};
pub(crate) use lines::{
    EpisodeEdit, Interruption, Photo, Seen, VERBS, When, add_note, add_picture, add_table_photo, as_a_note, edit_photo,
    photo_in_story, require_choices,
};
pub use rerun::{Changes, Skipped};
pub(crate) use rerun::{Ending, NewQuestion};
pub use session::Reply;
pub(crate) use session::{Aids, Sequel, Session, Setup, Turn, awaited, in_words, told, verdict};
