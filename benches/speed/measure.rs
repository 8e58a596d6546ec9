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
    median((0..runs).map(|_| timed(&mut work)).collect())
}

/// The median times of `work(0)` and `work(1)`, run turn about so that both meet the same disk and load.
pub fn side_by_side(runs: usize, mut work: impl FnMut(usize)) -> [f64; 2] {
    let times: Vec<[f64; 2]> = (0..runs).map(|_| [0, 1].map(|which| timed(|| work(which)))).collect();
    [0, 1].map(|which| median(times.iter().map(|pair| pair[which]).collect()))
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
