//! A last look at a sentence, which trusts nothing of how it was read: its names, figures and results must be on record.

use super::Scene;
use crate::english::statement::{Change, Fact};
use crate::english::syntax::{Clause, Count, Head, Mood, Noun};
use crate::lexicon::lexicon;
use crate::lexicon::{Class, Form, VerbKind};

use crate::text::Id;

/// A count of these need change nothing.
const IDLE_COUNTS: [Class; 15] = [
    Class::Ground,
    Class::Distance,
    Class::Dice,
    Class::Times,
    Class::Hits,
    Class::Saves,
    Class::Resource,
    Class::Turn,
    Class::Item,
    Class::Points,
    Class::Weapon,
    Class::Test,
    Class::Other,
    Class::Cause,
    Class::Go,
];

impl Change {
    pub(super) fn has_figure(&self) -> bool {
        self.toll != Default::default() || self.regained > 0 || self.left.is_some() || !self.stats.is_empty()
    }
}

impl Scene<'_> {
    /// `clauses` are those that happened.
    pub(super) fn audit(&mut self, clauses: &[&Clause]) {
        let is_of_units = self.own_facts().any(|fact| matches!(fact, Fact::Deed(_) | Fact::Befell { .. }));
        let question = clauses
            .iter()
            .filter(|clause| {
                is_of_units && clause.mood() == Mood::Fact && !clause.subject.iter().any(|noun| noun.has(Class::No))
            })
            .find_map(|clause| {
                let unused = self
                    .unused_figure(clause)
                    .or_else(|| self.unused_result(clause))
                    .or_else(|| self.unused_gravity(clause));
                unused
                    .map(|words| format!("What does \"{words}\" do? It is left out."))
                    .or_else(|| self.unused_name(clause))
                    .or_else(|| self.swallowed_name(clause))
                    .or_else(|| self.hurt_helper(clause))
            });
        let missed = || {
            self.missed_change(clauses)
                .filter(|_| is_of_units)
                .map(|words| format!("Is \"{words}\" only something that happened, with no effect?"))
        };
        question
            .or_else(missed)
            .or_else(|| self.telling_remark())
            .or_else(|| self.unlifted_condition())
            .or_else(|| self.harmful_healing())
            .or_else(|| self.doubtful_each())
            .or_else(|| self.refused_attack())
            .or_else(|| self.misplaced_figure())
            .or_else(|| self.unlikelihood(clauses))
            .into_iter()
            .for_each(|question| self.choices.confirm(question));
    }

    pub(super) fn own_facts(&self) -> impl Iterator<Item = &Fact> {
        self.account.statements.iter().filter(|own| own.sentences.contains(&self.sentence)).map(|own| &own.fact)
    }

    pub(super) fn own_changes(&self) -> impl Iterator<Item = &Change> {
        self.own_facts().flat_map(Fact::changes)
    }

    pub(super) fn line_changes(&self) -> impl Iterator<Item = &Change> {
        self.account.statements.iter().flat_map(|own| own.fact.changes())
    }

    /// A unit's condition, spoken of beside a word for its going, that the unit would still have.
    fn unlifted_condition(&self) -> Option<String> {
        let words = self.words;
        let lifts = |at: usize| {
            words.verbs(at).is_some_and(|(_, senses)| {
                senses.iter().all(|(verb, _)| matches!(verb.kind, VerbKind::Clear | VerbKind::Recover | VerbKind::Heal))
                    || senses.iter().any(|(verb, _)| verb.lemma == "clear")
            })
        };
        let is_kept = |at: usize| {
            ["still", "stay", "stays", "stayed", "remain", "remains", "remained"].contains(&words.word(at))
                || words.has(at, |class| matches!(class, Class::Not | Class::FailsTo | Class::TriesTo | Class::Modal))
        };
        if !self.has_told || !(0..words.len()).any(lifts) || (0..words.len()).any(is_kept) {
            return None;
        }
        let is_lifted = |change: &Change| change.fate.is_some() || change.tags.iter().any(|(_, on)| !on);
        let mut units = words.names().flat_map(|(_, name)| &name.units).filter_map(|id| self.state.unit(id));
        units.find_map(|unit| {
            let is_named = |tag: &&Id| {
                (0..words.len()).any(|at| words.name(at).is_none() && lexicon().is_same_condition(tag, words.word(at)))
            };
            let tag = unit.tags.iter().find(is_named).filter(|_| !self.own_changes().any(is_lifted))?;
            Some(format!("Does {} keep \"{tag}\"?", unit.name))
        })
    }

    /// A word of healing, in a sentence that records only losses: "two of their wounded were patched up".
    fn harmful_healing(&self) -> Option<String> {
        let words = self.words;
        let heals = |at: &usize| {
            words.verbs(*at).is_some_and(|(_, senses)| {
                let mends = |kind| kind == VerbKind::Heal || kind == VerbKind::Clear;
                senses.iter().all(|(verb, form)| mends(verb.kind) && *form != Form::Base)
                    && senses.iter().any(|(verb, _)| verb.kind == VerbKind::Heal)
            }) && words.name(*at).is_none()
                && !words.is_proper(*at)
        };
        let is_loss =
            |change: &Change| change.toll.loss(true) > Some(0) && change.regained == 0 && change.left.is_none();
        let is_attack = |fact: &Fact| matches!(fact, Fact::Deed(deed) if !deed.targets.is_empty());
        let is_all_loss =
            self.own_changes().next().is_some() && self.own_changes().all(is_loss) && !self.own_facts().any(is_attack);
        let at = (0..words.len()).find(heals).filter(|_| is_all_loss)?;
        Some(format!("Is that a loss, in spite of \"{}\"?", words.typed(at..at + 1)))
    }

    /// In "the Troll throws Brom at Mira, 2 damage each", the two who are hurt need not include the Troll.
    fn doubtful_each(&self) -> Option<String> {
        let is_hurt = |id: &Id| self.own_changes().any(|change| change.unit == *id && change.has_figure());
        let is_mutual = |fact: &Fact| matches!(fact, Fact::Deed(deed) if deed.actors.iter().any(is_hurt) && deed.targets.iter().any(is_hurt));
        let is_spared = |units: &[Id]| matches!(units, [unit] if !is_hurt(unit));
        let has_each = (0..self.words.len()).any(|at| ["each", "apiece"].contains(&self.words.word(at)));
        (has_each
            && self.own_facts().any(is_mutual)
            && self.words.names().any(|(_, name)| name.side.is_none() && is_spared(&name.units)))
        .then(|| "Who is meant by \"each\"?".to_owned())
    }

    /// In "Ruth hits him for 1, the Sheriff for 2", the Sheriff hits him too, and is not hurt.
    fn hurt_helper(&self, clause: &Clause) -> Option<String> {
        let [noun @ Noun { head: Head::Units { ids, .. }, .. }] = &clause.subject[..] else { return None };
        let is_hurt = |id: &Id| self.own_changes().any(|change| change.unit == *id && change.has_figure());
        let is_ally = |id: &Id| {
            self.own_facts().any(|fact| matches!(fact, Fact::Deed(deed) if deed.actors.iter().any(|actor| actor != id && self.are_friends(actor, id))))
        };
        let is_gapped = clause.verb.is_none()
            && clause.has_object(|object| object.follows(&[Class::For]) && object.noun.count.is_some());
        (is_gapped && ids.iter().any(|id| is_hurt(id) && is_ally(id)))
            .then(|| format!("Does \"{}\" deal that, or take it?", self.typed(noun)))
    }

    /// "is ordered to charge but refuses" is no charge.
    fn refused_attack(&self) -> Option<String> {
        let is_refusal = |at: usize| self.words.word(at) == "but" && self.words.word(at + 1).starts_with("refus");
        let is_attack = |fact: &Fact| matches!(fact, Fact::Deed(deed) if deed.kind.is_attack());
        ((0..self.words.len()).any(is_refusal) && self.own_facts().any(is_attack))
            .then(|| "Does the attack happen, in spite of the refusal?".to_owned())
    }

    fn unused_name(&self, clause: &Clause) -> Option<String> {
        let is_opinion = clause.is_any(&[VerbKind::Be, VerbKind::Have]);
        let objects = clause.objects.iter().filter(|object| object.is_direct()).map(|object| &object.noun);
        let is_absent = |id: &Id| self.is_absent(id);
        clause.subject.iter().chain(objects).find_map(|noun| match &noun.head {
            Head::Units { ids, .. } if !is_opinion && !noun.has(Class::Its) && ids.iter().all(is_absent) => {
                Some(format!("What part does \"{}\" play? It is left out.", self.typed(noun)))
            }
            _ => None,
        })
    }

    /// A name just before the verb, that was taken for the tail of some other phrase: "to my horror Able breaks".
    fn swallowed_name(&self, clause: &Clause) -> Option<String> {
        let verb = clause.verb.as_ref().filter(|verb| !verb.is_any(&[VerbKind::Be, VerbKind::Have]))?;
        let is_absent = |id: &Id| self.is_absent(id);
        let is_subject = |at: &usize| {
            self.words.name(*at).is_some_and(|name| {
                name.side.is_none() && name.end == verb.tokens.start && name.units.iter().all(is_absent)
            })
        };
        let at = (clause.tokens.start..verb.tokens.start).find(is_subject).filter(|_| clause.subject.is_empty())?;
        Some(format!("What part does \"{}\" play? It is left out.", self.words.typed(at..verb.tokens.start)))
    }

    /// A deed that only quotes its own doer or its dead has not been understood.
    fn telling_remark(&self) -> Option<String> {
        self.own_facts().find_map(|fact| {
            let Fact::Deed(deed) = fact else { return None };
            let (last, remark) = (deed.remark.rsplit(' ').next()?, deed.remark.to_lowercase());
            let doer = remark.strip_prefix("by ").or(remark.split_once(" by ").map(|(_, rest)| rest));
            let is_doer =
                |id: &Id, rest: &str| self.state.name_of(id).to_lowercase().contains(rest.trim_start_matches("the "));
            let names_doer = doer.is_some_and(|rest| deed.targets.iter().any(|id| is_doer(id, rest)));
            let is_dead = last == "dead" && !remark.contains("no") && self.own_changes().next().is_none();
            // "refit to 3".
            let is_small = |figure: &str| figure.len() < 3 && figure.parse::<u8>().is_ok();
            let is_level = deed.kind == VerbKind::Act
                && deed.targets.is_empty()
                && deed.changes.is_empty()
                && !self.is_dice_talk
                && lexicon().knows(&deed.verb)
                && matches!(remark.split_once(' '), Some(("to" | "on" | "at", figure)) if is_small(figure));
            (names_doer || is_dead || is_level).then(|| format!("What does \"{}\" do? It is left out.", deed.remark))
        })
    }

    /// "Six Skeletons", where there are six.
    fn is_whole_unit(&self, noun: &Noun) -> bool {
        let (Head::Units { ids, .. }, Some(Count::Exactly(count))) = (&noun.head, noun.count) else { return false };
        ids.iter()
            .filter_map(|id| self.state.unit(id))
            .all(|unit| crate::english::strength::strength(unit, self.state) == Some(count))
    }

    fn unused_figure(&self, clause: &Clause) -> Option<&str> {
        let is_counted = |fact: &Fact| matches!(fact, Fact::Unit(_) | Fact::Score { .. });
        if self.is_dice_talk
            || self.own_facts().any(is_counted)
            || self.own_changes().any(|change| change.has_figure() || change.fate.is_some())
        {
            return None;
        }
        let is_level = clause.is(VerbKind::Reach) && !clause.is(VerbKind::Move);
        let counts = |noun: &&Noun| {
            let is_measure = noun.classes.is_empty()
                && !noun.is_party()
                && clause.is(VerbKind::Move)
                && !clause.subject.iter().any(|own| own.tokens == noun.tokens);
            let is_distance = is_measure || noun.tokens.clone().any(|at| self.words.is(at, Class::Distance).is_some());
            let is_idle =
                noun.is_bare_number() || is_distance || IDLE_COUNTS.iter().any(|class| noun.is(*class)) && !is_level;
            let is_one = (noun.has(Class::Indefinite) || noun.has(Class::Another))
                && noun.is(Class::Member)
                && !(noun.core.len() > 1 && clause.is(VerbKind::Move))
                && !self.says(clause, &["not"]);
            let is_passive = clause.verb.as_ref().is_some_and(|verb| verb.has_copula);
            let is_last = noun.is_unit() && !is_passive && self.words.joined(noun.tokens.clone()).contains("last");
            (matches!(noun.count, Some(Count::Exactly(1..) | Count::Now(_))) || is_one)
                && !is_idle
                && !noun.has(Class::All)
                && !self.is_whole_unit(noun)
                && !is_last
        };
        // In "two grenadiers attack", the number says only who took part.
        let is_by_some = clause.objects.is_empty()
            && clause.subject.iter().all(Noun::is_unit)
            && clause.verb.as_ref().is_some_and(|verb| verb.has_form(Form::Base) && !verb.can_be_passive());
        let is_fighting = clause.is_any(&[VerbKind::Shoot, VerbKind::Fight])
            && (is_by_some || clause.has_object(|object| object.noun.is_unit()));
        let objects = clause.objects.iter().filter(|object| object.is_direct()).map(|object| &object.noun);
        let has_tags = self.own_changes().any(|change| !change.tags.is_empty());
        let noun = clause
            .subject
            .iter()
            .chain(objects)
            .filter(counts)
            .find(|noun| !(has_tags && noun.counts_harm() && !noun.is(Class::Member) || noun.is(Class::Marker)))?;
        (!is_fighting).then(|| self.typed(noun))
    }

    /// The table's edge with nobody gone, or an unknown verb that speaks of wounds and changes nothing.
    fn unused_gravity(&self, clause: &Clause) -> Option<&str> {
        let has_left = clause.has(Class::OffTable)
            && clause.is(VerbKind::Flee)
            && !self.own_changes().any(|change| change.fate.is_some() || change.has_figure());
        let is_newcomer = clause.is(VerbKind::Arrive)
            && clause.subject.iter().all(|noun| !noun.is_unit())
            && clause.has_object(|object| object.noun.is(Class::Member) && object.noun.count.is_some())
            && self.own_changes().next().is_none();
        let is_grave = |noun: &Noun| {
            [Class::Wounds, Class::Health, Class::Dead, Class::Damage].iter().any(|class| noun.is(*class))
                && !noun.has(Class::No)
        };
        let is_unknown = clause.verb.as_ref().is_some_and(|verb| verb.senses.is_empty())
            && clause.nouns().any(is_grave)
            && self.own_changes().next().is_none();
        // "takes a mountain of damage".
        let is_unmeasured = clause.is_any(&[VerbKind::Take, VerbKind::Deal, VerbKind::Lose])
            && clause.has_direct(|noun| !noun.has(Class::No) && noun.owner.as_deref().is_some_and(is_grave))
            && self.own_changes().next().is_none();
        (has_left || is_newcomer || is_unknown || is_unmeasured).then(|| self.clause_text(clause))
    }

    /// A word such as "shaken" or "sunk", where nothing has changed.
    fn unused_result(&self, clause: &Clause) -> Option<&str> {
        let words = self.words;
        let is_over = |at: &usize| {
            let is_described = *at > 0
                && words.has(at - 1, |class| class <= Class::Vague || class == Class::Not)
                && words.word(at - 1) != "all";
            let is_result = words.verbs(*at).is_some_and(|(end, senses)| {
                words.is(end, Class::Ground).is_none()
                    && (*at..end).all(|inside| words.name(inside).is_none())
                    && senses.iter().all(|(verb, _)| verb.kind.leaves_a_result())
                    && senses.iter().any(|(_, form)| matches!(form, Form::Participle | Form::State))
            });
            let has_thing = clause.nouns().any(|noun| noun.tokens.contains(at) && !noun.is_party())
                || clause.has_direct(|noun| {
                    noun.has(Class::Definite) || noun.has(Class::Indefinite) || noun.has(Class::Its)
                });
            is_result
                && !is_described
                && !has_thing
                && words.name(*at).is_none()
                && !words.has(*at, |class| class.is_cue() || class.is_modifier() || class.is_noun())
        };
        let is_recorded = |at: &usize| {
            let is_end = words.verbs(*at).is_some_and(|(_, senses)| {
                senses.iter().any(|(verb, _)| verb.kind.is_harm() || verb.kind == VerbKind::Flee)
            });
            self.own_changes()
                .any(|change| is_end || change.fate.is_some() || !change.tags.is_empty() || !change.stats.is_empty())
        };
        let is_all_lost = |at: &usize| {
            words.word(*at) == "lost"
                && *at > 0
                && words.is(at - 1, Class::All).is_some()
                && self.own_changes().next().is_none()
        };
        let at = clause.tokens.clone().find(|at| is_over(at) && !is_recorded(at) || is_all_lost(at))?;
        let is_of_a_unit = clause.subject.iter().all(|noun| noun.is_unit() || noun.head == Head::Elided);
        is_of_a_unit.then(|| words.typed(at..at + 1))
    }
}
