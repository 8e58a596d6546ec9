//! The dice: who was lucky, and the appendix of every roll.

use minijinja::Value;

use super::forces::BLANK;
use super::{Extras, Writer};
use crate::analysis::{self, Rarity, SideLuck};
use crate::error::Result;
use crate::report::claim::{Claim, Statement};
use crate::report::prose::Who;
use crate::report::story::Draft;
use crate::report::{Block, Table, english, view};
use crate::text::capitalised;

/// With fewer rolls than this, there is nothing to say of a side's luck.
const FEWEST_ROLLS: u32 = 4;
/// A roll mattered if what came of it weighs this much.
const MATTERS: u64 = 3;

impl Writer<'_> {
    pub(super) fn luck(&mut self) -> Result<Vec<Block>> {
        let luck = analysis::luck(self.session, self.chronicle.last_of_battle())?;
        let mut sides: Vec<&SideLuck> = luck.sides.iter().filter(|side| side.rolls >= FEWEST_ROLLS).collect();
        sides.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
        self.voice.new_paragraph();
        let mut draft = Draft::default();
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
            self.tell(&mut draft, "@luck", &extras, self.fortune(own, is_even, place == 0));
        }
        let mut blocks = Vec::from_iter(draft.finish());
        if let Some(rarest) =
            luck.rare.iter().filter(|rare| self.mattered(rare)).min_by(|a, b| a.chance.total_cmp(&b.chance))
            && luck.rare.iter().filter(|rare| rare.chance <= rarest.chance && self.mattered(rare)).count() == 1
            && let Some(mut extras) = self.about_entry(rarest.entry)
        {
            extras.extend([
                ("lucky", rarest.lucky.into()),
                ("one_in", Value::from((1.0 / rarest.chance).round() as i64)),
            ]);
            self.voice.new_paragraph();
            let own = self.rarest_in_words(rarest, &extras);
            self.tell(&mut draft, "@rarest", &extras, own);
            draft.cover(&(rarest.entry..=rarest.entry));
            blocks.extend(draft.finish());
        }
        Ok(blocks)
    }

    /// How a side's dice ran. `is_even` says that both sides' were average.
    fn fortune(&self, luck: &SideLuck, is_even: bool, is_first: bool) -> Option<Statement> {
        let (side, expected) = (Who::new(self.chronicle, &luck.side), luck.expected.round() as i64);
        let surplus = i64::from(luck.passed) - expected;
        let par = if surplus == 0 {
            "just as the odds promised".to_owned()
        } else {
            format!("where the odds promised about {expected}")
        };
        let record = format!("passed {} of {} tests, {par}", luck.passed, luck.tests);
        let has_record = luck.tests > 3
            && (luck.is_average() && surplus.abs() * 6 <= i64::from(luck.tests)
                || !luck.is_average()
                    && surplus as f64 * luck.score > 0.0
                    && surplus.abs() > 1
                    && surplus.abs() * 8 >= i64::from(luck.tests));
        let very = if luck.verdict().contains("very") { "very " } else { "" };
        let text = match (is_even, has_record) {
            (true, _) => {
                let verdict =
                    is_first.then(|| "taken over the whole game, both sides' dice were about average.".to_owned());
                verdict.into_iter().chain(has_record.then(|| format!("{side} {record}."))).collect::<Vec<_>>().join(" ")
            }
            _ if luck.is_average() && !is_first => format!("for {side}, the dice were about average."),
            _ if luck.is_average() => format!("taken over the whole game, the dice were about average for {side}."),
            _ => {
                let kind = if luck.score > 0.0 { "kind" } else { "unkind" };
                match has_record {
                    true => format!("the dice were {very}{kind} to {side}, {} {record}.", side.which()),
                    false => format!("over {} rolls, the dice were {very}{kind} to {side}.", luck.rolls),
                }
            }
        };
        (!text.is_empty()).then(|| Statement::new(text, []))
    }

    fn rarest_in_words(&self, rarest: &Rarity, extras: &Extras) -> Option<Statement> {
        let (chronicle, roll) = (self.chronicle, &rarest.roll);
        let (_, turn, _) = chronicle.rolls.iter().find(|(entry, ..)| *entry == rarest.entry)?;
        let when = if *turn > 0 { format!(" in {}", chronicle.turn_in_words(*turn)) } else { String::new() };
        let gist = extras.iter().find_map(|(name, gist)| gist.as_str().filter(|_| *name == "gist"));
        let what = gist
            .map_or(format!("on {}", english::with_article(&chronicle.roll_name(roll))), |gist| format!("when {gist}"));
        let whose = roll.actor.as_ref().map_or("anyone".to_owned(), |actor| Who::new(chronicle, actor).to_string());
        let (good, odds) =
            (if rarest.lucky { "good" } else { "bad" }, english::number((1.0 / rarest.chance).round() as i64));
        let text = format!(
            "the least likely roll that mattered came{when}, {what}. {whose} could expect a roll as {good} as that about one time in {odds}."
        );
        Some(Statement::new(text, [Claim::InTurn(rarest.entry, *turn)]))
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
