use std::io::{BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use super::converse;
use super::lines::enter_script;
use crate::cli::Out;
use crate::diary::{Company, Diary};
use crate::error::{Error, Result};
use crate::play::script_lines;
use crate::text::decode;

/// A piped line is cut here, well past the longest that would be accepted.
const LONGEST_PIPED_LINE: u64 = 1 << 20;

/// Play at the prompt, or enter a script from a pipe
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary play night.jsonl\n\n\
    At the prompt, `help` lists what can be done, Tab completes, and `quit` leaves.")]
pub(crate) struct Args {}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        if std::io::stdin().is_terminal() { converse(diary, out) } else { read_pipe(diary, out) }
    }
}

/// Enters all the lines that have arrived with one sync, and holds no lock while it waits for more.
fn read_pipe(diary: &mut Diary, out: &mut Out) -> Result<()> {
    diary.keep_company(Company::Script);
    let mut input = BufReader::with_capacity(1 << 16, std::io::stdin());
    let failed = |cause| Error::io("read", Path::new("standard input"), &cause);
    let mut lines_before = 0;
    loop {
        let mut bytes = Vec::new();
        while input.by_ref().take(LONGEST_PIPED_LINE).read_until(b'\n', &mut bytes).map_err(failed)? > 0
            && input.buffer().contains(&b'\n')
        {}
        if bytes.starts_with(b"\xff\xfe") {
            input.read_to_end(&mut bytes).map_err(failed)?;
        }
        let text = decode(&bytes);
        let numbered: Vec<_> = script_lines(&text).map(|(number, line)| (lines_before + number, line)).collect();
        if bytes.is_empty() {
            return diary.refresh();
        }
        if enter_script(diary, &numbered, out)?.is_break() {
            return Ok(());
        }
        lines_before += text.lines().count();
        let flushed = out.flush();
        out.unless_closed(flushed)?;
    }
}
