//! What was entered after the result: healing, experience, loot and recruits.

use super::Writer;
use crate::event::{Event, Rolled};
use crate::journal::{Entry, Number};
use crate::report::chronicle::Aside;
use crate::report::claim::{Claim, Statement};
use crate::report::english::{amount, past, sentence, title, words};
use crate::report::prose::retell;
use crate::report::{Block, Paragraph};
use crate::rules::MODELS;
use crate::state::{State, apply};
use crate::text::Id;

impl Writer<'_> {
    /// The entry from which notes belong to the aftermath.
    pub(super) fn first_after_battle(&self) -> Number {
        self.chronicle.aftermath.first().map_or(Number::MAX, |entry| entry.n)
    }

    pub(super) fn aftermath(&mut self) -> Vec<Block> {
        let (entries, mut state) = (&self.chronicle.aftermath, self.chronicle.end.clone());
        let (mut sentences, mut last_said) = (Vec::new(), "");
        self.voice.new_paragraph();
        for entry in entries {
            entry.events.iter().for_each(|event| apply(&mut state, event));
            // A sentence that made several entries is in each of them.
            if std::mem::replace(&mut last_said, &entry.sentence) != entry.sentence || !entry.is_spoken() {
                sentences.extend(self.told_afterwards(entry, &state));
            }
        }
        let text = sentences.join(" ");
        let span = entries.first().zip(entries.last()).map(|(first, last)| first.n..=last.n);
        let told =
            (!text.is_empty()).then(|| Block::Paragraph(Paragraph { text, entries: span, ..Paragraph::default() }));
        told.into_iter().chain(self.asides(self.first_after_battle(), Number::MAX).iter().map(Aside::block)).collect()
    }

    /// The player's sentence, in the past tense if that can be done; or else what the shorthand changed.
    fn told_afterwards(&mut self, entry: &Entry, state: &State) -> Vec<String> {
        if !entry.is_spoken() || !entry.sentence.contains(char::is_uppercase) {
            return entry
                .events
                .iter()
                .filter_map(|event| change_in_words(event, state))
                .map(|text| sentence(&text))
                .collect();
        }
        let retold = retell(self.chronicle, &entry.sentence, &[], false).filter(|own| own.afterthought.is_none());
        let retold = retold.map(|own| Statement::new(format!("{}.", own.text), [Claim::Said(entry.n)]));
        let retold = retold.and_then(|own| self.voice.state(own, &self.chronicle.cast, false));
        vec![retold.unwrap_or_else(|| sentence(&entry.sentence))]
    }
}

fn change_in_words(event: &Event, state: &State) -> Option<String> {
    let name = |id: &Id| state.name_of(id).to_owned();
    Some(match event {
        Event::StatChanged { unit, stat, from, to, .. } => {
            format!("{} {}", name(unit), stat_change(unit, stat, *from, *to, state)?)
        }
        Event::TraitSet { unit, name: what, to } if !to.is_empty() => {
            format!("{} now had the {} “{to}”", name(unit), words(what))
        }
        Event::TagChanged { unit, tag, on, .. } if state.unit(unit)?.fate.as_ref() != Some(tag) => {
            format!("{} {} {}", name(unit), if *on { "became" } else { "ceased to be" }, words(tag))
        }
        Event::UnitAdded(unit) => {
            format!("{} joined {}", unit.name, unit.side.as_ref().map_or("the ranks".to_owned(), name))
        }
        Event::UnitRemoved { unit, fate, .. } => format!("{} left the ranks, {}", name(unit), words(fate)),
        Event::UnitReturned { unit } => format!("{} came back to the ranks", name(unit)),
        Event::TrackChanged { track, from, to, .. } if from != to => {
            format!("{} {} from {from} to {to}", title(track), if to > from { "rose" } else { "fell" })
        }
        Event::Rolled(roll) => roll_in_words(roll, state)?,
        Event::CardTurned(card) => format!("the card drawn was {}", card.name),
        Event::Decided { actor, text } => {
            format!("{} decided: {text}", actor.as_ref().map_or("it was".to_owned(), name))
        }
        Event::Acted(beat) => match beat.as_test() {
            Some((test, outcome)) => format!("{} {outcome} the {test} test", state.names_of(beat.actors())),
            None => {
                let deed = [state.names_of(beat.actors()), past(&words(&beat.what))].into_iter();
                let rest = beat.target.iter().map(name).chain(beat.facts.get("remark").map(ToString::to_string));
                deed.chain(rest).collect::<Vec<_>>().join(" ")
            }
        },
        _ => return None,
    })
}

fn stat_change(id: &Id, stat: &Id, from: i64, to: i64, state: &State) -> Option<String> {
    let (unit, change) = (state.unit(id)?, amount(to.abs_diff(from), stat));
    let follows_from_wounds = stat == MODELS && unit.wounds_each().is_some();
    Some(match to > from {
        _ if from == to || follows_from_wounds => return None,
        rises if state.strength_stat(unit) == Some(stat) => {
            format!("went {} from {} to {to}", if rises { "up" } else { "down" }, amount(from, stat))
        }
        true if from == 0 => format!("gained {change}"),
        true => format!("gained {change}, for {to} in all"),
        false => {
            format!("{} {change}, leaving {to}", if state.is_harm(unit, stat) { "shook off" } else { "gave up" })
        }
    })
}

fn roll_in_words(roll: &Rolled, state: &State) -> Option<String> {
    let whose = roll.actor.as_ref().map(|actor| format!(" for {}", state.name_of(actor))).unwrap_or_default();
    let what = if roll.key == "roll" { String::new() } else { format!("{} ", words(&roll.key)) };
    let result = roll.cell.as_ref().map(|cell| format!(": {cell}")).unwrap_or_default();
    Some(format!("the {what}roll{whose} came up {}{result}", roll.total?))
}
