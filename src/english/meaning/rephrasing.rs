//! Puts a clause in its plainest form, where English has several ways to say one thing.

use super::Scene;
use crate::english::strength::full_strength;
use crate::english::syntax::{Clause, Count, Head, Link, Mood, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, VerbKind};

impl Scene<'_> {
    /// Settles what each clause does to the meaning of the next.
    pub(super) fn relate(&self, clauses: &mut [Clause]) {
        head_tally(clauses);
        lend_subject(clauses);
        for at in 1..clauses.len() {
            let (earlier, later) = clauses.split_at_mut(at);
            let (before, clause) = (&mut earlier[at - 1], &mut later[0]);
            self.carry_denial(before, clause);
            carry_outcome(before, clause);
            fill_gap(before, clause);
            share_fate(before, clause);
            // In "Able charges if the lane opens", the charge has not happened either.
            let is_proviso =
                clause.link == Link::If && ["if", "unless"].contains(&self.words.word(clause.tokens.start));
            before.cues.extend(is_proviso.then_some(Class::Elsewhen));
            // "2 damage, then 4 damage".
            clause.cues.extend(
                (self.words.word(clause.tokens.start) == "then" && clause.verb.is_none()).then_some(Class::More),
            );
            // "who had been shaken" was so before, and need not be now.
            let is_history = clause.link == Link::Relative && self.says(clause, &["had"]);
            clause.cues.extend(is_history.then_some(Class::Elsewhen));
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

    pub(super) fn rephrase(&mut self, clause: &mut Clause) {
        self.unwrap_totals(clause);
        self.unwrap_existence(clause);
        self.turn_about(clause);
        self.let_units_act(clause);
        self.credit_the_source(clause);
        self.unwrap_leaving(clause);
        self.give_level(clause);
        self.pit_together(clause);
        forget_feelings(clause);
        deny(clause);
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
        let exists = clause.is(VerbKind::Be) && clause.mood() == Mood::Fact;
        let is_impersonal = !clause.subject.is_empty() || self.says(clause, &["there"]);
        if exists && is_empty && is_impersonal && clause.has_direct(is_figure) {
            (clause.verb, clause.subject) = (None, Vec::new());
        }
    }

    /// "Fire from the pillbox costs Charlie two" is the pillbox's doing.
    fn credit_the_source(&self, clause: &mut Clause) {
        let is_blow = |noun: &Noun| {
            noun.count.is_none()
                && !noun.is_party()
                && noun.owner.is_none()
                && noun.head == Head::Common
                && ![Class::Troops, Class::Group, Class::Member, Class::Ground].iter().any(|class| noun.is(*class))
        };
        let verb = clause.verb.as_ref().map_or(usize::MAX, |verb| verb.tokens.start);
        let is_source = |object: &Object| {
            object.follows(&[Class::From, Class::By])
                && (object.noun.is_unit() || object.noun.owner.as_deref().is_some_and(Noun::is_unit))
                && object.tokens.end <= verb
        };
        let is_aimed = clause.objects.iter().skip(1).any(|object| object.noun.is_unit());
        if is_aimed
            && matches!(&clause.subject[..], [noun] if is_blow(noun))
            && clause.objects.first().is_some_and(is_source)
        {
            clause.subject = vec![clause.objects.remove(0).noun];
        }
    }

    /// "leaving two dead" and "I'm down to two marksmen" say no more than their figures.
    fn unwrap_leaving(&self, clause: &mut Clause) {
        let is_mine = clause.subject.iter().all(|noun| matches!(noun.head, Head::Player | Head::Side { .. }));
        let Some(object) = clause.objects.iter_mut().find(|object| object.is_direct()) else { return };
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
        let is_named = clause.verb.is_none() && !clause.subject.is_empty() && clause.subject.iter().all(Noun::is_unit);
        let [object] = &mut clause.objects[..] else { return };
        let (noun, before) = (&mut object.noun, self.words.word(object.tokens.start.saturating_sub(1)));
        let is_strength =
            [Class::Member, Class::Health, Class::Wounds, Class::Troops].iter().any(|class| noun.is(*class));
        let is_now = before == "now" && (is_strength || noun.is_bare_number())
            || object.preposition == Some(Class::At) && is_strength;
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
        let is_commander = |noun: &Noun| {
            matches!(noun.head, Head::Player | Head::Side { .. })
                || is_person(noun) && noun.marks.is_empty() && clause.has_object(is_theirs)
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
        let is_led = ["activate", "bring", "send", "take", "pull"].iter().any(|lemma| verb.has_lemma(lemma));
        let is_moved = verb.is(VerbKind::Move) && !verb.is_any(&[VerbKind::Fight, VerbKind::Kill])
            || is_led
                && !clause.has(Class::OffTable)
                && clause.objects.iter().all(|object| object.noun.count.is_none());
        let mut units = clause.take(|object| is_named(object) && object.follows(&[Class::With]));
        if units.is_empty() && (is_moved || has_target) {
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

/// In "Jack takes three wounds, the Sheriff only one", the Sheriff takes one wound.
fn fill_gap(before: &Clause, clause: &mut Clause) {
    let is_parallel = clause.verb.is_none()
        && clause.subject.iter().any(Noun::is_unit)
        && before.subject.iter().any(Noun::is_party)
        && before.verb.as_ref().is_some_and(|verb| verb.counts());
    let model = before.objects.iter().find(|object| object.is_direct() && object.noun.amount().is_some());
    let (Some(model), [figure, ..]) = (model.filter(|_| is_parallel), &mut clause.objects[..]) else { return };
    let is_none = figure.noun.head == Head::Elided && figure.noun.has(Class::No);
    if figure.is_direct() && (figure.noun.is_bare_number() || is_none) && !model.noun.is_party() {
        (figure.noun.classes, figure.noun.stat) = (model.noun.classes.clone(), model.noun.stat.clone());
        figure.noun.head = model.noun.head.clone();
        clause.verb = before.verb.clone();
    }
}

/// "Losses: Stuarts 2, Panthers 1" says once what all its numbers count.
fn head_tally(clauses: &mut [Clause]) {
    let is_toll = |noun: &Noun| {
        noun.amount().is_none()
            && !noun.is_party()
            && noun.owner.is_none()
            && [Class::Dead, Class::Damage, Class::Wounds].iter().any(|class| noun.is(*class))
    };
    let is_heading =
        |clause: &Clause| clause.verb.is_none() && !clause.nouns().any(Noun::is_unit) && clause.nouns().any(is_toll);
    let Some(place) = clauses.iter().position(is_heading) else { return };
    let (heading, items) = clauses[place..].split_at_mut(1);
    let Some(toll) = heading[0].nouns().find(|noun| is_toll(noun)).cloned() else { return };
    for item in items.iter_mut().take_while(|item| item.verb.is_none() && item.subject.iter().any(Noun::is_unit)) {
        item.take(|object| object.noun.is(Class::Times) && object.noun.count.is_none());
        if let [Object { preposition: None, noun, .. }] = &mut item.objects[..]
            && (noun.is_bare_number() || noun.is(Class::Times))
        {
            (noun.head, noun.classes, noun.stat) = (Head::Common, toll.classes.clone(), toll.stat.clone());
        }
        heading[0].take_nouns(|noun| noun.count.is_none());
    }
}

/// "Surrounded and out of powder, the Virginians surrender".
fn lend_subject(clauses: &mut [Clause]) {
    let is_dangling = |clause: &Clause| {
        let is_described = |verb: &Predicate| verb.can_be_passive() && !verb.counts() || verb.has_form(Form::Ing);
        clause.subject.is_empty()
            && !clause.nouns().any(Noun::is_party)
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

/// In "two Dockers and one Torpedo dead", the Dockers are dead too.
fn share_fate(before: &mut Clause, clause: &Clause) {
    let is_counted = |noun: &Noun| noun.is_unit() && noun.count.is_some();
    let is_dead =
        clause.link == Link::And && clause.subject.iter().any(|noun| is_counted(noun) && noun.is(Class::Dead));
    if is_dead && before.verb.as_ref().is_none_or(|verb| verb.is(VerbKind::Be)) {
        let nouns = before.subject.iter_mut().chain(before.objects.iter_mut().map(|object| &mut object.noun));
        nouns
            .filter(|noun| is_counted(noun) && noun.classes.is_empty())
            .for_each(|noun| noun.classes.push(Class::Dead));
    }
}

/// "I'm gutted" and "I am shattered" befall no unit.
fn forget_feelings(clause: &mut Clause) {
    let is_mine = matches!(&clause.subject[..], [noun] if noun.head == Head::Player);
    if is_mine && clause.objects.is_empty() && clause.verb.as_ref().is_some_and(|verb| verb.has_copula) {
        *clause = Clause { tokens: clause.tokens.clone(), ..Clause::default() };
    }
}

/// "nobody runs away", "none of them wound" and "is pinned no longer" deny their verbs.
fn deny(clause: &mut Clause) {
    let has_nobody = clause.subject.first().is_some_and(|noun| noun.has(Class::No) && !noun.is(Class::Army));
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
