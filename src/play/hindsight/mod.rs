//! Going back over a game. Each of these plans a write, which the caller may make or only look at.

mod audit;
mod correction;
mod deletion;
mod scenario_unit;
mod script;
mod typing_up;
mod what_if;
mod wording;

pub(crate) use audit::{Audit, audit};
pub use correction::Correction;
pub(crate) use correction::{Attempt, CorrectionKind};
pub(crate) use deletion::{Deletion, Mistake, plan_deletion};
pub(crate) use script::{Loaded, doubts_in, plan_load, script_lines};
pub(crate) use typing_up::{Doubt, Heard, Namesake, Script, Sentence, Taken};
pub(crate) use what_if::Then;
pub use what_if::WhatIf;
pub(crate) use wording::as_said;
