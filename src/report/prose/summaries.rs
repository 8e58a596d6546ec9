//! Stretches that are not told in full, and what a side has lost.

use super::Who;
use super::effects::Effects;
use crate::journal::Number;
use crate::report::chronicle::{Chronicle, Moment, Origin, Role, is_running};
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

/// "the Germans had lost three of their five units", as things stood after an entry.
pub(in crate::report) struct Toll<'a> {
    pub side: Who<'a>,
    pub lost: usize,
    pub of: usize,
    after: Number,
}

/// None where the record may not have all of a side's losses.
pub(in crate::report) fn toll<'a>(chronicle: &'a Chronicle, side: &'a Id, after: Number) -> Option<Toll<'a>> {
    let (mut lost, mut of) = (0, 0);
    for unit in chronicle.end.units.iter().filter(|unit| unit.is_on(side)) {
        let is_plain = chronicle.is_real(unit)
            && (after < chronicle.head || chronicle.is_refereed || !is_running(unit))
            && !chronicle.is_one_of_several(unit)
            && chronicle.accounts.get(&unit.id)?.arrived.is_none();
        if !is_plain || !chronicle.gaps.has_all_losses(after) {
            return None;
        }
        let career = chronicle.careers.get(&unit.id).map_or(&[][..], Vec::as_slice);
        let so_far = &career[..career.partition_point(|index| chronicle.moments[*index].entry <= after)];
        let latest = so_far.last().and_then(|index| chronicle.moments[*index].role(&unit.id)?.unit.as_deref());
        let then = if after >= chronicle.head { Some(unit) } else { latest };
        (lost, of) = (lost + usize::from(then.is_some_and(|unit| chronicle.is_lost(unit))), of + 1);
    }
    Some(Toll { side: Who::new(chronicle, side), lost, of, after })
}

impl Toll<'_> {
    /// "three of their five units".
    pub fn in_words(&self) -> Statement {
        let (its, of) = (self.side.its().unwrap_or("their"), english::number(self.of as i64));
        let units = self.side.chronicle.end.units.iter().filter(|unit| unit.is_on(self.side.id));
        let kinds: Vec<_> = units.map(|unit| self.side.chronicle.end.kind_of(unit)).collect();
        let noun = match kinds.first().copied().flatten().filter(|_| kinds.iter().all(|kind| *kind == kinds[0])) {
            Some(crate::state::UnitKind::Ship) => " ships",
            Some(crate::state::UnitKind::Vehicle) => " vehicles",
            Some(crate::state::UnitKind::Aircraft) => " aircraft",
            _ if self
                .side
                .chronicle
                .end
                .units
                .iter()
                .filter(|unit| unit.is_on(self.side.id))
                .all(|unit| Who::new(self.side.chronicle, &unit.id).is_one_being()) =>
            {
                " fighters"
            }
            _ => " units",
        };
        let text = match self.lost {
            0 => format!("none of {its} {of}{noun}"),
            lost if lost == self.of && lost == 2 => format!("both of {its}{noun}"),
            lost if lost == self.of => format!("all {of} of {its}{noun}"),
            lost => format!("{} of {its} {of}{noun}", english::number(lost as i64)),
        };
        Statement::new(
            text,
            [Claim::UnitsLost { after: self.after, side: self.side.id.clone(), lost: self.lost, of: self.of }],
        )
    }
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
