//! Turning a card, and what comes of it.

use super::night::{BAND, BANDS, Night, PATROL, POSITIONS, PRISONERS, SILENCED, SINCE_CARD, STILL, WATCHING, WOUNDED};
use super::numbers::{Find, Grapple, Kind, Patrol};
use crate::dice::{Dice, Need};
use crate::error::{Error, Result};
use crate::event::{Beat, Wants};
use crate::referee::{Ask, Draw, Guess, Roll, Step, Table, Why};
use crate::rules::Value;
use crate::state::State;
use crate::text::{self, Id, capitalised, counted};

/// A card that has just been turned.
struct Meeting<'a> {
    find: &'a Find,
    band: &'static str,
    slot: Id,
}

#[derive(Clone, Copy, PartialEq)]
enum Surprise {
    Unseen,
    Challenged,
}

impl Patrol {
    pub(super) fn reach_card(&self, table: &mut Table, word: &str, behind: bool) -> Step {
        let (band, slot, card) = table.accept(locate(table.state(), word))?;
        table.restate(format_args!("card {slot}{}", if behind { " behind" } else { "" }));
        card.iter().for_each(|card| table.answer_next_with(card));
        let find = self.turn_over(table, band, &slot)?;
        table.remember(BAND, BANDS.iter().position(|own| *own == band).unwrap_or_default() as i64 + 1);
        table.forget(SINCE_CARD);
        table.happened(|| find.beat("encounter", band).with("behind", behind));
        table.say_with(|_| format!("{}.", capitalised(find.card.label())));
        if find.is_position {
            table.adjust_track(POSITIONS, 1, "found");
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
                format!("Positions: {} of {}.", state.track(POSITIONS), self.positions_needed(state))
            });
        }
        Ok(())
    }

    pub(super) fn turn_over(&self, table: &mut Table, band: &str, slot: &Id) -> Step<&Find> {
        let card =
            table.draw(Draw::new("card", band, format_args!("Which card is {slot}?")).in_slot(slot).by(&PATROL))?;
        table.accept(self.find(&card).ok_or_else(|| Error::input(format_args!("the rules say nothing of card {card}"))))
    }

    fn goes_undetected(&self, table: &mut Table, meeting: &Meeting, behind: bool) -> Step<bool> {
        let (rule, state) = (&self.numbers.detection, table.state());
        let speed = state.fastest_of_last(meeting.find.moves);
        let modifiers = [
            ("from behind", rule.behind * i64::from(behind)),
            ("burdened", rule.burdened * i64::from(state.has_prisoner() || state.wounded() > 0)),
            ("rear area", rule.in_spades * i64::from(meeting.band == BANDS[3])),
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
            table.remember(STILL, rule.keep_still);
            table.remember(WATCHING, rifles.max(1));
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

    fn overpower(&self, table: &mut Table, meeting: &Meeting, surprise: Surprise) -> Step {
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
            let bonus: i64 = modifiers.iter().map(|(_, modifier)| modifier).sum();
            let row_for = |total: i64| self.overpower.rows.iter().position(|row| row.covers(total + bonus));
            let index =
                match dice.plain_range().and_then(|(low, high)| row_for(low).filter(|row| Some(*row) == row_for(high)))
                {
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
                    table.adjust_stat(&PATROL, WOUNDED, 1, &Why::new("knocked_out"));
                    self.count_casualties(table, 1);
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

    fn take_prisoner(&self, table: &mut Table, meeting: &Meeting, how: &str) {
        silence(table, meeting);
        table.happened(|| meeting.find.beat("prisoner", meeting.band).with("how", how));
        let prisoners = table.adjust_track(PRISONERS, 1, how);
        table.say(format_args!("You have {}.", counted(prisoners, "prisoner", "prisoners")));
    }
}

impl Find {
    pub(super) fn beat(&self, what: &'static str, band: &str) -> Beat {
        let beat = Beat::new(what).by(&PATROL).with("kind", self.fact("kind").unwrap_or_default());
        beat.with("found", self.card.label()).with("band", band).with("position", self.is_position)
    }
}

/// A man who was alone will not be there for the follow-up attack.
fn silence(table: &mut Table, meeting: &Meeting) {
    if meeting.find.kind != Kind::Position {
        let before = table.state().memory.get(SILENCED).map(Value::as_list).unwrap_or_default();
        table.remember(SILENCED, before.iter().cloned().chain([Value::from(&meeting.slot)]).collect::<Value>());
    }
}

/// The band, the slot and perhaps the card that `9d`, `diamonds` or `diamonds-3` names.
fn locate(state: &State, word: &str) -> Result<(&'static str, Id, Option<Id>)> {
    let word = crate::rules::spell_suits(word);
    let has_card = |band: &&str| state.decks.get(band).is_some_and(|deck| deck.card(&word).is_some());
    let (band, card) = match BANDS.into_iter().find(has_card) {
        Some(band) => (band, Some(word.clone())),
        None => (
            text::resolve("card or band", word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-'), BANDS)
                .map_err(name_a_card)?,
            None,
        ),
    };
    let deck = state.decks.get(band);
    let number = word.trim_start_matches(|c: char| c.is_alphabetic()).trim_start_matches('-');
    if card.is_some() || number.is_empty() {
        let all_turned = || {
            Error::input(format_args!("all the {band} have been turned"))
                .with_hint("`undo` takes back a card that was a mistake")
        };
        return Ok((band, state.next_slot(band).ok_or_else(all_turned)?.id.clone(), card));
    }
    let is_it = |slot: &Id| slot.strip_prefix(band).and_then(|rest| rest.strip_prefix('-')) == Some(number);
    match deck.and_then(|deck| deck.slots.iter().find(|dealt| is_it(&dealt.slot.id))) {
        Some(dealt) if dealt.card.is_none() => Ok((band, dealt.slot.id.clone(), None)),
        Some(dealt) => Err(Error::input(format_args!("{} has already been turned", dealt.slot.id))
            .with_hint(format_args!("`card {band}` takes the next one that is face down"))),
        None => Err(name_a_card(Error::input(format_args!("there is no slot {band}-{number}")))),
    }
}

fn name_a_card(error: Error) -> Error {
    error.with_hint("name the card (9d, qs, ah), its band (diamonds) or its slot (diamonds-3)")
}
