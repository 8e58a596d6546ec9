//! Some verbs mean a plainer one, with the right subject or object: to "get" two of the enemy is to kill them.

use super::Scene;
use crate::english::statement::Fact;
use crate::english::syntax::{Clause, Head, Noun, Object, Predicate};
use crate::lexicon::singular;
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::text::Id;

const RUNNING: [&str; 5] = ["shattered", "routed", "routing", "broken", "fleeing"];

fn is_any(verb: &Predicate, lemmas: &[&str]) -> bool {
    lemmas.iter().any(|lemma| verb.has_lemma(lemma))
}

fn is_named(noun: &Noun) -> bool {
    matches!(noun.head, Head::Units { .. })
}

fn has_counted_subject(clause: &Clause) -> bool {
    clause.subject.iter().any(|noun| noun.count.is_some() || noun.is(Class::Member) && noun.has(Class::Indefinite))
}

impl Scene<'_> {
    pub(super) fn plain_verb(&self, clause: &mut Clause) {
        self.none_left(clause);
        let Some(mut verb) = clause.verb.take() else { return };
        let is_all_down = verb.has_lemma("be down")
            && !clause.subject.is_empty()
            && clause.subject.iter().all(is_named)
            && !has_counted_subject(clause)
            && clause
                .objects
                .iter()
                .all(|object| object.noun.count.is_none() && !matches!(object.noun.head, Head::Pair { .. }));
        if is_all_down {
            (verb.senses, verb.has_copula) =
                (lexicon().verbs("down").filter(|(verb, _)| verb.kind == VerbKind::Inflict).collect(), true);
        } else if verb.has_lemma("rip") && clause.subject.is_empty() && clause.objects.is_empty() && self.has_told {
            // A farewell to what has just been killed.
            return;
        } else if let Some(plain) = self
            .as_an_end(clause, &verb)
            .or_else(|| self.as_a_blow(clause, &verb))
            .or_else(|| self.as_a_gain(clause, &verb))
            .or_else(|| self.as_a_move(clause, &verb))
        {
            verb.mean(plain);
        }
        clause.verb = Some(verb);
    }

    /// "There are no Dryads left".
    fn none_left(&self, clause: &mut Clause) {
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
    }

    pub(super) fn is_running(&self) -> bool {
        self.own_changes().flat_map(|change| &change.tags).any(|(tag, on)| *on && RUNNING.contains(&tag.as_str()))
    }

    fn says_last(&self, noun: &Noun) -> bool {
        self.words.joined(noun.tokens.clone()).contains("last")
    }

    /// The subject's own end: "the last rat falls", "they rout and come off".
    fn as_an_end(&self, clause: &Clause, verb: &Predicate) -> Option<&'static str> {
        let is_one =
            |noun: &Noun| matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(|id| self.is_one_body(id)));
        let are = |wanted: &dyn Fn(&Noun) -> bool| !clause.subject.is_empty() && clause.subject.iter().all(wanted);
        let is_bare = clause.objects.is_empty();
        let is_last = clause.objects.iter().all(|object| {
            !object.is_direct() && ["beside", "by", "near", "in", "to"].contains(&self.words.word(object.tokens.start))
        }) && clause.particles.is_empty()
            && clause.subject.iter().any(|noun| noun.is_unit() && self.says_last(noun));
        let is_taken_off =
            verb.has_lemma("take off") && verb.has_copula && is_bare && clause.subject.iter().all(Noun::is_unit);
        match () {
            () if self.words.word(verb.tokens.start) == "defeated" && are(&is_one) && !clause.has_direct(|_| true) => {
                Some("killed")
            }
            () if is_last
                && (is_any(verb, &["fall", "drop", "burn", "shatter"]) || is_bare && verb.has_lemma("go")) =>
            {
                Some("dies")
            }
            () if is_bare
                && clause.has(Class::Themselves)
                && has_counted_subject(clause)
                && (verb.is_lethal() || verb.is(VerbKind::Kill)) =>
            {
                Some("dies")
            }
            () if self.is_slain(clause, verb) => Some("killed"),
            () if is_taken_off && (self.is_running() || are(&is_named)) => Some("removed"),
            () if is_bare && is_any(verb, &["come off", "go off"]) && self.is_running() => Some("flee the table"),
            () if verb.is(VerbKind::Lose)
                && verb.can_be_passive()
                && verb.has_copula
                && has_counted_subject(clause) =>
            {
                Some("killed")
            }
            () => None,
        }
    }

    /// What is done to the object: "gets two of them", "sweeps them from the table".
    fn as_a_blow(&self, clause: &mut Clause, verb: &Predicate) -> Option<&'static str> {
        let is_one_of_many = |noun: &Noun| {
            noun.has(Class::Indefinite)
                && matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(|id| self.is_body_of_men(id)))
        };
        let is_counted = clause.has_direct(|noun| {
            noun.is_unit() && noun.count.is_some()
                || is_one_of_many(noun)
                || (noun.is_unit() || noun.head == Head::Elided) && self.says_last(noun)
        });
        let is_foe = |noun: &Noun| match (&noun.head, clause.subject.first().map(|own| &own.head)) {
            (Head::Units { ids, .. }, Some(Head::Units { ids: own, .. })) => {
                !ids.iter().any(|id| own.iter().any(|own| self.are_friends(id, own)))
            }
            (_, own) => own.is_none() && self.current_deed().is_some_and(|deed| deed.kind.is_attack()),
        };
        let is_shooting = clause.has_direct(is_foe) && !clause.has(Class::Back);
        let has_no_strength =
            |id: &Id| self.state.unit(id).is_some_and(|unit| self.state.strength_stat(unit).is_none());
        let is_whole = matches!(&clause.objects[..], [object] if object.is_direct() && object.tokens.end == clause.tokens.end && matches!(&object.noun.head, Head::Units { ids, .. } if ids.iter().all(has_no_strength)))
            && clause.tokens.end == self.words.len();
        let is_sequel = clause.has_direct(|noun| matches!(noun.head, Head::Pronoun(_)) && noun.count.is_none())
            && clause.subject.is_empty()
            && self.has_told;
        let is_shot = |noun: &Noun| {
            noun.is(Class::Weapon) && noun.stat.is_none() || noun.is_bare_number() && verb.has_lemma("drop")
        };
        let is_aimed = clause.has_object(|object| object.follows(&[Class::At]) && object.noun.is_unit());
        let is_fired = is_aimed && clause.has_direct(is_shot);
        // "boarded and took her".
        let is_prize =
            is_sequel && clause.objects.len() == 1 && self.current_deed().is_some_and(|deed| deed.verb == "board");
        // "drops a round on the farm", "pours in another broadside".
        let is_barrage = !verb.is_any(&super::attacks::ATTACKS)
            && !verb.has_copula
            && clause.has_object(|object| {
                let word = singular(self.head_word(&object.noun));
                let is_sent =
                    is_any(verb, &["drop", "put", "land"]) && clause.has_object(|object| object.follows(&[Class::At]));
                is_shot(&object.noun)
                    && lexicon().family("gunfire").contains(&word)
                    && (is_sent || is_any(verb, &["pour", "send", "deliver", "give", "let"]))
            });
        let is_shot_off = (is_any(verb, &["blow", "shoot", "tear", "rip", "knock"])
            && self.says(clause, &["off", "away"])
            || is_any(verb, &["blow off", "shoot off"]))
            && clause.has_direct(|noun| noun.is(Class::Part) && noun.count.is_none() && self.head_word(noun) != "head");
        let is_last = !verb.has_copula
            && clause.has_direct(|noun| {
                (noun.is_unit() || noun.head == Head::Elided)
                    && self.says_last(noun)
                    && (!self.head_word(noun).ends_with('s') || noun.has(Class::Remnant))
            });
        let is_smashed = clause.has_object(|object| self.words.joined(object.tokens.clone()) == "to pieces");
        match () {
            () if verb.has_lemma("sweep") && clause.has(Class::OffTable) && clause.has_direct(Noun::is_unit) => {
                clause.cues.retain(|cue| *cue != Class::OffTable);
                Some("destroys")
            }
            () if is_smashed && verb.is_any(&[VerbKind::Hit, VerbKind::Shoot]) => {
                Some(if verb.can_be_passive() { "destroyed" } else { "destroys" })
            }
            () if is_counted && is_shooting && is_any(verb, &["get", "pick up"]) => Some("kill"),
            () if verb.has_lemma("pick up")
                && is_shooting
                && clause.has_direct(Noun::is_bare_number)
                && self.is_after_attack_on_many(clause) =>
            {
                Some("kill")
            }
            () if is_whole && is_shooting && verb.has_lemma("get") && !verb.has_copula => Some("destroy"),
            () if verb.has_lemma("take")
                && is_shooting
                && clause.objects.iter().all(|object| !object.follows(&[Class::From]))
                && clause.has_direct(|noun| {
                    noun.count.is_some()
                        && noun.is(Class::Member)
                        && !noun.is(Class::Dead)
                        && noun.core.end == noun.tokens.end
                }) =>
            {
                Some("kill")
            }
            () if verb.has_lemma("eat")
                && clause.has_direct(|noun| noun.is_unit() || self.head_word(noun) == "crew") =>
            {
                Some("devour")
            }
            () if is_counted && is_any(verb, &["claim", "take off", "cross off", "mark off"]) => Some("kill"),
            () if is_sequel && (verb.has_lemma("take off") || verb.has_lemma("pick up") && self.is_running()) => {
                Some("remove")
            }
            () if verb.has_lemma("take") && is_prize => Some("capture"),
            () if verb.has_lemma("pour") && is_aimed && clause.has_direct(Noun::is_bare_number) => Some("pump"),
            () if is_fired && is_any(verb, &["drop", "put"]) => Some("fire"),
            () if is_barrage || verb.has_lemma("give") && is_shooting && self.says(clause, &["barrels"]) => {
                Some("fire")
            }
            () if verb.has_lemma("shoot") && self.says(clause, &["off"]) && clause.has_direct(Noun::is_bare_number) => {
                Some("kill")
            }
            () if is_shot_off => Some("knock out"),
            () if verb.is_lethal() && (is_last || self.is_fatal(clause, verb)) => Some("kill"),
            () if is_fired && is_any(verb, &["bury", "sink", "plant", "stick"]) => Some("strike"),
            () => None,
        }
    }

    /// Strength that comes back, and a stat's new level.
    fn as_a_gain(&self, clause: &mut Clause, verb: &Predicate) -> Option<&'static str> {
        let are_more =
            clause.subject.iter().any(|noun| noun.is_unit() && noun.count.is_some() && noun.has(Class::More));
        // "set the Widow's heat to four".
        if let [stat, level] = &clause.objects[..]
            && stat.is_direct()
            && stat.noun.stat.is_some()
            && stat.noun.count.is_none()
            && stat.noun.owner.is_some()
            && level.noun.is_bare_number()
            && self.words.word(level.noun.tokens.start - 1) == "to"
        {
            clause.subject = vec![clause.objects.remove(0).noun];
            clause.objects[0].preposition = None;
            return Some("rises to");
        }
        let is_of_stat = clause.subject.iter().any(|noun| noun.stat.is_some() && noun.count.is_none());
        let is_revived = verb.is(VerbKind::Recover) && verb.has_form(Form::State) && has_counted_subject(clause);
        if are_more && verb.is(VerbKind::Arrive) && !verb.is(VerbKind::Heal) {
            clause.objects.retain(|object| object.noun.count.is_some());
            return Some("regain");
        }
        if let [level] = &mut clause.objects[..]
            && is_of_stat
            && level.follows(&[Class::To])
            && level.noun.is_bare_number()
            && !verb.is(VerbKind::Reach)
        {
            level.preposition = None;
            return Some("rises to");
        }
        match () {
            () if is_revived && !verb.is(VerbKind::Heal) => Some("regain"),
            // "patches him up and takes two pins off him".
            () if verb.has_lemma("take")
                && self.says(clause, &["off"])
                && clause.has_direct(|noun| self.is_harm_stat(noun))
                && self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Heal) =>
            {
                Some("rally off")
            }
            () if verb.has_lemma("rally off") && clause.has_object(|object| object.noun.is(Class::Dead)) => {
                Some("regain")
            }
            () if verb.has_lemma("pop") && clause.has(Class::Back) && self.account.focus.targets.is_empty() => {
                Some("put back")
            }
            () => None,
        }
    }

    /// "legs it up the ladder" is no flight, and "takes it", said of ground, is no win.
    fn as_a_move(&self, clause: &Clause, verb: &Predicate) -> Option<&'static str> {
        let is_goal = |object: &Object| {
            !object.is_direct()
                && !object.follows(&[Class::From])
                && !object.noun.is_unit()
                && !object.noun.is(Class::Cause)
        };
        let has_goal = clause.has_object(is_goal) || !clause.particles.is_empty() && !clause.objects.is_empty();
        // In "Able charges Baker, repulsed", it is Able that goes back.
        let is_beaten = verb.is_of_family("rebuff") && verb.has_form(Form::Participle);
        let has_bounced = verb.has_lemma("bounce off") && self.current_deed().is_some_and(|deed| deed.verb == "charge");
        let is_rebuffed = (is_beaten || has_bounced)
            && clause.subject.is_empty()
            && clause.objects.is_empty()
            && self.current_deed().is_some_and(|deed| deed.kind.is_attack());
        match () {
            () if is_rebuffed => Some("fall back"),
            () if has_goal && is_any(verb, &["leg it", "bolt"]) && !clause.has(Class::OffTable) => Some("run"),
            () if verb.has_lemma("break")
                && [
                    "through",
                    "open",
                    "down",
                    "left",
                    "right",
                    "hard",
                    "low",
                    "high",
                    "for",
                    "towards",
                    "north",
                    "south",
                    "east",
                    "west",
                    "port",
                    "starboard",
                ]
                .contains(&self.words.word(verb.tokens.end)) =>
            {
                Some("veer")
            }
            () if verb.has_lemma("run")
                && clause.objects.is_empty()
                && clause.particles.is_empty()
                && clause.subject.is_empty()
                && (self.is_running()
                    || self.own_facts().any(|fact| matches!(fact, Fact::Test { passed: false, .. }))) =>
            {
                Some("flee")
            }
            () if is_any(verb, &["take it", "nick it"]) && !self.account.focus.ground.is_empty() => Some("seize"),
            () => None,
        }
    }

    fn is_after_attack_on_many(&self, clause: &Clause) -> bool {
        let targets = &self.account.focus.targets;
        clause.subject.is_empty() && !targets.is_empty() && targets.iter().all(|id| self.is_body_of_men(id))
    }
}
