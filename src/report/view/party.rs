//! A unit, side or room as a phrase sees it, with what befell it in the moments being told.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{DynObject, Object};

use super::{Group, lookup, numbers};
use crate::event::Topic;
use crate::report::chronicle::{Chronicle, Name, Pronoun, Role, add};
use crate::report::{english, marks};
use crate::rules::{Pairs, Place, Unit};
use crate::text::{self, Id};

/// What losses are counted in where a unit has no strength.
const CASUALTIES: Id = Id::new_static("losses");

#[derive(Debug)]
struct Party {
    group: Arc<Group>,
    role: Role,
}

impl Group {
    pub fn party(self: &Arc<Self>, id: &Id) -> Value {
        let state = &self.chronicle.end;
        let mut role = self.roles().iter().find(|role| role.id == *id).cloned().unwrap_or_else(|| Role {
            id: id.clone(),
            side: state.side_of(id).cloned(),
            ..Role::default()
        });
        if self.within.is_none() || role.unit.is_none() {
            role.unit = self.unit_then(id).or(state.unit(id)).cloned().map(Arc::new);
        }
        if self.within.is_none() {
            role.fate = role.unit.as_ref().and_then(|unit| unit.fate.clone());
        }
        Value::from_object(Party { group: self.clone(), role })
    }
}

/// "a Lynx", for one that the reader has not met.
pub(super) fn indefinite(name: &Name) -> String {
    marks::verbatim(&match name.full.strip_prefix("the ") {
        Some(bare) if name.pronoun == Pronoun::They => bare.to_owned(),
        Some(bare) => english::with_article(bare),
        None => name.full.clone(),
    })
}

impl Object for Party {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let key = key.as_str()?;
        self.grammar(key).or_else(|| match &self.role.unit {
            Some(unit) => {
                (self.standing(unit, key).or_else(|| self.effects(key))).or_else(|| self.group.of_career(&unit.id, key))
            }
            None => self.of_side(key),
        })
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.role.id.cmp(&other.downcast_ref::<Self>()?.role.id))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (chronicle, id) = (self.chronicle(), &self.role.id);
        let room = || chronicle.place_name(&Place::Named(id.clone())).unwrap_or_default();
        f.write_str(&chronicle.cast.place_of(id).map_or_else(room, marks::name))
    }
}

impl Party {
    fn chronicle(&self) -> &Chronicle {
        &self.group.chronicle
    }

    fn pronoun(&self) -> Pronoun {
        self.chronicle().cast.get(&self.role.id).map(|name| name.pronoun).unwrap_or_default()
    }

    fn grammar(&self, key: &str) -> Option<Value> {
        let name = self.chronicle().cast.get(&self.role.id);
        match self.pronoun().form(key) {
            Some("") => return self.chronicle().cast.place_of(&self.role.id).map(|place| marks::name(place).into()),
            Some(form) => return Some(form.into()),
            None => {}
        }
        Some(match key {
            "id" => self.role.id.as_str().into(),
            "name" => name?.label.as_str().into(),
            "which" => if self.pronoun() == Pronoun::It { "which" } else { "who" }.into(),
            "plural" => (self.pronoun() == Pronoun::They).into(),
            "side" => self.group.party(self.role.side.as_ref()?),
            "enemy" => self.group.party(self.chronicle().end.enemy_of(self.role.side.as_ref()?)?),
            "adjective" => name?.adjective.as_ref()?.into(),
            "a" => indefinite(name?).into(),
            _ => return None,
        })
    }

    fn strength_of(&self, id: &str) -> Id {
        self.chronicle().accounts.get(id).and_then(|account| account.strength.clone()).unwrap_or(CASUALTIES)
    }

    /// "five men and two hit points", or nothing if there are none.
    fn amounts(&self, amounts: impl IntoIterator<Item = (Id, i64)>) -> Option<Value> {
        let mut sums = Pairs::<i64>::default();
        amounts.into_iter().filter(|(_, n)| *n > 0).for_each(|(stat, n)| add(&mut sums, &stat, n));
        let amounts = sums.iter().map(|(stat, n)| self.chronicle().vocabulary.amount(*n, stat));
        (!sums.is_empty()).then(|| text::list(amounts, "and").into())
    }

    /// How a unit stood afterwards.
    fn standing(&self, unit: &Arc<Unit>, key: &str) -> Option<Value> {
        let (chronicle, role) = (self.chronicle(), &self.role);
        let account = chronicle.accounts.get(&unit.id)?;
        let left = || account.strength.as_ref().map(|stat| unit.stat(stat));
        let owned = unit.clone();
        Some(match key {
            "is_unit" => true.into(),
            "kind" => chronicle.end.kind_of(unit)?.word().into(),
            "stats" => numbers(unit.stats.clone()),
            "fresh" => numbers(account.fresh.stats.clone()),
            "traits" => lookup(move |name| owned.traits.get(name).map(|text| marks::unmarked(text).into())),
            "tags" => unit.tags.iter().map(Id::as_str).collect(),
            "strength_stat" => account.strength.as_deref()?.into(),
            "start" => account.start()?.into(),
            "left" => left()?.into(),
            "before" => left()?.saturating_add(role.lost).saturating_sub(role.recovered).into(),
            "down" => account.start()?.saturating_sub(left()?).into(),
            "remaining" => self.amounts([(self.strength_of(&unit.id), left()?)])?,
            "place" => chronicle.place_name(unit.place.as_ref()?)?.into(),
            "at" => chronicle.place_phrase(unit.place.as_ref()?)?.into(),
            "near" => chronicle.whereabouts(unit.place.as_ref()?)?.into(),
            "distance_to" => {
                let (chronicle, point) = (self.group.chronicle.clone(), unit.point()?);
                lookup(move |name| {
                    let pieces = chronicle.end.board.terrain.iter().filter(|own| own.name == name || own.kind == name);
                    Some((pieces.filter_map(|own| own.distance_to(point)).min()?.0 as f64 / 100.0).into())
                })
            }
            "in_play" => unit.in_play().into(),
            "inflicted" => self.amounts(account.inflicted.iter().map(|(stat, n)| (stat.clone(), *n)))?,
            "had_inflicted" => self.amounts(role.inflicted.iter().map(|(stat, n)| (stat.clone(), *n)))?,
            "had_killed" => role.kills.iter().map(|id| self.group.party(id)).collect(),
            "condition" => {
                let vocabulary = &chronicle.vocabulary;
                let is_old = |tag: &&Id| {
                    let is_new = role.gained.contains(tag) || role.fate.as_ref() == Some(tag);
                    !is_new && vocabulary.conditions.get(tag).is_some_and(|own| !own.benign)
                };
                let states: Vec<String> = unit.tags.iter().filter(is_old).map(|tag| vocabulary.state(tag)).collect();
                Some(text::list(states, "and")).filter(|states| !states.is_empty())?.into()
            }
            "kills" => account.kills.iter().map(|id| self.group.party(id)).collect(),
            _ => return None,
        })
    }

    /// What befell a unit.
    fn effects(&self, key: &str) -> Option<Value> {
        let (chronicle, role) = (self.chronicle(), &self.role);
        let vocabulary = &chronicle.vocabulary;
        let listed = |words: Vec<String>| (!words.is_empty()).then(|| Value::from(text::list(words, "and")));
        let bad = || role.gained.iter().filter(|tag| !vocabulary.is_benign(tag));
        let changes = |keep: &dyn Fn(&Id, i64) -> i64| {
            self.amounts(role.changes.iter().map(|(stat, by)| (stat.clone(), keep(stat, *by))))
        };
        let is_other = |stat: &Id| {
            *stat != self.strength_of(&role.id)
                && role.unit.as_ref().is_some_and(|unit| !chronicle.end.is_harm(unit, stat))
        };
        Some(match key {
            "lost" => role.lost.into(),
            "recovered" => role.recovered.into(),
            "losses" => self.amounts([(self.strength_of(&role.id), role.lost)])?,
            "recoveries" => self.amounts([(self.strength_of(&role.id), role.recovered)])?,
            "harm" => self.amounts(role.harm.iter().map(|(stat, n)| (stat.clone(), *n)))?,
            "drained" => changes(&|stat, by| if is_other(stat) { by.saturating_neg() } else { 0 })?,
            "change" => numbers(role.changes.clone()),
            "gained" => role.gained.iter().map(Id::as_str).collect(),
            "shed" => role.shed.iter().map(Id::as_str).collect(),
            "state" => listed(bad().map(|tag| vocabulary.state(tag)).collect())?,
            "former" => listed(
                role.shed.iter().filter(|tag| !vocabulary.is_benign(tag)).map(|tag| vocabulary.state(tag)).collect(),
            )?,
            "became" => listed(role.gained.iter().map(|tag| self.did(tag)).collect())?,
            "fate" => role.fate.as_deref()?.into(),
            "fell" => self.did(role.fate.as_ref()?).into(),
            "is_lost" => role.fate.as_ref().is_some_and(|fate| !vocabulary.is_benign(fate)).into(),
            "suffered" => {
                let is_drained = role.changes.iter().any(|(stat, by)| *by < 0 && is_other(stat));
                (role.was_hit() || bad().count() > 0 || role.fate.is_some() || is_drained).into()
            }
            "moved" => role.moved.into(),
            "distance" => (role.distance?.0 as f64 / 100.0).into(),
            "came_from" => chronicle.place_name(role.from.as_ref()?)?.into(),
            "to" => {
                let to = chronicle.place_name(role.unit.as_ref()?.place.as_ref().filter(|_| role.moved)?)?;
                let from = role.from.as_ref().and_then(|from| chronicle.place_name(from));
                Some(to).filter(|to| Some(to) != from.as_ref())?.into()
            }
            _ => return None,
        })
    }

    /// Coming into a condition, as a verb that agrees with the unit.
    fn did(&self, condition: &str) -> String {
        let (vocabulary, [_, _, its, _, was]) = (&self.chronicle().vocabulary, self.pronoun().forms());
        let is_person = matches!(self.pronoun(), Pronoun::He | Pronoun::She | Pronoun::Person);
        let condition = if is_person && condition == "destroyed" { "killed" } else { condition };
        match vocabulary.conditions.get(condition).and_then(|own| own.did.as_ref()) {
            Some(did) => did.replace("{was}", was).replace("{its}", its),
            None => format!("{was} {}", marks::unmarked(&vocabulary.state(condition))),
        }
    }

    /// A side is counted in the strength that most of its units have. The odd tank among men is named.
    fn of_side(&self, key: &str) -> Option<Value> {
        let (chronicle, side) = (self.chronicle(), &self.role.id);
        let units = || chronicle.end.units.iter().filter(|unit| unit.is_on(side) && chronicle.is_real(unit));
        let as_then = || units().filter_map(|unit| self.group.unit_then(&unit.id));
        let roles = || self.group.roles().iter().filter(|role| role.unit.is_some() && role.side.as_ref() == Some(side));
        let net = |role: &Role| role.lost.saturating_sub(role.recovered).max(0);
        let parties = |units: &mut dyn Iterator<Item = &Unit>| units.map(|unit| self.group.party(&unit.id)).collect();
        let mut counts = Pairs::<i64>::default();
        units().for_each(|unit| add(&mut counts, &self.strength_of(&unit.id), 1));
        let strengths = counts.iter().filter(|(stat, _)| **stat != CASUALTIES);
        let usual = strengths.rev().max_by_key(|(_, count)| **count).map_or(CASUALTIES, |(stat, _)| stat.clone());
        let is_usual = |id: &Id| self.strength_of(id) == usual;
        let starts =
            || units().filter(|unit| is_usual(&unit.id)).filter_map(|unit| chronicle.accounts.get(&unit.id)?.start());
        let start = || starts().fold(0, i64::saturating_add);
        let lost = || roles().filter(|role| is_usual(&role.id)).map(net).fold(0, i64::saturating_add);
        let with_others = |amount: i64, others: Vec<&Id>| {
            let mut items = Vec::from_iter(self.amounts([(usual.clone(), amount)]).map(|amount| amount.to_string()));
            match others.len() {
                ..=2 => items.extend(others.iter().map(|id| self.group.party(id).to_string())),
                many => items.push(format!(
                    "{} {}units",
                    english::number(many as i64),
                    if amount > 0 { "other " } else { "" }
                )),
            }
            (!items.is_empty()).then(|| Value::from(text::list(items, "and")))
        };
        Some(match key {
            "player" => match chronicle.end.players.get(side)? {
                name if name.eq_ignore_ascii_case("me") => "I".into(),
                name if name.eq_ignore_ascii_case("us") => "we".into(),
                name => marks::verbatim(name).into(),
            },
            "final_score" => chronicle.end.score(side).into(),
            "final_ground" => self.group.ground_of(Some(side)),
            "units" => parties(&mut units()),
            "gone" => parties(&mut as_then().filter(|unit| chronicle.is_lost(unit))),
            "standing" => parties(&mut as_then().filter(|unit| unit.in_play())),
            "start" => start().into(),
            "lost" => lost().into(),
            "losses" => {
                let is_lost =
                    |role: &&Role| role.fate.as_ref().is_some_and(|fate| !chronicle.vocabulary.is_benign(fate));
                let is_counted = |role: &Role| is_usual(&role.id) && usual != CASUALTIES && net(role) > 0;
                let others = roles().filter(is_lost).filter(|role| !is_counted(role)).map(|role| &role.id);
                with_others(lost(), others.collect())
                    .or_else(|| self.amounts(roles().map(|role| (self.strength_of(&role.id), net(role)))))?
            }
            "strength" if start() > 0 => {
                with_others(start(), units().map(|unit| &unit.id).filter(|id| !is_usual(id)).collect())?
            }
            "change" => {
                let mut all = Role::default();
                roles().for_each(|role| all.absorb(role));
                numbers(all.changes)
            }
            "objective" | "task" => {
                let aim = chronicle.end.briefing(Topic::Objective, Some(side))?.trim_end_matches(['.', '!']);
                let aim = english::uncapitalised(aim);
                let is_order = aim.starts_with("to ") || english::is_order(&aim);
                let aim = Some(aim.strip_prefix("to ").unwrap_or(&aim)).filter(|_| is_order || key == "objective")?;
                marks::verbatim(aim).into()
            }
            _ => return None,
        })
    }
}
