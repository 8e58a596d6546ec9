//! The turning point of a game that can play itself, and the chart of its chances.

use minijinja::Value;

use super::{Extras, Told, Writer};
use crate::analysis::{Cause, Swings, TurningPoint};
use crate::journal::Number;
use crate::report::chronicle::{Moment, Origin};
use crate::report::story::Narrator;
use crate::report::{Block, Chance, view};

impl Writer<'_> {
    /// The greatest swing toward the winner, or else the greatest of all.
    pub(super) fn greatest_swing(&mut self, swings: &Swings) -> Option<Told> {
        let (chronicle, plot) = (self.chronicle, self.plot);
        let result = chronicle.end.result.as_ref().filter(|result| result.winner.is_some());
        let has_won = result.map(|result| result.is_won_by(&swings.side));
        let rises = |point: &TurningPoint| point.after.value > point.before.value;
        let mut points: Vec<&TurningPoint> = swings.turning_points.iter().collect();
        points.sort_by_key(|point| has_won == Some(!rises(point)));
        points.into_iter().find_map(|point| {
            let passage = chronicle.passage_at(point.entry)?;
            let mut extras = self.about_entry(point.entry)?;
            let percent = |chance: f64| Value::from((chance * 100.0).round() as i64);
            let is_decisive = has_won == Some(rises(point));
            extras.extend([
                ("side", plot.game.party(&swings.side)),
                ("before", percent(point.before.value)),
                ("after", percent(point.after.value)),
                ("games", point.games.into()),
                ("by_luck", (point.cause == Cause::Luck).into()),
                ("decisive", is_decisive.into()),
            ]);
            let sentences = ["@swing", "@odds"].map(|slot| self.say(slot, &extras));
            let text = sentences.into_iter().collect::<Option<Vec<_>>>()?.join(" ");
            Some((text, chronicle.passages[passage].entries.clone()))
        })
    }

    /// The moments that an entry made, and the action that its roll was for.
    pub(super) fn moments_of_entry(&self, entry: Number) -> Vec<usize> {
        let moments = &self.chronicle.moments;
        let [from, to] = [entry, entry.saturating_add(1)].map(|n| moments.partition_point(|moment| moment.entry < n));
        let actor = |index: usize| moments[index].actor.as_ref().map(|role| &role.id);
        // Some games record an action before its roll, and some after.
        let is_sequel = |index| from == to || (moments[from].origin != Origin::Acted && actor(from) == actor(index));
        let is_open = |index: &usize| {
            let is_own = self.chronicle.passage_at(entry) == Some(moments[*index].passage);
            moments[*index].origin == Origin::Acted && is_own && is_sequel(*index)
        };
        from.checked_sub(1).filter(is_open).into_iter().chain(from..to).collect()
    }

    /// The `moment` of an entry, its `roll`, and the `gist` of what came of it.
    pub(super) fn about_entry(&mut self, entry: Number) -> Option<Extras> {
        let (chronicle, plot) = (self.chronicle, self.plot);
        let passage = chronicle.passage_at(entry)?;
        let roll =
            chronicle.rolls.get(chronicle.rolls.partition_point(|(n, ..)| *n < entry)).filter(|(n, ..)| *n == entry);
        let mut moments = self.moments_of_entry(entry);
        if moments.is_empty() && roll.is_some() {
            // Where two rolls settle one thing, the first makes no moment.
            let next = chronicle.moments.partition_point(|moment| moment.entry <= entry);
            let is_outcome = |own: &Moment| own.entry == entry + 1 && own.origin == Origin::Happened;
            moments.extend(chronicle.moments.get(next).is_some_and(is_outcome).then_some(next));
        }
        let own = moments.first().copied().unwrap_or(chronicle.passages[passage].moments.start);
        // Where the entry has no story of its own, it is known by what the rest of its command brought about.
        let sequel = own..chronicle.passages[passage].moments.end;
        let gist = Narrator::gist(plot, &mut self.voice, moments);
        let (is_own, gist) = (gist.is_some(), gist.or_else(|| Narrator::gist(plot, &mut self.voice, sequel)));
        (!plot.is_omitted(own)).then(|| {
            vec![
                ("moment", plot.game.part([own]).view()),
                (if is_own { "gist" } else { "sequel" }, gist.map(|(gist, _)| gist).into()),
                ("roll", roll.map(|(.., roll)| view::roll(chronicle, roll)).into()),
                ("whose", roll.and_then(|(.., roll)| roll.actor.as_ref()).map(|actor| plot.game.party(actor)).into()),
            ]
        })
    }
}

pub(super) fn chart(swings: &Swings) -> Block {
    let chance = |entry, turn, value, is_turning_point| Chance {
        entry,
        turn,
        wins: vec![(swings.side.clone(), value)],
        is_turning_point,
    };
    let turning = swings.turning_points.iter().map(|point| chance(point.entry, point.turn, point.after.value, true));
    let mut chances: Vec<Chance> =
        turning.chain(swings.chances.iter().map(|own| chance(own.entry, own.turn, own.chance.value, false))).collect();
    chances.sort_by_key(|chance| chance.entry);
    chances.dedup_by_key(|chance| chance.entry);
    Block::Chances(chances)
}
