//! Reads the file line by line into the tree, checking each sum and noting what is wrong.

use std::io::{BufRead, BufReader, Read};

use serde::Deserialize;

use super::line::{self, Links, Sum};
use super::{FORMAT_VERSION, Header, Store, Tree};
use crate::error::{Error, ErrorKind, Result};

const BOM: &[u8] = b"\xef\xbb\xbf";

/// A place between two lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub offset: u64,
    /// The number of the line before it.
    pub line: u64,
    /// The sum of the last line that had one.
    pub sum: Sum,
    pub lacks_newline: bool,
}

/// What is wrong with a file that can still be read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Faults {
    /// Lines that can be read but do not match their sums.
    pub edited: Vec<u64>,
    /// The line at which an unfinished write begins.
    pub torn_tail: Option<u64>,
    /// The line at which reading had to stop, and why.
    pub damage: Option<(u64, String)>,
}

impl Faults {
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let [first, more @ ..] = &self.edited[..] {
            let more = if more.is_empty() { String::new() } else { format!(", as were {} later lines", more.len()) };
            warnings.push(format!("line {first} was changed after it was written{more}"));
        }
        warnings.extend(
            self.damage
                .iter()
                .map(|(line, why)| format!("line {line} is damaged ({why}); only the game before it is read")),
        );
        warnings.extend(self.torn_tail.map(|line| format!("an unfinished write, from line {line} on, is ignored")));
        warnings
    }

    pub(super) fn refuse_writing(&self, name: impl std::fmt::Display) -> Result<()> {
        if self.edited.is_empty() && self.damage.is_none() {
            return Ok(());
        }
        let error =
            Error::damaged(format_args!("{name} has been changed or damaged, so nothing more can be written to it"));
        Err(self
            .warnings()
            .iter()
            .fold(error, Error::with_detail)
            .with_hint("put the line back as it was, or go on from a copy"))
    }
}

struct Lines<'a> {
    store: &'a Store,
    reader: BufReader<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// Where the line in the buffer starts.
    start: u64,
    after: Mark,
}

impl<'a> Lines<'a> {
    fn from(store: &'a Store, mark: Mark) -> Self {
        let reader = BufReader::with_capacity(1 << 16, store.reader(mark.offset));
        Self { store, reader, buffer: Vec::new(), start: mark.offset, after: mark }
    }

    /// Moves to the next line that is not blank. One that is too long is cut short.
    fn advance(&mut self) -> Result<bool> {
        loop {
            self.buffer.clear();
            let read = self.reader.by_ref().take(line::LONGEST as u64 + 2).read_until(b'\n', &mut self.buffer);
            if read.map_err(|cause| self.store.failed("read", &cause))? == 0 {
                return Ok(false);
            }
            self.start = self.after.offset;
            self.after.offset += self.buffer.len() as u64;
            self.after.line += u64::from(!self.after.lacks_newline);
            self.after.lacks_newline = !self.buffer.ends_with(b"\n");
            if !self.text().1.is_empty() {
                return Ok(true);
            }
        }
    }

    /// The line's offset and bytes, without a BOM or white space around it.
    fn text(&self) -> (u64, &[u8]) {
        let text = self.buffer.strip_prefix(BOM).unwrap_or(&self.buffer).trim_ascii_start();
        (self.start + (self.buffer.len() - text.len()) as u64, text.trim_ascii_end())
    }

    /// Whether anything that looks like an entry is still to come. If not, a bad line is a torn tail.
    fn has_entries_left(&mut self) -> Result<bool> {
        while self.buffer.len() <= line::LONGEST && self.advance()? {
            if line::check(self.text().1, None).0.is_some() {
                return Ok(true);
            }
        }
        Ok(self.buffer.len() > line::LONGEST)
    }
}

pub(super) fn header(store: &Store) -> Result<(Header, Mark, Faults)> {
    #[derive(Deserialize)]
    struct Version {
        wardiary: u64,
    }

    let mut lines = Lines::from(store, Mark::default());
    let foreign = |why| {
        Error::damaged(format_args!("{} is not a wardiary journal: {why}", store.name()))
            .with_hint("`wardiary new FILE` starts one; `wardiary load FILE SCRIPT` types up a text file")
    };
    if !lines.advance()? {
        return Err(foreign("it is empty"));
    }
    let text = lines.text().1;
    match serde_json::from_slice(text) {
        Ok(Version { wardiary }) if wardiary > FORMAT_VERSION.into() => {
            return Err(line::newer(format_args!("its format is version {wardiary}")));
        }
        Ok(_) => {}
        Err(_) => return Err(foreign("its first line is not a journal's header")),
    }
    let header = serde_json::from_slice(text).map_err(|cause| line::unreadable("the header", &cause))?;
    let (sum, is_sound) = line::check(text, None);
    let edited = if is_sound { Vec::new() } else { vec![lines.after.line] };
    Ok((header, Mark { sum: sum.unwrap_or_default(), ..lines.after }, Faults { edited, ..Faults::default() }))
}

/// Adds every whole group after `end` to the tree, and moves `end` past them.
pub(super) fn entries(store: &Store, end: &mut Mark, tree: &mut Tree, faults: &mut Faults) -> Result<()> {
    if store.len()? < end.offset {
        return Err(Error::damaged(format_args!("{} has been cut short since it was opened", store.name()))
            .with_hint("open it again"));
    }
    (faults.torn_tail, faults.damage) = (None, None);
    faults.edited.retain(|line| *line <= end.line);
    let mut lines = Lines::from(store, *end);
    let mut group: Vec<(Links, u64, u32, u64)> = Vec::new();
    let mut scratch = Vec::new();
    while lines.advance()? {
        let ((offset, text), number) = (lines.text(), lines.after.line);
        let (sum, is_sound) = line::check(text, Some(lines.after.sum));
        let links = match line::links(text, is_sound, &mut scratch) {
            Ok(links) => links,
            Err(cause) => {
                let error = line::unreadable(format_args!("line {number}"), &cause);
                if error.kind() == ErrorKind::Newer && is_sound {
                    return Err(error);
                }
                // A torn write never ends in a sum, unless it is the zeros before it that are torn.
                if (sum.is_some() && !text.contains(&0)) || lines.has_entries_left()? {
                    faults.damage = Some((number, "it cannot be read as an entry".to_owned()));
                    return Ok(());
                }
                faults.torn_tail = Some(group.first().map_or(number, |(.., first)| *first));
                return Ok(());
            }
        };
        faults.edited.extend((!is_sound).then_some(number));
        let (more, length) = (links.more, text.len() as u32);
        lines.after.sum = sum.unwrap_or_default();
        group.push((links, offset, length, number));
        if !more {
            for (links, offset, length, number) in group.drain(..) {
                if let Err(why) = tree.add(links, offset, length) {
                    faults.damage = Some((number, why));
                    return Ok(());
                }
            }
            *end = lines.after;
        }
    }
    match group.first() {
        Some((.., first)) => faults.torn_tail = Some(*first),
        None => *end = lines.after,
    }
    Ok(())
}
