//! The command line: parse, call, print.

mod commands;
mod files;
mod flags;
mod notes_file;
mod out;
mod print;
mod program;
mod prompt;
mod readings;
mod remedies;
mod terminal;
mod trials;

use std::process::ExitCode;

use clap::Parser;

use out::Out;
use program::Cli;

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
