//! Phrases as data: the defaults, under a game's, under a rule pack's, under the player's.

mod file;
mod filters;
mod limits;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use minijinja::value::merge_maps;
use minijinja::{Environment, ErrorKind, Value};

pub(super) use file::{Condition, File, Gather, NameHint, Phrase as WrittenPhrase, Place, Stat, Verb, as_template};
pub(super) use filters::{as_it_stands, environment};
pub(super) use limits::refuse_endless;

use super::{Part, english};
use crate::collections::HashMap;
use crate::error::{Error, Remedy, Result};
use crate::games;
use crate::rules::{Fault, Pairs, Rules};
use crate::text::{Id, capitalised, excerpt, printable};

pub(crate) const DEFAULTS: &str = include_str!("defaults.toml");

/// Every layer of phrases, compiled.
pub(crate) struct Phrasebook {
    templates: Environment<'static>,
    /// By what they are for and the moment that they are on, the uppermost layer's first.
    phrases: HashMap<(Purpose, Id), Vec<Arc<Phrase>>>,
    beats: HashMap<Id, Vec<Arc<BeatRule>>>,
    compiled: usize,
    /// Where each template was written: its layer, its phrase and its key there.
    origins: HashMap<Template, (usize, Place, String)>,
    /// The terms that each template names as it would a variable, as in `{% if where %}`.
    terms: HashMap<Template, Vec<(Id, Template)>>,
    /// The templates that have gone wrong when they were tried, and how they first did.
    failures: Mutex<BTreeMap<Template, String>>,
    /// Those that have gone past a limit, which takes too long to let them do so at every moment.
    runaways: Mutex<BTreeSet<Template>>,
    pub(super) layers: usize,
    pub(super) vocabulary: Arc<Vocabulary>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Line,
    Heading,
    Gist,
}

impl Purpose {
    /// Its name in a file.
    pub fn table(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Heading => "heading",
            Self::Gist => "gist",
        }
    }
}

/// The name of a compiled template.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Template(Id);

pub(super) struct Phrase {
    /// 0 for the uppermost.
    pub layer: usize,
    /// Its place among all the phrases.
    pub rank: usize,
    pub when: Option<Template>,
    /// The moments that it tells as well, and whether each must be there.
    pub with: Vec<(Id, bool)>,
    pub gather: Option<Gather>,
    /// Its wordings are too striking to bear a second use.
    pub once: bool,
    pub say: Vec<Template>,
}

pub(super) struct BeatRule {
    pub when: Option<Template>,
    pub weight: Option<u16>,
    pub opens: Option<bool>,
}

/// The words and settings that are no templates.
#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    settings: file::Settings,
    labels: Pairs<String>,
    pub names: Pairs<NameHint>,
    pub stats: Pairs<Stat>,
    pub conditions: Pairs<Condition>,
    verbs: Pairs<Verb>,
}

/// The player's phrases, over the rule pack's, over the game's: the name and text of each that there is.
pub(super) fn layers<'a>(rules: &'a Rules, own: Option<&'a (String, String)>) -> Vec<(&'a str, &'a str)> {
    let layers = [
        own.map(|(name, text)| (name.as_str(), text.as_str())),
        Some(("the rules' phrases", rules.phrases.as_str())).filter(|(_, text)| !text.is_empty()),
        games::with_id(&rules.game).ok().map(|kind| ("the game's phrases", kind.phrases)),
    ];
    layers.into_iter().flatten().collect()
}

impl Phrasebook {
    /// `layers` are TOML texts, each with a name for errors, the uppermost first. The defaults lie beneath.
    pub fn new(layers: &[(&str, &str)]) -> Result<Self> {
        let mut book = Self {
            templates: filters::environment(),
            phrases: HashMap::default(),
            beats: HashMap::default(),
            compiled: 0,
            origins: HashMap::default(),
            terms: HashMap::default(),
            failures: Mutex::default(),
            runaways: Mutex::default(),
            layers: 0,
            vocabulary: Arc::default(),
        };
        let mut vocabulary = Vocabulary::default();
        for (name, text) in layers.iter().chain([&("the default phrases", DEFAULTS)]) {
            let unreadable = |cause: String| {
                Error::input(format_args!("cannot read {name}"))
                    .with_detail(cause)
                    .with_remedy(Remedy::StartFromPhrases)
            };
            let file: File = toml::from_str(text).map_err(|cause| unreadable(cause.to_string()))?;
            file.refuse_oversized().map_err(unreadable)?;
            book.add_layer(&file).map_err(unreadable)?;
            vocabulary.underlay(file);
        }
        Ok(Self { vocabulary: Arc::new(vocabulary), ..book })
    }

    fn add_layer(&mut self, file: &File) -> Result<(), String> {
        for (index, rule) in file.beat.iter().enumerate() {
            let when = self.condition(rule.when.as_deref(), &Place::new("beat", index, &rule.on.0))?;
            let compiled = Arc::new(BeatRule { when, weight: rule.weight, opens: rule.opens });
            rule.on.0.iter().for_each(|on| self.beats.entry(on.into()).or_default().push(compiled.clone()));
        }
        for (purpose, list) in file.phrases() {
            for (index, phrase) in list.iter().enumerate() {
                let place = Place::new(purpose.table(), index, &phrase.on.0);
                let with = phrase.with.0.iter().map(|what| (what.trim_end_matches('?').into(), !what.ends_with('?')));
                self.compiled += 1;
                let (rank, when) = (self.compiled, self.condition(phrase.when.as_deref(), &place)?);
                let wordings = phrase.say.0.iter().enumerate();
                let say = wordings.map(|(nth, own)| self.compile(file.spelt_out(own), &place, format!("say.{nth}")));
                let (say, layer) = (say.collect::<Result<_, _>>()?, self.layers);
                let (with, gather, once) = (with.collect(), phrase.gather, phrase.once);
                let compiled = Arc::new(Phrase { layer, rank, when, with, gather, once, say });
                for on in &phrase.on.0 {
                    self.phrases.entry((purpose, on.into())).or_default().push(compiled.clone());
                }
            }
        }
        self.link_terms(file);
        self.layers += 1;
        Ok(())
    }

    /// Compiles the terms that this layer's templates name. One that is no whole template is left for the checker to find.
    fn link_terms(&mut self, file: &File) {
        let mut named = Vec::new();
        for (template, _) in self.origins.iter().filter(|(_, (layer, ..))| *layer == self.layers) {
            let names = self.templates.get_template(&template.0).map(|own| own.undeclared_variables(false));
            let terms = names.into_iter().flatten().filter(|name| file.terms.get(name).is_some());
            named.extend(terms.map(|name| (Id::new(&name), template.clone())));
        }
        named.sort();
        for uses in named.chunk_by(|a, b| a.0 == b.0) {
            let name = &uses[0].0;
            let source = file.terms.get(name).cloned().unwrap_or_default();
            let Ok(term) = self.compile(source, &Place::of_term(name), name.to_string()) else { continue };
            for (_, template) in uses {
                self.terms.entry(template.clone()).or_default().push((name.clone(), term.clone()));
            }
        }
    }

    fn condition(&mut self, when: Option<&str>, place: &Place) -> Result<Option<Template>, String> {
        when.map(|when| self.compile(as_template(when), place, "when".to_owned())).transpose()
    }

    fn compile(&mut self, source: String, place: &Place, key: String) -> Result<Template, String> {
        self.compiled += 1;
        let (name, quoted) = (self.compiled.to_string(), excerpt(&source).into_owned());
        let unreadable = |cause: minijinja::Error| format!("{}, in `{quoted}`", cause.detail().unwrap_or("bad syntax"));
        refuse_endless(&source, &self.templates).map_err(|cause| format!("{cause}, in `{quoted}`"))?;
        self.templates.add_template_owned(name.clone(), source).map_err(unreadable)?;
        let template = Template(name.into());
        self.origins.insert(template.clone(), (self.layers, place.clone(), key));
        Ok(template)
    }

    /// The phrases that are on any of these names, in the order in which they are tried.
    pub(super) fn phrases(&self, purpose: Purpose, names: &[&str]) -> Vec<&Phrase> {
        let lists = names.iter().filter_map(|name| self.phrases.get(&(purpose, Id::new(name))));
        let mut phrases: Vec<&Phrase> = lists.flatten().map(Arc::as_ref).collect();
        phrases.sort_by_key(|phrase| phrase.rank);
        phrases.dedup_by_key(|phrase| phrase.rank);
        phrases
    }

    /// Whether a line that fits this slot says that nothing is to be said.
    pub(super) fn silences(&self, slot: &str, context: &Value) -> bool {
        let is_silence = |line: &&Phrase| line.say.is_empty() && self.holds(line.when.as_ref(), context);
        self.phrases(Purpose::Line, &[slot]).iter().any(is_silence)
    }

    pub(super) fn beat_rules<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = &'a BeatRule> + Clone {
        names.iter().filter_map(|name| self.beats.get(*name)).flatten().map(Arc::as_ref)
    }

    /// None if it needs something that is missing, comes to nothing, or goes wrong.
    pub(super) fn render(&self, template: &Template, context: &Value) -> Option<String> {
        let text = match self.terms.get(template) {
            None => self.attempt(template, context),
            Some(terms) => {
                let spelt = |(name, term): &(Id, Template)| {
                    let text = self.attempt(term, context)?;
                    Some((name.to_string(), if text.trim().is_empty() { String::new() } else { text }))
                };
                // The later map wins, so a term hides no variable.
                self.attempt(
                    template,
                    &merge_maps([Value::from_pairs(terms.iter().filter_map(spelt)), context.clone()]),
                )
            }
        };
        text.filter(|text| !text.trim().is_empty())
    }

    fn attempt(&self, template: &Template, context: &Value) -> Option<String> {
        if self.runaways.lock().unwrap_or_else(PoisonError::into_inner).contains(template) {
            return None;
        }
        match self.templates.get_template(&template.0).and_then(|own| own.render(context)) {
            Ok(text) if text.len() <= limits::LONGEST_TEXT => return Some(text),
            Ok(_) => self.note_failure(template, &filters::too_long()),
            Err(cause) if filters::is_for_want_of_value(&cause) => {}
            Err(cause) => self.note_failure(template, &cause),
        }
        None
    }

    fn note_failure(&self, template: &Template, cause: &minijinja::Error) {
        if matches!(cause.kind(), ErrorKind::OutOfFuel | ErrorKind::WriteFailure) {
            self.runaways.lock().unwrap_or_else(PoisonError::into_inner).insert(template.clone());
        }
        let why = || match (cause.kind(), cause.detail()) {
            (ErrorKind::OutOfFuel, _) => "it takes too many steps".to_owned(),
            (ErrorKind::WriteFailure, Some(limit)) => limit.to_owned(),
            (kind, None) => kind.to_string(),
            (kind, Some(detail)) => format!("{kind}: {:.200}", printable(detail)),
        };
        self.failures.lock().unwrap_or_else(PoisonError::into_inner).entry(template.clone()).or_insert_with(why);
    }

    /// What has gone wrong so far in the phrases of one layer, 0 being the uppermost.
    pub(super) fn failures(&self, layer: usize) -> Vec<Fault> {
        let fault = |(template, why): (&Template, &String)| {
            let (_, place, key) = self.origins.get(template).filter(|(own, ..)| *own == layer)?;
            Some(Fault::new(format_args!("{}.{key}", place.path), format_args!("{place} was passed over: {why}")))
        };
        self.failures.lock().unwrap_or_else(PoisonError::into_inner).iter().filter_map(fault).collect()
    }

    pub(super) fn holds(&self, when: Option<&Template>, context: &Value) -> bool {
        when.is_none_or(|when| self.render(when, context).is_some())
    }
}

impl File {
    pub(super) fn phrases(&self) -> [(Purpose, &[WrittenPhrase]); 3] {
        [(Purpose::Line, &self.line), (Purpose::Heading, &self.heading), (Purpose::Gist, &self.gist)]
    }
}

impl Vocabulary {
    /// Takes from a lower layer whatever the upper ones left unsaid.
    fn underlay(&mut self, file: File) {
        fn fill<V: Clone>(upper: &mut Pairs<V>, lower: &Pairs<V>) {
            *upper = lower.iter().chain(upper.iter()).map(|(name, value)| (name.clone(), value.clone())).collect();
        }
        fill(&mut self.labels, &file.labels);
        fill(&mut self.names, &file.names);
        fill(&mut self.stats, &file.stats);
        fill(&mut self.conditions, &file.conditions);
        fill(&mut self.verbs, &file.verbs);
        let (upper, lower) = (std::mem::take(&mut self.settings), file.report);
        self.settings = file::Settings {
            episodes: upper.episodes.or(lower.episodes),
            budget: upper.budget.or(lower.budget),
            tell_rolls: upper.tell_rolls.or(lower.tell_rolls),
            regroup: upper.regroup.or(lower.regroup),
            ignore: [upper.ignore, lower.ignore].concat(),
            apart: [upper.apart, lower.apart].concat(),
            forces: upper.forces.or(lower.forces),
            bill: upper.bill.or(lower.bill),
            parts: upper.parts.or(lower.parts),
        };
    }

    pub fn most_episodes(&self) -> Option<usize> {
        self.settings.episodes.map(|most| most.max(1))
    }

    pub fn budget(&self) -> usize {
        self.settings.budget.unwrap_or_default()
    }

    pub fn tells_rolls(&self) -> bool {
        self.settings.tell_rolls.unwrap_or_default()
    }

    pub fn regroups(&self) -> bool {
        self.settings.regroup.unwrap_or_default()
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.settings.ignore.iter().any(|own| own == name)
    }

    pub fn sets_apart(&self, what: &str) -> bool {
        self.settings.apart.iter().any(|own| own == what)
    }

    pub fn forces_columns(&self) -> Option<&[Id]> {
        self.settings.forces.as_deref()
    }

    pub fn bill_columns(&self) -> &[Id] {
        self.settings.bill.as_deref().unwrap_or_default()
    }

    pub fn parts(&self) -> &[Part] {
        self.settings.parts.as_deref().unwrap_or_default()
    }

    pub fn label(&self, key: &str) -> String {
        self.labels.get(key).cloned().unwrap_or_else(|| capitalised(&english::words(key)))
    }

    /// What a roll is called, as in "morale test".
    pub fn roll_name(&self, key: &str) -> String {
        self.labels.get(&format!("roll_{key}")).cloned().unwrap_or_else(|| format!("roll for {}", english::words(key)))
    }

    pub fn stat_label(&self, stat: &str) -> String {
        self.stats.get(stat).and_then(|own| own.label.clone()).unwrap_or_else(|| english::title(stat))
    }

    /// What a stat or track counts, in the plural.
    pub fn noun(&self, name: &str) -> String {
        let own = self.stats.get(name).cloned().unwrap_or_default();
        own.many.or(own.one.map(|one| english::plural(&one))).unwrap_or_else(|| english::words(name))
    }

    /// So many of a stat: "two men", "a point of morale".
    pub fn amount(&self, n: i64, stat: &str) -> String {
        let (own, name) = (self.stats.get(stat).cloned().unwrap_or_default(), english::words(stat));
        let (one, many) = match (own.one, english::singular(&name)) {
            (Some(one), _) => (one.clone(), own.many.unwrap_or_else(|| english::plural(&one))),
            (None, one) if one != name => (one, name),
            (None, _) => (format!("point of {name}"), format!("points of {name}")),
        };
        english::count(n, &one, &many)
    }

    pub fn verb(&self, typed: &str) -> Option<&Verb> {
        english::stems(typed).find_map(|stem| self.verbs.get(&stem))
    }

    /// A tag or fate as an adjective.
    pub fn state(&self, condition: &str) -> String {
        self.conditions.get(condition).and_then(|own| own.state.clone()).unwrap_or_else(|| english::words(condition))
    }

    pub fn is_benign(&self, condition: &str) -> bool {
        self.conditions.get(condition).is_some_and(|own| own.benign)
    }
}
