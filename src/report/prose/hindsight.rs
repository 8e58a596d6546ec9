//! Words for what the plan would have a reader recall.

use super::{Clause, Who};
use crate::report::chronicle::{Chronicle, Moment};
use crate::report::claim::{Claim, Statement};
use crate::report::english;
use crate::report::plan::Hindsight;
use crate::text::Id;

/// "his last five hit points", "their last three", "a single wound".
pub(super) fn remnant(who: Who, left: i64) -> String {
    let strength = who.strength(left);
    match (who.its(), strength.contains(' ')) {
        (Some(its), true) if left == 1 => format!("{its} last {}", english::bare(&strength)),
        (Some(its), _) if left > 1 => format!("{its} last {strength}"),
        _ => format!("just {}", who.exactly(left)),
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
                true => "had already accounted for",
                false => "had already finished off",
            };
            let victims = Statement::list(Who::each(chronicle, victims, |victim| Some(killed(victim))))?;
            describe(unit, format!("{} {verb} {}", who(unit).which(), victims.text), victims.claims)
        }
        Hindsight::Avenged { killer, victim } => {
            let claim = Claim::Killed { during: 0..=entry - 1, unit: killer.clone(), victim: victim.clone() };
            let is_open = !clause.is_closed && !clause.is_exclaimed && clause.text.ends_with(&who(killer).to_string());
            if is_open {
                clause.text = format!("{}, {} had brought down {}", clause.text, who(killer).which(), who(victim));
                clause.is_closed = true;
                clause.claims.push(claim);
                return None;
            }
            Some(Statement::new(format!("{} was avenged.", who(victim)), [claim]))
        }
        Hindsight::HadMissed { unit, times } => {
            let claim = Claim::HadMissed { before: entry, unit: unit.clone(), times: *times };
            describe(unit, format!("after missing {}", english::times(*times as i64)), vec![claim])
        }
        Hindsight::Weakened { unit, left } => {
            let claim = Claim::Strength { after: entry, unit: unit.clone(), strength: *left };
            describe(unit, format!("by now down to {}", remnant(who(unit), *left)), vec![claim])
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
        Hindsight::Dwindled { .. } if ["left", "leaving", "down to"].iter().any(|said| clause.text.contains(said)) => {
            None
        }
        Hindsight::Dwindled { unit, left, start } => {
            let who = who(unit);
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
                    format!("leaving just {}", english::number(*left)),
                ];
                let claims = claims.into_iter().take(2 - variant % 2);
                (clause.text, clause.is_closed) = (format!("{}, {}", clause.text, standing[variant % 2]), true);
                clause.claims.extend(claims);
                return None;
            }
            Some(Statement::new(format!("{who} {} down to {}.", who.was(), remnant(who, *left)), claims))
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
