//! The heart of a sentence, in the present tense: "Aldric slays the Troll".

use super::tense::helper;
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::report::chronicle::{Chronicle, Line, Moment, Word, stands_alone};
use crate::report::marks;
use crate::report::prose::Who;
use crate::text::Id;

/// The most words after the verb.
const LONGEST: usize = 3;

/// None unless the sentence says plainly that one unit did one telling thing. The flag is whether that settled anything.
pub(in crate::report::prose) fn headline(chronicle: &Chronicle, line: &Line) -> Option<(bool, String)> {
    let moments = &chronicle.moments[line.moments.clone()];
    let words = chronicle.words_of(&marks::unmarked(&line.text), moments);
    let is_hedged = |word: &Word| {
        word.has_class(|class| matches!(class, Class::Not | Class::Modal | Class::But))
            || word.is_verb_of(|kind| kind == VerbKind::Miss) && word.is_verb(Form::Present)
    };
    let subject = words.iter().position(|word| !word.is_among("the")).filter(|place| stands_alone(&words, *place))?;
    let id = words[subject].names.as_ref().filter(|id| moments.iter().any(|moment| moment.involves(id)))?;
    if moments.iter().any(Moment::is_miss) || words.iter().any(is_hedged) {
        return None;
    }
    let mut found: Vec<(bool, String)> = Vec::new();
    let (mut object, mut place) = (None, subject + 1);
    while place < words.len() {
        let length = words[place..]
            .iter()
            .position(|word| word.is_mark() || word.is_among("and then"))
            .unwrap_or(words.len() - place);
        let Some((verb, rest)) = words[place..place + length].split_first() else {
            place += 1;
            continue;
        };
        let Some((lemma, is_final)) = telling_verb(verb) else {
            // What follows another subject is not this unit's doing.
            if place > subject + 1
                && verb.number().is_none()
                && !verb.is_verb(Form::Present)
                && !verb.is_verb(Form::Past)
                || helper(verb).is_some()
            {
                break;
            }
            object = rest.iter().rev().find_map(|word| word.names.as_ref()).or(object);
            place += length;
            continue;
        };
        let is_own_end = verb.is_verb_of(|kind| matches!(kind, VerbKind::Perish | VerbKind::Flee))
            && !verb.is_verb(Form::Participle)
            || verb.is_among("escapes escape escaped routed surrendered exploded fled");
        let object_unit = object.filter(|id| chronicle.end.unit(id).is_some());
        let tail = tail(chronicle, rest, object_unit, is_final)
            .filter(|tail| is_own_end || tail.contains(marks::NAME) || rest.iter().any(Word::is_determiner));
        found.extend(tail.map(|tail| (is_final, format!("{}{tail}", Who::new(chronicle, id).does(&lemma)))));
        object = rest.iter().rev().find_map(|word| word.names.as_ref()).or(object);
        place += length;
    }
    let (is_final, did) = found.iter().rfind(|(is_final, _)| *is_final).or(found.first())?;
    Some((*is_final, format!("{} {did}", Who::new(chronicle, id))))
}

/// Its lemma, and whether it settles something, as a death or a capture does and an attack does not.
fn telling_verb(word: &Word) -> Option<(String, bool)> {
    let is_finite = |form| [Form::Base, Form::Present, Form::Past].contains(&form);
    let (verb, _) = lexicon()
        .verbs(&word.lower)
        .find(|(_, form)| is_finite(*form) && word.names.is_none() && helper(word).is_none())?;
    let is_final = word
        .is_verb_of(|kind| matches!(kind, VerbKind::Kill | VerbKind::Perish | VerbKind::Flee | VerbKind::Hold))
        || word.is_among("wipes wipe wiped knocks knock knocked finishes finish finished escapes escape escaped");
    (is_final || word.is_verb_of(VerbKind::is_attack)).then(|| (verb.lemma.clone(), is_final))
}

/// A verb's object and particle. None if they hold a number, or if an attack has no target among them.
fn tail(chronicle: &Chronicle, rest: &[Word], object: Option<&Id>, is_final: bool) -> Option<String> {
    let is_particle = |word: &Word| word.is_among("out off down up dead back");
    let ends = |word: &Word| {
        !is_particle(word) && (word.is_preposition() || word.has_class(|class| class.is_cue() || class == Class::Then))
    };
    let words = &rest[..rest.iter().position(ends).unwrap_or(rest.len())];
    let is_cut_short = words.last().is_some_and(is_particle)
        && rest.get(words.len()).is_some_and(|next| next.is_among("of from"))
        || words.iter().rev().skip(1).any(|word| word.is_among("off down up")) && words[0].names.is_some();
    let is_counted = |word: &Word| {
        word.number().is_some() || word.is_among("a an another more both all some last no first second third")
    };
    if words.len() > LONGEST
        || is_cut_short
        || words.last().is_some_and(Word::is_determiner) && !words.last()?.is_among("her")
        || words.iter().any(is_counted)
    {
        return None;
    }
    let (mut tail, mut has_target) = (String::new(), false);
    for (place, word) in words.iter().enumerate() {
        let is_pronoun =
            word.is_among("him them it") || word.is_among("her") && words[place + 1..].iter().all(is_particle);
        let named = if is_pronoun { Some(object?) } else { word.names.as_ref().filter(|_| stands_alone(words, place)) };
        // Either could be another unit's.
        if word.is_among("'s '") || word.is_among("his her its their") && !is_pronoun && object.is_some() {
            return None;
        }
        if let Some(id) = named {
            (tail, has_target) = (format!("{} {}", tail.trim_end_matches(" the"), Who::new(chronicle, id)), true);
        } else {
            tail = format!("{tail} {}", marks::verbatim(&word.typed).replace(&marks::verbatim("the"), "the"));
        }
    }
    let is_whole = has_target
        || words.iter().any(Word::is_determiner)
        || words.iter().all(is_particle) && rest.len() == words.len();
    (is_whole && (has_target || is_final)).then_some(tail)
}
