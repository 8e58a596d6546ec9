//! A computer: its disk, its clock and its randomness.

mod disk;
mod heic;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset, Local, SubsecRound};

use super::{Host, SharedHost, Storage};
use crate::error::Result;

struct Native;

pub(crate) fn native() -> SharedHost {
    Arc::new(Native)
}

impl Host for Native {
    fn storage(&self) -> &dyn Storage {
        &disk::Disk
    }

    fn now(&self) -> DateTime<FixedOffset> {
        Local::now().trunc_subsecs(0).into()
    }

    /// The standard library keys this hasher from the system, with no system call for each number.
    fn random(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn home_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn heic_to_jpeg(&self, heic: &[u8]) -> Result<Vec<u8>> {
        heic::to_jpeg(heic)
    }
}
