//! From typed lines to written entries.

use super::{Draft, Reply, Session, auto, commentary, edits, photos};
use crate::error::{Error, Result};
use crate::journal::Batch;
use crate::referee::Line;
use crate::text::Id;

/// A verb that needs the journal, and not only the game.
pub(crate) struct Verb {
    pub verb: &'static str,
    pub example: &'static str,
    pub about: &'static str,
    run: Run,
}

enum Run {
    /// Adds entries to a draft.
    Adds(fn(&Session, &mut Draft, &str) -> Result<()>),
    /// Decides its own entries and reply.
    Whole(fn(&Session, &str) -> Result<(Batch, Reply)>),
}

pub(crate) const VERBS: &[Verb] = &[
    Verb {
        verb: "note",
        example: "note The cat took a tank.",
        about: "Add to the story; `note @42 …` or `note @turn:3 …` goes back",
        run: Run::Adds(commentary::note),
    },
    Verb {
        verb: "memo",
        example: "memo Buy more hedges",
        about: "A note that is never published",
        run: Run::Adds(commentary::memo),
    },
    Verb {
        verb: "photo",
        example: "photo bridge.jpg The last stand",
        about: "Add a picture or a folder; `photo @turn:3 42 …` moves or re-captions entry 42",
        run: Run::Adds(photos::photo),
    },
    Verb {
        verb: "heading",
        example: "heading @42 The bridge holds",
        about: "Give the report's episode at an entry your own heading; `episodes` lists them",
        run: Run::Adds(edits::heading),
    },
    Verb {
        verb: "retell",
        example: "retell @42 It was over in a moment.",
        about: "Tell an episode in your own words",
        run: Run::Adds(edits::retell),
    },
    Verb {
        verb: "omit",
        example: "omit @42",
        about: "Leave an episode out of the report",
        run: Run::Adds(edits::omit),
    },
    Verb {
        verb: "highlight",
        example: "highlight @42",
        about: "Mark an episode, and tell it in full",
        run: Run::Adds(edits::highlight),
    },
    Verb {
        verb: "restore",
        example: "restore @42",
        about: "Take back your changes to an episode",
        run: Run::Adds(edits::restore),
    },
    Verb {
        verb: "undo",
        example: "undo",
        about: "Take back the last line; `undo 3` takes three",
        run: Run::Whole(Session::undo),
    },
    Verb { verb: "redo", example: "redo", about: "Put it back", run: Run::Whole(Session::redo) },
    Verb {
        verb: "auto",
        example: "auto turn",
        about: "Let the game play itself: N steps, a turn, one side, or to the end",
        run: Run::Adds(auto::auto),
    },
];

/// Why a run of lines stopped before its end.
pub(crate) enum Interruption {
    Refused(Error),
    /// The line is one of the caller's own verbs.
    Other {
        verb: Id,
        rest: String,
    },
}

impl Session {
    /// Enters one line, and returns once it is on disk.
    pub fn enter(&mut self, line: &str) -> Result<Reply> {
        self.write(|session| session.decide(&session.read(line, &[])?))
    }

    /// Enters lines until one is refused or is among `others`. They share one sync, so there is a
    /// reply for each line that is on disk and for no other.
    pub fn enter_all(&mut self, lines: &[&str], others: &[&str]) -> Result<(Vec<Reply>, Option<Interruption>)> {
        self.refresh()?;
        let own = |line: &Line| match line {
            Line::Other { verb, rest } if others.contains(&verb.as_str()) => {
                Some(Interruption::Other { verb: verb.clone(), rest: rest.clone() })
            }
            _ => None,
        };
        // Looking needs no lock, and must work on a journal that cannot be written to.
        if let Some(other) = lines.first().and_then(|line| own(&self.read(line, others).ok()?)) {
            return Ok((Vec::new(), Some(other)));
        }
        let lock = self.journal.lock()?;
        let (mut replies, mut interruption) = (Vec::new(), None);
        for line in lines {
            let entered = self.follow_head().and_then(|()| self.read(line, others)).and_then(|line| {
                interruption = own(&line);
                if interruption.is_none() {
                    let (batch, reply) = self.decide(&line)?;
                    self.journal.append(&lock, batch)?;
                    replies.push(reply);
                }
                Ok(())
            });
            interruption = entered.err().map(Interruption::Refused).or(interruption);
            if interruption.is_some() {
                break;
            }
        }
        let synced = self.journal.sync(&lock);
        self.settle(synced)?;
        Ok((replies, interruption))
    }

    fn read(&self, line: &str, others: &[&str]) -> Result<Line> {
        read(&self.position, line, others)
    }

    fn decide(&self, line: &Line) -> Result<(Batch, Reply)> {
        if let Some((Run::Whole(run), rest)) = verb_of(line) {
            return run(self, rest);
        }
        let mut draft = self.draft(self.head)?;
        self.add_to(&mut draft, line)?;
        let reply = Reply::to(&draft);
        Ok((draft.batch, reply))
    }

    /// Plays a line into a draft. Only lines that add entries can be.
    pub(super) fn add_to(&self, draft: &mut Draft, line: &Line) -> Result<()> {
        match verb_of(line) {
            Some((Run::Adds(run), rest)) => run(self, draft, rest),
            _ => draft.take(line),
        }
    }
}

pub(super) fn read(position: &crate::referee::Position, line: &str, others: &[&str]) -> Result<Line> {
    let verbs: Vec<&str> = VERBS.iter().map(|own| own.verb).chain(others.iter().copied()).collect();
    position.read(line, &verbs)
}

fn verb_of(line: &Line) -> Option<(&'static Run, &str)> {
    let Line::Other { verb, rest } = line else { return None };
    VERBS.iter().find(|own| own.verb == verb).map(|own| (&own.run, rest.as_str()))
}
