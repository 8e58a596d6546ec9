//! Moving, waiting, the passing of the night, and how it ends.

use smallvec::SmallVec;

use super::keys::{HOME, MOVES, POSITIONS, PRISONERS, SINCE_CARD, SPEEDS, STILL, WATCHING};
use super::night::{BRITISH, GERMANS, Night, PATROL};
use super::numbers::Patrol;
use crate::error::Error;
use crate::event::Beat;
use crate::referee::{Step, Table};
use crate::rules::{Length, Place, Point};
use crate::state::State;
use crate::text::counted;

impl Patrol {
    pub(super) fn walk(&self, table: &mut Table, speed: Option<i64>, to: Option<Point>) -> Step {
        let mut from = table.state().whereabouts();
        if let Some(to) = to.filter(|_| table.state().moves_used() == 0)
            && from.is_none_or(|from| !from.is_within(Length::inches(self.numbers.top_speed), to))
        {
            // The patrol starts wherever on its own edge suits it.
            from = Some(Point { y: Length(0), ..to });
            table.move_unit(&PATROL, from.map(Place::At), None, "placed");
        }
        let measured = from.zip(to).map(|(from, to)| from.distance(to));
        let Some(speed) = speed.or(measured.map(Length::rounded_up)) else {
            let error = Error::input(if to.is_some() {
                "the patrol's position is not known"
            } else {
                "how far does the patrol move?"
            });
            return Err(table.refuse(error.with_hint("give the inches, as in `move 3` or `move 3 to 12,30`")));
        };
        let top = self.numbers.top_speed;
        table.require(
            "speed",
            (1..=top).contains(&speed),
            format_args!("a move covers 1 to {top} inches, not {speed}"),
        )?;
        let distance = measured.unwrap_or(Length::inches(speed));
        table.require(
            "speed",
            distance <= Length::inches(speed),
            format_args!("that point is {distance} inches away, not {speed}"),
        )?;
        self.require_no_alert(table)?;

        let watching = WATCHING.get(table.state());
        STILL.forget(table);
        WATCHING.forget(table);
        if !self.pass_move(table, speed) {
            return Ok(());
        }
        table.move_unit(&PATROL, to.map(Place::At), Some(distance), "move");
        SINCE_CARD.set(table, SINCE_CARD.get(table.state()) + speed);
        if let Some(rifles) = watching {
            table.say("The trench sees the movement and opens fire!");
            self.suffer(table, "rifles", rifles)?;
            self.keeps_its_nerve(table)?;
        }
        Ok(())
    }

    pub(super) fn wait(&self, table: &mut Table) -> Step {
        if self.pass_move(table, 0) {
            table.happened(|| Beat::new("waited").by(&PATROL));
        }
        Ok(())
    }

    fn require_no_alert(&self, table: &mut Table) -> Step {
        Self::alert_in_force(table.state()).map_or(Ok(()), |why| table.require("alert", false, format_args!("{why}")))
    }

    pub(super) fn alert_in_force(state: &State) -> Option<String> {
        let left = state.moves_to_keep_still();
        state.is_pinned_by_alert().then(|| format!("after an alert the patrol must keep still: type `wait {left}`"))
    }

    /// Spends a move at this speed. False if the night has run out, which ends the game.
    pub(super) fn pass_move(&self, table: &mut Table, speed: i64) -> bool {
        if table.state().moves_used() >= self.options.moves {
            table.happened(|| Beat::new("late").by(&PATROL));
            table.end(Some(&GERMANS), "Time ran out with the patrol still in front of the German lines.");
            return false;
        }
        table.next_turn(None);
        MOVES.adjust(table, 1, "");
        let latest = std::iter::once(speed).chain(SPEEDS.get(table.state()));
        let speeds: SmallVec<[i64; 8]> = latest.take(self.memory_of_moves).collect();
        SPEEDS.set(table, &speeds);
        match table.state().moves_to_keep_still() {
            0 => {}
            1 => {
                STILL.forget(table);
                WATCHING.forget(table);
            }
            left => STILL.set(table, left - 1),
        }
        true
    }

    /// Spends moves without going anywhere. False if the night has run out.
    pub(super) fn lose_moves(&self, table: &mut Table, moves: i64) -> bool {
        (0..moves).all(|_| self.pass_move(table, 0))
    }

    pub(super) fn has_enough(&self, state: &State) -> bool {
        POSITIONS.get(state) >= self.positions_needed(state)
    }

    pub(super) fn positions_needed(&self, state: &State) -> i64 {
        let needed = &self.numbers.positions;
        if state.has_prisoner() { needed.with_prisoner.min(needed.alone) } else { needed.alone }
    }

    pub(super) fn come_home(&self, table: &mut Table) -> Step {
        self.require_no_alert(table)?;
        self.report_back(table);
        Ok(())
    }

    pub(super) fn report_back(&self, table: &mut Table) {
        let state = table.state();
        let (positions, prisoners, needed) = (POSITIONS.get(state), PRISONERS.get(state), self.positions_needed(state));
        let spare = (self.options.moves - state.moves_used()).saturating_mul(self.numbers.minutes_a_move);
        let beat = || Beat::new("home").by(&PATROL).with("positions", positions).with("prisoners", prisoners);
        table.happened(|| beat().with("needed", needed).with("minutes_to_spare", spare));
        HOME.set(table, true);
        let (found, taken) = (counted(positions, "position", "positions"), counted(prisoners, "prisoner", "prisoners"));
        if positions >= needed {
            table.end(Some(&BRITISH), format_args!("The patrol got home with {found} and {taken}."));
        } else {
            table.end(
                Some(&GERMANS),
                format_args!("The patrol got home with {found} and {taken}, which was not enough."),
            );
        }
    }
}
