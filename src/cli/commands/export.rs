use std::path::PathBuf;

use crate::album::Album;
use crate::cli::Out;
use crate::cli::flags::At;
use crate::cli::print::entries;
use crate::diary::Diary;
use crate::error::Result;
use crate::host::native;
use crate::journal::Journal;
use crate::text::counted;

/// Write one branch to share, without undone entries or memos
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary export night.jsonl -o to-share.jsonl")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// The new journal
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let journal = diary.session.journal();
        let (mut batch, memos) = journal.export(self.at.entry(&diary.session)?)?;
        Album::of(journal)?.send_with(&mut batch, &Album::beside(&native(), &self.output))?;
        let (count, output) = (batch.entries().len(), &self.output);
        Journal::create(&native(), Some(output), journal.header(), batch)?;
        let memos =
            if memos == 0 { String::new() } else { format!(" and without {}", counted(memos as i64, "memo", "memos")) };
        out.line(format_args!("Wrote {}, with {}{memos}.", output.display(), entries::count(count)))
    }
}
