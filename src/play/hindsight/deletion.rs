//! Deleting a unit or a side that was added by mistake: a correction, after which it was never there.

use super::scenario_unit;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::journal::{Batch, Entry, Number};
use crate::play::import::{side_line, unit_line};
use crate::play::lines::Input;
use crate::play::rerun::{Played, Purpose, Rerun, RerunError, commands_from, is_copied};
use crate::play::session::Session;
use crate::text::{Id, excerpt};

/// What is to be deleted.
pub(crate) enum Mistake {
    Unit(Id),
    /// One that has never had a unit.
    Side(Id),
}

pub(crate) struct Deletion {
    pub name: String,
    /// The commands that go with it, in game order.
    pub lost: Vec<Number>,
}

pub(crate) fn plan_deletion(session: &Session, mistake: &Mistake) -> Result<(Batch, Deletion)> {
    let name = name_of(mistake, session)?;
    let played = commands_from(session, 1, session.head())?;
    let place_of = |mistake: &Mistake| {
        played
            .iter()
            .position(|old| is_muster_of(&[mistake], old))
            .filter(|place| played[*place].command.parent.is_some())
    };
    let mut mistakes = vec![mistake];
    let side = lone_side(mistake, &played, session);
    let (mut rerun, played) = match (place_of(mistake), mistake) {
        (Some(own_place), _) => {
            // A side that was named in the same breath as its only unit was part of the mistake.
            let side = side.as_ref().and_then(|side| Some((place_of(side)?, side))).filter(|(place, _)| {
                played[place + 1..].iter().take(own_place.saturating_sub(*place)).all(|later| later.command.same_line)
            });
            mistakes.extend(side.map(|(_, side)| side));
            let played = &played[side.map_or(own_place, |(place, _)| place)..];
            (Rerun::new(session, session.journal().tree().parent(played[0].command.n), Purpose::Correction)?, played)
        }
        (None, Mistake::Unit(id)) => {
            let start = session.start_of(session.head());
            let (set_up, later) = played.split_at(played.partition_point(|old| old.command.n <= start));
            (after_set_up_without(id, &name, set_up, session)?, later)
        }
        (None, Mistake::Side(_)) => {
            return Err(Error::input(format_args!("{name} came with the scenario, and so cannot be deleted"))
                .with_hint("a side can be renamed instead"));
        }
    };
    let is_deleted = |event: &Event| mistakes.iter().any(|mistake| mistake.is_added_by(event));

    let mut lost = Vec::new();
    for old in played {
        if is_muster_of(&mistakes, old) {
            for line in old.command.events.iter().filter(|event| !is_deleted(event)).filter_map(mustering_line) {
                let line = rerun.draft.position.read_stored(&line)?;
                rerun.add(&Input::Shorthand(line))?;
            }
            rerun.drop_command(old);
        } else if mistake.is_subject_of(old) {
            // Run again, its id could be read as the start of another's.
            lost.push(old.command.n);
            rerun.drop_command(old);
        } else {
            rerun.play_on(std::slice::from_ref(old)).map_err(|error| too_involved(&name, error))?;
        }
    }
    let (batch, changes) =
        rerun.supersede(played.first().map(|first| first.command.clone()), format_args!("delete {name}"))?;
    lost.extend(changes.skipped.iter().map(|skipped| skipped.entry as Number));
    lost.sort_unstable();
    Ok((batch, Deletion { name, lost }))
}

/// A new line of play, on which the unit's deletion is the last part of the set-up.
fn after_set_up_without<'a>(id: &Id, name: &str, set_up: &[Played], session: &'a Session) -> Result<Rerun<'a>> {
    let (first, last) = set_up.first().zip(set_up.last()).ok_or_else(|| session.journal().no_entry(1))?;
    let mut rerun = Rerun::new(session, last.rest.last().unwrap_or(&last.command).n, Purpose::Correction)?;
    let record = scenario_unit::deletion_of(id, name, &rerun.draft.position, first, session)?;
    let record = rerun.draft.position.add(record);
    rerun.draft.push(Entry { same_line: true, ..record.into() });
    Ok(rerun)
}

fn name_of(mistake: &Mistake, session: &Session) -> Result<String> {
    let state = session.state();
    let name = match mistake {
        Mistake::Unit(id) => {
            state.units.iter().zip(state.unit_labels()).find(|(unit, _)| unit.id == *id).map(|(_, label)| label)
        }
        Mistake::Side(id) if state.units.iter().chain(state.mustered.iter()).any(|unit| unit.is_on(id)) => {
            return Err(Error::input("that side has had units").with_hint("delete them first, or rename the side"));
        }
        Mistake::Side(id) => state.side(id).map(|side| side.name.to_string()),
    };
    name.ok_or_else(|| Error::input(format_args!("{} is not in the game", excerpt(mistake.id()))))
}

fn too_involved(name: &str, error: RerunError) -> Error {
    Error::input(format_args!("without {name}, the game would have called for a roll or a choice that was never made"))
        .with_detail(Error::from(error).details().join(" "))
        .with_hint("take it out of play instead")
}

/// The side that came with a unit, if nothing else in the game has to do with it.
fn lone_side(mistake: &Mistake, played: &[Played], session: &Session) -> Option<Mistake> {
    let Mistake::Unit(id) = mistake else { return None };
    let mustered = &session.state().mustered;
    let side = mustered.iter().find(|unit| unit.id == *id)?.side.clone()?;
    let has_others = mustered.iter().any(|unit| unit.id != *id && unit.is_on(&side));
    let side = Mistake::Side(side);
    let is_used = played.iter().any(|old| {
        side.is_named_in(&old.command) && !is_muster_of(&[mistake, &side], old) && !mistake.is_subject_of(old)
    });
    (!has_others && !is_used).then_some(side)
}

fn is_muster_of(mistakes: &[&Mistake], played: &Played) -> bool {
    only_musters(played) && events_of(played).any(|event| mistakes.iter().any(|mistake| mistake.is_added_by(event)))
}

fn events_of(played: &Played) -> impl Iterator<Item = &Event> {
    played.procedure().flat_map(|entry| &entry.events)
}

/// Whether it adds sides and units, and does nothing else.
fn only_musters(played: &Played) -> bool {
    events_of(played).all(|event| matches!(event, Event::SideAdded(_) | Event::UnitAdded(_) | Event::MeaningSet { .. }))
}

fn mustering_line(event: &Event) -> Option<String> {
    match event {
        Event::SideAdded(side) => Some(side_line(side)),
        Event::UnitAdded(unit) => Some(unit_line(unit)),
        _ => None,
    }
}

impl Mistake {
    fn id(&self) -> &Id {
        let (Self::Unit(id) | Self::Side(id)) = self;
        id
    }

    fn is_added_by(&self, event: &Event) -> bool {
        match (self, event) {
            (Self::Unit(id), Event::UnitAdded(unit)) => unit.id == *id,
            (Self::Side(id), Event::SideAdded(side)) => side.id == *id,
            _ => false,
        }
    }

    /// Whether the command was about it. A new turn that only clears its conditions is not, nor a title that has its name.
    fn is_subject_of(&self, played: &Played) -> bool {
        let command = &played.command;
        let is_reroll = matches!(command.events.last(), Some(Event::Rerolled(_)));
        let is_concerned = || command.events.is_empty() || events_of(played).any(|event| self.is_party_to(event));
        !is_copied(command) && (self.is_named_in(command) || is_reroll) && is_concerned()
    }

    fn is_named_in(&self, command: &Entry) -> bool {
        command.input.split([' ', '+', '=']).any(|word| word == self.id())
    }

    /// Events name units and sides in the same few fields, whatever their type.
    fn is_party_to(&self, event: &Event) -> bool {
        let fields: &[&str] = match (self, event) {
            (Self::Unit(_), _) => &["unit", "actor", "target", "by"],
            (Self::Side(_), Event::SideAdded(_)) => &["id"],
            (Self::Side(_), Event::GroundHeld { .. }) => &["to"],
            (Self::Side(_), _) => &["side", "actor", "target", "winner", "allies"],
        };
        let (event, id) = (serde_json::json!(event), serde_json::json!(self.id()));
        let mut values = fields.iter().map(|field| &event["data"][field]);
        values.any(|value| *value == id || value.as_array().is_some_and(|values| values.contains(&id)))
    }
}
