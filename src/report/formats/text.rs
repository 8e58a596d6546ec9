//! Plain text, wrapped for an e-mail or a newsletter.

use unicode_width::UnicodeWidthStr;

use super::columns::{self, WIDTH, fixed_width};
use super::markup::{Markup, marked};
use crate::report::{Run, Table};

pub(super) struct Text;

/// The first line begins with `first`, and the others with `rest`, which is as long.
fn wrapped(text: &str, first: &str, rest: &str) -> String {
    format!("{first}{}", columns::wrapped(text, WIDTH - first.len()).join(&format!("\n{rest}")))
}

impl Markup for Text {
    fn heading(&self, level: usize, text: &str) -> String {
        let underlined = |mark: &str| format!("{text}\n{}", mark.repeat(text.width().min(WIDTH)));
        match level {
            1 => underlined("="),
            2 => underlined("-"),
            _ => format!("* {text} *"),
        }
    }

    /// Italics are the player's own words, so here they are quoted.
    fn paragraph(&self, runs: &[Run]) -> String {
        wrapped(&marked(runs, str::to_owned, ["“", "”"]), "", "")
    }

    fn remark(&self, text: &str) -> String {
        wrapped(&format!("({text})"), "", "")
    }

    fn quotation(&self, paragraphs: &[String]) -> String {
        paragraphs.iter().map(|text| wrapped(text, "  | ", "  | ")).collect::<Vec<_>>().join("\n  |\n")
    }

    fn list(&self, items: &[String]) -> String {
        items.iter().map(|item| wrapped(item, "- ", "  ")).collect::<Vec<_>>().join("\n")
    }

    fn table(&self, table: &Table) -> String {
        format!("{}\n{}", table.caption, fixed_width(table, str::to_owned)).trim_start_matches('\n').to_owned()
    }

    fn picture(&self, link: &str, caption: &str) -> String {
        self.remark(format!("Picture {link}: {caption}").trim_end_matches([' ', ':']))
    }
}
