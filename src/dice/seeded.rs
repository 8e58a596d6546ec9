//! Seeded rolls. Journals name this scheme, so what it rolls must never change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::Die;

pub(crate) const SCHEME: &str = "chacha8-keyed-1";

/// SHA-256 over `parts`, each preceded by its length as eight little-endian bytes.
pub(crate) fn keyed_hash(parts: &[&str]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().into()
}

/// An endless, repeatable run of dice.
pub(crate) struct Stream(ChaCha8Rng);

impl Stream {
    pub fn keyed(parts: &[&str]) -> Self {
        Self(ChaCha8Rng::from_seed(keyed_hash(parts)))
    }

    /// A number below `bound`, each equally likely: words that would favour some are thrown away.
    pub fn below(&mut self, bound: u32) -> u32 {
        let bound = bound.max(1);
        let fair_words = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.0.next_u32();
            if word < fair_words {
                return word % bound;
            }
        }
    }

    pub fn roll(&mut self, die: Die) -> i64 {
        die.face(self.below(die.sides()))
    }
}
