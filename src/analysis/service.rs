//! A player's service record: their results, their units and their dice, over many games.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::Serialize;

use super::battle::Battle;
use crate::error::Result;
use crate::rules::Side;
use crate::text::{Id, csv_row, list};

const ONESELF: [&str; 4] = ["me", "i", "us", "we"];

#[derive(Debug, Default, Serialize)]
pub(crate) struct ServiceRecord {
    /// Whose it is, if any game names them.
    pub player: Option<String>,
    /// The earliest first.
    pub games: Vec<PlayedGame>,
    pub total: Results,
    pub by_ruleset: BTreeMap<String, Results>,
    pub by_army: BTreeMap<String, Results>,
    pub by_opponent: BTreeMap<String, Results>,
    /// The longest-serving first.
    pub units: Vec<UnitHistory>,
    pub dice: Vec<DieHistory>,
    /// The rolls that needed a number.
    pub tests: Tests,
    /// The journals that could not be read.
    pub skipped: Vec<SkippedFile>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PlayedGame {
    pub file: String,
    pub title: String,
    pub day: NaiveDate,
    pub ruleset: String,
    pub army: String,
    /// The other players, or else their sides.
    pub opponent: String,
    pub result: GameResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameResult {
    Won,
    Lost,
    Drawn,
    Unfinished,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Results {
    pub played: u32,
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
    pub unfinished: u32,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct UnitHistory {
    pub name: Id,
    pub army: Id,
    pub battles: u32,
    pub won: u32,
    pub times_lost: u32,
    /// Enemy units that it put out of play.
    pub kills: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct DieHistory {
    pub sides: u32,
    /// How often each face came up, from 1.
    pub faces: Vec<u32>,
    pub rolled: u32,
    pub average: f64,
    /// Standard deviations above a fair die's average.
    pub score: f64,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Tests {
    pub made: u32,
    pub passed: u32,
    /// How many average dice would have passed.
    pub expected: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct SkippedFile {
    pub file: String,
    pub problem: String,
}

impl GameResult {
    pub fn word(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
            Self::Unfinished => "unfinished",
        }
    }

    fn of(battle: &Battle, side: &str) -> Self {
        match &battle.after.result {
            None => Self::Unfinished,
            Some(outcome) if outcome.winner.is_none() => Self::Drawn,
            Some(outcome) if outcome.is_won_by(side) => Self::Won,
            Some(_) => Self::Lost,
        }
    }
}

impl Results {
    fn add(&mut self, result: GameResult) {
        self.played += 1;
        *match result {
            GameResult::Won => &mut self.won,
            GameResult::Lost => &mut self.lost,
            GameResult::Drawn => &mut self.drawn,
            GameResult::Unfinished => &mut self.unfinished,
        } += 1;
    }
}

impl DieHistory {
    fn of((sides, faces): (u32, Vec<u32>)) -> Self {
        let rolled: u32 = faces.iter().sum();
        let pips: f64 = faces.iter().zip(1..).map(|(count, face)| f64::from(*count) * f64::from(face)).sum();
        let (average, width) = (pips / f64::from(rolled), f64::from(sides));
        let spread = ((width * width - 1.0) / 12.0 / f64::from(rolled)).sqrt();
        Self { sides, faces, rolled, average, score: (average - (width + 1.0) / 2.0) / spread }
    }
}

impl ServiceRecord {
    /// The record of `player`, in the games that name them; or else that of whoever keeps these journals.
    pub fn of(mut battles: Vec<(String, Battle)>, player: Option<&str>) -> Self {
        battles.sort_by(|a, b| (a.1.day, &a.0).cmp(&(b.1.day, &b.0)));
        let usual = player.map(str::to_owned).or_else(|| commonest_player(&battles));
        let mut record = Self::default();
        let (mut units, mut faces) = (BTreeMap::<_, UnitHistory>::new(), BTreeMap::<u32, Vec<u32>>::new());
        for (file, battle) in battles {
            let side = match player {
                Some(player) => side_played_by(&battle, player),
                None => keepers_side(&battle, usual.as_deref()),
            };
            let Some(side) = side else { continue };
            let result = record.add_game(file, &battle, side);
            for unit in battle.end.units.iter().filter(|unit| unit.is_on(&side.id)) {
                let blank =
                    || UnitHistory { name: unit.name.clone(), army: side.name.clone(), ..UnitHistory::default() };
                let history = units.entry((side.name.to_lowercase(), unit.name.to_lowercase())).or_insert_with(blank);
                history.battles += 1;
                history.won += u32::from(result == GameResult::Won);
                history.times_lost += u32::from(unit.is_lost());
                history.kills += battle.kills_by(&unit.id);
            }
            for ((_, sides), counts) in
                battle.faces.iter().filter(|((by, _), _)| by.as_ref().is_none_or(|by| *by == side.id))
            {
                let sums = faces.entry(*sides).or_insert_with(|| vec![0; counts.len()]);
                sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            }
            for luck in battle.luck.iter().filter(|luck| luck.side == side.id) {
                record.tests.made += luck.tests;
                record.tests.passed += luck.passed;
                record.tests.expected += luck.expected;
            }
        }
        record.units = units.into_values().collect();
        record.units.sort_by_key(|unit| std::cmp::Reverse((unit.battles, unit.kills)));
        record.dice = faces.into_iter().map(DieHistory::of).filter(|die| die.rolled > 0 && die.sides > 1).collect();
        Self { player: usual, ..record }
    }

    /// A row for each game.
    pub fn to_csv(&self) -> Result<String> {
        let header = "file,title,day,ruleset,army,opponent,result\n".to_owned();
        self.games.iter().try_fold(header, |rows, game| {
            let (day, result) = (game.day.to_string(), game.result.word());
            let row = csv_row([&game.file, &game.title, &day, &game.ruleset, &game.army, &game.opponent, result])?;
            Ok(rows + row.as_str() + "\n")
        })
    }

    fn add_game(&mut self, file: String, battle: &Battle, side: &Side) -> GameResult {
        let (state, result) = (&battle.after, GameResult::of(battle, &side.id));
        let is_ally =
            |other: &Side| state.result.as_ref().is_some_and(|end| end.is_won_by(&side.id) && end.is_won_by(&other.id));
        let foes = state.sides.iter().filter(|other| other.id != side.id && !is_ally(other));
        let opponent =
            list(foes.map(|foe| state.players.get(&foe.id).map_or(foe.name.as_str(), String::as_str)), "and");
        let (ruleset, army) = (battle.ruleset.clone(), side.name.to_string());
        self.total.add(result);
        for (group, name) in
            [(&mut self.by_ruleset, &ruleset), (&mut self.by_army, &army), (&mut self.by_opponent, &opponent)]
        {
            let known = group.keys().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name).clone();
            group.entry(known).or_default().add(result);
        }
        self.games.push(PlayedGame {
            file,
            title: battle.title.clone(),
            day: battle.day,
            ruleset,
            army,
            opponent,
            result,
        });
        result
    }
}

fn side_played_by<'a>(battle: &'a Battle, player: &str) -> Option<&'a Side> {
    let is_theirs = |name: &String| name.to_lowercase() == player.to_lowercase();
    battle.after.sides.iter().find(|side| battle.after.players.get(&side.id).is_some_and(is_theirs))
}

/// The side of "me", or of the usual player; or else the first that no other player has.
fn keepers_side<'a>(battle: &'a Battle, usual: Option<&str>) -> Option<&'a Side> {
    let state = &battle.after;
    let named = ONESELF.into_iter().chain(usual).find_map(|player| side_played_by(battle, player));
    named.or_else(|| state.sides.iter().find(|side| state.players.get(&side.id).is_none())).or(state.sides.first())
}

/// Only games that name every player count, since many name just the opponent. A tie goes to the first named.
fn commonest_player(battles: &[(String, Battle)]) -> Option<String> {
    let mut counts: Vec<(&String, u32)> = Vec::new();
    for state in battles.iter().map(|(_, battle)| &battle.after) {
        let players: Option<Vec<&String>> = state.sides.iter().map(|side| state.players.get(&side.id)).collect();
        let is_about_others =
            |players: &Vec<&String>| !players.iter().any(|name| ONESELF.contains(&name.to_lowercase().as_str()));
        for player in players.filter(is_about_others).unwrap_or_default() {
            match counts.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(player)) {
                Some((_, count)) => *count += 1,
                None => counts.push((player, 1)),
            }
        }
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(player, _)| player.clone())
}
