//! The document as the template sees it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::chart;
use crate::report::map::{self, Key};
use crate::report::pictures::{Picture, Pictures};
use crate::report::xml::escaped;
use crate::report::{Block, Document, Episode, Figure, Section, runs};
use crate::state::State;
use crate::text::printable;

struct Story<'a> {
    pictures: &'a Pictures,
    state: &'a State,
    /// The symbols that an earlier map has explained.
    explained: Vec<Key>,
}

pub(super) fn sections(document: &Document, pictures: &Pictures, state: &State) -> Vec<Value> {
    let mut story = Story { pictures, state, explained: Vec::new() };
    document.sections.iter().map(|section| story.section(section)).collect()
}

impl Story<'_> {
    fn section(&mut self, section: &Section) -> Value {
        json!({
            "part": format!("{:?}", section.part).to_lowercase(),
            "heading": printable(&section.heading),
            "blocks": self.blocks(&section.blocks),
            "episodes": section.episodes.iter().map(|episode| self.episode(episode)).collect::<Value>(),
        })
    }

    fn episode(&mut self, episode: &Episode) -> Value {
        json!({
            "heading": printable(&episode.heading),
            "when": printable(&episode.when),
            "highlighted": episode.highlighted,
            "blocks": self.blocks(&episode.blocks),
        })
    }

    fn blocks(&mut self, blocks: &[Block]) -> Value {
        blocks.iter().filter_map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> Option<Value> {
        let texts = |texts: &[String]| texts.iter().map(|text| printable(text)).collect::<Value>();
        Some(match block {
            Block::Paragraph(paragraph) => json!({
                "kind": "paragraph",
                "text": printable(&paragraph.text),
                "paragraphs": runs::paragraphs(&paragraph.text, &paragraph.emphasis),
                "first": paragraph.entries.as_ref().map(|span| span.start()),
                "last": paragraph.entries.as_ref().map(|span| span.end()),
            }),
            // As a kind of paragraph, it shows in a template that knows nothing of footnotes.
            Block::Footnote(text) => json!({
                "kind": "paragraph",
                "text": printable(text),
                "paragraphs": runs::paragraphs(text, &[]),
                "footnote": true,
            }),
            Block::Note { text, entry } => json!({ "kind": "note", "text": printable(text), "last": entry }),
            Block::List(items) => json!({ "kind": "list", "entries": texts(items) }),
            Block::Table(table) => json!({
                "kind": "table",
                "caption": printable(&table.caption),
                "header": texts(&table.header),
                "rows": table.rows.iter().map(|row| texts(row)).collect::<Value>(),
                "numeric": (0..table.header.len()).map(|column| table.is_numeric(column)).collect::<Value>(),
            }),
            Block::Figure { figure, caption } => self.figure(figure, &printable(caption))?,
            Block::Chances(chances) => json!({ "kind": "chart", "html": chart::html(chances, self.state)? }),
        })
    }

    fn figure(&mut self, figure: &Figure, caption: &str) -> Option<Value> {
        Some(match self.pictures.found.get(figure)? {
            Picture::Photo(print) => json!({
                "kind": "photo",
                "caption": caption,
                "source": format!("data:image/jpeg;base64,{}", STANDARD.encode(&print.jpeg)),
                "width": print.width,
                "height": print.height,
            }),
            Picture::Drawing(map) => {
                let (known, is_chart) = (self.explained.len(), matches!(figure, Figure::Score(_)));
                map.keys.iter().for_each(|key| key.clone().add_to(&mut self.explained));
                let keys = if is_chart { &map.keys } else { &self.explained[known..] };
                let svg = format!(
                    r#"<svg class="m-map" viewBox="0 0 {} {:.0}" role="img" aria-label="{}. {}">{}</svg>"#,
                    map::WIDTH,
                    map.height,
                    if is_chart { "Chart" } else { "Map" },
                    escaped(caption),
                    map.parts.concat()
                );
                let html = svg + &*super::key(keys);
                json!({ "kind": "map", "caption": caption, "remark": printable(&map.remark), "html": html })
            }
        })
    }
}
