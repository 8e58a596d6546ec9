//! The command line: parse, call, print. One file for each command, whose doc comment is its help.

mod branch;
mod branches;
mod changes;
mod completions;
mod copies;
mod correct;
mod demo;
mod dice;
mod diff;
mod episodes;
mod house_rules;
mod import;
mod lines;
mod load;
mod log;
mod map;
mod new;
mod odds;
mod out;
mod phrases;
mod prompt;
mod replay;
mod report;
mod review;
mod rules;
mod serve;
mod sheet;
mod show;
mod simulate;
mod template;
mod trials;
mod verify;
mod whatif;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diary::Diary;
use crate::error::Result;
use out::Out;

/// Keeps the diary of a tabletop game: log it, replay it, ask what if, and write it up.
#[derive(Parser)]
#[command(name = "wardiary", version, max_term_width = 100, after_help = HOW_TO_BEGIN)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const HOW_TO_BEGIN: &str = "\
To begin:
  wardiary demo                            see a game played, forked and written up
  wardiary new night.jsonl --game patrol   start a refereed game (see `rules list`)
  wardiary new battle.jsonl                or log any game of your own
  wardiary play battle.jsonl               play it at the prompt
  wardiary serve --lan                     or play from your phone
  wardiary report battle.jsonl             write it up";

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    New(new::Args),
    Play(OnFile<prompt::Args>),
    Serve(serve::Args),
    Do(OnFile<lines::Args>),
    #[command(flatten)]
    OnJournal(OnJournal),
    Simulate(simulate::Args),
    // Not for the prompt, where `map` gives the table's size.
    Map(OnFile<map::Args>),
    Repair(copies::Repair),
    Dice(dice::Args),
    Rules(rules::Args),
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
        #[command(multicall = true, disable_help_subcommand = true, max_term_width = 100)]
        enum AtPrompt {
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
            fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
                match self {
                    $(Self::$name(args) => args.run(diary, out),)*
                }
            }
        }
    };
}

journal_commands! {
    Load => load::Args,
    Import => import::Args,
    Use => house_rules::Use,
    Show => show::Args,
    Log => log::Args,
    Replay => replay::Args,
    Report => report::Args,
    Episodes => episodes::Args,
    Branch => branch::Fork,
    Switch => branch::Switch,
    Branches => branches::Args,
    Whatif => whatif::Args,
    Amend => correct::Amend,
    Insert => correct::Insert,
    Strike => correct::Strike,
    Diff => diff::Args,
    Odds => odds::Args,
    Review => review::Args,
    Verify => verify::Args,
    Merge => copies::Merge,
    Export => copies::Export,
}

/// Runs the `wardiary` program on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let cli = Cli::parse();
    let mut out = Out::new();
    let ran = run(cli.command, &mut out).and_then(|()| out.flush());
    match ran {
        Err(error) if !out.is_closed() => {
            out.error(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(command: Option<Command>, out: &mut Out) -> Result<()> {
    let Some(command) = command else {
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

fn open(file: &std::path::Path, out: &mut Out) -> Result<Diary> {
    let diary = Diary::open(file)?;
    diary.warnings().iter().for_each(|warning| out.warn(warning));
    Ok(diary)
}
