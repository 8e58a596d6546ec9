//! Forces told in prose, before the first turn: "I took the British: two sections of ten and Lt Hardy".
//!
//! A sentence is read whole or not at all. It is taken as typed, since none of its names is known yet.

mod naming;
mod opening;
mod signs;
mod telling;
mod units;
mod whose;

use naming::{Determiner, Naming, side_called};
use opening::{Opening, Verb};
pub(in crate::english) use signs::{counts_troops, has_opening};
use telling::{Telling, tellings};
pub(super) use units::heed_sequel;
use units::{Likelihood, is_commonplace, is_repeated, is_there, likelihood, take_nation};
use whose::Owner;

use super::force_list::ForceList;
use super::item::{Item, is_troops};
use super::phrase::listed_end;
use super::recruits::{enlist, recruit};
use crate::english::Ahead;
use crate::english::choices::{Choices, Doubt, Step};
use crate::english::statement::Fact;
use crate::english::syntax::Words;
use crate::lexicon::{Class, ForceWords};
use crate::state::State;
use crate::text::Id;

pub(in crate::english) const UNREAD: &str = "Which side has which units? \
    Say it as in \"British: two sections (10 men), a Sherman\".";

fn is_mustering(state: &State) -> bool {
    state.turn == 0 && state.last_action.is_none()
}

/// The sides, players and units that a sentence tells of. None if it is not such a sentence.
pub(super) fn forces(text: &str, state: &State, ahead: &Ahead, choices: &mut Choices) -> Step<Option<Vec<Fact>>> {
    let Some(words) = is_mustering(state).then(|| Words::as_typed(text)).flatten() else { return Ok(None) };
    let mut tried = choices.clone();
    let read = |takes_side| tellings(&words, takes_side, state).filter(|all| are_told(all, &words, state));
    let tellings = match read(true) {
        Some(all) if all.iter().any(|telling| telling.opening.is_doubtful) => {
            let question = "Does that name a side, or a unit?";
            tried.confirm(question.to_owned());
            read(false).filter(|_| !tried.either(|| question.to_owned())).or(Some(all))
        }
        all => all.or_else(|| read(false)),
    };
    let Some(tellings) = tellings else { return Ok(None) };
    let (mut facts, mut state) = (Vec::new(), state.clone());
    let outcome = tellings.into_iter().try_fold(true, |is_whole, telling| {
        let own = if is_whole { told(telling, &words, &mut state, ahead, &mut tried)? } else { None };
        Ok(own.map(|(_, own)| facts.extend(own)).is_some())
    });
    if !matches!(outcome, Ok(false)) {
        *choices = tried;
    }
    outcome.map(|is_whole| is_whole.then_some(facts))
}

/// Whether a sentence tells forces, or seems to, so that it is no mere talk.
pub(in crate::english) fn tells_forces(words: &Words, state: &State) -> bool {
    counts_troops(words, state) || is_read(words.text, state)
}

/// Whether words end in the name of a nation, a people or a faction.
pub(super) fn names_people(name: &str) -> bool {
    Words::as_typed(name).is_some_and(|words| words.len() > 0 && naming::is_people(&words, words.len() - 1))
}

/// The sides that are taken after some chatter, as dictation gives it: "so this is Tuesday I had the Danes".
pub(super) fn sides_after_chatter(text: &str, state: &State) -> Option<Vec<Fact>> {
    let words = Words::as_typed(text).filter(|_| is_mustering(state) && state.sides.is_empty())?;
    let start = (1..words.len()).find(|at| words.word(*at) == "i")?;
    let is_chatter =
        |at| words.number(at).is_none() && !words.has(at, |class| matches!(class, Class::If | Class::Elsewhen));
    let mut choices = Choices::default();
    let mut facts = forces(words.typed(start..words.len()), state, &Ahead::default(), &mut choices).ok()??;
    let sides = facts.iter().filter(|fact| matches!(fact, Fact::Side { .. })).count();
    let has_units = facts.iter().any(|fact| matches!(fact, Fact::Unit(_)));
    facts.push(Fact::Note);
    ((0..start).all(is_chatter) && sides > 1 && !has_units && !choices.must_ask).then_some(facts)
}

pub(super) fn is_read(text: &str, state: &State) -> bool {
    !matches!(forces(text, state, &Ahead::default(), &mut Choices::default()), Ok(None))
}

/// The side that such words head the list of: "The French had", "On my side", "Dave's Germans".
pub(super) fn headed(text: &str, state: &State) -> Option<(Id, Vec<Fact>)> {
    let words = Words::as_typed(text)?;
    let mut all = tellings(&words, true, state)?;
    let is_heading = |own: &mut Telling| own.list.is_none() && own.opening.is_prose && own.opening.has_owner();
    let telling = all.pop_if(is_heading).filter(|own| all.is_empty() && !own.opening.is_doubtful)?;
    let mut choices = Choices::default();
    let found = told(telling, &words, &mut state.clone(), &Ahead::default(), &mut choices).ok()?;
    found.filter(|_| !choices.must_ask)
}

/// A label followed by a sentence that may be about another side: "romans: Tom had the Gauls".
pub(super) fn refuse_second_owner(text: &str, state: &State) -> Step {
    let is_second = |(label, rest): (&str, &str)| {
        let is_short_name = !label.contains(|c: char| c == ' ' || c.is_uppercase());
        let is_person = label == opening::ME || label == "forces";
        let is_same = rest.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case("they"));
        is_short_name && !is_person && has_opening(rest, state) && !(is_same && is_read(text, state))
    };
    if is_mustering(state) && text.split_once(": ").is_some_and(is_second) {
        return Err(Doubt(UNREAD.to_owned()));
    }
    Ok(())
}

/// Whether each says enough to be recorded. A plain label is left to the readers of lists.
fn are_told(all: &[Telling], words: &Words, state: &State) -> bool {
    let is_match = all.iter().any(|telling| telling.opening.player.is_some())
        && all.split_first().is_some_and(|(_, foes)| !foes.is_empty() && foes.iter().all(|foe| foe.opening.is_opposed));
    all.iter().all(|Telling { opening, list, .. }| match list {
        Some(_) if opening.is_prose => true,
        // "I'll be the Vikings. Eight hearthguard and sixteen bondi."
        Some(list) if !opening.has_owner() => all.len() == 1 && list.has_numbers() && awaits_list(state),
        Some(_) => all.len() > 1,
        None => {
            let is_led = (opening.leader.is_some() || opening.commander.is_some()) && opening.has_owner();
            let is_headed = words.text.ends_with(':') && opening.is_prose && opening.has_owner();
            let is_claimed = opening.player.is_some() && opening.verb.is_some() && opening.role.is_some();
            opening.is_played || is_led || is_headed || (is_match || is_claimed) && opening.named_side().is_some()
        }
    })
}

/// Whether somebody has just taken a side, and no other lacks its units.
fn awaits_list(state: &State) -> bool {
    let has_units = |side: &Id| state.units.iter().any(|unit| unit.side.as_ref() == Some(side));
    state.sides.split_last().is_some_and(|(last, others)| {
        !has_units(&last.id) && state.players.get(&last.id).is_some() && others.iter().all(|side| has_units(&side.id))
    })
}

/// One telling's side and facts, which are added to `state`. None if its list is not of new units.
fn told(
    telling: Telling,
    words: &Words,
    state: &mut State,
    ahead: &Ahead,
    choices: &mut Choices,
) -> Step<Option<(Id, Vec<Fact>)>> {
    let Telling { mut opening, list, mut tokens } = telling;
    let mut items = list.map(|list| list.items(choices)).unwrap_or_default();
    if !items.is_empty() && !are_units(&items, &opening, words, state, ahead, choices) {
        return Ok(None);
    }
    let mut leaders: Vec<_> = opening.leader.clone().into_iter().collect();
    if let Some(name) = opening.commander.clone() {
        let typed = words.typed(name.clone());
        if choices.either(|| format!("Is {typed} a unit, or the player?")) {
            leaders.push(name);
        } else {
            opening.player = Some(typed.to_owned());
        }
    }
    for leader in leaders {
        let named = ForceList::read(words, leader).ok_or_else(|| Doubt(UNREAD.to_owned()))?;
        items.splice(..0, named.items(choices));
    }
    if items.iter().any(|item| is_there(item, words, state)) {
        return Ok(None);
    }
    if opening.named_side().is_some_and(|side| !is_like_a_side(side, words, state)) {
        choices.confirm("Is that a side?".to_owned());
    }
    let is_nameless = opening.named_side().is_none() && (opening.is_opposed || opening.role.is_some());
    let nation = is_nameless.then(|| take_nation(&mut items, words)).flatten();
    let is_added = tokens.any(|at| listed_end(words, at, ForceWords::Adding).is_some());
    let (side, mut facts) = Owner { opening: &opening, nation, is_added, words, state }.settle(choices)?;
    if let Some(item) = items.iter().find(|item| is_repeated(item, &side, words, state)) {
        choices.confirm(format!("Is \"{}\" new, or listed already?", words.typed(item.name.clone())));
    }
    enlist(&facts, state);
    for mut item in items {
        heed_sequel(&mut item, words, ahead);
        facts.extend(recruit(&item, Some(side.clone()), words, state, choices)?);
    }
    Ok(Some((side, facts)))
}

fn are_units(
    items: &[Item],
    opening: &Opening,
    words: &Words,
    state: &State,
    ahead: &Ahead,
    choices: &mut Choices,
) -> bool {
    let is_side = |side: &Naming| {
        side.has_army() || side.is_people(words) || side_called(words.typed(side.name.clone()), state).is_some()
    };
    let is_band = opening.named_side().is_some_and(|side| side.is_plural(words) && is_troops(words, side.name.end - 1));
    let has_side = |player: &String| state.players.iter().any(|(_, own)| own.eq_ignore_ascii_case(player));
    let subject = opening.bare_subject(words).map(|at| words.word(at).to_owned());
    let is_of_side = opening.is_played
        || is_band
        || opening.player.iter().chain(&subject).any(has_side) && items.iter().any(|item| item.count.is_some())
        || !opening.is_prose && awaits_list(state)
        || opening.side.as_ref().is_some_and(is_side);
    // "The Germans were veterans" only describes them.
    let is_described = opening.verb == Some(Verb::Being)
        && opening.side.is_some()
        && !opening.is_played
        && matches!(items, [item] if item.count.is_none() && !item.has_figure());
    let is_someone = opening.verb == Some(Verb::Being) && opening.side.is_none() && opening.player.is_some();
    // "I took the train and a bus".
    let is_everyday = !is_of_side
        && !opening.is_opposed
        && state.sides.is_empty()
        && items.iter().all(|item| is_commonplace(item, words, ahead));
    match likelihood(items, is_of_side, words, ahead) {
        _ if is_described || is_someone => return false,
        Likelihood::No => return false,
        Likelihood::Surely if !is_everyday => {}
        _ => choices.confirm("Are those a side's units?".to_owned()),
    }
    true
}

/// "The box held 20 goblins" is less like one than "The Zulus had" and "The outlaws were".
fn is_like_a_side(side: &Naming, words: &Words, state: &State) -> bool {
    let last = side.name.end - 1;
    let is_role = words.has(last, Class::is_pronoun);
    let is_named = words.is_proper(last) || side.determiner == Determiner::None && !words.has(last, |_| true);
    is_named
        || is_role
        || side.has_army()
        || side.is_people(words)
        || side.is_plural(words) && (is_troops(words, last) || words.is_unknown(last))
        || side_called(words.typed(side.name.clone()), state).is_some()
}
