//! One line of the file: its JSON and its checksum.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Control, Entry, Number};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{EntryId, Event};
use crate::text::{Id, excerpt, short_hex};

/// The longest line that is read or written, in bytes.
pub(super) const LONGEST: usize = 16 << 20;
const SUM_FIELD: &[u8] = b",\"sum\"";
static EVENTS: LazyLock<Finder> = LazyLock::new(|| Finder::new(b",\"events\":"));

/// Sixteen hex digits.
pub(super) type Sum = [u8; 16];

/// The fields of an entry that make the tree.
#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct Links {
    pub n: Number,
    pub id: EntryId,
    pub parent: Option<Number>,
    pub branch: Id,
    #[serde(default)]
    pub more: bool,
    #[serde(default)]
    pub same_line: bool,
    pub answers: Option<Id>,
    #[serde(default)]
    pub aside: bool,
    pub control: Option<Control>,
}

fn checksum(previous: Option<Sum>, body: &[u8]) -> Sum {
    short_hex(&Sha256::new().chain_update(previous.as_ref().map_or(&[][..], |sum| sum)).chain_update(body).finalize())
}

/// Adds `value` to `bytes` as a line, and returns its sum.
pub(super) fn write(bytes: &mut Vec<u8>, value: &impl Serialize, previous: Option<Sum>) -> Result<Sum> {
    let start = bytes.len();
    serde_json::to_writer(&mut *bytes, value).map_err(Error::input)?;
    bytes.pop();
    let sum = checksum(previous, &bytes[start..]);
    [SUM_FIELD, b":\"", &sum, b"\"}\n"].iter().for_each(|part| bytes.extend_from_slice(part));
    if bytes.len() - start > LONGEST {
        return Err(Error::input(format_args!("that would make an entry of over {} MiB", LONGEST >> 20)));
    }
    Ok(sum)
}

/// The sum that a line carries, if any, and whether that is the right one.
pub(super) fn check(line: &[u8], previous: Option<Sum>) -> (Option<Sum>, bool) {
    let Some(at) = line.windows(SUM_FIELD.len()).rposition(|window| window == SUM_FIELD) else { return (None, false) };
    let stored = line[at + SUM_FIELD.len()..].strip_prefix(b":\"").and_then(|rest| rest.strip_suffix(b"\"}"));
    let stored = stored.and_then(|sum| Sum::try_from(sum).ok());
    (stored, stored == Some(checksum(previous, &line[..at])))
}

/// Reads no more of a sound line than the fields before its events.
pub(super) fn links(line: &[u8], is_sound: bool, scratch: &mut Vec<u8>) -> serde_json::Result<Links> {
    if is_sound && let Some(links) = usual_links(line) {
        return Ok(links);
    }
    let events = if is_sound { EVENTS.find(line) } else { None };
    let Some(events) = events else {
        // A line that was edited must be whole, or the fold would fail on it later.
        return serde_json::from_slice::<Entry>(line).and_then(|_| serde_json::from_slice(line));
    };
    scratch.clear();
    scratch.extend_from_slice(&line[..events]);
    scratch.push(b'}');
    // Checking all of it as UTF-8 at once is quicker than checking each string.
    std::str::from_utf8(scratch).map_or_else(|_| serde_json::from_slice(scratch), serde_json::from_str)
}

/// The links of an entry of play, if it begins just as wardiary writes one. serde_json reads any other, but would
/// spend a quarter of the time that it takes to open a long journal on these.
pub(super) fn usual_links(mut line: &[u8]) -> Option<Links> {
    fn skip(rest: &mut &[u8], text: &str) -> bool {
        rest.strip_prefix(text.as_bytes()).map(|after| *rest = after).is_some()
    }
    /// What stands between `before` and the next `end`, which is left.
    fn field<'a>(rest: &mut &'a [u8], before: &str, end: u8) -> Option<&'a str> {
        let after = rest.strip_prefix(before.as_bytes())?;
        let length = after.iter().position(|byte| *byte == end || *byte == b'\\' || *byte < b' ')?;
        let value = std::str::from_utf8(&after[..length]).ok().filter(|_| after[length] == end)?;
        *rest = &after[length..];
        Some(value)
    }
    let rest = &mut line;
    let links = Links {
        n: field(rest, r#"{"n":"#, b',')?.parse().ok()?,
        id: field(rest, r#","id":""#, b'"')?.parse().ok()?,
        parent: Some(field(rest, r#"","parent":"#, b',')?.parse().ok()?),
        branch: field(rest, r#","branch":""#, b'"').filter(|_| skip(rest, "\""))?.into(),
        more: skip(rest, r#","more":true"#),
        same_line: skip(rest, r#","same_line":true"#),
        answers: field(rest, r#","answers":""#, b'"').filter(|_| skip(rest, "\"")).map(Id::from),
        aside: skip(rest, r#","aside":true"#),
        control: None,
    };
    skip(rest, r#","at":"#).then_some(links)
}

/// Reads only the events, which are all that a fold needs.
pub(super) fn events(line: &[u8], n: Number) -> Result<Vec<Event>> {
    let list = EVENTS.find(line).and_then(|at| std::str::from_utf8(&line[at + EVENTS.needle().len()..]).ok());
    let events = list.and_then(|list| Vec::deserialize(&mut serde_json::Deserializer::from_str(list)).ok());
    events.map_or_else(|| entry(line, n).map(|entry| entry.events), Ok)
}

pub(super) fn entry(line: &[u8], n: Number) -> Result<Entry> {
    let text =
        std::str::from_utf8(line).map_err(|_| Error::damaged(format_args!("entry {n} is damaged: it is not UTF-8")))?;
    serde_json::from_str(text).map_err(|cause| unreadable(format_args!("entry {n}"), &cause))
}

/// A name that this version does not know means a newer version, and anything else means damage.
pub(super) fn unreadable(what: impl std::fmt::Display, cause: &serde_json::Error) -> Error {
    let cause = cause.to_string();
    match cause.strip_prefix("unknown ").and_then(|rest| rest.split('`').nth(1)) {
        Some(name) => newer(format_args!("{what} uses `{}`", excerpt(name))),
        None => Error::damaged(format_args!("{what} is damaged")).with_detail(excerpt(&cause)),
    }
}

pub(super) fn newer(evidence: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Newer, "this journal was made by a newer wardiary")
        .with_detail(evidence)
        .with_hint("update wardiary to open it")
}
