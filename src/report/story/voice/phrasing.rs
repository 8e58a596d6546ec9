//! Chooses among a phrase's wordings.

use minijinja::Value;

use super::{Utterance, Voice, opening};
use crate::report::chronicle::Cast;
use crate::report::marks::NAME;
use crate::report::phrases::{Phrase, Purpose, Template};
use crate::text::capitalised;

/// What may be put before a sentence that would otherwise be one said before.
const CONNECTIVES: [&str; 4] = ["then", "after that,", "next,", "and then"];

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

impl Voice<'_> {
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
}
