//! The command line: parse, call, print.

mod commands;
mod flags;
mod out;
mod print;
mod prompt;
mod trials;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::diary::Diary;
use crate::error::Result;
use commands::Cli;
use out::Out;

/// The ending by which the page knows a journal.
const JOURNAL_ENDING: &str = "jsonl";

/// Runs the `wardiary` program on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let cli = Cli::parse();
    let mut out = Out::new();
    let ran = cli.run(&mut out).and_then(|()| out.flush());
    match ran {
        Err(error) if !out.is_closed() => {
            out.error(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Opens a journal, and passes on its warnings. Windows hides endings, so `night` finds `night.jsonl`.
fn open(file: &Path, out: &mut Out) -> Result<Diary> {
    let with_ending = file.with_added_extension(JOURNAL_ENDING);
    let diary = Diary::open(if !file.exists() && with_ending.is_file() { &with_ending } else { file })?;
    out.warn_all(diary.warnings());
    Ok(diary)
}

/// Journals get passed around, so they never hold a whole path.
fn bare_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
