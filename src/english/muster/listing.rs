//! Reads a sentence as a list of units, each with its count and figures.

use std::ops::Range;

use super::item::{Item, is_kind, is_lettered, is_machine};
use crate::english::syntax::{Extent, Kind, Words};
use crate::lexicon::{Class, Form, VerbKind};
use crate::state::UnitKind;
use crate::text::Id;

/// A number as large as this is a year, or a price.
pub(super) const SMALLEST_YEAR: i64 = 1000;

#[derive(Default)]
pub(super) struct Listing {
    pub items: Vec<Item>,
    pub sides: Vec<Id>,
    pub colon: Option<usize>,
    /// It speaks of reinforcements, or of a new unit.
    pub is_announced: bool,
    /// Something is done in it, other than arriving.
    pub has_other_verb: bool,
    /// It counts something that is no unit.
    pub has_stray_words: bool,
    /// A number that belongs to nothing.
    pub unused: Option<usize>,
}

struct Reader<'a> {
    words: &'a Words<'a>,
    end: usize,
    verb: Range<usize>,
    listing: Listing,
    /// What has been said of a name that has not come yet.
    next: Item,
    /// Inside a phrase such as "from the wood", whose nouns are no units.
    is_aside: bool,
}

impl Listing {
    /// Reads the tokens before `end`. `verb` is the one that brings the units in.
    pub fn read(words: &Words, end: usize, verb: Option<Range<usize>>) -> Self {
        let mut reader = Reader {
            words,
            end,
            verb: verb.unwrap_or_default(),
            listing: Self::default(),
            next: Item::default(),
            is_aside: false,
        };
        let mut at = 0;
        while at < end {
            at = reader.step(at).max(at + 1);
        }
        let mut listing = reader.listing;
        // "The Saxon Foot, a fresh regiment of six bases" is one unit.
        let describes = |item: &mut Item| {
            item.is_set_apart
                && item.is_indefinite
                && item.name.len() == 1
                && !words.is_proper(item.name.start)
                && words.is(item.name.start, Class::Group).is_some()
        };
        if listing.items.len() == 2
            && !listing.items[0].has_figure()
            && let Some(described) = listing.items.pop_if(describes)
        {
            listing.items[0].figures = described.figures;
        }
        listing.unused = listing.unused.or(reader.next.figures.first().map(|(at, _)| *at));
        listing
    }
}

impl Reader<'_> {
    fn step(&mut self, at: usize) -> usize {
        let words = self.words;
        if self.verb.start == at && !self.verb.is_empty() {
            (self.is_aside, self.next.count) = (false, None);
            return self.verb.end;
        }
        if let Some(end) = self.figure(at).or_else(|| self.members(at)).or_else(|| self.side(at)) {
            return end;
        }
        let (end, classes) = words.classes(at);
        let is = |class| classes.clone().any(|own| own == class) && !self.is_in_a_name(at);
        match words.kind(at) {
            Some(Kind::Mark(mark)) => self.pause(at, mark),
            // "the Ironsides at 12".
            Some(Kind::Number(_))
                if self.is_aside
                    && (words.word(at - 1) == "at"
                        && !words.has(at + 1, Class::is_noun)
                        && words.word(at).len() < 4
                        || words.word(at - 1) == "about") =>
            {
                self.listing.unused = Some(at)
            }
            Some(Kind::Number(_) | Kind::Inexact) if self.is_aside && words.joined(at + 1..at + 3) != "of them" => {}
            Some(Kind::Number(count)) if !self.begins_name(at) => {
                if self.next.count.is_some() && !self.next.counts_units && !self.next.counts_members
                    || words.joined(at + 1..at + 3) == "of them"
                    || at + 1 == self.end
                    || words.tokens[at + 1].is_mark()
                {
                    self.trailing_number(at, count);
                } else {
                    self.next.count = Some(count);
                }
            }
            Some(Kind::Inexact) => self.listing.unused = Some(at),
            _ if is(Class::Reserve) => self.listing.is_announced = true,
            _ if is(Class::And) => self.is_aside = false,
            _ if words.word(at) == "strong" => {}
            _ if ["called", "named"].contains(&words.word(at))
                && at + 1 < self.end
                && (words.is_proper(at + 1) || !words.has(at + 1, Class::is_cue)) =>
            {
                return self.renaming(at + 1);
            }
            _ if is(Class::New) || is(Class::Another) || is(Class::More) => self.next.is_marked_new = true,
            _ if words.word(at) == "a" && words.is_glued(at + 1) && words.number(at + 2).is_some() => {
                return self.name(at);
            }
            _ if is_lettered(words, at) && words.word(at + 2) != "of" => {
                return self.name(at);
            }
            _ if is(Class::Indefinite) => self.next.is_indefinite = true,
            _ if (is(Class::Group) || is(Class::Army))
                && words.name(at).is_none_or(|name| name.end == end)
                && self.is_mere_group(at, end) =>
            {
                return self.group(end);
            }
            _ if classes.clone().any(Class::is_preposition) && !self.is_in_a_name(at) => {
                let brings = is(Class::By) && words.word(at.saturating_sub(1)) == "reinforced";
                self.is_aside = !(is(Class::With) || is(Class::Of) || brings);
            }
            _ if (classes.clone().any(|class| class.is_grammar() || class.is_cue())
                && words.name(at).is_none()
                && !self.is_in_a_name(at)
                && !matches!(words.kind(at), Some(Kind::Ordinal(_))))
                || words.kind(at) == Some(Kind::Clitic) => {}
            _ if self.is_aside => {}
            _ if self.is_verb(at) => self.listing.has_other_verb |= !self.is_manner(at),
            _ => return self.name(at),
        }
        end
    }

    fn pause(&mut self, at: usize, mark: char) {
        if mark == ':'
            || mark == '-'
                && self.listing.items.len() + self.listing.sides.len() == 1
                && self.words.number(at + 1).is_none()
        {
            self.listing.colon.get_or_insert(at);
        }
        self.is_aside = false;
        self.next.is_set_apart = true;
    }

    /// The "3" of "Sherman x3", and the "10" of "Able Section (10)".
    fn trailing_number(&mut self, at: usize, count: i64) {
        match self.listing.items.last_mut().filter(|last| last.count.is_none() && last.figures.is_empty()) {
            Some(last) if self.words.word(at - 1) == "x" || self.words.is_mark(at - 1, '×') => {
                (last.count, last.counts_units) = (Some(count), true)
            }
            Some(last) if count < SMALLEST_YEAR => (last.count, last.counts_members) = (Some(count), true),
            _ => self.listing.unused = Some(at),
        }
    }

    /// The "88" of "an 88mm gun".
    fn begins_name(&self, at: usize) -> bool {
        let is_unit = |next| {
            self.words.is_glued(next) && self.words.kind(next) == Some(Kind::Word) && self.words.word(next) != "x"
        };
        // "2 Section" is a name, where "2 Sections" would be two.
        let (words, next) = (self.words, at + 1);
        let is_singular = words.is_proper(next) && !words.word(next).ends_with('s') && words.word(next) != "men";
        let is_formation = (next..next + 2).any(|word| {
            words.is_proper(word) && words.is(word, Class::Group).is_some() && !words.word(word).ends_with('s')
        });
        is_singular && is_formation && words.word(at).starts_with(|c: char| c.is_ascii_digit())
            || is_unit(at + 1)
            || self.words.is_glued(at + 1) && self.words.is_mark(at + 1, '/')
            || self.next.is_indefinite
    }

    fn is_in_a_name(&self, at: usize) -> bool {
        self.words.is_proper(at)
            && !["the", "a", "an", "i"].contains(&self.words.word(at))
            && (!self.words.has(at, |class| class == Class::Reserve)
                || self.words.is_proper(at + 1) && self.words.is(at + 1, Class::Group).is_some())
    }

    fn is_verb(&self, at: usize) -> bool {
        let words = self.words;
        let Some((_, senses)) = words.verbs(at) else { return false };
        let is_noun = words
            .has(at, |class| matches!(class, Class::Troops | Class::Group | Class::Member | Class::Title))
            || UnitKind::of_word(words.word(at)).is_some();
        let is_told = senses.iter().any(|(verb, form)| {
            matches!(form, Form::Present | Form::Past | Form::Ing)
                || verb.kind.is_attack()
                || verb.kind.is_harm()
                || matches!(verb.kind, VerbKind::Move | VerbKind::Think)
        });
        let is_loss = senses
            .iter()
            .any(|(verb, form)| (verb.kind == VerbKind::Lose || verb.kind.is_harm()) && *form == Form::Past);
        let is_introduced = at == 0 && words.tokens[at].capital && (!is_loss || words.is_proper(1))
            || self.next.is_indefinite
            || at > 0 && words.word(at - 1) == "the";
        is_told && !is_noun && !words.is_proper(at) && !is_introduced
    }

    /// Whether a second verb only sets the scene, or says how the newcomers come.
    fn is_manner(&self, at: usize) -> bool {
        use VerbKind::{Arrive, Be, Have, Move, Summon};
        let words = self.words;
        let is_before_colon =
            self.listing.colon.is_none() && (at..self.verb.start).any(|next| words.is_mark(next, ':'));
        let is_coming = words.verbs(at).is_some_and(|(_, senses)| {
            senses.iter().any(|(verb, form)| {
                matches!(verb.kind, Arrive | Summon | Have | Be) || verb.kind == Move && *form == Form::Ing
            })
        });
        is_before_colon || is_coming && (!self.verb.is_empty() || self.listing.is_announced)
    }

    /// "a unit of", "new unit:", "the British side".
    fn is_mere_group(&self, at: usize, end: usize) -> bool {
        let words = self.words;
        let is_bare = ["unit", "units", "side", "army", "force", "forces", "list"].contains(&words.word(at));
        is_bare
            || words.word(end) == "of"
                && !words.is_proper(at)
                && words
                    .number(end + 1)
                    .is_none_or(|_| !words.is_measure(end + 2) || words.has(end + 2, |class| class == Class::Troops))
    }

    fn group(&mut self, end: usize) -> usize {
        self.listing.is_announced |= self.next.is_marked_new;
        if self.words.word(end) != "of" {
            self.next.is_indefinite = false;
            return end;
        }
        self.next.sounds_like_troops = true;
        self.next.counts_units = self.next.count.is_some();
        match self.words.number(end + 1) {
            Some(members) if self.next.counts_units => self.next.figures.push((end + 1, members)),
            Some(members) => (self.next.count, self.next.counts_members) = (Some(members), true),
            None => return end + 1,
        }
        end + 2
    }

    fn side(&mut self, at: usize) -> Option<usize> {
        let name = self.words.name(at)?;
        let side = name.side.clone()?;
        let next = name.end;
        let goes_on = self.words.is_proper(next) && self.words.name(next).is_none_or(|next| next.side.is_none());
        // In "the French have the Young Guard and the French Hussars", only the first says whose they are.
        if goes_on && !self.listing.sides.is_empty() && !self.is_aside {
            return None;
        }
        self.next.side = Some(side.clone()).filter(|_| goes_on && !self.is_aside);
        if !self.listing.sides.contains(&side) {
            self.listing.sides.push(side);
        }
        self.is_aside &= !self.listing.is_announced;
        Some(self.words.is(next, Class::Army).unwrap_or(next))
    }

    /// "10 men", "hull 4", "hp=12", "8 strong".
    fn figure(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let measure = |at: usize| {
            let is_strength =
                |class| matches!(class, Class::Member | Class::Wounds | Class::Health | Class::Points | Class::Counter);
            // "T-64 Company, 5 tanks".
            let is_made_of = self.listing.is_announced
                && !words.is_proper(at)
                && words.is(at, Class::Troops).is_some()
                && self.listing.items.last().is_some_and(|last| words.is(last.name.end - 1, Class::Group).is_some());
            words
                .can_be(at, is_strength)
                .map(|(end, _)| end)
                .or(is_made_of.then_some(at + 1))
                .or(words.stat(at).map(|_| at + 1))
                .or((words.word(at) == "hits").then_some(at + 1))
        };
        let (word, number, end) = match words.number(at) {
            Some(number) => {
                let word = at + 1 + usize::from(words.is_mark(at + 1, '-') && words.is_glued(at + 1));
                // "10 riflemen" is a name, where there is no other.
                let is_named = self.listing.items.last().is_some_and(|last| {
                    last.figures.is_empty() && self.listing.colon.is_none_or(|colon| last.name.start > colon)
                });
                let is_troops = is_kind(words.word(word)) && words.word(word) != "troops";
                (
                    word,
                    number,
                    measure(word).filter(|_| {
                        (is_named || !is_troops) && !words.is_proper(word) || words.typed(word..word + 1).len() <= 2
                    })?,
                )
            }
            None => {
                let after = measure(at).filter(|_| !words.is_proper(at) || words.word(at).len() == 2)?;
                let place = after
                    + usize::from(words.is_mark(after, '=') || words.is_mark(after, ':') || words.word(after) == "of");
                (
                    at,
                    words.number(place).filter(|_| {
                        measure(place + 1).is_none()
                            || words.number(place + 2).is_some()
                            || words.is_mark(place + 2, '=')
                    })?,
                    place + 1,
                )
            }
        };
        let comes_first = self.next.is_indefinite && !self.next.is_set_apart
            || self.listing.items.is_empty()
            || self.next.is_indefinite && words.is_mark(at + 1, '-');
        match self.listing.items.last_mut().filter(|_| !comes_first) {
            Some(last) => last.figures.push((word, number)),
            None => self.next.figures.push((word, number)),
        }
        Some(end)
    }

    /// The bracket of "Red Platoon (5 tanks)" gives its strength. One that lists more than that is asked about.
    fn members(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let count = words.number(at).filter(|_| at > 1 && words.typed(at - 1..at) == "(")?;
        let unit = self.listing.items.last_mut().filter(|last| last.name.end == at - 1 && !last.has_figure())?;
        let end = (at + 1..self.end).find(|end| words.kind(*end) != Some(Kind::Word)).filter(|end| *end > at + 1)?;
        let is_battery = unit.name.clone().any(|at| UnitKind::of_word(words.word(at)) == Some(UnitKind::Gun));
        let is_kit = words.has(end - 1, |class| {
            matches!(class, Class::Weapon | Class::Item | Class::Distance | Class::Resource | Class::Group)
        }) && words.is(end - 1, Class::Troops).is_none();
        let is_closed = words.typed(end..end + 1) == ")";
        match () {
            // "Sherman (76mm)".
            () if is_closed && words.is_glued(at + 1) && is_kit => unit.name.end = end + 1,
            () if is_closed && (!is_kit || is_battery) && count < SMALLEST_YEAR => {
                unit.figures.push((if is_machine(words.word(end - 1)) { end - 1 } else { at }, count))
            }
            () => self.listing.unused = Some(at),
        }
        is_closed.then_some(end)
    }

    /// "a troll called Grum".
    fn renaming(&mut self, at: usize) -> usize {
        if let Some(last) = self.listing.items.pop() {
            self.next = Item { sounds_like_troops: true, is_marked_new: true, ..last };
        }
        self.is_aside = false;
        self.name(at + usize::from(self.words.word(at) == "the" && at + 1 < self.end))
    }

    fn name(&mut self, start: usize) -> usize {
        let words = self.words;
        let mut end = words.name(start).map_or(start + 1, |name| name.end);
        while end < self.end && end != self.verb.start && self.continues_name(end) {
            end += 1;
        }
        let (last, named) = (end - 1, words.name(start).filter(|name| name.side.is_none()));
        let is_troops = |at| {
            words.has(at, |class| matches!(class, Class::Troops | Class::Group | Class::Title))
                || UnitKind::of_word(words.word(at)).is_some()
        };
        let is_other = |at| {
            words.can_be(at, Class::is_noun).is_some()
                && !words.is_proper(at)
                && !is_troops(at)
                && !words.has(at, |class| class == Class::Member)
        };
        let is_copy = named.is_some_and(|name| {
            name.end == end
                || name.end + 1 == end && name.extent == Extent::Whole && words.has(last, |class| class == Class::Group)
        });
        let is_english = |at: usize| !words.is_unknown(at) && words.kind(at) == Some(Kind::Word);
        let has_capital =
            (start..end).any(|at| words.is_proper(at)) || start == 0 && words.tokens[0].capital && !is_english(0);
        let has_members = (start..end).any(|at| is_troops(at) || words.has(at, |class| class == Class::Member));
        let is_heading = words.is_mark(end, ':') && start == 0;
        let is_turn = words.has(start, |class| class == Class::Turn) && words.number(start + 1).is_some();
        if is_turn
            || !(is_copy || has_capital || has_members || is_heading || self.next.sounds_like_troops)
                && (start..end).all(is_english)
        {
            // "some help", "off the boat": ordinary words, that name no unit.
            self.listing.has_stray_words |= self.next.count.take().is_some();
            (self.next.is_indefinite, self.next.is_marked_new) =
                (false, self.next.is_marked_new && !words.has(start, |class| class == Class::Turn));
            return end;
        }
        // "A fresh frigate, HMS Greyhound" is one ship.
        let is_described = |item: &mut Item| {
            let is_common = !words.is_proper(item.name.end - 1) && item.is_indefinite && item.figures.is_empty();
            is_common && has_capital && self.next.is_set_apart && !self.next.is_indefinite && self.next.count.is_none()
        };
        let is_introduced = self.listing.items.len() == 1 && (start + 1..self.end).all(|at| words.word(at) != "and");
        if let Some(described) = self.listing.items.pop_if(|item| is_introduced && is_described(item)) {
            self.listing.is_announced = true;
            self.next = Item { is_set_apart: true, figures: std::mem::take(&mut self.next.figures), ..described };
        }
        let item = std::mem::take(&mut self.next);
        self.listing.items.push(Item {
            name: start..end,
            known: named.filter(|_| is_copy).map(|name| name.units.clone()).unwrap_or_default(),
            is_copy,
            sounds_like_troops: item.sounds_like_troops || is_copy || (start..end).any(is_troops),
            is_thing: words.is(last, Class::VictoryPoints).is_some()
                || is_other(last) && !is_copy && !(start..last).any(|at| words.is_proper(at)),
            ..item
        });
        end
    }

    fn continues_name(&self, at: usize) -> bool {
        let words = self.words;
        let is_multiplier = words.word(at) == "x" && words.number(at + 1).is_some();
        match words.kind(at) {
            Some(Kind::Mark(mark)) => matches!(mark, '-' | '/') && words.is_glued(at) && words.is_glued(at + 1),
            Some(Kind::Number(_)) => words.is_glued(at) || !words.is_measure(at + 1) || at + 1 == self.verb.start,
            Some(Kind::Word) if is_multiplier => false,
            Some(Kind::Word) if words.is_glued(at) || self.is_in_a_name(at) => {
                words.number(at + 1).is_none() || !words.is_measure(at) || words.word(at).len() > 2
            }
            Some(Kind::Word) => {
                let is_joint = ["of", "the"].contains(&words.word(at))
                    && words.is_proper(at + 1)
                    && words.name(at + 1).is_none()
                    && words.tokens[at - 1].capital;
                let is_little = words.has(at, |class| class.is_grammar() || class.is_cue() || class == Class::Reserve);
                let is_figure = words.is_measure(at)
                    && (words.number(at + 1).is_some() && !words.is_measure(at + 2) || words.is_mark(at + 1, '='));
                let is_side = words.name(at).is_some_and(|name| name.side.is_some());
                is_joint
                    || !(is_little
                        || is_figure
                        || is_side
                        || self.is_verb(at)
                        || ["called", "named"].contains(&words.word(at)))
            }
            kind => kind.is_some(),
        }
    }
}
