//! The player's own sentence, tidied: in the past tense, with its names in full and its jottings made clauses.
//!
//! It adds no fact and drops none. What it is unsure of, it leaves in the player's voice or does not retell at all.

mod dressing;
mod headline;
mod jottings;
mod linking;
mod notes;
mod past;
mod tense;

pub(super) use headline::headline;
use jottings::Jotting;
use linking::joined;
pub(in crate::report) use notes::{is_plan, opens_with_a_name, retell_note};
use past::{as_it_stands, is_finished_prose, is_past_narration};
use tense::Number;

use super::Who;
use crate::lexicon::{Class, Form};
use crate::report::chronicle::{Chronicle, Moment, Word, spaced};
use crate::report::marks;
use crate::text::Id;

/// A longer sentence is the player's own telling already.
const MOST_WORDS: usize = 60;
const CONJUNCTIONS: &str = "and but then so while whilst as when before after until because though although who which";
/// Signs of shorthand, and of a question.
const NOT_PROSE: [char; 13] = ['>', '<', '=', '@', '#', '?', '→', '_', '*', '|', '~', '“', '”'];

pub(in crate::report) struct Retold {
    /// With marks for names, and no capital or stop.
    pub text: String,
    /// What the player went on to say, word for word.
    pub afterthought: Option<String>,
    pub is_exclaimed: bool,
    /// It was a sentence in the past already, and is better left alone.
    pub is_verbatim: bool,
}

/// What joins some words to those before.
#[derive(Clone, Default)]
struct Link {
    is_pause: bool,
    /// Such as "and then".
    conjunction: String,
}

struct Segment {
    link: Link,
    words: Vec<Word>,
    /// Its place among the sentence's words, with its conjunction.
    start: usize,
}

enum Part {
    /// It has a subject of its own.
    Clause(String),
    /// It has the subject of the one before.
    Predicate(String),
    /// The same, with a verb that can be "killed" or "killing".
    Outcome(&'static str, String),
    /// It has no verb, and goes on from the one before.
    Tail(String),
}

struct Reteller<'a> {
    chronicle: &'a Chronicle,
    /// What the sentence was taken to mean. There are none for a note.
    moments: &'a [Moment],
    parts: Vec<(Link, Part)>,
    number: Number,
    /// The latest subject, if it is a unit.
    subject: Option<Id>,
    /// The latest unit named besides it.
    object: Option<Id>,
    /// Whether that subject has attacked anybody.
    has_attacked: bool,
    /// The last word so far.
    last: Word,
}

/// None if it cannot be retold for sure. With `prefers_participles`, "3 dead" is ", killing three".
pub(in crate::report) fn retell(
    chronicle: &Chronicle,
    sentence: &str,
    moments: &[Moment],
    prefers_participles: bool,
) -> Option<Retold> {
    let sentence = marks::unmarked(sentence);
    let mut words = chronicle.words_of(&sentence, moments);
    let is_exclaimed = words.last().is_some_and(|last| last.is_among("!"));
    let whole = words.clone();
    while words.pop_if(|last| last.is_mark() || is_filler(last)).is_some() {}
    if words.len() > MOST_WORDS || sentence.contains(NOT_PROSE) {
        return None;
    }
    if chronicle.habits.writes_in_the_past() && is_finished_prose(&sentence) && is_past_narration(&words) {
        return Some(as_it_stands(chronicle, &sentence, &whole));
    }
    let (number, last) = (Number::Either, Word::default());
    let mut reteller = Reteller {
        chronicle,
        moments,
        parts: Vec::new(),
        number,
        subject: None,
        object: None,
        has_attacked: false,
        last,
    };
    let mut afterthought = None;
    for segment in segments(reteller.with_pronouns_named(words)) {
        match reteller.part(&segment) {
            Some(parts) => reteller.parts.extend(parts),
            None if segment.link.is_pause && !reteller.parts.is_empty() && can_stand_alone(&segment) => {
                afterthought = Some(as_typed(&whole[segment.start..]));
                break;
            }
            None => {
                return (chronicle.habits.writes_in_the_past() && is_past_narration(&whole))
                    .then(|| as_it_stands(chronicle, &sentence, &whole));
            }
        }
        reteller.pass(&segment);
    }
    let text = joined(&reteller.parts, prefers_participles);
    (!text.is_empty()).then(|| Retold {
        text,
        is_exclaimed: is_exclaimed && afterthought.is_none(),
        afterthought,
        is_verbatim: false,
    })
}

/// "Who saves both" cannot be set apart from what it follows.
fn can_stand_alone(segment: &Segment) -> bool {
    ["", "and", "but", "so", "then"].contains(&segment.link.conjunction.as_str())
}

/// Whether these words could go on from "and" with no verb among them, as "the wounded" could.
fn is_noun_phrase(words: &[Word]) -> bool {
    let could_be_verb = |place: usize| {
        let (word, before) = (&words[place], words[..place].last());
        let is_finite = word.is_verb(Form::Base)
            || place == 0 && word.lower.ends_with('s')
            || word.is_verb(Form::Present)
            || !word.is_known() && !word.is_capital() && word.number().is_none();
        let has_subject = before.is_some_and(|before| {
            before.names.is_some() || before.has_class(Class::is_noun) && !before.is_determiner()
        });
        let has_object = words
            .get(place + 1)
            .is_some_and(|next| next.is_determiner() || next.is_preposition() || next.names.is_some());
        word.names.is_none()
            && !word.is_among("'s")
            && is_finite
            && !word.has_class(|class| class.is_grammar() && class != Class::Copula || class.is_cue())
            && (has_subject && (place > 1 || !word.has_class(Class::is_noun))
                || place == 0 && has_object && (!word.has_class(Class::is_noun) || !words[1].is_preposition()))
    };
    !words[0].is_among("he she it they i we") && !(0..words.len()).any(could_be_verb)
}

fn is_filler(word: &Word) -> bool {
    word.is(Class::Filler) && !word.has_class(|class| class != Class::Filler) && !word.is_verb(Form::Base)
        || word.is_among("ouch oof wow ugh argh yay phew damn yikes")
}

fn as_typed(words: &[Word]) -> String {
    let words = words.iter().filter(|word| !word.is_among("( ) [ ]"));
    spaced(words.map(|word| word.typed.clone()))
}

/// Cuts at each pause and conjunction, but not within a list of names that opens the sentence.
fn segments(words: Vec<Word>) -> Vec<Segment> {
    let mut segments = vec![Segment { link: Link::default(), words: Vec::new(), start: 0 }];
    let is_figure = |place: usize| words.get(place).is_some_and(|word| word.lower.parse::<u32>().is_ok());
    for (place, word) in words.iter().cloned().enumerate() {
        // "Rolls 6, 5, 2".
        let is_among_dice = word.is_among(",")
            && place > 0
            && is_figure(place - 1)
            && is_figure(place + 1)
            && words.get(place + 2).is_none_or(|next| next.is_mark() || next.is_among("and against"));
        let is_first = segments.len() == 1;
        let Some(open) = segments.last_mut() else { break };
        let is_pause = word.is_among(", ; : . ! ( ) [ ] — – - …");
        let is_list = is_first
            && word.is_among("and ,")
            && open.words.last().is_some_and(|last| last.names.is_some())
            && open.words.iter().all(|own| own.names.is_some() || own.number().is_some() || own.is_among("the and ,"));
        if is_list || is_among_dice || !is_pause && !word.is_among(CONJUNCTIONS) {
            open.words.push(word);
            continue;
        }
        if !open.words.is_empty() {
            segments.push(Segment { link: Link::default(), words: Vec::new(), start: place });
        }
        let Some(Segment { link, start, .. }) = segments.last_mut() else { break };
        match is_pause {
            true => (link.is_pause, *start) = (true, place + 1),
            false => link.conjunction = format!("{} {}", link.conjunction, word.lower).trim().to_owned(),
        }
    }
    segments.into_iter().flat_map(jottings::cut_at_figures).collect()
}

impl Reteller<'_> {
    fn who<'a>(&'a self, id: &'a Id) -> Who<'a> {
        Who::new(self.chronicle, id)
    }

    /// The line before may not be told, so a pronoun that points back to it gives way to the name.
    fn with_pronouns_named(&self, mut words: Vec<Word>) -> Vec<Word> {
        let Some(deed) = self.moments.first() else { return words };
        let mut names = 0;
        for place in 0..words.len() {
            let is_object =
                words.get(place + 1).is_none_or(|next| next.has_class(|own| own.is_grammar() || own.is_cue()));
            let role = match &words[place] {
                word if place == 0 && word.is_among("he she it they") && deed.partners.is_empty() => &deed.actor,
                word if names == 1 && (word.is_among("him them") || word.is_among("her") && is_object) => &deed.target,
                _ => &None,
            };
            let is_named = |id: &Id| words.iter().any(|word| word.names.as_ref() == Some(id));
            if let Some(role) = role.as_ref().filter(|role| !is_named(&role.id)) {
                words[place].names = Some(role.id.clone());
            }
            names += usize::from(words[place].names.is_some());
        }
        words
    }

    /// Remembers what later words may point back to.
    fn pass(&mut self, segment: &Segment) {
        let (words, part) = (&segment.words, self.parts.last().map(|(_, part)| part));
        let is_attack = |word: &Word| {
            word.is_verb_of(|kind| kind.is_attack()) && !word.is_verb(Form::Participle)
                || word.is_among("hit shot fired charged")
        };
        let object =
            words.iter().rev().filter_map(|word| word.names.as_ref()).find(|id| Some(*id) != self.subject.as_ref());
        let is_enemy = |id: &Id| {
            self.subject.as_ref().is_some_and(|own| self.chronicle.end.side_of(own) != self.chronicle.end.side_of(id))
        };
        let suffers = words.iter().any(|word| word.is_among("by from takes take took loses lose lost"))
            && !words.iter().any(|word| word.is_among("at"));
        let attacks = (words.iter().any(is_attack)
            || object.is_some_and(is_enemy)
            || words.iter().any(|word| word.is(Class::Weapon)))
            && !suffers;
        self.has_attacked = attacks || self.has_attacked && !matches!(part, Some(Part::Clause(_)));
        self.object = object.cloned().or(self.object.take());
        self.last = words.last().cloned().unwrap_or_default();
    }

    fn part(&mut self, segment: &Segment) -> Option<Vec<(Link, Part)>> {
        let (link, words) = (&segment.link, &segment.words[..]);
        let only = |part| Some(vec![(link.clone(), part)]);
        if self.parts.is_empty() {
            // "Then the Tiger fires" can do without its first word, but "When the Tiger fires" cannot.
            let is_plain = ["", "then", "and", "and then", "so"].contains(&link.conjunction.as_str());
            return Some(vec![(Link::default(), Part::Clause(self.clause(words, link).filter(|_| is_plain)?))]);
        }
        // "…, which is way above average" is said of all that went before, and not of the last name in it.
        if link.conjunction == "which" && words.first().is_some_and(|first| first.is_among("is was")) {
            let is_plural = self.last.names.as_ref().is_some_and(|id| self.who(id).is_plural());
            if is_plural {
                let text = format!("was {}", self.dressed(words, 1)?);
                return Some(vec![(Link { is_pause: true, ..link.clone() }, Part::Tail(text))]);
            }
        }
        if ["who", "which"].contains(&link.conjunction.as_str()) {
            (self.number, self.subject) = (Number::Either, self.last.names.clone());
            let text = self
                .first_predicate(words, self.subject.as_ref().is_some_and(|id| self.who(id).is_plural()))
                .or_else(|| self.clause(words, link))?;
            return Some(vec![(Link { is_pause: true, ..link.clone() }, Part::Tail(text))]);
        }
        if let Some(jotting) = self.jotting(words, link) {
            return match jotting {
                Jotting::Outcome(verb, rest) => only(Part::Outcome(verb, rest)),
                Jotting::Part(link, part) => Some(vec![(link, part)]),
            };
        }
        // "As bait" and "before dawn" have no verb, and no verb follows these without its subject.
        let takes_a_verb = link.conjunction.split(' ').all(|word| ["", "and", "but", "then", "so"].contains(&word));
        if let Some(text) = self.predicate(words).filter(|_| takes_a_verb && !self.lists_another(words, link)) {
            return only(Part::Predicate(text));
        }
        let subject = self.subject.clone().filter(|_| self.parts.len() == 1 && link.conjunction.is_empty());
        if let Some(text) = self.clause(words, link) {
            let Some((subject, did)) = subject.and_then(|own| Some((own.clone(), self.said_of(&own, words, &text)?)))
            else {
                return only(Part::Clause(text));
            };
            self.subject = Some(subject);
            return only(Part::Predicate(did));
        }
        let first = words.first()?;
        let goes_on = first.is_verb(Form::Ing)
            || first.is_preposition() && !first.is_among("of") && words.len() > 1 && !words[1].is_among("we i")
            || words.iter().all(|word| word.names.is_some() || word.is_among("the"))
            || words.len() == 1 && (first.is_among("just barely again too") || first.lower.ends_with("ly"));
        // "As night falls" is no phrase, though its verb could be a noun.
        let has_verb = link.conjunction != "and" && words[1..].iter().any(|word| word.is_verb(Form::Present));
        let is_one_phrase = !has_verb
            && is_noun_phrase(words)
            && !link.is_pause
            && !["", "but", "so", "then"].contains(&link.conjunction.as_str());
        only(Part::Tail(self.dressed(words, 0).filter(|_| goes_on || is_one_phrase)?))
    }

    /// A clause without its subject, if that is this unit again: by name, or as a "they" who alone did any killing.
    fn said_of(&self, unit: &Id, words: &[Word], clause: &str) -> Option<String> {
        let mut deeds = self.moments.iter().filter(|moment| moment.is_deed()).peekable();
        let has_killed = deeds.peek().is_some_and(|deed| deed.target.as_ref().is_some_and(|target| target.lost > 0))
            && deeds.all(|deed| deed.actors().all(|actor| actor.id == *unit))
            && words.get(1).is_some_and(|verb| verb.is_among("kill"));
        let by_name = clause.strip_prefix(&format!("{} ", self.who(unit))).filter(|did| !did.starts_with("and "));
        by_name.or(clause.strip_prefix("they ").filter(|_| has_killed)).map(str::to_owned)
    }

    /// In "with swords and spears", the last word is no verb.
    fn lists_another(&self, words: &[Word], link: &Link) -> bool {
        let is_alike = |class| self.last.is(class) && words[0].is(class);
        let has_object = words.get(1).is_some_and(|next| next.is_determiner() || next.names.is_some());
        link.conjunction == "and"
            && !has_object
            && !["fire", "fires"].contains(&self.last.lower.as_str())
            && [Class::Weapon, Class::Troops, Class::Ground, Class::Part, Class::Item].into_iter().any(is_alike)
    }
}
