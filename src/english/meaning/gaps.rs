//! Puts back the words that a clause leaves out because its neighbour has them.

use crate::english::syntax::{Clause, Count, Head, Link, Mood, Noun, Object};
use crate::lexicon::{Class, VerbKind};

/// In "Jack takes three wounds, the Sheriff only one", the Sheriff takes one wound.
pub(super) fn fill_gap(before: &Clause, clause: &mut Clause) {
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

/// In "one base was lost by the Romans and three by the Gauls", the three were lost too.
pub(super) fn fill_passive_gap(before: &Clause, clause: &mut Clause) {
    let has_agent = |clause: &Clause| {
        clause.has_object(|object| object.follows(&[Class::By]) && object.noun.is_party())
            && clause.subject.iter().any(|noun| noun.amount().is_some() && !noun.is_party())
    };
    if clause.verb.is_none() && has_agent(before) && has_agent(clause) {
        clause.verb = before.verb.clone().filter(|verb| verb.has_copula);
    }
}

/// "kills two from Able and one from Baker" and "rakes Ox for 2 and Needle for 1" have their verbs twice.
pub(super) fn repeat_verb(before: &Clause, clause: &mut Clause) {
    let shape = |direct: &Noun, rest: &[Object]| {
        let is_named = direct.is_unit()
            || direct.owner.as_deref().is_some_and(Noun::is_unit)
            || rest.iter().any(|object| object.noun.is_unit());
        is_named.then(|| (direct.count.is_some(), direct.is_unit(), rest.first().and_then(|object| object.preposition)))
    };
    let fronted = before
        .objects
        .iter()
        .filter(|object| before.verb.as_ref().is_some_and(|verb| object.tokens.end <= verb.tokens.start))
        .count();
    let ([first, rest @ ..], [noun], None) =
        (&before.objects[fronted.min(before.objects.len())..], &clause.subject[..], &clause.verb)
    else {
        return;
    };
    let is_blow = before.verb.as_ref().is_some_and(|verb| verb.is_transitive() || verb.is(VerbKind::Deal));
    let has_figure = noun.count.is_some() && !(noun.is_unit() && noun.is(Class::Dead))
        || clause.has_object(|object| object.follows(&[Class::For]))
        || before.is(VerbKind::Deal) && first.noun.is_unit() && clause.has_direct(|noun| noun.count.is_some());
    let own = shape(noun, &clause.objects);
    if clause.link == Link::And
        && is_blow
        && has_figure
        && first.is_direct()
        && own.is_some()
        && own == shape(&first.noun, rest)
    {
        let noun = clause.subject.remove(0);
        clause.objects.insert(0, Object { preposition: None, tokens: noun.tokens.clone(), noun });
        clause.verb = before.verb.clone();
    }
}

/// In "2 shock on the Rifles, 1 on the Pak", the one is shock too.
pub(super) fn share_measure(before: &Clause, clause: &mut Clause) {
    let mut counted = before.nouns().filter(|noun| noun.amount().is_some() && !noun.is_party());
    let (Some(model), None) = (counted.next(), counted.next()) else { return };
    let is_parallel = clause.verb.is_none()
        && model.counts_harm()
        && clause.nouns().count() == 2
        && clause.nouns().any(Noun::is_unit)
        && before.nouns().any(Noun::is_unit);
    let nouns = clause
        .subject
        .iter_mut()
        .chain(clause.objects.iter_mut().filter(|object| object.is_direct()).map(|object| &mut object.noun));
    for figure in nouns.filter(|noun| {
        is_parallel
            && noun.is_bare_number()
            && matches!(
                (noun.count, model.amount()),
                (Some(Count::Exactly(_)), Some(Count::Exactly(_) | Count::Now(_)))
            )
    }) {
        (figure.head, figure.classes, figure.stat) = (Head::Common, model.classes.clone(), model.stat.clone());
        if let (Some(Count::Exactly(level)), Some(Count::Now(_))) = (figure.count, model.count) {
            figure.count = Some(Count::Now(level));
        }
    }
}

/// In "two Dockers and one Torpedo dead", the Dockers are dead too.
pub(super) fn share_fate(before: &mut Clause, clause: &Clause) {
    let is_counted = |noun: &Noun| noun.is_unit() && noun.count.is_some();
    let is_dead =
        clause.link == Link::And && clause.subject.iter().any(|noun| is_counted(noun) && noun.is(Class::Dead));
    let dies = clause.link == Link::And
        && clause.subject.iter().any(|noun| noun.count.is_some())
        && clause.is(VerbKind::Perish)
        && clause.mood() == Mood::Fact;
    if (is_dead || dies) && before.verb.as_ref().is_none_or(|verb| verb.is(VerbKind::Be)) {
        let nouns = before.subject.iter_mut().chain(before.objects.iter_mut().map(|object| &mut object.noun));
        nouns
            .filter(|noun| is_counted(noun) && noun.classes.is_empty())
            .for_each(|noun| noun.classes.push(Class::Dead));
    }
}

/// "has 5 hull left and no shields" has none of those left either.
pub(super) fn have_too(before: &Clause, clause: &mut Clause) {
    let is_level =
        before.is_any(&[VerbKind::Have, VerbKind::Reach]) && before.has_object(|object| object.noun.count.is_some());
    for noun in clause
        .subject
        .iter_mut()
        .filter(|noun| is_level && clause.verb.is_none() && clause.link == Link::And && noun.stat.is_some())
    {
        if let Some(Count::Exactly(level)) = noun.amount() {
            noun.count = Some(Count::Now(level));
        }
    }
}

/// In "Able now 5 men, 3 pins", the pins are what it has now too.
pub(super) fn take_stock(before: &Clause, clause: &mut Clause) {
    let is_stock = before.verb.is_none()
        && clause.verb.is_none()
        && before.subject.iter().any(Noun::is_unit)
        && before.has_object(|object| object.noun.count.is_some());
    for noun in clause
        .subject
        .iter_mut()
        .filter(|noun| is_stock && noun.stat.is_some() && noun.marks.is_empty() && !noun.is(Class::Dead))
    {
        if let Some(Count::Exactly(level)) = noun.count {
            noun.count = Some(Count::Now(level));
        }
    }
}

/// In "Ketil hit three times and slew Wulfric", it was Wulfric that he hit.
pub(super) fn share_victim(before: &mut Clause, clause: &Clause) {
    let is_blow = before.verb.as_ref().is_some_and(|verb| verb.has_lemma("hit") && !verb.has_copula)
        && before.subject.iter().any(Noun::is_unit)
        && before.objects.iter().all(|object| object.is_direct() && object.noun.is(Class::Times));
    let goes_on =
        clause.link == Link::And && clause.subject.is_empty() && clause.is_any(&[VerbKind::Kill, VerbKind::Wound]);
    let victim =
        clause.objects.iter().find(|object| object.is_direct() && object.noun.is_unit() && object.noun.count.is_none());
    before.objects.extend(victim.filter(|_| is_blow && goes_on).cloned());
}
