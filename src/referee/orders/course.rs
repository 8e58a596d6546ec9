//! Table commands for the course of a game: its briefing, turns, counters, decisions and result.

use super::{Done, new_id, next_word, nothing_more, require_unfinished, rest_of_line};
use crate::error::Error;
use crate::event::{Event, Topic};
use crate::referee::values::whole_number;
use crate::referee::words::as_word;
use crate::referee::{Table, Words};
use crate::rules::{LARGEST, SCENARIO};
use crate::text::{Id, candidates, capitalised, resolve};

pub(super) fn turn(table: &mut Table, mut words: Words) -> Done {
    let next = table.state().turn.saturating_add(1);
    let numbered = words.peek().is_some_and(|word| word.parse::<i128>().is_ok());
    let turn = if numbered { whole_number(&next_word(&mut words, "the turn")?, 0, LARGEST)? as u32 } else { next };
    let side = words.next().map(|word| resolve("side", &word, table.state().side_ids()).map(Id::new)).transpose()?;
    nothing_more(words)?;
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
        names if words.rest().starts_with(['+', '-']) && !candidates(&word, names.clone()).is_empty() => {
            resolve("track", &word, names)?.into()
        }
        _ => new_id("track", &word)?,
    };
    let typed = next_word(&mut words, "the number")?;
    let number = whole_number(typed.trim_start_matches('='), -LARGEST, LARGEST)?;
    nothing_more(words)?;
    let from = table.state().track(&track);
    let (to, stated) = match (typed.starts_with(['+', '-', '−']), number < 0) {
        (true, _) => (from.saturating_add(number), format!("{number:+}")),
        (false, true) => (number, format!("={number}")),
        (false, false) => (number, number.to_string()),
    };
    table.restate(format_args!("track {track} {stated}"));
    table.set_track(&track, to, "");
    table.say(format_args!("{track}: {from} → {to}."));
    Ok(())
}

pub(super) fn decide(table: &mut Table, mut words: Words) -> Done {
    let state = table.state();
    // "decide a bold attack" must not be taken for a unit whose name begins with a.
    let first = words.peek().unwrap_or_default();
    let is_plain_english =
        ["a", "i", "to", "we", "on", "the", "in", "go", "no", "not"].contains(&first.to_lowercase().as_str());
    let actor = match candidates(&first, state.unit_ids().chain(state.side_ids()))[..] {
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

pub(super) fn end(table: &mut Table, mut words: Words) -> Done {
    let word = next_word(&mut words, "the winner, or `draw`,")?;
    let winner = Id::new(resolve("side", &word, table.state().side_ids().chain(["draw"]))?);
    if ["win", "wins", "won", "victory"].iter().any(|said| words.rest().eq_ignore_ascii_case(said)) {
        words.next();
    }
    table.restate(format!("end {winner} {}", words.rest()).trim_end());
    require_unfinished(table)?;
    table.end(Some(winner.as_str()).filter(|winner| *winner != "draw"), words.rest());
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
    let side = Id::new(resolve("side", &next_word(&mut words, "the side")?, table.state().side_ids())?);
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
        return Err(error.with_hint("start another with `wardiary new FILE --set scenario=…`").into());
    }
    let value = |rules: &crate::rules::Rules| rules.options.get(&option).map(|setting| setting.value.clone());
    if let (Some(from), Some(to)) = (value(&table.state().rules), value(&rules)) {
        table.restate(format_args!("option {option} {}", as_word(&to.to_string())));
        table.say(format_args!("Option {option}: {from} → {to}."));
        table.emit(Event::OptionSet { option, from, to });
    }
    Ok(())
}
