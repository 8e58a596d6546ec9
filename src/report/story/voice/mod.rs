//! Remembers all that has been said, so that nothing is said twice.

mod phrasing;
mod utterance;

pub(in crate::report) use phrasing::Manner;
use utterance::Utterance;

use crate::collections::{HashMap, HashSet};
use crate::report::chronicle::Cast;
use crate::report::claim::Statement;
use crate::report::phrases::{Phrasebook, Template};

pub(in crate::report) struct Voice<'a> {
    pub book: &'a Phrasebook,
    /// Sets which wording comes first, so that two games are not told alike.
    seed: usize,
    uses: HashMap<Template, u32>,
    picks: HashMap<&'static str, usize>,
    said: HashSet<String>,
    /// How the last two sentences opened, the latest last.
    openings: [String; 2],
    /// How many sentences have had each opening.
    openers: HashMap<String, usize>,
    /// The names that have been given in full, by their place in the cast.
    introduced: HashSet<usize>,
    /// The name that the last sentence was about, if a pronoun could stand for nobody else.
    subject: Option<usize>,
    last_named: Option<usize>,
    pub statements: Vec<Statement>,
}

impl<'a> Voice<'a> {
    pub fn new(book: &'a Phrasebook, seed: &str) -> Self {
        let [a, b, ..] = crate::dice::keyed_hash(&["report", seed]);
        Self {
            book,
            seed: usize::from(u16::from_le_bytes([a, b])),
            uses: HashMap::default(),
            picks: HashMap::default(),
            said: HashSet::default(),
            openings: Default::default(),
            openers: HashMap::default(),
            introduced: HashSet::default(),
            subject: None,
            last_named: None,
            statements: Vec::new(),
        }
    }

    /// After a break or a quotation, no pronoun can point back.
    pub fn new_paragraph(&mut self) {
        self.subject = None;
    }

    /// The story proper introduces everyone again, whatever the opening gave away.
    pub fn forget_names(&mut self) {
        self.introduced.clear();
    }

    pub fn has_named(&self, place: usize) -> bool {
        self.introduced.contains(&place)
    }

    pub fn times_opened_with(&self, word: &str) -> usize {
        self.openers.get(word).copied().unwrap_or_default()
    }

    /// Says words that no phrase gave, and that have their own pronouns. Unless they `must` be said, they must be new.
    pub fn state(&mut self, statement: Statement, cast: &Cast, must: bool) -> Option<String> {
        self.subject = None;
        let utterance = Utterance { subject: None, ..self.prepare(&statement.text, cast, true) };
        let text = (must || self.is_new(&utterance.sentences)).then(|| self.remember(utterance))?;
        self.statements.push(Statement { text: text.clone(), ..statement });
        Some(text)
    }

    /// The same for words that must not be lost merely for opening as the last two sentences did.
    pub fn state_anyhow(&mut self, statement: Statement, cast: &Cast) -> Option<String> {
        let links =
            ["after that,", "then", "next,"].map(|link| statement.clone().within(|text| format!("{link} {text}")));
        [statement].into_iter().chain(links).find_map(|wording| self.state(wording, cast, false))
    }

    /// The same for looking back, where "after that" would put things in the wrong order.
    pub fn state_in_hindsight(&mut self, statement: Statement, cast: &Cast) -> Option<String> {
        let must = !self.has_said(&statement.text, cast);
        self.state(statement, cast, must)
    }

    pub fn has_said(&self, text: &str, cast: &Cast) -> bool {
        self.prepare(text, cast, false).sentences.iter().any(|sentence| self.said.contains(sentence))
    }

    /// Words for a heading, unless another has them.
    pub fn title(&mut self, statement: Statement, cast: &Cast) -> Option<String> {
        let text = Some(self.label(&statement.text, cast)).filter(|text| self.said.insert(text.clone()))?;
        self.statements.push(Statement { text: text.clone(), ..statement });
        Some(text)
    }

    /// One of several wordings of a `kind` of sentence, each in its turn, and not the same one first in every game.
    pub fn pick(&mut self, kind: &'static str, count: usize) -> usize {
        let picks = self.picks.entry(kind).or_default();
        *picks += 1;
        (*picks + self.seed / (1 + kind.len() % 7)) % count.max(1)
    }

    fn remember(&mut self, utterance: Utterance) -> String {
        for sentence in &utterance.sentences {
            self.openings = [std::mem::take(&mut self.openings[1]), opening(sentence)];
            *self.openers.entry(opening(sentence)).or_default() += 1;
            self.said.insert(sentence.clone());
        }
        self.last_named = utterance.named.last().copied();
        self.introduced.extend(utterance.named);
        self.subject = utterance.subject;
        utterance.sentences.join(" ")
    }

    /// Text that stands outside the story's flow, with short names and no pronouns.
    pub fn label(&self, text: &str, cast: &Cast) -> String {
        self.prepare(text, cast, false).sentences.join(" ")
    }

    fn is_new(&self, sentences: &[String]) -> bool {
        let mut openings = self.openings.to_vec();
        openings.extend(sentences.iter().map(|sentence| opening(sentence)));
        let is_monotonous = openings.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
        let is_repeat = |(index, sentence)| self.said.contains(sentence) || sentences[..index].contains(sentence);
        !sentences.is_empty() && !is_monotonous && !sentences.iter().enumerate().any(is_repeat)
    }
}

/// A sentence's first word, and after an article or a ship's prefix its second too.
pub(in crate::report) fn opening(sentence: &str) -> String {
    let has_article = ["The ", "A ", "An ", "HMS ", "USS "].iter().any(|article| sentence.starts_with(article));
    let words: Vec<&str> = sentence.split([' ', ',', '\'']).take(1 + usize::from(has_article)).collect();
    words.join(" ").to_lowercase()
}
