//! Deeds that harm nobody, such as moves.

use super::reference::Role;
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::{Deed, Fact};
use crate::english::syntax::Count;
use crate::english::syntax::{Clause, Head, Link, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, VerbKind};
use crate::state::UnitKind;
use crate::text::Id;

/// With nothing after them, these tell of no deed.
const LIGHT_VERBS: [&str; 7] = ["do", "get", "take", "make", "put", "give", "keep"];
/// To have one of these done to a unit is only to move it: "the velites were sent forward".
const MOVING: [&str; 10] = ["send", "throw", "bring", "bring up", "lead", "order", "pull", "place", "draw", "rush"];

impl Deed {
    pub fn new(actors: Vec<Id>, verb: &str, kind: VerbKind, targets: Vec<Id>) -> Self {
        let (remark, place, changes) = Default::default();
        Self { actors, verb: verb.to_owned(), kind, targets, hits: None, dice: None, remark, place, changes }
    }

    pub(super) fn add_remark(&mut self, text: &str) {
        if !self.remark.is_empty() && !text.is_empty() {
            self.remark.push_str(", ");
        }
        self.remark.push_str(text);
    }
}

impl Scene<'_> {
    pub(super) fn begin_deed(&mut self, actors: Vec<Id>, verb: &str, kind: VerbKind, targets: Vec<Id>, remark: String) {
        let focus = &mut self.account.focus;
        // One of the two moving off leaves the attack as what the line is about.
        let is_sequel = targets.is_empty()
            && !kind.is_attack()
            && !focus.targets.is_empty()
            && actors.iter().all(|id| focus.actors.contains(id) || focus.targets.contains(id));
        if !is_sequel {
            (focus.actors, focus.targets, focus.is_mutual, focus.cause) =
                (actors.clone(), targets.clone(), false, None);
            focus.afflicted.clear();
        }
        let place = self.tell(Fact::Deed(Deed { remark, ..Deed::new(actors, verb, kind, targets) }));
        if !is_sequel || self.account.focus.deed.is_none() {
            self.account.focus.deed = Some(place);
        }
    }

    /// Any other verb: an action in the player's words.
    pub(super) fn deed(&mut self, clause: &mut Clause) -> Step {
        use VerbKind::{Act, Be, Draw, Finish, Have, Lose, Move, Pass, Roll, Win};
        let Some(verb) = clause.verb.clone() else { return Ok(()) };
        let is_commentary = verb.is_any(&[Win, Lose, Draw, Roll, Pass, Be, Have, Finish]) && !verb.is(Move)
            || verb.is(Roll)
                && (clause.has_direct(|noun| noun.count.is_some() && !noun.is(Class::Distance))
                    || clause.particles.is_empty()
                        && clause.has_object(|object| object.follows(&[Class::For]) && !object.noun.is(Class::Ground)));
        let is_impersonal = clause.subject.iter().any(|noun| {
            matches!(noun.head, Head::Pronoun(_) | Head::Elided) && (noun.count.is_none() || self.is_dice_talk)
        }) && is_commentary
            && !(verb.is(Lose) && clause.has_direct(|noun| noun.count.is_some()));
        if is_impersonal && (self.current_deed().is_none() || verb.is_any(&[Be, Have, Finish])) {
            clause.subject.clear();
            return self.aside(clause, &Who::Nobody);
        }
        let has_subject = !clause.subject.is_empty();
        let is_counted = clause
            .subject
            .iter()
            .any(|noun| noun.count.is_some() && !noun.has(Class::All) && noun.head == Head::Elided);
        let is_few = |noun: &Noun| {
            (noun.is(Class::Member) && noun.owner.is_some() || noun.is_unit())
                && noun.amount().is_some()
                && !noun.has(Class::All)
        };
        let is_befallen = verb.has_copula || verb.has_lemma("fall") && clause.particles.is_empty();
        if is_befallen && clause.subject.iter().any(is_few) {
            return Err(Doubt(format!("Is \"{}\" a loss?", self.clause_text(clause))));
        }
        let doer = self.doer(clause)?;
        let actors = match &doer {
            _ if is_counted => return self.getting_through(clause, &doer),
            Who::Units(ids) if !ids.is_empty() => ids.clone(),
            Who::Side(_)
                if verb.senses.is_empty()
                    && !self.has_result()
                    && (0..self.words.len()).any(|at| self.words.is(at, Class::Game).is_some()) =>
            {
                return Err(Doubt("Is that the end of the game?".to_owned()));
            }
            Who::Side(_) if self.has_result() || verb.senses.is_empty() && !self.looks_like_a_verb(clause) => {
                return self.aside(clause, &Who::Nobody);
            }
            Who::Side(side) if !verb.is_any(&[Be, Have]) || verb.is(Move) => vec![side.clone()],
            _ => return self.aside(clause, &doer),
        };
        let is_involved = self
            .current_deed()
            .is_some_and(|deed| actors.iter().all(|id| deed.actors.contains(id) || deed.targets.contains(id)));
        let is_empty_word = clause.objects.is_empty()
            && clause.particles.is_empty()
            && LIGHT_VERBS.iter().any(|lemma| verb.has_lemma(lemma));
        if is_empty_word {
            return Ok(());
        }
        if verb.is(Win) && self.says(clause, &["off"]) {
            return Err(Doubt(format!("Does \"{}\" put a unit out of play?", self.clause_text(clause))));
        }
        if self.gains_condition(clause, &actors) {
            return Ok(());
        }
        if is_commentary && (is_involved || !has_subject) {
            let text = self.clause_text(clause).to_owned();
            self.revise_deed().into_iter().for_each(|deed| deed.add_remark(&text));
            clause.take(|object| object.noun.is_unit() && object.noun.count.is_none());
            return Ok(());
        }
        self.refuse_lost_result(clause, &verb)?;
        if verb.senses.is_empty()
            && !self.looks_like_a_verb(clause)
            && clause.objects.is_empty()
            && has_subject
            && clause.tokens == (0..self.words.len())
        {
            self.choices.confirm(format!("Is \"{}\" only something done, with no effect?", self.verb_word(clause)));
        }
        if self.describes(clause, &verb, &actors) {
            return Ok(());
        }
        let mut targets = self.take_targets(clause, &verb, &actors)?;
        let word = self.words.joined(verb.tokens.clone());
        let sense = verb.sense(Move).or(verb.sense(Act)).or(verb.senses.first().map(|(verb, _)| *verb));
        let lemma = match sense {
            Some(_) if verb.has_copula || verb.has_form(Form::State) => format!("be {word}"),
            Some(sense) => sense.lemma.clone(),
            None => word,
        };
        if verb.has_copula
            && let [agent, ..] = &clause.take(|object| object.follows(&[Class::By]) && object.noun.is_unit())[..]
        {
            let agents = self.units(std::slice::from_ref(agent), Role::Sufferer)?;
            self.begin_deed(agents, sense.map_or(&lemma, |sense| &sense.lemma), Act, actors.clone(), String::new());
            targets = self.account.focus.targets.clone();
        } else {
            self.begin_deed(
                actors.clone(),
                &lemma,
                if verb.is(Move) { Move } else { Act },
                targets.clone(),
                String::new(),
            );
        }
        for id in actors.iter().filter(|_| verb.has_lemma("bail out") || verb.has_lemma("bail")) {
            match self.state.kind_of(self.unit(id)?) {
                // One pilot leaves the rest of his flight in the air.
                _ if self.is_many(id) && self.toll_so_far(id).is_some() => {}
                Some(UnitKind::Aircraft) => self.change(id).fate = Some("abandoned".into()),
                _ => self.set_condition(id, "bailed-out", true),
            }
        }
        self.deed_figures(clause, &verb, &actors, &targets)?;
        if verb.is(Move) {
            self.note_place(clause);
        }
        self.add_remark(clause);
        Ok(())
    }

    /// What a harmless deed costs or does, if it has figures.
    fn deed_figures(&mut self, clause: &mut Clause, verb: &Predicate, actors: &[Id], targets: &[Id]) -> Step {
        self.is_dice_talk |= verb.is(VerbKind::Spend);
        // "casts a bolt at the Ox for 3 damage", "jumps off the roof for 2 damage".
        let is_hurtful = |object: &Object| {
            self.is_amount(object, false)
                && (object.noun.stat.is_none() || object.follows(&[Class::For]) || object.noun.is(Class::Wounds))
                && (object.follows(&[Class::For])
                    || !targets.is_empty()
                    || verb.is(VerbKind::Move)
                        && [Class::Wounds, Class::Damage].iter().any(|class| object.noun.is(*class))
                        && object.is_direct()
                        && object.noun.count.is_some()
                    || matches!(object.noun.count, Some(Count::Change(_))))
        };
        let is_spent = verb.is(VerbKind::Spend)
            && clause
                .has_object(|object| object.is_direct() && object.noun.stat.is_some() && self.is_amount(object, false));
        let has_figure = clause.has_object(|object| is_hurtful(object) || matches!(object.noun.head, Head::Tag { .. }));
        let is_for_friend = !targets.is_empty()
            && targets.iter().all(|id| actors.iter().all(|actor| self.are_friends(id, actor)))
            && clause.has_object(|object| object.follows(&[Class::For]) && object.noun.is_bare_number());
        if is_spent {
            self.apply_amounts(clause, actors, None, super::amounts::Way::Down)?;
        } else if is_for_friend && self.choices.either(|| format!("Is \"{}\" a gain or a loss?", self.words.text)) {
            self.apply_amounts(clause, targets, Some(super::amounts::Measure::Strength), super::amounts::Way::Help)?;
        } else if has_figure {
            if targets.is_empty()
                && clause.has_object(|object| {
                    object.follows(&[Class::For]) && !object.noun.is(Class::Damage) && object.noun.stat.is_none()
                })
            {
                self.choices.confirm(format!("Is \"{}\" a loss?", self.clause_text(clause)));
            }
            self.results(clause, if targets.is_empty() { actors } else { targets }, None)?;
        }
        // "crosses the line on 1 hull".
        let is_level = |object: &Object| {
            object.follows(&[Class::At])
                && object.noun.is(Class::Health)
                && matches!(object.noun.count, Some(Count::Exactly(_)))
        };
        for level in clause.take(|object| verb.is(VerbKind::Move) && actors.len() == 1 && is_level(object)) {
            if let Some(Count::Exactly(left)) = level.count {
                self.leave_at(&actors[0], left)?;
            }
        }
        Ok(())
    }

    /// The units that a harmless deed is done to.
    fn take_targets(&mut self, clause: &mut Clause, verb: &Predicate, actors: &[Id]) -> Step<Vec<Id>> {
        use VerbKind::{Act, Be, Move, Win};
        let is_foe_word = |object: &Object| {
            !verb.is(Move) || ["into", "onto", "on", "at", "against"].contains(&self.words.word(object.tokens.start))
        };
        let is_met = verb.is(Win) || self.says(clause, &["contact", "combat", "melee"]);
        let is_target = |object: &Object| {
            matches!(object.noun.head, Head::Units { .. } | Head::Pronoun(Class::He | Class::They))
                && !object.noun.has(Class::Its)
                && object.noun.count.is_none()
                && (object.is_direct()
                    || verb.senses.is_empty() && !object.follows(&[Class::With, Class::By, Class::From])
                    || object.follows(&[Class::At]) && is_foe_word(object)
                    || object.follows(&[Class::With]) && is_met)
        };
        let named = if verb.is(Be) && !verb.is(Act) { Vec::new() } else { clause.take(is_target) };
        let mut targets = Vec::new();
        for noun in &named {
            let role = if noun.is_unit() && !matches!(noun.head, Head::Units { .. }) {
                Role::Sufferer
            } else {
                Role::Foe(&[])
            };
            targets.extend(self.units(std::slice::from_ref(noun), role)?);
        }
        targets.retain(|id| !actors.contains(id));
        Ok(targets)
    }

    /// "is flummoxed", "looks splendid": a word for how a unit is, and no deed.
    fn describes(&mut self, clause: &mut Clause, verb: &Predicate, actors: &[Id]) -> bool {
        let is_placed = clause.has_object(|object| !object.is_direct() && object.noun.is(Class::Ground));
        let is_looks = verb.has_lemma("look")
            && clause.particles.is_empty()
            && clause.objects.iter().all(|object| {
                object.is_direct()
                    || self.words.word(object.tokens.start) == "like"
                    || clause.has_direct(|noun| noun.marks.is_empty())
            });
        if verb.is(VerbKind::Be)
            && (!verb.is(VerbKind::Act) || is_looks)
            && !is_placed
            && clause.objects.iter().all(|object| object.noun.count.is_none())
        {
            if let [Object { preposition: None, noun, .. }] = &clause.objects[..]
                && noun.tokens.len() == 1
                && self.words.is_unknown(noun.tokens.start)
                && !is_looks
                && !(self.head_word(noun).ends_with("ing") && clause.tokens.end < self.words.len())
            {
                let word = self.head_word(noun).to_owned();
                if !word.ends_with("ing") && !self.state.wording.tags.iter().any(|tag| *tag == word) {
                    self.choices.confirm(format!("Is \"{word}\" a condition?"));
                }
                actors.iter().for_each(|id| self.set_condition(id, &word, true));
            }
            // "is the best painted thing here" is an opinion.
            clause.take(|_| true);
            return true;
        }
        false
    }

    /// Whether an unknown word has a verb's ending, or an object.
    fn looks_like_a_verb(&self, clause: &Clause) -> bool {
        let has_ending = ["s", "ed", "ing"].iter().any(|ending| self.verb_word(clause).ends_with(ending));
        let has_object = clause.has_object(|object| {
            !object.is_direct()
                || !object.noun.marks.is_empty() && object.noun.head != Head::Elided
                || object.noun.is_party()
        });
        has_ending || has_object || !clause.particles.is_empty()
    }

    /// A verb of loss or harm that no reading has used must not pass for a harmless deed.
    fn refuse_lost_result(&mut self, clause: &Clause, verb: &Predicate) -> Step {
        use VerbKind::{Act, Finish, Inflict, Kill, Lose, Move, Perish, Reach, Wound};
        let text = self.clause_text(clause).to_owned();
        let is_harmless = verb.is_any(&[Move, Act, Finish]);
        let is_measure = |noun: &Noun| {
            let owner = noun.owner.as_deref();
            noun.counts_harm() && !noun.has(Class::No)
                || noun.count.is_some()
                || owner.is_some_and(|owner| owner.count.is_some())
        };
        let is_loss = verb.is(Lose) && !is_harmless && (clause.objects.is_empty() || clause.has_direct(is_measure));
        let is_suffered = verb.is_any(&[Kill, Wound, Perish, Inflict]) && !is_harmless && self.is_passive(clause)
            || verb.is(Kill)
                && !is_harmless
                && clause.has_direct(|noun| {
                    noun.is(Class::Cause) && !noun.is(Class::Ground) && self.head_word(noun) != "smoke"
                });
        let is_fraction = |object: &Object| object.noun.ordinal.is_some() && object.noun.has(Class::Indefinite);
        let is_loss = is_loss
            || verb.is(Lose)
                && !is_harmless
                && (clause.has_object(is_fraction) || clause.has_object(|object| is_measure(&object.noun)));
        if is_loss
            || is_suffered
            || clause.has(Class::OffTable) && verb.is_any(&[Move, VerbKind::Flee])
            || verb.is(Reach) && verb.has_form(Form::State)
        {
            return Err(Doubt(format!("What does \"{text}\" do to it?")));
        }
        if verb.is(VerbKind::Flee)
            && !is_harmless
            && !clause.has_direct(|noun| {
                noun.is_unit()
                    || noun.is(Class::Combat)
                    || noun.is(Class::Ground)
                    || noun.is(Class::Distance)
                    || verb.has_lemma("break")
            })
        {
            self.choices.confirm(format!("Does \"{text}\" leave it in play?"));
        }

        let is_led = MOVING.iter().any(|lemma| verb.has_lemma(lemma))
            && (self.says(clause, &["forward"])
                || clause.has_object(|object| {
                    !object.is_direct() && object.noun.classes.iter().all(|class| *class == Class::Ground)
                }));
        let is_saved = verb.is(VerbKind::Save) && verb.has_form(Form::State);
        if verb.has_copula
            && !verb.is(Move)
            && !is_saved
            && !is_led
            && !clause.has_object(|object| object.follows(&[Class::By]))
        {
            self.open.passive = Some(text);
        }
        Ok(())
    }

    /// "two get through", said of hits.
    fn getting_through(&mut self, clause: &mut Clause, doer: &Who) -> Step {
        let is_through = self.says(clause, &["through"]);
        if is_through && clause.has_object(|object| object.follows(&[Class::For]) && object.noun.counts_harm()) {
            return self.results(clause, &self.account.focus.targets.clone(), None);
        }
        let count = if let Who::Thing(noun) = doer { noun.count } else { None };
        match count.filter(|_| is_through && !self.account.focus.targets.is_empty()) {
            Some(count) => self.account.focus.targets.clone().iter().try_for_each(|id| {
                self.apply(
                    id,
                    &super::amounts::Measure::Damage,
                    count,
                    super::amounts::Way::Harm,
                    super::amounts::Repeat::Total,
                )
            }),
            None if self.is_dice_talk => Ok(()),
            None => Err(Doubt(format!("What does \"{}\" mean?", self.clause_text(clause)))),
        }
    }

    /// A name with no verb: "Able to the hedge", or the start of "Able, pinned".
    pub(super) fn bare_name(&mut self, clause: &mut Clause) -> Step {
        let is_aimed = |object: &Object| object.follows(&[Class::At]) && object.noun.is_unit();
        // "Camel on Albatros", "Bristol rear gun at Triplane".
        if clause.has_object(is_aimed) {
            let (doer, victims) = self.parties(clause)?;
            let targets: Vec<Id> = victims.into_iter().map(|(id, _)| id).collect();
            self.engage(&doer, "attack", VerbKind::Fight, &targets)?;
            clause.take(|object| {
                object.noun.count.is_none_or(|count| count == Count::Vague)
                    || object.noun.is(Class::Weapon)
                    || object.noun.is(Class::Distance)
            });
            return Ok(());
        }
        let is_placed = |object: &Object| {
            object.tokens.start < object.noun.tokens.start && !object.is_direct() && !object.noun.is_unit()
                || object.noun.is(Class::Distance)
                || object.noun.is(Class::Ground) && !clause.particles.is_empty()
        };
        let is_moved = !clause.objects.is_empty() && clause.objects.iter().all(is_placed)
            || clause.objects.is_empty() && !clause.particles.is_empty();
        let is_out = clause.objects.is_empty() && self.says(clause, &["out"]);
        let is_last = clause.tokens.end == self.words.len();
        let is_sequel = clause.link == Link::And && !self.account.focus.mentioned.is_empty();
        if (is_last && clause.objects.is_empty() || is_sequel) && !is_moved || is_out {
            return Ok(());
        }
        let nouns: Vec<Noun> = std::mem::take(&mut clause.subject);
        let units = self.units(&nouns, Role::Sufferer)?;
        self.account.focus.subject = Who::Units(units.clone());
        if is_moved
            && (is_last
                || self.says(clause, &["forward", "up", "back", "over", "across", "through", "along"])
                || clause.has_object(|object| object.follows(&[Class::To, Class::At])))
        {
            let remark = self.remark(clause);
            let is_there = clause
                .has_object(|object| ["in", "on", "at", "behind"].contains(&self.words.word(object.tokens.start)));
            self.begin_deed(units, if is_there { "be" } else { "move" }, VerbKind::Move, Vec::new(), remark);
        } else {
            self.account.named_alone = Some((self.account.statements.len(), self.clause_text(clause).to_owned()));
        }
        Ok(())
    }
}
