use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::Out;
use crate::cli::files::JOURNAL_ENDING;
use crate::cli::flags::At;
use crate::diary::{Diary, read_file};
use crate::error::{Error, Result};
use crate::host::native;
use crate::report::{self, Format, Progress, Report, Saved, is_zip};
use crate::text::{counted, decode, list};

/// Write the game up as an after-action report
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary report night.jsonl -o night.html\n  \
    wardiary report night.jsonl -o night.docx\n  \
    wardiary report night.jsonl --format bbcode --picture-base https://example.com/night -o post.zip")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// The format, if not Markdown or the one that OUT's ending names
    #[arg(long, value_parser = formats(), value_name = "FORMAT")]
    format: Option<Format>,
    /// `short` is about four paragraphs and the butcher's bill
    #[arg(long, value_parser = ["short", "full"], default_value = "full")]
    length: String,
    /// Add an appendix of every roll
    #[arg(long)]
    rolls: bool,
    /// Simulate no games: quicker, but the turning point is only the weightiest moment
    #[arg(long)]
    quick: bool,
    /// Phrases of your own, laid over the game's
    #[arg(long, value_name = "FILE")]
    phrases: Option<PathBuf>,
    /// A template of your own for HTML; `wardiary template` prints one to start from
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Link to the pictures in this folder on the web, where you will put them
    #[arg(long, value_name = "URL")]
    picture_base: Option<String>,
    /// Write to this file, with any pictures beside it; a .zip holds the text and the pictures together
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

// Where a document with no pictures goes. A doc comment here would replace the help of its commands.
#[derive(clap::Args)]
pub(super) struct Destination {
    /// The format, if not Markdown or the one that OUT's ending names
    #[arg(long, value_parser = formats(), value_name = "FORMAT")]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

impl Destination {
    pub fn write(self, make: impl FnOnce(Format) -> Result<Vec<u8>>, out: &mut Out) -> Result<()> {
        let Some(path) = self.output else {
            let format = self.format.unwrap_or(if Out::is_on_screen() { Format::Text } else { Format::Markdown });
            require_printable(format)?;
            return out.raw(decode(&make(format)?).trim_end());
        };
        if is_zip(&path) {
            return Err(Error::input("there are no pictures to put in a zip").with_hint("end the name in .html or .md"));
        }
        let format = self.format.or(Format::of(&path)).ok_or_else(|| unknown_ending(&path))?;
        report::save(&*native(), &path, make(format)?)?;
        out.line(format_args!("Wrote {}.", path.display()))
    }
}

fn require_printable(format: Format) -> Result<()> {
    let refusal = || Error::input("a Word document cannot be printed").with_hint("add `-o NAME.docx`");
    format.is_text().then_some(()).ok_or_else(refusal)
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let values = Format::ALL.iter().map(|own| PossibleValue::new(own.name).aliases(own.aliases).help(own.about));
    PossibleValuesParser::new(values).try_map(|name| Format::named(&name))
}

impl Args {
    /// The file to write: the one that was asked for, or else a page or post beside `notes`.
    pub(super) fn output_or_beside(&mut self, notes: &Path) -> &PathBuf {
        let ending =
            Format::ALL.iter().find(|own| Format::named(own.name).ok() == self.format).map_or("html", |own| own.name);
        self.output.get_or_insert_with(|| notes.with_extension(ending))
    }

    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let read = |path: &PathBuf| {
            read_file(native().storage(), path).map(|bytes| (path.display().to_string(), decode(&bytes)))
        };
        let format = self.format.or(self.template.as_ref().map(|_| Format::Html));
        let format = match &self.output {
            Some(path) if is_zip(path) => format.or(Format::of(&path.with_extension(""))),
            Some(path) if format.is_none() && path.extension().is_some_and(|ending| ending != JOURNAL_ENDING) => {
                Some(Format::of(path).ok_or_else(|| unknown_ending(path))?)
            }
            _ => format,
        };
        let report = Report {
            at: self.at.point,
            format: format.unwrap_or_default(),
            short: self.length == "short",
            rolls: self.rolls,
            no_simulation: self.quick,
            phrases: self.phrases.as_ref().map(read).transpose()?,
            template: self.template.as_ref().map(read).transpose()?.map(|(_, text)| text),
            picture_base: self.picture_base,
            names_photos_only: false,
        };
        match self.output {
            Some(path) => save(diary, &report, &path, out),
            None => {
                require_printable(report.format)?;
                print(diary, &report, format.is_none() && Out::is_on_screen(), out)
            }
        }
    }
}

fn unknown_ending(path: &Path) -> Error {
    let endings = list(Format::ALL.iter().map(|format| format.endings[0]).chain([".zip"]), "or");
    Error::input(format_args!("no format ends as {} does", path.display()))
        .with_hint(format_args!("end it in {endings}, or give --format"))
}

/// Shows how the work is going, if standard error is a terminal.
fn watched<T>(work: impl FnOnce(Progress) -> T) -> T {
    let style = |template| ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style("{spinner} Working out the story"));
    bar.enable_steady_tick(Duration::from_millis(120));
    let counting = style("{spinner} {wide_bar} {pos}/{len} {msg}");
    let result = work(&|what, done, all| {
        bar.update(|state| {
            state.set_len(all as u64);
            state.set_pos(done as u64);
        });
        bar.set_style(counting.clone());
        bar.set_message(what);
    });
    bar.finish_and_clear();
    result
}

/// A report that `is_to_read` is wrapped. Any other is left exactly as it would be saved.
fn print(diary: &Diary, report: &Report, is_to_read: bool, out: &mut Out) -> Result<()> {
    let (text, warnings) = watched(|progress| diary.report_with_warnings(report, progress))?;
    out.warn_all(warnings);
    if report.picture_base.is_some() {
        out.hint("add `-o NAME.zip` for the pictures that this links to");
    }
    if !is_to_read {
        return out.raw(text.trim_end());
    }
    text.trim_end().lines().try_for_each(|line| if line.starts_with('|') { out.raw(line) } else { out.line(line) })?;
    out.hint("add `-o NAME.html` for a page with maps and photos, or `-o NAME.bbcode.zip` for a forum");
    Ok(())
}

fn save(diary: &Diary, report: &Report, path: &Path, out: &mut Out) -> Result<()> {
    let Saved { pictures, folder, warnings } =
        watched(|progress| diary.save_report_as(report, &[(report.format, path)], progress))?;
    out.warn_all(warnings);
    if pictures == 0 {
        return out.line(format_args!("Wrote {}.", path.display()));
    }
    let place = folder.map_or("it".to_owned(), |folder| folder.display().to_string());
    let pictures = counted(pictures as i64, "picture", "pictures");
    out.line(format_args!("Wrote {}, with {pictures} in {place}.", path.display()))?;
    match &report.picture_base {
        Some(base) => out.line(format_args!("Upload the pictures to {base} under the same names, and post the text.")),
        None if report.format.needs_uploads() => out.line(
            "Upload the pictures, and put each one's address in place of its name in the text. \
             If they will share a folder on the web, `--picture-base URL` does that for you.",
        ),
        None => Ok(()),
    }
}
