//! The chain of reactions: each unit that is affected draws a card, and what it does affects others.
//!
//! A chain always stops, because a unit has only so many reactions in a turn, and all that an exhausted
//! unit does is to answer somebody else's.

use std::collections::VecDeque;
use std::fmt::{self, Display};

use super::cards::{REACTIONS, Reaction, Trigger};
use super::fire::Shot;
use super::firefight::Firefight;
use super::keys::{EXHAUSTED, LIMBERED, MOUNTED, REACTED};
use super::numbers::{Measure, Sturm};
use super::troops::{Battle, Troop};
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Draw, Drawn, Guess, Step, Table, Why};
use crate::rules::{Length, Unit};
use crate::state::State;
use crate::text::{Id, counted};

#[derive(Default)]
pub(super) struct Chain {
    /// The units that have yet to react, in the order in which they were affected.
    waiting: VecDeque<Link>,
    pub so_far: Firefight,
}

/// It keeps no handles, because a marker may be turned over and named while it waits.
struct Link {
    unit: usize,
    trigger: Trigger,
    cause: usize,
}

impl Chain {
    /// A unit that is already waiting keeps its place, and answers whichever event is higher on the card.
    pub fn affects(&mut self, unit: &UnitHandle, trigger: Trigger, cause: &UnitHandle) {
        let link = Link { unit: unit.index, trigger, cause: cause.index };
        match self.waiting.iter_mut().find(|waiting| waiting.unit == unit.index) {
            Some(waiting) if trigger < waiting.trigger => *waiting = link,
            Some(_) => {}
            None => self.waiting.push_back(link),
        }
    }

    /// The unit is answering an assault, which comes before anything else.
    pub fn excuse(&mut self, unit: &UnitHandle) {
        self.waiting.retain(|waiting| waiting.unit != unit.index);
    }
}

impl Sturm {
    pub(super) fn run_chain(&self, table: &mut Table, mut chain: Chain) -> Step {
        while let Some(Link { unit, trigger, cause }) = chain.waiting.pop_front() {
            let (unit, cause) = (UnitHandle::at(table.state(), unit), UnitHandle::at(table.state(), cause));
            let has_lapsed = trigger >= Trigger::EnemyMoves && !cause.now(table).in_play();
            if unit.now(table).in_play() && !unit.has_tag(table, MOUNTED) && !has_lapsed {
                self.react(table, &mut chain, &unit, trigger, &cause)?;
            }
        }
        chain.so_far.sum_up(table);
        Ok(())
    }

    fn react(
        &self,
        table: &mut Table,
        chain: &mut Chain,
        who: &UnitHandle,
        trigger: Trigger,
        cause: &UnitHandle,
    ) -> Step {
        if who.has_tag(table, EXHAUSTED) {
            return if trigger == Trigger::FiredOn { self.give_way(table, chain, who, cause) } else { Ok(()) };
        }
        let enemy = Some(cause).filter(|_| trigger != Trigger::FriendRetires);
        let mut counts = true;
        match self.draw_reaction(table, who, trigger, cause)? {
            Reaction::None => counts = false,
            Reaction::Fire => counts = self.open_fire(table, chain, who, trigger, enemy)?,
            Reaction::Advance => self.advance(table, chain, who, cause, trigger.key())?,
            Reaction::Retire => self.retire(table, chain, who, cause, trigger.key())?,
            Reaction::Rout => self.rout(table, chain, who, cause, trigger.key())?,
            Reaction::Engage => self.charge(table, chain, who, enemy)?,
        }
        if counts {
            self.count_reaction(table, who);
        }
        Ok(())
    }

    pub(super) fn draw_reaction(
        &self,
        table: &mut Table,
        who: &UnitHandle,
        trigger: Trigger,
        cause: &UnitHandle,
    ) -> Step<Reaction> {
        let (quality, is_active) = (self.quality(who.now(table)), table.state().is_active(who.now(table)));
        let (results, words) = trigger.results();
        let event = happening(trigger, cause);
        table.new_line();
        let text = format_args!("{who} ({}) {event}. Reaction card?", quality.word());
        let (reaction, card) = match table.draw_or(Draw::new("reaction", REACTIONS, text).by(&who.id), words)? {
            Drawn::Result(index) => (results[index], None),
            Drawn::Card(id) => {
                let card = self.cards.iter().find(|card| card.id == id);
                (card.map_or(results[0], |card| card.result(trigger, quality, is_active)), Some(id))
            }
        };
        table.happened(|| {
            let beat = Beat::new("reaction").by(&who.id).at(&cause.id).with("to", trigger.key());
            beat.with("result", reaction.word()).with("quality", quality.word())
        });
        let card = fmt::from_fn(|f| card.as_ref().map_or(Ok(()), |card| write!(f, "Card {card}: ")));
        table.say(format_args!("{card}{who} {event} and {}.", deed(reaction, trigger, who.now(table).is_hidden())));
        Ok(reaction)
    }

    pub(super) fn count_reaction(&self, table: &mut Table, who: &UnitHandle) {
        REACTED.add_copies(table, &who.id, 1);
        let is_spent = REACTED.copies_of(table.state(), &who.id) >= self.numbers.reaction.exhausted_after;
        if is_spent && who.now(table).in_play() && !who.has_tag(table, EXHAUSTED) {
            who.set_tag(table, EXHAUSTED, true, &Why::new("reactions"));
            table.say(format_args!("{who} is now exhausted."));
        }
    }

    /// What an exhausted unit does under fire.
    fn give_way(&self, table: &mut Table, chain: &mut Chain, who: &UnitHandle, firer: &UnitHandle) -> Step {
        let hits = self.numbers.reaction.extra_hits;
        table.new_line();
        table.happened(|| Beat::new("gave_way").by(&who.id).at(&firer.id));
        table.say(format_args!("{who}, exhausted, takes {} and retires.", counted(hits, "extra hit", "extra hits")));
        self.take_hits(table, who, hits, &Why::new("exhaustion").by(&firer.id));
        self.retire(table, chain, who, firer, "exhausted")
    }

    /// False if no shot came of it.
    fn open_fire(
        &self,
        table: &mut Table,
        chain: &mut Chain,
        who: &UnitHandle,
        trigger: Trigger,
        enemy: Option<&UnitHandle>,
    ) -> Step<bool> {
        let firer = if who.now(table).is_hidden() { self.turn_over(table, who, "fire")? } else { Some(who.clone()) };
        let Some(firer) = firer else { return Ok(false) };
        if firer.has_tag(table, LIMBERED) {
            table.say("But it is limbered, and cannot.");
            return Ok(false);
        }
        let Some(target) = self.opponent(table, &firer, enemy)? else { return Ok(false) };
        self.shoot(table, chain, &firer, &target, Shot { answering: Some(trigger), ..Shot::default() })
    }

    /// The enemy that caused the reaction; if it was a friend, the player picks one.
    fn opponent(&self, table: &mut Table, who: &UnitHandle, enemy: Option<&UnitHandle>) -> Step<Option<UnitHandle>> {
        let (state, unit) = (table.state(), who.now(table));
        let opponent = match (enemy, self.nearest_enemy(state, unit, is_target)) {
            (Some(enemy), _) => Some(enemy.clone()).filter(|enemy| is_target(enemy.now(table))),
            (None, None) => None,
            (None, Some(nearest)) => {
                let enemies = UnitHandle::all(state, |other| is_target(other) && other.is_enemy_of(unit));
                let ids: Vec<Id> = enemies.into_iter().map(|enemy| enemy.id).collect();
                let (text, guess) = (format_args!("Which enemy does {who} go for?"), Guess::Offer(nearest.id.clone()));
                let id = table.one_of(Ask::choice("target", text).by(&who.id), &ids, guess)?;
                UnitHandle::named(table.state(), &id)
            }
        };
        if opponent.is_none() {
            table.say("But there is no enemy left to go for.");
        }
        Ok(opponent)
    }

    /// Told to engage when nobody has assaulted it, a unit goes in if it can reach, and otherwise advances.
    fn charge(&self, table: &mut Table, chain: &mut Chain, who: &UnitHandle, enemy: Option<&UnitHandle>) -> Step {
        let attacker =
            if who.now(table).is_hidden() { self.turn_over(table, who, "assault")? } else { Some(who.clone()) };
        let Some(attacker) = attacker else { return Ok(()) };
        let Some(target) = self.opponent(table, &attacker, enemy)? else { return Ok(()) };
        if !attacker.now(table).is_gun() && self.range(table, &attacker, &target, None)? <= self.numbers.r#move {
            self.assault(table, chain, &attacker, &target)
        } else {
            self.advance(table, chain, &attacker, &target, "engage")
        }
    }

    fn advance(
        &self,
        table: &mut Table,
        chain: &mut Chain,
        who: &UnitHandle,
        cause: &UnitHandle,
        reason: &str,
    ) -> Step {
        let (unit, inches) = (who.now(table), self.numbers.r#move);
        if unit.is_gun() && !unit.has_tag(LIMBERED) {
            table.say("But it is unlimbered, and stays put.");
            return Ok(());
        }
        let to = self.toward(table.state(), unit, hostile(table, who, cause), inches);
        table.happened(|| Beat::new("advanced").by(&who.id).at(&cause.id).with("reason", reason));
        self.shift(table, who, to, Length::inches(inches), "advance");
        table.say(format_args!("Move it up {inches}\"{to}."));
        self.is_seen_moving(table, chain, who, None)
    }

    pub(super) fn retire(
        &self,
        table: &mut Table,
        chain: &mut Chain,
        who: &UnitHandle,
        cause: &UnitHandle,
        reason: &str,
    ) -> Step {
        let (from, inches) = (who.now(table).point(), self.numbers.r#move);
        let to = self.away_from(table.state(), who.now(table), hostile(table, who, cause), inches);
        table.happened(|| Beat::new("retired").by(&who.id).at(&cause.id).with("reason", reason));
        self.shift(table, who, to, Length::inches(inches), "retire");
        chain.so_far.add_retreat(who);
        table.say(format_args!("Move it back {inches}\"{to}."));

        let (rule, unit) = (&self.numbers.reaction, who.now(table));
        let (side, is_hidden) = (unit.side.clone(), unit.is_hidden());
        let (friends, enemies) = (rule.friend_retires, rule.enemy_retreats);
        let text = format_args!("Who was near {who}: friends within {friends}\", enemies within {enemies}\"?");
        let could = |other: &Unit| other.id != who.id && (other.side == side || !is_hidden);
        let are = |state: &State, other: &Unit| {
            let reach = Length::inches(if other.side == side { friends } else { enemies });
            from.zip(other.point())
                .is_some_and(|(from, there)| from.is_within(reach, there) && self.is_in_sight(state, there, from))
        };
        for witness in self.witnesses(table, Ask::observation("near", text).by(&who.id), from.is_some(), could, are)? {
            let is_friend = witness.now(table).side == side;
            chain.affects(&witness, if is_friend { Trigger::FriendRetires } else { Trigger::EnemyRetreats }, who);
        }
        Ok(())
    }

    pub(super) fn rout(
        &self,
        table: &mut Table,
        chain: &mut Chain,
        who: &UnitHandle,
        cause: &UnitHandle,
        reason: &str,
    ) -> Step {
        let runner = if who.now(table).is_hidden() { self.turn_over(table, who, "rout")? } else { Some(who.clone()) };
        let Some(who) = runner else { return Ok(()) };
        let unit = who.now(table);
        let (from, side, is_vehicle) = (unit.point(), unit.side.clone(), unit.is_vehicle());
        let why = Why { by: hostile(table, &who, cause).map(|enemy| enemy.id.clone()), ..Why::new("rout") };
        table.happened(|| {
            Beat::new("rout").by(&who.id).at(&cause.id).with("reason", reason).with("vehicle", is_vehicle)
        });
        table.say(if is_vehicle { "The crew abandon it." } else { "Put it in the Rally Zone." });
        self.leave_table(table, &who, if is_vehicle { "abandoned" } else { "routed" }, &why);

        let reach = self.numbers.reaction.friend_retires;
        let text = format_args!("Which friends were within {reach}\" of {who}?");
        let are = |_: &State, other: &Unit| {
            from.zip(other.point()).is_some_and(|(from, there)| from.is_within(Length::inches(reach), there))
        };
        let ask = Ask::observation("near", text).by(&who.id);
        for friend in self.witnesses(table, ask, from.is_some(), |other| other.side == side, are)? {
            chain.affects(&friend, Trigger::FriendRetires, &who);
        }
        Ok(())
    }

    /// `except` has already answered the move, as an assault.
    pub(super) fn is_seen_moving(
        &self,
        table: &mut Table,
        chain: &mut Chain,
        who: &UnitHandle,
        except: Option<&UnitHandle>,
    ) -> Step {
        let (unit, reach) = (who.now(table), self.numbers.reaction.enemy_moves);
        if unit.is_hidden() {
            return Ok(());
        }
        let (side, is_measured, here) =
            (unit.side.clone(), unit.point().is_some(), self.whereabouts(table.state(), unit));
        let text = format_args!("Which enemies within {reach}\" see {who} move?");
        let could =
            |other: &Unit| other.side != side && other.side.is_some() && except.is_none_or(|own| own.id != other.id);
        let are = |state: &State, other: &Unit| {
            let there = self.whereabouts(state, other);
            here.is_within(Length::inches(reach), there) && self.is_in_sight(state, there, here)
        };
        let enemies = self.witnesses(table, Ask::observation("seen_by", text).by(&who.id), is_measured, could, are)?;
        if enemies.is_empty() && is_measured && self.options.measure == Measure::Auto && table.goes_by_map() {
            table.say("By the map, nobody who could react sees it.");
        }
        enemies.iter().for_each(|enemy| chain.affects(enemy, Trigger::EnemyMoves, who));
        Ok(())
    }
}

/// Whether it can be fired on or assaulted.
pub(super) fn is_target(unit: &Unit) -> bool {
    unit.is_revealed() && !unit.has_tag(MOUNTED)
}

/// The cause of a reaction, if it is an enemy.
fn hostile<'a>(table: &'a Table, who: &UnitHandle, cause: &UnitHandle) -> Option<&'a Unit> {
    Some(cause.now(table)).filter(|cause| cause.is_enemy_of(who.now(table)))
}

fn happening(trigger: Trigger, cause: &UnitHandle) -> impl Display {
    fmt::from_fn(move |f| match trigger {
        Trigger::Assaulted => write!(f, "is face to face with {cause}"),
        Trigger::FiredOn => write!(f, "is under fire from {cause}"),
        Trigger::FriendRetires => write!(f, "sees {cause} give way"),
        Trigger::EnemyMoves => write!(f, "sees {cause} move"),
        Trigger::EnemyRetreats => write!(f, "sees {cause} retreat"),
    })
}

fn deed(reaction: Reaction, trigger: Trigger, is_hidden: bool) -> &'static str {
    match (reaction, trigger) {
        (Reaction::None, _) if is_hidden => "lies low",
        (Reaction::None, Trigger::FiredOn | Trigger::FriendRetires) => "stands fast",
        (Reaction::None, _) => "does nothing",
        (Reaction::Fire, Trigger::FiredOn) => "fires back",
        (Reaction::Fire, _) => "fires",
        (Reaction::Advance, _) => "advances",
        (Reaction::Retire, Trigger::FriendRetires) => "retires too",
        (Reaction::Retire, _) => "retires",
        (Reaction::Rout, _) => "routs",
        (Reaction::Engage, _) => "engages",
    }
}
