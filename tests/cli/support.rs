//! Runs the real program in a folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

/// A file of the project, by its path from the top.
pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Splits a command line at spaces, as a shell would with double quotes.
pub fn split(line: &str) -> Vec<String> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(place, part)| if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .map(String::from)
        .collect()
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with a journal `g.jsonl`, started with these flags, after lines parted by `;`.
    #[track_caller]
    pub fn with_game(flags: &str, lines: &str) -> Self {
        let folder = Self::new();
        folder.ok(&format!("new g.jsonl {flags}"));
        folder.play(lines);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wardiary"));
        command
            .args(split(args))
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str, input: &str) -> Output {
        self.run_in(self.0.path(), args, input)
    }

    fn run_in(&self, folder: &Path, args: &str, input: &str) -> Output {
        let mut child = self.command(args).current_dir(folder).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // The program may stop reading at a refused line.
            scope.spawn(move || stdin.write_all(input.as_bytes()).is_ok());
            child.wait_with_output().unwrap()
        })
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &str) -> String {
        succeeded(args, self.run(args, ""))
    }

    /// The same in another folder, and with something piped in.
    #[track_caller]
    pub fn ok_in(&self, folder: &Path, args: &str, input: &str) -> String {
        succeeded(args, self.run_in(folder, args, input))
    }

    #[track_caller]
    pub fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.ok(args)).unwrap()
    }

    /// The standard error of a command that must be refused, and must leave `g.jsonl` alone.
    #[track_caller]
    pub fn refused(&self, args: &str) -> String {
        let journal = || std::fs::read(self.path("g.jsonl")).ok();
        let (before, output) = (journal(), self.run(args, ""));
        let message = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(1), "`{args}`: {message}");
        assert!(journal() == before, "`{args}` was refused but wrote something");
        message
    }

    /// Pipes lines, parted by `;`, into `g.jsonl`.
    #[track_caller]
    pub fn play(&self, lines: &str) -> String {
        succeeded(lines, self.run("play g.jsonl", &lines.replace(';', "\n")))
    }

    #[track_caller]
    pub fn show(&self) -> Value {
        self.json("show g.jsonl --json")
    }

    /// The entries of the current branch of `g.jsonl`.
    #[track_caller]
    pub fn log(&self) -> Vec<Value> {
        self.ok("log g.jsonl --json").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
fn succeeded(what: &str, output: Output) -> String {
    assert!(output.status.success(), "`{what}`: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
