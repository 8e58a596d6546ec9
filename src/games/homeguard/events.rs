//! The event deck: the captain's own men, his ripostes, and the enemies that it brings.

use super::cards::{EVENTS, Effect, EventCard, Kind, Party, RIPOSTES};
use super::keys::{CARD, MEN, NUNS};
use super::numbers::HomeGuard;
use super::platoon::{Done, Platoon, mid};
use super::sight::{enemies, face, note_contact};
use crate::dice::Need;
use crate::error::Error;
use crate::event::{Event, Wants};
use crate::games::common::centre;
use crate::referee::{Ask, Draw, Guess, Roll, Step, Table};
use crate::rules::{Length, Place, Point, Side, Unit};
use crate::state::State;
use crate::text::{Id, capitalised, counted};

impl HomeGuard {
    /// `event` draws the turn's card. `event ID` is the umpire, who may play any card at any time.
    pub(super) fn call_event(&self, table: &mut Table, platoon: &Platoon, played: Option<&Id>) -> Step {
        if let Some(card) = played {
            return self.play(table, platoon, card);
        }
        let message = format_args!("this turn has had its event; an umpire adds another with `event ID`");
        table.require("event", !Done::Event.holds(table.state()), message)?;
        Done::Event.unset(table);
        self.come_to_actions(table, platoon)
    }

    /// Ends movement, and draws the turn's event if there has been none.
    pub(super) fn come_to_actions(&self, table: &mut Table, platoon: &Platoon) -> Step {
        Done::Acting.set(table);
        if Done::Event.holds(table.state()) {
            return Ok(());
        }
        let card = table.draw(Draw::new("event", EVENTS, format_args!("Event card?")).by(&platoon.id))?;
        self.play(table, platoon, &card)
    }

    fn play(&self, table: &mut Table, platoon: &Platoon, id: &Id) -> Step {
        let card = table.accept(self.event(id).ok_or_else(|| not_in_the_rules(id)))?;
        Done::Event.set(table);
        table.say(format_args!("{}.", card.name));
        match &card.kind {
            Kind::Blank => {}
            Kind::Character(effect) => {
                table.happened(|| platoon.beat("character").with("card", id).with("name", &card.name));
                if !self.riposte(table, platoon, card, effect)? {
                    self.take_effect(table, platoon, card, effect)?;
                }
            }
            Kind::Nuisance(effect) => {
                table.happened(|| platoon.beat("nuisance").with("card", id).with("name", &card.name));
                self.take_effect(table, platoon, card, effect)?;
            }
            Kind::Vicar => self.meet_vicar(table, platoon)?,
            Kind::Giveaway => self.be_given_away(table, platoon),
            Kind::Party(party) => self.bring_on(table, platoon, card, party)?,
            Kind::Ruse(ruse) => {
                platoon.seat.ruses.add(table, id);
                table.happened(|| platoon.beat("found_ruse").with("card", id).with("guise", &ruse.guise));
                table.say(format_args!("Keep the card for a disguise (`ruse {id}`)."));
            }
            Kind::Umpire => {
                Done::Umpire.set(table);
                table.happened(|| platoon.beat("umpire"));
                table.say(format_args!("Each hit this turn costs {} men.", self.numbers.fire.with_umpire));
            }
        }
        Ok(())
    }

    /// True if the captain's retort makes the card void.
    fn riposte(&self, table: &mut Table, platoon: &Platoon, card: &EventCard, effect: &Effect) -> Step<bool> {
        let (state, rule) = (table.state(), &self.numbers.riposte);
        let enemy = effect.enemy.as_ref().filter(|_| self.at_hand(state, platoon).next().is_some());
        let terms = std::fmt::from_fn(|f| {
            match &effect.next_dice {
                Some(dice) if effect.points == 0 => write!(f, "+{dice} next turn")?,
                _ => write!(f, "{:+}", effect.points)?,
            }
            enemy.map_or(Ok(()), |fate| write!(f, ", and the enemy is {fate}"))
        });
        let text = format_args!("That means {terms}. Riposte?");
        let ask = Ask::choice("riposte", text).by(&platoon.id);
        if !table.yes_or_no(ask, Guess::Offer(effect.points < 0 && enemy.is_none()))? {
            return Ok(false);
        }
        let id = table.draw(Draw::new("retort", RIPOSTES, format_args!("Riposte card?")).by(&platoon.id))?;
        let riposte =
            table.accept(self.ripostes.iter().find(|own| own.id == id).ok_or_else(|| not_in_the_rules(&id)))?;
        table.shuffle(RIPOSTES);
        table.say(format_args!("“{}.”", riposte.words));
        let ask = Ask::observation("suits", format_args!("Does it suit?")).by(&platoon.id);
        let suits = table.yes_or_no(ask, Guess::Offer(riposte.suits.contains(&card.id)))?;
        table.happened(|| {
            let beat = platoon.beat("riposte").with("card", &card.id).with("riposte", &id);
            beat.with("words", &riposte.words).with("suits", suits)
        });
        if suits {
            let raised = platoon.command(table.state()).saturating_add(rule.gain);
            let command = raised.min(self.numbers.command.highest);
            platoon.seat.command.set(table, command, "riposte");
            table.say(format_args!("Order is restored. Command {command}."));
        } else {
            let cost = -platoon.adjust_cp(table, -i64::from(rule.cost), "riposte");
            table.say(format_args!(
                "There is a short, polite silence, at a price of {}.",
                counted(cost, "point", "points")
            ));
        }
        Ok(suits)
    }

    fn take_effect(&self, table: &mut Table, platoon: &Platoon, card: &EventCard, effect: &Effect) -> Step {
        match platoon.adjust_cp(table, effect.points, &card.id) {
            0 => {}
            change @ 1.. => table.say(format_args!("That gains {}.", counted(change, "point", "points"))),
            change => table.say(format_args!("The card costs {}.", counted(-change, "point", "points"))),
        }
        if effect.next_turn != 0 || effect.next_dice.is_some() {
            platoon.seat.carried.add(table, &card.id);
        }
        if let Some(fate) = &effect.enemy
            && let Some(enemy) = self.present(table, platoon, |_| true)?.first()
        {
            table.acted(|| platoon.beat("assault").at(&enemy.id).with("card", &card.id).with("fate", fate));
            table.remove_unit(&enemy.id, fate, Some(&platoon.id));
            table.say(format_args!("{enemy} is {fate}."));
        }
        Ok(())
    }

    fn bring_on(&self, table: &mut Table, platoon: &Platoon, card: &EventCard, party: &Party) -> Step {
        let rule = &self.numbers.enemy;
        if table.state().side(&party.side).is_none() {
            table.emit(Event::SideAdded(Side { id: party.side.clone(), name: capitalised(&party.side).into() }));
        }
        let roll = Roll::new("men", &party.men, format_args!("How many men"));
        let men = table.total(roll.by(&party.side).wanting(Wants::High))?.max(1);
        let roll = Roll::new("nuns", &rule.nuns_dice, format_args!("To be dressed as nuns"));
        let are_nuns = party.nuns && table.test(roll.by(&platoon.id), Need::AtLeast(rule.nuns_from))?;

        let state = table.state();
        let (id, name) = unused_name(state, &card.id, &party.unit);
        let post =
            party.at.as_ref().map_or_else(|| self.spot_ahead(state, platoon), |kind| post_on(state, platoon, kind));
        let unit = Unit {
            id: id.clone(),
            name,
            side: Some(party.side.clone()),
            place: post.map(Place::At),
            ..Unit::default()
        };
        let unit = unit.with_default(MEN, men).with_trait(CARD, &card.id).with_tag(NUNS, are_nuns);
        let in_sight = self.can_see(&unit, platoon.point(state));
        table.emit(Event::UnitAdded(Box::new(unit)));
        table.happened(|| {
            let beat = platoon.beat("enemy").at(&id).with("card", &card.id).with("men", men);
            beat.with("nuns", are_nuns).with("far", in_sight == Some(false))
        });
        let whereabouts = std::fmt::from_fn(|f| post.map_or(Ok(()), |post| write!(f, " at {post}")));
        let men = if are_nuns { counted(men, "large nun", "large nuns") } else { counted(men, "man", "men") };
        table.say_with(|state| format!("Put down {} (`{id}`){whereabouts}: {men}.", mid(state.name_of(&id))));
        match (in_sight, &party.at) {
            (Some(false), _) => {}
            (None, Some(_)) => note_contact(table, platoon, &id),
            _ => face(table, platoon, &id),
        }
        Ok(())
    }

    /// Where something that turns up in the platoon's way is put.
    pub(super) fn spot_ahead(&self, state: &State, platoon: &Platoon) -> Option<Point> {
        let way = self.way_on(state, platoon.point(state)?)?;
        Some(self.tidied(state, way.point_at(Length::inches(self.numbers.enemy.appears.into()))))
    }
}

/// The nearest piece of this kind, and one that is not yet guarded if there is one.
fn post_on(state: &State, platoon: &Platoon, kind: &Id) -> Option<Point> {
    let is_guarded = |post: Point| enemies(state).any(|enemy| enemy.point() == Some(post));
    let posts = state.board.terrain.iter().filter(|piece| piece.kind == *kind).filter_map(centre);
    posts.min_by_key(|post| (is_guarded(*post), platoon.point(state).map(|here| here.squared_distance(*post))))
}

/// `roadblock`, then `roadblock2`, and so on.
fn unused_name(state: &State, card: &Id, noun: &str) -> (Id, Id) {
    const ORDINALS: [&str; 4] = ["", "second ", "third ", "fourth "];
    let id = |count: usize| if count == 0 { card.clone() } else { format!("{card}{}", count + 1).into() };
    let count = (0..).find(|count| state.unit(&id(*count)).is_none()).unwrap_or_default();
    let name = match ORDINALS.get(count) {
        Some(ordinal) => format!("The {ordinal}{noun}"),
        None => format!("{} {}", capitalised(noun), count + 1),
    };
    (id(count), name.into())
}

fn not_in_the_rules(card: &Id) -> Error {
    Error::input(format_args!("the rules in force say nothing of a card `{card}`"))
}
