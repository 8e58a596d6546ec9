//! The chances through the game. The curves stretch to any width, and the words are HTML so that they do not.

use crate::report::Chance;
use crate::report::map::{escaped, side_class};
use crate::state::State;

/// None if there is too little to draw.
pub(super) fn html(chances: &[Chance], state: &State) -> Option<String> {
    let (first, last) = (chances.first()?, chances.last()?);
    let (side, _) = first.wins.first().filter(|_| last.turn > first.turn)?;
    let across =
        |chance: &Chance| 100.0 * f64::from(chance.turn.saturating_sub(first.turn)) / f64::from(last.turn - first.turn);
    let percent = |chance: &Chance, place: usize| 100.0 * chance.wins.get(place).map_or(0.0, |(_, wins)| *wins);
    let class = |id: &str| side_class(state.sides.iter().position(|side| side.id == id));
    let name = |id: &str| escaped(state.name_of(id));
    let curve = |height: &dyn Fn(&Chance) -> f64| {
        chances
            .iter()
            .map(|chance| format!("{:.1} {:.1}", across(chance), height(chance)))
            .collect::<Vec<_>>()
            .join("L")
    };

    // The first side's chance rises from the foot, and its enemy's hangs from the top.
    let line = curve(&|chance| 100.0 - percent(chance, 0));
    let mut areas = format!(r#"<path class="area {}" d="M0 100L{line}V100z"/>"#, class(side));
    let mut words = format!(r#"<b class="foot {}">{}</b>"#, class(side), name(side));
    if let Some((enemy, _)) = first.wins.get(1) {
        areas += &format!(r#"<path class="area {}" d="M0 0L{}V0z"/>"#, class(enemy), curve(&|at| percent(at, 1)));
        words += &format!(r#"<b class="top {}">{}</b>"#, class(enemy), name(enemy));
    }
    for chance in chances {
        let when = if chance.turn == 0 { "At the start".to_owned() } else { format!("Turn {}", chance.turn) };
        let (mark, why) = if chance.is_turning_point { ("point turning", ", a turning point") } else { ("point", "") };
        let told = format!("{when}{why}: {} {:.0}%", name(side), percent(chance, 0));
        words += &format!(
            r##"<a class="{mark}" href="#at-{}" style="left:{:.1}%;bottom:{:.1}%" title="{told}" aria-label="{told}"></a>"##,
            chance.entry,
            across(chance),
            percent(chance, 0)
        );
    }
    for level in [0, 50, 100] {
        words += &format!(r#"<span class="level" style="bottom:{level}%">{level}%</span>"#);
    }
    let span = last.turn - first.turn;
    let step = [1, 2, 5, 10, 20, 50].into_iter().find(|step| span / step <= 8).unwrap_or(span / 5);
    for turn in (first.turn..=last.turn).step_by(step as usize) {
        let left = 100.0 * f64::from(turn - first.turn) / f64::from(span);
        let turn = if turn == 0 { "Start".to_owned() } else { turn.to_string() };
        words += &format!(r#"<span class="turn" style="left:{left:.1}%">{turn}</span>"#);
    }
    let ring = if chances.iter().any(|chance| chance.is_turning_point) { " A ring marks a turning point." } else { "" };
    Some(format!(
        r#"<div class="plot"><svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">{areas}<path class="even" d="M0 50H100"/><path class="line" d="M{line}"/></svg>{words}</div><figcaption>The chance of a win for {}, turn by turn, from simulated games.{ring}</figcaption>"#,
        name(side)
    ))
}
