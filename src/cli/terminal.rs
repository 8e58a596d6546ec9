//! Asking the person at the terminal.

use std::path::Path;

use super::Out;
use crate::error::{Error, Result};
use crate::text::printable;

pub(super) fn terminal_failed(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::io("use", Path::new("the terminal"), &std::io::Error::other(cause))
}

/// Asks one thing of the person at the terminal. None if they give up.
pub(super) fn ask(question: &str, out: &mut Out) -> Result<Option<String>> {
    out.flush()?;
    let mut editor = rustyline::DefaultEditor::new().map_err(terminal_failed)?;
    Ok(editor.readline(&format!("{} ", printable(question))).ok())
}
