//! Works out whom a name, a pronoun or a silence stands for.

use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::strength::{counts_heads, full_strength, is_many};
use crate::english::syntax::{Clause, Count, Head, Link, Noun, parts_of};
use crate::event::Event;
use crate::lexicon::{Class, Form, VerbKind};
use crate::state::{Action, State};
use crate::text::Id;

/// Who was in the last line that was played.
#[derive(Default)]
pub(crate) struct Recent {
    pub(super) actors: Vec<Id>,
    pub(super) targets: Vec<Id>,
    afflicted: Vec<Id>,
    /// Its attack missed, so it has no credit for what comes next.
    pub(super) is_miss: bool,
}

impl Recent {
    pub fn after<'a>(events: impl IntoIterator<Item = &'a Event>, state: &State) -> Self {
        let mut recent =
            Self { is_miss: state.last_action.as_ref().is_some_and(|action| action.is_miss), ..Self::default() };
        for event in events {
            match event {
                Event::Acted(beat) => {
                    add(&mut recent.actors, beat.actor.iter());
                    add(&mut recent.targets, beat.target.iter());
                }
                Event::StatChanged { unit, .. } | Event::TagChanged { unit, .. } | Event::UnitRemoved { unit, .. } => {
                    add(&mut recent.afflicted, [unit]);
                }
                Event::UnitAdded(unit) if state.turn > 0 => recent.afflicted = vec![unit.id.clone()],
                _ => {}
            }
        }
        // A line of results alone leaves the attack before it as what is being spoken of.
        let is_result_of = |action: &&Action| action.target.iter().any(|target| recent.afflicted.contains(target));
        if let Some(action) = state.last_action.as_ref().filter(is_result_of).filter(|_| recent.actors.is_empty()) {
            add(&mut recent.actors, [&action.actor].into_iter().chain(&action.partners));
            add(&mut recent.targets, &action.target);
        }
        recent
    }
}

fn add<'a>(list: &mut Vec<Id>, more: impl IntoIterator<Item = &'a Id>) {
    for id in more {
        if !list.contains(id) {
            list.push(id.clone());
        }
    }
}

/// Keeps those that pass the test, unless none does.
fn prefer<T>(options: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if options.iter().any(&test) {
        options.retain(test);
    }
}

/// The part that a noun plays, which tells apart the units that it could mean.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// The subject of this clause, which does something.
    Doer(&'a Clause),
    /// One that something befalls.
    Sufferer,
    /// One that these attack.
    Foe(&'a [Id]),
    /// One that these help.
    Friend(&'a [Id]),
}

/// A unit, and how many of it are meant if not all.
pub(super) type Portion = (Id, Option<Count>);

impl Scene<'_> {
    /// The units that a noun, or else its owner, stands for.
    pub(super) fn portions(&mut self, noun: &Noun, role: Role) -> Step<Vec<Portion>> {
        let mut count = noun.count;
        let ids = match (&noun.head, &noun.owner) {
            (Head::Units { ids, is_inflected }, _) => {
                let mut ids = self.narrowed(ids, noun, role);
                let is_plural = *is_inflected && self.head_word(noun).ends_with(['s', 'z']);
                let is_all = count.map_or(is_plural || noun.has(Class::All), |count| {
                    count == Count::Exactly(ids.len() as i64) && is_plural
                });
                if is_all && ids.len() > 1 {
                    count = None;
                } else {
                    prefer(&mut ids, |id| {
                        self.account.focus.mentioned.contains(id)
                            != self.words.joined(noun.tokens.clone()).contains("other")
                    });
                    // "kills a grenadier" is one of the Grenadiers.
                    let is_one_of_many =
                        !is_plural && noun.amount() == Some(Count::Exactly(1)) && ids.iter().all(|id| self.is_many(id));
                    count = if is_one_of_many { noun.amount() } else { count };
                    ids = vec![self.choose(&ids, noun)?];
                }
                ids
            }
            (Head::Side { id, namesakes }, _) => vec![self.unit_of(id, namesakes, noun)?],
            (Head::Pronoun(party @ (Class::Attacker | Class::Defender)), _) => self.party(*party, noun)?,
            (Head::Pronoun(pronoun), _) => self.antecedent(*pronoun, noun, role)?,
            (Head::Elided, _) => self.antecedent(Class::They, noun, role)?,
            (_, Some(owner)) if owner.is_party() => {
                let count =
                    count.filter(|_| noun.is(Class::Member) || noun.is(Class::Troops) || noun.head == Head::Stranger);
                return Ok(self.portions(owner, role)?.into_iter().map(|(id, own)| (id, own.or(count))).collect());
            }
            _ => return Err(self.no_such_unit(noun)),
        };
        add(&mut self.account.focus.mentioned, &ids);
        Ok(ids.into_iter().map(|id| (id, count)).collect())
    }

    pub(super) fn units(&mut self, nouns: &[Noun], role: Role) -> Step<Vec<Id>> {
        let mut ids = Vec::new();
        for noun in nouns {
            add(&mut ids, self.portions(noun, role)?.iter().map(|(id, _)| id));
        }
        Ok(ids)
    }

    pub(super) fn no_such_unit(&self, noun: &Noun) -> Doubt {
        Doubt(format!("Which unit is \"{}\"? None has that name.", self.typed(noun)))
    }

    fn is_many(&self, id: &str) -> bool {
        self.state.unit(id).is_some_and(|unit| is_many(unit, self.state))
    }

    fn is_body_of_men(&self, id: &str) -> bool {
        let is_one = |unit: &crate::rules::Unit| {
            let is_abstract = self.state.strength_stat(unit).is_some_and(|stat| stat == "strength");
            is_abstract && !unit.name.ends_with('s') && !unit.name.ends_with("men")
        };
        let is_several =
            |unit| counts_heads(unit, self.state) && full_strength(unit, self.state) > Some(1) && !is_one(unit);
        self.state.unit(id).is_some_and(is_several)
    }

    fn is_one_body(&self, id: &str) -> bool {
        self.state
            .unit(id)
            .is_some_and(|unit| !counts_heads(unit, self.state) && full_strength(unit, self.state).is_some())
    }

    fn is_in_play(&self, id: &str) -> bool {
        self.state.unit(id).is_some_and(|unit| unit.in_play())
    }

    pub(super) fn are_friends(&self, one: &str, other: &str) -> bool {
        one == other || self.state.side_of(one).is_some_and(|side| Some(side) == self.state.side_of(other))
    }

    fn narrowed(&self, ids: &[Id], noun: &Noun, role: Role) -> Vec<Id> {
        let mut ids = ids.to_vec();
        if let Some(side) = &noun.side {
            ids.retain(|id| self.state.side_of(id) == Some(side));
        }
        if let Some(number) = noun.ordinal {
            let is_numbered = |part: &Id| part.trim_end_matches("th") == number.to_string();
            let has_number = |id: &Id| parts_of(self.state.name_of(id)).iter().any(is_numbered);
            let is_unnumbered = |id: &Id| {
                !parts_of(self.state.name_of(id)).iter().any(|part| part.starts_with(|c: char| c.is_ascii_digit()))
            };
            ids.retain(|id| has_number(id) || is_unnumbered(id));
        }
        prefer(&mut ids, |id| self.is_in_play(id));
        match role {
            Role::Foe([actor, ..]) => prefer(&mut ids, |id| !self.are_friends(id, actor)),
            Role::Friend([actor, ..]) => prefer(&mut ids, |id| self.are_friends(id, actor) && id != actor),
            _ => {}
        }
        ids
    }

    fn choose(&mut self, ids: &[Id], noun: &Noun) -> Step<Id> {
        let word = self.words.typed(noun.core.clone());
        self.choices.pick_named(|| format!("Which {word}?"), ids, self.state).ok_or_else(|| self.no_such_unit(noun))
    }

    /// The unit that is meant when only its side is named: "kills two Germans".
    fn unit_of(&mut self, side: &Id, namesakes: &[Id], noun: &Noun) -> Step<Id> {
        let mut ids: Vec<Id> = self.state.units_of(side).map(|unit| unit.id.clone()).collect();
        prefer(&mut ids, |id| self.account.focus.targets.contains(id) || self.account.focus.actors.contains(id));
        let is_settled = ids.len() == 1;
        prefer(&mut ids, |id| namesakes.contains(id));
        let question = || format!("Which unit of {}?", self.state.name_of(side));
        if !is_settled && noun.count.is_none() {
            self.choices.confirm(question());
        }
        self.choices.pick(question, &ids).ok_or_else(|| self.no_such_unit(noun))
    }

    /// "the attacker", "the target".
    fn party(&self, party: Class, noun: &Noun) -> Step<Vec<Id>> {
        let (focus, recent) = (&self.account.focus, self.recent);
        let (actors, targets) =
            if focus.targets.is_empty() { (&recent.actors, &recent.targets) } else { (&focus.actors, &focus.targets) };
        let ids = if party == Class::Attacker { actors } else { targets };
        if ids.is_empty() { Err(Doubt(format!("Who is meant by \"{}\"?", self.typed(noun)))) } else { Ok(ids.clone()) }
    }

    /// Remembers a unit that is left over in a clause, since a pronoun may be about to point to it.
    pub(super) fn note_bystanders(&mut self, rest: &Clause) {
        let named = rest.objects.iter().filter_map(|object| match &object.noun.head {
            Head::Units { ids, .. } if ids.len() == 1 => Some(ids.clone()),
            _ => None,
        });
        if let Some(ids) = named.into_iter().next_back() {
            self.account.focus.bystander = ids;
        }
    }

    fn antecedent(&mut self, pronoun: Class, noun: &Noun, role: Role) -> Step<Vec<Id>> {
        let focus = &self.account.focus;
        let subject = if let Who::Units(ids) = &focus.subject { ids.as_slice() } else { &[] };
        let targets = if focus.targets.is_empty() { &focus.bystander } else { &focus.targets };
        let in_line = [&targets[..], &focus.actors, subject, &focus.afflicted];
        let before = [&self.recent.targets[..], &self.recent.actors, &self.recent.afflicted];
        let fits = |party: &&[Id]| match role {
            _ if party.is_empty() => false,
            _ if pronoun == Class::He && party.iter().all(|id| self.is_body_of_men(id)) => false,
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
        prefer(&mut options, |party| party.iter().all(|id| self.is_in_play(id)));
        let is_plural = |party: &&[Id]| party.len() > 1 || party.iter().any(|id| self.is_many(id));
        match pronoun {
            Class::They if noun.head != Head::Elided => prefer(&mut options, is_plural),
            Class::He => {
                prefer(&mut options, |party| !is_plural(party) || party.len() == 1 && self.is_one_body(&party[0]))
            }
            _ => {}
        }
        match role {
            Role::Doer(clause) => self.prefer_as_doer(&mut options, clause, actors, targets, is_in_line),
            _ if is_in_line && focus.is_mutual && afflicted.is_empty() => {}
            _ => {
                prefer(&mut options, |party| !is_in_line && party == afflicted || is_in_line && party == targets);
                prefer(&mut options, |party| party == targets);
            }
        }
        options.sort();
        options.dedup();
        let options: Vec<Vec<Id>> = match options[..] {
            // Both sides were hurt, and they are not one "they".
            [party] if party.iter().any(|id| !self.are_friends(id, &party[0])) => {
                party.iter().map(|id| vec![id.clone()]).collect()
            }
            _ => options.into_iter().map(<[Id]>::to_vec).collect(),
        };
        // Failing those, it is the last unit that the sentence named.
        let names = (0..noun.tokens.start).rev().filter_map(|at| self.words.name(at));
        let nearest =
            names.filter(|name| name.side.is_none() && name.units.len() == 1).find(|name| fits(&&name.units[..]));
        let options =
            if options.is_empty() { nearest.map(|name| name.units.clone()).into_iter().collect() } else { options };
        let question = format!("Who is meant by \"{}\"?", self.typed(noun));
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
            ],
        );
        if let Some(named) = named.filter(|_| is_hostile) {
            prefer(options, |party| !party.iter().any(|id| self.are_friends(id, named)));
        } else if self.is_answering(clause) || retires {
            prefer(options, |party| *party == targets);
        } else if (is_hostile || self.is_repeating(clause)) && (is_in_line || self.is_repeating(clause)) {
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
    fn is_continuing(&self, clause: &Clause) -> bool {
        let is_active = clause.verb.as_ref().is_some_and(|verb| verb.has_form(Form::Present) || !verb.can_be_passive());
        is_active
            && clause.verb.as_ref().is_some_and(|verb| verb.tokens.start <= 2)
            && ["then", "and", "&"].contains(&self.words.word(0))
    }

    /// Whether an attack answers the one before: "they fire back".
    pub(super) fn is_answering(&self, clause: &Clause) -> bool {
        clause.has(Class::Back)
            || self.says(
                clause,
                &["back", "return", "returns", "returned", "counter", "retaliates", "retaliate", "retaliated"],
            )
    }

    /// Who does what the clause says. With no subject, it is whoever the last clause was about.
    pub(super) fn doer(&mut self, clause: &mut Clause) -> Step<Who> {
        let nouns = std::mem::take(&mut clause.subject);
        let is_first = !self.account.focus.subject.is_on_table() && self.account.statements.is_empty();
        self.account.focus.part =
            nouns.first().map_or(self.account.focus.part, |noun| noun.amount().filter(|_| noun.is_unit() && (noun.count.is_some() || matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(|id| self.is_body_of_men(id))))));
        let who = match &nouns[..] {
            // "Fires at it again".
            [] if is_first
                && (self.is_repeating(clause) || self.is_continuing(clause))
                && !self.recent.actors.is_empty() =>
            {
                Who::Units(self.recent.actors.clone())
            }
            [] => return Ok(self.account.focus.subject.clone()),
            [noun] if noun.is(Class::Weapon) && noun.owner.is_none() && self.current_deed().is_some() => {
                Who::Units(self.account.focus.actors.clone())
            }
            _ => self.who(&nouns, Role::Doer(clause))?,
        };
        self.account.focus.subject = who.clone();
        Ok(who)
    }

    pub(super) fn who(&mut self, nouns: &[Noun], role: Role) -> Step<Who> {
        let is_unit = |noun: &Noun| noun.is_unit() || noun.owner.as_ref().is_some_and(|owner| owner.is_unit());
        let Some(first) = nouns.first() else { return Ok(Who::Nobody) };
        let everyone =
            first.has(Class::All) && first.head == Head::Common && (first.is(Class::Troops) || first.is(Class::Group));
        Ok(match (&first.head, &self.account.focus.subject) {
            (Head::Pronoun(_), Who::Side(side)) if self.account.focus.targets.is_empty() => Who::Side(side.clone()),
            (Head::Side { namesakes, .. }, _)
                if namesakes.len() == 1
                    && nouns.len() == 1
                    && self.is_many(&namesakes[0])
                    && !matches!(role, Role::Doer(clause) if clause.is(VerbKind::Hold)) =>
            {
                Who::Units(namesakes.clone())
            }
            _ if nouns.iter().any(is_unit) || first.head == Head::Elided && first.count.is_none() => {
                Who::Units(self.units(nouns, role)?)
            }
            (Head::Player, _) => Who::Player,
            (Head::Side { id, .. }, _) => Who::Side(id.clone()),
            _ if everyone => {
                let is_meant = |unit: &&crate::rules::Unit| {
                    unit.in_play() && first.side.as_ref().is_none_or(|side| unit.is_on(side))
                };
                let kind = crate::state::UnitKind::of_word(self.head_word(first));
                let is_of_kind = |unit: &&crate::rules::Unit| {
                    kind.is_none() || self.state.kind_of(unit).is_none_or(|own| Some(own) == kind)
                };
                Who::Units(
                    self.state.units.iter().filter(is_meant).filter(is_of_kind).map(|unit| unit.id.clone()).collect(),
                )
            }
            _ => match first.owner.as_ref().and_then(|owner| owner.side_named()).or(first.side.as_ref()) {
                Some(side) if !first.is(Class::Troops) && !first.is(Class::Group) => Who::Side(side.clone()),
                _ => Who::Thing(Box::new(first.clone())),
            },
        })
    }

    /// The other party to the attack that these are in.
    pub(super) fn opponents(&self, of: &[Id]) -> Vec<Id> {
        let focus = &self.account.focus;
        let (actors, targets) = if focus.deed.is_some() {
            (&focus.actors, &focus.targets)
        } else {
            (&self.recent.actors, &self.recent.targets)
        };
        let is_among = |party: &[Id]| of.iter().any(|id| party.contains(id));
        let joins_in =
            focus.deed.is_some() && of.iter().all(|id| actors.iter().any(|actor| self.are_friends(id, actor)));
        match () {
            () if is_among(targets) => actors.iter().filter(|id| self.state.unit(id).is_some()).cloned().collect(),
            () if is_among(actors) || joins_in => targets.clone(),
            () => Vec::new(),
        }
    }

    /// "2 damage each", where one unit has attacked one other, can only be for the two of them.
    pub(super) fn is_for_both(&self, clause: &Clause) -> bool {
        let focus = &self.account.focus;
        let is_duel =
            focus.actors.len() == 1 && focus.targets.len() == 1 && self.state.unit(&focus.actors[0]).is_some();
        is_duel
            && clause.has(Class::Each)
            && self.says(clause, &["each", "apiece", "ea", "both"])
            && !clause.has(Class::EachOther)
    }

    /// Whom a result with no name befalls: "2 dead", "pinned".
    pub(super) fn unnamed_sufferers(&mut self, clause: &Clause) -> Step<Vec<Id>> {
        let focus = &self.account.focus;
        let is_attack = self.current_deed().is_some_and(|deed| deed.kind.is_attack() && deed.targets.is_empty());
        let options = match &focus.subject {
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
            _ if focus.is_mutual => vec![focus.actors.clone(), focus.targets.clone()],
            _ if !focus.targets.is_empty() => vec![focus.targets.clone()],
            _ if is_attack && !focus.bystander.is_empty() => vec![focus.bystander.clone()],
            Who::Units(ids) if is_attack => {
                self.choices.confirm("Who was the target?".to_owned());
                let foes =
                    self.state.units.iter().filter(|unit| unit.in_play() && !self.are_friends(&unit.id, &ids[0]));
                foes.map(|unit| vec![unit.id.clone()]).collect()
            }
            Who::Units(ids) => vec![ids.clone()],
            _ if !focus.afflicted.is_empty() => vec![focus.afflicted.clone()],
            Who::Thing(noun) if self.could_be_a_unit(noun) => return Err(self.no_such_unit(noun)),
            _ if !self.recent.targets.is_empty() => vec![self.recent.targets.clone()],
            _ if self.recent.afflicted.is_empty()
                && self.recent.actors.iter().all(|id| self.state.unit(id).is_some()) =>
            {
                vec![self.recent.actors.clone()]
            }
            _ => self.recent.afflicted.iter().map(|id| vec![id.clone()]).collect(),
        };
        self.pick_sufferers(clause, &options)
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
                    verb.has_form(Form::State)
                        && !self.account.focus.is_mutual
                        && self.is_many(&self.account.focus.targets[0])
                });
            let is_both_sides = noun.is(Class::Army) && noun.has(Class::All)
                || noun.is(Class::Group) && noun.has(Class::All) && self.current_deed().is_some();
            let count = if noun.has(Class::All) { None } else { noun.amount() };
            let is_turned_back = matches!(noun.head, Head::Pronoun(Class::It | Class::He | Class::They))
                && (clause.has(Class::Themselves)
                    || clause.has(Class::Back) && clause.is_any(&[VerbKind::Take, VerbKind::Lose]))
                && !self.account.focus.targets.is_empty();
            if is_turned_back {
                portions.extend(self.account.focus.actors.iter().map(|id| (id.clone(), None)));
            } else if is_everyone || is_both_sides {
                clause.cues.push(Class::Each);
                portions.extend(
                    self.account.focus.actors.iter().chain(&self.account.focus.targets).map(|id| (id.clone(), None)),
                );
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
                portions.extend(ids.into_iter().map(|id| (id, count)));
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
                portions.extend(own.into_iter().map(|(id, own)| (id, own.or(count.filter(|_| is_members)))));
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
            clause.cues.extend(part.map(|_| Class::Total));
            return Ok(ids.into_iter().map(|id| (id, part)).collect());
        }
        self.account.focus.part = portions[0].1.filter(|count| matches!(count, Count::Exactly(1..)));
        self.account.focus.subject = Who::Units(portions.iter().map(|(id, _)| id.clone()).collect());
        Ok(portions)
    }

    /// "…, unit destroyed" is the unit that was just spoken of. "…, tank destroyed" may be too, but not "sergeant".
    fn is_about_target(&self, noun: &Noun) -> bool {
        let has_focus = !self.account.focus.mentioned.is_empty();
        let kind = crate::state::UnitKind::of_word(self.head_word(noun));
        let is_that_kind =
            |id: &Id| self.state.unit(id).is_some_and(|unit| kind.is_some() && self.state.kind_of(unit) == kind);
        has_focus
            && (noun.is(Class::Group)
                || self.head_word(noun) == "target"
                || self.account.focus.targets.iter().any(is_that_kind))
    }

    /// Who suffers in a clause with no subject. A bare participle is the target's; "and loses 3" is the attacker's.
    fn silent_sufferers(&mut self, clause: &Clause) -> Step<Vec<Id>> {
        let focus = &self.account.focus;
        let Some(verb) = clause.verb.as_ref() else { return self.unnamed_sufferers(clause) };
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
            && (!is_own_doing || verb.is_transitive() && clause.link != Link::And && !verb.counts())
            && (verb.is_transitive() || verb.has_form(Form::State));
        let Who::Units(subject) = &focus.subject else { return self.unnamed_sufferers(clause) };
        // "9 damage. Wavered." goes on about the target.
        let is_sequel = verb.can_be_passive()
            && !verb.counts()
            && !verb.has_copula
            && matches!(clause.link, Link::Start | Link::Pause)
            && !focus.targets.is_empty()
            && focus.afflicted == focus.targets;
        if is_sequel || is_result && !(focus.part.is_some() && clause.link == Link::And) {
            return self.unnamed_sufferers(clause);
        }
        let is_one_sided = self.current_deed().is_some_and(|deed| matches!(deed.kind, VerbKind::Shoot | VerbKind::Hit))
            && *subject == focus.actors
            && !focus.targets.is_empty();
        let is_marked = clause.has(Class::Back)
            || clause.has(Class::Themselves)
            || clause.link != Link::Pause
            || verb.has_form(Form::Ing)
            || clause.has_object(|object| object.follows(&[Class::From]));
        let options = match is_one_sided && !is_marked {
            true if focus.afflicted == focus.targets && !verb.counts() => vec![focus.targets.clone()],
            true => vec![focus.targets.clone(), subject.clone()],
            false => vec![subject.clone()],
        };
        let chosen = self.pick_sufferers(clause, &options)?;
        self.account.focus.subject = Who::Units(chosen.clone());
        Ok(chosen)
    }
}
