//! The routes, which docs/routes.md describes. Each makes a request from a path, a query and a body, whether a server
//! or a worker in the browser was sent them.

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::dispatch::Request;
use super::operations::journals::Start;
use super::operations::map::NewTablePhoto;
use super::operations::pictures::NewPhoto;
use super::operations::play::{At, Candidates};
use super::operations::report::ReportQuery;
use super::request::{Bytes, Nothing, Once, Read, Upload, Write};
use crate::album::LARGEST_FILE;
use crate::diary::LARGEST_PARCEL;
use crate::error::Error;
use crate::rules::import::LARGEST_IMPORT;

const LARGEST_BODY: usize = 2 << 20;
const LARGEST_ROSTER: usize = 2_000_000;
const LARGEST_RULES: usize = 1_000_000;
const NAME: &str = "{name}";

pub(crate) struct Route {
    pub method: &'static str,
    /// `{name}` stands for a journal's file name.
    pub path: &'static str,
    /// The most bytes that its body can have.
    pub largest: usize,
    request: fn(Sent) -> Result<Request, Malformed>,
}

/// Why a query or a body could not be read.
pub(crate) enum Malformed {
    Syntax(String),
    /// The body is JSON, but lacks a field or has one of the wrong type.
    Shape(String),
}

const fn get(path: &'static str, request: fn(Sent) -> Result<Request, Malformed>) -> Route {
    Route { method: "GET", path, largest: LARGEST_BODY, request }
}

const fn post(path: &'static str, request: fn(Sent) -> Result<Request, Malformed>) -> Route {
    upload(path, LARGEST_BODY, request)
}

const fn upload(path: &'static str, largest: usize, request: fn(Sent) -> Result<Request, Malformed>) -> Route {
    Route { method: "POST", path, largest, request }
}

pub(crate) const ROUTES: &[Route] = &[
    get("/games", |_| Ok(Request::Games(Nothing {}))),
    upload("/games", LARGEST_RULES, |mut sent| sent.file().map(Request::AddRules)),
    get("/commands", |_| Ok(Request::Commands(Nothing {}))),
    get("/journals", |_| Ok(Request::Journals(Nothing {}))),
    post("/journals", |sent| {
        let Once { request, body } = sent.once(|sent| sent.json())?;
        Ok(Request::Start(Start { request, body }))
    }),
    get("/armies", |_| Ok(Request::Armies(Nothing {}))),
    get("/record", |sent| sent.query().map(Request::Record)),
    post("/shelf/delete", |sent| sent.once(|sent| sent.json()).map(Request::DeleteGame)),
    get("/shelf/deleted", |_| Ok(Request::DeletedGames(Nothing {}))),
    post("/shelf/restore", |sent| sent.once(|sent| sent.json()).map(Request::RestoreGame)),
    post("/shelf/erase", |sent| sent.once(|sent| sent.json()).map(Request::EraseGame)),
    upload("/shelf/receive", LARGEST_PARCEL, |sent| sent.once(|sent| Ok(sent.bytes())).map(Request::ReceiveGames)),
    get("/shelf/backup", |sent| sent.query().map(Request::BackUp)),
    post("/shelf/repair", |sent| sent.json().map(Request::RepairGame)),
    post("/journals/{name}/title", |sent| sent.write().map(Request::RenameGame)),
    get("/journals/{name}/copy", |sent| sent.read().map(Request::CopyGame)),
    upload("/journals/{name}/merge", LARGEST_PARCEL, |sent| {
        sent.write_with(|sent| Ok(sent.bytes())).map(Request::Merge)
    }),
    get("/journals/{name}/log", |sent| sent.read().map(Request::Log)),
    get("/journals/{name}/verify", |sent| sent.read().map(Request::Verify)),
    upload("/journals/{name}/house-rules", LARGEST_RULES, |sent| sent.write_with(Sent::file).map(Request::ChangeRules)),
    get("/journals/{name}/options", |sent| sent.read().map(Request::Options)),
    upload("/journals/{name}/imports", LARGEST_IMPORT, |sent| sent.write_with(Sent::file).map(Request::Import)),
    upload("/journals/{name}/imports/preview", LARGEST_IMPORT, |mut sent| {
        sent.file().map(|file| Request::PreviewImport(sent.reading(file)))
    }),
    post("/journals/{name}/units", |sent| sent.write().map(Request::AddUnits)),
    post("/journals/{name}/armies", |sent| sent.write().map(Request::AddArmy)),
    get("/journals/{name}/campaign", |sent| sent.read().map(Request::Campaign)),
    post("/journals/{name}/deletions", |sent| sent.write().map(Request::Delete)),
    post("/journals/{name}/deletions/preview", |sent| sent.read_by_body().map(Request::PreviewDeletion)),
    get("/journals/{name}", |sent| sent.read().map(Request::View)),
    get("/journals/{name}/next", |sent| sent.read().map(Request::Changed)),
    get("/journals/{name}/story", |sent| sent.read().map(Request::Story)),
    get("/journals/{name}/rules", |sent| sent.read().map(Request::Rules)),
    post("/journals/{name}/check", |sent| {
        let query = Candidates { at: sent.query::<At>()?.at, lines: sent.json()? };
        Ok(Request::Check(sent.reading(query)))
    }),
    post("/journals/{name}/describe", |sent| sent.read_by_body().map(Request::Describe)),
    get("/journals/{name}/kit", |sent| sent.read().map(Request::Kit)),
    post("/journals/{name}/lines", |sent| sent.write().map(Request::Enter)),
    get("/journals/{name}/ids", |sent| sent.read().map(Request::Ids)),
    upload("/journals/{name}/roster", LARGEST_ROSTER, |sent| {
        sent.write_with(|sent| Ok(sent.bytes())).map(Request::Roster)
    }),
    post("/journals/{name}/notes", |sent| sent.write().map(Request::AddNotes)),
    post("/journals/{name}/notes/preview", |sent| sent.read_by_body().map(Request::PreviewNotes)),
    get("/journals/{name}/report", |sent| sent.read().map(Request::Report)),
    get("/journals/{name}/report/file", |sent| sent.read().map(Request::ReportFile)),
    get("/journals/{name}/report/post", |sent| sent.read().map(Request::ReportPost)),
    get("/journals/{name}/report/members", |sent| sent.read().map(Request::ReportMembers)),
    post("/journals/{name}/report", |sent| sent.report_in_style().map(Request::Report)),
    post("/journals/{name}/report/file", |sent| sent.report_in_style().map(Request::ReportFile)),
    post("/journals/{name}/report/post", |sent| sent.report_in_style().map(Request::ReportPost)),
    post("/journals/{name}/report/members", |sent| sent.report_in_style().map(Request::ReportMembers)),
    get("/journals/{name}/report/style", |sent| sent.read().map(Request::UsualStyle)),
    upload("/journals/{name}/report/style", LARGEST_RULES, |mut sent| {
        sent.file().map(|file| Request::TryStyle(sent.reading(file)))
    }),
    post("/journals/{name}/report/episodes", |sent| sent.write().map(Request::EditEpisode)),
    get("/journals/{name}/timeline", |sent| sent.read().map(Request::Timeline)),
    get("/journals/{name}/review", |sent| sent.read().map(Request::Review)),
    get("/journals/{name}/mistakes", |sent| sent.read().map(Request::Mistakes)),
    get("/journals/{name}/map", |sent| sent.read().map(Request::Map)),
    get("/journals/{name}/map/file", |sent| sent.read().map(Request::MapFile)),
    get("/journals/{name}/photos", |sent| sent.read().map(Request::Photo)),
    upload("/journals/{name}/photos", LARGEST_FILE, |sent| {
        let photo = |sent: &mut Sent| Ok(NewPhoto { placing: sent.query()?, picture: sent.bytes() });
        sent.write_with(photo).map(Request::AddPhoto)
    }),
    get("/journals/{name}/photos/details", |sent| sent.read().map(Request::PhotoDetails)),
    post("/journals/{name}/photos/details", |sent| sent.write().map(Request::EditPhoto)),
    get("/journals/{name}/map/photo", |sent| sent.read().map(Request::TablePhoto)),
    upload("/journals/{name}/map/photo", LARGEST_FILE, |sent| {
        let photo =
            |sent: &mut Sent| Ok(NewTablePhoto { corners: sent.query::<Corners>()?.corners, picture: sent.bytes() });
        sent.write_with(photo).map(Request::AddTablePhoto)
    }),
    post("/journals/{name}/remarks", |sent| sent.write().map(Request::AddRemark)),
    get("/journals/{name}/odds", |sent| sent.read().map(Request::Odds)),
    get("/journals/{name}/hint", |sent| sent.read().map(Request::Hint)),
    post("/journals/{name}/whatifs", |sent| sent.write().map(Request::WhatIf)),
    post("/journals/{name}/corrections", |sent| sent.write().map(Request::Correct)),
    post("/journals/{name}/corrections/preview", |sent| sent.read_by_body().map(Request::Preview)),
    post("/journals/{name}/corrections/step", |sent| sent.read_by_body().map(Request::CorrectionStep)),
    get("/journals/{name}/corrections/sentence", |sent| sent.read().map(Request::Sentence)),
    get("/journals/{name}/branches", |sent| sent.read().map(Request::Branches)),
    post("/journals/{name}/branches", |sent| sent.write().map(Request::Fork)),
    post("/journals/{name}/branches/label", |sent| sent.write().map(Request::Label)),
    get("/journals/{name}/comparison", |sent| sent.read().map(Request::Compare)),
    post("/journals/{name}/switch", |sent| sent.write().map(Request::Switch)),
];

impl Route {
    pub fn find(method: &str, path: &str) -> Option<&'static Self> {
        let fits = |route: &&Self| {
            let (own, given) = (route.path.split('/'), path.split('/'));
            own.clone().count() == given.clone().count()
                && own.zip(given).all(|(own, given)| own == given || own == NAME)
        };
        ROUTES.iter().filter(|route| route.method == method).find(fits)
    }

    pub fn too_large(&self) -> Error {
        Error::input(format_args!("the upload is over {} MB, or was cut short", self.largest / 1_000_000))
    }

    /// `path` and `query` are as they stand in an address.
    pub fn request(&self, path: &str, query: &str, body: Vec<u8>) -> Result<Request, Malformed> {
        let name = self.path.split('/').zip(path.split('/')).find(|(own, _)| *own == NAME).map_or("", |(_, name)| name);
        let journal = percent_decode_str(name).decode_utf8().map_err(|cause| Malformed::Syntax(cause.to_string()))?;
        (self.request)(Sent { journal: journal.into_owned(), query, body })
    }
}

struct Sent<'a> {
    journal: String,
    query: &'a str,
    body: Vec<u8>,
}

#[derive(Deserialize)]
struct RequestId {
    request: String,
}

#[derive(Deserialize)]
struct Corners {
    corners: String,
}

impl Sent<'_> {
    fn query<T: DeserializeOwned>(&self) -> Result<T, Malformed> {
        serde_urlencoded::from_str(self.query)
            .map_err(|cause| Malformed::Syntax(format!("the query cannot be read: {cause}")))
    }

    fn json<T: DeserializeOwned>(&self) -> Result<T, Malformed> {
        serde_json::from_slice(&self.body).map_err(|cause| {
            let why = format!("the body cannot be read: {cause}");
            if cause.is_data() { Malformed::Shape(why) } else { Malformed::Syntax(why) }
        })
    }

    fn bytes(&mut self) -> Bytes {
        Bytes(std::mem::take(&mut self.body))
    }

    fn file<About: DeserializeOwned>(&mut self) -> Result<Upload<About>, Malformed> {
        Ok(Upload { about: self.query()?, content: self.bytes() })
    }

    fn reading<Query>(&self, query: Query) -> Read<Query> {
        Read { journal: self.journal.clone(), query }
    }

    fn read<Query: DeserializeOwned>(self) -> Result<Read<Query>, Malformed> {
        Ok(self.reading(self.query()?))
    }

    fn read_by_body<Query: DeserializeOwned>(self) -> Result<Read<Query>, Malformed> {
        Ok(self.reading(self.json()?))
    }

    fn report_in_style(self) -> Result<Read<ReportQuery>, Malformed> {
        Ok(self.reading(self.query::<ReportQuery>()?.in_style(self.json()?)))
    }

    fn write<Body: DeserializeOwned>(self) -> Result<Write<Body>, Malformed> {
        self.write_with(|sent| sent.json())
    }

    fn write_with<Body>(mut self, body: fn(&mut Self) -> Result<Body, Malformed>) -> Result<Write<Body>, Malformed> {
        Ok(Write { ticket: self.query()?, body: body(&mut self)?, journal: self.journal })
    }

    fn once<Body>(mut self, body: fn(&mut Self) -> Result<Body, Malformed>) -> Result<Once<Body>, Malformed> {
        Ok(Once { request: self.query::<RequestId>()?.request, body: body(&mut self)? })
    }
}
