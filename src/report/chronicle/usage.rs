//! How the player speaks of each unit, which outranks any guess from its name.

use std::collections::BTreeMap;

use super::mentions::Word;
use crate::collections::{HashMap, HashSet};
use crate::lexicon::Form;
use crate::text::Id;

/// What the player's sentences show of their habits.
#[derive(Debug, Default)]
pub(in crate::report) struct Habits {
    units: HashMap<Id, Usage>,
    /// Names with "the", four times over, less those without: at the start of a sentence, and within one.
    articles: [i32; 2],
    /// More verbs were in the past than in the present, by so many.
    pasts: i32,
    /// As in "I have the French".
    pub own_side: Option<Id>,
    /// The ground that was ever written with "the", in lower case.
    pub(super) definite_ground: HashSet<String>,
    /// The units that were listed as "3 Ghouls", and never told apart.
    pub(super) one_of_several: HashSet<Id>,
}

#[derive(Debug, Default)]
pub(super) struct Usage {
    names: BTreeMap<String, NameUsage>,
    /// "he" or "she".
    pub pronoun: Option<&'static str>,
    /// More of its verbs were plural than singular, by so many.
    pub plurals: i32,
}

#[derive(Debug, Default)]
struct NameUsage {
    with_article: u32,
    /// At the start of a sentence, and within one.
    without: [u32; 2],
}

impl Usage {
    /// The name that is used most.
    pub fn name(&self) -> Option<&str> {
        let count = |own: &NameUsage| own.with_article + own.without[0] + own.without[1];
        self.names.iter().max_by_key(|(name, own)| (count(own), name.len())).map(|(name, _)| name.as_str())
    }
}

impl Habits {
    pub fn writes_in_the_past(&self) -> bool {
        self.pasts > 0
    }

    pub(super) fn of_unit(&self, id: &Id) -> Option<&Usage> {
        self.units.get(id)
    }

    /// Whether this name for a unit takes "the". Leaving it out shows nothing where the player always does.
    pub(super) fn takes_article(&self, id: &Id, name: &str) -> Option<bool> {
        let (_, own) = self.units.get(id)?.names.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        let without: u32 =
            own.without.iter().zip(self.articles).map(|(count, habit)| count * u32::from(habit > 0)).sum();
        (own.with_article > 0 || without > 1).then_some(own.with_article * 3 >= without && own.with_article > 0)
    }

    pub(super) fn learn(&mut self, words: &[Word]) {
        let is_claim = words.first().is_some_and(|first| first.is_among("i i'm"));
        let claimed = words.iter().find(|word| !word.is_among("i i'm am have had play played playing the"));
        self.own_side = self.own_side.take().or(claimed.filter(|_| is_claim).and_then(|word| word.names.clone()));
        let mut named: Vec<&Id> = Vec::new();
        for (place, word) in words.iter().enumerate() {
            let after = words.get(place + 1);
            if let Some(id) = &word.names {
                named.push(id);
                if stands_alone(words, place) {
                    self.learn_name(id, words, place);
                }
            }
            let is_owned =
                |word: &Word| !word.is_mark() && !word.has_class(|class| class.is_grammar() || class.is_cue());
            let owns = word.is_among("his") || word.is_among("her") && after.is_some_and(is_owned);
            let whose = match named[..] {
                [only] if owns || word.is_among("he she himself herself") => only,
                [subject, _] if owns && words[place - 1].is_among("with") => subject,
                [_, object] if !owns && word.is_among("him her") => object,
                _ => continue,
            };
            let pronoun = if word.is_among("he him his himself") { "he" } else { "she" };
            self.units.entry(whose.clone()).or_default().pronoun.get_or_insert(pronoun);
        }
    }

    fn learn_name(&mut self, id: &Id, words: &[Word], place: usize) {
        let has_article = words[..place].last().is_some_and(|before| before.is_among("the"));
        let is_within = place > usize::from(has_article);
        let usage = self.units.entry(id.clone()).or_default();
        let own = usage.names.entry(words[place].typed.clone()).or_default();
        *(if has_article { &mut own.with_article } else { &mut own.without[usize::from(is_within)] }) += 1;
        self.articles[usize::from(is_within)] += if has_article { 4 } else { -1 };
        let Some(verb) = words.get(place + 1).filter(|_| !is_within) else { return };
        let [is_base, is_present, is_past] = [Form::Base, Form::Present, Form::Past].map(|form| verb.is_verb(form));
        self.pasts += i32::from(is_past || verb.is_among("was were")) - i32::from(is_base || is_present);
        usage.plurals +=
            i32::from(is_base && !is_past || verb.is_among("are were")) - i32::from(is_present || verb.is_among("was"));
    }
}

/// Whether the name at `place` stands for the whole of its unit, as it does not in "two Boyz" or "the French line".
pub(in crate::report) fn stands_alone(words: &[Word], place: usize) -> bool {
    let (before, after) = (words[..place].last(), words.get(place + 1));
    let is_qualified = before.is_some_and(|before| {
        let is_modifier = before.has_class(|class| class.is_modifier()) && !before.is_verb(Form::Base);
        before.is_determiner() && !before.is_among("the")
            || is_modifier
            || before.is_capital() && before.names.is_none() && !before.is_known()
            || before.is_among("more both all last remaining other")
    });
    let qualifies = after.is_some_and(|after| {
        let is_verb = [Form::Base, Form::Present, Form::Past, Form::State].into_iter().any(|form| after.is_verb(form))
            || words
                .get(place + 2)
                .is_some_and(|next| Word::new(&format!("{} {}", after.lower, next.lower)).is_verb(Form::Present));
        let is_subject = words[..place].iter().rev().find(|word| !word.is_among("the"));
        let is_subject = is_subject.is_none_or(|word| word.is_mark() || word.is_among("and but then while as when"));
        after.has_class(|class| class.is_noun())
            && !after.has_class(|class| class.is_grammar() || class.is_cue())
            && !(is_verb && (is_subject || after.is_verb(Form::State)))
    });
    // "Panzer III" is not the Panzer IIIs and a stray "III".
    let goes_on = after.is_some_and(|after| after.names.is_none() && after.is_capital() && !after.is_known());
    !is_qualified && !qualifies && !goes_on
}
