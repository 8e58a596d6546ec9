//! Works out which units a name stands for.

use super::{Scene, Who};
use crate::english::Ahead;
use crate::english::choices::{Doubt, Step};
use crate::english::strength::{counts_heads, full_strength, is_many};
use crate::english::syntax::{Clause, Count, Head, Noun, parts_of};
use crate::event::Event;
use crate::lexicon::lexicon;
use crate::lexicon::{Class, VerbKind};
use crate::state::{Action, State, UnitKind};
use crate::text::Id;

/// Who was in the last line that was played.
#[derive(Default)]
pub(crate) struct Recent {
    pub(super) actors: Vec<Id>,
    pub(super) targets: Vec<Id>,
    pub(super) afflicted: Vec<Id>,
    /// Its attack missed, so it has no credit for what comes next.
    pub(super) is_miss: bool,
    /// Its attack was hand to hand, so either party may have hurt the other.
    pub(super) is_melee: bool,
    /// It fired or struck, and nobody said at whom.
    pub(super) is_unaimed: bool,
    /// Each attacker and its target, from the latest back.
    attacks: Vec<(Id, Id)>,
    pub(super) ahead: Ahead,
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
                    let verb = beat.what.replace('-', " ");
                    let kinds = || lexicon().verbs(&verb).map(|(verb, _)| verb.kind);
                    recent.is_melee = kinds().any(|kind| kind == VerbKind::Fight);
                    recent.is_unaimed = beat.target.is_none() && kinds().any(|kind| kind == VerbKind::Shoot);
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

    /// `events` run from the latest entry back.
    pub fn remembering<'a>(self, events: impl Iterator<Item = &'a Event>) -> Self {
        let attack = |event: &Event| {
            if let Event::Acted(beat) = event { beat.actor.clone().zip(beat.target.clone()) } else { None }
        };
        Self { attacks: events.filter_map(attack).collect(), ..self }
    }

    pub fn before(self, ahead: Ahead) -> Self {
        Self { ahead, ..self }
    }

    /// Whom a unit last attacked.
    pub(super) fn target_of(&self, unit: &Id) -> Option<&Id> {
        self.attacks.iter().find(|(actor, _)| actor == unit).map(|(_, target)| target)
    }

    pub(super) fn opponents_of(&self, unit: &Id) -> impl Iterator<Item = &Id> {
        self.attacks.iter().filter_map(
            move |(actor, target)| if actor == unit { Some(target) } else { (target == unit).then_some(actor) },
        )
    }

    pub(super) fn attacker_of(&self, unit: &Id) -> Option<&Id> {
        self.attacks.iter().find(|(_, target)| target == unit).map(|(actor, _)| actor)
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
pub(super) fn prefer<T>(options: &mut Vec<T>, test: impl Fn(&T) -> bool) {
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

pub(super) fn ids(portions: &[Portion]) -> Vec<Id> {
    portions.iter().map(|(id, _)| id.clone()).collect()
}

impl Scene<'_> {
    /// The units that a noun, or else its owner, stands for.
    pub(super) fn portions(&mut self, noun: &Noun, role: Role) -> Step<Vec<Portion>> {
        let mut count =
            noun.count.or(noun.amount().filter(|_| noun.has(Class::Another) && matches!(noun.head, Head::Pronoun(_))));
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
                    let is_several = self.are_twins(&ids) && matches!(noun.count, Some(Count::Exactly(2..)));
                    prefer(&mut ids, |id| {
                        is_several
                            || self.account.focus.mentioned.contains(id)
                                != self.words.joined(noun.tokens.clone()).contains("other")
                    });
                    let is_the_one = *is_inflected
                        && noun.marks[..] == [Class::Definite]
                        && noun.count.is_none()
                        && noun.classes.is_empty()
                        && matches!(role, Role::Foe(_))
                        && ids.iter().all(|id| self.is_body_of_men(id));
                    if noun.amount().is_some() && !matches!(role, Role::Doer(_)) && self.recent.ahead.is_known() {
                        prefer(&mut ids, |id| is_several || self.recent.targets.contains(id));
                    }
                    // "kills a grenadier" is one of the Grenadiers.
                    let is_one_of_many = !is_plural
                        && (noun.amount() == Some(Count::Exactly(1)) || is_the_one)
                        && ids.iter().all(|id| self.is_many(id));
                    let is_troops = |id: &Id| {
                        self.state.unit(id).and_then(|unit| self.state.kind_of(unit)) == Some(UnitKind::Troops)
                    };
                    let is_one_of_many = is_one_of_many
                        || !is_plural && noun.has(Class::Another) && ids.len() == 1 && is_troops(&ids[0]);
                    count = if is_one_of_many { Some(Count::Exactly(1)) } else { count };
                    // "a Sherman" and "two goblins" are so many of the numbered ones.
                    let is_of_twins = (ids.len() == 1 || self.are_twins(&ids))
                        && ids.iter().all(|id| self.has_twin(id) && self.is_in_play(id));
                    if is_of_twins && matches!(noun.amount(), Some(Count::Exactly(1..))) {
                        return self.counted_among(&ids, noun.amount(), role);
                    }
                    ids = vec![self.choose(&ids, noun)?];
                }
                ids
            }
            (Head::Side { id, namesakes }, _) => vec![self.unit_of(id, namesakes, noun)?],
            (Head::Pronoun(Class::Defender), _)
                if matches!(role, Role::Doer(_)) && self.words.joined(noun.tokens.clone()).contains("same") =>
            {
                self.party(Class::Attacker, noun)?
            }
            (Head::Pronoun(party @ (Class::Attacker | Class::Defender)), _) => self.party(*party, noun)?,
            (Head::Pronoun(pronoun), _) => {
                let is_of_one = (0..noun.tokens.start)
                    .any(|at| ["a", "an"].contains(&self.words.word(at)) && self.words.name(at + 1).is_some());
                let ids =
                    self.antecedent(if is_of_one && *pronoun == Class::He { Class::It } else { *pronoun }, noun, role)?;
                // In "bites a crawler and kills it", one of them is meant.
                let is_one = |at: usize| {
                    ["a", "an", "one"].contains(&self.words.word(at))
                        && self.words.name(at + 1).is_some_and(|name| name.units == ids)
                };
                let is_of_many = *pronoun != Class::They && ids.iter().all(|id| self.is_body_of_men(id));
                count = count.or((is_of_many && (0..noun.tokens.start).any(is_one)).then_some(Count::Exactly(1)));
                ids
            }
            (Head::Elided, _) => self.antecedent(Class::They, noun, role)?,
            (_, Some(owner)) if owner.is_party() => {
                let last = (noun.is(Class::Member) && self.is_last_one(noun)).then_some(Count::Now(0));
                let count = count.or(last).or(noun.amount().filter(|_| noun.is(Class::Member))).filter(|_| {
                    !noun.is(Class::Part) && !noun.is(Class::Weapon) && noun.stat.is_none() || noun.is(Class::Member)
                });
                return Ok(self.portions(owner, role)?.into_iter().map(|(id, own)| (id, own.or(count))).collect());
            }
            _ => return Err(self.no_such_unit(noun)),
        };
        if ids.len() > 1 && count.is_some() && !self.says_each() {
            return self.counted_among(&ids, count, role);
        }
        add(&mut self.account.focus.mentioned, &ids);
        Ok(ids.into_iter().map(|id| (id, count)).collect())
    }

    fn counted_among(&mut self, group: &[Id], count: Option<Count>, role: Role) -> Step<Vec<Portion>> {
        let portions = self.some_of(group, count, matches!(role, Role::Doer(_)))?;
        add(&mut self.account.focus.mentioned, portions.iter().map(|(id, _)| id));
        Ok(portions)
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

    pub(super) fn is_many(&self, id: &str) -> bool {
        self.state.unit(id).is_some_and(|unit| is_many(unit, self.state))
    }

    pub(super) fn is_body_of_men(&self, id: &str) -> bool {
        let is_one = |unit: &crate::rules::Unit| {
            let is_abstract = self.state.strength_stat(unit).is_some_and(|stat| stat == "strength");
            is_abstract && !unit.name.ends_with('s') && !unit.name.ends_with("men")
        };
        let is_several =
            |unit| counts_heads(unit, self.state) && full_strength(unit, self.state) > Some(1) && !is_one(unit);
        self.state.unit(id).is_some_and(is_several)
    }

    pub(super) fn is_one_body(&self, id: &str) -> bool {
        self.state
            .unit(id)
            .is_some_and(|unit| !counts_heads(unit, self.state) && full_strength(unit, self.state).is_some())
    }

    pub(super) fn is_in_play(&self, id: &str) -> bool {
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
        // "Rupert" is the prince, and not Rupert's Horse.
        let said = self.words.typed(noun.core.clone()).to_lowercase();
        prefer(&mut ids, |id| !self.state.name_of(id).to_lowercase().replace('’', "'").contains(&format!("{said}'")));
        prefer(&mut ids, |id| self.is_in_play(id));
        // "the fyrd" is the one that has just fought the other unit named here.
        let is_named = |id: &Id| self.words.names().any(|(_, name)| name.units == std::slice::from_ref(id));
        let (actors, targets) = (&self.recent.actors, &self.recent.targets);
        let is_several = self.are_twins(&ids) && self.head_word(noun).ends_with('s');
        prefer(&mut ids, |id| {
            is_several
                || targets.contains(id) && actors.iter().any(is_named)
                || actors.contains(id) && targets.iter().any(is_named)
        });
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

    /// Who does what the clause says. With no subject, it is whoever the last clause was about.
    pub(super) fn doer(&mut self, clause: &mut Clause) -> Step<Who> {
        let nouns = std::mem::take(&mut clause.subject);
        let is_first = !self.account.focus.subject.is_on_table() && self.account.statements.is_empty();
        self.account.focus.part =
            nouns.first().map_or(self.account.focus.part, |noun| noun.amount().filter(|_| noun.is_unit() && (noun.count.is_some() || matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(|id| self.is_body_of_men(id))))));
        let who = match &nouns[..] {
            // "Fires at it again".
            [] if is_first
                && (self.is_repeating(clause) || self.is_continuing(clause) || self.is_trade(clause))
                && !self.recent.actors.is_empty() =>
            {
                Who::Units(self.recent.actors.clone())
            }
            // "Return fire kills one".
            [] if is_first
                && clause.is(VerbKind::Shoot)
                && self.is_answering(clause)
                && !self.recent.targets.is_empty() =>
            {
                Who::Units(self.recent.targets.clone())
            }
            [] => return Ok(self.account.focus.subject.clone()),
            [noun]
                if (noun.is(Class::Weapon) || noun.is_bare_number() && clause.is(VerbKind::Deal))
                    && noun.owner.is_none()
                    && self.current_deed().is_some() =>
            {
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
                let kind = UnitKind::of_word(self.head_word(first));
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
            () if is_among(targets) => {
                actors.iter().filter(|id| self.state.unit(id).is_some() && !of.contains(id)).cloned().collect()
            }
            () if is_among(actors) || joins_in => {
                targets.iter().filter(|id| !of.iter().any(|own| self.are_friends(id, own))).cloned().collect()
            }
            () => Vec::new(),
        }
    }
}
