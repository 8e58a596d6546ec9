//! One file for each command, whose doc comment is its help.

mod branch;
mod branches;
mod completions;
mod correct;
mod demo;
mod dice;
mod diff;
mod do_lines;
mod episodes;
mod export;
mod import;
mod load;
mod log;
mod map;
mod merge;
mod new;
mod odds;
mod phrases;
mod play;
mod repair;
mod replay;
mod report;
mod review;
mod rules;
mod serve;
mod show;
mod simulate;
mod switch;
mod template;
mod use_rules;
mod verify;
mod whatif;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{Out, open};
use crate::diary::Diary;
use crate::error::Result;

/// Keeps the diary of a tabletop game: log it, replay it, and write it up.
#[derive(Parser)]
#[command(name = "wardiary", version, max_term_width = 80, after_help = HOW_TO_BEGIN)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const HOW_TO_BEGIN: &str = "\
To begin:
  wardiary demo                            see a game played and written up
  wardiary serve --lan                     start and play games from your phone

Or at the keyboard:
  wardiary new night.jsonl --game patrol   start one of `wardiary rules list`
  wardiary new night.jsonl                 or any game, under your own rules
  wardiary play night.jsonl                play it; `help` says what to type
  wardiary report night.jsonl              write it up";

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    New(new::Args),
    Play(OnFile<play::Args>),
    Serve(serve::Args),
    Do(OnFile<do_lines::Args>),
    #[command(flatten)]
    OnJournal(OnJournal),
    Repair(repair::Args),
    // Not for the prompt, where `map` gives the table's size.
    Map(OnFile<map::Args>),
    Rules(rules::Args),
    Simulate(simulate::Args),
    Dice(dice::Args),
    Phrases(phrases::Args),
    Template(template::Args),
    /// Print the JSON Schema of a journal's lines
    #[command(after_help = "Example:\n  wardiary schema > journal.schema.json")]
    Schema,
    Completions(completions::Args),
}

// A doc comment here would replace the help of every command.
#[derive(clap::Args)]
#[group(skip)]
struct OnFile<A: clap::Args> {
    /// The journal
    file: PathBuf,
    #[command(flatten)]
    args: A,
}

/// Declares the commands that work both from the shell, with a file, and at the prompt, without one.
macro_rules! journal_commands {
    ($($name:ident => $args:ty,)*) => {
        #[derive(Subcommand)]
        enum OnJournal {
            $($name(OnFile<$args>),)*
        }

        #[derive(Parser)]
        #[command(multicall = true, disable_help_subcommand = true, max_term_width = 80)]
        pub(super) enum AtPrompt {
            $($name($args),)*
        }

        impl OnJournal {
            fn run(self, out: &mut Out) -> Result<()> {
                match self {
                    $(Self::$name(command) => command.args.run(&mut open(&command.file, out)?, out),)*
                }
            }
        }

        impl AtPrompt {
            pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
                match self {
                    $(Self::$name(args) => args.run(diary, out),)*
                }
            }
        }
    };
}

journal_commands! {
    Show => show::Args,
    Log => log::Args,
    Replay => replay::Args,
    Report => report::Args,
    Episodes => episodes::Args,
    Amend => correct::Amend,
    Insert => correct::Insert,
    Strike => correct::Strike,
    Whatif => whatif::Args,
    Branch => branch::Args,
    Switch => switch::Args,
    Branches => branches::Args,
    Diff => diff::Args,
    Odds => odds::Args,
    Review => review::Args,
    Load => load::Args,
    Import => import::Args,
    Use => use_rules::Args,
    Verify => verify::Args,
    Merge => merge::Args,
    Export => export::Args,
}

impl Cli {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let Some(command) = self.command else {
            return out.line(format_args!(
            "wardiary keeps the diary of a tabletop game.\n\n{HOW_TO_BEGIN}\n\n`wardiary --help` lists every command."
        ));
        };
        match command {
            Command::Demo(args) => args.run(out),
            Command::New(args) => args.run(out),
            Command::Play(command) => command.args.run(&mut open(&command.file, out)?, out),
            Command::Do(command) => command.args.run(&mut open(&command.file, out)?, out),
            Command::OnJournal(command) => command.run(out),
            Command::Serve(args) => args.run(out),
            Command::Simulate(args) => args.run(out),
            Command::Map(command) => command.args.run(&mut open(&command.file, out)?, out),
            Command::Repair(args) => args.run(out),
            Command::Dice(args) => args.run(out),
            Command::Rules(args) => args.run(out),
            Command::Template(args) => args.run(out),
            Command::Phrases(args) => args.run(out),
            Command::Schema => out.raw(crate::journal::schema().trim_end()),
            Command::Completions(args) => args.run(out),
        }
    }
}
