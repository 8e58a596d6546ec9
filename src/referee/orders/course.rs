//! Table commands for the course of a game: its briefing, turns, counters and decisions.

use super::{Done, new_id, next_word, nothing_more, require_unfinished, rest_of_line};
use crate::error::{Error, Remedy, Result};
use crate::event::{Event, Topic};
use crate::referee::unit_names::{next_side, take_actor_name};
use crate::referee::values::whole_number;
use crate::referee::words::{as_word, is_signed};
use crate::referee::{Table, Words};
use crate::rules::{LARGEST, SCENARIO};
use crate::text::{Id, candidates, capitalised, resolve};

pub(super) fn turn(table: &mut Table, mut words: Words) -> Done {
    let next = table.state().turn.saturating_add(1);
    let numbered = words.peek().is_some_and(|word| word.parse::<i128>().is_ok());
    let turn = if numbered { whole_number(&next_word(&mut words, "the turn")?, 0, LARGEST)? as u32 } else { next };
    let side = (!words.rest().is_empty()).then(|| next_side(&mut words, table)).transpose()?;
    nothing_more(words)?;
    if turn == table.state().turn {
        return same_turn(table, side);
    }
    if turn < next {
        let error = Error::input(format_args!("it is already turn {}", table.state().turn));
        return Err(error.with_hint("`turn` alone begins the next one, and `undo` goes back").into());
    }
    let number = if turn == next { String::new() } else { format!(" {turn}") };
    table.restate(format!("turn{number} {}", side.as_deref().unwrap_or_default()).trim_end());
    require_unfinished(table)?;
    table.begin_turn(turn, side.as_ref());
    table.say_with(|state| {
        format!("Turn {turn}{}.", side.map(|side| format!(": {}", state.name_of(&side))).unwrap_or_default())
    });
    Ok(())
}

/// Notes often name a turn more than once.
fn same_turn(table: &mut Table, side: Option<Id>) -> Done {
    let turn = table.state().turn;
    table.restate(format!("turn {turn} {}", side.as_deref().unwrap_or_default()).trim_end());
    require_unfinished(table)?;
    table.say(format_args!("It is still turn {turn}."));
    if side.is_some() {
        set_active(table, side);
    }
    Ok(())
}

pub(super) fn phase(table: &mut Table, words: Words) -> Done {
    let phase = Words::new(rest_of_line(words, "the phase")?).name().to_lowercase();
    table.restate(format_args!("phase {}", as_word(&phase)));
    require_unfinished(table)?;
    table.begin_phase(&phase, None);
    table.say(format_args!("Phase: {phase}."));
    Ok(())
}

pub(super) fn track(table: &mut Table, mut words: Words) -> Done {
    let word = next_word(&mut words, "the counter's name")?;
    let track = match table.state().tracks.names() {
        // A new counter may well be the start of an old one's name, so only a change takes a prefix.
        names if is_signed(words.rest()) && !candidates(&word, names.clone()).is_empty() => {
            resolve("track", &word, names)?.into()
        }
        _ => new_id("track", &word)?,
    };
    let from = table.state().track(&track);
    let (to, stated) = next_count(&mut words, from)?;
    nothing_more(words)?;
    table.restate(format_args!("track {track} {stated}"));
    table.set_track(&track, to, "");
    table.say(format_args!("{track}: {from} → {to}."));
    Ok(())
}

pub(super) fn set_active(table: &mut Table, side: Option<Id>) {
    table.say_with(|state| format!("To play: {}.", side.as_ref().map_or("nobody", |side| state.name_of(side))));
    table.emit(Event::ActiveSet { side });
}

/// Takes a change such as `+1`, or a new value such as `3` or `=-2`. Returns the new value, and the word in full.
pub(super) fn next_count(words: &mut Words, from: i64) -> Result<(i64, String)> {
    let typed = next_word(words, "the number")?;
    let number = whole_number(typed.trim_start_matches('='), -LARGEST, LARGEST)?;
    Ok(match (is_signed(&typed), number < 0) {
        (true, _) => (from.saturating_add(number), format!("{number:+}")),
        (false, true) => (number, format!("={number}")),
        (false, false) => (number, number.to_string()),
    })
}

pub(super) fn decide(table: &mut Table, mut words: Words) -> Done {
    let state = table.state();
    // "decide a bold attack" must not be taken for a unit whose name begins with a.
    let first = words.peek().unwrap_or_default();
    let is_plain_english =
        ["a", "i", "to", "we", "on", "the", "in", "go", "no", "not"].contains(&first.to_lowercase().as_str());
    let named = take_actor_name(&mut words, table);
    let actor = match candidates(&first, state.unit_ids().chain(state.side_ids()))[..] {
        _ if named.is_some() => named,
        [actor] if !is_plain_english || actor.eq_ignore_ascii_case(&first) => words.next().map(|_| Id::new(actor)),
        _ => None,
    };
    let text = rest_of_line(words, "the decision")?;
    table.restate(format_args!("decide {}{text}", actor.as_ref().map(|actor| format!("{actor} ")).unwrap_or_default()));
    require_unfinished(table)?;
    table.say_with(|state| {
        format!(
            "{}: {text}",
            actor.as_ref().map_or("Decided".to_owned(), |actor| format!("Decided for {}", state.name_of(actor)))
        )
    });
    table.emit(Event::Decided { actor, text: text.to_owned() });
    Ok(())
}

pub(super) fn title(table: &mut Table, words: Words) -> Done {
    brief(table, "title", Topic::Title, words)
}

pub(super) fn ruleset(table: &mut Table, words: Words) -> Done {
    brief(table, "ruleset", Topic::Ruleset, words)
}

pub(super) fn intro(table: &mut Table, words: Words) -> Done {
    brief(table, "intro", Topic::Intro, words)
}

fn brief(table: &mut Table, verb: &str, topic: Topic, words: Words) -> Done {
    let text = rest_of_line(words, "the text")?;
    table.restate(format_args!("{verb} {text}"));
    table.say(format_args!("{}: {text}", capitalised(verb)));
    table.emit(Event::Briefed { topic, side: None, text: text.to_owned() });
    Ok(())
}

pub(super) fn objective(table: &mut Table, mut words: Words) -> Done {
    let side = next_side(&mut words, table)?;
    let text = rest_of_line(words, "the objective")?;
    table.restate(format_args!("objective {side} {text}"));
    table.say_with(|state| format!("Objective for {}: {text}", state.name_of(&side)));
    table.emit(Event::Briefed { topic: Topic::Objective, side: Some(side), text: text.to_owned() });
    Ok(())
}

pub(super) fn option(table: &mut Table, words: Words) -> Done {
    let line = words.rest().replacen('=', " ", 1);
    let mut words = Words::new(&line);
    let mut rules = (*table.state().rules).clone();
    let option = rules.set(&next_word(&mut words, "the option")?, &words.name())?;
    if option == SCENARIO {
        let error = Error::input("the scenario is laid out when the journal is started");
        return Err(error.with_remedy(Remedy::StartWithScenario).into());
    }
    let value = |rules: &crate::rules::Rules| rules.options.get(&option).map(|setting| setting.value.clone());
    if let (Some(from), Some(to)) = (value(&table.state().rules), value(&rules)) {
        table.restate(format_args!("option {option} {}", as_word(&to.to_string())));
        table.say(format_args!("Option {option}: {from} → {to}."));
        table.emit(Event::OptionSet { option, from, to });
    }
    Ok(())
}
