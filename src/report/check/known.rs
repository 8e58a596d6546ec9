//! The names of the moments that a game can have, and of their facts.

use std::collections::BTreeSet;

use super::Slip;
use super::variables::{FACTS, MOMENTS, VERB_KINDS};
use crate::event::Event;
use crate::games;
use crate::lexicon::lexicon;
use crate::report::english;
use crate::report::phrases::{DEFAULTS, File, Verb};
use crate::rules::{Pairs, Rules};
use crate::text::Id;

#[derive(Clone, Default)]
pub(crate) struct Known {
    moments: BTreeSet<Id>,
    facts: BTreeSet<Id>,
}

impl Known {
    /// In the game of these rules, or with none in any built-in game.
    pub fn in_game(rules: Option<&Rules>) -> Self {
        let mut known = Self::default();
        known.add_words(MOMENTS, FACTS);
        known.moments.extend(VERB_KINDS.split(' ').map(|kind| format!("any_{kind}").into()));
        known.add_verbs_of(DEFAULTS);
        for kind in games::ALL.iter().filter(|kind| rules.is_none_or(|rules| rules.game == kind.id)) {
            known.add_words(kind.beats, kind.facts);
            known.add_verbs_of(kind.phrases);
        }
        rules.into_iter().for_each(|rules| known.add_pack(rules));
        known
    }

    fn add_words(&mut self, moments: &str, facts: &str) {
        self.moments.extend(moments.split_whitespace().map(Id::new));
        self.facts.extend(facts.split_whitespace().map(Id::new));
    }

    /// A script may pass a name about before it uses it, so any quoted word can be a moment, and any key a fact.
    pub fn add_pack(&mut self, rules: &Rules) {
        self.moments.extend(rules.commands.iter().map(|(verb, own)| own.story.as_ref().unwrap_or(verb).clone()));
        self.add_verbs_of(&rules.phrases);
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let script = &rules.script.rhai;
        let quoted = script.split('"').filter(|piece| piece.chars().all(|c| is_word(c) || c == '-'));
        self.moments.extend(quoted.filter(|word| !word.is_empty()).map(Id::new));
        let keys = script.split(':').rev().skip(1);
        self.facts.extend(
            keys.filter_map(|before| before.trim_end_matches(['"', ' ']).rsplit(|c| !is_word(c)).next()).map(Id::new),
        );
    }

    /// A journal shows which verbs its player uses.
    pub fn add_event(&mut self, event: &Event) {
        if let Event::Acted(beat) | Event::Happened(beat) = event {
            self.moments.insert(beat.what.clone());
            self.facts.extend(beat.facts.iter().map(|(name, _)| name.clone()));
        }
    }

    /// A file that cannot be read is reported where it is checked.
    fn add_verbs_of(&mut self, phrases: &str) {
        toml::from_str::<File>(phrases).iter().for_each(|file| self.add_verbs(&file.verbs));
    }

    pub(super) fn add_verbs(&mut self, verbs: &Pairs<Verb>) {
        for (name, verb) in verbs.iter() {
            self.moments.extend([name.clone(), format!("any_{}", verb.kind).into()]);
        }
    }

    pub(super) fn facts(&self) -> impl Iterator<Item = &str> + Clone {
        self.facts.iter().map(Id::as_str)
    }

    /// A player can log a deed under any verb, so the list is never complete.
    pub(super) fn check_moment(&self, name: &str) -> Option<Slip> {
        let is_known = english::stems(name).any(|stem| self.moments.contains(stem.as_str()))
            || lexicon().verbs(&english::words(name)).next().is_some();
        let slip = || Slip::unknown("moment that wardiary knows", name, self.moments.iter().map(Id::as_str), false);
        (!is_known).then(|| slip().or_advise("if it is a verb of your own, list it under `[verbs]`"))
    }
}
