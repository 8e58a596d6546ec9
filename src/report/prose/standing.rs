//! The score: who gained what, and how the sides then stood.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use super::Who;
use crate::journal::Number;
use crate::report::chronicle::{Award, Chronicle, HELD, Moment, REMOVED, Role, SCORED};
use crate::report::claim::{Claim, Statement};
use crate::report::plan::Climax;
use crate::report::{english, marks};
use crate::rules::Value;
use crate::text::Id;

/// Every side's score, the highest first, and the claim of each.
pub(super) type Scores<'a> = (Vec<(&'a Id, i64)>, Vec<Claim>);

pub(super) fn scores(chronicle: &Chronicle, after: Number) -> Scores<'_> {
    let scores = chronicle.scores_after(after);
    let claims =
        scores.iter().map(|(side, score)| Claim::Score { after, side: (*side).clone(), score: *score }).collect();
    (scores, claims)
}

/// Verbs for a gain of points, to be taken in turn.
pub(in crate::report) const GAINING: [&str; 4] = ["picked up", "took", "earned", "collected"];

pub(super) fn points(count: i64) -> String {
    english::count(count, "point", "points")
}

/// The moments of the turn that this one is in.
fn turn_around(chronicle: &Chronicle, index: usize) -> Range<usize> {
    let (moments, turn) = (&chronicle.moments, chronicle.moments[index].turn);
    let is_in_turn = |other: &&Moment| other.turn == turn;
    index - moments[..index].iter().rev().take_while(is_in_turn).count()
        ..index + moments[index..].iter().take_while(is_in_turn).count()
}

/// Whether an award adds nothing to the score in its episode's heading: it has no reason, or one from an earlier turn.
pub(in crate::report) fn goes_without_saying(chronicle: &Chronicle, index: usize) -> bool {
    let award = &chronicle.moments[index];
    let turn = &chronicle.moments[turn_around(chronicle, index)];
    let has_same_reason = |earlier: &Award| earlier.turn < award.turn && earlier.reason == reason(award);
    !chronicle.is_refereed
        && gained(award) > 0
        && (reason(award).is_empty() || chronicle.awards.iter().any(has_same_reason))
        && turn.last().is_some_and(|last| chronicle.gaps.has_all_points(last.entry))
        && turn.iter().any(|own| own.is_deed() || own.is(HELD) || own.is(REMOVED))
}

/// Who gained what in a run of awards. A score that was only stated is no gain.
pub(in crate::report) fn gains(chronicle: &Chronicle, run: &[&Moment], verb: &str) -> Option<Statement> {
    let mut sides: Vec<&Id> = Vec::new();
    for side in run.iter().filter_map(|moment| moment.side()) {
        sides.extend(Some(side).filter(|side| !sides.contains(side)));
    }
    let are_gains = run.iter().all(|own| gained(own) > 0 && !own.has("is_total"));
    let is_plain = are_gains && run.iter().all(|own| reason(own) == reason(run[0]));
    let each = sides.iter().enumerate().filter_map(|(place, side)| {
        let own: Vec<&&Moment> =
            run.iter().filter(|moment| moment.side() == Some(side) && !moment.has("is_total")).collect();
        gain(chronicle, side, &own, Some(verb).filter(|_| place == 0 || !are_gains), place > 0 && is_plain)
    });
    let each: Vec<Statement> = each.collect();
    let gains = shared_gain(chronicle, &each, run).filter(|_| is_plain).or_else(|| Statement::list(each));
    Some(gains?.within(|gains| format!("{gains}.")))
}

/// "each side scored a point", if every side gained the same.
fn shared_gain(chronicle: &Chronicle, each: &[Statement], run: &[&Moment]) -> Option<Statement> {
    let is_shared = each.len() > 1
        && each.len() == chronicle.end.sides.len()
        && run.len() == each.len()
        && run.iter().all(|own| gained(own) == gained(run[0]));
    let (_, gain) = each.first()?.text.split_once(' ').filter(|_| is_shared)?;
    Some(Statement::new(format!("each side {gain}"), each.iter().flat_map(|own| own.claims.clone())))
}

fn gained(award: &Moment) -> i64 {
    award.facts.get("points").and_then(Value::as_number).unwrap_or_default()
}

fn reason(award: &Moment) -> &str {
    award.facts.get("reason").and_then(Value::as_text).unwrap_or_default()
}

/// "the Orks scored two points for the gantry and one for the vault". A second side may do without the `verb`,
/// and without its reason if that `is_shared`.
fn gain(
    chronicle: &Chronicle,
    side: &Id,
    awards: &[&&Moment],
    verb: Option<&str>,
    is_shared: bool,
) -> Option<Statement> {
    let mut was_gain = None;
    let each = awards.chunk_by(|a, b| reason(a) == reason(b)).filter_map(|awards| {
        let sum = awards.iter().map(|own| gained(own)).fold(0, i64::saturating_add);
        let amount = match was_gain.replace(sum > 0) {
            Some(was_gain) if was_gain == (sum > 0) => english::number(sum.saturating_abs()),
            _ if sum > 0 => verb.map_or(english::number(sum), |verb| format!("{verb} {}", points(sum))),
            _ => format!("lost {}", points(sum.saturating_abs())),
        };
        let why = Some(reason(awards[0]))
            .filter(|why| !why.is_empty() && !is_shared)
            .map(|why| format!(" for {}", marks::verbatim(&with_articles(chronicle, why))));
        let claim = Claim::Scored { during: awards[0].entry..=awards.last()?.entry, side: side.clone(), points: sum };
        (sum != 0).then(|| Statement::new(format!("{amount}{}", why.unwrap_or_default()), [claim]))
    });
    Statement::list(each.collect::<Vec<_>>())
        .map(|gains| gains.within(|gains| format!("{} {gains}", Who::new(chronicle, side))))
}

/// "Shrine and Reactor" are "the Shrine and the Reactor".
fn with_articles(chronicle: &Chronicle, reason: &str) -> String {
    let each = reason
        .split(" and ")
        .map(|part| chronicle.end.ground(part).map_or(part.to_owned(), |(ground, _)| chronicle.ground_name(ground)));
    each.collect::<Vec<_>>().join(" and ")
}

/// Whether anybody does anything in a turn after this moment of it.
pub(in crate::report) fn play_goes_on(chronicle: &Chronicle, index: usize) -> bool {
    let later = &chronicle.moments[index + 1..turn_around(chronicle, index).end];
    later.iter().any(|own| own.is_deed() || own.is(HELD) || own.roles().any(Role::is_affected))
}

/// How a turn's scoring left the sides, if this is its last award. It names no cause, as the record knows none.
///
/// Where the score `is_shown` in a heading, it is told only if it is news.
pub(in crate::report) fn standing(chronicle: &Chronicle, index: usize, is_shown: bool) -> Option<Statement> {
    let (award, turn, state) = (&chronicle.moments[index], turn_around(chronicle, index), &chronicle.end);
    let is_last = !chronicle.moments[index + 1..turn.end].iter().any(|own| own.is(SCORED));
    let has_all = chronicle.gaps.has_all_points(award.entry);
    let is_told_otherwise = chronicle.moments[turn.clone()].iter().any(|own| own.is_deed() || own.is(HELD));
    let is_shown = is_shown && has_all && !chronicle.is_refereed && is_told_otherwise;
    let turns_left = state.result.as_ref().map(|_| state.turn.saturating_sub(award.turn));
    if !is_last || !has_all && !award.has("is_total") {
        return None;
    }
    let start = chronicle.moments[turn.start].entry.saturating_sub(1);
    let (who, noun) = (|side| Who::new(chronicle, side), chronicle.label("turn").to_lowercase());
    let is_over = award.turn > 0 && (award.turn < state.turn || state.result.is_some());
    let by_then = match award.turn % 3 {
        _ if !is_over => "by now".to_owned(),
        0 => format!("by the end of the {noun}"),
        1 => "when the points were counted,".to_owned(),
        _ => format!("as the {noun} ended,"),
    };
    let ((now, claims), (before, earlier)) = (scores(chronicle, award.entry), scores(chronicle, start));
    let (was_leader, leader) = (chronicle.leader_after(start), chronicle.leader_after(award.entry));
    // The last turn opens with the gap, the result gives the final score, and the first points change nothing.
    let is_stale = match turns_left {
        Some(0) => was_leader == leader && (is_told_otherwise || !award.has("is_total")),
        Some(1) if state.turn > 2 => is_shown && was_leader == leader,
        _ => false,
    };
    let is_first = before.iter().all(|(_, score)| *score == 0);
    let figures = |most, next| if is_shown { String::new() } else { format!(", {most} to {next}") };
    let text = match (&now[..], leader) {
        ([], _) => return None,
        _ if is_stale || is_shown && is_first => return None,
        ([(side, score)], _) => format!("{by_then} {} had {}", who(side), points(*score)),
        ([_, _, _, ..], Some(side)) if is_shown && leader != was_leader => {
            format!("{by_then} {} {} in front", who(side), who(side).was())
        }
        ([_, _, _, ..], _) if is_shown => return None,
        ([_, _, _, ..], _) => {
            let each = now.iter().map(|(side, score)| format!("{score} to {}", who(side)));
            format!("{by_then} the score was {}", crate::text::list(each, "and"))
        }
        ([(_, score), _], None) => match was_leader {
            Some(_) if is_shown => format!("{by_then} {} had drawn level", who(before[1].0)),
            None if is_shown => return None,
            _ => format!("{by_then} the scores were level at {score}"),
        },
        (&[(side, most), (other, next)], Some(_)) => {
            let (gap, first, second) = (most.saturating_sub(next), who(side), who(other));
            match (was_leader, gap.cmp(&before[0].1.saturating_sub(before[1].1))) {
                (None, _) => format!("{by_then} {first} {} in front{}", first.was(), figures(most, next)),
                (Some(own), _) if own != side => {
                    format!("{by_then} {first} had snatched the lead{}", figures(most, next))
                }
                (_, Ordering::Greater) => format!("{by_then} {first} had pulled {} clear", points(gap)),
                (_, Ordering::Less) => format!("{by_then} {second} had cut the gap to {}", points(gap)),
                (_, Ordering::Equal) if is_shown => return None,
                (_, Ordering::Equal) => format!("{by_then} {first} still led, {most} to {next}"),
            }
        }
    };
    Some(Statement::new(text + ".", claims).claiming(earlier))
}

/// How far behind a side was at the end of a turn.
pub(super) struct Deficit {
    pub points: i64,
    pub turn: u32,
    pub claims: Vec<Claim>,
}

/// The first of the greatest. None unless there are two sides, and this one ever trailed.
pub(super) fn greatest_deficit(chronicle: &Chronicle, side: &Id) -> Option<Deficit> {
    let ends = chronicle.awards.chunk_by(|a, b| a.turn == b.turn).filter_map(<[_]>::last);
    let deficits = ends.filter(|award| award.turn > 0).filter_map(|award| {
        let (scores, mut claims) = scores(chronicle, award.entry);
        let [(_, most), (second, next)] = scores[..] else { return None };
        claims.push(Claim::InTurn(award.entry, award.turn));
        (second == side && most > next).then(|| Deficit { points: most.saturating_sub(next), turn: award.turn, claims })
    });
    deficits.min_by_key(|own| Reverse(own.points))
}

/// How things stood as the last turn of a finished game began, in points, in ground, or between those who fought it out.
pub(in crate::report) fn last_turn(
    chronicle: &Chronicle,
    first: &Moment,
    climax: Option<&Climax>,
) -> Option<Statement> {
    let is_last = chronicle.end.result.is_some() && first.turn == chronicle.end.turn && first.turn > 2;
    let duel = || last_duel(chronicle, first, climax?);
    let standing =
        is_last.then(|| last_score(chronicle, first).or_else(duel).or_else(|| last_ground(chronicle, first)))??;
    Some(standing.claiming([Claim::InTurn(first.entry, first.turn), Claim::Turns(first.turn)]))
}

/// None unless the one who will win it is in a bad way.
fn last_duel(chronicle: &Chronicle, first: &Moment, climax: &Climax) -> Option<Statement> {
    let stood = |id: &Id| {
        let account = chronicle.accounts.get(id).filter(|_| chronicle.gaps.has_counted(id, first.entry))?;
        let latest = chronicle.career_of(id).rfind(|own| own.entry < first.entry)?.role(id)?.unit.as_ref()?;
        let strength = Some(latest.stat(account.strength.as_ref()?)).filter(|left| *left > 0)?;
        Some((strength, account.start()?, Claim::Strength { after: first.entry - 1, unit: id.clone(), strength }))
    };
    let [victor, victim] = [&climax.victor, &climax.victim].map(|id| Who::new(chronicle, id));
    let (left, _, own) = stood(victor.id).filter(|(left, start, _)| left.saturating_mul(2) <= *start)?;
    let (others, _, other) = stood(victim.id).filter(|_| climax.duel.is_some())?;
    let is_alike = victor.strength_stat() == victim.strength_stat();
    let has = if is_alike { english::number(others) } else { victim.exactly(others) };
    let still = if others > left && is_alike { "still had" } else { "had" };
    let turn = chronicle.label("turn").to_lowercase();
    let text = match victor.exactly(left) {
        left_over if is_alike && left == others => {
            format!("{victor} and {victim} began the last {turn} with {left_over} each.")
        }
        left => {
            format!("as the last {turn} began, {victor} {} down to {left}, and {victim} {still} {has}.", victor.was())
        }
    };
    Some(Statement::new(text, [own, other]))
}

fn last_ground(chronicle: &Chronicle, first: &Moment) -> Option<Statement> {
    let end = chronicle.moments.partition_point(|moment| moment.entry < first.entry);
    let held = ground_held(chronicle, first.entry, |ground| chronicle.sure_holder(ground, end))?;
    let turn = chronicle.label("turn").to_lowercase();
    Some(held.within(|held| format!("with one {turn} to go, {held}.")))
        .filter(|_| chronicle.gaps.has_all_losses(first.entry))
}

/// "the Orks held the mill and the ford". Things that are carried off, such as a crate, are not ground.
pub(super) fn ground_held<'a>(
    chronicle: &'a Chronicle,
    after: Number,
    holder: impl Fn(&Id) -> Option<&'a Id>,
) -> Option<Statement> {
    let held = |side: &Id| {
        let all = chronicle.end.held.iter().map(|(ground, _)| ground);
        let each = all.filter(|ground| chronicle.is_place(ground) && holder(ground) == Some(side)).map(|ground| {
            let claim = Claim::Held { after, ground: ground.clone(), side: Some(side.clone()) };
            Statement::new(marks::verbatim(&chronicle.ground_name(ground)), [claim])
        });
        Some(Statement::list(each)?.within(|ground| format!("{} held {ground}", Who::new(chronicle, side))))
    };
    Statement::list(chronicle.end.sides.iter().filter_map(|side| held(&side.id)))
}

fn last_score(chronicle: &Chronicle, first: &Moment) -> Option<Statement> {
    let has_score = chronicle.awards.first()?.entry < first.entry && chronicle.gaps.has_all_points(first.entry);
    let (scores, claims) = scores(chronicle, first.entry);
    let [(side, most), (other, next), ..] = scores[..] else { return None };
    let turn = chronicle.label("turn").to_lowercase();
    let text = match most.saturating_sub(next) {
        0 if scores.len() > 2 => return None,
        0 => format!("the last {turn} began with the scores level."),
        lead if scores.len() == 2 => {
            format!(
                "{} went into the last {turn} with {} to make up.",
                Who::new(chronicle, other).owned(),
                points(lead)
            )
        }
        lead => format!("{} began the last {turn} {} ahead.", Who::new(chronicle, side), points(lead)),
    };
    has_score.then(|| Statement::new(text, claims))
}
