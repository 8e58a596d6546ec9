//! Tells shorthand from English, where a line could be either.

use super::openings::{is_sentence_for, is_written_out};
use super::shorthand::{SIGNS, is_effect};
use super::strength::implied_strengths;
use super::syntax::{Vocabulary, folded, is_slip};
use crate::lexicon::{Class, Form, Sense, VerbKind, lexicon};
use crate::referee::{CommandSpec, Line, USUAL_TAGS, USUAL_VERBS, Words, all_orders};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{candidates, near_miss};

/// A longer line is more likely a sentence than a command with a slip in it.
const LONGEST_BRIEF_LINE: usize = 4;
const FILLERS: [&str; 8] = ["at", "on", "the", "hit", "hits", "miss", "misses", "missed"];
/// Each begins a place or a remark, which runs on to the next effect.
const PREPOSITIONS: [&str; 18] = [
    "to", "into", "onto", "across", "along", "around", "behind", "down", "from", "in", "off", "out", "over", "past",
    "through", "towards", "up", "with",
];

pub(crate) enum Style {
    Shorthand,
    English,
    /// English if it surely is, and otherwise shorthand.
    Either,
}

/// How to take `text`, which as shorthand is `line`.
pub(crate) fn style(text: &str, line: &Line, is_refereed: bool, state: &State) -> Style {
    let (verb, rest) = match line {
        Line::Command { verb, rest, .. } | Line::Other { verb, rest } => (verb, rest),
        Line::Abandon if state.pending.is_none() && is_written_out(text) => return Style::English,
        _ => return Style::Shorthand,
    };
    let first = Words::new(text).next().unwrap_or_default().to_lowercase();
    if state.pending.is_some() || first.starts_with(':') || state.wording.aliases.get(&first).is_some() {
        return Style::Shorthand;
    }
    let is_action = matches!(line, Line::Command { .. }) && verb.split('+').all(|id| state.unit(id).is_some());
    if is_action {
        if rest.split(' ').any(|word| is_dashed_name(word, state)) {
            return Style::English;
        }
        let is_named = text
            .get(..text.len().saturating_sub(rest.len()))
            .is_some_and(|actor| actor.trim().eq_ignore_ascii_case(state.name_of(verb)));
        let is_by_chance = || {
            first != *verb
                && !rest.is_empty()
                && !Words::new(rest).any(|word| is_effect(&word))
                && first.len() > 1
                && lexicon().knows(&first)
                && !is_named
                && !state.name_of(verb).to_lowercase().split(' ').any(|word| word == first)
        };
        // `ox -3` is three off its health, though nobody has said that health is its strength.
        let is_loss = |word: String| word.starts_with(SIGNS) && word.ends_with(|c: char| c.is_ascii_digit());
        let is_implied = !is_refereed && Words::new(rest).any(is_loss) && !implied_strengths(state).is_empty();
        let is_full_sentence = !is_brief(text) && text.starts_with(char::is_uppercase) && text.ends_with('.');
        let is_plain = is_terse(rest, is_named, state)
            || first == *verb && (is_move_to_point(rest, state) || is_little(&first) && !is_prose(text, state))
            || is_cut_short(&first, state) && !is_full_sentence
            || first == *verb && !is_refereed && text.starts_with(char::is_lowercase) && is_verb_and_remark(rest)
            || !is_by_chance()
                && !is_side_word(&first, verb, state)
                && is_shorthand(rest, is_named, is_refereed, state);
        // "Rifles attack the bunker" is an order for the referee, if the game has one like it.
        let may_be_order = is_refereed
            && !Words::new(rest).any(|word| is_effect(&word))
            && (text.starts_with(char::is_uppercase) || Words::new(rest).any(|word| word == "the"));
        return match (is_plain, may_be_order || is_implied) {
            (true, true) => Style::Either,
            (true, false) => Style::Shorthand,
            (false, _) => Style::English,
        };
    }
    let second = Words::new(rest).next().unwrap_or_default().to_lowercase();
    match (verb.trim_start_matches(':'), second.as_str()) {
        (_, "") if first.len() < 3 || first == *verb => Style::Shorthand,
        (verb, _) if is_sentence_for(verb, &first, text, state) => Style::English,
        (verb, _) if verb != first => {
            let is_word = first.len() > 1 && lexicon().knows(&first) || ["a", "i"].contains(&first.as_str());
            match is_word {
                true if is_little(&first) => Style::English,
                // "High ground is lost" is no `highlight`.
                true if first.len() > 2 && is_written_out(text) && matches!(line, Line::Other { .. }) => Style::English,
                // "Red Two remounts" is no `redo`.
                _ if text.starts_with(char::is_uppercase)
                    && Words::new(rest).count() > 1
                    && Vocabulary::new(state).has_name_with(&first) =>
                {
                    Style::English
                }
                false if is_brief(text) && !Vocabulary::new(state).has_name_with(&first) => Style::Shorthand,
                _ => Style::Either,
            }
        }
        ("unit" | "end" | "side", "of") => Style::English,
        ("side" | "unit" | "track" | "title" | "photo", _) if reads_as_prose(text, &second) => Style::English,
        ("score", _)
            if Words::new(rest).filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).count() > 1
                && !rest.contains(" for ") =>
        {
            Style::English
        }
        ("score", _) if second.starts_with(|c: char| c.is_ascii_digit()) && state.side(&second).is_none() => {
            Style::English
        }
        ("objective" | "score", _)
            if state.side(&second).is_none() && !Vocabulary::new(state).is_side_word(&folded(&second)) =>
        {
            Style::Either
        }
        ("set", _) if rest.contains(" on ") || rest.contains(" to ") => Style::Either,
        ("remove", _) if Words::new(rest).count() > 2 && !rest.contains('=') => Style::Either,
        _ => Style::Shorthand,
    }
}

/// Whether a line that begins with a command's word is a sentence: "Side by side, they advance.", "Title was a toss-up."
fn reads_as_prose(text: &str, second: &str) -> bool {
    let goes_on = || {
        classes(second).any(|class| class.is_preposition() || class == Class::Copula)
            || lexicon().verbs(second).any(|(_, form)| matches!(form, Form::Present | Form::Past))
    };
    text.starts_with(char::is_uppercase)
        && text.ends_with(['.', '!'])
        && !text.contains(['"', '='])
        && !is_brief(text)
        && goes_on()
        || second == "by" && !is_brief(text) && !text.contains('"') && !text.to_lowercase().starts_with("title")
}

/// Whether the word names a side, and only happens to begin a unit's name too.
fn is_side_word(first: &str, unit: &str, state: &State) -> bool {
    let is_called = |name: &str| name.eq_ignore_ascii_case(first) || name.eq_ignore_ascii_case(&format!("{first}s"));
    first != unit && state.sides.iter().any(|side| is_called(&side.id) || is_called(&side.name))
}

/// Two letters for a unit, such as `ri`, are shorthand and no English.
fn is_cut_short(word: &str, state: &State) -> bool {
    let is_word =
        || lexicon().knows(word) || lexicon().spelt_out(word).is_some() || Vocabulary::new(state).has_name_with(word);
    word.len() == 2 && !candidates(word, state.unit_ids()).is_empty() && !is_word()
}

fn is_brief(text: &str) -> bool {
    Words::new(text).count() <= LONGEST_BRIEF_LINE
}

/// Whether a line that was refused as shorthand could be a sentence. One that begins `ri f` could not.
pub(crate) fn is_prose(text: &str, state: &State) -> bool {
    let first = Words::new(text).next().unwrap_or_default();
    let first = folded(first.split(['\'', '’', '-']).next().unwrap_or_default());
    let is_name = first.starts_with(|c: char| c.is_ascii_digit())
        || Vocabulary::new(state).has_name_with(&first)
            && (!is_little(&first) || classes(&first).all(Class::is_noun) && first.len() > 4);
    let is_word = lexicon().knows(&first) || lexicon().spelt_out(&first).is_some() || !is_brief(text);
    let has_marks =
        Words::new(text).any(|word| word.contains('=') && word.len() > 1 || word == "=" && !text.contains(','));
    !has_marks && !is_cut_short(&first, state) && (is_name || is_word && !Words::new(text).any(|word| is_effect(&word)))
}

/// Whether a line that begins with no command looks like a slip for one, and not like a sentence.
pub(crate) fn is_mistyped_command(text: &str, commands: &[CommandSpec], state: &State) -> bool {
    let first = Words::new(text).next().unwrap_or_default().to_lowercase();
    let verbs = all_orders().map(|order| order.verb).chain(commands.iter().map(|spec| spec.verb.as_str()));
    let starts = verbs.chain(["note", "undo", "show"]).chain(state.unit_ids());
    let is_near =
        is_brief(text) && !lexicon().knows(first.trim_end_matches("'s")) && near_miss(&first, starts).is_some();
    let has_marks = is_brief(text)
        && Words::new(text).any(|word| is_effect(&word) && !word.ends_with(',') || is_cut_short(&word, state));
    let is_bare = !text.contains(' ') && !text.ends_with(['!', '.']) || !text.contains(char::is_alphabetic);
    is_bare
        || has_marks
        || is_near && !Vocabulary::new(state).has_name_with(&first) && !text.ends_with(['!', '.'])
        || first == "wardiary"
}

/// The commonest shorthand, which is known without the lexicon: `ri f ra 4/9 -2 +pin`.
fn is_terse(rest: &str, is_named: bool, state: &State) -> bool {
    let (mut words, _) = Words::new(rest).split_answers();
    let has_effects = words.into_iter().any(|word| is_effect(&word));
    let is_verb = |word: &String| USUAL_VERBS.iter().any(|verb| verb.starts_with(word.as_str()));
    if words.peek().as_ref().is_some_and(is_verb) && (has_effects || !is_named) {
        words.next();
    }
    let is_figure = |word: &str| word.chars().all(|c| c.is_ascii_digit() || c == '/');
    let is_unit =
        |word: &str| state.unit(word).is_some() || has_effects && !candidates(word, state.unit_ids()).is_empty();
    (has_effects || words.rest() != rest.trim())
        && words.all(|word| is_effect(&word) && !word.ends_with([',', '.']) || is_figure(&word) || is_unit(&word))
}

/// `capture "the hill"`, whose quotes are shorthand's.
fn is_verb_and_remark(rest: &str) -> bool {
    let mut words = Words::new(rest);
    words.next().is_some() && words.next_is_quoted() && words.count() == 1
}

/// The "T-34" of a unit's name, which as shorthand would take 34 off a stat called `t`.
fn is_dashed_name(word: &str, state: &State) -> bool {
    let Some((letters, _)) = word.split_once('-').filter(|(letters, _)| !letters.is_empty() && is_effect(word)) else {
        return false;
    };
    let is_called = |unit: &Unit| unit.name.split(' ').any(|part| part.eq_ignore_ascii_case(word));
    let is_stat = |unit: &Unit| unit.stats.get(&letters.to_lowercase()).is_some();
    state.unit(&word.to_lowercase()).is_none() && state.units.iter().any(is_called) && !state.units.iter().any(is_stat)
}

/// `move to 12,20`, which is known without the lexicon too.
fn is_move_to_point(rest: &str, state: &State) -> bool {
    let is_figure = |figure: &str| figure.parse::<u32>().is_ok() && !figure.starts_with('+');
    let point = rest.strip_prefix("move to ").and_then(|point| point.split_once(','));
    point.is_some_and(|(x, y)| is_figure(x) && is_figure(y)) && state.wording.words.get("move").is_none()
}

/// Whether the words after a unit are shorthand and nothing more. `is_named` is true if its full name was typed.
fn is_shorthand(rest: &str, is_named: bool, is_refereed: bool, state: &State) -> bool {
    let vocabulary = Vocabulary::new(state);
    let (mut words, _) = Words::new(rest).split_answers();
    let has_effects = words.into_iter().any(|word| is_effect(&word));
    let Some(verb) = words.peek().map(|verb| verb.to_lowercase()) else { return true };
    let is_fate = is_condition(&verb) || verb == "knocked";
    if !is_effect(&verb) && !is_fate && !words.next_is_quoted() {
        words.next();
        // "loose 2" is a slip for "lose 2" more often than two hits by arrows.
        if verb == "loose" && !has_effects && words.peek().is_some_and(|next| next.parse::<u8>().is_ok()) {
            return false;
        }
        let is_exact = verb.ends_with('!') && words.peek().is_some() || state.wording.aliases.get(&verb).is_some();
        let is_two_words = !USUAL_VERBS.contains(&verb.as_str())
            && words
                .peek()
                .is_some_and(|next| lexicon().verbs(&format!("{verb} {next}")).any(|(verb, _)| !is_deed(verb.kind)));
        // "gecko ammo -1" costs ammo, and not strength.
        let is_lifted = verb.strip_prefix("un").is_some_and(|tag| state.wording.tags.iter().any(|own| own == tag));
        if is_lifted || vocabulary.stat(&verb).is_some() && !USUAL_VERBS.contains(&verb.as_str()) {
            return false;
        }
        if is_exact {
            return true;
        }
        // In a refereed game, `sherman fires` is an order for the referee, and no deed to be noted by hand.
        // The -1 of "fires at the scouts at -1" is a modifier.
        let has_losses =
            has_effects && ![" at -", " at +", " with -", " with +"].iter().any(|lead| rest.contains(lead));
        let is_order = is_refereed && !has_losses && lexicon().verbs(&verb).any(|(_, form)| form != Form::Base);
        if is_order || !is_plain_verb(&verb, has_effects, is_named, state) || is_two_words && !has_effects {
            return false;
        }
    }
    let (mut in_phrase, mut before) = (false, String::new());
    while let (is_quoted, Some(typed)) = (words.next_is_quoted(), words.next()) {
        let word = typed.to_lowercase();
        let is_name = vocabulary.has_name_with(&folded(&word)) || !candidates(&word, state.unit_ids()).is_empty();
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let follows_number = before.starts_with(|c: char| c.is_ascii_digit()) && !before.contains(['/', '"']);
        let is_plain = match () {
            () if is_quoted || is_effect(&word) && !word.ends_with([',', '.']) => {
                in_phrase = false;
                true
            }
            () if is_number && is_condition(&before) => false,
            () if is_number => {
                word.ends_with(|c: char| c.is_ascii_digit() || "\"hn".contains(c))
                    && (!in_phrase || word.contains([',', '/']) || words.peek().is_none_or(|next| is_effect(&next)))
            }
            () if !word.chars().all(|c| c.is_alphanumeric() || "-_'’".contains(c)) => false,
            () if before == "knocked" => word == "out",
            // "sherman knocked out panzer" is not the Sherman's end.
            () if is_fate && is_name => false,
            () if PREPOSITIONS.contains(&word.as_str()) && !is_fate => {
                in_phrase = true;
                words.peek().is_some()
            }
            () if in_phrase => {
                FILLERS[..3].contains(&word.as_str()) || !vocabulary.has_name_with(&folded(&word)) && is_scenery(&word)
            }
            () if is_condition(&word) || word == "knocked" => !follows_number || has_effects && word != "killed",
            () => {
                FILLERS.contains(&word.as_str())
                    || is_name && (state.unit(&word).is_some() || !is_little(&word)) && (!follows_number || has_effects)
            }
        };
        if !is_plain {
            return false;
        }
        before = word;
    }
    true
}

/// A verb that says only that something was done, so that the shorthand leaves nothing out.
fn is_plain_verb(verb: &str, has_effects: bool, is_named: bool, state: &State) -> bool {
    let usual = verb.strip_suffix('s').filter(|stem| USUAL_VERBS.contains(stem));
    let is_start = !lexicon().knows(verb)
        && !candidates(verb, state.wording.verbs.iter().map(|own| own.as_str()).chain(USUAL_VERBS)).is_empty();
    let mut senses = lexicon().verbs(usual.unwrap_or(verb)).peekable();
    match senses.peek() {
        _ if !verb.chars().all(|c| c.is_alphabetic() || c == '-') || state.wording.words.get(verb).is_some() => false,
        _ if is_start || verb.len() == 1 => true,
        None => {
            has_effects
                || !lexicon().knows(verb)
                    && lexicon().spelt_out(verb).is_none()
                    && !verb.ends_with(['s', 'd'])
                    && !is_named
                    && !is_slip(verb)
        }
        Some(_) if has_effects => senses.any(|(_, form)| form == Form::Base),
        Some(_) if USUAL_VERBS.contains(&verb) && !is_named => true,
        Some(_) => {
            senses.clone().any(|(_, form)| form == Form::Base)
                && senses.all(|(verb, _)| is_deed(verb.kind) || verb.kind == VerbKind::Hold)
        }
    }
}

fn is_deed(kind: VerbKind) -> bool {
    kind.is_attack() || matches!(kind, VerbKind::Move | VerbKind::Act)
}

fn is_condition(word: &str) -> bool {
    USUAL_TAGS.contains(&word) && (word.ends_with("ed") || word.ends_with("en"))
}

fn classes(word: &str) -> impl Iterator<Item = Class> {
    let senses = lexicon().senses(word).unwrap_or_default();
    senses.iter().filter_map(|sense| if let Sense::Class(class) = sense { Some(*class) } else { None })
}

/// Such as "a" and "it", which begin some unit's short name only by chance.
fn is_little(word: &str) -> bool {
    classes(word).any(|class| class.is_grammar() || class.is_cue() || class.counts_harm())
}

/// A word that can be part of a place or a remark, and hide nothing in it.
fn is_scenery(word: &str) -> bool {
    let matters = |class: Class| {
        class.counts_harm()
            || (Class::They..=Class::ManagesTo).contains(&class)
            || matches!(class, Class::No | Class::Points | Class::VictoryPoints | Class::Turn | Class::Reserve)
    };
    let is_told = lexicon().verbs(word).any(|(verb, form)| form != Form::Base || verb.kind.leaves_a_result());
    let is_place = classes(word).any(|class| class == Class::Ground || class.is_modifier());
    !classes(word).any(matters) && (is_place || !is_told) && !["table", "board", "field", "map", "play"].contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lexicon_agrees_that_a_move_to_a_point_is_shorthand() {
        let (rest, state) = ("move to 12,20", State::default());
        assert!(is_move_to_point(rest, &state));
        for (is_named, is_refereed) in [(false, false), (false, true), (true, false), (true, true)] {
            assert!(is_shorthand(rest, is_named, is_refereed, &state), "named {is_named}, refereed {is_refereed}");
        }
        for rest in ["move to 12,20 and lose two", "move to 12, 2 killed", "move to the farm"] {
            assert!(!is_move_to_point(rest, &state), "{rest}");
        }
    }
}
