//! Puts a clause in its plainest form, where English has several ways to say one thing.

use super::Scene;
use crate::english::strength::full_strength;
use crate::english::syntax::{Clause, Count, Head, Kind, Link, Mood, Noun, Object, Predicate};
use crate::lexicon::lexicon;
use crate::lexicon::{Class, Form, VerbKind};
use crate::state::UnitKind;
use crate::text::Id;

const FACES: [&str; 6] = ["flank", "rear", "front", "side", "back", "midst"];

impl Scene<'_> {
    pub(super) fn rephrase(&mut self, clause: &mut Clause) {
        // "Doug and his dog" are Doug.
        if clause.subject.first().is_some_and(Noun::is_unit) {
            clause.subject.retain(|noun| noun.head != Head::Common || !noun.has(Class::Its) || noun.owner.is_some());
        }
        self.make_active(clause);
        self.unwrap_totals(clause);
        self.unwrap_existence(clause);
        self.turn_about(clause);
        self.let_units_act(clause);
        self.credit_the_source(clause);
        self.attack_from(clause);
        self.come_under_fire(clause);
        self.unwrap_leaving(clause);
        self.give_level(clause);
        self.pit_together(clause);
        self.aim_at_owner(clause);
        self.plain_verb(clause);
        self.place_marker(clause);
        self.count_one(clause);
        self.man_the_guns(clause);
        self.count_ammo(clause);
        self.forget_feelings(clause);
        deny(clause);
    }

    /// "one base was lost by the Gauls" and "Edward's killed Somerset" are no unit's passive.
    fn make_active(&self, clause: &mut Clause) {
        let Some(verb) = clause.verb.as_ref().filter(|verb| verb.has_copula) else { return };
        let is_has = (clause.tokens.start..verb.tokens.start).any(|at| self.words.kind(at) == Some(Kind::Clitic))
            && !verb.has_form(Form::State)
            && clause.objects.first().is_some_and(|object| {
                object.is_direct() && object.noun.is_unit() && object.tokens.start == verb.tokens.end
            });
        let is_thing = matches!(&clause.subject[..], [noun] if !noun.is_party() && noun.owner.is_none() && (noun.amount().is_some() && (noun.counts_harm() || noun.is_bare_number() || noun.is(Class::Points) || noun.is(Class::VictoryPoints)) || noun.is(Class::Weapon) && verb.is(VerbKind::Shoot)));
        let is_own = verb.is_any(&[
            VerbKind::Lose,
            VerbKind::Take,
            VerbKind::Deal,
            VerbKind::Gain,
            VerbKind::Score,
            VerbKind::Shoot,
        ]) && !verb.is(VerbKind::Kill);
        let agent = clause.objects.iter().position(|object| {
            object.follows(&[Class::By]) && object.noun.is_party() && self.words.word(object.tokens.start) == "by"
        });
        match agent.filter(|_| is_thing && is_own) {
            Some(agent) => {
                let noun = std::mem::replace(&mut clause.subject[0], clause.objects.remove(agent).noun);
                clause.objects.insert(0, Object { preposition: None, tokens: noun.tokens.clone(), noun });
            }
            None if is_has => {}
            None => return,
        }
        for verb in clause.verb.iter_mut() {
            verb.has_copula = false;
            verb.senses.iter_mut().for_each(|(_, form)| *form = Form::Past);
        }
    }

    /// "I'm gutted" and "that hurt" befall no unit.
    fn forget_feelings(&self, clause: &mut Clause) {
        let (Some(verb), [subject], objects) = (&clause.verb, &clause.subject[..], &clause.objects) else { return };
        let is_of_event = subject.tokens.len() == 1
            && self.head_word(subject) == "that"
            && !verb.has_copula
            && (objects.is_empty() || verb.is(VerbKind::Move))
            && objects
                .iter()
                .all(|object| !object.noun.is_unit() && object.noun.count.is_none() && !object.noun.is(Class::Ground));
        let is_mood = ["furious", "angry", "gutted", "nervous", "drunk", "sick"].contains(&self.verb_word(clause))
            && !subject.is_party()
            && subject.owner.is_none();
        if (subject.head == Head::Player && verb.has_copula || is_mood) && objects.is_empty() || is_of_event {
            *clause = Clause { tokens: clause.tokens.clone(), ..Clause::default() };
        }
    }

    /// To take a volley from Davis is to be attacked by Davis.
    fn come_under_fire(&self, clause: &mut Clause) {
        let [blow, source] = &mut clause.objects[..] else { return };
        let is_blow = blow.is_direct()
            && blow.noun.count.is_none()
            && blow.noun.stat.is_none()
            && !blow.noun.counts_harm()
            && (blow.noun.is(Class::Weapon) || blow.noun.is(Class::Combat));
        let is_source = self.words.word(source.tokens.start) == "from" && source.noun.is_unit();
        if let Some(verb) = clause.verb.as_mut().filter(|verb| {
            is_blow
                && is_source
                && verb.is(VerbKind::Take)
                && verb.mood == Mood::Fact
                && !self.words.joined(blow.tokens.clone()).starts_with("the ")
        }) {
            verb.mean("attacked");
            (verb.has_copula, source.preposition) = (true, Some(Class::By));
            clause.objects.remove(0);
        }
    }

    /// "a broadside from the Sirius" and "a hail of stones from the Slingers" are attacks.
    fn attack_from(&self, clause: &mut Clause) {
        let is_blow = |noun: &Noun| {
            [Some(noun), noun.owner.as_deref()]
                .into_iter()
                .flatten()
                .any(|noun| noun.is(Class::Weapon) || noun.is(Class::Cause) || noun.is(Class::Combat))
        };
        let is_source = |object: &Object| {
            self.words.word(object.tokens.start) == "from" && matches!(object.noun.head, Head::Units { .. })
        };
        let is_opening =
            self.account.statements.is_empty() && self.account.focus.mentioned.is_empty() && clause.verb.is_none();
        if is_opening
            && matches!(&clause.subject[..], [noun] if is_blow(noun) && noun.stat.is_none() && !noun.is_party())
            && clause.objects.first().is_some_and(is_source)
        {
            clause.subject = vec![clause.objects.remove(0).noun];
            clause.verb = Some(Predicate::implied("attack", clause.tokens.start));
        }
    }

    /// Where ammunition is counted, "down to two bullets" is that count.
    fn count_ammo(&self, clause: &mut Clause) {
        let is_kept = self.state.units.iter().any(|unit| unit.stats.get("ammo").is_some());
        let is_level = clause.is(VerbKind::Reach);
        for noun in clause.subject.iter_mut().chain(clause.objects.iter_mut().map(|object| &mut object.noun)) {
            let is_rounds = ["bullet", "round", "shot", "shell", "arrow", "cartridge"]
                .contains(&self.head_word(noun).trim_end_matches('s'));
            if is_kept && is_rounds && noun.stat.is_none() && (is_level || matches!(noun.count, Some(Count::Now(_)))) {
                noun.stat = Some("ammo".into());
            }
        }
    }

    /// "a total of six casualties" is six casualties in all.
    fn unwrap_totals(&self, clause: &mut Clause) {
        for object in &mut clause.objects {
            let is_total = self.head_word(&object.noun) == "total";
            if let Some(figure) = object.noun.owner.take_if(|owner| is_total && owner.counts_harm()) {
                object.noun = *figure;
                clause.cues.push(Class::Total);
            }
        }
    }

    /// "that's one wound" and "there are only two left" say no more than their figures.
    fn unwrap_existence(&self, clause: &mut Clause) {
        let is_empty = clause.subject.iter().all(|noun| noun.head == Head::Pronoun(Class::It));
        let is_figure = |noun: &Noun| {
            let is_left = matches!(noun.count, Some(Count::Now(_)));
            noun.amount().is_some() && (noun.counts_harm() || is_left)
        };
        // Whatever unknown word follows "only 2 cultists left", it is no deed of theirs.
        clause.verb.take_if(|verb| {
            verb.senses.is_empty() && clause.subject.iter().any(|noun| matches!(noun.count, Some(Count::Now(_))))
        });
        // "Pegram had one base destroyed".
        let has_dead = clause
            .has_direct(|noun| noun.is(Class::Dead) && noun.count.is_some() && noun.core.end < noun.tokens.end)
            && clause.subject.iter().any(Noun::is_unit);
        clause.verb.take_if(|verb| has_dead && verb.has_lemma("have") && verb.mood == Mood::Fact);
        // "4 damage is done", "2 crits get through".
        let is_toll = matches!(&clause.subject[..], [noun] if is_figure(noun) && !noun.is_party() && !noun.is(Class::Member) && !noun.is(Class::Saves));
        let is_through = self.says(clause, &["through"])
            && clause.objects.is_empty()
            && clause.subject.iter().all(|noun| noun.is(Class::Damage) || noun.is(Class::Hits));
        let has_agent = clause.has_object(|object| object.follows(&[Class::By]) && object.noun.is_party());
        let is_mere = |verb: &mut Predicate| {
            verb.mood == Mood::Fact
                && (is_through
                    || verb.has_copula
                        && !verb.is_any(&[VerbKind::Save, VerbKind::Heal, VerbKind::Clear])
                        && verb.is_any(&[VerbKind::Deal, VerbKind::Take]))
        };
        clause.verb.take_if(|verb| is_toll && !has_agent && is_mere(verb));
        let exists = clause.is(VerbKind::Be) && clause.mood() == Mood::Fact;
        // "it was a close fight, with two dead apiece".
        if exists && is_empty && clause.has_object(|object| object.follows(&[Class::With]) && is_figure(&object.noun)) {
            clause.take(|object| object.noun.amount().is_none() || object.noun.is(Class::Combat));
            clause.objects.iter_mut().for_each(|object| object.preposition = None);
        }
        if exists && self.verb_word(clause).starts_with("remain") {
            for noun in clause.objects.iter_mut().map(|object| &mut object.noun) {
                if let Some(Count::Exactly(left)) = noun.count.filter(|_| noun.counts_harm()) {
                    noun.count = Some(Count::Now(left));
                }
            }
        }
        let is_impersonal = !clause.subject.is_empty() || self.says(clause, &["there"]);
        if exists && is_empty && is_impersonal && clause.has_direct(is_figure) {
            (clause.verb, clause.subject) = (None, Vec::new());
            clause.cues.extend(self.says(clause, &["that"]).then_some(Class::Total));
        }
    }

    /// "Fire from the pillbox costs Charlie two" is the pillbox's doing.
    fn credit_the_source(&self, clause: &mut Clause) {
        let is_blow = |noun: &Noun| {
            noun.count.is_none()
                && !noun.is_party()
                && noun.owner.is_none()
                && noun.head == Head::Common
                && ![Class::Group, Class::Ground].iter().any(|class| noun.is(*class))
        };
        let verb = clause.verb.as_ref().map_or(usize::MAX, |verb| verb.tokens.start);
        let is_source = |object: &Object| {
            object.follows(&[Class::From, Class::By])
                && (object.noun.is_unit() || object.noun.owner.as_deref().is_some_and(Noun::is_unit))
                && object.tokens.end <= verb
        };
        let is_aimed = clause.objects.iter().any(|object| object.noun.is_unit() && !is_source(object));
        let place = clause
            .objects
            .iter()
            .position(is_source)
            .filter(|_| is_aimed && matches!(&clause.subject[..], [noun] if is_blow(noun)));
        if let Some(place) = place {
            clause.subject = vec![clause.objects.remove(place).noun];
        }
    }

    /// "leaving two dead" and "I'm down to two marksmen" say no more than their figures.
    fn unwrap_leaving(&self, clause: &mut Clause) {
        let is_mine = clause.subject.iter().all(|noun| matches!(noun.head, Head::Player | Head::Side { .. }));
        let Some(object) = clause.objects.iter_mut().find(|object| object.is_direct()) else { return };
        let is_left = object.noun.is_unit() && matches!(object.noun.count, Some(Count::Now(_)));
        if is_mine
            && is_left
            && clause
                .verb
                .take_if(|verb| verb.mood == Mood::Fact && verb.is_any(&[VerbKind::Have, VerbKind::Gain]))
                .is_some()
        {
            clause.subject.clear();
        }
        let (Some(verb), Some(Count::Exactly(count))) = (&clause.verb, object.noun.count) else { return };
        if verb.has_lemma("leave") && object.noun.is(Class::Dead) && verb.mood == Mood::Fact {
            if object.noun.has(Class::Its) {
                clause.cues.push(Class::Themselves);
            }
            clause.verb = None;
        } else if verb.is(VerbKind::Reach) && verb.has_form(Form::State) && is_mine && object.noun.is_unit() {
            object.noun.count = Some(Count::Now(count));
            (clause.verb, clause.subject) = (None, Vec::new());
        }
    }

    /// "Whitecoats now 19 figures" and "Sarge on 3 wounds" say what is left.
    fn give_level(&self, clause: &mut Clause) {
        let is_told_now = clause.verb.is_none() && self.says(clause, &["now"]) && clause.nouns().count() == 1;
        let is_had = clause.is(VerbKind::Have) && clause.mood() == Mood::Fact;
        for object in clause
            .objects
            .iter_mut()
            .filter(|object| is_told_now && object.noun.stat.is_some() && object.follows(&[Class::At]))
        {
            object.preposition = None;
        }
        for noun in clause.subject.iter_mut().chain(clause.objects.iter_mut().map(|object| &mut object.noun)) {
            let is_spare =
                noun.stat.as_ref().is_some_and(|stat| !self.state.strength_stats().any(|own| own == stat.as_str()))
                    && !noun.is(Class::Damage)
                    && !noun.is(Class::Health)
                    && !noun.is(Class::Member);
            match noun.amount().filter(|_| is_spare && !noun.has(Class::More)) {
                Some(Count::Exactly(level)) if is_told_now && noun.count.is_some() || is_had && noun.has(Class::No) => {
                    noun.count = Some(Count::Now(level))
                }
                _ => {}
            }
        }
        let is_named = clause.verb.is_none() && !clause.subject.is_empty() && clause.subject.iter().all(Noun::is_unit);
        let [object] = &mut clause.objects[..] else { return };
        let (noun, before) = (&mut object.noun, self.words.word(object.tokens.start.saturating_sub(1)));
        let is_strength =
            [Class::Member, Class::Health, Class::Wounds, Class::Troops].iter().any(|class| noun.is(*class));
        let is_whole_line = clause.tokens.start == 0
            && object.tokens.end == self.words.len()
            && ["on", "at"].contains(&self.words.word(object.tokens.start))
            && self.account.statements.is_empty()
            && matches!(noun.count, Some(Count::Exactly(..100)));
        let is_now = (before == "now" || is_whole_line) && (is_strength || noun.is_bare_number())
            || object.preposition == Some(Class::At) && (is_strength || noun.stat.is_some())
            || object.preposition == Some(Class::To) && noun.stat.is_some();
        let full = clause.subject.first().and_then(|subject| match &subject.head {
            Head::Units { ids, .. } => full_strength(self.state.unit(ids.first()?)?, self.state),
            _ => None,
        });
        // "Trawler 10/14".
        if let Head::Pair { first, second, mark: '/' } = noun.head
            && is_named
            && full == Some(second)
            && self.account.focus.deed.is_none()
        {
            (noun.head, noun.count, object.preposition) = (Head::Elided, Some(Count::Now(first)), None);
        }
        if let (Some(Count::Exactly(level) | Count::Now(level)), true) =
            (noun.count, is_named && is_now && !noun.is_party())
        {
            (noun.count, object.preposition) = (Some(Count::Now(level)), None);
        }
    }

    /// "A firefight between Able and the Grenadiers" is their deed.
    fn pit_together(&self, clause: &mut Clause) {
        let is_between = |object: &Object| object.follows(&[Class::Where]) && object.noun.is_unit();
        let is_fight = matches!(&clause.subject[..], [noun] if noun.is(Class::Combat) || noun.is(Class::Weapon) || noun.is(Class::Cause));
        let is_said = clause.verb.as_ref().is_none_or(|verb| !verb.counts() && !verb.is(VerbKind::Kill));
        if is_fight
            && is_said
            && self.says(clause, &["between"])
            && clause.objects.iter().filter(|object| is_between(object)).count() == 2
        {
            clause.subject = clause.take(is_between);
            clause.take(|object| object.noun.count.is_none());
            clause.verb = Some(Predicate::implied("fight", clause.tokens.start));
            clause.cues.push(Class::EachOther);
        }
    }

    /// To ride "into the flank of the Guards" is to ride into the Guards.
    fn aim_at_owner(&self, clause: &mut Clause) {
        for object in clause.objects.iter_mut().filter(|object| self.words.word(object.tokens.start) == "into") {
            let is_face = FACES.contains(&self.head_word(&object.noun));
            if let Some(owner) = object.noun.owner.take_if(|owner| is_face && owner.is_unit()) {
                object.noun = *owner;
            }
        }
        for noun in clause
            .subject
            .iter_mut()
            .filter(|_| clause.verb.as_ref().is_some_and(|verb| verb.has_copula && verb.is(VerbKind::Fight)))
        {
            let is_face = FACES.contains(&self.head_word(noun));
            if let Some(owner) = noun.owner.take_if(|owner| is_face && owner.is_unit()) {
                *noun = *owner;
            }
        }
    }

    /// Some verbs mean a plainer one, with the right subject or object.
    fn plain_verb(&self, clause: &mut Clause) {
        let is_gone = |object: &Object| object.is_direct() && object.noun.is_unit() && object.noun.has(Class::No);
        if clause.is(VerbKind::Be)
            && self.says(clause, &["more", "left"])
            && clause.subject.is_empty()
            && clause.has_object(is_gone)
        {
            clause.subject =
                clause.take(is_gone).into_iter().map(|noun| Noun { marks: Default::default(), ..noun }).collect();
            clause.verb.iter_mut().for_each(|verb| verb.mean("destroyed"));
        }
        let is_one =
            |noun: &Noun| matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(|id| self.is_one_body(id)));
        let is_felled = self.verb_word(clause) == "defeated"
            && !clause.subject.is_empty()
            && clause.subject.iter().all(is_one)
            && !clause.has_direct(|_| true);
        let is_counted = clause.has_direct(|noun| {
            noun.is_unit() && noun.count.is_some()
                || noun.has(Class::Indefinite)
                    && matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(|id| self.is_body_of_men(id)))
                || (noun.is_unit() || noun.head == Head::Elided)
                    && self.words.joined(noun.tokens.clone()).contains("last")
        });
        let is_beaten = clause.has_direct(|noun| matches!(noun.head, Head::Pronoun(_)) && noun.count.is_none())
            && clause.subject.is_empty()
            && self.has_told;
        let is_running = self.own_changes().any(|change| {
            change
                .tags
                .iter()
                .any(|(tag, on)| *on && ["routed", "routing", "broken", "fleeing"].contains(&tag.as_str()))
        });
        let has_goal = clause.has_object(|object| {
            !object.is_direct()
                && !object.follows(&[Class::From])
                && !object.noun.is_unit()
                && !object.noun.is(Class::Cause)
        }) || !clause.particles.is_empty() && !clause.objects.is_empty();
        let is_foe = |noun: &Noun| match (&noun.head, clause.subject.first().map(|own| &own.head)) {
            (Head::Units { ids, .. }, Some(Head::Units { ids: own, .. })) => {
                !ids.iter().any(|id| own.iter().any(|own| self.are_friends(id, own)))
            }
            (_, own) => own.is_none() && self.current_deed().is_some_and(|deed| deed.kind.is_attack()),
        };
        let is_shooting = clause.has_direct(is_foe) && !clause.has(Class::Back);
        let is_fired = clause.has_direct(|noun| {
            noun.is(Class::Weapon) && noun.stat.is_none()
                || noun.is_bare_number() && self.verb_word(clause).starts_with("drop")
        }) && clause.has_object(|object| object.follows(&[Class::At]) && object.noun.is_unit());
        let Some(verb) = clause.verb.as_mut() else { return };
        let is_any = |lemmas: &[&str]| lemmas.iter().any(|lemma| verb.has_lemma(lemma));
        let is_smashed = clause.objects.iter().any(|object| self.words.joined(object.tokens.clone()) == "to pieces");
        let is_counted_up = clause
            .subject
            .iter()
            .any(|noun| noun.count.is_some() || noun.is(Class::Member) && noun.has(Class::Indefinite));
        let is_of_stat = clause.subject.iter().any(|noun| noun.stat.is_some() && noun.count.is_none());
        let is_bare = clause
            .objects
            .iter()
            .all(|object| object.noun.count.is_none() && !matches!(object.noun.head, Head::Pair { .. }));
        let is_of_units =
            !clause.subject.is_empty() && clause.subject.iter().all(|noun| matches!(noun.head, Head::Units { .. }));
        let are_more =
            clause.subject.iter().any(|noun| noun.is_unit() && noun.count.is_some() && noun.has(Class::More));
        let is_last = clause.objects.is_empty()
            && clause.particles.is_empty()
            && clause
                .subject
                .iter()
                .any(|noun| noun.is_unit() && self.words.joined(noun.tokens.clone()).contains("last"));
        if is_felled {
            verb.mean("killed");
        } else if is_last && is_any(&["fall", "drop", "burn", "go"]) {
            verb.mean("dies");
        } else if are_more && verb.is(VerbKind::Arrive) && !verb.is(VerbKind::Heal) {
            verb.mean("regain");
            clause.objects.retain(|object| object.noun.count.is_some());
        } else if verb.has_lemma("be down") && is_of_units && is_bare && !is_counted_up {
            (verb.senses, verb.has_copula) =
                (lexicon().verbs("down").filter(|(verb, _)| verb.kind == VerbKind::Inflict).collect(), true);
        } else if verb.is(VerbKind::Recover) && !verb.is(VerbKind::Heal) && is_counted_up && verb.has_form(Form::State)
            || verb.has_lemma("rally off") && clause.objects.iter().any(|object| object.noun.is(Class::Dead))
        {
            verb.mean("regain");
        } else if let [level] = &mut clause.objects[..]
            && is_of_stat
            && level.preposition == Some(Class::To)
            && level.noun.is_bare_number()
            && !verb.is(VerbKind::Reach)
        {
            verb.mean("rises to");
            level.preposition = None;
        } else if is_smashed && verb.is(VerbKind::Hit) {
            verb.mean(if verb.can_be_passive() { "destroyed" } else { "destroys" });
        } else if verb.has_lemma("pop") && clause.cues.contains(&Class::Back) && self.account.focus.targets.is_empty() {
            verb.mean("put back");
        } else if verb.has_lemma("rip") && clause.subject.is_empty() && clause.objects.is_empty() && self.has_told {
            clause.verb = None;
        } else if is_counted && (is_any(&["get", "pick up"]) && is_shooting || is_any(&["claim"])) {
            verb.mean("kill");
        } else if verb.has_lemma("take off")
            && verb.has_copula
            && clause.objects.is_empty()
            && clause.subject.iter().all(Noun::is_unit)
            && (is_running || is_of_units)
        {
            verb.mean("removed");
        } else if is_beaten && (verb.has_lemma("take off") || verb.has_lemma("pick up") && is_running) {
            verb.mean("remove");
        } else if is_running && clause.objects.is_empty() && is_any(&["come off", "go off"]) {
            verb.mean("flee the table");
        } else if has_goal && is_any(&["leg it", "bolt"]) && !clause.cues.contains(&Class::OffTable) {
            verb.mean("run");
        } else if is_any(&["drop", "put"]) && is_fired {
            verb.mean("fire");
        } else if verb.is(VerbKind::Lose) && verb.can_be_passive() && is_counted_up && verb.has_copula {
            verb.mean("killed");
        } else if is_counted && is_any(&["take off", "cross off", "mark off"]) {
            verb.mean("kill");
        } else if is_any(&["take it", "nick it"]) && !self.account.focus.ground.is_empty() {
            verb.mean("seize");
        }
    }

    /// Where pins are counted, "pin" and "a second pin" are each one more.
    fn count_one(&self, clause: &mut Clause) {
        let is_counter = |at: usize| {
            let is_harm = |stat: &Id| {
                self.state
                    .units
                    .iter()
                    .any(|unit| self.state.is_harm(unit, stat) && self.state.strength_stat(unit) != Some(stat))
            };
            self.words.stat(at).is_some_and(is_harm) && !self.words.word(at).ends_with('s')
        };
        let is_alone = clause.subject.is_empty() && clause.objects.is_empty() && !self.account.focus.targets.is_empty();
        if let Some(verb) = clause.verb.take_if(|verb| {
            is_alone && verb.mood == Mood::Fact && verb.tokens.len() == 1 && is_counter(verb.tokens.start)
        }) {
            let stat = self.words.stat(verb.tokens.start).cloned();
            clause.subject.push(Noun {
                tokens: verb.tokens.clone(),
                core: verb.tokens,
                head: Head::Common,
                stat,
                ..Noun::at(0)
            });
        }
        // "a kill, medal for the Allies".
        let is_awarded = clause.verb.is_none()
            && clause.has_object(|object| {
                matches!(object.noun.head, Head::Side { .. }) && object.follows(&[Class::For, Class::To])
            });
        for noun in clause.subject.iter_mut().filter(|noun| {
            is_awarded
                && noun.amount().is_none()
                && !self.head_word(noun).ends_with('s')
                && (noun.is(Class::VictoryPoints) || noun.is(Class::Points))
        }) {
            noun.count = Some(Count::Exactly(1));
        }
        let is_placed = (clause.nouns().count() == 2 || clause.has(Class::Each))
            && clause.has_object(|object| object.noun.is_unit() && object.follows(&[Class::At, Class::For]));
        let is_bare = clause.verb.is_none()
            && (is_placed || !self.account.focus.targets.is_empty() && clause.nouns().count() == 1);
        for noun in clause.subject.iter_mut().chain(clause.objects.iter_mut().map(|object| &mut object.noun)) {
            if noun.amount().is_none()
                && noun.stat.is_some()
                && (noun.ordinal.is_some() || is_bare && is_counter(noun.core.end - 1))
            {
                noun.count = Some(Count::Exactly(1));
            }
        }
    }

    /// A battery's guns are the battery, and not a part of it.
    fn man_the_guns(&self, clause: &mut Clause) {
        let is_battery =
            |id: &Id| self.state.unit(id).is_some_and(|unit| self.state.kind_of(unit) == Some(UnitKind::Gun));
        if !clause.is(VerbKind::Kill) || !matches!(&self.account.focus.targets[..], [target] if is_battery(target)) {
            return;
        }
        for noun in clause.subject.iter_mut().chain(clause.objects.iter_mut().map(|object| &mut object.noun)) {
            if noun.head == Head::Common && noun.owner.is_none() && ["gun", "guns"].contains(&self.head_word(noun)) {
                noun.classes =
                    [if noun.amount().is_some() { Class::Member } else { Class::Group }].into_iter().collect();
            }
        }
    }

    /// "A shaken marker goes on the Knights".
    fn place_marker(&self, clause: &mut Clause) {
        let is_marker = matches!(&clause.subject[..], [noun] if self.is_marker(noun) && noun.count.is_none());
        let is_placed = clause.is_any(&[VerbKind::Move, VerbKind::Deal]) && clause.mood() == Mood::Fact;
        if is_marker
            && is_placed
            && clause.has_object(|object| object.noun.is_unit() && object.follows(&[Class::At, Class::To]))
        {
            clause.verb = None;
        }
    }

    /// "Here comes the StuG" has its subject last.
    fn turn_about(&self, clause: &mut Clause) {
        let Some(verb) = clause.verb.as_ref().filter(|_| clause.subject.is_empty()) else { return };
        let is_fronted = verb.tokens.start > clause.tokens.start
            && ["here", "in", "on", "up", "off", "out", "forward"].contains(&self.words.word(verb.tokens.start - 1));
        if is_fronted && verb.is(VerbKind::Move) {
            clause.subject = clause.take(|object| object.is_direct() && object.noun.is_unit());
        }
    }

    /// "I charge with the knights" and "the Germans move the Tiger up" are those units' deeds.
    fn let_units_act(&mut self, clause: &mut Clause) {
        let Some(verb) = clause.verb.clone() else { return };
        let is_named = |object: &Object| matches!(object.noun.head, Head::Units { .. }) && object.noun.count.is_none();
        let is_theirs =
            |object: &Object| is_named(object) && ["his", "her"].contains(&self.words.word(object.noun.tokens.start));
        let is_person =
            |noun: &Noun| noun.head == Head::Stranger || noun.head == Head::Common && noun.classes.is_empty();
        let is_leading = ["bring", "send", "move", "activate", "pull"].iter().any(|lemma| verb.has_lemma(lemma))
            && clause.has_direct(|noun| noun.is_unit());
        let is_aiming = [None, Some(Class::At)]
            .iter()
            .all(|preposition| clause.has_object(|object| is_named(object) && object.preposition == *preposition));
        let is_commander = |noun: &Noun| {
            matches!(noun.head, Head::Player | Head::Side { .. })
                || is_person(noun) && noun.marks.is_empty() && (clause.has_object(is_theirs) || is_leading)
                || noun.head == Head::Pronoun(Class::He) && is_aiming && self.account.focus.mentioned.is_empty()
        };
        let is_commanded = match &clause.subject[..] {
            [] => {
                !self.account.focus.subject.is_on_table() && clause.link != Link::Purpose && !verb.has_form(Form::State)
            }
            subject => subject.iter().all(is_commander),
        };
        if !is_commanded {
            return;
        }
        let has_target = clause.has_object(|object| is_named(object) && object.follows(&[Class::At]));
        let is_led = ["activate", "bring", "send", "take", "pull", "order"].iter().any(|lemma| verb.has_lemma(lemma));
        let is_moved = verb.is(VerbKind::Move) && !verb.is_any(&[VerbKind::Fight, VerbKind::Kill])
            || is_led
                && !clause.has(Class::OffTable)
                && clause.objects.iter().all(|object| object.noun.count.is_none());
        let is_sent =
            (is_led || verb.has_lemma("send in")) && clause.has_object(|object| is_named(object) && object.is_direct());

        let mut units = clause.take(|object| is_named(object) && object.follows(&[Class::With]) && !is_sent);
        if units.is_empty() && has_target && verb.is(VerbKind::Shoot) {
            units = clause.take(|object| is_named(object) && object.follows(&[Class::From, Class::By]));
        }
        if units.is_empty() && (is_moved || has_target || is_sent && verb.has_lemma("send in")) {
            units = clause.take(|object| is_named(object) && object.is_direct());
            if let Some(verb) =
                clause.verb.as_mut().filter(|verb| !units.is_empty() && is_led && !verb.is(VerbKind::Act))
            {
                verb.mean("move");
            }
        }
        // "I lost three figures from the Highlanders".
        if units.is_empty()
            && verb.is(VerbKind::Lose)
            && clause.has_direct(|noun| noun.count.is_some() && !noun.is_party())
        {
            let home = clause
                .objects
                .iter()
                .position(|object| is_named(object) && object.follows(&[Class::From, Class::Where]));
            units.extend(home.map(|place| clause.objects.remove(place).noun));
        }
        if !units.is_empty() {
            clause.subject = units;
        }
    }
}

/// "nobody runs away", "none of them wound" and "is pinned no longer" deny their verbs.
fn deny(clause: &mut Clause) {
    let has_nobody = clause.subject.first().is_some_and(|noun| {
        noun.has(Class::No) && (!noun.is(Class::Army) || clause.is_any(&[VerbKind::Lose, VerbKind::Take]))
    });
    let is_denied_late = clause.has(Class::Not) && clause.objects.is_empty();
    let is_ground_verb = clause.is(VerbKind::Hold);
    if let Some(verb) = clause.verb.as_mut().filter(|verb| verb.mood == Mood::Fact && !is_ground_verb) {
        if has_nobody && !verb.is(VerbKind::Save) && !verb.is(VerbKind::Win) {
            verb.mood = Mood::Failed;
            clause.subject.clear();
        } else if is_denied_late {
            verb.mood = Mood::Denied;
            clause.cues.retain(|cue| *cue != Class::Not);
        }
    }
}
