//! Analysis: comparison, odds, turning points and luck. Knows nothing of terminals.

mod compare;

pub(crate) use compare::{Difference, differences};
