//! What an opening may promise without giving the result away.

use super::losses::{noun_for, toll};
use super::standing::{greatest_deficit, points};
use super::{Who, turning_point};
use crate::report::chronicle::Chronicle;
use crate::report::claim::{Claim, Statement};
use crate::report::english;
use crate::report::plan::{Climax, Plan, Turning};
use crate::text::Id;

/// Fewer losses than this make no slaughter, whatever share of the table they are.
const FEWEST_LOST: usize = 3;

/// The two best reasons to read on, in a game that is over.
pub(in crate::report) fn foreshadowing(chronicle: &Chronicle, plan: &Plan) -> Option<Statement> {
    let twist = plan.turning.as_ref().and_then(|turning| twist(chronicle, turning));
    let showdown = plan.climax.as_ref().and_then(|climax| showdown(chronicle, climax));
    let slaughter = slaughter(chronicle).filter(|_| twist.is_none() || showdown.is_none());
    let promises = [slaughter, twist, showdown].into_iter().flatten();
    promises.reduce(|all, more| all.within(|all| format!("{all} ")).then(more))
}

/// A lead that did not last, or a game that went to the wire.
fn twist(chronicle: &Chronicle, turning: &Turning) -> Option<Statement> {
    let last = chronicle.end.turn;
    let (pursuer, turn) = match turning {
        Turning::Overtook { side, turn, .. } => (Some(side), *turn),
        Turning::Caught { side, .. } => (chronicle.end.sides.iter().map(|own| &own.id).find(|own| *own != side), last),
        Turning::Ground { moment, .. } => (None, chronicle.moments[*moment].turn),
        Turning::NeverHeaded { .. } => return None,
    };
    let deficit = pursuer.and_then(|side| greatest_deficit(chronicle, side)).filter(|own| own.points > 1);
    let late = Some(chronicle.turn_in_words(last)).filter(|_| turn == last && last > 1);
    let text = match (&deficit, late) {
        (Some(lead), Some(late)) => {
            format!("one side would go {} clear, and it would still come down to {late}.", points(lead.points))
        }
        (Some(lead), None) => format!("a lead of {} would not last.", points(lead.points)),
        (None, Some(late)) => format!("nothing would be settled until {late}."),
        (None, None) => return None,
    };
    let claims = deficit.map_or_else(|| turning_point(chronicle, turning, false).claims, |own| own.claims);
    Some(Statement::new(text, claims))
}

/// The two are named in the order of the forces, which says nothing of who won.
fn showdown(chronicle: &Chronicle, climax: &Climax) -> Option<Statement> {
    let [own, reply] = climax.duel?;
    let attack =
        |entry, actor: &Id, target: &Id| Claim::Acted { entry, actor: actor.clone(), target: Some(target.clone()) };
    let claims = [attack(own, &climax.victor, &climax.victim), attack(reply, &climax.victim, &climax.victor)];
    let mut pair = [&climax.victor, &climax.victim];
    pair.sort_by_key(|id| chronicle.end.units.iter().position(|unit| unit.id == **id));
    let [a, b] = pair.map(|id| Who::new(chronicle, id));
    let text = match chronicle.moments.len() % 2 {
        0 => format!("it would end in a showdown between {a} and {b}."),
        _ => format!("before the end, {a} and {b} would have it out."),
    };
    let are_named = pair.iter().flat_map(|id| chronicle.end.unit(id)).all(|unit| !chronicle.is_one_of_several(unit));
    (are_named && chronicle.end.units.len() > 2 && chronicle.end.turn > 1).then(|| Statement::new(text, claims))
}

/// Half of those on the table were lost, or more.
fn slaughter(chronicle: &Chronicle) -> Option<Statement> {
    let state = Some(&chronicle.end).filter(|_| !chronicle.is_refereed)?;
    let tolls: Vec<_> =
        state.sides.iter().map(|side| toll(chronicle, &side.id, chronicle.head)).collect::<Option<_>>()?;
    let (lost, of) = tolls.iter().fold((0, 0), |(lost, of), own| (lost + own.lost, of + own.of));
    let [some, all] = [lost, of].map(|count| english::number(count as i64));
    let text = format!(
        "of the {all} {} in the game, {some} would not see the end of it.",
        noun_for(chronicle, state.units.iter())
    );
    let is_heavy = lost >= FEWEST_LOST && lost * 2 >= of && lost < of && of == state.units.len();
    is_heavy.then(|| Statement::new(text, tolls.iter().map(|own| own.claim())))
}
