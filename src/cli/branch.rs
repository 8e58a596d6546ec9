use super::Out;
use crate::diary::Diary;
use crate::error::Result;

/// Fork the game, and switch to the fork
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary branch night.jsonl bolder --at turn:12")]
pub(super) struct Fork {
    /// A name for the new branch
    name: String,
    /// Fork after this point: an entry number, start, turn:N, a branch, or BRANCH@turn:N
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
}

impl Fork {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        out.wrapped(diary.branch(&self.name, self.at.as_deref())?, "")
    }
}

/// Go on with another branch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary switch night.jsonl main")]
pub(super) struct Switch {
    /// The branch; the real game is `main`
    name: String,
}

impl Switch {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        out.wrapped(diary.switch(&self.name)?, "")
    }
}
