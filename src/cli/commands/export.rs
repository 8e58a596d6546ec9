use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::files::create_new;
use crate::cli::flags::At;
use crate::cli::print::entries;
use crate::diary::{Diary, Exported};
use crate::error::Result;
use crate::report::is_zip;
use crate::rules::import::slug;
use crate::text::counted;

/// Write one branch to share, without undone entries or memos
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary export night.jsonl -o to-share.jsonl")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// The new journal, or a .zip to hold it and its photos
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let Exported { entries, memos_left_out: memos } = if is_zip(&self.output) {
            let (packer, exported) = diary.pack_export(self.at.point(), &slug(diary.title(), "game"), true)?;
            create_new(&self.output, &packer.into_zip()?)?;
            exported
        } else {
            diary.export(self.at.point(), &self.output)?
        };
        let memos =
            if memos == 0 { String::new() } else { format!(" and without {}", counted(memos as i64, "memo", "memos")) };
        out.line(format_args!("Wrote {}, with {}{memos}.", self.output.display(), entries::count(entries)))
    }
}
