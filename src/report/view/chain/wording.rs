//! A chain in words: a clause for each step, in the order in which they came.

use super::Chain;
use super::step::{Effect, Prompt, Shot, Step};
use crate::report::chronicle::{Pronoun, Role};
use crate::report::view::party::indefinite;
use crate::report::{english, marks};
use crate::text::{Id, list};

/// A chain of no more steps than this is as short told whole as summed up.
const SHORT: usize = 5;
const MOST_CLAUSES: usize = 3;

pub(super) struct Teller<'a> {
    chain: &'a Chain<'a>,
    /// Each as its clauses.
    sentences: Vec<Vec<String>>,
    /// The units of the last sentence.
    on_stage: Vec<&'a Id>,
}

impl<'a> Teller<'a> {
    pub fn new(chain: &'a Chain<'a>) -> Self {
        Self { chain, sentences: Vec::new(), on_stage: Vec::new() }
    }

    pub fn in_full(mut self) -> String {
        let steps = &self.chain.steps;
        let mut told = self.open();
        while let Some(step) = steps.get(told) {
            told += match volley(&steps[told..])[..] {
                [] | [_] => {
                    self.add(step, self.clause(step, &steps[..told]));
                    1
                }
                ref shots => {
                    self.sentences.push(vec![self.fruitless_volley(shots)]);
                    self.on_stage = vec![&shots[0].target.id];
                    shots.len()
                }
            };
        }
        if steps.len() > SHORT {
            self.sentences.extend(self.reckoning().map(|clause| vec![clause]));
        }
        self.text()
    }

    /// How it began, what the reader must know of the rest, and what it came to.
    pub fn in_brief(mut self) -> String {
        let steps = &self.chain.steps;
        if steps.len() <= SHORT {
            return self.in_full();
        }
        let is_damage = |step: &Step| matches!(step, Step::Damage { .. }) && step.is_news();
        let is_kept = |index: &usize| steps[*index].is_news() || steps.get(index + 1).is_some_and(is_damage);
        let opened = self.open();
        let mut next = opened;
        for index in (opened..steps.len()).filter(is_kept) {
            let step = &steps[index];
            if index > next {
                // With a step left out, "again" and "this time" would have nothing to point back to.
                self.on_stage.clear();
                let has_begun = steps[..next].iter().any(|told| !matches!(told, Step::Move { .. }));
                let later = if has_begun { "later in the exchange" } else { "in the reactions that followed" };
                self.add(step, format!("{later}, {}", self.clause(step, &[])));
            } else {
                self.add(step, self.clause(step, &[]));
            }
            next = index + 1;
        }
        let is_untold_shot = |index: usize| !is_kept(&index) && steps[index].as_shot().is_some();
        if (opened..steps.len()).any(is_untold_shot) {
            self.sentences.extend(self.summary().map(|clause| vec![clause]));
        }
        self.text()
    }

    /// Tells the order, with the first shot if it drew one. Returns how many steps that was.
    fn open(&mut self) -> usize {
        match &self.chain.steps[..] {
            [Step::Move { unit, inches }, step @ Step::Shot(shot), ..] if shot.target.id == unit.id => {
                let (mover, firer, effect) = (self.name(unit), self.firer(shot), self.effect(shot, &[]));
                let far = self.distance(unit, *inches);
                let clause = if self.chain.passage.is_multiple_of(2) && !self.chain.has_moved_this_turn(unit) {
                    format!("{mover} had gone {far} when {firer} opened fire{effect}")
                } else {
                    format!("{mover} moved {far}, and at once {firer} opened fire{effect}")
                };
                self.add(step, clause);
                self.on_stage.clear();
                2
            }
            [order, ..] => {
                self.add(order, self.clause(order, &[]));
                1
            }
            [] => 0,
        }
    }

    /// A sentence goes on for as long as it is about the same units.
    fn add(&mut self, step: &Step<'a>, clause: String) {
        let (unit, other) = step.units();
        let units: Vec<&Id> = [unit].into_iter().chain(other).map(|role| &role.id).collect();
        let is_same = units.iter().all(|unit| self.on_stage.contains(unit));
        match self.sentences.last_mut().filter(|clauses| is_same && clauses.len() < MOST_CLAUSES) {
            Some(clauses) => clauses.push(clause),
            None => {
                self.sentences.push(vec![clause]);
                self.on_stage = units;
            }
        }
    }

    fn text(&self) -> String {
        let sentence = |clauses: &Vec<String>| match clauses.split_last() {
            Some((last, earlier @ [_, _, ..])) => format!("{}; and {last}.", earlier.join("; ")),
            _ => format!("{}.", clauses.join("; ")),
        };
        self.sentences.iter().map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn clause(&self, step: &Step, before: &[Step]) -> String {
        let (name, was) = (self.name(step.units().0), self.form(step.units().0, "was"));
        match *step {
            Step::Move { unit, inches } => format!("{name} moved {}", self.distance(unit, inches)),
            Step::Shot(shot) => {
                format!("{} {}{}", self.firer(&shot), self.aim(&shot, before), self.effect(&shot, before))
            }
            Step::Reveal { unit } => format!("{} came into view", self.newcomer(unit)),
            Step::FalseAlarm { marker } => {
                let is_another = before.iter().any(|earlier| matches!(earlier, Step::FalseAlarm { .. }));
                let which = if is_another { "another" } else { "a" };
                format!("{which} suspected position{} proved to be empty", self.near(marker))
            }
            Step::Advance { prompt, .. } => format!("{name}{} advanced", self.because(prompt, before)),
            Step::Retreat { prompt: Prompt::Exhaustion { hits: hits @ 1.. }, .. } => {
                format!("{name}, exhausted, took {} and fell back", english::count(hits, "extra hit", "extra hits"))
            }
            Step::Retreat { prompt: Prompt::Assault, .. } => format!("{name} fell back without a fight"),
            Step::Retreat { prompt, .. } => format!("{name}{} fell back", self.because(prompt, before)),
            Step::Rout { prompt, is_vehicle: true, .. } => {
                format!("the crew of {name}{} abandoned it", self.because(prompt, before))
            }
            Step::Rout { prompt, .. } => format!("{name}{} broke and ran", self.because(prompt, before)),
            Step::Assault { defender, .. } => format!("{name} assaulted {}", self.name(defender)),
            Step::Melee { is_tied: true, .. } => "neither won the fight".to_owned(),
            Step::Melee { loser, .. } => format!("{name} beat {} at close quarters", self.name(loser)),
            Step::Damage { unit, is_vehicle } => match (unit.fate.is_some(), unit.lost, is_vehicle) {
                (true, _, true) => format!("{name} {was} knocked out on the spot"),
                (true, _, false) => format!("{name} broke there and then"),
                (_, 0, _) => format!("{name} came to no harm"),
                (.., true) => format!("{name} {was} damaged"),
                (_, lost, false) => format!("{name} lost {}", english::count(lost, "man", "men")),
            },
            Step::Thrown { vehicle, .. } => format!("{name} {was} thrown off {}", self.name(vehicle)),
        }
    }

    /// Fire goes without saying only where it was the step before.
    fn because(&self, prompt: Prompt, before: &[Step]) -> String {
        let last_firer = before.last().and_then(Step::as_shot).map(|shot| &shot.firer.id);
        match prompt {
            Prompt::Fire(firer) if last_firer != Some(&firer.id) => format!(", under fire from {},", self.name(firer)),
            Prompt::Friend(friend) => format!(", seeing {} give way,", self.name(friend)),
            Prompt::Move(enemy) => format!(", seeing {} move,", self.name(enemy)),
            Prompt::Retreat(enemy) => format!(", seeing {} go,", self.name(enemy)),
            Prompt::Exhaustion { .. } => ", exhausted,".to_owned(),
            _ => String::new(),
        }
    }

    /// The target goes without saying where it has only just fired on the firer.
    fn aim(&self, shot: &Shot, before: &[Step]) -> String {
        let is_at_firer = |last: &Shot| last.firer.id == shot.target.id && last.target.id == shot.firer.id;
        let is_duel = before.last().and_then(Step::as_shot).is_some_and(is_at_firer);
        let target = self.name(shot.target);
        match (shot.prompt, own_last(shot, before).is_some(), is_duel) {
            (Prompt::Order, ..) => {
                let range = shot.range.map(|range| format!(" at {}", english::count(range, "inch", "inches")));
                format!("fired on {target}{}", range.unwrap_or_default())
            }
            (_, true, true) => "fired again".to_owned(),
            (_, true, false) => format!("fired on {target} again"),
            (Prompt::Fire(_), _, true) => "fired back".to_owned(),
            (Prompt::Fire(_), ..) if !before.is_empty() => format!("fired back at {target}"),
            (Prompt::Retreat(_), ..) if !before.is_empty() => format!("sent a shot after {target}"),
            _ => format!("fired on {target}"),
        }
    }

    fn effect(&self, shot: &Shot, before: &[Step]) -> String {
        let own_last = own_last(shot, before).map(|own| own.effect);
        let last = before.last().and_then(Step::as_shot).map(|last| last.effect);
        match shot.effect {
            Effect::OutOfRange => " from out of range".to_owned(),
            Effect::Miss if own_last.is_none() && last == Some(Effect::Miss) => " and missed too".to_owned(),
            Effect::Miss => " and missed".to_owned(),
            Effect::Hits(hits) => {
                let at_last = if own_last == Some(Effect::Miss) { ", and this time" } else { " and" };
                format!("{at_last} scored {}", english::count(hits, "hit", "hits"))
            }
        }
    }

    fn fruitless_volley(&self, shots: &[&Shot]) -> String {
        let firers = list(shots.iter().map(|shot| self.name(shot.firer)), "and");
        let (all, target) = (if shots.len() == 2 { "both" } else { "all" }, self.name(shots[0].target));
        match shots[0].effect {
            Effect::OutOfRange => format!("{firers} {all} fired on {target} from out of range"),
            _ => format!("{firers} {all} missed {target}"),
        }
    }

    /// The close of a chain that has been told whole.
    fn reckoning(&self) -> Option<String> {
        let shots = Some(self.chain.shots().count()).filter(|shots| *shots > SHORT)?;
        let is_ordered = self.chain.shots().any(|shot| matches!(shot.prompt, Prompt::Order));
        let ordered = if is_ordered { "only the first" } else { "none" };
        Some(format!("that ended an exchange of {} shots, {ordered} of them ordered", english::number(shots as i64)))
    }

    /// The close of one that has not.
    fn summary(&self) -> Option<String> {
        let shots = Some(self.chain.shots().count()).filter(|shots| *shots > 1)?;
        let mut hit: Vec<&Role> = Vec::new();
        for shot in self.chain.shots().filter(|shot| matches!(shot.effect, Effect::Hits(_))) {
            if hit.iter().all(|known| known.id != shot.target.id) {
                hit.push(shot.target);
            }
        }
        let shots = english::number(shots as i64);
        let names = list(hit.iter().map(|unit| self.name(unit)), "and");
        Some(match (hit.len(), self.chain.passage % 2) {
            (0, _) => format!("the exchange ran to {shots} shots in all, and none of them hit"),
            (_, 0) => format!("the exchange ran to {shots} shots in all, with hits on {names}"),
            _ => format!("by the time the firing died down, {shots} shots had been fired, and {names} had been hit"),
        })
    }

    fn distance(&self, mover: &Role, inches: i64) -> String {
        let far = english::count(inches, "inch", "inches");
        if self.chain.has_moved_this_turn(mover) { format!("another {}", english::bare(&far)) } else { far }
    }

    fn firer(&self, shot: &Shot) -> String {
        if shot.is_from_hiding { self.newcomer(shot.firer) } else { self.name(shot.firer) }
    }

    /// "a Lynx, hidden until then at the farmhouse,"
    fn newcomer(&self, unit: &Role) -> String {
        let name = self.chain.chronicle.cast.get(&unit.id).map(indefinite);
        format!("{}, hidden until then{},", name.unwrap_or_default(), self.near(unit))
    }

    fn near(&self, unit: &Role) -> String {
        let place = unit.unit.as_ref().and_then(|unit| unit.place.as_ref());
        let near = place.and_then(|place| self.chain.chronicle.whereabouts(place));
        near.map(|near| format!(" {near}")).unwrap_or_default()
    }

    fn name(&self, unit: &Role) -> String {
        self.chain.chronicle.cast.place_of(&unit.id).map(marks::name).unwrap_or_default()
    }

    fn form(&self, unit: &Role, like: &str) -> &'static str {
        let pronoun = self.chain.chronicle.cast.get(&unit.id).map_or(Pronoun::It, |name| name.pronoun);
        pronoun.form(like).unwrap_or_default()
    }
}

/// This firer's last shot at the same target.
fn own_last<'a>(shot: &Shot, before: &'a [Step]) -> Option<&'a Shot<'a>> {
    let mut shots = before.iter().filter_map(Step::as_shot);
    shots.rfind(|own| own.firer.id == shot.firer.id && own.target.id == shot.target.id)
}

/// The shots at the head of these steps that different units wasted, in the same way, on one target.
fn volley<'a>(steps: &'a [Step]) -> Vec<&'a Shot<'a>> {
    let mut shots: Vec<&Shot> = Vec::new();
    for shot in steps.iter().map_while(Step::as_shot) {
        let is_alike = |other: &&Shot| {
            other.target.id == shot.target.id && other.effect == shot.effect && other.firer.id != shot.firer.id
        };
        if shot.is_from_hiding || matches!(shot.effect, Effect::Hits(_)) || !shots.iter().all(is_alike) {
            break;
        }
        shots.push(shot);
    }
    shots
}
