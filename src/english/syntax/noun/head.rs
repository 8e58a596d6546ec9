//! The heart of a noun phrase: a name, a pronoun or a run of ordinary words.

use super::{Count, Head, Noun, Reader};
use crate::english::syntax::names::{Extent, Fit, Name};
use crate::english::syntax::tokens::Kind;
use crate::lexicon::{Class, Form};

impl Reader<'_> {
    pub(super) fn head(self, at: usize, noun: &mut Noun) -> usize {
        let words = self.words;
        let is_counted = noun.count.is_some();
        let measure_wins = |name: &Name| {
            is_counted
                && words.is_measure(at)
                && name.extent != Extent::Whole
                && name.end == at + 1
                && words.word(at - 1) != "the"
        };
        // In "takes 4 Bertha takes 1", the name is not what is counted.
        let is_next_subject = |name: &Name| {
            at > 1
                && words.word(name.end).trim_end_matches('s') == words.word(at - 2).trim_end_matches('s')
                && words.number(name.end + 1).is_some()
        };
        if is_counted && self.after_count_verb && words.name(at).is_some_and(is_next_subject) {
            return at;
        }
        // In "thegns -1 ceorls -2", each number follows its name.
        let is_listed = matches!(noun.count, Some(Count::Change(_)))
            && words.name(at).is_some_and(|name| words.is_mark(name.end, '-') && words.number(name.end + 1).is_some());
        if is_listed {
            return at;
        }
        if let Some(name) = words.name(at).filter(|name| !measure_wins(name)) {
            return self.named(at, name, noun);
        }
        let (end, mut classes) = words.classes(at);
        let is_lone = noun.marks.is_empty() && !is_counted;
        let takes_pronoun = is_lone || words.word(at - 1) == "of";
        match classes.find(|class| class.is_pronoun() || matches!(class, Class::Player | Class::Nothing)) {
            Some(Class::Player) if is_lone => noun.head = Head::Player,
            Some(Class::Nothing) if is_lone => noun.marks.push(Class::No),
            Some(class) if takes_pronoun && class.is_pronoun() => noun.head = Head::Pronoun(class),
            _ if is_counted && words.is_mark(at, '"') => noun.classes.push(Class::Distance),
            _ if is_lone && words.word(at) == "that" => noun.head = Head::Pronoun(Class::It),
            _ if noun.has(Class::Another) && words.word(at) == "one" => {}
            _ => return self.common(at, noun),
        }
        end
    }

    fn named(self, at: usize, name: &Name, noun: &mut Noun) -> usize {
        let words = self.words;
        let mut end = name.end;
        // Capitals throughout are jargon: "the Fusiliers ARO".
        let is_name_like = |at: usize| {
            words.is_unknown(at)
                && words.is_proper(at)
                && words.typed(at..at + 1).chars().skip(1).all(char::is_lowercase)
        };
        let has_other_number = words.number(end).is_some()
            && words.verbs(end + 1).is_some()
            && !words.is_measure(end + 1)
            && name.units.len() > 1;
        let is_stranger =
            name.extent != Extent::Whole && name.side.is_none() && (is_name_like(end) || has_other_number);
        noun.head = match &name.side {
            _ if is_stranger => Head::Stranger,
            Some(id) => Head::Side { id: id.clone(), namesakes: name.units.clone() },
            None => Head::Units { ids: name.units.clone(), is_inflected: name.fit == Fit::Inflected },
        };
        end += usize::from(is_stranger);
        // "the Minas Tirith warriors" are the Warriors of Minas Tirith.
        let is_rest = |next: &&Name| {
            name.side.is_none()
                && name.extent != Extent::Whole
                && name.units.len() == 1
                && next.units.contains(&name.units[0])
                && words.word(end) != words.word(at)
        };
        end = words.name(end).filter(is_rest).map_or(end, |next| next.end);
        // "the RPG gunner" is one of the RPG Team.
        let is_member = name.extent == Extent::Part
            && name.side.is_none()
            && noun.count.is_none()
            && at > 0
            && !noun.marks.is_empty()
            && words.is(end, Class::Member) == Some(end + 1)
            && words.name(end).is_none()
            && !words.word(end).ends_with('s')
            && !["men", "crew", "people", "base", "hand", "body", "stand", "step", "troop"].contains(&words.word(end));
        if is_member {
            noun.count = Some(Count::Exactly(1));
            return end + 1;
        }
        // "the MMG team", "the British side".
        let group = if name.side.is_some() { Class::Army } else { Class::Group };
        let is_trailer = words.verbs(end).is_none()
            && (words.stat(end).is_none() || words.number(end + 1).is_none())
            && (words.name(end).is_none_or(|next| next.extent != Extent::Whole && next.end == end + 1));
        let trailer = words
            .is(end, group)
            .or((["man", "crewman"].contains(&words.word(end))
                || words.word(end) == "gunners" && noun.count.is_none() && name.side.is_none())
            .then_some(end + 1))
            .or_else(|| words.is(end, Class::Troops).filter(|_| name.side.is_none()));
        if let Some(after) = trailer.filter(|_| is_trailer && end > at) {
            noun.classes.push(group);
            end = after;
        }
        end
    }

    /// Reads a run of ordinary words, up to the verb or little word that ends it.
    fn common(self, start: usize, noun: &mut Noun) -> usize {
        let words = self.words;
        let mut at = start;
        while words.kind(at) == Some(Kind::Word) {
            let is_first = at == start;
            let known = words.can_be(at, Class::is_noun);
            let end = known.as_ref().map_or(at + 1, |(end, _)| *end);
            let is_numbered = words.has(at, |class| class == Class::Turn) && words.number(end).is_some();
            let is_place = words.is(at, Class::Ground).is_some()
                && words.is(at + 1, Class::Ground).is_some()
                && words.is(at, Class::Adverb).is_some();
            let is_little = words.has(at, |class| class.is_grammar() || class.is_cue())
                && (!words.is_proper(at) || words.word(at) == "i" && !noun.is(Class::Ground))
                && !is_numbered
                && !is_place;
            // "takes its turn next".
            if !is_first
                && words.is(at, Class::Next).is_some()
                && (!self.goes_on(at + 1) || words.is(at + 1, Class::Turn).is_some())
            {
                break;
            }
            let is_introduced = is_first && (!noun.marks.is_empty() || noun.count.is_some());
            let is_noun = known.is_some() || words.stat(at).is_some();
            let after_article = is_introduced
                && noun.count.is_none()
                && !noun.has(Class::All)
                && !noun.has(Class::Remnant)
                && !noun.has(Class::More);
            if let Some(name) = words.name(at).filter(|_| !is_first) {
                // "Dog Section" is not Able Section, nor "the red car" a blue one.
                if name.extent != Extent::Whole && noun.classes.is_empty() && noun.count.is_none() {
                    noun.head = Head::Stranger;
                    return name.end;
                }
                break;
            }
            let ends = match words.verbs(at) {
                _ if is_little => {
                    !(is_noun && (is_introduced || words.is(at + 1, Class::Test).is_some()))
                        && !(after_article && words.has(at, Class::is_cue))
                }
                Some(_) if is_first && self.is_verb_after_count(at, noun) => true,
                Some(_) if is_first => !is_noun && !after_article && !words.is_proper(at),
                Some((_, forms)) => {
                    !self.compounds(at, noun, is_noun, forms.iter().all(|(_, form)| *form != Form::Present))
                }
                None if is_first => words.word(at).ends_with("ly") && !is_introduced && !is_noun,
                None => self.is_complete(at, noun),
            };
            if ends {
                break;
            }
            if !words.has(at, |class| matches!(class, Class::Marker)) || is_first || noun.is(Class::Ground) {
                noun.classes = known.map(|(_, classes)| classes).unwrap_or_default();
                noun.stat = words
                    .stat(at)
                    .cloned()
                    .or(noun.stat.take().filter(|_| noun.counts_harm() || noun.is(Class::Points)));
            } else {
                noun.classes.push(Class::Marker);
            }
            // "the RL" and "CT" are places on a body.
            let is_location = words.is_unknown(at)
                && noun.classes.is_empty()
                && words.word(at).len() == 2
                && words.typed(at..at + 1).chars().all(char::is_uppercase)
                && is_first
                && at > 0
                && (words.word(at - 1) == "the" || words.tokens[at - 1].is_mark())
                && words.text.contains(char::is_lowercase);
            noun.classes.extend(is_location.then_some(Class::Part));
            noun.head = if words.is_proper(at) && noun.stat.is_none() && noun.classes.is_empty() && noun.count.is_none()
            {
                Head::Stranger
            } else {
                Head::Common
            };
            at = end;
        }
        at
    }

    /// In "loses 2 kills 3" and "one hits the tank", the word after the number is a verb.
    fn is_verb_after_count(self, at: usize, noun: &Noun) -> bool {
        let words = self.words;
        let has_own_number =
            words.number(at + 1).is_some() && !words.is_measure(at + 2) && words.name(at + 2).is_none();
        let has_object = words.is(at + 1, Class::Definite).is_some() || words.word(at + 1) == "them";
        let is_rolled =
            at > 1 && (words.word(at - 2).starts_with("roll") || ["with", "on", "of"].contains(&words.word(at - 2)));
        let dies = ["die", "dies"].contains(&words.word(at)) && !is_rolled
            || words.word(at) == "bolt" && at + 1 == words.len() && words.number(at - 1) > Some(1)
            || ["go down", "shot down"].contains(&words.joined(at..at + 2).as_str());
        let begins_phrase = words.word(at).ends_with("ing") && words.is(at + 1, Class::Definite).is_some();
        noun.count.is_some()
            && (dies
                || self.after_count_verb
                    && words.word(at).ends_with("ing")
                    && words.stat(at).is_none()
                    && (at + 1 == words.len() || words.is(at + 1, Class::Ground).is_some())
                || self.after_count_verb && (has_own_number || has_object))
            || begins_phrase && noun.marks.is_empty()
    }

    /// Whether a word that could be a verb goes on the noun before it: "order test", "mortar fire".
    fn compounds(self, at: usize, noun: &Noun, is_noun: bool, is_uninflected: bool) -> bool {
        let words = self.words;
        let follows_plural = words.word(at - 1).ends_with('s') && !words.word(at - 1).ends_with("ss");
        let has_object = words.name(at + 1).is_some()
            || words.is(at + 1, Class::Definite).is_some()
            || words.word(at).ends_with("ed") && words.number(at + 1).is_some() && noun.count.is_none()
            || words.has(at + 1, Class::is_pronoun);
        let is_measured =
            noun.count.is_some() && !noun.counts_harm() && words.is_measure(at) && !noun.is(Class::Distance);
        let is_test =
            words.is(at, Class::Test).is_some() && is_uninflected && !(follows_plural && noun.is(Class::Group));
        // "at the mealie bags".
        let ends_place = noun.has(Class::Definite)
            && words.is_unknown(at - 1)
            && words.word(at).ends_with('s')
            && !follows_plural
            && at + 1 == words.len()
            && noun.tokens.start > 0
            && words.has(noun.tokens.start - 1, Class::is_preposition);
        ends_place
            || is_noun
                && !has_object
                && (is_test
                    || is_measured
                    || (is_uninflected
                        && !follows_plural
                        && (noun.count.is_none()
                            || words.word(at) == "damage"
                            || noun.is(Class::Distance) && noun.has(Class::Indefinite))))
    }

    /// Whether the phrase so far cannot take the next word: "2 hits Tiger", "the camels gallumph".
    fn is_complete(self, at: usize, noun: &Noun) -> bool {
        let words = self.words;
        let is_counted =
            noun.count.is_some() && (noun.counts_harm() || noun.classes.iter().any(|class| class.is_measure()));
        let adds_to_count = words
            .has(at, |class| class.counts_harm() || matches!(class, Class::Marker | Class::Points | Class::Dice))
            || words.stat(at).is_some();
        let is_verb_like = words.is_unknown(at) && (words.word(at).ends_with("ed") || words.word(at).ends_with("ly"));
        let is_one =
            noun.has(Class::Indefinite) && (noun.is(Class::Wounds) || noun.is(Class::Damage)) && words.is_unknown(at);
        (is_counted && !adds_to_count && !noun.is(Class::Distance)) || is_verb_like || is_one
    }
}
