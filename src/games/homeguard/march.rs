//! Formations, obstacles and movement.

use super::charts::{Grid, Multiplier};
use super::ground::{CLEARANCE, Stop, Way, to_half_inch};
use super::keys::{COVER, FORMATION, INCHES_LEFT, TERRAIN};
use super::numbers::{HomeGuard, Movement};
use super::platoon::{Done, Platoon, mid, on};
use crate::dice::Need;
use crate::error::{Error, Result};
use crate::event::Wants;
use crate::referee::{Ask, Guess, Roll, Step, Table, Why};
use crate::rules::{Length, Place, Point, Terrain};
use crate::state::State;
use crate::text::{Id, counted};

/// No die is under a bet of 1.
const LEAST_BET: i64 = 2;
const TOO_LATE: &str = "formation and movement come before the event; `next` begins another turn";

/// The words of a `move`.
pub(super) struct March<'a> {
    pub points: i64,
    pub terrain: Option<&'a Id>,
    pub to: Option<Point>,
    /// Head for the objective, by road while that helps.
    pub on: bool,
    pub cover: bool,
}

impl HomeGuard {
    pub(super) fn form(&self, table: &mut Table, platoon: &Platoon, formation: &Id, bet: i64) -> Step {
        let from = platoon.formation(table.state());
        require_movement_phase(table)?;
        table.require("formation", from != *formation, format_args!("{} is in {from} already", mid(&platoon.name)))?;
        let done = self.bet(table, platoon, "formation", bet, format_args!("To form {formation}"))?;
        table.happened(|| {
            let beat = platoon.beat(if done { "formed" } else { "muddled" });
            beat.with("formation", formation).with("from", &from).with("bet", bet)
        });
        if !done {
            table.say(format_args!("Each man has his own idea of {formation}. They halt, still in {from}."));
            return Ok(());
        }
        platoon.change_trait(table, FORMATION, formation);
        table.say(format_args!("It is recognisably {}.", with_article(formation)));
        let terrain = platoon.terrain(table.state());
        if self.charts.movement.get(formation, &terrain).is_none() {
            let open = &self.numbers.map.open;
            table.say(format_args!("There is no room for it {}: `halt {open}`, or move off.", on(&terrain)));
        }
        Ok(())
    }

    pub(super) fn cross(&self, table: &mut Table, platoon: &Platoon, bet: i64) -> Step {
        require_free_to_move(table, platoon)?;
        let state = table.state();
        let way = platoon.point(state).zip(platoon.heading(state)).map(|(here, to)| self.way(state, here, to));
        let ahead = way.and_then(|way| match self.trace(state, platoon, &way, false) {
            (clear, Some(Stop::Obstacle(piece))) if clear <= self.near() => Some((way, clear, name_of(piece))),
            _ => None,
        });
        let obstacle = ahead.as_ref().map_or(Id::new_static("the obstacle"), |(.., name)| name.clone());
        let done = self.bet(table, platoon, "obstacle", bet, format_args!("To cross {obstacle}"))?;
        table.happened(|| {
            platoon.beat(if done { "crossed" } else { "stuck" }).with("obstacle", &obstacle).with("bet", bet)
        });
        if !done {
            table.say("Half of them get over, and come back for the others. They halt.");
            return Ok(());
        }
        table.say("Everybody is over, and most of the equipment.");
        Done::Moved.set(table);
        Done::MayCross.set(table);
        platoon.set_tag(table, COVER, false, &Why::new("move"));
        if let Some((way, clear, _)) = ahead {
            // Even with no inches left, the platoon comes down on the far side.
            let left = Length(INCHES_LEFT.get(table.state())).max(to_half_inch(clear + CLEARANCE + CLEARANCE));
            self.follow(table, platoon, &way, left, None);
        }
        Ok(())
    }

    /// Under the bet on the die spends it; anything else halts the platoon and costs every point.
    fn bet(&self, table: &mut Table, platoon: &Platoon, key: &str, bet: i64, label: std::fmt::Arguments) -> Step<bool> {
        require_points(table, platoon, bet)?;
        let roll = Roll::new(key, &self.numbers.bet_dice, label).by(&platoon.id);
        let won = table.test(roll, Need::AtMost(bet - 1))?;
        platoon.adjust_cp(table, if won { -bet } else { -platoon.cp(table.state()) }, key);
        if !won {
            Done::Halted.set(table);
        }
        Ok(won)
    }

    pub(super) fn march(&self, table: &mut Table, platoon: &Platoon, march: &March) -> Step {
        require_free_to_move(table, platoon)?;
        let has_marched = Done::Marched.holds(table.state());
        table.require("movement", !has_marched, format_args!("{} has made its move this turn", mid(&platoon.name)))?;
        require_points(table, platoon, march.points)?;
        let way = table.accept(self.way_for(table.state(), platoon, march))?;
        let state = table.state();
        let measured = way.as_ref().and_then(|way| self.terrain_along(state, way));
        let terrain = march.terrain.or(measured).cloned().unwrap_or_else(|| platoon.terrain(state));
        let pace = self.multiplier(table, platoon, &self.charts.movement, &terrain, "move")?;
        table.check("obstacle", |state| self.points_wasted(state, platoon, way.as_ref()?, march.points, pace))?;
        let label = format_args!("Marching {}, {} × {pace}", on(&terrain), march.points);
        let roll = Roll::new("move", &self.numbers.move_dice, label);
        let die = table.total(roll.by(&platoon.id).wanting(Wants::High))?;
        let allowed = self.inches(die, march.points, pace).max(Length(0));
        platoon.adjust_cp(table, -march.points, "move");
        Done::Marched.set(table);
        Done::Moved.set(table);
        platoon.set_tag(table, COVER, march.cover, &Why::new("move"));
        platoon.change_trait(table, TERRAIN, &terrain);
        let formation = platoon.formation(table.state());
        let guise = self.guise(table.state(), platoon);
        table.happened(|| {
            let beat = platoon.beat("marched").with("formation", &formation).with("terrain", &terrain);
            guise.into_iter().fold(beat, |beat, guise| beat.with("guise", guise))
        });
        match way {
            Some(way) => self.follow(table, platoon, &way, allowed, march.terrain),
            None => {
                table.say(format_args!("Move {allowed}\"."));
                if platoon.point(table.state()).is_some() {
                    table.say(
                        "The position is lost (without `to` or `on`), so say when you sight an enemy (`contact`).",
                    );
                }
                self.go(table, platoon, None, allowed);
            }
        }
        Ok(())
    }

    /// The objection to spending, on reaching a hedge, the points that could have got the platoon over it.
    fn points_wasted(
        &self,
        state: &State,
        platoon: &Platoon,
        way: &Way,
        points: i64,
        pace: Multiplier,
    ) -> Option<String> {
        let (clear, Some(Stop::Obstacle(piece))) = self.trace(state, platoon, way, Done::MayCross.holds(state)) else {
            return None;
        };
        let (slowest, _) = self.numbers.move_dice.plain_range()?;
        let enough = (0..points).find(|fewer| self.inches(slowest, *fewer, pace) >= clear + Length::inches(1))?;
        let may_bet = |spent: i64| platoon.cp(state) - spent >= LEAST_BET;
        (may_bet(enough) && !may_bet(points)).then(|| {
            let (name, enough) = (name_of(piece), counted(enough, "point", "points"));
            format!(
                "{} stops the platoon after {}\": march with {enough}, and keep some to cross it",
                mid(&name),
                to_half_inch(clear)
            )
        })
    }

    /// None for a move that the player measures alone.
    fn way_for(&self, state: &State, platoon: &Platoon, march: &March) -> Result<Option<Way>> {
        if march.to.is_none() && !march.on {
            return Ok(None);
        }
        let here = platoon.point(state).ok_or_else(|| {
            Error::input(format_args!("the position of {} is not known", mid(&platoon.name)))
                .with_hint(format_args!("give it first, as in `place {} 12,30`, or give only the points", platoon.id))
        })?;
        let way = march.to.map(|to| self.way(state, here, to)).or_else(|| self.way_on(state, here));
        way.map(Some).ok_or_else(|| {
            Error::input("the map has no objective to head for")
                .with_hint("add one, as in `terrain objective \"the gasworks\" 12,30`")
        })
    }

    pub(super) fn inches(&self, die: i64, points: i64, pace: Multiplier) -> Length {
        match self.options.movement {
            Movement::Points => Length::inches(die) + pace.inches(points),
            Movement::Sum => pace.inches(die.saturating_add(points)),
        }
    }

    /// Takes the platoon up to `allowed` along a way on the map, as far as nothing stops it.
    fn follow(&self, table: &mut Table, platoon: &Platoon, way: &Way, allowed: Length, terrain: Option<&Id>) {
        let state = table.state();
        let (clear, stop) = self.trace(state, platoon, way, Done::MayCross.holds(state));
        let (gone, stop) = if allowed > clear { (clear, stop) } else { (allowed, None) };
        let end = self.tidied(state, way.point_at(gone));
        let gone = if gone < allowed { to_half_inch(gone).min(allowed) } else { gone };
        let terrain = terrain.or_else(|| self.terrain_at(state, end));
        let is_obstacle = matches!(stop, Some(Stop::Obstacle(_)));
        let stopper = stop.map(|stop| match stop {
            Stop::Obstacle(piece) if platoon.cp(state) < LEAST_BET => (name_of(piece), "`cross` it next turn"),
            Stop::Obstacle(piece) => (name_of(piece), "`cross` gets over it"),
            Stop::Water(piece) => (name_of(piece), "it needs a bridge or a ford"),
            Stop::Enemy(enemy) => (enemy.name.clone(), "only a ruse gets past"),
        });
        let is_water = matches!(stop, Some(Stop::Water(_)));
        let crossing = self.crossing_passed(state, way, gone).map(name_of);
        Done::MayCross.unset(table);
        terrain.into_iter().for_each(|terrain| platoon.change_trait(table, TERRAIN, terrain));
        table.say(format_args!("Move {gone}\" to {end}."));
        // So that a map shows the platoon keeping to the road.
        for corner in way.corners_within(gone) {
            table.move_unit(&platoon.id, Some(Place::At(corner)), None, "corner");
        }
        self.go(table, platoon, Some(end), gone);
        if let Some(crossing) = crossing {
            table.happened(|| platoon.beat("over_water").with("crossing", &crossing));
        }
        self.look_about(table, platoon);
        if let Some((name, remedy)) = stopper {
            table.say(format_args!("The way is barred by {}: {remedy}.", mid(&name)));
            if is_water {
                table.happened(|| platoon.beat("at_water").with("water", &name));
            }
        }
        if is_obstacle {
            platoon.seat.heading.set(table, way.end());
            INCHES_LEFT.set(table, (allowed - gone).0);
        }
    }

    fn go(&self, table: &mut Table, platoon: &Platoon, to: Option<Point>, distance: Length) {
        table.move_unit(&platoon.id, to.map(Place::At), Some(distance), "move");
        platoon.seat.marched.set(table, (platoon.marched(table.state()) + distance).0);
        platoon.seat.heading.forget(table);
        INCHES_LEFT.forget(table);
    }

    pub(super) fn halt(&self, table: &mut Table, platoon: &Platoon, terrain: Option<&Id>, cover: bool) -> Step {
        table.check("sequence", |state| Done::Acting.holds(state).then(|| TOO_LATE.to_owned()))?;
        if let Some(terrain) = terrain {
            self.require_allowed(table, platoon, &self.charts.movement, terrain, "stand")?;
            platoon.change_trait(table, TERRAIN, terrain);
        }
        if cover {
            platoon.set_tag(table, COVER, true, &Why::new("halt"));
        }
        Done::Halted.set(table);
        table.say("Halted, McJones a moment after the rest.");
        Ok(())
    }

    fn require_allowed(&self, table: &mut Table, platoon: &Platoon, chart: &Grid, terrain: &str, verb: &str) -> Step {
        let formation = platoon.formation(table.state());
        let message = format_args!("{} cannot {verb} {}", with_article(&formation), on(terrain));
        table.require("terrain", chart.get(&formation, terrain).is_some(), message)
    }

    /// The chart's multiplier; or, where the player has overruled a dash, their own.
    pub(super) fn multiplier(
        &self,
        table: &mut Table,
        platoon: &Platoon,
        chart: &Grid,
        terrain: &str,
        verb: &str,
    ) -> Step<Multiplier> {
        self.require_allowed(table, platoon, chart, terrain, verb)?;
        if let Some(multiplier) = chart.get(&platoon.formation(table.state()), terrain) {
            return Ok(multiplier);
        }
        let ask = Ask::observation("multiplier", format_args!("The chart has a dash. Which multiplier?"));
        let word = table.one_of(ask.by(&platoon.id), &["0.5", "1", "1.5", "2", "3"], Guess::Offer("1"))?;
        Ok(Multiplier::read(word).unwrap_or(Multiplier::ONE))
    }
}

pub(super) fn require_points(table: &mut Table, platoon: &Platoon, wanted: i64) -> Step {
    let left = platoon.cp(table.state());
    let message = format_args!("that takes {}, and the captain has {left}", counted(wanted, "point", "points"));
    table.require("points", wanted <= left, message)
}

fn require_movement_phase(table: &mut Table) -> Step {
    table.require("sequence", !Done::Acting.holds(table.state()), format_args!("{TOO_LATE}"))
}

fn require_free_to_move(table: &mut Table, platoon: &Platoon) -> Step {
    require_movement_phase(table)?;
    let message = format_args!("{} has halted for this turn", mid(&platoon.name));
    table.require("halted", !Done::Halted.holds(table.state()), message)
}

fn name_of(piece: &Terrain) -> Id {
    if piece.name.is_empty() { smol_str::format_smolstr!("the {}", piece.kind) } else { piece.name.clone() }
}

fn with_article(noun: &str) -> impl std::fmt::Display {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    std::fmt::from_fn(move |f| write!(f, "{article} {noun}"))
}
