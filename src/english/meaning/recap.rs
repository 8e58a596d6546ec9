//! A sentence that gives the result often looks back on the game too, and that part of it records nothing.

use super::{Account, Scene, Who};
use crate::english::choices::Step;
use crate::english::statement::{Change, Credit, Fact};
use crate::english::syntax::{Clause, Head, Link, Noun};
use crate::lexicon::{Class, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    /// The place of the clause that ends the game, if one does by itself.
    pub(super) fn place_of_result(&self, clauses: &[Clause]) -> Option<usize> {
        clauses.iter().position(|clause| {
            let (mut choices, mut account) = (Default::default(), Account::default());
            let mut trial = Scene { choices: &mut choices, account: &mut account, open: Default::default(), ..*self };
            clause.link != Link::Purpose && trial.result(&mut clause.clone()).is_ok() && trial.has_result()
        })
    }

    /// Whether a clause beside the result only looks back: "total rout", "one plane down on each side".
    pub(super) fn is_recap(&self, clause: &Clause) -> bool {
        let is_end = clause.is_any(&[VerbKind::Kill, VerbKind::Perish, VerbKind::Flee])
            && clause.nouns().all(|noun| noun.count.is_none());
        let is_of_record = |noun: &Noun| {
            matches!(noun.head, Head::Side { .. })
                || matches!(noun.head, Head::Units { .. }) && (is_end || !self.has_result())
                || noun.side.is_some()
                || matches!(noun.head, Head::Pair { .. } | Head::Standings(_))
                || noun.count.is_some() && (noun.is(Class::Points) || noun.is(Class::VictoryPoints))
        };
        let is_unsure =
            clause.has(Class::Hedge) || clause.has(Class::Sorry) || matches!(clause.link, Link::Or | Link::If);
        let nouns = clause.nouns().flat_map(|noun| [Some(noun), noun.owner.as_deref()]).flatten();
        (self.account.focus.mentioned.is_empty() || self.has_result())
            && !is_unsure
            && !nouns.into_iter().any(is_of_record)
    }

    /// "The British hold out" is the result, where the notes end with it.
    pub(super) fn is_last_word(&self, clause: &Clause) -> bool {
        let ([Noun { head: Head::Side { .. }, .. }], Some(verb)) = (&clause.subject[..], &clause.verb) else {
            return false;
        };
        let after = self.words.joined(verb.tokens.end..clause.tokens.end);
        let holds = verb.has_lemma("hold") && ["out", "on", "the field"].contains(&after.as_str());
        holds && self.recent.ahead.is_done(self.state)
    }

    /// One side of three that gives up leaves the table to the others.
    pub(super) fn side_quits(&mut self, clause: &mut Clause) -> Step<bool> {
        let [Noun { head: Head::Side { id, .. }, .. }] = &clause.subject[..] else { return Ok(false) };
        let is_standing = |side: &&str| self.state.units_of(side).any(|unit| unit.in_play());
        if !clause.is(VerbKind::Concede) || self.state.side_ids().filter(is_standing).count() < 3 {
            return Ok(false);
        }
        let fate: Id = if self.verb_word(clause).starts_with("bottl") { "fled" } else { "withdrawn" }.into();
        let left = self.state.units_of(id).filter(|unit| unit.in_play());
        let changes = left.map(|unit| Change { unit: unit.id.clone(), fate: Some(fate.clone()), ..Change::default() });
        self.tell(Fact::Befell { changes: changes.collect(), credit: Credit::Nobody });
        self.account.focus.subject = Who::Side(id.clone());
        clause.clear();
        Ok(true)
    }
}
