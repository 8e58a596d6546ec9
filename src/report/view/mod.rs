//! What a phrase can see: some moments of the chronicle, as template variables worked out on demand.

mod career;
mod chain;
mod party;
mod together;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use minijinja::Value;
use minijinja::value::{Object, Serde};

use super::chronicle::{Chronicle, Moment, Origin, Pronoun, Role};
use super::{english, marks};
use crate::collections::{HashMap, HashSet};
use crate::event::{FAILED, PASSED, Rolled, Topic};
use crate::rules::{self, Pairs};
use crate::text::Id;

/// How far along a passage `next`, `later`, `earlier` and `rolls` look.
const REACH: usize = 200;
/// Facts that are the player's own words.
const VERBATIM_FACTS: [&str; 2] = ["text", "remark"];

/// One moment, several gathered, an episode or the whole game.
#[derive(Debug)]
pub(super) struct Group {
    chronicle: Arc<Chronicle>,
    moments: Vec<usize>,
    /// The episode and the game, or whichever of them is larger than this.
    within: Option<Arc<Group>>,
    by_name: OnceLock<BTreeMap<Id, Vec<usize>>>,
    roles: OnceLock<Vec<Role>>,
    /// Of the game: the passages of the chains that are told whole.
    set_pieces: OnceLock<Vec<usize>>,
}

/// A group, with the further variables of the phrase that is being tried.
#[derive(Debug)]
struct Scope {
    group: Arc<Group>,
    extras: Vec<(Id, Value)>,
}

/// A table whose values are worked out as they are asked for.
struct Lookup<F>(F);

impl<F> fmt::Debug for Lookup<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("lookup")
    }
}

impl<F: Fn(&str) -> Option<Value> + Send + Sync> Object for Lookup<F> {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.0(key.as_str()?)
    }
}

fn lookup(find: impl Fn(&str) -> Option<Value> + Send + Sync + 'static) -> Value {
    Value::from_object(Lookup(find))
}

/// A name that is missing counts 0.
fn numbers(pairs: Pairs<i64>) -> Value {
    lookup(move |name| Some(pairs.get(name).copied().unwrap_or_default().into()))
}

impl Object for Scope {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let key = key.as_str()?;
        let extra = self.extras.iter().find(|(name, _)| name == key);
        extra.map(|(_, value)| value.clone()).or_else(|| self.group.get(key))
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }
}

impl Group {
    pub fn game(chronicle: Arc<Chronicle>) -> Arc<Self> {
        let moments = (0..chronicle.moments.len()).collect();
        Self::new(chronicle, moments, None)
    }

    /// Some of this group's moments.
    pub fn part(self: &Arc<Self>, moments: impl IntoIterator<Item = usize>) -> Arc<Self> {
        Self::new(self.chronicle.clone(), moments.into_iter().collect(), Some(self.clone()))
    }

    fn new(chronicle: Arc<Chronicle>, moments: Vec<usize>, within: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self {
            chronicle,
            moments,
            within,
            by_name: OnceLock::new(),
            roles: OnceLock::new(),
            set_pieces: OnceLock::new(),
        })
    }

    pub fn view(self: &Arc<Self>) -> Value {
        self.view_with(Vec::new())
    }

    pub fn view_with(self: &Arc<Self>, extras: Vec<(Id, Value)>) -> Value {
        Value::from_object(Scope { group: self.clone(), extras })
    }

    pub fn chronicle(&self) -> &Arc<Chronicle> {
        &self.chronicle
    }

    fn each(&self) -> impl DoubleEndedIterator<Item = &Moment> + Clone {
        self.moments.iter().map(|index| &self.chronicle.moments[*index])
    }

    /// This group and those that it is within, the game last.
    fn outward(self: &Arc<Self>) -> Vec<Arc<Self>> {
        std::iter::successors(Some(self.clone()), |group| group.within.clone()).collect()
    }

    /// Other moments, within the same episode and game as these.
    fn beside(self: &Arc<Self>, moments: impl IntoIterator<Item = usize>) -> Value {
        self.within.as_ref().unwrap_or(self).part(moments).view()
    }

    fn named(&self, what: &str) -> &[usize] {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: BTreeMap<Id, Vec<usize>> = BTreeMap::new();
            for (index, moment) in self.moments.iter().zip(self.each()) {
                let kind = Some(format!("any_{}", moment.kind)).filter(|_| !moment.kind.is_empty());
                for name in moment.names().into_iter().chain(kind.as_deref()) {
                    by_name.entry(name.into()).or_default().push(*index);
                }
            }
            by_name
        });
        by_name.get(what).map(Vec::as_slice).unwrap_or_default()
    }

    /// Everyone involved, with the sum of what befell each.
    fn roles(&self) -> &[Role] {
        self.roles.get_or_init(|| {
            let (mut roles, mut places) = (Vec::<Role>::new(), HashMap::default());
            for role in self.each().flat_map(Moment::roles) {
                match places.get(&role.id) {
                    Some(place) => Role::absorb(&mut roles[*place], role),
                    None => {
                        places.insert(&role.id, roles.len());
                        roles.push(role.clone());
                    }
                }
            }
            roles
        })
    }

    fn parties<'a>(self: &Arc<Self>, roles: impl Iterator<Item = &'a Role>) -> Value {
        let mut seen = HashSet::default();
        roles.filter(|role| seen.insert(&role.id)).map(|role| self.party(&role.id)).collect()
    }

    /// The ground that a side holds at the end, or that nobody does.
    fn ground_of(&self, side: Option<&Id>) -> Value {
        self.chronicle.end.ground_of(side).map(|ground| marks::verbatim(&self.chronicle.ground_name(ground))).collect()
    }

    fn get(self: &Arc<Self>, key: &str) -> Option<Value> {
        let fact = || Some(fact(key, self.each().next()?.facts.get(key).filter(|_| self.within.is_some())?));
        let is_structure = ["actor", "target", "game", "episode"].contains(&key);
        let own = || self.of_moment(key).or_else(|| self.of_many(key)).or_else(|| self.of_game(key));
        if is_structure { own().or_else(fact) } else { fact().or_else(own) }
    }

    /// What is known of the group's first moment.
    fn of_moment(self: &Arc<Self>, key: &str) -> Option<Value> {
        let (index, moment) = (*self.moments.first()?, self.each().next()?);
        let (last, passage) = (*self.moments.last()?, self.chronicle.passages[moment.passage].moments.clone());
        let after = last + 1..self.chronicle.passages[self.each().next_back()?.passage].moments.end.min(last + REACH);
        let before = passage.start.max(index.saturating_sub(REACH))..index;
        let this = self.clone();
        let is_named = |group: &Self, index: usize, what: &str| group.chronicle.moments[index].answers_to(what);
        Some(match key {
            "what" => moment.what.as_str().into(),
            "verb_kind" => moment.kind.as_str().into(),
            "actor" => self.together(moment.actors().map(|role| &role.id))?,
            "target" => self.party(&moment.target.as_ref()?.id),
            "side" => self.party(moment.side()?),
            "active" => self.party(moment.active.as_ref()?),
            "turn" if self.within.is_some() => moment.turn.into(),
            "phase" => marks::unmarked(moment.phase.as_ref()?).into(),
            "passage" => moment.passage.into(),
            "nth" => moment.nth.into(),
            "repeat" => moment.repeat.into(),
            "reply" => moment.is_reply.into(),
            "revenge" => moment.is_revenge.into(),
            "time" if moment.turn > 0 => {
                let turn = if moment.turn > 20 { moment.turn.to_string() } else { english::number(moment.turn.into()) };
                format!("{} {turn}", self.chronicle.label("turn").to_lowercase()).into()
            }
            "first_blood" => self.each().any(|moment| moment.is_first_blood).into(),
            "did" => self.did(index, moment)?.into(),
            "roll" => roll(&self.chronicle, moment.rolls.last()?),
            "rolls" => lookup(move |key| {
                let moments = &this.chronicle.moments;
                let has_key = |roll: &&Rolled| roll.key == key;
                let earlier = || before.clone().rev().find_map(|index| moments[index].rolls.iter().rfind(has_key));
                let own = || moments[index].rolls.iter().find(has_key);
                // What happens follows its roll, and what is done comes before it.
                let found = if moments[index].origin == Origin::Acted {
                    own().or_else(earlier)
                } else {
                    earlier().or_else(own)
                };
                Some(roll(&this.chronicle, found?))
            }),
            "next" => self.beside([after.min()?]),
            "previous" => self.beside([before.max()?]),
            "later" => {
                lookup(move |what| Some(this.beside([after.clone().find(|index| is_named(&this, *index, what))?])))
            }
            "earlier" => {
                lookup(move |what| Some(this.beside([before.clone().rfind(|index| is_named(&this, *index, what))?])))
            }
            "chain" => self.chain()?,
            "alike" => {
                let game = self.outward().pop()?;
                lookup(move |name| {
                    let moments = &game.chronicle.moments;
                    let fact = moments[index].facts.get(name)?;
                    let earlier = game.named(&moments[index].what).iter().take_while(|own| **own < index);
                    Some(earlier.filter(|own| moments[**own].facts.get(name) == Some(fact)).count().into())
                })
            }
            "so_far" => {
                let game = self.outward().pop()?;
                lookup(move |what| Some(game.named(what).partition_point(|own| *own < index).into()))
            }
            _ => return None,
        })
    }

    /// An action's verb in the past tense, worded differently from one use to the next.
    fn did(&self, index: usize, moment: &Moment) -> Option<String> {
        if let Some(rest) = moment.what.strip_prefix("be").filter(|rest| rest.is_empty() || rest.starts_with('-')) {
            let name = self.chronicle.cast.get(&moment.actor.as_ref()?.id);
            let pronoun = name.filter(|_| moment.partners.is_empty()).map_or(Pronoun::They, |name| name.pronoun);
            return Some(format!("{}{}", pronoun.form("was")?, english::words(rest)));
        }
        let verb = self.chronicle.vocabulary.verb(&moment.what);
        let forms = verb.map(|verb| if moment.target.is_some() { &verb.at.0 } else { &verb.did.0 });
        let form = forms.filter(|forms| !forms.is_empty()).map(|forms| forms[index % forms.len()].clone());
        (moment.origin == Origin::Acted).then(|| form.unwrap_or_else(|| english::past(&moment.what)))
    }

    /// What is known of all its moments together.
    fn of_many(self: &Arc<Self>, key: &str) -> Option<Value> {
        let this = self.clone();
        let (first, last) = (self.each().next(), self.each().next_back());
        let units = || self.roles().iter().filter(|role| role.unit.is_some());
        Some(match key {
            "gathered" => self.moments.len().into(),
            "all" => self.moments.iter().map(|index| self.beside([*index])).collect(),
            "tally" => lookup(move |what| Some(this.named(what).len().into())),
            "first" => lookup(move |what| Some(this.beside([*this.named(what).first()?]))),
            "last" => lookup(move |what| Some(this.beside([*this.named(what).last()?]))),
            "every" => lookup(move |what| Some(this.beside(this.named(what).to_vec()))),
            "sum" => lookup(move |name| {
                let number = |moment: &Moment| match moment.facts.get(name)? {
                    rules::Value::Flag(flag) => Some(i64::from(*flag)),
                    other => other.as_number(),
                };
                Some(this.each().filter_map(number).fold(0, i64::saturating_add).into())
            }),
            "actors" => self.parties(self.each().flat_map(Moment::actors)),
            "targets" => self.parties(self.each().filter_map(|moment| moment.target.as_ref())),
            "hurt" => self.parties(units().filter(|role| role.lost > 0)),
            "movers" => self.parties(units().filter(|role| role.moved)),
            "gone" => self.parties(units().filter(|role| role.fate.is_some())),
            "sides" => self.chronicle.end.sides.iter().map(|side| self.party(&side.id)).collect(),
            "who" => lookup(move |id| this.chronicle.cast.get(id).map(|_| this.party(&id.into()))),
            "place_of" => lookup(move |id| this.chronicle.place_name(&rules::Place::Named(id.into())).map(Value::from)),
            "ground_called" => lookup(move |name| Some(marks::verbatim(&this.chronicle.ground_name(name)).into())),
            "from_turn" => first?.turn.into(),
            "to_turn" => last?.turn.into(),
            "turns" if self.within.is_some() => (last?.turn.saturating_sub(first?.turn).saturating_add(1)).into(),
            "tracks" if self.within.is_some() => numbers((*last?.tracks).clone()),
            _ => return None,
        })
    }

    fn of_game(self: &Arc<Self>, key: &str) -> Option<Value> {
        let state = &self.chronicle.end;
        let briefed = |topic| state.briefing(topic, None).map(|text| Value::from(marks::verbatim(text)));
        Some(match key {
            "game" => self.outward().pop()?.view(),
            "episode" => self.outward().iter().rev().nth(1).unwrap_or(self).view(),
            "finished" => state.result.is_some().into(),
            "winner" => self.together(state.result.as_ref()?.winners())?,
            "loser" => {
                let result = state.result.as_ref().filter(|result| result.winner.is_some())?;
                self.together(state.sides.iter().map(|side| &side.id).filter(|side| !result.is_won_by(side)))?
            }
            "has_scores" => (!state.scores.is_empty()).into(),
            "unheld" => self.ground_of(None),
            "verdict" => {
                marks::verbatim(&english::sentence(&state.result.as_ref().filter(|end| !end.text.is_empty())?.text))
                    .into()
            }
            "turn" | "turns" => state.turn.into(),
            "tracks" => numbers(state.tracks.clone()),
            "units" => state.units.iter().map(|unit| self.party(&unit.id)).collect(),
            "scenario" => briefed(Topic::Scenario)?,
            "ruleset" => briefed(Topic::Ruleset)?,
            "options" => {
                Value::from_pairs(state.rules.options.iter().map(|(name, own)| (name.as_str(), fact("", &own.value))))
            }
            "numbers" => Serde(&state.rules.numbers).into(),
            _ => return None,
        })
    }
}

fn fact(name: &str, value: &rules::Value) -> Value {
    match value {
        rules::Value::Number(number) => (*number).into(),
        rules::Value::Flag(flag) => (*flag).into(),
        rules::Value::Text(text) if VERBATIM_FACTS.contains(&name) && !text.is_empty() => marks::verbatim(text).into(),
        rules::Value::Text(text) => marks::unmarked(text).into(),
        rules::Value::List(items) => items.iter().map(|item| fact(name, item)).collect(),
    }
}

/// A chance such as `7/10`, from 0 to 1.
pub(super) fn chance_of(roll: &Rolled) -> Option<f64> {
    let chance = roll.chance.as_ref()?;
    let (top, bottom) = chance.split_once('/').unwrap_or((chance, "1"));
    Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?).filter(|chance| (0.0..=1.0).contains(chance))
}

pub(super) fn roll(chronicle: &Chronicle, roll: &Rolled) -> Value {
    let text = |text: &str| Value::from(marks::unmarked(text));
    let cell = roll.cell.as_ref().and_then(|cell| cell.as_text());
    let name = chronicle.roll_name(roll);
    let is_test = matches!(roll.outcome.as_deref(), Some(PASSED | FAILED));
    Value::from_pairs([
        ("key", text(&roll.key)),
        ("name", text(&name)),
        ("dice", text(&roll.dice)),
        ("total", roll.total.into()),
        ("need", roll.need.as_deref().map(text).into()),
        ("chance", chance_of(roll).map(|chance| (chance * 100.0).round() as i64).into()),
        ("passed", (roll.outcome.as_deref() == Some(PASSED)).into()),
        ("failed", (roll.outcome.as_deref() == Some(FAILED)).into()),
        ("outcome", roll.outcome.as_deref().map(text).into()),
        ("row", cell.or(roll.outcome.as_deref()).filter(|_| !is_test).map(marks::verbatim).into()),
        ("modifiers", numbers(roll.modifiers.clone())),
    ])
}
