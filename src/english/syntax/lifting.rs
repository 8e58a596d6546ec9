//! The many ways to jot that a condition has gone, such as "pin off", all become the shorthand `-pinned`.
//!
//! Only conditions that some unit has are looked for, so "off" keeps its other meanings.

use super::paraphrase::Draft;
use super::tokens::{Kind, Token};
use super::words::has_class;
use crate::lexicon::{Class, VerbKind, lexicon};
use crate::state::State;
use crate::text::{Id, near_miss};

const BEFORE: [&str; 44] = [
    "off",
    "lose",
    "lost",
    "shakes off",
    "shook off",
    "shrugs off",
    "shrugged off",
    "cancels",
    "cancelled",
    "recovers from",
    "recovered from",
    "recover from",
    "pulls out of",
    "pulled out of",
    "gets out of",
    "got out of",
    "clear",
    "cleared",
    "remove",
    "removed",
    "stopped",
    "stop",
    "ceases",
    "comes off",
    "come off",
    "came off",
    "comes out of",
    "come out of",
    "came out of",
    "not more",
    "take off",
    "takes off",
    "shakes",
    "shake",
    "sheds",
    "loses",
    "drops",
    "clears",
    "stops",
    "out of",
    "off comes",
    "no more",
    "no longer",
    "not",
];
const AFTER: [&str; 37] = [
    "fails",
    "extinguished",
    "doused",
    "corrected",
    "cured",
    "goes out",
    "went out",
    "burns out",
    "drops off",
    "dropped off",
    "put out",
    "stopped",
    "dropped",
    "out",
    "wears off",
    "wore off",
    "worn off",
    "comes off",
    "came off",
    "falls off",
    "taken off",
    "removed from",
    "runs out",
    "no more",
    "no longer",
    "off",
    "removed",
    "gone",
    "lifted",
    "lifts",
    "cleared",
    "clears",
    "ends",
    "ended",
    "expires",
    "over",
    "drops",
];
/// What may stand between the name, the condition and the word for its going.
const PADDING: [&str; 17] = [
    "is", "was", "has", "'s", "’s", "now", "the", "his", "her", "its", "their", "both", "all", "take", "takes", "took",
    ":",
];

impl Draft<'_> {
    pub(super) fn lift_conditions(&mut self, state: &State) {
        let mut tags: Vec<&Id> = state.units.iter().filter(|unit| unit.in_play()).flat_map(|unit| &unit.tags).collect();
        tags.sort();
        tags.dedup();
        // From the right, since in "waver and disorder off" the second speaks for the first.
        for at in (0..self.said.len()).rev() {
            self.lift(at, &tags, state);
        }
    }

    fn lift(&mut self, at: usize, tags: &[&Id], state: &State) -> Option<()> {
        let token = self.said.get(at).filter(|token| token.kind == Kind::Word && !token.glued)?;
        let word = token.text.as_str();
        if word == "knocked" && self.word(at + 1) == "out" {
            return None;
        }
        let is_object = ["from", "of", "clear", "clears", "remove"].contains(&self.before(at));
        let is_put_out = word == "fire" && ["out", "extinguished", "doused"].contains(&self.word(at + 1));
        let is_deed = !is_object
            && !is_put_out
            && lexicon().verbs(word).any(|(verb, _)| verb.kind.is_attack() || verb.kind == VerbKind::Move);
        let is_harm = |stat: &&Id| state.units.iter().any(|unit| unit.stat(stat) > 0 && state.is_harm(unit, stat));
        let stat = self.vocabulary.stat(word).filter(is_harm);
        let tag = tags.iter().find(|tag| {
            **tag == word
                || !is_deed && lexicon().is_same_condition(tag, word)
                || !lexicon().knows(word) && word.len() > 2 && tag.starts_with(word)
                || !lexicon().knows(word) && near_miss(word, [tag.as_str()]).is_some() && !word.starts_with("un")
        });
        let undone =
            word.strip_prefix("un").and_then(|word| tags.iter().find(|tag| lexicon().is_same_condition(tag, word)));
        if let Some(tag) = undone.filter(|_| tag.is_none() && !lexicon().knows(word)) {
            self.replace(self.padding_before(at)..at + 1, &format!("-{tag}"));
            return Some(());
        }
        // "the fire on the Berlin is out".
        let owner = self.name_at(at + 1);
        if (tag.is_some() || stat.is_some())
            && owner > at + 1
            && ["on", "of", "in", "aboard"].contains(&self.word(at + 1))
            && let Some(end) = self.cue_after(at, owner)
        {
            self.said[at + 1..end].rotate_left(owner - at - 1);
            let span = self.said[at].span.clone();
            self.said[at + 1..end].iter_mut().for_each(|token| token.span = span.clone());
            return self.lift(at, tags, state);
        }
        let is_call_sign = at == 1 && self.vocabulary.has_name_with(self.word(0)) && stat.is_none();
        let count = self.number(at.wrapping_sub(1)).filter(|_| !is_call_sign);
        let meaning = match (stat, count, tag) {
            (Some(_), Some(count), _) => format!("removes {count} {word}"),
            (Some(_), None, _) => format!("removes {word}"),
            (None, None, Some(tag)) if !self.is_name(at) => format!("-{tag}"),
            _ => return None,
        };
        let (first, next) = (at - usize::from(count.is_some()), self.after_marker(at + 1));
        let cue_before = BEFORE
            .iter()
            .filter_map(|cue| {
                let start = self.padding_before(first).checked_sub(cue.split(' ').count())?;
                self.says(start, cue)
                    .filter(|_| {
                        stat.is_none()
                            && !(self.before(start) == "to"
                                && ["fail", "fails", "failed", "try", "tries", "tried"]
                                    .contains(&self.before(start - 1)))
                            && self.ends_clause(self.name_at(next))
                            && (self.name_at(next) == next || self.word(next) != "the" && !self.is_name(next))
                    })
                    .map(|_| (start, next))
            })
            .min();
        let (start, end) = cue_before.or_else(|| Some((first, self.cue_after(at, next)?)))?;
        // "is not stunned no more".
        let start = start - usize::from(self.before(start) == "not" && self.before(end) == "more");
        let (start, owner) = (self.padding_before(start), self.name_at(end));
        let follows_name = start > 0
            && (is_call_sign
                || self.is_name(start - 1)
                || self.said[start - 1].is_mark()
                || has_class(self.before(start), Class::is_grammar));
        let span = self.said[start].span.clone();
        let name: Vec<Token> = self
            .said
            .drain(end..owner)
            .skip_while(|token| ["on", "of", "from", "in", "aboard"].contains(&token.text.as_str()))
            .map(|token| Token { span: span.clone(), ..token })
            .collect();
        let needs_pause = start > 0 && (!follows_name || !name.is_empty());
        self.replace(start..end, &format!("{}{meaning}", if needs_pause { ", " } else { "" }));
        let place = start + usize::from(needs_pause);
        self.said.splice(place..place, name);
        Some(())
    }

    pub(super) fn says(&self, at: usize, phrase: &str) -> Option<usize> {
        phrase.split(' ').try_fold(at, |at, word| (self.word(at) == word).then(|| at + 1))
    }

    fn after_marker(&self, at: usize) -> usize {
        at + usize::from(has_class(self.word(at), |class| class == Class::Marker))
    }

    fn padding_before(&self, at: usize) -> usize {
        (0..at).rfind(|at| !PADDING.contains(&self.word(*at))).map_or(0, |last| last + 1)
    }

    /// Where the words end that say that the condition at `at` has gone.
    fn cue_after(&self, at: usize, next: usize) -> Option<usize> {
        let was_so = self.before(at) == "was" && self.says(next, "but now").is_some();
        let is_listed = self.word(next) == "and"
            && self.word(next + 1) == "-"
            && self.said.get(next + 2).is_some_and(|tag| tag.span == self.said[next + 1].span);
        if was_so || is_listed {
            return Some(next + usize::from(is_listed));
        }
        let cue =
            (next..).find(|at| !["is", "was", "has", "'s", "’s", "now", "both", "all"].contains(&self.word(*at)))?;
        let end = AFTER.iter().find_map(|phrase| self.says(cue, phrase))?;
        self.ends_clause(self.name_at(end)).then_some(end)
    }

    /// The end of the name that stands here, if one does.
    fn name_at(&self, at: usize) -> usize {
        let start =
            (at..).find(|at| !["on", "of", "from", "in", "aboard", "the"].contains(&self.word(*at))).unwrap_or(at);
        let goes_on = |at: usize| {
            self.is_name(at)
                || at > start
                    && self.word(at) == "-"
                    && self.said[at].glued
                    && self.vocabulary.has_name_with(self.word(at + 1))
                || self.number(at).is_some() && (at > start || self.is_name(at + 1))
                || at > start && self.is_name(at + 1) && self.said[at].kind == Kind::Clitic
                || at > start
                    && self.word(at) == "of"
                    && self.vocabulary.has_pair(&self.said[at - 1], self.said.get(at + 1))
        };
        (start..).find(|at| !goes_on(*at)).filter(|end| *end > start).unwrap_or(at)
    }
}
