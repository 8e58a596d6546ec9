//! The fold. It never fails: a fact about something that does not exist changes nothing.

use std::sync::Arc;

use super::{Action, Briefing, Deck, State};
use crate::event::{Event, Meaning, PROFILE, Rolled, Wants};
use crate::rules::{Place, Point, Terrain, Unit, WOUNDS};
use crate::text::{Id, is_same};

pub(crate) fn apply(state: &mut State, event: &Event) {
    match event {
        Event::RulesSet { rules } => state.rules = rules.clone(),
        Event::OptionSet { option, to, .. } => {
            if let Some(setting) = Arc::make_mut(&mut state.rules).options.get_mut(option) {
                setting.value = to.clone();
            }
        }
        Event::ChartAdded { chart, content } => Arc::make_mut(&mut state.rules).charts.set(chart, (**content).clone()),
        Event::RollerSet { dice, cards } => (state.dice, state.cards) = (*dice, *cards),
        Event::MeaningSet { name, meaning } => {
            // Clearing at the turn's end goes with any other meaning; the others exclude each other.
            let same_sort = |other: &Meaning| (*other == Meaning::Clears) == (*meaning == Meaning::Clears);
            let meanings = &mut Arc::make_mut(&mut state.wording).meanings;
            replace_or_add(meanings, (name.clone(), *meaning), |(own, other)| own == name && same_sort(other));
        }
        Event::AliasSet { alias, line } if line.is_empty() => Arc::make_mut(&mut state.wording).aliases.remove(alias),
        Event::AliasSet { alias, line } => Arc::make_mut(&mut state.wording).aliases.set(alias, line.clone()),
        Event::WordSet { word, means } if means.is_empty() => Arc::make_mut(&mut state.wording).words.remove(word),
        Event::WordSet { word, means } => Arc::make_mut(&mut state.wording).words.set(word, means.clone()),
        Event::Briefed { topic, side, text } => {
            let item = Briefing { topic: *topic, side: side.clone(), text: text.clone() };
            let briefing = &mut Arc::make_mut(&mut state.wording).briefing;
            replace_or_add(briefing, item, |own| own.topic == *topic && own.side == *side);
        }

        Event::SideAdded(side) => replace_or_add(&mut state.sides, side.clone(), |own| own.id == side.id),
        Event::PlayerNamed { side, name } if name.is_empty() => state.players.remove(side),
        Event::PlayerNamed { side, name } => state.players.set(side, name.clone()),
        Event::KindSet { unit, kind } => state.kinds.set(unit, *kind),
        Event::UnitAdded(unit) | Event::UnitRevealed(unit) => {
            unit.tags.iter().for_each(|tag| learn_tag(state, tag));
            replace_or_add(&mut state.units, (**unit).clone(), |own| own.id == unit.id);
            replace_or_add(Arc::make_mut(&mut state.mustered), (**unit).clone(), |own| own.id == unit.id);
        }
        Event::UnitDeleted { unit } => {
            state.units.retain(|own| own.id != *unit);
            Arc::make_mut(&mut state.mustered).retain(|own| own.id != *unit);
            state.kinds.remove(unit);
        }
        Event::UnitRenamed { unit, to, .. } => change(state, unit, |unit| unit.name = to.clone()),
        Event::UnitJoined { unit, side } => change(state, unit, |unit| unit.side = Some(side.clone())),
        Event::StatChanged { unit, stat, to, cause, .. } if cause == PROFILE && stat != WOUNDS => {
            change(state, unit, |unit| unit.stats.set(stat, *to));
            for first in Arc::make_mut(&mut state.mustered).iter_mut().filter(|first| first.id == *unit) {
                first.traits.remove(stat);
                first.stats.remove(WOUNDS);
                first.stats.set(stat, *to);
                first.fill_wounds();
            }
        }
        Event::StatChanged { unit, stat, to, .. } => change(state, unit, |unit| unit.stats.set(stat, *to)),
        Event::TraitSet { unit, name, to } if to.is_empty() => change(state, unit, |unit| unit.traits.remove(name)),
        Event::TraitSet { unit, name, to } => change(state, unit, |unit| unit.traits.set(name, to.clone())),
        Event::TagChanged { unit, tag, on: true, .. } => {
            learn_tag(state, tag);
            change(state, unit, |unit| replace_or_add(&mut unit.tags, tag.clone(), |own| own == tag));
        }
        Event::TagChanged { unit, tag, on: false, .. } => {
            change(state, unit, |unit| unit.tags.retain(|own| own != tag))
        }
        Event::Moved { unit, to, .. } => {
            change(state, unit, |unit| unit.place.clone_from(to));
            state.observations.retain(|seen| seen.actor.as_ref() != Some(unit) && seen.target.as_ref() != Some(unit));
        }
        Event::UnitRemoved { unit, fate, .. } => change(state, unit, |unit| unit.fate = Some(fate.clone())),
        Event::UnitReturned { unit } => change(state, unit, |unit| unit.fate = None),

        Event::MapSet(board) => state.board = board.clone(),
        Event::MapSized { size, measure } => {
            let board = Arc::make_mut(&mut state.board);
            (board.size, board.measure) = (Some(*size), measure.unwrap_or(board.measure));
        }
        Event::MapStretched { from, to } => stretch(state, *from, *to),
        Event::MapPhotoSet { photo } => Arc::make_mut(&mut state.board).photo = photo.as_deref().cloned(),
        Event::TerrainChanged { index, to } => change_terrain(state, *index, to.as_deref()),
        Event::TerrainAdded(terrain) => Arc::make_mut(&mut state.board).terrain.push((**terrain).clone()),
        Event::RoomAdded(room) => {
            replace_or_add(&mut Arc::make_mut(&mut state.board).rooms, (**room).clone(), |own| own.id == room.id);
        }
        Event::TrackChanged { track, to, .. } => state.tracks.set(track, *to),
        Event::Scored { side, to, .. } => state.scores.set(side, *to),
        Event::GroundHeld { ground, to, .. } => state.held.set(ground, to.clone()),
        Event::Remembered { key, value: Some(value) } => state.memory.set(key, value.clone()),
        Event::Remembered { key, value: None } => state.memory.remove(key),

        Event::TurnBegan { turn, side } => {
            (state.turn, state.phase, state.active) = (*turn, None, side.clone());
            state.last_action = None;
            state.last_roll = None;
            state.rolls.clear();
        }
        Event::PhaseBegan { phase, side } => {
            state.phase = Some(phase.clone());
            state.active = side.clone().or(state.active.take());
        }
        Event::ActiveSet { side } => state.active.clone_from(side),

        Event::DeckAdded { deck, cards } => state.decks.set(deck, Deck::new(cards.clone())),
        Event::CardsDealt { deck, slots } => change_deck(state, deck, |deck| deck.deal(slots)),
        Event::SlotPlaced { deck, slot } => change_deck(state, deck, |deck| deck.place(slot)),
        Event::Shuffled { deck } => change_deck(state, deck, Deck::shuffle),

        Event::Asked(question) => state.pending = Some(question.clone()),
        Event::Rolled(roll) => {
            state.pending = None;
            state.last_roll = Some(roll.as_ref().into());
            state.last_action.iter_mut().for_each(|action| action.heed(roll));
            let count = state.rolls_so_far(roll.actor.as_ref(), &roll.key).saturating_add(1);
            let counted = (roll.actor.clone(), roll.key.clone(), count);
            replace_or_add(&mut state.rolls, counted, |(actor, key, _)| *actor == roll.actor && *key == roll.key);
        }
        Event::Rerolled(again) => {
            state.last_roll = Some((&again.now).into());
            // A mended roll has no `wants`, since it is no measure of luck. Its hits count all the same.
            let now = Rolled { wants: Some(Wants::High), ..again.now.clone() };
            state.last_action.iter_mut().for_each(|action| action.heed(&now));
        }
        Event::CardTurned(turned) => {
            state.pending = None;
            change_deck(state, &turned.deck, |deck| deck.turn(turned.slot.as_deref(), &turned.card));
        }
        Event::Observed(seen) if seen.lasting => {
            state.pending = None;
            replace_or_add(&mut state.observations, (**seen).clone(), |own| {
                (&own.key, &own.actor, &own.target) == (&seen.key, &seen.actor, &seen.target)
            });
        }
        Event::Observed(_) | Event::Chose(_) | Event::Abandoned { .. } => state.pending = None,

        Event::Acted(beat) if beat.joins_in() => {}
        Event::Acted(beat) => {
            if !state.wording.verbs.contains(&beat.what) {
                Arc::make_mut(&mut state.wording).verbs.push(beat.what.clone());
            }
            state.last_action = beat.actor.clone().map(|actor| Action {
                verb: beat.what.clone(),
                actor,
                partners: beat.partners().map(Id::new).collect(),
                target: beat.target.clone(),
                is_miss: beat.is_miss(),
            });
        }
        Event::Forced { .. }
        | Event::Kept { .. }
        | Event::Happened(_)
        | Event::Decided { .. }
        | Event::Noted { .. }
        | Event::PhotoAdded { .. }
        | Event::PhotoRemoved { .. }
        | Event::ReportEdited { .. } => {}

        Event::Ended(outcome) => state.result = Some(outcome.clone()),
        Event::Resumed { .. } => state.result = None,
    }
}

fn replace_or_add<T>(items: &mut Vec<T>, item: T, is_same: impl Fn(&T) -> bool) {
    match items.iter_mut().find(|own| is_same(own)) {
        Some(own) => *own = item,
        None => items.push(item),
    }
}

fn change(state: &mut State, id: &Id, edit: impl FnOnce(&mut Unit)) {
    if let Some(unit) = state.units.iter_mut().find(|unit| is_same(&unit.id, id)) {
        edit(unit);
    }
}

fn change_deck(state: &mut State, id: &Id, edit: impl FnOnce(&mut Deck)) {
    if let Some(deck) = state.decks.get_mut(id) {
        edit(deck);
    }
}

fn change_terrain(state: &mut State, index: usize, to: Option<&Terrain>) {
    if index >= state.board.terrain.len() {
        return;
    }
    let terrain = &mut Arc::make_mut(&mut state.board).terrain;
    let old = terrain.remove(index);
    let Some(new) = to else { return };
    let is_renamed = old.called() != new.called() && !terrain.iter().any(|other| other.is_called(old.called()));
    terrain.insert(index, new.clone());
    for unit in state.units.iter_mut().filter(|_| is_renamed) {
        if let Some(Place::Named(name)) = &mut unit.place
            && old.is_called(name)
        {
            name.clone_from(new.called());
        }
    }
}

fn stretch(state: &mut State, from: Point, to: Point) {
    let slots = state.decks.values_mut().flat_map(|deck| &mut deck.slots).map(|dealt| &mut dealt.slot.place);
    let places = state.units.iter_mut().map(|unit| &mut unit.place).chain(slots).flatten();
    let terrain = Arc::make_mut(&mut state.board).terrain.iter_mut().flat_map(|piece| &mut piece.points);
    places.filter_map(Place::point_mut).chain(terrain).for_each(|point| *point = point.stretched(from, to));
}

fn learn_tag(state: &mut State, tag: &Id) {
    if !state.wording.tags.contains(tag) {
        Arc::make_mut(&mut state.wording).tags.push(tag.clone());
    }
}
