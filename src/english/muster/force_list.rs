//! A list of units with their strengths, and nothing else: "Old Guard 12, two batteries and the Greys at 5".

use std::ops::Range;

use super::apposition::with_kinds;
use super::aside::after_asides;
use super::item::{Item, is_kind, is_machine, is_plural, is_troops, names_machines};
use super::phrase::{after_all, listed_end, phrase_end};
use super::quantity::Quantity;
use super::recruits::SMALLEST_BODY;
use crate::english::choices::Choices;
use crate::english::syntax::{Extent, Kind, Words};
use crate::lexicon::{Class, ForceWords, Form, singular};
use crate::state::UnitKind;

const SEPARATORS: &str =
    ",|)|]|;|/|+|&|and|plus|along with|as well as|—|led by|leading|backed up by|escorted by|supported by";
pub(super) const CLOSINGS: &str = ",|)|]|please|tonight|today|that is it|that is all|that is the lot";
/// What may come between a name and its strength.
const MEASURING: &str = ",|(|[|:|=|-|also|which is|is|at|on|with a|with|of|both|all|each";
const SHARING: [&str; 4] = ["each", "apiece", "both", "all"];

pub(super) struct ForceList<'a> {
    words: &'a Words<'a>,
    end: usize,
    items: Vec<Item>,
    /// The items that end in a number with no word for it, which may be part of the name: "Jasta 11".
    bare: Vec<usize>,
    /// The place of the "units" of "four units of foot", if the last item was put so.
    body: Option<usize>,
    /// The place of a count that is taken for the sum of the items, and may be more units.
    doubted_sum: Option<usize>,
}

/// A strength, with the place of the word for what it counts.
struct Figure {
    word: usize,
    number: i64,
    end: usize,
}

impl<'a> ForceList<'a> {
    pub fn read(words: &'a Words<'a>, tokens: Range<usize>) -> Option<Self> {
        Self::read_summed(words, &tokens).or_else(|| Self::read_plainly(words, tokens))
    }

    /// "three regiments: …" only says how many follow, where "two sections, a Vickers and a mortar" does not.
    fn read_summed(words: &'a Words<'a>, tokens: &Range<usize>) -> Option<Self> {
        let (sum, kind, mark) = (words.number(tokens.start)?, tokens.start + 1, words.word(tokens.start + 2));
        let is_group = words.is(kind, Class::Group).is_some();
        ([",", ":"].contains(&mark) && (is_group || words.is(kind, Class::Troops).is_some())).then_some(())?;
        let list = Self::read_plainly(words, tokens.start + 3..tokens.end)?;
        let are_machines = list.items.iter().all(|item| names_machines(words, &item.name));
        let total = if is_group {
            list.items.len() as i64
        } else {
            list.items.iter().map(|item| item.count.unwrap_or(1)).sum()
        };
        let is_such = |item: &Item| singular(words.word(item.name.end - 1)) == singular(words.word(kind));
        let is_sure = mark == ":" || list.items.iter().all(is_such);
        let is_named = |item: &Item| item.count.is_none() && !item.is_indefinite && item.has_figure();
        let is_likely =
            if is_group { list.items.iter().all(is_named) } else { are_machines && is_machine(words.word(kind)) };
        (total == sum && (is_sure || is_likely))
            .then_some(Self { doubted_sum: (!is_sure).then_some(tokens.start), ..list })
    }

    fn read_plainly(words: &'a Words<'a>, tokens: Range<usize>) -> Option<Self> {
        let (mut list, mut at) = (
            Self { words, end: tokens.end, items: Vec::new(), bare: Vec::new(), body: None, doubted_sum: None },
            tokens.start,
        );
        while after_all(words, at, CLOSINGS) < tokens.end {
            let escorted = phrase_end(words, at, "with|in").filter(|_| !list.items.is_empty());
            let end = list.item(escorted.unwrap_or(at))?;
            if escorted.is_some() && !list.items.last().is_some_and(|item| is_escort(words, at, item)) {
                return None;
            }
            at = end;
            while let Some(end) = list.separator_end(at) {
                at = end;
            }
        }
        (!list.items.is_empty()).then_some(list)
    }

    pub fn has_numbers(&self) -> bool {
        self.items.iter().any(|item| item.has_figure() || item.count.is_some())
            || self.bare.len() > 1
            || self.are_surely_strengths()
    }

    /// The units, once it is settled whether their bare numbers are strengths.
    pub fn items(mut self, choices: &mut Choices) -> Vec<Item> {
        if let Some(at) = self.doubted_sum {
            choices.confirm(format!("Does \"{}\" only count the units that follow?", self.words.typed(at..at + 2)));
        }
        let stem = |place: &usize| self.words.joined(self.items[*place].name.clone());
        let is_series = self.bare.windows(2).any(|pair| stem(&pair[0]) == stem(&pair[1]));
        let question = || "Are the numbers strengths, or parts of the names?".to_owned();
        let are_strengths =
            !is_series && (self.are_surely_strengths() || self.bare.len() > 1 && choices.either(question));
        for place in &self.bare {
            let item = &mut self.items[*place];
            match self.words.number(item.name.end).filter(|_| are_strengths) {
                Some(number) => item.figures.push((item.name.end, number)),
                None => item.name.end += 1,
            }
        }
        with_kinds(self.items, self.words, choices)
    }

    /// Whether it is more than a count and a name: "two sections of ten", "three squads and a Tiger".
    pub fn is_phrased(&self) -> bool {
        let is_link = |at: usize| ["of", "dozen", "led"].contains(&self.words.word(at));
        let has_several = self.items.len() > 1
            && self.items[1..].iter().all(|item| item.count.is_some() || item.is_indefinite)
            && !(0..self.end).any(|at| ["(", "with", "in", "x"].contains(&self.words.word(at)))
            && (0..self.end).any(|at| self.words.word(at) == "and");
        has_several || (0..self.end).any(|at| is_link(at) && !self.items.iter().any(|item| item.name.contains(&at)))
    }

    /// "Cuirassiers 6" is no name, and nor is "Sapper Platoon 6" in a list of several.
    fn are_surely_strengths(&self) -> bool {
        let words = self.words;
        self.bare.iter().map(|place| &self.items[*place].name).any(|name| {
            let is_formation = name.len() > 1
                && (words.is(name.end - 1, Class::Group).is_some()
                    || matches!(words.kind(name.start), Some(Kind::Ordinal(_))));
            let is_past_numbering = self.bare.len() > 1 && words.number(name.end) > Some(self.bare.len() as i64);
            is_plural(words.word(name.end - 1)) || is_formation && is_past_numbering
        })
    }

    /// Reads one unit, and returns its end.
    fn item(&mut self, start: usize) -> Option<usize> {
        let words = self.words;
        let is_numbered =
            words.number(start) == Some(self.items.len() as i64 + 1) && words.typed(start + 1..start + 2) == ")";
        let Quantity { count, is_indefinite, end: at } = Quantity::read(words, start + if is_numbered { 2 } else { 0 });
        // "a 10-man squad".
        let man = phrase_end(words, at + 1, "- man|man").map(|end| end - 1);
        let size = man.zip(words.number(at));
        let at = size.map_or(at, |(man, _)| man + 1);
        let name = at..self.name_end(at);
        if size.is_some() && (name.is_empty() || words.is(name.end - 1, Class::Army).is_some()) {
            return None;
        }
        // In "four units of foot and two of horse", the second are units too.
        let body = if name.is_empty() { self.body.filter(|_| count.is_some())? } else { name.end - 1 };
        let mut item =
            Item { name: name.clone(), count, is_indefinite, figures: Vec::from_iter(size), ..Item::default() };
        let made_up = self.make_up(&mut item, body);
        self.body = made_up.map(|_| body);
        let mut end = made_up.or_else(|| self.epithet(&mut item)).unwrap_or(name.end);
        if !self.is_new_unit(&item.name) {
            return None;
        }
        end = self.shared_kind(&mut item, end).unwrap_or(end);
        if let Some(copies) = words.number(end + 1).filter(|_| words.word(end) == "x" && count.is_none()) {
            (item.count, end) = (Some(copies), end + 2);
        }
        while let Some(mut figure) = self.figure(end).filter(|figure| self.is_of(&item, end, figure)) {
            // In "Otto with 3 wounds and Hans with 1", Hans has wounds too.
            if let (Some(_), Some([(word, _), ..])) =
                (words.number(figure.word), self.items.last().map(|last| &last.figures[..]))
            {
                figure.word = *word;
            }
            let shared = figure.end + usize::from(SHARING[..2].contains(&words.word(figure.end)));
            if (end..shared).any(|at| SHARING.contains(&words.word(at))) {
                // The ten of "a Vickers and two sections of ten men each" is the sections' alone.
                let is_own = item.count > Some(1) && words.word(end) != ",";
                let is_open =
                    |earlier: &&mut Item| !is_own && !earlier.has_figure() && earlier.count < Some(SMALLEST_BODY);
                let unmeasured = self.items.iter_mut().rev().take_while(is_open);
                unmeasured.for_each(|earlier| earlier.figures.push((figure.word, figure.number)));
            }
            item.figures.push((figure.word, figure.number));
            end = shared;
        }
        if item.count.is_none() && end == name.end && words.number(end).is_some() && end < self.end {
            // The 20 of "and Dave 20 orcs" counts what follows it.
            if is_plural(words.word(end + 1)) && !words.is_proper(end + 1) && words.number(end + 2).is_none() {
                return None;
            }
            self.bare.push(self.items.len());
            end += 1;
        }
        let end = after_asides(words, end);
        // With nothing between them, only a number or an article shows where one unit ends.
        let is_parted = self.ends_item(end)
            || words.number(end).is_some()
            || words.number(end - 1).is_some()
            || ["with", "in", "a", "an"].contains(&words.word(end))
            || words.word(end) == "the" && (words.is_proper(end + 1) || item.has_figure());
        self.items.push(item);
        is_parted.then_some(end)
    }

    /// Reads what a body of troops is made of: "sections of ten", "a unit of 12 hussars", "four stands of pike".
    fn make_up(&self, item: &mut Item, body: usize) -> Option<usize> {
        let words = self.words;
        let of = item.name.end;
        (words.word(of) == "of" && self.is_body(body)).then_some(())?;
        let size = words.number(of + 1);
        let start = of + 1 + usize::from(size.is_some());
        let members = start..self.name_end(start);
        let is_measure = members.len() == 1 && self.strength_word(start).is_some() && !is_kind(words.word(start));
        let has_own_name = item.name.len() > 1 && !["unit", "units"].contains(&words.word(body));
        let end = members.end;
        match size {
            _ if is_measure => return None,
            None if members.is_empty() => return None,
            None if words.is(body, Class::Group).is_none() => {
                item.figures.push((body, item.count.take()?));
                item.name = members;
            }
            Some(size) if members.is_empty() => item.figures.push((body, size)),
            // "a platoon of three squads" is three units.
            Some(size) if words.is(end - 1, Class::Group).is_some() && words.is(end - 1, Class::Member).is_none() => {
                (item.name, item.count) = (members, Some(size.checked_mul(item.count.unwrap_or(1))?));
            }
            Some(size) if words.word(end - 1) == "guns" => item.figures.push((end - 1, size)),
            Some(size) if has_own_name => item.figures.push((body, size)),
            Some(size) if item.count < Some(2) => {
                (item.name, item.count, item.counts_members) = (members, Some(size), true);
                item.body = Some(body..body + 1);
            }
            _ => {
                item.figures.extend(size.map(|size| (body, size)));
                item.counts_units = item.count.is_some();
                (item.name, item.body) = (members, Some(body..body + 1));
            }
        }
        Some(after_all(words, end, "each|apiece"))
    }

    /// A word such as "squad" or "stands", that troops are counted in.
    fn is_body(&self, at: usize) -> bool {
        let words = self.words;
        words.is(at, Class::Group).is_some() || words.is(at, Class::Member).is_some() && !is_kind(words.word(at))
    }

    /// The "wizard" of "Mira the wizard".
    fn epithet(&self, item: &mut Item) -> Option<usize> {
        let start = phrase_end(self.words, item.name.end, "the").filter(|start| !self.words.is_proper(*start))?;
        let end =
            Some(self.name_end(start)).filter(|end| *end > start && item.count.is_none() && !item.is_indefinite)?;
        item.description = Some(start..end);
        Some(end)
    }

    /// The "frigates" of "the Lively and the Amazon, both frigates".
    fn shared_kind(&mut self, item: &mut Item, at: usize) -> Option<usize> {
        let kind = phrase_end(self.words, at, ", both|both").filter(|kind| is_kind(self.words.word(*kind)))?;
        let is_named = |own: &Item| own.count.is_none() && !own.is_indefinite && own.description.is_none();
        let other = self.items.last_mut().filter(|other| is_named(other) && is_named(item))?;
        (other.description, item.description) = (Some(kind..kind + 1), Some(kind..kind + 1));
        Some(kind + 1)
    }

    /// Whether a figure from `start` on is the item's, and not more units as in "Duke William with 12 knights".
    fn is_of(&self, item: &Item, start: usize, figure: &Figure) -> bool {
        let words = self.words;
        let last = item.name.end - 1;
        let is_group = words.is(last, Class::Group).is_some();
        let is_person = words.is(item.name.start, Class::Title).is_some() || words.word(last).ends_with("us");
        let is_host = item.count >= Some(SMALLEST_BODY) && !is_group && !item.counts_units;
        let is_formation = is_group
            || is_plural(words.word(last)) && item.count.is_none() && !is_person
            || UnitKind::of_word(words.word(last)) == Some(UnitKind::Troops) && item.count.is_none()
            || item.name.clone().any(|at| matches!(words.kind(at), Some(Kind::Number(_) | Kind::Ordinal(_))));
        let is_escort = (start..figure.word).any(|at| words.word(at) == "with") && is_kind(words.word(figure.word));
        let is_next = match words.word(start) {
            "," => {
                is_troops(words, figure.word)
                    && (is_host || names_machines(words, &item.name) && words.word(figure.word) != "crew")
            }
            ":" => is_kind(words.word(figure.word)) && !words.tokens[item.name.start].capital,
            _ => false,
        };
        !is_next && (is_formation || !is_escort)
    }

    fn separator_end(&self, at: usize) -> Option<usize> {
        listed_end(self.words, at, ForceWords::Joining).or_else(|| phrase_end(self.words, at, SEPARATORS))
    }

    fn ends_item(&self, at: usize) -> bool {
        at >= self.end || self.separator_end(at).is_some() || phrase_end(self.words, at, CLOSINGS).is_some()
    }

    fn name_end(&self, start: usize) -> usize {
        let words = self.words;
        let goes_on = |at: usize| match words.kind(at) {
            _ if at >= self.end => false,
            Some(Kind::Mark(mark)) => {
                matches!(mark, '-' | '/') && at > start && words.is_glued(at) && words.is_glued(at + 1)
            }
            // "Jasta 11 with six planes", "He 111s".
            Some(Kind::Number(_)) => {
                at == start
                    || words.is_glued(at)
                    || words.typed(at..at + 1).ends_with('s')
                    || self.figure(at).is_none() && self.figure(at + 1).is_some()
                    || self.figure(at).is_none()
                        && !self.ends_item(at + 1)
                        && words.number(at + 1).is_none()
                        && words.is_proper(at + 1)
                        && words.tokens[at - 1].text.len() < 4
            }
            Some(Kind::Word) if ["of", "the", "der", "de"].contains(&words.word(at)) => {
                let is_common = |before: usize| {
                    !words.is_proper(before) && self.is_body(before)
                        || !words.tokens[before].capital && words.word(at) == "the"
                };
                at > start && words.is_proper(at + 1) && !is_common(at - 1)
            }
            Some(Kind::Word)
                if words.word(at) == "x" && words.number(at + 1).is_some()
                    || self.ends_item(at)
                    || at > start && self.figure(at).is_some() =>
            {
                false
            }
            Some(Kind::Word) if at == start && words.word(at) == "i" && !words.is_proper(at + 1) => false,
            Some(Kind::Word) => words.tokens[at].capital || words.is_glued(at) || self.is_plain_word(at),
            Some(Kind::Ordinal(_) | Kind::Clitic | Kind::Quoted) => true,
            Some(Kind::Inexact) | None => false,
        };
        (start..).find(|at| !goes_on(*at)).unwrap_or(start)
    }

    /// Whether a word in lower case could be part of a name, and says nothing of what anyone does.
    fn is_plain_word(&self, at: usize) -> bool {
        let words = self.words;
        let is_told = words.verbs(at).is_some_and(|(_, senses)| {
            senses.iter().any(|(verb, form)| {
                matches!(form, Form::Present | Form::Ing) || *form != Form::Base && verb.kind.leaves_a_result()
            })
        });
        let is_little = words.has(at, |class| class.is_grammar() || class.is_cue() || class == Class::Dead);
        is_troops(words, at) || words.has(at, Class::is_modifier) || !is_told && !is_little
    }

    fn is_new_unit(&self, name: &Range<usize>) -> bool {
        let words = self.words;
        let is_there = words
            .name(name.start)
            .is_some_and(|known| known.end >= name.end && (known.extent == Extent::Whole || known.side.is_some()));
        let stands_out = |at: usize| {
            words.is_proper(at)
                || words.is_unknown(at)
                || is_troops(words, at)
                || matches!(words.kind(at), Some(Kind::Ordinal(_)))
                || words.number(at).is_some() && words.is_glued(at) && at > name.start
        };
        let is_measure =
            name.len() == 1 && self.strength_word(name.start).is_some() && !is_kind(words.word(name.start));
        let is_mere_unit = name.len() == 1 && ["unit", "units"].contains(&words.word(name.start));
        // "a 36-man warband".
        let has_figure = words.number(name.start).is_some()
            && self.strength_word(name.start + 1 + usize::from(words.is_mark(name.start + 1, '-'))).is_some();
        let is_turn = words.is(name.start, Class::Turn) == Some(name.end) && words.number(name.end).is_some();
        !is_there && !is_turn && !is_measure && !is_mere_unit && !has_figure && name.clone().any(stands_out)
    }

    /// The end of a word for strength, or for any stat: "men", "hull points".
    fn strength_word(&self, at: usize) -> Option<usize> {
        let is_strength = |class| matches!(class, Class::Member | Class::Wounds | Class::Health | Class::Points);
        let is_name = self.words.is_proper(at) && self.words.typed(at..at + 1).len() > 2;
        self.words
            .can_be(at, is_strength)
            .map(|(end, _)| end)
            .or((self.words.stat(at).is_some() || self.words.word(at) == "hits").then_some(at + 1))
            .filter(|_| !is_name)
    }

    fn figure(&self, start: usize) -> Option<Figure> {
        let words = self.words;
        let at = after_all(words, start, MEASURING);
        if let Some(place) = self.strength_word(at).filter(|_| !is_troops(words, at) || words.word(at) == "strength") {
            let place = after_all(words, place, ":|=|of");
            return words.number(place).map(|number| Figure { word: at, number, end: place + 1 });
        }
        let number = words
            .number(at)
            .filter(|_| at < self.end && words.typed(at + 1..at + 2) != ")" || words.typed(at - 1..at) == "(")?;
        let is_listed = at == start || words.typed(at - 1..at) == ",";
        let is_another = is_listed && is_kind(words.word(at + 1));
        match self.strength_word(at + 1).filter(|_| !is_another) {
            Some(end) => Some(Figure { word: at + 1, number, end }),
            None if at == start || is_listed && !self.ends_item(at + 1) && !SHARING.contains(&words.word(at + 1)) => {
                None
            }
            None if self.ends_item(at + 1) || SHARING.contains(&words.word(at + 1)) || words.word(at + 1) == "the" => {
                Some(Figure { word: at, number, end: at + 1 })
            }
            // "with 12 aircraft".
            None => (is_troops(words, at + 1) && self.ends_item(at + 2)).then_some(Figure {
                word: at + 1,
                number,
                end: at + 2,
            }),
        }
    }
}

/// Whether what follows "with" or "in" at `link` is another unit, and not the kit of the one before.
fn is_escort(words: &Words, link: usize, item: &Item) -> bool {
    let is_arms = words.is(item.name.end - 1, Class::Weapon).is_some() && item.count < Some(SMALLEST_BODY);
    let is_unit = item.count > Some(1) || item.name.clone().any(|at| is_troops(words, at));
    names_machines(words, &item.name) || words.word(link) == "with" && is_unit && !is_arms
}
