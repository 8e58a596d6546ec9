//! Falling in: the platoons, their rivals and the deck.

use super::cards::{EVENTS, Kind};
use super::keys::{FORMATION, MEN, SEATS, TERRAIN};
use super::numbers::HomeGuard;
use super::platoon::Platoon;
use super::sight::is_enemy;
use crate::event::Event;
use crate::games::common::UnitHandle;
use crate::referee::{Table, Why};
use crate::rules::{Card, Side, Unit};
use crate::text::Id;

impl HomeGuard {
    /// Gives every platoon and enemy whatever it still lacks. It does nothing the second time.
    pub(super) fn muster(&self, table: &mut Table) {
        let start = &self.numbers.platoon;
        for (number, seat) in SEATS.iter().enumerate() {
            if number > 0 && number < self.options.platoons {
                self.enter_race(table, number);
            }
            let Some(platoon) = Platoon::in_seat(table.state(), seat) else { continue };
            if platoon.now(table).lacks(MEN) {
                platoon.set(table, MEN, start.men, &Why::new("mustered"));
            }
            if platoon.get(table, FORMATION).is_none() {
                platoon.change_trait(table, FORMATION, &start.formation);
            }
            if platoon.get(table, TERRAIN).is_none() {
                let measured = platoon.point(table.state()).and_then(|here| self.terrain_at(table.state(), here));
                platoon.change_trait(table, TERRAIN, measured.unwrap_or(&start.terrain));
            }
            if seat.command.get(table.state()).is_none() {
                seat.command.set(table, self.numbers.command.start, "");
            }
            if !seat.marched.is_remembered(table.state()) {
                seat.cp.set(table, 0, "");
                seat.marched.set(table, 0);
                seat.ruses.set(table, &start.ruses);
            }
        }
        for enemy in UnitHandle::all(table.state(), |unit| is_enemy(unit) && unit.lacks(MEN)) {
            enemy.set(table, MEN, self.numbers.enemy.men, &Why::new("mustered"));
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
            let copy = Unit { id, name, side: Some(seat.side.clone()), ..first.within(state).clone() };
            table.emit(Event::UnitAdded(Box::new(copy)));
            if first.name == "The platoon" {
                table.emit(Event::UnitRenamed {
                    unit: first.id.clone(),
                    from: first.name.clone(),
                    to: SEATS[0].copy.1.into(),
                });
            }
        }
    }

    /// Makes the deck fit the map: a guard card for each bridge, and a blank for each of those.
    pub(super) fn fit_deck_to_map(&self, table: &mut Table) {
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
}
