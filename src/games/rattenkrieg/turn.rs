//! The turn: bids and impulses.

use super::battle::{Battle, FIRST_MOVE, GERMANS, SECOND_MOVE, SOVIETS, other};
use super::keys::{IMPULSES, ORDERS, UNSHARED};
use super::numbers::{Rattenkrieg, Sharing};
use super::victory::run_out_of_time;
use crate::error::Error;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Command, Guess, Step, Table, Why};
use crate::text::{Id, counted};

impl Rattenkrieg {
    /// Ends the active side's impulses. After the second side's, the next turn begins.
    pub(super) fn next(&self, table: &mut Table) -> Step {
        let (moving, phase) = (table.state().moving(), table.state().phase.clone());
        if table.state().turn == 0 {
            self.open(table)?;
        }
        self.enrol(table);
        if self.judge(table)? {
            return Ok(());
        }
        lapse(table);
        if let Some(side) = moving.filter(|_| phase.as_deref() == Some(FIRST_MOVE)) {
            begin_move(table, SECOND_MOVE, other(side), 0);
            return Ok(());
        }
        // A turn that has no phase yet was begun by hand, or its bids were abandoned.
        if table.state().turn == 0 || phase.is_some() {
            if i64::from(table.state().turn) >= self.last_turn(table.state()) {
                run_out_of_time(table);
                return Ok(());
            }
            table.next_turn(None);
            if table.state().turn == 1 && self.is_next_door_held(table.state()) {
                table.happened(|| Beat::new("next_door").by(&SOVIETS));
            }
        }
        self.bid_for_first_move(table)
    }

    fn bid_for_first_move(&self, table: &mut Table) -> Step {
        let (attacker, defender, turn) = (table.state().attacker(), table.state().defender(), table.state().turn);
        let [attackers, defenders] = [attacker, defender].map(|side| Id::new(table.state().name_of(side)));
        let ask = format_args!("Turn {turn}. What do the {attackers} bid for the first move?");
        let guess = Guess::Assume(self.opening_bid(table.state()));
        let opening = table.number(Ask::choice("bid", ask).by(attacker), 0..=table.state().achtung(attacker), guess)?;
        let ask = format_args!("And the {defenders}, against {opening}?");
        let guess = Guess::Assume(self.answering_bid(table.state()));
        let answer = table.number(Ask::choice("bid", ask).by(defender), 0..=table.state().achtung(defender), guess)?;

        let (winner, name) = if opening >= answer { (attacker, attackers) } else { (defender, defenders) };
        let (paid, against) = (opening.max(answer), opening.min(answer));
        table.happened(|| Beat::new("bid").by(winner).with("bid", paid).with("against", against));
        table.say(format_args!("The {name} move first, for a bid of {paid}."));
        begin_move(table, FIRST_MOVE, winner, paid);
        Ok(())
    }

    pub(super) fn allot(&self, table: &mut Table, command: &Command) -> Step {
        for (id, share) in command.words("share").zip(command.numbers("share")) {
            let (unit, left) = (element(table, id)?, table.state().unshared());
            require_active(table, &unit)?;
            let has = counted(left, "impulse is", "impulses are");
            table.require("impulses", share <= left, format_args!("{has} left for {}, not {share}", unit.name))?;
            let message = format_args!(
                "{} can have no more impulses in a turn than its SCHNELL! of {}",
                unit.name,
                self.schnell(unit.now(table))
            );
            table.require("schnell", share <= self.capacity(unit.now(table)), message)?;
            unit.adjust(table, IMPULSES, share, &Why::new("allotted"));
            UNSHARED.set(table, (left - share).max(0), "allotted");
        }
        Ok(())
    }

    /// Pays for one order, and returns the element that is to carry it out.
    pub(super) fn spend_impulse(&self, table: &mut Table, id: &Id) -> Step<UnitHandle> {
        let unit = element(table, id)?;
        require_active(table, &unit)?;
        let could_be_given = self.on_offer(table.state(), unit.now(table)) > 0;
        let advice =
            std::fmt::from_fn(|f| if could_be_given { write!(f, "; `allot {id} 1` gives it one") } else { Ok(()) });
        let message = format_args!("{} has no impulse to spend{advice}", unit.name);
        table.require("impulses", self.can_pay(table.state(), unit.now(table)), message)?;
        let why = Why::new("order");
        if unit.get(table, IMPULSES) > 0 {
            unit.adjust(table, IMPULSES, -1, &why);
        } else if self.options.sharing == Sharing::Free && could_be_given {
            UNSHARED.adjust(table, -1, "order");
        }
        unit.adjust(table, ORDERS, 1, &why);
        Ok(unit)
    }
}

/// An element that is still in play.
pub(super) fn element(table: &mut Table, id: &Id) -> Step<UnitHandle> {
    if !table.state().unit(id).is_some_and(|unit| unit.is_on(&GERMANS) || unit.is_on(&SOVIETS)) {
        let error = Error::input(format_args!("{id} is on neither side"));
        let hint = format_args!("type `set {id} side germans` or `set {id} side soviets`");
        return Err(table.refuse(error.with_hint(hint)));
    }
    UnitHandle::require_in_play(table, id)
}

fn require_active(table: &mut Table, unit: &UnitHandle) -> Step {
    let Some(side) = table.state().moving() else {
        return table.require("turn", false, format_args!("nobody has the move yet; `next` starts the turn"));
    };
    let name = Id::new(table.state().name_of(side));
    let message = format_args!("the {name} have the move, so {} must wait (for `next`)", unit.name);
    table.require("turn", unit.now(table).is_on(side), message)
}

fn begin_move(table: &mut Table, phase: &str, side: &Id, bid: i64) {
    table.begin_phase(phase, Some(side));
    UNSHARED.set(table, table.state().achtung(side) - bid, "achtung");
}

pub(super) fn lapse(table: &mut Table) {
    for holder in UnitHandle::all(table.state(), |unit| unit.get(IMPULSES) != 0) {
        holder.set(table, IMPULSES, 0, &Why::new("lapsed"));
    }
    UNSHARED.set(table, 0, "lapsed");
}
