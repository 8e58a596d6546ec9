//! What stops a re-run.

use crate::error::{Error, Remedy};
use crate::event::Question;
use crate::journal::Entry;
use crate::state::State;

/// A question that a change raises, and the game in which it waits.
pub(crate) struct NewQuestion {
    pub question: Question,
    pub state: State,
    /// The command that asks it.
    pub command: Option<Entry>,
    /// The answer that its like had in the first playing, which no longer fits.
    pub old_answer: Option<Entry>,
}

/// Why the old commands could not all be run again. One that is merely illegal now is skipped, and is no error.
pub(in crate::play) enum RerunError {
    /// The change raises a question that the first playing never did, and nothing answers it.
    Unanswered(Box<NewQuestion>),
    /// An answer that came with the change does not fit the question that it met.
    BadAnswer(Error),
}

impl From<RerunError> for Error {
    fn from(error: RerunError) -> Self {
        match error {
            RerunError::Unanswered(new) => Self::input("the correction raises a question that the game never asked")
                .with_detail(new.question.prompt())
                .with_remedy(Remedy::Answer),
            RerunError::BadAnswer(error) => error,
        }
    }
}
