use crate::cli::Out;
use crate::cli::flags::At;
use crate::diary::Diary;
use crate::error::Result;

/// Fork the game, and switch to the fork
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary branch night.jsonl bolder --at turn:12")]
pub(crate) struct Args {
    /// A name for the new branch
    name: String,
    #[command(flatten)]
    at: At,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        out.wrapped(diary.branch(&self.name, self.at.point())?, "")
    }
}
