//! A stretch of the story in the order of play, with each note and photo at the moment that it is about.

use super::history::concerns;
use super::{Diary, Logged};
use crate::collections::HashMap;
use crate::error::Result;
use crate::event::{Anchor, Event};
use crate::journal::{Entry, Number};

/// What is to be in the middle of a stretch.
#[derive(Clone, Copy)]
pub(crate) enum Focus {
    End,
    /// An entry; or if it is no longer in play, whatever is as far into the game.
    Entry(Number),
    /// The beginning of a turn.
    Turn(u32),
}

pub(crate) struct Placed {
    pub entry: Entry,
    pub turn: u32,
    /// The entry that it stands at: itself, unless it is about an earlier moment.
    pub at: Number,
}

pub(crate) struct Timeline {
    pub entries: Vec<Placed>,
    /// If there is more on that side, an entry to focus on for it.
    pub earlier: Option<Number>,
    pub later: Option<Number>,
}

impl Diary {
    /// About `count` entries of the current branch, perhaps only those that concern a unit.
    pub(crate) fn timeline(&self, focus: Focus, count: usize, unit: Option<&str>) -> Result<Timeline> {
        let (tree, head) = (self.session.journal().tree(), self.head());
        let length = tree.depth(head) as usize;
        let middle = match focus {
            Focus::End => length,
            Focus::Entry(n) => tree.depth(n) as usize,
            Focus::Turn(number) => {
                let turn = self.session.turns(head)?.into_iter().find(|turn| turn.number >= number);
                turn.map_or(length, |turn| tree.depth(turn.entries[0]) as usize)
            }
        };
        let first_around =
            |middle: usize, length: usize| middle.saturating_sub(count / 2).min(length.saturating_sub(count));
        // A note is written after what it is about, so nothing before the stretch needs to be read.
        let unread = if unit.is_some() { 0 } else { first_around(middle, length) };
        let read = self.recent(head, length - unread)?;
        let first_read = read.first().map(|logged| logged.entry.n).filter(|_| unread > 0);
        let mut entries = in_order_of_play(read, unread == 0);
        entries.retain(|placed| unit.is_none_or(|unit| concerns(&placed.entry, unit)));

        let before_middle = entries.partition_point(|placed| (tree.depth(placed.at) as usize) < middle);
        let start = first_around(before_middle, entries.len());
        let later = entries.get(start + count).map(|next| next.at);
        let earlier = if start > 0 { Some(entries[start].at) } else { first_read };
        Ok(Timeline { entries: entries.into_iter().skip(start).take(count).collect(), earlier, later })
    }
}

/// Edits to the report are left out, and so is a photo that was removed or entered again. Unless the line `is_whole`, a note
/// whose moment is not found is about an earlier one.
fn in_order_of_play(line: Vec<Logged>, is_whole: bool) -> Vec<Placed> {
    let places: HashMap<_, _> = line.iter().enumerate().map(|(place, own)| (own.entry.first_id(), place)).collect();
    let mut latest_photos = HashMap::default();
    let mut spots: Vec<Option<usize>> = Vec::with_capacity(line.len());
    for (written, Logged { entry, .. }) in line.iter().enumerate() {
        let about = match entry.events.first() {
            Some(Event::Noted { about, .. }) => *about,
            Some(Event::PhotoAdded { file, about, .. }) => {
                latest_photos.insert(file, written);
                *about
            }
            Some(Event::PhotoRemoved { file }) => {
                latest_photos.remove(file);
                None
            }
            _ => None,
        };
        let moment = about.map(|about| match about {
            Anchor::Entry(id) => places.get(&id).and_then(|place| *spots.get(*place)?),
            Anchor::Turn(turn) => line[..written].iter().rposition(|own| own.turn <= turn && own.entry.is_play()),
        });
        spots.push(match moment {
            None => Some(written),
            // It never comes between a command and its rolls, or between the parts of a sentence.
            Some(Some(moment)) => {
                let rest = line[moment + 1..].iter().take_while(|own| own.entry.goes_with(&line[moment].entry));
                Some(moment + rest.count())
            }
            Some(None) => is_whole.then_some(written),
        });
    }
    let place = |(written, (own, spot)): (usize, (&Logged, Option<usize>))| {
        let is_shown = match own.entry.events.first() {
            Some(Event::PhotoAdded { file, .. }) => latest_photos.get(file) == Some(&written),
            Some(Event::Noted { .. }) | None => true,
            Some(_) => own.entry.is_play(),
        };
        let spot = &line[spot.filter(|_| is_shown)?];
        Some(Placed { entry: own.entry.clone(), turn: spot.turn, at: spot.entry.n })
    };
    let mut placed: Vec<Placed> = line.iter().zip(spots).enumerate().filter_map(place).collect();
    placed.sort_by_key(|placed| placed.at);
    placed
}
