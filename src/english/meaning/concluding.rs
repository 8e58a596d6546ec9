//! The end of a sentence: its loose ends, its hedges, and whether it was only a remark.

use super::Scene;
use super::amounts::{Measure, Repeat, Way};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Fact;
use crate::english::statement::Statement;
use crate::english::syntax::{Clause, Count, Head, Kind, Link, Mood, Noun};
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

/// A shorter line with nothing in it is more likely a mistyped command than a remark.
const SHORTEST_REMARK: usize = 2;

impl Scene<'_> {
    /// Settles what the sentence has left open. If it said nothing that goes on record, it is a remark.
    pub(super) fn conclude(&mut self, clauses: &[Clause]) -> Step {
        self.tie_loose_ends()?;
        self.question_hedges(clauses);
        self.forget_table_talk();
        if self.has_told || self.account.named_alone.is_some() {
            return Ok(());
        }
        let is_mine = |clause: &&Clause| {
            clause.subject.iter().any(|noun| noun.head == Head::Player)
                && clause.mood() == Mood::Fact
                && clause.link == Link::Start
        };
        let is_attack = |clause: &&Clause| {
            clause.is_any(&[VerbKind::Shoot, VerbKind::Fight])
                && clause.has_object(|object| matches!(object.noun.head, Head::Units { .. }))
        };
        if let Some(clause) = clauses.iter().filter(is_mine).find(is_attack) {
            return Err(Doubt(format!("With which unit, in \"{}\"?", self.clause_text(clause))));
        }
        if let Some(doubt) = self.open.doubt.take() {
            let is_unit_like =
                |noun: &Noun| noun.head == Head::Stranger || noun.is(Class::Troops) || noun.is(Class::Group);
            if clauses.iter().flat_map(Clause::nouns).any(is_unit_like) {
                return Err(doubt);
            }
            self.account.chatter.get_or_insert(doubt);
        }
        let words = (0..self.words.len()).filter(|at| !self.words.tokens[*at].is_mark());
        let is_english = words.clone().any(|at| {
            self.words.has(at, |class| class.is_grammar() || class.is_cue() || class.is_modifier())
                || self.words.kind(at) == Some(Kind::Quoted)
        });
        let is_prose = words.count() >= SHORTEST_REMARK
            && (is_english || self.words.text.ends_with(['!', '.']) || self.words.len() > 3);
        if !is_prose && self.sentence == 0 && !self.words.text.ends_with(['!', '.']) {
            return Err(Doubt(format!("What does \"{}\" mean?", self.words.text)));
        }
        let names_side = (0..self.words.len()).any(|at| self.words.name(at).is_some_and(|name| name.side.is_some()));
        let has_figure = clauses.iter().flat_map(Clause::nouns).any(|noun| {
            let is_counted = matches!(noun.count, Some(Count::Exactly(2..)))
                && (noun.head == Head::Stranger
                    || noun.counts_harm()
                    || noun.is(Class::Points)
                    || noun.classes.is_empty() && noun.head == Head::Common);
            is_counted || matches!(noun.head, Head::Pair { .. })
        });
        if names_side && has_figure && !self.is_dice_talk && !self.is_conditional && !self.was_supposed {
            return Err(Doubt("That has a side and a number in it. What happened?".to_owned()));
        }
        self.tell(Fact::Note);
        Ok(())
    }

    /// "Tom has gone for a walk" and "I was sure they couldn't reach" are about the players, and no deeds.
    fn forget_table_talk(&mut self) {
        let words = self.words;
        let is_player = ["i", "my"].contains(&words.word(0))
            || self.state.players.iter().any(|(_, name)| name.eq_ignore_ascii_case(words.word(0)));
        let is_idle = |own: &Statement| {
            own.sentences.start == self.sentence
                && matches!(&own.fact, Fact::Deed(_) | Fact::Befell { .. })
                && !matches!(&own.fact, Fact::Deed(deed) if !deed.targets.is_empty() || deed.kind.is_attack())
                && own
                    .fact
                    .changes()
                    .iter()
                    .all(|change| self.recent.ahead.is_known() && change.fate.is_none() && !change.has_figure())
        };
        let first = self.account.statements.iter().position(|own| own.sentences.contains(&self.sentence));
        if let Some(first) = first.filter(|first| is_player && self.account.statements[*first..].iter().all(is_idle))
            && words.names().all(|(_, name)| name.side.is_some())
        {
            self.account.statements.truncate(first);
            self.account.focus = Default::default();
            self.tell(Fact::Note);
        }
    }

    /// Asks about whatever the sentence began to say and did not finish.
    fn tie_loose_ends(&mut self) -> Step {
        let has_figure = |id: &&Id| {
            self.own_changes().any(|change| {
                change.unit == **id
                    && (change.toll.loss(true).is_some()
                        || change.left.is_some()
                        || change.regained > 0
                        || change.fate.is_some())
            })
        };
        if let Some(id) = self.open.vague.iter().find(|id| !has_figure(id)) {
            return Err(Doubt(format!("How many, for {}?", self.state.name_of(id))));
        }
        let has_end = self.has_result() || self.own_changes().any(|change| change.fate.is_some());
        if let Some(text) = self.open.passive.take().filter(|_| !has_end) {
            self.choices.confirm(format!("Is \"{text}\" only something that happened, with no effect?"));
        }
        for (unit, tag, is_passive) in std::mem::take(&mut self.open.unmeasured) {
            let name = self.state.name_of(&unit);
            let is_only_left = self.own_changes().any(|change| change.unit == unit && change.left.is_some())
                && self.current_deed().is_none();
            if is_passive && (tag == "injured" || self.words.text.contains(" as ") || is_only_left) {
                self.set_condition(&unit, &tag, true);
            } else if self.toll_so_far(&unit).is_none() {
                match is_passive && self.current_deed().is_none()
                    || !self.choices.either(|| format!("How badly is {name} hurt?"))
                {
                    true => self.set_condition(&unit, &tag, true),
                    false => self.apply(&unit, &Measure::Wounds, Count::Exactly(1), Way::Harm, Repeat::More)?,
                }
            }
        }
        let is_untold = |units: &Vec<Id>| {
            !self.has_told
                || self.account.statements.last().is_some_and(|last| matches!(last.fact, Fact::Test { .. }))
                    && !units.is_empty()
        };
        if let Some(units) = self.open.awaits_blow.clone().filter(is_untold) {
            let cause = self.account.focus.cause.take().map(|cause| format!("by {cause}")).unwrap_or_default();
            // In "Howl plinks Jake", the first word is somebody's name.
            let is_deed = |(_, senses): (usize, Vec<(_, Form)>)| senses.iter().any(|(_, form)| *form == Form::Present);
            if cause.is_empty() && self.words.verbs(0).is_some() && self.words.verbs(1).is_some_and(is_deed) {
                self.choices.confirm(format!("Which unit is \"{}\"? None has that name.", self.words.typed(0..1)));
            }
            self.begin_deed(units, "be attacked", VerbKind::Act, Vec::new(), cause);
        }
        let is_empty = |place: &usize| {
            self.account
                .statements
                .get(*place)
                .is_none_or(|statement| matches!(&statement.fact, Fact::Deed(deed) if deed.changes.is_empty()))
        };
        let is_unfinished = self
            .open
            .awaits_result
            .iter()
            .filter(|(place, _)| is_empty(place) && place + 1 == self.account.statements.len());
        if let Some((_, text)) = is_unfinished.into_iter().next() {
            return Err(Doubt(format!("What happened, in \"{text}\"?")));
        }
        Ok(())
    }

    /// What the player is unsure of is only offered.
    fn question_hedges(&mut self, clauses: &[Clause]) {
        let is_hedged = clauses.iter().enumerate().any(|(place, clause)| {
            let takes_back =
                place > 0 && clause.has(Class::Sorry) && clauses[place..].iter().any(|later| self.matters(later));
            clause.has(Class::Hedge) || takes_back || clause.link == Link::Or
        });
        let speaks_of_harm = clauses.iter().any(|clause| {
            clause.is_any(&[VerbKind::Kill, VerbKind::Perish])
                && !clause.subject.iter().any(|noun| noun.is(Class::Game))
                && clause.mood() == Mood::Fact
                && clause.link != Link::Purpose
        });
        // "I think that's turn 3" has no figure that could be wrong.
        let is_only_the_turn = !clauses.iter().any(|clause| clause.link == Link::Or)
            && self.own_facts().all(|fact| matches!(fact, Fact::Turn(_) | Fact::Active(_)))
            && !(0..self.words.len()).any(|at| ["maybe", "perhaps", "possibly"].contains(&self.words.word(at)))
            && self.own_facts().next().is_some()
            && !self.words.text.contains('?');
        if is_hedged && !is_only_the_turn && (self.has_told || speaks_of_harm) {
            self.choices.confirm("That sounds unsure. Is it right?".to_owned());
        }
    }
}
