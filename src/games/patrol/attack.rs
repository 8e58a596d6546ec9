//! The follow-up attack: what the prisoners tell, and the Germans as units on the table.

use super::cards::face_down;
use super::keys::{MEN, PRISONERS, SILENCED};
use super::night::{BRITISH, GERMANS, Night, Operation, suits};
use super::numbers::{Kind, Patrol};
use crate::error::Error;
use crate::event::{Beat, Event, Wants};
use crate::referee::{Ask, Guess, Roll, Step, Table};
use crate::rules::{Place, Shape, Terrain, Unit};
use crate::text::{Id, capitalised, counted};

impl Patrol {
    /// The first `attack` begins the planning, and the second launches it.
    pub(super) fn attack(&self, table: &mut Table) -> Step {
        match table.state().operation() {
            Operation::Patrol => self.plan(table),
            Operation::Planning => self.launch(table),
            Operation::Attack => {
                let error = Error::input("the attack is already under way");
                Err(table.refuse(
                    error.with_hint("log it as in `p1 fire d2 3/8 -1`, and finish with `end british` or `end germans`"),
                ))
            }
        }
    }

    fn plan(&self, table: &mut Table) -> Step {
        table.require(
            "attack",
            table.state().is_home(),
            format_args!("the attack follows a patrol that has got home"),
        )?;
        let rule = &self.numbers.attack;
        table.emit(Event::Resumed { cause: "attack".into() });
        Operation::Planning.begin(table);
        table.begin_phase("planning", None);
        for _ in 0..PRISONERS.get(table.state()).min(100) {
            let hidden: Vec<Id> = face_down(table.state()).map(|(_, slot)| slot).collect();
            if hidden.is_empty() {
                break;
            }
            let roll =
                Roll::new("interrogation", &rule.cards_a_prisoner, format_args!("Cards that a prisoner gives away"));
            let count = table.total(roll.by(&BRITISH).wanting(Wants::High))?.clamp(0, hidden.len() as i64);
            let text = format_args!("Which {}?", counted(count, "card", "cards"));
            let told = table.some_of(
                Ask::choice("slots", text).by(&BRITISH),
                &hidden,
                Guess::Offer(hidden[..count as usize].to_vec()),
            )?;
            table.require(
                "prisoners",
                told.len() as i64 <= count,
                format_args!("this prisoner gives away only {count}"),
            )?;
            self.reveal(table, "interrogated", |slot| told.contains(slot))?;
        }
        for number in 1..=rule.platoons {
            let (id, name) = (format!("p{number}").into(), format!("{number} Platoon").into());
            let platoon = Unit { id, name, side: Some(BRITISH.clone()), ..Unit::default() };
            add_unless_there(table, platoon.with_default(MEN, rule.platoon_men));
        }
        self.muster_germans(table);
        table.say(format_args!("The company is {0} platoons (`p1` to `p{0}`).", rule.platoons));
        Ok(())
    }

    fn launch(&self, table: &mut Table) -> Step {
        Operation::Attack.begin(table);
        table.next_turn(None);
        table.begin_phase("attack", None);
        self.reveal(table, "undiscovered", |_| true)?;
        self.muster_germans(table);
        table.happened(|| Beat::new("attack_launched"));
        table.say(
            "The attack goes in. Fight it by any rules, and record it here: `show` lists the Germans; log it as in \
             `p1 fire d2 3/8 -1`, and finish with `end`.",
        );
        Ok(())
    }

    fn reveal(&self, table: &mut Table, how: &'static str, is_wanted: impl Fn(&Id) -> bool) -> Step {
        for (band, slot) in face_down(table.state()).filter(|(_, slot)| is_wanted(slot)).collect::<Vec<_>>() {
            let find = self.turn_over(table, band, &slot)?;
            table.happened(|| find.beat(how, band));
            table.say(format_args!("{}: {}.", capitalised(&slot), find.card.label()));
        }
        Ok(())
    }

    /// Puts on the table whatever has been turned and is not there yet. `diamonds-2` becomes unit `d2`.
    fn muster_germans(&self, table: &mut Table) {
        let state = table.state().clone();
        for dealt in suits().into_iter().filter_map(|band| state.decks.get(band)).flat_map(|deck| &deck.slots) {
            let (slot, place) = (&dealt.slot.id, dealt.slot.place.clone());
            let Some(find) =
                dealt.card.as_ref().and_then(|card| self.find(card)).filter(|_| !SILENCED.contains(&state, slot))
            else {
                continue;
            };
            if let Some(name) = find.fact("unit") {
                let id = slot.chars().take(1).chain(slot.chars().filter(char::is_ascii_digit)).collect();
                let tags = find.fact("tag").map(Id::new).into_iter().collect();
                let place = place.or(Some(Place::Named(slot.clone())));
                let unit = Unit { id, name: name.into(), side: Some(GERMANS.clone()), tags, place, ..Unit::default() };
                add_unless_there(table, unit.with_default(MEN, find.men));
            } else if let Some(point) = place.and_then(|place| place.point()).filter(|_| find.kind == Kind::Mines) {
                let mines = Terrain {
                    kind: "mines".into(),
                    name: Id::default(),
                    shape: Shape::Area,
                    points: vec![point],
                    hexes: Vec::new(),
                };
                if !state.board.terrain.contains(&mines) {
                    table.emit(Event::TerrainAdded(Box::new(mines)));
                }
            }
        }
    }
}

fn add_unless_there(table: &mut Table, unit: Unit) {
    if table.state().unit(&unit.id).is_none() {
        table.emit(Event::UnitAdded(Box::new(unit)));
    }
}
