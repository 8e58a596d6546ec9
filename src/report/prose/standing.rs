//! The score: who gained what, and how the sides then stood.

use std::cmp::Ordering;

use super::Who;
use crate::journal::Number;
use crate::report::chronicle::{Chronicle, Moment, SCORED};
use crate::report::claim::{Claim, Statement};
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
pub(in crate::report) const GAINING: [&str; 6] = ["scored", "picked up", "earned", "collected", "gained", "banked"];

/// Longer words for the points gained leave the standing a sentence of its own.
const LONGEST_GAINS: usize = 70;

fn points(count: i64) -> String {
    english::count(count, "point", "points")
}

/// The scores to tell at `index`, where a turn's points all came with no reason: none but at the last, and there all.
pub(in crate::report) fn gathered_scores(chronicle: &Chronicle, index: usize) -> Option<Vec<usize>> {
    let (moments, turn) = (&chronicle.moments, chronicle.moments[index].turn);
    let is_in_turn = |other: &usize| moments[*other].turn == turn;
    let first = (0..=index).rev().take_while(is_in_turn).last().filter(|_| turn > 0 && !chronicle.is_refereed)?;
    let awards: Vec<usize> =
        (first..moments.len()).take_while(is_in_turn).filter(|other| moments[*other].is(SCORED)).collect();
    let is_bare = |award: &Moment| {
        let mut said_with_it = award.line.into_iter().flat_map(|line| &moments[chronicle.lines[line].moments.clone()]);
        gained(award) > 0
            && reason(award).is_empty()
            && !award.has("is_total")
            && said_with_it.all(|own| own.is(SCORED))
    };
    let is_last = awards.last() == Some(&index);
    awards.iter().all(|award| is_bare(&moments[*award])).then(|| if is_last { awards } else { Vec::new() })
}

/// What some changes of score came to. With no `verb` for a gain, the player's own sentence has given the points.
pub(in crate::report) fn scoring(
    chronicle: &Chronicle,
    run: &[&Moment],
    verb: Option<&str>,
    variant: usize,
) -> Vec<Statement> {
    let Some((first, last)) = run.first().zip(run.last()) else { return Vec::new() };
    let mut sides: Vec<&Id> = Vec::new();
    for side in run.iter().filter_map(|moment| moment.side()) {
        sides.extend(Some(side).filter(|side| !sides.contains(side)));
    }
    let is_plain = run.iter().all(|own| reason(own) == reason(run[0]) && gained(own) > 0 && !own.has("is_total"));
    let each = sides.iter().enumerate().filter_map(|(place, side)| {
        let own: Vec<&&Moment> =
            run.iter().filter(|moment| moment.side() == Some(side) && !moment.has("is_total")).collect();
        gain(chronicle, side, &own, verb?, place > 0 && is_plain)
    });
    let each: Vec<Statement> = each.collect();
    let gains = shared_gain(chronicle, &each, run).filter(|_| is_plain).or_else(|| Statement::list(each));
    let is_scattered = run.windows(2).any(|pair| pair[1].passage > pair[0].passage + 1);
    let turn = chronicle.label("turn").to_lowercase();
    let gains = gains.map(|gains| match variant % 2 {
        _ if !is_scattered => gains,
        0 => gains.within(|gains| format!("over the {turn}, {gains}")),
        _ => gains.within(|gains| format!("in the course of the {turn}, {gains}")),
    });
    let is_last_of_turn = chronicle.awards.iter().all(|award| award.turn != last.turn || award.entry <= last.entry);
    // The result is about to give the final score.
    let is_final =
        chronicle.end.result.is_some() && chronicle.awards.last().is_some_and(|award| award.entry == last.entry);
    let is_news = !is_final || chronicle.leader_after(first.entry - 1) != chronicle.leader_after(last.entry);
    let is_worth_saying =
        is_last_of_turn && is_news && (chronicle.gaps.has_all_points(last.entry) || gains.is_none() && verb.is_some());
    let is_obvious = chronicle.awards.first().is_some_and(|award| award.entry >= first.entry) && gains.is_some();
    let is_joined = gains.as_ref().is_some_and(|gains| gains.text.len() < LONGEST_GAINS);
    let just_named = if let ([scorer], true) = (&sides[..], is_joined) { Some(*scorer) } else { None };
    let standing =
        standing(chronicle, first.entry, last.entry, just_named, variant).filter(|_| is_worth_saying && !is_obvious);
    let sentences = match (gains, standing) {
        (Some(gains), Some(standing)) if is_joined => vec![gains.then(standing.within(|did| format!(", which {did}")))],
        (gains, standing) => {
            gains.into_iter().chain(standing.map(|own| own.within(|did| format!("that {did}")))).collect()
        }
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

fn reason(award: &Moment) -> &str {
    award.facts.get("reason").and_then(Value::as_text).unwrap_or_default()
}

/// "the Orks scored two points for the gantry and one for the vault". With `is_second`, the verb goes without saying.
fn gain(chronicle: &Chronicle, side: &Id, awards: &[&&Moment], verb: &str, is_second: bool) -> Option<Statement> {
    let mut was_gain = None;
    let each = awards.chunk_by(|a, b| reason(a) == reason(b)).filter_map(|awards| {
        let sum = awards.iter().map(|own| gained(own)).fold(0, i64::saturating_add);
        let amount = match was_gain.replace(sum > 0) {
            _ if is_second => english::number(sum),
            Some(was_gain) if was_gain == (sum > 0) => english::number(sum.saturating_abs()),
            _ if sum > 0 => format!("{verb} {}", points(sum)),
            _ => format!("lost {}", points(sum.saturating_abs())),
        };
        let why = Some(reason(awards[0]))
            .filter(|why| !why.is_empty() && !is_second)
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

/// "put the Orks in front, 3 to 1": what some scoring did. A side that was `just_named` is "them".
fn standing(
    chronicle: &Chronicle,
    from: Number,
    after: Number,
    just_named: Option<&Id>,
    variant: usize,
) -> Option<Statement> {
    let (scores, mut claims) = scores(chronicle, after);
    let pronouns = |side: &Id| {
        let who = Who::new(chronicle, just_named.filter(|named| *named == side)?);
        who.them().zip(who.its())
    };
    let who = |side: &Id| pronouns(side).map_or(Who::new(chronicle, side).to_string(), |(them, _)| them.to_owned());
    let whose = |side: &Id| pronouns(side).map_or(Who::new(chronicle, side).owning(), |(_, their)| their.to_owned());
    let [(side, most), (_, next), ..] = scores[..] else {
        return scores.first().map(|(_, score)| Statement::new(format!("made {score} in all"), claims));
    };
    if scores.len() > 2 {
        let each = scores.iter().map(|(side, score)| format!("{} on {score}", who(side)));
        return Some(Statement::new(format!("left {}", crate::text::list(each, "and")), claims));
    }
    let mut earlier = chronicle.awards.iter().take_while(|award| award.entry < from);
    let has_led = earlier.any(|award| chronicle.leader_after(award.entry) == Some(side));
    let was_leader = chronicle.leader_after(from.saturating_sub(1));
    let text = match was_leader {
        _ if most == next => format!("left the scores level at {most}"),
        Some(leader) if leader == side => {
            let before = chronicle.scores_after(from.saturating_sub(1));
            let change = most.saturating_sub(next).cmp(&before[0].1.saturating_sub(before[1].1));
            claims.extend(self::scores(chronicle, from.saturating_sub(1)).1);
            match change {
                Ordering::Greater => {
                    format!("stretched {} lead to {}", whose(side), english::number(most.saturating_sub(next)))
                }
                Ordering::Less => {
                    format!("cut {} lead to {}", whose(side), english::number(most.saturating_sub(next)))
                }
                Ordering::Equal if variant == 0 => {
                    format!("kept {} {} ahead", who(side), points(most.saturating_sub(next)))
                }
                Ordering::Equal => format!("left {} ahead by {most} to {next}", who(side)),
            }
        }
        Some(_) if !has_led => {
            claims.push(Claim::HadNeverLed { before: from, side: side.clone() });
            format!("put {} in front for the first time, {most} to {next}", who(side))
        }
        _ => format!("put {} in front, {most} to {next}", who(side)),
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
    let [(side, most), (_, next), ..] = scores[..] else { return None };
    let turn = chronicle.label("turn").to_lowercase();
    let text = match most.saturating_sub(next) {
        0 if scores.len() > 2 => return None,
        0 => format!("the last {turn} began with the scores level."),
        lead => format!("{} began the last {turn} {} ahead.", Who::new(chronicle, side), points(lead)),
    };
    has_score.then(|| Statement::new(text, claims))
}
