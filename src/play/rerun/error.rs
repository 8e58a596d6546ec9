//! What stops a re-run.

use crate::error::{Error, Remedy};

/// Why the old commands could not all be run again. One that is merely illegal now is skipped, and is no error.
pub(in crate::play) enum RerunError {
    /// The change raises a question that the first playing never did, and nothing answers it.
    Unanswered { prompt: String },
    /// An answer that came with the change does not fit the question that it met.
    BadAnswer(Error),
}

impl From<RerunError> for Error {
    fn from(error: RerunError) -> Self {
        match error {
            RerunError::Unanswered { prompt } => {
                Self::input("the correction raises a question that the game never asked")
                    .with_detail(prompt)
                    .with_remedy(Remedy::Answer)
            }
            RerunError::BadAnswer(error) => error,
        }
    }
}
