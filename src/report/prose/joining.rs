//! Makes one sentence of two clauses that belong together, and opens a sentence so that it follows from the last.

use super::{Clause, Tone, Who};
use crate::report::chronicle::{Chronicle, Pronoun};
use crate::report::claim::Claim;
use crate::report::{english, marks};
use crate::text::Id;

/// The most words in a sentence that is made of two clauses.
const LONGEST: usize = 26;
/// Verbs that are said once for two pieces of ground.
const HOLDING: [&str; 2] = ["held ", "now held "];
/// Words that already say how a clause follows from the one before.
const LINKS: [&str; 15] = [
    "now",
    "back",
    "replied",
    "reply",
    "return",
    "returned",
    "again",
    "then",
    "too",
    "also",
    "finally",
    "answered",
    "more",
    "another",
    "countercharged",
];

impl Clause {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split([' ', ',', ';'])
    }

    fn has_any(&self, words: &[&str]) -> bool {
        self.words().any(|word| words.contains(&word))
    }

    /// Whether it has one verb, and no pause.
    fn is_simple(&self) -> bool {
        !self.text.contains([',', ';', ':']) && !self.has_any(&["and", "but", "while", "when", "as", "so", "then"])
    }

    /// Its words after its subject, if that is this unit alone.
    fn predicate_of(&self, who: Who) -> Option<&str> {
        self.text.strip_prefix(&format!("{who} ")).filter(|rest| !rest.starts_with("and "))
    }

    fn subject<'a>(&'a self, chronicle: &'a Chronicle) -> Option<(Who<'a>, &'a str)> {
        let mut parties = self.actor.iter().chain(&self.target).map(|id| Who::new(chronicle, id));
        parties.find_map(|who| Some((who, self.predicate_of(who)?)))
    }

    fn side<'a>(&'a self, chronicle: &'a Chronicle) -> Option<&'a Id> {
        chronicle.end.side_of(self.actor.as_ref()?)
    }

    /// Whether a pronoun for this unit, straight after these words, could be taken for anybody else.
    fn leaves_clear(&self, who: Who, chronicle: &Chronicle) -> bool {
        let own = chronicle.cast.place_of(who.id);
        let pronoun = |place: usize| chronicle.cast.names.get(place).map(|name| name.pronoun);
        let has_other_subject = self.text.contains(';') || self.text.contains(", and ") || self.text.contains(", wh");
        !has_other_subject
            && marks::names_in(&self.text).all(|place| Some(place) == own || pronoun(place) != Some(who.pronoun()))
    }

    /// These words, to follow its own under the same subject: the one other unit that it names becomes a pronoun.
    fn with_object_understood(&self, subject: Who, did: &str, chronicle: &Chronicle) -> String {
        let own = chronicle.cast.place_of(subject.id);
        let others: Vec<usize> = marks::names_in(&self.text).filter(|place| Some(*place) != own).collect();
        let [place] = others[..] else { return did.to_owned() };
        let (name, pronoun) = (marks::name(place), chronicle.cast.names[place].pronoun);
        let is_plain = |(verb, rest): &(&str, &str)| {
            verb.trim_end().split(' ').nth(1).is_none_or(|word| ["at", "on", "into"].contains(&word))
                && !rest.starts_with(marks::OWNS)
                && !rest.contains(marks::NAME)
                && !rest.split([' ', ',']).any(|word| pronoun.forms().contains(&word) && !word.is_empty())
        };
        match did.split_once(&name).filter(is_plain) {
            Some((verb, rest)) if pronoun != Pronoun::Person && self.text.ends_with(&name) => {
                format!("{verb}{}{rest}", pronoun.forms()[1])
            }
            _ => did.to_owned(),
        }
    }

    /// Its words without what `first` has just said: "the King hit back for five", "Lyra for two".
    fn after(&self, first: &Self, chronicle: &Chronicle) -> Option<String> {
        let ((who, did), (other, done)) = (self.subject(chronicle)?, first.subject(chronicle)?);
        let target = Who::new(chronicle, self.target.as_ref().filter(|_| self.actor.as_ref() == Some(who.id))?);
        let is_reply = target.id == other.id && first.target.as_ref() == Some(who.id);
        let is_shot = |did: &str| did.starts_with("fired at ") || did.starts_with("shot at ");
        if let Some((verb, rest)) = did.split_once(&format!(" at {target}"))
            && is_reply
            && is_shot(did)
            && is_shot(done)
            && !rest.starts_with(marks::OWNS)
            && !rest.contains(marks::NAME)
        {
            return Some(format!("{who} {verb} back{rest}"));
        }
        let (verb, amount) = did.split_once(&format!(" {target} for ")).filter(|_| self.is_simple())?;
        if verb == "hit" && is_reply {
            return Some(format!("{who} hit back for {amount}"));
        }
        (first.is_simple() && done.starts_with(&format!("{verb} {target} for "))).then(|| format!("{who} for {amount}"))
    }

    /// The unit and the amount, if it says only that one lost some strength.
    fn bare_loss(&self) -> Option<(&Id, i64)> {
        let [Claim::Lost { unit, amount, .. }] = &self.claims[..] else { return None };
        Some((unit, *amount))
    }

    fn shares_a_target(&self, other: &Self) -> bool {
        self.target.is_none() || self.target == other.target
    }

    /// "A and B advanced", if this says of A just what `did` says of B.
    fn with_another(&self, who: Who, did: &str, chronicle: &Chronicle) -> Option<String> {
        let plural = did.strip_prefix("was ").map_or(did.to_owned(), |rest| format!("were {rest}"));
        let names = [did, &plural].into_iter().find_map(|did| self.text.strip_suffix(did)?.strip_suffix(' '))?;
        let is_list = names.replace(" and ", "").replace(", ", "").chars().all(|c| !c.is_alphabetic() && c != ' ');
        let is_alike = self.side(chronicle) == who.side().map(|side| side.id) && !names.contains(&who.to_string());
        let is_own = did.split(' ').any(|word| ["its", "his", "her", "their", "lost", "took", "is"].contains(&word));
        (is_list && is_alike && !is_own).then(|| format!("{} and {who} {plural}", names.replace(" and ", ", ")))
    }

    pub fn shares_a_unit_with(&self, other: &Self) -> bool {
        let others: Vec<usize> = marks::names_in(&other.text).collect();
        let is_party = |id: &Id| other.actor.iter().chain(&other.target).any(|own| own == id);
        self.actor.iter().chain(&self.target).any(is_party)
            || marks::names_in(&self.text).any(|place| others.contains(&place))
    }
}

/// None if they are better apart.
pub(in crate::report) fn joined(
    first: &Clause,
    second: &Clause,
    chronicle: &Chronicle,
    variant: usize,
) -> Option<Clause> {
    let is_too_long = first.words().count() + second.words().count() > LONGEST;
    if first.is_closed || first.is_exclaimed || first.afterthought.is_some() || second.is_closed || is_too_long {
        return None;
    }
    let (text, later) = (&first.text, &second.text);
    let is_same_side = first.side(chronicle) == second.side(chronicle);
    let has_one_subject = |clause: &Clause| {
        !clause.text.contains(';') && !clause.text.contains(", and ") && !clause.text.contains(", wh")
    };
    let subject = second.subject(chronicle).map(|(who, did)| match first.predicate_of(who) {
        Some(_) => (who, first.with_object_understood(who, did, chronicle)),
        None => (who, did.to_owned()),
    });
    let text = match subject.as_ref().map(|(who, did)| (*who, did.as_str())) {
        Some((who, did))
            if let Some(((unit, _), (other, more))) = first.bare_loss().zip(second.bare_loss())
                && unit == other
                && first.predicate_of(who).is_some()
                && !text.ends_with(marks::NAME_END)
                && did.ends_with(&who.damage(more).unwrap_or_else(|| who.strength(more))) =>
        {
            format!("{text}, and then {} more", english::number(more))
        }
        Some((who, did))
            if let Some(both) = first.with_another(who, did, chronicle).filter(|_| second.tone != Tone::Blow) =>
        {
            return Some(Clause {
                text: both,
                claims: [&first.claims[..], &second.claims].concat(),
                actor: first.actor.clone(),
                ..second.clone()
            });
        }
        _ if !has_one_subject(first) || !has_one_subject(second) => return None,
        Some((who, did))
            if text.ends_with(&format!(" {who}")) && !text.contains(", ") && first.predicate_of(who).is_none() =>
        {
            format!("{text}, {} {did}", who.which())
        }
        Some((who, did)) if first.predicate_of(who).is_some() => match (first.is_simple(), second.is_simple()) {
            (true, true) if first.tone == second.tone && first.target != second.target => format!("{text}, then {did}"),
            (true, true) => {
                let has_said = |verb: &&str| first.predicate_of(who).is_some_and(|own| own.starts_with(verb));
                let ground = HOLDING.into_iter().find(has_said).and_then(|verb| did.strip_prefix(verb));
                format!("{text} and {}", ground.unwrap_or(did))
            }
            (true, false)
                if did.matches(" and ").count() == 1 && !did.contains(',') && first.shares_a_target(second) =>
            {
                format!("{text}, {did}")
            }
            (false, true)
                if second.tone == Tone::Consequence
                    && text.matches(" and ").count() == 1
                    && !text.contains(',')
                    && !(first.tone == Tone::Blow && second.has_harm) =>
            {
                format!("{text}, and {did}")
            }
            (false, true) if second.tone == Tone::Consequence && !text.contains(", ") => {
                format!("{text}, {} {did}", if first.tone == Tone::Blow && second.has_harm { "but" } else { "and" })
            }
            (false, true) if second.tone == Tone::Manoeuvre && !text.contains(',') && !second.has_any(&LINKS) => {
                format!("{text}, then {did}")
            }
            _ => return None,
        },
        Some((who, did)) if second.tone == Tone::Consequence && first.target.as_ref() == Some(who.id) => {
            // A regiment may be "it" or "they", whatever the report has been calling it.
            let are_alike = who.counts_heads() && first.actor.iter().any(|own| Who::new(chronicle, own).counts_heads());
            if are_alike && !first.is_simple() {
                return None;
            }
            let it = who.it().filter(|it| !are_alike && first.leaves_clear(who, chronicle) && !second.has_any(&[it]));
            let joint = if did.starts_with("passed") { ", but" } else { ", and" };
            format!("{text}{joint} {} {did}", it.map_or(who.to_string(), str::to_owned))
        }
        _ if text.contains(',') || later.contains(',') => return None,
        _ => {
            let joint = match (first.tone, second.tone) {
                (Tone::Manoeuvre, Tone::Manoeuvre) if first.shares_a_unit_with(second) => ", and",
                (Tone::Manoeuvre, Tone::Manoeuvre)
                    if is_same_side && second.subject(chronicle).is_some() && first.subject(chronicle).is_some() =>
                {
                    [", while", ", and"][variant % 2]
                }
                (Tone::Miss, Tone::Miss) => ", and",
                (Tone::Blow, Tone::Blow)
                    if !is_same_side
                        && first.has_harm
                        && second.has_harm
                        && second.target == first.actor
                        && second.actor == first.target
                        && variant == 0 =>
                {
                    ", but"
                }
                (Tone::Miss, Tone::Blow) if second.has_harm && (is_same_side || second.actor == first.target) => {
                    ", but"
                }
                (Tone::Blow, Tone::Miss) if first.has_harm && is_same_side && first.target == second.target => ", but",
                (Tone::Blow, Tone::Blow) if first.target == second.actor && first.actor == second.target => {
                    (first.is_simple() || second.is_simple()).then_some(", and")?
                }
                (Tone::Blow, Tone::Blow) if is_same_side && first.is_simple() && second.is_simple() => ", and",
                _ => return None,
            };
            format!("{text}{joint} {}", second.after(first, chronicle).unwrap_or(later.clone()))
        }
    };
    let claims = [&first.claims[..], &second.claims].concat();
    let is_closed = first.actor != second.actor || !first.is_simple() || !second.is_simple();
    let target = first.target.clone().or(second.target.clone());
    let tone = if second.tone == Tone::Consequence { first.tone } else { second.tone };
    Some(Clause {
        text,
        claims,
        is_closed,
        tone,
        target,
        has_harm: first.has_harm || second.has_harm,
        actor: first.actor.clone(),
        ..second.clone()
    })
}

/// What a reader has in mind as a sentence begins.
pub(in crate::report) struct Context<'a> {
    /// The clause of the sentence before, if nothing has come between.
    pub last: Option<&'a Clause>,
    /// The reader has not met its subject, and the sentence before was of another side.
    pub needs_side: bool,
    /// The last subject was on another side, and whose this one is has not lately been said.
    pub is_other_side: bool,
    /// Nobody in it has been named in this paragraph.
    pub is_elsewhere: bool,
}

/// A clause as it reads in its context: with a pronoun, or a word for how it follows, or for whose side it is on.
pub(in crate::report) fn opened(clause: &Clause, context: &Context, chronicle: &Chronicle, variant: usize) -> String {
    let text = &clause.text;
    let Some((who, did)) = clause.subject(chronicle) else { return text.clone() };
    let is_linked = clause.has_any(&LINKS) || clause.tone == Tone::Consequence;
    let side = who.side().filter(|side| side.id != who.id && chronicle.end.sides.len() > 1);
    match (context.last, side) {
        (Some(last), _) if last.predicate_of(who).is_some() => {
            match who.it().filter(|it| last.leaves_clear(who, chronicle) && !clause.has_any(&[it])) {
                Some(it) if is_linked || last.shares_a_target(clause) => format!("{it} {did}"),
                Some(it) => format!("then {it} {did}"),
                None if is_linked || did.starts_with(['w', 'c']) || variant % 2 == 1 => text.clone(),
                None => format!("{who} then {did}"),
            }
        }
        _ if context.is_other_side
            && !clause.has_any(&["my", "our"])
            && let Some(owned) = who.with_owner().filter(|_| side.is_some()) =>
        {
            format!("{owned} {did}")
        }
        (_, Some(side))
            if context.needs_side
                && who.with_owner().is_none()
                && clause.actor.as_ref() == Some(who.id)
                && clause.tone != Tone::Consequence =>
        {
            match chronicle.cast.get(side.id).and_then(|name| name.adjective.as_ref()) {
                Some(adjective) if variant.is_multiple_of(2) => format!("on the {adjective} side, {text}"),
                _ => format!("for {side}, {text}"),
            }
        }
        (Some(last), _) if !is_linked => {
            let is_reply = last.target == clause.actor
                && last.actor == clause.target
                && !last.is_closed
                && last.text.contains(&who.to_string());
            match () {
                _ if is_reply && clause.tone != Tone::Manoeuvre && last.tone != Tone::Manoeuvre => {
                    format!("{}, {text}", ["in reply", "in return"][variant % 2])
                }
                _ if context.is_elsewhere && side.is_some() && variant.is_multiple_of(3) => {
                    format!("meanwhile, {text}")
                }
                _ if last.target.is_some() && last.target == clause.target && variant.is_multiple_of(2) => {
                    format!("then {text}")
                }
                _ => text.clone(),
            }
        }
        _ => text.clone(),
    }
}
