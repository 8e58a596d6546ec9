//! Notes that tell of losses or points which no event records. From there on, the record's totals may be short.

use super::{Chronicle, Word};
use crate::collections::{HashMap, HashSet};
use crate::journal::Number;
use crate::lexicon::{Class, VerbKind, singular};
use crate::rules::Unit;
use crate::text::Id;

#[derive(Debug, Default)]
pub(in crate::report) struct Gaps {
    /// The first note that may have changed each unit's strength.
    counts: HashMap<Id, Number>,
    /// The units that a note may have put out of play.
    fates: HashSet<Id>,
    /// The notes that tell of harm, in order.
    harm: Vec<Number>,
    score: Option<Number>,
}

impl Gaps {
    /// Only a game that is logged in sentences has lines that were kept as notes.
    pub(super) fn of(chronicle: &Chronicle) -> Self {
        let mut gaps = Self::default();
        let in_play = chronicle.asides.iter().filter(|aside| aside.entry > chronicle.deployed && aside.photo.is_none());
        for aside in in_play.filter(|_| !chronicle.lines.is_empty()) {
            gaps.read(aside.entry, &chronicle.words_of(&aside.text, &[]), &chronicle.end.units);
        }
        gaps
    }

    fn read(&mut self, entry: Number, words: &[Word], units: &[Unit]) {
        let has = |wanted: &dyn Fn(&Word) -> bool| words.iter().any(wanted);
        let has_verb = |wanted: fn(VerbKind) -> bool| has(&|word| word.is_verb_of(wanted) && !word.is(Class::Particle));
        if has(&|word| word.is(Class::Modal) || word.is(Class::If)) {
            return;
        }
        let has_number = has(&|word| word.number().is_some());
        if has_number && has(&|word| word.is(Class::VictoryPoints) || word.is(Class::Score)) {
            self.score.get_or_insert(entry);
        }
        let is_fatal = has_verb(|kind| matches!(kind, VerbKind::Kill | VerbKind::Perish | VerbKind::Flee));
        let is_loss =
            has_verb(|kind| kind.is_harm() || kind == VerbKind::Hit) || has(&|word| word.has_class(Class::counts_harm));
        let is_blow =
            has_verb(|kind| kind.is_attack() || matches!(kind, VerbKind::Lose | VerbKind::Heal | VerbKind::Take));
        let is_counted = has_number || has(&|word| word.is_among("another both"));
        if !(is_fatal || has_verb(VerbKind::is_harm) || (is_loss || is_blow) && is_counted) {
            return;
        }
        // "Both bazooka men" are of the Bazooka team.
        let stems: Vec<String> = words.iter().flat_map(|word| word.lower.split(' ').map(singular)).collect();
        let is_meant = |unit: &Unit| {
            unit.name.split(' ').any(|own| own.len() > 2 && stems.contains(&singular(&own.to_lowercase())))
        };
        // A blow with no victim named could have fallen on anybody.
        let is_named = units.iter().filter(|unit| is_meant(unit)).count() > 1;
        let is_open = is_loss && has_number && !is_named && !has(&|word| word.is_among("i we my"));
        for unit in units.iter().filter(|unit| is_open || is_meant(unit)) {
            self.counts.entry(unit.id.clone()).or_insert(entry);
            self.fates.extend(Some(unit.id.clone()).filter(|_| is_fatal));
            self.harm.extend(Some(entry).filter(|entry| self.harm.last() != Some(entry)));
        }
    }

    pub fn has_counted(&self, unit: &Id, up_to: Number) -> bool {
        self.counts.get(unit).is_none_or(|gap| *gap > up_to)
    }

    pub fn knows_fate_of(&self, unit: &Unit) -> bool {
        !unit.in_play() || !self.fates.contains(&unit.id)
    }

    pub fn has_all_losses(&self, up_to: Number) -> bool {
        self.harm.first().is_none_or(|gap| *gap > up_to)
    }

    pub fn is_at(&self, entry: Number) -> bool {
        self.harm.binary_search(&entry).is_ok()
    }

    pub fn has_all_points(&self, up_to: Number) -> bool {
        self.score.is_none_or(|gap| gap > up_to)
    }
}
