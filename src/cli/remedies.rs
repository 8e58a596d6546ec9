//! Each remedy as the command line offers it: with the flag or the command to type.

use crate::error::{Error, Remedy};
use crate::referee::in_quotes;
use crate::text::list;

pub(super) fn reworded(error: &Error) -> Error {
    error.remedy().map_or_else(|| error.clone(), |remedy| error.clone().with_hint(worded(remedy)))
}

pub(super) fn worded(remedy: &Remedy) -> String {
    let fixed = match remedy {
        Remedy::EnterAlone | Remedy::LookAgain | Remedy::PickJournal | Remedy::RestoreJournal => {
            return remedy.to_string();
        }
        Remedy::Answer => {
            "give its answer with --answer, or after an `=` at the end of the line; wardiary invents no dice"
        }
        Remedy::AmendWithoutKeeping => "leave out --keep, or `undo`",
        Remedy::SettleDoubts => {
            "reword them in the file, settle them one by one in a terminal, or keep them as notes with --keep-doubts"
        }
        Remedy::StartJournal { file } => return format!("`wardiary new {file}` starts a journal"),
        Remedy::StartJournalOrLoadScript => {
            "`wardiary new FILE` starts one; `wardiary load FILE SCRIPT` types up a text file"
        }
        Remedy::PlayExisting { file } => return format!("pick another name, or go on with `wardiary play {file}`"),
        Remedy::Repair { file } => return format!("`wardiary repair {file} -o NEW.jsonl` salvages it into a new file"),
        Remedy::RefillFromCopy => {
            "`wardiary merge FILE OTHER` refills it from a whole copy; or start again with `wardiary new`"
        }
        Remedy::MergeKept { file, kept } => {
            let [file, kept] = [file, kept].map(|path| if path.contains(' ') { in_quotes(path) } else { path.clone() });
            return format!("`merge {kept}` brings the entries back; or from a shell, `wardiary merge {file} {kept}`");
        }
        Remedy::PlayKept { kept } => return format!("`wardiary play {kept}` goes on with it"),
        Remedy::ReplaceOrAdd => "add --replace if it is that file, edited, or --add if it is more play",
        Remedy::PickPort => return format!("{remedy} with --port"),
        Remedy::StartWithScenario => "start another with `wardiary new FILE --set scenario=…`",
        Remedy::NameRefereedGame => "name a refereed game, as in `--game patrol`, in a scenario that has its forces",
        Remedy::AskOddsOfOneRoll => return format!("{remedy}; `dice EXPR --odds` gives those of one roll"),
        Remedy::ListFaults { more } => return format!("`wardiary rules check` lists {more} more"),
        Remedy::StartFromPhrases => return format!("{remedy}, and `wardiary phrases` prints some to start from"),
        Remedy::ImportTable => "bring one in, as in `import injuries.csv`",
        Remedy::ImportAsRoster => "add --roster to bring in its units",
        Remedy::NameColumn => "say which holds the names with `--name-column`, by its header or its number",
        Remedy::NameSide => "undo it, and say whose they are, as in `--side Blue`",
        Remedy::NameDice => "name the dice, as in `--dice 2d6`",
        Remedy::NameDiceForLines { lines } => {
            return format!("add `--dice d{}` if it is a header, or `--dice d{lines}` if not", lines - 1);
        }
        Remedy::ExplainNumbers => {
            let flags = ["weights", "upper-bounds", "rolls", "results"].map(|word| format!("`--numbers {word}`"));
            return format!("say what they are with {}", list(flags, "or"));
        }
        Remedy::CallNumbersResults => "if these are the results, add `--numbers results`",
        Remedy::LeaveNumbersAlone => "leave out `--numbers`",
        Remedy::PickTable { others } => {
            let flags = others.iter().map(|(number, summary)| match summary.as_str() {
                "" => format!("`--table {number}`"),
                _ => format!("`--table {number}` ({summary})"),
            });
            return format!("pick another table with {}", list(flags, "or"));
        }
    };
    fixed.to_owned()
}
