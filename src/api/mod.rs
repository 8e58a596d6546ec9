//! What the page can ask: one synchronous function from a typed request to a typed response. Knows nothing of HTTP.

mod failure;
mod folder;
mod operations;
mod request;
mod schema;
#[cfg(test)]
mod tests;
mod view;

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use failure::Failure;
pub(crate) use folder::Arrival;
pub(crate) use operations::{house_rules, journals, map, pictures, play};
pub(crate) use request::{Bytes, Nothing, Once, Read, Ticket, Upload, Write};
pub(crate) use schema::schema;

use crate::diary::Parcel;
use crate::error::{Error, Result};
use crate::host::SharedHost;
use folder::Folder;
use operations::{Call, Outcome, Written, branches, hindsight, notes, odds, report, review};
use operations::{forces, imports, shelf};
use request::upload_name;

/// Declares each operation's name, request, response and handler.
macro_rules! operations {
    ($($(#[$about:meta])* $name:ident($request:ty) -> $response:ty = $handler:path;)*) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(tag = "op", rename_all = "snake_case")]
        pub(crate) enum Request {
            $($(#[$about])* $name($request),)*
        }

        #[derive(Serialize, JsonSchema)]
        #[serde(tag = "op", content = "answer", rename_all = "snake_case")]
        pub(crate) enum Response {
            $($name($response),)*
        }

        impl Request {
            fn run(self, call: &Call) -> Result<Response> {
                match self {
                    $(Self::$name(request) => $handler(call, request).map(Response::$name),)*
                }
            }
        }

        impl Response {
            /// The answer alone, for a transport that knows what was asked.
            pub fn to_bare_json(&self) -> Result<Vec<u8>> {
                match self {
                    $(Self::$name(answer) => serde_json::to_vec(answer).map_err(Error::input),)*
                }
            }
        }
    };
}

operations! {
    /// The built-in games, and then the rule packs and house rules in the folder.
    Games(Nothing) -> Vec<journals::GameListing> = journals::games;
    /// The commands, words and report formats that all games share.
    Commands(Nothing) -> journals::Vocabulary = journals::commands;
    /// The journals, the latest played first.
    Journals(Nothing) -> journals::Journals = journals::list;
    /// Starts a journal.
    Start(journals::Start) -> journals::Started = journals::start;
    /// Gives a game another title. Its file keeps its name.
    RenameGame(Write<shelf::Renaming>) -> Written = shelf::rename;
    /// Moves a game and its photos to the folder's bin.
    DeleteGame(Once<shelf::Named>) -> shelf::Deleted = shelf::delete;
    /// The games in the bin, the latest deleted first.
    DeletedGames(Nothing) -> Vec<journals::DeletedGame> = journals::deleted;
    /// Brings a game out of the bin.
    RestoreGame(Once<shelf::Restoring>) -> shelf::Shelved = shelf::restore;
    /// Takes in a journal, or a zip of games, photos and rules. A game that is here already is merged.
    ReceiveGames(Once<Bytes>) -> Vec<Arrival> = shelf::receive;
    /// One game or all of them, whole, as a zip.
    BackUp(shelf::BackupQuery) -> shelf::SavedFile = shelf::back_up;
    /// Puts what can be saved of a damaged game in its place, and the original in the bin.
    RepairGame(shelf::Named) -> shelf::Salvaged = shelf::repair;
    /// A copy of the game: its journal, or a zip if it has photos.
    CopyGame(Read<shelf::CopyQuery>) -> shelf::SavedFile = shelf::copy;
    /// Brings in the play from another copy.
    Merge(Write<Bytes>) -> Written = shelf::merge;
    /// Checks the file, and runs every entry through the referee.
    Verify(Read<Nothing>) -> shelf::Soundness = shelf::verify;
    /// Checks a rule pack or house rules, and keeps them in the folder for new games.
    AddRules(Upload<house_rules::RulesName>) -> house_rules::AddedRules = house_rules::add;
    /// Plays on by the rules in a file.
    ChangeRules(Write<Upload<house_rules::RulesName>>) -> Written = house_rules::change;
    /// The options that can change in mid-game, and the game's rules as a file to edit.
    Options(Read<Nothing>) -> house_rules::Changeable = house_rules::changeable;
    /// The rules, cards and markers, as a page to print.
    Kit(Read<Nothing>) -> shelf::SavedFile = house_rules::kit;
    /// How a roster or a table would be read. Nothing is written.
    PreviewImport(Read<Upload<imports::ImportChoices>>) -> imports::ImportPreview = imports::preview;
    /// Imports a roster or a table.
    Import(Write<Upload<imports::ImportChoices>>) -> Written = imports::import;
    /// Adds a unit, or several alike.
    AddUnits(Write<forces::NewUnits>) -> Written = forces::add;
    /// What would go with a unit or side, if it were deleted.
    PreviewDeletion(Read<forces::Unwanted>) -> forces::DeletionPreview = forces::preview;
    /// Deletes a unit or side, as if it had never been added.
    Delete(Write<forces::Unwanted>) -> Written = forces::delete;
    /// The game at a point.
    View(Read<play::At>) -> Box<view::GameView> = play::view;
    /// The game if its latest entry is another than `after`, and else null. It does not wait.
    Changed(Read<play::After>) -> Option<Box<view::GameView>> = play::changed;
    /// The last entries of a line of play.
    Story(Read<play::Stretch>) -> Vec<view::StoryEntry> = play::story;
    /// The rules in force.
    Rules(Read<Nothing>) -> view::RulesView = play::rules;
    /// For each line, the rule that forbids it, or null. Nothing is written, and no die is given away.
    Check(Read<play::Candidates>) -> Vec<Option<String>> = play::check;
    /// For each line, what it would do, in words. Nothing is written, and no die is given away.
    Describe(Read<play::Candidates>) -> Vec<view::LineView> = play::describe;
    /// Enters a line as the prompt would.
    Enter(Write<play::Typed>) -> Written = play::enter;
    /// The ids for a new unit and its side, as a roster would give them. Nothing is written.
    Ids(Read<play::Names>) -> play::Ids = play::ids;
    /// Imports a roster.
    Roster(Write<Bytes>) -> Written = play::roster;
    /// How each sentence of some notes would be read. Nothing is written.
    PreviewNotes(Read<notes::PastedNotes>) -> notes::NotesPreview = notes::preview;
    /// Adds a page of notes to the game, all or nothing. One undo takes it back.
    AddNotes(Write<notes::PastedNotes>) -> Written = notes::add;
    /// The report, as sections and blocks or else as text in a format.
    Report(Read<report::ReportQuery>) -> report::ReportAnswer = report::report;
    /// The report with its pictures, as one file: a page, a Word document, or a zip for any other format.
    ReportFile(Read<report::ReportQuery>) -> report::ReportFile = report::file;
    /// The report as text to paste into a site, and its pictures one by one.
    ReportPost(Read<report::ReportQuery>) -> report::ReportPost = report::post;
    /// Sets all of one episode's edits. It is never stale.
    EditEpisode(Write<report::EpisodeRequest>) -> Written = report::edit;
    /// A stretch of the story, with notes and photos at the moments that they are about.
    Timeline(Read<review::TimelineQuery>) -> review::TimelineView = review::timeline;
    /// Luck or judgement: the chances turn by turn, the turning points and the dice.
    Review(Read<Nothing>) -> review::ReviewView = review::review;
    /// The table, drawn.
    Map(Read<map::MapQuery>) -> map::Drawing = map::map;
    /// The photo that a map refers to, straightened, as a JPEG.
    TablePhoto(Read<map::BackdropQuery>) -> Bytes = map::backdrop;
    /// Makes a photo of the table the map. It is never stale.
    AddTablePhoto(Write<map::NewTablePhoto>) -> Written = map::add_photo;
    /// A stored photo, as an upright JPEG with no metadata.
    Photo(Read<pictures::PhotoQuery>) -> Bytes = pictures::photo;
    /// Adds a photo. It is never stale: if play has gone on, it is placed at `after`.
    AddPhoto(Write<pictures::NewPhoto>) -> Written = pictures::add;
    /// A photo's caption and marks.
    PhotoDetails(Read<pictures::PhotoName>) -> pictures::PhotoDetails = pictures::details;
    /// Changes a photo's caption, place or marks. It is never stale.
    EditPhoto(Write<pictures::PhotoEdit>) -> Written = pictures::edit;
    /// Adds one note or memo, whose text is only text. It is never stale.
    AddRemark(Write<pictures::NewNote>) -> Written = pictures::note;
    /// Each side's chance.
    Odds(Read<odds::OddsQuery>) -> odds::Chances = odds::odds;
    /// Makes a what-if, and lists how it differs.
    WhatIf(Write<hindsight::WhatIfRequest>) -> Written = hindsight::what_if;
    /// What a correction would change.
    Preview(Read<hindsight::CorrectionRequest>) -> hindsight::Corrected = hindsight::preview;
    /// The next question that a correction raises, or else what it would change.
    CorrectionStep(Read<hindsight::CorrectionRequest>) -> hindsight::CorrectionStep = hindsight::step;
    /// Corrects the game.
    Correct(Write<hindsight::CorrectionRequest>) -> Written = hindsight::correct;
    /// Goes on with another branch.
    Switch(Write<branches::Switch>) -> Written = branches::switch;
    /// The real game, and then its what-ifs and other branches.
    Branches(Read<Nothing>) -> Vec<branches::BranchListing> = branches::list;
    /// How two points differ, in a player's words.
    Compare(Read<branches::Points>) -> Vec<view::Contrast> = branches::compare;
    /// Goes back to a point, to play on from there as a what-if.
    Fork(Write<branches::Fork>) -> Written = branches::fork;
    /// Names or drops a what-if. It is never stale.
    Label(Write<branches::Labelling>) -> Written = branches::label;
}

/// What a transport with no statuses of its own sends back.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Message {
    Answered(Response),
    Failed(Failure),
}

/// Answers requests about a folder of journals, or about one, from any number of threads.
pub struct Api {
    folder: Folder<Outcome>,
}

impl std::fmt::Debug for Api {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Api").finish_non_exhaustive()
    }
}

impl Api {
    /// `path` is a folder of journals, or one journal.
    pub fn new(host: SharedHost, path: &Path) -> Result<Self> {
        Ok(Self { folder: Folder::at(host, path)? })
    }

    /// Long work stops early once `is_wanted` gives false.
    pub(crate) fn answer(&self, request: Request, is_wanted: &dyn Fn() -> bool) -> Result<Response> {
        request.run(&Call { folder: &self.folder, is_wanted })
    }

    /// All that is served, as a zip.
    pub(crate) fn back_up(&self) -> Result<Vec<u8>> {
        self.folder.back_up(None)
    }

    pub(crate) fn receive(&self, parcel: &Parcel) -> Result<Vec<Arrival>> {
        self.folder.receive(parcel, &self.folder.host().random().to_string())
    }

    /// Takes a request and gives a response or an error, as `schemas/api.schema.json` has them.
    pub fn answer_json(&self, request: &str) -> String {
        let unreadable = |cause| Error::input(format_args!("the request cannot be read: {cause}"));
        let request = serde_json::from_str(request).map_err(unreadable);
        let message = match request.and_then(|request| self.answer(request, &|| true)) {
            Ok(response) => Message::Answered(response),
            Err(error) => Message::Failed(Failure::of(&error)),
        };
        serde_json::json!(message).to_string()
    }
}
