//! The verbs that need the journal. Those that need only the game are in `referee/orders`.

use super::{autoplay, episodes, notes, photos};
use crate::error::Result;
use crate::journal::Batch;
use crate::play::session::{Draft, Reply, Session};
use crate::referee::Line;

/// A verb that needs the journal, and not only the game.
pub(crate) struct Verb {
    pub verb: &'static str,
    pub example: &'static str,
    pub about: &'static str,
    run: Run,
}

pub(super) enum Run {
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
        run: Run::Adds(notes::note),
    },
    Verb {
        verb: "memo",
        example: "memo Buy more hedges",
        about: "A note that is never published",
        run: Run::Adds(notes::memo),
    },
    Verb {
        verb: "photo",
        example: "photo bridge.jpg The last stand",
        about: "Add a picture or a folder; `photo @turn:3 42 …` moves or re-captions entry 42, and `photo remove 42` takes it out",
        run: Run::Adds(photos::photo),
    },
    Verb {
        verb: "heading",
        example: "heading @42 The bridge holds",
        about: "Give the report's episode at an entry your own heading; `episodes` lists them",
        run: Run::Adds(episodes::heading),
    },
    Verb {
        verb: "retell",
        example: "retell @42 It was over in a moment.",
        about: "Tell an episode in your own words",
        run: Run::Adds(episodes::retell),
    },
    Verb {
        verb: "omit",
        example: "omit @42",
        about: "Leave an episode out of the report",
        run: Run::Adds(episodes::omit),
    },
    Verb {
        verb: "highlight",
        example: "highlight @42",
        about: "Mark an episode, and tell it in full",
        run: Run::Adds(episodes::highlight),
    },
    Verb {
        verb: "restore",
        example: "restore @42",
        about: "Take back your changes to an episode",
        run: Run::Adds(episodes::restore),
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
        run: Run::Adds(autoplay::auto),
    },
];

pub(super) fn verb_of(line: &Line) -> Option<(&'static Run, &str)> {
    let Line::Other { verb, rest } = line else { return None };
    VERBS.iter().find(|own| own.verb == verb).map(|own| (&own.run, rest.as_str()))
}
