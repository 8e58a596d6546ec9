//! The replay's data: every frame is folded and drawn here, and the page's script only shows them.

use std::collections::VecDeque;

use serde::Serialize;

use super::log;
use super::roster::{Lively, Peaks, Roster};
use crate::collections::{HashMap, HashSet};
use crate::error::Result;
use crate::event::Event;
use crate::journal::{Entry, Number, Tree};
use crate::play::{Session, verdict};
use crate::report::map::{self, Key, Map, Stretch};
use crate::report::{Block, Document};
use crate::state::{State, apply};
use crate::text::{Id, printable};

const MOST_BRANCHES: usize = 12;
/// A longer game has several turns to a frame. Each other branch gets a quarter of these two budgets.
const MOST_FRAMES: u32 = 200;
const MOST_LOG_LINES: usize = 6000;
/// A frame's map marks only the latest of its events.
const MOST_EVENTS: usize = 2000;

#[derive(Default, Serialize)]
pub(super) struct Replay {
    /// Pieces of SVG and HTML. Frames refer to them by place, since most last for many frames.
    pieces: Vec<String>,
    frames: Vec<Frame>,
    /// The report's own first.
    branches: Vec<Branch>,
    width: f32,
    #[serde(skip)]
    places: HashMap<String, usize>,
    #[serde(skip)]
    pub keys: Vec<Key>,
    /// The end of the report's own line of play.
    #[serde(skip)]
    latest: State,
}

#[derive(Serialize)]
struct Branch {
    name: Id,
    frames: Vec<usize>,
    /// How many of them it shares with the report's branch.
    shared: usize,
}

/// The game after entry `last`, and the play since the frame before.
#[derive(Serialize)]
struct Frame {
    last: Number,
    /// The entries that the story links to it by.
    linked: Vec<Number>,
    turn: u32,
    when: String,
    map: Vec<usize>,
    height: f32,
    remark: String,
    units: Vec<usize>,
    tracks: String,
    log: String,
    result: String,
}

/// Where frames must end besides at the ends of turns, and what is known there.
struct Cuts {
    linked: HashSet<Number>,
    /// The heads, and where branches part.
    forks: HashMap<Number, Peaks>,
    lively: Lively,
}

/// A frame in the making.
#[derive(Default)]
struct Take {
    events: VecDeque<Event>,
    lines: VecDeque<String>,
    lines_dropped: usize,
    first_turn: Option<u32>,
    linked: Vec<Number>,
    last: Number,
}

impl Take {
    /// `state` is the game after the entry.
    fn add(&mut self, entry: Entry, state: &State, most_lines: usize) {
        self.lines.extend(log::line(&entry, state));
        self.lines_dropped += self.lines.drain(..self.lines.len().saturating_sub(most_lines)).count();
        self.events.extend(entry.events);
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
        self.first_turn.get_or_insert(state.turn);
        self.last = entry.n;
    }
}

impl Replay {
    pub fn of(session: &Session, document: &Document) -> Result<Self> {
        let tree = session.journal().tree();
        let mut replay = Self { width: map::WIDTH, latest: session.state_at(document.head)?, ..Self::default() };
        let heads = heads(tree, document);
        let forks = heads.iter().flat_map(|(_, a)| heads.iter().map(|(_, b)| tree.fork_of(*a, *b)));
        let linked = document.blocks().filter_map(|block| match block {
            Block::Paragraph(paragraph) => paragraph.entries.as_ref().map(|span| *span.end()),
            Block::Note { entry, .. } => Some(*entry),
            _ => None,
        });
        let forks = forks.map(|fork| (fork, Peaks::default())).collect();
        let mut cuts = Cuts { linked: linked.collect(), forks, lively: Lively::default() };
        let mut playing = false;
        for entry in session.entries(document.head) {
            for event in &entry?.events {
                playing |= matches!(event, Event::TurnBegan { .. } | Event::Acted(_));
                playing.then(|| cuts.lively.note(event));
            }
        }
        for (place, (name, head)) in heads.iter().enumerate() {
            let forks = heads[..place].iter().map(|(_, earlier)| tree.fork_of(*earlier, *head));
            let (fork, parent) = forks.zip(&replay.branches).max_by_key(|(fork, _)| *fork).unzip();
            let fork = fork.unwrap_or_default();
            let inherited = parent.into_iter().flat_map(|parent| &parent.frames).copied();
            let mut frames: Vec<usize> = inherited.take_while(|frame| replay.frames[*frame].last <= fork).collect();
            let first_new = replay.frames.len();
            replay.film(session, fork, *head, &mut cuts)?;
            frames.extend(first_new..replay.frames.len());
            let own = replay.branches.first().map_or(&frames, |own| &own.frames);
            let shared = own.iter().zip(&frames).take_while(|(a, b)| a == b).count();
            replay.branches.push(Branch { name: name.clone(), frames, shared });
        }
        replay.keys.sort_by_key(|key| key.rank);
        Ok(replay)
    }

    /// Adds the frames of the play after `fork`, up to `head`.
    fn film(&mut self, session: &Session, fork: Number, head: Number, cuts: &mut Cuts) -> Result<()> {
        let (mut before, mut peaks) = (session.state_at(fork)?, cuts.forks.get(&fork).cloned().unwrap_or_default());
        let (mut state, mut take) = (before.clone(), Take::default());
        let share = if self.branches.is_empty() { 1 } else { 4 };
        let turns = session.state_at(head)?.turn.saturating_sub(state.turn).max(1);
        let stride = turns.div_ceil(MOST_FRAMES / share);
        let most_lines = MOST_LOG_LINES / share as usize / turns.div_ceil(stride) as usize;
        let line = session.journal().tree().line_to(head);
        let mut entries = line.into_iter().filter(|n| *n > fork).map(|n| session.journal().entry(n)).peekable();
        while let Some(entry) = entries.next().transpose()? {
            for event in &entry.events {
                apply(&mut state, event);
                // A figure put right in the set-up was never the unit's strength.
                (state.turn > 0 || state.last_action.is_some()).then(|| peaks.note(event));
            }
            let n = entry.n;
            take.linked.extend(cuts.linked.get(&n));
            take.add(entry, &state, most_lines);
            let next = entries.peek().and_then(|next| next.as_ref().ok()).map_or(&[][..], |next| &next.events);
            let turn_ends = next.iter().any(|event| matches!(event, Event::TurnBegan { .. }));
            let is_full =
                state.turn == 0 || take.first_turn.is_some_and(|first| state.turn.abs_diff(first) >= stride - 1);
            // A note changes nothing, so it stays with the play before it and makes no empty frame.
            let note_follows = next.first().is_some_and(Event::is_commentary);
            let is_fork = cuts.forks.get_mut(&n).map(|known| known.clone_from(&peaks)).is_some();
            if is_fork || (turn_ends && is_full) || !(take.linked.is_empty() || note_follows) {
                let earlier =
                    if before.turn == 0 && state.turn == 0 && take.lines.is_empty() { &state } else { &before };
                let roster = Roster { before: earlier, state: &state, lively: &cuts.lively, peaks: &peaks };
                self.add_frame(std::mem::take(&mut take), &roster);
                before = state.clone();
            }
        }
        Ok(())
    }

    fn add_frame(&mut self, take: Take, roster: &Roster) {
        let state = roster.state;
        let is_set_up = state.turn == 0 && take.lines.is_empty();
        let when = match (take.first_turn.unwrap_or_default(), state.turn) {
            _ if is_set_up => "Set-up".to_owned(),
            (_, 0) => "Play".to_owned(),
            (first, last) if (1..last).contains(&first) => format!("Turns {first}–{last}"),
            (_, last) if last == roster.before.turn && !self.frames.is_empty() => format!("Turn {last}, continued"),
            (_, last) => format!("Turn {last}"),
        };
        let stretch = if is_set_up { Stretch::default() } else { Stretch::of(&take.events) };
        let map = Map::draw(&map::on_photo_of(state, &self.latest), &stretch).unwrap_or_default();
        map.keys.into_iter().for_each(|key| key.add_to(&mut self.keys));
        let dropped = match take.lines_dropped {
            0 => String::new(),
            count => format!(r#"<li class="dropped">{count} earlier entries are not shown.</li>"#),
        };
        let result = state.result.as_ref().map(|outcome| verdict(outcome, state)).unwrap_or_default();
        let frame = Frame {
            last: take.last,
            linked: take.linked,
            turn: state.turn,
            when,
            map: self.place_all(map.parts),
            height: map.height.round(),
            remark: printable(&map.remark).into(),
            units: self.place_all(roster.rows()),
            tracks: roster.tracks(),
            log: [dropped].into_iter().chain(take.lines).collect(),
            result: printable(&result).into(),
        };
        self.frames.push(frame);
    }

    fn place_all(&mut self, pieces: Vec<String>) -> Vec<usize> {
        let place = |piece| {
            *self.places.entry(piece).or_insert_with_key(|piece| {
                self.pieces.push(piece.clone());
                self.pieces.len() - 1
            })
        };
        pieces.into_iter().map(place).collect()
    }

    /// Safe inside a `script` element, which only `</` can end and only `<!` can derail.
    pub fn json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default().replace("</", "<\\/").replace("<!", "<\\u0021")
    }
}

/// The report's line of play, and then the latest branches that leave it.
fn heads(tree: &Tree, document: &Document) -> Vec<(Id, Number)> {
    let leaves_it = |head: Number| ![head, document.head].contains(&tree.fork_of(head, document.head));
    let others = tree.branches().iter().rev().filter(|other| other.name != document.branch && leaves_it(other.head));
    let others = others.filter(|other| !other.label.dropped);
    let mut heads: Vec<_> = others.take(MOST_BRANCHES - 1).map(|other| (other.name.clone(), other.head)).collect();
    heads.push((document.branch.clone(), document.head));
    heads.reverse();
    heads
}
