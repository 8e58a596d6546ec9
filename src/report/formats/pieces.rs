//! A document as a flat list of pieces, which every format but the page and Lonelog sets one after another.

use crate::report::runs::{self, Run, line};
use crate::report::{Block, Document, Figure, Table};

/// Every string is one line of plain text, which a format must escape.
pub(super) enum Piece<'a> {
    /// Level 1 is the title.
    Heading(usize, String),
    Paragraph(Vec<Run>),
    /// A byline, or the turns of an episode.
    Remark(String),
    Footnote(String),
    /// Its paragraphs.
    Quotation(Vec<String>),
    List(Vec<String>),
    Table(Table),
    /// With its caption, which may be empty.
    Picture(&'a Figure, String),
}

pub(super) fn of(document: &Document) -> Vec<Piece<'_>> {
    let given = |text: &String| Some(line(text)).filter(|text| !text.is_empty());
    let mut pieces = vec![Piece::Heading(1, line(&document.title)), Piece::Remark(line(&document.byline))];
    for section in &document.sections {
        pieces.extend(given(&section.heading).map(|heading| Piece::Heading(2, heading)));
        pieces.extend(section.blocks.iter().flat_map(of_block));
        for episode in &section.episodes {
            let star = if episode.highlighted { "★ " } else { "" };
            let heading =
                given(&episode.when).into_iter().chain(given(&episode.heading)).collect::<Vec<_>>().join(": ");
            pieces.extend(given(&heading).map(|heading| Piece::Heading(3, format!("{star}{heading}"))));
            pieces.extend(episode.blocks.iter().flat_map(of_block));
        }
    }
    pieces
}

fn of_block(block: &Block) -> Vec<Piece<'_>> {
    let each = |texts: &Vec<String>| texts.iter().map(|text| line(text)).collect();
    match block {
        Block::Paragraph(own) => runs::paragraphs(&own.text, &own.emphasis).into_iter().map(Piece::Paragraph).collect(),
        Block::Footnote(text) => runs::lines(text).into_iter().map(Piece::Footnote).collect(),
        Block::Note { text, .. } => vec![Piece::Quotation(runs::lines(text))],
        Block::List(items) => vec![Piece::List(each(items))],
        Block::Table(Table { caption, header, rows }) => {
            let rows = rows.iter().map(each).collect();
            vec![Piece::Table(Table { caption: line(caption), header: each(header), rows })]
        }
        Block::Figure { figure, caption } => vec![Piece::Picture(figure, line(caption))],
        Block::Chances(_) => Vec::new(),
    }
}
