//! Values as they pass between a script and the game.

use rhai::{Array, Dynamic, Map};
use serde_json::Value as Json;

use crate::error::Result;
use crate::games::pack::context::{Cast, Scripted, charge, handed, look, mistake};
use crate::rules::{Unit, Value};
use crate::state::State;
use crate::text::{self, Id, excerpt};

/// A unit, as a script holds it. Its stats are read from the game each time, so it is never stale.
#[derive(Clone, PartialEq)]
pub(crate) struct UnitRef(pub Id);

impl UnitRef {
    pub(super) fn within<'a>(&self, state: &'a State) -> Scripted<&'a Unit> {
        state.unit(&self.0).ok_or_else(|| missing("unit", &self.0, state.unit_ids()))
    }
}

pub(super) fn missing<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Box<rhai::EvalAltResult> {
    let known = known.into_iter().inspect(|known| _ = charge(known.len() as u64));
    let slip = text::near_miss(name, known).map(|known| format!("; did you mean `{known}`?")).unwrap_or_default();
    mistake(format_args!("there is no {what} `{}`{slip}", excerpt(name)))
}

/// Makes the game's complaint into one with the script's line.
pub(super) fn scripted<T>(result: Result<T>) -> Scripted<T> {
    result.map_err(|error| mistake(error.message()))
}

pub(super) fn units<'a>(units: impl Iterator<Item = &'a Unit>) -> Array {
    let units: Array = units.map(|unit| Dynamic::from(UnitRef(unit.id.clone()))).collect();
    charge(units.len() as u64 / 8);
    units
}

pub(super) fn to_script(value: &Value) -> Dynamic {
    handed(match value {
        Value::Number(number) => (*number).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_script).collect::<Array>().into(),
    })
}

pub(super) fn json_to_script(json: &Json) -> Scripted<Dynamic> {
    Ok(handed(match json {
        Json::Null => Dynamic::UNIT,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().ok_or_else(|| mistake(format_args!("{number} is not a whole number")))?.into()
        }
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(json_to_script).collect::<Scripted<Array>>()?.into(),
        Json::Object(fields) => fields
            .iter()
            .map(|(name, field)| Ok((name.into(), json_to_script(field)?)))
            .collect::<Scripted<Map>>()?
            .into(),
    }))
}

/// A unit becomes its id.
pub(super) fn from_script(value: &Dynamic) -> Scripted<Value> {
    if let Ok(items) = value.as_array_ref() {
        // A journal's reader will not follow lists that nest without end.
        if items.iter().any(Dynamic::is_array) {
            return Err(mistake("a list of lists cannot be kept"));
        }
        return items.iter().map(from_script).collect::<Scripted<_>>().map(Value::List);
    }
    let plain = value.as_int().map(Value::Number).or_else(|_| value.as_bool().map(Value::Flag));
    plain.or_else(|_| {
        word(value).map(Value::Text).map_err(|_| wrong_kind("a whole number, text, a unit or a list", value))
    })
}

/// Text, or the id of a unit.
pub(super) fn word(value: &Dynamic) -> Scripted<Id> {
    let unit = value.read_lock::<UnitRef>().map(|unit| unit.0.clone());
    let text = || value.as_immutable_string_ref().ok().map(|text| Id::new(text.as_str()));
    unit.or_else(text).ok_or_else(|| wrong_kind("text or a unit", value))
}

pub(super) fn whole(value: &Dynamic) -> Scripted<i64> {
    value.as_int().map_err(|_| wrong_kind("a whole number", value))
}

pub(super) fn wrong_kind(wanted: &str, found: &Dynamic) -> Box<rhai::EvalAltResult> {
    let found = match found.read_lock::<UnitRef>() {
        Some(unit) => format!("the unit {}", unit.0),
        None if found.is_unit() => "nothing".to_owned(),
        None => format!("`{}`", excerpt(&found.to_string())),
    };
    mistake(format_args!("this needs {wanted}, not {found}"))
}

/// The map that ends a call, as in `#{ by: unit }`.
pub(super) struct Extras {
    pub map: Map,
    by: Option<Id>,
    at: Option<Id>,
}

impl Extras {
    /// `by` and `at` are always allowed. Without `others`, so is anything.
    pub fn read(mut map: Map, others: Option<&[&str]>) -> Scripted<Self> {
        let mut party = |name: &str| map.remove(name).map(|value| party(&value)).transpose();
        let (by, at) = (party("by")?, party("at")?);
        match others.and_then(|others| Some((map.keys().find(|key| !others.contains(&key.as_str()))?, others))) {
            Some((key, others)) => Err(missing("extra", key, others.iter().copied().chain(["by", "at"]))),
            None => Ok(Self { map, by, at }),
        }
    }

    /// Who acts and on whom. The command's target goes only with the command's actor.
    pub fn parties(&self, cast: &Cast) -> (Option<Id>, Option<Id>) {
        let usual_target = cast.target.clone().filter(|_| self.by.is_none());
        (self.by.clone().or_else(|| cast.actor.clone()), self.at.clone().or(usual_target))
    }

    pub fn text(&self, name: &str) -> Scripted<Option<Id>> {
        self.map.get(name).map(word).transpose()
    }
}

/// The id of a unit or side that exists.
pub(super) fn party(value: &Dynamic) -> Scripted<Id> {
    let id = word(value)?;
    look(|state| match state.unit(&id).is_some() || state.side(&id).is_some() {
        true => Ok(id.clone()),
        false => Err(missing("unit or side", &id, state.unit_ids().chain(state.side_ids()))),
    })
}
