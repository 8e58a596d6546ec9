//! Tests that are passed and failed.

use super::amounts::{Measure, Way};
use super::{Scene, Who};
use crate::english::choices::Step;
use crate::english::statement::Fact;
use crate::english::syntax::{Clause, Count, Head, Noun};
use crate::lexicon::{Class, VerbKind};

impl Scene<'_> {
    /// "fails its order test", "morale passed".
    pub(super) fn test(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone().filter(|verb| verb.is_any(&[VerbKind::Pass, VerbKind::Fail])) else {
            return Ok(false);
        };
        let is_plain = ["pass", "fail", "flunk"].iter().any(|word| self.verb_word(clause).starts_with(word));
        let is_test = |noun: &Noun| {
            noun.is(Class::Test) && !matches!(noun.count, Some(Count::Change(_)))
                || is_plain
                    && noun.head == Head::Common
                    && (noun.classes.is_empty() || noun.is(Class::Combat))
                    && !verb.is(VerbKind::Move)
        };
        let passed = verb.is(VerbKind::Pass) != verb.is_negative();
        if let Some(Count::Exactly(saves)) =
            clause.objects.iter().find(|object| object.noun.is(Class::Saves)).and_then(|object| object.noun.count)
        {
            clause.take(|object| object.noun.is(Class::Saves));
            for (id, _) in self.sufferers(clause)? {
                let measure = if passed { Measure::Saves } else { Measure::Damage };
                self.apply(&id, &measure, Count::Exactly(saves), Way::Harm, super::amounts::Repeat::Total)?;
            }
            return Ok(true);
        }
        let was_named = (0..clause.tokens.start).rev().find(|at| {
            self.words.is(*at, Class::Test).is_some() && self.words.verbs(*at).is_none()
                || self.words.word(*at).starts_with("test")
        });
        let is_bare =
            clause.objects.iter().all(|object| !object.is_direct() || object.noun.head == Head::Pronoun(Class::It))
                && is_plain;
        let has_test = clause.subject.iter().any(is_test) || clause.has_direct(is_test);
        let is_implied = is_bare && was_named.is_some();
        if !has_test && !is_implied {
            return Ok(false);
        }
        let mut tests: Vec<Noun> = clause.subject.extract_if(.., |noun| is_test(noun)).collect();
        tests.extend(clause.take(|object| {
            object.is_direct() && (is_test(&object.noun) || object.noun.head == Head::Pronoun(Class::It))
        }));
        clause
            .subject
            .extend(tests.iter().filter_map(|test| test.owner.as_deref().filter(|owner| owner.is_unit()).cloned()));
        if clause.subject.is_empty() {
            clause.subject = clause.take(|object| object.noun.is_unit() && object.follows(&[Class::For, Class::By]));
        }
        // The pilot's test is the machine's.
        for noun in &mut clause.subject {
            if let Some(owner) = noun.owner.take_if(|owner| owner.is_unit()) {
                *noun = *owner;
            }
        }
        if clause.subject.iter().any(|noun| !noun.is_unit() && !self.could_be_a_unit(noun))
            || clause.subject.is_empty() && self.account.focus.mentioned.is_empty()
        {
            let doer = self.doer(clause)?;
            let Who::Side(side) = doer else { return self.aside(clause, &doer).map(|()| true) };
            let remark = tests.first().map_or("", |test| self.typed(test)).to_owned();
            self.begin_deed(vec![side], if passed { "pass" } else { "fail" }, VerbKind::Act, Vec::new(), remark);
            return Ok(true);
        }
        let named = tests.iter().find(|test| !test.is_unit()).map(|test| self.words.typed(test.core.clone()));
        let name = named.or(was_named.map(|at| self.words.word(at))).unwrap_or("test").to_lowercase();
        let name = name.strip_suffix(" test").or(name.strip_suffix(" check")).unwrap_or(&name).to_owned();
        let is_save = tests.iter().any(|test| test.is(Class::Saves)) && !self.account.focus.targets.is_empty();
        let units = if is_save && clause.subject.is_empty() {
            self.unnamed_sufferers(clause)?
        } else {
            self.sufferers(clause)?.into_iter().map(|(id, _)| id).collect()
        };
        self.account.focus.subject = Who::Units(units.clone());
        for unit in units {
            match is_save {
                true if passed => self.note_saves(&unit, None)?,
                true => {}
                false => _ = self.tell(Fact::Test { unit, name: name.clone(), passed }),
            }
        }
        self.is_dice_talk = true;
        Ok(true)
    }
}
