//! Units that act together, or sides that win together, spoken of as one.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{DynObject, Object};

use super::Group;
use crate::report::chronicle::Pronoun;
use crate::text::{Id, list};

/// What can be said of them all, if it is the same for each.
const SHARED: [&str; 8] = ["is_unit", "side", "enemy", "kind", "moved", "to", "at", "place"];

#[derive(Debug)]
struct Together {
    ids: Vec<Id>,
    members: Vec<Value>,
}

impl Group {
    /// One alone is itself.
    pub(super) fn together<'a>(self: &Arc<Self>, ids: impl Iterator<Item = &'a Id>) -> Option<Value> {
        let mut ids: Vec<Id> = ids.cloned().collect();
        let mut members: Vec<Value> = ids.iter().map(|id| self.party(id)).collect();
        ids.sort();
        if members.len() > 1 { Some(Value::from_object(Together { ids, members })) } else { members.pop() }
    }
}

impl Object for Together {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "plural" => Some(true.into()),
            "which" => Some("who".into()),
            "members" => Some(self.members.iter().cloned().collect()),
            key if SHARED.contains(&key) => {
                let mut each = self.members.iter().map(|member| member.get_attr(key).ok());
                let first = each.next()??;
                each.all(|other| other.as_ref() == Some(&first)).then_some(first)
            }
            key => Pronoun::They.form(key).map(Value::from),
        }
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.ids.cmp(&other.downcast_ref::<Self>()?.ids))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&list(&self.members, "and"))
    }
}
