//! A pack's commands: from their descriptions to the referee's, and from typed ones to a function's arguments.

use rhai::{Array, Dynamic};

use super::api::UnitRef;
use super::context::Cast;
use super::sandbox::CompiledScript;
use super::{HOOKS, turn};
use crate::referee::{Command, CommandSpec, ORDERS, Param, Takes};
use crate::rules::{Fault, Place, Procedure, Rules, Span};
use crate::text::{self, Id};

pub(super) struct Verb {
    pub spec: CommandSpec,
    pub procedure: Procedure,
    /// The parameters that take the acting side's units, and the other side's.
    pub own: Vec<Id>,
    pub enemy: Vec<Id>,
}

impl Verb {
    pub fn read(verb: &Id, procedure: &Procedure) -> Result<Self, Fault> {
        let (mut params, mut own, mut enemy) = (Vec::new(), Vec::new(), Vec::new());
        for (name, kind) in procedure.takes.iter() {
            let bare = kind.trim_end_matches(['?', '.', '…']);
            let marks = &kind[bare.len()..];
            let takes = takes(bare).ok_or_else(|| {
                let kinds = "own, enemy, unit, room, word, number, 1-6, this|that, flag, modifier or point";
                Fault::new(format_args!("commands.{verb}.takes.{name}"), format_args!("`{kind}` is not one of {kinds}"))
            })?;
            own.extend((bare == "own").then(|| name.clone()));
            enemy.extend((bare == "enemy").then(|| name.clone()));
            let optional = marks.contains('?') || matches!(takes, Takes::Flag | Takes::Signed);
            params.push(Param { optional, repeats: marks.contains(['.', '…']), ..Param::required(name, takes) });
        }
        Ok(Self { spec: CommandSpec::new(verb, &procedure.about, params), procedure: procedure.clone(), own, enemy })
    }

    /// Who acts, and on whom: the first units of each sort that the command names.
    pub fn cast(&self, command: &Command) -> Cast {
        let units = || self.spec.params.iter().filter(|param| param.takes == Takes::Unit).map(|param| &param.name);
        let actor = self.own.first().or_else(|| units().find(|name| !self.enemy.contains(name)));
        let target = self.enemy.first().or_else(|| units().find(|name| Some(*name) != actor));
        let unit = |param: Option<&Id>| command.word(param?).cloned();
        Cast {
            cause: self.procedure.story.as_ref().unwrap_or(&command.verb).clone(),
            actor: unit(actor),
            target: unit(target),
        }
    }

    pub fn arguments(&self, command: &Command) -> Vec<Dynamic> {
        let argument = |param: &Param| {
            let name = &param.name;
            let mut given: Array = match param.takes {
                Takes::Flag => return command.has(name).into(),
                Takes::Signed => return command.numbers(name).sum::<i64>().into(),
                Takes::Point => command.point(name).map(|point| Dynamic::from(Place::At(point))).into_iter().collect(),
                Takes::Unit => command.words(name).map(|id| Dynamic::from(UnitRef(id.clone()))).collect(),
                Takes::Number(..) => command.numbers(name).map(Dynamic::from).collect(),
                _ => command.words(name).map(|word| word.as_str().into()).collect(),
            };
            if param.repeats { given.into() } else { given.pop().unwrap_or_default() }
        };
        self.spec.params.iter().map(argument).collect()
    }
}

fn takes(kind: &str) -> Option<Takes> {
    Some(match kind {
        "own" | "enemy" | "unit" => Takes::Unit,
        "room" => Takes::Room,
        "word" => Takes::Word,
        "number" => Takes::Number(0, 1000),
        "flag" => Takes::Flag,
        "modifier" => Takes::Signed,
        "point" => Takes::Point,
        _ if kind.contains('|') => Takes::Choice(kind.split('|').map(|word| word.trim().into()).collect()),
        _ => kind
            .parse()
            .ok()
            .map(|span: Span| Takes::Number(span.lowest().max(-1_000_000), span.highest().min(1_000_000)))?,
    })
}

/// Where the commands, the turn and the script do not fit together.
pub(super) fn faults(rules: &Rules, script: &CompiledScript) -> Vec<Fault> {
    let mut faults = Vec::new();
    let phases = rules.turn.as_ref().map(|turn| &turn.phases[..]).unwrap_or_default();
    if let Some(at) = (0..phases.len()).find(|at| phases[..*at].contains(&phases[*at])) {
        faults.push(Fault::new(format_args!("turn.phases.{at}"), "each phase needs a name of its own"));
    }
    for (verb, procedure) in rules.commands.iter() {
        let path = format!("commands.{verb}");
        faults.extend(Verb::read(verb, procedure).err());
        let steps = [turn::NEXT, turn::DONE].into_iter().filter(|_| !phases.is_empty());
        let mut taken = ORDERS.iter().map(|order| order.verb).chain(steps).chain(HOOKS.map(|(name, _)| name));
        if taken.any(|own| own == verb) || ["force", "abandon", "undo", "redo", "help", "quit"].contains(&verb.as_str())
        {
            faults.push(Fault::new(&path, format_args!("`{verb}` is taken; call the command something else")));
        } else if verb.contains(char::is_uppercase) {
            faults.push(Fault::new(&path, "a command's name is in lower case"));
        } else if !script.has(verb, procedure.takes.names().count()) {
            let params = procedure.takes.names().collect::<Vec<_>>().join(", ");
            faults.push(Fault::new(&path, format_args!("the script needs `fn {verb}({params})` for this command")));
        }
        if let Some(phase) = procedure.phase.as_ref().filter(|phase| !phases.contains(phase)) {
            let known = if phases.is_empty() { "none".to_owned() } else { text::list(phases, "and") };
            faults.push(Fault::new(
                format_args!("{path}.phase"),
                format_args!("there is no phase `{phase}`: [turn] has {known}"),
            ));
        }
    }
    for (name, count) in HOOKS.into_iter().filter(|(name, count)| script.names(name) && !script.has(name, *count)) {
        let params = text::counted(count as i64, "parameter", "parameters");
        faults.push(script.fault_in(name, format_args!("`{name}` must have {params}")));
    }
    faults
}
