//! Rules that come from files and go to them: packs, house rules, and the kit to print.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::journals::{GameListing, GameOption};
use super::shelf::SavedFile;
use super::{Call, Outcome, Written};
use crate::api::{Bytes, Nothing, Read, Upload, Write, upload_name};
use crate::diary::{Diary, NewGame, check_rules_text, rehearse_rules, rules_source};
use crate::error::{Error, Result};
use crate::rules::import::slug;
use crate::rules::{Rules, SCENARIO};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct RulesName {
    /// The name that the file had. A pack that names no game is called after it.
    file: String,
}

impl Upload<RulesName> {
    fn name(&self) -> String {
        upload_name(&self.about.file, "rules")
    }

    /// The rules, and what is doubtful in them.
    fn checked(&self) -> Result<(Rules, Vec<String>)> {
        if self.content.0.trim_ascii().is_empty() {
            return Err(Error::input("that file is empty"));
        }
        let (rules, warnings) = check_rules_text(&self.name(), &self.content.0)?.accept()?;
        Ok((rules, warnings.iter().map(|warning| warning.message().to_owned()).collect()))
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct AddedRules {
    game: GameListing,
    warnings: Vec<String>,
}

pub(in crate::api) fn add(call: &Call, upload: Upload<RulesName>) -> Result<AddedRules> {
    let (rules, mut warnings) = upload.checked()?;
    warnings.extend(rehearse_rules(&rules).err().map(|error| format!("a trial game failed: {}", error.message())));
    let (id, _) = call.folder.add_pack(&rules, &upload.content.0)?;
    Ok(AddedRules { game: GameListing::of(call, id), warnings })
}

pub(in crate::api) fn change(
    call: &Call,
    Write { journal, ticket, body }: Write<Upload<RulesName>>,
) -> Result<Written> {
    let (rules, notes) = body.checked()?;
    call.write_once(&journal, &ticket, |diary| {
        Ok(Outcome::Roster { reply: diary.change_rules(rules, &body.name())?.text().into(), notes })
    })
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Changeable {
    /// Those that can change in mid-game, as they stand.
    options: Vec<GameOption>,
    /// The game's own rules, to edit into house rules. Null for a pack that wardiary does not come with.
    original: Option<SavedFile>,
}

pub(in crate::api) fn changeable(call: &Call, request: Read<Nothing>) -> Result<Changeable> {
    let rules = call.folder.look(&request.journal, |diary| Ok(diary.state().rules.clone()))?;
    let source = rules_source(&rules.game).ok().filter(|_| rules.pack.is_none());
    let file =
        |text: &str| SavedFile { name: format!("{}.toml", slug(&rules.name, "rules")), content: Bytes(text.into()) };
    let options = rules.options.iter().filter(|(name, _)| *name != SCENARIO);
    Ok(Changeable { options: options.map(GameOption::of).collect(), original: source.map(file) })
}

pub(in crate::api) fn kit(call: &Call, request: Read<Nothing>) -> Result<SavedFile> {
    let game = call.folder.look(&request.journal, |diary| Ok(NewGame::default().with_rules_of(diary)))?;
    let (fresh, _) = Diary::start(call.folder.host(), None, &game)?;
    let name = format!("{}-kit.html", slug(&fresh.state().rules.name, "game"));
    Ok(SavedFile { name, content: Bytes(fresh.kit()?.into()) })
}
