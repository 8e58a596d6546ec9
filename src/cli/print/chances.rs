//! What came of autoplayed games, as tables and as JSON.

use serde_json::{Map, Value, json};

use crate::analysis::Estimate;
use crate::cli::Out;
use crate::cli::trials::Outcomes;
use crate::error::Result;
use crate::rules::Side;

pub(crate) fn sides(results: &[Outcomes]) -> Vec<&Side> {
    let mut sides: Vec<&Side> = Vec::new();
    for side in results.iter().flat_map(|result| &result.start.sides) {
        if sides.iter().all(|own| own.id != side.id) {
            sides.push(side);
        }
    }
    sides
}

/// "54% (52-56)".
pub(crate) fn percent(share: Estimate) -> String {
    format!("{:.0}% ({:.0}-{:.0})", share.value * 100.0, (share.low * 100.0).floor(), (share.high * 100.0).ceil())
}

pub(crate) fn wins(results: &[Outcomes], out: &mut Out) -> Result<()> {
    let sides = sides(results);
    let any_draws = results.iter().any(|result| result.tally.draws > 0);
    let row = |Outcomes { label, tally, .. }: &Outcomes| {
        let wins = sides.iter().map(|side| percent(tally.chance_of(&side.id)));
        let draws = if any_draws { percent(tally.share(tally.draws)) } else { String::new() };
        [label.clone()].into_iter().chain(wins).chain([draws]).collect()
    };
    let header = ["Wins"].into_iter().chain(sides.iter().map(|side| side.name.as_str())).chain(["Draws"]);
    out.table(header, results.iter().map(row).collect())?;

    let Some(((base, others), side)) = results.split_first().zip(sides.first()) else { return Ok(()) };
    others.iter().try_for_each(|other| {
        let gain = other.tally.chance_of(&side.id).less(base.tally.chance_of(&side.id));
        let [points, low, high] = [gain.value, gain.low, gain.high].map(|share| share * 100.0);
        let verdict = if gain.excludes_zero() {
            format!("{points:+.1} points ({low:+.1} to {high:+.1}) for {}", side.name)
        } else {
            "no difference beyond sampling error".to_owned()
        };
        out.wrapped(format_args!("{}: {verdict}.", other.label), "  ")
    })
}

pub(crate) fn method(results: &[Outcomes], out: &mut Out) -> Result<()> {
    let (games, unfinished) = results
        .iter()
        .fold((0, 0), |(games, unfinished), result| (games + result.tally.games, unfinished + result.tally.unfinished));
    let policy = results.first().map(|result| result.policy.as_str()).unwrap_or_default();
    sample(games, unfinished, policy, out)
}

/// What every figure must come with.
pub(crate) fn sample(games: u64, unfinished: u64, policy: &str, out: &mut Out) -> Result<()> {
    out.wrapped(format_args!("{games} autoplayed games, {unfinished} unfinished; intervals are 95%. {policy}"), "")
}

/// The first result's figures at the top, with `extra`, and the others listed under `list`.
pub(crate) fn json(results: &[Outcomes], list: &str, label: &str, extra: Value) -> Value {
    let labelled = |result: &Outcomes| {
        let mut figures = figures(result);
        figures[label] = result.label.as_str().into();
        figures
    };
    let mut top = results.first().map(figures).unwrap_or_default();
    top[list] = results.iter().skip(1).map(labelled).collect();
    extra.as_object().into_iter().flatten().for_each(|(name, value)| top[name] = value.clone());
    top
}

fn figures(Outcomes { start, policy, tally, .. }: &Outcomes) -> Value {
    let by_side = |figure: &dyn Fn(&str) -> Value| {
        start.side_ids().map(|side| (side.to_owned(), figure(side))).collect::<Map<_, _>>()
    };
    json!({
        "games": tally.games,
        "unfinished": tally.unfinished,
        "wins": by_side(&|side| json!(tally.wins_of(side))),
        "draws": tally.draws,
        "chances": by_side(&|side| json!(tally.chance_of(side))),
        "turns": tally.turns.mean(),
        "losses": by_side(&|side| json!(tally.losses.get(side).copied().unwrap_or_default().mean())),
        "policy": policy,
    })
}
