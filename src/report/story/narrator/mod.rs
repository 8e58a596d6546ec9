//! Tells passages as paragraphs, with the player's notes and photos in their places.

mod fitting;

use std::ops::Range;
use std::sync::Arc;

use minijinja::Value;

use super::threads::threads;
use super::voice::Manner;
use super::{Plot, Voice};
use crate::journal::Number;
use crate::report::chronicle::{Aside, Chronicle, Moment, Origin};
use crate::report::claim::{Claim, Statement};
use crate::report::phrases::Purpose;
use crate::report::view::Group;
use crate::report::{Block, Figure, Paragraph, Span};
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
    paragraph: String,
    entries: Option<(Number, Number)>,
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
            paragraph: String::new(),
            entries: None,
            last: None,
            turn: None,
            was_led: false,
            is_crowded: false,
        }
    }

    fn chronicle(&self) -> &'a Chronicle {
        self.plot.chronicle()
    }

    /// The heading of the heaviest moment that has one. A game's own headings come before the defaults.
    pub fn heading(&mut self, passages: Range<usize>) -> Option<String> {
        let (book, chronicle) = (self.voice.book, self.chronicle());
        let heaviest = self.plot.by_weight(self.plot.moments_of(passages));
        let tries =
            (0..book.layers).flat_map(|layer| heaviest.iter().take(MOST_TRIED).map(move |index| (layer, *index)));
        for (layer, index) in tries {
            let view = self.episode.part([index]).view();
            let phrases = book.phrases(Purpose::Heading, &chronicle.moments[index].names());
            let mut fitting = phrases.iter().filter(|own| own.layer == layer && book.holds(own.when.as_ref(), &view));
            if let Some(heading) = fitting.find_map(|phrase| self.voice.heading(phrase, &view, &chronicle.cast)) {
                return Some(heading);
            }
        }
        None
    }

    /// A clause, with its marks still in, for the heaviest of these moments that has one; and that moment.
    pub fn gist(plot: &Plot, voice: &mut Voice, moments: impl IntoIterator<Item = usize>) -> Option<(String, usize)> {
        let book = voice.book;
        plot.by_weight(moments).into_iter().take(MOST_TRIED).filter(|index| !plot.is_omitted(*index)).find_map(
            |index| {
                let phrases = book.phrases(Purpose::Gist, &plot.chronicle().moments[index].names());
                let (template, gist) = voice.fragment(&phrases, &plot.game.part([index]).view(), false)?;
                voice.count_use(template);
                Some((gist, index))
            },
        )
    }

    /// Tells the picked passages in their scenes, and sums up the stretches between.
    pub fn tell(mut self, passages: Range<usize>, picked: &[bool], asides: &[Aside]) -> Vec<Block> {
        let chronicle = self.chronicle();
        let mut asides = asides.iter().peekable();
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
                    self.quote(aside);
                }
            }
            self.tell_threads(&waiting, false);
            self.sum_up("@rest", untold);
        }
        self.pass_over(&mut quiet);
        if self.entries.is_none() && self.blocks.is_empty() {
            // The phrases found nothing in it to tell, but the time must still be accounted for.
            self.sum_up("@quiet", self.plot.moments_of(passages.clone()).collect());
        }
        self.take_stock(self.plot.moments_of(passages));
        asides.for_each(|aside| self.quote(aside));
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
        self.blocks
    }

    fn quote(&mut self, aside: &Aside) {
        self.break_after(0);
        self.blocks.push(aside.block());
    }

    fn break_after(&mut self, length: usize) {
        if self.paragraph.len() > length {
            let entries: Option<Span> = self.entries.take().map(|(first, last)| first..=last);
            let text = std::mem::take(&mut self.paragraph);
            self.blocks.push(Block::Paragraph(Paragraph { text, entries, ..Paragraph::default() }));
            self.voice.new_paragraph();
        }
    }

    fn write(&mut self, text: &str, moments: &[usize]) {
        let chronicle = self.chronicle();
        if !self.paragraph.is_empty() {
            self.paragraph.push(' ');
        }
        self.paragraph += text;
        let spans = moments.iter().map(|index| chronicle.passages[chronicle.moments[*index].passage].entries.clone());
        self.voice.statements.push(Statement { text: text.to_owned(), claims: vec![Claim::Phrased(spans.collect())] });
        for moment in moments.iter().map(|index| &chronicle.moments[*index]) {
            let span = &chronicle.passages[moment.passage].entries;
            let (first, last) = self.entries.unwrap_or((*span.start(), *span.end()));
            self.entries = Some((first.min(*span.start()), last.max(*span.end())));
        }
    }

    fn pass_over(&mut self, quiet: &mut Range<usize>) {
        let moments = self.plot.moments_of(std::mem::take(quiet));
        if !moments.is_empty() {
            self.break_after(LONG_PARAGRAPH);
        }
        self.sum_up("@quiet", moments.collect());
    }

    fn sum_up(&mut self, slot: &str, moments: Vec<usize>) {
        if let Some((first, last)) = moments.first().zip(moments.last()) {
            let starts = ("starts_game".into(), (*first == 0).into());
            let ends = ("ends_game".into(), (last + 1 == self.plot.weights.len()).into());
            self.remark(slot, &self.episode.part(moments.iter().copied()).view_with(vec![starts, ends]), &moments);
        }
    }

    /// Opens a scene with what it came to.
    fn set_scene(&mut self, passages: Range<usize>) {
        self.is_crowded = self.plot.is_crowded(passages.clone());
        let is_heaviest = self.plot.heaviest_scene == passages.start;
        let moments = self.plot.moments_of(passages);
        let then = self.plot.game.part(0..moments.start).view();
        let view = self.episode.part(moments.clone());
        if self.remark(
            "@scene",
            &view.view_with(vec![("then".into(), then), ("heaviest".into(), is_heaviest.into())]),
            &[],
        ) {
            (self.turn, self.was_led) = (Some(self.moment(moments.start).turn), true);
        }
    }

    /// Closes an episode with how things then stood, unless the result is about to say.
    fn take_stock(&mut self, moments: Range<usize>) {
        if moments.end < self.plot.weights.len() && !self.paragraph.is_empty() {
            let up_to = |end| self.plot.game.part(0..end).view();
            let view =
                self.episode.view_with(vec![("then".into(), up_to(moments.start)), ("now".into(), up_to(moments.end))]);
            self.remark("@standing", &view, &[]);
        }
    }

    /// Says something that can be done without, in a wording that has not been used.
    fn remark(&mut self, slot: &str, view: &Value, moments: &[usize]) -> bool {
        let (book, cast) = (self.voice.book, &self.chronicle().cast);
        let fitting =
            book.phrases(Purpose::Line, &[slot]).into_iter().filter(|own| book.holds(own.when.as_ref(), view));
        let (mut spoken, manner) =
            (fitting.take_while(|phrase| !phrase.say.is_empty()), Manner { is_slight: true, ..Manner::default() });
        let said = spoken.find_map(|phrase| self.voice.say(phrase, view, cast, manner));
        said.inspect(|(text, _)| self.write(text, moments)).is_some()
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
            let ahead: Vec<usize> = moments.iter().rev().take(GATHER_REACH).copied().collect();
            let is_new_passage = self.last.is_none_or(|last| self.moment(last).passage != self.moment(index).passage);
            if self.plot.weights[index] > 0 || !is_new_passage {
                self.break_after(if is_new_passage { LONG_PARAGRAPH } else { LONG_PARAGRAPH * 3 / 2 });
            }
            if is_new_passage && self.is_set_piece(self.moment(index).passage) {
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
            ("new_paragraph", self.paragraph.is_empty()),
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
        let lead = self.voice.fragment(&leads, &self.episode.part([index]).view_with(extras.clone()), is_lead_idle);
        let is_weighty = self.plot.weight_of(moment.passage) > 0;
        let mut layer = None;
        for line in book.phrases(Purpose::Line, &moment.names()) {
            // Where a game's own words for a slight thing have run out, the defaults would only jar.
            if layer.is_some_and(|layer| layer != line.layer) && self.plot.weights[index] == 0 {
                break;
            }
            let Some(fit) = self.fit(line, index, ahead, &extras) else { continue };
            if line.say.is_empty() {
                break;
            }
            layer = Some(line.layer);
            let is_slight =
                line.once || (!is_weighty && fit.moments.iter().all(|index| self.plot.weights[*index] == 0));
            let manner = Manner { lead: lead.as_ref().map(|(_, lead)| lead.as_str()), is_lead_idle, is_slight };
            if let Some((text, is_led)) = self.voice.say(line, &fit.view, &self.chronicle().cast, manner) {
                lead.iter().filter(|_| is_led).for_each(|(template, _)| self.voice.count_use(template));
                self.write(&text, &fit.moments);
                (self.last, self.turn, self.was_led) = (fit.moments.last().copied(), Some(moment.turn), is_led);
                return fit.moments;
            }
        }
        Vec::new()
    }
}

impl Aside {
    pub fn block(&self) -> Block {
        match &self.photo {
            Some(file) => Block::Figure { figure: Figure::Photo(file.clone()), caption: self.text.clone() },
            None => Block::Note { text: self.text.clone(), entry: self.entry },
        }
    }
}
