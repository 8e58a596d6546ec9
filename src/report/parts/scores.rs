//! The table of what each side scored, when and for what.

use super::Writer;
use super::forces::BLANK;
use crate::report::Table;
use crate::report::chronicle::{Award, add};
use crate::rules::Pairs;
use crate::text::capitalised;

impl Writer<'_> {
    /// Points that follow each other in one turn, for one reason, share a row. None if nobody has scored.
    pub(super) fn score_table(&self) -> Option<Table> {
        let (state, awards) = (&self.chronicle.end, &self.chronicle.awards);
        awards.first()?;
        let row = |awards: &[Award]| {
            let mut points = Pairs::default();
            awards.iter().for_each(|award| add(&mut points, &award.side, award.points));
            let Award { turn, reason, .. } = &awards[0];
            let when = if *turn == 0 { self.label("start") } else { turn.to_string() };
            let why = if reason.is_empty() { BLANK.to_owned() } else { capitalised(reason) };
            let each = state.sides.iter().map(|side| points.get(&side.id).map_or(BLANK.to_owned(), i64::to_string));
            [when, why].into_iter().chain(each).collect()
        };
        let mut rows: Vec<Vec<String>> =
            awards.chunk_by(|a, b| a.turn == b.turn && a.reason == b.reason).map(row).collect();
        let totals = state.scoreboard().map(|(_, score)| score.to_string());
        rows.push([self.label("total"), String::new()].into_iter().chain(totals).collect());
        let names = state.sides.iter().map(|side| self.chronicle.cast.label(&side.id));
        let mut header: Vec<String> = [self.label("turn"), self.label("for")].into_iter().chain(names).collect();
        if awards.iter().all(|award| award.reason.is_empty()) {
            rows.iter_mut().chain([&mut header]).for_each(|row| drop(row.remove(1)));
        }
        Some(Table { caption: self.label("scores"), header, rows })
    }
}
