//! Plain text, wrapped for an e-mail or a newsletter.

use super::markup::{Markup, fixed_width};
use crate::report::Table;

const WIDTH: usize = 72;

pub(super) struct Text;

/// The first line begins with `first`, and the others with `rest`.
fn wrapped(text: &str, first: &str, rest: &str) -> String {
    let mut lines = vec![first.to_owned()];
    for (place, word) in text.split(' ').enumerate() {
        match lines.last_mut() {
            Some(line) if place == 0 => line.push_str(word),
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("{rest}{word}")),
        }
    }
    lines.join("\n")
}

impl Markup for Text {
    fn heading(&self, level: usize, text: &str) -> String {
        let underlined = |mark: &str| format!("{text}\n{}", mark.repeat(text.chars().count().min(WIDTH)));
        match level {
            1 => underlined("="),
            2 => underlined("-"),
            _ => format!("* {text} *"),
        }
    }

    fn paragraph(&self, text: &str) -> String {
        wrapped(text, "", "")
    }

    fn remark(&self, text: &str) -> String {
        wrapped(&format!("({text})"), "", "")
    }

    fn quotation(&self, text: &str) -> String {
        wrapped(text, "  | ", "  | ")
    }

    fn list(&self, items: &[String]) -> String {
        items.iter().map(|item| wrapped(item, "- ", "  ")).collect::<Vec<_>>().join("\n")
    }

    fn table(&self, table: &Table) -> String {
        format!("{}\n{}", table.caption, fixed_width(table)).trim_start_matches('\n').to_owned()
    }

    fn picture(&self, link: &str, caption: &str) -> String {
        self.remark(format!("Picture {link}: {caption}").trim_end_matches([' ', ':']))
    }
}
