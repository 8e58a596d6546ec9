//! What players jot after a deed with no verb: "4 hits", "3 dead", "miss", "pinned", "engine on fire".

use super::{Link, Part, Reteller, Segment};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::report::chronicle::{Role, Word};
use crate::report::english;

pub(super) enum Jotting {
    /// A verb for the sentence's subject, and what follows it.
    Outcome(&'static str, String),
    Part(Link, Part),
}

/// "Shoots the Orcs 2 dead" has a pause that was not written.
pub(super) fn cut_at_figures(mut segment: Segment) -> Vec<Segment> {
    let is_jotted = |place: &usize| {
        let [before, figure, noun] = &segment.words[place - 1..place + 2] else { return false };
        (before.names.is_some() || before.is(Class::Hits) && *place == 2)
            && figure.number().is_some()
            && noun.has_class(|class| matches!(class, Class::Hits | Class::Dead | Class::Damage | Class::Wounds))
    };
    let Some(place) = (2..segment.words.len().saturating_sub(1)).find(is_jotted) else { return vec![segment] };
    let link = Link { is_pause: true, conjunction: String::new() };
    let rest = Segment { link, words: segment.words.split_off(place), start: segment.start + place };
    std::iter::once(segment).chain(cut_at_figures(rest)).collect()
}

fn phrase(words: &[Word]) -> Word {
    Word::new(&words.iter().map(|word| word.lower.as_str()).collect::<Vec<_>>().join(" "))
}

/// Whether these words say how a unit is, and no more.
fn is_condition(words: &[Word]) -> bool {
    let whole = phrase(words);
    whole.is_verb_of(VerbKind::is_undergone)
        && (whole.is_verb(Form::State) || whole.is_verb(Form::Participle) && !whole.is_verb(Form::Base))
}

impl Reteller<'_> {
    pub(super) fn jotting(&self, words: &[Word], link: &Link) -> Option<Jotting> {
        let is_one = self.subject.as_ref().is_some_and(|subject| !self.who(subject).is_plural());
        if is_one && ["all miss", "all missed", "all misses"].contains(&phrase(words).lower.as_str()) {
            return Some(Jotting::Part(link.clone(), Part::Predicate("missed with everything".to_owned())));
        }
        let follows_figures = matches!(self.parts.last(), Some((_, Part::Outcome(..))));
        if !(link.conjunction.is_empty() || link.conjunction == "and" && (follows_figures || link.is_pause)) {
            return None;
        }
        let whole = phrase(words);
        let but = |words: &str| {
            Some(Jotting::Part(
                Link { is_pause: true, conjunction: "but".to_owned() },
                Part::Predicate(words.to_owned()),
            ))
        };
        match whole.lower.as_str() {
            "miss" | "a miss" | "wide" | "all miss" => {
                Some(Jotting::Part(link.clone(), Part::Predicate("missed".to_owned())))
            }
            "hit" | "a hit" if !follows_figures => Some(Jotting::Outcome("score", "a hit".to_owned())),
            "no penetration" | "no pen" | "bounces" | "bounces off" | "bounce" => but("failed to penetrate"),
            "no casualties" | "no losses" | "no kills" => but("caused no casualties"),
            "no damage" | "no wounds" => but("did no damage"),
            "nothing" | "no effect" | "no result" | "nada" => {
                Some(Jotting::Part(Link::default(), Part::Tail("to no effect".to_owned())))
            }
            _ => self
                .saves(words)
                .or_else(|| self.remainder(words))
                .or_else(|| self.figures(words))
                .or_else(|| self.condition(words))
                .or_else(|| self.broken_part(words)),
        }
    }

    fn roles(&self) -> impl Iterator<Item = &Role> {
        self.moments.iter().flat_map(|moment| moment.roles())
    }

    /// "2 saved" or "all saved", after the hits or wounds that they come off.
    fn saves(&self, words: &[Word]) -> Option<Jotting> {
        let [count, verb] = words else { return None };
        let follows_a_count = self.last.is_among("hits wounds") && verb.is_among("saved saves save");
        let count =
            count.number().map(english::number).or(count.is_among("all both none").then(|| count.lower.clone()))?;
        let tail = format!("{count} of which {} saved", if count == "one" { "was" } else { "were" });
        follows_a_count.then(|| Jotting::Part(Link { is_pause: true, conjunction: String::new() }, Part::Tail(tail)))
    }

    /// "3 left", if the one unit that the sentence hurt had that many.
    fn remainder(&self, words: &[Word]) -> Option<Jotting> {
        let [count, _] = words.first_chunk().filter(|[_, word]| words.len() == 2 && word.is_among("left remaining"))?;
        let mut hurt = self.roles().filter(|role| role.lost > 0);
        let role = hurt.next().filter(|_| hurt.next().is_none())?;
        let (who, left) = (self.who(&role.id), count.number()?);
        if role.unit.as_ref()?.stat(who.strength_stat()?) != left {
            return None;
        }
        let (left, pause) = (english::number(left), Link { is_pause: true, conjunction: String::new() });
        Some(match who.them() {
            _ if self.subject.as_ref() == Some(who.id) || who.counts_heads() => {
                Jotting::Part(pause, Part::Tail(format!("leaving {left}")))
            }
            them => Jotting::Outcome("leave", format!("{} on {left}", them.map_or(who.to_string(), str::to_owned))),
        })
    }

    /// "4 hits from 6 dice", "3 Gauls dead", "5 hull on the Resolute".
    fn figures(&self, words: &[Word]) -> Option<Jotting> {
        words.first().filter(|first| first.number().is_some() || first.is_among("no"))?;
        let length =
            words.iter().position(|word| word.is_preposition() && !word.is_among("down") || word.is_among("each"));
        let (counted, rest) = words.split_at(length.unwrap_or(words.len()));
        let (noun, all) = (counted.last()?, self.dressed(words, 0)?);
        let has_lost = |is_subject: bool| {
            self.roles().any(|role| (Some(&role.id) == self.subject.as_ref()) == is_subject && role.lost > 0)
        };
        let is_own = has_lost(true) && !self.has_attacked;
        // Where both suffered, it is not known whose the figure is.
        let is_others = has_lost(false) || self.has_attacked;
        // "The Elephant crashes into the Gauls, 4 dead" has a subject that is no unit's name.
        let is_victim = |role: &Role| self.last.names.as_ref() == Some(&role.id);
        let has_struck =
            self.moments.first().is_some_and(|deed| deed.is_deed() && deed.target.as_ref().is_some_and(is_victim))
                && self.roles().all(|role| (role.lost > 0) == is_victim(role));
        let is_dealt = (self.subject.is_some() || has_struck)
            && (is_others && !(has_lost(true) && has_lost(false)) || rest.iter().any(|word| word.is_among("on to")));
        if counted[1..]
            .iter()
            .any(|word| word.number().is_some() || word.is_verb(Form::Present) && !word.has_class(Class::is_noun))
        {
            None
        } else if noun.is(Class::Hits) && counted.len() > 1 {
            Some(Jotting::Outcome("score", all))
        } else if noun.is_among("dead killed slain kills kill kia down") && (is_dealt || is_own && !is_others) {
            let fallen = [&counted[..counted.len() - 1], rest].concat();
            let verb = if is_own {
                "lose"
            } else if noun.is_among("down") {
                "drop"
            } else {
                "kill"
            };
            Some(Jotting::Outcome(verb, self.dressed(&fallen, 0)?))
        } else if noun.has_class(|class| {
            matches!(class, Class::Dead | Class::Wounds | Class::Damage | Class::Health | Class::Counter)
        }) {
            let verb = if noun.is(Class::Damage) { "do" } else { "inflict" };
            let all = if noun.is_among("hull") { all.replacen(" hull", " hull damage", 1) } else { all };
            match () {
                _ if rest.len() == 1 && rest[0].is_among("each") => {
                    match self.subject.is_some() && self.object.is_some() {
                        true => is_dealt.then(|| {
                            Jotting::Outcome(
                                verb,
                                all.replacen(" each", if verb == "do" { " to each" } else { " on each" }, 1),
                            )
                        }),
                        false => Some(Jotting::Outcome("take", all)),
                    }
                }
                _ if is_dealt => {
                    Some(Jotting::Outcome(verb, all.replacen(" on ", if verb == "do" { " to " } else { " on " }, 1)))
                }
                _ => (is_own && !is_others).then_some(Jotting::Outcome("take", all)),
            }
        } else {
            None
        }
    }

    /// "Destroyed", "out of action". It is said of whoever the record says that it befell.
    fn condition(&self, words: &[Word]) -> Option<Jotting> {
        let words = match words {
            [state @ .., last] if last.is_among("outright instantly") => state,
            [state @ .., on, _, spot] if on.is_among("on") && spot.is_among("spot") => state,
            _ => words,
        };
        let state = if phrase(words).lower == "out" { "out of action".to_owned() } else { phrase(words).lower };
        let mut changed = self.roles().filter(|role| role.fate.is_some() || !role.gained.is_empty());
        let recorded = changed.next().filter(|first| changed.all(|other| other.id == first.id)).map(|role| &role.id);
        let who = self.who(recorded.or(self.object.as_ref().filter(|_| self.has_attacked))?);
        let is_named = self.parts.iter().any(
            |(_, part)| matches!(part, Part::Clause(text) | Part::Predicate(text) if text.contains(&who.to_string())),
        );
        if !is_named || !(is_condition(words) || state == "out of action") {
            return None;
        }
        let state = if state == "dead" { "killed".to_owned() } else { state };
        let became = format!("{} {}{state}", who.was(), if state == "out of action" { "put " } else { "" });
        let pause = |conjunction: &str| Link { is_pause: true, conjunction: conjunction.to_owned() };
        let is_deed = |lemma: &&str| lexicon().conjugate(lemma, Form::Participle).as_ref() == Some(&state);
        Some(match (who.them(), ["destroy", "kill", "sink", "wreck"].into_iter().find(is_deed)) {
            _ if self.subject.as_ref() == Some(who.id) => Jotting::Part(pause(""), Part::Predicate(became)),
            (Some(them), Some(verb)) => Jotting::Outcome(verb, them.to_owned()),
            (Some(them), None) if state == "out of action" => Jotting::Outcome("put", format!("{them} {state}")),
            (Some(them), None) => Jotting::Outcome("leave", format!("{them} {state}")),
            _ if self.last.names.as_ref() == Some(who.id) => Jotting::Part(pause(who.which()), Part::Tail(became)),
            _ => Jotting::Part(pause("and"), Part::Clause(format!("{who} {became}"))),
        })
    }

    /// "Rudder damaged", "pilot wounded".
    fn broken_part(&self, words: &[Word]) -> Option<Jotting> {
        let is_part =
            |word: &Word| word.is(Class::Part) || word.is_among("pilot crew driver gunner commander arm leg torso");
        let state = &words[words.iter().take(2).rposition(is_part)? + 1..];
        (is_condition(state) && !words[0].is_determiner() && !phrase(state).is_among("gone"))
            .then(|| Jotting::Outcome("leave", format!("the {}", phrase(words).lower)))
    }
}
