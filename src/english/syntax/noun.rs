//! Noun phrases: "the Grenadiers", "three of them", "2 more hull", "Hector's forward turret", "6-4".

use std::ops::Range;

use smallvec::SmallVec;

use super::names::{Extent, Fit, Name};
use super::standings::standings;
use super::tokens::Kind;
use super::words::Words;
use crate::lexicon::{Class, Form, VerbKind};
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
    fn at(at: usize) -> Self {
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
    fn noun(self, start: usize) -> Option<Noun> {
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
        } else if is_plain && noun.has(Class::Definite) && noun.tokens.len() == 2 && noun.classes[..] == [Class::Group]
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
        // "four rounds of ammo", "two points of Might".
        let is_counted = noun.amount().is_some() && noun.stat.is_none() && !noun.is_party();
        if let Some(owner) = noun.owner.take_if(|owner| is_counted && owner.stat.is_some() && owner.count.is_none()) {
            (noun.stat, noun.classes) = (owner.stat, owner.classes);
        }
        noun
    }

    fn inner(self, at: usize) -> Option<Noun> {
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
    fn lead_in(self, mut at: usize, noun: &mut Noun) -> usize {
        let words = self.words;
        loop {
            let name = words.name(at);
            let is_free = noun.count.is_none() && noun.ordinal.is_none() && noun.side.is_none();
            let (end, classes) = words.classes(at);
            let mut marks = classes.filter(|class| *class <= Class::Vague || class.is_modifier());
            let is_pronoun =
                words.word(at) == "her" && !self.goes_on(end) || words.word(at) == "that" && words.verbs(end).is_some();
            at = match (words.kind(at), name) {
                (_, Some(name)) if name.side.is_some() && noun.side.is_none() && self.is_side_adjective(name) => {
                    noun.side = name.side.clone();
                    name.end
                }
                (Some(Kind::Ordinal(number)), _)
                    if is_free && name.is_none_or(|name| name.end == at + 1 && self.goes_on(at + 1)) =>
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
                        && noun.has(Class::More)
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
    fn goes_on(self, at: usize) -> bool {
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
        let is_plain = words.is_unknown(at)
            && !words.is_proper(at)
            && (name.extent == Extent::Whole || words.word(at).ends_with("ing"));
        noun.count.is_none() && !noun.marks.is_empty() && !noun.has(Class::All) && (is_participle || is_plain)
    }

    fn head(self, at: usize, noun: &mut Noun) -> usize {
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
        let is_next_subject =
            |name: &Name| at > 1 && words.word(name.end) == words.word(at - 2) && words.number(name.end + 1).is_some();
        if is_counted && self.after_count_verb && words.name(at).is_some_and(is_next_subject) {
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
        let is_name_like = |at: usize| words.is_unknown(at) && words.is_proper(at);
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
        // "the MMG team", "the British side".
        let group = if name.side.is_some() { Class::Army } else { Class::Group };
        let is_trailer = words.verbs(end).is_none()
            && (words.name(end).is_none_or(|next| next.extent != Extent::Whole && next.end == end + 1));
        let trailer = words.is(end, group).or_else(|| words.is(end, Class::Troops).filter(|_| name.side.is_none()));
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
            let is_little =
                words.has(at, |class| class.is_grammar() || class.is_cue()) && !words.is_proper(at) && !is_numbered;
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
        let dies = ["die", "dies"].contains(&words.word(at)) && !is_rolled;
        let begins_phrase = words.word(at).ends_with("ing") && words.is(at + 1, Class::Definite).is_some();
        noun.count.is_some() && (dies || self.after_count_verb && (has_own_number || has_object))
            || begins_phrase && noun.marks.is_empty()
    }

    /// Whether a word that could be a verb goes on the noun before it: "order test", "mortar fire".
    fn compounds(self, at: usize, noun: &Noun, is_noun: bool, is_uninflected: bool) -> bool {
        let words = self.words;
        let follows_plural = words.word(at - 1).ends_with('s') && !words.word(at - 1).ends_with("ss");
        let has_object = words.name(at + 1).is_some()
            || words.is(at + 1, Class::Definite).is_some()
            || words.has(at + 1, Class::is_pronoun);
        let is_measured =
            noun.count.is_some() && !noun.counts_harm() && words.is_measure(at) && !noun.is(Class::Distance);
        let is_test = words.is(at, Class::Test).is_some() && is_uninflected;
        is_noun
            && !has_object
            && (is_test
                || is_measured
                || (is_uninflected && !follows_plural && (noun.count.is_none() || words.word(at) == "damage")))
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
        (is_counted && !adds_to_count && !noun.is(Class::Distance)) || is_verb_like
    }

    /// Reads what can follow the head: "of the Hector", "dead", "left", a label, or a number in shorthand's order.
    fn follow_on(self, mut at: usize, noun: &mut Noun) -> usize {
        let words = self.words;
        let is_thing = matches!(noun.head, Head::Common | Head::Stranger);
        let is_stat = noun.counts_harm()
            || noun.is(Class::VictoryPoints)
            || noun.is(Class::Points)
            || noun.is(Class::Resource)
            || noun.is(Class::Dice)
            || words.word(at - 1) == "range";
        if is_thing
            && noun.count.is_none()
            && (noun.marks.is_empty()
                || words.is_mark(at, '=')
                || noun.stat.is_some() && words.is_glued(at + 1) && words.number(at).is_none())
            && is_stat
            && let Some((count, end)) = self.number_after(at, noun)
        {
            noun.count = Some(count);
            return end;
        }
        if is_thing && noun.count.is_none() && (noun.is(Class::Ground) || noun.is(Class::Turn)) {
            at = self.labels(at, noun);
        }
        if is_thing
            && words.word(at) == "of"
            && words.is(at, Class::Of).is_some()
            && let Some(owner) = self.inner(at + 1)
        {
            at = owner.tokens.end;
            noun.owner = Some(Box::new(owner));
        }
        let Some(Count::Exactly(count)) = noun.count.or(noun.amount().filter(|_| noun.counts_harm())) else {
            return at;
        };
        let has_object = |at: usize| {
            words.name(at).is_some() && words.verbs(words.name(at).map_or(at, |name| name.end)).is_none()
                || words.is(at, Class::Definite).is_some()
                || words.has(at, Class::is_pronoun)
        };
        if ["left", "remaining", "remain", "remains", "remained", "standing", "alive"].contains(&words.word(at))
            && !has_object(at + 1)
        {
            noun.count = Some(Count::Now(count));
            return at + 1 + usize::from(["standing", "alive"].contains(&words.word(at + 1)));
        }
        if words.word(at) == "unsaved" && noun.counts_harm() {
            return at + 1;
        }
        let Some((end, forms)) = words.verbs(at) else { return at };
        let is = |wanted: fn(VerbKind) -> bool| {
            forms.iter().any(|(verb, form)| wanted(verb.kind) && matches!(form, Form::Participle | Form::State))
        };
        let is_plain = noun.is_unit() || noun.is_bare_number() || noun.is(Class::Member) || noun.is(Class::Troops);
        let takes_number = self.after_count_verb && words.number(end).is_some() && !words.is_measure(end + 1);
        let class = match () {
            () if has_object(end) || takes_number => return at,
            () if is(|kind| kind == VerbKind::Save) && words.word(at).ends_with("ed") => Class::Saves,
            () if is_plain
                && (is(|kind| kind == VerbKind::Kill)
                    || ["lost", "down"].contains(&words.word(at)) && end == at + 1) =>
            {
                Class::Dead
            }
            () if is_plain && is(|kind| kind == VerbKind::Wound) => Class::Wounds,
            () if noun.counts_harm()
                && ["lost", "taken", "dealt", "done", "inflicted", "gone", "caused", "scored"]
                    .contains(&words.word(at)) =>
            {
                return end;
            }
            () => return at,
        };
        noun.classes = SmallVec::from_slice(&[class]);
        noun.stat = None;
        end
    }

    /// "hits x2", "vp +2", "speed=21", "damage: 3".
    fn number_after(self, at: usize, noun: &Noun) -> Option<(Count, usize)> {
        let words = self.words;
        let (count, end) = match (words.kind(at)?, words.number(at + 1)) {
            (Kind::Mark('+'), Some(number)) if words.is_glued(at + 1) => (Count::Change(number), at + 2),
            (Kind::Mark('-'), Some(number)) if words.is_glued(at + 1) => (Count::Change(-number), at + 2),
            (Kind::Mark('='), Some(number)) => (Count::Now(number), at + 2),
            (Kind::Mark('×' | ':'), Some(number)) => (Count::Exactly(number), at + 2),
            (Kind::Word, Some(number)) if words.word(at) == "now" && !noun.is(Class::Damage) => {
                (Count::Now(number), at + 2)
            }
            (Kind::Word, Some(number)) if words.word(at) == "x" => (Count::Exactly(number), at + 2),
            (Kind::Number(number), _) if noun.stat.is_some() && !noun.is(Class::Damage) => (Count::Now(number), at + 1),
            (Kind::Number(number), _) => (Count::Exactly(number), at + 1),
            _ => return None,
        };
        (!words.is_measure(end) || words.is_mark(end + 1, '=') || words.is_glued(end + 1) && words.is_glued(end + 2))
            .then_some((count, end))
    }

    fn labels(self, mut at: usize, noun: &mut Noun) -> usize {
        let words = self.words;
        let is_plural = words.word(at - 1).ends_with('s');
        let label = |at: usize| match words.kind(at)? {
            Kind::Number(number) => {
                let counts = words.is_measure(at + 1)
                    && (words.verbs(at + 1).is_none() || words.has(at + 1, Class::counts_harm))
                    && !noun.is(Class::Turn);
                let digits = words.typed(at..at + 1);
                (!counts && words.name(at).is_none())
                    .then(|| if digits.starts_with('0') { digits.to_owned() } else { number.to_string() })
            }
            Kind::Word if noun.is(Class::Ground) && words.word(at).len() == 1 && words.word(at) != "v" => {
                (words.is_proper(at) || !self.goes_on(at + 1)).then(|| words.word(at).to_uppercase())
            }
            _ => None,
        };
        let mut labels = Vec::new();
        loop {
            let joint = usize::from(
                !labels.is_empty() && (words.is_mark(at, ',') || words.is_mark(at, '&') || words.word(at) == "and"),
            );
            let Some(found) = label(at + joint).filter(|_| labels.is_empty() || is_plural) else { break };
            labels.push(found);
            at += joint + 1;
        }
        noun.labels = labels;
        at
    }

    /// Whether a stat, weapon or condition stands here with something said of it: "Camel guns jammed".
    fn is_told_of(self, at: usize) -> bool {
        let words = self.words;
        let is_thing =
            words.stat(at).is_some() || words.has(at, |class| matches!(class, Class::Weapon | Class::Counter));
        let is_result = words.verbs(at + 1).is_some_and(|(_, senses)| {
            senses
                .iter()
                .any(|(verb, form)| *form == Form::Participle && !verb.kind.is_attack() || verb.kind == VerbKind::Reach)
        });
        // "Krupp guns destroy", "Vigil chainfist -> Warlord".
        let acts = words.verbs(at + 1).is_some()
            && !words.has(at + 1, Class::is_noun)
            && words.verbs(at).is_none_or(|_| words.stat(at).is_some());
        let is_aimed = words.is_mark(at + 1, '>') && words.is_unknown(at);
        is_aimed
            || is_thing
                && words.name(at).is_none()
                && (is_result || acts || ["now", "is", "was"].contains(&words.word(at + 1)))
    }

    /// "Hector's turret", "Wessex engine room": the noun that belongs to this one, or else this one.
    fn possessed(self, owner: Noun) -> Noun {
        let (words, at) = (self.words, owner.tokens.end);
        let has_clitic = words.kind(at) == Some(Kind::Clitic) && !matches!(owner.head, Head::Pronoun(_));
        let has_part = matches!(owner.head, Head::Units { .. })
            && owner.count.is_none()
            && (words.is(at, Class::Part).is_some() && words.verbs(at).is_none() && words.stat(at).is_none()
                || self.is_told_of(at))
            && !words.has(at, Class::is_cue);
        let start = at + usize::from(has_clitic);
        let is_predicate = words.verbs(start).is_some() && !words.has(start, Class::is_noun)
            || words.has(start, |class| class.is_grammar() || class == Class::Adverb)
                && words.is(start, Class::Go).is_none()
            || words.word(start) == "dead";
        if !(has_part || (has_clitic && !is_predicate)) || self.depth >= DEEPEST {
            return owner;
        }
        let mut noun = Noun::at(start);
        noun.marks.push(Class::Its);
        let inner = Self { depth: self.depth + 1, ..self };
        let core = inner.lead_in(start, &mut noun);
        let end = inner.head(core, &mut noun);
        if end == start {
            return owner;
        }
        noun.core = core.min(end)..end;
        noun.tokens = owner.tokens.start..end;
        // "two of Able's men" are two men.
        noun.count = noun.count.or(owner.count);
        noun.side = owner.side_named().cloned();
        let is_now = words.word(end) == "now" && noun.count.is_none() && noun.stat.is_some();
        let level = inner.number_after(end, &noun).filter(|_| is_now);
        noun.count = level.map(|(count, _)| count).or(noun.count);
        let end = level.map_or_else(|| inner.follow_on(end, &mut noun), |(_, end)| end);
        Noun { tokens: owner.tokens.start..end, owner: Some(Box::new(Noun { count: None, ..owner })), ..noun }
    }
}
