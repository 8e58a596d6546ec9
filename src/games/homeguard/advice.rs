//! What the captain should do next, and why.

use super::numbers::HomeGuard;
use super::platoon::{Done, Platoon, mid, on};
use super::sight::is_armed;
use crate::referee::{Advice, Command};
use crate::state::State;
use crate::text::{capitalised, counted, list};

impl HomeGuard {
    pub(super) fn advise(&self, state: &State) -> Advice {
        let platoon = match Platoon::playing(state) {
            _ if state.result.is_some() => return Advice::default(),
            None => {
                return Advice::to_add_forces("Walmington on Tay needs one platoon. East Tay's units are its enemies.");
            }
            Some(platoon) => platoon,
        };
        if state.turn == 0 {
            let why = "Each turn begins with a roll for the captain's points, which pay for everything.";
            return Advice::new("Lay out the table, and then start the exercise.", why)
                .label("next", "Start the exercise");
        }
        let advice = match platoon.in_play(state) {
            true => self.advise_captain(state, &platoon),
            false => Advice::new("End the turn.", format_args!("{} has too few men to go on.", platoon.name)),
        };
        let is_followed = Platoon::all(state).any(|other| other.in_play(state) && other.seat.side > platoon.seat.side);
        let is_last = i64::from(state.turn) >= self.turn_limit() && !is_followed;
        advice.ending_if(is_last, "next", "This is the last turn, so ending it loses the exercise.")
    }

    fn advise_captain(&self, state: &State, platoon: &Platoon) -> Advice {
        let offers = self.legal_orders(state);
        let offer = |verb: &str| offers.iter().find(|offer| offer.verb == verb);
        let (goal, points) = (self.objective_name(state), counted(platoon.cp(state), "point", "points"));
        let armed: Vec<_> =
            self.at_hand(state, platoon).filter(|enemy| is_armed(enemy)).map(|enemy| mid(&enemy.name)).collect();
        let danger = match armed.is_empty() || platoon.is_disguised(state) {
            true => "Points that you keep protect you if the enemy fires.".to_owned(),
            false => format!("Only unspent points protect you from {}.", list(armed, "and")),
        };
        let time = format!("This is turn {} of {}.", state.turn, self.turn_limit());

        if self.gap_to_objective(state, platoon).is_some_and(|gap| gap <= self.near()) {
            return Advice::new(format_args!("Take {goal}."), "The platoon is near enough, and arriving wins.");
        }
        if offer("cross").is_some() && platoon.heading(state).is_some() {
            let why = format_args!("Bet some points, and roll under the bet. Failing costs them all. {time}");
            return Advice::new(format_args!("Cross what bars the way. You have {points}."), why);
        }
        if let Some(march) = offer("move") {
            let (formation, terrain) = (platoon.formation(state), platoon.terrain(state));
            let Some(pace) = self.charts.movement.get(&formation, &terrain) else {
                let why = format_args!("{} cannot march {}. {time}", capitalised(&formation), on(&terrain));
                return Advice::new(format_args!("Change formation, or step off. You have {points}."), why);
            };
            let has_way = platoon.point(state).and_then(|here| self.way_on(state, here)).is_some();
            let amounts = march.choices.get("points").into_iter().flatten().filter_map(|amount| amount.parse().ok());
            let key =
                |amount: i64| (amount, Command::new("move").with_number("points", amount).with_flag("on", has_way));
            let now = format_args!("{} has {points}. March, or stay put to fire.", platoon.name);
            let why =
                format_args!("In {formation} {}, a point buys {}\". {danger} {time}", on(&terrain), pace.inches(1));
            let advice = Advice::new(now, why);
            return match (has_way, platoon.point(state)) {
                (true, _) => advice.row(format_args!("points to march toward {goal}"), amounts.map(key)),
                (false, None) => advice.row("points to march with", amounts.map(key)),
                (false, Some(_)) => advice,
            }
            .label("move", if has_way { "March elsewhere" } else { "March" });
        }
        if !Done::Event.holds(state) {
            return Advice::new(
                "Draw this turn's event card.",
                format_args!("It comes after moving, and before firing. {time}"),
            )
            .suggesting(Command::new("event"));
        }
        let now = if offer("fire").is_some() { "Fire, or end the turn." } else { "End the turn." };
        Advice::new(format_args!("{now} You have {points} left."), format_args!("{danger} {time}"))
    }
}
