use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::Out;
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::report::{Format, Report};
use crate::text::decode;

/// Write the game up as an after-action report
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary report night.jsonl -o night.md")]
pub(super) struct Args {
    /// Stop at this point: an entry number, start, turn:N, a branch, or BRANCH@turn:N
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
    /// The format, if not Markdown or the one that OUT's ending names
    #[arg(long, value_parser = formats(), value_name = "F")]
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
    /// Write to this file, with any pictures beside it
    #[arg(short, long, value_name = "OUT")]
    out: Option<PathBuf>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let values = Format::ALL.iter().map(|own| PossibleValue::new(own.name).aliases(own.aliases).help(own.about));
    PossibleValuesParser::new(values).try_map(|name| Format::named(&name))
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let read = |path: &PathBuf| match std::fs::read(path) {
            Ok(bytes) => Ok((path.display().to_string(), decode(&bytes))),
            Err(cause) => Err(Error::io("read", path, &cause)),
        };
        let format = self.format.or(self.template.as_ref().map(|_| Format::Html));
        let format = match &self.out {
            Some(path) if format.is_none() && path.extension().is_some_and(|ending| ending != "jsonl") => {
                Some(Format::of(path).ok_or_else(|| {
                    Error::input(format_args!("no format ends as {} does", path.display())).with_hint(
                        "end it in .md, .html, .blog.html, .txt, .bbcode, .bgg or .lonelog.md, or give --format",
                    )
                })?)
            }
            _ => format,
        };
        let report = Report {
            at: self.at,
            format: format.unwrap_or_default(),
            short: self.length == "short",
            rolls: self.rolls,
            no_simulation: self.quick,
            phrases: self.phrases.as_ref().map(read).transpose()?,
            template: self.template.as_ref().map(read).transpose()?.map(|(_, text)| text),
        };
        let Some(path) = self.out else {
            let (text, warnings) = report.written(&diary.session, None)?;
            warnings.iter().for_each(|warning| out.warn(warning));
            return out.raw(text.trim_end());
        };
        diary.save_report(&report, &path)?.iter().for_each(|warning| out.warn(warning));
        out.line(format_args!("Wrote {}.", path.display()))
    }
}
