//! Works out whom "they", "it" and "the attacker" stand for.

use super::reference::{Role, prefer};
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::syntax::{Clause, Head, Link, Noun};
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    /// "the attacker", "the target".
    pub(super) fn party(&self, party: Class, noun: &Noun) -> Step<Vec<Id>> {
        let (focus, recent) = (&self.account.focus, self.recent);
        let (actors, targets) =
            if focus.targets.is_empty() { (&recent.actors, &recent.targets) } else { (&focus.actors, &focus.targets) };
        let mut named = (0..noun.tokens.start)
            .filter_map(|at| self.words.name(at))
            .filter(|name| name.side.is_none() && name.units.len() == 1);
        let by_order = match self.words.word(noun.tokens.end - 1) {
            "former" => named.next(),
            "latter" => named.next_back(),
            _ => None,
        };
        let is_same_mover = targets.is_empty() && self.words.word(noun.tokens.start) == "same";
        let ids = by_order
            .map_or(if party == Class::Attacker || is_same_mover { actors } else { targets }, |name| &name.units);
        if ids.is_empty() { Err(Doubt(format!("Who is meant by \"{}\"?", self.typed(noun)))) } else { Ok(ids.clone()) }
    }

    /// Remembers a unit that is left over in a clause, since a pronoun may be about to point to it.
    pub(super) fn note_bystanders(&mut self, rest: &Clause) {
        let named =
            rest.objects.iter().filter_map(|object| match &object.noun.owner.as_deref().unwrap_or(&object.noun).head {
                Head::Units { ids, .. } if ids.len() == 1 => Some(ids.clone()),
                _ => None,
            });
        if let Some(ids) = named.into_iter().next_back() {
            self.account.focus.bystander = ids;
        }
    }

    pub(super) fn antecedent(&mut self, pronoun: Class, noun: &Noun, role: Role) -> Step<Vec<Id>> {
        let focus = &self.account.focus;
        let subject = if let Who::Units(ids) = &focus.subject { ids.as_slice() } else { &[] };
        let targets = if focus.targets.is_empty() { &focus.bystander } else { &focus.targets };
        let in_line = [&targets[..], &focus.actors, subject, &focus.afflicted];
        let before = [&self.recent.targets[..], &self.recent.actors, &self.recent.afflicted];
        let fits = |party: &&[Id]| match role {
            _ if party.is_empty() => false,
            // Vincent's Brigade may be "he".
            _ if pronoun == Class::He
                && party.iter().all(|id| self.is_body_of_men(id) && !self.state.name_of(id).contains(['\'', '’'])) =>
            {
                false
            }
            Role::Doer(_)
                if pronoun == Class::It
                    && noun.tokens.start == 0
                    && party.iter().all(|id| {
                        self.is_body_of_men(id)
                            && ["men", "s"].iter().any(|ending| self.state.name_of(id).ends_with(ending))
                    }) =>
            {
                false
            }
            Role::Foe(doers) => !doers.iter().any(|doer| party.iter().any(|id| self.are_friends(id, doer))),
            Role::Friend(doers) => {
                party.iter().all(|id| !doers.contains(id) && doers.iter().all(|doer| self.are_friends(id, doer)))
            }
            Role::Doer(_) | Role::Sufferer => true,
        };
        let is_in_line = in_line.iter().any(fits);
        let mut options: Vec<&[Id]> = if is_in_line { in_line.to_vec() } else { before.to_vec() };
        options.retain(fits);
        let (actors, targets, afflicted) = match is_in_line {
            true => (&focus.actors, targets, &focus.afflicted),
            false => (&self.recent.actors, &self.recent.targets, &self.recent.afflicted),
        };
        // After a kill, "as he falls" is still the victim.
        let is_of_fallen =
            matches!(role, Role::Sufferer) && !is_in_line && self.words.word(noun.tokens.start.wrapping_sub(1)) == "as";
        let is_revived = (noun.tokens.end..self.words.len()).any(|at| self.words.joined(at..at + 2) == "back up");
        prefer(&mut options, |party| party.iter().all(|id| self.is_in_play(id) != (is_of_fallen || is_revived)));
        let is_plural = |party: &&[Id]| party.len() > 1 || party.iter().any(|id| self.is_many(id));
        match pronoun {
            Class::They if noun.head != Head::Elided => prefer(&mut options, is_plural),
            Class::He => prefer(&mut options, |party| {
                !is_plural(party)
                    || party.len() == 1 && (self.is_one_body(&party[0]) || is_in_line && *party == afflicted)
            }),
            _ => {}
        }
        match role {
            Role::Doer(clause) => self.prefer_as_doer(&mut options, clause, actors, targets, is_in_line),
            _ if is_in_line && focus.is_mutual && afflicted.is_empty() => {}
            // After a miss, whoever is hurt may as well be the one who missed.
            Role::Sufferer if !is_in_line && self.recent.is_miss && afflicted.is_empty() && self.recent.is_melee => {}
            // In "Brom stands over Mira as the Troll hits him", she was only named in passing.
            Role::Foe(_) if is_in_line && focus.targets.is_empty() && afflicted.is_empty() => {}
            _ => {
                prefer(&mut options, |party| !is_in_line && party == afflicted || is_in_line && party == targets);
                prefer(&mut options, |party| party == targets);
            }
        }
        options.sort();
        options.dedup();
        let options: Vec<Vec<Id>> = match options[..] {
            // Both sides were hurt, and they are not one "they".
            [party]
                if party.iter().any(|id| !self.are_friends(id, &party[0]))
                    && !["each", "both"].contains(&self.words.word(noun.tokens.end)) =>
            {
                party.iter().map(|id| vec![id.clone()]).collect()
            }
            _ => options.into_iter().map(<[Id]>::to_vec).collect(),
        };
        // Failing those, it is the last unit that the sentence named.
        let names = (0..noun.tokens.start).rev().filter_map(|at| self.words.name(at));
        let nearest =
            names.filter(|name| name.side.is_none() && name.units.len() == 1).find(|name| fits(&&name.units[..]));
        let named: Vec<Id> = (0..noun.tokens.start)
            .filter_map(|at| self.words.name(at))
            .filter(|name| name.side.is_none() && name.units.len() == 1 && fits(&&name.units[..]))
            .map(|name| name.units[0].clone())
            .collect();
        let is_pair = pronoun == Class::They
            && matches!(&named[..], [one, other] if one != other)
            && ["each", "both"].contains(&self.words.word(noun.tokens.end));
        let options = match options.is_empty() {
            true if is_pair => vec![named],
            true => nearest.map(|name| name.units.clone()).into_iter().collect(),
            false => options,
        };
        let question = format!("Who is meant by \"{}\"?", self.typed(noun));
        // To pass over the line's own target for one from the line before is only a guess.
        if !is_in_line && !focus.targets.is_empty() && matches!(role, Role::Foe(_)) && !options.contains(&focus.targets)
        {
            self.choices.confirm(question.clone());
        }
        self.choices.pick_possible(|| question.clone(), &options).ok_or(Doubt(question))
    }

    fn prefer_as_doer(
        &self,
        options: &mut Vec<&[Id]>,
        clause: &Clause,
        actors: &[Id],
        targets: &[Id],
        is_in_line: bool,
    ) {
        let named = clause.objects.iter().find_map(|object| match &object.noun.head {
            Head::Units { ids, .. } if !object.follows(&[Class::With, Class::From]) => ids.first(),
            _ => None,
        });
        let is_hostile = clause.verb.as_ref().is_some_and(|verb| {
            verb.is_transitive() && !verb.is(VerbKind::Heal) || verb.is_any(&[VerbKind::Deal, VerbKind::Miss])
        });
        // After a line that gave only an attack, "they kill five" is what came of it.
        let is_outcome = self.recent.afflicted.is_empty()
            && !self.recent.is_miss
            && clause.is_any(&[VerbKind::Kill, VerbKind::Deal, VerbKind::Wound, VerbKind::Hit]);
        let is_reaction = clause.objects.is_empty() && clause.verb.as_ref().is_some_and(|verb| verb.senses.is_empty());
        let retires = self.says(
            clause,
            &[
                "back",
                "retreat",
                "retreats",
                "retreated",
                "recoil",
                "recoils",
                "withdraw",
                "withdraws",
                "retire",
                "retires",
                "away",
                "falls",
                "fell",
                "tumbles",
                "staggers",
                "collapses",
                "topples",
            ],
        );
        let is_contrast = clause.link == Link::But;
        // One who goes on attacking is seldom "it" again: "Brom charges the Troll but it hits first".
        let may_be_reply = is_in_line
            && is_hostile
            && !clause.is(VerbKind::Miss)
            && !self.is_repeating(clause)
            && !self.says(clause, &["that", "this"])
            && (is_contrast && !self.says(clause, &["only", "no", "nothing", "not"])
                || clause.has_direct(|noun| matches!(noun.head, Head::Pronoun(Class::He))));
        // "attacks the thief but he loses".
        let is_beaten = is_in_line && is_contrast && clause.is(VerbKind::Lose) && clause.objects.is_empty();
        if is_beaten {
            prefer(options, |party| *party == actors);
        } else if let Some(named) = named.filter(|_| is_hostile) {
            prefer(options, |party| !party.iter().any(|id| self.are_friends(id, named)));
        } else if self.is_answering(clause)
            || is_in_line && is_hostile && self.says(clause, &["first"])
            || retires
            || is_in_line && is_reaction
            || is_in_line && clause.is(VerbKind::Lose)
        {
            prefer(options, |party| *party == targets);
        } else if self.is_repeating(clause) || is_hostile && (is_in_line || is_outcome) && !may_be_reply {
            prefer(options, |party| *party == actors);
        }
    }

    /// Whether it is more of the same: "again", "a second volley".
    pub(super) fn is_repeating(&self, clause: &Clause) -> bool {
        const WORDS: [&str; 11] =
            ["again", "also", "too", "another", "more", "second", "same", "repeat", "repeats", "keep", "keeps"];
        self.says(clause, &WORDS)
    }

    /// Whether the line opens with what the last actor did next: "then shoots the Ironclad".
    pub(super) fn is_continuing(&self, clause: &Clause) -> bool {
        let is_active = clause.verb.as_ref().is_some_and(|verb| verb.has_form(Form::Present) || !verb.can_be_passive());
        let is_foe = |noun: &Noun| matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(|id| self.recent.actors.iter().all(|actor| !self.are_friends(id, actor))));
        let is_next_shot = clause.is_any(&[VerbKind::Shoot, VerbKind::Fight])
            && clause.verb.as_ref().is_some_and(|verb| verb.tokens.start == 0 && verb.has_form(Form::Present))
            && clause.has_object(|object| is_foe(&object.noun) || matches!(object.noun.head, Head::Pronoun(_)))
            && self.recent.targets.is_empty();
        is_next_shot
            || is_active
                && clause.verb.as_ref().is_some_and(|verb| verb.tokens.start <= 2)
                && ["then", "and", "&"].contains(&self.words.word(0))
    }

    /// "Killed both, lost 1" is said of whoever has just attacked.
    pub(super) fn is_trade(&self, clause: &Clause) -> bool {
        let loses = |at: usize| ["lost", "loses", "lose", "losing"].contains(&self.words.word(at));
        clause.is(VerbKind::Kill)
            && clause.tokens.start == 0
            && !self.recent.targets.is_empty()
            && (clause.tokens.end..self.words.len()).any(loses)
    }

    /// Whether an attack answers the one before: "they fire back".
    pub(super) fn is_answering(&self, clause: &Clause) -> bool {
        clause.has(Class::Back)
            || self.says(
                clause,
                &[
                    "back",
                    "return",
                    "returns",
                    "returned",
                    "counter",
                    "retaliates",
                    "retaliate",
                    "retaliated",
                    "replies",
                    "replied",
                ],
            )
    }
}
