//! What goes around the telling of moments: headings, the opening of a scene, quiet stretches and taking stock.

use std::ops::Range;

use minijinja::Value;

use super::{LONG_PARAGRAPH, MOST_TRIED, Narrator};
use crate::report::chronicle::{Moment, REMOVED, SCORED};
use crate::report::claim::{Claim, Statement};
use crate::report::english;
use crate::report::phrases::Purpose;
use crate::report::plan::Turning;
use crate::report::prose::{self, Who};
use crate::report::story::voice::Manner;

impl Narrator<'_, '_> {
    /// The heading of the heaviest moment that has one, with the score if there is one. Phrases come first.
    pub fn heading(&mut self, passages: Range<usize>) -> Option<String> {
        let moments = self.plot.moments_of(passages);
        let heaviest: Vec<usize> = self.plot.by_weight(moments.clone()).into_iter().take(MOST_TRIED).collect();
        self.phrased_heading(&heaviest).or_else(|| self.own_heading(moments, &heaviest))
    }

    fn phrased_heading(&mut self, heaviest: &[usize]) -> Option<String> {
        let (book, chronicle) = (self.voice.book, self.chronicle());
        for (layer, index) in (0..book.layers).flat_map(|layer| heaviest.iter().map(move |index| (layer, *index))) {
            let view = self.episode.part([index]).view();
            let phrases = book.phrases(Purpose::Heading, &chronicle.moments[index].names());
            let mut fitting = phrases.iter().filter(|own| own.layer == layer && book.holds(own.when.as_ref(), &view));
            if let Some(heading) = fitting.find_map(|phrase| self.voice.heading(phrase, &view, &chronicle.cast)) {
                return Some(heading);
            }
        }
        None
    }

    fn own_heading(&mut self, moments: Range<usize>, heaviest: &[usize]) -> Option<String> {
        let chronicle = self.chronicle();
        let scores_in =
            |turn: u32| chronicle.moments[moments.clone()].iter().any(|own| own.is(SCORED) && own.turn == turn);
        let decisive = match &self.plot.plan.turning {
            Some(Turning::Ground { moment, .. }) if moments.contains(moment) => {
                prose::headings(chronicle, self.moment(*moment), 0)
            }
            // In the last turn, that would give the ending away.
            Some(Turning::Overtook { side, turn, .. }) if scores_in(*turn) && *turn < chronicle.end.turn => {
                let (who, claim) =
                    (Who::new(chronicle, side), Claim::Led { side: side.clone(), from_turn: *turn, to_turn: *turn });
                vec![Statement::new(format!("{who} {}", who.does("take the lead")), [claim])]
            }
            _ => Vec::new(),
        };
        let variant = self.voice.pick("heading", 2);
        let least = u64::from(moments.start == 0 || chronicle.lines.is_empty());
        let mut weighty: Vec<usize> =
            heaviest.iter().copied().filter(|index| self.plot.weights[*index] > least).collect();
        // What the player exclaimed at outranks whatever weighs about as much.
        let is_exclaimed =
            |index: usize| self.moment(index).line.is_some_and(|line| chronicle.lines[line].text.ends_with('!'));
        // So does a fall, and the one that the story has built to outranks all.
        let is_fall = |index: usize| {
            let moment = self.moment(index);
            moment.is(REMOVED) && moment.actors().flat_map(|own| &own.unit).any(|unit| chronicle.is_lost(unit))
        };
        weighty.sort_by_key(|index| {
            let is_climax = self.plot.plan.climax.as_ref().is_some_and(|climax| climax.moment == *index);
            let stress = 1 + u64::from(is_exclaimed(*index)) + u64::from(is_fall(*index) && !chronicle.is_refereed);
            std::cmp::Reverse((is_climax, self.plot.weights[*index] * stress))
        });
        let telling = weighty.iter().flat_map(|index| prose::headings(chronicle, &chronicle.moments[*index], variant));
        let each = telling
            .chain(weighty.iter().flat_map(|index| prose::lesser_headings(chronicle, &chronicle.moments[*index])));
        let first = (moments.start == 0 && self.plot.chapters.len() > 1).then(|| Statement::new("opening moves", []));
        let is_last = moments.start > 0 && moments.end == chronicle.moments.len() && chronicle.end.result.is_some();
        let last = is_last.then(|| Statement::new("closing moves", []));
        let headings: Vec<Statement> = decisive.into_iter().chain(each).chain(first).chain(last).collect();
        headings.into_iter().find_map(|heading| self.voice.title(heading, &chronicle.cast))
    }

    pub(super) fn pass_over(&mut self, quiet: &mut Range<usize>) {
        let moments = self.plot.moments_of(std::mem::take(quiet));
        if !moments.is_empty() {
            self.break_after(LONG_PARAGRAPH);
        }
        self.sum_up("@quiet", moments.collect());
    }

    pub(super) fn sum_up(&mut self, slot: &str, mut moments: Vec<usize>) {
        moments.retain(|index| !self.told.contains(index));
        let Some((first, last)) = moments.first().zip(moments.last()) else { return };
        let starts = ("starts_game".into(), (*first == 0).into());
        let ends = ("ends_game".into(), (last + 1 == self.plot.weights.len()).into());
        let view = self.episode.part(moments.iter().copied()).view_with(vec![starts, ends]);
        // A scene may be less than a turn, and then nothing can be said of the whole turn.
        let turn_of =
            |index: Option<usize>| index.and_then(|index| self.chronicle().moments.get(index)).map(|own| own.turn);
        let is_whole = slot == "@quiet"
            && turn_of(first.checked_sub(1)) != turn_of(Some(*first))
            && turn_of(Some(last + 1)) != turn_of(Some(*last));
        let own = prose::summary(self.chronicle(), &moments, is_whole, self.voice.pick("summary", 3));
        self.remark(slot, &view, &moments, own);
    }

    /// Opens a scene with how things stood, or with what it came to.
    pub(super) fn set_scene(&mut self, passages: Range<usize>) {
        self.is_crowded = self.plot.is_crowded(passages.clone());
        let is_heaviest = self.plot.heaviest_scene == passages.start;
        let moments = self.plot.moments_of(passages);
        let then = self.plot.game.part(0..moments.start).view();
        let view = self
            .episode
            .part(moments.clone())
            .view_with(vec![("then".into(), then), ("heaviest".into(), is_heaviest.into())]);
        let first = self.moment(moments.start);
        let is_new_turn = moments.start.checked_sub(1).is_some_and(|before| self.moment(before).turn != first.turn);
        let tide = self.plot.plan.tides.get(&first.turn).filter(|_| self.headed == Some(first.turn));
        let tide = tide.map(|tide| prose::tide(self.chronicle(), tide, first.turn, self.voice.pick("tide", 2)));
        let is_bloodiest = self.plot.plan.bloodiest_turn == Some(first.turn);
        let bloodiest = is_bloodiest.then(|| prose::bloodiest(self.chronicle(), first));
        let own = prose::last_turn(self.chronicle(), first, self.plot.plan.climax.as_ref())
            .filter(|_| !self.chronicle().is_refereed)
            .or(tide)
            .or(bloodiest)
            .filter(|_| is_new_turn || moments.start == 0);
        if self.remark("@scene", &view, &[], own) {
            (self.turn, self.was_led) = (Some(first.turn), true);
            self.recent.note_sides();
        }
    }

    /// Closes an episode with how things then stood, unless the result is about to say.
    pub(super) fn take_stock(&mut self, moments: Range<usize>) {
        self.close();
        if moments.end == self.plot.weights.len() || moments.is_empty() || self.draft.is_empty() {
            return;
        }
        let (chronicle, up_to) = (self.chronicle(), |end| self.plot.game.part(0..end).view());
        let view =
            self.episode.view_with(vec![("then".into(), up_to(moments.start)), ("now".into(), up_to(moments.end))]);
        let [before, after] = [moments.start, moments.end].map(|index| self.moment(index).entry.saturating_sub(1));
        let low_ebb = prose::low_ebb(chronicle, before, after);
        self.remark("@standing", &view, &[], low_ebb);
    }

    /// Words that give a moment's turn, where the reader would take it to be another.
    pub(super) fn own_lead(&mut self, moment: &Moment) -> Option<Statement> {
        let taken_to_be = self.turn.or(self.headed);
        if moment.turn == 0 || taken_to_be == Some(moment.turn) {
            return None;
        }
        let (noun, turn) = (self.chronicle().label("turn").to_lowercase(), i64::from(moment.turn));
        let is_next = self.turn == Some(moment.turn - 1);
        let text = match self.voice.pick("lead", 3) {
            0 if is_next => format!("in the next {noun},"),
            1 => format!("in the {} {noun},", english::ordinal(turn)),
            _ => format!("in {noun} {},", english::number(turn)),
        };
        Some(Statement::new(text, [Claim::InTurn(moment.entry, moment.turn)]))
    }

    /// Says something that can be done without, in a wording that has not been used. `own` is for when no phrase fits.
    fn remark(&mut self, slot: &str, view: &Value, moments: &[usize], own: Option<Statement>) -> bool {
        let (book, cast) = (self.voice.book, &self.chronicle().cast);
        let (phrases, manner) = (book.phrases(Purpose::Line, &[slot]), Manner { is_slight: true, ..Manner::default() });
        for phrase in phrases.into_iter().filter(|own| book.holds(own.when.as_ref(), view)) {
            if phrase.say.is_empty() {
                return false;
            }
            self.close();
            if let Some((text, _)) = self.voice.say(phrase, view, cast, manner) {
                self.write(&text, moments);
                return true;
            }
        }
        let is_said = self.state(own);
        self.cover(if is_said { moments } else { &[] });
        is_said
    }
}
