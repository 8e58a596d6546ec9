//! Accounts for every word that matters. A number, name, negation or word of harm that was not used is a question.

use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::syntax::{Clause, Count, Head, Link, Mood, Noun, Predicate};
use crate::lexicon::{Class, VerbKind};

impl Scene<'_> {
    /// A clause about something that is not on the table: "the floor gives way".
    pub(super) fn aside(&mut self, clause: &mut Clause, doer: &Who) -> Step {
        use VerbKind::{Arrive, Be, Fail, Flee, Have, Move, Pass, Recover};
        let Some(verb) = &clause.verb else { return Ok(()) };
        let is_harm = verb.senses.iter().any(|(verb, _)| verb.kind.is_harm())
            && verb.mood == Mood::Fact
            && verb.senses.iter().all(|(verb, _)| !matches!(verb.kind, VerbKind::Act | Move | VerbKind::Finish));
        match doer {
            Who::Thing(noun) if self.could_be_a_unit(noun) => {
                let is_troops = noun.head == Head::Stranger || !noun.classes.is_empty();
                let is_deed = verb.is_any(&[Move, Flee, Recover, Pass, Fail, Arrive])
                    || is_harm
                    || is_troops && !verb.is_any(&[Be, Have]);
                let is_lost =
                    is_troops && verb.is(VerbKind::Lose) && verb.can_be_passive() && clause.objects.is_empty();
                if is_deed && !self.has_told || is_harm || is_lost {
                    return Err(self.no_such_unit(noun));
                }
            }
            Who::Thing(noun) if noun.count.is_some() && noun.counts_harm() => return Err(self.unused(noun)),
            Who::Thing(noun) if noun.is(Class::Cause) && self.current_deed().is_none() => {
                self.account.focus.cause = Some(self.typed(noun).to_owned())
            }
            Who::Nobody | Who::Player if is_harm && !clause.has_direct(|noun| noun.head == Head::Common) => {
                return Err(Doubt(format!("Which unit does \"{}\" apply to?", self.clause_text(clause))));
            }
            _ => {}
        }
        let is_opinion = verb.is_any(&[Be, Have]) || matches!(doer, Who::Player) || verb.mood != Mood::Fact;
        let is_result = verb.is_any(&[VerbKind::Win, VerbKind::Lose])
            && verb.mood == Mood::Fact
            && !self.has_told
            && !self.has_result();
        clause.cues.retain(|cue| *cue != Class::Not);
        clause.take(|object| is_opinion && object.noun.is_unit() && object.noun.count.is_none());
        let is_score = |noun: &Noun| matches!(noun.head, Head::Pair { .. }) && is_result;
        clause.take(|object| object.noun.count.is_none() && !object.noun.is_unit() && !is_score(&object.noun));
        // A name beside something that is not a unit is whom the rest of the line is about: "grenade lands on Able".
        let beside =
            clause.take(|object| matches!(object.noun.head, Head::Units { .. }) && object.noun.count.is_none());
        if !beside.is_empty() {
            self.account.focus.targets = self.units(&beside, super::reference::Role::Sufferer)?;
            self.account.named_alone = Some((self.account.statements.len(), self.clause_text(clause).to_owned()));
        }
        Ok(())
    }

    /// Whether a clause has a number, a unit's name, or a word of harm or of a condition.
    pub(super) fn matters(&self, clause: &Clause) -> bool {
        let has_result = clause.verb.as_ref().is_some_and(|verb| {
            let is_sure = |kind: VerbKind| kind.leaves_a_result() || matches!(kind, VerbKind::Lose | VerbKind::Heal);
            verb.mood == Mood::Fact && !verb.senses.is_empty() && verb.senses.iter().all(|(verb, _)| is_sure(verb.kind))
                || verb.is(VerbKind::Perish) && verb.mood == Mood::Fact
        });
        let is_acting =
            clause.verb.as_ref().is_some_and(|verb| verb.senses.iter().any(|(verb, _)| verb.kind.is_attack()));
        let weighs = |noun: &Noun| {
            matches!(noun.head, Head::Units { .. } | Head::Tag { .. } | Head::Pair { .. } | Head::Standings(_))
                || noun.count.is_some_and(|count| count != Count::Vague) && !noun.has(Class::Definite)
                || noun.has(Class::Indefinite) && (noun.is(Class::Damage) || noun.is(Class::Wounds))
                || noun.has(Class::Another) && noun.counts_harm()
                || noun.is(Class::VictoryPoints) && (noun.has(Class::Indefinite) || noun.ordinal.is_some())
                || noun.has(Class::Indefinite) && noun.stat.is_some() && noun.is(Class::Counter)
                || noun.is(Class::Member) && clause.is(VerbKind::Lose)
                || noun.is(Class::Dead) && !noun.has(Class::No)
                || noun.head == Head::Stranger && noun.core.len() > 1 && clause.is(VerbKind::Move)
                || noun.is_unit() && (is_acting || clause.is_any(&[VerbKind::Kill, VerbKind::Lose, VerbKind::Inflict]))
        };
        // "Geoff threw a three".
        if clause.is(VerbKind::Roll) && clause.nouns().all(|noun| !noun.is_unit() && !noun.counts_harm()) {
            return false;
        }
        // "Neither side was harmed".
        if clause.subject.iter().any(|noun| noun.has(Class::No)) && clause.objects.is_empty() {
            return false;
        }
        let is_ground_taken = clause.is(VerbKind::Hold) && clause.has_direct(|noun| noun.is(Class::Ground));
        has_result
            || is_ground_taken
            || clause.has(Class::OffTable)
            || clause.nouns().flat_map(|noun| [Some(noun), noun.owner.as_deref()]).flatten().any(weighs)
    }

    /// Whether a clause only adds colour, of somebody unnamed: "and the rest just stand and watch".
    pub(super) fn is_side_talk(&self, clause: &Clause) -> bool {
        use VerbKind::{Act, Be, Have, Roll};
        let is_idle = |verb: &Predicate| {
            verb.is_any(&[Act, Be, Have, Roll])
                && !verb.has_copula
                && verb.senses.iter().all(|(verb, _)| !verb.kind.leaves_a_result())
        };
        let is_unnamed = clause.subject.iter().all(|noun| matches!(noun.head, Head::Pronoun(_) | Head::Elided));
        is_unnamed
            && clause.verb.as_ref().is_some_and(is_idle)
            && clause
                .objects
                .iter()
                .all(|object| !object.noun.is(Class::Ground) && !self.words.is_unknown(object.noun.tokens.start))
    }

    /// Whether a clause that cannot be read sounds like a move by a unit whose name is mistaken.
    pub(super) fn could_be_play(&self, clause: &Clause) -> bool {
        use VerbKind::{Arrive, Fight, Flee, Hit, Move, Recover, Shoot};
        clause.is_any(&[Move, Shoot, Fight, Hit, Flee, Recover, Arrive])
            && !clause.subject.is_empty()
            && !clause.has_direct(Noun::is_bare_number)
    }

    pub(super) fn unused(&self, noun: &Noun) -> Doubt {
        Doubt(format!("What does \"{}\" mean here?", self.typed(noun)))
    }

    pub(super) fn account_for(&mut self, clause: &Clause) -> Step {
        let is_moving =
            clause.is_any(&[VerbKind::Move, VerbKind::Act, VerbKind::Shoot, VerbKind::Fight, VerbKind::Flee])
                && !clause.is_any(&[VerbKind::Take, VerbKind::Lose, VerbKind::Kill, VerbKind::Deal]);
        let is_unknown = clause.verb.as_ref().is_some_and(|verb| verb.senses.is_empty());
        let subjects = clause.subject.iter().map(|noun| (None, noun));
        for (preposition, noun) in
            subjects.chain(clause.objects.iter().map(|object| (object.preposition, &object.noun)))
        {
            let is_aside = preposition.is_some_and(|preposition| preposition != Class::For);
            let is_owned = noun
                .owner
                .as_deref()
                .is_some_and(|owner| owner.count.is_some() && (owner.counts_harm() || owner.is_party()));
            let matters = match (&noun.head, noun.count) {
                (Head::Tag { .. }, _) => true,
                (Head::Pair { mark, .. }, _) => {
                    let is_attack =
                        self.current_deed().is_some_and(|deed| deed.kind.is_attack() || !deed.targets.is_empty());
                    !self.is_dice_talk
                        && !is_attack
                        && (*mark != 'v'
                            || preposition == Some(Class::From)
                                && !self.typed(noun).split(' ').any(|hex| hex.len() == 4))
                }
                (_, Some(Count::Exactly(0))) => false,
                // "…and is wiped out, poor Able".
                (Head::Units { ids, .. }, None)
                    if clause.verb.is_none()
                        && self.own_changes().any(|change| ids.contains(&change.unit))
                        && clause.tokens.end == self.words.len()
                        && clause.link == Link::Pause
                        && clause.cues.is_empty() =>
                {
                    false
                }
                (Head::Units { .. }, None) => {
                    preposition.is_none() && !noun.has(Class::Its) && !clause.is(VerbKind::Shoot)
                        || preposition.is_some() && clause.verb.is_none() && !self.has_told
                }
                (Head::Units { .. } | Head::Side { .. } | Head::Pronoun(_), Some(_)) => true,
                (_, None) => {
                    is_owned
                        || (noun.is(Class::Dead) || noun.is(Class::Damage) || noun.is(Class::Wounds))
                            && !noun.has(Class::No)
                            && preposition.is_none()
                            && self.has_unit_in_view()
                            && !(clause.verb.is_none() && self.words.is_mark(clause.tokens.end, ':'))
                }
                _ if noun.is(Class::VictoryPoints)
                    || noun.is(Class::Points) && !is_aside && !clause.is(VerbKind::Move) =>
                {
                    true
                }
                _ if noun.counts_harm() => {
                    !(is_aside
                        && (noun.is(Class::Member) || noun.is(Class::Hits))
                        && !matches!(preposition, Some(Class::To | Class::From | Class::Of)))
                        && !noun.is(Class::Distance)
                }
                (Head::Elided, Some(Count::Vague | Count::Half)) => false,
                (Head::Elided, Some(count)) if noun.classes.is_empty() => {
                    let is_distance = clause.is(VerbKind::Move)
                        && !is_unknown
                        && matches!(count, Count::Exactly(_))
                        && preposition != Some(Class::For);
                    let is_hex = self.typed(noun).len() == 4
                        && self.words.word(noun.tokens.start).starts_with(|c: char| c.is_ascii_digit());
                    let is_aside = is_aside
                        && (clause.verb.is_some() && !is_unknown
                            || matches!(preposition, Some(Class::At | Class::With)));
                    let is_whole = noun.has(Class::All) && self.own_changes().any(|change| change.fate.is_some());
                    !(is_whole || self.is_dice_talk || is_distance || is_hex || is_aside || noun.has(Class::Indefinite))
                }
                (_, Some(count)) => {
                    let is_cargo = is_moving
                        && (count == Count::Vague
                            || !noun.classes.is_empty() && clause.is(VerbKind::Move)
                            || noun.classes.is_empty()
                                && clause.is(VerbKind::Shoot)
                                && clause.verb.as_ref().is_some_and(|verb| {
                                    verb.tokens.end == noun.tokens.start
                                        && self.words.is(noun.tokens.end, Class::At).is_some()
                                })
                            || self.account.focus.targets.is_empty() && clause.verb.is_some());
                    noun.classes.iter().all(|class| matches!(class, Class::Troops | Class::Group | Class::Part))
                        && !is_cargo
                        && !is_aside
                        && !self.is_dice_talk
                        && self.has_unit_in_view()
                }
            };
            if matters {
                return Err(self.unused(noun));
            }
            let is_place = noun.classes.is_empty()
                && noun.has(Class::Definite)
                && noun.count.is_none()
                && clause.is(VerbKind::Move);
            if (noun.is(Class::Ground) || is_place) && noun.head == Head::Common
                || noun.head == Head::Stranger && clause.is(VerbKind::Move)
            {
                self.account.focus.ground = self.ground_names(noun);
            }
        }
        if self.has_told
            && clause.cues.iter().any(|cue| matches!(cue, Class::Not | Class::FailsTo))
            && clause.tokens.len() > 1
            && clause.verb.is_some()
            && !clause.is(VerbKind::Be)
        {
            return Err(Doubt(format!("What is it that did not happen, in \"{}\"?", self.clause_text(clause))));
        }
        Ok(())
    }

    fn has_unit_in_view(&self) -> bool {
        (0..self.words.len()).any(|at| self.words.name(at).is_some_and(|name| name.side.is_none())) || self.has_told
    }
}
