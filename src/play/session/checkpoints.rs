//! A few states kept in memory, so that undo never folds the whole game again.

use std::collections::VecDeque;

use crate::collections::HashMap;
use crate::journal::Number;
use crate::state::State;

/// Near the head, a state is kept at every depth that is a multiple of this.
const NEAR_SPACING: u32 = 32;
/// How many entries from the head count as near.
const NEAR: usize = 256;
/// How many of those are kept.
const MOST_NEAR: usize = 32;
/// Everywhere else, a state is kept at this spacing.
const FAR_SPACING: u32 = 2048;

#[derive(Default)]
pub(super) struct Checkpoints {
    states: HashMap<Number, State>,
    /// The near ones, oldest first.
    near: VecDeque<Number>,
}

impl Checkpoints {
    pub fn get(&self, n: Number) -> Option<&State> {
        self.states.get(&n)
    }

    /// Keeps the state after entry `n`, if it falls on the spacing for its distance from the head.
    pub fn offer(&mut self, n: Number, depth: u32, from_head: usize, state: &State) {
        if depth.is_multiple_of(FAR_SPACING) {
            self.states.insert(n, state.clone());
        } else if depth.is_multiple_of(NEAR_SPACING) && from_head < NEAR {
            self.states.insert(n, state.clone());
            self.near.push_back(n);
            if self.near.len() > MOST_NEAR {
                self.near.pop_front().and_then(|oldest| self.states.remove(&oldest));
            }
        }
    }
}
