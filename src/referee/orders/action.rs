//! A whole action in one line: `rifles fire raiders 4/9 -2 +pinned`.

use super::effects::{Effect, cause_for, not_an_effect};
use super::{Done, new_id, require_unfinished};
use crate::error::{Error, Result};
use crate::event::{Beat, Event};
use crate::referee::values::{unit_named, whole_number};
use crate::referee::words::in_quotes;
use crate::referee::{Table, Words};
use crate::rules::{Length, Place};
use crate::state::State;
use crate::text::{Id, candidates, counted};

/// Verbs that a prefix finds before they have been used. Of two that it begins, the earlier wins.
pub(crate) const USUAL_VERBS: [&str; 16] = [
    "fire", "move", "assault", "charge", "shoot", "rally", "hold", "withdraw", "bombard", "advance", "retreat",
    "attack", "ambush", "spot", "fight", "run",
];
const MOVEMENT: [&str; 7] = ["move", "advance", "retreat", "withdraw", "run", "charge", "march"];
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
    let first = words.peek().ok_or_else(|| Error::input(format_args!("what did {actor} do?")))?;
    let unit = |id: &Id| state.unit(id).ok_or_else(|| Error::input(format_args!("there is no unit `{id}`")));
    if Effect::read(&first, unit(actor)?, state)?.is_none() {
        words.next();
        let verb = verb_named(&first, state)?;
        action.stated.push(verb.to_string());
        action.beat = Some(Beat::new(verb).by(actor));
    }
    let mut subject = actor.clone();
    while let (quoted, Some(word)) = (words.next_is_quoted(), words.next()) {
        let lower = word.to_lowercase();
        let names_a_unit = !quoted && state.unit(&lower).is_some();
        if !names_a_unit && action.take_detail(&word, quoted, &mut words, state)? {
            continue;
        }
        let begins_a_unit = names_a_unit || !candidates(&word, state.unit_ids()).is_empty();
        if let Some(effect) = if begins_a_unit { None } else { Effect::read(&word, unit(&subject)?, state)? } {
            action.stated.push(effect.to_string());
            action.effects.push((subject.clone(), effect));
        } else if begins_a_unit || word.starts_with(char::is_alphabetic) {
            // The first unit named is the target. Effects belong to the unit named last.
            subject = unit_named(&word, state)?;
            action.stated.push(subject.to_string());
            if let Some(beat) = action.beat.as_mut().filter(|beat| beat.target.is_none() && subject != *actor) {
                beat.target = Some(subject.clone());
            }
        } else {
            return Err(not_an_effect(&word));
        }
    }
    Ok(action)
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
    let found = alias.map(String::as_str).or(by_initial).or(candidates(&word, known).first().copied());
    new_id("verb", found.unwrap_or(&word))
}

impl Action {
    /// Takes hits, a distance, a destination or a remark, if `word` begins one.
    fn take_detail(&mut self, word: &str, quoted: bool, words: &mut Words, state: &State) -> Result<bool> {
        let Some(beat) = &mut self.beat else { return Ok(false) };
        let is_length = !word.starts_with(['+', '-']) && word.parse::<Length>().is_ok();
        let fraction = word.split_once('/').filter(|_| word.starts_with(|c: char| c.is_ascii_digit()));
        if quoted {
            beat.facts.set(&"remark".into(), word.into());
            self.stated.push(in_quotes(word));
        } else if ["at", "on"].iter().any(|filler| word.eq_ignore_ascii_case(filler)) && !words.rest().is_empty() {
            // "fire at raiders" reads better than "fire raiders", and means the same.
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
        } else if word.eq_ignore_ascii_case("to") || word.contains(',') {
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
    let mut name = super::next_word(words, "the place after `to`")?;
    while let Some(word) =
        words.peek().filter(|word| !alone && !words.next_is_quoted() && !word.contains(['+', '-', '=', '/']))
    {
        name = format!("{name} {word}");
        words.next();
    }
    Ok(name)
}

fn in_quotes_unless_point(place: &Place) -> String {
    match place {
        Place::At(point) => point.to_string(),
        Place::Named(name) => in_quotes(name),
    }
}
