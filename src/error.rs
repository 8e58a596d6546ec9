//! The one error type: what went wrong, where, and what to do about it.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// The result of anything that wardiary can refuse.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Something typed or supplied makes no sense.
    Input,
    /// The game's rules forbid it. `force` overrules these, and only these.
    Rule,
    /// A journal is damaged, or is not a journal.
    Damaged,
    /// A journal was made by a newer wardiary.
    Newer,
    /// A file could not be read or written.
    Io,
}

/// A refusal of input that a front end can get past without the player's starting again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Snag {
    /// A correction raises a question that was never answered. It is the error's first detail.
    Unanswered,
    /// A write was meant to follow an entry that is no longer the last.
    Stale,
}

/// A refusal or failure. Nothing has been written when one is returned.
#[derive(Clone, Debug)]
pub struct Error(Box<Inner>);

#[derive(Clone, Debug)]
struct Inner {
    kind: ErrorKind,
    snag: Option<Snag>,
    message: String,
    details: Vec<String>,
    hint: Option<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Inner { kind, snag: None, message, details: Vec::new(), hint: None }))
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn damaged(message: impl Display) -> Self {
        Self::new(ErrorKind::Damaged, message)
    }

    /// `doing` completes "cannot …", as in "read".
    pub(crate) fn io(doing: &str, path: &Path, cause: &io::Error) -> Self {
        let reason = match cause.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
            io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
            io::ErrorKind::PermissionDenied => "permission is denied".to_owned(),
            io::ErrorKind::StorageFull => "the disk is full".to_owned(),
            _ => cause.to_string(),
        };
        Self::new(ErrorKind::Io, format_args!("cannot {doing} {}: {reason}", path.display()))
    }

    pub(crate) fn with_detail(mut self, detail: impl Display) -> Self {
        self.0.details.push(detail.to_string());
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Display) -> Self {
        self.0.hint = Some(hint.to_string());
        self
    }

    pub(crate) fn with_snag(mut self, snag: Snag) -> Self {
        self.0.snag = Some(snag);
        self
    }

    pub(crate) fn snag(&self) -> Option<Snag> {
        self.0.snag
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it went wrong, or what was going on.
    pub fn details(&self) -> &[String] {
        &self.0.details
    }

    /// A way forward.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        for line in self.details().iter().flat_map(|detail| detail.lines()) {
            write!(f, "\n  {line}")?;
        }
        self.hint().map_or(Ok(()), |hint| write!(f, "\nhint: {hint}"))
    }
}

impl std::error::Error for Error {}
