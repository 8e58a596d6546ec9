//! What the player is told after a line.

use std::fmt::{self, Display};

use super::Draft;
use crate::event::{Event, Outcome, Source};
use crate::journal::{Entry, Number};
use crate::referee::Position;
use crate::state::State;

/// A longer stretch of autoplay is cut down to its last few commands.
const MOST_LINES: usize = 24;
const LAST_LINES: usize = 3;

/// What came of a line. It prints as the prompt would show it, with its entry numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    first: Number,
    last: Number,
    text: String,
}

impl Reply {
    pub(crate) fn new(n: Number, text: impl Display) -> Self {
        Self { first: n, last: n, text: text.to_string() }
    }

    /// This reply and the next, as one.
    pub(crate) fn then(self, next: Self) -> Self {
        Self { first: self.first, last: next.last, text: format!("{}\n{}", self.text, next.text) }
    }

    /// What the draft's entries say, and then what is awaited.
    pub(crate) fn to(draft: &Draft) -> Self {
        let (entries, state) = (draft.batch.entries(), draft.position.state());
        let mut lines: Vec<Vec<String>> = vec![Vec::new()];
        for entry in entries {
            let is_autoplayed = entry.source == Source::Policy && entry.answers.is_none();
            if is_autoplayed {
                lines.push(vec![format!("`{}`", entry.input)]);
            }
            // Dice that the player did not type must be shown. A card is named by what is said of it.
            let turns_card = entry.events.iter().any(|event| matches!(event, Event::CardTurned(_)));
            let unseen = (entry.source != Source::Table && !is_autoplayed && !turns_card).then(|| unasked(entry));
            lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.extend(unseen.iter().cloned().chain([told_in_lines(entry, state)])));
        }
        let only_commentary = !entries.iter().any(Entry::is_play);
        if let Some(line) = lines.last_mut().filter(|_| state.pending.is_some() || !only_commentary) {
            let stands_apart = state.pending.is_none() && line.iter().any(|sentence| sentence.contains('\n'));
            line.extend(stands_apart.then(|| "\n".to_owned()));
            line.extend(state.broken_sides().iter().filter(|side| !draft.broken.contains(side)).map(|side| {
                format!(
                    "Break point reached by {}: {} left.",
                    state.name_of(side),
                    state.force_of(side).strength_in_words()
                )
            }));
            line.push(awaited(&draft.position));
        }
        let join = |line: Vec<String>| {
            let sentences: Vec<_> = line.into_iter().filter(|sentence| !sentence.is_empty()).collect();
            join_lines(&sentences.join(" "), "\n  ")
        };
        let mut lines: Vec<String> = lines.into_iter().map(join).filter(|line| !line.is_empty()).collect();
        if lines.len() > MOST_LINES {
            let left_out = lines.len() - LAST_LINES;
            lines.splice(..left_out, [format!("{left_out} commands, which `replay` shows, and then:")]);
        }
        let first = entries.first().map_or(draft.head, |entry| entry.n);
        Self { first, last: draft.head.max(first), text: lines.join("\n") }
    }

    /// The number of the last entry that the line made. After play, it is a point to look or fork at.
    pub fn entry(&self) -> u64 {
        self.last.into()
    }

    /// What happened and what is awaited, in a sentence or two.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last, text } = self;
        if first == last { write!(f, "[{first}] {text}") } else { write!(f, "[{first}-{last}] {text}") }
    }
}

/// An answer that wardiary gave. Dice speak for themselves, but a word needs its question.
fn unasked(entry: &Entry) -> String {
    let is_dice = entry.events.iter().any(|event| matches!(event, Event::Rolled(_)));
    match entry.answers.as_ref().filter(|_| !is_dice) {
        Some(key) => format!("({}: {})", key.replace('_', " "), entry.input),
        None => format!("({})", entry.input),
    }
}

/// What the referee said of an entry, with the result if it ended the game.
pub(crate) fn told(entry: &Entry, state: &State) -> String {
    join_lines(&told_in_lines(entry, state), " ")
}

fn join_lines(text: &str, joiner: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(joiner)
}

fn told_in_lines(entry: &Entry, state: &State) -> String {
    let ended =
        entry.events.iter().filter_map(|event| if let Event::Ended(outcome) = event { Some(outcome) } else { None });
    ended.fold(entry.said.clone(), |said, outcome| format!("{said} {}", verdict(outcome, state)).trim().to_owned())
}

pub(crate) fn verdict(outcome: &Outcome, state: &State) -> String {
    let winners = state.names_of(outcome.winners());
    let verdict = match outcome.winners().count() {
        0 => "A draw.".to_owned(),
        1 => format!("Winner: {winners}."),
        _ => format!("Winners: {winners}."),
    };
    format!("{verdict} {}", outcome.text).trim().to_owned()
}

/// The pending question, or else where the game stands.
pub(crate) fn awaited(position: &Position) -> String {
    let state = position.state();
    match (&state.pending, position.game()) {
        (Some(question), _) => question.prompt(),
        (None, Ok(game)) => game.status(state),
        (None, Err(_)) => String::new(),
    }
}
