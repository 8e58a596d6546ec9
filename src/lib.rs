//! wardiary keeps the diary of a tabletop game. Every roll and decision is appended to a journal, from
//! which the game can be replayed, forked and written up.
//!
//! ```
//! use wardiary::{Diary, NewGame};
//!
//! let mut diary = Diary::in_memory(&NewGame::new("patrol"))?;
//! diary.enter("move 3 3 2")?;
//! let reply = diary.enter("card 9d")?;
//! assert!(reply.text().ends_with("need 4+ (70%). d10?"));
//!
//! diary.enter("7")?;
//! assert_eq!(diary.snapshot().tracks["positions"], 1);
//! assert_eq!(diary.snapshot_at("turn:2")?.tracks["positions"], 0);
//! # Ok::<(), wardiary::Error>(())
//! ```

#![warn(missing_docs)]

mod album;
mod analysis;
mod cli;
mod diary;
mod dice;
mod error;
mod event;
mod games;
mod journal;
mod play;
mod referee;
mod report;
mod rules;
mod state;
mod text;
mod web;

#[doc(hidden)]
pub use cli::run_command_line;
pub use diary::{DeckSnapshot, Diary, NewGame, QuestionSnapshot, ResultSnapshot, Snapshot, UnitSnapshot};
pub use error::{Error, ErrorKind, Result};
pub use event::Roller;
pub use play::Reply;
pub use report::{Format, Report};
