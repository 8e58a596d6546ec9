//! A report as structure, ready for any format. Every string is plain text, which a format must escape.

use std::ops::{Range, RangeInclusive};

use chrono::NaiveDate;

use crate::collections::HashMap;
use crate::event::Mark;
use crate::journal::Number;
use crate::text::Id;

/// The entries of one line of play, from the first to the last. Numbers rise along a line, with gaps.
pub(crate) type Span = RangeInclusive<Number>;

/// Where each picture was written, relative to the report, or its address on the web. A figure that is not here is left out.
pub(crate) type Links = HashMap<Figure, String>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Document {
    pub title: String,
    /// The game, and the day on which it was played or else written up.
    pub byline: String,
    /// None for a game that was typed up from notes, unless the player gave the day.
    pub played: Option<NaiveDate>,
    /// The player's notes, each with the entry that it is about, however the story has used them.
    pub notes: Vec<(Number, String)>,
    pub branch: Id,
    /// The last entry that the report covers.
    pub head: Number,
    pub sections: Vec<Section>,
    /// What was wrong with the phrases or the template.
    pub warnings: Vec<String>,
    /// What its sentences claim of the game that was played, in the order written.
    pub statements: Vec<super::claim::Statement>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Section {
    pub part: Part,
    /// Empty for the opening, and for most of a short report.
    pub heading: String,
    pub blocks: Vec<Block>,
    /// They follow the blocks, under headings of the next level.
    pub episodes: Vec<Episode>,
}

/// The parts of a report, in order. Any but the opening may be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    Opening,
    Forces,
    Battle,
    Result,
    Bill,
    Aftermath,
    Luck,
    /// Its episodes did not happen, and their entries are on other branches.
    WhatIfs,
    Rolls,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Episode {
    /// Empty if it runs on under the heading before.
    pub heading: String,
    /// Such as "Turns 3–4", or empty.
    pub when: String,
    pub entries: Span,
    /// The player marked it with `highlight`.
    pub highlighted: bool,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    Paragraph(Paragraph),
    /// The player's note, word for word, to be set apart as a quotation.
    Note {
        text: String,
        /// The moment that it is about.
        entry: Number,
    },
    /// Small print, such as the method behind a figure.
    Footnote(String),
    List(Vec<String>),
    Table(Table),
    Figure {
        figure: Figure,
        caption: String,
    },
    /// Each side's chance of winning as the game went on, for formats that can draw a chart.
    Chances(Vec<Chance>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Paragraph {
    /// Each line of it is set as a paragraph.
    pub text: String,
    /// The bytes of `text` to set in italics: the player's own words, woven into the prose.
    pub emphasis: Vec<Range<usize>>,
    /// The entries that it tells of, if it is about a moment and not the whole game.
    pub entries: Option<Span>,
    /// These are the player's words, from `intro` or `retell`.
    pub by_player: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table {
    /// May be empty.
    pub caption: String,
    pub header: Vec<String>,
    /// Each as long as the header.
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Figure {
    /// The table as it stood after the last of these entries, with what moved, fired and fell in them.
    /// It is offered whether or not there are positions: whoever draws it decides if there is anything to draw.
    Map(Span),
    /// The table after this entry, before anything had moved.
    Deployment(Number),
    /// A file in the folder beside the journal, as `PhotoAdded` names it, and what is drawn on it.
    Photo(String, Vec<Mark>),
    /// A chart of the score.
    Score(RunningScore),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RunningScore {
    /// What the report calls a turn, and the time before the first.
    pub turn_label: String,
    pub start_label: String,
    /// Turns in rising order, each with every side's score after it, in the order of the sides.
    pub after: Vec<(u32, Vec<i64>)>,
}

/// How a game stood at one moment, by simulation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chance {
    pub entry: Number,
    pub turn: u32,
    /// Each side's id, and its chance of winning from 0 to 1.
    pub wins: Vec<(Id, f64)>,
    pub is_turning_point: bool,
}

impl Document {
    /// Every block, in reading order.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| {
            section.blocks.iter().chain(section.episodes.iter().flat_map(|episode| &episode.blocks))
        })
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.sections.iter_mut().flat_map(|section| {
            section.blocks.iter_mut().chain(section.episodes.iter_mut().flat_map(|episode| &mut episode.blocks))
        })
    }

    /// Every picture that the report would like, in reading order.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks().filter_map(|block| if let Block::Figure { figure, .. } = block { Some(figure) } else { None })
    }
}

impl Table {
    /// Whether a column holds only figures, and so is set to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_figure = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || "+-−–%.".contains(c));
        self.rows.iter().filter_map(|row| row.get(column)).all(is_figure)
    }
}
