//! Keeps the player's own sentences, and reads what their words imply.

use super::Reader;
use crate::event::{Beat, Event};
use crate::journal::Entry;
use crate::lexicon::{VerbKind, lexicon};
use crate::report::chronicle::{CHANGED, Line, Origin};
use crate::report::english;
use crate::text::Id;

/// What a track that keeps a side's score is called, after the side.
const SCORE_TRACKS: [&str; 5] = ["vp", "vps", "points", "pts", "score"];

/// The kind of a verb that no phrases list.
pub(super) fn kind_of(verb: &str) -> Option<Id> {
    let kind = match lexicon().verbs(&english::words(verb)).next()?.0.kind {
        VerbKind::Shoot => "fire",
        VerbKind::Fight => "melee",
        VerbKind::Hit => "strike",
        VerbKind::Move => "move",
        _ => return None,
    };
    Some(kind.into())
}

/// "able down" went by way of the English reader, but is no sentence.
fn is_shorthand(entry: &Entry) -> bool {
    let opening =
        |text: &str| text.split(' ').take(2).map(|word| word.trim_end_matches('!').to_owned()).collect::<Vec<_>>();
    !entry.sentence.contains(char::is_uppercase) && opening(&entry.sentence) == opening(&entry.input)
}

impl Reader {
    /// A referee decides what comes of an order, so in its games a sentence does not tell what happened.
    pub(super) fn note_line(&mut self, entry: &Entry) {
        let chronicle = &mut self.chronicle;
        self.states_a_total = !entry.input.contains(" +") && !entry.input.contains(" -") && !chronicle.is_refereed;
        if entry.turn_begun().is_some() {
            chronicle.has_rounds |= entry.sentence.to_lowercase().contains("round");
        }
        let is_only_a_note =
            entry.events.iter().all(Event::is_commentary) || entry.events.iter().any(Event::is_of_profile);
        if entry.events.iter().any(|event| matches!(event, Event::Ended(_))) {
            chronicle.last_words = self.notes_from.filter(|_| entry.same_line);
        }
        self.notes_from = if entry.same_line { self.notes_from } else { Some(entry.n) }.filter(|_| is_only_a_note);
        let goes_on = self.line.is_some_and(|line| chronicle.lines[line].text == entry.sentence)
            && (entry.same_line || entry.script.is_some());
        if chronicle.is_refereed || !entry.is_spoken() || is_shorthand(entry) || is_only_a_note && !goes_on {
            self.line = None;
        } else if let Some(line) = chronicle.lines.last_mut().filter(|_| goes_on) {
            line.entries = *line.entries.start()..=entry.n;
        } else {
            let (text, next) = (entry.sentence.clone(), chronicle.moments.len());
            self.line = Some(chronicle.lines.len());
            chronicle.lines.push(Line { text, entries: entry.n..=entry.n, moments: next..next });
        }
    }

    /// A sentence is worth telling even if its entry changed nothing that makes a moment.
    pub(super) fn close_line(&mut self, entry: &Entry) {
        let Some(line) = self.line else { return };
        let is_deed =
            |event: &Event| matches!(event, Event::TagChanged { .. } | Event::StatChanged { .. } | Event::Moved { .. });
        if self.has_begun
            && self.chronicle.lines[line].moments.start == self.chronicle.moments.len()
            && entry.events.iter().all(is_deed)
        {
            self.push(&Beat::new(CHANGED), Origin::Plain);
        }
        self.chronicle.lines[line].moments.end = self.chronicle.moments.len();
    }

    /// The side whose score a track such as `orks-vp` keeps.
    pub(super) fn side_scored_on(&self, track: &str) -> Option<Id> {
        let (side, what) = track.rsplit_once(['-', '_']).filter(|_| !self.chronicle.is_refereed)?;
        Some(self.chronicle.end.side(side).filter(|_| SCORE_TRACKS.contains(&what))?.id.clone())
    }

    pub(super) fn score_kept_on_a_track(&self, event: &Event) -> Option<Event> {
        let Event::TrackChanged { track, from, to, .. } = event else { return None };
        Some(Event::Scored { side: self.side_scored_on(track)?, from: *from, to: *to, reason: String::new() })
    }
}
