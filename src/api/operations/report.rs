//! The report. It is written from a diary of its own, so that play goes on meanwhile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::api::view::ReportView;
use crate::api::{Bytes, Read, Write};
use crate::error::Result;
use crate::event::Mark;
use crate::journal::Number;
use crate::play::EpisodeEdit;
use crate::report::{Figure, Format, Member, Post, Report};

/// What messages call the phrases that the page has sent.
pub(super) const OWN_PHRASES: &str = "your wording";

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ReportQuery {
    format: Option<String>,
    short: bool,
    /// Simulates no games.
    quick: bool,
    /// The folder on the web in which the pictures will be put.
    picture_base: Option<String>,
    /// Where it stops: an entry number, `turn:3` or a branch.
    at: Option<String>,
    /// Adds an appendix of every roll.
    rolls: bool,
    /// A file comes in a zip even if it holds its own pictures.
    zip: bool,
    /// A post's photos come as `photo`, to be fetched one by one, and with no `content`.
    lean: bool,
    /// The player's own, as TOML. A POST gives these two in its body.
    phrases: Option<String>,
    /// The player's own, for HTML.
    template: Option<String>,
}

/// The body of a POST for a report.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct OwnStyle {
    phrases: Option<String>,
    template: Option<String>,
}

impl ReportQuery {
    pub(in crate::api) fn in_style(self, OwnStyle { phrases, template }: OwnStyle) -> Self {
        Self { phrases, template, ..self }
    }

    /// The same, for an answer whose photos can be fetched apart.
    fn lean_report(&self) -> Result<Report> {
        let report = self.report()?;
        Ok(Report { names_photos_only: self.lean && !report.format.holds_pictures(), ..report })
    }

    fn report(&self) -> Result<Report> {
        let format = self.format.as_deref().map(Format::named).transpose()?.unwrap_or_default();
        let Self { short, quick: no_simulation, rolls, .. } = *self;
        let (at, picture_base) = (self.at.clone(), self.picture_base.clone());
        let phrases = self.phrases.clone().map(|text| (OWN_PHRASES.to_owned(), text));
        let template = self.template.clone();
        Ok(Report { at, format, short, rolls, no_simulation, picture_base, phrases, template, ..Report::new() })
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ReportFile {
    /// The ending for its name, with the dot.
    ending: &'static str,
    content: Bytes,
    warnings: Vec<String>,
}

impl ReportFile {
    pub(super) fn new(ending: &'static str, content: Vec<u8>, warnings: Vec<String>) -> Self {
        Self { ending, content: Bytes(content), warnings }
    }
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
            let (text, warnings) = diary.report_with_warnings(&report, call.progress)?;
            ReportAnswer::Text { text, warnings }
        }
        None => {
            let (document, maps) = diary.document(&report, call.progress)?;
            ReportAnswer::Sections(ReportView::of(document, diary.outline(&report)?, &maps, diary.state()))
        }
    })
}

pub(in crate::api) fn file(call: &Call, Read { journal, query }: Read<ReportQuery>) -> Result<ReportFile> {
    let report = query.report()?;
    let (content, warnings) = call.folder.open(&journal)?.packed_report(&report, query.zip, call.progress)?;
    let ending = if report.format.holds_pictures() && !query.zip { report.format.download_ending() } else { ".zip" };
    Ok(ReportFile::new(ending, content, warnings))
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ReportPost {
    /// Without a `picture_base`, it has "(Picture 1)" and the caption where the first picture belongs, and so on.
    text: String,
    pictures: Vec<PostPicture>,
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct PostPicture {
    /// Such as `03-map.png`.
    name: String,
    caption: String,
    content: Bytes,
    photo: Option<PostPhoto>,
}

#[derive(Serialize, JsonSchema)]
struct PostPhoto {
    file: String,
    marks: Vec<Mark>,
}

impl PostPhoto {
    fn of(figure: Figure) -> Option<Self> {
        if let Figure::Photo(file, marks) = figure { Some(Self { file, marks }) } else { None }
    }
}

pub(in crate::api) fn post(call: &Call, Read { journal, query }: Read<ReportQuery>) -> Result<ReportPost> {
    let report = query.lean_report()?;
    let Post { text, pictures, warnings } = call.folder.open(&journal)?.post(&report, call.progress)?;
    let pictures = pictures.into_iter().map(|own| {
        let photo = PostPhoto::of(own.figure);
        PostPicture { name: own.name, caption: own.caption, content: Bytes(own.bytes), photo }
    });
    Ok(ReportPost { text, pictures: pictures.collect(), warnings })
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ReportMembers {
    members: Vec<ZipMember>,
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct ZipMember {
    /// Such as `pictures/03-map.png`.
    path: String,
    content: Bytes,
    photo: Option<PostPhoto>,
}

pub(in crate::api) fn members(call: &Call, Read { journal, query }: Read<ReportQuery>) -> Result<ReportMembers> {
    let (members, warnings) = call.folder.open(&journal)?.report_members(&query.lean_report()?, call.progress)?;
    let member = |own: Member| ZipMember {
        path: own.path,
        content: Bytes(own.bytes),
        photo: own.figure.and_then(PostPhoto::of),
    };
    Ok(ReportMembers { members: members.into_iter().map(member).collect(), warnings })
}

/// All that is wanted of an episode. Whatever is not given goes back to how wardiary wrote it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EpisodeRequest {
    /// The `branch` and `entry` of the report that was being read.
    branch: String,
    seen: Number,
    /// The episode's `entry`.
    entry: Number,
    /// If it is empty, the episode has no heading.
    heading: Option<String>,
    text: Option<String>,
    #[serde(default)]
    highlighted: bool,
    #[serde(default)]
    omitted: bool,
}

/// An edit names its own branch and moment, so it is never stale.
pub(in crate::api) fn edit(call: &Call, Write { journal, ticket, body }: Write<EpisodeRequest>) -> Result<Written> {
    let EpisodeRequest { branch, seen, entry, heading, text, highlighted, omitted } = body;
    let edit = EpisodeEdit { branch, seen, entry, heading, text, highlighted, omitted };
    call.write_once(&journal, &ticket, |diary| {
        diary.edit_episode(&edit)?;
        Ok(Outcome::Reply { reply: "The report is edited.".to_owned() })
    })
}
