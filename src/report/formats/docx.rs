//! A Word document with its pictures. It is set in named styles, so that a newsletter's own can replace them.

use std::io::{Cursor, Read};

use docx_rs::{
    AbstractNumbering, AlignmentType, Docx, IndentLevel, Level, LevelJc, LevelText, LineSpacing, NumberFormat,
    Numbering, NumberingId, PageMargin, Paragraph, Pic, Run, RunFonts, SpecialIndentType, Start, Style, StyleType,
    TableBorder, TableBorderPosition, TableCell, TableCellMargins, TableRow, WidthType,
};
use unicode_width::UnicodeWidthStr;
use zip::ZipArchive;
use zip::result::ZipResult;

use super::pieces::{self, Piece};
use crate::collections::HashMap;
use crate::error::{Error, Result};
use crate::report::pictures::PictureFile;
use crate::report::{Document, Table, archive};

/// Lengths are in twentieths of a point. This is an inch.
const MARGIN: i32 = 1440;
/// What the margins leave of an A4 page.
const TEXT_WIDTH: usize = 9026;
/// A third of the page, so that a picture which moves on to the next leaves no great gap.
const TALLEST_PICTURE: usize = 5000;
const EMU_PER_TWENTIETH: f64 = 635.0;
/// The crate keeps the first numbering for itself.
const BULLETS: usize = 2;
/// A longer table may be broken across pages.
const MOST_ROWS_KEPT_TOGETHER: usize = 16;
const FAINT: &str = "595959";

pub(in crate::report) fn write(document: &Document, pictures: &[PictureFile]) -> Result<Vec<u8>> {
    let pictures: HashMap<_, _> = pictures.iter().map(|file| (&file.figure, file)).collect();
    let mut docx = blank();
    for piece in pieces::of(document) {
        let paragraphs = match piece {
            Piece::Heading(1, text) => vec![styled("Title", &text)],
            Piece::Heading(level, text) => vec![styled(&format!("Heading{}", level - 1), &text).keep_next(true)],
            Piece::Paragraph(runs) => {
                let set = runs.iter().map(|own| if own.italic { run(&own.text).italic() } else { run(&own.text) });
                vec![set.fold(Paragraph::new().style("BodyText"), Paragraph::add_run)]
            }
            Piece::Remark(text) => vec![styled("Subtitle", &text).keep_next(true)],
            Piece::Footnote(text) => vec![styled("SmallPrint", &text)],
            Piece::Quotation(paragraphs) => paragraphs.iter().map(|text| styled("Quote", text)).collect(),
            Piece::List(items) => {
                let item = |text| styled("ListBullet", text).numbering(NumberingId::new(BULLETS), IndentLevel::new(0));
                items.iter().map(String::as_str).map(item).collect()
            }
            Piece::Table(own) => {
                if !own.caption.is_empty() {
                    docx = docx.add_paragraph(styled("TableTitle", &own.caption).keep_next(true));
                }
                docx = docx.add_table(table(&own));
                // Word joins two tables that have no paragraph between them.
                vec![Paragraph::new().style("TableText")]
            }
            Piece::Picture(figure, caption) => {
                let Some(file) = pictures.get(figure) else { continue };
                let caption = (!caption.is_empty()).then(|| styled("Caption", &caption));
                [picture(file).keep_next(caption.is_some())].into_iter().chain(caption).collect()
            }
        };
        docx = paragraphs.into_iter().fold(docx, Docx::add_paragraph);
    }
    packed(docx).map_err(|cause| Error::input(format_args!("the Word document cannot be made: {cause}")))
}

fn blank() -> Docx {
    // Type is measured in half points.
    let style = |id: &str, name: &str, size, [before, after]: [u32; 2]| {
        let style = Style::new(id, StyleType::Paragraph).name(name).based_on("Normal").size(size);
        style.line_spacing(LineSpacing::new().before(before).after(after))
    };
    let styles = [
        style("Title", "Title", 48, [0, 80]).bold(),
        style("Subtitle", "Subtitle", 20, [0, 120]).italic().color(FAINT),
        style("Heading1", "heading 1", 32, [360, 120]).bold().outline_lvl(0),
        style("Heading2", "heading 2", 26, [280, 60]).bold().outline_lvl(1),
        style("BodyText", "Body Text", 22, [0, 160]),
        style("Quote", "Quote", 22, [0, 160]).italic().indent(Some(480), None, Some(480), None),
        style("ListBullet", "List Bullet", 22, [0, 80]),
        style("SmallPrint", "Small Print", 17, [0, 160]).color(FAINT),
        style("Picture", "Picture", 22, [120, 60]).align(AlignmentType::Center),
        style("Caption", "caption", 18, [0, 240]).italic().color(FAINT).align(AlignmentType::Center),
        style("TableTitle", "Table Title", 22, [120, 60]).bold(),
        style("TableText", "Table Text", 19, [0, 0]),
    ];
    let bullet = Level::new(0, Start::new(1), NumberFormat::new("bullet"), LevelText::new("•"), LevelJc::new("left"))
        .indent(Some(480), Some(SpecialIndentType::Hanging(280)), None, None);
    (styles.into_iter().fold(Docx::new(), Docx::add_style))
        .default_fonts(RunFonts::new().ascii("Georgia").hi_ansi("Georgia"))
        .page_margin(PageMargin::new().top(MARGIN).bottom(MARGIN).left(MARGIN).right(MARGIN))
        .add_abstract_numbering(AbstractNumbering::new(BULLETS).add_level(bullet))
        .add_numbering(Numbering::new(BULLETS, BULLETS))
}

fn run(text: &str) -> Run {
    // XML has no way to write these two.
    Run::new().add_text(text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

fn styled(style: &str, text: &str) -> Paragraph {
    Paragraph::new().style(style).add_run(run(text))
}

fn picture(file: &PictureFile) -> Paragraph {
    let [width, height] = [file.width, file.height].map(f64::from);
    let scale = (TEXT_WIDTH as f64 / width).min(TALLEST_PICTURE as f64 / height) * EMU_PER_TWENTIETH;
    let picture = Pic::new_with_dimensions(file.bytes.clone(), file.width, file.height)
        .id(format!("picture-{}", file.name.trim_end_matches(".png")))
        .size((width * scale) as u32, (height * scale) as u32);
    Paragraph::new().style("Picture").add_run(Run::new().add_image(picture))
}

/// Each column is about as wide as its longest cell, and none so wide that it squeezes the rest.
fn column_widths(table: &Table) -> Vec<usize> {
    const LETTER: usize = 150;
    let letters = |column: usize| {
        let cells = table.rows.iter().chain([&table.header]).filter_map(|row| row.get(column));
        cells.map(|cell| cell.width()).max().unwrap_or_default().min(36) + 3
    };
    let columns: Vec<usize> = (0..table.header.len()).map(letters).collect();
    let letter = LETTER.min(TEXT_WIDTH / columns.iter().sum::<usize>().max(1));
    columns.into_iter().map(|letters| letters * letter).collect()
}

fn table(table: &Table) -> docx_rs::Table {
    let widths = column_widths(table);
    let is_numeric: Vec<bool> = (0..widths.len()).map(|column| table.is_numeric(column)).collect();
    let row = |(place, cells): (usize, &Vec<String>)| {
        let stays_with_next = place == 0 || (place < table.rows.len() && table.rows.len() <= MOST_ROWS_KEPT_TOGETHER);
        let cell = |((text, width), is_numeric): ((&String, &usize), &bool)| {
            let words = if place == 0 { run(text).bold() } else { run(text) };
            let side = if *is_numeric { AlignmentType::Right } else { AlignmentType::Left };
            let paragraph = Paragraph::new().style("TableText").align(side).keep_next(stays_with_next).add_run(words);
            TableCell::new().width(*width, WidthType::Dxa).add_paragraph(paragraph)
        };
        TableRow::new(cells.iter().zip(&widths).zip(&is_numeric).map(cell).collect()).cant_split()
    };
    let rule = |position| TableBorder::new(position).size(4).color("BFBFBF");
    docx_rs::Table::without_borders([&table.header].into_iter().chain(&table.rows).enumerate().map(row).collect())
        .set_border(rule(TableBorderPosition::InsideH))
        .set_border(rule(TableBorderPosition::Bottom))
        .margins(TableCellMargins::new().margin(40, 90, 40, 90))
        .width(widths.iter().sum(), WidthType::Dxa)
        .set_grid(widths)
}

/// The crate compresses nothing, and ends every picture's name in `.png`, which Word takes for its type.
fn packed(docx: Docx) -> ZipResult<Vec<u8>> {
    let renamed = |names: &str| names.replace(".jpg.png", ".jpeg");
    let mut first = Cursor::new(Vec::new());
    docx.pack(&mut first)?;
    let (mut package, mut parts) = (ZipArchive::new(first)?, Vec::new());
    for index in 0..package.len() {
        let (mut part, mut bytes) = (package.by_index(index)?, Vec::new());
        part.read_to_end(&mut bytes)?;
        if part.name().ends_with(".rels") {
            bytes = renamed(&String::from_utf8_lossy(&bytes)).into_bytes();
        }
        parts.extend((!part.name().ends_with('/')).then(|| (renamed(part.name()), bytes)));
    }
    archive::zip(parts)
}
