//! What comes of reaching a card.

use super::cards::locate;
use super::keys::{BAND, POSITIONS, SINCE_CARD, STILL, WATCHING};
use super::night::{Band, Night, PATROL, REAR_AREA};
use super::numbers::{Find, Kind, Patrol};
use super::overpower::Surprise;
use crate::dice::{Dice, Need};
use crate::event::{Beat, Wants};
use crate::referee::{Ask, Guess, Roll, Step, Table};
use crate::text::{Id, capitalised, counted};

/// A card that has just been turned.
pub(super) struct Meeting<'a> {
    pub find: &'a Find,
    pub band: &'static str,
    pub slot: Id,
}

impl Patrol {
    pub(super) fn reach_card(&self, table: &mut Table, word: &str, behind: bool) -> Step {
        let (Band { suit: band, number }, slot, card) = table.accept(locate(table.state(), word))?;
        table.check("alert", Self::alert_in_force)?;
        table.restate(format_args!("card {slot}{}", if behind { " behind" } else { "" }));
        card.iter().for_each(|card| table.answer_next_with(card));
        let find = self.turn_over(table, band, &slot)?;
        BAND.set(table, number);
        SINCE_CARD.forget(table);
        table.happened(|| find.beat("encounter", band).with("behind", behind));
        table.say_with(|_| format!("{}.", capitalised(find.card.label())));
        if find.is_position {
            POSITIONS.adjust(table, 1, "found");
        }
        let meeting = Meeting { find, band, slot };
        match find.kind {
            Kind::Nothing => {}
            Kind::SoftGround => self.wade(table),
            Kind::CallOfNature => self.surprise_straggler(table, &meeting)?,
            _ if self.goes_undetected(table, &meeting, behind)? => self.slip_past(table, &meeting)?,
            _ => self.be_detected(table, &meeting)?,
        }
        if find.is_position && table.state().result.is_none() {
            table.say_with(|state| {
                format!("Positions: {}, with {} needed.", POSITIONS.get(state), self.positions_needed(state))
            });
        }
        Ok(())
    }

    fn goes_undetected(&self, table: &mut Table, meeting: &Meeting, behind: bool) -> Step<bool> {
        let (rule, state) = (&self.numbers.detection, table.state());
        let speed = state.fastest_of_last(meeting.find.moves);
        let modifiers = [
            ("from behind", rule.behind * i64::from(behind)),
            ("burdened", rule.burdened * i64::from(state.has_prisoner() || state.wounded() > 0)),
            ("rear area", rule.in_spades * i64::from(meeting.band == REAR_AREA.suit)),
        ];
        let label = format_args!("Detection at speed {speed}");
        let unseen = table.test(
            Roll::new("detection", &rule.dice, label).by(&PATROL).modified(&modifiers),
            Need::AtLeast(speed + 1),
        )?;
        table.happened(|| {
            meeting.find.beat(if unseen { "unseen" } else { "detected" }, meeting.band).with("speed", speed)
        });
        Ok(unseen)
    }

    fn slip_past(&self, table: &mut Table, meeting: &Meeting) -> Step {
        match meeting.find.kind {
            Kind::Mines => table.say("You find them in time, and go round."),
            Kind::Sniper | Kind::Sentry | Kind::LoneMan => {
                let plan = if self.wants_prisoner(table.state()) { "overpower" } else { "avoid" };
                let ask = Ask::choice("approach", format_args!("He has not seen you. What do you do?")).by(&PATROL);
                if table.one_of(ask, &["avoid", "overpower"], Guess::Assume(plan))? == "overpower" {
                    return self.overpower(table, meeting, Surprise::Unseen);
                }
                table.happened(|| meeting.find.beat("avoided", meeting.band));
                table.say("You leave him be.");
            }
            _ => table.say("You slip by unseen."),
        }
        Ok(())
    }

    fn be_detected(&self, table: &mut Table, meeting: &Meeting) -> Step {
        match meeting.find.kind {
            Kind::Mines => {
                table.say("A mine bursts!");
                self.suffer(table, "mine", self.numbers.fire.mine_dice)?;
                self.alert(table, "mine")
            }
            Kind::Sniper => {
                table.say("He sees you and slips off.");
                if self.escapes(table, "alarm", "For no alarm", self.numbers.sniper.alarm_on)? {
                    table.happened(|| Beat::new("sniper_slipped_off").by(&PATROL));
                    table.say("No alarm.");
                    return Ok(());
                }
                self.alert(table, "sniper")
            }
            Kind::Post => {
                table.say("Seen! They send up a flare.");
                self.alert(table, "flare")
            }
            Kind::MachineGun => self.face_machine_gun(table),
            Kind::Trench => self.face_trench(table, meeting.find.men),
            Kind::LoneMan => {
                table.say("He is a Polish conscript, and insists on being your prisoner.");
                self.take_prisoner(table, meeting, "volunteered");
                Ok(())
            }
            _ => self.face_sentry(table, meeting),
        }
    }

    /// A d6 on which `happens_on` or less is bad for the patrol.
    pub(super) fn escapes(&self, table: &mut Table, key: &str, label: &str, happens_on: i64) -> Step<bool> {
        table.test(
            Roll::new(key, &Dice::D6, format_args!("{label}")).by(&PATROL),
            Need::AtLeast(happens_on.saturating_add(1)),
        )
    }

    fn wade(&self, table: &mut Table) {
        let moves = self.numbers.soft_ground_moves;
        table.say(format_args!("It costs {}.", counted(moves, "more move", "more moves")));
        self.lose_moves(table, moves);
    }

    fn surprise_straggler(&self, table: &mut Table, meeting: &Meeting) -> Step {
        let plan = if table.state().has_prisoner() { "leave" } else { "take" };
        let ask = Ask::choice("prisoner", format_args!("Take him prisoner, or leave him?")).by(&PATROL);
        if table.one_of(ask, &["take", "leave"], Guess::Assume(plan))? == "take" {
            self.take_prisoner(table, meeting, "surprised");
        } else {
            table.happened(|| meeting.find.beat("avoided", meeting.band));
            table.say("You leave him to it.");
        }
        Ok(())
    }

    fn face_machine_gun(&self, table: &mut Table) -> Step {
        table.say("Seen! You dive for cover.");
        if self.lose_moves(table, self.numbers.take_cover_moves) {
            let roll = Roll::new("bursts", &self.numbers.machine_gun.bursts, format_args!("Bursts fired"));
            let bursts = table.total(roll.by(&PATROL).wanting(Wants::Low))?;
            self.suffer(table, "machine_gun", bursts)?;
            self.keeps_its_nerve(table)?;
        }
        Ok(())
    }

    fn face_trench(&self, table: &mut Table, rifles: i64) -> Step {
        let rule = &self.numbers.trench;
        table.say("Challenged!");
        if !self.escapes(table, "flare", "For no flare", rule.flare_on)? {
            return self.alert(table, "flare");
        }
        table.happened(|| Beat::new("froze").by(&PATROL).with("moves", rule.keep_still));
        table.say("No flare.");
        if !table.state().is_pinned_by_alert() && rule.keep_still > 0 {
            STILL.set(table, rule.keep_still);
            WATCHING.set(table, rifles.max(1));
        }
        Ok(())
    }

    fn face_sentry(&self, table: &mut Table, meeting: &Meeting) -> Step {
        let plan = if table.state().men() > table.state().wounded() { "overpower" } else { "run" };
        let ask = Ask::choice("challenge", format_args!("A sentry challenges! What do you do?")).by(&PATROL);
        if table.one_of(ask, &["overpower", "run"], Guess::Assume(plan))? == "overpower" {
            return self.overpower(table, meeting, Surprise::Challenged);
        }
        let got_away = self.escapes(table, "alarm", "For him not to fire", self.numbers.sentry.alarm_on)?;
        table.happened(|| Beat::new("ran").by(&PATROL).with("got_away", got_away));
        if got_away {
            table.say("You get clean away.");
            return Ok(());
        }
        table.say("He fires!");
        self.suffer(table, "sentry", 1)?;
        self.alert(table, "shot")
    }
}

impl Find {
    pub(super) fn beat(&self, what: &'static str, band: &str) -> Beat {
        let beat = Beat::new(what).by(&PATROL).with("kind", self.fact("kind").unwrap_or_default());
        beat.with("found", self.card.label()).with("band", band).with("position", self.is_position)
    }
}
