//! Reads a phrases file for mistakes.

use minijinja::Environment;

use super::shape::{ANY, Shape, named, one};
use super::template::{Scope, slips};
use super::variables::{OF_GROUP, OF_LINE, SLOTS, VERB_KINDS};
use super::{Finding, Gravity, Known, Slip};
use crate::report::chronicle::Pronoun;
use crate::report::phrases::{File, Place, Purpose, WrittenPhrase, as_template, environment};
use crate::rules::{Fault, Spot};
use crate::text::excerpt;

/// The tables that a phrases file can have and a rules file cannot.
const TABLES: [&str; 10] =
    ["report", "terms", "labels", "names", "conditions", "verbs", "beat", "line", "heading", "gist"];
/// Past so many findings, the rest of the file goes unread.
const MOST_KEPT: usize = 200;
const PRONOUNS: [&str; 4] = ["it", "they", "he", "she"];
/// What a condition's `did` can have in braces.
const MARKS: [&str; 2] = ["was", "its"];

/// Whether some TOML is phrases, and not rules.
pub(crate) fn is_phrases(text: &str) -> bool {
    text.parse::<toml::Table>().is_ok_and(|file| {
        let is_worded =
            |stats: &toml::Value| stats.as_table().is_some_and(|own| own.values().all(toml::Value::is_table));
        let has_own = TABLES.iter().any(|table| file.contains_key(*table)) || file.get("stats").is_some_and(is_worded);
        has_own && !["game", "script", "commands"].iter().any(|key| file.contains_key(*key))
    })
}

struct Checker<'a> {
    file: &'a File,
    known: Known,
    environment: Environment<'static>,
    /// What goes before every path, where the phrases are part of a larger file.
    root: &'a str,
    findings: Vec<Finding>,
}

/// `root` is as in "phrases.", or empty for a file of its own.
pub(crate) fn in_phrases(text: &str, root: &str, known: &Known) -> Vec<Finding> {
    let file: File = match toml::from_str(text) {
        Ok(file) => file,
        Err(cause) => {
            let span = cause.span().unwrap_or_default();
            let word = text.get(span.clone()).and_then(|own| own.lines().next()).unwrap_or_default();
            let slip = Slip { offset: span.start, ..Slip::new(Gravity::Unreadable, word, cause.message().to_owned()) };
            return vec![slip.found_in(text, root.to_owned(), "")];
        }
    };
    if let Err(message) = file.refuse_oversized() {
        return vec![Slip::new(Gravity::Unreadable, "", message).found_in(text, root.to_owned(), "")];
    }
    let mut checker =
        Checker { file: &file, known: known.clone(), environment: environment(), root, findings: Vec::new() };
    checker.known.add_verbs(&file.verbs);
    checker.words();
    for (index, rule) in file.beat.iter().enumerate() {
        let place = Place::new("beat", index, &rule.on.0);
        rule.on.0.iter().for_each(|on| checker.name(checker.known.check_moment(on), &place, "on"));
        rule.when.iter().for_each(|when| checker.condition(when, &place, &[]));
    }
    for (purpose, phrases) in file.phrases() {
        for (index, phrase) in phrases.iter().enumerate() {
            checker.phrase(phrase, purpose, &Place::new(purpose.table(), index, &phrase.on.0));
        }
    }
    checker.findings
}

impl Checker<'_> {
    fn add(&mut self, slip: Slip, source: &str, path: &str, place: &str) {
        let finding = slip.found_in(source, format!("{}{path}", self.root), place);
        let is_same = |Finding { fault: Fault { at, text }, .. }: &Finding| {
            *text == finding.fault.text && matches!(at, Spot::Word { path: own, .. } if own.ends_with(path))
        };
        if !self.findings.iter().any(is_same) {
            self.findings.push(finding);
        }
    }

    fn name(&mut self, slip: Option<Slip>, place: &Place, key: &str) {
        slip.into_iter().for_each(|slip| self.add(slip, "", &format!("{}.{key}", place.path), &format!("{place}: ")));
    }

    /// The tables that hold no templates.
    fn words(&mut self) {
        let file = self.file;
        for (name, hint) in file.names.iter() {
            if let Some(pronoun) = hint.pronoun.as_deref().filter(|own| Pronoun::named(own).is_none()) {
                let slip = Slip::unknown("pronoun", pronoun, PRONOUNS, true).or_advise("try it, they, he or she");
                self.add(slip, "", &format!("names.{name}.pronoun"), "");
            }
        }
        for (name, verb) in file.verbs.iter().filter(|(_, verb)| VERB_KINDS.split(' ').all(|kind| verb.kind != kind)) {
            let slip = Slip::unknown("kind of verb", &verb.kind, VERB_KINDS.split(' '), false);
            self.add(
                slip.or_advise(&format!("try {}", crate::text::list(VERB_KINDS.split(' '), "or"))),
                "",
                &format!("verbs.{name}.kind"),
                "",
            );
        }
        for (name, condition) in file.conditions.iter() {
            for mark in braced(condition.did.as_deref().unwrap_or_default()).filter(|mark| !MARKS.contains(mark)) {
                let slip = Slip::unknown("mark", mark, MARKS, true).or_advise("try `{was}` or `{its}`");
                self.add(slip, "", &format!("conditions.{name}.did"), "");
            }
        }
    }

    fn phrase(&mut self, phrase: &WrittenPhrase, purpose: Purpose, place: &Place) {
        if self.findings.len() > MOST_KEPT {
            return;
        }
        let slots = || SLOTS.iter().flat_map(|(names, variables)| names.split(' ').map(|name| (name, *variables)));
        let mut further = Vec::new();
        for on in &phrase.on.0 {
            let slot = slots().find(|(name, _)| name == on).filter(|_| purpose == Purpose::Line);
            let slip = match slot {
                Some(_) => None,
                None if on.starts_with('@') && purpose != Purpose::Line => {
                    Some(Slip::new(Gravity::Mistake, on, "only a `[[line]]` can be on a slot".to_owned()))
                }
                None if on.starts_with('@') => Some(Slip::unknown("slot", on, slots().map(|(name, _)| name), true)),
                // A kind of verb finds moments in `with` and in variables, but a phrase is looked up by name.
                None if on.starts_with("any_") => {
                    let advice = format!(
                        "`{}` cannot be used here; try `on = \"acted\"` with `verb_kind` in `when`",
                        excerpt(on)
                    );
                    Some(Slip::new(Gravity::Mistake, on, advice))
                }
                None => self.known.check_moment(on).map(|slip| match slots().find(|(name, _)| name[1..] == *on) {
                    Some((name, _)) => {
                        Slip::new(Gravity::Mistake, on, format!("`{on}` is no moment; did you mean `{name}`?"))
                    }
                    None => slip,
                }),
            };
            // Where it is not known what a phrase is on, any variable may have been right.
            match slot {
                Some((_, variables)) => further.extend(named(variables)),
                None if slip.is_some() => further.extend(slots().flat_map(|(_, variables)| named(variables))),
                None if purpose == Purpose::Line => further.extend(named(OF_LINE)),
                None => {}
            }
            self.name(slip, place, "on");
        }
        for with in phrase.with.0.iter().map(|with| with.trim_end_matches('?')) {
            self.name(self.known.check_moment(with), place, "with");
            further.push((with, one(&OF_GROUP)));
        }
        phrase.when.iter().for_each(|when| self.condition(when, place, &further));
        for (index, wording) in phrase.say.0.iter().enumerate() {
            self.wording(wording, place, &format!("{}.say.{index}", place.path), &further);
        }
    }

    fn slips(&self, source: &str, further: &[(&str, Shape)]) -> Vec<Slip> {
        // A moment's facts hide other variables, so these may be either.
        let is_fact = |name: &str| !["actor", "target"].contains(&name) && self.known.facts().any(|fact| fact == name);
        let variables = OF_GROUP.each().map(|(name, shape)| (name, if is_fact(name) { ANY } else { shape }));
        let variables = variables.chain(further.iter().copied()).collect();
        slips(source, &Scope { environment: &self.environment, variables, known: Some(&self.known), parameter: ANY })
    }

    /// The same, where a term may stand as a variable. The slips of such a term are found in it.
    fn slips_beside_terms(&mut self, source: &str, further: &[(&str, Shape)]) -> Vec<Slip> {
        let (file, mut others) = (self.file, Vec::new());
        for slip in self.slips(source, further) {
            let name = &slip.word;
            match file.terms.get(name).filter(|_| slip.message.contains("no variable")) {
                Some(term) => {
                    for own in self.slips(term, further) {
                        self.add(own, "", &format!("terms.{name}"), &format!("the term `{name}`: "));
                    }
                }
                None => others.push(slip),
            }
        }
        others
    }

    fn condition(&mut self, when: &str, place: &Place, further: &[(&str, Shape)]) {
        let source = as_template(when);
        for slip in self.slips_beside_terms(&source, further) {
            self.add(slip, &source, &format!("{}.when", place.path), &format!("{place}: "));
        }
    }

    fn wording(&mut self, wording: &str, place: &Place, path: &str, further: &[(&str, Shape)]) {
        let (file, source) = (self.file, self.file.spelt_out(wording));
        let is_variable = |word: &&str| {
            OF_GROUP.each().chain(further.iter().copied()).any(|(name, _)| word.split(['.', '|']).next() == Some(name))
        };
        for word in braced(wording).filter(is_variable) {
            let message = format!("single braces print as they stand; did you mean `{{{{ {word} }}}}`?");
            self.add(Slip::new(Gravity::Mistake, word, message), "", path, &format!("{place}: "));
        }
        for mut slip in self.slips_beside_terms(&source, further) {
            if let Some(term) =
                crate::text::near_miss(&slip.word, file.terms.names()).filter(|_| slip.message.contains("no variable"))
            {
                let message = format!("`{}` is no variable here; did you mean the term `{{{{ {term} }}}}`?", slip.word);
                slip = Slip { gravity: Gravity::Mistake, message, ..slip };
            }
            let has_it = |text: &str| crate::text::whole_words(text, &slip.word).next().is_some();
            let is_used = |name: &str| wording.contains(&format!("{{{{ {name} }}}}"));
            match file.terms.iter().find(|(name, text)| !has_it(wording) && is_used(name) && has_it(text)) {
                Some((name, _)) => self.add(slip, "", &format!("terms.{name}"), &format!("the term `{name}`: ")),
                None => self.add(slip, &source, path, &format!("{place}: ")),
            }
        }
    }
}

/// The words that stand alone in single braces, as in `{was}`.
fn braced(text: &str) -> impl Iterator<Item = &str> {
    let opens = text.match_indices('{').filter(|(at, _)| !text[..*at].ends_with('{'));
    let inner = opens.filter_map(|(at, _)| Some(text[at + 1..].split_once('}')?.0.trim()));
    inner.filter(|word| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_.|".contains(c)))
}
