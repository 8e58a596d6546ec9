//! The score: who gained what, and how the sides then stood.

use std::cmp::Ordering;

use super::Who;
use crate::journal::Number;
use crate::report::chronicle::{Chronicle, Moment};
use crate::report::claim::{Claim, Statement};
use crate::report::{english, marks};
use crate::rules::Value;
use crate::text::Id;

/// Every side's score after an entry, the highest first, and the claim of each.
pub(super) fn scores(chronicle: &Chronicle, after: Number) -> (Vec<(&Id, i64)>, Vec<Claim>) {
    let scores = chronicle.scores_after(after);
    let claims =
        scores.iter().map(|(side, score)| Claim::Score { after, side: (*side).clone(), score: *score }).collect();
    (scores, claims)
}

/// Longer words for the points gained leave the standing a sentence of its own.
const LONGEST_GAINS: usize = 70;

fn points(count: i64) -> String {
    english::count(count, "point", "points")
}

/// What some changes of score in a row came to. With `is_told`, the player's own sentence has given the points.
pub(in crate::report) fn scoring(
    chronicle: &Chronicle,
    run: &[&Moment],
    is_told: bool,
    variant: usize,
) -> Vec<Statement> {
    let Some((first, last)) = run.first().zip(run.last()) else { return Vec::new() };
    let mut sides: Vec<&Id> = Vec::new();
    for side in run.iter().filter_map(|moment| moment.side()) {
        sides.extend(Some(side).filter(|side| !sides.contains(side)));
    }
    let is_plain = run
        .iter()
        .all(|own| own.facts.get("reason") == run[0].facts.get("reason") && gained(own) > 0 && !own.has("is_total"));
    let each = sides.iter().enumerate().filter_map(|(place, side)| {
        let own: Vec<&&Moment> =
            run.iter().filter(|moment| moment.side() == Some(side) && !moment.has("is_total")).collect();
        gain(chronicle, side, &own, place > 0 && is_plain)
    });
    let each: Vec<Statement> = each.collect();
    let gains =
        shared_gain(chronicle, &each, run).filter(|_| is_plain).or_else(|| Statement::list(each)).filter(|_| !is_told);
    let is_last_of_turn = chronicle.awards.iter().all(|award| award.turn != last.turn || award.entry <= last.entry);
    // The result is about to give the final score.
    let is_final =
        chronicle.end.result.is_some() && chronicle.awards.last().is_some_and(|award| award.entry == last.entry);
    let is_news = !is_final || chronicle.leader_after(first.entry - 1) != chronicle.leader_after(last.entry);
    let is_worth_saying =
        is_last_of_turn && is_news && (chronicle.gaps.has_all_points(last.entry) || gains.is_none() && !is_told);
    let is_obvious = chronicle.awards.first().is_some_and(|award| award.entry >= first.entry) && gains.is_some();
    let standing = standing(chronicle, first.entry, last.entry, variant).filter(|_| is_worth_saying && !is_obvious);
    let sentences = match (gains, standing) {
        (Some(gains), Some(standing)) if gains.text.len() < LONGEST_GAINS && standing.text.starts_with("that ") => {
            let scorer = Who::new(chronicle, sides[0]);
            let pronouns = scorer.its().zip(scorer.them()).filter(|_| sides.len() == 1);
            let standing = standing.within(|text| match pronouns {
                Some((its, them)) => text.replacen(&scorer.owning(), its, 1).replacen(&scorer.to_string(), them, 1),
                None => text.to_owned(),
            });
            vec![gains.then(standing.within(|text| text.replacen("that ", ", which ", 1)))]
        }
        (gains, standing) => gains.into_iter().chain(standing).collect(),
    };
    sentences.into_iter().map(|statement| statement.within(|text| format!("{text}."))).collect()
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

/// "the Orks scored two points for the gantry and one for the vault". With `is_second`, the verb goes without saying.
fn gain(chronicle: &Chronicle, side: &Id, awards: &[&&Moment], is_second: bool) -> Option<Statement> {
    let reason = |moment: &Moment| moment.facts.get("reason").and_then(Value::as_text).unwrap_or_default().to_owned();
    let mut was_gain = None;
    let each = awards.chunk_by(|a, b| reason(a) == reason(b)).filter_map(|awards| {
        let sum = awards.iter().map(|own| gained(own)).fold(0, i64::saturating_add);
        let amount = match was_gain.replace(sum > 0) {
            _ if is_second => english::number(sum),
            Some(was_gain) if was_gain == (sum > 0) => english::number(sum.saturating_abs()),
            _ if sum > 0 => format!("scored {}", points(sum)),
            _ => format!("lost {}", points(sum.saturating_abs())),
        };
        let why = Some(reason(awards[0]))
            .filter(|why| !why.is_empty() && !is_second)
            .map(|why| format!(" for {}", marks::verbatim(&with_articles(chronicle, &why))));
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

fn standing(chronicle: &Chronicle, from: Number, after: Number, variant: usize) -> Option<Statement> {
    let (scores, mut claims) = scores(chronicle, after);
    let who = |side| Who::new(chronicle, side);
    let [(side, most), (_, next), ..] = scores[..] else {
        return scores.first().map(|(_, score)| Statement::new(format!("that made {score} in all"), claims));
    };
    if scores.len() > 2 {
        let each = scores.iter().map(|(side, score)| format!("{} on {score}", who(side)));
        return Some(Statement::new(format!("that left {}", crate::text::list(each, "and")), claims));
    }
    let mut earlier = chronicle.awards.iter().take_while(|award| award.entry < from);
    let has_led = earlier.any(|award| chronicle.leader_after(award.entry) == Some(side));
    let was_leader = chronicle.leader_after(from.saturating_sub(1));
    let text = match was_leader {
        _ if most == next => format!("that left the scores level at {most}"),
        Some(leader) if leader == side => {
            let before = chronicle.scores_after(from.saturating_sub(1));
            let change = most.saturating_sub(next).cmp(&before[0].1.saturating_sub(before[1].1));
            claims.extend(self::scores(chronicle, from.saturating_sub(1)).1);
            match change {
                Ordering::Greater => format!(
                    "that stretched {} lead to {}",
                    who(side).owning(),
                    english::number(most.saturating_sub(next))
                ),
                Ordering::Less => {
                    format!("that cut {} lead to {}", who(side).owning(), english::number(most.saturating_sub(next)))
                }
                Ordering::Equal if variant == 0 => {
                    format!("that kept {} {} ahead", who(side), points(most.saturating_sub(next)))
                }
                Ordering::Equal => format!("that left {} ahead by {most} to {next}", who(side)),
            }
        }
        Some(_) if !has_led => {
            claims.push(Claim::HadNeverLed { before: from, side: side.clone() });
            format!("that put {} in front for the first time, {most} to {next}", who(side))
        }
        _ => format!("that put {} in front, {most} to {next}", who(side)),
    };
    Some(Statement::new(text, claims))
}

/// How things stood as the last turn of a finished game began, if it was played for points or ground.
pub(in crate::report) fn last_turn(chronicle: &Chronicle, first: &Moment) -> Option<Statement> {
    let is_last = chronicle.end.result.is_some() && first.turn == chronicle.end.turn && first.turn > 2;
    let standing = is_last.then(|| last_score(chronicle, first).or_else(|| last_ground(chronicle, first)))??;
    Some(standing.claiming([Claim::InTurn(first.entry, first.turn), Claim::Turns(first.turn)]))
}

fn last_ground(chronicle: &Chronicle, first: &Moment) -> Option<Statement> {
    let end = chronicle.moments.partition_point(|moment| moment.entry < first.entry);
    let holder = |ground: &Id| chronicle.sure_holder(ground, end);
    let held = |side: &Id| {
        let each = chronicle
            .end
            .held
            .iter()
            .map(|(ground, _)| ground)
            .filter(|ground| chronicle.is_place(ground) && holder(ground) == Some(side));
        let each = each.map(|ground| {
            let claim = Claim::Held { after: first.entry, ground: ground.clone(), side: Some(side.clone()) };
            Statement::new(marks::verbatim(&chronicle.ground_name(ground)), [claim])
        });
        Some(Statement::list(each)?.within(|ground| format!("{} held {ground}", Who::new(chronicle, side))))
    };
    let held = Statement::list(chronicle.end.sides.iter().filter_map(|side| held(&side.id)))?;
    let turn = chronicle.label("turn").to_lowercase();
    Some(held.within(|held| format!("with one {turn} to go, {held}.")))
        .filter(|_| chronicle.gaps.has_all_losses(first.entry))
}

fn last_score(chronicle: &Chronicle, first: &Moment) -> Option<Statement> {
    let has_score = chronicle.awards.first()?.entry < first.entry && chronicle.gaps.has_all_points(first.entry);
    let (scores, claims) = scores(chronicle, first.entry);
    let [(side, most), (_, next), ..] = scores[..] else { return None };
    let turn = chronicle.label("turn").to_lowercase();
    let text = match most.saturating_sub(next) {
        0 if scores.len() > 2 => return None,
        0 => format!("the last {turn} began with the scores level."),
        lead => format!("{} began the last {turn} {} ahead.", Who::new(chronicle, side), points(lead)),
    };
    has_score.then(|| Statement::new(text, claims))
}
