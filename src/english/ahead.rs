//! The rest of a page of notes, which shows whether the game is over and whether a unit is gone.

use std::sync::Arc;

use super::jotting::Jotting;
use super::syntax::{Kind, Vocabulary, Words, sentences};
use crate::lexicon::{Class, VerbKind};
use crate::state::State;
use crate::text::Id;

/// No more sentences than this are looked at.
const FARTHEST: usize = 200;

/// By default nothing is known, as at the prompt.
#[derive(Clone, Default)]
pub(crate) struct Ahead {
    page: Arc<[Jotting]>,
    next: usize,
    /// The sentences of this line that are still to be read.
    pub rest_of_line: Vec<String>,
}

/// What the notes go on to say of a unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    Unknown,
    /// It is never named again.
    Nothing,
    Named,
    /// It is healed, or gets up, before anything else.
    Recovers,
    /// It attacks in a later turn.
    FightsOn,
}

impl Ahead {
    /// What follows the first `next` lines of a page.
    pub fn new(page: &Arc<[Jotting]>, next: usize) -> Self {
        Self { page: Arc::clone(page), next, rest_of_line: Vec::new() }
    }

    fn sentences(&self) -> impl Iterator<Item = &str> {
        let later = self.page.iter().skip(self.next).flat_map(|line| sentences(&line.text));
        self.rest_of_line.iter().map(String::as_str).chain(later).take(FARTHEST)
    }

    pub(super) fn is_known(&self) -> bool {
        !self.page.is_empty()
    }

    /// Whether the notes go on to use this word.
    pub(super) fn has_word(&self, word: &str) -> bool {
        let mut words = self.sentences().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '-'));
        words.any(|own| own.eq_ignore_ascii_case(word))
    }

    /// Whether the notes go on to number such things: "thug 2", "the second thug".
    pub(super) fn numbers(&self, word: &str) -> bool {
        self.sentences().filter(|text| text.to_lowercase().contains(word)).filter_map(Words::as_typed).any(|words| {
            (0..words.len()).filter(|at| words.word(*at) == word).any(|at| {
                let is_counting = words.is_measure(at + 2) && words.verbs(at + 2).is_none();
                words.number(at + 1).is_some() && !is_counting
                    || matches!(words.kind(at.wrapping_sub(1)), Some(Kind::Ordinal(_)))
            })
        })
    }

    /// Whether a number is part of a name, as the notes show by saying "Squad 5" again or listing a Squad 6.
    pub(super) fn has_label(&self, name: &str, number: i64) -> bool {
        let (name, label) = (name.to_lowercase(), format!("{name} {number} ").to_lowercase());
        let is_twin =
            |(stem, own): (&str, &str)| stem == name && own.parse::<i64>().is_ok_and(|own| own.abs_diff(number) == 1);
        self.sentences()
            .map(str::to_lowercase)
            .any(|text| text.contains(&label) || text.rsplit_once(' ').is_some_and(is_twin))
    }

    /// The lines just above and below this one of a list.
    pub(super) fn neighbours(&self, item: &str) -> impl Iterator<Item = &str> {
        let place = self.page.iter().skip(self.next).take(FARTHEST).position(|line| line.text == item);
        let places = place.into_iter().flat_map(|place| [(self.next + place).wrapping_sub(1), self.next + place + 1]);
        places.filter_map(|place| Some(self.page.get(place)?.text.as_str()))
    }

    /// Whether the notes go on to count such things off: "2 more Stukas".
    pub(super) fn counts(&self, word: &str) -> bool {
        self.sentences().filter_map(Words::as_typed).any(|words| {
            let is_counted = |at: usize| words.number(at - 1).is_some() || words.word(at - 1) == "more";
            (1..words.len()).any(|at| words.word(at) == word && is_counted(at))
        })
    }

    /// Whether a later turn is still to begin.
    pub fn has_turn(&self, state: &State) -> bool {
        let vocabulary = Vocabulary::new(state);
        let is_short = |text: &&str| text.split(' ').count() < 6;
        let mut headings =
            self.sentences().filter(is_short).filter_map(|text| Words::new(text, &vocabulary, state).ok());
        headings.any(|words| begins_later_turn(&words, state))
    }

    /// Whether the notes have no more to say of any unit or side.
    pub(super) fn is_done(&self, state: &State) -> bool {
        let vocabulary = Vocabulary::new(state);
        let is_of_play = |words: Words| words.names().next().is_some() || begins_later_turn(&words, state);
        self.is_known()
            && !self.sentences().filter_map(|text| Words::new(text, &vocabulary, state).ok()).any(is_of_play)
    }

    pub(super) fn of(&self, unit: &Id, state: &State) -> Sequel {
        if !self.is_known() {
            return Sequel::Unknown;
        }
        let vocabulary = Vocabulary::new(state);
        let (mut sequel, mut is_later_turn) = (Sequel::Nothing, false);
        for words in self.sentences().filter_map(|text| Words::new(text, &vocabulary, state).ok()) {
            is_later_turn |= begins_later_turn(&words, state);
            let is_meant = |ids: &[Id]| {
                let is_other = |id: &Id| id != unit && state.unit(id).is_some_and(|other| other.in_play());
                ids.contains(unit) && !ids.iter().any(is_other)
            };
            let Some((at, name)) = words.names().find(|(_, name)| name.side.is_none() && is_meant(&name.units)) else {
                continue;
            };
            let has_verb = |at: usize, wanted: fn(VerbKind) -> bool| {
                words.verbs(at).is_some_and(|(_, senses)| senses.iter().any(|(verb, _)| wanted(verb.kind)))
            };
            let recovers = |kind| matches!(kind, VerbKind::Heal | VerbKind::Recover);
            if (0..words.len()).any(|at| has_verb(at, recovers) || words.joined(at..at + 2) == "back up") {
                return Sequel::Recovers;
            }
            let is_subject = at == usize::from(words.word(0) == "the");
            let attacks =
                |at: usize| (at == name.end || words.word(at - 1) == "and") && has_verb(at, VerbKind::is_attack);
            if is_later_turn && is_subject && (name.end..words.len()).any(attacks) {
                return Sequel::FightsOn;
            }
            sequel = Sequel::Named;
        }
        sequel
    }
}

/// "Turn 3" does, and "Turn 3 was the worst" does not.
fn begins_later_turn(words: &Words, state: &State) -> bool {
    words.is(0, Class::Turn).is_some_and(|end| {
        words.number(end) > Some(state.turn.into()) && words.tokens.get(end + 1).is_none_or(|next| next.is_mark())
    })
}
