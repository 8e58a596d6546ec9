//! Finds the orders in a sentence, and the commands that each one's verb could give.

use std::ops::Range;

use super::answers::{dice_in, is_suit, playing_card};
use crate::english::syntax::{Kind, Words};
use crate::lexicon::{Class, Form, VerbKind, lexicon, singular};
use crate::referee::{CommandSpec, Takes};

/// The commands that stand for any verb of their kind. Each also has the synonyms of the first in its list.
const GENERAL_VERBS: [(VerbKind, &[&str]); 3] = [
    (VerbKind::Shoot, &["fire", "shoot"]),
    (VerbKind::Fight, &["assault", "attack", "storm", "fight", "charge", "melee"]),
    (VerbKind::Move, &["move"]),
];
/// The name in the lexicon of the verbs that add nothing to an order: "spends 4 points on a volley".
pub(super) const HELPING: &str = "helping";
/// In words.
const LONGEST_NAME: usize = 6;
/// What may stand among units and their shares: "the rifles get 2, and 3 for the MG".
const SHARING: [&str; 9] = ["the", "and", "get", "gets", "got", "to", "for", "each", "apiece"];

/// How well a sentence's verb suits a command, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Named,
    Synonym,
    SameKind,
    /// There is no verb, but the rest has the shape of the command: "Stuart to 24,12".
    Implied,
}

pub(super) struct Verb<'a> {
    pub spec: &'a CommandSpec,
    pub fit: Fit,
    pub span: Range<usize>,
}

/// The part of a sentence that has one verb.
pub(super) struct Order<'a> {
    pub span: Range<usize>,
    /// The best fit comes first.
    pub verbs: Vec<Verb<'a>>,
}

/// Empty if the sentence gives no order.
pub(super) fn orders<'a>(words: &Words, specs: &'a [CommandSpec]) -> Vec<Order<'a>> {
    if let Some(verbs) = implied(words, specs) {
        return vec![Order { span: 0..words.len(), verbs }];
    }
    let Some(verbs) = first_verb(words, 0..words.len(), specs) else { return Vec::new() };
    let mut at = verbs[0].span.end;
    let mut orders = vec![Order { span: 0..words.len(), verbs }];
    while at < words.len() {
        let name = words.name(at).filter(|name| name.end > at + 1);
        let Some(verbs) = is_link(words, at).then(|| linked_verb(words, at + 1, specs)).flatten() else {
            at = name.map_or(at + 1, |name| name.end);
            continue;
        };
        orders.last_mut().into_iter().for_each(|last| last.span.end = at);
        let span = at..words.len();
        at = verbs[0].span.end;
        orders.push(Order { span, verbs });
    }
    // "I'm done, next turn" ends one turn.
    let is_bare = |order: &Order| order.verbs[0].spec.params.is_empty();
    orders.dedup_by(|later, earlier| {
        let is_echo = is_bare(later) && later.verbs[0].spec.verb == earlier.verbs[0].spec.verb;
        earlier.span.end = if is_echo { later.span.end } else { earlier.span.end };
        is_echo
    });
    orders
}

pub(super) fn is_link(words: &Words, at: usize) -> bool {
    matches!(words.kind(at), Some(Kind::Mark(',' | ';' | '&'))) && !words.is_glued(at + 1)
        || ["and", "then"].contains(&words.word(at))
}

fn first_verb<'a>(words: &Words, span: Range<usize>, specs: &'a [CommandSpec]) -> Option<Vec<Verb<'a>>> {
    let mut at = span.start;
    while at < span.end && !is_supposed(words, at) {
        let verbs = verbs_at(words, at, specs);
        let is_name = |end: &usize| verbs.is_empty() || *end > at + 1 || words.verbs(*end).is_some();
        let (phrase_end, mut classes) = words.classes(at);
        match words.name(at).map(|name| name.end).filter(is_name) {
            Some(end) => at = end,
            None if verbs.is_empty() => {
                at = if classes.any(|class| class == Class::Adverb) { phrase_end } else { at + 1 }
            }
            None => return Some(verbs).filter(|_| !has_other_subject(words, span.start..at)),
        }
    }
    None
}

/// The verb of a further order, with nothing before it but who carries it out.
fn linked_verb<'a>(words: &Words, start: usize, specs: &'a [CommandSpec]) -> Option<Vec<Verb<'a>>> {
    let is_little = |class: Class| {
        class <= Class::My || class.is_pronoun() || matches!(class, Class::Player | Class::Then | Class::Adverb)
    };
    let mut at = start;
    while at < words.len() && (words.name(at).is_some() || words.has(at, is_little)) {
        at = words.name(at).map_or(words.classes(at).0, |name| name.end);
    }
    let verbs = first_verb(words, start..at + 1, specs)?;
    let verb = verbs[0].span.start;
    // ", coming from behind" and "and rolls 45" belong to the order before.
    let is_aside = words.word(verb).ends_with("ing") || dice_in(words, verb..words.len()).is_some();
    let is_noun = words.has(verb, Class::is_noun) && words.number(verb + 1).is_some() && verbs[0].fit > Fit::Named;
    Some(verbs).filter(|_| !is_aside && !is_noun)
}

/// Plans, wishes and denials are no orders.
fn is_supposed(words: &Words, at: usize) -> bool {
    let is_thought = words.verbs(at).is_some_and(|(end, senses)| {
        senses.iter().all(|(verb, _)| verb.kind == VerbKind::Think)
            && !(end..end + 2).any(|at| words.number(at).is_some())
    });
    let is_denial = |class| matches!(class, Class::Modal | Class::If | Class::Not | Class::FailsTo | Class::Nothing);
    is_thought || words.has(at, is_denial)
}

/// "The cat walked across the table" is about nobody in the game.
fn has_other_subject(words: &Words, before: Range<usize>) -> bool {
    let is_party = |class: Class| {
        class.is_pronoun() || matches!(class, Class::Player | Class::All | Class::Member | Class::Group | Class::Troops)
    };
    words.has(before.start, |class| class <= Class::My)
        && words.word(before.start) != "that"
        && !before.clone().any(|at| words.name(at).is_some() || words.has(at, is_party))
        && before.into_iter().any(|at| words.is_unknown(at) || words.has(at, |class| class >= Class::Ground))
}

fn verbs_at<'a>(words: &Words, at: usize, specs: &'a [CommandSpec]) -> Vec<Verb<'a>> {
    let follows_article = at > 0 && words.has(at - 1, |class| class <= Class::My) && words.word(at - 1) != "that";
    // "the Stuart's move" and "9 inches" are nouns.
    let is_owned = at > 0 && words.kind(at - 1) == Some(Kind::Clitic) && !words.word(at).ends_with(['g', 'd']);
    let is_counted =
        at > 0 && words.number(at - 1).is_some() && words.has(at, Class::is_measure) && !ends_name(words, at);
    let (end, kinds) = kinds_at(words, at, specs);
    let verb = |spec: &'a CommandSpec| {
        let general = GENERAL_VERBS.iter().find(|(_, verbs)| verbs.contains(&spec.verb.as_str()));
        let kindred = general.and_then(|(_, verbs)| synonym_end(words, at, verbs[0]));
        let synonym = synonym_end(words, at, &spec.verb).max(kindred);
        let (fit, end) = match (phrase_end(words, at, &spec.verb), synonym) {
            (_, Some(end)) if end > at + 1 => (Fit::Named, end),
            _ if follows_article || is_owned => return None,
            (Some(end), _) => (Fit::Named, end),
            _ if is_counted => return None,
            (_, Some(end)) => (Fit::Synonym, end),
            _ => general.filter(|(kind, _)| kinds.contains(kind)).map(|_| (Fit::SameKind, end))?,
        };
        Some(Verb { spec, fit, span: at..end })
    };
    let mut verbs: Vec<Verb> = specs.iter().filter_map(verb).collect();
    // "go on hold" is not also "go".
    let longest = verbs.iter().filter(|verb| verb.fit == Fit::Named).map(|verb| verb.span.end).max();
    verbs
        .iter_mut()
        .filter(|verb| Some(verb.span.end) < longest)
        .for_each(|verb| verb.fit = verb.fit.max(Fit::Synonym));
    verbs.sort_by_key(|verb| verb.fit);
    verbs
}

fn ends_name(words: &Words, end: usize) -> bool {
    (end.saturating_sub(LONGEST_NAME)..end).any(|at| words.name(at).is_some_and(|name| name.end == end))
}

/// The end of the verb here, and what it could do.
fn kinds_at(words: &Words, at: usize, specs: &[CommandSpec]) -> (usize, Vec<VerbKind>) {
    let Some((end, senses)) = words.verbs(at) else { return (at + 1, Vec::new()) };
    let mut kinds: Vec<VerbKind> = senses.iter().map(|(verb, _)| verb.kind).collect();
    // "goes down to the cellar" is a move, and "goes down to 2" is not.
    let is_level = words.number(end).is_some() && !words.is_mark(end + 1, ',');
    kinds.extend(
        (kinds.contains(&VerbKind::Reach) && words.word(end - 1) == "to" && !is_level).then_some(VerbKind::Move),
    );
    // "throws a grenade" only says how some other order is carried out.
    let object = end + usize::from(words.has(end, |class| class <= Class::My));
    if synonym_end(words, at, HELPING).is_some() && is_set_word(words.word(object), specs) {
        kinds.clear();
    }
    (end, kinds)
}

/// Whether a word is one of those that some command's parameter chooses among.
pub(super) fn is_set_word(word: &str, specs: &[CommandSpec]) -> bool {
    let word = singular(word);
    let mut params = specs.iter().flat_map(|spec| &spec.params);
    params
        .any(|param| matches!(&param.takes, Takes::Choice(choices) if choices.iter().any(|own| singular(own) == word)))
}

/// The end of the longest other way of saying a game's word that begins here.
pub(super) fn synonym_end(words: &Words, at: usize, word: &str) -> Option<usize> {
    lexicon().orders_like(word).iter().filter_map(|phrase| phrase_end(words, at, phrase)).max()
}

/// Where a phrase ends, if it is said here: its first word in any form, and with or without "the" and its kin.
pub(super) fn phrase_end(words: &Words, at: usize, phrase: &str) -> Option<usize> {
    let mut parts = phrase.split([' ', '-', '_']);
    parts.next().filter(|head| is_form_of(words.word(at), head) || *head == "be" && is_be(words, at))?;
    parts.try_fold(at + 1, |at, part| {
        let is_skipped = words.word(at) != part && words.has(at, |class| class <= Class::My);
        let at = at + usize::from(is_skipped);
        (singular(words.word(at)) == singular(part)).then_some(at + 1)
    })
}

fn is_be(words: &Words, at: usize) -> bool {
    words.word(at) == "is" || words.kind(at) == Some(Kind::Clitic)
}

fn is_form_of(word: &str, lemma: &str) -> bool {
    let is_spelt = |form: &Form| lexicon().likely_spelling(lemma, *form) == word;
    let is_irregular = || ["went", "was"].contains(&word);
    word == lemma || (word.get(..1) == lemma.get(..1) || is_irregular()) && Form::INFLECTED.iter().any(is_spelt)
}

/// The commands that a sentence with no verb has the makings of.
fn implied<'a>(words: &Words, specs: &'a [CommandSpec]) -> Option<Vec<Verb<'a>>> {
    let tokens = || 0..words.len();
    let has_unit = tokens().any(|at| words.name(at).is_some_and(|name| !name.units.is_empty()));
    let has_number = tokens().any(|at| words.number(at).is_some());
    let has_point = tokens().any(|at| words.word(at) == "to" && words.is_mark(at + 2, ','));
    let has_card = tokens().any(|at| playing_card(words, at).is_some() || is_suit(words.word(at)));
    let is_implied = |spec: &&CommandSpec| {
        spec.params.iter().any(|param| match param.takes {
            Takes::Share => has_unit && has_number && is_bare(words, spec),
            Takes::Point => has_unit && has_point && is_bare(words, spec),
            Takes::Word => has_card && param.name == "card" && is_bare(words, spec),
            _ => false,
        })
    };
    let verbs: Vec<Verb> =
        specs.iter().filter(is_implied).map(|spec| Verb { spec, fit: Fit::Implied, span: 0..0 }).collect();
    Some(verbs).filter(|verbs| !verbs.is_empty() && !tokens().any(|at| is_supposed(words, at)))
}

/// Whether there is nothing but names, numbers, little words and those of the command's description.
fn is_bare(words: &Words, spec: &CommandSpec) -> bool {
    let mut at = 0;
    while at < words.len() {
        let end = words.name(at).map(|name| name.end).or_else(|| playing_card(words, at).map(|(_, end)| end));
        let is_little = match spec.params.iter().any(|param| param.takes == Takes::Share) {
            true => SHARING.contains(&words.word(at)),
            false => words.has(at, |class| class.is_grammar() || class.is_cue()),
        };
        if words.is_mark(at, '-') || words.is_mark(at, '+') {
            return false;
        }
        if end.is_none() && words.kind(at) == Some(Kind::Word) && !is_little && !describes(spec, words.word(at)) {
            return false;
        }
        at = end.unwrap_or(at + 1);
    }
    true
}

/// Whether a word is in the command's description, leaving aside its examples, or names a parameter.
pub(super) fn describes(spec: &CommandSpec, word: &str) -> bool {
    let about = spec.about.split('`').next().unwrap_or_default().to_lowercase();
    let params = spec.params.iter().map(|param| param.name.as_str());
    about
        .split(|c: char| !c.is_alphabetic())
        .chain(params)
        .any(|own| !own.is_empty() && singular(own) == singular(word))
}
