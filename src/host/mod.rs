//! All that wardiary takes from the machine that it runs on: storage, the time and randomness.

mod memory;
#[cfg(feature = "native")]
mod native;
mod storage;
#[cfg(test)]
pub(crate) mod testing;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chrono::{DateTime, FixedOffset};

pub use memory::MemoryStorage;
#[cfg(feature = "native")]
pub(crate) use native::native;
pub use storage::{File, FileKind, Metadata, Storage};

use crate::error::{Error, Result};

pub(crate) type SharedHost = Arc<dyn Host>;

/// A computer, a browser or a test.
pub trait Host: Send + Sync {
    /// Where journals, photos and reports are kept.
    fn storage(&self) -> &dyn Storage;

    /// The local time, in whole seconds.
    fn now(&self) -> DateTime<FixedOffset>;

    /// A number for an id or a seed, which no other run on any machine is likely to draw.
    fn random(&self) -> u64;

    /// What `~` stands for in a path.
    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    /// Converts what an iPhone saves.
    fn heic_to_jpeg(&self, _heic: &[u8]) -> Result<Vec<u8>> {
        Err(unconverted_heic(NO_CONVERTER))
    }
}

impl dyn Host + '_ {
    pub(crate) fn fresh_seed(&self) -> String {
        self.random().to_string()
    }

    /// No shell has seen a line typed at the prompt, so `~` is still to be expanded.
    pub(crate) fn expanded(&self, path: &str) -> PathBuf {
        let in_home = path.strip_prefix("~/").and_then(|rest| Some(self.home_folder()?.join(rest)));
        in_home.unwrap_or_else(|| path.into())
    }
}

const NO_CONVERTER: &str = "this machine has no converter for it";

fn unconverted_heic(fault: &str) -> Error {
    Error::input(format_args!("the picture is HEIC, and {fault}")).with_hint(
        "export it as a JPEG, or install libheif or ImageMagick; \
         an iPhone takes JPEGs under Settings > Camera > Formats > Most Compatible",
    )
}

/// Locks what a panic in another thread cannot have left half changed.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
