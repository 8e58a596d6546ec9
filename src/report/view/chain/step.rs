//! The steps of a chain, read from the beats that docs/phrases.md lists.

use crate::report::MARKER;
use crate::report::chronicle::{Moment, Role};
use crate::rules::Value;

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Move { unit: &'a Role, inches: i64 },
    Shot(Shot<'a>),
    Reveal { unit: &'a Role },
    FalseAlarm { marker: &'a Role },
    Advance { unit: &'a Role, prompt: Prompt<'a> },
    Retreat { unit: &'a Role, prompt: Prompt<'a> },
    Rout { unit: &'a Role, prompt: Prompt<'a>, is_vehicle: bool },
    Assault { attacker: &'a Role, defender: &'a Role },
    Melee { winner: &'a Role, loser: &'a Role, is_tied: bool },
    Damage { unit: &'a Role, is_vehicle: bool },
    Thrown { rider: &'a Role, vehicle: &'a Role },
}

#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub firer: &'a Role,
    pub target: &'a Role,
    pub prompt: Prompt<'a>,
    pub range: Option<i64>,
    pub effect: Effect,
    pub is_from_hiding: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    OutOfRange,
    Miss,
    Hits(i64),
}

/// What a unit was answering.
#[derive(Clone, Copy)]
pub(super) enum Prompt<'a> {
    Order,
    Fire(&'a Role),
    Assault,
    Move(&'a Role),
    Retreat(&'a Role),
    Friend(&'a Role),
    /// It had no reactions left, and took so many hits for that.
    Exhaustion {
        hits: i64,
    },
    Other,
}

impl<'a> Step<'a> {
    pub fn as_shot(&self) -> Option<&Shot<'a>> {
        if let Self::Shot(shot) = self { Some(shot) } else { None }
    }

    /// Whether the rest of the story would be hard to follow without it.
    pub fn is_news(&self) -> bool {
        match self {
            Self::Shot(shot) => shot.is_from_hiding,
            Self::Damage { unit, is_vehicle } => unit.fate.is_some() || (*is_vehicle && unit.lost > 0),
            Self::Retreat { prompt, .. } => matches!(prompt, Prompt::Assault),
            Self::Move { .. } | Self::FalseAlarm { .. } | Self::Advance { .. } => false,
            _ => true,
        }
    }

    /// The unit that it is about, and any other that had a part in it.
    pub fn units(&self) -> (&'a Role, Option<&'a Role>) {
        match *self {
            Self::Shot(Shot { firer: unit, target: other, .. })
            | Self::Assault { attacker: unit, defender: other }
            | Self::Melee { winner: unit, loser: other, .. }
            | Self::Thrown { rider: unit, vehicle: other } => (unit, Some(other)),
            Self::Move { unit, .. }
            | Self::Reveal { unit }
            | Self::FalseAlarm { marker: unit }
            | Self::Advance { unit, .. }
            | Self::Retreat { unit, .. }
            | Self::Rout { unit, .. }
            | Self::Damage { unit, .. } => (unit, None),
        }
    }
}

pub(super) fn read(moments: &[Moment]) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for (index, moment) in moments.iter().enumerate() {
        let Some(step) = step(moment, moments[..index].last()) else { continue };
        if step.as_shot().is_some_and(|shot| shot.is_from_hiding) {
            // The shot tells of the revealing.
            steps.pop();
        }
        steps.push(step);
    }
    steps
}

fn step<'a>(moment: &'a Moment, previous: Option<&Moment>) -> Option<Step<'a>> {
    let (unit, other) = (moment.actor.as_ref()?, moment.target.as_ref());
    let number = |name| moment.facts.get(name).and_then(Value::as_number);
    let flag = |name| moment.facts.get(name) == Some(&Value::Flag(true));
    let just_before = |what| previous.filter(|own| own.what == what)?.actor.as_ref().filter(|own| own.id == unit.id);
    let seen = other.filter(|other| !is_face_down(other));
    let prompt = |name| match moment.facts.get(name).and_then(Value::as_text) {
        None | Some("order") => Prompt::Order,
        Some("fired_on") => seen.map_or(Prompt::Other, Prompt::Fire),
        Some("assaulted") => Prompt::Assault,
        Some("enemy_moves") => seen.map_or(Prompt::Other, Prompt::Move),
        Some("enemy_retreats") => seen.map_or(Prompt::Other, Prompt::Retreat),
        // The target of a shot is not the friend who set it off.
        Some("friend_retires") if name == "reason" => seen.map_or(Prompt::Other, Prompt::Friend),
        Some("exhausted") => {
            Prompt::Exhaustion { hits: just_before("gave_way").map_or(0, |own| own.harm.values().sum()) }
        }
        Some(_) => Prompt::Other,
    };
    Some(match moment.what.as_str() {
        "false_alarm" => Step::FalseAlarm { marker: unit },
        // To name it would be to tell what nobody yet knew.
        _ if is_face_down(unit) => return None,
        "move" => Step::Move { unit, inches: number("inches")? },
        "fire" => Step::Shot(Shot {
            firer: unit,
            target: other?,
            prompt: prompt("answering"),
            range: number("range"),
            effect: match number("hits")? {
                _ if flag("futile") => Effect::OutOfRange,
                ..=0 => Effect::Miss,
                hits => Effect::Hits(hits),
            },
            is_from_hiding: just_before("revealed").is_some(),
        }),
        "revealed" => Step::Reveal { unit },
        "advanced" => Step::Advance { unit, prompt: prompt("reason") },
        "retired" => Step::Retreat { unit, prompt: prompt("reason") },
        "rout" => Step::Rout { unit, prompt: prompt("reason"), is_vehicle: flag("vehicle") },
        "assault" => Step::Assault { attacker: unit, defender: other? },
        "melee" => Step::Melee { winner: unit, loser: other?, is_tied: number("margin")? == 0 },
        "damage" => Step::Damage { unit, is_vehicle: flag("vehicle") },
        "thrown" => Step::Thrown { rider: unit, vehicle: other? },
        _ => return None,
    })
}

fn is_face_down(role: &Role) -> bool {
    role.unit.as_ref().is_some_and(|unit| unit.has(MARKER))
}
