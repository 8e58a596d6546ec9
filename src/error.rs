//! The one error type: what went wrong, where, and what to do about it.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

pub(crate) use crate::remedy::Remedy;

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

/// A refusal or failure. Nothing has been written when one is returned.
#[derive(Clone, Debug)]
pub struct Error(Box<Inner>);

#[derive(Clone, Debug)]
struct Inner {
    kind: ErrorKind,
    remedy: Option<Remedy>,
    message: String,
    details: Vec<String>,
    hint: Option<String>,
    readings: Vec<Reading>,
}

/// One thing that a doubtful sentence could mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(crate) label: String,
    pub(crate) line: String,
}

impl Reading {
    /// What it would record, in words.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The line to enter, if this is what was meant.
    pub fn line(&self) -> &str {
        &self.line
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Inner { kind, remedy: None, message, details: Vec::new(), hint: None, readings: Vec::new() }))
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

    /// A way forward that can be taken in any front end. It takes the place of any other.
    pub(crate) fn with_hint(mut self, hint: impl Display) -> Self {
        self.0.hint = Some(hint.to_string());
        self.0.remedy = None;
        self
    }

    /// A way forward that a front end may word for itself.
    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        let mut error = self.with_hint(&remedy);
        error.0.remedy = Some(remedy);
        error
    }

    pub(crate) fn with_readings(mut self, readings: Vec<Reading>) -> Self {
        self.0.readings = readings;
        self
    }

    pub(crate) fn remedy(&self) -> Option<&Remedy> {
        self.0.remedy.as_ref()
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

    /// If a sentence was in doubt, what it could mean. The last is always to keep it as a note.
    ///
    /// ```
    /// use wardiary::{Diary, NewGame};
    ///
    /// let mut diary = Diary::in_memory(&NewGame::new("freeform"))?;
    /// diary.enter("British: Able Section (10 men) and Baker Section (10 men)")?;
    ///
    /// let doubt = diary.enter("The section loses two men").unwrap_err();
    /// let [able, baker, note] = doubt.readings() else { panic!("{doubt}") };
    /// assert!(able.label().starts_with("Able Section") && baker.label().starts_with("Baker Section"));
    /// assert_eq!(note.label(), "Keep it as a note");
    ///
    /// // Nothing is written until one of them is entered.
    /// let men = |diary: &Diary| diary.snapshot().units.values().map(|unit| unit.stats["men"]).collect::<Vec<_>>();
    /// assert_eq!(men(&diary), [10, 10]);
    /// diary.enter(baker.line())?;
    /// assert_eq!(men(&diary), [10, 8]);
    /// # Ok::<(), wardiary::Error>(())
    /// ```
    pub fn readings(&self) -> &[Reading] {
        &self.0.readings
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
