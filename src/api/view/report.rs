//! A report for the page to lay out. Its words stay plain text, and its maps come drawn.

use schemars::JsonSchema;
use serde::Serialize;

use super::TableView;
use crate::collections::HashMap;
use crate::event::Mark;
use crate::journal::Number;
use crate::report::map::Map;
use crate::report::{Block, Chance, Document, Episode, Figure, Outline, Part, Run, Section, runs};
use crate::state::State;
use crate::text::Id;

#[derive(Serialize, JsonSchema)]
pub(crate) struct ReportView {
    title: String,
    byline: String,
    sections: Vec<SectionView>,
    /// The branch that it tells of, and the last entry that it covers, which an edit names as `seen`.
    branch: Id,
    entry: Number,
    /// Every episode of the battle, with those that are left out.
    outline: Vec<OutlineView>,
}

#[derive(Serialize, JsonSchema)]
struct OutlineView {
    entry: Number,
    heading: String,
    when: String,
    /// The player's heading and retelling, if any.
    own_heading: Option<String>,
    retold: Option<String>,
    highlighted: bool,
    omitted: bool,
}

impl From<Outline> for OutlineView {
    fn from(Outline { entries, when, heading, own_heading, retold, highlighted, omitted, .. }: Outline) -> Self {
        Self { entry: *entries.start(), heading, when, own_heading, retold, highlighted, omitted }
    }
}

#[derive(Serialize, JsonSchema)]
struct SectionView {
    heading: String,
    blocks: Vec<BlockView>,
    episodes: Vec<EpisodeView>,
}

#[derive(Serialize, JsonSchema)]
struct EpisodeView {
    heading: String,
    when: String,
    /// The entry to edit it by, if it is part of the battle.
    entry: Option<Number>,
    highlighted: bool,
    blocks: Vec<BlockView>,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum BlockView {
    Paragraph {
        text: String,
        /// The same text, line by line, with the player's own words in italics.
        paragraphs: Vec<Vec<Run>>,
        /// It is small print.
        footnote: bool,
    },
    Note {
        text: String,
    },
    List {
        items: Vec<String>,
    },
    Table(TableView),
    Photo {
        file: String,
        caption: String,
        marks: Vec<Mark>,
    },
    Map {
        svg: String,
        caption: String,
    },
    Chances {
        side: String,
        points: Vec<ChancePoint>,
    },
}

#[derive(Serialize, JsonSchema)]
struct ChancePoint {
    turn: u32,
    chance: f64,
    is_turning_point: bool,
}

impl ReportView {
    pub fn of(document: Document, outline: Vec<Outline>, maps: &HashMap<Figure, Map>, state: &State) -> Self {
        let blocks =
            |blocks: Vec<Block>| blocks.into_iter().filter_map(|block| BlockView::of(block, maps, state)).collect();
        let section = |section: Section| {
            let episode = |episode: Episode| EpisodeView {
                heading: episode.heading,
                when: episode.when,
                entry: (section.part == Part::Battle).then(|| *episode.entries.start()),
                highlighted: episode.highlighted,
                blocks: blocks(episode.blocks),
            };
            let episodes = section.episodes.into_iter().map(episode).collect();
            SectionView { heading: section.heading, blocks: blocks(section.blocks), episodes }
        };
        let sections = document.sections.into_iter().map(section).collect();
        let Document { title, byline, branch, head: entry, .. } = document;
        Self { title, byline, sections, branch, entry, outline: outline.into_iter().map(OutlineView::from).collect() }
    }
}

impl BlockView {
    /// None if there is nothing to show.
    fn of(block: Block, maps: &HashMap<Figure, Map>, state: &State) -> Option<Self> {
        Some(match block {
            Block::Paragraph(own) => {
                let paragraphs = runs::paragraphs(&own.text, &own.emphasis);
                Self::Paragraph { text: own.text, paragraphs, footnote: false }
            }
            Block::Footnote(text) => Self::Paragraph { paragraphs: runs::paragraphs(&text, &[]), text, footnote: true },
            Block::Note { text, .. } => Self::Note { text },
            Block::List(items) => Self::List { items },
            Block::Table(table) => Self::Table(table.into()),
            Block::Figure { figure: Figure::Photo(file, marks), caption } => Self::Photo { file, caption, marks },
            Block::Figure { figure, caption } => Self::Map { svg: maps.get(&figure)?.svg(""), caption },
            Block::Chances(chances) => Self::Chances {
                side: state.name_of(&chances.first()?.wins.first()?.0).to_owned(),
                points: chances.iter().filter_map(ChancePoint::of).collect(),
            },
        })
    }
}

impl ChancePoint {
    fn of(chance: &Chance) -> Option<Self> {
        Some(Self { turn: chance.turn, chance: chance.wins.first()?.1, is_turning_point: chance.is_turning_point })
    }
}
