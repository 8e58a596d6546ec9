//! A whole folder of photos, each put where it belongs in the game.

use std::path::Path;

use chrono::{DateTime, FixedOffset};

use super::story::{self, Photo};
use super::{Draft, Session, read, store};
use crate::album::{self, Album, Taken};
use crate::collections::HashMap;
use crate::error::{Error, Result};
use crate::event::{Anchor, EntryId};
use crate::text::{counted, excerpt, list};

const MOST_PICTURES: usize = 200;
/// How long before the first entry, or after the last, a photo can still be of this game.
const SLACK_MINUTES: f64 = 60.0;

struct Shot {
    file: String,
    taken: Option<Taken>,
    /// The turn that its name gives.
    turn: Option<u32>,
}

pub(super) fn add_all(
    session: &Session,
    draft: &mut Draft,
    folder: &Path,
    about: Option<Anchor>,
    how: &str,
) -> Result<()> {
    let by_turn = match how.to_lowercase().as_str() {
        "" | "by time" => false,
        "by turn" => true,
        _ => {
            return Err(Error::input(format_args!("a folder takes `by time` or `by turn`, not `{}`", excerpt(how)))
                .with_hint("caption each photo afterwards, by its entry number: `photo 42 The bridge`"));
        }
    };
    let (mut times, mut known) = (Vec::new(), HashMap::default());
    for entry in draft.entries(session) {
        let entry = entry?;
        story::follow(&mut known, &entry);
        if entry.is_play() {
            times.extend(entry.at.parse().ok().map(|at| (at, entry.first_id())));
        }
    }
    let (mut shots, skipped) = store_all(session, draft, folder)?;
    if about.is_none() && how.is_empty() {
        shots.retain(|shot| !known.contains_key(&shot.file));
    }
    if shots.is_empty() {
        return Err(Error::input(format_args!("{} has no new pictures", folder.display())).with_detail(skipped));
    }
    let (turns, count) = (draft.position.state().turn, shots.len());
    let place = |(index, shot): (usize, &Shot)| {
        let named = shot.turn.filter(|turn| *turn <= turns).map(Anchor::Turn);
        // With a photo a turn, each gets its turn; with one more, the first is of the set-up.
        let spread = Anchor::Turn(((index as u64 + 1) * u64::from(turns) / count as u64) as u32);
        about.or(named).or_else(|| if by_turn { Some(spread) } else { by_time(shot.taken?, &times) })
    };
    let places: Vec<Option<Anchor>> = shots.iter().enumerate().map(place).collect();
    let mut said = format!("{} added.", counted(count as i64, "photo", "photos"));
    let unplaced = places.iter().filter(|place| place.is_none()).count();
    if unplaced > 0 {
        let unplaced = counted(
            unplaced as i64,
            "has no time within the game, so it stands",
            "have no time within the game, so they stand",
        );
        said += &format!(" {unplaced} here; add `by turn` to spread the folder over the turns.");
    }
    let mut said = Some(format!("{said} {skipped}").trim_end().to_owned());
    for (shot, about) in shots.into_iter().zip(places) {
        let old = known.get(&shot.file);
        let photo = Photo { file: shot.file, about, ..Photo::default() }.over(old);
        story::record(session, draft, photo, false, said.take().unwrap_or_default());
    }
    Ok(())
}

/// The pictures in the order taken, and a sentence about any that could not be read.
fn store_all(session: &Session, draft: &mut Draft, folder: &Path) -> Result<(Vec<Shot>, String)> {
    let album = Album::of(session.journal())?;
    let paths = album::pictures_in(session.host().storage(), folder)?;
    if paths.len() > MOST_PICTURES {
        return Err(Error::input(format_args!("{} has {} pictures", folder.display(), paths.len()))
            .with_hint(format_args!("put this game's photos, {MOST_PICTURES} at most, in a folder of their own")));
    }
    let (mut shots, mut skipped, mut advice) = (Vec::<Shot>::new(), Vec::new(), String::new());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match read(session, &path) {
            Ok(picture) if shots.iter().any(|shot| shot.file == picture.name) => {}
            Ok(picture) => {
                shots.push(Shot { file: store(&album, draft, &picture)?, taken: picture.taken, turn: turn_in(&name) });
            }
            Err(error) => {
                advice = error.hint().map_or(advice, |hint| format!(" Hint: {hint}."));
                let cause = error.message().replace(&path.display().to_string(), "it");
                skipped.push(format!("{name} ({cause})"));
            }
        }
    }
    if shots.iter().all(|shot| shot.taken.is_some()) {
        shots.sort_by_key(|shot| shot.taken.map(|taken| taken.local));
    }
    Ok((shots, if skipped.is_empty() { String::new() } else { format!("Left out: {}.{advice}", list(skipped, "and")) }))
}

/// The 3 of `turn3.jpg` or `Turn 03 left flank.jpg`.
fn turn_in(name: &str) -> Option<u32> {
    let name = name.to_lowercase();
    let (_, after) = name.split_once("turn").filter(|(before, _)| !before.ends_with(char::is_alphabetic))?;
    after.trim_start_matches([' ', '-', '_']).split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The last entry before the shutter. A game that was typed up afterwards has no times to go by.
fn by_time(taken: Taken, times: &[(DateTime<FixedOffset>, EntryId)]) -> Option<Anchor> {
    let (first, last) = (times.first()?.0, times.iter().map(|(at, _)| *at).max()?);
    let was_live = (last - first).num_minutes() >= 2;
    if !was_live || taken.minutes_after(first) < -SLACK_MINUTES || taken.minutes_after(last) > SLACK_MINUTES {
        return None;
    }
    let before = times.iter().rev().find(|(at, _)| taken.minutes_after(*at) >= 0.0);
    Some(before.map_or(Anchor::Turn(0), |(_, id)| Anchor::Entry(*id)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::album::{Picture, snapshot};
    use crate::host::testing::test_host;

    #[test]
    fn a_photo_follows_the_last_entry_made_before_it_was_taken() {
        let times = [("19:00", 1), ("19:30", 2), ("21:00", 3)]
            .map(|(time, id)| (format!("2026-03-07T{time}:00+01:00").parse().unwrap(), EntryId(id)));
        let taken =
            |time| Picture::new(snapshot(&format!("2026:03:07 {time}:00")), &*test_host()).unwrap().taken.unwrap();
        let entry = |id| Some(Anchor::Entry(EntryId(id)));
        let expected = [None, Some(Anchor::Turn(0)), entry(1), entry(2), entry(3), None];
        assert_eq!(
            ["17:59", "18:50", "19:29", "19:30", "21:59", "22:01"].map(|at| by_time(taken(at), &times)),
            expected
        );
        assert_eq!(by_time(taken("18:50"), &times[..1]), None);
    }

    #[test]
    fn a_name_can_give_the_turn() {
        let names = ["turn3.jpg", "Turn 03 left.JPG", "game-turn_12.png", "return2.jpg", "turning.jpg", "IMG_3.jpg"];
        assert_eq!(names.map(turn_in), [Some(3), Some(3), Some(12), None, None, None]);
    }
}
