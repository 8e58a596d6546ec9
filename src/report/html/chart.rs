//! The chances through the game. The curves stretch to any width, and the words are HTML so that they do not.

use crate::report::Chance;
use crate::report::map::{Livery, side_class};
use crate::report::xml::escaped;
use crate::state::State;

/// The first side's chance. None if there is too little to draw.
pub(super) fn html(chances: &[Chance], state: &State) -> Option<String> {
    let (first, last) = (chances.first()?, chances.last()?);
    let (side, _) = first.wins.first().filter(|_| last.turn > first.turn)?;
    let across =
        |chance: &Chance| 100.0 * f64::from(chance.turn.saturating_sub(first.turn)) / f64::from(last.turn - first.turn);
    let percent = |chance: &Chance| 100.0 * chance.wins.first().map_or(0.0, |(_, wins)| *wins);
    let (class, name) = (side_class(Livery::of(state, side)), escaped(state.name_of(side)));
    let corner = |chance: &Chance| format!("{:.1} {:.1}", across(chance), 100.0 - percent(chance));
    let line = chances.iter().map(corner).collect::<Vec<_>>().join("L");
    let mut words = format!(r#"<b class="{class}">{name} to win</b>"#);
    for chance in chances {
        let when = if chance.turn == 0 { "At the start".to_owned() } else { format!("Turn {}", chance.turn) };
        let (mark, why) = if chance.is_turning_point { ("point turning", ", a turning point") } else { ("point", "") };
        let told = format!("{when}{why}: {name} {:.0}%", percent(chance));
        words += &format!(
            r##"<a class="{mark}" href="#at-{}" style="left:{:.1}%;bottom:{:.1}%" title="{told}" aria-label="{told}"></a>"##,
            chance.entry,
            across(chance),
            percent(chance)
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
        "<div class=\"plot\"><svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\" aria-hidden=\"true\">\
         <path class=\"area {class}\" d=\"M0 100L{line}V100z\"/><path class=\"even\" d=\"M0 50H100\"/>\
         <path class=\"line\" d=\"M{line}\"/></svg>{words}</div>\
         <figcaption>The chances after each turn, found by playing the game on from there many times.{ring}</figcaption>"
    ))
}
