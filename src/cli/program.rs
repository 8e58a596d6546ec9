//! The `wardiary` program: its commands, in the order of its help.

use clap::{CommandFactory, Parser, Subcommand};

use super::Out;
use super::commands::{
    OnFile, OnJournal, campaign, completions, demo, dice, map, new, pack, phrases, record, repair, rules, schema,
    serve, simulate, template, unpack, writeup,
};
use super::files::open;
use super::prompt::{do_lines, play};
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
  wardiary writeup saturday.txt            turn your notes into a report
  wardiary serve --lan                     start and play games from your phone

Or at the keyboard:
  wardiary new night.jsonl --game patrol   start one of `wardiary rules list`
  wardiary new night.jsonl                 or any game, under your own rules
  wardiary play night.jsonl                play it; `help` says what to type
  wardiary report night.jsonl              write it up";

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    Writeup(writeup::Args),
    New(new::Args),
    Play(OnFile<play::Args>),
    Serve(serve::Args),
    Do(OnFile<do_lines::Args>),
    #[command(flatten)]
    OnJournal(OnJournal),
    Campaign(campaign::Args),
    Record(record::Args),
    Repair(repair::Args),
    Pack(pack::Args),
    Unpack(unpack::Args),
    // Not for the prompt, where `map` gives the table's size.
    Map(OnFile<map::Args>),
    Rules(rules::Args),
    Simulate(simulate::Args),
    Dice(dice::Args),
    Phrases(phrases::Args),
    Template(template::Args),
    Schema(schema::Args),
    Completions(completions::Args),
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
            Command::Writeup(args) => args.run(out),
            Command::New(args) => args.run(out),
            Command::Play(command) => command.args.run(&mut open(&command.file, out)?, out),
            Command::Do(command) => command.args.run(&mut open(&command.file, out)?, out),
            Command::OnJournal(command) => command.run(out),
            Command::Serve(args) => args.run(out),
            Command::Simulate(args) => args.run(out),
            Command::Map(command) => command.args.run(&mut open(&command.file, out)?, out),
            Command::Campaign(args) => args.run(out),
            Command::Record(args) => args.run(out),
            Command::Repair(args) => args.run(out),
            Command::Pack(args) => args.run(out),
            Command::Unpack(args) => args.run(out),
            Command::Dice(args) => args.run(out),
            Command::Rules(args) => args.run(out),
            Command::Template(args) => args.run(out),
            Command::Phrases(args) => args.run(out),
            Command::Schema(args) => args.run(out),
            Command::Completions(args) => args.run(Self::command(), out),
        }
    }
}
