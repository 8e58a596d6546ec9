//! The dice: who was lucky, and the appendix of every roll.

use minijinja::Value;

use super::Writer;
use super::forces::BLANK;
use crate::analysis::{self, Rarity, SideLuck};
use crate::error::Result;
use crate::report::{Block, Table, english, view};
use crate::text::capitalised;

/// With fewer rolls than this, there is nothing to say of a side's luck.
const FEWEST_ROLLS: u32 = 4;
/// A roll mattered if what came of it weighs this much.
const MATTERS: u64 = 3;

impl Writer<'_> {
    pub(super) fn luck(&mut self) -> Result<Vec<Block>> {
        let luck = analysis::luck(self.session, self.chronicle.head)?;
        let mut sides: Vec<&SideLuck> = luck.sides.iter().filter(|side| side.rolls >= FEWEST_ROLLS).collect();
        sides.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
        self.voice.new_paragraph();
        let mut sentences = Vec::new();
        let is_even = sides.len() == 2 && sides.iter().all(|own| own.is_average());
        for (place, own) in sides.into_iter().enumerate() {
            let extras = vec![
                ("even", is_even.into()),
                ("is_first", (place == 0).into()),
                ("side", self.plot.game.party(&own.side)),
                ("fortune", own.verdict().into()),
                ("score", own.score.into()),
                ("thrown", own.rolls.into()),
                ("tests", own.tests.into()),
                ("passed", own.passed.into()),
                ("expected", (own.expected.round() as i64).into()),
            ];
            sentences.push(self.say("@luck", &extras));
        }
        let mut blocks = Vec::from_iter(super::paragraph(sentences, None));
        if let Some(rarest) =
            luck.rare.iter().filter(|rare| self.mattered(rare)).min_by(|a, b| a.chance.total_cmp(&b.chance))
            && let Some(mut extras) = self.about_entry(rarest.entry)
        {
            extras.extend([
                ("lucky", rarest.lucky.into()),
                ("one_in", Value::from((1.0 / rarest.chance).round() as i64)),
            ]);
            blocks.extend(self.paragraph(&["@rarest"], extras, Some(rarest.entry..=rarest.entry)));
        }
        Ok(blocks)
    }

    /// A good roll that did not avert a loss, or a bad one that did harm all the same, made no difference to tell of.
    fn mattered(&self, rare: &Rarity) -> bool {
        let moments = self.moments_of_entry(rare.entry);
        if moments.iter().any(|index| self.chronicle.moments[*index].facts.get("rerolled").is_some()) {
            return false;
        }
        let roles = moments.iter().flat_map(|index| self.chronicle.moments[*index].roles());
        let mut hurt = roles.filter(|role| role.was_hit()).peekable();
        let told = hurt.peek().is_none() || hurt.any(|role| (role.side == rare.roll.side) != rare.lucky);
        told && moments.iter().map(|index| self.plot.weights[*index]).sum::<u64>() >= MATTERS
    }

    pub(super) fn every_roll(&self) -> Vec<Block> {
        let header = ["entry", "turn", "who", "for", "dice", "rolled", "needed", "outcome"].map(|key| self.label(key));
        let rows = self.chronicle.rolls.iter().map(|(entry, turn, roll)| {
            let faces = roll.faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            let rolled = roll.total.map(|total| match total.to_string() {
                total if faces.is_empty() || faces == total => total,
                total => format!("{total} ({faces})"),
            });
            let chance = view::chance_of(roll).map(|chance| format!(" ({:.0}%)", chance * 100.0)).unwrap_or_default();
            let cells = [
                Some(entry.to_string()),
                Some(turn.to_string()),
                roll.actor.as_ref().map(|actor| self.chronicle.cast.label(actor)),
                Some(capitalised(&english::words(&roll.key))),
                Some(roll.dice.to_string()),
                rolled,
                roll.need.as_ref().map(|need| format!("{need}{chance}")),
                roll.outcome.as_ref().map(|outcome| outcome.replace('_', " ")),
            ];
            cells.map(|cell| cell.unwrap_or(BLANK.to_owned())).to_vec()
        });
        let table = Table { caption: String::new(), header: header.to_vec(), rows: rows.collect() };
        Some(table).filter(|table| !table.rows.is_empty()).map(Block::Table).into_iter().collect()
    }
}
