//! Tells passages as paragraphs, with the player's notes and photos in their places.

mod fitting;
mod framing;
mod own_words;

use std::ops::Range;
use std::sync::Arc;

use minijinja::Value;

use super::threads::threads;
use super::voice::Manner;
use super::{Draft, Plot, Voice};
use crate::collections::HashSet;
use crate::journal::Number;
use crate::report::Block;
use crate::report::chronicle::{Aside, Chronicle, Moment, Origin};
use crate::report::claim::{Claim, Statement};
use crate::report::phrases::Purpose;
use crate::report::prose::{self, Clause};
use crate::report::view::Group;
use crate::text::Id;

/// A paragraph of about this many characters ends with its scene or thread, and one of the second length anywhere.
const SHORT_PARAGRAPH: usize = 260;
const LONG_PARAGRAPH: usize = 560;
/// The fewest moments that make a passage a set piece.
const SET_PIECE: usize = 4;
/// How many moments ahead a phrase looks for others to gather.
const GATHER_REACH: usize = 40;
/// How many of the heaviest moments are tried for a heading or a gist.
const MOST_TRIED: usize = 24;
/// The most passages that are told of one scene, for the sake of the few in it that matter.
const LONGEST_SCENE: usize = 60;

pub(in crate::report) struct Narrator<'a, 'b> {
    plot: &'a Plot,
    voice: &'a mut Voice<'b>,
    /// The moments that phrases know as `episode`.
    episode: Arc<Group>,
    blocks: Vec<Block>,
    draft: Draft,
    open: Option<own_words::Open>,
    /// The clause of the last sentence, if that was in wardiary's own words.
    previous: Option<Clause>,
    recent: own_words::Recent<'a>,
    /// The moments that have been told in those words.
    told: HashSet<usize>,
    /// The turn that the heading gives first.
    headed: Option<u32>,
    /// How the score stands, to be said when the scene's play has all been told.
    standing: Option<Statement>,
    /// The last moment told.
    last: Option<usize>,
    /// The turn that the reader takes it to be.
    turn: Option<u32>,
    /// Whether the last sentence had a lead.
    was_led: bool,
    is_crowded: bool,
}

impl<'a, 'b> Narrator<'a, 'b> {
    pub fn new(plot: &'a Plot, voice: &'a mut Voice<'b>, passages: Range<usize>) -> Self {
        voice.new_paragraph();
        let episode = plot.game.part(plot.moments_of(passages));
        Self {
            plot,
            voice,
            episode,
            blocks: Vec::new(),
            draft: Draft::default(),
            open: None,
            previous: None,
            recent: own_words::Recent::default(),
            told: HashSet::default(),
            headed: None,
            standing: None,
            last: None,
            turn: None,
            was_led: false,
            is_crowded: false,
        }
    }

    fn chronicle(&self) -> &'a Chronicle {
        self.plot.chronicle()
    }

    /// A clause, with its marks still in, for the heaviest of these moments that has one; and that moment.
    pub fn gist(plot: &Plot, voice: &mut Voice, moments: impl IntoIterator<Item = usize>) -> Option<(String, usize)> {
        let book = voice.book;
        let mut heaviest =
            plot.by_weight(moments).into_iter().take(MOST_TRIED).filter(|index| !plot.is_omitted(*index));
        heaviest.find_map(|index| {
            let phrases = book.phrases(Purpose::Gist, &plot.chronicle().moments[index].names());
            let view = plot.game.part([index]).view();
            let phrased = voice.fragment(&phrases, &view, false).map(|(template, gist)| {
                voice.count_use(template);
                gist
            });
            let is_silenced = || phrases.iter().any(|own| own.say.is_empty() && book.holds(own.when.as_ref(), &view));
            let gist = phrased.or_else(|| prose::gist(plot.chronicle(), index).filter(|_| !is_silenced()))?;
            Some((gist, index))
        })
    }

    /// Tells the picked passages in their scenes, and sums up the stretches between.
    pub fn tell(mut self, passages: Range<usize>, picked: &[bool], asides: &'a [Aside]) -> Vec<Block> {
        let chronicle = self.chronicle();
        let mut asides = asides.iter().peekable();
        self.headed = chronicle.moments.get(self.plot.moments_of(passages.clone()).start).map(|first| first.turn);
        let mut quiet = passages.start..passages.start;
        for scene in self.plot.scenes(passages.clone()) {
            let is_told = picked[scene.clone()].contains(&true);
            if is_told {
                self.pass_over(&mut quiet);
                self.break_after(SHORT_PARAGRAPH * 2 / 3);
                self.set_scene(scene.clone());
            }
            let (mut waiting, mut untold) = (Vec::new(), Vec::new());
            for passage in scene {
                let is_slight = self.plot.weight_of(passage) == 0 && waiting.len() < LONGEST_SCENE;
                match is_told {
                    true if picked[passage] || is_slight => waiting.push(passage),
                    true => untold.extend(self.plot.moments_of(passage..passage + 1)),
                    false if quiet.is_empty() => quiet = passage..passage + 1,
                    false => quiet.end = passage + 1,
                }
                let next = chronicle.passages.get(passage + 1).map_or(Number::MAX, |next| *next.entries.start());
                while let Some(aside) = asides.next_if(|aside| aside.entry < next) {
                    self.pass_over(&mut quiet);
                    self.tell_threads(&std::mem::take(&mut waiting), true);
                    self.sum_up("@rest", std::mem::take(&mut untold));
                    self.tell_aside(aside);
                }
            }
            self.tell_threads(&waiting, false);
            self.sum_up("@rest", untold);
            let standing = self.standing.take();
            self.state(standing);
        }
        self.pass_over(&mut quiet);
        self.close();
        if self.draft.is_empty() && self.blocks.is_empty() {
            // The phrases found nothing in it to tell, but the time must still be accounted for.
            self.sum_up("@quiet", self.plot.moments_of(passages.clone()).collect());
        }
        self.take_stock(self.plot.moments_of(passages));
        asides.for_each(|aside| self.tell_aside(aside));
        self.finish()
    }

    /// Tells these passages and nothing else, from the moment `first` on, and so many to a paragraph.
    pub fn tell_briefly(mut self, passages: &[usize], first: usize, to_a_paragraph: usize) -> Vec<Block> {
        for paragraph in passages.chunks(to_a_paragraph) {
            self.break_after(0);
            for passage in paragraph {
                let moments = self.plot.moments_of(*passage..passage + 1);
                self.tell_moments(moments.filter(|index| *index >= first).collect(), false);
            }
        }
        self.finish()
    }

    fn finish(mut self) -> Vec<Block> {
        self.break_after(0);
        Draft::join_a_stub(&mut self.blocks);
        self.blocks
    }

    fn break_after(&mut self, length: usize) {
        if self.draft.len() > length || length == 0 {
            self.close();
            self.blocks.extend(self.draft.finish());
            self.recent.new_paragraph();
            self.voice.new_paragraph();
        }
    }

    /// Adds what a phrase has said of these moments.
    fn write(&mut self, text: &str, moments: &[usize]) {
        let chronicle = self.chronicle();
        let spans = moments.iter().map(|index| chronicle.passages[chronicle.moments[*index].passage].entries.clone());
        self.voice.statements.push(Statement { text: text.to_owned(), claims: vec![Claim::Phrased(spans.collect())] });
        self.draft.write(text);
        self.cover(moments);
        self.previous = None;
    }

    fn cover(&mut self, moments: &[usize]) {
        let chronicle = self.chronicle();
        moments
            .iter()
            .for_each(|index| self.draft.cover(&chronicle.passages[chronicle.moments[*index].passage].entries));
    }

    fn tell_threads(&mut self, passages: &[usize], is_before_aside: bool) {
        let chronicle = self.chronicle();
        let moments = |passage: &usize| self.plot.moments_of(*passage..passage + 1);
        let tellable = |passage: &usize| moments(passage).filter(|index| !self.is_silent(*index)).collect::<Vec<_>>();
        let passages: Vec<Vec<usize>> = passages.iter().map(tellable).filter(|moments| !moments.is_empty()).collect();
        let is_standing = |passage: &[usize]| chronicle.moments[passage[0]].is_standing();
        let mut runs = passages.chunk_by(|a, b| is_standing(a) == is_standing(b)).peekable();
        while let Some(run) = runs.next() {
            let threads = if chronicle.vocabulary.regroups() && !is_standing(&run[0]) {
                threads(run.to_vec(), self.plot, is_before_aside || runs.peek().is_some())
            } else {
                vec![run.concat()]
            };
            let count = threads.len();
            for (place, thread) in threads.into_iter().enumerate() {
                self.break_after(if place + 1 < count { SHORT_PARAGRAPH } else { LONG_PARAGRAPH - 100 });
                self.tell_moments(thread, place > 0);
            }
        }
    }

    fn tell_moments(&mut self, mut moments: Vec<usize>, mut is_new_thread: bool) {
        moments.retain(|index| !self.is_silent(*index));
        moments.reverse();
        while let Some(index) = moments.pop() {
            if self.told.contains(&index) {
                continue;
            }
            let ahead: Vec<usize> = moments.iter().rev().take(GATHER_REACH).copied().collect();
            let is_new_passage = self.last.is_none_or(|last| self.moment(last).passage != self.moment(index).passage);
            if self.open.is_none() && (self.plot.weights[index] > 0 || !is_new_passage)
                || self.draft.len() > LONG_PARAGRAPH && is_new_passage
            {
                self.break_after(if is_new_passage { LONG_PARAGRAPH } else { LONG_PARAGRAPH * 3 / 2 });
            }
            if is_new_passage && self.chronicle().is_refereed && self.is_set_piece(self.moment(index).passage) {
                self.break_after(SHORT_PARAGRAPH);
            }
            let told = self.tell_moment(index, &ahead, is_new_thread);
            is_new_thread &= told.is_empty();
            let near = moments.split_off(moments.len() - ahead.len());
            moments.extend(near.into_iter().filter(|other| !told.contains(other)));
        }
    }

    /// An action with a chain of weighty consequences deserves a paragraph of its own.
    fn is_set_piece(&self, passage: usize) -> bool {
        let moments = self.plot.moments_of(passage..passage + 1);
        moments.len() >= SET_PIECE
            && self.plot.weight_of(passage) > 0
            && self.moment(moments.start).origin == Origin::Acted
    }

    fn moment(&self, index: usize) -> &'a Moment {
        &self.chronicle().moments[index]
    }

    /// Returns the moments that were told.
    fn tell_moment(&mut self, index: usize, ahead: &[usize], is_new_thread: bool) -> Vec<usize> {
        let (book, moment) = (self.voice.book, self.moment(index));
        let flags = [
            ("new_turn", self.turn != Some(moment.turn)),
            ("new_thread", is_new_thread),
            ("new_paragraph", self.draft.is_empty() && self.open.is_none()),
            ("new_episode", self.last.is_none()),
            ("was_led", self.was_led),
            ("crowded", self.is_crowded),
            ("weighty", self.plot.weights[index] > 0),
            ("after_weighty", self.last.is_some_and(|last| self.plot.weights[last] > 0)),
        ];
        let mut extras: Vec<(Id, Value)> = flags.into_iter().map(|(name, flag)| (name.into(), flag.into())).collect();
        extras.extend(self.last.map(|last| ("told".into(), self.episode.part([last]).view())));
        let leads = book.phrases(Purpose::Line, &["@lead"]);
        let is_lead_idle = self.turn == Some(moment.turn);
        let lead_view = self.episode.part([index]).view_with(extras.clone());
        let phrased_lead = self.voice.fragment(&leads, &lead_view, is_lead_idle);
        let lead = match &phrased_lead {
            Some((_, lead)) => Some(Statement::new(lead, [])),
            None if book.silences("@lead", &lead_view) => None,
            None => self.own_lead(moment),
        };
        let is_weighty = self.plot.weight_of(moment.passage) > 0;
        let mut layer = None;
        for line in book.phrases(Purpose::Line, &moment.names()) {
            // Where a game's own words for a slight thing have run out, the defaults would only jar.
            if layer.is_some_and(|layer| layer != line.layer) && self.plot.weights[index] == 0 {
                return Vec::new();
            }
            let Some(fit) = self.fit(line, index, ahead, &extras) else { continue };
            if line.say.is_empty() {
                return Vec::new();
            }
            self.close();
            layer = Some(line.layer);
            let is_slight =
                line.once || (!is_weighty && fit.moments.iter().all(|index| self.plot.weights[*index] == 0));
            let manner = Manner { lead: lead.as_ref().map(|lead| lead.text.as_str()), is_lead_idle, is_slight };
            if let Some((text, is_led)) = self.voice.say(line, &fit.view, &self.chronicle().cast, manner) {
                phrased_lead.iter().filter(|_| is_led).for_each(|(template, _)| self.voice.count_use(template));
                self.write(&text, &fit.moments);
                (self.last, self.turn, self.was_led) = (fit.moments.last().copied(), Some(moment.turn), is_led);
                return fit.moments;
            }
        }
        if layer.is_some() && self.plot.weights[index] == 0 {
            return Vec::new();
        }
        let lead = lead.filter(|_| !is_lead_idle);
        let (is_led, told) = (lead.is_some(), self.tell_in_own_words(index, ahead, lead));
        if let Some(last) = told.last() {
            phrased_lead.iter().filter(|_| is_led).for_each(|(template, _)| self.voice.count_use(template));
            (self.last, self.turn, self.was_led) = (Some(*last), Some(moment.turn), is_led);
        }
        told
    }
}
