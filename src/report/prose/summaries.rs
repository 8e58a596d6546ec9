//! Stretches that are not told in full, and how a turn went.

use super::Who;
use super::effects::Effects;
use crate::report::chronicle::{Chronicle, Moment, Origin, Role};
use crate::report::claim::{Claim, Statement};
use crate::report::english;
use crate::report::plan::{Course, Tide};
use crate::text::{self, Id};

/// More units than this are not named one by one.
const MOST_NAMED: usize = 3;

/// One sentence for these moments. With `is_whole`, nothing else is told of their turns.
pub(in crate::report) fn summary(
    chronicle: &Chronicle,
    moments: &[usize],
    is_whole: bool,
    variant: usize,
) -> Option<Statement> {
    let moments: Vec<&Moment> = moments.iter().map(|index| &chronicle.moments[*index]).collect();
    let losses: Vec<_> = moments
        .iter()
        .flat_map(|moment| moment.roles().filter(|role| role.lost > 0).map(move |role| (*moment, role)))
        .collect();
    let (mut hurt, mut claims) = (Vec::<&Id>::new(), Vec::new());
    for (moment, role) in losses.iter().copied() {
        claims.push(Effects::of(chronicle, moment, role).lost());
        hurt.extend(Some(&role.id).filter(|id| hurt.len() <= MOST_NAMED && !hurt.contains(id)));
    }
    let (first, last) = (moments.first()?, moments.last()?);
    let when = match first.turn == last.turn {
        _ if !is_whole || first.turn == 0 => {
            ["besides all this", "along the way", "in the rest of the fighting"][variant % 3].to_owned()
        }
        true => format!("in {}", chronicle.turn_spelt_out(first.turn)),
        false => {
            format!("between {} and {}", chronicle.turn_spelt_out(first.turn), chronicle.turn_spelt_out(last.turn))
        }
    };
    claims
        .extend([first, last].map(|moment| Claim::InTurn(moment.entry, moment.turn)).into_iter().filter(|_| is_whole));
    let deeds = || moments.iter().filter(|moment| moment.origin == Origin::Acted);
    let is_harmless = !moments.iter().flat_map(|moment| moment.roles()).any(Role::is_affected);
    let text = match hurt[..] {
        [_] if let [(moment, role)] = losses[..] => {
            let effects = Effects::of(chronicle, moment, role);
            format!("{when}, {} {}.", effects.who, effects.loss()?.text)
        }
        [_, ..] if hurt.len() <= MOST_NAMED => {
            format!("{when}, {} took losses.", text::list(hurt.iter().map(|id| Who::new(chronicle, id)), "and"))
        }
        [_, ..] => format!("{when}, several units took losses."),
        [] if !is_whole => return None,
        [] if is_harmless && deeds().any(|deed| deed.kind == "fire") => format!("the shooting {when} did no harm."),
        [] if deeds().any(|deed| deed.kind == "move") && deeds().all(|deed| deed.target.is_none()) => {
            format!("{when} there was movement, but no fighting.")
        }
        [] => return None,
    };
    Some(Statement::new(text, claims))
}

/// To open the turn that cost most.
pub(in crate::report) fn bloodiest(chronicle: &Chronicle, first: &Moment) -> Statement {
    let text = format!("{} was the costliest of the game.", chronicle.turn_in_words(first.turn));
    Statement::new(text, [Claim::CostliestTurn(first.turn), Claim::InTurn(first.entry, first.turn)])
}

/// How a turn went, to open it with.
pub(in crate::report) fn tide(chronicle: &Chronicle, tide: &Tide, turn: u32, variant: usize) -> Statement {
    let (worsted, victor) = (Who::new(chronicle, &tide.worsted), Who::new(chronicle, &tide.victor));
    let (noun, nth) = (chronicle.label("turn").to_lowercase(), english::ordinal(turn.into()));
    let wordings = match tide.course {
        Course::First if turn == 1 => {
            [format!("the game began badly for {worsted}."), format!("{victor} made the better start.")]
        }
        Course::Reversed => {
            [format!("now {victor} struck back."), format!("in the {nth} {noun} it was {worsted} who suffered.")]
        }
        Course::Continued => {
            [format!("things got no better for {worsted}."), format!("the {nth} {noun} brought {worsted} no relief.")]
        }
        Course::First | Course::Resumed => [
            format!("the {nth} {noun} belonged to {victor}."),
            format!("{} was a bad one for {worsted}.", chronicle.turn_in_words(turn)),
        ],
    };
    let claims = [
        Claim::Worsted { during: tide.during.clone(), side: tide.worsted.clone() },
        Claim::InTurn(*tide.during.start(), turn),
    ];
    Statement::new(wordings[variant % 2].clone(), claims)
}
