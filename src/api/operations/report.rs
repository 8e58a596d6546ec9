//! The report. It is written from a diary of its own, so that play goes on meanwhile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Call;
use crate::api::view::ReportView;
use crate::api::{Bytes, Read};
use crate::error::Result;
use crate::report::{Format, Report, UNWATCHED};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ReportQuery {
    format: Option<String>,
    short: bool,
    /// Simulates no games.
    quick: bool,
    /// The folder on the web in which the pictures will be put.
    picture_base: Option<String>,
}

impl ReportQuery {
    fn report(&self) -> Result<Report> {
        let format = self.format.as_deref().map(Format::named).transpose()?.unwrap_or_default();
        let picture_base = self.picture_base.clone();
        Ok(Report { format, short: self.short, no_simulation: self.quick, picture_base, ..Report::new() })
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ReportFile {
    /// The ending for its name, with the dot.
    ending: &'static str,
    content: Bytes,
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum ReportAnswer {
    Text { text: String, warnings: Vec<String> },
    Sections(ReportView),
}

pub(in crate::api) fn report(call: &Call, Read { journal, query }: Read<ReportQuery>) -> Result<ReportAnswer> {
    let diary = call.folder.open(&journal)?;
    let report = query.report()?;
    Ok(match query.format {
        Some(_) => {
            let (text, warnings) = diary.report_with_warnings(&report, UNWATCHED)?;
            ReportAnswer::Text { text, warnings }
        }
        None => {
            let (document, maps) = diary.document(&report)?;
            ReportAnswer::Sections(ReportView::of(document, &maps, diary.state()))
        }
    })
}

pub(in crate::api) fn file(call: &Call, Read { journal, query }: Read<ReportQuery>) -> Result<ReportFile> {
    let report = query.report()?;
    let (content, warnings) = call.folder.open(&journal)?.packed_report(&report)?;
    let ending = if report.format.holds_pictures() { report.format.download_ending() } else { ".zip" };
    Ok(ReportFile { ending, content: Bytes(content), warnings })
}
