//! Reads the words of an action: its verb, the units that it names and what befalls them.

use super::Action;
use super::verbs::{has_rival, verb_named};
use crate::error::{Error, Result};
use crate::event::Beat;
use crate::referee::orders::credit::Credit;
use crate::referee::orders::effects::{Effect, KNOCKED_OUT, USUAL_TAGS, not_an_effect};
use crate::referee::orders::{exactly, new_id};
use crate::referee::unit_names::{take_full_name, take_unit_name, unit_named, units_called};
use crate::referee::words::is_signed;
use crate::referee::{Table, Takes, Words};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, candidates, list, near_miss};

impl Action {
    pub(super) fn read(actors: Vec<Id>, mut words: Words, table: &Table) -> Result<Self> {
        let mut action = Self { actors, ..Self::default() };
        action.take_verb(&mut words, table)?;
        action.read_rest(words, table)?;
        Ok(action)
    }

    /// Takes the verb, unless the line has only effects.
    fn take_verb(&mut self, words: &mut Words, table: &Table) -> Result<()> {
        let state = table.state();
        let mut after = *words;
        let missing = || Error::input(format_args!("what did {} do?", list(&self.actors, "and")));
        let first = next_word(&mut after).ok_or_else(missing)?;
        let nobody = Unit::default();
        let unit = state.unit(&self.actors[0]).unwrap_or(&nobody);
        let is_fate = is_condition(&first) && after.peek().is_none_or(|next| is_effect(&next));
        let is_remark = words.next_is_quoted() && first.contains(' ');
        let (verb, mark) = match exactly(&first).filter(|_| !is_signed(&first) && !is_remark && !first.contains('=')) {
            Some(exact) => {
                let verb = new_id("verb", exact)?;
                let is_no_verb = is_condition(&verb) || !matches!(Effect::read(&verb, unit, state), Ok(None));
                let mark = if is_no_verb || has_rival(&verb, table) { "!" } else { "" };
                (verb, mark)
            }
            None if is_fate || is_remark || Credit::default().take(&first, state)? => return Ok(()),
            None if Effect::read(&first, unit, state)?.is_some() => return Ok(()),
            None => (verb_named(&first, state)?, ""),
        };
        let mut by_units =
            table.commands.iter().filter(|spec| spec.params.first().is_some_and(|own| own.takes == Takes::Unit));
        if self.actors.len() > 1 && by_units.any(|spec| spec.verb == verb) {
            return Err(Error::input(format_args!(
                "`{verb}` is one of this game's commands, so units cannot be joined by `+`"
            ))
            .with_hint(format_args!("`help {verb}` shows how it is given")));
        }
        words.next();
        self.stated.push(format!("{verb}{mark}"));
        self.beat = Some(Beat::new(verb).by(&self.actors[0]));
        Ok(())
    }

    /// Reads all that follows the verb.
    pub(super) fn read_rest(&mut self, mut words: Words, table: &Table) -> Result<()> {
        let state = table.state();
        let mut subjects = self.actors.clone();
        loop {
            let named = take_name(&mut words, table).map(String::from);
            let quoted = named.is_none() && words.next_is_quoted();
            let Some(word) = named.or_else(|| next_word(&mut words)) else { break };
            let word = if quoted { word } else { Credit::in_full(word, &mut words, table) };
            let names_a_unit = !quoted && state.unit(&word.to_lowercase()).is_some();
            if !names_a_unit && self.take_other(&word, quoted, &subjects, &mut words, table)? {
                continue;
            }
            let begins_a_unit = names_a_unit || !candidates(&word, state.unit_ids()).is_empty();
            if !begins_a_unit && self.take_effect(&word, &subjects, state)? {
                continue;
            }
            if !begins_a_unit && !word.starts_with(char::is_alphabetic) {
                return Err(not_an_effect(&word));
            }
            // The first unit named is the target. Effects belong to the unit named last.
            let subject = unit_named(&word, state).map_err(|error| explain_stray(error, &word, state))?;
            if self.beat.is_none() && self.effects.is_empty() {
                return Err(Error::input(format_args!("a verb is missing before `{subject}`")));
            }
            self.stated.push(subject.to_string());
            if let Some(beat) =
                self.beat.as_mut().filter(|beat| beat.target.is_none() && !self.actors.contains(&subject))
            {
                beat.target = Some(subject.clone());
            }
            subjects = vec![subject];
        }
        self.settle(table)
    }

    /// Takes what is neither a unit nor an effect.
    fn take_other(
        &mut self,
        word: &str,
        quoted: bool,
        subjects: &[Id],
        words: &mut Words,
        table: &Table,
    ) -> Result<bool> {
        let state = table.state();
        if self.beat.is_some() {
            let mut given = Credit::default();
            if quoted || !given.take(word, state)? {
                return self.take_detail(word, quoted, words, table);
            }
            self.stated.push(given.to_string().trim_start().to_owned());
            return subjects.iter().try_fold(true, |_, unit| self.credits.get_or_default(unit).take(word, state));
        }
        if !quoted {
            return self.credit.take(word, state);
        }
        // A name in quotes is followed by its effects, and a remark is not.
        if !table.is_stored && words.peek().is_some_and(|next| is_effect(&next)) && unit_named(word, state).is_ok() {
            return Ok(false);
        }
        let earlier = self.credit.remark.take().map(|earlier| format!("{earlier}, ")).unwrap_or_default();
        self.credit.remark = Some(format!("{earlier}{word}"));
        Ok(true)
    }

    fn take_effect(&mut self, word: &str, subjects: &[Id], state: &State) -> Result<bool> {
        let units: Vec<&Unit> = subjects.iter().filter_map(|id| state.unit(id)).collect();
        let signed = if is_condition(word) { format!("+{word}") } else { word.to_owned() };
        let nobody = Unit::default();
        let Some(effect) = Effect::read(&signed, units.first().unwrap_or(&&nobody), state)? else { return Ok(false) };
        if units.is_empty() || (units.len() > 1 && effect.is_of_strength()) {
            return Err(Error::input(format_args!("whose is the `{effect}`?"))
                .with_hint(format_args!("name one unit before it, as in `raiders {effect}`")));
        }
        let effect = effect.unmarked_if_plain(&units, self.effects.iter().map(|(_, earlier)| earlier), state);
        self.stated.push(effect.to_string());
        self.effects.extend(subjects.iter().map(|unit| (unit.clone(), effect.clone())));
        Ok(true)
    }

    /// What can be decided only when the whole line has been read.
    fn settle(&mut self, table: &Table) -> Result<()> {
        let state = table.state();
        if self.actors.len() > 1 {
            self.effects.sort_by_key(|(unit, _)| self.actors.iter().position(|actor| actor == unit));
        }
        let has_effects = |unit: &str| self.effects.iter().any(|(own, _)| own == unit);
        let is_idle = self.beat.is_none() && self.effects.is_empty();
        if self.credits.names().any(|unit| !has_effects(unit)) || (is_idle && self.credit.is_given()) {
            return Err(Error::input("`by=` and `cause=` need a loss or a condition to be about"));
        }
        let is_loss = |(id, effect): &&(Id, Effect)| state.unit(id).is_some_and(|unit| effect.is_loss(unit, state));
        for (loser, _) in self.effects.iter().filter(is_loss).filter(|_| self.beat.is_none()) {
            self.credit.withhold_from_miss(loser, table);
        }
        Ok(())
    }
}

/// A short name in small letters is never the start of a longer one: `fire tank 2` is two hits, and not at Tank 2.
fn take_name(words: &mut Words, table: &Table) -> Option<Id> {
    let mut ahead = *words;
    let is_short_name = ahead.next().is_some_and(|word| table.state().unit(&word).is_some());
    let is_counted = is_short_name && ahead.rest().starts_with(|c: char| c.is_ascii_digit());
    if is_counted { take_full_name(words, table.state()) } else { take_unit_name(words, table) }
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
    is_signed(word) || is_condition(word)
}

/// A word that is nothing like a unit's name was probably meant as a remark.
fn explain_stray(error: Error, word: &str, state: &State) -> Error {
    let is_like_a_unit = !candidates(word, state.unit_ids()).is_empty()
        || !units_called(word, state).is_empty()
        || near_miss(word, state.unit_ids()).is_some();
    if is_like_a_unit { error } else { error.with_hint("`show` lists the units; words of your own go in \"quotes\"") }
}
