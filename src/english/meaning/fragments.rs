//! Clauses with no verb: "2 dead", "no effect".

use super::amounts::{Measure, Way};
use super::reference::{Portion, Role};
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Fact;
use crate::english::strength::strength;
use crate::english::syntax::{Clause, Count, Head, Link, Noun, Object};
use crate::lexicon::{Class, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    /// A clause with no verb: "2 dead", "dryads 4 cas", "no effect", "-2 +pinned".
    pub(super) fn fragment(&mut self, clause: &mut Clause) -> Step {
        self.gather_figures(clause);
        let is_healing = self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Heal);
        let takes_bare = self.counts_bare_numbers(clause, is_healing);
        let has_figures = clause.has_object(|object| {
            self.is_amount(object, takes_bare) && (!object.noun.is(Class::Points) || self.current_deed().is_some())
                || matches!(object.noun.head, Head::Tag { .. })
        });
        if !has_figures || clause.has(Class::Not) {
            return self.scrap(clause);
        }
        if let Some(stranger) = clause.subject.iter().find(|noun| self.could_be_a_unit(noun)) {
            return Err(self.no_such_unit(stranger));
        }
        let mut named: Vec<Noun> =
            clause.subject.extract_if(.., |noun| noun.is_party() || noun.owner.is_some()).collect();
        // In "2 Crusaders lost to the Marder", the Marder did it.
        let has_own_unit = clause.has_direct(|noun| noun.is_unit() && noun.is(Class::Dead));
        let is_home = |object: &Object| {
            object.noun.is_party()
                && object.noun.count.is_none()
                && !(has_own_unit && object.follows(&[Class::To]))
                && (object.is_direct() || object.follows(&[Class::At, Class::To, Class::For, Class::Where, Class::Of]))
        };
        let aimed_at = clause.take(|object| {
            is_home(object)
                || named.is_empty() && object.noun.is_party() && self.words.word(object.tokens.start) == "off"
        });
        // "Able 3 hits on the Grenadiers".
        if named.is_empty()
            && aimed_at.len() == 1
            && self
                .current_deed()
                .is_some_and(|deed| deed.kind.is_attack() || !deed.targets.is_empty() && deed.kind != VerbKind::Heal)
        {
            // "Atlas splits fire: 6 dmg Panther, 11 dmg Catapult".
            let doers = self.account.focus.actors.clone();
            let targets = self.units(&aimed_at, Role::Foe(&doers))?;
            if !targets.iter().any(|id| doers.iter().any(|doer| self.are_friends(id, doer))) {
                self.engage(&Who::Units(doers), "attack", VerbKind::Deal, &targets)?;
                return self.results(clause, &targets, takes_bare.then_some(Measure::Strength));
            }
        }
        if !named.is_empty() && !aimed_at.is_empty() {
            let doers = self.units(&named, Role::Sufferer)?;
            let targets = self.units(&aimed_at, Role::Foe(&doers))?;
            self.engage(&Who::Units(doers), "attack", VerbKind::Deal, &targets)?;
            return self.results(clause, &targets, None);
        }
        named.extend(aimed_at);
        let is_all_owned = clause
            .objects
            .iter()
            .filter(|object| self.is_amount(object, takes_bare))
            .all(|object| object.noun.is_party() || object.noun.owner.as_deref().is_some_and(Noun::is_unit))
            && !clause.has_object(|object| matches!(object.noun.head, Head::Tag { .. }));
        let is_only_hits = clause.objects.iter().all(|object| object.noun.is(Class::Hits))
            && self.current_deed().is_some_and(|deed| deed.targets.is_empty());
        let units = match () {
            () if !named.is_empty() => self.units(&named, Role::Sufferer)?,
            () if is_all_owned => Vec::new(),
            () if is_only_hits => self.current_deed().map(|deed| deed.actors.clone()).unwrap_or_default(),
            () => self.unnamed_sufferers(clause)?,
        };
        self.question_headcount(clause, !named.is_empty(), &units);
        clause.cues.extend(named.iter().any(|noun| noun.has(Class::All)).then_some(Class::Each));
        if !named.is_empty() {
            self.account.focus.subject = Who::Units(units.clone());
        }
        let is_movers =
            self.account.focus.targets.is_empty() && !self.account.focus.bystander.is_empty() && !units.is_empty();
        let is_tally = |word: &str| match named.is_empty() {
            true => is_movers && ["kill", "kills"].contains(&word),
            false => word.starts_with("kill") && !word.ends_with("ed"),
        };
        if clause.has_direct(|noun| is_tally(self.head_word(noun))) {
            self.choices.confirm(format!("Whose losses are \"{}\"?", self.clause_text(clause)));
        }
        let units = self.blame_for(clause, units, !named.is_empty())?;
        let is_regained = is_healing
            || (clause.has(Class::Back) || self.says(clause, &["back"])) && self.account.focus.targets.is_empty();
        if is_regained {
            self.apply_amounts(clause, &units, Some(Measure::Strength), Way::Help)?;
        }
        self.results(clause, &units, takes_bare.then_some(Measure::Strength))
    }

    /// Puts all of a fragment's figures among its objects.
    fn gather_figures(&self, clause: &mut Clause) {
        let is_figure = |noun: &Noun| {
            noun.amount().is_some() && (noun.count.is_some() || !noun.is_party())
                || matches!(noun.head, Head::Tag { .. } | Head::Pair { .. })
        };
        let figures: Vec<Noun> = clause.subject.extract_if(.., |noun| is_figure(noun)).collect();
        clause.objects.splice(
            ..0,
            figures.into_iter().map(|noun| Object { preposition: None, tokens: noun.tokens.clone(), noun }),
        );
        // "4 Thunderers dead and 2 ghouls".
        for object in clause
            .objects
            .iter_mut()
            .filter(|object| object.noun.is_party() && object.noun.count.is_some() && object.noun.classes.is_empty())
        {
            object.noun.classes.extend(
                (!self.account.focus.afflicted.is_empty() && object.preposition.is_none()).then_some(Class::Dead),
            );
        }
    }

    /// Whether a number with no noun is a loss, or a gain, of strength.
    fn counts_bare_numbers(&self, clause: &Clause, is_healing: bool) -> bool {
        let continues = !self.account.focus.afflicted.is_empty() && !self.is_dice_talk;
        // "flames Hacker and Runner, 4 each".
        let is_spread = clause.has(Class::Each)
            && self.account.focus.targets.len() > 1
            && !self.is_dice_talk
            && self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Hit);
        // "hits Zeus, 10 to the head", "both shoot Zeus, 25 between them".
        let is_damage = !self.is_dice_talk
            && self.current_deed().is_some_and(|deed| {
                deed.kind.is_attack() && deed.changes.is_empty() && !deed.targets.iter().any(|id| self.is_many(id))
            })
            && (clause.has(Class::Total)
                || clause.has_object(|object| object.follows(&[Class::To]) && object.noun.is(Class::Part)));
        is_spread
            || is_damage
            || (continues || is_healing)
                && (clause.has(Class::Back)
                    || clause.has(Class::More)
                    || clause.has(Class::Themselves)
                    || clause.has_object(|object| {
                        object.noun.has(Class::More)
                            || object.noun.has(Class::Another)
                            || object.noun.is_unit() && !object.is_direct()
                    }))
    }

    /// Records who did it to these units, if the fragment says. Returns the units that it befalls.
    fn blame_for(&mut self, clause: &mut Clause, units: Vec<Id>, is_named: bool) -> Step<Vec<Id>> {
        let portions: Vec<Portion> = units.iter().map(|id| (id.clone(), None)).collect();
        let (units, agent) = match self.agent(clause, &portions)? {
            // "kills 3 of Able and 2 from Baker".
            Who::Units(others)
                if !is_named
                    && !units.is_empty()
                    && self.says(clause, &["from"])
                    && units.iter().all(|id| others.iter().all(|other| self.are_friends(id, other))) =>
            {
                (others, Who::Nobody)
            }
            agent => (units, agent),
        };
        if !matches!(agent, Who::Nobody) {
            let owners: Vec<Noun> = clause
                .nouns()
                .filter(|noun| units.is_empty() && noun.is_unit() && noun.count.is_some())
                .cloned()
                .collect();
            let victims = [units.clone(), self.units(&owners, Role::Sufferer)?].concat();
            self.engage(&agent, "attack", VerbKind::Take, &victims)?;
        }
        Ok(units)
    }

    /// With nothing else said, "A Company: 8 men" may be what is left.
    fn question_headcount(&mut self, clause: &mut Clause, is_named: bool, units: &[Id]) {
        let is_headcount = |object: &&mut Object| {
            let noun = &object.noun;
            matches!(noun.count, Some(Count::Exactly(1..)))
                && (noun.is(Class::Member) || noun.is(Class::Health) && !self.typed(noun).contains("d"))
                && !noun.is(Class::Dead)
                && noun.marks.is_empty()
                && self.words.word(noun.tokens.end - 1) == self.head_word(noun)
                && self.head_word(noun) != "down"
        };
        let is_alone = (is_named || clause.link == Link::Colon)
            && !clause.has(Class::Back)
            && self.account.statements.is_empty()
            && !units.iter().any(|id| self.recent.targets.contains(id))
            && !(0..self.words.len()).any(|at| {
                self.words.has(at, |class| {
                    matches!(class, Class::Dead | Class::Cause | Class::Each | Class::From | Class::Hits)
                })
            });
        if let Some(Object { noun, .. }) = clause.objects.iter_mut().find(is_headcount).filter(|_| is_alone)
            && let Some(Count::Exactly(count)) = noun.count
            && (self.head_word(noun) == "effectives"
                || self.choices.either(|| format!("Is that {count} left, or {count} lost?")))
        {
            noun.count = Some(Count::Now(count));
        }
    }

    /// "all dead", "both dead".
    fn all_dead(&mut self, clause: &mut Clause) -> Step {
        clause.take_nouns(|noun| noun.is(Class::Dead));
        clause.cues.clear();
        let parties = [&self.account.focus.actors[..], &self.account.focus.targets].concat();
        if self.says(clause, &["both"])
            && parties.len() == 2
            && parties.iter().all(|id| self.is_one_body(id) && !self.is_many(id))
        {
            parties.iter().for_each(|id| self.change(id).fate = Some("killed".into()));
            return Ok(());
        }
        for id in self.unnamed_sufferers(clause)? {
            let is_pair = strength(self.unit(&id)?, self.state) == Some(2) || self.account.focus.targets.len() == 2;
            if self.says(clause, &["both"]) && !is_pair && self.toll_so_far(&id) == Some(2) {
                continue;
            }
            if self.says(clause, &["both"]) && !is_pair {
                return Err(Doubt("Which two are dead?".to_owned()));
            }
            self.change(&id).fate.get_or_insert("killed".into());
        }
        Ok(())
    }

    /// A fragment with no figures in it.
    fn scrap(&mut self, clause: &mut Clause) -> Step {
        let is_named = |noun: &Noun| {
            let owner = noun.owner.as_deref().filter(|_| noun.count.is_none());
            [Some(noun), owner].into_iter().flatten().any(|noun| matches!(noun.head, Head::Units { .. }))
        };
        let is_unread = self.account.statements.is_empty();
        let is_aimed = clause.subject.iter().any(|noun| {
            noun.is(Class::Weapon)
                || noun.is_party()
                || self.could_be_a_unit(noun) && self.words.is_proper(noun.core.start)
        });
        let is_topic = |object: &Object| {
            is_unread
                && (object.follows(&[Class::For, Class::Of])
                    || object.follows(&[Class::At]) && !is_aimed && !clause.subject.is_empty())
        };
        let is_conditions = clause.nouns().any(|noun| self.is_marker(noun))
            && (!self.account.focus.mentioned.is_empty() || clause.nouns().any(Noun::is_unit));
        let follows_turn = matches!(self.account.statements.last().map(|last| &last.fact), Some(Fact::Turn(_)))
            && clause.tokens.end == self.words.len();
        if let ([Noun { head: Head::Side { id, .. }, count: None, .. }], [], true) =
            (&clause.subject[..], &clause.objects[..], follows_turn)
        {
            // "Turn 3, Canadians".
            self.tell(Fact::Active(id.clone()));
        } else if let ([Noun { head: Head::Side { id, .. }, count: None, .. }], []) =
            (&clause.subject[..], &clause.objects[..])
        {
            // "Causeway: Iran".
            let is_holder = clause.link == Link::Colon
                && clause.tokens.end == self.words.len()
                && self.account.statements.is_empty();
            for ground in self.account.focus.ground.clone().into_iter().filter(|_| is_holder) {
                self.tell(Fact::Held { ground, side: Some(id.clone()), by: Vec::new() });
            }
            self.account.focus.subject = Who::Side(id.clone());
        } else if is_conditions {
            let markers = clause.take_nouns(|noun| self.is_marker(noun));
            let named = clause.take_nouns(Noun::is_unit);
            let units =
                if named.is_empty() { self.unnamed_sufferers(clause)? } else { self.units(&named, Role::Sufferer)? };
            if self.says(clause, &["off"]) {
                return markers.iter().try_for_each(|marker| self.clear(&units, marker));
            }
            markers.iter().for_each(|marker| self.put_marker(&units, marker));
        } else if clause.has(Class::OffTable) && !self.account.focus.mentioned.is_empty()
            || clause.has(Class::OffTable) && !clause.subject.is_empty()
        {
            let victims = self.sufferers(clause)?;
            self.strike_down(clause, &victims, "fled")?;
        } else if clause.has(Class::NoEffect)
            || clause.nouns().any(|noun| noun.has(Class::No) && noun.head != Head::Stranger)
        {
            self.comes_to_nothing(clause);
        } else if matches!(&clause.subject[..], [noun] if noun.is(Class::Group) && self.says(clause, &["whole", "entire"]) && noun.owner.is_none())
            && clause.objects.is_empty()
            && !self.account.focus.targets.is_empty()
            && self.own_changes().next().is_none()
        {
            self.choices.confirm(format!("Does \"{}\" mean out of play?", self.clause_text(clause)));
            return self.all_dead(clause);
        } else if clause.nouns().any(|noun| noun.is(Class::Dead) && (noun.has(Class::All) || noun.has(Class::Remnant)))
        {
            return self.all_dead(clause);
        } else if !clause.subject.is_empty() && clause.subject.iter().all(is_named) {
            return self.bare_name(clause);
        } else if let ([cause], [target]) = (&clause.subject[..], &clause.objects[..])
            && cause.is(Class::Cause)
            && target.follows(&[Class::At])
            && is_named(&target.noun)
        {
            // "Artillery on the Rifles, 4 dead".
            let victims = self.units(std::slice::from_ref(&target.noun), Role::Sufferer)?;
            self.blame(cause, &victims)?;
            self.open.awaits_blow = Some(victims);
            clause.take_nouns(|_| true);
        } else if let (Who::Units(doers), [], [target]) =
            (self.account.focus.subject.clone(), &clause.subject[..], &clause.objects[..])
            && self.words.word(target.tokens.start) == "into"
            && target.noun.is_unit()
            && self.account.focus.targets.is_empty()
            && self.has_told
        {
            // "In go the Gauls, screaming, straight into the Hastati".
            let targets = self.units(&clause.take(|_| true), Role::Foe(&doers))?;
            self.engage(&Who::Units(doers), "attack", VerbKind::Fight, &targets)?;
        } else if let Some(place) = clause.objects.iter().position(|object| is_named(&object.noun) && is_topic(object))
        {
            // "A morale test for the Pioneers" brings them up.
            clause.subject = vec![clause.objects.remove(place).noun];
            clause.take(|object| object.noun.count.is_none());
            self.doer(clause)?;
            self.account.named_alone = Some((self.account.statements.len(), self.clause_text(clause).to_owned()));
        } else if let Who::Units(ids) = self.account.focus.subject.clone()
            && self.current_deed().is_none()
            && self.says(clause, &["forward", "back"])
            && clause.nouns().any(|noun| noun.is(Class::Distance))
        {
            self.begin_deed(ids, "move", VerbKind::Move, Vec::new(), self.clause_text(clause).to_owned());
        } else if let Some(noun) =
            clause.subject.first().filter(|noun| self.could_be_a_unit(noun) && self.account.focus.mentioned.is_empty())
        {
            self.account.focus.subject = Who::Thing(Box::new(noun.clone()));
        }
        Ok(())
    }
}
