//! Movement as solid arrows, fire as dashed ones, and assaults as broad ones.

use super::canvas::{self, Canvas};
use super::counters::{Counter, ghost, livery_of, side_class};
use super::geometry::{Rect, Xy};
use super::ground::Ground;
use super::legend::{Key, Rank};
use super::stretch::{Attack, Stretch};
use crate::rules::Place;
use crate::state::State;

/// More lines of fire than this hide the map, so only the latest are drawn.
const MOST_ATTACKS: usize = 24;
/// From a counter's centre to just outside it.
const CLEARANCE: f32 = 16.0;

pub(super) fn draw(canvas: &mut Canvas, ground: &Ground, counters: &[Counter], state: &State, stretch: &Stretch) {
    let mut ghosts = Vec::new();
    for counter in counters {
        let route = route(ground, counters, counter, state, stretch);
        if let Some(arrow) = movement(&route) {
            canvas.parts.push(format!(r#"<g class="{}">{arrow}</g>"#, side_class(counter.side)));
            ghosts.push((counter.side, route[0].at));
            canvas.space.lines.extend(route.windows(2).map(|leg| (leg[0].at, leg[1].at)));
            for takes_stairs in [false, route.iter().any(|point| point.takes_stairs)] {
                let start = Waypoint { at: Xy::new(-12.0, 0.0), takes_stairs };
                let sample = movement(&[start, Xy::new(14.0 + CLEARANCE, 0.0).into()]).unwrap_or_default();
                canvas.explain(key(&sample, if takes_stairs { "Change of floor" } else { "Movement" }));
            }
        }
    }
    let is_hostile =
        |attack: &&Attack| state.side_of(&attack.actor).is_none_or(|side| Some(side) != state.side_of(&attack.target));
    let mut drawn: Vec<&Attack> = Vec::new();
    for attack in stretch.attacks.iter().rev().filter(is_hostile) {
        let is_repeat = |other: &&Attack| {
            (&other.actor, &other.target, other.is_assault) == (&attack.actor, &attack.target, attack.is_assault)
        };
        if drawn.len() == MOST_ATTACKS || drawn.iter().any(is_repeat) {
            continue;
        }
        let stood = |id| stood(ground, counters, state, stretch.place_after(attack.after, id), id);
        let (Some(from), Some(to)) = (stood(&attack.actor), stood(&attack.target)) else { continue };
        let is_counter = |at: Xy| counters.iter().any(|counter| counter.rect.centre() == at);
        let margin = |at: Xy| if is_counter(at) { CLEARANCE } else { 8.0 };
        if from.distance(to) < margin(from) + margin(to) + 6.0 {
            continue;
        }
        let ends = [(&attack.actor, from), (&attack.target, to)].into_iter().filter(|(_, at)| !is_counter(*at));
        ghosts.extend(ends.filter_map(|(id, at)| Some((livery_of(state, state.unit(id)?), at))));
        // Each keeps to its own side of the line, so that an exchange shows as two arrows.
        let way = from.heading(to);
        let aside = way.across() * 4.0;
        let (from, to) = (from + way * margin(from) + aside, to - way * margin(to) + aside);
        let side = state.unit(&attack.actor).and_then(|unit| livery_of(state, unit));
        canvas.parts.push(format!(r#"<g class="{}">{}</g>"#, side_class(side), strike(from, to, attack.is_assault)));
        canvas.space.lines.push((from, to));
        let sample = strike(Xy::new(-14.0, 0.0), Xy::new(14.0, 0.0), attack.is_assault);
        canvas.explain(key(&sample, if attack.is_assault { "Assault" } else { "Fire" }));
        drawn.push(attack);
    }
    for (index, (side, at)) in ghosts.iter().enumerate() {
        if !ghosts[..index].contains(&(*side, *at)) {
            canvas.parts.push(ghost(*side, *at));
            canvas.space.mark(Rect::around(*at, Xy::new(12.0, 12.0)));
            canvas.explain(Key::new(Rank::Action, ghost(*side, Xy::default()), "Earlier position"));
        }
    }
}

/// Where a unit or a room was. `then` is the unit's place at the time, if it has moved since.
fn stood(ground: &Ground, counters: &[Counter], state: &State, then: Option<&Option<Place>>, id: &str) -> Option<Xy> {
    match (counters.iter().find(|counter| counter.unit.id == id), then) {
        (Some(counter), then) if then.is_none_or(|then| *then == counter.unit.place) => Some(counter.rect.centre()),
        (_, Some(then)) => earlier(ground, counters, id, then.as_ref()?),
        (_, None) => Some(ground.locate(&Place::Named(state.board.room(id)?.id.clone()))?.at),
    }
}

fn key(symbol: &str, meaning: &str) -> Key {
    Key::new(Rank::Action, format!(r#"<g class="m-neutral">{symbol}</g>"#), meaning)
}

/// Where to mark a place that a unit has left, clear of whoever stands there now.
fn earlier(ground: &Ground, counters: &[Counter], unit: &str, place: &Place) -> Option<Xy> {
    let at = ground.locate(place)?.at;
    let others = || counters.iter().filter(|counter| counter.unit.id != unit);
    let is_clear = |near: &Xy| others().all(|counter| counter.rect.centre().distance(*near) > CLEARANCE + 6.0);
    Some(at.rings(8.0, 3).find(is_clear).unwrap_or(at))
}

/// A point on a unit's way.
#[derive(Clone, Copy)]
struct Waypoint {
    at: Xy,
    /// The way on leads to another floor, and not through the rooms that it is drawn across.
    takes_stairs: bool,
}

impl From<Xy> for Waypoint {
    fn from(at: Xy) -> Self {
        Self { at, takes_stairs: false }
    }
}

/// The way that a unit came, back to where it was last out of sight.
fn route(ground: &Ground, counters: &[Counter], counter: &Counter, state: &State, stretch: &Stretch) -> Vec<Waypoint> {
    let (unit, mut route) = (&counter.unit.id, vec![counter.rect.centre().into()]);
    let floor = |place: &Place| if let Place::Named(room) = place { Some(state.board.room(room)?.floor) } else { None };
    let steps = stretch.moves.iter().rev().filter(|step| step.unit == *unit && step.from != step.to);
    for step in steps.take_while(|step| !step.is_placing) {
        let (Some(from), Some(to)) = (&step.from, &step.to) else { break };
        let Some(at) = earlier(ground, counters, unit, from) else { break };
        route.extend(ground.door(from, to).map(Waypoint::from));
        route.push(Waypoint { at, takes_stairs: floor(from) != floor(to) });
    }
    route.reverse();
    route
}

/// None if the whole way lies under the counter.
fn movement(route: &[Waypoint]) -> Option<String> {
    let end = route.last()?.at;
    let last_clear = route.iter().rposition(|point| point.at.distance(end) > CLEARANCE + 9.0)?;
    let way = route[last_clear].at.heading(end);
    let tip = end - way * CLEARANCE;
    let shaft = [&route[..=last_clear], &[(tip - way * 8.0).into()]].concat();
    let legs: Vec<&[Waypoint]> = shaft.windows(2).collect();
    let run = |legs: &[&[Waypoint]]| {
        let points: Vec<Xy> = [legs[0][0].at].into_iter().chain(legs.iter().map(|leg| leg[1].at)).collect();
        let class = if legs[0][0].takes_stairs { "m-move m-climb" } else { "m-move" };
        canvas::path(class, canvas::rounded(&points, 12.0, false))
    };
    let runs = legs.chunk_by(|a, b| a[0].takes_stairs == b[0].takes_stairs).map(run);
    Some(runs.chain([canvas::path("m-head", head(tip, way, 11.0, 6.0))]).collect())
}

fn strike(from: Xy, to: Xy, is_assault: bool) -> String {
    let way = from.heading(to);
    if is_assault {
        let (neck, side) = (to - way * from.distance(to).min(12.0), way.across());
        let outline = [(from, 2.0), (neck, 4.0), (neck, 9.0), (to, 0.0), (neck, -9.0), (neck, -4.0), (from, -2.0)];
        return canvas::path("m-assault", canvas::joined(&outline.map(|(at, out)| at + side * out)) + "z");
    }
    canvas::path("m-fire", canvas::joined(&[from, to - way * 2.0])) + &*canvas::path("m-barb", head(to, way, 8.0, 4.0))
}

/// An arrowhead, open at the back.
fn head(tip: Xy, way: Xy, length: f32, half_width: f32) -> String {
    let (base, side) = (tip - way * length, way.across() * half_width);
    canvas::joined(&[base + side, tip, base - side])
}
