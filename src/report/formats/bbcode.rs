//! BBCode, in the tags that phpBB and SMF both have, and in BoardGameGeek's.

use super::columns::fixed_width;
use super::markup::{Markup, address, marked};
use crate::report::{Run, Table};

pub(super) enum Forum {
    /// It has no `[size]`, which is a percentage on phpBB and a step on SMF, and no `[table]`, which phpBB lacks.
    Common,
    BoardGameGeek,
}

/// It cannot be seen. SMF would show a zero-width space as `�`.
const WORD_JOINER: char = '\u{2060}';

/// Forums share no escape, so whatever one would act on is broken up.
fn escaped(text: &str) -> String {
    let (mut out, mut letters) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = letters.next() {
        out.push(c);
        match (c, letters.peek()) {
            // SMF draws the end of "(Blue 6, Red 8)" as a face in sunglasses.
            ('[' | '{', _) | ('\'', Some('\'')) | ('8', Some(')')) => out.push(WORD_JOINER),
            // BoardGameGeek drops the rest of the post unless a real space follows.
            ('<', next) if next != Some(&' ') => out.push(' '),
            _ => {}
        }
    }
    out
}

fn bold(text: &str) -> String {
    format!("[b]{}[/b]", escaped(text))
}

impl Markup for Forum {
    fn heading(&self, level: usize, text: &str) -> String {
        match (self, level) {
            (Self::Common, 1 | 2) => format!("[u]{}[/u]", bold(text)),
            (Self::BoardGameGeek, 1) => format!("[size=24]{}[/size]", bold(text)),
            (Self::BoardGameGeek, 2) => format!("[size=18]{}[/size]", bold(text)),
            _ => bold(text),
        }
    }

    fn paragraph(&self, runs: &[Run]) -> String {
        marked(runs, escaped, ["[i]", "[/i]"])
    }

    fn remark(&self, text: &str) -> String {
        format!("[i]{}[/i]", escaped(text))
    }

    fn quotation(&self, paragraphs: &[String]) -> String {
        let text = escaped(&paragraphs.join("\n\n"));
        match self {
            Self::Common => format!("[quote]{text}[/quote]"),
            Self::BoardGameGeek => format!("[q]{text}[/q]"),
        }
    }

    fn list(&self, items: &[String]) -> String {
        let lines = |bullet: &str| items.iter().map(|item| format!("{bullet}{}\n", escaped(item))).collect::<String>();
        match self {
            Self::Common => format!("[list]\n{}[/list]", lines("[*]")),
            Self::BoardGameGeek => lines("• ").trim_end().to_owned(),
        }
    }

    fn table(&self, table: &Table) -> String {
        let caption = if table.caption.is_empty() { String::new() } else { bold(&table.caption) + "\n" };
        let rows = fixed_width(table, escaped);
        match self {
            Self::Common => format!("{caption}[code]{rows}[/code]"),
            Self::BoardGameGeek => format!("{caption}[c]{rows}[/c]"),
        }
    }

    fn picture(&self, link: &str, caption: &str) -> String {
        let picture = format!("[img]{}[/img]", address(link));
        if caption.is_empty() { picture } else { format!("{picture}\n{}", self.remark(caption)) }
    }
}
