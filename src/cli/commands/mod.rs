//! One file for each command, whose doc comment is its help.

mod branch;
mod branches;
pub(super) mod campaign;
pub(super) mod completions;
mod correct;
pub(super) mod demo;
pub(super) mod dice;
mod diff;
mod episodes;
mod export;
mod hint;
mod import;
mod load;
mod log;
pub(super) mod map;
mod merge;
pub(super) mod new;
mod odds;
pub(super) mod pack;
pub(super) mod phrases;
pub(super) mod record;
pub(super) mod repair;
mod replay;
mod report;
mod review;
pub(super) mod rules;
pub(super) mod schema;
pub(super) mod serve;
mod show;
pub(super) mod simulate;
mod switch;
pub(super) mod template;
pub(super) mod unpack;
mod use_rules;
mod verify;
mod whatif;
pub(super) mod writeup;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::Out;
use super::files::open;
use crate::diary::Diary;
use crate::error::Result;

// A doc comment here would replace the help of every command.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct OnFile<A: clap::Args> {
    /// The journal
    pub file: PathBuf,
    #[command(flatten)]
    pub args: A,
}

/// Declares the commands that work both from the shell, with a file, and at the prompt, without one.
macro_rules! journal_commands {
    ($($name:ident => $args:ty,)*) => {
        #[derive(Subcommand)]
        pub(super) enum OnJournal {
            $($name(OnFile<$args>),)*
        }

        #[derive(Parser)]
        #[command(multicall = true, disable_help_subcommand = true, max_term_width = 80)]
        pub(super) enum AtPrompt {
            $($name($args),)*
        }

        impl OnJournal {
            pub fn run(self, out: &mut Out) -> Result<()> {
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
    Hint => hint::Args,
    Review => review::Args,
    Load => load::Args,
    Import => import::Args,
    Use => use_rules::Args,
    Verify => verify::Args,
    Merge => merge::Args,
    Export => export::Args,
}
