//! Overpowering a lone German, and what is done with him.

use super::encounter::Meeting;
use super::keys::{CASUALTIES, PRISONERS, SILENCED, WOUNDED};
use super::night::{Night, PATROL};
use super::numbers::{Grapple, Kind, Patrol};
use crate::dice::Dice;
use crate::event::Wants;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Roll, Step, Table, Why};
use crate::text::counted;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Surprise {
    Unseen,
    Challenged,
}

impl Patrol {
    pub(super) fn overpower(&self, table: &mut Table, meeting: &Meeting, surprise: Surprise) -> Step {
        let (rule, state) = (&self.numbers.overpower, table.state());
        let (most, all_wounded) = (rule.most_helpers.min(state.men() - 1), state.wounded() >= state.men());
        let helpers = table.number(
            Ask::choice("helpers", format_args!("How many men help?")).by(&PATROL),
            0..=most,
            Guess::Offer(most),
        )?;
        let dice = self.overpower.dice.clone().unwrap_or(Dice::D6);
        let (mut is_down, mut tries) = (false, 0);
        while self.lose_moves(table, 1) {
            tries += 1;
            let modifiers = [
                ("helpers", rule.helper * helpers),
                ("wounded", rule.wounded * i64::from(all_wounded)),
                ("unseen", rule.unseen * i64::from(surprise == Surprise::Unseen)),
                ("down", rule.down * i64::from(is_down)),
            ];
            let roll = Roll::new("overpower", &dice, format_args!("Overpowering"))
                .by(&PATROL)
                .modified(&modifiers)
                .wanting(Wants::High);
            let index = match self.foregone_row(&dice, modifiers.iter().map(|(_, modifier)| modifier).sum()) {
                Some(certain) => {
                    table.skip_roll();
                    certain
                }
                None => table.look_up(roll, "overpower", &self.overpower, Some(0))?,
            };
            let (Some(row), Some(grapple)) = (self.overpower.rows.get(index), self.grapples.get(index)) else { break };
            row.cells.iter().take(1).for_each(|told| table.say(format_args!("{told}.")));
            let botched = surprise == Surprise::Challenged
                && tries == 1
                && (1..=self.numbers.sentry.first_try_fails_on).any(|total| row.covers(total));
            let beat = |what| {
                meeting
                    .find
                    .beat(what, meeting.band)
                    .with("tries", tries)
                    .with("helpers", helpers)
                    .with("result", &row.name)
            };
            if botched || matches!(grapple, Grapple::KnockedOut | Grapple::BeatenOff) {
                table.happened(|| beat("fought_off"));
                if *grapple == Grapple::KnockedOut && !all_wounded {
                    UnitHandle::require(table, &PATROL)?.adjust(table, WOUNDED, 1, &Why::new("knocked_out"));
                    CASUALTIES.adjust(table, 1, "");
                }
                return self.alert(table, "shout");
            }
            if *grapple == Grapple::Limp {
                table.happened(|| beat("overpowered"));
                return self.dispose_of(table, meeting);
            }
            is_down = *grapple == Grapple::Down;
        }
        Ok(())
    }

    /// The row that every throw would give, if they all give the same.
    fn foregone_row(&self, dice: &Dice, bonus: i64) -> Option<usize> {
        let row_for = |total: i64| self.overpower.rows.iter().position(|row| row.covers(total + bonus));
        let (low, high) = dice.plain_range()?;
        row_for(low).filter(|row| Some(*row) == row_for(high))
    }

    fn dispose_of(&self, table: &mut Table, meeting: &Meeting) -> Step {
        let plan = if table.state().has_prisoner() { "hide" } else { "take" };
        let ask = Ask::choice("prisoner", format_args!("Hide him, or take him along?")).by(&PATROL);
        if table.one_of(ask, &["hide", "take"], Guess::Assume(plan))? == "take" {
            self.take_prisoner(table, meeting, "overpowered");
        } else {
            silence(table, meeting);
            table.happened(|| meeting.find.beat("hid_him", meeting.band));
            table.say("You leave him under a hedge.");
        }
        Ok(())
    }

    pub(super) fn take_prisoner(&self, table: &mut Table, meeting: &Meeting, how: &str) {
        silence(table, meeting);
        table.happened(|| meeting.find.beat("prisoner", meeting.band).with("how", how));
        let prisoners = PRISONERS.adjust(table, 1, how);
        table.say(format_args!("You have {}.", counted(prisoners, "prisoner", "prisoners")));
    }
}

/// A man who was alone will not be there for the follow-up attack.
fn silence(table: &mut Table, meeting: &Meeting) {
    if meeting.find.kind != Kind::Position {
        SILENCED.add(table, &meeting.slot);
    }
}
