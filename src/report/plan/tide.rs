//! Which side had the better of each turn, where that is beyond doubt.

use crate::collections::HashMap;
use crate::report::Span;
use crate::report::chronicle::{Chronicle, Moment, REMOVED, SCORED};
use crate::rules::Value;
use crate::text::Id;

/// Harm is reckoned in hundredths of a unit. A side is worsted if it takes this much, and so many times its enemy's.
const LEAST_HARM: i64 = 50;
const RATIO: i64 = 4;
/// What a point of damage counts for, in a unit whose strength is not known; and what a bad condition does.
const SLIGHT_HARM: i64 = 12;

#[derive(Debug)]
pub(in crate::report) struct Tide {
    pub worsted: Id,
    pub victor: Id,
    pub during: Span,
    pub course: Course,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::report) enum Course {
    /// No earlier turn was one-sided.
    First,
    /// The last one-sided turn went the other way.
    Reversed,
    /// The turn before went the same way.
    Continued,
    Resumed,
}

/// By turn. There are none unless there are two sides.
pub(super) fn of(chronicle: &Chronicle) -> HashMap<u32, Tide> {
    let (mut tides, mut last) = (HashMap::default(), None::<(u32, &Id)>);
    let [a, b] = &chronicle.end.sides[..] else { return tides };
    for moments in chronicle.moments.chunk_by(|a, b| a.turn == b.turn) {
        let (turn, during) = (moments[0].turn, moments[0].entry..=moments[moments.len() - 1].entry);
        let is_worsted = |(worsted, victor): &(&Id, &Id)| {
            let (own, others) = (harm(chronicle, moments, worsted), harm(chronicle, moments, victor));
            own >= LEAST_HARM
                && own >= others.saturating_mul(RATIO)
                && others < LEAST_HARM * 2 / 3
                && !gains(moments, worsted, victor)
        };
        let sides = [(&a.id, &b.id), (&b.id, &a.id)].into_iter().find(is_worsted);
        // What wins the game in its last turn may be nothing that a count of losses shows.
        let is_last = turn == chronicle.end.turn;
        let Some((worsted, victor)) =
            sides.filter(|_| turn > 0 && !is_last && chronicle.gaps.has_all_losses(*during.end()))
        else {
            continue;
        };
        let course = match last.replace((turn, worsted)) {
            None => Course::First,
            Some((_, side)) if side != worsted => Course::Reversed,
            Some((before, _)) if before + 1 == turn => Course::Continued,
            Some(_) => Course::Resumed,
        };
        // First blood says as much.
        if !moments.iter().any(|moment| moment.is_first_blood) {
            tides.insert(turn, Tide { worsted: worsted.clone(), victor: victor.clone(), during, course });
        }
    }
    tides
}

/// The turn in which most units were lost and most harm was done, if one turn was both, and the record is whole.
pub(super) fn bloodiest(chronicle: &Chronicle) -> Option<u32> {
    let turns = chronicle.moments.chunk_by(|a, b| a.turn == b.turn).map(|moments| {
        let exits = moments.iter().filter(|moment| moment.is(REMOVED)).flat_map(Moment::actors);
        let lost = exits.filter(|role| role.unit.as_ref().is_some_and(|unit| chronicle.is_lost(unit))).count();
        let harm: i64 = chronicle.end.sides.iter().map(|side| harm(chronicle, moments, &side.id)).sum();
        (lost, harm, moments[0].turn)
    });
    let turns: Vec<_> = turns.collect();
    let &(lost, harm, turn) = turns.iter().max().filter(|(lost, .., turn)| *lost > 1 && *turn > 1)?;
    let is_alone = turns.iter().all(|other| other.2 == turn || other.0 < lost && other.1 < harm);
    let is_whole = chronicle.end.result.is_some() && chronicle.gaps.has_all_losses(chronicle.head);
    (is_alone && is_whole && chronicle.end.turn > 3).then_some(turn)
}

fn harm(chronicle: &Chronicle, moments: &[Moment], side: &Id) -> i64 {
    let each = moments.iter().flat_map(|moment| moment.roles().map(move |role| (moment, role)));
    let each = each.filter(|(_, role)| role.side.as_ref() == Some(side)).map(|(moment, role)| {
        let start = chronicle.accounts.get(&role.id).and_then(|account| account.start()).filter(|start| *start > 0);
        let is_gone =
            moment.is(REMOVED) && role.fate.as_ref().is_some_and(|fate| !chronicle.vocabulary.is_benign(fate));
        let tags = role.gained.iter().filter(|tag| !chronicle.vocabulary.is_benign(tag)).count() as i64;
        let loss = start.map_or(role.lost.saturating_mul(SLIGHT_HARM), |start| role.lost.saturating_mul(100) / start);
        if is_gone { 100 } else { loss.min(100) + tags * SLIGHT_HARM }
    });
    each.sum()
}

/// Whether a side took ground, or outscored the other.
fn gains(moments: &[Moment], side: &Id, other: &Id) -> bool {
    let points = |side: &Id| {
        let awards = moments.iter().filter(|moment| moment.is(SCORED) && moment.side() == Some(side));
        awards.filter_map(|award| award.facts.get("points").and_then(Value::as_number)).fold(0, i64::saturating_add)
    };
    points(side) > points(other) || moments.iter().any(|moment| moment.takes_ground() && moment.side() == Some(side))
}
