//! What one clause does to the meaning of its neighbours: a shared subject, a verb left out, a heading.

use super::Scene;
use super::attacks::ATTACKS;
use super::gaps::{
    fill_gap, fill_passive_gap, have_too, repeat_verb, share_fate, share_measure, share_victim, take_stock,
};
use crate::english::syntax::{Clause, Count, Head, Link, Mood, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, VerbKind};

impl Scene<'_> {
    /// Settles what each clause does to the meaning of the next.
    pub(super) fn relate(&self, clauses: &mut [Clause]) {
        self.head_tally(clauses);
        self.join_subjects(clauses);
        head_list(clauses);
        lend_subject(clauses, ["although", "though"].contains(&self.words.word(0)));
        bridge_aside(clauses);
        for at in 1..clauses.len() {
            let (earlier, later) = clauses.split_at_mut(at);
            let (before, clause) = (&mut earlier[at - 1], &mut later[0]);
            self.carry_denial(before, clause);
            carry_outcome(before, clause);
            carry_passive(before, clause);
            self.name_the_thing(before, clause);
            fill_gap(before, clause);
            share_victim(before, clause);
            share_measure(before, clause);
            repeat_verb(before, clause);
            fill_passive_gap(before, clause);
            self.echo(before, clause);
            have_too(before, clause);
            if at == 1 && self.says(before, &["now"]) {
                take_stock(before, clause);
            }
            share_fate(before, clause);
            // In "two kills, one loss", the loss is the attacker's.
            let is_tally = before.verb.is_none()
                && self.says(before, &["kill", "kills"])
                && clause.verb.is_none()
                && self.says(clause, &["loss", "losses"]);
            clause.cues.extend((is_tally && !clause.nouns().any(Noun::is_party)).then_some(Class::Themselves));
            self.take_back_subject(before, clause);
            // In "Able charges if the lane opens", the charge has not happened either.
            let is_proviso =
                clause.link == Link::If && ["if", "unless"].contains(&self.words.word(clause.tokens.start));
            before.cues.extend(is_proviso.then_some(Class::Elsewhen));
            self.attach_result(before, clause);
            mark_restatement(before, clause);
            self.drop_aside(before, clause);
            // "2 damage, then 4 damage".
            clause.cues.extend(
                (self.words.word(clause.tokens.start) == "then" && clause.verb.is_none()).then_some(Class::More),
            );
            // "who had been shaken" was so before, and need not be now.
            let is_history = clause.link == Link::Relative && self.says(clause, &["had"]);
            clause.cues.extend(is_history.then_some(Class::Elsewhen));
        }
    }

    /// Finds the subject of a clause that tells what came of the one before.
    fn attach_result(&self, before: &mut Clause, clause: &mut Clause) {
        // In "a volley, which cost them a base", it is the whole attack that did.
        let is_of_deed = (clause.is_any(&[VerbKind::Deal, VerbKind::Affect, VerbKind::Score])
            || clause.is(VerbKind::Kill)
                && before.is_any(&[VerbKind::Deal, VerbKind::Hit])
                && !before.is(VerbKind::Take))
            && clause.has_direct(|noun| matches!(noun.head, Head::Pronoun(_)));
        if clause.link == Link::Relative && is_of_deed && self.says(clause, &["which"]) {
            clause.subject.clear();
            clause.link = Link::And;
        }
        // "so that is one wound healed".
        let is_mended = clause.subject.is_empty()
            && clause.objects.is_empty()
            && clause.verb.as_ref().is_some_and(|verb| verb.is(VerbKind::Heal) && verb.can_be_passive());
        if let Some(figure) = before.objects.pop_if(|last| {
            is_mended
                && last.tokens.end == clause.tokens.start
                && last.is_direct()
                && last.noun.count.is_some()
                && last.noun.counts_harm()
        }) {
            clause.subject.push(figure.noun);
            (before.subject, before.verb) = (Vec::new(), before.verb.take().filter(|verb| !verb.is(VerbKind::Be)));
        }
        // "two casualties, which eliminates them".
        let is_undone = clause.link == Link::Relative
            && clause.subject.is_empty()
            && clause.is(VerbKind::Kill)
            && before.is_any(&[VerbKind::Take, VerbKind::Lose])
            && !before.is(VerbKind::Kill);
        if is_undone && matches!(&clause.objects[..], [object] if matches!(object.noun.head, Head::Pronoun(_))) {
            clause.subject = clause.take(|_| true);
            clause.verb.iter_mut().for_each(|verb| {
                verb.mean("destroyed");
                verb.has_copula = true
            });
        }
    }

    /// Empties a clause that only sets the scene, or passes comment.
    fn drop_aside(&self, before: &Clause, clause: &mut Clause) {
        // "fires at Able as they cross the road and kills two" is still the firer's sentence.
        let is_scene = self.words.word(clause.tokens.start) == "as"
            && clause.is(VerbKind::Move)
            && !clause.is_any(&[VerbKind::Flee, VerbKind::Fight, VerbKind::Kill])
            && before.is_any(&ATTACKS)
            && matches!(clause.subject[..], [Noun { head: Head::Pronoun(_) | Head::Player, .. }])
            && clause.cues.iter().all(|cue| *cue == Class::Particle)
            && clause.objects.iter().all(|object| object.noun.count.is_none() && !object.noun.is_unit());
        if is_scene {
            clause.clear();
        }
        // "which was daft of me" is said of no unit.
        if self.words.joined(clause.tokens.clone()).contains("which")
            && clause.link == Link::Relative
            && clause.is(VerbKind::Be)
            && !clause.has(Class::OffTable)
            && clause.objects.iter().all(|object| object.noun.count.is_none())
        {
            clause.clear();
        }
    }

    /// "Losses: Stuarts 2, Panthers 1" and "Hull check: Orel 12, Aurora 5" say once what all their numbers count.
    fn head_tally(&self, clauses: &mut [Clause]) {
        let words = self.words;
        let measure = |at: usize| {
            let toll = words
                .can_be(at, |class| matches!(class, Class::Dead | Class::Damage | Class::Wounds))
                .map(|(_, classes)| classes);
            let is_level = toll.is_none();
            Some((toll.or(words.stat(at).map(|_| Default::default()))?, words.stat(at).cloned(), is_level))
        };
        let heading = (1..clauses.len()).find_map(|place| {
            let clause = &clauses[place - 1];
            let is_bare = clause.nouns().all(|noun| {
                !noun.is_unit() && noun.amount().is_none() && noun.owner.as_deref().is_none_or(|owner| !owner.is_unit())
            });
            let has_level = clauses[place].nouns().any(|noun| matches!(noun.count, Some(Count::Now(_))));
            let is_heading = is_bare && !has_level && (clause.verb.is_none() || clauses[place].link == Link::Colon);
            // "Crew losses" come off the crew.
            let (classes, stat, is_level) = clause.tokens.clone().find_map(measure).filter(|_| is_heading)?;
            let is_toll = clause.tokens.clone().filter_map(measure).any(|(.., is_level)| !is_level);
            Some((place, (classes, stat, is_level && !is_toll)))
        });
        let Some((place, (classes, stat, is_level))) = heading else { return };
        let (heading, items) = clauses[place - 1..].split_at_mut(1);
        let is_item = |item: &&mut Clause| {
            (item.verb.is_none() || is_level && item.is(VerbKind::Be)) && item.subject.iter().any(Noun::is_unit)
        };
        for item in items.iter_mut().take_while(is_item) {
            item.take(|object| object.noun.is(Class::Times) && object.noun.count.is_none());
            if let [Object { preposition, noun, .. }] = &mut item.objects[..]
                && (noun.is_bare_number() || noun.is(Class::Times))
                && (preposition.is_none() || is_level)
            {
                (noun.head, noun.classes, noun.stat) = (Head::Common, classes.clone(), stat.clone());
                if let (Some(Count::Exactly(level)), true) = (noun.count, is_level) {
                    (noun.count, *preposition) = (Some(Count::Now(level)), None);
                }
                heading[0].verb = None;
                heading[0].take_nouns(|noun| noun.count.is_none());
            }
        }
    }

    /// "Mikasa, Fuji both fire" has a comma for its "and".
    fn join_subjects(&self, clauses: &mut [Clause]) {
        let start = usize::from(
            clauses.get(1).is_some_and(|list| list.link == Link::Colon) && !clauses[0].nouns().any(Noun::is_party),
        );
        let [first, second, ..] = &mut clauses[start..] else { return };
        let side = |clause: &Clause| match &clause.subject.first()?.head {
            Head::Units { ids, .. } => self.state.side_of(ids.first()?),
            _ => None,
        };
        let is_alone = first.verb.is_none() && first.objects.is_empty() && first.cues.is_empty();
        let is_plain = first.subject.iter().chain(&second.subject).all(|noun| noun.count.is_none());
        if is_alone && is_plain && second.link == Link::Pause && side(first).is_some() && side(first) == side(second) {
            second.subject.splice(..0, std::mem::take(&mut first.subject));
        }
    }

    /// "Able is pinned and so is Baker", "…and Baker too".
    fn echo(&self, before: &Clause, clause: &mut Clause) {
        let is_inverted = self.says(clause, &["so", "as"])
            && ["is", "was", "do", "does", "did"].contains(&self.verb_word(clause))
            && clause.subject.is_empty();
        let is_bare = clause.verb.is_none() && self.says(clause, &["too", "also", "likewise", "ditto", "well", "same"]);
        let is_named = clause.nouns().next().is_some()
            && clause
                .nouns()
                .all(|noun| matches!(noun.head, Head::Units { .. }) && (is_inverted || noun.count.is_none()));
        if (is_inverted || is_bare)
            && is_named
            && before.verb.is_some()
            && before.subject.iter().any(Noun::is_unit)
            && (is_inverted || !before.has_object(|object| object.noun.is_unit()))
        {
            clause.subject = clause.take_nouns(|_| true);
            (clause.verb, clause.objects, clause.cues) =
                (before.verb.clone(), before.objects.clone(), before.cues.clone());
        }
    }

    /// In "the grenade goes off Boris and Oleg take one each", Boris is one of the two.
    fn take_back_subject(&self, before: &mut Clause, clause: &mut Clause) {
        let is_named = |noun: &Noun| matches!(noun.head, Head::Units { .. }) && noun.count.is_none();
        let is_lone =
            |noun: &Noun| matches!(&noun.head, Head::Units { ids, .. } if ids.len() == 1) && noun.count.is_none();
        let is_of_several = clause.has(Class::Each)
            && self.says(clause, &["each", "both", "apiece"])
            && matches!(&clause.subject[..], [noun] if is_lone(noun));
        let is_last = |noun: &Noun| is_named(noun) && noun.tokens.end == clause.tokens.start;
        let is_attack =
            before.subject.iter().any(Noun::is_unit) && before.nouns().filter(|noun| noun.is_unit()).count() > 1;
        if !is_of_several || is_attack || !matches!(clause.link, Link::And | Link::Pause) {
            return;
        }
        let other = before.objects.pop_if(|last| clause.link == Link::And && is_last(&last.noun)).map(|last| last.noun);
        if let Some(other) = other.or_else(|| before.subject.pop_if(|last| is_last(last))) {
            clause.subject.insert(0, other);
            before.take_nouns(|noun| noun.count.is_none() && !matches!(noun.head, Head::Units { .. }));
        }
    }

    /// The "it" of "reach the barn and set it alight" is no unit.
    fn name_the_thing(&self, before: &Clause, clause: &mut Clause) {
        let is_thing = |noun: &&Noun| {
            noun.head == Head::Common && noun.has(Class::Definite) && (noun.is(Class::Ground) || noun.is(Class::Item))
        };
        let has_foe = self.words.names().filter(|(at, _)| *at < clause.tokens.start).count() > 1;
        let goes_on =
            clause.link == Link::And && clause.subject.is_empty() && !clause.is_any(&[VerbKind::Hold, VerbKind::Yield]);
        let Some(thing) = before.objects.last().map(|last| &last.noun).filter(is_thing).filter(|_| goes_on && !has_foe)
        else {
            return;
        };
        for object in clause
            .objects
            .iter_mut()
            .filter(|object| object.is_direct() && object.noun.head == Head::Pronoun(Class::It))
        {
            object.noun = Noun { tokens: object.noun.tokens.clone(), ..thing.clone() };
        }
    }

    /// "recovers from being shaken", "is neither pinned nor shaken".
    fn carry_denial(&self, before: &Clause, clause: &mut Clause) {
        let follows_at_once = clause.subject.is_empty()
            && clause.link == Link::Pause
            && !self.words.tokens[clause.tokens.start].is_mark();
        let is_cleared = before.is_any(&[VerbKind::Clear, VerbKind::Recover])
            && !before.has_object(|object| object.noun.count.is_some() || object.noun.is_party());
        let is_denied = follows_at_once && is_cleared || before.mood() == Mood::Denied && clause.link == Link::Or;
        if let Some(verb) = clause.verb.as_mut().filter(|verb| is_denied && verb.is(VerbKind::Inflict)) {
            (verb.mood, clause.link) = (Mood::Denied, Link::And);
        }
    }
}

/// In "gets swarmed and destroyed", both befall the subject.
fn carry_passive(before: &Clause, clause: &mut Clause) {
    let is_passive = before
        .verb
        .as_ref()
        .is_some_and(|verb| verb.has_copula && verb.is(VerbKind::Fight) && !verb.has_form(Form::State));
    let is_bare = clause.link == Link::And && clause.subject.is_empty() && clause.objects.is_empty();
    if let Some(verb) =
        clause.verb.as_mut().filter(|verb| is_passive && is_bare && verb.is(VerbKind::Kill) && verb.can_be_passive())
    {
        verb.has_copula = true;
    }
}

/// "tries to put out the fire and succeeds", "casts a spell to heal Edda but fails".
fn carry_outcome(before: &mut Clause, clause: &Clause) {
    let Some(verb) = before.verb.as_mut() else { return };
    let succeeds =
        clause.is(VerbKind::Pass) && clause.mood() == Mood::Fact && !clause.has_object(|object| object.noun.is_unit());
    let fails = clause.is(VerbKind::Fail) && clause.objects.is_empty() && !clause.subject.iter().any(Noun::is_party);
    if verb.mood == Mood::Tried && succeeds {
        verb.mood = Mood::Fact;
    } else if before.link == Link::Purpose && fails {
        verb.mood = Mood::Failed;
    }
}

/// "The Militia, their courage gone, have fled" has its subject before the aside.
fn bridge_aside(clauses: &mut [Clause]) {
    let [first, aside, rest @ ..] = clauses else { return };
    let is_alone = first.verb.is_none()
        && first.objects.is_empty()
        && !first.subject.is_empty()
        && first.subject.iter().all(Noun::is_unit);
    let is_own = |noun: &Noun| {
        noun.head == Head::Common
            && noun.has(Class::Its)
            && noun.count.is_none()
            && !noun.counts_harm()
            && !noun.is(Class::Part)
            && !noun.is(Class::Weapon)
    };
    let is_idle = aside.objects.is_empty()
        && aside.subject.iter().all(is_own)
        && (aside.verb.is_none() || !aside.subject.is_empty());
    if let Some(main) = rest.first_mut().filter(|main| {
        is_alone && is_idle && main.link == Link::Pause && main.subject.is_empty() && main.verb.is_some()
    }) {
        main.subject = std::mem::take(&mut first.subject);
        (aside.subject, aside.verb) = (Vec::new(), None);
    }
}

/// "Sunk in the night: Wiesbaden, Nestor".
fn head_list(clauses: &mut [Clause]) {
    let [heading, items @ ..] = clauses else { return };
    let is_name = |item: &Clause| {
        item.verb.is_none()
            && item.objects.is_empty()
            && item.subject.iter().all(|noun| matches!(noun.head, Head::Units { .. }) && noun.count.is_none())
    };
    let is_result = heading
        .verb
        .as_ref()
        .is_some_and(|verb| verb.can_be_passive() && verb.senses.iter().any(|(verb, _)| verb.kind.leaves_a_result()));
    if is_result
        && heading.subject.is_empty()
        && items.first().is_some_and(|item| item.link == Link::Colon)
        && items.iter().all(is_name)
    {
        heading.subject = items.iter_mut().flat_map(|item| std::mem::take(&mut item.subject)).collect();
        heading.verb.iter_mut().for_each(|verb| verb.has_copula = true);
    }
}

/// "Surrounded and out of powder, the Virginians surrender".
fn lend_subject(clauses: &mut [Clause], is_concession: bool) {
    // "Although it loses two bases, the Ninth stands".
    if let [first, main, ..] = clauses
        && matches!(first.subject[..], [Noun { head: Head::Pronoun(_), .. }])
        && main.link == Link::Pause
        && matches!(main.subject[..], [Noun { head: Head::Units { .. }, count: None, .. }])
        && is_concession
    {
        first.subject = main.subject.clone();
    }
    let is_dangling = |clause: &Clause| {
        let is_described = |verb: &Predicate| verb.can_be_passive() && !verb.counts() || verb.has_form(Form::Ing);
        clause.subject.is_empty()
            && !clause.has_object(|object| object.noun.is_party() && !object.follows(&[Class::By]))
            && clause.verb.as_ref().is_some_and(is_described)
    };
    let Some(main) = clauses.iter().position(|clause| !is_dangling(clause)).filter(|main| *main > 0) else { return };
    let subject = &clauses[main].subject;
    if clauses[main].link == Link::Pause
        && subject.iter().all(|noun| matches!(noun.head, Head::Units { .. }) && noun.count.is_none())
    {
        clauses[0].subject = subject.clone();
        clauses[0].verb.iter_mut().for_each(|verb| verb.has_copula = verb.can_be_passive());
    }
}

/// "snipes a bike, 1 down" says one thing twice.
fn mark_restatement(before: &Clause, clause: &mut Clause) {
    let figure =
        |clause: &Clause| clause.nouns().find(|noun| noun.is_unit() || noun.is(Class::Dead)).and_then(Noun::amount);
    let is_restated = clause.verb.is_none()
        && clause.link == Link::Pause
        && clause.nouns().count() == 1
        && clause.nouns().all(|noun| noun.is(Class::Dead) && !noun.is_party() && noun.marks.is_empty());
    let struck = before
        .objects
        .iter()
        .find(|object| object.is_direct() && object.noun.is_unit())
        .and_then(|object| object.noun.amount());
    clause.cues.extend((is_restated && struck.is_some() && struck == figure(clause)).then_some(Class::Total));
}
