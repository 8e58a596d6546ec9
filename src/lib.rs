//! wardiary keeps the diary of a tabletop game. Every roll and decision is appended to a journal, from
//! which the game can be replayed, forked and written up.
//!
//! A program plays as a person does: it opens a [`Diary`], and [enters](Diary::enter) the lines that would be typed at
//! the prompt. A [`Snapshot`] says how the game stands and what is awaited, and a [`Report`] tells its story.
//!
//! ```
//! use wardiary::{Diary, ErrorKind, Format, NewGame, QuestionKind, Report};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("night.jsonl");
//! let mut diary = Diary::create(&path, &NewGame::new("patrol").title("Wire and Moonlight"))?;
//! diary.enter("move 3 3 2")?;
//!
//! // Where the rules need a die, the game waits for it.
//! let asked = diary.enter("card 9d")?;
//! assert!(asked.text().ends_with("need 4+ (70%). d10?"));
//! assert_eq!(diary.snapshot().pending.map(|question| question.kind), Some(QuestionKind::Roll));
//!
//! // A refused line writes nothing.
//! let error = diary.enter("12").unwrap_err();
//! assert_eq!((error.kind(), error.message()), (ErrorKind::Input, "a d10 has no face 12"));
//! diary.enter("7")?;
//!
//! // What if that roll had been a 2? Fork just before it, and answer again.
//! diary.branch("spotted", Some(&asked.entry().to_string()))?;
//! diary.enter("2")?;
//! assert_ne!(diary.snapshot().digest, diary.snapshot_at("main")?.digest);
//! diary.switch("main")?;
//!
//! // Each line was on disk before `enter` returned.
//! let diary = Diary::open(&path)?;
//! assert_eq!(diary.snapshot().tracks["positions"], 1);
//! assert_eq!(diary.snapshot_at("turn:2")?.tracks["positions"], 0);
//!
//! let post = diary.report(&Report::new().format(Format::Bbcode).without_simulation())?;
//! assert!(post.contains("Wire and Moonlight"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The items here are kept from release to release, and may gain fields, variants and methods. So are ids, question
//! keys and digests. The wording of replies, errors and reports is for people, and may change.

#![warn(missing_docs, missing_debug_implementations, unnameable_types)]
// What only the command line calls is checked by the build that has it.
#![cfg_attr(not(feature = "native"), allow(dead_code, unused_imports))]

mod album;
mod analysis;
mod api;
#[cfg(feature = "native")]
mod cli;
mod collections;
mod diary;
mod dice;
mod english;
mod error;
mod event;
mod games;
mod host;
mod journal;
mod lexicon;
mod opponent;
mod play;
mod referee;
mod remedy;
mod report;
mod rules;
mod state;
mod text;
#[cfg(feature = "native")]
mod web;

// The `wardiary` program itself, and no part of the API.
#[cfg(feature = "native")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use diary::{
    DeckSnapshot, Diary, ForceSnapshot, Import, Imported, NewGame, Odds, Probability, QuestionKind, QuestionSnapshot,
    ResultSnapshot, Simulation, Snapshot, UnitSnapshot,
};
pub use error::{Error, ErrorKind, Reading, Result};
pub use play::{Changes, Correction, Reply, Skipped, WhatIf};
pub use report::{Format, Report};
pub use rules::import::TableNumbers;

/// What the WebAssembly crate beside this one is made from, and no part of the API.
#[doc(hidden)]
pub mod porting {
    pub use crate::api::{Api, Routed, Sending};
    pub use crate::host::{File, FileKind, Host, MemoryStorage, Metadata, Storage};
}
