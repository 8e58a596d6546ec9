//! How it all came out.

use minijinja::Value;

use super::turning_point::chart;
use super::{Told, Writer};
use crate::analysis;
use crate::error::Result;
use crate::report::chronicle::{Aside, ENDED, Line, Moment, Role, Word};
use crate::report::claim::{Claim, Statement};
use crate::report::plan::Turning;
use crate::report::prose::{self, Who};
use crate::report::story::{Draft, Narrator};
use crate::report::watching_search;
use crate::report::{Block, english, marks};

/// The words, besides names, of a sentence that only says who won.
const BARE_VERDICT: &str = "win wins won victory result winner the a for to it 's is was draw game over so i we";
/// A remark that opens with one of these points back to what was said before it.
const BACKWARD: &str = "that it this they he she which so but and or though because";

impl Writer<'_> {
    pub(super) fn result(&mut self) -> Result<Vec<Block>> {
        let is_simulated = !self.request.no_simulation && !self.chronicle.moments.is_empty();
        let watch = watching_search(self.progress);
        let swings = if is_simulated { analysis::swings(self.session, self.chronicle.head, &watch)? } else { None };
        self.voice.new_paragraph();
        let (chronicle, mut draft, mut blocks) = (self.chronicle, Draft::default(), Vec::new());
        let (turning_point, method) = match &swings {
            Some(swings) => self.greatest_swing(swings).unzip(),
            None => (self.heaviest_blow(), None),
        };
        if let Some((text, entries)) = turning_point {
            draft.write(&text);
            draft.cover(&entries);
        }
        if !self.request.is_short() {
            blocks.extend(draft.finish());
            self.voice.new_paragraph();
            self.unmentioned(&mut draft);
        }
        self.verdict(&mut draft);
        chronicle.passages.last().into_iter().for_each(|passage| draft.cover(&passage.entries));
        let afterthoughts =
            self.asides(self.first_of_afterthoughts().max(self.first_of_play()), self.first_after_battle());
        let (remarks, afterthoughts) =
            afterthoughts.split_at(afterthoughts.iter().take_while(|own| own.is_remark()).count());
        let mut looking_back = if self.request.is_short() { Draft::default() } else { self.looking_back() };
        // The player has the last word, unless it hangs on the verdict.
        let hangs =
            |own: &Aside| Word::new(own.text.split([' ', ',', '\'']).next().unwrap_or_default()).is_among(BACKWARD);
        let last =
            if looking_back.is_empty() || remarks.first().is_some_and(hangs) { &mut draft } else { &mut looking_back };
        remarks.iter().filter(|_| !self.request.is_short()).for_each(|remark| last.weave(&remark.text));
        blocks.extend(draft.finish().into_iter().chain(looking_back.finish()));
        if !self.request.is_short() {
            blocks.extend(self.points_and_ground()?);
            blocks.extend(afterthoughts.iter().map(Aside::block));
            blocks.extend(swings.as_ref().map(chart));
        }
        blocks.extend(method);
        Ok(blocks)
    }

    /// Who won, in the player's words too if they said more than that; the score; what decided it; and who held what.
    fn verdict(&mut self, draft: &mut Draft) {
        let (chronicle, none) = (self.chronicle, Vec::new());
        let said = chronicle.end.result.as_ref().map(|result| result.text.as_str()).filter(|text| !text.is_empty());
        // A bare "10-8" says only what the score does.
        let said = said.filter(|text| text.contains(char::is_alphabetic) || chronicle.awards.is_empty());
        let own = prose::result(chronicle, self.voice.pick("result", 3));
        let own = own.map(|own| {
            own.within(|own| {
                format!("{own} {}", said.map(|said| marks::verbatim(&english::sentence(said))).unwrap_or_default())
            })
        });
        let ended = chronicle.moments.iter().rfind(|moment| moment.is(ENDED)).filter(|_| self.is_finished());
        let line = ended.and_then(|ended| chronicle.line_at(ended.entry));
        let is_telling = |line: &&Line| {
            let is_told = chronicle.moments[line.moments.clone()].iter().any(|own| own.line.is_some())
                || chronicle.lines.iter().filter(|own| own.text == line.text).count() > 1;
            let words = chronicle.words_of(&line.text, &[]);
            // "German win" names the Germans.
            let is_of_side = |word: &Word| chronicle.end.sides.iter().any(|side| side.name.starts_with(&word.typed));
            let says_more = |word: &Word| word.names.is_none() && !word.is_mark() && !word.is_among(BARE_VERDICT);
            !is_told && words.iter().any(|word| says_more(word) && !is_of_side(word))
        };
        let line = line.filter(is_telling);
        let retold = line.and_then(|line| {
            let in_full = prose::verdict_in_full(chronicle, &line.text).map(|text| (text, None));
            let retold = || {
                prose::retell(chronicle, &line.text, &[], true).map(|own| (format!("{}.", own.text), own.afterthought))
            };
            let (text, afterthought) = in_full.or_else(retold)?;
            let claims = own.iter().flat_map(|own| &own.claims).filter(|claim| matches!(claim, Claim::Won(_))).cloned();
            Some((Statement::new(text, claims).claiming([Claim::Said(*line.entries.start())]), afterthought))
        });
        let before = self.voice.statements.len();
        let (own, remark) = retold.map_or((own, line.map(|line| line.text.clone())), |(own, rest)| (Some(own), rest));
        self.tell(draft, "@result", &none, own);
        remark.iter().for_each(|remark| draft.weave(remark));
        let verdict = self.voice.statements[before..].iter().map(|own| &own.text).chain(&remark);
        let verdict = verdict.cloned().collect::<Vec<_>>().join(" ");
        self.tell(draft, "@score", &none, None);
        self.tell(draft, "@points", &none, prose::final_score(chronicle, &verdict));
        if let Some(turning) = self.plot.plan.turning.as_ref().filter(|_| !self.request.is_short()) {
            let mut sides = chronicle.end.sides.iter().filter(|side| verdict.contains(&*side.name));
            let follows_winner = self.voice.statements.len() == before + 1
                && remark.is_none()
                && said.is_none()
                && sides.next().zip(chronicle.end.result.as_ref()).is_some_and(|(side, end)| end.is_won_by(&side.id))
                && sides.next().is_none();
            let said = self
                .voice
                .state_in_hindsight(prose::turning_point(chronicle, turning, follows_winner), &chronicle.cast);
            said.into_iter().for_each(|sentence| draft.write(&sentence));
        }
        let is_the_turning_point = matches!(self.plot.plan.turning, Some(Turning::Ground { .. }))
            && chronicle.end.sides.iter().flat_map(|side| chronicle.end.ground_of(Some(&side.id))).count() == 1;
        self.tell(
            draft,
            "@ground",
            &none,
            prose::final_ground(chronicle).filter(|_| !is_the_turning_point || self.request.is_short()),
        );
    }

    /// What it cost, and who has the credit.
    fn looking_back(&mut self) -> Draft {
        let (chronicle, mut draft) = (self.chronicle, Draft::default());
        let careers = prose::careers(chronicle, &self.plot.plan, self.voice.pick("career", 2));
        for statement in prose::the_fallen(chronicle).into_iter().chain(careers) {
            self.voice
                .state_in_hindsight(statement, &chronicle.cast)
                .into_iter()
                .for_each(|sentence| draft.write(&sentence));
        }
        draft
    }

    /// What phrases may call the turning point where there are no odds: the heaviest blow that the loser took.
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
    fn unmentioned(&mut self, draft: &mut Draft) {
        let (chronicle, plot) = (self.chronicle, self.plot);
        if plot.chapters.iter().any(|chapter| chapter.omitted || chapter.retold.is_some())
            || !chronicle.lines.is_empty()
        {
            return;
        }
        let is_named = |id| chronicle.cast.place_of(id).is_some_and(|place| self.voice.has_named(place));
        let lost: Vec<_> =
            chronicle.end.units.iter().filter(|unit| chronicle.is_lost(unit) && !is_named(&unit.id)).collect();
        let named = lost.iter().filter_map(|unit| {
            let claim = Claim::Fell { during: 0..=chronicle.head, unit: unit.id.clone(), fate: unit.fate.clone()? };
            Some(Statement::new(Who::new(chronicle, &unit.id).to_string(), [claim]))
        });
        if let Some(names) = Statement::list(named) {
            let parties: Vec<Value> = lost.iter().map(|unit| plot.game.party(&unit.id)).collect();
            let own = names.within(|names| format!("the fighting had also claimed {names}."));
            self.tell(draft, "@unmentioned", &vec![("lost", parties.into())], Some(own));
        }
    }
}
