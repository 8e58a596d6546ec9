//! A player's own phrases and HTML template: wardiary's to start from, and a trial of theirs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Call;
use super::report::OWN_PHRASES;
use crate::api::{Nothing, Read, Upload};
use crate::diary::{built_in_games, phrases_source};
use crate::error::Result;
use crate::report::{Format, Report, html};
use crate::text::decode;

#[derive(Serialize, JsonSchema)]
pub(crate) struct UsualStyle {
    /// The game's own, or else the defaults.
    phrases: &'static str,
    template: &'static str,
}

pub(in crate::api) fn usual(call: &Call, request: Read<Nothing>) -> Result<UsualStyle> {
    let game = call.folder.look(&request.journal, |diary| Ok(diary.state().rules.game.clone()))?;
    // A rule pack is no built-in game.
    let phrases = phrases_source(Some(game.as_str()).filter(|game| built_in_games().any(|own| own == *game)))?;
    Ok(UsualStyle { phrases, template: html::TEMPLATE })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct StyleFile {
    kind: StyleKind,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum StyleKind {
    Phrases,
    Template,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct StyleTrial {
    /// The file, whatever its encoding was.
    text: String,
    /// Its mistakes, none of which stops a report.
    warnings: Vec<String>,
}

/// Writes this game up with the file, and fails if that does.
pub(in crate::api) fn try_out(call: &Call, Read { journal, query }: Read<Upload<StyleFile>>) -> Result<StyleTrial> {
    let (text, quick) = (decode(&query.content.0), Report::new().without_simulation());
    let report = match query.about.kind {
        StyleKind::Phrases => Report { phrases: Some((OWN_PHRASES.to_owned(), text.clone())), ..quick },
        StyleKind::Template => Report { names_photos_only: true, ..quick.format(Format::Html).template(&text) },
    };
    let (_, warnings) = call.folder.open(&journal)?.report_with_warnings(&report, call.progress)?;
    Ok(StyleTrial { text, warnings })
}
