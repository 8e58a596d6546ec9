//! A whole action in one line: `rifles fire raiders 4/9 -2 +pinned`.

use super::effects::{Effect, KNOCKED_OUT, USUAL_TAGS, cause_for, not_an_effect};
use super::{Done, new_id, require_unfinished};
use crate::error::{Error, Result};
use crate::event::{Beat, Event};
use crate::referee::unit_names::{take_full_name, unit_named, units_called};
use crate::referee::values::whole_number;
use crate::referee::words::in_quotes;
use crate::referee::{Table, Words};
use crate::rules::{Length, Place};
use crate::state::State;
use crate::text::{Id, candidates, counted, near_miss};

/// Verbs that a prefix finds before they have been used. Of two that it begins, the earlier wins.
pub(crate) const USUAL_VERBS: [&str; 16] = [
    "fire", "move", "assault", "charge", "shoot", "rally", "hold", "withdraw", "bombard", "advance", "retreat",
    "attack", "ambush", "spot", "fight", "run",
];
const MOVEMENT: [&str; 7] = ["move", "advance", "retreat", "withdraw", "run", "charge", "march"];
/// "fire at the raiders" reads better than "fire raiders", and means the same.
const FILLERS: [&str; 3] = ["at", "on", "the"];
/// Each begins a remark on how or where, which needs no quotes.
const PREPOSITIONS: [&str; 15] = [
    "across", "along", "around", "behind", "down", "from", "in", "off", "out", "over", "past", "through", "towards",
    "up", "with",
];
const MOST_DICE: i64 = 10_000;

pub(in crate::referee) fn is_known_verb(word: &str, state: &State) -> bool {
    let known = state.wording.verbs.iter().map(Id::as_str).chain(state.wording.aliases.names()).chain(USUAL_VERBS);
    !candidates(word, known).is_empty() || word.starts_with(['+', '-'])
}

/// The unit that a line of bare effects, such as `-2 +pinned`, is about.
pub(in crate::referee) fn effects_target(state: &State) -> Result<Id> {
    let action = state.last_action.as_ref().ok_or_else(|| {
        Error::input("there has been no action this turn for that to belong to")
            .with_hint("name the unit first, as in `raiders -2`")
    })?;
    Ok(action.target.clone().unwrap_or_else(|| action.actor.clone()))
}

struct Action {
    /// None for a line that only records effects.
    beat: Option<Beat>,
    to: Option<Place>,
    distance: Option<Length>,
    effects: Vec<(Id, Effect)>,
    /// The line so far, in full.
    stated: Vec<String>,
}

pub(super) fn run(table: &mut Table, actor: &Id, words: Words) -> Done {
    let action = read(actor, words, table.state())?;
    table.restate(action.stated.join(" "));
    if let Some(beat) = &action.beat {
        require_unfinished(table)?;
        for id in [Some(actor), beat.target.as_ref()].into_iter().flatten() {
            let fate = table.state().unit(id).and_then(|unit| unit.fate.clone());
            table.require(
                "in-play",
                fate.is_none(),
                format_args!("{id} is out of play ({})", fate.as_deref().unwrap_or_default()),
            )?;
        }
        table.emit(Event::Acted(Box::new(beat.clone())));
        table.say_with(|state| action.echo(beat, actor, state));
        if action.to.is_some() || action.distance.is_some() {
            table.move_unit(actor, action.to.clone(), action.distance, &beat.what);
        }
    }
    for effects in action.effects.chunk_by(|(a, _), (b, _)| a == b) {
        let (unit, mut told) = (&effects[0].0, Vec::new());
        let why = cause_for(unit, table.state());
        effects.iter().try_for_each(|(_, effect)| effect.apply(table, unit, &why, &mut told))?;
        table.say_with(|state| format!("{}: {}.", state.name_of(unit), told.join(", ")));
    }
    Ok(())
}

fn read(actor: &Id, mut words: Words, state: &State) -> Result<Action> {
    let mut action =
        Action { beat: None, to: None, distance: None, effects: Vec::new(), stated: vec![actor.to_string()] };
    let mut after_first = words;
    let first = next_word(&mut after_first).ok_or_else(|| Error::input(format_args!("what did {actor} do?")))?;
    let unit = |id: &Id| state.unit(id).ok_or_else(|| Error::input(format_args!("there is no unit `{id}`")));
    let is_fate = is_condition(&first) && after_first.peek().is_none_or(|next| is_effect(&next));
    if !is_fate && Effect::read(&first, unit(actor)?, state)?.is_none() {
        words.next();
        let verb = verb_named(&first, state)?;
        action.stated.push(verb.to_string());
        action.beat = Some(Beat::new(verb).by(actor));
    }
    let mut subject = actor.clone();
    loop {
        let named = take_full_name(&mut words, state).map(String::from);
        let quoted = named.is_none() && words.next_is_quoted();
        let Some(word) = named.or_else(|| next_word(&mut words)) else { return Ok(action) };
        let names_a_unit = !quoted && state.unit(&word.to_lowercase()).is_some();
        if !names_a_unit && action.take_detail(&word, quoted, &mut words, state)? {
            continue;
        }
        let begins_a_unit = names_a_unit || !candidates(&word, state.unit_ids()).is_empty();
        let signed = if is_condition(&word) { format!("+{word}") } else { word.clone() };
        if let Some(effect) = if begins_a_unit { None } else { Effect::read(&signed, unit(&subject)?, state)? } {
            action.stated.push(effect.to_string());
            action.effects.push((subject.clone(), effect));
        } else if begins_a_unit || word.starts_with(char::is_alphabetic) {
            // The first unit named is the target. Effects belong to the unit named last.
            subject = unit_named(&word, state).map_err(|error| explain_stray(error, &word, state))?;
            action.stated.push(subject.to_string());
            if let Some(beat) = action.beat.as_mut().filter(|beat| beat.target.is_none() && subject != *actor) {
                beat.target = Some(subject.clone());
            }
        } else {
            return Err(not_an_effect(&word));
        }
    }
}

/// "knocked out" is one word.
fn next_word(words: &mut Words) -> Option<String> {
    let word = words.next()?;
    let goes_on = word.eq_ignore_ascii_case("knocked") && words.peek().is_some_and(|next| next == "out");
    if goes_on { words.next().map(|_| KNOCKED_OUT.to_owned()) } else { Some(word) }
}

/// A tag such as `destroyed`, which says what became of a unit even without its plus.
fn is_condition(word: &str) -> bool {
    word == KNOCKED_OUT
        || USUAL_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(word) && (tag.ends_with("ed") || tag.ends_with("en")))
}

fn is_effect(word: &str) -> bool {
    word.starts_with(['+', '-', '−']) || is_condition(word)
}

/// A word that is nothing like a unit's name was probably meant as a remark.
fn explain_stray(error: Error, word: &str, state: &State) -> Error {
    let is_like_a_unit = !candidates(word, state.unit_ids()).is_empty()
        || !units_called(word, state).is_empty()
        || near_miss(word, state.unit_ids()).is_some();
    if is_like_a_unit { error } else { error.with_hint("`show` lists the units; words of your own go in \"quotes\"") }
}

fn verb_named(word: &str, state: &State) -> Result<Id> {
    let word = word.to_lowercase();
    let known = state.wording.verbs.iter().map(Id::as_str).chain(USUAL_VERBS);
    let alias = state.wording.aliases.get(&word).filter(|line| !line.contains(char::is_whitespace));
    if state.unit(&word).is_some() && !known.clone().any(|verb| verb == word) && alias.is_none() {
        return Err(Error::input(format_args!("a verb is missing before `{word}`")));
    }
    // The usual verbs come first for a single letter, so that `f` never stops meaning fire.
    let by_initial = USUAL_VERBS.into_iter().find(|verb| word.len() == 1 && verb.starts_with(&word));
    let without_s = USUAL_VERBS.into_iter().find(|verb| word.strip_suffix('s') == Some(verb));
    let found = alias.map(String::as_str).or(by_initial).or(without_s).or(candidates(&word, known).first().copied());
    new_id("verb", found.unwrap_or(&word))
}

impl Action {
    /// Takes hits, a distance, a destination or a remark, if `word` begins one.
    fn take_detail(&mut self, word: &str, quoted: bool, words: &mut Words, state: &State) -> Result<bool> {
        let Some(beat) = &mut self.beat else { return Ok(false) };
        let is_length = !word.starts_with(['+', '-']) && word.parse::<Length>().is_ok();
        let fraction = word.split_once('/').filter(|_| word.starts_with(|c: char| c.is_ascii_digit()));
        let is_among = |known: &[&str]| known.iter().any(|own| word.eq_ignore_ascii_case(own));
        // The start of a unit's short name always means the unit.
        let is_plain = candidates(word, state.unit_ids()).is_empty();
        if quoted || (is_plain && is_among(&PREPOSITIONS) && !words.rest().is_empty()) {
            let remark = if quoted { word.to_owned() } else { phrase(word.to_owned(), words, &["to"]) };
            beat.facts.set(&"remark".into(), remark.as_str().into());
            self.stated.push(in_quotes(&remark));
        } else if is_among(&FILLERS) && !words.rest().is_empty() {
            // It is dropped.
        } else if is_plain
            && !MOVEMENT.contains(&beat.what.as_str())
            && is_among(&["hit", "hits", "miss", "misses", "missed"])
        {
            // After a number, the word adds nothing.
            if beat.facts.get("hits").is_none() {
                let hits = i64::from(is_among(&["hit", "hits"]));
                *beat = beat.clone().with("hits", hits);
                self.stated.push(hits.to_string());
            }
        } else if let Some((hits, dice)) = fraction {
            let dice = whole_number(dice, 1, MOST_DICE)?;
            let hits = whole_number(hits, 0, dice)
                .map_err(|error| error.with_hint("the hits come first, then the dice, as in 4/9"))?;
            *beat = beat.clone().with("hits", hits).with("dice", dice);
            self.stated.push(format!("{hits}/{dice}"));
        } else if is_length && MOVEMENT.contains(&beat.what.as_str()) {
            let distance = *self.distance.insert(word.parse()?);
            self.stated.push(distance.to_string());
        } else if is_length {
            let (fact, mark) = if word.ends_with('"') { ("range", "\"") } else { ("hits", "") };
            let number = whole_number(word, 0, MOST_DICE)?;
            *beat = beat.clone().with(fact, number);
            self.stated.push(format!("{number}{mark}"));
        } else if is_among(&["to"]) || (is_plain && is_among(&["into", "onto"])) || word.contains(',') {
            let spot = if word.contains(',') { word.to_owned() } else { spot_name(words)? };
            let place = self.to.insert(super::ground::place_named(&spot, state)?);
            self.stated.push(format!("to {}", in_quotes_unless_point(place)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn echo(&self, beat: &Beat, actor: &Id, state: &State) -> String {
        let number = |fact| beat.facts.get(fact).and_then(|value| value.as_number());
        let parts = [
            Some(format!("{}: {}", state.name_of(actor), beat.what)),
            beat.target.as_ref().map(|target| format!(" → {}", state.name_of(target))),
            self.distance.map(|distance| format!(" {distance}\"")),
            beat.facts.get("remark").map(|remark| format!(" ({remark})")),
            self.to.as_ref().map(|place| format!(" to {place}")),
            number("hits").map(|hits| format!(", {}", counted(hits, "hit", "hits"))),
            number("dice").map(|dice| format!(" from {}", counted(dice, "die", "dice"))),
        ];
        parts.into_iter().flatten().chain([".".to_owned()]).collect()
    }
}

/// One quoted word or point, or else every word up to the first effect.
fn spot_name(words: &mut Words) -> Result<String> {
    let alone = words.next_is_quoted() || words.peek().is_some_and(|word| word.contains(','));
    let first = super::next_word(words, "the place after `to`")?;
    Ok(if alone { first } else { phrase(first, words, &[]) })
}

/// Adds words to `text`, up to the first that is an effect, a score, in quotes or one of `stops`.
fn phrase(mut text: String, words: &mut Words, stops: &[&str]) -> String {
    let goes_on = |word: &String| {
        !word.contains(['+', '-', '=', '/']) && !stops.iter().any(|stop| word.eq_ignore_ascii_case(stop))
    };
    while let Some(word) = words.peek().filter(|word| !words.next_is_quoted() && goes_on(word)) {
        text = format!("{text} {word}");
        words.next();
    }
    text
}

fn in_quotes_unless_point(place: &Place) -> String {
    match place {
        Place::At(point) => point.to_string(),
        Place::Named(name) => in_quotes(name),
    }
}
