//! What the active side can order, and what each order costs.

use super::D100;
use super::chain::Chain;
use super::fire::Shot;
use super::ground::{Destination, whole_inches};
use super::keys::{ACTED, LIMBERED, MOUNTED, REVEALS, UNITS};
use super::numbers::Sturm;
use super::troops::{Battle, Troop};
use crate::dice::Need;
use crate::error::Error;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Command, Roll, Step, Table, Why};
use crate::rules::Length;
use crate::text::{Id, counted};

impl Sturm {
    /// Carries out an order to one unit, and then every reaction that follows from it.
    pub(super) fn give_order(&self, table: &mut Table, command: &Command) -> Step {
        let who = UnitHandle::require_in_play(table, command.word("marker").unwrap_or(command.id("unit")))?;
        table.require("turn", table.state().active.is_some(), format_args!("no turn has begun: type `next`"))?;
        let mut chain = Chain::default();
        match command.verb.as_str() {
            "move" => self.march(table, &mut chain, &who, command)?,
            "fire" => self.order_fire(table, &mut chain, &who, command)?,
            "assault" => self.order_assault(table, &mut chain, &who, command.id("target"))?,
            "mount" => self.mount(table, &who, command.word("vehicle"))?,
            "dismount" => Self::dismount(table, &who)?,
            "limber" => Self::limber(table, &who, true)?,
            "unlimber" => Self::limber(table, &who, false)?,
            _ => self.reveal(table, &who)?,
        }
        self.run_chain(table, chain)?;
        self.ends_by_losses(table);
        Ok(())
    }

    fn march(&self, table: &mut Table, chain: &mut Chain, who: &UnitHandle, command: &Command) -> Step {
        let (pace, goal) = (Length::inches(self.numbers.r#move), command.point("to"));
        let from = who.now(table).point();
        let measured = from.zip(goal).map(|(from, goal)| from.distance(goal));
        let needed = measured.map(|distance| num_integer::div_ceil(distance.0, pace.0).max(1));
        let actions = command.number("actions").or(needed).unwrap_or(1).min(super::MOST_ACTIONS);
        let distance = measured.unwrap_or(Length(pace.0 * actions));
        require_on_foot(table, who)?;
        spend(table, who, actions, format_args!("moving {distance}\" takes {actions}"))?;
        let reach = Length(pace.0 * actions);
        let too_far = format_args!(
            "that point is {distance}\" away, and {} {reach}\"",
            counted(actions, "action covers", "actions cover")
        );
        table.require("move", distance <= reach, too_far)?;
        let is_dug_in = who.now(table).is_gun() && !who.has_tag(table, LIMBERED);
        table.require("limber", !is_dug_in, format_args!("{who} must limber before it can move"))?;

        table.check("way", |state| {
            Some(format!("{} is in the way of {who}", self.obstruction(state, who.within(state), from?, goal?)?))
        })?;

        let (mut covered, mut is_stuck) = (Length(0), false);
        for _ in 0..actions {
            let onward = if distance > reach { covered + Length(distance.0 / actions + 1) } else { covered + pace }
                .min(distance);
            let on_map = from.zip(goal).map(|(from, goal)| (from.toward(goal, covered), from.toward(goal, onward)));
            let is_rough =
                command.has("rough") || on_map.is_some_and(|(here, next)| self.is_rough(table.state(), here, next));
            let label = format_args!("{who} in rough ground");
            if onward == covered
                || !is_rough
                || table.test(Roll::new("rough", &D100, label).by(&who.id), Need::AtMost(self.numbers.rough_chance))?
            {
                covered = onward;
            } else {
                is_stuck = true;
            }
        }
        if is_stuck && covered == Length(0) {
            table.happened(|| Beat::new("bogged").by(&who.id));
            table.say(format_args!("{who} is held up by the ground, and gets nowhere."));
            return Ok(());
        }
        let to = match (from, goal) {
            (_, Some(point)) if covered == distance => Destination { point, is_known: true },
            (Some(from), Some(goal)) => Destination {
                point: table.state().board.nearest_on_table(whole_inches(from.toward(goal, covered))),
                is_known: true,
            },
            _ => Destination {
                is_known: false,
                ..self.toward(table.state(), who.now(table), None, covered.rounded_up())
            },
        };
        let inches = covered.rounded_up();
        table.acted(|| Beat::new("move").by(&who.id).with("inches", inches));
        self.shift(table, who, to, covered, "move");
        table.say(format_args!("{who} moves {}{inches}\"{to}.", if covered < distance { "only " } else { "" }));
        self.is_seen_moving(table, chain, who, None)
    }

    fn order_fire(&self, table: &mut Table, chain: &mut Chain, who: &UnitHandle, command: &Command) -> Step {
        require_on_foot(table, who)?;
        spend(table, who, 1, format_args!("a shot takes one"))?;
        table.require(
            "limber",
            !who.has_tag(table, LIMBERED),
            format_args!("{who} must unlimber before it can fire"),
        )?;
        let Some(target) = self.target(table, who, command.id("target"))? else { return Ok(()) };
        table.check("sight", |state| {
            let screen = self.screen_between(state, who.within(state).point()?, target.within(state).point()?)?;
            Some(format!("{} hides {target} from {who}", screen.called()))
        })?;
        let range = command.number("range");
        table.check("range", |state| {
            let (firer, target) = (who.within(state), target.within(state));
            self.beyond_reach(firer, target, range.or_else(|| Self::known_range(state, firer, target))?)
        })?;
        // A player who gives the range has also said whether there is cover.
        let cover = (range.is_some() || command.has("cover")).then(|| command.has("cover"));
        table.say(format_args!("{who} fires at {target}."));
        self.shoot(table, chain, who, &target, Shot { range, cover, answering: None }).map(drop)
    }

    fn order_assault(&self, table: &mut Table, chain: &mut Chain, who: &UnitHandle, target: &Id) -> Step {
        require_on_foot(table, who)?;
        spend(table, who, 1, format_args!("an assault takes one"))?;
        table.require("assault", !who.now(table).is_gun(), format_args!("a gun cannot assault"))?;
        let Some(target) = self.target(table, who, target)? else { return Ok(()) };
        let range = Self::known_range(table.state(), who.now(table), target.now(table)).unwrap_or_default();
        let reach = self.numbers.r#move;
        table.require(
            "assault",
            range <= reach,
            format_args!("an assault starts within {reach}\", and {target} is {range}\" away"),
        )?;
        self.assault(table, chain, who, &target)
    }

    /// None if the player forced an attack on a marker, and it was a dummy.
    fn target(&self, table: &mut Table, who: &UnitHandle, id: &Id) -> Step<Option<UnitHandle>> {
        let target = UnitHandle::require_in_play(table, id)?;
        if target.id == who.id {
            return Err(table.refuse(Error::input(format_args!("{who} cannot attack itself"))));
        }
        let unit = target.now(table);
        let (is_enemy, is_hidden, is_mounted) =
            (unit.is_enemy_of(who.now(table)), unit.is_hidden(), unit.has_tag(MOUNTED));
        table.require("enemy", is_enemy, format_args!("{target} is not an enemy of {who}"))?;
        table.require(
            "hidden",
            !is_hidden,
            format_args!("{target} is face down, and cannot be attacked until it is turned over"),
        )?;
        table.require("mounted", !is_mounted, format_args!("{target} is mounted: attack its vehicle"))?;
        if is_mounted {
            Self::get_down(table, &target, &Why::new("fire").by(&who.id));
        }
        if is_hidden { self.turn_over(table, &target, "attacked") } else { Ok(Some(target)) }
    }

    fn limber(table: &mut Table, who: &UnitHandle, up: bool) -> Step {
        let verb = if up { "limber" } else { "unlimber" };
        let is_limbered = who.has_tag(table, LIMBERED);
        table.require(
            "limber",
            who.now(table).is_gun() || is_limbered,
            format_args!("only a gun can {verb}, and {who} is not one"),
        )?;
        if is_limbered == up {
            return Err(table.refuse(Error::input(format_args!("{who} is already {verb}ed"))));
        }
        spend(table, who, 1, format_args!("{verb}ing takes one"))?;
        table.acted(|| Beat::new(verb).by(&who.id));
        who.set_tag(table, LIMBERED, up, &Why::new(verb));
        table.say(format_args!("{who} {verb}s."));
        Ok(())
    }

    fn reveal(&self, table: &mut Table, marker: &UnitHandle) -> Step {
        if !marker.now(table).is_hidden() {
            return Err(table.refuse(Error::input(format_args!("{marker} is already face up"))));
        }
        let (left, most) = (REVEALS.get(table.state()), self.numbers.markers_a_turn);
        let is_allowed = left > 0 && table.state().is_active(marker.now(table));
        let markers = counted(most, "marker", "markers");
        table.require(
            "reveal",
            is_allowed,
            format_args!("a side may turn over {markers}, and only in a turn when all its units act"),
        )?;
        if is_allowed {
            REVEALS.set(table, left - 1);
        }
        self.turn_over(table, marker, "order").map(drop)
    }
}

fn require_on_foot(table: &mut Table, who: &UnitHandle) -> Step {
    table.require("mounted", !who.has_tag(table, MOUNTED), format_args!("{who} must dismount first"))
}

/// Spends some of a unit's actions. `cost` says what they are wanted for, should there be too few.
pub(super) fn spend(table: &mut Table, who: &UnitHandle, actions: i64, cost: std::fmt::Arguments) -> Step {
    let (state, unit) = (table.state(), who.now(table));
    let (is_active, is_hidden) = (state.is_active(unit) || state.active.is_none(), unit.is_hidden());
    let left = state.actions_left(unit);
    let broken_limit = UNITS.get(state).filter(|_| !state.is_in_hand(unit));
    table.require("turn", is_active, format_args!("{who} cannot act in the enemy's turn; `next` ends it"))?;
    table.require("hidden", !is_hidden, format_args!("{who} is face down, and only revealed units act"))?;
    if let Some(allowed) = broken_limit {
        let too_many = format_args!("only {} may act this turn; `next` ends it", counted(allowed, "unit", "units"));
        table.require("command", false, too_many)?;
    }
    table.require(
        "supply",
        actions <= left,
        format_args!("{who} has {} left, and {cost}", counted(left, "action", "actions")),
    )?;
    if is_active {
        ACTED.add_copies(table, &who.id, actions);
    }
    Ok(())
}
