//! Plays the lines of a script, or a page of notes, one by one.

mod lists;
mod notes;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

pub(super) use notes::numbered_lines;
pub(crate) use notes::{Doubt, Heard, Namesake, Script, Sentence, Taken};

use crate::collections::{HashMap, HashSet};
use crate::english::{
    Ahead, Jotting, Meant, Reading, Shape, could_be_title, is_briefing, is_talk, jottings, sentences,
};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::journal::Entry;
use crate::play::lines::{Input, as_a_note};
use crate::play::rerun::{Played, Rerun};
use crate::play::session::{in_words, told};
use crate::referee::{Line, Position, order_in_words};
use crate::state::State;
use crate::text::with_full_stop;

/// After this many bad lines, the rest are more likely their echoes than faults of their own.
const MOST_BAD_LINES: usize = 20;
/// A heading of so few words, such as "Armies", only labels a part of the notes.
const LONGEST_LABEL: usize = 2;
const NO_FORCES: &str = "Who is this about? No units are listed yet. \
    Give each side a line at the top, such as \"British: Able Section (10 men), a Sherman\".";

pub(super) struct Typist<'a, 'b> {
    rerun: &'a mut Rerun<'b>,
    script: &'a Script,
    /// What each sentence came to when the file was last loaded, which settles it again.
    before: HashMap<&'a str, Vec<Vec<Meant>>>,
    heard: Vec<Heard>,
    /// What came of the line that the player settled last.
    last_settled: Option<String>,
    pub has_english: bool,
    pub doubts: Vec<Doubt>,
}

impl<'a, 'b> Typist<'a, 'b> {
    pub fn new(rerun: &'a mut Rerun<'b>, script: &'a Script, loaded: &'a [Played]) -> Self {
        let mut before: HashMap<&str, Vec<Vec<Meant>>> = HashMap::default();
        for line in loaded.chunk_by(|a, b| b.command.same_line && a.command.sentence == b.command.sentence) {
            let sentence = &line[0].command.sentence;
            let steps =
                line.iter().map(|old| Meant { sentence: sentence.clone(), shorthand: old.command.input.clone() });
            if !sentence.is_empty() {
                before.entry(sentence).or_default().push(steps.collect());
            }
        }
        Self { rerun, script, before, heard: Vec::new(), last_settled: None, has_english: false, doubts: Vec::new() }
    }

    fn jottings(&self) -> Vec<Jotting> {
        jottings(&self.script.text, !self.rerun.draft.position.is_refereed())
    }

    pub fn type_up(&mut self) {
        let jottings: Arc<[Jotting]> = self.jottings().into();
        let mut rest = &jottings[..];
        // What is pasted into a game that has begun gives it no new title.
        let is_opening = !self.script.is_pasted || self.rerun.draft.position.state().turn == 0;
        while let [jotting, later @ ..] = rest
            && self.doubts.len() < MOST_BAD_LINES
        {
            let is_first = is_opening && rest.len() == jottings.len();
            self.rerun.draft.ahead = Ahead::new(&jottings, jottings.len() - later.len());
            let is_title = is_first && jotting.shape == Shape::Heading && jotting.text.split(' ').count() > 2;
            let listed = if is_title { None } else { self.force_list(jotting, later) };
            if listed.is_none() {
                self.jotting(jotting, is_first);
            }
            rest = &later[listed.unwrap_or_default()..];
        }
        self.rerun.draft.ahead = Ahead::default();
    }

    fn jotting(&mut self, Jotting { number, text, shape }: &Jotting, is_first: bool) {
        if self.settled(*number, text).is_some() {
            return self.sentence(*number, text);
        }
        if *shape == Shape::Heading {
            let is_play = matches!(self.rerun.reader().read_firmly(text), Ok(Input::English(steps)) if !steps.iter().all(Meant::is_note));
            let begins_turn = text.to_lowercase().starts_with("turn ");
            if is_first && !begins_turn {
                return self.command(*number, "title", text);
            } else if !is_play && !begins_turn {
                let verb = if text.split(' ').count() > LONGEST_LABEL { "note" } else { "memo" };
                let line = format!("{verb} {text}");
                if self.enter(*number, text, |rerun| rerun.enter_for(text, &line)).is_ok() {
                    return;
                }
            }
        }
        let state = self.rerun.draft.position.state();
        let is_blank = state.sides.is_empty() && state.units.is_empty();
        if is_first
            && is_blank
            && could_be_title(text, state)
            && !matches!(self.rerun.reader().read_firmly(text), Ok(Input::Shorthand(_)))
            && text.contains(' ')
            && !text.contains('=')
        {
            return self.command(*number, "title", text);
        }
        if state.turn == 0
            && text.starts_with(char::is_uppercase)
            && is_briefing(text, state)
            && self.remark(*number, text).is_ok()
        {
            return;
        }
        let (parts, mut start) = (sentences(text), 0);
        while let Some(settled) = self.next_settled(*number, &parts, start) {
            if start < settled.start {
                self.prose(*number, &parts[start..settled.start].join(" "), &parts[settled.start..]);
            }
            start = settled.end;
            self.prose(*number, &parts[settled].join(" "), &parts[start..]);
        }
        if start == 0 {
            self.prose(*number, text, &[]);
        } else if start < parts.len() {
            self.prose(*number, &parts[start..].join(" "), &[]);
        }
    }

    /// The next run of a line's sentences whose words the player has settled.
    fn next_settled(&self, number: usize, parts: &[&str], from: usize) -> Option<Range<usize>> {
        let own = self.script.settled.iter().filter(|(sentence, _)| sentence.number == number);
        own.filter_map(|(sentence, _)| {
            let wanted = sentences(&sentence.text);
            let start = (from..parts.len()).find(|start| !wanted.is_empty() && parts[*start..].starts_with(&wanted))?;
            Some(start..start + wanted.len())
        })
        .min_by_key(|run| (run.start, Reverse(run.end)))
    }

    /// Enters sentences together if they can be read so, and else one by one. `later` is the rest of their line.
    fn prose(&mut self, number: usize, text: &str, later: &[&str]) {
        let parts = sentences(text);
        let ahead = |rest: &[&str]| rest.iter().chain(later).map(ToString::to_string).collect();
        self.rerun.draft.ahead.rest_of_line = ahead(&[]);
        let is_whole = parts.len() < 2
            || self.settled(number, text).is_some()
            || match self.rerun.reader().read_firmly(text) {
                Ok(Input::English(_)) => true,
                Ok(Input::Shorthand(_)) => !text.starts_with(char::is_uppercase) || text.starts_with("Note "),
                Err(_) => false,
            };
        if is_whole {
            return self.sentence(number, text);
        }
        for (place, part) in parts.iter().enumerate() {
            self.rerun.draft.ahead.rest_of_line = ahead(&parts[place + 1..]);
            self.sentence(number, part);
        }
    }

    /// Which sentence these words are, if they come next.
    fn next_sentence(&self, number: usize, text: &str) -> Sentence {
        let is_of_line = |sentence: &&Sentence| sentence.number == number;
        let heard = self.heard.iter().rev().map(|heard| &heard.sentence).take_while(is_of_line);
        let doubted = self.doubts.iter().map(|doubt| &doubt.sentence).filter(is_of_line);
        let repeat = heard.chain(doubted).filter(|earlier| earlier.text == text).count();
        Sentence { number, text: text.to_owned(), repeat }
    }

    /// The line that the player has given in place of the words that come next.
    fn settled(&self, number: usize, text: &str) -> Option<&'a str> {
        let sentence = self.next_sentence(number, text);
        self.script.settled.iter().rfind(|(own, _)| *own == sentence).map(|(_, line)| line.as_str())
    }

    fn remark(&mut self, number: usize, text: &str) -> Result<()> {
        self.enter(number, text, |rerun| rerun.add(&Input::English(Reading::as_note(text).steps)))
    }

    /// Whether a line among sentences only looks back on a game that is over. It may yet give the score, or be aftermath.
    fn is_afterthought(&self, text: &str) -> bool {
        let is_of_record =
            |step: &Meant| [":score ", ":held ", ":player "].iter().any(|verb| step.shorthand.starts_with(verb));
        let is_gain = |step: &Meant| is_only_gains(&step.shorthand, self.rerun.draft.position.state());
        self.has_english
            && self.rerun.draft.position.state().result.is_some()
            && match self.rerun.reader().read_firmly(text) {
                Ok(Input::English(steps)) => !steps.iter().any(is_of_record) && !steps.iter().all(is_gain),
                Ok(Input::Shorthand(_)) => false,
                Err(error) => !error.readings().iter().any(|reading| reading.line().contains("\":score ")),
            }
    }

    /// What became of every line, comments included. A script of sound shorthand needs no such account.
    pub fn account(&mut self) -> Vec<Heard> {
        let mut heard = std::mem::take(&mut self.heard);
        if !self.has_english && !self.script.is_pasted && heard.iter().all(|line| line.doubt.is_none()) {
            return Vec::new();
        }
        let taken: HashSet<usize> = self.jottings().iter().map(|line| line.number).collect();
        for (number, text) in numbered_lines(&self.script.text) {
            if text.starts_with('#') && text.contains(char::is_alphanumeric) && !taken.contains(&number) {
                let said = "Left out as a comment. Without its #, it would be read.".to_owned();
                let sentence = Sentence { number, text: text.to_owned(), repeat: 0 };
                heard.push(Heard { sentence, said, taken: Taken::Comment, awaited: None, doubt: None });
            }
        }
        heard.sort_by_key(|line| line.sentence.number);
        heard
    }

    /// Enters a command whose text is the whole of a line.
    fn command(&mut self, number: usize, verb: &str, text: &str) {
        let line = format!("{verb} {text}");
        if self.enter(number, text, |rerun| rerun.enter(&line)).is_err() {
            self.sentence(number, &line);
        }
    }

    fn sentence(&mut self, number: usize, text: &str) {
        let entered = match self.settled(number, text) {
            Some(line) => self.enter(number, text, |rerun| rerun.enter_for(text, line)).inspect(|()| {
                self.last_settled = self.heard.last().map(|heard| heard.said.clone());
            }),
            None => match self.as_it_stands(number, text) {
                Ok(()) => return,
                doubt => doubt,
            },
        };
        self.conclude(number, text, entered);
    }

    /// Deals with any doubt that came of trying to enter a sentence.
    fn conclude(&mut self, number: usize, text: &str, entered: Result<()>) {
        // Forces that were told in passing have become notes, and every later doubt comes of that.
        let lacks_forces = self.has_english && self.rerun.draft.position.state().units.is_empty();
        let entered = entered.map_err(|doubt| match doubt.readings() {
            [note] if lacks_forces => Error::input(NO_FORCES).with_readings(vec![note.clone()]),
            _ => doubt,
        });
        match entered.or_else(|error| self.in_doubt(number, text, error)) {
            Ok(()) => {
                let draft = &mut self.rerun.draft;
                if draft.batch.entries().last().is_some_and(|entry| !entry.is_play()) {
                    draft.unread = Some(draft.head);
                }
            }
            Err(error) => {
                let error =
                    if error.readings().is_empty() { error.with_readings(vec![as_a_note(text)]) } else { error };
                let sentence = self.next_sentence(number, text);
                self.doubts.push(Doubt { sentence, error, last_settled: self.last_settled.clone() });
            }
        }
    }

    fn as_it_stands(&mut self, number: usize, text: &str) -> Result<()> {
        if self.is_afterthought(text) {
            return self.remark(number, text);
        }
        if let Some(english) = self.has_english.then(|| self.rerun.reader().by_chance(text)).flatten()
            && self.enter(number, text, |rerun| rerun.add(&english)).is_ok()
        {
            return Ok(());
        }
        let entered = self.enter(number, text, |rerun| rerun.enter(text)).or_else(|refusal| {
            let may_be_english = self.has_english && refusal.readings().is_empty();
            let english =
                may_be_english.then(|| self.rerun.reader().among_sentences(text)).flatten().ok_or(refusal)??;
            self.enter(number, text, |rerun| rerun.add(&english))
        });
        entered.or_else(|doubt| {
            let position = &self.rerun.draft.position;
            // Where there is a choice of units, the player can make it.
            let is_talk = self.has_english
                && doubt.readings().len() < 3
                && !position.is_refereed()
                && !self.rerun.reader().is_command(text)
                && is_talk(text, position.state());
            if is_talk { self.remark(number, text) } else { Err(doubt) }
        })
    }

    /// Enters a doubtful line as it was settled when the file was last loaded, or else as a note if that is allowed.
    fn in_doubt(&mut self, number: usize, text: &str, doubt: Error) -> Result<()> {
        let earlier =
            self.before.get_mut(text).filter(|readings| !readings.is_empty()).map(|readings| readings.remove(0));
        if earlier.is_some_and(|steps| self.enter(number, text, |rerun| rerun.add(&Input::English(steps))).is_ok()) {
            return Ok(());
        }
        let note = Input::Shorthand(Line::Other { verb: "note".into(), rest: text.trim_start_matches('@').to_owned() });
        if !self.script.keeps_doubts || self.enter(number, text, |rerun| rerun.add(&note)).is_err() {
            return Err(doubt);
        }
        if let Some(kept) = self.heard.last_mut() {
            kept.doubt = Some(doubt);
        }
        Ok(())
    }

    fn enter(&mut self, number: usize, text: &str, play: impl FnOnce(&mut Rerun) -> Result<()>) -> Result<()> {
        self.rerun.draft.same_line = false;
        let before = self.rerun.draft.batch.entries().len();
        play(self.rerun)?;
        let draft = &self.rerun.draft;
        let new = &draft.batch.entries()[before..];
        self.has_english |= new.iter().any(|entry| !entry.sentence.is_empty());
        for (text, made) in by_sentence(text, new) {
            let is_note = made.iter().flat_map(|entry| &entry.events).all(|event| matches!(event, Event::Noted { .. }));
            let said = if self.script.is_pasted {
                in_plain_words(made, is_note, &draft.position)
            } else {
                said_of(made, draft.position.state())
            };
            let awaited = draft.position.state().pending.as_ref().map(|question| question.text.clone());
            let taken = if is_note { Taken::Note } else { Taken::Play };
            self.heard.push(Heard { sentence: self.next_sentence(number, text), said, taken, awaited, doubt: None });
        }
        Ok(())
    }
}

/// Each sentence of a line with the entries that it made; or the whole line, if those would leave any of it out.
fn by_sentence<'a>(text: &'a str, entries: &'a [Entry]) -> Vec<(&'a str, &'a [Entry])> {
    let runs = entries.chunk_by(|a, b| b.sentence.is_empty() || a.sentence == b.sentence);
    let parts: Vec<(&str, &[Entry])> = runs.map(|run| (run[0].sentence.as_str(), run)).collect();
    let is_whole = parts.iter().flat_map(|(sentence, _)| sentence.split_whitespace()).eq(text.split_whitespace());
    let is_spelt_out = text.starts_with(':') && parts.first().is_some_and(|(sentence, _)| !sentence.is_empty());
    if is_whole || is_spelt_out { parts } else { vec![(text, entries)] }
}

fn said_of(entries: &[Entry], state: &State) -> String {
    entries.iter().map(|entry| told(entry, state)).collect::<Vec<_>>().join(" ").trim().to_owned()
}

/// For the page, which shows no shorthand: each order, and what came of it.
fn in_plain_words(entries: &[Entry], is_note: bool, position: &Position) -> String {
    if is_note {
        return "Kept as a note.".to_owned();
    }
    let tell = |entry: &Entry| {
        let game = position.game().ok().filter(|_| entry.answers.is_none());
        let order = game.and_then(|game| order_in_words(&entry.input, &**game, position.state())).map(with_full_stop);
        order.into_iter().chain([in_words(entry, position)])
    };
    entries.iter().flat_map(tell).filter(|told| !told.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether a line only gives a unit back some strength, or more of a stat that is no harm: `pikes +2 xp!+1 by=none`.
fn is_only_gains(shorthand: &str, state: &State) -> bool {
    let mut words = shorthand.split(' ').filter(|word| !word.starts_with("by="));
    let Some(unit) = words.next().and_then(|id| state.unit(id)) else { return false };
    words.all(|word| {
        let rise = word.split_once('+').filter(|(_, amount)| amount.parse::<u32>().is_ok());
        rise.is_some_and(|(stat, _)| !state.is_harm(unit, stat.trim_end_matches('!')))
    })
}
