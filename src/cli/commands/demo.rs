use std::path::{Path, PathBuf};

use super::{branches, replay, whatif};
use crate::cli::Out;
use crate::cli::files::JOURNAL_ENDING;
use crate::diary::{Diary, NewGame};
use crate::error::{Error, Result};
use crate::play::{WhatIf, script_lines};
use crate::report::{Format, Report, UNWATCHED};

const SCRIPT: &str = include_str!("demo.txt");
const TITLE: &str = "The sentry at the walled farm";
/// How many of the script's lines are shown as they are typed.
const LINES_SHOWN: usize = 9;

/// Play a bundled game, replay it, fork it and write it up
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary demo")]
pub(crate) struct Args {
    /// The folder for the journal and its report
    #[arg(default_value = "wardiary-demo")]
    dir: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        std::fs::create_dir_all(&self.dir).map_err(|cause| Error::io("create", &self.dir, &cause))?;
        let path = unused_name(&self.dir);
        let mut diary = Diary::create(&path, &NewGame::new("patrol").title(TITLE).seed("1944"))?;

        out.line("1. A scripted night patrol, typed as a player would, with real dice\n")?;
        for (place, (_, line)) in script_lines(SCRIPT).enumerate() {
            let reply = diary.enter(line)?;
            if place < LINES_SHOWN || diary.state().result.is_some() {
                out.wrapped(format_args!("> {line}\n{reply}"), "  ")?;
            } else if place == LINES_SHOWN {
                out.line("…")?;
            }
        }

        out.line("\n2. The journal replays any part of it\n")?;
        replay::Args { from: Some("turn:14".to_owned()), to: Some("turn:14".to_owned()), step: false }
            .run(&mut diary, out)?;

        out.line("\n3. A what-if forks it, and keeps the same dice and the same cards\n")?;
        whatif::make(&mut diary, &WhatIf::new("last morale", "2").name("nerve").then_finish(), out)?;
        branches::Args::default().run(&mut diary, out)?;

        out.line("\n4. The game is written up\n")?;
        let (text, page) = (path.with_extension("md"), path.with_extension("html"));
        out.flush()?;
        diary.save_report_as(&Report::new(), &[(Format::Markdown, &text), (Format::Html, &page)], UNWATCHED)?;
        out.line(format_args!("{}: open it in a browser, for the story and a replay", page.display()))?;
        out.line(format_args!("{}: the same story, as text to edit", text.display()))?;

        out.line(format_args!("\nThe journal is {}. To play a patrol of your own:", path.display()))?;
        out.line("  wardiary new night.jsonl --game patrol\n  wardiary play night.jsonl")
    }
}

/// The demo can be run again, and never overwrites what an earlier run left.
fn unused_name(dir: &Path) -> PathBuf {
    let stems = ["patrol".to_owned()].into_iter().chain((2..).map(|run| format!("patrol-{run}")));
    let is_free =
        |path: &PathBuf| [JOURNAL_ENDING, "md", "html"].iter().all(|ending| !path.with_extension(ending).exists());
    stems.map(|stem| dir.join(stem).with_extension(JOURNAL_ENDING)).find(is_free).unwrap_or_default()
}
