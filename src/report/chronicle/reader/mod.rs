//! Folds a line of play, and sorts each event into the moment that it belongs to.

mod accounts;
mod aftermath;
mod commentary;
mod lines;
mod rolls;
mod standing;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::moment::add;
use super::{
    CARD, CHANGED, Cast, Chronicle, DECIDED, ENDED, Moment, Origin, PHASE, Passage, REMOVED, ROLL, Role, TRACK, TURN,
};
use crate::collections::{HashMap, HashSet};
use crate::error::Result;
use crate::event::{Beat, EntryId, Event, FAILED, PROFILE, Rolled};
use crate::journal::{Entry, Number};
use crate::play::Session;
use crate::report::phrases::Vocabulary;
use crate::rules::{Pairs, Unit, Value};
use crate::state::apply;
use crate::text::Id;

/// The table commands by which players roll and draw for themselves.
const TYPED_CHANCE: [&str; 3] = ["roll", "draw", "table"];
/// The command that throws dice again, and the key of those dice.
const REROLL: &str = "reroll";
/// Where losses are tallied for a unit that has no strength.
const LOSSES: &str = "losses";
/// How many rolls and removals an effect looks back past for its cause.
const MOST_LOOKED_BACK: usize = 8;

/// Later lines join a passage only until it has this many moments.
const LONGEST_SEQUEL: usize = 20;

#[derive(Default)]
struct Reader {
    chronicle: Chronicle,
    entry: Number,
    /// The entry of the command that is being read, and its verb.
    command: (Number, Id),
    /// The first moment that the command made.
    command_from: usize,
    /// Whether the command came of a sentence.
    is_spoken: bool,
    /// The line that the entry came of.
    line: Option<usize>,
    /// Whether the entry gives a score outright, which may be of points won earlier.
    states_a_total: bool,
    /// Where the typed line began, if it has been only notes so far.
    notes_from: Option<Number>,
    /// The sentence of the last entry, unless that was on a later line than the result.
    results_sentence: Option<String>,
    has_begun: bool,
    blood_drawn: bool,
    /// More entries of play were loaded than typed, by so many.
    loaded_over_typed: i64,
    tracks: Arc<Pairs<i64>>,
    /// Rolls that came before their command's first moment.
    early_rolls: Vec<Rolled>,
    counts: HashMap<Id, u32>,
    repeats: HashMap<(Id, Option<Id>, Option<Id>), u32>,
    last_attacker: HashMap<Id, Id>,
    /// Each unit that has hurt another, and that other.
    grudges: HashSet<(Id, Id)>,
    numbers: HashMap<EntryId, Number>,
    /// The last entry of each turn.
    turn_ends: BTreeMap<u32, Number>,
    /// Each side that has held some ground, and that ground.
    once_held: HashSet<(Id, Id)>,
    commentary: Vec<(Number, Event)>,
}

impl Chronicle {
    /// Reads the line that ends at `head`. What the player wrote about it later, up to `last`, counts too.
    pub fn read(session: &Session, head: Number, last: Number, vocabulary: Arc<Vocabulary>) -> Result<Self> {
        Self::of_entries(session, session.entries(last), head, vocabulary)
    }

    /// The same for a line of the session's game that may not all be written yet.
    pub fn of_entries(
        session: &Session,
        entries: impl Iterator<Item = Result<Entry>>,
        head: Number,
        vocabulary: Arc<Vocabulary>,
    ) -> Result<Self> {
        let is_refereed = session.position().is_refereed();
        let chronicle = Self { head, is_refereed, vocabulary, ..Self::default() };
        let mut reader = Reader { chronicle, ..Reader::default() };
        let mut is_set_up = true;
        for entry in entries {
            let entry = entry?;
            is_set_up &= entry.parent.is_none() || entry.same_line;
            if entry.n <= head {
                reader.read_or_set_aside(&entry, is_set_up);
            }
            reader.commentary.extend(entry.events.into_iter().filter(Event::is_commentary).map(|said| (entry.n, said)));
        }
        reader.place_commentary();
        let mut chronicle = Self { is_typed_up: reader.loaded_over_typed > 0, ..reader.chronicle };
        chronicle.mentions = super::Mentions::of(&chronicle.end);
        chronicle.gaps = super::Gaps::of(&chronicle);
        chronicle.habits = chronicle.habits_shown();
        Ok(Self { cast: Cast::of(&chronicle), ..chronicle })
    }
}

impl Reader {
    fn read(&mut self, entry: &Entry, is_set_up: bool) {
        self.entry = entry.n;
        if entry.answers.is_none() && !entry.aside {
            self.command = (entry.n, entry.input.split(' ').next().unwrap_or_default().trim_start_matches(':').into());
            self.command_from = self.chronicle.moments.len();
            self.is_spoken = entry.is_spoken();
            self.early_rolls.clear();
        }
        self.note_line(entry);
        let scores: Vec<Event> = entry.events.iter().filter_map(|event| self.score_kept_on_a_track(event)).collect();
        for event in entry.events.iter().chain(&scores) {
            self.has_begun |= !is_set_up && begins_play(event);
            apply(&mut self.chronicle.end, event);
            self.keep_accounts(event);
            if self.has_begun {
                self.sort(event);
            }
        }
        if !self.has_begun {
            self.chronicle.deployed = entry.n;
        } else if entry.is_play() {
            self.loaded_over_typed += if entry.script.is_some() { 1 } else { -1 };
        }
        self.close_line(entry);
        if self.chronicle.moments.len() > self.command_from {
            self.extend_passage();
        }
        self.numbers.insert(entry.first_id(), entry.n);
        self.turn_ends.insert(self.chronicle.end.turn, entry.n);
    }

    fn sort(&mut self, event: &Event) {
        let plain = |what: &'static str, actor: Option<&Id>| Beat { actor: actor.cloned(), ..Beat::new(what) };
        let is_typed = TYPED_CHANCE.contains(&self.command.1.as_str());
        let stands_alone = is_typed || (self.chronicle.vocabulary.tells_rolls() && !self.command_has_beat());
        match event {
            Event::Acted(beat) if beat.joins_in() => {}
            Event::Acted(beat) if beat.as_test().is_some() => self.push_test(beat),
            Event::Acted(beat) if self.is_spoken && beat.facts.get("remark").is_some() => {
                self.push(&Beat::clone(beat).with("spoken", true), Origin::Acted);
            }
            Event::Acted(beat) => self.push(beat, Origin::Acted),
            Event::Happened(beat) => self.push(beat, Origin::Happened),
            Event::Rolled(roll) if self.command.1 == REROLL && roll.key == REROLL => {}
            Event::Rerolled(again) => self.reroll(&again.now),
            Event::Scored { .. } | Event::GroundHeld { .. } | Event::ActiveSet { .. } => self.sort_standing(event),
            Event::Rolled(roll) if is_typed && self.settles_attack(roll) => {
                self.chronicle.moments.last_mut().into_iter().for_each(|attack| attack.rolls.push((**roll).clone()));
                self.extend_passage();
            }
            Event::Rolled(roll) => {
                if stands_alone {
                    self.push(&Beat { target: roll.target.clone(), ..plain(ROLL, roll.actor.as_ref()) }, Origin::Plain);
                }
                let own = self.chronicle.moments.get_mut(self.command_from..).and_then(<[_]>::last_mut);
                own.map_or(&mut self.early_rolls, |moment| &mut moment.rolls).push((**roll).clone());
            }
            Event::CardTurned(card) if stands_alone => {
                let beat = plain(CARD, card.actor.as_ref()).with("name", &card.name).with("deck", &card.deck);
                self.push(&beat, Origin::Plain);
            }
            Event::StatChanged { unit, stat, from, to, cause, by } if cause != PROFILE => {
                self.change_stat(unit, stat, to.saturating_sub(*from), cause, by.as_ref());
            }
            Event::TagChanged { unit, tag, on, cause, by } if !self.chronicle.vocabulary.ignores(tag) => {
                self.affect(unit, cause, by.as_ref(), |role| role.tag(tag, *on));
                // In a game that wardiary does not know, any condition may be a wound.
                self.blood_drawn |= *on && !self.chronicle.is_refereed && !self.chronicle.vocabulary.is_benign(tag);
            }
            Event::Moved { unit, from, to, distance, cause } if from.is_some() || !cause.starts_with("place") => {
                let measured = || Some(from.as_ref()?.point()?.distance(to.as_ref()?.point()?));
                let travel = |role: &mut Role| role.travel(from.as_ref(), distance.or_else(measured));
                match self.joint_action_of(unit) {
                    Some(index) => _ = self.affect_in(index, unit, travel),
                    None => _ = self.affect(unit, cause, None, travel),
                }
            }
            Event::UnitRemoved { unit, fate, by } if !self.chronicle.vocabulary.ignores(fate) => {
                self.remove(unit, fate, by.as_ref());
            }
            Event::UnitAdded(unit) => self.push(&plain("unit_added", Some(&unit.id)), Origin::Plain),
            Event::UnitRevealed(unit) => self.push(&plain("unit_revealed", Some(&unit.id)), Origin::Plain),
            Event::UnitReturned { unit } => self.push(&plain("unit_returned", Some(unit)), Origin::Plain),
            Event::TrackChanged { track, from, to, .. } if self.command.1 == TRACK => {
                let noun = self.chronicle.vocabulary.noun(track);
                let beat = plain(TRACK, None).with("name", track).with("noun", noun.as_str());
                let is_score = self.side_scored_on(track).is_some();
                self.push(&beat.with("from", *from).with("to", *to).with("is_score", is_score), Origin::Plain);
            }
            Event::TrackChanged { .. } => {
                let own = self.chronicle.moments.get_mut(self.command_from..).and_then(<[_]>::last_mut);
                own.into_iter().for_each(|moment| moment.tracks = self.tracks.clone());
            }
            Event::Decided { actor, text } => {
                self.push(&plain(DECIDED, actor.as_ref()).with("text", text.as_str()), Origin::Plain);
            }
            Event::TurnBegan { side, .. } => self.push(&plain(TURN, side.as_ref()), Origin::Plain),
            Event::PhaseBegan { side, .. } => self.push(&plain(PHASE, side.as_ref()), Origin::Plain),
            Event::Ended(outcome) => {
                self.push(&plain(ENDED, outcome.winner.as_ref()).with("text", outcome.text.as_str()), Origin::Plain);
            }
            _ => {}
        }
    }

    fn command_has_beat(&self) -> bool {
        self.chronicle.moments.iter().skip(self.command_from).any(|moment| moment.origin != Origin::Plain)
    }

    /// Whether a roll on a table says what the attack on the line before did, which that line left unsaid.
    fn settles_attack(&self, roll: &Rolled) -> bool {
        let is_open = |attack: &Moment| {
            let has_missed = attack.facts.get("hits").and_then(Value::as_number) == Some(0);
            let is_unhurt = attack.target.as_ref().is_some_and(|own| own.changes.is_empty() && own.gained.is_empty());
            let is_its_roll = roll.actor.as_ref().is_none_or(|roller| attack.involves(roller));
            ["fire", "strike", "melee"].contains(&attack.kind.as_str()) && is_unhurt && !has_missed && is_its_roll
        };
        roll.chart.is_some() && self.chronicle.moments.last().is_some_and(is_open)
    }

    fn as_it_stands(&self, unit: &Id) -> Option<Arc<Unit>> {
        self.chronicle.end.unit(unit).cloned().map(Arc::new)
    }

    fn role(&self, id: &Id) -> Role {
        let state = &self.chronicle.end;
        let unit = self.as_it_stands(id);
        let account = self.chronicle.accounts.get(id);
        let (inflicted, kills) = account.map(|own| (own.inflicted.clone(), own.kills.clone())).unwrap_or_default();
        Role { id: id.clone(), side: state.side_of(id).cloned(), unit, inflicted, kills, ..Role::default() }
    }

    fn push(&mut self, beat: &Beat, origin: Origin) {
        if self.chronicle.vocabulary.ignores(&beat.what) {
            return;
        }
        let bump = |count: &mut u32| std::mem::replace(count, count.saturating_add(1));
        let (state, key) = (&self.chronicle.end, (beat.what.clone(), beat.actor.clone(), beat.target.clone()));
        let verb = self.chronicle.vocabulary.verb(&beat.what).filter(|_| origin == Origin::Acted);
        let listed = || (origin == Origin::Acted && !self.chronicle.is_refereed).then(|| lines::kind_of(&beat.what))?;
        let mut moment = Moment {
            what: beat.what.clone(),
            origin,
            kind: verb.map(|verb| verb.kind.clone()).or_else(listed).unwrap_or_default(),
            entry: self.entry,
            line: self.line.filter(|_| origin != Origin::Plain || ![TURN, PHASE, ENDED].contains(&beat.what.as_str())),
            turn: state.turn,
            phase: state.phase.clone(),
            active: state.active.clone(),
            actor: beat.actor.as_ref().map(|id| self.role(id)),
            partners: beat.partners().map(|id| self.role(&id.into())).collect(),
            target: beat.target.as_ref().map(|id| self.role(id)),
            facts: beat.facts.clone(),
            rolls: std::mem::take(&mut self.early_rolls),
            tracks: self.tracks.clone(),
            nth: bump(self.counts.entry(beat.what.clone()).or_default()).saturating_add(1),
            repeat: bump(self.repeats.entry(key).or_default()),
            ..Moment::default()
        };
        if moment.is(TURN) {
            self.last_attacker.clear();
        } else if let (Origin::Acted, Some(actor), Some(target)) = (origin, &beat.actor, &beat.target) {
            moment.is_reply = self.last_attacker.get(actor) == Some(target);
            moment.is_revenge = self.grudges.contains(&(target.clone(), actor.clone()));
            self.last_attacker.insert(target.clone(), actor.clone());
        }
        let (index, opens) = (self.chronicle.moments.len(), !self.continues_passage(&moment));
        if opens {
            let from = if index == self.command_from { self.command.0 } else { self.entry };
            self.chronicle.passages.push(Passage { moments: index..index, entries: from..=self.entry });
        }
        moment.passage = self.chronicle.passages.len() - 1;
        for role in moment.roles() {
            let career = self.chronicle.careers.entry(role.id.clone()).or_default();
            if career.last() != Some(&index) {
                career.push(index);
            }
        }
        self.chronicle.moments.push(moment);
        self.extend_passage();
    }

    fn extend_passage(&mut self) {
        if let Some(passage) = self.chronicle.passages.last_mut() {
            passage.moments.end = self.chronicle.moments.len();
            passage.entries = *passage.entries.start()..=self.entry;
        }
    }

    /// Rolls and losses on later lines belong to the action that they follow.
    fn continues_passage(&self, moment: &Moment) -> bool {
        let Some(passage) = self.chronicle.passages.last() else { return false };
        let earlier = &self.chronicle.moments[passage.moments.clone()];
        if self.chronicle.moments.len() > self.command_from {
            // A command that ends one turn and begins the next is two passages, unless the turn is only its clock.
            let vocabulary = &self.chronicle.vocabulary;
            let follows_action = !moment.is(TURN) && earlier.iter().any(|own| own.origin == Origin::Acted);
            let is_apart = vocabulary.sets_apart(&moment.what) && !follows_action;
            return !is_apart && (!moment.is(TURN) || !vocabulary.regroups());
        }
        if moment.line.is_some() {
            return earlier.last().is_some_and(|last| last.line == moment.line);
        }
        let concerns = |role: &Role| earlier.iter().rev().take(MOST_LOOKED_BACK).any(|own| own.involves(&role.id));
        let is_forced_back = moment.kind == "retreat"
            && earlier.last().is_some_and(|last| {
                last.is(ROLL) && last.rolls.iter().any(|roll| roll.outcome.as_deref() == Some(FAILED))
            });
        let is_sequel = is_forced_back || [ROLL, CHANGED, REMOVED].iter().any(|what| moment.is(what));
        // A roll on a table that names nobody is known by whom it then befalls.
        let is_read_off = earlier.last().is_some_and(|last| {
            last.is(ROLL) && last.actor.is_none() && last.rolls.iter().any(|roll| roll.chart.is_some())
        });
        is_sequel
            && earlier.len() < LONGEST_SEQUEL
            && moment.actor.as_ref().is_some_and(|own| is_read_off || concerns(own))
    }

    /// The moment that an effect on this unit came of, if it is still open.
    fn source_of(&self, unit: &Id, cause: &str, by: Option<&Id>) -> Option<usize> {
        let moments = &self.chronicle.moments;
        // The dice for an attack often name nobody, and must not part it from its losses.
        let is_loose_roll = |moment: &Moment| moment.is(ROLL) && moment.actor.is_none();
        let mut passages = self.chronicle.passages.iter().rev().take(MOST_LOOKED_BACK);
        let passage = passages.find(|passage| !moments[passage.moments.clone()].iter().all(is_loose_roll));
        let open = (passage.or(self.chronicle.passages.last())?.moments.start..moments.len()).rev();
        for index in open.take(MOST_LOOKED_BACK) {
            let (moment, is_own) = (&moments[index], index >= self.command_from);
            let is_cause = match moment.origin {
                Origin::Plain if moment.is(CHANGED) => {
                    is_own && moment.actor.as_ref().is_some_and(|actor| actor.id == *unit)
                }
                Origin::Plain => moment.is(ROLL) && moment.rolls.iter().any(|roll| roll.outcome.is_some()),
                _ => is_own || cause == moment.what || by.is_some_and(|by| moment.involves(by)),
            };
            let is_joint_actor = !moment.partners.is_empty() && moment.actors().any(|actor| actor.id == *unit);
            if moment.line != self.line && self.line.is_some() {
                // Each of the player's sentences is told for what it said.
                break;
            } else if is_cause
                && moment.involves(unit)
                && !is_joint_actor
                && (moment.line.is_none() || self.line.is_some())
            {
                return Some(index);
            } else if ![ROLL, CARD, REMOVED, CHANGED, "unit_revealed"].iter().any(|what| moment.is(what)) {
                break;
            }
        }
        None
    }

    /// The joint action that this command has made, if the unit has a part in it.
    fn joint_action_of(&self, unit: &Id) -> Option<usize> {
        let moment = self.chronicle.moments.get(self.command_from)?;
        (!moment.partners.is_empty() && moment.involves(unit)).then_some(self.command_from)
    }

    /// None for a joint action, whose first actor did not do it alone.
    fn sole_culprit(&self, unit: &Id, by: Option<&Id>) -> Option<Id> {
        by.filter(|by| *by != unit && accounts::credited(Some(by), unit, &self.chronicle.end).len() == 1).cloned()
    }

    /// Records an effect in the moment that it came of, or else in one of its own.
    fn affect(&mut self, unit: &Id, cause: &str, by: Option<&Id>, effect: impl FnOnce(&mut Role)) -> Option<usize> {
        if self.chronicle.vocabulary.ignores(cause) {
            return None;
        }
        let index = self.source_of(unit, cause, by).unwrap_or_else(|| {
            let (index, target) = (self.chronicle.moments.len(), self.sole_culprit(unit, by));
            self.push(&Beat { target, ..Beat::new(CHANGED).by(unit).with("cause", cause) }, Origin::Plain);
            index
        });
        self.affect_in(index, unit, effect)
    }

    fn affect_in(&mut self, index: usize, unit: &Id, effect: impl FnOnce(&mut Role)) -> Option<usize> {
        let now = self.as_it_stands(unit);
        let role = self.chronicle.moments.get_mut(index)?.role_mut(unit)?;
        role.unit = now;
        effect(role);
        self.extend_passage();
        Some(index)
    }

    fn change_stat(&mut self, id: &Id, stat: &Id, change: i64, cause: &str, by: Option<&Id>) {
        let (state, vocabulary) = (&self.chronicle.end, &self.chronicle.vocabulary);
        let Some(unit) = state.unit(id).filter(|_| change != 0 && !vocabulary.ignores(stat)) else { return };
        let lost = match state.strength_stat(unit) {
            Some(own) if own == stat => change.saturating_neg(),
            None if stat == LOSSES => change,
            _ => 0,
        };
        let is_harm = lost == 0 && change > 0 && state.is_harm(unit, stat);
        let index = self.affect(id, cause, by, |role| {
            add(&mut role.changes, stat, change);
            role.lost = role.lost.saturating_add(lost.max(0));
            role.recovered = role.recovered.saturating_sub(lost.min(0));
            if is_harm {
                add(&mut role.harm, stat, change);
            }
        });
        if let Some(by) = by.filter(|_| lost > 0) {
            self.grudges.remove(&(id.clone(), by.clone()));
            self.grudges.insert((by.clone(), id.clone()));
        }
        if let Some(index) = index.filter(|_| lost > 0 && !self.blood_drawn) {
            (self.blood_drawn, self.chronicle.moments[index].is_first_blood) = (true, true);
        }
    }

    fn remove(&mut self, unit: &Id, fate: &Id, by: Option<&Id>) {
        let now = self.as_it_stands(unit);
        let source = self.source_of(unit, "", by).and_then(|index| self.chronicle.moments[index].role_mut(unit));
        if let Some(role) = source {
            role.gained.retain(|tag| tag != fate);
            (role.unit, role.fate) = (now, Some(fate.clone()));
        }
        let target = self.sole_culprit(unit, by);
        self.push(&Beat { target, ..Beat::new(REMOVED).by(unit).with("fate", Value::from(fate)) }, Origin::Plain);
        if let Some(role) = self.chronicle.moments.last_mut().and_then(|moment| moment.role_mut(unit)) {
            role.fate = Some(fate.clone());
        }
        self.blood_drawn |= !self.chronicle.vocabulary.is_benign(fate);
    }
}

/// Whether an event is play, and no part of laying the table.
fn begins_play(event: &Event) -> bool {
    match event {
        Event::StatChanged { from, to, cause, .. } => to < from && cause != PROFILE,
        _ => matches!(
            event,
            Event::TurnBegan { .. }
                | Event::PhaseBegan { .. }
                | Event::Acted(_)
                | Event::Happened(_)
                | Event::Decided { .. }
                | Event::Ended(_)
        ),
    }
}
