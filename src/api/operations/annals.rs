//! What spans several games: a campaign, the service record, and the armies that have fought before.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::report::ReportFile;
use super::{Call, Outcome, Written};
use crate::api::view::ReportView;
use crate::api::{Nothing, Read, Write};
use crate::diary::service_record;
use crate::error::Result;
use crate::report::{self, Document, Format, Report};
use crate::state::State;
use crate::text::Id;

/// More would crowd out the rest of the screen.
const MOST_ARMIES: usize = 6;
/// How many of the latest journals they are sought in.
const MOST_SEARCHED: usize = 30;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct AnnalsQuery {
    /// With a report's format, the answer is a file. The service record can also be `csv`.
    format: Option<String>,
    /// Whose service record it is.
    player: Option<String>,
    /// A campaign tells each battle in a few paragraphs.
    #[serde(default)]
    short: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Annals {
    File(ReportFile),
    Sections { report: ReportView, warnings: Vec<String> },
}

impl Annals {
    fn sections(document: Document, warnings: Vec<String>) -> Self {
        Self::Sections {
            report: ReportView::of(document, Vec::new(), &Default::default(), &State::default()),
            warnings,
        }
    }
}

pub(in crate::api) fn campaign(call: &Call, Read { journal, query }: Read<AnnalsQuery>) -> Result<Annals> {
    let campaign = call.folder.open(&journal)?.campaign(false)?;
    let report = Report { short: query.short, ..Report::new() };
    let Some(format) = query.format.as_deref().map(Format::named).transpose()? else {
        return Ok(Annals::sections(campaign.document(&report)?, campaign.warnings));
    };
    let content = campaign.to_file(&report.format(format))?;
    Ok(Annals::File(ReportFile::new(format.download_ending(), content, campaign.warnings)))
}

pub(in crate::api) fn record(call: &Call, AnnalsQuery { format, player, .. }: AnnalsQuery) -> Result<Annals> {
    let folder = call.folder;
    let record = service_record(folder.names()?, |name| folder.open(name), player.as_deref())?;
    let document = report::service_record(&record);
    let (ending, content) = match format.as_deref() {
        None => return Ok(Annals::sections(document, Vec::new())),
        Some("csv") => (".csv", record.to_csv()?.into_bytes()),
        Some(name) => {
            Format::named(name).and_then(|format| Ok((format.download_ending(), document.to_file(format)?)))?
        }
    };
    Ok(Annals::File(ReportFile::new(ending, content, Vec::new())))
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct SavedArmy {
    #[serde(flatten)]
    place: ArmyPlace,
    name: Id,
    units: usize,
    points: Option<f64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct ArmyPlace {
    /// The journal of a game that it fought in, and its id there.
    journal: String,
    side: Id,
}

/// Each as it last took the field. A campaign's later battles have only what was left of it.
pub(in crate::api) fn armies(call: &Call, _: Nothing) -> Result<Vec<SavedArmy>> {
    let mut armies: Vec<SavedArmy> = Vec::new();
    for journal in call.folder.names()?.into_iter().take(MOST_SEARCHED) {
        let Ok(diary) = call.folder.open(&journal) else { continue };
        let state = diary.state();
        for side in state.sides.iter().filter(|_| !diary.position().is_refereed() && !diary.follows_another()) {
            let units = diary.army(&side.id);
            let points = units.iter().filter_map(|unit| unit.points()).reduce(|sum, more| sum + more);
            if !units.is_empty() && !armies.iter().any(|known| known.name.eq_ignore_ascii_case(&side.name)) {
                let place = ArmyPlace { journal: journal.clone(), side: side.id.clone() };
                armies.push(SavedArmy {
                    place,
                    name: side.name.clone(),
                    units: units.len(),
                    points: points.map(|own| own.as_number()),
                });
            }
        }
        if armies.len() >= MOST_ARMIES {
            break;
        }
    }
    armies.truncate(MOST_ARMIES);
    Ok(armies)
}

/// New units conflict with nothing, so they are never stale.
pub(in crate::api) fn add_army(call: &Call, Write { journal, ticket, body }: Write<ArmyPlace>) -> Result<Written> {
    let earlier = call.folder.open(&body.journal)?;
    call.write_once(&journal, &ticket, |diary| {
        Ok(Outcome::Reply { reply: diary.add_army(&earlier, &body.side)?.text().into() })
    })
}
