//! What each side lost: in the course of the game, and by its end.

use super::Who;
use crate::journal::Number;
use crate::report::chronicle::{Chronicle, RUNNING, is_running};
use crate::report::claim::{Claim, Statement};
use crate::report::english;
use crate::rules::Unit;
use crate::state::UnitKind;
use crate::text::Id;

/// The most that are named of one side's losses, and of its survivors.
const MOST_LOST: usize = 4;
const MOST_LEFT: usize = 2;

/// A side's losses, as things stood after an entry.
pub(super) struct Toll<'a> {
    pub side: Who<'a>,
    pub lost: usize,
    pub of: usize,
    /// Those that were still in play.
    left: Vec<&'a Id>,
    after: Number,
}

/// None where the record may not have all of a side's losses.
pub(super) fn toll<'a>(chronicle: &'a Chronicle, side: &'a Id, after: Number) -> Option<Toll<'a>> {
    let mut toll = Toll { side: Who::new(chronicle, side), lost: 0, of: 0, left: Vec::new(), after };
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
        toll.lost += usize::from(then.is_some_and(|unit| chronicle.is_lost(unit)));
        toll.of += 1;
        toll.left.extend(Some(&unit.id).filter(|_| then.is_none_or(Unit::in_play)));
    }
    Some(toll)
}

/// "ships", "fighters" or the like, if that suits them all.
pub(super) fn noun_for<'a>(chronicle: &Chronicle, units: impl Iterator<Item = &'a Unit> + Clone) -> &'static str {
    let are_all = |kind| units.clone().all(|unit| chronicle.end.kind_of(unit) == Some(kind));
    match () {
        _ if are_all(UnitKind::Ship) => "ships",
        _ if are_all(UnitKind::Vehicle) => "vehicles",
        _ if are_all(UnitKind::Aircraft) => "aircraft",
        _ if units.clone().all(|unit| Who::new(chronicle, &unit.id).is_one_being()) => "fighters",
        _ => "units",
    }
}

impl Toll<'_> {
    pub fn claim(&self) -> Claim {
        Claim::UnitsLost { after: self.after, side: self.side.id.clone(), lost: self.lost, of: self.of }
    }

    fn noun(&self) -> &'static str {
        let chronicle = self.side.chronicle;
        noun_for(chronicle, chronicle.end.units.iter().filter(|unit| unit.is_on(self.side.id)))
    }

    /// "three of their five units", or with no noun "three of their five".
    fn in_words(&self, has_noun: bool) -> Statement {
        let (its, of) = (self.side.its().unwrap_or("their"), english::number(self.of as i64));
        let noun = if has_noun { format!(" {}", self.noun()) } else { String::new() };
        let own = match its {
            _ if has_noun => format!("{its}{noun}"),
            "their" => "theirs".to_owned(),
            _ => format!("{its} own"),
        };
        let text = match self.lost {
            0 => format!("none of {its} {of}{noun}"),
            2 if self.of == 2 => format!("both of {own}"),
            lost if lost == self.of => format!("all {of} of {own}"),
            lost => format!("{} of {its} {of}{noun}", english::number(lost as i64)),
        };
        Statement::new(text, [self.claim()])
    }

    /// Those that are left, if they are few, and all the others were lost.
    fn survivors(&self) -> Option<Statement> {
        let are_few = self.left.len() <= MOST_LEFT.min(self.lost.saturating_sub(1));
        let claim = |unit: &Id| Some(Claim::InPlay { after: self.after, unit: unit.clone() });
        let names = Statement::list(Who::each(self.side.chronicle, self.left.iter().copied(), claim))?;
        (are_few && self.left.len() + self.lost == self.of).then(|| names.claiming([self.claim()]))
    }
}

/// A side has just come down to its last unit; or, where no score is kept, one that is not going to lose has
/// come down to half of them.
pub(in crate::report) fn low_ebb(chronicle: &Chronicle, before: Number, after: Number) -> Option<Statement> {
    chronicle.end.sides.iter().filter(|_| !chronicle.is_refereed).find_map(|side| {
        let (then, now) = (toll(chronicle, &side.id, before)?, toll(chronicle, &side.id, after)?);
        if let Some(last) = now.survivors().filter(|_| now.left.len() == 1 && then.left.len() > 1) {
            return Some(last.within(|last| format!("{} now had only {last} left.", now.side)));
        }
        let is_news = now.lost > 1 && now.lost * 2 >= now.of && then.lost * 2 < now.of && now.lost < now.of;
        let may_win = chronicle.end.result.as_ref().is_none_or(|result| result.is_won_by(&side.id));
        (is_news && may_win && chronicle.awards.is_empty())
            .then(|| now.in_words(true).within(|lost| format!("{} had now lost {lost}.", now.side)))
    })
}

/// What the game cost each side, the winner last. None if the record may not have it all, or it cannot be said briefly.
pub(in crate::report) fn the_fallen(chronicle: &Chronicle) -> Option<Statement> {
    let state = &chronicle.end;
    let is_sure = state.units.iter().all(|unit| chronicle.gaps.knows_fate_of(unit));
    let result = state.result.as_ref().filter(|_| is_sure && !chronicle.is_refereed)?;
    let mut sides: Vec<&Id> = state.sides.iter().map(|side| &side.id).collect();
    sides.sort_by_key(|side| result.is_won_by(side));
    let mut each = Vec::new();
    for side in sides {
        let units = || state.units.iter().filter(|unit| unit.is_on(side));
        let fell = |id: &Id| {
            Some(Claim::Fell { during: 0..=chronicle.head, unit: id.clone(), fate: state.unit(id)?.fate.clone()? })
        };
        let lost = Who::each(chronicle, units().filter(|unit| chronicle.is_lost(unit)).map(|unit| &unit.id), fell);
        let broken: Vec<Statement> = units().filter_map(|unit| named_as_broken(chronicle, unit)).collect();
        let (who, toll) = (Who::new(chronicle, side), toll(chronicle, side, chronicle.head));
        let has_lost_men = |unit: &Unit| chronicle.accounts.get(&unit.id).is_some_and(|account| account.lost > 0);
        let has_other_dead = units().any(|unit| !chronicle.is_lost(unit) && has_lost_men(unit));
        let is_long = lost.len() + broken.len() > MOST_LOST;
        let losses = match (Statement::list(lost), Statement::list(broken), toll) {
            (None, None, _) => continue,
            (.., Some(toll)) if toll.lost == toll.of && toll.of > 1 && !result.is_won_by(side) => {
                Statement::new(format!("{who} had nothing left to fight with"), [toll.claim()])
            }
            (.., Some(toll)) if let Some(left) = toll.survivors() => match result.is_won_by(side) {
                true => left.within(|left| format!("{who} had won with only {left} still in the fight")),
                false => left.within(|left| format!("{who} had only {left} left")),
            },
            (.., toll) if is_long => toll?.in_words(true).within(|lost| format!("{who} had lost {lost}")),
            (Some(lost), Some(broken), _) => lost
                .within(|names| format!("{who} had lost {names}"))
                .then(broken.within(|names| format!(", and {names} had broken"))),
            (None, Some(broken), _) => broken.within(|names| format!("{who} had seen {names} break")),
            (Some(lost), None, _) if result.is_won_by(side) && has_other_dead => {
                lost.within(|names| format!("{who} had won, but not without losing {names}"))
            }
            (Some(lost), None, _) if result.is_won_by(side) => lost.within(|names| match state.units.len() % 2 {
                0 => format!("{who} had paid for the win with {names}"),
                _ => format!("{who} had won at the cost of {names}"),
            }),
            (Some(lost), None, _) => lost.within(|names| format!("{who} had lost {names}")),
        };
        let opening = if each.is_empty() { "by the end " } else { "" };
        each.push(losses.within(|losses| format!("{opening}{losses}.")));
    }
    each.into_iter().reduce(|all, more| all.within(|all| format!("{all} ")).then(more))
}

/// A unit that is still on the table, but has done nothing since it broke.
fn named_as_broken(chronicle: &Chronicle, unit: &Unit) -> Option<Statement> {
    let is_running =
        |tag: &&Id| unit.in_play() && RUNNING.contains(&tag.as_str()) && chronicle.is_latest_news(unit, tag);
    let tag = unit.tags.iter().find(is_running)?.clone();
    let claim = Claim::Tagged { during: 0..=chronicle.head, unit: unit.id.clone(), tag, on: true };
    Some(Statement::new(Who::new(chronicle, &unit.id).to_string(), [claim]))
}

/// How many of its units each side lost, if any did.
pub(in crate::report) fn tolls(chronicle: &Chronicle) -> Option<Statement> {
    let tolls: Option<Vec<_>> =
        chronicle.end.sides.iter().map(|side| toll(chronicle, &side.id, chronicle.head)).collect();
    let tolls = tolls.filter(|tolls| tolls.iter().any(|own| own.lost > 0) && tolls.iter().all(|own| own.of > 1))?;
    let verb = if chronicle.end.result.is_some() { "lost" } else { "had lost" };
    let each = tolls.iter().enumerate().map(|(place, own)| match place {
        0 => own.in_words(true).within(|lost| format!("{} {verb} {lost}", own.side)),
        _ => own.in_words(own.noun() != tolls[0].noun()).within(|lost| format!("{} {lost}", own.side)),
    });
    Some(Statement::list(each)?.within(|all| format!("{all}.")))
}
