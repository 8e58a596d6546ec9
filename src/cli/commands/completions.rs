use crate::cli::Out;
use crate::error::Result;

/// Print a script that lets your shell complete commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary completions bash >> ~/.bash_completion")]
pub(crate) struct Args {
    /// Your shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut program: clap::Command, out: &mut Out) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "wardiary", &mut script);
        out.raw(String::from_utf8_lossy(&script).trim_end())
    }
}
