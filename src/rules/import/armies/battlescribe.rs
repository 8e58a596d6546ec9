//! The tree of selections that BattleScribe and New Recruit save, as XML or JSON.

use roxmltree::{Document, Node};
use serde_json::Value as Json;

use super::{Army, Listed, is_namesake, items, points, whole, words};
use crate::error::{Error, Result};
use crate::rules::Points;

/// Real rosters nest a dozen deep.
const DEEPEST: usize = 100;
const PROFILE_TYPES: [&str; 6] = ["unit", "model", "hero", "warrior", "operative", "vehicle"];
/// The categories of choices that are no units, though a lore of spells can hold models.
const SETTINGS: [&str; 2] = ["Configuration", "Army Composition"];
/// The categories that say what a lone model is, the most telling first.
const KINDS: [&str; 5] = ["aircraft", "vehicle", "monster", "character", "hero"];

/// An element of either notation. Its lists are found by their plural names.
trait Element: Copy {
    fn field(self, name: &str) -> String;
    fn list(self, name: &str) -> Vec<Self>;
    fn content(self) -> String;
}

impl Element for Node<'_, '_> {
    fn field(self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().trim().to_owned()
    }

    fn list(self, name: &str) -> Vec<Self> {
        let holders = self.children().filter(|child| child.tag_name().name() == name);
        holders.flat_map(|holder| holder.children().filter(Node::is_element)).collect()
    }

    /// Before version 2.02, it was an attribute.
    fn content(self) -> String {
        self.text().map_or_else(|| self.field("value"), str::to_owned)
    }
}

impl Element for &Json {
    fn field(self, name: &str) -> String {
        if self[name].is_number() { self[name].to_string() } else { words(&self[name]).to_owned() }
    }

    fn list(self, name: &str) -> Vec<Self> {
        items(&self[name]).iter().collect()
    }

    fn content(self) -> String {
        self.field("$text")
    }
}

pub(in crate::rules::import) fn from_xml(text: &str) -> Result<Army> {
    refuse_if_too_deep(text)?;
    let document = Document::parse(text.trim_start());
    let document = document.map_err(|cause| Error::input(format_args!("the XML is broken: {cause}")))?;
    match document.root_element().tag_name().name() {
        "roster" => Ok(army(document.root_element())),
        "catalogue" | "gameSystem" => Err(Error::input("this is BattleScribe's book of units, and not an army")
            .with_hint("make a list from it, and import the .rosz file")),
        root => Err(Error::input(format_args!("this XML is no BattleScribe roster: it begins with <{root}>"))),
    }
}

/// The parser, and the reading here, go down the stack for each level.
fn refuse_if_too_deep(xml: &str) -> Result<()> {
    let mut depth = 0_usize;
    for tag in pattern!(r#"<[/\w](?:[^<>"']|"[^"]*"|'[^']*')*>"#).find_iter(xml).map(|tag| tag.as_str()) {
        depth = if tag.starts_with("</") { depth.saturating_sub(1) } else { depth + usize::from(!tag.ends_with("/>")) };
        if depth > DEEPEST {
            return Err(Error::input(format_args!("the XML is nested over {DEEPEST} deep, as no roster is")));
        }
    }
    Ok(())
}

pub(super) fn from_json(json: &Json) -> Option<Result<Army>> {
    let roster = if json["roster"].is_object() { &json["roster"] } else { json };
    let is_roster =
        items(&roster["forces"]).iter().any(|force| force["selections"].is_array() || force["forces"].is_array());
    is_roster.then(|| Ok(army(roster)))
}

fn army<E: Element>(roster: E) -> Army {
    let mut army = Army {
        format: "a BattleScribe or New Recruit roster",
        name: roster.field("name"),
        faction: roster.list("forces").first().map(|force| force.field("catalogueName")).unwrap_or_default(),
        stated_total: own_cost(roster),
        ..Army::default()
    };
    roster.list("forces").into_iter().for_each(|force| add_force(force, &mut army));
    if army.units.iter().all(|unit| unit.points == Some(Points::NONE)) {
        army.units.iter_mut().for_each(|unit| unit.points = None);
    }
    army
}

fn add_force<E: Element>(force: E, army: &mut Army) {
    let paid = own_cost(force).filter(|cost| *cost != Points::NONE);
    army.extras.extend(paid.map(|cost| Listed::new(&force.field("name"), None, Some(cost))));
    for selection in force.list("selections").into_iter().map(Selection::of) {
        let is_setting = selection.categories.iter().any(|own| SETTINGS.contains(&own.as_str()));
        if !is_setting
            && selection.all().iter().any(|own| own.is_typed_as_unit || own.is_model || !own.profile.is_empty())
        {
            army.units.push(selection.listed());
        } else if selection.cost() != Points::NONE {
            army.extras.push(Listed::new(&selection.name, None, Some(selection.cost())));
        }
    }
    force.list("forces").into_iter().for_each(|inner| add_force(inner, army));
}

fn own_cost<E: Element>(element: E) -> Option<Points> {
    let is_points = |cost: &E| pattern!(r"(?i)^(pts?|points?|point\(s\))\.?$").is_match(&cost.field("name"));
    points(&element.list("costs").into_iter().find(is_points)?.field("value").parse::<f64>().ok()?.into())
}

struct Selection {
    name: String,
    custom_name: String,
    is_typed_as_unit: bool,
    is_model: bool,
    is_upgrade: bool,
    is_weapon: bool,
    categories: Vec<String>,
    number: i64,
    own_cost: Points,
    /// The first that is a model's, and not a weapon's or a rule's.
    profile: Vec<(String, String)>,
    inner: Vec<Selection>,
}

impl Selection {
    fn of<E: Element>(element: E) -> Self {
        let type_of =
            |profile: &E| ["typeName", "profileTypeName"].map(|name| profile.field(name)).concat().to_lowercase();
        let is_models = |profile: &E| PROFILE_TYPES.contains(&type_of(profile).as_str());
        let characteristics =
            element.list("profiles").into_iter().find(is_models).map(|own| own.list("characteristics"));
        Self {
            name: element.field("name"),
            custom_name: element.field("customName"),
            is_typed_as_unit: element.field("type") == "unit",
            is_model: element.field("type") == "model",
            is_upgrade: element.field("type") == "upgrade",
            is_weapon: element.list("profiles").iter().any(|own| type_of(own).contains("weapon")),
            categories: element.list("categories").iter().map(|own| own.field("name")).collect(),
            number: whole(&element.field("number").into()).unwrap_or(1),
            own_cost: own_cost(element).unwrap_or_default(),
            profile: characteristics.into_iter().flatten().map(|own| (own.field("name"), own.content())).collect(),
            inner: element.list("selections").into_iter().map(Self::of).collect(),
        }
    }

    /// Itself, and everything below it.
    fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.inner.iter().flat_map(Self::all)).collect()
    }

    /// Each cost is already that of the whole `number`.
    fn cost(&self) -> Points {
        self.all().iter().map(|own| own.own_cost).sum()
    }

    /// How many models it stands for by itself. "10 Spearmen" is a block of ten, but only in a unit of Spearmen.
    fn models_in(&self, unit: &Self) -> i64 {
        let block = self.name.split_once(' ').filter(|(_, rest)| rest.eq_ignore_ascii_case(&unit.name));
        let block = block.and_then(|(size, _)| size.parse::<i32>().ok()).map(i64::from);
        self.number.saturating_mul(
            block.unwrap_or((self.is_model && !self.is_only_a_holder() || self.is_untyped_model_of(unit)).into()),
        )
    }

    /// Older data types a squad's men as upgrades. They show themselves by having weapons, or the only profile.
    fn is_untyped_model_of(&self, unit: &Self) -> bool {
        let is_member = unit.inner.iter().any(|own| std::ptr::eq(own, self));
        if unit.is_model || !is_member || !self.is_upgrade || self.all().iter().any(|own| own.is_model) {
            return false;
        }
        let is_armed = |own: &Self| !own.is_weapon && !own.inner.is_empty();
        let is_squad = unit.inner.iter().any(|own| own.is_upgrade && is_armed(own) && own.number > 2);
        is_armed(self) && (is_squad || is_namesake(&self.name, &unit.name))
            || unit.profile.is_empty() && !self.profile.is_empty()
    }

    /// A hero can be typed as a model, and hold himself as another.
    fn is_only_a_holder(&self) -> bool {
        self.profile.is_empty() && self.inner.iter().any(|own| own.is_model && is_namesake(&own.name, &self.name))
    }

    /// Itself, or else the lone unit or model that it wraps under the name of a rule.
    fn unwrapped(&self) -> &Self {
        let is_wrapper = self.custom_name.is_empty() && !self.is_model && self.profile.is_empty();
        let members: Vec<&Self> = self.inner.iter().filter(|own| own.is_model || own.is_typed_as_unit).collect();
        match members[..] {
            [only] if is_wrapper && only.number == 1 && (only.is_typed_as_unit || !self.is_typed_as_unit) => only,
            _ => self,
        }
    }

    fn listed(&self) -> Listed {
        let (all, named) = (self.all(), self.unwrapped());
        let models = all.iter().map(|own| own.models_in(self)).fold(0, i64::saturating_add).max(1);
        let with_profile = all.iter().filter(|own| !own.profile.is_empty());
        let commonest = with_profile.rev().max_by_key(|own| own.models_in(self).max(1));
        let mut profile = commonest.map(|own| own.profile.clone()).unwrap_or_default();
        let kind = KINDS.into_iter().find(|kind| named.categories.iter().any(|own| own.eq_ignore_ascii_case(kind)));
        profile.extend(kind.filter(|_| models == 1).map(|kind| ("kind".to_owned(), kind.to_owned())));
        let name = if named.custom_name.is_empty() { &named.name } else { &named.custom_name };
        Listed { profile, ..Listed::new(name, Some(models), Some(self.cost())) }
    }
}
