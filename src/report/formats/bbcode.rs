//! BBCode, as most forums read it and as BoardGameGeek does.

use super::markup::{Markup, address, fixed_width};
use crate::report::Table;

pub(super) enum Forum {
    Common,
    BoardGameGeek,
}

/// Forums share no escape, but none takes a bracket for a tag once a zero-width space follows it.
fn escaped(text: &str) -> String {
    text.replace('[', "[\u{200b}").replace('{', "{\u{200b}").replace("''", "'\u{200b}'")
}

impl Markup for Forum {
    fn heading(&self, level: usize, text: &str) -> String {
        let sizes = match self {
            Self::Common => [6, 5],
            Self::BoardGameGeek => [24, 18],
        };
        match sizes.get(level - 1) {
            Some(size) => format!("[size={size}][b]{}[/b][/size]", escaped(text)),
            None => format!("[b]{}[/b]", escaped(text)),
        }
    }

    fn paragraph(&self, text: &str) -> String {
        escaped(text)
    }

    fn remark(&self, text: &str) -> String {
        format!("[i]{}[/i]", escaped(text))
    }

    fn quotation(&self, text: &str) -> String {
        match self {
            Self::Common => format!("[quote]{}[/quote]", escaped(text)),
            Self::BoardGameGeek => format!("[q]{}[/q]", escaped(text)),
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
        let caption = if table.caption.is_empty() { String::new() } else { self.heading(3, &table.caption) + "\n" };
        let row = |cells: &Vec<String>, tag: &str| {
            let cells: String = cells.iter().map(|cell| format!("[{tag}]{}[/{tag}]", escaped(cell))).collect();
            format!("[tr]{cells}[/tr]\n")
        };
        match self {
            Self::Common => {
                let rows: String = table.rows.iter().map(|cells| row(cells, "td")).collect();
                format!("{caption}[table]\n{}{rows}[/table]", row(&table.header, "th"))
            }
            Self::BoardGameGeek => format!("{caption}[c]{}[/c]", escaped(&fixed_width(table))),
        }
    }

    fn picture(&self, link: &str, caption: &str) -> String {
        let picture = format!("[img]{}[/img]", address(link));
        if caption.is_empty() { picture } else { format!("{picture}\n{}", self.remark(caption)) }
    }
}
