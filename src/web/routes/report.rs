//! The report: as structure for the page to lay out, or as a file. It is written from a diary of its own, so
//! that play goes on meanwhile.

use axum::Json;
use axum::extract::Query;
use serde::Deserialize;
use serde_json::json;

use super::{Named, blocking};
use crate::report::{Format, Report};
use crate::web::failure::Answer;
use crate::web::view;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Wanted {
    format: Option<String>,
    short: bool,
    quick: bool,
}

pub(super) async fn report(
    Named { shelf, name }: Named,
    Query(Wanted { format, short, quick }): Query<Wanted>,
) -> Answer {
    blocking(move || {
        let (diary, report) = (shelf.open(&name)?, Report { short, no_simulation: quick, ..Report::default() });
        let Some(format) = format else {
            return Ok(Json(view::report(&diary.session, &report.document(&diary.session)?)?));
        };
        let report = report.format(Format::named(&format)?);
        Ok(Json(json!({ "text": diary.report(&report)? })))
    })
    .await
}
