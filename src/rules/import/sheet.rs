//! Rows of tidy cells, whatever the format that they came in.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    /// A heading that stood above it.
    pub title: String,
    /// Whether the format itself says that the first line names the columns.
    pub has_header: bool,
    /// All of one width, and none blank.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// Where it is in the file.
    pub number: usize,
    pub cells: Vec<String>,
    pub after_blank: bool,
}

impl Sheet {
    /// Wider than any table. Padding lines out to a stray wide one must not fill the memory.
    pub const MOST_COLUMNS: usize = 200;

    /// Takes numbered lines of raw cells, and drops the blank lines and columns.
    pub fn new(raw: impl IntoIterator<Item = (usize, Vec<String>)>) -> Self {
        let (mut lines, mut after_blank) = (Vec::new(), false);
        for (number, mut cells) in raw {
            if cells.len() > Self::MOST_COLUMNS {
                let rest = cells.split_off(Self::MOST_COLUMNS - 1).join(" ");
                cells.push(rest);
            }
            let line = Line { number, cells: cells.iter().map(|cell| tidy(cell)).collect(), after_blank };
            after_blank = line.cells.iter().all(|cell| cell.is_empty() || is_ruled(cell));
            if !after_blank {
                lines.push(line);
            } else if line.filled() > 0 {
                // A ruled line underlines a header; it parts nothing.
                after_blank = false;
            }
        }
        let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or_default();
        let used: Vec<usize> = (0..width).filter(|at| lines.iter().any(|line| !line.cell(*at).is_empty())).collect();
        for line in &mut lines {
            line.cells = used.iter().map(|at| line.cell(*at).to_owned()).collect();
        }
        Self { lines, ..Self::default() }
    }

    pub fn width(&self) -> usize {
        self.lines.first().map_or(0, |line| line.cells.len())
    }

    pub fn transposed(&self) -> Self {
        let column = |at: usize| self.lines.iter().map(|line| line.cell(at).to_owned()).collect();
        let number = self.lines.first().map_or(0, |line| line.number);
        Self { title: self.title.clone(), ..Self::new((0..self.width()).map(|at| (number, column(at)))) }
    }
}

impl Line {
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Its cells as one piece of text.
    pub fn text(&self) -> String {
        self.cells.iter().filter(|cell| !cell.is_empty()).cloned().collect::<Vec<_>>().join(", ")
    }

    /// The note that says that it was not used.
    pub fn left_out(&self) -> String {
        format!("Line {} was left out: `{}`.", self.number, crate::text::excerpt(&self.text()))
    }
}

fn is_ruled(cell: &str) -> bool {
    cell.len() >= 3 && cell.chars().all(|c| "-=_+: ".contains(c))
}

/// One line of text with single spaces, without a spreadsheet's guard against dates: `="1-2"`, `'1-2`.
pub(super) fn tidy(cell: &str) -> String {
    let visible = cell.replace(['\u{200b}', '\u{feff}', '\u{ad}', '\u{200e}', '\u{200f}'], "");
    let text: String = visible.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let guarded = text.strip_prefix('\'').filter(|rest| !rest.contains(char::is_alphabetic));
    formula.or(guarded).unwrap_or(&text).to_owned()
}
