//! Every operation: its request, its response, its handler, and the lane that it runs in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::folder::Arrival;
use super::operations::{
    Call, Written, annals, branches, forces, hindsight, hints, house_rules, imports, journals, map, notes, odds,
    own_style, pictures, play, report, review, shelf,
};
use super::request::{Bytes, Nothing, Once, Read, Upload, Write};
use super::view;
use crate::error::{Error, Result};

/// The app has a worker for each lane, so that no picture or report holds up a tap.
macro_rules! operations {
    ($($lane:ident { $($(#[$about:meta])* $name:ident($request:ty) -> $response:ty = $handler:path;)* })*) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(tag = "op", rename_all = "snake_case")]
        pub(crate) enum Request {
            $($($(#[$about])* $name($request),)*)*
        }

        #[derive(Serialize, JsonSchema)]
        #[serde(tag = "op", content = "answer", rename_all = "snake_case")]
        pub(crate) enum Response {
            $($($name($response),)*)*
        }

        impl Request {
            pub(super) fn run(self, call: &Call) -> Result<Response> {
                match self {
                    $($(Self::$name(request) => $handler(call, request).map(Response::$name),)*)*
                }
            }

            /// As `run`, or else the name of another lane. A program that calls only this links no other lane's code.
            pub(super) fn run_in_play(self, call: &Call) -> Result<Result<Response>, &'static str> {
                match self {
                    $($(Self::$name(_request) => operations!(@in $lane, $handler(call, _request).map(Response::$name)),)*)*
                }
            }
        }

        impl Response {
            fn to_bare_json(&self) -> Result<Vec<u8>> {
                match self {
                    $($(Self::$name(answer) => serde_json::to_vec(answer).map_err(Error::input),)*)*
                }
            }
        }
    };
    (@in play, $run:expr) => { Ok($run) };
    (@in $lane:ident, $run:expr) => { Err(stringify!($lane)) };
}

operations! {
    play {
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
        RestoreGame(Once<shelf::InBin>) -> shelf::Shelved = shelf::restore;
        /// Removes a game from the bin for good.
        EraseGame(Once<shelf::InBin>) -> shelf::Shelved = shelf::erase;
        /// The options that can change in mid-game, and the game's rules as a file to edit.
        Options(Read<Nothing>) -> house_rules::Changeable = house_rules::changeable;
        /// Adds a unit, or several alike.
        AddUnits(Write<forces::NewUnits>) -> Written = forces::add;
        /// The armies of the latest games that had no referee.
        Armies(Nothing) -> Vec<annals::SavedArmy> = annals::armies;
        /// Fields one of them again.
        AddArmy(Write<annals::ArmyPlace>) -> Written = annals::add_army;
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
        /// How each sentence of some notes would be read. Nothing is written.
        PreviewNotes(Read<notes::PastedNotes>) -> notes::NotesPreview = notes::preview;
        /// Adds a page of notes to the game, all or nothing. One undo takes it back.
        AddNotes(Write<notes::PastedNotes>) -> Written = notes::add;
        /// A stretch of the story, with notes and photos at the moments that they are about.
        Timeline(Read<review::TimelineQuery>) -> review::TimelineView = review::timeline;
        /// A photo's caption and marks.
        PhotoDetails(Read<pictures::PhotoName>) -> pictures::PhotoDetails = pictures::details;
        /// Changes a photo's caption, place or marks. It is never stale.
        EditPhoto(Write<pictures::PhotoEdit>) -> Written = pictures::edit;
        /// Adds one note or memo, whose text is only text. It is never stale.
        AddRemark(Write<pictures::NewNote>) -> Written = pictures::note;
        /// Makes a what-if, and lists how it differs.
        WhatIf(Write<hindsight::WhatIfRequest>) -> Written = hindsight::what_if;
        /// What a correction would change.
        Preview(Read<hindsight::CorrectionRequest>) -> hindsight::Corrected = hindsight::preview;
        /// The next question that a correction raises, or else what it would change.
        CorrectionStep(Read<hindsight::CorrectionRequest>) -> hindsight::CorrectionStep = hindsight::step;
        /// Plain English that would make an entry again, to correct it from; or null if none is found.
        Sentence(Read<hindsight::EntryQuery>) -> Option<String> = hindsight::sentence;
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
    pictures {
        /// Puts what can be saved of a damaged game in its place, and the original in the bin.
        RepairGame(shelf::Named) -> shelf::Salvaged = shelf::repair;
        /// Checks a rule pack or house rules, and keeps them in the folder for new games.
        AddRules(Upload<house_rules::RulesName>) -> house_rules::AddedRules = house_rules::add;
        /// Plays on by the rules in a file.
        ChangeRules(Write<Upload<house_rules::RulesName>>) -> Written = house_rules::change;
        /// Sets all of one episode's edits. It is never stale.
        EditEpisode(Write<report::EpisodeRequest>) -> Written = report::edit;
        /// Takes in a journal, or a zip of games, photos and rules. A game that is here already is merged.
        ReceiveGames(Once<Bytes>) -> Vec<Arrival> = shelf::receive;
        /// Brings in the play from another copy.
        Merge(Write<Bytes>) -> Written = shelf::merge;
        /// How a roster or a table would be read. Nothing is written.
        PreviewImport(Read<Upload<imports::ImportChoices>>) -> imports::ImportPreview = imports::preview;
        /// Imports a roster or a table.
        Import(Write<Upload<imports::ImportChoices>>) -> Written = imports::import;
        /// Imports a roster.
        Roster(Write<Bytes>) -> Written = play::roster;
        /// The table, drawn.
        Map(Read<map::MapQuery>) -> map::Drawing = map::map;
        /// The same as a picture to keep, with its title and key.
        MapFile(Read<map::MapFileQuery>) -> report::ReportFile = map::file;
        /// The photo that a map refers to, straightened, as a JPEG.
        TablePhoto(Read<map::BackdropQuery>) -> Bytes = map::backdrop;
        /// Makes a photo of the table the map. It is never stale.
        AddTablePhoto(Write<map::NewTablePhoto>) -> Written = map::add_photo;
        /// A stored photo, as an upright JPEG with no metadata.
        Photo(Read<pictures::PhotoQuery>) -> Bytes = pictures::photo;
        /// Adds a photo. It is never stale: if play has gone on, it is placed at `after`.
        AddPhoto(Write<pictures::NewPhoto>) -> Written = pictures::add;
    }
    long {
        /// One game or all of them, whole, as a zip.
        BackUp(shelf::BackupQuery) -> shelf::SavedFile = shelf::back_up;
        /// A copy of the game: its journal, or a zip if it has photos.
        CopyGame(Read<shelf::CopyQuery>) -> shelf::SavedFile = shelf::copy;
        /// The entries as a table for a spreadsheet.
        Log(Read<shelf::LogQuery>) -> shelf::SavedFile = shelf::log;
        /// Checks the file, and runs every entry through the referee.
        Verify(Read<Nothing>) -> shelf::Soundness = shelf::verify;
        /// The rules, cards and markers, as a page to print.
        Kit(Read<Nothing>) -> shelf::SavedFile = house_rules::kit;
        /// The report, as sections and blocks or else as text in a format.
        Report(Read<report::ReportQuery>) -> report::ReportAnswer = report::report;
        /// The report with its pictures, as one file: a page, a Word document, or a zip for any other format.
        ReportFile(Read<report::ReportQuery>) -> report::ReportFile = report::file;
        /// The report as text to paste into a site, and its pictures one by one.
        ReportPost(Read<report::ReportQuery>) -> report::ReportPost = report::post;
        /// The files of the report's zip, for a page that cannot hold them all at once.
        ReportMembers(Read<report::ReportQuery>) -> report::ReportMembers = report::members;
        /// The phrases and the HTML template that wardiary uses, to edit.
        UsualStyle(Read<Nothing>) -> own_style::UsualStyle = own_style::usual;
        /// Tries a player's phrases or template on this game. Nothing is kept.
        TryStyle(Read<Upload<own_style::StyleFile>>) -> own_style::StyleTrial = own_style::try_out;
        /// The story of this battle and those that led to it.
        Campaign(Read<annals::AnnalsQuery>) -> annals::Annals = annals::campaign;
        /// Results, units and dice over all the games in the folder.
        Record(annals::AnnalsQuery) -> annals::Annals = annals::record;
        /// Luck or judgement: the chances turn by turn, the turning points and the dice.
        Review(Read<play::At>) -> review::ReviewView = review::review;
        /// The player's costliest decisions, each with a better one.
        Mistakes(Read<play::At>) -> Vec<hints::Mistake> = hints::mistakes;
        /// Each side's chance.
        Odds(Read<odds::OddsQuery>) -> odds::Chances = odds::odds;
        /// The best choices of the side that is to move.
        Hint(Read<Nothing>) -> hints::Hints = hints::hint;
    }
}

impl Response {
    /// The answer alone and its media type, for a transport that knows what was asked.
    pub fn into_content(self) -> Result<(&'static str, Vec<u8>)> {
        match self {
            Self::Photo(Bytes(jpeg)) | Self::TablePhoto(Bytes(jpeg)) => Ok(("image/jpeg", jpeg)),
            other => other.to_bare_json().map(|json| ("application/json", json)),
        }
    }
}
