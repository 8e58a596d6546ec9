//! Headings, in the present tense, for what mattered most in an episode.

use super::Who;
use super::effects::Effects;
use super::retell::headline;
use super::standing::scores;
use crate::journal::Number;
use crate::report::chronicle::{Chronicle, Moment, REMOVED, RUNNING};
use crate::report::claim::{Claim, Statement};
use crate::report::marks;
use crate::rules::Value;
use crate::state::UnitKind;

/// The headings that a moment could give its episode, the best first.
pub(in crate::report) fn headings(chronicle: &Chronicle, moment: &Moment, variant: usize) -> Vec<Statement> {
    let mut headings = of_the_record(chronicle, moment);
    let turned = variant.min(headings.len().saturating_sub(1));
    headings.rotate_left(turned);
    let line = moment.line.map(|line| &chronicle.lines[line]);
    if let Some((line, (is_final, text))) = line.and_then(|line| Some((line, headline(chronicle, line)?))) {
        let place = if moment.is(REMOVED) && !is_final { headings.len() } else { 0 };
        headings.insert(place, Statement::new(text, [Claim::Said(*line.entries.start())]));
    }
    headings
}

fn of_the_record(chronicle: &Chronicle, moment: &Moment) -> Vec<Statement> {
    let Some(actor) = moment.actor.as_ref().filter(|_| moment.partners.is_empty()) else { return Vec::new() };
    let (effects, who) = (Effects::of(chronicle, moment, actor), Who::new(chronicle, &actor.id));
    let does = |verb: &str| format!("{who} {}", who.does(verb));
    let target = moment.target.as_ref().filter(|target| target.side != actor.side);
    let other = target.map(|target| Who::new(chronicle, &target.id));
    let (texts, claim) = if let Some(ground) = moment.facts.get("ground").and_then(Value::as_text) {
        let name = marks::verbatim(&chronicle.ground_name(ground));
        let claim = Claim::Held { after: moment.entry, ground: ground.into(), side: actor.side.clone() };
        (
            Vec::from_iter((moment.has("taken") || other.is_some()).then(|| format!("{} {name}", does("take")))),
            Some(claim),
        )
    } else if let Some(fate) = actor.fate.as_deref().filter(|_| moment.is(REMOVED)) {
        let own = match (fate, who.kind()) {
            ("surrendered", _) => Some(does("surrender")),
            ("routed" | "fled", _) => Some(does("flee")),
            ("escaped", _) => Some(does("get away")),
            ("withdrawn" | "exited", _) => Some(does("leave the table")),
            ("sunk", _) | ("shot-down", _) => Some(does("go down")),
            _ if effects.finishing_verb().is_none() => None,
            (_, Some(UnitKind::Person | UnitKind::Creature)) | (_, None) if who.is_one_being() => Some(does("fall")),
            _ => Some(format!("the end of {who}")),
        };
        let killer = other.filter(|_| effects.finishing_verb().is_some());
        let credit = killer.map(|killer| {
            format!(
                "{killer} {} {who}",
                killer.does(if chronicle.is_sole_killer(killer.id, who.id) { "account for" } else { "finish off" })
            )
        });
        let side = who.side().filter(|_| !chronicle.vocabulary.is_benign(fate));
        let loss = side.map(|side| format!("{side} {} {who}", side.does("lose")));
        ([own, credit, loss].into_iter().flatten().collect(), effects.fell())
    } else if actor.gained.iter().any(|tag| RUNNING.contains(&tag.as_str())) && actor.unit.is_some() {
        (vec![does("break")], None)
    } else {
        (Vec::new(), None)
    };
    texts.into_iter().map(|text| Statement::new(text, claim.clone())).collect()
}

/// Headings that will do where nothing was settled.
pub(in crate::report) fn lesser_headings(chronicle: &Chronicle, moment: &Moment) -> Vec<Statement> {
    let Some(actor) = moment.actor.as_ref().filter(|_| moment.partners.is_empty()) else { return Vec::new() };
    let effects = Effects::of(chronicle, moment, actor);
    let who = effects.who;
    let Some(target) = moment.target.as_ref().filter(|target| target.side != actor.side && moment.is_deed()) else {
        return Vec::from_iter(effects.loss().map(|loss| loss.within(|_| format!("trouble for {who}"))));
    };
    let other = Who::new(chronicle, &target.id);
    let is_charge = ["charge", "assault", "storm"].contains(&moment.what.as_str());
    let texts = [
        (moment.is_first_blood && chronicle.gaps.has_all_losses(moment.entry), "first blood".to_owned()),
        (is_charge && target.is_affected(), format!("{who} {}", who.does("go in"))),
        (moment.kind == "fire", format!("{other} under fire")),
        (target.is_affected(), format!("{who} against {other}")),
    ];
    let claim = Claim::Acted { entry: moment.entry, actor: actor.id.clone(), target: Some(target.id.clone()) };
    texts.into_iter().filter(|(fits, _)| *fits).map(|(_, text)| Statement::new(text, [claim.clone()])).collect()
}

/// "Wardens 8, Jackals 6", once anybody has scored.
pub(in crate::report) fn scoreline(chronicle: &Chronicle, after: Number) -> Option<Statement> {
    chronicle.awards.first().filter(|award| award.entry <= after && chronicle.gaps.has_all_points(after))?;
    let (scores, claims) = scores(chronicle, after);
    let each: Vec<String> =
        scores.iter().map(|(side, score)| format!("{} {score}", chronicle.cast.label(side))).collect();
    Some(Statement::new(each.join(", "), claims))
}
