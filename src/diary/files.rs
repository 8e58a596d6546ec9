//! Reading the files that players bring.

use std::path::Path;

use crate::error::{Error, Result};
use crate::games::{self, Checked};
use crate::host::Storage;
use crate::report::Phrasebook;
use crate::rules::{Fault, RulesFile};

/// The start of a file: more than any reader accepts, but never all of an endless one.
pub(crate) fn read_file(storage: &dyn Storage, path: &Path) -> Result<Vec<u8>> {
    const MOST_READ: u64 = 16 << 20;
    storage.read(path, MOST_READ).map_err(|cause| Error::io("read", path, &cause))
}

/// Reads house rules or a pack, and finds all that is wrong with them.
pub(crate) fn check_rules_file(storage: &dyn Storage, path: &Path) -> Result<Checked> {
    let file = RulesFile::new(path.display(), &read_file(storage, path)?)?;
    let mut checked = games::check(&file)?;
    if !checked.rules.phrases.is_empty()
        && let Err(cause) = Phrasebook::new(&[("the phrases", &checked.rules.phrases)])
    {
        let error = file.explain(&Fault::new("phrases", cause.message()));
        checked.errors.push(cause.details().iter().fold(error, Error::with_detail));
    }
    Ok(checked)
}
