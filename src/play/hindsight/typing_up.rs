//! Plays the lines of a script, or a page of notes, one by one.

use crate::collections::HashMap;
use crate::english::{Jotting, Meant, Shape, jottings, sentences, side_heading};
use crate::error::{Error, Result};
use crate::play::lines::{Input, as_a_note};
use crate::play::rerun::{Played, Rerun};
use crate::play::session::told;

/// After this many bad lines, the rest are more likely their echoes than faults of their own.
const MOST_BAD_LINES: usize = 20;

/// A file to be typed up, with what the player has said of its doubtful lines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub name: String,
    pub text: String,
    /// A doubt's line and words, and the line to enter in their place.
    pub settled: Vec<(usize, String, String)>,
    /// Whether any other doubt is kept as a note, and is no reason to refuse the file.
    pub keeps_doubts: bool,
}

impl Script {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }
}

/// A line, or a sentence of one, that could not be entered.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    pub number: usize,
    pub text: String,
    /// Its last reading is always to keep the words as a note.
    pub error: Error,
}

/// How a line of English was read.
#[derive(Clone, Debug)]
pub(crate) struct Heard {
    pub number: usize,
    pub text: String,
    pub said: String,
    /// The question that it raised, if it was kept as a note for want of an answer.
    pub doubt: Option<String>,
}

pub(super) struct Typist<'a, 'b> {
    rerun: &'a mut Rerun<'b>,
    script: &'a Script,
    /// What each sentence came to when the file was last loaded, which settles it again.
    before: HashMap<&'a str, Vec<Vec<Meant>>>,
    pub heard: Vec<Heard>,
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
        Self { rerun, script, before, heard: Vec::new(), doubts: Vec::new() }
    }

    pub fn type_up(&mut self) {
        let jottings = jottings(&self.script.text, !self.rerun.draft.position.is_refereed());
        let mut rest = &jottings[..];
        while let [jotting, later @ ..] = rest
            && self.doubts.len() < MOST_BAD_LINES
        {
            rest = match self.force_list(jotting, later) {
                0 => {
                    self.jotting(jotting, rest.len() == jottings.len());
                    later
                }
                listed => &later[listed..],
            };
        }
    }

    /// Enters the units that are listed under a side's name, and says how many lines they took.
    fn force_list(&mut self, heading: &Jotting, later: &[Jotting]) -> usize {
        let is_marked = heading.shape == Shape::Heading || heading.text.ends_with(':');
        let state = self.rerun.draft.position.state();
        let may_head = state.turn == 0
            && (is_marked || heading.shape == Shape::Plain && heading.text.starts_with(char::is_uppercase));
        let Some(side) = may_head.then(|| side_heading(&heading.text, state)).flatten() else { return 0 };
        for (place, item) in later.iter().enumerate() {
            let is_set_apart = place > 0 && item.number > later[place - 1].number + 1 || item.shape == Shape::Heading;
            let is_next_side = item.text.ends_with(':') || place > 0 && later[0].shape != item.shape;
            let text = format!("{side}: {}", item.text);
            let adds_units = match self.rerun.reader().read(&text, &[]) {
                Ok(Input::English(steps)) => steps.iter().any(|step| step.shorthand.starts_with("unit ")),
                Ok(Input::Shorthand(_)) => false,
                Err(error) => error.readings().iter().any(|reading| reading.line().contains(" \"unit ")),
            };
            if is_set_apart || is_next_side || !adds_units {
                return place;
            }
            self.sentence(item.number, &text);
        }
        later.len()
    }

    fn jotting(&mut self, Jotting { number, text, shape }: &Jotting, is_first: bool) {
        if *shape == Shape::Heading {
            let is_play = matches!(self.rerun.reader().read_firmly(text), Ok(Input::English(steps)) if !steps.iter().all(Meant::is_note));
            let begins_turn = text.to_lowercase().starts_with("turn ");
            if is_first && !begins_turn {
                return self.sentence(*number, &format!("title {text}"));
            } else if !is_play && !begins_turn {
                return self.sentence(*number, as_a_note(text).line());
            }
        }
        let parts = sentences(text);
        let reader = self.rerun.reader();
        let is_whole = parts.len() < 2
            || match reader.read_firmly(text) {
                Ok(Input::English(_)) => true,
                Ok(Input::Shorthand(_)) => !text.starts_with(char::is_uppercase) || text.starts_with("Note "),
                Err(_) => false,
            };
        if is_whole { self.sentence(*number, text) } else { parts.iter().for_each(|part| self.sentence(*number, part)) }
    }

    fn sentence(&mut self, number: usize, text: &str) {
        let settled = self.script.settled.iter().rfind(|(line, words, _)| *line == number && words == text);
        let play = |rerun: &mut Rerun| match settled {
            Some((.., line)) => rerun.enter_for(text, line),
            None => rerun.enter(text),
        };
        let Err(mut error) = self.enter(number, text, play) else { return };
        let earlier =
            self.before.get_mut(text).filter(|readings| !readings.is_empty()).map(|readings| readings.remove(0));
        if earlier.is_some_and(|steps| self.enter(number, text, |rerun| rerun.add(&Input::English(steps))).is_ok()) {
            return;
        }
        let note = as_a_note(text);
        if self.script.keeps_doubts && self.enter(number, text, |rerun| rerun.enter(&format!("note {text}"))).is_ok() {
            let doubt = Some(error.message().to_owned());
            return self.heard.push(Heard { number, text: text.to_owned(), said: String::new(), doubt });
        }
        if error.readings().is_empty() {
            error = error.with_readings(vec![note]);
        }
        self.doubts.push(Doubt { number, text: text.to_owned(), error });
    }

    fn enter(&mut self, number: usize, text: &str, play: impl FnOnce(&mut Rerun) -> Result<()>) -> Result<()> {
        self.rerun.draft.same_line = false;
        let before = self.rerun.draft.batch.entries().len();
        play(self.rerun)?;
        let draft = &self.rerun.draft;
        let new = &draft.batch.entries()[before..];
        if let Some(first) = new.iter().find(|entry| !entry.sentence.is_empty()) {
            let said: Vec<String> = new.iter().map(|entry| told(entry, draft.position.state())).collect();
            let text = if text.starts_with(':') { &first.sentence } else { text };
            self.heard.push(Heard {
                number,
                text: text.to_owned(),
                said: said.join(" ").trim().to_owned(),
                doubt: None,
            });
        }
        Ok(())
    }
}
