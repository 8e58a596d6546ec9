//! Plain HTML with no script or style sheet, to paste into a blog.

use super::markup::{Markup, address, marked};
use crate::report::{Run, Table, xml};

pub(super) struct Blog;

/// Blogs also act on `[shortcodes]` and `{{ templates }}`.
fn escaped(text: &str) -> String {
    xml::escaped(text).replace('[', "&#91;").replace('{', "&#123;")
}

impl Markup for Blog {
    fn heading(&self, level: usize, text: &str) -> String {
        format!("<h{level}>{}</h{level}>", escaped(text))
    }

    fn paragraph(&self, runs: &[Run]) -> String {
        format!("<p>{}</p>", marked(runs, escaped, ["<em>", "</em>"]))
    }

    fn remark(&self, text: &str) -> String {
        format!("<p><em>{}</em></p>", escaped(text))
    }

    fn footnote(&self, text: &str) -> String {
        format!("<p><small>{}</small></p>", escaped(text))
    }

    fn quotation(&self, paragraphs: &[String]) -> String {
        let paragraphs: String = paragraphs.iter().map(|text| format!("<p>{}</p>", escaped(text))).collect();
        format!("<blockquote>{paragraphs}</blockquote>")
    }

    fn list(&self, items: &[String]) -> String {
        format!("<ul>\n{}</ul>", items.iter().map(|item| format!("<li>{}</li>\n", escaped(item))).collect::<String>())
    }

    fn table(&self, table: &Table) -> String {
        let sides: Vec<&str> =
            (0..table.header.len()).map(|column| if table.is_numeric(column) { "right" } else { "left" }).collect();
        let row = |cells: &Vec<String>, tag: &str| {
            let cell = |(cell, side): (&String, _)| format!("<{tag} align=\"{side}\">{}</{tag}>", escaped(cell));
            format!("<tr>{}</tr>\n", cells.iter().zip(&sides).map(cell).collect::<String>())
        };
        let caption = Some(&table.caption).filter(|caption| !caption.is_empty());
        let caption = caption.map(|caption| format!("<caption>{}</caption>\n", escaped(caption))).unwrap_or_default();
        let rows: String = table.rows.iter().map(|cells| row(cells, "td")).collect();
        format!("<table>\n{caption}<thead>\n{}</thead>\n<tbody>\n{rows}</tbody>\n</table>", row(&table.header, "th"))
    }

    fn picture(&self, link: &str, caption: &str) -> String {
        let caption = escaped(caption);
        let under = if caption.is_empty() { String::new() } else { format!("<figcaption>{caption}</figcaption>") };
        format!("<figure><img src=\"{}\" alt=\"{caption}\">{under}</figure>", address(link))
    }
}
