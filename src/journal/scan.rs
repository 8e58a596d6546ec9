//! Reads the file line by line into the tree, checking each sum and noting what is wrong.

use std::io::{BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::line::{self, Links, Sum};
use super::{FORMAT_VERSION, Header, Store, Tree};
use crate::error::{Error, ErrorKind, Remedy, Result};

/// The largest journal that is read, in bytes: some ten million entries.
const LARGEST_FILE: u64 = 4 << 30;
const SMALLEST_BUFFER: u64 = 1 << 10;
const LARGEST_BUFFER: u64 = 1 << 16;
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
            .with_remedy(Remedy::Repair { file: name.to_string() }))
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
    /// `unread` bytes are expected. After a write they are too few to be worth clearing a large buffer for.
    fn from(store: &'a Store, mark: Mark, unread: u64) -> Self {
        let reader =
            BufReader::with_capacity(unread.clamp(SMALLEST_BUFFER, LARGEST_BUFFER) as usize, store.reader(mark.offset));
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
        while !self.is_overlong() && self.advance()? {
            if line::check(self.text().1, None).0.is_some() {
                return Ok(true);
            }
        }
        Ok(self.is_overlong())
    }

    fn is_overlong(&self) -> bool {
        self.buffer.len() > line::LONGEST
    }
}

pub(super) fn header(store: &Store) -> Result<(Header, Mark, Faults)> {
    #[derive(Deserialize)]
    struct Version {
        wardiary: u64,
    }

    let mut lines = Lines::from(store, Mark::default(), SMALLEST_BUFFER);
    let foreign = |why: &str| {
        Error::damaged(format_args!("{} is not a wardiary journal: {why}", store.name()))
            .with_remedy(Remedy::StartJournalOrLoadScript)
    };
    if !lines.advance()? {
        return Err(foreign("it is empty"));
    }
    if lines.is_overlong() {
        return Err(foreign(&format!("its first line is longer than {} MiB", line::LONGEST >> 20)));
    }
    let text = lines.text().1;
    match serde_json::from_slice(text) {
        Ok(Version { wardiary }) if wardiary > FORMAT_VERSION.into() => {
            return Err(line::newer(format_args!("its format is version {wardiary}")));
        }
        Ok(_) => {}
        Err(_) if text == b"{" || text == b"[" || text.starts_with(b"{\"wardiary") || text.starts_with(b"\xff\xfe") => {
            return Err(Error::damaged(format_args!(
                "line 1 of {} is damaged, or an editor has reformatted it",
                store.name()
            ))
            .with_remedy(Remedy::Repair { file: store.name().to_string() }));
        }
        Err(_) => return Err(foreign("its first line is not a journal's header")),
    }
    let header = serde_json::from_slice(text).map_err(|cause| line::unreadable("the header", &cause))?;
    let (sum, is_sound) = line::check(text, None);
    let edited = if is_sound { Vec::new() } else { vec![lines.after.line] };
    Ok((header, Mark { sum: sum.unwrap_or_default(), ..lines.after }, Faults { edited, ..Faults::default() }))
}

/// Whether the line that was read last is still there, just before `end`.
pub(super) fn still_ends_at(store: &Store, end: Mark) -> Result<bool> {
    const LOOK_BACK: u64 = 64;
    let length = end.offset.min(LOOK_BACK);
    let mut tail = Vec::with_capacity(LOOK_BACK as usize);
    let read = store.reader(end.offset - length).take(length).read_to_end(&mut tail);
    let count = read.map_err(|cause| store.failed("read", &cause))?;
    Ok(count as u64 == length && line::check(tail.trim_ascii_end(), None).0.unwrap_or_default() == end.sum)
}

/// An entry whose group is not yet known to be whole.
struct Waiting {
    links: Links,
    offset: u64,
    length: u32,
    after: Mark,
}

/// Adds every whole group after `end` to the tree, and moves `end` past them.
pub(super) fn entries(store: &Store, size: u64, end: &mut Mark, tree: &mut Tree, faults: &mut Faults) -> Result<()> {
    if size > LARGEST_FILE {
        return Err(Error::input(format_args!(
            "{} is larger than the {} GiB that a journal can be",
            store.name(),
            LARGEST_FILE >> 30
        )));
    }
    (faults.torn_tail, faults.damage) = (None, None);
    faults.edited.retain(|line| *line <= end.line);
    let mut lines = Lines::from(store, *end, size.saturating_sub(end.offset));
    let (mut group, mut scratch) = (Vec::new(), Vec::new());
    while faults.damage.is_none() && lines.advance()? {
        let ((offset, text), number) = (lines.text(), lines.after.line);
        let ((sum, is_sound), length) = (line::check(text, Some(lines.after.sum)), text.len() as u32);
        match line::links(text, is_sound, &mut scratch) {
            Ok(links) => {
                faults.edited.extend((!is_sound).then_some(number));
                lines.after.sum = sum.unwrap_or_default();
                group.push(Waiting { links, offset, length, after: lines.after });
            }
            Err(cause) => {
                let error = line::unreadable(format_args!("line {number}"), &cause);
                let why = match error.kind() {
                    ErrorKind::Newer if is_sound => return Err(error),
                    ErrorKind::Newer => "it was edited, or made by a newer wardiary",
                    _ if sum.is_some() && serde_json::from_slice::<IgnoredAny>(text).is_ok() => {
                        "it was edited into something that is no entry"
                    }
                    _ if lines.has_entries_left()? => "it cannot be read as an entry",
                    _ => {
                        faults.torn_tail = Some(group.first().map_or(number, |first| first.after.line));
                        return Ok(());
                    }
                };
                faults.damage = Some((number, why.to_owned()));
            }
        }
        // A group that damage cuts short was finished once, so what is left of it counts.
        if faults.damage.is_some() || group.last().is_some_and(|last| !last.links.more) {
            for Waiting { links, offset, length, after } in group.drain(..) {
                if let Err(why) = tree.add(links, offset, length) {
                    faults.damage = Some((after.line, why));
                    break;
                }
                *end = after;
            }
        }
    }
    faults.torn_tail = group.first().map(|first| first.after.line);
    Ok(())
}
