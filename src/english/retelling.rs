//! Says back what an entry changed: "Able fired on the Grenadiers: 2 killed, 8 left."

use super::strength::{counts_heads, strength};
use crate::event::{BEFELL, Beat, Event, TEST};
use crate::lexicon::{Form, lexicon};
use crate::rules::{MODELS, Meaning, Unit};
use crate::state::State;
use crate::text::{Id, capitalised, counted, list, with_full_stop};

/// `state` is the game after the events. None where the referee's own words will do.
pub(crate) fn retold(events: &[Event], state: &State) -> Option<String> {
    match events {
        [Event::SideAdded(side)] => Some(with_full_stop(format!("New side: {}", side.name))),
        [Event::UnitAdded(unit)] => Some(introduced(unit, state)),
        [Event::MeaningSet { name, meaning: Meaning::Losses }] => Some(format!("Losses come off {}.", spaced(name))),
        [Event::WordSet { word, means }] if !means.is_empty() => Some(format!("\"{word}\" now means \"{means}\".")),
        _ if events.iter().any(Event::is_of_profile) => None,
        _ => happenings(events, state),
    }
}

/// "New unit: Able Section (British), 10 men."
pub(crate) fn introduced(unit: &Unit, state: &State) -> String {
    let side = unit.side.as_ref().map(|side| format!(" ({})", state.name_of(side))).unwrap_or_default();
    let mut parts = vec![format!("New unit: {}{side}", unit.name)];
    parts.extend(unit.stats.iter().map(|(stat, figure)| match (stat.as_str(), figure) {
        ("men", 1) => "1 man".to_owned(),
        (stat, 2..) if stat == "men" || stat.ends_with('s') => format!("{figure} {stat}"),
        _ => format!("{stat} {figure}"),
    }));
    parts.extend(unit.traits.iter().map(|(name, word)| format!("{name} {word}")));
    parts.extend(unit.tags.iter().map(Id::to_string));
    with_full_stop(parts.join(", "))
}

/// A deed, or what befell some units.
fn happenings(events: &[Event], state: &State) -> Option<String> {
    let (mut deed, mut cause) = (None, None);
    let mut results: Vec<(&Id, Vec<String>)> = Vec::new();
    // A unit's end is told after the losses that came with it.
    let (ends, others): (Vec<_>, Vec<_>) = events.iter().partition(|event| matches!(event, Event::UnitRemoved { .. }));
    for event in others.into_iter().chain(ends) {
        let (unit, result) = match event {
            Event::Acted(beat) => {
                deed = deed.or(Some(beat));
                continue;
            }
            Event::Happened(beat) if beat.what == BEFELL => {
                cause = beat.facts.get("cause");
                continue;
            }
            Event::MeaningSet { .. } => continue,
            Event::Moved { .. } if deed.is_some() => continue,
            Event::StatChanged { unit, stat, from, to, .. } => (unit, stat_change(unit, stat, *from, *to, state)),
            Event::TagChanged { unit, tag, on: true, .. } => (unit, spaced(tag)),
            Event::TagChanged { unit, tag, .. } => (unit, format!("no longer {}", spaced(tag))),
            Event::UnitRemoved { unit, fate, .. }
                if deed.is_some_and(|beat| lexicon().conjugate(&beat.what, Form::Participle) == Some(spaced(fate))) =>
            {
                (unit, "out of play".to_owned())
            }
            Event::UnitRemoved { unit, fate, .. }
                if fate == "killed"
                    && state
                        .unit(unit)
                        .is_some_and(|own| counts_heads(own, state) && strength(own, state) == Some(0)) =>
            {
                (unit, "out of play".to_owned())
            }
            Event::UnitRemoved { unit, fate, .. } => (unit, format!("{} and out of play", spaced(fate))),
            _ => return None,
        };
        match results.iter_mut().find(|(own, _)| *own == unit) {
            Some((_, own)) => own.push(result),
            None => results.push((unit, vec![result])),
        }
    }
    let mut told = Vec::new();
    if let Some(beat) = deed {
        let subject = beat.target.as_ref().or(beat.actor.as_ref().filter(|_| beat.partners().next().is_none()));
        let own = results.extract_if(.., |(unit, _)| Some(*unit) == subject).flat_map(|(_, own)| own);
        let outcome: Vec<String> = hits(beat).into_iter().chain(own).collect();
        let colon = if outcome.is_empty() { "" } else { ": " };
        told.push(format!("{}{colon}{}.", deed_in_words(beat, state), outcome.join(", ")));
    }
    let cause = cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
    told.extend(results.iter().map(|(unit, own)| format!("{}: {}{cause}.", state.name_of(unit), own.join(", "))));
    (!told.is_empty()).then(|| told.join(" "))
}

fn spaced(word: &str) -> String {
    word.replace(['-', '_'], " ")
}

/// A name with "the" if it is a body of men in the plural.
fn called(id: &str, state: &State) -> String {
    let name = state.name_of(id);
    let is_plural = name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("us");
    let is_plain = !name.to_lowercase().starts_with("the ") && !name.contains(['\'', '’']);
    let is_body = state.unit(id).is_none_or(|unit| counts_heads(unit, state));
    if is_plural && is_plain && is_body { format!("the {name}") } else { name.to_owned() }
}

fn deed_in_words(beat: &Beat, state: &State) -> String {
    let actors = beat.actor.iter().map(Id::as_str).chain(beat.partners());
    let actors = list(actors.map(|actor| called(actor, state)), "and");
    let is_several = beat.partners().next().is_some() || actors.starts_with("the ");
    let actors = if actors.starts_with("the ") { capitalised(&actors) } else { actors };
    let target = beat.target.as_ref().map(|target| called(target, state));
    let place = beat.facts.get("to").map(|place| format!("to {place}"));
    let details: Vec<String> = beat.facts.get("remark").map(ToString::to_string).into_iter().chain(place).collect();
    let remark = (!details.is_empty()).then(|| details.join(" "));
    if let Some(outcome) = beat.facts.get("outcome").filter(|_| beat.what == TEST) {
        let name = beat.facts.get(TEST).map(ToString::to_string).filter(|name| name != TEST);
        let name = name.map_or("test".to_owned(), |name| format!("{name} test"));
        let article = if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        return format!("{actors} {outcome} {article} {name}");
    }
    let verb = match lexicon().conjugate(&beat.what, Form::Past) {
        Some(past) if is_several && beat.what.split('-').next() == Some("be") => past.replacen("was", "were", 1),
        Some(past) => past,
        // A verb that is not known is given as it was typed.
        None => format!("\"{}\"", spaced(&beat.what)),
    };
    match (target, lexicon().preposition(&beat.what), remark) {
        (None, _, None) => format!("{actors} {verb}"),
        (None, _, Some(remark)) => format!("{actors} {verb} {remark}"),
        (Some(target), preposition, remark) => {
            let preposition = preposition.map(|word| format!(" {word}")).unwrap_or_default();
            let remark = remark.map(|remark| format!(" ({remark})")).unwrap_or_default();
            format!("{actors} {verb}{preposition} {target}{remark}")
        }
    }
}

fn hits(beat: &Beat) -> Option<String> {
    let number = |fact| beat.facts.get(fact)?.as_number();
    Some(match (number("hits")?, number("dice")) {
        (hits, Some(dice)) => format!("{} from {}", counted(hits, "hit", "hits"), counted(dice, "die", "dice")),
        (0, None) => "missed".to_owned(),
        (hits, None) => counted(hits, "hit", "hits").to_string(),
    })
}

fn stat_change(id: &str, stat: &Id, from: i64, to: i64, state: &State) -> String {
    let unit = state.unit(id).filter(|unit| state.strength_stat(unit) == Some(stat));
    let are_men = unit.is_some_and(|unit| counts_heads(unit, state)) && ["men", "models", "figures"].contains(&&**stat);
    let left = if to == 0 { "none".to_owned() } else { to.to_string() };
    match unit {
        Some(_) if to < from && are_men => format!("{} killed, {left} left", from - to),
        Some(_) if to < from => format!("{stat} down {}, {left} left", from - to),
        Some(_) if to > from => format!("{stat} up {} to {to}", to - from),
        None if let Some(own) = state.unit(id).filter(|own| stat == MODELS && own.wounds_each().is_some()) => {
            let hurt = own.wounds_of_hurt_model().map(|left| format!(", one on {left}")).unwrap_or_default();
            format!("{stat} {from} → {to}{hurt}")
        }
        None if stat == "losses" && from == 0 && to > 0 => format!("{to} lost"),
        None if stat == "losses" && to > from => format!("{} lost, {to} in all", to - from),
        _ => format!("{} {from} → {to}", spaced(stat)),
    }
}
