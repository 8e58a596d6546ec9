//! Standard output and standard error. Nothing that a player wrote reaches them as an escape code.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;

use comfy_table::{ContentArrangement, Table, presets};
use serde::Serialize;

use super::remedies;
use crate::error::{Error, Result};
use crate::text::printable;

/// Tables fit this many columns when the terminal's width is not known.
const USUAL_WIDTH: u16 = 80;

pub(crate) struct Out {
    stdout: BufWriter<Stdout>,
    closed: bool,
}

impl Out {
    pub fn new() -> Self {
        Self { stdout: BufWriter::new(io::stdout()), closed: false }
    }

    /// Whether a person is there to be asked things.
    pub fn is_interactive() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// Whether the reader has gone away, as `head` does. That is no error.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether the output is on a screen, and not in a file or a pipe.
    pub fn is_on_screen() -> bool {
        io::stdout().is_terminal()
    }

    /// Whether the terminal takes colours, and `NO_COLOR` leaves them allowed.
    pub fn may_use_colour() -> bool {
        // Asking is what switches escape codes on, in the classic console.
        #[cfg(windows)]
        if !crossterm::ansi_support::supports_ansi() {
            return false;
        }
        std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }

    /// A short message. It is wrapped on a screen, and stays one line for a script.
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        let text = text.to_string();
        if Self::is_on_screen() && !text.is_empty() { self.wrapped(text, "") } else { self.raw(printable(&text)) }
    }

    /// `printed`, except that a reader who has gone away is no reason to stop.
    pub fn unless_closed(&self, printed: Result<()>) -> Result<()> {
        if self.closed { Ok(()) } else { printed }
    }

    /// A line that must not be altered, such as JSON.
    pub fn raw(&mut self, text: impl Display) -> Result<()> {
        let written = writeln!(self.stdout, "{text}");
        self.check(written)
    }

    /// Prose, wrapped between words. Lines after the first begin with `hanging`.
    pub fn wrapped(&mut self, text: impl Display, hanging: &str) -> Result<()> {
        wrap(&text.to_string(), hanging, Self::width()).iter().try_for_each(|line| self.raw(printable(line)))
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        self.raw(serde_json::to_string(value).map_err(Error::input)?)
    }

    /// A table, less any column that is empty in every row.
    pub fn table<H: Display>(&mut self, header: impl IntoIterator<Item = H>, rows: Vec<Vec<String>>) -> Result<()> {
        let used = |column: &usize| rows.iter().any(|row| row.get(*column).is_some_and(|cell| !cell.is_empty()));
        let cells = |row: &[String]| {
            (0..row.len()).filter(used).map(|column| printable(&row[column]).into_owned()).collect::<Vec<_>>()
        };
        let header: Vec<String> = header.into_iter().map(|title| title.to_string()).collect();
        let mut table = Table::new();
        table
            .load_style(presets::UTF8_FULL_CONDENSED)
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(Self::width());
        table.set_header(cells(&header)).add_rows(rows.iter().map(|row| cells(row)));
        if rows.is_empty() { Ok(()) } else { self.raw(table) }
    }

    fn width() -> u16 {
        let measured = if Self::is_on_screen() { crossterm::terminal::size().ok() } else { None };
        measured
            .map(|(columns, _)| columns)
            .filter(|columns| *columns >= 20)
            .map_or(USUAL_WIDTH, |columns| columns.min(120))
    }

    pub fn flush(&mut self) -> Result<()> {
        let flushed = self.stdout.flush();
        self.check(flushed)
    }

    pub fn warn(&mut self, warning: impl Display) {
        self.message("warning", "33", &warning);
    }

    pub fn warn_all(&mut self, warnings: impl IntoIterator<Item = impl Display>) {
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    pub fn hint(&mut self, hint: impl Display) {
        self.message("hint", "36", &hint);
    }

    pub fn error(&mut self, error: &Error) {
        self.message("error", "31", &remedies::reworded(error));
    }

    /// With nowhere left to report a failure to write, none is reported.
    fn message(&mut self, label: &str, colour: &str, text: &dyn Display) {
        _ = self.flush();
        let coloured = io::stderr().is_terminal() && Self::may_use_colour();
        let mut text = format!("{label}: {}", printable(&text.to_string()));
        if io::stderr().is_terminal() {
            let hanging = |line: &str| " ".repeat(line.len() - line.trim_start_matches(' ').len() + 2);
            let lines = text.lines().flat_map(|line| wrap(line, &hanging(line), Self::width()));
            text = lines.collect::<Vec<_>>().join("\n");
        }
        if coloured {
            text = text.replacen(label, &format!("\x1b[1;{colour}m{label}\x1b[0m"), 1);
        }
        _ = writeln!(io::stderr(), "{text}");
    }

    fn check(&mut self, written: io::Result<()>) -> Result<()> {
        written.map_err(|cause| {
            self.closed = cause.kind() == io::ErrorKind::BrokenPipe;
            Error::io("write to", Path::new("standard output"), &cause)
        })
    }
}

fn wrap(text: &str, hanging: &str, width: u16) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        let mut line = if lines.is_empty() { String::new() } else { hanging.to_owned() };
        for (place, word) in unbreakable(paragraph).enumerate() {
            if line.chars().count() + word.chars().count() >= width.into() && !line.trim().is_empty() {
                lines.push(std::mem::replace(&mut line, hanging.to_owned()).trim_end().to_owned());
            } else if place > 0 {
                line.push(' ');
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines
}

/// Words, except that something short to type, between backticks, is kept in one piece.
fn unbreakable(paragraph: &str) -> impl Iterator<Item = &str> {
    const LONGEST_KEPT: usize = 40;
    let mut rest = Some(paragraph);
    std::iter::from_fn(move || {
        let text = rest?;
        let quoted = text.strip_prefix('`').and_then(|inside| inside.find('`')).filter(|end| *end < LONGEST_KEPT);
        let from = quoted.map_or(0, |end| end + 1);
        let gap = text[from..].find(' ').map(|gap| from + gap);
        rest = gap.map(|gap| &text[gap + 1..]);
        Some(&text[..gap.unwrap_or(text.len())])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_but_not_inside_what_is_to_be_typed() {
        assert_eq!(wrap("now type `help all`, or `é ", "  ", 16), ["now type", "  `help all`, or", "  `é "]);
    }
}
