//! Salvages what it can of a damaged journal, however its lines have been broken, joined or prettified.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::{Batch, Entry, FORMAT_VERSION, Header, MAIN, Number, line};
use crate::collections::HashMap;
use crate::dice::SCHEME;
use crate::error::{Error, Result};
use crate::event::{EntryId, Event};
use crate::host::SharedHost;
use crate::text::{Id, excerpt};

/// The whole file is held in memory.
const LARGEST: u64 = 512 << 20;

pub(crate) struct Salvage {
    pub header: Header,
    pub batch: Batch,
    /// What could not be saved, or had to be made up, in words.
    pub losses: Vec<String>,
}

pub(crate) fn salvage(host: &SharedHost, path: &Path) -> Result<Salvage> {
    let failed = |cause| Error::io("read", path, &cause);
    if host.storage().metadata(path).map_err(failed)?.size > LARGEST {
        return Err(Error::input(format_args!("`repair` takes files of up to {} MiB", LARGEST >> 20)));
    }
    let bytes = host.storage().read(path, LARGEST).map_err(failed)?;
    // One bad byte must not make the whole file read as some other encoding.
    let encoding = encoding_rs::Encoding::for_bom(&bytes).map_or(encoding_rs::UTF_8, |(encoding, _)| encoding);
    of_text(host, &encoding.decode_with_bom_removal(&bytes).0)
}

pub(super) fn of_text(host: &SharedHost, text: &str) -> Result<Salvage> {
    let mut losses = Vec::new();
    let (header, mut entries) = read_objects(text, &mut losses)?;
    if let Some(whole) = entries.iter().rposition(|entry| !entry.more).filter(|whole| whole + 1 < entries.len()) {
        // Half a correction would take the place of the whole line that it was to replace.
        let unfinished = entries.split_off(whole + 1);
        if unfinished.iter().any(|entry| entry.was.is_some()) {
            losses.push(format!(
                "entries {} onward were a correction or what-if that was never finished",
                unfinished[0].n
            ));
        } else {
            entries.extend(unfinished);
        }
    }
    if entries.is_empty() {
        return Err(
            Error::damaged("there is not one entry in it to salvage").with_hint("check that it is a wardiary journal")
        );
    }
    let header = header.unwrap_or_else(|| {
        losses.push("the header, with the title and the seed, is lost; new ones stand in".to_owned());
        stand_in_header(host, &entries)
    });
    let mut mender = Mender {
        batch: Batch::copying(host),
        numbers: HashMap::default(),
        ids: HashMap::default(),
        heads: HashMap::default(),
        losses,
    };
    entries.into_iter().for_each(|entry| mender.keep(entry));
    Ok(Salvage { header, batch: mender.batch, losses: mender.losses })
}

/// Tries for a whole JSON object wherever one could begin, and skips a line where none does.
fn read_objects(text: &str, losses: &mut Vec<String>) -> Result<(Option<Header>, Vec<Entry>)> {
    fn leading<T: DeserializeOwned>(text: &str) -> Option<(T, usize)> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        Some((values.next()?.ok()?, values.byte_offset()))
    }

    let (mut header, mut entries) = (None::<Header>, Vec::new());
    let (mut rest, mut line) = (text, 1);
    // The first and last lines of a stretch that could not be read, and how it begins.
    let mut skipped: Vec<(usize, usize, &str)> = Vec::new();
    let mut is_skipping = false;
    while let Some(start) = rest.find(|c: char| !c.is_whitespace() && !"[],\u{feff}".contains(c)) {
        line += rest[..start].matches('\n').count();
        rest = &rest[start..];
        let length = if let Some((entry, length)) = leading::<Entry>(rest) {
            entries.push(entry);
            is_skipping = false;
            length
        } else if let Some((found, length)) = leading::<Header>(rest) {
            if found.wardiary > FORMAT_VERSION {
                return Err(line::newer(format_args!("its format is version {}", found.wardiary)));
            }
            header.get_or_insert(found);
            is_skipping = false;
            length
        } else {
            // A torn entry may have a whole one straight after it, on the same line.
            let this_line = rest.lines().next().unwrap_or(rest);
            match skipped.last_mut().filter(|_| is_skipping) {
                Some((_, last, _)) => *last = line,
                None => skipped.push((line, line, this_line)),
            }
            is_skipping = true;
            this_line.match_indices("{\"n\":").map(|(at, _)| at).find(|at| *at > 0).unwrap_or(this_line.len().max(1))
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    losses.extend(skipped.into_iter().map(|(first, last, start)| {
        let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
        format!(
            "{lines} could not be read: {}",
            excerpt(start.split_once("\"input\":").map_or(start, |(_, input)| input))
        )
    }));
    Ok((header, entries))
}

fn stand_in_header(host: &SharedHost, entries: &[Entry]) -> Header {
    let game = entries.iter().flat_map(|entry| &entry.events).find_map(|event| match event {
        Event::RulesSet { rules } => Some(rules.game.clone()),
        _ => None,
    });
    Header {
        follows: None,
        wardiary: FORMAT_VERSION,
        id: EntryId(host.random()),
        title: "Repaired game".to_owned(),
        game: game.unwrap_or_default(),
        seed: host.fresh_seed(),
        scheme: SCHEME.into(),
        created: host.now(),
        played: None,
    }
}

/// Numbers the entries afresh, and joins up the tree where a parent is lost.
struct Mender {
    batch: Batch,
    /// The new number of each entry of the game, by its old one and by its id.
    numbers: HashMap<Number, Number>,
    ids: HashMap<EntryId, Number>,
    heads: HashMap<Id, Number>,
    losses: Vec<String>,
}

impl Mender {
    fn keep(&mut self, mut entry: Entry) {
        let old = entry.n;
        if self.ids.contains_key(&entry.id) {
            return;
        }
        if let Some(control) = &mut entry.control {
            let in_play = |id: &EntryId| self.ids.get(id).copied().filter(|n| *n != 0);
            let Some(head) = in_play(&control.head) else {
                return self.losses.push(format!("entry {old}, `{}`, pointed to a lost entry", excerpt(&entry.input)));
            };
            control.from = control.from.filter(|from| in_play(from).is_some());
            self.heads.insert(entry.branch.clone(), head);
            self.ids.insert(entry.id, 0);
            self.batch.copy(Entry { parent: None, ..entry });
            return;
        }
        let parent = match entry.parent.map(|parent| (parent, self.numbers.get(&parent))) {
            Some((_, Some(parent))) => Some(*parent),
            Some((lost, None)) => Some(self.stand_in(lost, &entry)),
            None => self.heads.get(MAIN).copied(),
        };
        let kept = self.batch.copy(Entry { parent, ..entry });
        self.numbers.insert(old, kept.n);
        self.ids.insert(kept.id, kept.n);
        self.heads.insert(kept.branch.clone(), kept.n);
    }

    /// A memo in place of a lost entry. It also drops any question that the lost entry may have answered.
    fn stand_in(&mut self, lost: Number, child: &Entry) -> Number {
        let parent = self.heads.get(&child.branch).copied().or_else(|| self.heads.values().copied().max());
        let asked = parent.and_then(|parent| self.batch.entry(parent)?.question());
        let asked = asked.map(|question| Event::Abandoned { key: question.key.clone() });
        let text = format!("Entry {lost} was lost here.");
        let input = format!("memo {text}");
        let events = asked.into_iter().chain([Event::Noted { text, about: None, private: true }]).collect();
        let entry =
            Entry { parent, branch: child.branch.clone(), at: child.at.clone(), input, events, ..Entry::default() };
        let n = self.batch.push(entry).n;
        self.numbers.insert(lost, n);
        self.losses.push(format!("entry {lost} is missing, so a memo stands in its place, as entry {n}"));
        n
    }
}
