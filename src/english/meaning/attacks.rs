//! Clauses in which one party does something to another: who attacks whom, and whether it told.

use super::amounts::{Measure, Repeat, Way};
use super::reference::{Portion, Role};
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::{Deed, Fact, Statement};
use crate::english::strength::counts_heads;
use crate::english::syntax::{Clause, Count, Head, Link, Mood, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

const ATTACKS: [VerbKind; 3] = [VerbKind::Shoot, VerbKind::Fight, VerbKind::Hit];

impl Scene<'_> {
    /// Whether the subject is the one that it is done to.
    pub(super) fn is_passive(&self, clause: &Clause) -> bool {
        let Some(verb) = clause.verb.as_ref().filter(|verb| verb.can_be_passive() || verb.senses.is_empty()) else {
            return false;
        };
        let has_agent = clause.has_object(|object| {
            object.follows(&[Class::By]) && !object.noun.is(Class::Ground) && object.noun.count.is_none()
        });
        let is_victim = |noun: &Noun| {
            noun.is_party()
                || noun.is_bare_number()
                || noun.is(Class::Member)
                || noun.count.is_none() && !matches!(noun.head, Head::Tag { .. })
                || noun.is(Class::Troops)
        };
        let has_victim = clause.has_direct(is_victim)
            || clause.has_object(|object| object.noun.is_party() && object.follows(&[Class::At]));
        let is_result = verb
            .senses
            .iter()
            .any(|(verb, _)| matches!(verb.kind, VerbKind::Kill | VerbKind::Wound | VerbKind::Inflict));
        let is_struck = verb.is(VerbKind::Hit)
            && !clause.subject.is_empty()
            && self.current_deed().is_none()
            && clause.subject.iter().all(|noun| noun.count.is_none() || verb.is_lethal());
        match () {
            () if verb.has_form(Form::State) && verb.is(VerbKind::Fight) => false,
            () if verb.has_copula || has_agent && !has_victim => true,
            () => !has_victim && (is_result || is_struck),
        }
    }

    /// Who did it and to whom, taken out of the clause. Either may be missing.
    pub(super) fn parties(&mut self, clause: &mut Clause) -> Step<(Who, Vec<Portion>)> {
        if self.is_passive(clause) {
            let victims = self.sufferers(clause)?;
            return Ok((self.agent(clause, &victims)?, victims));
        }
        let doer = self.doer(clause)?;
        let doers = match &doer {
            Who::Units(ids) => ids.clone(),
            Who::Side(side) => vec![side.clone()],
            _ => Vec::new(),
        };
        let mut victims = Vec::new();
        for noun in self.take_victims(clause, &doers)? {
            victims.extend(self.portions(&noun, Role::Foe(&doers))?);
        }
        Ok((doer, victims))
    }

    /// Who or what is named after "by" or "from".
    pub(super) fn agent(&mut self, clause: &mut Clause, victims: &[Portion]) -> Step<Who> {
        let ids: Vec<Id> = victims.iter().map(|(id, _)| id.clone()).collect();
        let is_party = |noun: &Noun| noun.is_party() || noun.owner.as_ref().is_some_and(|owner| owner.is_party());
        let is_source = |object: &Object| {
            object.follows(&[Class::By, Class::From, Class::To])
                || object.follows(&[Class::At, Class::With])
                    && clause.is_any(&[VerbKind::Lose, VerbKind::Take])
                    && object.noun.is_party()
        };
        let is_fought = |object: &Object| {
            object.follows(&[Class::With]) && self.says(clause, &["combat", "melee", "fight", "collision", "duel"])
        };
        let sources: Vec<bool> = clause
            .objects
            .iter()
            .map(|object| is_party(&object.noun) && (is_source(object) || is_fought(object)))
            .collect();
        let mut is_next = sources.into_iter();
        let agents: Vec<Noun> =
            clause.objects.extract_if(.., |_| is_next.next() == Some(true)).map(|object| object.noun).collect();
        if !agents.is_empty() {
            return self.who(&agents, Role::Foe(&ids));
        }
        let is_cause = |object: &Object| match object.preposition {
            _ if object.noun.count.is_some() || !matches!(object.noun.head, Head::Common | Head::Stranger) => false,
            Some(Class::By) => true,
            Some(Class::From | Class::To) => {
                !object.noun.is(Class::Ground) && !object.noun.is(Class::Part) || object.noun.is(Class::Cause)
            }
            _ => object.noun.is(Class::Cause),
        };
        Ok(clause.take(is_cause).into_iter().next().map_or(Who::Nobody, |cause| Who::Thing(Box::new(cause))))
    }

    fn take_victims(&self, clause: &mut Clause, doers: &[Id]) -> Step<Vec<Noun>> {
        let is_foe = |noun: &Noun| match &noun.head {
            Head::Units { ids, .. } => ids.iter().any(|id| !doers.iter().any(|doer| self.are_friends(id, doer))),
            _ => false,
        };
        let is_party = |noun: &Noun| {
            let is_own_weapon = noun.has(Class::Its) && noun.owner.is_none();
            (noun.is_party() && noun.head != Head::Player && !is_own_weapon)
                || noun.owner.as_ref().is_some_and(|owner| owner.is_unit())
        };
        let is_rest = |noun: &Noun| {
            noun.head == Head::Elided
                && noun.count.is_none()
                && (noun.has(Class::All) || noun.has(Class::Remnant) || noun.has(Class::Adjective))
        };
        let ways: [&dyn Fn(&Object) -> bool; 5] = [
            &|object| object.is_direct() && is_foe(&object.noun) && !object.noun.has(Class::Its),
            &|object| object.follows(&[Class::At]) && is_party(&object.noun),
            &|object| object.is_direct() && (is_party(&object.noun) || is_rest(&object.noun)),
            &|object| object.follows(&[Class::To, Class::Of]) && is_party(&object.noun),
            &|object| object.follows(&[Class::With, Class::From, Class::Where, Class::For]) && is_foe(&object.noun),
        ];
        if let Some(way) = ways.iter().find(|way| clause.has_object(way)) {
            // "shoots Ox and at Needle": each way of naming a foe counts.
            let is_also_aimed_at = |object: &Object| object.follows(&[Class::At]) && is_foe(&object.noun);
            let victims = clause.take(|object| way(object) || is_also_aimed_at(object));
            let stranger = clause.objects.iter().find(|object| {
                ["and", "&"].contains(&self.words.word(object.tokens.start)) && self.could_be_a_unit(&object.noun)
            });
            return stranger.map_or(Ok(victims), |object| Err(self.no_such_unit(&object.noun)));
        }
        let is_aimed_at = |object: &&Object| {
            object.is_direct()
                || object.follows(&[Class::At, Class::To])
                    && (object.noun.has(Class::Definite)
                        || !object.noun.classes.is_empty()
                        || object.noun.head == Head::Stranger
                        || object.follows(&[Class::At]))
        };
        let stranger = clause.objects.iter().filter(is_aimed_at).find(|object| {
            let is_crew = object.noun.is(Class::Group)
                && (object.noun.has(Class::Definite) || object.noun.has(Class::All))
                && object.noun.core.len() == 1
                && !self.account.focus.targets.is_empty();
            self.could_be_a_unit(&object.noun)
                && !is_crew
                && object.noun.amount().is_none_or(|_| !object.noun.is(Class::Member) && !object.noun.is(Class::Troops))
        });
        stranger.map_or(Ok(Vec::new()), |object| Err(self.no_such_unit(&object.noun)))
    }

    /// Whether a noun that names no unit sounds as though it should.
    pub(super) fn could_be_a_unit(&self, noun: &Noun) -> bool {
        let is_unknown = noun.classes.is_empty()
            && noun.stat.is_none()
            && noun.core.clone().all(|at| self.words.is_unknown(at))
            && !noun.has(Class::Its);
        let is_troops = (noun.is(Class::Troops) || noun.is(Class::Group)) && !noun.is(Class::Ground)
            || noun.is(Class::Member) && noun.has(Class::Definite) && !noun.is(Class::Distance);
        noun.head == Head::Stranger || (noun.head == Head::Common && (is_unknown || is_troops))
    }

    /// Records that `doer` did this to `victims`, unless the line has said as much already.
    pub(super) fn engage(&mut self, doer: &Who, verb: &str, kind: VerbKind, victims: &[Id]) -> Step {
        let actors = match doer {
            Who::Units(ids) => ids.clone(),
            Who::Side(side) => vec![side.clone()],
            Who::Thing(noun) => return self.blame(noun, victims),
            Who::Nobody | Who::Player => {
                if self.account.focus.targets.is_empty() {
                    self.account.focus.targets = victims.to_vec();
                }
                return Ok(());
            }
        };
        let is_result = !kind.is_attack() || kind == VerbKind::Hit;
        let focus = &self.account.focus;
        let is_same = focus.actors == actors && victims.iter().all(|id| focus.targets.contains(id));
        let is_reply = focus.targets == actors
            && focus.actors == victims
            && self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Fight);
        let is_last = focus.deed.is_some_and(|place| place + 1 == self.account.statements.len());
        let lacks_target = is_last
            && self
                .current_deed()
                .is_some_and(|deed| deed.actors == actors && deed.targets.is_empty() && deed.kind.is_attack());
        if lacks_target && !victims.is_empty() {
            self.account.focus.targets = victims.to_vec();
            self.revise_deed().into_iter().for_each(|deed| deed.targets = victims.to_vec());
        }
        if !(is_result && self.current_deed().is_some() && (is_same || is_reply || lacks_target)) {
            if let Some(friend) = victims
                .iter()
                .find(|id| actors.iter().any(|actor| self.are_friends(id, actor)))
                .filter(|_| kind.is_attack() || kind.is_harm())
            {
                self.choices.confirm(format!("{} is on the same side. Is that right?", self.state.name_of(friend)));
            }
            self.begin_deed(
                actors,
                verb,
                if kind == VerbKind::Heal || kind.is_attack() { kind } else { VerbKind::Hit },
                victims.to_vec(),
                String::new(),
            );
        }
        Ok(())
    }

    /// Something that is not a unit does it. If it sounds like a unit, its name may be mistaken.
    fn blame(&mut self, cause: &Noun, victims: &[Id]) -> Step {
        if cause.count.is_some() && cause.counts_harm() && !cause.is(Class::Hits) {
            return Err(self.unused(cause));
        }
        let is_hazard = cause.head == Head::Common
            && cause.classes.is_empty()
            && self.words.word(cause.tokens.start.wrapping_sub(1)) == "from";
        let is_anonymous = is_hazard
            || victims.len() > 1
            || cause.has(Class::Indefinite) && cause.head != Head::Stranger
            || cause.is(Class::Cause);
        let is_gun = cause.is(Class::Weapon)
            && (self.head_word(cause).ends_with('s')
                || ["gun", "cannon", "mg", "bazooka"].contains(&self.head_word(cause)));
        if (self.could_be_a_unit(cause) || is_gun) && !is_anonymous {
            self.choices.confirm(self.no_such_unit(cause).0);
        }
        let is_weapon_in_hand = cause.is(Class::Weapon) && self.current_deed().is_some();
        self.account.focus.cause = (!is_weapon_in_hand).then(|| self.typed(cause).to_owned());
        if !victims.is_empty() && !is_weapon_in_hand {
            self.account.focus.targets = victims.to_vec();
        }
        Ok(())
    }

    pub(super) fn attack(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone() else { return Ok(false) };
        let has_foe = clause.has_object(|object| {
            let is_unit = object.noun.is_unit() || object.noun.owner.as_deref().is_some_and(Noun::is_unit);
            is_unit && (object.is_direct() || object.follows(&[Class::At, Class::By, Class::With]))
        });
        let is_affecting = verb.is(VerbKind::Affect) && clause.has_direct(Noun::is_unit) && !verb.is_any(&ATTACKS);
        let is_unknown = verb.senses.is_empty() && has_foe && !self.is_passive(clause);
        let sense = ATTACKS.iter().find_map(|kind| verb.sense(*kind));
        let is_harmless = verb.is_any(&[VerbKind::Move, VerbKind::Act, VerbKind::Roll, VerbKind::Become])
            && !has_foe
            && !clause.has_object(|object| self.is_amount(object, false));
        if !(is_affecting || is_unknown || sense.is_some() && !is_harmless) {
            return Ok(false);
        }
        if self.landing(clause)? {
            return Ok(true);
        }
        let (mut doer, mut victims) = self.parties(clause)?;
        let is_mutual = self.pair_off(&mut doer, &mut victims);
        if let (Who::Units(ids), true) = (&doer, victims.is_empty()) {
            let is_implied =
                self.account.focus.deed.is_some() || self.is_answering(clause) || self.is_repeating(clause);
            let has_other_aim = clause.has_object(|object| {
                object.noun.is(Class::Ground) && (object.is_direct() || object.follows(&[Class::At]))
            });
            victims =
                self.opponents(ids).into_iter().filter(|_| is_implied && !has_other_aim).map(|id| (id, None)).collect();
        }
        let targets: Vec<Id> = victims.iter().map(|(id, _)| id.clone()).collect();
        let word = self.words.joined(verb.tokens.clone());
        let (lemma, kind) = match sense {
            Some(_) if verb.has_form(Form::State) => ("attack", VerbKind::Fight),
            Some(sense) => (sense.lemma.as_str(), sense.kind),
            None if is_affecting => ("attack", VerbKind::Affect),
            None => (word.as_str(), VerbKind::Act),
        };
        let before = self.account.statements.len();
        match (&doer, kind) {
            (Who::Units(ids), VerbKind::Act) => {
                _ = self.begin_deed(ids.clone(), lemma, kind, targets.clone(), String::new())
            }
            (Who::Nobody | Who::Thing(_), _)
                if !targets.is_empty()
                    && !is_affecting
                    && !clause.has_object(|object| self.is_amount(object, false)) =>
            {
                self.engage(&doer, lemma, kind, &targets)?;
                self.account.focus.afflicted = targets.clone();
                self.open.awaits_blow = Some(targets.clone());
            }
            _ => self.engage(&doer, lemma, kind, &targets)?,
        }
        let is_exchange = clause.has(Class::EachOther) || lemma.starts_with("trade") || lemma.starts_with("exchange");
        self.account.focus.is_mutual |= is_mutual || is_exchange;
        if is_exchange {
            self.answer_in_kind(lemma, kind, before);
        }
        if is_affecting && self.account.statements.len() > before {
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
    fn pair_off(&self, doer: &mut Who, victims: &mut Vec<Portion>) -> bool {
        let Who::Units(ids) = doer else { return false };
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
            let is_loss = is_lethal
                || self.says(clause, &["dead"])
                || !is_hit && self.choices.either(|| format!("Are those of {name} lost, or only hit?"));
            self.apply(unit, if is_loss { &Measure::Dead } else { &Measure::Hits }, count, Way::Harm, Repeat::Unsaid)?;
        }
        if clause.has(Class::OffTable) && !clause.is(VerbKind::Shoot) {
            targets.iter().for_each(|unit| self.change(unit).fate = Some("fled".into()));
        }
        if is_lethal && self.words.joined(clause.tokens.clone()).contains("to a man") {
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

    pub(super) fn comes_to_nothing(&mut self, clause: &Clause) {
        let text = self.clause_text(clause).to_owned();
        let is_own_clause = clause.verb.is_none() || clause.is(VerbKind::Miss) || clause.mood() != Mood::Fact;
        let is_miss = self.says(clause, &["miss", "misses", "missed", "missing", "wide", "whiff", "whiffs", "whiffed"]);
        match self.revise_deed() {
            Some(deed) if is_miss && deed.hits.is_none() && deed.changes.is_empty() => deed.hits = Some(0),
            Some(deed) => deed.add_remark(if is_own_clause { &text } else { "no effect" }),
            None => {}
        }
    }

    /// "misses", "bounces off", "fails", said of the deed before or with a target of its own.
    pub(super) fn missing(&mut self, clause: &mut Clause) -> Step<bool> {
        let has_victim =
            clause.has_object(|object| object.noun.is_unit() && (object.is_direct() || object.follows(&[Class::At])));
        let is_named = clause.subject.iter().any(|noun| matches!(&noun.head, Head::Units { ids, .. } if !ids.iter().any(|id| self.account.focus.actors.contains(id))));
        if !clause.is_any(&[VerbKind::Miss, VerbKind::Fail])
            || clause.is(VerbKind::Fight) && has_victim
            || clause.is(VerbKind::Inflict) && (is_named || has_victim)
        {
            return Ok(false);
        }
        if self.current_deed().is_some()
            && !is_named
            && !clause.has_object(|object| matches!(object.noun.head, Head::Units { .. }))
        {
            clause.subject.clear();
            clause.take(|object| object.noun.is_unit() || object.noun.is(Class::Times) || object.noun.is_bare_number());
            self.comes_to_nothing(clause);
            return Ok(true);
        }
        if !clause.is(VerbKind::Miss) || !self.verb_word(clause).starts_with("miss") && !has_victim {
            return Ok(false);
        }
        let (doer, victims) = self.parties(clause)?;
        let targets: Vec<Id> = victims.into_iter().map(|(id, _)| id).collect();
        self.engage(&doer, "attack", VerbKind::Miss, &targets)?;
        self.revise_deed().into_iter().for_each(|deed| deed.hits = deed.hits.or(Some(0)));
        Ok(true)
    }

    /// "saves 2", "all saved", "but he dodges".
    pub(super) fn saving(&mut self, clause: &mut Clause) -> Step<bool> {
        let is_open = !self.account.focus.targets.is_empty() || !self.account.focus.afflicted.is_empty();
        if !clause.is(VerbKind::Save) || !is_open {
            return Ok(false);
        }
        let is_survival = clause.verb.as_ref().is_some_and(|verb| verb.has_form(Form::State));
        let nouns = clause.take_nouns(|_| true);
        let count = nouns.iter().find_map(|noun| {
            noun.amount().filter(|_| !noun.has(Class::All) && (noun.count.is_some() || noun.has(Class::No)))
        });
        let named: Vec<Noun> =
            nouns.into_iter().filter(|noun| matches!(noun.head, Head::Units { .. })).take(1).collect();
        let is_all_but =
            self.words.word(clause.tokens.end) == "but" && self.words.number(clause.tokens.end + 1).is_some();
        if is_all_but {
            return Err(Doubt("How many got through?".to_owned()));
        }
        let savers =
            if named.is_empty() { self.unnamed_sufferers(clause)? } else { self.units(&named, Role::Sufferer)? };
        self.account.focus.subject = Who::Units(savers.clone());
        for unit in savers.iter().filter(|_| !is_survival) {
            match (count, clause.mood()) {
                (Some(Count::Exactly(saved)), Mood::Fact) => self.note_saves(unit, Some(saved))?,
                (Some(_), Mood::Fact) => return Err(Doubt("How many were saved?".to_owned())),
                (None, Mood::Fact) => self.note_saves(unit, None)?,
                _ => {}
            }
        }
        if count.is_none() {
            let text = self.clause_text(clause).to_owned();
            self.revise_deed().into_iter().for_each(|deed| deed.add_remark(&text));
        }
        Ok(true)
    }

    /// What was tried, failed or not done. It changes nothing, but for a condition that is said to be gone.
    pub(super) fn attempt(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone().filter(|verb| verb.mood != Mood::Fact) else { return Ok(false) };
        if verb.mood == Mood::Tried && verb.is_any(&ATTACKS) && !verb.is(VerbKind::Kill) {
            return Ok(false);
        }
        let is_about_harm = verb.senses.iter().any(|(verb, _)| verb.kind.leaves_a_result())
            || verb.is_any(&[VerbKind::Hit, VerbKind::Deal, VerbKind::Take, VerbKind::Lose, VerbKind::Be])
            || self.says(clause, &["through"]);
        let is_named = clause.subject.iter().any(|noun| matches!(&noun.head, Head::Units { ids, .. } if !ids.iter().any(|id| self.account.focus.mentioned.contains(id))));
        let has_new_victim = clause.has_object(|object| matches!(&object.noun.head, Head::Units { ids, .. } if !ids.iter().any(|id| self.account.focus.targets.contains(id))));
        let text = self.clause_text(clause).to_owned();
        if self.current_deed().is_some() && is_about_harm && !is_named && !has_new_victim {
            clause.take_nouns(|_| true);
            self.revise_deed().into_iter().for_each(|deed| deed.add_remark(&text));
            return Ok(true);
        }
        let is_state = verb.has_form(Form::State) || verb.has_copula || verb.is(VerbKind::Be);
        let (doer, victims) = if verb.is_transitive() && !is_state && !verb.is_any(&[VerbKind::Act, VerbKind::Affect]) {
            self.parties(clause)?
        } else {
            (self.doer(clause)?, Vec::new())
        };
        let actors = match doer {
            Who::Units(ids) => ids,
            Who::Side(side) => vec![side],
            other => return self.aside(clause, &other).map(|()| true),
        };
        let word = self.words.joined(verb.tokens.clone());
        let lemma = verb.senses.first().map_or(word.as_str(), |(verb, _)| verb.lemma.as_str());
        let phrase = match verb.mood {
            _ if verb.is(VerbKind::Be) => "be not".to_owned(),
            _ if is_state => format!("be not {word}"),
            Mood::Failed => format!("fail to {lemma}"),
            Mood::Tried => format!("try to {lemma}"),
            _ => format!("do not {lemma}"),
        };
        let targets = victims.into_iter().map(|(id, _)| id).collect();
        let remark = self.remark(clause);
        clause.take(|object| object.noun.count.is_none());
        self.begin_deed(actors, &phrase, VerbKind::Act, targets, remark);
        self.is_supposing = verb.mood == Mood::Tried && clause.link == Link::If;
        Ok(true)
    }
}
