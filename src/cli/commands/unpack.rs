use std::path::PathBuf;

use crate::api::{Api, Arrival};
use crate::cli::Out;
use crate::diary::Parcel;
use crate::error::{Error, Result};
use crate::host::native;
use crate::text::counted;

/// Take the games out of a zip, merging those that are there already
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary unpack games.zip games")]
pub(crate) struct Args {
    /// What `pack`, `export` or the page saved
    file: PathBuf,
    /// The folder of games, which is made if need be
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let host = native();
        let parcel = Parcel::read(&host, &self.file)?;
        host.storage().ensure_folder(&self.folder).map_err(|cause| Error::io("create", &self.folder, &cause))?;
        let arrivals = Api::new(host, &self.folder)?.receive(&parcel)?;
        for Arrival { title, name, outcome } in &arrivals {
            let name = name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
            out.wrapped(format_args!("{title}{name}: {outcome}"), "  ")?;
        }
        match arrivals.iter().filter(|arrival| arrival.name.is_none()).count() {
            0 => Ok(()),
            refused => {
                Err(Error::input(format_args!("{} left out", counted(refused as i64, "file was", "files were"))))
            }
        }
    }
}
