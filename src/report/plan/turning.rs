//! What decided a game: where the lead in points, or the ground that it was played for, changed hands for good.

use crate::event::Topic;
use crate::report::chronicle::{Chronicle, Moment};
use crate::rules::Value;
use crate::text::Id;

#[derive(Debug)]
pub(in crate::report) enum Turning {
    /// The winner has led at the end of every turn since this one. Before that, somebody else had.
    Overtook { side: Id, turn: u32, overtaken: Id },
    /// Nobody else led at the end of any turn.
    NeverHeaded { side: Id, turn: u32 },
    /// This side led for these turns, and ended level.
    Caught { side: Id, from_turn: u32, to_turn: u32 },
    /// The winner took it in this moment, and kept it.
    Ground { ground: Id, side: Id, moment: usize },
}

/// None if the game is unfinished, or was not played for points or ground.
pub(super) fn of(chronicle: &Chronicle) -> Option<Turning> {
    let result = chronicle.end.result.as_ref()?;
    if chronicle.awards.is_empty() {
        return ground(chronicle, result.winner.as_ref()?);
    }
    let (last, end) = (chronicle.end.turn, chronicle.head);
    // Who led at the end of each turn in which anybody scored.
    let scoring_turns = chronicle.awards.chunk_by(|a, b| a.turn == b.turn).filter_map(<[_]>::last);
    let leaders: Vec<(u32, Option<&Id>)> =
        scoring_turns.map(|award| (award.turn.max(1), chronicle.leader_after(award.entry))).collect();
    let spells: Vec<_> = leaders.chunk_by(|a, b| a.1 == b.1).map(|spell| spell[0]).collect();
    let (&(turn, leader), earlier) = spells.split_last().filter(|_| chronicle.gaps.has_all_points(end))?;
    let Some(side) = leader.cloned() else {
        let &(from_turn, side) = earlier.last().filter(|(from, _)| turn == last && *from < turn)?;
        return Some(Turning::Caught { side: side?.clone(), from_turn, to_turn: turn - 1 });
    };
    let overtaken =
        earlier.iter().rev().find_map(|(from, leader)| leader.filter(|leader| **leader != side && *from < turn));
    match overtaken {
        _ if !result.is_won_by(&side) => None,
        Some(overtaken) => Some(Turning::Overtook { side, turn, overtaken: overtaken.clone() }),
        None => (turn < last).then_some(Turning::NeverHeaded { side, turn }),
    }
}

/// The last of the winner's ground to be taken, if the orders or the notes before the game speak of it.
fn ground(chronicle: &Chronicle, winner: &Id) -> Option<Turning> {
    let state = &chronicle.end;
    let before_play =
        chronicle.asides.iter().filter(|aside| aside.entry <= chronicle.deployed).map(|aside| &*aside.text);
    let orders = state.sides.iter().filter_map(|side| state.briefing(Topic::Objective, Some(&side.id)));
    let brief = before_play.chain(orders).collect::<Vec<_>>().join(" ").to_lowercase();
    let taking = |ground: &Id| {
        let is_it = |moment: &Moment| moment.takes_ground() && moment.facts.get("ground") == Some(&Value::from(ground));
        let moment = chronicle.moments.iter().rposition(is_it).filter(|_| brief.contains(&ground.to_lowercase()))?;
        // With no earlier holder on record, it may have been theirs all along.
        let own = &chronicle.moments[moment];
        (own.side() == Some(winner) && (own.has("taken") || own.target.is_some())).then_some((moment, ground.clone()))
    };
    let (moment, ground) = state.ground_of(Some(winner)).filter_map(taking).max()?;
    Some(Turning::Ground { ground, side: winner.clone(), moment })
}
