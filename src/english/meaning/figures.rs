//! Strips a figure of the words around it, and settles what it counts.

use super::Scene;
use crate::english::strength::full_strength;
use crate::english::syntax::{Clause, Count, Head, Mood, Noun, Predicate};
use crate::lexicon::{Class, Form, VerbKind};
use crate::state::UnitKind;
use crate::text::Id;

impl Scene<'_> {
    /// "a total of six casualties" is six casualties in all.
    pub(super) fn unwrap_totals(&self, clause: &mut Clause) {
        for object in &mut clause.objects {
            let is_total = self.head_word(&object.noun) == "total";
            if let Some(figure) = object.noun.owner.take_if(|owner| is_total && owner.counts_harm()) {
                object.noun = *figure;
                clause.cues.push(Class::Total);
            }
        }
    }

    /// "that's one wound" and "there are only two left" say no more than their figures.
    pub(super) fn unwrap_existence(&self, clause: &mut Clause) {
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

    /// "leaving two dead" and "I'm down to two marksmen" say no more than their figures.
    pub(super) fn unwrap_leaving(&self, clause: &mut Clause) {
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
    pub(super) fn give_level(&self, clause: &mut Clause) {
        let is_told_now = clause.verb.is_none() && self.says(clause, &["now"]) && clause.nouns().count() == 1;
        let is_had = clause.is(VerbKind::Have) && clause.mood() == Mood::Fact;
        // "The Sussex, by now a mere eleven figures".
        for noun in clause.subject.iter_mut().filter(|noun| {
            is_told_now
                && noun.is(Class::Member)
                && !noun.is(Class::Dead)
                && !noun.has(Class::More)
                && self.words.word(clause.tokens.end.saturating_sub(1)) != "now"
                && noun.core.end == noun.tokens.end
        }) {
            if let Some(Count::Exactly(level)) = noun.count {
                noun.count = Some(Count::Now(level));
            }
        }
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
        let is_whole_line = clause.tokens == (0..self.words.len())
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

    /// Where pins are counted, "pin" and "a second pin" are each one more.
    pub(super) fn count_one(&self, clause: &mut Clause) {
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
            clause.subject.push(Noun::of_stat(verb.tokens, stat));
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
        let is_spent = clause.is(VerbKind::Spend);
        for noun in clause.objects.iter_mut().map(|object| &mut object.noun).filter(|noun| {
            is_spent
                && noun.stat.is_some()
                && noun.amount().is_none()
                && noun.has(Class::Its)
                && self.head_word(noun) == "point"
        }) {
            noun.count = Some(Count::Exactly(1));
        }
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

    /// Where ammunition is counted, "down to two bullets" is that count.
    pub(super) fn count_ammo(&self, clause: &mut Clause) {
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

    /// A battery's guns are the battery, and not a part of it.
    pub(super) fn man_the_guns(&self, clause: &mut Clause) {
        let is_battery =
            |id: &Id| self.state.unit(id).is_some_and(|unit| self.state.kind_of(unit) == Some(UnitKind::Gun));
        for noun in clause
            .objects
            .iter_mut()
            .map(|object| &mut object.noun)
            .filter(|noun| noun.count.is_some() && self.head_word(noun) == "guns")
        {
            if noun
                .owner
                .as_ref()
                .is_some_and(|owner| matches!(&owner.head, Head::Units { ids, .. } if ids.iter().all(is_battery)))
            {
                noun.classes = [Class::Member].into_iter().collect();
            }
        }
        let are_taken = clause.subject.is_empty()
            && clause.has_direct(|noun| noun.has(Class::All) && self.head_word(noun) == "guns")
            && matches!(&self.account.focus.targets[..], [target] if is_battery(target));
        clause.verb.iter_mut().filter(|verb| are_taken && verb.has_lemma("take")).for_each(|verb| verb.mean("capture"));
        let is_lost = clause.is(VerbKind::Lose) && clause.objects.is_empty() && self.says(clause, &["gun", "guns"]);
        if !(clause.is(VerbKind::Kill) || is_lost)
            || !matches!(&self.account.focus.targets[..], [target] if is_battery(target))
        {
            return;
        }
        clause.verb.iter_mut().filter(|_| is_lost).for_each(|verb| verb.mean("destroyed"));
        for noun in clause.subject.iter_mut().chain(clause.objects.iter_mut().map(|object| &mut object.noun)) {
            if noun.head == Head::Common && noun.owner.is_none() && ["gun", "guns"].contains(&self.head_word(noun)) {
                noun.classes =
                    [if noun.amount().is_some() { Class::Member } else { Class::Group }].into_iter().collect();
            }
        }
    }
}
