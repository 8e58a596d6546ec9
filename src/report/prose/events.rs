//! Any one moment as clauses: a deed, a test, a card, an arrival, a loss, ground changing hands.

use super::deeds::{actors, deed, destination};
use super::effects::Effects;
use super::{Clause, Tone, Who};
use crate::event::{FAILED, PASSED, Rolled};
use crate::lexicon::Form;
use crate::report::chronicle::{
    ACTIVE, CARD, CHANGED, Chronicle, DECIDED, HELD, Moment, Origin, REMOVED, ROLL, Role, SCORED, TRACK, Word,
};
use crate::report::claim::{Claim, Statement};
use crate::report::{english, marks};
use crate::rules::Value;

/// What rolls are for when they only settle an attack, whose outcome is told without them.
const ATTACK_DICE: &str = "roll reroll hit hits attack fire firing shooting wound wounds damage save saves melee";

/// Whether wardiary has anything to say of a moment.
pub(in crate::report) fn is_tellable(chronicle: &Chronicle, index: usize) -> bool {
    let moment = &chronicle.moments[index];
    let is_slight = moment.origin != Origin::Acted && !moment.is(SCORED) && moment.line.is_none();
    !is_slight || !clauses(chronicle, index, 0).is_empty()
}

/// A clause for what a moment did to somebody, such as "the Lynx knocked out the Stuart".
pub(in crate::report) fn gist(chronicle: &Chronicle, index: usize) -> Option<String> {
    let moment = &chronicle.moments[index];
    let effects = Effects::of(chronicle, moment, moment.roles().filter(|role| role.is_affected()).last()?);
    let culprit = if moment.origin == Origin::Plain { moment.target.as_ref() } else { moment.actor.as_ref() };
    let culprit =
        culprit.filter(|own| own.side != effects.role.side && own.unit.is_some() && moment.partners.is_empty());
    let told = effects.all()?.text;
    Some(match culprit.map(|own| Who::new(chronicle, &own.id)) {
        Some(culprit) if effects.finishing_verb().is_some() => format!("{} {told} by {culprit}", effects.who),
        _ => format!("{} {told}", effects.who),
    })
}

/// `variant` chooses among equal wordings.
pub(in crate::report) fn clauses(chronicle: &Chronicle, index: usize, variant: usize) -> Vec<Clause> {
    let moment = &chronicle.moments[index];
    let text = |fact| moment.facts.get(fact).and_then(Value::as_text).filter(|text| !text.is_empty());
    let who = moment.actor.as_ref().map(|actor| Who::new(chronicle, &actor.id));
    let arrival = |words: &str| {
        let (who, during) = (who?, chronicle.passages[moment.passage].entries.clone());
        Some(Statement::new(format!("{who} {words}"), [Claim::Arrived { during, unit: who.id.clone() }]))
    };
    let statement = match (moment.origin, moment.what.as_str()) {
        (Origin::Acted, _) => return deed(chronicle, moment, variant),
        (Origin::Happened, _) | (_, CHANGED | REMOVED) => {
            let roles = moment.actor.iter().chain(moment.target.iter().filter(|_| moment.origin == Origin::Happened));
            let mut clauses: Vec<Clause> = roles.filter_map(|role| befell(chronicle, moment, role)).collect();
            clauses.last_mut().into_iter().for_each(|last| last.afterthought = text("remark").map(str::to_owned));
            return clauses;
        }
        (_, ROLL | CARD) if leads_to_a_beat(chronicle, index) => None,
        (_, ROLL) => moment.rolls.last().and_then(|roll| rolled(chronicle, moment, roll)),
        (_, CARD) => text("name").map(|name| {
            let (deck, name) = (english::words(text("deck").unwrap_or_default()), marks::verbatim(name));
            let whose = who.map(|who| format!(" for {who}")).unwrap_or_default();
            Statement::new(format!("the {deck} deck turned up “{name}”{whose}"), [])
        }),
        (_, "unit_added") => arrival("arrived"),
        (_, "unit_revealed") => arrival(&format!("{} revealed", who.map_or("was", Who::was))),
        (_, "unit_returned") => arrival("came back into the fight"),
        (_, TRACK) => counted(moment),
        (_, DECIDED) => text("text").map(|text| decided(who, text)),
        (_, HELD) => text("ground").and_then(|ground| held(chronicle, moment, ground)),
        (_, ACTIVE) => {
            who.filter(|_| moment.has("goes_first")).map(|who| Statement::new(format!("{who} went first"), []))
        }
        _ => None,
    };
    let afterthought = text("remark").map(str::to_owned);
    let is_aside = !moment.is(ROLL) || !moment.roles().any(|role| role.unit.is_some());
    let clause = statement.map(|statement| Clause::of(std::slice::from_ref(moment), statement));
    let tone = if is_aside { Tone::Manoeuvre } else { Tone::Consequence };
    clause.map(|clause| Clause { afterthought, tone, ..clause }).into_iter().collect()
}

/// A referee's roll is told by the beat that it leads to.
fn leads_to_a_beat(chronicle: &Chronicle, index: usize) -> bool {
    let moment = &chronicle.moments[index];
    let later = &chronicle.moments[index + 1..chronicle.passages[moment.passage].moments.end];
    let is_retreat = later.first().is_some_and(|next| next.kind == "retreat");
    later.iter().any(|own| own.origin != Origin::Plain) && !is_retreat && !moment.roles().any(Role::is_affected)
}

fn befell(chronicle: &Chronicle, moment: &Moment, role: &Role) -> Option<Clause> {
    let effects = Effects::of(chronicle, moment, role);
    let who = effects.who;
    let moved = || destination(chronicle, role).map(|to| Statement::new(format!("moved to {to}"), []));
    let told = effects.all().or_else(|| moved().filter(|_| moment.is(CHANGED)))?;
    let cause = moment.facts.get("cause").and_then(Value::as_text).filter(|_| moment.what == crate::event::BEFELL);
    let culprit = moment.target.as_ref().filter(|own| moment.origin == Origin::Plain && own.side != role.side);
    let culprit = culprit.map(|own| Who::new(chronicle, &own.id).to_string());
    let is_bare_loss = role.lost > 0 && effects.besides_loss().is_empty();
    let credit = match cause.filter(|cause| !cause.is_empty()).map(marks::verbatim).or(culprit) {
        Some(source) if is_bare_loss => {
            format!(" {} {source}", if told.text.starts_with("took") { "from" } else { "to" })
        }
        Some(source) if effects.finishing_verb().is_some() => format!(" by {source}"),
        Some(source) if cause.is_some() => format!(" because of {source}"),
        _ => String::new(),
    };
    let clause = Clause::of(std::slice::from_ref(moment), told.within(|told| format!("{who} {told}{credit}")));
    Some(Clause { actor: Some(role.id.clone()), ..clause })
}

fn rolled(chronicle: &Chronicle, moment: &Moment, roll: &Rolled) -> Option<Statement> {
    let during = chronicle.passages[moment.passage].entries.clone();
    let actor = moment.actor.as_ref().map(|actor| Effects::of(chronicle, moment, actor));
    let (names, key) = (actors(chronicle, moment), marks::unmarked(&english::words(&roll.key)));
    let effects = actor.as_ref().and_then(Effects::all);
    let is_attack_dice = Word::new(key.trim_start_matches("to ")).is_among(ATTACK_DICE);
    let told = match (roll.outcome.as_deref(), &actor) {
        (Some(outcome @ (PASSED | FAILED)), Some(actor)) if !is_attack_dice || effects.is_some() => {
            let name = chronicle.roll_name(roll);
            let its = if moment.partners.is_empty() { actor.who.its() } else { Some("their") };
            let name = its.map_or_else(|| english::with_article(&name), |its| format!("{its} {name}"));
            let again = if moment.has("rerolled") { " on a re-roll" } else { "" };
            Statement::new(format!("{outcome} {name}{again}"), [Claim::Tested { during, passed: outcome == PASSED }])
        }
        (Some(PASSED | FAILED), _) => return None,
        (Some(outcome), _) => {
            let row = marks::verbatim(roll.cell.as_ref().and_then(Value::as_text).unwrap_or(outcome));
            match actor {
                Some(_) => Statement::new(format!("got “{row}” on the {key} table"), []),
                None => return Some(Statement::new(format!("the {key} table gave “{row}”"), [])),
            }
        }
        (None, Some(_)) if !is_attack_dice => {
            Statement::new(format!("rolled {} for {key}", english::with_article(&roll.total?.to_string())), [])
        }
        (None, _) => return effects.map(|effects| effects.within(|effects| format!("{names} {effects}"))),
    };
    Statement::list([told].into_iter().chain(effects)).map(|told| told.within(|told| format!("{names} {told}")))
}

fn counted(moment: &Moment) -> Option<Statement> {
    let [from, to] = ["from", "to"].map(|fact| moment.facts.get(fact).and_then(Value::as_number));
    let noun = marks::verbatim(moment.facts.get("noun")?.as_text()?);
    let way = if to > from { "rose" } else { "fell" };
    (from != to && !moment.has("is_score")).then_some(Statement::new(format!("the {noun} count {way} to {}", to?), []))
}

fn decided(who: Option<Who>, text: &str) -> Statement {
    let text = text.trim_end_matches('.');
    let plan = english::uncapitalised(text.strip_prefix("to ").unwrap_or(text));
    let first = Word::new(plan.split(' ').next().unwrap_or_default());
    let has_object = plan.split(' ').nth(1).is_some_and(|next| Word::new(next).is_determiner());
    let is_order = english::is_order(&plan) || first.is_verb(Form::Base) && (has_object || !first.has_class(|_| true));
    let said = marks::verbatim(if is_order { &plan } else { text });
    let text = match who {
        Some(who) if is_order => format!("{who} decided to {said}"),
        Some(who) => format!("{who} came to a decision: {said}"),
        None if is_order => format!("the plan now was to {said}"),
        None => format!("the plan now was this: {said}"),
    };
    Statement::new(text, [])
}

fn held(chronicle: &Chronicle, moment: &Moment, ground: &str) -> Option<Statement> {
    let name = marks::verbatim(&chronicle.ground_name(ground));
    let (holders, loser) = (actors(chronicle, moment), moment.target.as_ref().map(|own| Who::new(chronicle, &own.id)));
    let text = match loser {
        Some(loser) if moment.actor.is_none() => format!("{loser} lost control of {name}"),
        None if moment.actor.is_none() => format!("nobody held {name}"),
        _ if moment.has("kept") => format!("{holders} still held {name}"),
        _ if moment.has("retaken") => format!("{holders} took back {name}"),
        Some(loser) => format!("{holders} took {name} from {loser}"),
        None if moment.has("taken") => format!("{holders} took {name}"),
        // With no earlier holder on record, it may have been theirs all along.
        None => format!("{holders} held {name}"),
    };
    Some(Statement::new(
        text,
        [Claim::Held { after: moment.entry, ground: ground.into(), side: moment.side().cloned() }],
    ))
}
