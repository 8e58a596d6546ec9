//! What follows the head of a noun phrase: "dead", "left", a label, or something that it owns.

use super::{Count, DEEPEST, Head, Noun, Reader};
use crate::english::syntax::tokens::Kind;
use crate::lexicon::{Class, Form, VerbKind};
use smallvec::SmallVec;

impl Reader<'_> {
    /// Reads what can follow the head: "of the Hector", "dead", "left", a label, or a number in shorthand's order.
    pub(super) fn follow_on(self, mut at: usize, noun: &mut Noun) -> usize {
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
            && let Some(owner) = self.inner(at + 1 + usize::from(["just", "only"].contains(&words.word(at + 1))))
        {
            at = owner.tokens.end;
            noun.owner = Some(Box::new(owner));
        }
        let Some(Count::Exactly(count)) = noun.count.or(noun.amount().filter(|_| {
            noun.counts_harm() || noun.is_unit() && noun.has(Class::Indefinite) && words.word(at) == "dead"
        })) else {
            return at;
        };
        let has_object = |at: usize| {
            words.name(at).is_some() && words.verbs(words.name(at).map_or(at, |name| name.end)).is_none()
                || words.is(at, Class::Definite).is_some()
                || words.has(at, Class::is_pronoun)
        };
        if ["left", "remaining", "remain", "remains", "remained", "standing", "alive"].contains(&words.word(at))
            && !has_object(at + 1)
            && !(words.word(at) == "left" && words.is(at + 1, Class::Part).is_some() && words.verbs(at + 1).is_none())
            && !(words.word(at) == "standing" && words.has(at + 1, Class::is_preposition) && self.after_count_verb)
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
                    || noun.is_unit()
                        && forms.iter().any(|(verb, form)| {
                            verb.result == "killed" && *form == Form::Participle && words.word(at).ends_with("ed")
                        })
                        && !self.goes_on(end)
                    || ["lost", "down"].contains(&words.word(at)) && end == at + 1) =>
            {
                Class::Dead
            }
            () if is_plain && is(|kind| kind == VerbKind::Wound) => Class::Wounds,
            () if noun.counts_harm()
                && (["lost", "taken", "dealt", "done", "inflicted", "gone", "caused", "scored"]
                    .contains(&words.word(at))
                    || words.word(at) == "gained" && noun.is(Class::Counter)) =>
            {
                return end;
            }
            () => return at,
        };
        noun.classes = SmallVec::from_slice(&[class]);
        noun.stat.take_if(|_| class != Class::Dead);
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
            (Kind::Number(number), _) if (noun.stat.is_some() || noun.is(Class::Health)) && !noun.is(Class::Damage) => {
                (Count::Now(number), at + 1)
            }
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
                    && (!noun.is(Class::Turn) || is_plural || words.word(at + 1) == "degrees");
                // "in the flank four Guards dead".
                let counts =
                    counts || noun.has(Class::Definite) && noun.is(Class::Ground) && words.name(at + 1).is_some();
                let digits = words.typed(at..at + 1);
                (!counts && words.name(at).is_none())
                    .then(|| if digits.starts_with('0') { digits.to_owned() } else { number.to_string() })
            }
            Kind::Word
                if noun.is(Class::Ground)
                    && words.word(at).len() == 1
                    && words.word(at) != "v"
                    && words.name(at).is_none_or(|name| name.end == at + 1) =>
            {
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
            && words.name(at + 1).is_none()
            && !words.has(at + 1, Class::is_noun)
            && words.verbs(at).is_none_or(|_| words.stat(at).is_some());
        let is_aimed = words.is_mark(at + 1, '>') && words.is_unknown(at);
        is_aimed
            || is_thing
                && words.name(at).is_none()
                && (is_result || acts || ["now", "is", "was"].contains(&words.word(at + 1)))
    }

    /// "by Glasgow gunfire", "to the triarii counterattack".
    fn is_blow_of(self, owner: &Noun) -> bool {
        let (words, at) = (self.words, owner.tokens.end);
        let is_source = owner.tokens.start > 0 && ["by", "from", "to"].contains(&words.word(owner.tokens.start - 1));
        let (end, mut classes) = words.classes(at);
        let is_last = words.tokens.get(end).is_none_or(|next| next.is_mark()) || words.is(end, Class::And).is_some();
        is_source && is_last && classes.any(|class| matches!(class, Class::Weapon | Class::Cause | Class::Combat))
    }

    /// "Hector's turret", "Wessex engine room": the noun that belongs to this one, or else this one.
    pub(super) fn possessed(self, owner: Noun) -> Noun {
        let (words, at) = (self.words, owner.tokens.end);
        let has_clitic = words.kind(at) == Some(Kind::Clitic) && !matches!(owner.head, Head::Pronoun(_));
        let has_part = matches!(owner.head, Head::Units { .. })
            && owner.count.is_none()
            && words.verbs(at).is_none_or(|(end, _)| end == at + 1 || words.stat(at).is_none())
            && (words.is(at, Class::Part).is_some() && words.verbs(at).is_none() && words.stat(at).is_none()
                || self.is_told_of(at)
                || self.is_blow_of(&owner))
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
