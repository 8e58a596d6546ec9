//! Makes the one who acts the subject of its clause, however the sentence has it.

use super::Scene;
use crate::english::syntax::{Clause, Head, Kind, Link, Mood, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, VerbKind};

const FACES: [&str; 6] = ["flank", "rear", "front", "side", "back", "midst"];

impl Scene<'_> {
    /// "one base was lost by the Gauls" and "Edward's killed Somerset" are no unit's passive.
    pub(super) fn make_active(&self, clause: &mut Clause) {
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

    /// "Here comes the StuG" has its subject last.
    pub(super) fn turn_about(&self, clause: &mut Clause) {
        let Some(verb) = clause.verb.as_ref().filter(|_| clause.subject.is_empty()) else { return };
        let is_fronted = verb.tokens.start > clause.tokens.start
            && ["here", "in", "on", "up", "off", "out", "forward"].contains(&self.words.word(verb.tokens.start - 1));
        if is_fronted && verb.is(VerbKind::Move) {
            clause.subject = clause.take(|object| object.is_direct() && object.noun.is_unit());
        }
    }

    /// "I charge with the knights" and "the Germans move the Tiger up" are those units' deeds.
    pub(super) fn let_units_act(&mut self, clause: &mut Clause) {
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
        if !is_commanded || verb.mood == Mood::Denied && !clause.subject.is_empty() {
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
        let is_headline = clause.subject.is_empty() && verb.tokens.start == 0 && verb.has_form(Form::Base);
        if units.is_empty() && (has_target || is_headline) && verb.is(VerbKind::Shoot) {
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

    /// To place a unit somewhere is to deploy it there.
    pub(super) fn deploy(&self, clause: &mut Clause) {
        let is_placing =
            |verb: &&mut Predicate| ["place", "put", "set up", "position"].iter().any(|lemma| verb.has_lemma(lemma));
        let [unit, place] = &clause.objects[..] else { return };
        let is_deployment = clause.subject.iter().all(|noun| noun.head == Head::Player)
            && unit.is_direct()
            && matches!(unit.noun.head, Head::Units { .. })
            && unit.noun.count.is_none()
            && !place.is_direct()
            && place.noun.is(Class::Ground);
        if let Some(verb) = clause.verb.as_mut().filter(is_placing).filter(|_| is_deployment) {
            verb.mean("deploy");
        }
    }

    /// To lead the Fyrd against the Bondi is for the Fyrd to attack them.
    pub(super) fn lead_against(&self, clause: &mut Clause) {
        let is_led = clause.verb.as_ref().is_some_and(|verb| verb.has_lemma("lead") && !verb.has_copula)
            && clause.subject.iter().all(Noun::is_unit);
        if let [led, .., foe] = &clause.objects[..]
            && is_led
            && led.is_direct()
            && led.noun.is_unit()
            && foe.noun.is_unit()
            && foe.follows(&[Class::At])
        {
            clause.subject.insert(0, clause.objects.remove(0).noun);
            clause.verb.iter_mut().for_each(|verb| verb.mean("attack"));
        }
    }

    /// "Fire from the pillbox costs Charlie two" is the pillbox's doing.
    pub(super) fn credit_the_source(&self, clause: &mut Clause) {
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
        // In "a volley from the Guards kills two", they are not the two.
        let is_aimed = clause.objects.iter().any(|object| object.noun.is_unit() && !is_source(object))
            || clause.is_any(&[VerbKind::Kill, VerbKind::Wound, VerbKind::Deal])
                && clause.has_direct(|noun| noun.amount().is_some());
        let place = clause
            .objects
            .iter()
            .position(is_source)
            .filter(|_| is_aimed && matches!(&clause.subject[..], [noun] if is_blow(noun)));
        if let Some(place) = place {
            clause.subject = vec![clause.objects.remove(place).noun];
        }
    }

    /// "a broadside from the Sirius" and "a hail of stones from the Slingers" are attacks.
    pub(super) fn attack_from(&self, clause: &mut Clause) {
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

    /// To take a volley from Davis is to be attacked by Davis.
    pub(super) fn come_under_fire(&self, clause: &mut Clause) {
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

    /// "A firefight between Able and the Grenadiers" is their deed.
    pub(super) fn pit_together(&self, clause: &mut Clause) {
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
    pub(super) fn aim_at_owner(&self, clause: &mut Clause) {
        for object in clause.objects.iter_mut().filter(|object| self.words.word(object.tokens.start) == "into") {
            let is_face = FACES.contains(&self.head_word(&object.noun));
            if let Some(owner) = object.noun.owner.take_if(|owner| is_face && owner.is_unit()) {
                object.noun = *owner;
            }
        }
        // "puts an arrow in Gisborne".
        let is_armed = clause.has_direct(|noun| noun.is(Class::Weapon));
        let is_put = clause.verb.as_ref().is_some_and(|verb| verb.has_lemma("put"));
        for object in clause.objects.iter_mut().filter(|object| {
            is_armed
                && (object.noun.is_unit()
                    || object.noun.is(Class::Part) && object.noun.owner.as_deref().is_some_and(Noun::is_unit))
                && (["in", "among", "amongst"].contains(&self.words.word(object.tokens.start))
                    || is_put && ["through", "between"].contains(&self.words.word(object.tokens.start)))
        }) {
            object.preposition = Some(Class::At);
        }
        // "takes 5 off the jeep's health".
        if let [figure, source] = &mut clause.objects[..]
            && figure.noun.is_bare_number()
            && source.noun.stat.is_some()
            && self.words.word(source.tokens.start) == "off"
            && let Some(owner) = source.noun.owner.take_if(|owner| owner.is_unit())
        {
            (figure.noun.head, figure.noun.stat, figure.noun.classes) =
                (Head::Common, source.noun.stat.take(), source.noun.classes.clone());
            source.noun = *owner;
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
}
