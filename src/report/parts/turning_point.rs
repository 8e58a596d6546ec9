//! The turning point of a game that can play itself, and the chart of its chances.

use minijinja::Value;

use super::{Extras, Told, Writer};
use crate::analysis::{Cause, Estimate, Swings, TurningPoint};
use crate::journal::Number;
use crate::report::chronicle::{Cast, Moment, Origin, Role};
use crate::report::claim::Statement;
use crate::report::story::Narrator;
use crate::report::{Block, Chance, english, marks, view};
use crate::text::Id;

/// The game turned only if the winner's chance rose by so much, from no higher than this.
const LEAST_TURN: f64 = 0.15;
const STILL_OPEN: f64 = 0.7;

impl Writer<'_> {
    /// The greatest confirmed swing toward the winner, or else the greatest of all; and a footnote on the method.
    pub(super) fn greatest_swing(&mut self, swings: &Swings) -> Option<(Told, Block)> {
        let (chronicle, plot) = (self.chronicle, self.plot);
        let result = chronicle.end.result.as_ref().filter(|result| result.winner.is_some());
        let has_won = result.map(|result| result.is_won_by(&swings.side));
        let is_decisive = |point: &TurningPoint| has_won == Some(point.rise() > 0.0);
        let mut points: Vec<&TurningPoint> = swings.turning_points.iter().collect();
        points.sort_by_key(|point| !is_decisive(point));
        points.into_iter().find_map(|point| {
            let passage = chronicle.passage_at(point.entry)?;
            let mut extras = self.about_entry(point.entry)?;
            extras.extend([
                ("side", plot.game.party(&swings.side)),
                ("before", percent(point.before).into()),
                ("after", percent(point.after).into()),
                ("games", point.games.into()),
                ("by_luck", (point.cause == Cause::Luck).into()),
                ("decisive", is_decisive(point).into()),
            ]);
            let view = plot.game.view_with(extras.into_iter().map(|(name, value)| (name.into(), value)).collect());
            let swing = self.swing_in_words(point, is_decisive(point), &view);
            let swing = self.phrased_or("@swing", &view, &chronicle.cast, swing)?;
            let odds = self.phrased_or("@odds", &view, &chronicle.cast, self.odds_in_words(point, &swings.side));
            let text = [swing].into_iter().chain(odds).collect::<Vec<_>>().join(" ");
            Some(((text, chronicle.passages[passage].entries.clone()), method(point, swings.looked_at)))
        })
    }

    /// What the phrases say on a slot, or else these words, unless the phrases ask for silence.
    pub(super) fn phrased_or(
        &mut self,
        slot: &str,
        view: &Value,
        cast: &Cast,
        words: Option<String>,
    ) -> Option<String> {
        let phrased = self.voice.slot(slot, view, cast);
        phrased.or_else(|| {
            self.voice.state(Statement::new(words.filter(|_| !self.voice.book.silences(slot, view))?, []), cast, true)
        })
    }

    /// "turn three". None before the first.
    pub(super) fn turn_in_words(&self, turn: u32) -> Option<String> {
        (turn > 0).then(|| self.chronicle.turn_in_words(turn))
    }

    /// None if there is no telling the reader what happened.
    fn swing_in_words(&self, point: &TurningPoint, is_decisive: bool, view: &Value) -> Option<String> {
        let chance_before = if point.rise() > 0.0 { point.before.value } else { 1.0 - point.before.value };
        let has_turned = is_decisive && point.rise().abs() >= LEAST_TURN && chance_before <= STILL_OPEN;
        let opening = if has_turned { "The turning point came" } else { "The odds shifted" };
        let when = self.turn_in_words(point.turn).map(|turn| format!(" in {turn}")).unwrap_or_default();
        let known = |name| view.get_attr(name).ok().filter(Value::is_true);
        let what = known("gist").map(|gist| format!("when {gist}")).or_else(|| {
            let roll =
                known("roll").and_then(|roll| Some(english::with_article(roll.get_attr("name").ok()?.as_str()?)));
            let whose = known("whose").map(|whose| format!(" for {whose}")).unwrap_or_default();
            match (roll, known("sequel")) {
                (Some(roll), Some(sequel)) => Some(format!("with {roll}{whose}, just before {sequel}")),
                (Some(roll), None) => Some(format!("with {roll}{whose}")),
                (None, sequel) => Some(format!("just before {}", sequel?)),
            }
        })?;
        Some(format!("{opening}{when}, {what}."))
    }

    /// It names the roll, and calls it neither good luck nor bad: a setback may well raise a side's chances.
    fn odds_in_words(&self, point: &TurningPoint, side: &Id) -> Option<String> {
        let chronicle = self.chronicle;
        let roll = chronicle.rolls.iter().find(|(entry, ..)| *entry == point.entry).map(|(.., roll)| roll);
        let cause = match (point.cause, roll) {
            (Cause::Decision, _) => "That decision".to_owned(),
            (Cause::Luck, Some(roll)) => format!("That {}", chronicle.roll_name(roll)),
            (Cause::Luck, None) => "That turn of the cards".to_owned(),
        };
        let (whose, has_risen) = (marks::possessive(&marks::name(chronicle.cast.place_of(side)?)), point.rise() > 0.0);
        let [before, after] = [point.before, point.after].map(chance_in_words);
        Some(if point.after.low == point.after.high {
            format!("{cause} settled the game: until then, {whose} chance of winning had been {before}.")
        } else {
            format!(
                "{cause} {} {whose} chance of winning from {before} to {after}.",
                if has_risen { "raised" } else { "cut" }
            )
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
        let next = chronicle.moments.partition_point(|moment| moment.entry <= entry);
        let sequel = next..chronicle.passages[passage].moments.end;
        // What merely came next, such as a sighting after a climb, is not what the roll was for.
        let first_beat = moments.iter().copied().find(|index| chronicle.moments[*index].origin != Origin::Plain);
        moments.retain(|index| {
            let is_its_doing = chronicle.moments[*index].roles().any(Role::is_affected);
            roll.is_none() || is_its_doing || first_beat.is_none_or(|first| *index <= first)
        });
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

fn percent(chance: Estimate) -> i64 {
    (chance.value * 100.0).round() as i64
}

/// No number of games shows that something is sure.
fn chance_in_words(chance: Estimate) -> String {
    match percent(chance) {
        0 => "next to nothing".to_owned(),
        100 => "a near certainty".to_owned(),
        percent => format!("{percent}%"),
    }
}

fn method(point: &TurningPoint, looked_at: usize) -> Block {
    let reach = |chance: Estimate| (chance.value - chance.low).max(chance.high - chance.value);
    let error = english::count((reach(point.before).max(reach(point.after)) * 100.0).ceil() as i64, "point", "points");
    let after = if point.after.low == point.after.high { "" } else { ", and as many from just after" };
    Block::Footnote(format!(
        "The chances are those of wardiary playing both sides, and are good to about {error}. A search of {looked_at} \
         moments found this one, and fresh games confirmed it: {} played out from just before it{after}.",
        point.games
    ))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Roller;
    use crate::play::testing::TestGame;
    use crate::report::story::Voice;
    use crate::report::{Report, UNWATCHED, parts, writing};

    #[test]
    fn a_roll_to_climb_is_not_told_as_the_sighting_that_followed_it() {
        let (request, mut climbs) = (Report::new(), 0);
        for seed in 71..75 {
            let game = TestGame::seeded("homeguard", "", &seed.to_string(), Roller::Auto).after("auto");
            let book = writing::phrasebook(&game.state().rules, None).unwrap();
            let (plot, _) = parts::plot(&game.session, &request, &book).unwrap();
            let (chronicle, voice) = (plot.chronicle(), Voice::new(&book, ""));
            let mut writer = Writer {
                session: &game.session,
                request: &request,
                plot: &plot,
                chronicle,
                voice,
                progress: UNWATCHED,
            };
            for (entry, ..) in chronicle.rolls.iter().filter(|(.., roll)| roll.key == "obstacle") {
                if chronicle.moments.iter().any(|own| own.entry == *entry && own.what == "sighted") {
                    let extras = writer.about_entry(*entry).unwrap();
                    let gist = extras.iter().find(|(name, _)| *name == "gist").unwrap().1.to_string();
                    assert!(gist.contains("got over"), "{gist}");
                    climbs += 1;
                }
            }
        }
        assert!(climbs > 0);
    }
}
