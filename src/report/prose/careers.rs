//! Who has the credit, and what became of them.

use super::Who;
use super::effects::Effects;
use crate::lexicon::{Form, lexicon};
use crate::report::chronicle::{Chronicle, Moment, REMOVED, Role};
use crate::report::claim::{Claim, Statement};
use crate::report::marks;
use crate::report::plan::{Climax, Plan, Turning};
use crate::rules::Value;
use crate::text::Id;

/// The winner's best unit, whoever had the last word, and the best of their enemies, as far as each did enough.
pub(in crate::report) fn careers(chronicle: &Chronicle, plan: &Plan, variant: usize) -> Vec<Statement> {
    let state = &chronicle.end;
    let result = state.result.as_ref().filter(|result| result.winner.is_some());
    let has_won = |id: &Id| result.zip(state.side_of(id)).map(|(result, side)| result.is_won_by(side));
    // Where ground decided it, no blow did.
    let is_last = |climax: &&Climax| {
        !chronicle.moments[climax.moment + 1..].iter().flat_map(Moment::roles).any(Role::is_affected)
            && !matches!(plan.turning, Some(Turning::Ground { .. }))
            && !plan.followed.is_empty()
    };
    let last_word = plan.climax.as_ref().filter(is_last).map(|climax| &climax.victor);
    let mut leads: Vec<&Id> = plan.followed.iter().take(2).collect();
    leads.extend(last_word.filter(|victor| !plan.followed.iter().take(2).any(|own| own == *victor)));
    leads.sort_by_key(|id| has_won(id) != Some(true));
    let mut told = Vec::new();
    for id in leads {
        let (who, (count, deeds)) = (Who::new(chronicle, id), deeds(chronicle, plan.turning.as_ref(), id));
        let is_hero = has_won(id) == Some(true) && plan.followed.first() == Some(id);
        let is_last_word = last_word == Some(id);
        // One deed has been told already, and is recalled only if the game came down to it.
        let is_worth_it =
            count > 1 || is_last_word || is_hero && plan.turning.is_none() && exit(chronicle, id).is_none();
        let Some(deeds) = deeds.filter(|_| is_worth_it) else { continue };
        let fate = fate(chronicle, id, is_hero);
        let (named, honours) = (who.owned(), ["the honours went to", "the day belonged to"][variant % 2]);
        let deeds = deeds.within(|deeds| match has_won(id) {
            _ if is_hero && count > 1 => format!("{honours} {named}, {} {deeds}", who.which()),
            Some(true) if is_last_word && count == 1 => {
                format!("the last word went to {named}, {} {deeds}", who.which())
            }
            Some(false) => format!("on the losing side, {named} {deeds}"),
            _ => format!("{named} {deeds}"),
        });
        told.push(fate.into_iter().fold(deeds, Statement::then).within(|all| format!("{all}.")));
    }
    told
}

/// The ground that a unit took and the enemies that it beat, and how many of those there are.
fn deeds(chronicle: &Chronicle, turning: Option<&Turning>, id: &Id) -> (usize, Option<Statement>) {
    let kills = chronicle.accounts.get(id).map_or(&[][..], |account| &account.kills);
    let mut beaten: Vec<((String, &str), Vec<&Id>)> = Vec::new();
    for victim in kills.iter().filter(|victim| chronicle.has_beaten(id, victim)) {
        let verb = beating(chronicle, id, victim);
        match beaten.iter_mut().find(|(own, _)| *own == verb) {
            Some((_, victims)) => victims.push(victim),
            None => beaten.push((verb, vec![victim])),
        }
    }
    let ground = ground_taken(chronicle, turning, id);
    let count = beaten.iter().map(|(_, victims)| victims.len()).sum::<usize>() + ground.iter().count();
    let killed =
        |victim: &Id| Some(Claim::Killed { during: 0..=chronicle.head, unit: id.clone(), victim: victim.clone() });
    let beaten = beaten.into_iter().filter_map(|((verb, rest), victims)| {
        Some(Statement::list(Who::each(chronicle, victims, killed))?.within(|names| format!("{verb} {names}{rest}")))
    });
    (count, Statement::list(ground.into_iter().chain(beaten)))
}

/// The words before a victim's name, and after it.
fn beating(chronicle: &Chronicle, victor: &Id, victim: &Id) -> (String, &'static str) {
    let exit = exit(chronicle, victim);
    let own_verb = || {
        let (verb, rest) = exit.as_ref()?.1.finishing_verb().filter(|(_, rest)| rest.is_empty())?;
        Some((lexicon().conjugate(verb, Form::Past)?, rest))
    };
    match chronicle.end.unit(victim).and_then(|unit| unit.fate.as_deref()) {
        Some("surrendered") => ("forced".to_owned(), " to surrender"),
        Some("captured") => ("captured".to_owned(), ""),
        Some("fled" | "routed") => ("put".to_owned(), " to flight"),
        _ if !chronicle.is_sole_killer(victor, victim) => ("finished off".to_owned(), ""),
        _ => own_verb().unwrap_or(("accounted for".to_owned(), "")),
    }
}

fn ground_taken(chronicle: &Chronicle, turning: Option<&Turning>, id: &Id) -> Option<Statement> {
    let told = if let Some(Turning::Ground { ground, .. }) = turning { Some(ground.as_str()) } else { None };
    let side = chronicle.end.side_of(id);
    let is_taking = |own: &&Moment| own.takes_ground() && own.has("taken") && own.actors().any(|own| own.id == *id);
    chronicle.career_of(id).filter(is_taking).rev().find_map(|moment| {
        let ground = moment.facts.get("ground").and_then(Value::as_text).filter(|ground| chronicle.is_place(ground))?;
        // Ground that was lost again is no achievement, and the turning point has been told.
        chronicle.end.ground(ground).filter(|(_, holder)| *holder == side && told != Some(ground))?;
        let claim = Claim::Held { after: moment.entry, ground: ground.into(), side: side.cloned() };
        Some(Statement::new(format!("took {}", marks::verbatim(&chronicle.ground_name(ground))), [claim]))
    })
}

/// The moment at which a unit left play for good.
fn exit<'a>(chronicle: &'a Chronicle, id: &Id) -> Option<(&'a Moment, Effects<'a>)> {
    chronicle.end.unit(id).filter(|unit| !unit.in_play())?;
    let exit = chronicle.career_of(id).rfind(|own| own.is(REMOVED) && own.actors().any(|own| own.id == *id))?;
    Some((exit, Effects::of(chronicle, exit, exit.actor.as_ref()?)))
}

/// Words to follow a unit's deeds with what became of it, if that is worth saying: it fell, or nearly did, or was attacked in vain.
fn fate(chronicle: &Chronicle, id: &Id, is_hero: bool) -> Option<Statement> {
    let (who, account, unit) = (Who::new(chronicle, id), chronicle.accounts.get(id)?, chronicle.end.unit(id)?);
    if let Some((exit, effects)) = exit(chronicle, id) {
        let when = if exit.turn > 0 { format!(" in {}", chronicle.turn_in_words(exit.turn)) } else { String::new() };
        let joint = if chronicle.is_lost(unit) { "but" } else { "and" };
        let fate = effects.fate()?.within(|fate| format!(", {joint} {fate}{when}"));
        return Some(fate.claiming([Claim::InTurn(exit.entry, exit.turn)]));
    }
    if !chronicle.gaps.has_counted(id, chronicle.head) || chronicle.end.result.is_none() || !unit.tags.is_empty() {
        return None;
    }
    let (after, left) = (chronicle.head, account.strength.as_ref().map(|stat| unit.stat(stat)));
    if let Some((left, _)) =
        left.zip(account.start()).filter(|(left, start)| *left > 0 && left.saturating_mul(3) <= *start)
    {
        let claim = Claim::Strength { after, unit: id.clone(), strength: left };
        return Some(Statement::new(format!(", surviving with just {} left", who.exactly(left)), [claim]));
    }
    let is_untouched = chronicle.career_of(id).all(|own| own.role(id).is_none_or(|role| !role.is_affected()));
    let claims = [
        Claim::InPlay { after, unit: id.clone() },
        Claim::Unharmed { during: chronicle.deployed + 1..=after, unit: id.clone() },
    ];
    let was_attacked = chronicle.career_of(id).any(|own| {
        own.is_deed() && own.side() != unit.side.as_ref() && own.target.as_ref().is_some_and(|own| own.id == *id)
    });
    (is_hero && was_attacked && account.lost == 0 && is_untouched)
        .then(|| Statement::new(", without taking a scratch", claims))
}
