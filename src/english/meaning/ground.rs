//! Named ground, and who takes, holds or loses it.

use super::reference::Role;
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Fact;
use crate::english::syntax::{Clause, Head, Mood, Noun, folded};
use crate::lexicon::{Class, VerbKind};
use crate::text::Id;

/// One takes or holds these without their being anybody's.
const IDIOMS: [&str; 9] = ["ground", "position", "positions", "line", "cover", "point", "stairs", "flank", "field"];

impl Scene<'_> {
    /// What the ground is called: as the game already has it, or else as typed, less "the".
    pub(super) fn ground_names(&self, noun: &Noun) -> Vec<String> {
        let start = noun
            .tokens
            .clone()
            .find(|at| !self.words.has(*at, |class| class <= Class::Vague))
            .unwrap_or(noun.core.start);
        let end = if noun.labels.is_empty()
            && noun.owner.as_ref().is_some_and(|owner| !owner.is_party() && owner.tokens.start > noun.core.start)
        {
            noun.tokens.end
        } else {
            noun.core.end
        };
        let name = self.words.typed(start.min(noun.core.start)..end);
        let name = if name.eq_ignore_ascii_case("obj") { "objective" } else { name };
        let stem = if noun.labels.len() > 1 { name.trim_end_matches('s') } else { name };
        let labelled = noun.labels.iter().map(|label| format!("{stem} {label}"));
        let names: Vec<String> = if noun.labels.is_empty() { vec![name.to_owned()] } else { labelled.collect() };
        let known = |name: String| {
            let words = |text: &str| text.split(' ').map(folded).collect::<Vec<Id>>();
            let alike: Vec<&str> =
                self.state.held.names().filter(|known| words(known).ends_with(&words(&name))).collect();
            if let [known] = alike[..] { known.to_owned() } else { name }
        };
        names.into_iter().map(known).collect()
    }

    fn is_ground(&self, noun: &Noun, is_surely_held: bool) -> bool {
        let is_member = noun.is(Class::Member) && noun.has(Class::Indefinite);
        let is_plain = matches!(noun.head, Head::Common | Head::Stranger)
            && noun.count.is_none()
            && noun.stat.is_none()
            && !noun.has(Class::No)
            && !is_member;
        let is_idiom = noun.core.len() == 1
            && noun.labels.is_empty()
            && IDIOMS.contains(&self.head_word(noun))
            && !self.words.joined(noun.tokens.clone()).contains("high");
        let is_unknown = is_surely_held && noun.core.clone().all(|at| self.words.is_unknown(at));
        let is_known = || self.ground_names(noun).iter().any(|name| self.state.held.get(name).is_some());
        let is_named = noun.classes.is_empty()
            && (is_unknown
                || noun.has(Class::Definite)
                || noun.head == Head::Stranger && noun.tokens.clone().all(|at| self.words.name(at).is_none())
                || self.words.is_proper(noun.core.start));
        let has_ground = noun.tokens.clone().any(|at| self.words.is(at, Class::Ground).is_some());
        let is_prize = is_surely_held
            && (noun.has(Class::Definite) && (noun.is(Class::Item) || noun.is(Class::Weapon))
                || noun.is(Class::Marker) && has_ground);
        is_plain
            && !is_idiom
            && !(noun.has(Class::Its) && noun.owner.is_none())
            && (noun.is(Class::Ground) || is_named || is_prize || is_known())
    }

    /// "Rostov held by the Soviets": only ground is.
    fn is_held_by_a_side(&self, noun: &Noun, clause: &Clause) -> bool {
        let is_side = |object: &crate::english::syntax::Object| {
            let is_taken = clause.is(VerbKind::Hold) && !clause.is(VerbKind::Kill) && object.follows(&[Class::By]);
            let has_fallen = self.says(clause, &["falls", "fell", "fallen"])
                && object.follows(&[Class::To])
                && (self.words.tokens[noun.core.start].capital
                    || !self.words.text.contains(char::is_uppercase) && noun.marks.is_empty());
            (is_taken || has_fallen) && matches!(object.noun.head, Head::Side { .. })
        };
        noun.head == Head::Common && noun.classes.is_empty() && noun.count.is_none() && clause.has_object(is_side)
    }

    pub(super) fn ground(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone() else { return self.ground_as_it_stands(clause) };
        if self.says(clause, &["hands"])
            && !clause.subject.iter().any(|noun| matches!(noun.head, Head::Units { .. }))
            && self.ground_as_it_stands(clause)?
        {
            return Ok(true);
        }
        let held = verb.sense(VerbKind::Hold);
        // "The compound is clear, and held by the British".
        if held.is_some()
            && verb.mood == Mood::Fact
            && clause.subject.is_empty()
            && !self.account.focus.ground.is_empty()
            && let [holder] = &clause.objects[..]
            && holder.follows(&[Class::By])
            && holder.noun.is_party()
        {
            let holders = clause.take(|_| true);
            let (side, by) = self.holder(&holders)?;
            self.hold(self.account.focus.ground.clone(), side, &by);
            return Ok(true);
        }
        let is_sure = held.is_some_and(|verb| verb.result != "weakly");
        if clause.subject.iter().any(|noun| {
            (self.is_ground(noun, false) || self.is_held_by_a_side(noun, clause))
                && (noun.head != Head::Stranger || is_sure && verb.can_be_passive() && !verb.is(VerbKind::Kill))
        }) && !clause.has_direct(|noun| noun.count.is_some() || self.is_ground(noun, is_sure))
        {
            return self.ground_as_it_stands(clause);
        }
        if held.is_none() && !verb.is(VerbKind::Yield) || verb.mood == Mood::Tried || verb.mood == Mood::Failed {
            return Ok(false);
        }
        let is_it = |noun: &Noun| noun.head == Head::Pronoun(Class::It) && !self.account.focus.ground.is_empty();
        let takes_names = is_sure
            || matches!(&clause.subject[..], [noun] if matches!(noun.head, Head::Side { .. })) && self.state.turn > 0
            || ["take", "grab", "win"].iter().any(|lemma| verb.senses.iter().any(|(verb, _)| verb.lemma == *lemma));
        let is_taken = |noun: &Noun| {
            // "gets a lock on the shuttle".
            let is_any = noun.has(Class::Indefinite)
                && ["get", "have", "pick up"].iter().any(|lemma| verb.has_lemma(lemma))
                && self.head_word(noun) != "objective";
            is_it(noun)
                || !is_any
                    && self.is_ground(noun, is_sure)
                    && (takes_names || noun.is(Class::Ground))
                    && !(verb.is(VerbKind::Kill) && self.could_be_a_unit(noun) && noun.is(Class::Troops))
        };
        for noun in &mut clause.subject {
            if let Some(side) = noun.owner.take_if(|owner| {
                matches!(owner.head, Head::Side { .. }) && clause.objects.iter().any(|object| is_taken(&object.noun))
            }) {
                *noun = *side;
            }
        }
        let has_side = clause.subject.iter().any(Noun::is_party)
            || clause.subject.is_empty() && matches!(self.account.focus.subject, Who::Units(_) | Who::Side(_));
        let is_implied = is_sure
            && clause.objects.is_empty()
            && matches!(&clause.subject[..], [noun] if matches!(noun.head, Head::Side { .. }));
        let takes_it = (is_implied || self.words.joined(verb.tokens.clone()).ends_with(" it"))
            && !self.account.focus.ground.is_empty();
        if !clause.has_direct(is_taken) && !takes_it || verb.mood == Mood::Denied && !self.says(clause, &["longer"]) {
            return Ok(false);
        }
        if !has_side && clause.subject.iter().any(|noun| noun.has(Class::No)) {
            clause.subject.clear();
        } else if !has_side {
            return Err(Doubt(format!("Which side, in \"{}\"?", self.clause_text(clause))));
        }
        // "we have the mill, so the English hold it" says who "we" are.
        let later = clause.tokens.end..self.words.len();
        let is_anybody = clause.subject.iter().any(|noun| noun.head == Head::Pronoun(Class::He))
            && self.account.focus.mentioned.is_empty()
            && self.state.players.iter().next().is_some();
        if is_anybody {
            return Err(Doubt(format!("Which side, in \"{}\"?", self.clause_text(clause))));
        }
        let is_said_again = clause.subject.iter().any(|noun| noun.head == Head::Player)
            && later.clone().any(|at| self.words.word(at).starts_with("hold") || self.words.word(at) == "held")
            && later.clone().any(|at| self.words.name(at).is_some_and(|name| name.side.is_some()));
        let nouns = clause.take(|object| object.is_direct() && is_taken(&object.noun));
        if is_said_again {
            self.account.focus.ground = nouns.iter().flat_map(|noun| self.ground_names(noun)).collect();
            return Ok(true);
        }
        let mut names: Vec<String> = nouns
            .iter()
            .flat_map(|noun| if is_it(noun) { self.account.focus.ground.clone() } else { self.ground_names(noun) })
            .collect();
        names.extend(self.account.focus.ground.iter().filter(|_| takes_it).cloned());
        let (side, by) = match if has_side { self.doer(clause)? } else { Who::Nobody } {
            _ if held.is_none() || verb.mood == Mood::Denied => {
                let takers = clause.take(|object| object.follows(&[Class::To]) && object.noun.is_party());
                self.holder(&takers)?
            }
            Who::Units(ids) => {
                let verb = held.map_or("take", |verb| &verb.lemma);
                let remark = nouns.iter().map(|noun| self.typed(noun)).collect::<Vec<_>>().join(" and ");
                self.begin_deed(ids.clone(), verb, VerbKind::Hold, Vec::new(), remark);
                (ids.first().and_then(|id| self.state.side_of(id)).cloned(), ids)
            }
            Who::Side(side) => (Some(side), Vec::new()),
            Who::Player => (Some(self.players_side()?), Vec::new()),
            Who::Nobody | Who::Thing(_) => (None, Vec::new()),
        };
        self.hold(names, side, &by);
        Ok(true)
    }

    fn holder(&mut self, nouns: &[Noun]) -> Step<(Option<Id>, Vec<Id>)> {
        let units: Vec<Noun> = nouns.iter().filter(|noun| noun.is_unit()).cloned().collect();
        Ok((self.sides_of(nouns)?.into_iter().next(), self.units(&units, Role::Sufferer)?))
    }

    fn hold(&mut self, names: Vec<String>, side: Option<Id>, by: &[Id]) {
        for ground in &names {
            self.account
                .statements
                .pop_if(|last| matches!(&last.fact, Fact::Held { ground: own, .. } if own == ground));
            self.tell(Fact::Held { ground: ground.clone(), side: side.clone(), by: by.to_vec() });
        }
        if let Some(side) = side.filter(|_| by.is_empty()) {
            self.account.focus.subject = Who::Side(side);
        }
        self.account.focus.ground = names;
    }

    /// "the hill is taken by Able", "the ford falls to the Orcs", "bridge in German hands", "the barn is contested".
    fn ground_as_it_stands(&mut self, clause: &mut Clause) -> Step<bool> {
        let is_in_hands = self.says(clause, &["hands", "control"]);
        let is_it = |noun: &Noun| noun.head == Head::Pronoun(Class::It) && !self.account.focus.ground.is_empty();
        let is_named = |noun: &Noun| {
            let is_name = is_in_hands && matches!(noun.head, Head::Common | Head::Stranger) && noun.count.is_none();
            is_name
                || self.is_held_by_a_side(noun, clause)
                || is_it(noun)
                || self.is_ground(noun, false) && (noun.head != Head::Stranger || clause.verb.is_some())
        };
        let says_whose = clause.is_any(&[VerbKind::Hold, VerbKind::Yield])
            || self.says(
                clause,
                &[
                    "falls", "fell", "fallen", "belongs", "belong", "belonged", "goes", "passes", "hands", "control",
                    "theirs", "ours",
                ],
            );
        let is_plain = clause.verb.as_ref().is_none_or(|verb| verb.is(VerbKind::Be));
        let is_holder = |object: &crate::english::syntax::Object| {
            let is_side = object.noun.side_named().is_some() && !object.noun.is_unit();
            says_whose && (is_side || object.noun.is_party()) && !object.follows(&[Class::From])
                || is_plain && is_side && (object.is_direct() || object.follows(&[Class::To]))
        };
        let is_nobodys = clause.is_any(&[VerbKind::Yield, VerbKind::Kill])
            && !clause.has_direct(|_| true)
            && clause.subject.iter().all(|noun| !noun.labels.is_empty() || !clause.is(VerbKind::Kill))
            || self.says(clause, &["neutral", "unclaimed", "uncontrolled"]);
        if clause.subject.is_empty()
            || !clause.subject.iter().all(is_named)
            || clause.mood() != Mood::Fact
            || !(clause.has_object(is_holder) || is_nobodys)
        {
            return Ok(false);
        }
        let is_lost_by = clause.is(VerbKind::Yield) && !clause.has_object(|object| object.follows(&[Class::To]));
        let holders: Vec<Noun> = clause
            .objects
            .iter()
            .filter(|object| is_holder(object) && !is_lost_by)
            .map(|object| object.noun.clone())
            .collect();
        clause.take(|object| object.noun.count.is_none());
        let named = |noun: &Noun| if is_it(noun) { self.account.focus.ground.clone() } else { self.ground_names(noun) };
        let names = std::mem::take(&mut clause.subject).iter().flat_map(named).collect();
        let (side, by) = self.holder(&holders)?;
        self.hold(names, side, &by);
        Ok(true)
    }
}
