//! The score turn by turn, as a line for each side in the colour and shape of its counters.

use super::counters::{side_class, side_symbol};
use super::font::Lettering;
use super::geometry::{Rect, Xy};
use super::legend::{Key, Rank};
use super::{Livery, MARGIN, Map, WIDTH, canvas};
use crate::report::RunningScore;
use crate::state::State;

const HEIGHT: f32 = 290.0;
const MOST_LEVELS: i128 = 6;
const MOST_TURNS_NAMED: i128 = 12;
/// With more turns than this, only the end of each line has a counter.
const MOST_MARKED: usize = 26;
const MOST_SIDES: usize = 8;
const AXIS: Lettering = Lettering::plain(12.0);
const TOTAL: Lettering = Lettering::bold(14.0);

/// The least of 1, 2, 5, 10, 20… that crosses `span` in at most `most` steps.
fn step_for(span: i128, most: i128) -> i128 {
    let steps = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
    steps.into_iter().find(|step| step * most >= span).unwrap_or(span)
}

impl Map {
    pub fn score_chart(running: &RunningScore, state: &State) -> Self {
        let scores = || running.after.iter().flat_map(|(_, scores)| scores).map(|score| i128::from(*score)).chain([0]);
        let (least, most) = (scores().min().unwrap_or_default(), scores().max().unwrap_or_default());
        let step = step_for(most - least, MOST_LEVELS);
        let (lowest, highest) = (least.div_euclid(step), (most + step - 1).div_euclid(step));
        let highest = highest.max(lowest + 1);
        let widest =
            [lowest, highest].map(|level| TOTAL.width(&(level * step).to_string())).into_iter().fold(0.0, f32::max);
        let left = MARGIN + widest + 14.0;
        let plot = Rect::new(left, MARGIN + 6.0, WIDTH - left - MARGIN - widest - 26.0, HEIGHT - MARGIN - 56.0);
        let last_turn = running.after.last().map_or(1, |(turn, _)| *turn).max(1);
        let at = |turn: u32, score: i128| {
            let up = (score - lowest * step) as f32 / ((highest - lowest) * step) as f32;
            Xy::new(plot.left + plot.width() * turn as f32 / last_turn as f32, plot.bottom - plot.height() * up)
        };

        let mut chart = Self { height: HEIGHT, ..Self::default() };
        for score in (lowest..=highest).map(|level| level * step) {
            let (start, number) = (at(0, score), score.to_string());
            let class = if score == 0 { "m-squares" } else { "m-grid" };
            chart.parts.push(canvas::path(class, canvas::joined(&[start, at(last_turn, score)])));
            let beside = start + Xy::new(-16.0 - AXIS.width(&number) / 2.0, 4.0);
            chart.parts.push(canvas::text("m-ruler", beside, &number));
        }
        for turn in (0..=last_turn).step_by(step_for(last_turn.into(), MOST_TURNS_NAMED) as usize) {
            let name = if turn == 0 { running.start_label.clone() } else { turn.to_string() };
            chart.parts.push(canvas::text("m-ruler", Xy::new(at(turn, 0).x, plot.bottom + 24.0), &name));
        }
        chart.parts.push(canvas::text("m-square", Xy::new(plot.centre().x, plot.bottom + 43.0), &running.turn_label));

        let sides = &state.sides[..state.sides.len().min(MOST_SIDES)];
        let mut totals = Vec::new();
        for (place, side) in sides.iter().enumerate() {
            let livery = Livery::of(state, &side.id);
            // Each keeps a little to one side, so that level scores show every side.
            let aside = Xy::new((place as f32 - (sides.len() - 1) as f32 / 2.0) * 7.0, 0.0);
            let points = running.after.iter().map(|(turn, scores)| at(*turn, scores[place].into()) + aside);
            let points: Vec<Xy> = points.collect();
            let marked = if points.len() > MOST_MARKED { &points[points.len() - 1..] } else { &points };
            let mark = |at: &Xy| format!(r#"<g transform="translate({at}) scale(.75)">{}</g>"#, side_symbol(livery));
            let (line, marks) = (canvas::path("m-score", canvas::joined(&points)), marked.iter().map(mark));
            chart.parts.push(format!(r#"<g class="{}">{line}{}</g>"#, side_class(livery), marks.collect::<String>()));
            chart.keys.push(Key::new(Rank::Side(place), side_symbol(livery), side.name.as_str()));
            totals.extend(running.after.last().map(|(_, scores)| (scores[place], livery)));
        }
        totals.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        let mut free = 0.0_f32;
        for (score, livery) in totals {
            let baseline = free.max(at(last_turn, score.into()).y + 5.0);
            let (class, at) =
                (format!("m-name {}", side_class(livery)), Xy::new(WIDTH - MARGIN - widest / 2.0, baseline));
            chart.parts.push(canvas::text(&class, at, &score.to_string()));
            free = baseline + TOTAL.size;
        }
        chart
    }
}
