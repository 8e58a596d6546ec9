//! An action and what came of it, worded from the record.

use super::effects::Effects;
use super::{Clause, Who};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::report::chronicle::{Chronicle, Moment, Role, Word};
use crate::report::claim::{Claim, Statement};
use crate::report::{english, marks};
use crate::rules::{Place, Value};
use crate::state::UnitKind;
use crate::text;

/// Attacks that are made whether or not they land, unlike a stab or a bombing.
const ATTEMPTS: &str = "attack assault charge fight engage ambush storm rush";

struct Deed<'a> {
    chronicle: &'a Chronicle,
    moment: &'a Moment,
    /// Chooses among equal wordings.
    variant: usize,
    /// The verb as it is listed, such as "fall back".
    lemma: String,
}

pub(super) fn deed(chronicle: &Chronicle, moment: &Moment, variant: usize) -> Vec<Clause> {
    let typed = english::words(&moment.what);
    let lemma = lexicon().verbs(&typed).next().filter(|_| lexicon().conjugate(&typed, Form::Past).is_none());
    let lemma = lemma.map_or(typed, |(verb, _)| verb.lemma.clone());
    Deed { chronicle, moment, variant, lemma }.clauses()
}

/// "A and B".
pub(super) fn actors(chronicle: &Chronicle, moment: &Moment) -> String {
    let each = Who::each(chronicle, moment.actors().map(|role| &role.id), |_| None);
    text::list(each.into_iter().map(|own| own.text), "and")
}

/// Where a moment left a unit, if it moved to somewhere with a name.
pub(super) fn destination(chronicle: &Chronicle, role: &Role) -> Option<String> {
    let to = chronicle.place_name(role.unit.as_ref()?.place.as_ref().filter(|_| role.moved)?)?;
    let from = role.from.as_ref().and_then(|from| chronicle.place_name(from));
    Some(to).filter(|to| Some(to) != from.as_ref()).map(|to| marks::verbatim(&to))
}

/// "the farm" and "Santa Rosa Farm" end alike.
fn names_the_same(remark: &str, place: &str) -> bool {
    let last_word =
        |text: &str| text.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).map(str::to_lowercase);
    last_word(remark) == last_word(place)
}

impl<'a> Deed<'a> {
    fn effects(&self, role: &'a Role) -> Effects<'a> {
        Effects::of(self.chronicle, self.moment, role)
    }

    fn clauses(&self) -> Vec<Clause> {
        let moment = self.moment;
        let Some(actor) = &moment.actor else { return Vec::new() };
        let target = moment.target.as_ref().filter(|target| target.id != actor.id);
        let (act, afterthought) = self.act(target);
        let claims = moment.actors().map(|own| Claim::Acted {
            entry: moment.entry,
            actor: own.id.clone(),
            target: target.map(|target| target.id.clone()),
        });
        let act = Statement::new(act, claims);
        let (told, of_target) = match target.map(|target| self.effects(target)) {
            Some(target) => match self.against(act, &target) {
                (told, Some(effects)) if told.text.ends_with(&target.who.to_string()) => {
                    (told.then(effects.within(|effects| format!(", {} {effects}", target.who.which()))), None)
                }
                other => other,
            },
            None if moment.is_miss() => (act.within(|act| format!("{act} and missed")).claiming(self.hits()), None),
            None => (act, None),
        };
        let clause = |statement| Clause::of(std::slice::from_ref(moment), statement);
        let mut clauses = vec![Clause {
            afterthought,
            ..clause(told.within(|told| format!("{} {told}", actors(self.chronicle, moment))))
        }];
        let (own, past) = (self.effects(actor), self.past());
        // "Rallied and was no longer pinned" and "routed and was routed" say it twice.
        let is_said = |effects: &Statement| {
            let is_cure = moment.kind == "help" && target.is_none() && !actor.shed.is_empty();
            effects.claims.len() == 1 && (is_cure || effects.text.contains(past.as_str()))
        };
        let of_actor = own.all().filter(|effects| !is_said(effects)).map(|effects| (own.who, effects));
        let of_target = of_target.zip(target).map(|(effects, target)| (self.effects(target).who, effects));
        for (who, effects) in of_target.into_iter().chain(of_actor) {
            let statement = effects.within(|effects| format!("{who} {effects}"));
            let (tone, actor) = (super::Tone::Consequence, Some(who.id.clone()));
            clauses.push(Clause { tone, actor, target: None, ..clause(statement) });
        }
        clauses
    }

    fn is_kind(&self, wanted: impl Fn(VerbKind) -> bool) -> bool {
        lexicon().verbs(&self.lemma).any(|(verb, _)| wanted(verb.kind))
    }

    fn hits(&self) -> Option<Claim> {
        Some(Claim::Hits { entry: self.moment.entry, hits: self.moment.facts.get("hits")?.as_number()? })
    }

    /// The verb in the past. One that nobody knows is quoted, since its forms could only be guessed.
    fn past(&self) -> String {
        let is_several =
            self.moment.actors().count() > 1 || self.moment.actors().any(|own| self.effects(own).who.is_plural());
        match lexicon().conjugate(&self.lemma, Form::Past) {
            Some(past) if is_several && self.lemma.split(' ').next() == Some("be") => past.replacen("was", "were", 1),
            Some(past) => past,
            None if self.chronicle.is_refereed => english::past(&self.lemma),
            None => format!("used “{}”", marks::verbatim(&self.lemma)),
        }
    }

    /// The phrases' own words for this verb, if they have any that suit the unit.
    fn listed(&self, has_target: bool) -> Option<String> {
        let verb = self.chronicle.vocabulary.verb(&self.moment.what)?;
        let kind = self.effects(self.moment.actor.as_ref()?).who.kind();
        let is_shot = verb.kind == "other" && self.is_kind(|kind| kind == VerbKind::Shoot);
        if is_shot && (self.moment.is_miss() || self.moment.target.as_ref().is_some_and(Role::is_affected)) {
            return Some("fired on".to_owned()).filter(|_| has_target);
        }
        let is_afloat =
            matches!(kind, Some(UnitKind::Ship | UnitKind::Aircraft)) && ["retreat", "hold"].contains(&&*verb.kind);
        let forms = if has_target { &verb.at.0 } else { &verb.did.0 };
        forms.get(self.variant % forms.len().max(1)).filter(|_| !is_afloat).cloned()
    }

    /// The verb with its target and place; and the player's remark, unless it found a place among them.
    fn act(&self, target: Option<&'a Role>) -> (String, Option<String>) {
        let moment = self.moment;
        let remark = moment.facts.get("remark").and_then(Value::as_text).filter(|remark| !remark.is_empty());
        let first = Word::new(remark.and_then(|remark| remark.split(' ').next()).unwrap_or_default());
        let is_adverbial = first.is_preposition() || first.is(Class::Particle) || first.is(Class::Adverb);
        let is_spoken =
            moment.facts.get("spoken").is_some() && !first.is_verb(Form::Present) && !first.is_among("no nothing");
        let is_aimed = self.is_kind(|kind| kind.is_attack() || kind == VerbKind::Move);
        let is_object = !is_adverbial && (is_spoken || first.is_among("the") || first.is_determiner() && !is_aimed);
        let preposition = lexicon().preposition(&self.lemma);
        let is_missile =
            preposition.is_some() && !is_adverbial && (is_spoken || first.is_capital()) && !self.lemma.contains(' ');
        let named = moment.facts.get("to").and_then(Value::as_text).map(|to| Place::Named(to.into()));
        let place = named.and_then(|to| self.chronicle.place_name(&to)).map(|to| marks::verbatim(&to));
        let place = moment.actor.as_ref().and_then(|actor| destination(self.chronicle, actor)).or(place);
        // "Stormed the farm" says where they went.
        let is_said =
            |place: &String| is_object && target.is_none() && names_the_same(remark.unwrap_or_default(), place);
        let place = place.filter(|place| !is_said(place));
        let place = place.map(|place| format!(" to {place}")).or_else(|| self.heading()).unwrap_or_default();
        let said = remark.map(marks::verbatim).unwrap_or_default();
        let (text, is_placed) = match target.map(|target| self.effects(target).who) {
            None if is_adverbial || is_object => (format!("{} {said}{place}", self.past()), true),
            None => (
                format!("{}{place}", self.listed(false).filter(|_| place.is_empty()).unwrap_or_else(|| self.past())),
                false,
            ),
            Some(who) if is_missile => {
                let preposition = if self.lemma == "cast" { "on" } else { "at" };
                (format!("{} {said} {preposition} {who}", self.past()), true)
            }
            Some(who) if first.is_preposition() => (format!("{} {who} {said}", self.aimed()), true),
            Some(who) => (format!("{} {who}", self.aimed()), false),
        };
        (text, remark.filter(|_| !is_placed).map(str::to_owned))
    }

    /// Which way a counter was dragged, where the record says no more than that it moved.
    fn heading(&self) -> Option<String> {
        let is_bare = self.lemma == "move" && !self.chronicle.is_refereed && !self.moment.has("remark");
        let actor = self.moment.actor.as_ref().filter(|actor| is_bare && actor.moved)?;
        let heading = self.chronicle.heading(actor.from.as_ref()?.point()?, actor.unit.as_ref()?.point()?)?;
        Some(format!(" {heading}"))
    }

    /// The words before a target. "Torpedoed" would say that it hit.
    fn aimed(&self) -> String {
        let is_known = lexicon().conjugate(&self.lemma, Form::Past).is_some() || self.chronicle.is_refereed;
        let preposition = lexicon().preposition(&self.lemma).or((!is_known).then_some("on"));
        let aimed = self.listed(true).unwrap_or_else(|| match (&*self.lemma, preposition) {
            ("disembark", _) => format!("{} from", self.past()),
            (_, Some(preposition)) => format!("{} {preposition}", self.past()),
            (_, None) => self.past(),
        });
        let is_attempt = aimed.ends_with(" at") || aimed.ends_with(" on") || Word::new(&self.lemma).is_among(ATTEMPTS);
        if self.moment.is_miss() && !is_attempt { format!("tried to {}", self.lemma) } else { aimed }
    }

    /// The act with what it did to its target; and whatever of that needs a clause of its own.
    fn against(&self, act: Statement, target: &Effects) -> (Statement, Option<Statement>) {
        let (who, moment) = (target.who, self.moment);
        let ends_with_it = act.text.ends_with(&who.to_string());
        let them = who.them().filter(|_| {
            moment.actors().all(|actor| self.effects(actor).who.them() != who.them() || who.is_plural()) || ends_with_it
        });
        let hits = moment.facts.get("hits").and_then(Value::as_number);
        if let Some((verb, rest)) = target.finishing_verb() {
            let fell = target.fell();
            let finished = |whom: &str| {
                let past = lexicon().conjugate(verb, Form::Past).unwrap_or_default();
                match past.split_once(' ').filter(|_| them == Some(whom)) {
                    Some((head, particle)) => format!("{head} {whom} {particle}"),
                    None => format!("{past} {whom}{rest}"),
                }
            };
            let says_it = self.is_kind(|kind| kind == VerbKind::Kill) && !self.is_kind(VerbKind::is_attack);
            return match them {
                _ if says_it => (act.claiming(fell), None),
                _ if ends_with_it && (self.lemma == "attack" || them.is_none() && moment.kind == "melee") => {
                    (act.within(|_| finished(&who.to_string())).claiming(fell), None)
                }
                Some(them) => (act.within(|act| format!("{act} and {}", finished(them))).claiming(fell), None),
                None => (act, target.all()),
            };
        }
        if !target.role.is_affected() {
            let told = match hits {
                Some(0) => act.within(|act| format!("{act} and missed")),
                Some(_) if self.is_kind(|kind| kind == VerbKind::Hit) => return (act, target.all()),
                Some(hits) => act.within(|act| format!("{act} and scored {}", english::count(hits, "hit", "hits"))),
                None => act,
            };
            return (told.claiming(self.hits()), target.all());
        }
        let (lost, states) = (target.role.lost, target.states());
        let is_plain = lost > 0 && (states.is_some() || target.besides_loss().is_empty());
        let leaving = |told: Statement| match (states.clone(), them) {
            (Some(states), Some(them)) => {
                (told.then(states.within(|states| format!(", leaving {them} {states}"))), None)
            }
            _ => (told, Statement::list(target.besides_loss())),
        };
        match (who.damage(lost), them) {
            (Some(damage), _) if is_plain && self.is_kind(|kind| kind == VerbKind::Hit) => {
                leaving(act.within(|act| format!("{act} for {damage}")).claiming([target.lost()]))
            }
            (Some(damage), _) if is_plain && self.variant % 3 != 2 => {
                let verb = if damage.ends_with("damage") { "did" } else { "inflicted" };
                leaving(act.within(|act| format!("{act} and {verb} {damage}")).claiming([target.lost()]))
            }
            (None, Some(them)) if is_plain && self.variant % 3 == 1 && who.strength(lost).contains(' ') => leaving(
                act.within(|act| format!("{act} and cost {them} {}", who.strength(lost))).claiming([target.lost()]),
            ),
            (_, Some(them))
                if lost == 0
                    && let Some(states) = states.clone() =>
            {
                (act.then(states.within(|states| format!(" and left {them} {states}"))), None)
            }
            _ => (act, target.all()),
        }
    }
}
