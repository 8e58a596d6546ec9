//! Works out whom a result befalls, which is often left unsaid.

use super::reference::{Portion, Role};
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::{Deed, Fact};
use crate::english::strength::strength;
use crate::english::syntax::{Clause, Count, Head, Link, Noun};
use crate::lexicon::lexicon;
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    /// "2 damage each", where one unit has attacked one other, can only be for the two of them.
    pub(super) fn is_for_both(&self, clause: &Clause) -> bool {
        let focus = &self.account.focus;
        let is_duel =
            focus.actors.len() == 1 && focus.targets.len() == 1 && self.state.unit(&focus.actors[0]).is_some();
        is_duel
            && (clause.has(Class::Each)
                || clause.verb.is_none() && clause.nouns().any(|noun| noun.has(Class::All) && noun.count.is_some()))
            && (self.says(clause, &["each", "apiece", "ea"])
                || clause.tokens.clone().any(|at| {
                    self.words.word(at) == "both"
                        && !self.words.is_unknown(at + 1)
                        && self.words.is(at + 1, Class::Weapon).is_none()
                }))
            && !clause.has(Class::EachOther)
    }

    /// "Able 2 dead, Baker 1 dead, both pinned".
    fn is_for_two_named(&self, clause: &Clause) -> bool {
        let focus = &self.account.focus;
        let is_hurt = |id: &Id| self.toll_so_far(id).is_some();
        self.says(clause, &["both"])
            && self.current_deed().is_none()
            && focus.mentioned.len() == 2
            && focus.mentioned.iter().all(is_hurt)
    }

    /// Whom a result with no name befalls: "2 dead", "pinned".
    pub(super) fn unnamed_sufferers(&mut self, clause: &Clause) -> Step<Vec<Id>> {
        let focus = &self.account.focus;
        // "adds a volley, 4 dead" is an attack in all but its verb.
        let is_gunfire = |deed: &Deed| {
            deed.kind == VerbKind::Act
                && deed.remark.split([' ', ',']).any(|word| lexicon().family("gunfire").iter().any(|own| own == word))
        };
        let is_attack = self
            .current_deed()
            .is_some_and(|deed| (deed.kind.is_attack() || is_gunfire(deed)) && deed.targets.is_empty());
        // "fires 3 torpedoes, all miss, 5 left" is still about torpedoes.
        let is_stock = clause.nouns().any(|noun| noun.is_bare_number() && matches!(noun.count, Some(Count::Now(_))))
            && self.current_deed().is_some_and(|deed| {
                !deed.changes.is_empty()
                    && deed.changes.iter().all(|change| deed.actors.contains(&change.unit) && !change.stats.is_empty())
            });
        let options = match &focus.subject {
            _ if is_stock => vec![focus.actors.clone()],
            _ if self.is_for_two_named(clause) => vec![focus.mentioned.clone()],
            // "Six Frenchmen dead, four of ours".
            Who::Units(ids)
                if *ids == focus.targets && clause.has(Class::Themselves) && self.says(clause, &["ours", "mine"]) =>
            {
                vec![focus.actors.clone()]
            }
            Who::Units(ids) if clause.has(Class::Themselves) => vec![ids.clone()],
            _ if clause.has(Class::Themselves) && !focus.targets.is_empty() => vec![focus.actors.clone()],
            _ if clause.has(Class::Back) && !focus.targets.is_empty() => vec![focus.actors.clone()],
            _ if self.is_for_both(clause)
                || clause.is_for_each() && focus.is_mutual
                || self.says(clause, &["side", "sides"]) && clause.has(Class::Each) =>
            {
                vec![[&focus.actors[..], &focus.targets].concat()]
            }
            Who::Units(ids) if *ids == focus.afflicted && *ids != focus.actors => vec![ids.clone()],
            _ if focus.is_mutual || self.has_recoiled() => vec![focus.actors.clone(), focus.targets.clone()],
            _ if !focus.targets.is_empty() => vec![focus.targets.clone()],
            _ if is_attack && !focus.bystander.is_empty() => vec![focus.bystander.clone()],
            Who::Units(ids) if is_attack && let Some(target) = self.evident_target(ids) => vec![vec![target]],
            Who::Units(ids) if is_attack => self.possible_targets(&ids[0].clone()),
            Who::Units(ids) if self.could_end_bystander(clause, ids) => vec![focus.bystander.clone(), ids.clone()],
            Who::Units(ids) => vec![ids.clone()],
            _ if !focus.afflicted.is_empty() => vec![focus.afflicted.clone()],
            Who::Thing(noun) if self.could_be_a_unit(noun) => return Err(self.no_such_unit(noun)),
            _ if self.words.word(0) == "each" && self.recent.targets.len() == 1 && self.recent.actors.len() == 1 => {
                vec![[&self.recent.actors[..], &self.recent.targets].concat()]
            }
            _ if !self.recent.targets.is_empty() => vec![self.recent.targets.clone()],
            _ if let [firer, ..] = &self.recent.actors[..]
                && self.recent.is_unaimed
                && clause.nouns().any(|noun| noun.count.is_some()) =>
            {
                self.possible_targets(firer)
            }
            _ if self.recent.afflicted.is_empty()
                && self.recent.actors.iter().all(|id| self.state.unit(id).is_some()) =>
            {
                vec![self.recent.actors.clone()]
            }
            _ => self.recent.afflicted.iter().map(|id| vec![id.clone()]).collect(),
        };
        self.pick_sufferers(clause, &options)
    }

    fn possible_targets(&mut self, attacker: &Id) -> Vec<Vec<Id>> {
        self.choices.confirm("Who was the target?".to_owned());
        let foes = self.state.units.iter().filter(|unit| unit.in_play() && !self.are_friends(&unit.id, attacker));
        foes.map(|unit| vec![unit.id.clone()]).collect()
    }

    /// After "Able charges Baker, repulsed", "2 dead" may well be Able's.
    fn has_recoiled(&self) -> bool {
        let focus = &self.account.focus;
        let is_recoil = |deed: &Deed| deed.verb == "fall back" && deed.actors == focus.actors;
        !focus.targets.is_empty()
            && matches!(self.account.statements.last().map(|last| &last.fact), Some(Fact::Deed(deed)) if is_recoil(deed))
    }

    /// In "Lee puts one through the Tiger, brewed up", the end may be that of the enemy who was named in passing.
    fn could_end_bystander(&self, clause: &Clause, subject: &[Id]) -> bool {
        let is_foe = |id: &Id| !subject.iter().any(|own| self.are_friends(own, id));
        let is_end = clause.is_any(&[VerbKind::Kill, VerbKind::Perish]) && clause.link == Link::Pause;
        is_end && self.account.focus.bystander.iter().any(is_foe)
    }

    fn pick_sufferers(&mut self, clause: &Clause, options: &[Vec<Id>]) -> Step<Vec<Id>> {
        let question = format!("Which unit does \"{}\" apply to?", self.clause_text(clause));
        let chosen = self.choices.pick(|| question.clone(), options).filter(|ids| !ids.is_empty());
        chosen.ok_or(Doubt(question))
    }

    /// The subject of a clause in which something befalls it, with how many of each are meant.
    pub(super) fn sufferers(&mut self, clause: &mut Clause) -> Step<Vec<Portion>> {
        let mut portions = Vec::new();
        for noun in std::mem::take(&mut clause.subject) {
            let is_members = noun.is(Class::Member)
                || noun.is(Class::Dead)
                || noun.head == Head::Elided
                || noun.is(Class::Troops) && noun.count.is_some();
            let is_everyone = self.says(clause, &["both", "each"])
                && (noun.head == Head::Elided || noun.head == Head::Pronoun(Class::They) && self.is_for_both(clause))
                && noun.count.is_none()
                && self.account.focus.targets.len() == 1
                && !clause.verb.as_ref().is_some_and(|verb| {
                    let target = &self.account.focus.targets[0];
                    let is_pair = self.state.unit(target).is_some_and(|unit| strength(unit, self.state) == Some(2));
                    (verb.has_form(Form::State) || is_pair && verb.is(VerbKind::Kill))
                        && !self.account.focus.is_mutual
                        && self.is_many(target)
                });
            let is_both_sides = noun.is(Class::Army) && noun.has(Class::All)
                || noun.is(Class::Group)
                    && noun.has(Class::All)
                    && !self.says(clause, &["whole", "entire"])
                    && (self.current_deed().is_some() || !self.recent.targets.is_empty());
            let count = if noun.has(Class::All) { None } else { noun.amount() };
            let is_turned_back = matches!(noun.head, Head::Pronoun(Class::It | Class::He | Class::They))
                && (clause.has(Class::Themselves)
                    || clause.has(Class::Back) && clause.is_any(&[VerbKind::Take, VerbKind::Lose]))
                && !self.account.focus.targets.is_empty();
            let is_price_of_last = matches!(noun.head, Head::Pronoun(_))
                && clause.has(Class::Back)
                && clause.is_any(&[VerbKind::Lose, VerbKind::Perish])
                && self.account.statements.is_empty()
                && !self.recent.targets.is_empty()
                && self.says(clause, &["way", "doing", "trouble", "pains", "attempt"]);
            if is_price_of_last {
                portions.extend(self.recent.actors.iter().map(|id| (id.clone(), None)));
            } else if is_turned_back {
                portions.extend(self.account.focus.actors.iter().map(|id| (id.clone(), None)));
            } else if is_everyone || is_both_sides {
                clause.cues.push(Class::Each);
                let (focus, recent) = (&self.account.focus, self.recent);
                let (actors, targets) = if focus.targets.is_empty() && is_both_sides {
                    (&recent.actors, &recent.targets)
                } else {
                    (&focus.actors, &focus.targets)
                };
                portions.extend(actors.iter().chain(targets).map(|id| (id.clone(), None)));
            } else if is_members && noun.owner.is_none() {
                let homes = clause.take(|object| {
                    object.noun.is_party()
                        && object.follows(&[Class::From, Class::Where, Class::Of])
                        && self.words.word(object.tokens.start) != "by"
                });
                // "three of the riders" may be of either party.
                let is_described = noun.has(Class::Definite)
                    && noun.count.is_some()
                    && noun.is(Class::Member)
                    && !["men", "models", "figures", "crew"].contains(&self.head_word(&noun));
                let focus = &self.account.focus;
                let ids = if homes.is_empty()
                    && is_described
                    && self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Fight)
                    && !clause.has(Class::Back)
                {
                    self.pick_sufferers(clause, &[focus.targets.clone(), focus.actors.clone()])?
                } else if homes.is_empty() {
                    self.unnamed_sufferers(clause)?
                } else {
                    self.units(&homes, Role::Sufferer)?
                };
                let own: Vec<Portion> = ids.into_iter().map(|id| (id, count)).collect();
                portions.extend(self.shared_out(&own)?);
            } else if noun.head == Head::Player && !self.account.focus.targets.is_empty() {
                let focus = &self.account.focus;
                let is_fight = self.current_deed().is_some_and(|deed| deed.kind != VerbKind::Shoot);
                let parties = [focus.targets.clone(), focus.actors.clone()];
                portions.extend(
                    self.pick_sufferers(clause, &parties[..1 + usize::from(is_fight)])?
                        .into_iter()
                        .map(|id| (id, None)),
                );
            } else if noun.is_party()
                || is_members
                || noun.owner.is_some()
                    && (noun.is(Class::Group) || noun.count.is_some() || self.says(clause, &["last"]))
            {
                let own = self.portions(&noun, Role::Sufferer)?;
                portions.extend(own.into_iter().map(|(id, own)| {
                    (
                        id,
                        if noun.count.is_some() && !noun.is_party() && !noun.is(Class::Part) && !noun.is(Class::Weapon)
                        {
                            noun.count
                        } else {
                            own.or(count.filter(|_| is_members))
                        },
                    )
                }));
            } else if (noun.is(Class::Group) || noun.is(Class::Troops))
                && !noun.has(Class::Indefinite)
                && self.is_about_target(&noun)
            {
                portions.extend(self.unnamed_sufferers(clause)?.into_iter().map(|id| (id, None)));
            } else {
                return Err(self.no_such_unit(&noun));
            }
            clause.cues.extend(noun.has(Class::All).then_some(Class::Each));
        }
        if portions.is_empty() {
            let (subject, part) = (self.account.focus.subject.clone(), self.account.focus.part);
            let ids = self.silent_sufferers(clause)?;
            // "Two of the riders were dragged down and killed" is still those two.
            let part = part.filter(|_| matches!(&subject, Who::Units(own) if *own == ids));
            let is_lost = ids.iter().any(|id| self.toll_so_far(id) > Some(0))
                && clause.is_any(&[VerbKind::Kill, VerbKind::Perish]);
            // "Two of them fell and were removed" is still those two.
            let is_counted_before = clause.link == Link::And
                && self.words.name(0).is_none()
                && matches!(subject, Who::Nobody)
                && self.words.number(0).is_some()
                && is_lost;
            let part = part.or(is_counted_before.then_some(Count::Exactly(0)));
            let part = part.map(|part| if is_lost { Count::Exactly(0) } else { part });
            clause.cues.extend(part.map(|_| Class::Total));
            return Ok(ids.into_iter().map(|id| (id, part)).collect());
        }
        self.account.focus.part = portions[0].1.filter(|count| matches!(count, Count::Exactly(1..)));
        self.account.focus.subject = Who::Units(portions.iter().map(|(id, _)| id.clone()).collect());
        Ok(portions)
    }

    /// "The 3 survivors" are the whole of whichever party to the fight has just three left.
    pub(super) fn name_survivors(&self, clause: &mut Clause) {
        for noun in &mut clause.subject {
            if let Some(id) = self.unit_of_survivors(noun) {
                (noun.head, noun.count) = (Head::Units { ids: vec![id], is_inflected: false }, None);
                noun.classes = Default::default();
            }
        }
    }

    fn unit_of_survivors(&self, noun: &Noun) -> Option<Id> {
        let is_survivors = self.head_word(noun).starts_with("survivor") && noun.owner.is_none();
        let Count::Exactly(count) = noun.count.filter(|_| is_survivors)? else { return None };
        let left = |id: &Id| Some(strength(self.state.unit(id)?, self.state)? - self.toll_so_far(id).unwrap_or(0));
        let (focus, recent) = (&self.account.focus, self.recent);
        let parties =
            if focus.targets.is_empty() { [&recent.actors, &recent.targets] } else { [&focus.actors, &focus.targets] };
        let mut matching = parties.into_iter().flatten().filter(|id| left(id) == Some(count));
        matching.next().filter(|_| matching.next().is_none()).cloned()
    }

    /// "…, unit destroyed" is the unit that was just spoken of. "…, tank destroyed" may be too, but not "sergeant".
    fn is_about_target(&self, noun: &Noun) -> bool {
        let has_focus = !self.account.focus.mentioned.is_empty() || self.head_word(noun) == "survivor";
        let kind = crate::state::UnitKind::of_word(self.head_word(noun));
        let is_that_kind =
            |id: &Id| self.state.unit(id).is_some_and(|unit| kind.is_some() && self.state.kind_of(unit) == kind);
        has_focus
            && (noun.is(Class::Group)
                || ["target", "survivor"].contains(&self.head_word(noun))
                || self.account.focus.targets.iter().any(is_that_kind)
                || kind.is_some() && noun.marks.is_empty() && self.own_changes().any(|change| change.fate.is_some()))
    }

    fn side_in_focus(&self) -> Option<Id> {
        match &self.account.focus.subject {
            Who::Side(side) => Some(side.clone()),
            _ => None,
        }
    }

    /// In "The Germans lose the fight and are wiped out", they are those of the side who were fighting.
    fn engaged_units_of(&self, side: &Id) -> Vec<Vec<Id>> {
        let deeds = self.account.statements.iter().rev().filter_map(|own| match &own.fact {
            Fact::Deed(deed) => Some([&deed.actors[..], &deed.targets].concat()),
            _ => None,
        });
        let own = |ids: Vec<Id>| {
            let is_own = |id: &Id| self.state.unit(id).is_some_and(|unit| unit.is_on(side));
            ids.into_iter().filter(is_own).map(|id| vec![id]).collect::<Vec<_>>()
        };
        let parties = deeds.chain([[&self.recent.actors[..], &self.recent.targets].concat()]);
        parties.map(own).find(|units| !units.is_empty()).unwrap_or_default()
    }

    /// In "Able shot three of Baker, then failed their charge", Able is still the subject. After a jotted result, as in
    /// "Able shoots Baker, 3 dead, then fails morale", it may not be.
    fn is_next_deed(&self, clause: &Clause) -> bool {
        let Some(verb) = clause.verb.as_ref().filter(|_| clause.link == Link::Pause) else { return false };
        let pauses = (0..verb.tokens.start).filter(|at| self.words.tokens[*at].is_mark()).count();
        pauses == 1 && self.words.word(verb.tokens.start - 1) == "then"
    }

    /// Who suffers in a clause with no subject. A bare participle is the target's; "and loses 3" is the attacker's.
    fn silent_sufferers(&mut self, clause: &Clause) -> Step<Vec<Id>> {
        let focus = &self.account.focus;
        let Some(verb) = clause.verb.as_ref() else { return self.unnamed_sufferers(clause) };
        let link = if self.is_next_deed(clause) { Link::And } else { clause.link };
        let is_each_side = clause.has(Class::Each) && self.says(clause, &["side", "sides"])
            || self.words.word(verb.tokens.start.wrapping_sub(1)) == "each" && self.is_for_both(clause);
        // "3 damage plus Bleed".
        let is_keyword =
            self.words.is_proper(verb.tokens.start) && verb.has_form(Form::Base) && verb.is(VerbKind::Become);
        if (is_each_side || is_keyword) && !focus.targets.is_empty() {
            return self.unnamed_sufferers(clause);
        }
        let is_own_doing = verb.is_any(&[
            VerbKind::Lose,
            VerbKind::Take,
            VerbKind::Gain,
            VerbKind::Pass,
            VerbKind::Fail,
            VerbKind::Flee,
            VerbKind::Become,
        ]) && !verb.has_form(Form::State);
        let is_result = verb.can_be_passive()
            && !verb.has_copula
            && (!is_own_doing || verb.is_transitive() && link != Link::And && !verb.counts())
            && (verb.is_transitive() || verb.has_form(Form::State));
        if let Some(side) = self.side_in_focus().filter(|_| verb.has_copula && link == Link::And) {
            return self.pick_sufferers(clause, &self.engaged_units_of(&side));
        }
        let Who::Units(subject) = &focus.subject else { return self.unnamed_sufferers(clause) };
        // Whoever fires, it is their own gun that jams.
        if ["jam", "overheat", "malfunction"].iter().any(|lemma| verb.has_lemma(lemma))
            && *subject == focus.actors
            && !verb.has_copula
        {
            return Ok(subject.clone());
        }
        // "9 damage. Wavered." goes on about the target.
        let is_jotted = self.words.tokens.get(clause.tokens.start).is_some_and(|first| first.is_mark())
            && !self.words.is_mark(clause.tokens.start, ',');
        let is_description = verb.can_be_passive()
            && (matches!(link, Link::Start | Link::Pause)
                || is_jotted
                || !verb.has_form(Form::Past) && !verb.has_form(Form::Base))
            || is_jotted && verb.has_form(Form::Ing) && verb.is(VerbKind::Become);
        // "7 damage, flooding".
        let is_ailing =
            verb.has_form(Form::Ing) && verb.is_of_family("ailing") && link != Link::And && clause.objects.is_empty();
        let is_sequel = (is_description && !verb.counts() || is_ailing)
            && !verb.has_copula
            && !focus.targets.is_empty()
            && focus.afflicted == focus.targets;
        if is_sequel || is_result && !(focus.part.is_some() && link == Link::And) {
            return self.unnamed_sufferers(clause);
        }
        let is_end = verb.is(VerbKind::Perish) && (!verb.counts() || clause.objects.is_empty());
        let is_one_sided = self.current_deed().is_some_and(|deed| {
            matches!(deed.kind, VerbKind::Shoot | VerbKind::Hit) || is_end && deed.kind == VerbKind::Fight
        }) && *subject == focus.actors
            && !focus.targets.is_empty();
        // "kill 3, lose 1".
        let follows_kills = verb.is_any(&[VerbKind::Lose, VerbKind::Take])
            && (0..clause.tokens.start).any(|at| {
                ["kill", "deal", "inflict"].iter().any(|verb| self.words.word(at).starts_with(verb))
                    && self.words.number(at + 1).is_some()
            });
        let is_marked = clause.has(Class::Back)
            || clause.has(Class::Themselves)
            || follows_kills
            || link != Link::Pause && !(is_end && link == Link::Start)
            || verb.has_form(Form::Ing)
            || clause.has_object(|object| {
                object.follows(&[Class::From]) || object.follows(&[Class::To]) && object.noun.is(Class::Cause)
            });
        let options = match is_one_sided && !is_marked {
            true if focus.afflicted == focus.targets && (is_end || !verb.counts())
                || verb.has_lemma("brew up")
                || verb.has_lemma("explode") =>
            {
                vec![focus.targets.clone()]
            }
            true => vec![focus.targets.clone(), subject.clone()],
            false if self.could_end_bystander(clause, subject) => vec![focus.bystander.clone(), subject.clone()],
            false => vec![subject.clone()],
        };
        let chosen = self.pick_sufferers(clause, &options)?;
        self.account.focus.subject = Who::Units(chosen.clone());
        Ok(chosen)
    }
}
