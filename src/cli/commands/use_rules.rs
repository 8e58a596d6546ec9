use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::files::bare_name;
use crate::cli::flags::read_rules;
use crate::diary::Diary;
use crate::error::Result;

/// Change the rules from here on, to those in an edited file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary use battle.jsonl house.toml\n\n\
    What has been played stands. The journal keeps its own copy of the rules, and `undo` takes the change back.")]
pub(crate) struct Args {
    /// House rules or a rule pack, for the same game
    #[arg(value_name = "PACK")]
    rules: PathBuf,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let rules = read_rules(&self.rules, out)?;
        out.wrapped(diary.change_rules(rules, &bare_name(&self.rules))?, "")
    }
}
