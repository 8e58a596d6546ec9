use clap::CommandFactory;

use super::{Cli, Out};
use crate::error::Result;

/// Print a script that lets your shell complete wardiary's commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary completions bash > ~/.local/share/bash-completion/completions/wardiary")]
pub(super) struct Args {
    /// Your shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "wardiary", &mut script);
        out.raw(String::from_utf8_lossy(&script).trim_end())
    }
}
