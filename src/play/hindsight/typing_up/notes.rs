//! A text to be typed up, and what can come of each of its sentences.

use crate::error::Error;
use crate::text::Id;

/// A file to be typed up, with what the player has said of its sentences.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub name: String,
    /// Tells it from other files of its name, if it lies outside the journal's folder.
    pub place: Option<String>,
    /// What to do if a file of its name was loaded from some other place, or from one that was not recorded.
    pub namesake: Namesake,
    pub text: String,
    /// The lines to enter in place of some sentences.
    pub settled: Vec<(Sentence, String)>,
    /// Whether any other doubt is kept as a note, and is no reason to refuse the file.
    pub keeps_doubts: bool,
    /// It comes from no file, so it replaces nothing, and one undo takes it all back.
    pub is_pasted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Namesake {
    /// Play whose place was not recorded is replaced if most of it is in this script, and else the player is asked.
    #[default]
    Compare,
    Replace,
    Keep,
}

/// Parts a script's name from its place. No file has it in its name on Windows, and few do elsewhere.
const PLACE_MARK: char = '|';

impl Script {
    /// What its entries know it by.
    pub fn key(&self) -> Id {
        match &self.place {
            Some(place) => format!("{}{PLACE_MARK}{place}", self.name).into(),
            None => Id::new(&self.name),
        }
    }

    /// Whether a key is that of a file with the same name, in whatever folder.
    pub fn is_named_like(&self, key: &str) -> bool {
        let path = key.rsplit_once(PLACE_MARK).map_or(key, |(path, _)| path);
        path.rsplit('/').next() == self.name.rsplit('/').next()
    }

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    pub fn pasted(text: impl Into<String>) -> Self {
        Self { is_pasted: true, ..Self::new("the text", text) }
    }
}

/// Each line of a file with its number, however the lines end.
pub(in crate::play::hindsight) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
}

/// Words that are read together: a sentence or a few, or one unit of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sentence {
    /// Its line in the file.
    pub number: usize,
    pub text: String,
    /// How often the line has had the same words before.
    pub repeat: usize,
}

/// A sentence that could not be entered.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    pub sentence: Sentence,
    /// Its last reading is always to keep the words as a note.
    pub error: Error,
    /// What came of the line that the player settled last, if that is before this one.
    pub last_settled: Option<String>,
}

/// How a sentence was read.
#[derive(Clone, Debug)]
pub(crate) struct Heard {
    pub sentence: Sentence,
    pub said: String,
    pub taken: Taken,
    /// What the referee waits for after it.
    pub awaited: Option<String>,
    /// The question that it raised, if it was kept as a note for want of an answer.
    pub doubt: Option<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Taken {
    Play,
    Note,
    /// It is left out.
    Comment,
}
