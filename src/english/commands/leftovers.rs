//! Accounts for the words of an order that no parameter takes. One that could matter makes the order a question.

use super::arguments::doers_param;
use super::pieces::Reader;
use super::verbs::{Fit, HELPING, describes, is_link, is_set_word, phrase_end, synonym_end};
use crate::english::syntax::Kind;
use crate::lexicon::{Class, Form, Sense, VerbKind, lexicon};
use crate::referee::Takes;

/// The name in the lexicon of the verbs that are of a command's kind, but say less or more than it: "aim", "drive off".
const UNSURE: &str = "unsure";
const DIRECTIONS: [&str; 8] = ["north", "south", "east", "west", "left", "right", "toward", "towards"];

impl Reader<'_> {
    /// Looks at a word that is no name, number or value, and returns where it ends.
    pub(super) fn leftover(&mut self, at: usize) -> usize {
        let words = self.words;
        let (end, classes) = words.classes(at);
        let is = |wanted: fn(Class) -> bool| classes.clone().any(wanted);
        let typed = words.typed(at..end);
        self.pieces.is_for_each |= is(|class| class == Class::Each);
        if words.is_mark(at, '?') {
            self.pieces.ask("That sounds unsure. Is it right?".to_owned());
        } else if self.is_qualm(at) {
            self.pieces.ask(format!("Is the order right, in spite of \"{typed}\"?"));
        } else if is(Class::is_grammar) || is(Class::is_cue) {
            // "at point blank" may hold a flag, and "at the end" holds nothing.
            let is_idiom = is(|class| class == Class::Adverb) && end <= self.span.end;
            return (at + 1..end).find(|at| !is_idiom || self.choice_at(*at).is_some()).unwrap_or(end);
        } else if let Some(end) = synonym_end(words, at, HELPING).or_else(|| self.echo_end(at)) {
            return end;
        } else if self.is_other_deed(at) {
            let rest = words.typed(at..if at < self.verb.start { self.verb.start } else { self.span.end });
            self.pieces.ask(format!("Only the order is taken, and not \"{rest}\". Is that right?"));
        } else if matches!(words.kind(at), Some(Kind::Ordinal(_))) || self.is_for_another_command(at) {
            self.pieces
                .ask(format!("The order to {} has no place for \"{typed}\". Is the rest right?", self.spec.verb));
        } else if words.is_unknown(at) && words.is_proper(at) && self.has_patient() {
            self.pieces.ask(format!("No unit is called \"{typed}\". Is the rest right?"));
        } else if words.kind(at) == Some(Kind::Word) && !self.is_label(at) {
            self.pieces.spare.push(words.word(at).to_owned());
        }
        at + 1
    }

    /// A word that denies the order, doubts it or puts it at another time.
    fn is_qualm(&self, at: usize) -> bool {
        let words = self.words;
        let is_doubting = |class| {
            use Class::{Elsewhen, FailsTo, Hedge, If, Modal, No, NoEffect, Not, Nothing, Or, Sorry, Vague};
            matches!(
                class,
                Not | No | Nothing | Hedge | Or | If | Modal | FailsTo | Sorry | Elsewhen | NoEffect | Vague
            )
        };
        let is_other_turn = ["last", "next", "previous"].contains(&words.word(at))
            && words.has(at + 1, |class| class == Class::Turn)
            && self.spec.verb != "next";
        // "the move was a mistake".
        let is_judged =
            at == self.verb.end && doers_param(self.spec).is_some() && ["is", "was"].contains(&words.word(at));
        // "nice move by the Stuart".
        let is_credited = words.word(at) == "by"
            && self.pieces.doers.is_empty()
            && !self.is_passive()
            && words.number(at + 1).is_none();
        words.has(at, is_doubting)
            || is_judged
            || is_credited
            || is_other_turn
            || ["earlier", "already", "yesterday", "tomorrow", "later", "soon"].contains(&words.word(at))
    }

    /// The end of words that only say the command again: "done, end of turn".
    fn echo_end(&self, at: usize) -> Option<usize> {
        let end = synonym_end(self.words, at, &self.spec.verb).or_else(|| phrase_end(self.words, at, &self.spec.verb));
        end.filter(|_| self.spec.params.is_empty() || at == self.verb.end)
    }

    /// Whether a verb says what came of the order, or that something else was done.
    fn is_other_deed(&self, at: usize) -> bool {
        let words = self.words;
        let Some((_, senses)) = words.verbs(at) else { return false };
        let is_result = senses.iter().any(|(verb, form)| {
            verb.kind.is_harm() || verb.kind == VerbKind::Miss || verb.kind.leaves_a_result() && *form != Form::Base
        });
        let before = self.before(at);
        let is_noun = words.has(before, |class| class <= Class::No || class.is_modifier() || class.is_preposition())
            && words.word(before) != "to"
            || words.kind(before) == Some(Kind::Clitic)
            || words.has(at, |class| class.is_noun() || class.is_modifier())
                && !is_link(words, before)
                && at > self.verb.start;
        let is_told = describes(self.spec, words.word(at)) || self.is_label(at);
        !is_told && (!is_noun || is_result && !words.has(at, |class| class >= Class::Ground || class.is_modifier()))
    }

    /// "betting" is for the parameter `bet`.
    fn is_label(&self, at: usize) -> bool {
        self.spec.params.iter().any(|param| phrase_end(self.words, at, &param.name).is_some())
    }

    /// A grenade in an order to move was meant for some other command.
    fn is_for_another_command(&self, at: usize) -> bool {
        !self.words.has(at, |class| class == Class::Ground) && is_set_word(self.words.word(at), self.specs)
    }

    /// Asks about an order that says more than the command can, or whose subject the command does not know.
    pub(super) fn check_footing(&mut self) {
        let verb = &self.spec.verb;
        let is_setting = |word: &str| {
            let senses = lexicon().senses(word).unwrap_or_default();
            senses.iter().any(|sense| matches!(sense, Sense::Class(class) if is_scenery(*class)))
                || word.ends_with("ly")
        };
        let stray = self.pieces.spare.iter().find(|word| !is_setting(word) && !describes(self.spec, word));
        if let Some(word) = stray.filter(|_| self.param(&Takes::Word).is_none()) {
            self.pieces.ask(format!("Is that an order to {verb}, in spite of \"{word}\"?"));
        }
        if self.fit == Fit::SameKind && synonym_end(self.words, self.verb.start, UNSURE) >= Some(self.verb.end) {
            self.pieces.ask(format!("Is \"{}\" an order to {verb}?", self.words.typed(self.verb.clone())));
        }
        if let Some(who) = self.unlikely_subject() {
            self.pieces
                .ask(format!("The order to {verb} does not say who does it, so it may not be for {who}. Is it right?"));
        }
        if let Some(place) = self.named_destination() {
            self.pieces.ask(format!("Where is \"{place}\"? Without a point such as 12,30, the position is not kept."));
        } else if let Some(way) = self.bare_direction() {
            self.pieces.ask(format!("The map cannot follow \"{way}\", so the position is not kept. Is that right?"));
        }
    }

    /// A command that names no unit is for the one that could give it, or for the side whose turn it is.
    fn unlikely_subject(&self) -> Option<&str> {
        let (state, pieces) = (self.state, &self.pieces);
        let takes_doers = doers_param(self.spec).is_some() || self.param(&Takes::Share).is_some();
        let subject = pieces.doers.first().or(pieces.side.as_ref()).filter(|_| !takes_doers)?;
        let side = state.side_of(subject)?;
        let described = state.sides.iter().map(|side| &side.id).find(|side| describes(self.spec, side));
        let acting = described.or(state.active.as_ref()).or(state.sides.first().map(|side| &side.id))?;
        let is_one_of_many =
            state.units.iter().filter(|unit| unit.in_play() && unit.is_on(side)).count() > pieces.doers.len();
        (side != acting || !pieces.doers.is_empty() && is_one_of_many).then(|| state.name_of(subject))
    }

    /// Terrain on the map that a move is said to end at, if no point is given.
    fn named_destination(&self) -> Option<&str> {
        self.param(&Takes::Point).filter(|_| self.state.board.size.is_some() && self.pieces.given.is_empty())?;
        let is_place = |at: &usize| {
            ["to", "into", "onto"].contains(&self.word_before(*at))
                && self.words.has(*at, |class| class == Class::Ground)
        };
        (self.verb.end..self.span.end).find(is_place).map(|at| self.words.typed(at..at + 1))
    }

    /// The way that a unit on the map is said to go, if no point is given.
    fn bare_direction(&self) -> Option<&str> {
        let is_mapped = self.state.units.iter().any(|unit| unit.point().is_some());
        self.param(&Takes::Point).filter(|_| is_mapped && self.pieces.given.is_empty())?;
        (self.verb.end..self.span.end).map(|at| self.words.word(at)).find(|word| DIRECTIONS.contains(word))
    }
}

fn is_scenery(class: Class) -> bool {
    use Class::{Army, Distance, Go, Ground, Group, Member, Phase, Troops, Turn, Weapon};
    class.is_modifier()
        || matches!(class, Ground | Distance | Weapon | Turn | Go | Phase | Member | Group | Troops | Army)
}
