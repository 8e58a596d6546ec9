//! The units and counters at one moment of the replay, with what has just changed.

use super::{icon, label};
use crate::collections::{HashMap, HashSet};
use crate::event::Event;
use crate::report::map::{Livery, is_marker, livery_of, side_class, side_symbol, was_a_bluff};
use crate::report::xml::escaped;
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, capitalised};

const MOST_UNITS: usize = 200;

/// The stats and tracks that change in play. The rest are the rules' business, and are not shown.
#[derive(Default)]
pub(super) struct Lively {
    stats: HashSet<Id>,
    tracks: HashSet<Id>,
}

impl Lively {
    pub fn note(&mut self, event: &Event) {
        match event {
            Event::StatChanged { stat, .. } => _ = self.stats.insert(stat.clone()),
            Event::TrackChanged { track, from, to, .. } if from != to => _ = self.tracks.insert(track.clone()),
            _ => {}
        }
    }
}

/// The most that each stat of each unit has been, on one line of play.
#[derive(Clone, Default)]
pub(super) struct Peaks(HashMap<(Id, Id), i64>);

impl Peaks {
    pub fn note(&mut self, event: &Event) {
        if let Event::StatChanged { unit, stat, from, .. } = event {
            let peak = self.0.entry((unit.clone(), stat.clone())).or_default();
            *peak = (*peak).max(*from);
        }
    }
}

pub(super) struct Roster<'a> {
    pub before: &'a State,
    pub state: &'a State,
    pub lively: &'a Lively,
    pub peaks: &'a Peaks,
}

impl Roster<'_> {
    /// The rows of a table, side by side, and the face-down markers as one row.
    pub fn rows(&self) -> Vec<String> {
        let state = self.state;
        let mut units: Vec<&Unit> = state.units.iter().filter(|unit| !was_a_bluff(unit)).take(MOST_UNITS).collect();
        units.sort_by_key(|unit| livery_of(state, unit).map_or(usize::MAX, |livery| livery.place));
        let mut rows = Vec::new();
        for force in units.chunk_by(|a, b| a.side == b.side) {
            let side = livery_of(state, force[0]);
            let name = force[0].side.as_ref().map_or("Units".to_owned(), |side| match state.players.get(side) {
                Some(player) => escaped(&format!("{} ({player})", state.name_of(side))),
                None => escaped(state.name_of(side)),
            });
            let measure = force.iter().find_map(|unit| state.strength_stat(unit));
            let is_common =
                |stat: &&Id| force.iter().filter_map(|unit| state.strength_stat(unit)).all(|own| own == *stat);
            let (icon, measure) =
                (icon(&side_symbol(side)), measure.filter(is_common).map_or(String::new(), |stat| label(stat)));
            rows.push(format!(r#"<tr class="side"><th>{icon}{name}</th><td colspan="2">{measure}</td></tr>"#));
            rows.extend(force.iter().filter(|unit| !is_marker(unit)).map(|unit| self.row(unit, side)));
            let markers = force.iter().filter(|unit| is_marker(unit)).count();
            rows.extend(
                (markers > 0).then(|| format!("<tr><th>Face-down markers</th><td>{markers}</td><td></td></tr>")),
            );
        }
        rows
    }

    fn row(&self, unit: &Unit, side: Option<Livery>) -> String {
        let (old, strength) = (self.before.unit(&unit.id), self.state.strength_stat(unit));
        let was = |stat: &str| old.and_then(|old| old.stats.get(stat)).copied();
        let bar = strength.map(|stat| {
            let now = unit.stat(stat);
            let full = self.peaks.0.get(&(unit.id.clone(), stat.clone())).map_or(now, |peak| now.max(*peak));
            let share = if unit.in_play() { 100.0 * now.max(0) as f64 / full.max(1) as f64 } else { 0.0 };
            let (class, figure) = (side_class(side), figure(now, was(stat)));
            format!(r#"<span class="bar {class}"><i style="width:{share:.0}%"></i></span>{figure}"#)
        });
        let is_shown = |(stat, value): &(&Id, &i64)| {
            Some(*stat) != strength
                && self.lively.stats.contains(*stat)
                && (**value != 0 || was(stat).is_some_and(|was| was != 0))
        };
        let stat = |(stat, value): (&Id, &i64)| format!("<span>{} {}</span> ", label(stat), figure(*value, was(stat)));
        let tag = |tag: &Id| format!(r#"<span class="tag">{}</span> "#, escaped(&tag.replace('_', " ")));
        let (class, rest): (_, String) = match &unit.fate {
            Some(fate) => (r#" class="gone""#, tag(fate)),
            None => ("", unit.stats.iter().filter(is_shown).map(stat).chain(unit.tags.iter().map(tag)).collect()),
        };
        let (id, name) = (escaped(&unit.id), escaped(&unit.name));
        format!(
            r#"<tr{class} data-unit="{id}"><th>{name}</th><td>{}</td><td>{rest}</td></tr>"#,
            bar.unwrap_or_default()
        )
    }

    /// The scores, who holds what, and the tracks.
    pub fn tracks(&self) -> String {
        let scores = self.state.scoreboard().map(|(side, score)| {
            format!("<li>Score ({}) {}</li>", escaped(&side.name), figure(score, Some(self.before.score(&side.id))))
        });
        let held = self.state.held.iter().map(|(ground, side)| {
            let holder = side.as_ref().map_or("nobody", |side| self.state.name_of(side));
            format!("<li>{}: <b>{}</b></li>", escaped(&capitalised(ground)), escaped(holder))
        });
        let lively = self.state.tracks.iter().filter(|(track, _)| self.lively.tracks.contains(*track));
        let item = |(track, value): (&Id, &i64)| {
            let name = match track.split_once('.').filter(|(side, _)| self.state.side(side).is_some()) {
                Some((side, own)) => format!("{} ({})", label(own), escaped(self.state.name_of(side))),
                None => label(track),
            };
            format!("<li>{name} {}</li>", figure(*value, self.before.tracks.get(track).copied()))
        };
        scores.chain(held).chain(lively.map(item)).collect()
    }
}

fn figure(now: i64, was: Option<i64>) -> String {
    match was.map(|was| i128::from(now) - i128::from(was)).filter(|change| *change != 0) {
        Some(change) => format!("<b>{now}</b><mark>{}{}</mark>", if change < 0 { '−' } else { '+' }, change.abs()),
        None => format!("<b>{now}</b>"),
    }
}
