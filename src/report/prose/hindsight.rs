//! Words for what the plan would have a reader recall.

use super::{Clause, Who};
use crate::report::chronicle::{Chronicle, Moment};
use crate::report::claim::{Claim, Statement};
use crate::report::english;
use crate::report::plan::{Hindsight, SetPiece};
use crate::text::{self, Id};

/// "five men of twelve", "three hit points of eight".
pub(super) fn remnant(who: Who, left: i64, start: i64) -> String {
    let whole = who.strength(start);
    match who.its() {
        Some(its) if whole.contains(' ') => format!("{} of {its} {whole}", english::number(left)),
        Some(its) => format!("{} of {its} original {whole}", english::number(left)),
        None => format!("{} out of {whole}", english::number(left)),
    }
}

/// Weaves a reminder into a clause, or else returns a sentence to follow it.
pub(in crate::report) fn with_hindsight(
    clause: &mut Clause,
    hindsight: &Hindsight,
    moment: &Moment,
    chronicle: &Chronicle,
    variant: usize,
) -> Option<Statement> {
    let (who, entry) = (|id| Who::new(chronicle, id), moment.entry);
    let after = *chronicle.passages[moment.passage].entries.end();
    let mut describe = |unit: &Id, words: String, claims: Vec<Claim>| {
        let name = Who::new(chronicle, unit);
        let did = clause.text.strip_prefix(&format!("{name} ")).filter(|did| !did.starts_with("and "))?;
        (clause.text, clause.is_closed) = (format!("{name}, {words}, {did}"), true);
        clause.claims.extend(claims);
        None
    };
    match hindsight {
        Hindsight::HadKilled { unit, victims } => {
            let killed =
                |victim: &Id| Claim::Killed { during: 0..=entry - 1, unit: unit.clone(), victim: victim.clone() };
            let verb = match victims.iter().all(|victim| chronicle.is_sole_killer(unit, victim)) {
                true => ["had already accounted for", "had already dealt with"][variant % 2],
                false => "had already finished off",
            };
            let words = format!("{} {verb} {}", who(unit).which(), text::list(victims.iter().map(who), "and"));
            describe(unit, words, victims.iter().map(killed).collect())
        }
        Hindsight::Avenged { killer, victim } => {
            let claim = Claim::Killed { during: 0..=entry - 1, unit: killer.clone(), victim: victim.clone() };
            let (victim, was) = (who(victim), who(victim).was());
            Some(Statement::new(
                [format!("{victim} {was} avenged."), format!("that was some revenge for {victim}.")][variant % 2]
                    .clone(),
                [claim],
            ))
        }
        Hindsight::HadMissed { unit, times } => {
            let claim = Claim::HadMissed { before: entry, unit: unit.clone(), times: *times };
            describe(unit, format!("after missing {}", english::times(*times as i64)), vec![claim])
        }
        Hindsight::Weakened { unit, left } => {
            let claim = Claim::Strength { after: entry, unit: unit.clone(), strength: *left };
            describe(unit, format!("by now down to {}", who(unit).exactly(*left)), vec![claim])
        }
        Hindsight::FirstBlood { .. } if clause.is_closed => None,
        Hindsight::FirstBlood { side } => {
            let texts = [
                format!("first blood went to {} when {}", who(side), clause.text),
                format!("{} drew first blood when {}", who(side), clause.text),
            ];
            (clause.text, clause.is_closed) = (texts[variant % 2].clone(), true);
            clause.claims.push(Claim::FirstBlood(entry));
            None
        }
        Hindsight::Halved { .. } if ["left", "leaving", "down to"].iter().any(|said| clause.text.contains(said)) => {
            None
        }
        Hindsight::Halved { unit, left, start } => {
            let (who, remnant) = (who(unit), remnant(who(unit), *left, *start));
            let texts = [
                format!("that left {who} with {remnant}."),
                format!("{who} {} down to {remnant}.", who.was()),
                format!("{who} had {remnant} left."),
            ];
            let now = Claim::Strength {
                after: if moment.line.is_some() { entry } else { after },
                unit: unit.clone(),
                strength: *left,
            };
            let claims = [now, Claim::Began { unit: unit.clone(), strength: *start }];
            let is_open = !clause.is_closed
                && !clause.is_exclaimed
                && clause.afterthought.is_none()
                && !clause.text.contains(',');
            if is_open && moment.line.is_some() && who.counts_heads() && moment.actors().all(|actor| actor.lost == 0) {
                let standing = [
                    format!("leaving {} of the original {}", english::number(*left), english::number(*start)),
                    format!("which left only {}", english::number(*left)),
                ];
                let claims = claims.into_iter().take(2 - variant % 2);
                (clause.text, clause.is_closed) = (format!("{}, {}", clause.text, standing[variant % 2]), true);
                clause.claims.extend(claims);
                return None;
            }
            Some(Statement::new(texts[variant % 3].clone(), claims))
        }
        Hindsight::Spent { unit } => {
            let text = match who(unit).counts_heads() {
                true => format!("that was the last of {}.", who(unit)),
                false => format!("that put {} out of the fight.", who(unit)),
            };
            Some(Statement::new(text, [Claim::Strength { after: entry, unit: unit.clone(), strength: 0 }]))
        }
        Hindsight::Dice { hits, dice } => {
            let text = format!(
                "{} of the {} hit.",
                if *hits == 0 { "none".into() } else { english::number(*hits) },
                english::count(*dice, "die", "dice")
            );
            (*dice > 1)
                .then(|| Statement::new(text, [Claim::Hits { entry, hits: *hits }, Claim::Dice { entry, dice: *dice }]))
        }
    }
}

/// How the two stood as their fight began, if both have a strength that is known.
pub(in crate::report) fn opening_of_set_piece(fight: &SetPiece, chronicle: &Chronicle) -> Option<Statement> {
    let first = &chronicle.moments[fight.moments.start];
    let stood = |id: &Id| {
        let (role, who) = (first.role(id)?, Who::new(chronicle, id));
        let stat = who.strength_stat().filter(|_| chronicle.gaps.has_counted(id, first.entry))?;
        let strength = role.unit.as_ref()?.stat(stat).saturating_add(role.lost).saturating_sub(role.recovered);
        Some(Statement::new(
            who.exactly(strength),
            [Claim::Strength { after: first.entry - 1, unit: id.clone(), strength }],
        ))
    };
    let [a, b] = fight.units.each_ref().map(|id| Who::new(chronicle, id));
    let (own, other) = (stood(a.id)?, stood(b.id).filter(|_| a.strength_stat() == b.strength_stat())?);
    let other = other.within(|other| other.split(' ').next().unwrap_or(other).to_owned());
    let own = own.within(|own| if own.contains(' ') { format!("with {own}") } else { format!("{own} strong") });
    let began = if first.kind == "melee" { "went in" } else { "began the fight" };
    Some(
        own.within(|own| format!("{a} {began} {own}, against {} ", b.owning()))
            .then(other)
            .within(|all| format!("{all}.")),
    )
}
