//! Decides whether a typed line is shorthand or English.

use super::doubts::{SAID, question, try_out};
use super::verbs::VERBS;
use crate::english::Ahead;
use crate::english::{self, Meant, Reading, Recent, Understanding};
use crate::error::{Error, ErrorKind, Result};
use crate::journal::{Entry, Number};
use crate::play::session::{Draft, Session};
use crate::referee::{CommandSpec, Line, Position, Supply, Words, refuse_overlong};
use crate::text::excerpt;

const FORCE: &str = "force ";
/// Each is the start of a command's name too.
const SPEECH_OPENERS: [&str; 3] = ["a", "i", "he"];
/// "They" and "2 dead" reach back over no more entries than this.
const LONGEST_MEMORY: usize = 12;
/// "Again" reaches back over no more than this.
const LONGEST_HISTORY: usize = 24;

pub(in crate::play) enum Input {
    Shorthand(Line),
    English(Vec<Meant>),
}

impl Input {
    /// Whether it begins with one of the journal's own verbs, such as `note`, and is no move in the game.
    pub fn is_commentary(&self) -> bool {
        match self {
            Self::Shorthand(line) => matches!(line, Line::Other { .. }),
            Self::English(steps) => steps.first().is_some_and(Meant::is_note),
        }
    }
}

/// The point in a game at which a line is typed.
#[derive(Clone, Copy)]
pub(in crate::play) struct Reader<'a> {
    session: &'a Session,
    position: &'a Position,
    head: Number,
    /// Entries up to the head that are not written yet.
    drafted: &'a [Entry],
    unread: Option<Number>,
    ahead: Option<&'a Ahead>,
}

impl<'a> Reader<'a> {
    pub fn at(session: &'a Session, position: &'a Position, head: Number) -> Self {
        Self { session, position, head, drafted: &[], unread: None, ahead: None }
    }

    pub fn after(session: &'a Session, draft: &'a Draft) -> Self {
        let Draft { position, head, batch, unread, ahead, .. } = draft;
        Self { session, position, head: *head, drafted: batch.entries(), unread: *unread, ahead: Some(ahead) }
    }

    /// What a line looks like. Shorthand that is then refused may yet be English: see [`Self::reconsider`].
    pub fn read(&self, text: &str, others: &[&str]) -> Result<Input> {
        refuse_overlong(text)?;
        if let Some(spelt_out) = text.trim_start().strip_prefix(SAID) {
            return given_reading(spelt_out);
        }
        let line = match self.as_shorthand(text, others) {
            Ok(line) => line,
            Err(refusal) => return self.instead_of(text, refusal),
        };
        if let Some(answer) = self.answer_in_disguise(text, &line) {
            return Ok(answer);
        }
        self.refuse_empty_lesson(&line)?;
        if is_exclamation(text, &line) {
            return self.accept(text, self.understand(text));
        }
        match english::style(unforced(text), &line, self.position.is_refereed(), self.position.state()) {
            english::Style::Shorthand => Ok(Input::Shorthand(line)),
            english::Style::English => self.accept(text, self.understand(text)),
            english::Style::Either => Ok(match self.understand(text) {
                Understanding::Sure(reading) if !reading.is_note() => Input::English(reading.steps),
                _ => Input::Shorthand(line),
            }),
        }
    }

    /// The referee knows no English, so cannot tell that `word zap = nonsense` teaches nothing.
    fn refuse_empty_lesson(&self, line: &Line) -> Result<()> {
        let Line::Command { verb, rest, .. } = line else { return Ok(()) };
        let Some((_, meaning)) = rest.split_once('=').filter(|_| verb == ":word") else { return Ok(()) };
        let meaning = Words::new(meaning).name();
        if english::is_teachable(&meaning, self.position.state()) {
            return Ok(());
        }
        Err(Error::input(format_args!("wardiary does not know \"{}\" either", excerpt(&meaning)))
            .with_hint("give a word that it knows, such as kill, shoot or pinned, or a unit's name"))
    }

    /// Whether a line could be one of `others`, which is known without reading it as English.
    pub fn begins_with_one_of(&self, text: &str, others: &[&str]) -> bool {
        refuse_overlong(text).is_ok()
            && matches!(self.as_shorthand(text, others), Ok(Line::Other { verb, .. }) if others.contains(&verb.as_str()))
    }

    fn as_shorthand(&self, text: &str, others: &[&str]) -> Result<Line> {
        let verbs: Vec<&str> = VERBS.iter().map(|own| own.verb).chain(others.iter().copied()).collect();
        self.position.read(text, &verbs)
    }

    /// As [`Self::read`], but shorthand is tried first, so that there is nothing to reconsider.
    pub fn read_firmly(&self, text: &str) -> Result<Input> {
        let input = self.read(text, &[])?;
        let Input::Shorthand(line @ (Line::Command { .. } | Line::Answers(_))) = &input else { return Ok(input) };
        let tried = self.position.after(line, &mut Supply { rerunning: true, ..Supply::default() });
        match tried.map_err(|refusal| self.reconsider(text, refusal)) {
            Err(Ok(other)) => Ok(other),
            Err(Err(asked)) if !asked.readings().is_empty() => Err(asked),
            _ => Ok(input),
        }
    }

    /// The English reading of a line that was refused as shorthand, if it has one. A command's mistakes are no remarks.
    pub fn reconsider(&self, text: &str, refusal: Error) -> Result<Input> {
        if refusal.kind() != ErrorKind::Input || text.trim_start().starts_with(':') {
            return Err(refusal);
        }
        if self.position.state().pending.is_some() {
            return self.spoken_answer(text).ok_or(refusal);
        }
        let understanding = self.understand(text);
        let is_prose = english::is_prose(unforced(text), self.position.state());
        let is_told = match &understanding {
            Understanding::Sure(reading) => is_prose && (!reading.is_note() || text.ends_with(['.', '!'])),
            Understanding::Unsure { readings, .. } => is_prose && readings.iter().any(|reading| !reading.is_note()),
        };
        let is_told = is_told || english::is_sentence(unforced(text), self.position.state());
        if is_told { self.accept(text, understanding) } else { Err(refusal) }
    }

    /// The English reading of a line that stands among sentences, and is no command however terse it is: "RIP Kevin".
    pub fn among_sentences(&self, text: &str) -> Option<Result<Input>> {
        let is_command = matches!(self.as_shorthand(text, &[]), Ok(Line::Command { .. } | Line::Other { .. }));
        let is_prose = text.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit()) && !text.contains('=');
        let is_open = self.position.state().pending.is_none() && refuse_overlong(text).is_ok();
        (is_prose && is_open && !is_command).then(|| self.accept(text, self.understand(text)))
    }

    /// The English reading of a sentence that is shorthand only by chance: "Gauls charge Principes". None for other lines.
    pub fn by_chance(&self, text: &str) -> Option<Input> {
        let state = self.position.state();
        let is_prose = text.starts_with(char::is_uppercase)
            && english::is_prose(text, state)
            && !text.contains(['+', '"'])
            && !text.contains(" -");
        if !is_prose || self.position.is_refereed() || state.pending.is_some() {
            return None;
        }
        let Input::Shorthand(Line::Command { verb, .. }) = self.read(text, &[]).ok()? else { return None };
        match state.unit(&verb).map(|_| self.understand(text))? {
            Understanding::Sure(reading) if !reading.is_note() => Some(Input::English(reading.steps)),
            _ => None,
        }
    }

    /// Whether a line begins with a command's word, as it is typed and not as a sentence would have it.
    pub fn is_command(&self, text: &str) -> bool {
        let first = Words::new(text).next().unwrap_or_default();
        matches!(self.as_shorthand(text, &[]), Ok(Line::Command { verb, .. } | Line::Other { verb, .. }) if verb == first)
            || text.starts_with(':')
    }

    /// While a question waits, "a six" is not short for `abandon`, nor "He ripostes" for `heading`.
    fn answer_in_disguise(&self, text: &str, line: &Line) -> Option<Input> {
        self.position.state().pending.as_ref()?;
        let mut words = Words::new(text);
        let first = words.next().filter(|_| words.peek().is_some())?.to_lowercase();
        let is_cut_short = match line {
            Line::Answers(_) => false,
            Line::Abandon => true,
            Line::Command { verb, .. } | Line::Other { verb, .. } => *verb != first,
        };
        let as_typed = || Input::Shorthand(Line::Answers(text.trim().to_owned()));
        let is_speech = SPEECH_OPENERS.contains(&first.as_str());
        is_cut_short.then(|| self.spoken_answer(text).or_else(|| is_speech.then(as_typed)))?
    }

    fn spoken_answer(&self, text: &str) -> Option<Input> {
        let answer = english::spoken_answer(text, self.position.state()).filter(|answer| answer != text.trim())?;
        Some(Input::Shorthand(Line::Answers(answer)))
    }

    /// The English reading of a line that begins with no command and no unit.
    fn instead_of(&self, text: &str, refusal: Error) -> Result<Input> {
        let state = self.position.state();
        if Words::new(text).next().is_some_and(|first| state.wording.aliases.get(&first.to_lowercase()).is_some()) {
            return Err(refusal);
        }
        if state.pending.is_some() || self.position.game().is_err() || text.trim_start().starts_with(':') {
            return self.reconsider(text, refusal);
        }
        let understanding = self.understand(text);
        let has_meaning = match &understanding {
            Understanding::Sure(reading) => !reading.is_note(),
            Understanding::Unsure { readings, .. } => !readings.is_empty(),
        };
        let is_terse = Words::new(text).count() < 3 && matches!(understanding, Understanding::Unsure { .. });
        let is_mistyped = is_terse || english::is_mistyped_command(unforced(text), self.commands(), state);
        if is_mistyped && !has_meaning && !english::is_plain_speech(text, state) {
            Err(refusal)
        } else {
            self.accept(text, understanding)
        }
    }

    fn commands(&self) -> &[CommandSpec] {
        self.position.game().map(|game| game.commands()).unwrap_or_default()
    }

    fn understand(&self, text: &str) -> Understanding {
        let (sentence, state) = (unforced(text), self.position.state());
        let mut understanding = english::understand(sentence, self.commands(), state, &self.recent());
        if sentence.len() < text.trim().len() {
            let steps = understanding.readings_mut().iter_mut().flat_map(|reading| &mut reading.steps);
            steps.filter(|step| !step.is_note()).for_each(|step| step.shorthand.insert_str(0, FORCE));
        }
        understanding
    }

    /// The steps of a line that is understood, or else the question that it raises.
    pub fn accept(&self, text: &str, understanding: Understanding) -> Result<Input> {
        match understanding {
            // Half of a line must never be drafted, so the whole is tried first.
            Understanding::Sure(Reading { steps, .. }) if steps.len() > 1 => {
                try_out(&steps, self.position).map(|_| Input::English(steps))
            }
            Understanding::Sure(reading) => Ok(Input::English(reading.steps)),
            Understanding::Unsure { question: asked, readings } => Err(question(text, &asked, readings, self.position)),
        }
    }

    /// Who was in the last line of play.
    fn recent(&self) -> Recent {
        let entry = |n: Number| match self.drafted.binary_search_by_key(&n, |entry| entry.n) {
            Ok(place) => Some(self.drafted[place].clone()),
            Err(_) => self.session.journal().entry(n).ok(),
        };
        let earlier: Vec<Entry> =
            std::iter::successors(entry(self.head), |later| entry(later.parent?)).take(LONGEST_HISTORY).collect();
        let mut line: Vec<&Entry> = Vec::new();
        for entry in earlier
            .iter()
            .take(LONGEST_MEMORY)
            .take_while(|entry| Some(entry.n) != self.unread)
            .filter(|entry| entry.is_play())
        {
            let begins_line = !entry.same_line;
            line.push(entry);
            if begins_line {
                break;
            }
        }
        Recent::after(line.iter().rev().flat_map(|entry| &entry.events), self.position.state())
            .remembering(earlier.iter().flat_map(|entry| &entry.events))
            .before(self.ahead.cloned().unwrap_or_default())
    }
}

/// Whether a remark only happens to begin as a command does: "What a day" and "Head for the hills!".
fn is_exclamation(text: &str, line: &Line) -> bool {
    let Line::Other { rest, .. } = line else { return false };
    let first = Words::new(text).next().unwrap_or_default().to_lowercase();
    let second = Words::new(rest).next().unwrap_or_default();
    let is_marked = match first.as_str() {
        "what" => rest.ends_with(['.', '!', '?']) || ["a", "an", "is", "was", "were"].contains(&second.as_str()),
        "head" | "high" => text.starts_with(char::is_uppercase) && second.starts_with(char::is_lowercase),
        _ => false,
    };
    is_marked && !rest.contains(|c: char| c.is_ascii_digit() || c == '"')
}

fn unforced(text: &str) -> &str {
    text.trim().strip_prefix(FORCE).map_or(text.trim(), str::trim_start)
}

fn given_reading(spelt_out: &str) -> Result<Input> {
    let mut words = Words::new(spelt_out);
    let sentence = words.next().unwrap_or_default();
    let steps: Vec<Meant> = words.map(|shorthand| Meant { sentence: sentence.clone(), shorthand }).collect();
    if steps.is_empty() {
        return Err(Error::input(format_args!("`{SAID}` needs a sentence, and then the shorthand that it means"))
            .with_hint(format_args!("type it as in `{SAID} \"Able let rip\" \"able fire raiders -2\"`")));
    }
    Ok(Input::English(steps))
}
