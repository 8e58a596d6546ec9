//! Weighs the moments, cuts them into scenes and picks what to tell.

use std::ops::Range;
use std::sync::Arc;

use super::Chapter;
use crate::collections::HashMap;
use crate::report::chronicle::{Chronicle, DECIDED, HELD, Moment, Origin, REMOVED, Role};
use crate::report::phrases::{BeatRule, Phrasebook};
use crate::report::plan::Plan;
use crate::report::view::Group;
use crate::rules::Value;
use crate::text::Id;

/// How many passages make a scene in a game that was logged without turns.
const TURNLESS_SCENE: usize = 10;
/// What the loss of a unit's whole strength weighs.
const WHOLE_STRENGTH: i64 = 10;
/// A unit of fewer men is weighed as if it had this many, so that a sniper does not count for as much as a tank.
const HANDFUL: i64 = 5;
/// Fire that weighs no more than this is not told in a scene with `CROWD` heavier passages.
const GRAZE: u64 = 2;
const CROWD: usize = 3;
/// The most words in a sentence that may be routine.
const LONGEST_ROUTINE: usize = 7;
const HEAVIEST_EFFECT: u64 = 12;

pub(in crate::report) struct Plot {
    pub game: Arc<Group>,
    /// Of each moment.
    pub weights: Vec<u64>,
    /// Whether each passage opens a scene.
    pub opens: Vec<bool>,
    /// The passage that opens the weightiest scene.
    pub heaviest_scene: usize,
    pub chapters: Vec<Chapter>,
    pub plan: Plan,
}

impl Plot {
    pub fn new(chronicle: Chronicle, book: &Phrasebook) -> Self {
        let game = Group::game(Arc::new(chronicle));
        let chronicle = game.chronicle().clone();
        let (mut weights, mut opens) = (Vec::new(), vec![false; chronicle.passages.len()]);
        for (index, moment) in chronicle.moments.iter().enumerate() {
            let (names, view) = (moment.names(), game.part([index]).view());
            let holds = |rule: &&BeatRule| book.holds(rule.when.as_ref(), &view);
            let rules = book.beat_rules(&names);
            let own = rules.clone().filter(|rule| rule.weight.is_some()).find(holds).and_then(|rule| rule.weight);
            let own = own.map_or(u64::from(moment.origin == Origin::Happened), u64::from);
            // The player took the trouble to say it.
            let own = own.max(u64::from(moment.line.is_some()));
            weights.push(own + moment.roles().map(|role| effect_weight(role, moment, &chronicle)).sum::<u64>());
            opens[moment.passage] |=
                rules.filter(|rule| rule.opens.is_some()).find(holds).is_some_and(|rule| rule.opens == Some(true));
        }
        if !opens.contains(&true) {
            opens.iter_mut().step_by(TURNLESS_SCENE).for_each(|opens| *opens = true);
        }
        let plan = Plan::new(&chronicle, &weights);
        let mut plot = Self { game, weights, opens, heaviest_scene: 0, chapters: Vec::new(), plan };
        let weight = |scene: &Range<usize>| scene.clone().map(|passage| plot.weight_of(passage)).sum::<u64>();
        plot.heaviest_scene = plot.scenes(0..plot.opens.len()).max_by_key(weight).map_or(0, |scene| scene.start);
        plot.divide();
        plot
    }

    pub fn chronicle(&self) -> &Chronicle {
        self.game.chronicle()
    }

    pub fn moments_of(&self, passages: Range<usize>) -> Range<usize> {
        let passages = &self.chronicle().passages[passages];
        passages.first().zip(passages.last()).map_or(0..0, |(first, last)| first.moments.start..last.moments.end)
    }

    pub fn weight_of(&self, passage: usize) -> u64 {
        self.weights[self.chronicle().passages[passage].moments.clone()].iter().sum()
    }

    pub fn scenes(&self, mut passages: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let first = passages.next()?;
            passages.start = passages.clone().find(|passage| self.opens[*passage]).unwrap_or(passages.end);
            Some(first..passages.start)
        })
    }

    /// Whether so much happens in a scene that its small change would only be in the way.
    pub fn is_crowded(&self, scene: Range<usize>) -> bool {
        scene.filter(|passage| self.weight_of(*passage) > GRAZE).count() >= CROWD
    }

    /// The shots in a scene that took a little strength, from a unit that nothing else there hurt.
    fn grazes(&self, scene: Range<usize>) -> impl Iterator<Item = usize> {
        let chronicle = self.chronicle();
        let moments = &chronicle.moments[self.moments_of(scene)];
        let mut wounds: HashMap<&Id, usize> = HashMap::default();
        for role in moments.iter().flat_map(Moment::roles).filter(|role| role.lost > 0 || !role.gained.is_empty()) {
            *wounds.entry(&role.id).or_default() += 1;
        }
        let is_graze = move |shot: &&Moment| {
            let is_lone =
                |target: &Role| target.lost > 0 && target.gained.is_empty() && wounds.get(&target.id) == Some(&1);
            chronicle.is_refereed
                && shot.kind == "fire"
                && !shot.is_first_blood
                && shot.target.as_ref().is_some_and(is_lone)
        };
        moments.iter().filter(is_graze).map(|shot| shot.passage).filter(|passage| self.weight_of(*passage) <= GRAZE)
    }

    /// Whether a passage is a short sentence of a move or a miss, by a minor unit that does no more that turn.
    fn is_routine(&self, passage: usize) -> bool {
        let chronicle = self.chronicle();
        let moments = self.moments_of(passage..passage + 1);
        let [deed] = &chronicle.moments[moments.clone()] else { return false };
        let is_short = deed.line.is_some_and(|line| chronicle.lines[line].text.split(' ').count() <= LONGEST_ROUTINE);
        let Some(actor) = deed.actor.as_ref().filter(|actor| !self.plan.followed.contains(&actor.id)) else {
            return false;
        };
        let career = chronicle.careers.get(&actor.id).map_or(&[][..], Vec::as_slice);
        let place = career.partition_point(|index| *index < moments.start);
        let is_in_turn = |index: &usize| chronicle.moments[*index].turn == deed.turn;
        let is_alone =
            !career[..place].last().is_some_and(is_in_turn) && !career.get(place + 1).is_some_and(is_in_turn);
        let text = deed.line.map(|line| chronicle.lines[line].text.to_lowercase()).unwrap_or_default();
        let is_for_ground = chronicle.end.held.iter().any(|(ground, _)| text.contains(&ground.to_lowercase()));
        let is_idle = (deed.is_miss() || deed.kind == "move") && !deed.roles().any(Role::is_affected);
        // Where everybody went at the start, and what they did at the end, are part of the story.
        is_short && is_idle && is_alone && !is_for_ground && deed.turn > 1 && deed.turn < chronicle.end.turn
    }

    /// The heaviest first, and among equals the earliest.
    pub fn by_weight(&self, moments: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut moments: Vec<usize> = moments.into_iter().collect();
        moments.sort_by_key(|index| std::cmp::Reverse(self.weights[*index]));
        moments
    }

    /// Marks the heaviest of these passages, until `budget` weighty moments have been taken.
    pub fn pick(&self, passages: impl Iterator<Item = usize>, budget: usize, picked: &mut [bool]) {
        let mut ranked: Vec<usize> = passages.filter(|passage| self.weight_of(*passage) > 0).collect();
        ranked.sort_by_cached_key(|passage| std::cmp::Reverse(self.weight_of(*passage)));
        let mut spent = 0;
        for passage in ranked {
            if spent >= budget {
                break;
            }
            picked[passage] = true;
            spent += self.weights[self.moments_of(passage..passage + 1)].iter().filter(|weight| **weight > 0).count();
        }
    }

    /// Which passages a full report tells: the heaviest, and all that the player would miss.
    pub fn selection(&self) -> Vec<bool> {
        let chronicle = self.chronicle();
        let (budget, mut picked) = (chronicle.vocabulary.budget(), vec![false; chronicle.passages.len()]);
        self.pick(0..picked.len(), budget, &mut picked);
        for scene in self.scenes(0..picked.len()).filter(|scene| self.is_crowded(scene.clone())) {
            self.grazes(scene).for_each(|passage| picked[passage] = false);
        }
        for chapter in &self.chapters {
            self.pick(chapter.passages.clone(), if chapter.highlighted { budget } else { 3 }, &mut picked);
        }
        for moment in &chronicle.moments {
            let changes_hands = moment.is(HELD) && moment.facts.get("kept") == Some(&Value::Flag(false));
            picked[moment.passage] |=
                changes_hands || moment.is(REMOVED) || moment.is(DECIDED) || moment.facts.get("remark").is_some();
        }
        for scene in self.scenes(0..picked.len()).filter(|scene| self.is_crowded(scene.clone())) {
            scene.filter(|passage| self.is_routine(*passage)).for_each(|passage| picked[passage] = false);
        }
        for index in self.plan.set_piece.clone().into_iter().flatten() {
            picked[chronicle.moments[index].passage] = true;
        }
        for passage in chronicle.asides.iter().filter_map(|aside| chronicle.passage_at(aside.entry)) {
            picked[passage] |= self.weight_of(passage) > 0;
        }
        picked
    }
}

fn effect_weight(role: &Role, moment: &Moment, chronicle: &Chronicle) -> u64 {
    let vocabulary = &chronicle.vocabulary;
    let condition =
        |name: &str, usual| u64::from(vocabulary.conditions.get(name).and_then(|own| own.weight).unwrap_or(usual));
    let account = chronicle.accounts.get(&role.id);
    if moment.is(REMOVED) {
        // A unit that has no strength to lose goes all at once.
        let is_whole = account.is_some_and(|own| own.strength.is_none())
            && role.fate.as_ref().is_some_and(|fate| !vocabulary.is_benign(fate));
        return role.fate.as_ref().map_or(0, |fate| condition(fate, 8))
            + u64::from(is_whole) * WHOLE_STRENGTH.unsigned_abs();
    }
    let least = if account.is_some_and(|own| own.strength.as_deref() == Some("men")) { HANDFUL } else { 1 };
    let start = account.and_then(|account| account.start()).unwrap_or(WHOLE_STRENGTH).max(least);
    let losses = if role.lost > 0 { 1 + role.lost.min(start).saturating_mul(WHOLE_STRENGTH) / start } else { 0 };
    let stats = role.changes.iter().map(|(stat, by)| match vocabulary.stats.get(stat).and_then(|own| own.weight) {
        Some(weight) => by.unsigned_abs().min(HEAVIEST_EFFECT) * u64::from(weight),
        None => u64::from(role.harm.get(stat).is_some()),
    });
    let tags: u64 = role.gained.iter().map(|tag| condition(tag, 2)).sum();
    let relief = u64::from(role.recovered > 0 || role.shed.iter().any(|tag| condition(tag, 2) > 2));
    losses.unsigned_abs() + stats.sum::<u64>().min(HEAVIEST_EFFECT) + tags + relief
}
