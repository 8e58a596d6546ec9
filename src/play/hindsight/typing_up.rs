//! Plays the lines of a script, or a page of notes, one by one.

use std::sync::Arc;

use crate::collections::{HashMap, HashSet};
use crate::english::{
    Ahead, Heading, Jotting, Meant, Reading, Shape, could_be_title, heading, is_briefing, is_talk, jottings,
    roster_item, sentences,
};
use crate::error::{Error, Result};
use crate::journal::Entry;
use crate::play::lines::{Input, as_a_note};
use crate::play::rerun::{Played, Rerun};
use crate::play::session::told;

/// After this many bad lines, the rest are more likely their echoes than faults of their own.
const MOST_BAD_LINES: usize = 20;
/// A heading of so few words, such as "Armies", only labels a part of the notes.
const LONGEST_LABEL: usize = 2;
/// A list of forces stands if fewer than one in so many of its items cannot be read.
const ODD_ONES_OUT: usize = 4;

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

/// Each line of a file with its number, however the lines end.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
}

/// A line, or a sentence of one, that could not be entered.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    pub number: usize,
    pub text: String,
    /// Its last reading is always to keep the words as a note.
    pub error: Error,
    /// What came of the line that the player settled last, if that is before this one.
    pub last_settled: Option<String>,
}

/// How a line of notes was read.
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
        while let [jotting, later @ ..] = rest
            && self.doubts.len() < MOST_BAD_LINES
        {
            let is_first = rest.len() == jottings.len();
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

    /// Enters a side and the units that are listed with it, and says how many more lines they took. None if it is no list.
    fn force_list(&mut self, first: &Jotting, later: &[Jotting]) -> Option<usize> {
        let position = &self.rerun.draft.position;
        let state = position.state();
        let is_command = |line: &Jotting| {
            line.text.starts_with(char::is_lowercase)
                && matches!(self.rerun.reader().read_firmly(&line.text), Ok(Input::Shorthand(_)))
        };
        let is_open = state.turn == 0 && state.last_action.is_none() && !position.is_refereed() && !is_command(first);
        let Heading { side, steps, items, .. } = heading(&first.text, state).filter(|_| is_open)?;
        let is_unit =
            |text: &str| roster_item(text, &side, state).is_some() || self.adds_units(&format!("{side}: {text}"));
        let is_marked = first.shape == Shape::Heading || first.text.ends_with(':');
        let is_item = |(before, line): &(&Jotting, &Jotting)| {
            let is_next = line.number == before.number + 1 || is_marked && before.number == first.number;
            is_next
                && line.shape == later[0].shape
                && line.shape != Shape::Heading
                && !is_command(line)
                && !line.text.ends_with(':')
                && !is_briefing(&line.text, state)
                && heading(&line.text, state)
                    .is_none_or(|own| own.items.iter().all(|item| item.starts_with(|c: char| c.is_ascii_digit())))
                && is_unit(&line.text)
        };
        let lines: Vec<(usize, &str)> = match items.is_empty() {
            true => [first]
                .into_iter()
                .chain(later)
                .zip(later)
                .take_while(is_item)
                .map(|(_, line)| (line.number, line.text.as_str()))
                .collect(),
            false => items.iter().map(|item| (first.number, item.as_str())).collect(),
        };
        let has_player = steps.iter().any(|step| step.shorthand.starts_with(":player "));
        let is_list = match items.is_empty() {
            true => lines.len() > 1 || lines.len() == 1 && (is_marked || later[0].shape == Shape::Bullet),
            // The grammar of sentences reads the plainer lists.
            false => {
                items.len() > 1
                    && items.iter().filter(|item| !is_unit(item)).count() * ODD_ONES_OUT < items.len()
                    && (has_player || !self.is_plain_list(&first.text, &side))
            }
        };
        if !is_list {
            return None;
        }
        self.spelt_out(first.number, &first.text, steps);
        for (number, text) in &lines {
            match roster_item(text, &side, self.rerun.draft.position.state()) {
                Some(steps) => self.spelt_out(*number, text, steps),
                None => self.sentence(*number, &format!("{side}: {text}")),
            }
        }
        Some(if items.is_empty() { lines.len() } else { 0 })
    }

    fn is_plain_list(&self, text: &str, side: &str) -> bool {
        let is_of_side = |step: &Meant| step.shorthand.split(' ').any(|word| word.strip_prefix("side=") == Some(side));
        text.split_once(':').is_some_and(|(label, _)| !label.contains('('))
            && matches!(self.rerun.reader().read(text, &[]), Ok(Input::English(steps)) if steps.iter().any(is_of_side))
    }

    fn adds_units(&self, text: &str) -> bool {
        match self.rerun.reader().read(text, &[]) {
            Ok(Input::English(steps)) => steps.iter().any(|step| step.shorthand.starts_with("unit ")),
            Ok(Input::Shorthand(_)) => false,
            Err(error) => error.readings().iter().any(|reading| reading.line().contains(" \"unit ")),
        }
    }

    /// Enters a line whose meaning is known from where it stands.
    fn spelt_out(&mut self, number: usize, text: &str, steps: Vec<Meant>) {
        if !steps.is_empty() && self.enter(number, text, |rerun| rerun.add(&Input::English(steps))).is_err() {
            self.sentence(number, text);
        }
    }

    fn jotting(&mut self, Jotting { number, text, shape }: &Jotting, is_first: bool) {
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
        let parts = sentences(text);
        let reader = self.rerun.reader();
        let is_whole = parts.len() < 2
            || match reader.read_firmly(text) {
                Ok(Input::English(_)) => true,
                Ok(Input::Shorthand(_)) => !text.starts_with(char::is_uppercase) || text.starts_with("Note "),
                Err(_) => false,
            };
        if is_whole {
            return self.sentence(*number, text);
        }
        for (place, part) in parts.iter().enumerate() {
            self.rerun.draft.ahead.rest_of_line = parts[place + 1..].iter().map(ToString::to_string).collect();
            self.sentence(*number, part);
        }
    }

    fn remark(&mut self, number: usize, text: &str) -> Result<()> {
        self.enter(number, text, |rerun| rerun.add(&Input::English(Reading::as_note(text).steps)))
    }

    /// Whether a line among sentences only looks back on a game that is over. It may yet give the score.
    fn is_afterthought(&self, text: &str) -> bool {
        let is_of_record =
            |step: &Meant| [":score ", ":held ", ":player "].iter().any(|verb| step.shorthand.starts_with(verb));
        self.has_english
            && self.rerun.draft.position.state().result.is_some()
            && match self.rerun.reader().read_firmly(text) {
                Ok(Input::English(steps)) => !steps.iter().any(is_of_record),
                Ok(Input::Shorthand(_)) => false,
                Err(error) => !error.readings().iter().any(|reading| reading.line().contains("\":score ")),
            }
    }

    /// What became of every line, comments included. A script of sound shorthand needs no such account.
    pub fn account(&mut self) -> Vec<Heard> {
        let mut heard = std::mem::take(&mut self.heard);
        if !self.has_english && heard.iter().all(|line| line.doubt.is_none()) {
            return Vec::new();
        }
        let taken: HashSet<usize> = self.jottings().iter().map(|line| line.number).collect();
        for (number, text) in numbered_lines(&self.script.text) {
            if text.starts_with('#') && text.contains(char::is_alphanumeric) && !taken.contains(&number) {
                let said = "Left out as a comment. Without its #, it would be read.".to_owned();
                heard.push(Heard { number, text: text.to_owned(), said, doubt: None });
            }
        }
        heard.sort_by_key(|line| line.number);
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
        let settled = self.script.settled.iter().rfind(|(line, words, _)| *line == number && words == text);
        let entered = match settled {
            Some((.., line)) => self.enter(number, text, |rerun| rerun.enter_for(text, line)).inspect(|()| {
                self.last_settled = self.heard.last().map(|heard| heard.said.clone());
            }),
            None => match self.as_it_stands(number, text) {
                Ok(()) => return,
                doubt => doubt,
            },
        };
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
                self.doubts.push(Doubt {
                    number,
                    text: text.to_owned(),
                    error,
                    last_settled: self.last_settled.clone(),
                });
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
        if !self.script.keeps_doubts || self.enter(number, text, |rerun| rerun.enter(&format!("note {text}"))).is_err()
        {
            return Err(doubt);
        }
        self.heard.last_mut().into_iter().for_each(|kept| kept.doubt = Some(doubt.message().to_owned()));
        Ok(())
    }

    fn enter(&mut self, number: usize, text: &str, play: impl FnOnce(&mut Rerun) -> Result<()>) -> Result<()> {
        self.rerun.draft.same_line = false;
        let before = self.rerun.draft.batch.entries().len();
        play(self.rerun)?;
        let draft = &self.rerun.draft;
        let new = &draft.batch.entries()[before..];
        self.has_english |= new.iter().any(|entry| !entry.sentence.is_empty());
        self.heard.extend(by_sentence(text, new).into_iter().map(|(text, entries)| {
            let said: Vec<String> = entries.iter().map(|entry| told(entry, draft.position.state())).collect();
            Heard { number, text: text.to_owned(), said: said.join(" ").trim().to_owned(), doubt: None }
        }));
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
