//! Falling in: the platoons, their rivals and the deck.

use super::cards::{EVENTS, Kind};
use super::numbers::HomeGuard;
use super::platoon::{FORMATION, MEN, Platoon, SEATS, TERRAIN};
use super::sight::enemies;
use crate::event::Event;
use crate::referee::{Table, Why};
use crate::rules::{Card, Side, Unit, Value};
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
