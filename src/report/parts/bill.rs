//! The butcher's bill: each unit's start, losses, recoveries and fate, and who stood out.

use minijinja::Value;

use super::Writer;
use super::forces::{BLANK, Roster};
use crate::report::chronicle::{Account, DEATHS};
use crate::report::story::Draft;
use crate::report::{Block, Table, prose};
use crate::rules::Unit;
use crate::state::Force;
use crate::text::{self, Id, capitalised};

impl Writer<'_> {
    pub(super) fn bill(&mut self) -> Vec<Block> {
        if self.chronicle.moments.is_empty() {
            return Vec::new();
        }
        let rosters = self.rosters();
        let mut units = rosters.iter().flat_map(|roster| &roster.units);
        // Columns for a few units' strengths would be mostly dashes.
        let is_patchy = !self.chronicle.lines.is_empty() && units.any(|own| self.figures(own)[3].is_none());
        // After a short story in the player's own words, one table is enough.
        let is_brief = !self.chronicle.lines.is_empty() && self.needs_no_recap() && self.reckoning().is_none();
        let mut blocks: Vec<Block> = if is_patchy || is_brief {
            self.casualties(&rosters).map(Block::Table).into_iter().collect()
        } else {
            rosters.iter().map(|roster| Block::Table(self.account_of(roster))).collect()
        };
        blocks.extend(self.reckoning().map(Block::Table));
        if !self.request.is_short() {
            self.voice.new_paragraph();
            let mut draft = Draft::default();
            self.tell(
                &mut draft,
                "@toll",
                &Vec::new(),
                prose::tolls(self.chronicle).filter(|_| prose::the_fallen(self.chronicle).is_none()),
            );
            self.standouts(&rosters).into_iter().flatten().for_each(|sentence| draft.write(&sentence));
            blocks.splice(0..0, draft.finish());
        }
        blocks
    }

    /// How much was left of each side, if any has points or a break point.
    fn reckoning(&self) -> Option<Table> {
        let state = &self.chronicle.end;
        let forces: Vec<Force> = state.side_ids().map(|side| state.force_of(side)).collect();
        let columns: [(&str, Vec<Option<String>>); 4] = [
            ("side", state.side_ids().map(|side| Some(self.chronicle.cast.label(side))).collect()),
            ("strength_left", forces.iter().map(|force| Some(force.strength_in_words())).collect()),
            ("points_destroyed", forces.iter().map(Force::destroyed_in_words).collect()),
            ("break_point", forces.iter().map(Force::break_point_in_words).collect()),
        ];
        let columns: Vec<_> = columns.iter().filter(|(_, cells)| cells.iter().any(Option::is_some)).collect();
        let row = |at: usize| columns.iter().map(|(_, cells)| cells[at].clone().unwrap_or(BLANK.to_owned())).collect();
        let header = columns.iter().map(|(key, _)| self.label(key)).collect();
        let rows = (0..forces.len()).map(row).collect();
        forces.iter().any(Force::is_reckoned).then(|| Table { caption: String::new(), header, rows })
    }

    /// The unit on each side that did most harm, if one did more than the rest; and the survivor that suffered most.
    fn standouts(&mut self, rosters: &[Roster]) -> Vec<Option<String>> {
        let dealt = |account: &Account| account.inflicted.values().fold(0, |sum: i64, n| sum.saturating_add(*n));
        let merit = |(_, account): &(&Unit, &Account)| (dealt(account), account.kills.len(), -account.lost);
        let contested = rosters.iter().filter(|roster| roster.units.len() > 1);
        let mut best: Vec<_> = contested.filter_map(|roster| sole_best(&roster.units, merit)).collect();
        best.retain(|own| dealt(own.1) > 1 || !own.1.kills.is_empty());
        let everyone = rosters.iter().flat_map(|roster| &roster.units);
        // Any one actor of a joint action may have done all its harm.
        let may_outdo = |other: &(&Unit, &Account), own: &(&Unit, &Account)| {
            other.0.id != own.0.id && dealt(other.1).saturating_add(other.1.shared) > dealt(own.1)
        };
        best.retain(|own| !everyone.clone().any(|other| other.0.side == own.0.side && may_outdo(other, own)));
        best.sort_by_key(|own| std::cmp::Reverse(merit(own)));
        let is_outdone = best.first().is_some_and(|own| everyone.clone().any(|other| may_outdo(other, own)));
        let survivors: Vec<_> = everyone.filter(|(unit, _)| unit.in_play()).copied().collect();
        let net = |(_, account): &(&Unit, &Account)| account.lost.saturating_sub(account.recovered);
        let battered = sole_best(&survivors, net).filter(|own| net(own) > 1 && survivors.len() > 2);
        let first = if is_outdone { "@best_of_rest" } else { "@best" };
        let slots = [first, "@best_of_rest"].into_iter().zip(best).chain(battered.map(|own| ("@battered", own)));
        let party = |unit: &Unit| -> Value { self.plot.game.party(&unit.id) };
        let slots: Vec<_> = slots.map(|(slot, (unit, _))| (slot, vec![("unit", party(unit))])).collect();
        slots.iter().map(|(slot, extras)| self.say(slot, extras)).collect()
    }

    /// A unit's start, losses, recoveries and what it had left, as far as each is known.
    fn figures(&self, (unit, account): &(&Unit, &Account)) -> [Option<i64>; 4] {
        // In the player's sentences, a tally with no strength to come off may be of hull, crew and rigging at once.
        let is_tallied = account.lost > 0 && self.chronicle.lines.is_empty();
        let counted = |n: i64| Some(n).filter(|_| account.strength.is_some() || is_tallied);
        let left = account.strength.as_ref().map(|stat| unit.stat(stat));
        let is_dead = !self.chronicle.is_refereed && unit.fate.as_deref().is_some_and(|fate| DEATHS.contains(&fate));
        if let Some(left) = left.filter(|_| is_dead) {
            return [account.start(), Some(account.lost.saturating_add(left)), Some(account.recovered), Some(0)];
        } else if !self.chronicle.gaps.has_counted(&unit.id, self.chronicle.head) {
            return [account.start(), None, None, None];
        }
        [account.start(), counted(account.lost), counted(account.recovered), left]
    }

    /// One table of every side's units that came to any harm or left play. None if the story has told all that it would.
    fn casualties(&self, rosters: &[Roster]) -> Option<Table> {
        let (mut rows, mut has_counts) = (Vec::new(), false);
        let has_sides = rosters.len() > 1;
        for roster in rosters {
            for own @ (unit, account) in &roster.units {
                let [start, .., left] = self.figures(own);
                let left = left.zip(start).filter(|(left, start)| (1..*start).contains(left));
                let what = if unit.wounds_each().is_some() { " wounds" } else { "" };
                let left = left.map(|(left, start)| format!("; {left} of {start}{what} left"));
                // To leave out a unit whose count is in doubt would show it as unhurt.
                let is_uncounted = !self.chronicle.gaps.has_counted(&unit.id, self.chronicle.head);
                let is_hurt = is_uncounted && account.lost > 0 && unit.in_play();
                let left = left.or(is_hurt.then(|| "; losses not fully recorded".to_owned()));
                let fate = self.fate(unit, account);
                if left.is_some() || fate != BLANK && fate != self.label("in_play") {
                    has_counts |= left.is_some();
                    let fate = format!("{fate}{}", left.unwrap_or_default());
                    let fate = fate.strip_prefix(&format!("{BLANK}; ")).map_or(fate.clone(), capitalised);
                    let cells = [self.chronicle.cast.label(&unit.id), fate];
                    rows.push(has_sides.then(|| roster.caption.clone()).into_iter().chain(cells).collect());
                }
            }
        }
        let is_told = !has_counts && self.needs_no_recap();
        let header =
            has_sides.then_some("side").into_iter().chain(["unit", "fate"]).map(|key| self.label(key)).collect();
        (!rows.is_empty() && !is_told).then_some(Table { caption: String::new(), header, rows })
    }

    fn account_of(&self, roster: &Roster) -> Table {
        let (vocabulary, units) = (&self.chronicle.vocabulary, &roster.units);
        let is_used =
            |column: &usize| units.iter().any(|own| self.figures(own)[*column].is_some_and(|n| *column != 2 || n > 0));
        let columns: Vec<usize> = (0..4).filter(is_used).collect();
        let extra: Vec<_> = vocabulary
            .bill_columns()
            .iter()
            .filter(|stat| units.iter().any(|(unit, _)| unit.stats.get(stat).is_some()))
            .collect();
        let mut strengths = units.iter().filter_map(|(_, account)| account.strength.as_ref());
        let shared = strengths.next().filter(|first| strengths.all(|other| other == *first));

        let named = shared.filter(|stat| {
            *stat == "strength" || !units.iter().any(|(unit, _)| self.chronicle.is_bare_count(&unit.id))
        });
        let start = named.map_or_else(|| self.label("start"), |stat| vocabulary.stat_label(stat));
        let labels = [start, self.label("lost"), self.label("recovered"), self.label("left")];
        let mut header = vec![self.label("unit")];
        header.extend(columns.iter().map(|column| labels[*column].clone()));
        header.extend(extra.iter().map(|stat| vocabulary.stat_label(stat)).chain([self.label("fate")]));

        let shown = |n: Option<i64>| n.map_or(BLANK.to_owned(), |n| n.to_string());
        let mut rows: Vec<Vec<String>> = Vec::new();
        for own @ (unit, account) in units {
            let mut row = vec![self.chronicle.cast.label(&unit.id)];
            row.extend(columns.iter().map(|column| shown(self.figures(own)[*column])));
            if unit.wounds_each().is_some() && shared.is_none() {
                row[0].push_str(" (wounds)");
            }
            row.extend(extra.iter().map(|stat| match (unit.stats.get(stat), account.fresh.stat(stat)) {
                (Some(now), start) if start > 0 && *now != start => format!("{start} → {now}"),
                (now, _) => shown(now.copied()),
            }));
            row.push(self.fate(unit, account));
            rows.push(row);
        }
        let is_whole_side = self.chronicle.is_refereed || units.iter().all(|(_, account)| account.strength.is_some());
        if units.len() > 1
            && is_whole_side
            && shared.is_some()
            && units.iter().all(|(unit, _)| self.chronicle.gaps.has_counted(&unit.id, self.chronicle.head))
        {
            let total =
                |column: &usize| units.iter().filter_map(|own| self.figures(own)[*column]).reduce(i64::saturating_add);
            let mut row = vec![self.label("total")];
            row.extend(columns.iter().map(|column| shown(total(column))));
            row.resize(header.len(), String::new());
            rows.push(row);
        }
        if rows.iter().all(|row| row.last().is_some_and(String::is_empty)) {
            rows.iter_mut().chain([&mut header]).for_each(|row| drop(row.pop()));
        }
        Table { caption: roster.caption.clone(), header, rows }
    }

    fn fate(&self, unit: &Unit, account: &Account) -> String {
        let (vocabulary, cast) = (&self.chronicle.vocabulary, &self.chronicle.cast);
        let Some(fate) = &unit.fate else {
            if !self.chronicle.gaps.knows_fate_of(unit) {
                return BLANK.to_owned();
            }
            // Players note a condition when it comes, but seldom when it goes.
            let is_lasting = |tag: &&Id| self.chronicle.lines.is_empty() || self.chronicle.is_latest_news(unit, tag);
            let tags = unit
                .tags
                .iter()
                .filter(is_lasting)
                .filter(|tag| !vocabulary.ignores(tag))
                .map(|tag| vocabulary.state(tag));
            let state = capitalised(&text::list(tags, "and"));
            return if state.is_empty() { self.label("in_play") } else { state };
        };
        let (turn, by) = account.exit.clone().unwrap_or_default();
        let by = by.iter().filter(|by| **by != unit.id && !vocabulary.is_benign(fate));
        let by = Some(self.chronicle.labels(by.filter(|by| cast.get(by).is_some()))).filter(|by| !by.is_empty());
        let is_shared = |killer: &Id| !self.chronicle.is_refereed && !self.chronicle.is_sole_killer(killer, &unit.id);
        let is_finished =
            matches!(&account.exit, Some((_, killers)) if matches!(&killers[..], [killer] if is_shared(killer)));
        let is_dead = !["surrendered", "captured", "fled", "routed"].contains(&fate.as_str());
        let by = by.map(|by| if is_finished && is_dead { format!("last blow {by}") } else { by });
        let when = Some(self.turns(turn, turn).to_lowercase()).filter(|when| !when.is_empty());
        let details: Vec<String> = by.into_iter().chain(when).collect();
        let state = capitalised(&vocabulary.state(fate));
        if details.is_empty() { state } else { format!("{state} ({})", details.join(", ")) }
    }
}

/// The one with the highest score, unless it is shared.
fn sole_best<T: Copy, S: Ord>(items: &[T], score: impl Fn(&T) -> S) -> Option<T> {
    let best = items.iter().max_by_key(|item| score(item))?;
    (items.iter().filter(|item| score(item) == score(best)).count() == 1).then_some(*best)
}
