//! A paragraph as it is written, with the player's remarks set in it.

use std::ops::Range;

use crate::report::chronicle::Aside;
use crate::report::{Block, Figure, Paragraph, Span, english};

/// A longer note is set apart, as a quotation.
const LONGEST_WOVEN: usize = 280;
const LONGEST_STUB: usize = 120;

#[derive(Default)]
pub(in crate::report) struct Draft {
    text: String,
    emphasis: Vec<Range<usize>>,
    entries: Option<Span>,
}

impl Draft {
    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn ends_with_a_remark(&self) -> bool {
        self.emphasis.last().is_some_and(|last| last.end == self.text.len())
    }

    pub fn write(&mut self, sentence: &str) {
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        self.text += sentence;
    }

    /// Adds the player's words, changed only by a capital and a stop.
    pub fn weave(&mut self, remark: &str) {
        let (end, remark) = (self.text.len(), english::sentence(remark));
        self.write(&remark);
        let start =
            self.emphasis.pop_if(|last| last.end == end).map_or(self.text.len() - remark.len(), |last| last.start);
        self.emphasis.push(start..self.text.len());
    }

    /// The paragraph tells of these entries too.
    pub fn cover(&mut self, span: &Span) {
        let (first, last) = self.entries.take().unwrap_or(span.clone()).into_inner();
        self.entries = Some(first.min(*span.start())..=last.max(*span.end()));
    }

    /// A last paragraph of one short sentence goes on the end of the one before, unless a plan opens it.
    pub fn join_a_stub(blocks: &mut Vec<Block>) {
        let [.., Block::Paragraph(before), Block::Paragraph(stub)] = &mut blocks[..] else { return };
        if stub.text.len() > LONGEST_STUB
            || stub.emphasis.first().is_some_and(|first| first.start == 0 && first.end < stub.text.len())
        {
            return;
        }
        let Paragraph { text, emphasis, entries, .. } = std::mem::take(before);
        let mut draft = Self { text, emphasis, entries };
        let start = draft.len() + 1;
        draft.write(&stub.text);
        draft.emphasis.extend(stub.emphasis.iter().map(|own| own.start + start..own.end + start));
        stub.entries.iter().for_each(|span| draft.cover(span));
        blocks.truncate(blocks.len() - 2);
        blocks.extend(draft.finish());
    }

    /// None if nothing has been written. The draft is left empty.
    pub fn finish(&mut self) -> Option<Block> {
        let Self { text, emphasis, entries } = std::mem::take(self);
        (!text.is_empty()).then_some(Block::Paragraph(Paragraph { text, entries, by_player: false, emphasis }))
    }
}

impl Aside {
    /// Whether it is short enough to stand within a paragraph.
    pub fn is_remark(&self) -> bool {
        self.photo.is_none()
            && !self.text.trim().is_empty()
            && self.text.len() <= LONGEST_WOVEN
            && !self.text.contains('\n')
    }

    pub fn block(&self) -> Block {
        match &self.photo {
            Some((file, marks)) => {
                Block::Figure { figure: Figure::Photo(file.clone(), marks.clone()), caption: self.text.clone() }
            }
            None => Block::Note { text: self.text.clone(), entry: self.entry },
        }
    }
}
