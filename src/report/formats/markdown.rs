//! CommonMark, with GitHub's tables.

use unicode_width::UnicodeWidthStr;

use super::columns::aligned;
use super::markup::{Markup, address, marked};
use crate::report::{Run, Table};

pub(super) struct Markdown;

const SIGNS: &str = "\\`*_[]<>|#~&{}$";

/// Text that no Markdown reader, nor a site generator's templates, will take for anything else.
pub(super) fn escaped(text: &str) -> String {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (mut out, mut rest) = (String::new(), text);
    while let Some(c) = rest.chars().next() {
        let place = text.len() - rest.len();
        let begins_word = !text[..place].ends_with(|c: char| c.is_alphanumeric() || "./@".contains(c));
        // A reader that finds addresses by itself would take the backslashes for part of one.
        if let Some(url) = begins_word.then(|| web_address(rest)).flatten() {
            if out.ends_with('!') {
                out.insert(out.len() - 1, '\\');
            }
            out += &link(url);
            rest = &rest[url.len()..];
            continue;
        }
        let opens_block = (place == 0 && "-+=".contains(c)) || (place == digits && digits > 0 && ".)".contains(c));
        if opens_block || SIGNS.contains(c) {
            out.push('\\');
        }
        out.push(c);
        rest = &rest[c.len_utf8()..];
    }
    out
}

/// The address that `text` begins with, less the punctuation of the sentence round it.
fn web_address(text: &str) -> Option<&str> {
    let begins = |start: &&str| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    let start = ["https://", "http://", "www."].into_iter().find(begins)?;
    let mut url = text.split(|c: char| c.is_whitespace() || "\\`[]<>|{}\"“”".contains(c)).next()?;
    let mut unopened = url.matches(')').count().saturating_sub(url.matches('(').count());
    while let Some(shorter) = url.strip_suffix(|c| ".,:;!?'*’".contains(c) || (c == ')' && unopened > 0)) {
        unopened -= usize::from(url.ends_with(')'));
        url = shorter;
    }
    (url.len() > start.len()).then_some(url)
}

fn link(url: &str) -> String {
    let scheme = if url.starts_with(['w', 'W']) { "http://" } else { "" };
    let words: String = url.chars().flat_map(|c| SIGNS.contains(c).then_some('\\').into_iter().chain([c])).collect();
    format!("[{words}](<{scheme}{}>)", url.replace('&', "&amp;"))
}

impl Markup for Markdown {
    fn heading(&self, level: usize, text: &str) -> String {
        format!("{} {}", "#".repeat(level), escaped(text))
    }

    fn paragraph(&self, runs: &[Run]) -> String {
        marked(runs, escaped, ["*", "*"])
    }

    fn remark(&self, text: &str) -> String {
        format!("*{}*", escaped(text))
    }

    fn quotation(&self, paragraphs: &[String]) -> String {
        paragraphs.iter().map(|text| format!("> {}", escaped(text))).collect::<Vec<_>>().join("\n>\n")
    }

    fn list(&self, items: &[String]) -> String {
        items.iter().map(|item| format!("- {}", escaped(item))).collect::<Vec<_>>().join("\n")
    }

    fn table(&self, table: &Table) -> String {
        let mut rows = aligned(table, escaped);
        let rule = |(column, title): (usize, &String)| {
            format!("{}{}", "-".repeat(title.width() - 1), if table.is_numeric(column) { ':' } else { '-' })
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
