use super::lines::enter_script;
use crate::cli::Out;
use crate::diary::Diary;
use crate::error::Result;
use crate::play::script_lines;

/// Enter lines as if they were typed at the prompt
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary do night.jsonl \"move 3 3 2\" \"card 9d = 7\"")]
pub(crate) struct Args {
    /// One line for each argument
    #[arg(required = true, allow_hyphen_values = true, value_name = "LINE")]
    lines: Vec<String>,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let numbered =
            (1..).zip(&self.lines).flat_map(|(number, text)| script_lines(text).map(move |(_, line)| (number, line)));
        enter_script(diary, &numbered.collect::<Vec<_>>(), out).map(drop)
    }
}
