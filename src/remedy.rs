//! The ways forward from an error that depend on where the player is. A front end words each for itself, as a flag
//! or a button; the words here are those that hold anywhere.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// A correction raises a question that was never answered. It is the error's first detail.
    Answer,
    /// A write was meant to follow an entry that is no longer the last.
    LookAgain,
    AmendWithoutKeeping,
    /// The line needs code that this engine lacks. The app hands a single line to one that has it.
    EnterAlone,
    /// Some lines of a file of notes are in doubt.
    SettleDoubts,

    PickJournal,
    /// The journal is in the bin.
    RestoreJournal,
    StartJournal {
        file: String,
    },
    StartJournalOrLoadScript,
    PlayExisting {
        file: String,
    },
    Repair {
        file: String,
    },
    RefillFromCopy,
    /// An older copy has taken the place of `file`, and what that lacks is in `kept`.
    MergeKept {
        file: String,
        kept: String,
    },
    /// The game is no longer in its file at all.
    PlayKept {
        kept: String,
    },
    /// A script has the name of one that was loaded before, and may or may not be the same file.
    ReplaceOrAdd,
    PickPort,

    StartWithScenario,
    NameRefereedGame,
    AskOddsOfOneRoll,
    ListFaults {
        more: usize,
    },
    StartFromPhrases,

    ImportTable,
    ImportAsRoster,
    NameColumn,
    NameSide,
    NameDice,
    /// The dice would show whether the first of so many lines is a header.
    NameDiceForLines {
        lines: usize,
    },
    ExplainNumbers,
    CallNumbersResults,
    LeaveNumbersAlone,
    /// The file's other tables, each with its number and perhaps a summary.
    PickTable {
        others: Vec<(usize, String)>,
    },
}

impl Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Answer => {
                "give its answer too, or put it after an `=` at the end of the line; wardiary invents no dice"
            }
            Self::LookAgain => "nothing was written; look at how it stands, and try again",
            Self::AmendWithoutKeeping => "correct it without keeping what happened, or `undo`",
            Self::SettleDoubts => "reword the first of them: later ones may only follow from it",
            Self::PickJournal => "pick one from the list of journals",
            Self::RestoreJournal => "it can be got back from Deleted games, at the foot of the list of games",
            Self::StartJournal { .. } => "check the name, or start a new game",
            Self::StartJournalOrLoadScript => "start a new game; a text file of lines can then be loaded into it",
            Self::PlayExisting { .. } => "pick another name, or open that game",
            Self::Repair { .. } => "`wardiary repair`, on a computer, salvages it into a new file",
            Self::RefillFromCopy => "merge a whole copy into it, or start a new game",
            Self::MergeKept { .. } => "merge that file into this game, to have the entries back",
            Self::PlayKept { .. } => "open that file, to go on with the game",
            Self::ReplaceOrAdd => "say whether it replaces that play, or is added to it",
            Self::EnterAlone => "enter it afterwards, as a line of its own",
            Self::PickPort => "wardiary may be serving already; if not, pick another",
            Self::StartWithScenario => "start a new game, with that scenario",
            Self::NameRefereedGame => "name a refereed game, in a scenario that has its forces",
            Self::AskOddsOfOneRoll => "odds need a refereed game with its forces in place",
            Self::ListFaults { more } => return write!(f, "mend this first; the file has {more} more"),
            Self::StartFromPhrases => "docs/phrases.md explains phrases",
            Self::ImportTable => "import one from a file",
            Self::ImportAsRoster => "import it as a roster, to bring in its units",
            Self::NameColumn => "say which column holds the names, or head it Name",
            Self::NameSide => "say whose they are",
            Self::NameDice => "name the dice",
            Self::NameDiceForLines { lines } => {
                return write!(f, "name the dice: d{} if it is a header, or d{lines} if not", lines - 1);
            }
            Self::ExplainNumbers => "say whether they are weights, upper bounds, rolls or results",
            Self::CallNumbersResults => "if these are the results, say so",
            Self::LeaveNumbersAlone => "do not say what the numbers stand for",
            Self::PickTable { .. } => "for another table, give its number",
        })
    }
}
