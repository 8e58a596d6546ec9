//! CommonMark, with GitHub's tables.

use super::markup::{Markup, address, aligned};
use crate::report::Table;

pub(super) struct Markdown;

/// Text that no Markdown reader, nor a site generator's templates, will take for anything else.
pub(super) fn escaped(text: &str) -> String {
    let digits = text.chars().take_while(char::is_ascii_digit).count();
    let mut out = String::new();
    for (place, c) in text.chars().enumerate() {
        let opens_block = (place == 0 && "-+=".contains(c)) || (place == digits && digits > 0 && ".)".contains(c));
        if opens_block || "\\`*_[]<>|#~&{}$".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

impl Markup for Markdown {
    fn heading(&self, level: usize, text: &str) -> String {
        format!("{} {}", "#".repeat(level), escaped(text))
    }

    fn paragraph(&self, text: &str) -> String {
        escaped(text)
    }

    fn remark(&self, text: &str) -> String {
        format!("*{}*", escaped(text))
    }

    fn quotation(&self, text: &str) -> String {
        format!("> {}", escaped(text))
    }

    fn list(&self, items: &[String]) -> String {
        items.iter().map(|item| format!("- {}", escaped(item))).collect::<Vec<_>>().join("\n")
    }

    fn table(&self, table: &Table) -> String {
        let mut rows = aligned(table, escaped);
        let rule = |(column, title): (usize, &String)| {
            format!("{}{}", "-".repeat(title.chars().count() - 1), if table.is_numeric(column) { ':' } else { '-' })
        };
        rows.insert(1, rows[0].iter().enumerate().map(rule).collect());
        let caption = Some(format!("**{}**\n", escaped(&table.caption))).filter(|_| !table.caption.is_empty());
        let rows = rows.iter().map(|row| format!("| {} |", row.join(" | ")));
        caption.into_iter().chain(rows).collect::<Vec<_>>().join("\n")
    }

    fn picture(&self, link: &str, caption: &str) -> String {
        let picture = format!("![{}]({})", escaped(caption), address(link));
        if caption.is_empty() { picture } else { format!("{picture}\n\n{}", self.remark(caption)) }
    }
}
