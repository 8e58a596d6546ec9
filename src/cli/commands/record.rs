use std::path::PathBuf;

use super::report::Destination;
use crate::cli::Out;
use crate::diary::{Diary, journals_in, service_record};
use crate::error::Result;
use crate::host::native;
use crate::report;

/// Sum up a folder of games: your results, your units and your dice
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary record games\n  wardiary record games --player Anna -o record.html")]
pub(crate) struct Args {
    /// A folder of journals
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Whose record it is [default: that of "me", or of whoever plays most]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print it as JSON
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,
    /// Print a row for each game, for a spreadsheet
    #[arg(long, conflicts_with_all = ["json", "format", "output"])]
    csv: bool,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let paths = journals_in(&native(), &self.folder)?;
        let names = paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())).collect();
        let open = |name: &str| Diary::open(self.folder.join(name));
        let record = service_record(names, open, self.player.as_deref())?;
        out.warn_all(record.skipped.iter().map(|own| format!("{} is skipped: {}", own.file, own.problem)));
        if self.json {
            return out.json(&record);
        }
        if self.csv {
            return out.raw(record.to_csv()?.trim_end());
        }
        self.destination.write(|format| report::service_record(&record).to_file(format), out)
    }
}
