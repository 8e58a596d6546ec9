//! The player's own words that go with a deed: how, where and with what.

use super::Scene;
use crate::english::statement::Fact;
use crate::english::syntax::{Clause, Head, Object};
use crate::lexicon::Class;

impl Scene<'_> {
    /// The clause as typed, less the word or comma that joins it on.
    pub(super) fn clause_text(&self, clause: &Clause) -> &str {
        let is_joint = |at: &usize| {
            self.words.tokens[*at].is_mark() && !self.words.is_glued(at + 1)
                || self.words.has(*at, |class| matches!(class, Class::And | Class::But | Class::Then))
        };
        let start = clause.tokens.clone().find(|at| !is_joint(at)).unwrap_or(clause.tokens.end);
        self.words.typed(start..clause.tokens.end)
    }

    /// What is left of the clause, as typed: how, where and with what.
    pub(super) fn remark(&self, clause: &Clause) -> String {
        let mut parts: Vec<_> =
            clause.objects.iter().map(|object| object.tokens.clone()).chain(clause.particles.iter().cloned()).collect();
        parts.sort_by_key(|part| part.start);
        let typed: Vec<&str> =
            parts.into_iter().map(|part| self.words.typed(part).trim_matches(['"', '“', '”'])).collect();
        typed.join(" ").replace(" ,", ",")
    }

    /// A move that ends "to the mill" leaves its units there.
    pub(super) fn note_place(&mut self, clause: &mut Clause) {
        let is_place = |object: &mut Object| {
            let noun = &object.noun;
            let is_hex = noun.is_bare_number() && self.words.typed(noun.tokens.clone()).len() == 4;
            let is_point = noun.head == Head::Quotation && self.words.number(noun.tokens.start).is_some();
            let is_named = noun.is(Class::Ground)
                && noun.head == Head::Common
                && (noun.has(Class::Definite) || noun.labels.len() == 1)
                && noun.owner.is_none();
            object.follows(&[Class::To]) && (is_hex || is_point || is_named && self.state.board.rooms.is_empty())
        };
        let Some(Object { noun, .. }) = clause.objects.pop_if(is_place) else { return };
        if noun.is(Class::Ground) {
            self.account.focus.ground = self.ground_names(&noun);
        }
        let hex = noun.labels.first().filter(|_| self.head_word(&noun) == "hex");
        let place = hex.map_or(self.typed(&noun), String::as_str).to_owned();
        if let Some(Fact::Deed(deed)) = self.account.statements.last_mut().map(|last| &mut last.fact) {
            deed.place = Some(place);
        }
    }

    pub(super) fn add_remark(&mut self, clause: &Clause) {
        let remark = self.remark(clause);
        if let Some(Fact::Deed(deed)) = self.account.statements.last_mut().map(|last| &mut last.fact) {
            deed.add_remark(&remark);
        }
    }
}
