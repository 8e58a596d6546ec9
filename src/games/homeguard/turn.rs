//! Falling in, the passing of turns, command points, and how the exercise ends.

use super::cards::{EVENTS, Kind};
use super::march::INCHES_LEFT;
use super::numbers::{HomeGuard, Points};
use super::platoon::{Done, EAST_TAY, FORMATION, MEN, Platoon, SEATS, TERRAIN, listed, mid};
use super::sight::enemies;
use crate::error::Error;
use crate::event::{Beat, Event, Wants};
use crate::referee::{Roll, Step, Table, Why};
use crate::rules::{Card, Side, Unit, Value};
use crate::text::{Id, counted};

impl HomeGuard {
    /// Gives every platoon and enemy whatever it still lacks. It does nothing the second time.
    pub(super) fn muster(&self, table: &mut Table) {
        let start = &self.numbers.platoon;
        for (number, seat) in SEATS.iter().enumerate() {
            if number > 0 && number < self.options.platoons {
                self.enter_race(table, number);
            }
            let Some(platoon) = Platoon::in_seat(table.state(), seat) else { continue };
            if platoon.unit(table.state()).stats.get(MEN).is_none() {
                table.set_stat(&platoon.id, MEN, start.men, &Why::new("mustered"));
            }
            if platoon.word(table.state(), FORMATION).is_none() {
                platoon.set_word(table, FORMATION, &start.formation);
            }
            if platoon.word(table.state(), TERRAIN).is_none() {
                let measured = platoon.point(table.state()).and_then(|here| self.terrain_at(table.state(), here));
                platoon.set_word(table, TERRAIN, measured.unwrap_or(&start.terrain));
            }
            if table.state().tracks.get(seat.command).is_none() {
                table.set_track(seat.command, self.numbers.command.start, "");
            }
            if table.state().memory.get(seat.marched).is_none() {
                table.set_track(seat.cp, 0, "");
                table.remember(seat.marched, 0);
                table.remember(seat.ruses, start.ruses.iter().collect::<Value>());
            }
        }
        let uncounted = enemies(table.state()).filter(|enemy| enemy.stats.get(MEN).is_none());
        for enemy in uncounted.map(|enemy| enemy.id.clone()).collect::<Vec<_>>() {
            table.set_stat(&enemy, MEN, self.numbers.enemy.men, &Why::new("mustered"));
        }
    }

    /// Adds a rival's side and, unless the player has brought one, a platoon like the first.
    fn enter_race(&self, table: &mut Table, number: usize) {
        let seat = &SEATS[number];
        let (id, name) = (Id::new_static(seat.copy.0), Id::new_static(seat.copy.1));
        if table.state().side(&seat.side).is_none() {
            table.emit(Event::SideAdded(Side { id: seat.side.clone(), name: name.clone() }));
        }
        let state = table.state();
        let is_missing = Platoon::in_seat(state, seat).is_none() && state.unit(&id).is_none();
        if let Some(first) = Platoon::in_seat(state, &SEATS[0]).filter(|_| is_missing && state.turn == 0) {
            let copy = Unit { id, name, side: Some(seat.side.clone()), ..first.unit(state).clone() };
            table.emit(Event::UnitAdded(Box::new(copy)));
            if first.name == "The platoon" {
                table.emit(Event::UnitRenamed { unit: first.id, from: first.name, to: SEATS[0].copy.1.into() });
            }
        }
    }

    /// Makes the deck fit the map: a guard card for each bridge, and a blank for each of those.
    fn fit_deck_to_map(&self, table: &mut Table) {
        let (terrain, Some(deck)) = (&table.state().board.terrain, table.state().decks.get(EVENTS)) else { return };
        if terrain.is_empty() {
            return;
        }
        let kind_of = |card: &Card| self.event(&card.id).map(|card| &card.kind);
        let wanted = |card: &Card| match kind_of(card)? {
            Kind::Party(party) => {
                let guarded = party.at.as_ref()?;
                u16::try_from(terrain.iter().filter(|piece| piece.kind == *guarded).count()).ok()
            }
            _ => None,
        };
        if deck.cards.iter().all(|card| wanted(card).is_none_or(|copies| copies == card.copies)) {
            return;
        }
        let more: i64 =
            deck.cards.iter().filter_map(|card| Some(i64::from(wanted(card)?) - i64::from(card.copies))).sum();
        let fitted = |card: &Card| {
            let blanks = matches!(kind_of(card), Some(Kind::Blank)).then(|| i64::from(card.copies) + more);
            let copies = wanted(card).or(blanks.and_then(|blanks| u16::try_from(blanks).ok())).unwrap_or(card.copies);
            Card { copies, ..card.clone() }
        };
        let cards = deck.cards.iter().map(fitted).filter(|card| card.copies > 0).collect();
        table.emit(Event::DeckAdded { deck: EVENTS.into(), cards });
        table.say("The event deck now has one bridge card for each bridge, and blanks to match.");
    }

    pub(super) fn platoon(&self, table: &mut Table) -> Step<Platoon> {
        Platoon::playing(table.state()).ok_or_else(|| {
            let hint = "add one, as in `unit platoon \"The platoon\" side=walmington men=7`";
            table.refuse(Error::input("Walmington on Tay has no platoon on parade").with_hint(hint))
        })
    }

    pub(super) fn next(&self, table: &mut Table) -> Step {
        let platoon = self.platoon(table)?;
        self.muster(table);
        if table.state().turn == 0 {
            let crowded = SEATS.iter().any(|seat| table.state().units_of(&seat.side).count() > 1);
            let message = format_args!("a side has one platoon; for a race, type `option platoons 2`");
            table.require("platoons", !crowded, message)?;
            self.fit_deck_to_map(table);
        } else if platoon.in_play(table.state()) {
            self.finish_turn(table, &platoon)?;
        }
        let state = table.state();
        let running = || Platoon::all(state).filter(|other| other.in_play(state));
        let follower = running().find(|other| state.turn > 0 && other.seat.side > platoon.seat.side);
        let leader = running().next();
        match (follower, leader) {
            _ if state.result.is_some() => Ok(()),
            (Some(follower), _) => {
                table.begin_phase(follower.seat.copy.0, Some(&follower.seat.side));
                self.roll_points(table, &follower)
            }
            (None, Some(leader)) if i64::from(state.turn) < self.turn_limit() => {
                table.next_turn(Some(&leader.seat.side));
                self.roll_points(table, &leader)
            }
            (None, Some(leader)) => {
                self.run_out_of_time(table, &leader);
                Ok(())
            }
            (None, None) => {
                self.end_if_all_are_out(table);
                Ok(())
            }
        }
    }

    fn finish_turn(&self, table: &mut Table, platoon: &Platoon) -> Step {
        self.come_to_actions(table, platoon)?;
        let have_fired = Done::EastTayFired.holds(table.state());
        self.come_under_fire(table, platoon, |enemy| !(have_fired && enemy.is_on(EAST_TAY)))?;
        let state = table.state();
        if state
            .memory
            .get(platoon.seat.ruse_ends)
            .and_then(Value::as_number)
            .is_some_and(|last| last <= state.turn.into())
        {
            self.end_ruse(table, platoon, "time");
            table.say("The disguise has been worn as long as it will bear.");
        }
        Ok(())
    }

    fn roll_points(&self, table: &mut Table, platoon: &Platoon) -> Step {
        Done::clear(table);
        table.forget(INCHES_LEFT);
        let (state, rule) = (table.state(), &self.numbers.command);
        let (turn, is_race) = (state.turn, Platoon::all(state).count() > 1);
        let base = match self.options.cp {
            Points::Pool if turn > 1 => ("unspent", platoon.cp(state).min(rule.most_carried)),
            _ => ("command", state.track(platoon.seat.command).min(rule.highest).max(rule.lowest)),
        };
        let carried: Vec<_> = listed(state, platoon.seat.carried).filter_map(|card| self.event(card)).collect();
        let whose = std::fmt::from_fn(|f| if is_race { write!(f, ", {}", mid(&platoon.name)) } else { Ok(()) });
        let (modifiers, label) = ([base], format_args!("Turn {turn}{whose}. Command points"));
        let roll = Roll::new("command", &rule.dice, label).modified(&modifiers);
        let mut points = table.total(roll.by(&platoon.id).wanting(Wants::High))?;
        for card in carried {
            let (Kind::Character(effect) | Kind::Nuisance(effect)) = &card.kind else { continue };
            if let Some(dice) = &effect.next_dice {
                let label = format_args!("Extra points for last turn's {}", card.id);
                let roll = Roll::new(&card.id, dice, label);
                points = points.saturating_add(table.total(roll.by(&platoon.id).wanting(Wants::High))?);
            }
            if effect.next_turn != 0 {
                points = points.saturating_add(effect.next_turn);
                table.say(format_args!("Last turn's business is still being settled ({:+}).", effect.next_turn));
            }
        }
        table.forget(platoon.seat.carried);
        table.set_track(platoon.seat.cp, points.max(0), "command");
        Ok(())
    }

    pub(super) fn arrive(&self, table: &mut Table, platoon: &Platoon) -> Step {
        if let Some(gap) = self.gap_to_objective(table.state(), platoon) {
            let message = format_args!("the objective is still {gap}\" away");
            table.require("objective", gap <= self.near(), message)?;
        }
        self.come_to_actions(table, platoon)?;
        let state = table.state();
        if !platoon.in_play(state) {
            return Ok(());
        }
        let (men, spare) = (platoon.unit(state).stat(MEN), self.turn_limit().saturating_sub(state.turn.into()).max(0));
        let (goal, guise) = (self.objective_name(state), self.guise(state, platoon));
        table.happened(|| {
            let beat = platoon.beat("arrived").with("objective", &goal).with("men", men).with("turns_to_spare", spare);
            guise.into_iter().fold(beat, |beat, guise| beat.with("guise", guise))
        });
        let (name, men) = (&platoon.name, counted(men, "man", "men"));
        let time = std::fmt::from_fn(|f| match spare {
            0 => f.write_str("no time"),
            _ => write!(f, "{}", counted(spare, "turn", "turns")),
        });
        table.end(Some(&platoon.seat.side), format_args!("{name} reached {goal} with {men} and {time} to spare."));
        Ok(())
    }

    fn run_out_of_time(&self, table: &mut Table, leader: &Platoon) {
        let state = table.state();
        let running = Platoon::all(state).filter(|platoon| platoon.in_play(state));
        let nearest = running.filter_map(|platoon| Some((self.gap_to_objective(state, &platoon)?, platoon.id)));
        let (nearest, goal) = (nearest.min(), self.objective_name(state));
        table.happened(|| match nearest {
            Some((gap, id)) => Beat::new("late").by(&id).with("objective", &goal).with("short", gap.rounded_up()),
            None => leader.beat("late").with("objective", &goal),
        });
        table.end(Some(EAST_TAY), format_args!("The umpires went to tea with {goal} still untaken."));
    }

    pub(super) fn end_if_all_are_out(&self, table: &mut Table) {
        if !Platoon::all(table.state()).any(|platoon| platoon.in_play(table.state())) {
            table.end(Some(EAST_TAY), "There were not enough men left to be called a platoon.");
        }
    }
}
