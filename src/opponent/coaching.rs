//! The opponent's search, put to work for the player: which choice is best, and which was a mistake.

use super::choices::Choice;
use super::search::Search;
use crate::referee::Position;
use crate::text::Id;

/// A hint spends this much on each of finding the strategy, finding the best few choices, and measuring those.
const HINT_WORK: u64 = 400_000;
const CHOICES_IN_A_HINT: usize = 4;
/// Leads, in tenths of a standard error. A review looks at many decisions, so it asks for more.
const CLEAR: i64 = 20;
const BEYOND_DOUBT: i64 = 33;
/// A mistake costs at least so many games in 100.
const COSTLY: u64 = 10;

pub(crate) struct Hint {
    pub side: Id,
    /// The strategy that the side was taken to follow afterwards.
    pub aim: &'static str,
    pub games: u64,
    /// The best first.
    pub choices: Vec<Ranked>,
}

pub(crate) struct Ranked {
    pub choice: Choice,
    pub wins: u64,
    /// Whether these games show it to be worse than the best.
    pub is_worse: bool,
}

pub(crate) struct Regret {
    pub better: Choice,
    pub games: u64,
    pub wins_as_played: u64,
    pub wins_if_better: u64,
}

/// None if nobody has a choice to make, or the game cannot play itself from here.
pub(crate) fn hint(position: &Position) -> Option<Hint> {
    let search = Search::new(position)?;
    let courses = Some(search.courses()).filter(|courses| !courses.is_empty())?;
    let mut others: Vec<Choice> = Vec::new();
    for choice in courses.iter().map(|course| course.choice.clone()).chain(search.choices()) {
        others.extend((!others.contains(&choice)).then_some(choice));
    }
    let (course, _) = search.best_course(courses, HINT_WORK);
    let choices = course.before(others);
    let race = search.race(&choices, course.strategy, CHOICES_IN_A_HINT, HINT_WORK);
    let finalists: Vec<Choice> = race.finishers.iter().map(|runner| choices[runner.option].clone()).collect();
    let measured = search.measure(&finalists, course.strategy, HINT_WORK).finishers;
    let best = measured.first().filter(|best| best.games() > 0)?;
    let ranked = measured.iter().map(|runner| Ranked {
        choice: finalists[runner.option].clone(),
        wins: runner.wins(),
        is_worse: best.wins_more_than(runner, CLEAR),
    });
    Some(Hint { side: search.side.clone(), aim: course.strategy.aim, games: best.games(), choices: ranked.collect() })
}

/// What would have been much better than `played`, if fresh games confirm it. It takes at most thrice `work`.
pub(crate) fn regret(position: &Position, played: Choice, work: u64) -> Option<Regret> {
    let search = Search::new(position)?;
    let courses = Some(search.courses()).filter(|courses| !courses.is_empty())?;
    let (course, _) = search.best_course(courses, work / 2);
    let others = course.before(search.choices()).into_iter().filter(|other| *other != played);
    let choices: Vec<Choice> = [played.clone()].into_iter().chain(others).collect();
    let race = search.race(&choices, course.strategy, 1, work / 2);
    let rival = race.finishers.first().filter(|best| race.runner(0).is_some_and(|own| best.wins_more_than(own, 10)))?;
    let pair = [played, choices[rival.option].clone()];
    let fresh = search.measure(&pair, course.strategy, 2 * work);
    let (own, better) = (fresh.runner(0)?, fresh.runner(1)?);
    let is_costly = better.wins_more_than(own, BEYOND_DOUBT) && better.percent_won() >= own.percent_won() + COSTLY;
    is_costly.then(|| Regret {
        better: pair[1].clone(),
        games: own.games(),
        wins_as_played: own.wins(),
        wins_if_better: better.wins(),
    })
}
