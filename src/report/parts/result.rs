//! How it all came out.

use minijinja::Value;

use super::turning_point::chart;
use super::{Told, Writer, paragraph};
use crate::analysis;
use crate::error::Result;
use crate::journal::Number;
use crate::report::Block;
use crate::report::chronicle::{Aside, Moment, Role};
use crate::report::story::Narrator;

impl Writer<'_> {
    pub(super) fn result(&mut self) -> Result<Vec<Block>> {
        let is_simulated = !self.request.no_simulation && !self.chronicle.moments.is_empty();
        let swings = if is_simulated { analysis::swings(self.session, self.chronicle.head)? } else { None };
        self.voice.new_paragraph();
        let (turning_point, method) = match &swings {
            Some(swings) => self.greatest_swing(swings).unzip(),
            None => (self.heaviest_blow(), None),
        };
        let (text, entries) = turning_point.unzip();
        let (mut blocks, mut sentences) = (Vec::new(), vec![text]);
        if !self.request.is_short() {
            blocks.extend(paragraph(std::mem::take(&mut sentences), entries));
            self.voice.new_paragraph();
            sentences.push(self.unmentioned());
        }
        sentences.extend(["@result", "@score", "@points", "@ground"].map(|slot| self.say(slot, &Vec::new())));
        let last = self.chronicle.passages.last().map(|passage| passage.entries.clone());
        blocks.extend(paragraph(sentences, last));
        if !self.request.is_short() {
            blocks.extend(self.score_table().map(Block::Table));
            let from = self.first_of_aftermath().max(self.first_of_play());
            blocks.extend(self.asides(from, Number::MAX).iter().map(Aside::block));
            blocks.extend(swings.as_ref().map(chart));
        }
        blocks.extend(method);
        Ok(blocks)
    }

    /// With no odds to go by, the turning point is the heaviest blow that the loser took.
    fn heaviest_blow(&mut self) -> Option<Told> {
        let (chronicle, plot) = (self.chronicle, self.plot);
        let result = chronicle.end.result.as_ref().filter(|result| result.winner.is_some())?;
        let is_hurt = |role: &&Role| {
            role.lost > 0 || role.fate.iter().chain(&role.gained).any(|own| !chronicle.vocabulary.is_benign(own))
        };
        // A gist tells of the target's hurt first, so that is whose it must be.
        let is_blow = |moment: &Moment| {
            let victim = moment.target.iter().chain(&moment.actor).find(is_hurt);
            victim.and_then(|role| role.side.as_ref()).is_some_and(|side| !result.is_won_by(side))
        };
        let blows = |passage: &usize| {
            let moments = plot.moments_of(*passage..passage + 1);
            moments.filter(|index| is_blow(&chronicle.moments[*index]) && !plot.is_omitted(*index))
        };
        let weight = |passage: &usize| blows(passage).map(|index| plot.weights[index]).sum::<u64>();
        let passage = (0..chronicle.passages.len()).rev().max_by_key(weight).filter(|_| plot.chapters.len() > 1)?;
        let (gist, index) = Narrator::gist(plot, &mut self.voice, blows(&passage))?;
        let extras = vec![("gist", gist.into()), ("moment", plot.game.part([index]).view())];
        Some((self.say("@turning_point", &extras)?, chronicle.passages[passage].entries.clone()))
    }

    /// No unit is lost without a word, even where the phrases had none for it.
    fn unmentioned(&mut self) -> Option<String> {
        let (chronicle, plot) = (self.chronicle, self.plot);
        if plot.chapters.iter().any(|chapter| chapter.omitted || chapter.retold.is_some()) {
            return None;
        }
        let is_named = |id| chronicle.cast.place_of(id).is_some_and(|place| self.voice.has_named(place));
        let lost = chronicle.end.units.iter().filter(|unit| chronicle.is_lost(unit) && !is_named(&unit.id));
        let lost: Vec<Value> = lost.map(|unit| plot.game.party(&unit.id)).collect();
        if lost.is_empty() { None } else { self.say("@unmentioned", &vec![("lost", lost.into())]) }
    }
}
