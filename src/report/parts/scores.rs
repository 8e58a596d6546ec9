//! Points and ground, turn by turn: a chart and a table of the score, and tables of who held what.

use super::Writer;
use super::forces::BLANK;
use crate::error::Result;
use crate::event::Event;
use crate::report::chronicle::{Award, add};
use crate::report::{Block, Figure, RunningScore, Table};
use crate::rules::Pairs;
use crate::text::{Id, capitalised, list, with_full_stop};

/// More columns than this do not fit a forum or a phone.
const GROUNDS_IN_A_TABLE: usize = 4;
/// In a longer game, the chart has points only where the score moves.
const MOST_TURNS_PLOTTED: u32 = 25;

/// A turn in which somebody scored.
struct Scoring<'a> {
    turn: u32,
    awards: &'a [Award],
    /// Each side's score at the end of it, in the order of the sides.
    totals: Vec<i64>,
}

/// A piece of ground, and its holder at the end of each turn in which it changed hands.
type Tenure = (Id, Vec<(u32, Option<Id>)>);

impl<'a> Writer<'a> {
    /// A table that would only repeat the headings, the story or the result is left out.
    pub(super) fn points_and_ground(&self) -> Result<Vec<Block>> {
        let scorings = self.scorings();
        // The story does not tell what was settled before play began.
        let is_news = |turn: u32| turn == 0 || !self.needs_no_recap();
        let score_table = self.score_table(&scorings).filter(|_| scorings.first().is_some_and(|own| is_news(own.turn)));
        let mut tenures = self.tenures()?;
        if !tenures.iter().any(|(_, holders)| is_news(holders[0].0)) {
            tenures.clear();
        }
        let grounds = tenures.chunks(GROUNDS_IN_A_TABLE).map(|some| self.ground_table(some)).collect::<Vec<_>>();
        let has_changed = grounds.iter().any(|table| table.rows.len() > 1);
        let tables = score_table.into_iter().chain(grounds.into_iter().filter(|_| has_changed));
        Ok(self.score_chart(&scorings).into_iter().chain(tables.map(Block::Table)).collect())
    }

    fn scorings(&self) -> Vec<Scoring<'a>> {
        let (sides, mut scores) = (&self.chronicle.end.sides, Pairs::default());
        let scoring = |awards: &'a [Award]| {
            awards.iter().for_each(|award| add(&mut scores, &award.side, award.points));
            let totals = sides.iter().map(|side| scores.get(&side.id).copied().unwrap_or_default()).collect();
            Scoring { turn: awards[0].turn, awards, totals }
        };
        self.chronicle.awards.chunk_by(|a, b| a.turn == b.turn).map(scoring).collect()
    }

    fn turn_name(&self, turn: u32) -> String {
        if turn == 0 { self.label("start") } else { turn.to_string() }
    }

    fn score_table(&self, scorings: &[Scoring]) -> Option<Table> {
        let (state, cast) = (&self.chronicle.end, &self.chronicle.cast);
        let reasons = self.chronicle.awards.iter().filter(|award| !award.reason.is_empty()).count();
        if scorings.len() < 2 && reasons < 2 {
            return None;
        }
        let row = |turn: String, totals: Vec<String>, reasons_of_turn: String| {
            let turn = Some(turn).filter(|_| state.turn > 0);
            turn.into_iter().chain(totals).chain(Some(reasons_of_turn).filter(|_| reasons > 0)).collect()
        };
        let header =
            row(self.label("turn"), state.sides.iter().map(|side| cast.label(&side.id)).collect(), self.label("for"));
        let rows = scorings.iter().map(|Scoring { turn, awards, totals }| {
            row(self.turn_name(*turn), totals.iter().map(i64::to_string).collect(), self.reasons(awards))
        });
        Some(Table { caption: self.label("scores"), header, rows: rows.collect() })
    }

    /// "Blue +3 for the bridge, +1; Red +2 for the mill". A side that gave no reason is left out.
    fn reasons(&self, awards: &[Award]) -> String {
        let of_side = |side: &Id| {
            let mut points = Pairs::default();
            let own = awards.iter().filter(|award| award.side == *side);
            own.for_each(|award| add(&mut points, &award.reason.as_str().into(), award.points));
            let each =
                points.iter().filter(|(_, points)| **points != 0).map(|(reason, points)| match reason.as_str() {
                    "" => format!("{points:+}"),
                    reason => format!("{points:+} for {reason}"),
                });
            let each = each.collect::<Vec<_>>().join(", ");
            let has_reason = points.iter().any(|(reason, points)| !reason.is_empty() && *points != 0);
            has_reason.then(|| format!("{} {each}", self.chronicle.cast.label(side)))
        };
        let sides: Vec<String> = self.chronicle.end.sides.iter().filter_map(|side| of_side(&side.id)).collect();
        if sides.is_empty() { BLANK.to_owned() } else { sides.join("; ") }
    }

    fn score_chart(&self, scorings: &[Scoring]) -> Option<Block> {
        let (state, [_, .., last]) = (&self.chronicle.end, scorings) else { return None };
        // A count of turns that was set back has no place on an axis.
        (scorings.is_sorted_by_key(|own| own.turn) && last.turn <= state.turn).then_some(())?;
        let mut turns: Vec<u32> = scorings.iter().flat_map(|own| [own.turn.saturating_sub(1), own.turn]).collect();
        turns.extend((0..state.turn).take(if state.turn > MOST_TURNS_PLOTTED { 1 } else { usize::MAX }));
        turns.push(state.turn);
        turns.sort_unstable();
        turns.dedup();
        let totals = |turn: u32| match scorings.partition_point(|own| own.turn <= turn).checked_sub(1) {
            Some(latest) => scorings[latest].totals.clone(),
            None => vec![0; state.sides.len()],
        };
        let after = turns.into_iter().map(|turn| (turn, totals(turn))).collect();
        let (turn_label, start_label) = (self.label("turn"), self.label("start"));
        let sides = state.sides.iter().zip(&last.totals);
        let standing =
            list(sides.map(|(side, score)| format!("{} {score}", self.chronicle.cast.label(&side.id))), "and");
        let ending = if self.is_finished() { "ending at" } else { "now" };
        let caption = format!("{} after each {}, {ending} {standing}", self.label("scores"), turn_label.to_lowercase());
        let figure = Figure::Score(RunningScore { turn_label, start_label, after });
        Some(Block::Figure { figure, caption: with_full_stop(caption) })
    }

    fn tenures(&self) -> Result<Vec<Tenure>> {
        let known = self.chronicle.end.held.iter().filter(|(ground, _)| self.chronicle.knows_holders_of(ground));
        let mut tenures: Vec<Tenure> = known.map(|(ground, _)| (ground.clone(), Vec::new())).collect();
        if tenures.is_empty() {
            return Ok(tenures);
        }
        let mut now = 0;
        for entry in self.session.entries(self.chronicle.head) {
            for event in entry?.events {
                match event {
                    Event::TurnBegan { turn, .. } => now = turn.max(now),
                    Event::GroundHeld { ground, to, .. } => {
                        let Some((_, holders)) = tenures.iter_mut().find(|(own, _)| *own == ground) else { continue };
                        holders.pop_if(|(turn, _)| *turn == now);
                        if holders.last().and_then(|(_, holder)| holder.as_ref()) != to.as_ref() {
                            holders.push((now, to));
                        }
                    }
                    _ => {}
                }
            }
        }
        tenures.retain(|(_, holders)| !holders.is_empty());
        Ok(tenures)
    }

    /// A row for each stretch of turns that ended with the same holders.
    fn ground_table(&self, tenures: &[Tenure]) -> Table {
        let mut firsts: Vec<u32> = tenures.iter().flat_map(|(_, holders)| holders).map(|(turn, _)| *turn).collect();
        firsts.sort_unstable();
        firsts.dedup();
        let lasts = firsts.iter().skip(1).map(|next| next - 1).chain([self.chronicle.end.turn]);
        let row = |(first, last): (&u32, u32)| {
            let holder = |(_, holders): &Tenure| {
                // Ground that the log has not yet spoken of may well have been held.
                match holders[..holders.partition_point(|(turn, _)| turn <= first)].last() {
                    Some((_, side)) => side.as_ref().map(|side| self.chronicle.cast.label(side)),
                    None => Some(self.label("not_noted")),
                }
            };
            let when = self.turn_name(*first);
            let when = if last > *first { format!("{when}–{last}") } else { when };
            [when].into_iter().chain(tenures.iter().map(|own| holder(own).unwrap_or(BLANK.to_owned()))).collect()
        };
        let header = [self.label("turn")].into_iter().chain(tenures.iter().map(|(ground, _)| capitalised(ground)));
        let rows = firsts.iter().zip(lasts).map(row).collect();
        Table { caption: self.label("who_held_what"), header: header.collect(), rows }
    }
}
