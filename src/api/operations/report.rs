//! The report. It is written from a diary of its own, so that play goes on meanwhile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Call;
use crate::api::Read;
use crate::api::view::ReportView;
use crate::error::Result;
use crate::report::{Format, Report};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ReportQuery {
    format: Option<String>,
    short: bool,
    /// Simulates no games.
    quick: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum ReportAnswer {
    Text { text: String },
    Sections(ReportView),
}

pub(in crate::api) fn report(call: &Call, Read { journal, query }: Read<ReportQuery>) -> Result<ReportAnswer> {
    let diary = call.folder.open(&journal)?;
    let report = Report { short: query.short, no_simulation: query.quick, ..Report::new() };
    Ok(match query.format {
        Some(format) => ReportAnswer::Text { text: diary.report(&report.format(Format::named(&format)?))? },
        None => {
            let (document, maps) = diary.document(&report)?;
            ReportAnswer::Sections(ReportView::of(document, &maps, diary.state()))
        }
    })
}
