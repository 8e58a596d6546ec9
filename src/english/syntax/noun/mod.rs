//! Noun phrases: "the Grenadiers", "three of them", "2 more hull", "Hector's forward turret", "6-4".

mod head;
mod tail;

use std::ops::Range;

use smallvec::SmallVec;

use crate::english::syntax::names::{Extent, Name};
use crate::english::syntax::standings::standings;
use crate::english::syntax::tokens::Kind;
use crate::english::syntax::words::Words;
use crate::lexicon::{Class, Form};
use crate::text::Id;

/// Phrases nest no deeper than this: "the last of the crew of the Hector".
const DEEPEST: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Head {
    /// The units that it could be. A plural may mean them all.
    Units {
        ids: Vec<Id>,
        is_inflected: bool,
    },
    /// A side, and the units that share its name.
    Side {
        id: Id,
        namesakes: Vec<Id>,
    },
    /// `They`, `He` or `It`.
    Pronoun(Class),
    Player,
    /// Any other word, with its classes.
    Common,
    /// A name that is not on the table.
    Stranger,
    /// A count or an article with no noun: "kills two", "the rest".
    Elided,
    /// "6-4", "5 v 2", or the "4/9" of hits from dice.
    Pair {
        first: i64,
        second: i64,
        mark: char,
    },
    /// Shorthand for a condition: `+pinned`.
    Tag {
        tag: Id,
        on: bool,
    },
    Quotation,
    /// "Vikings seven, Saxons five".
    Standings(Vec<(Id, i64)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Exactly(i64),
    /// With a sign: "+2".
    Change(i64),
    /// What there is now: "3 left", "speed=21".
    Now(i64),
    Half,
    Vague,
}

#[derive(Clone, Debug)]
pub(crate) struct Noun {
    pub tokens: Range<usize>,
    /// Without its article and count.
    pub core: Range<usize>,
    pub head: Head,
    /// The classes of its last word.
    pub classes: SmallVec<[Class; 4]>,
    /// What comes before its head, such as `Definite`, `All` or `More`.
    pub marks: SmallVec<[Class; 4]>,
    pub count: Option<Count>,
    pub ordinal: Option<i64>,
    /// The stat of this game that it names.
    pub stat: Option<Id>,
    /// The side that it is said to be on: "the German mortar".
    pub side: Option<Id>,
    pub owner: Option<Box<Noun>>,
    /// The numbers or letters after it: "objectives 1 and 4", "turn 3".
    pub labels: Vec<String>,
}

impl Noun {
    pub fn at(at: usize) -> Self {
        Self {
            tokens: at..at,
            core: at..at,
            head: Head::Elided,
            classes: SmallVec::new(),
            marks: SmallVec::new(),
            count: None,
            ordinal: None,
            stat: None,
            side: None,
            owner: None,
            labels: Vec::new(),
        }
    }

    /// A word that was first taken for a verb, as the stat that it names: "pin".
    pub fn of_stat(tokens: Range<usize>, stat: Option<Id>) -> Self {
        Self { core: tokens.clone(), tokens, head: Head::Common, stat, ..Self::at(0) }
    }

    pub fn is(&self, class: Class) -> bool {
        self.classes.contains(&class)
    }

    pub fn has(&self, mark: Class) -> bool {
        self.marks.contains(&mark)
    }

    /// Whether it names or points to units.
    pub fn is_unit(&self) -> bool {
        matches!(self.head, Head::Units { .. } | Head::Pronoun(_))
    }

    pub fn is_party(&self) -> bool {
        self.is_unit() || matches!(self.head, Head::Side { .. } | Head::Player)
    }

    pub fn side_named(&self) -> Option<&Id> {
        if let Head::Side { id, .. } = &self.head { Some(id) } else { self.side.as_ref() }
    }

    /// Its number, with "a" as one and "no" as none.
    pub fn amount(&self) -> Option<Count> {
        let implied = match () {
            () if self.has(Class::No) => Some(0),
            () if self.has(Class::Indefinite) || self.has(Class::Another) => Some(1),
            () => None,
        };
        self.count.or(implied.map(Count::Exactly))
    }

    pub fn is_bare_number(&self) -> bool {
        self.head == Head::Elided && self.count.is_some() && self.classes.is_empty()
    }

    /// Whether it counts hits, losses, damage or a stat.
    pub fn counts_harm(&self) -> bool {
        self.stat.is_some() || self.classes.iter().any(|class| class.counts_harm())
    }
}

/// The noun phrase that starts at a token. `after_count_verb` says that a number here belongs to the verb before.
pub(super) fn noun(words: &Words, at: usize, after_count_verb: bool) -> Option<Noun> {
    Reader { words, after_count_verb, depth: 0 }.noun(at)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    words: &'a Words<'a>,
    after_count_verb: bool,
    depth: usize,
}

impl Reader<'_> {
    pub(super) fn noun(self, start: usize) -> Option<Noun> {
        let mut noun = Noun::at(start);
        if let Some((head, end)) = standings(self.words, start).or_else(|| self.notation(start)) {
            return Some(Noun { head, tokens: start..end, core: start..end, ..noun });
        }
        let at = self.lead_in(start, &mut noun);
        let mut end = self.head(at, &mut noun);
        if end == start {
            return None;
        }
        noun.core = at.min(end)..end;
        end = self.follow_on(end, &mut noun);
        noun.tokens = start..end;
        Some(self.simplified(self.possessed(noun)))
    }

    /// Some phrases stand for simpler ones.
    fn simplified(self, mut noun: Noun) -> Noun {
        let says = |wanted: &str| noun.tokens.clone().any(|at| self.words.word(at) == wanted);
        let is_plain = noun.head == Head::Common && noun.count.is_none() && noun.owner.is_none();
        let is_weapon = self.words.has(noun.core.start, |class| class == Class::Weapon) && noun.core.len() == 1;
        if is_plain && says("same") && (noun.is(Class::Troops) || noun.is(Class::Group)) {
            noun.head = Head::Pronoun(Class::Defender);
        } else if is_plain
            && noun.has(Class::Definite)
            && (noun.tokens.len() == 2 && noun.classes[..] == [Class::Group]
                || noun.tokens.len() == 3 && says("poor") && !noun.is(Class::Troops))
        {
            noun.head = Head::Pronoun(Class::It);
        } else if matches!(&noun.head, Head::Units { ids, is_inflected: false } if ids.len() > 1)
            && noun.tokens.len() == 1
            && self.words.is_mark(noun.tokens.start.wrapping_sub(1), ',')
            && self.words.is(noun.tokens.start, Class::Group).is_some()
        {
            // "one dead, regiment disordered".
            noun.head = Head::Pronoun(Class::Defender);
        } else if matches!(noun.head, Head::Units { .. }) && !is_weapon {
            // "his Bomber" is the opponent's, where "his mortar" may be the firer's own.
            noun.marks.retain(|mark| *mark != Class::Its);
        }
        // "Cutler's men" are the unit.
        let is_whole = noun.is(Class::Group)
            && noun.amount().is_none()
            && noun.core.len() == 1
            && noun.ordinal.is_none()
            && noun.marks[..] == [Class::Its];
        if let Some(owner) = noun.owner.take_if(|owner| is_whole && owner.is_unit()) {
            return Noun { tokens: noun.tokens, ..*owner };
        }
        // "a strength of four".
        let is_level = noun.count.is_none()
            && (noun.is(Class::Health) || noun.stat.is_some() && noun.classes.is_empty())
            && noun.has(Class::Indefinite);
        if let Some(Count::Exactly(level) | Count::Now(level)) =
            noun.owner.take_if(|owner| is_level && owner.is_bare_number()).and_then(|owner| owner.count)
        {
            noun.count = Some(Count::Now(level));
        }
        // "four rounds of ammo", "two points of Might".
        let is_counted = (noun.amount().is_some() || noun.is(Class::Points)) && noun.stat.is_none() && !noun.is_party();
        if let Some(owner) = noun.owner.take_if(|owner| is_counted && owner.stat.is_some() && owner.count.is_none()) {
            (noun.stat, noun.classes) = (owner.stat, owner.classes);
        }
        noun
    }

    pub(super) fn inner(self, at: usize) -> Option<Noun> {
        (self.depth < DEEPEST).then(|| Self { depth: self.depth + 1, after_count_verb: false, ..self }.noun(at))?
    }

    fn notation(self, at: usize) -> Option<(Head, usize)> {
        let words = self.words;
        match words.kind(at)? {
            Kind::Quoted => Some((Head::Quotation, at + 1)),
            Kind::Mark(sign @ ('+' | '-')) if !words.is_glued(at) && words.is_glued(at + 1) => {
                let end = (at + 2..).find(|next| !words.is_glued(*next) || words.kind(*next) != Some(Kind::Word))?;
                let tag = words.joined(at + 1..end).replace(' ', "-").into();
                (words.kind(at + 1)? == Kind::Word && words.name(at + 1).is_none())
                    .then_some((Head::Tag { tag, on: sign == '+' }, end))
            }
            // A point on the map: "to 20,14".
            Kind::Number(_)
                if at > 0 && words.word(at - 1) == "to" && words.is_mark(at + 1, ',') && words.is_glued(at + 2) =>
            {
                words.number(at + 2).map(|_| (Head::Quotation, at + 3))
            }
            // "1050 victory points to 520".
            Kind::Number(first)
                if let Some(to) = words.is(at + 1, Class::VictoryPoints).filter(|to| words.word(*to) == "to")
                    && to + 2 == words.len()
                    && words.name(to + 1).is_none()
                    && let Some(second) = words.number(to + 1) =>
            {
                Some((Head::Pair { first, second, mark: 'v' }, to + 2))
            }
            Kind::Number(first) if words.name(at).is_none() => {
                let nothing = |at| ["nil", "nothing", "zip"].contains(&words.word(at)).then_some(0);
                let mark = match (words.kind(at + 1)?, words.word(at + 1)) {
                    (Kind::Mark(mark @ ('-' | ':' | '/')), _) if words.is_glued(at + 1) == words.is_glued(at + 2) => {
                        mark
                    }
                    (_, "v" | "vs" | "versus" | "against" | "to")
                        if !words.is_measure(at + 3) || words.verbs(at + 3).is_some() =>
                    {
                        'v'
                    }
                    (_, "all") if words.verbs(at + 2).is_none() && words.is(at + 1, Class::All) == Some(at + 2) => {
                        return Some((Head::Pair { first, second: first, mark: '=' }, at + 2));
                    }
                    _ => return nothing(at + 1).map(|second| (Head::Pair { first, second, mark: '-' }, at + 2)),
                };
                let second =
                    words.number(at + 2).or_else(|| nothing(at + 2)).filter(|_| words.name(at + 2).is_none())?;
                Some((Head::Pair { first, second, mark }, at + 3))
            }
            _ => None,
        }
    }

    /// Reads articles, counts and adjectives.
    pub(super) fn lead_in(self, mut at: usize, noun: &mut Noun) -> usize {
        let words = self.words;
        loop {
            let name = words.name(at);
            let is_free = noun.count.is_none() && noun.ordinal.is_none() && noun.side.is_none();
            let (end, classes) = words.classes(at);
            let mut marks = classes.filter(|class| *class <= Class::Vague || class.is_modifier());
            let is_pronoun = words.word(at) == "her"
                && !self.goes_on(end)
                && !(words.word(end).ends_with("ing") && words.is_unknown(end + 1))
                || words.word(at) == "that"
                    && words.verbs(end).is_some()
                    && !(at > 0 && words.has(at - 1, Class::is_preposition) && words.has(end, Class::is_noun));
            at = match (words.kind(at), name) {
                (_, Some(name)) if name.side.is_some() && noun.side.is_none() && self.is_side_adjective(name) => {
                    noun.side = name.side.clone();
                    name.end
                }
                (Some(Kind::Ordinal(number)), _)
                    if is_free
                        && name.is_none_or(|name| {
                            name.end == at + 1 && self.goes_on(at + 1) && (number < 6 || words.verbs(at + 1).is_none())
                        }) =>
                {
                    if !self.goes_on(at + 1) && !words.has(at + 1, |class| class == Class::Turn) {
                        return at;
                    }
                    noun.ordinal = Some(number);
                    at + 1
                }
                (_, Some(_)) => return at,
                (Some(Kind::Mark(sign @ ('+' | '-'))), _)
                    if is_free && words.is_glued(at + 1) && words.number(at + 1).is_some() =>
                {
                    noun.count =
                        words.number(at + 1).map(|number| Count::Change(if sign == '-' { -number } else { number }));
                    at + 2
                }
                (Some(Kind::Number(_) | Kind::Inexact), _)
                    if is_free && (end == at + 1 || words.verbs(at).is_some()) =>
                {
                    noun.count = Some(words.number(at).map_or(Count::Vague, Count::Exactly));
                    let is_times = (words.word(at + 1) == "x" || words.is_mark(at + 1, '×')) && self.goes_on(at + 2);
                    at + 1
                        + usize::from(
                            is_times || (words.word(at + 1) == "of" && words.is(at + 1, Class::Themselves).is_none()),
                        )
                }
                _ => match marks.next().filter(|_| !is_pronoun) {
                    Some(mark) if mark.is_modifier() && !self.goes_on(end) => return at,
                    Some(Class::Vague) if is_free => {
                        noun.count = Some(if words.word(at) == "half" { Count::Half } else { Count::Vague });
                        end
                    }
                    // "3 hits all saved" and "2 hits no damage" are two phrases each.
                    Some(Class::All | Class::No | Class::Indefinite | Class::Another) if noun.count.is_some() => {
                        return at;
                    }
                    Some(mark) => {
                        noun.marks.push(mark);
                        noun.marks.extend(marks);
                        end
                    }
                    None if words.word(at) == "of"
                        && (noun.has(Class::More) || noun.has(Class::Another))
                        && words.is(at, Class::Themselves).is_none() =>
                    {
                        at + 1
                    }
                    None if self.is_describing(at, noun) => end,
                    None => return at,
                },
            };
        }
    }

    /// Whether a phrase can go on here, to its noun.
    pub(super) fn goes_on(self, at: usize) -> bool {
        let words = self.words;
        words.name(at).is_some()
            || words.is_unknown(at) && !words.word(at).ends_with("ly")
            || words.stat(at).is_some()
            || words.has(at, |class| class.is_noun() || class.is_modifier())
            || (words.number(at).is_some() && at > 0 && words.word(at - 1) != "her")
    }

    fn is_side_adjective(self, name: &Name) -> bool {
        let words = self.words;
        let at = name.end;
        let is_plural = words.word(at - 1).ends_with('s');
        let names_units = words.name(at).is_some_and(|next| next.side.is_none());
        let is_noun = words.can_be(at, |class| matches!(class, Class::Troops | Class::Group | Class::Member)).is_some();
        (names_units && (!is_plural || words.verbs(at).is_none()))
            || (is_noun && !is_plural && words.verbs(at).is_none() && words.is(at, Class::Army).is_none())
    }

    /// A participle or an unknown word between an article and a name: "the burning Cromwell".
    fn is_describing(self, at: usize, noun: &Noun) -> bool {
        let words = self.words;
        let Some(name) = words.name(words.classes(at).0) else { return false };
        let is_participle = words.verbs(at).is_some_and(|(_, forms)| {
            forms.iter().any(|(_, form)| matches!(form, Form::Participle | Form::Ing | Form::State))
        });
        // "the Greek mercenaries" may be the Mercenary Hoplites, where "the Greek Hoplites" would be others.
        let is_by_epithet = name.extent == Extent::Part
            && name.units.len() == 1
            && name.side.is_none()
            && !words.has(at + 1, Class::is_noun);
        let is_plain = words.is_unknown(at)
            && (is_by_epithet
                || !words.is_proper(at) && (name.extent == Extent::Whole || words.word(at).ends_with("ing")));
        let is_of_some = noun.count.is_none() || noun.has(Class::My) || noun.has(Class::Its);
        is_of_some && !noun.marks.is_empty() && !noun.has(Class::All) && (is_participle || is_plain)
    }
}
