//! What came to nothing: misses, saves, and things only tried.

use super::attacks::ATTACKS;
use super::reference::Role;
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::syntax::{Clause, Count, Head, Link, Mood, Noun};
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    pub(super) fn comes_to_nothing(&mut self, clause: &Clause) {
        let text = self.clause_text(clause).to_owned();
        let is_own_clause = clause.verb.is_none() || clause.is(VerbKind::Miss) || clause.mood() != Mood::Fact;
        let is_miss = self.says(clause, &["miss", "misses", "missed", "missing", "wide", "whiff", "whiffs", "whiffed"]);
        let is_all = self.says(clause, &["both", "all"]);
        match self.revise_deed() {
            Some(deed) if is_miss && (deed.hits.is_none() || is_all) && deed.changes.is_empty() => deed.hits = Some(0),
            Some(deed) => deed.add_remark(if is_own_clause { &text } else { "no effect" }),
            None => {}
        }
    }

    /// "misses", "bounces off", "fails", said of the deed before or with a target of its own.
    pub(super) fn missing(&mut self, clause: &mut Clause) -> Step<bool> {
        let has_victim = clause.has_object(|object| {
            object.noun.is_unit() && (object.is_direct() || object.follows(&[Class::At, Class::Of]))
        });
        let is_named = clause.subject.iter().any(|noun| matches!(&noun.head, Head::Units { ids, .. } if !ids.iter().any(|id| self.account.focus.actors.contains(id))));
        if !clause.is_any(&[VerbKind::Miss, VerbKind::Fail])
            || clause.is(VerbKind::Fight) && has_victim
            || clause.is(VerbKind::Inflict) && (is_named || has_victim)
        {
            return Ok(false);
        }
        if self.current_deed().is_some()
            && !is_named
            && !clause.has_object(|object| matches!(object.noun.head, Head::Units { .. }))
        {
            clause.subject.clear();
            clause.take(|object| object.noun.is_unit() || object.noun.is(Class::Times) || object.noun.is_bare_number());
            self.comes_to_nothing(clause);
            return Ok(true);
        }
        if !clause.is(VerbKind::Miss) || !self.verb_word(clause).starts_with("miss") && !has_victim {
            return Ok(false);
        }
        let (doer, victims) = self.parties(clause)?;
        let mut targets: Vec<Id> = victims.into_iter().map(|(id, _)| id).collect();
        if let (Who::Units(ids), true) =
            (&doer, targets.is_empty() && (self.is_repeating(clause) || self.says(clause, &["last"])))
        {
            targets.extend(self.evident_target(ids));
            clause.take(|object| object.noun.head == Head::Elided);
        }
        self.engage(&doer, "attack", VerbKind::Miss, &targets)?;
        self.revise_deed().into_iter().for_each(|deed| deed.hits = deed.hits.or(Some(0)));
        Ok(true)
    }

    /// "saves 2", "all saved", "but he dodges".
    pub(super) fn saving(&mut self, clause: &mut Clause) -> Step<bool> {
        let is_open = !self.account.focus.targets.is_empty() || !self.account.focus.afflicted.is_empty();
        let is_spared = clause.has_object(|object| {
            object.follows(&[Class::From]) && !object.noun.is_unit() && object.noun.count.is_none()
        }) && clause.has_direct(Noun::is_unit);
        if is_spared && clause.is(VerbKind::Save) && is_open {
            clause.take_nouns(|noun| noun.count.is_none());
            return Ok(true);
        }
        // "ducks behind the barrels" saves nothing.
        let is_moving = clause.is(VerbKind::Move)
            && clause
                .has_object(|object| object.follows(&[Class::Where, Class::At, Class::To]) && !object.noun.is_unit());
        if !clause.is(VerbKind::Save) || !is_open || is_moving {
            return Ok(false);
        }
        // "1 wound, he deflects" may be two things that happened.
        let is_sequel = clause.link != Link::But
            && clause.objects.is_empty()
            && !clause.is_for_each()
            && !self.verb_word(clause).starts_with("save")
            && clause.verb.as_ref().is_some_and(|verb| !verb.can_be_passive() && verb.tokens.len() == 1);
        let is_survival = clause.verb.as_ref().is_some_and(|verb| verb.has_form(Form::State));
        // "resists with a 16".
        clause.take(|object| {
            object.follows(&[Class::With, Class::At])
                && object.noun.is_bare_number()
                && object.noun.has(Class::Indefinite)
        });
        let nouns = clause.take_nouns(|_| true);
        let count = nouns.iter().find_map(|noun| {
            noun.amount().filter(|_| !noun.has(Class::All) && (noun.count.is_some() || noun.has(Class::No)))
        });
        let named: Vec<Noun> =
            nouns.into_iter().filter(|noun| matches!(noun.head, Head::Units { .. })).take(1).collect();
        let is_all_but =
            self.words.word(clause.tokens.end) == "but" && self.words.number(clause.tokens.end + 1).is_some();
        if is_all_but {
            return Err(Doubt("How many got through?".to_owned()));
        }
        let savers =
            if named.is_empty() { self.unnamed_sufferers(clause)? } else { self.units(&named, Role::Sufferer)? };
        self.account.focus.subject = Who::Units(savers.clone());
        for unit in savers.iter().filter(|_| !is_survival) {
            match (count, clause.mood()) {
                (Some(Count::Exactly(saved)), Mood::Fact) => self.note_saves(unit, Some(saved))?,
                (Some(_), Mood::Fact) => return Err(Doubt("How many were saved?".to_owned())),
                (None, Mood::Fact) => {
                    if is_sequel && self.toll_so_far(unit) > Some(0) {
                        self.choices.confirm(format!("Does {} lose nothing, then?", self.state.name_of(unit)));
                    }
                    self.note_saves(unit, None)?
                }
                _ => {}
            }
        }
        if count.is_none() {
            let text = self.clause_text(clause).to_owned();
            self.revise_deed().into_iter().for_each(|deed| deed.add_remark(&text));
        }
        Ok(true)
    }

    /// What was tried, failed or not done. It changes nothing, but for a condition that is said to be gone.
    pub(super) fn attempt(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone().filter(|verb| verb.mood != Mood::Fact) else { return Ok(false) };
        if verb.mood == Mood::Tried && verb.is_any(&ATTACKS) && !verb.is(VerbKind::Kill) {
            return Ok(false);
        }
        let is_about_harm = verb.senses.iter().any(|(verb, _)| verb.kind.leaves_a_result())
            || verb.is_any(&[VerbKind::Hit, VerbKind::Deal, VerbKind::Take, VerbKind::Lose, VerbKind::Be])
            || self.says(clause, &["through"]);
        let is_named = clause.subject.iter().any(|noun| matches!(&noun.head, Head::Units { ids, .. } if !ids.iter().any(|id| self.account.focus.mentioned.contains(id))));
        let has_new_victim = clause.has_object(|object| matches!(&object.noun.head, Head::Units { ids, .. } if !ids.iter().any(|id| self.account.focus.targets.contains(id))));
        let text = self.clause_text(clause).to_owned();
        if self.current_deed().is_some() && is_about_harm && !is_named && !has_new_victim {
            clause.take_nouns(|_| true);
            self.revise_deed().into_iter().for_each(|deed| deed.add_remark(&text));
            return Ok(true);
        }
        let is_state = verb.has_form(Form::State) || verb.has_copula || verb.is(VerbKind::Be);
        let (doer, victims) =
            if verb.is_transitive() && !is_state && !verb.is_any(&[VerbKind::Act, VerbKind::Affect, VerbKind::Recover])
            {
                self.parties(clause)?
            } else {
                (self.doer(clause)?, Vec::new())
            };
        let actors = match doer {
            Who::Units(ids) => ids,
            Who::Side(side) if !is_state => vec![side],
            other => return self.aside(clause, &other).map(|()| true),
        };
        let word = self.words.joined(verb.tokens.clone());
        let lemma = verb.senses.first().map_or(word.as_str(), |(verb, _)| verb.lemma.as_str());
        let phrase = match verb.mood {
            _ if verb.is(VerbKind::Be) => "be not".to_owned(),
            _ if is_state => format!("be not {word}"),
            Mood::Failed => format!("fail to {lemma}"),
            Mood::Tried => format!("try to {lemma}"),
            _ => format!("do not {lemma}"),
        };
        let targets = victims.into_iter().map(|(id, _)| id).collect();
        let remark = self.remark(clause);
        clause.take(|object| object.noun.count.is_none());
        self.begin_deed(actors, &phrase, VerbKind::Act, targets, remark);
        self.is_supposing = verb.mood == Mood::Tried && clause.link == Link::If;
        Ok(true)
    }
}
