//! Clauses in which one party does something to another: who attacks whom, and whether it told.

use super::amounts::{Measure, Repeat, Way};
use super::reference::Portion;
use super::{Scene, Who};
use crate::english::choices::Step;
use crate::english::statement::{Deed, Fact, Statement};
use crate::english::strength::counts_heads;
use crate::english::syntax::{Clause, Count, Head, Noun, Predicate};
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

pub(super) const ATTACKS: [VerbKind; 3] = [VerbKind::Shoot, VerbKind::Fight, VerbKind::Hit];

impl Scene<'_> {
    pub(super) fn attack(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone() else { return Ok(false) };
        let has_foe = clause.has_object(|object| {
            let is_unit = object.noun.is_unit() || object.noun.owner.as_deref().is_some_and(Noun::is_unit);
            is_unit && (object.is_direct() || object.follows(&[Class::At, Class::By, Class::With]))
        });
        // "gets them moving".
        let is_urging = verb.has_lemma("get") && self.words.word(clause.tokens.end).ends_with("ing");
        let is_affecting =
            verb.is(VerbKind::Affect) && !is_urging && clause.has_direct(Noun::is_unit) && !verb.is_any(&ATTACKS);
        let is_unknown = verb.senses.is_empty() && has_foe && !self.is_passive(clause);
        let sense = ATTACKS.iter().find_map(|kind| verb.sense(*kind));
        let is_harmless = verb.is_any(&[VerbKind::Move, VerbKind::Act, VerbKind::Roll, VerbKind::Become])
            && !has_foe
            && !clause.has_object(|object| self.is_amount(object, false));
        // To hit a mine is no attack.
        let is_mishap = verb.is(VerbKind::Hit)
            && !has_foe
            && clause.has_direct(|noun| {
                (noun.is(Class::Cause)
                    || (noun.is(Class::Ground) || noun.is(Class::Item)) && noun.has(Class::Indefinite))
                    && noun.count.is_none()
            });
        let is_spent = verb.is(VerbKind::Spend) && !has_foe && clause.has_direct(|noun| noun.stat.is_some());
        if is_mishap || is_spent || !(is_affecting || is_unknown || sense.is_some() && !is_harmless) {
            return Ok(false);
        }
        if self.landing(clause)? {
            return Ok(true);
        }
        let (mut doer, mut victims) = self.parties(clause)?;
        // A lord is listed with his knights, and "takes his knights" is no attack on himself.
        if let Who::Units(ids) = &doer {
            victims.retain(|(id, count)| count.is_some() || !ids.contains(id) || !is_affecting);
        }
        let is_mutual = self.pair_off(&mut doer, &mut victims, verb.has_lemma("collide"));
        if let (Who::Units(ids), true) = (&doer, victims.is_empty()) {
            let is_implied =
                self.account.focus.deed.is_some() || self.is_answering(clause) || self.is_repeating(clause);
            let has_other_aim = clause.has_object(|object| {
                object.noun.is(Class::Ground) && (object.is_direct() || object.follows(&[Class::At]))
            });
            victims =
                self.opponents(ids).into_iter().filter(|_| is_implied && !has_other_aim).map(|id| (id, None)).collect();
            let is_aimless =
                victims.is_empty() && !has_other_aim && self.current_deed().is_none_or(|deed| deed.targets.is_empty());
            let has_number = clause.has_direct(|noun| noun.head == Head::Elided && noun.amount().is_some());
            if is_aimless && (has_number || self.is_answering(clause) || self.is_repeating(clause)) {
                victims.extend(self.evident_target(ids).map(|id| (id, None)));
            }
        }
        let targets: Vec<Id> = victims.iter().map(|(id, _)| id.clone()).collect();
        let is_help = (is_affecting || verb.is(VerbKind::Summon))
            && matches!(&doer, Who::Units(ids) if !targets.is_empty() && targets.iter().all(|id| ids.iter().all(|own| self.are_friends(id, own))));
        let word = self.words.joined(verb.tokens.clone());
        let (lemma, kind) = match sense {
            _ if is_help => (verb.senses[0].0.lemma.as_str(), VerbKind::Act),
            Some(_) if verb.has_form(Form::State) && !verb.has_form(Form::Participle) => ("attack", VerbKind::Fight),
            Some(sense) => (sense.lemma.as_str(), sense.kind),

            None if is_affecting => ("attack", VerbKind::Affect),
            None => (word.as_str(), VerbKind::Act),
        };
        let before = self.account.statements.len();
        match (&doer, kind) {
            (Who::Units(ids), VerbKind::Act) => {
                self.begin_deed(ids.clone(), lemma, kind, targets.clone(), String::new())
            }
            (Who::Nobody | Who::Thing(_), _)
                if !targets.is_empty()
                    && !is_affecting
                    && !clause.has_object(|object| self.is_amount(object, false)) =>
            {
                self.engage(&doer, lemma, kind, &targets)?;
                self.account.focus.afflicted = targets.clone();
                self.open.awaits_blow = Some(targets.clone());
                self.open.passive = (verb.is_lethal()
                    && verb.has_copula
                    && matches!(doer, Who::Nobody)
                    && clause.tokens.start == 0
                    && self.words.tokens[clause.tokens.end.min(self.words.len())..]
                        .iter()
                        .all(|word| word.number().is_none()))
                .then(|| self.clause_text(clause).to_owned());
            }
            _ => self.engage(&doer, lemma, kind, &targets)?,
        }
        let is_exchange = clause.has(Class::EachOther) || lemma.starts_with("trade") || lemma.starts_with("exchange");
        self.account.focus.is_mutual |= is_mutual || is_exchange;
        if is_exchange {
            self.answer_in_kind(lemma, kind, before);
        }
        if is_affecting && !is_help && self.account.statements.len() > before {
            self.open.awaits_result = Some((before, self.clause_text(clause).to_owned()));
        }
        self.attack_results(clause, &victims, lemma == "hit")?;
        if self.account.statements.len() > before {
            self.add_remark(clause);
        }
        Ok(true)
    }

    /// In an exchange, each party acts. The answer goes first, so that the results have a deed to belong to.
    fn answer_in_kind(&mut self, verb: &str, kind: VerbKind, place: usize) {
        let focus = &mut self.account.focus;
        if focus.deed == Some(place)
            && !focus.targets.is_empty()
            && focus.actors.iter().all(|id| self.state.unit(id).is_some())
        {
            let answer = Deed::new(focus.targets.clone(), verb, kind, focus.actors.clone());
            let sentences = self.sentence..self.sentence + 1;
            self.account.statements.insert(place, Statement { sentences, fact: Fact::Deed(answer) });
            focus.deed = Some(place + 1);
        }
    }

    /// "Able and the Grenadiers fight" has two sides in its subject.
    fn pair_off(&self, doer: &mut Who, victims: &mut Vec<Portion>, is_accident: bool) -> bool {
        let Who::Units(ids) = doer else { return false };
        if is_accident && victims.is_empty() && ids.len() == 2 {
            victims.extend(ids.pop().map(|id| (id, None)));
            return true;
        }
        let Some(first) = ids.first().cloned().filter(|_| victims.is_empty()) else { return false };
        victims.extend(ids.extract_if(.., |id| !self.are_friends(id, &first)).map(|id| (id, None)));
        !victims.is_empty()
    }

    fn attack_results(&mut self, clause: &mut Clause, victims: &[Portion], is_hit: bool) -> Step {
        let targets: Vec<Id> = victims.iter().map(|(id, _)| id.clone()).collect();
        let is_lethal = clause
            .verb
            .as_ref()
            .is_some_and(|verb| verb.is_lethal() || verb.has_lemma("shoot") || verb.has_lemma("snipe"));
        for (unit, count) in victims.iter().filter_map(|(unit, count)| Some((unit, (*count)?))) {
            // To charge two of them, or to fire at two, is not to hurt them.
            if !is_lethal
                && !clause.is(VerbKind::Hit)
                && !self.says(clause, &["dead"])
                && !matches!(count, Count::Change(_) | Count::Now(_))
                && !clause.is(VerbKind::Affect)
            {
                continue;
            }
            let name = self.state.name_of(unit);
            let is_told_later = (clause.tokens.end..self.words.len())
                .any(|at| self.words.word(at) == "dead" || self.words.word(at).starts_with("kill"));
            let is_loss = is_lethal
                || self.says(clause, &["dead"])
                || !is_hit
                    && !is_told_later
                    && self.choices.either(|| format!("Are those of {name} lost, or only hit?"));
            self.apply(unit, if is_loss { &Measure::Dead } else { &Measure::Hits }, count, Way::Harm, Repeat::Unsaid)?;
        }
        if clause.has(Class::OffTable) && !clause.is(VerbKind::Shoot) {
            targets.iter().for_each(|unit| self.change(unit).fate = Some("fled".into()));
        }
        let is_to_the_end =
            ["to a man", "to death"].iter().any(|end| self.words.joined(clause.tokens.clone()).contains(end))
                && victims.iter().all(|(_, count)| count.is_none());
        if (is_lethal || clause.is(VerbKind::Hit))
            && is_to_the_end
            && !clause.has_object(|object| object.noun.count.is_some())
        {
            targets.iter().for_each(|unit| self.change(unit).fate = Some("killed".into()));
        }
        let are_many = targets.iter().all(|id| self.state.unit(id).is_some_and(|unit| counts_heads(unit, self.state)));
        let counts_dead = clause.verb.as_ref().is_some_and(Predicate::is_lethal) && are_many && !targets.is_empty();
        self.results(clause, &targets, is_hit.then_some(Measure::Hits).or(counts_dead.then_some(Measure::Dead)))
    }

    /// The figures and shorthand that follow an attack in its own clause.
    pub(super) fn results(&mut self, clause: &mut Clause, targets: &[Id], bare: Option<Measure>) -> Step {
        for noun in clause.take(|object| matches!(object.noun.head, Head::Pair { mark: '/', first, second } if first <= second && second > 0)) {
            if let (Head::Pair { first, second, .. }, Some(deed)) = (noun.head, self.revise_deed()) {
                (deed.hits, deed.dice) = (Some(first), Some(second));
            }
        }

        let prices = clause.take(|object| self.is_price(object));
        self.pay(prices)?;
        let has_figures = clause.has_object(|object| {
            self.is_amount(object, bare.is_some())
                && !object.noun.is_party()
                && !object.noun.owner.as_deref().is_some_and(Noun::is_unit)
                || matches!(object.noun.head, Head::Tag { .. })
        });
        let is_only_hits = clause
            .objects
            .iter()
            .filter(|object| self.is_amount(object, true))
            .all(|object| object.noun.is(Class::Hits) || object.noun.is(Class::Times));
        let targets = match (targets, &self.account.focus.subject) {
            ([], Who::Units(ids)) if is_only_hits => ids.clone(),
            ([], _) if has_figures => self.unnamed_sufferers(clause)?,
            _ => targets.to_vec(),
        };
        // "for 3" is damage even after "hits".
        let bare =
            bare.filter(|_| !clause.has_object(|object| object.follows(&[Class::For]) && object.noun.is_bare_number()));
        self.apply_amounts(clause, &targets, bare, Way::Harm)?;
        self.apply_tags(clause, &targets);
        if clause.has(Class::NoEffect) {
            self.comes_to_nothing(clause);
        }
        Ok(())
    }

    /// "…, hits", "two hit", "the shot penetrates": the attack that was just named has landed.
    fn landing(&mut self, clause: &mut Clause) -> Step<bool> {
        let is_blow = |noun: &Noun| noun.is(Class::Weapon) || noun.head == Head::Elided || noun.is(Class::Dice);
        let has_victim = clause.has_object(|object| object.noun.is_party());
        let is_open = self.current_deed().is_some_and(|deed| !deed.targets.is_empty() || deed.kind.is_attack());
        let counts_dead =
            clause.verb.as_ref().is_some_and(Predicate::is_lethal) && clause.has_direct(|noun| noun.count.is_some());
        if !clause.is(VerbKind::Hit) || counts_dead || !is_open || has_victim || !clause.subject.iter().all(is_blow) {
            return Ok(false);
        }
        let counted = std::mem::take(&mut clause.subject).first().and_then(|noun| noun.count);
        let targets = self.account.focus.targets.clone();
        let hits = if let Some(Count::Exactly(hits)) = counted { hits } else { 1 };
        let is_hit = self.verb_word(clause).starts_with("hit");
        self.revise_deed().into_iter().for_each(|deed| deed.hits = deed.hits.or(Some(hits)));
        self.results(clause, &targets, is_hit.then_some(Measure::Hits))?;
        Ok(true)
    }
}
