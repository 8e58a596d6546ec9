//! A report's document as JSON. Its words stay plain text, and its maps come drawn.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::error::Result;
use crate::play::Session;
use crate::report::{Block, Chance, Document, Episode, Figure, Part, Section, pictures};

pub(in crate::web) fn report(session: &Session, document: &Document) -> Result<Value> {
    let maps: HashMap<_, _> = pictures::maps(session, document)?.into_iter().collect();
    let block = |block: &Block| {
        Some(match block {
            Block::Paragraph(paragraph) => json!({ "kind": "paragraph", "text": paragraph.text }),
            Block::Note { text, .. } => json!({ "kind": "note", "text": text }),
            Block::List(items) => json!({ "kind": "list", "items": items }),
            Block::Table(table) => {
                json!({ "kind": "table", "caption": table.caption, "header": table.header, "rows": table.rows })
            }
            Block::Figure { figure: Figure::Photo(file), caption } => {
                json!({ "kind": "photo", "file": file, "caption": caption })
            }
            Block::Figure { figure, caption } => {
                json!({ "kind": "map", "svg": maps.get(figure)?.svg(""), "caption": caption })
            }
            Block::Chances(chances) => {
                let side = session.state().name_of(&chances.first()?.wins.first()?.0);
                let points: Value = chances.iter().filter_map(point).collect();
                json!({ "kind": "chances", "side": side, "points": points })
            }
        })
    };
    let blocks = |blocks: &[Block]| blocks.iter().filter_map(block).collect::<Value>();
    let section = |section: &Section| {
        let episode = |episode: &Episode| {
            json!({
                "heading": episode.heading,
                "when": episode.when,
                "entry": (section.part == Part::Battle).then(|| episode.entries.end()),
                "highlighted": episode.highlighted,
                "blocks": blocks(&episode.blocks),
            })
        };
        let episodes: Value = section.episodes.iter().map(episode).collect();
        json!({ "heading": section.heading, "blocks": blocks(&section.blocks), "episodes": episodes })
    };
    let sections: Value = document.sections.iter().map(section).collect();
    Ok(json!({ "title": document.title, "byline": document.byline, "sections": sections }))
}

fn point(chance: &Chance) -> Option<Value> {
    Some(json!({ "turn": chance.turn, "chance": chance.wins.first()?.1, "is_turning_point": chance.is_turning_point }))
}
