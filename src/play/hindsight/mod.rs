//! Going back over a game. Each of these plans a write, which the caller may make or only look at.

mod audit;
mod correction;
mod script;
mod what_if;

pub(crate) use audit::{Audit, audit};
pub use correction::Correction;
pub(crate) use correction::CorrectionKind;
pub(crate) use script::{plan_load, script_lines};
pub(crate) use what_if::Then;
pub use what_if::WhatIf;
