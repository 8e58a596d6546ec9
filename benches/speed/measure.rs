//! Running programs in a scratch folder, and timing them.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

pub const WARDIARY: &str = env!("CARGO_BIN_EXE_wardiary");

/// The folder is under `target`, because `/tmp` may be in memory, where a sync costs nothing.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).stdout(Stdio::null());
        command
    }

    pub fn run(&self, program: &str, args: &[&str]) {
        let status =
            self.command(program, args).status().unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"));
        assert!(status.success(), "{program} {args:?}");
    }

    /// Starts a freeform journal and pipes `script` into it. Returns the seconds that the pipe took.
    pub fn journal(&self, name: &str, script: &str) -> f64 {
        self.run(WARDIARY, &["new", name, "--seed", "1"]);
        std::fs::write(self.path("script.txt"), script).expect("a script");
        let input = std::fs::File::open(self.path("script.txt")).expect("a script");
        let mut play = self.command(WARDIARY, &["play", name]);
        play.stdin(input);
        seconds(1, || assert!(play.status().is_ok_and(|status| status.success())))
    }

    pub fn peak_mib(&self, args: &[&str]) -> f64 {
        self.run("/usr/bin/time", &[&["-f", "%M", "-o", "peak.txt", WARDIARY], args].concat());
        let kib = std::fs::read_to_string(self.path("peak.txt")).expect("the peak");
        kib.trim().parse::<f64>().expect("a number") / 1024.0
    }
}

/// The median time of `runs` runs.
pub fn seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let mut time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..runs).map(&mut time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}
