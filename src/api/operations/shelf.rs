//! Games as wholes: renaming, deleting, restoring, copying, merging, checking and repairing them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::api::folder::{Arrival, merged_in_words};
use crate::api::view::StoryEntry;
use crate::api::{Bytes, Nothing, Once, Read, Write};
use crate::diary::{Diary, Parcel, Repaired};
use crate::error::{ErrorKind, Result};
use crate::journal::Number;
use crate::rules::import::slug;

/// How many entries a check lists.
const MOST_LISTED: usize = 20;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Named {
    /// The journal's file name.
    name: String,
}

/// A game that is now in the folder.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Shelved {
    /// The journal's file name.
    name: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Renaming {
    title: String,
}

pub(in crate::api) fn rename(call: &Call, Write { journal, ticket, body }: Write<Renaming>) -> Result<Written> {
    call.write_once(&journal, &ticket, |diary| Ok(Outcome::Reply { reply: diary.retitle(&body.title)?.text().into() }))
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Deleted {
    /// What to restore it by.
    id: String,
}

pub(in crate::api) fn delete(call: &Call, Once { request, body }: Once<Named>) -> Result<Deleted> {
    Ok(Deleted { id: call.folder.delete(&body.name, &request)? })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct InBin {
    id: String,
}

pub(in crate::api) fn restore(call: &Call, Once { request, body }: Once<InBin>) -> Result<Shelved> {
    Ok(Shelved { name: call.folder.restore(&body.id, &request)? })
}

pub(in crate::api) fn erase(call: &Call, Once { request, body }: Once<InBin>) -> Result<Shelved> {
    Ok(Shelved { name: call.folder.erase(&body.id, &request)? })
}

pub(in crate::api) fn receive(call: &Call, Once { request, body }: Once<Bytes>) -> Result<Vec<Arrival>> {
    call.folder.receive(&Parcel::unpack(call.folder.host(), &body.0)?, &request)
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct BackupQuery {
    /// A journal's file name. Without one, it is every game and the files of rules.
    journal: Option<String>,
}

pub(in crate::api) fn back_up(call: &Call, BackupQuery { journal }: BackupQuery) -> Result<SavedFile> {
    let content = Bytes(call.folder.back_up(journal.as_deref())?);
    let stem = slug(journal.as_deref().unwrap_or("wardiary").trim_end_matches(".jsonl"), "game");
    Ok(SavedFile { name: format!("{stem}-{}.zip", call.folder.host().now().date_naive()), content })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CopyQuery {
    /// With every branch, memo and undone entry. Otherwise it is the current branch, as `export` writes it.
    #[serde(default)]
    whole: bool,
    #[serde(default)]
    without_photos: bool,
    /// Where a copy that is not whole stops: an entry number, `turn:3` or a branch.
    at: Option<String>,
}

/// A file to save.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SavedFile {
    pub name: String,
    pub content: Bytes,
}

pub(in crate::api) fn copy(call: &Call, Read { journal, query }: Read<CopyQuery>) -> Result<SavedFile> {
    let diary = call.folder.open(&journal)?;
    let stem = slug(diary.title(), "game");
    let has_photos = !query.without_photos;
    let packer = if query.whole {
        diary.pack_whole(&stem, has_photos)?
    } else {
        diary.pack_export(query.at.as_deref(), &stem, has_photos)?.0
    };
    let (bytes, ending) = packer.into_file()?;
    Ok(SavedFile { name: format!("{stem}{ending}"), content: Bytes(bytes) })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct LogQuery {
    /// With every branch, memo and undone entry. Otherwise it is the current branch, with no memo.
    #[serde(default)]
    whole: bool,
}

pub(in crate::api) fn log(call: &Call, Read { journal, query }: Read<LogQuery>) -> Result<SavedFile> {
    let diary = call.folder.open(&journal)?;
    // Without this mark, Excel takes the text for a local code page.
    let content = Bytes(format!("\u{feff}{}", diary.log_as_csv(query.whole)?).into_bytes());
    Ok(SavedFile { name: format!("{}-log.csv", slug(diary.title(), "game")), content })
}

pub(in crate::api) fn merge(call: &Call, Write { journal, ticket, body }: Write<Bytes>) -> Result<Written> {
    let parcel = Parcel::unpack(call.folder.host(), &body.0)?;
    call.write_once(&journal, &ticket, |diary| {
        let (merged, photos) = diary.merge_parcel(&parcel.games)?;
        Ok(Outcome::Reply { reply: merged_in_words(&merged, photos) })
    })
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Soundness {
    /// Whether lines have been changed or lost, so that it needs repair. If so, nothing else is checked.
    is_damaged: bool,
    /// The first of the entries at which the player overruled the referee.
    overruled: Vec<StoryEntry>,
    /// The first entry that today's referee would write otherwise.
    differs: Option<StoryEntry>,
}

pub(in crate::api) fn verify(call: &Call, request: Read<Nothing>) -> Result<Soundness> {
    let sound = call.folder.open(&request.journal).and_then(|diary| diary.verify().map(|_| diary));
    let diary = match sound {
        Err(error) if error.kind() == ErrorKind::Damaged => {
            return Ok(Soundness { is_damaged: true, overruled: Vec::new(), differs: None });
        }
        other => other?,
    };
    let audits = diary.audit().map(|audited| Ok(audited?.1)).collect::<Result<Vec<_>>>()?;
    let mut overruled: Vec<Number> = audits.iter().flat_map(|audit| &audit.overruled).map(|(n, _)| *n).collect();
    overruled.sort_unstable();
    overruled.dedup();
    let differs = audits.iter().find_map(|audit| audit.difference.as_ref()).map(|(n, _)| *n);
    Ok(Soundness {
        is_damaged: false,
        overruled: told_entries(&diary, &overruled)?,
        differs: told_entries(&diary, differs.as_slice())?.pop(),
    })
}

/// The first few of some entries, as the story has them.
pub(super) fn told_entries(diary: &Diary, numbers: &[Number]) -> Result<Vec<StoryEntry>> {
    let mut entries = Vec::new();
    for n in numbers.iter().take(MOST_LISTED) {
        entries.extend(StoryEntry::up_to(diary, &diary.moment(Some(&n.to_string()))?, 1)?);
    }
    Ok(entries)
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Salvaged {
    entries: usize,
    /// What could not be saved, by the lines of the damaged file.
    losses: Vec<String>,
}

pub(in crate::api) fn repair(call: &Call, Named { name }: Named) -> Result<Salvaged> {
    let Repaired { entries, losses } = call.folder.repair(&name)?;
    Ok(Salvaged { entries, losses })
}
