//! The tables in a Markdown page, each with the heading above it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::Sheet;
use super::html::without_html;
use super::sheet::tidy;

/// The page with any YAML front matter blanked, so that line numbers stay true.
pub(super) fn without_front_matter(text: &str) -> String {
    let end = text.strip_prefix("---\n").and_then(|rest| rest.find("\n---")).map_or(0, |at| at + 8);
    "\n".repeat(text[..end].matches('\n').count()) + &text[end..]
}

pub(super) fn sheets(text: &str) -> Vec<Sheet> {
    // An indent would make a table into code, and an odd space would spoil its ruled line.
    let text = without_front_matter(text).replace('\u{a0}', " ");
    let text = text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let (mut sheets, mut rows) = (Vec::new(), Vec::<(usize, Vec<String>)>::new());
    let (mut title, mut words) = (String::new(), String::new());
    for (event, span) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. } | Tag::TableCell) => words.clear(),
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::InlineHtml(tag) => words.push_str(&without_html(&tag)),
            Event::End(TagEnd::Heading(_)) => title = tidy(&words),
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                rows.push((starts.partition_point(|at| *at < span.start) + 1, Vec::new()));
            }
            Event::End(TagEnd::TableCell) => rows.last_mut().into_iter().for_each(|row| row.1.push(words.clone())),
            Event::End(TagEnd::Table) => {
                let has_header = rows.first().is_some_and(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
                sheets.push(Sheet { title: std::mem::take(&mut title), has_header, ..Sheet::new(rows.drain(..)) });
            }
            _ => {}
        }
    }
    sheets
}
