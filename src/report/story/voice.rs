//! Chooses among a phrase's wordings, and remembers all that has been said, so that nothing is said twice.

use minijinja::Value;

use crate::collections::{HashMap, HashSet};
use crate::report::chronicle::Cast;
use crate::report::claim::Statement;
use crate::report::marks::{self, NAME, NAME_END, OWNS, VERBATIM, VERBATIM_END};
use crate::report::phrases::{Phrase, Phrasebook, Purpose, Template};
use crate::text::capitalised;

/// Words whose stop does not end a sentence.
const ABBREVIATIONS: [&str; 8] = ["Mr.", "Mrs.", "St.", "Lt.", "Sgt.", "Cpl.", "Capt.", "No."];
/// What may be put before a sentence that would otherwise be one said before.
const CONNECTIVES: [&str; 4] = ["then", "after that,", "next,", "and then"];

pub(in crate::report) struct Voice<'a> {
    pub book: &'a Phrasebook,
    /// Sets which wording comes first, so that two games are not told alike.
    seed: usize,
    uses: HashMap<Template, u32>,
    picks: HashMap<&'static str, usize>,
    said: HashSet<String>,
    /// How the last two sentences opened, the latest last.
    openings: [String; 2],
    /// The names that have been given in full, by their place in the cast.
    introduced: HashSet<usize>,
    /// The name that the last sentence was about, if a pronoun could stand for nobody else.
    subject: Option<usize>,
    last_named: Option<usize>,
    pub statements: Vec<Statement>,
}

/// A wording that is ready to be said.
#[derive(Default)]
struct Utterance {
    sentences: Vec<String>,
    /// Each sentence without its capital, if words may go before it.
    uncapitalised: Vec<Option<String>>,
    named: Vec<usize>,
    subject: Option<usize>,
}

/// How a phrase is to be said.
#[derive(Clone, Copy, Default)]
pub(in crate::report) struct Manner<'a> {
    /// Words that go before it, such as "In turn three,", if it begins with a small letter.
    pub lead: Option<&'a str>,
    /// The lead is only for variety, and is dropped before a wording that has an opening of its own.
    pub is_lead_idle: bool,
    /// It hardly matters, so silence is better than a wording that has been used.
    pub is_slight: bool,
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

    /// A phrase's wordings that fit, the least used first.
    fn wordings<'p>(
        &self,
        phrase: &'p Phrase,
        view: &Value,
        once: bool,
    ) -> impl Iterator<Item = (&'p Template, String)> {
        let count = phrase.say.len().max(1);
        let uses = |template: &Template| self.uses.get(template).copied().unwrap_or_default();
        let mut order: Vec<(usize, &Template)> = phrase.say.iter().enumerate().collect();
        order.retain(|(_, template)| !once || uses(template) == 0);
        order.sort_by_key(|(place, template)| (uses(template), (place + self.seed / (1 + phrase.rank % 7)) % count));
        order.into_iter().filter_map(|(_, template)| Some((template, self.book.render(template, view)?)))
    }

    /// Says a phrase in a wording that is new to this report. The flag is whether the lead was used.
    ///
    /// Where a game is told in its order, what matters is not dropped merely for having happened before.
    pub fn say(&mut self, phrase: &Phrase, view: &Value, cast: &Cast, manner: Manner) -> Option<(String, bool)> {
        let may_connect = !manner.is_slight && !self.book.vocabulary.regroups();
        let said = self.say_anew(phrase, view, cast, manner, false);
        said.or_else(|| may_connect.then(|| self.say_anew(phrase, view, cast, manner, true))?)
    }

    fn say_anew(
        &mut self,
        phrase: &Phrase,
        view: &Value,
        cast: &Cast,
        manner: Manner,
        connect: bool,
    ) -> Option<(String, bool)> {
        // A lead that would open a third sentence in the same way must not cost the sentence itself.
        let is_stale = |lead: &str| self.openings.iter().all(|own| *own == opening(lead));
        let manner = Manner { lead: manner.lead.filter(|lead| !is_stale(lead)), ..manner };
        let mut best: Option<(&Template, Utterance, bool)> = None;
        for (template, text) in self.wordings(phrase, view, manner.is_slight) {
            let is_cluttered =
                text.split(NAME).next().is_some_and(|start| start.contains([',', ':']) || start.starts_with("when "));
            let takes_lead =
                !(text.trim_start().starts_with(char::is_uppercase) || is_cluttered && manner.is_lead_idle);
            let is_echo = |lead: &str| manner.is_lead_idle && text.contains(&format!(", {lead} "));
            let lead = manner.lead.filter(|lead| takes_lead && !is_echo(lead));
            let utterance = self.prepare(&format!("{} {text}", lead.unwrap_or_default()), cast, true);
            let utterance = if connect { self.connected(utterance) } else { utterance };
            if self.is_new(&utterance.sentences) {
                let echoes = utterance.sentences.first().is_some_and(|first| opening(first) == self.openings[1])
                    || (text.starts_with(NAME)
                        && self.subject.is_none()
                        && utterance.named.first() == self.last_named.as_ref());
                let is_ideal =
                    !echoes && (manner.is_lead_idle || manner.lead.is_none() || (takes_lead && !is_cluttered));
                if is_ideal || best.is_none() {
                    best = Some((template, utterance, lead.is_some()));
                }
                if is_ideal {
                    break;
                }
            }
        }
        let (template, utterance, is_led) = best?;
        self.count_use(template);
        Some((self.remember(utterance), is_led))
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
            self.said.insert(sentence.clone());
        }
        self.last_named = utterance.named.last().copied();
        self.introduced.extend(utterance.named);
        self.subject = utterance.subject;
        utterance.sentences.join(" ")
    }

    /// The first line on `slot` that fits and has something new to say.
    pub fn slot(&mut self, slot: &str, view: &Value, cast: &Cast) -> Option<String> {
        let book = self.book;
        let fitting =
            book.phrases(Purpose::Line, &[slot]).into_iter().filter(|own| book.holds(own.when.as_ref(), view));
        let mut spoken = fitting.take_while(|phrase| !phrase.say.is_empty());
        spoken.find_map(|phrase| self.say_anew(phrase, view, cast, Manner::default(), false)).map(|(text, _)| text)
    }

    /// Part of a sentence, with its marks still in. Its wording counts as used once [`Self::count_use`] says so.
    pub fn fragment<'p>(&self, phrases: &[&'p Phrase], view: &Value, once: bool) -> Option<(&'p Template, String)> {
        let fitting = phrases.iter().filter(|own| self.book.holds(own.when.as_ref(), view));
        let freshest =
            |phrase| self.wordings(phrase, view, once).min_by_key(|(_, text)| opening(text) == self.openings[1]);
        fitting.take_while(|phrase| !phrase.say.is_empty()).copied().find_map(freshest)
    }

    pub fn count_use(&mut self, template: &Template) {
        *self.uses.entry(template.clone()).or_default() += 1;
    }

    /// A heading in a wording that no other has.
    pub fn heading(&mut self, phrase: &Phrase, view: &Value, cast: &Cast) -> Option<String> {
        let headings = self.wordings(phrase, view, true).map(|(template, text)| (template, self.label(&text, cast)));
        let (template, heading) = headings.into_iter().find(|(_, heading)| !self.said.contains(heading))?;
        self.count_use(template);
        self.said.insert(heading.clone());
        Some(heading)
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

    /// Puts "then" or the like before each sentence that is not new.
    fn connected(&self, mut utterance: Utterance) -> Utterance {
        for (index, sentence) in utterance.uncapitalised.iter().enumerate() {
            for connective in CONNECTIVES {
                let Some(sentence) = sentence.as_ref().filter(|_| !self.is_new(&utterance.sentences[..=index])) else {
                    break;
                };
                utterance.sentences[index] = capitalised(&format!("{connective} {sentence}"));
            }
        }
        utterance
    }

    /// Puts names for marks, tidies the spaces, and splits the text into sentences with capitals.
    fn prepare(&self, text: &str, cast: &Cast, is_prose: bool) -> Utterance {
        let mut utterance = Utterance { subject: self.subject.filter(|_| is_prose), ..Utterance::default() };
        let (mut sentence, mut names) = (String::new(), Vec::new());
        let mut chars = text.chars().chain([' ']).peekable();
        let (mut has_own_capital, mut in_full) = (false, 0);
        while let Some(c) = chars.next() {
            if sentence.is_empty() {
                has_own_capital = c.is_uppercase();
            }
            match c {
                NAME => {
                    let digits: String = chars.by_ref().take_while(|c| *c != NAME_END).collect();
                    let owns = chars.next_if_eq(&OWNS).is_some();
                    let Some((place, name)) = digits.parse().ok().and_then(|n| Some((n, cast.names.get(n)?))) else {
                        continue;
                    };
                    let is_known =
                        |own: &usize| !is_prose || self.introduced.contains(own) || utterance.named.contains(own);
                    if in_full == 0 {
                        // "Lieutenant Grab and Harsh" would rob one of his rank, so a list is all in one form.
                        let list: Vec<usize> = [place].into_iter().chain(rest_of_list(chars.clone())).collect();
                        in_full = if list.iter().all(is_known) { 0 } else { list.len() };
                    }
                    let noun = if in_full == 0 { &name.short } else { &name.full };
                    // "My" and "Dan's" take the place of an article.
                    let is_owned = sentence.ends_with(OWNS);
                    sentence = sentence.replace(OWNS, " ");
                    let noun = &noun.strip_prefix("the ").filter(|_| is_owned).unwrap_or(noun).to_owned();
                    in_full = in_full.saturating_sub(1);
                    let [subject, _, possessive, ..] = name.pronoun.forms();
                    let is_listed = matches!(chars.peek(), Some(',')) || chars.clone().take(5).eq(" and ".chars());
                    let is_same =
                        sentence.is_empty() && utterance.subject == Some(place) && !is_listed && !subject.is_empty();
                    names.push((place, !is_same && (sentence.is_empty() || chars.peek() == Some(&'.'))));
                    sentence += &match (is_same, owns) {
                        (true, true) => possessive.to_owned(),
                        (true, false) => subject.to_owned(),
                        (false, true) if noun.ends_with("ish") => noun.clone(),
                        (false, true) => marks::possessive(noun),
                        (false, false) => noun.clone(),
                    };
                    utterance.named.push(place);
                }
                VERBATIM => {
                    // It may name somebody, whom a pronoun would then be taken for.
                    names.push((usize::MAX, false));
                    sentence.extend(chars.by_ref().take_while(|c| *c != VERBATIM_END));
                }
                c if c.is_whitespace() && is_finished(&sentence, chars.peek()) => {
                    // Only a sentence that opens or ends with its one name leaves a subject for the next.
                    utterance.subject =
                        if let [(place, true)] = names[..] { Some(place).filter(|_| is_prose) } else { None };
                    utterance.sentences.push(capitalised(&sentence));
                    utterance.uncapitalised.push(Some(std::mem::take(&mut sentence)).filter(|_| !has_own_capital));
                    names.clear();
                }
                c if c.is_whitespace() && (sentence.is_empty() || sentence.ends_with(' ')) => {}
                c if c.is_whitespace() => sentence.push(' '),
                ',' | '.' | ';' | ':' => {
                    sentence.truncate(sentence.trim_end_matches([' ', ',']).len());
                    if c != '.' || !is_finished(&sentence, None) {
                        sentence.push(c);
                    }
                }
                c => sentence.push(c),
            }
        }
        if !sentence.is_empty() {
            utterance.subject = None;
            utterance.sentences.push(capitalised(sentence.trim_end()));
        }
        utterance
    }
}

/// The names that follow one in a list, as in "A, B and C".
fn rest_of_list(after_name: impl Iterator<Item = char>) -> Vec<usize> {
    let text: String = after_name.take_while(|c| *c != '.').collect();
    let mut places = Vec::new();
    for piece in text.split(NAME_END) {
        match piece.split_once(NAME).map(|(joint, digits)| (joint, digits.parse::<usize>())) {
            Some((", ", Ok(place))) => places.push(place),
            Some((" and ", Ok(place))) => return [places, vec![place]].concat(),
            _ => break,
        }
    }
    Vec::new()
}

fn is_finished(sentence: &str, next: Option<&char>) -> bool {
    let last = sentence.rsplit(' ').next().unwrap_or_default();
    if last.ends_with(['”', '"']) && next.is_some_and(|next| next.is_lowercase()) {
        return false;
    }
    last.trim_end_matches(['”', '"']).ends_with(['.', '!', '?']) && !ABBREVIATIONS.contains(&last)
}

/// A sentence's first word, and after an article its second too.
pub(in crate::report) fn opening(sentence: &str) -> String {
    let has_article = ["The ", "A ", "An "].iter().any(|article| sentence.starts_with(article));
    let words: Vec<&str> = sentence.split([' ', ',', '\'']).take(1 + usize::from(has_article)).collect();
    words.join(" ").to_lowercase()
}
