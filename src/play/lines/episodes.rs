//! The player as editor: changes to the report's episodes, each of which is known by any entry in it.

use super::notes::{add, split_anchor};
use crate::error::{Error, Result};
use crate::event::{Anchor, Edit, Event, Extent};
use crate::journal::{Batch, Entry, Number};
use crate::play::session::{Draft, Session};
use crate::referee::refuse_overlong;
use crate::text::excerpt;

/// All that the player wants of one episode, in place of its earlier edits.
pub(crate) struct EpisodeEdit {
    /// It goes to this branch, whichever is being played by now.
    pub branch: String,
    /// The last entry of the report that the player was reading.
    pub seen: Number,
    /// An entry of the episode in that report.
    pub entry: Number,
    /// None for wardiary's own, and empty for no heading at all.
    pub heading: Option<String>,
    pub text: Option<String>,
    pub highlighted: bool,
    pub omitted: bool,
}

impl EpisodeEdit {
    /// The entries make one line, so that one undo takes them back.
    pub fn plan(&self, session: &Session) -> Result<Batch> {
        let branch = session.branch_named(&self.branch)?;
        let mut draft = session.draft(branch.head)?;
        draft.branch = branch.name.clone();
        let about = Anchor::Entry(session.journal().entry(self.entry)?.first_id());
        let is_still_played = session.journal().tree().fork_of(self.seen, branch.head) == self.seen;
        let as_seen = session.draft(if is_still_played { self.seen } else { branch.head })?;
        let extent = extent(session, &as_seen, about)?.ok_or_else(|| {
            Error::input("that part of the game has been taken back since")
                .with_hint("copy your words, and edit the report as it now is")
        })?;
        let edits = [
            ("restore", Edit::Restore, Some("")),
            ("heading", Edit::Heading, self.heading.as_deref().map(str::trim)),
            ("retell", Edit::Retell, self.text.as_deref().map(str::trim).filter(|text| !text.is_empty())),
            ("highlight", Edit::Highlight, self.highlighted.then_some("")),
            ("omit", Edit::Omit, self.omitted.then_some("")),
        ];
        for (verb, edit, text) in edits {
            let Some(text) = text else { continue };
            refuse_overlong(text)?;
            let event = Event::ReportEdited { edit, about, text: text.to_owned(), extent: Some(extent) };
            let input = format!("{verb} @{} {text}", self.entry).trim_end().to_owned();
            add(&mut draft, input, event, "The report is edited.".to_owned());
        }
        Ok(draft.batch)
    }
}

pub(super) fn heading(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    edit(session, draft, ("heading", Edit::Heading, "has your heading"), rest)
}

pub(super) fn retell(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    edit(session, draft, ("retell", Edit::Retell, "will be told in your words"), rest)
}

pub(super) fn omit(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    edit(session, draft, ("omit", Edit::Omit, "will be left out, but for your notes and photos"), rest)
}

pub(super) fn highlight(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    edit(session, draft, ("highlight", Edit::Highlight, "will be marked, and told in full"), rest)
}

pub(super) fn restore(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    edit(session, draft, ("restore", Edit::Restore, "is as wardiary wrote it"), rest)
}

fn edit(session: &Session, draft: &mut Draft, (verb, edit, outcome): (&str, Edit, &str), rest: &str) -> Result<()> {
    let takes_text = matches!(edit, Edit::Heading | Edit::Retell);
    // Where no text can follow, the `@` is not needed to tell an entry from it.
    let typed =
        if takes_text || rest.is_empty() || rest.starts_with('@') { rest.to_owned() } else { format!("@{rest}") };
    let (about, text) = split_anchor(session, draft, &typed)?;
    let hint =
        format!("as in `{verb} @42{}`; `episodes` lists their entries", if takes_text { " Your words" } else { "" });
    if takes_text && text.is_empty() {
        return Err(Error::input(format_args!("`{verb}` needs some text")).with_hint(hint));
    } else if !takes_text && !text.is_empty() {
        return Err(Error::input(format_args!("`{}` is not an entry or a turn", excerpt(rest))).with_hint(hint));
    }
    let episode = match typed.get(1..typed.len() - text.len()) {
        Some(moment) => format!("The episode at {}", moment.trim_end()),
        None => "The latest episode".to_owned(),
    };
    let about = about.map_or_else(|| latest_play(session, draft), Ok)?;
    let event = Event::ReportEdited { edit, about, text: text.to_owned(), extent: extent(session, draft, about)? };
    add(draft, format!("{verb} {typed}").trim_end().to_owned(), event, format!("{episode} {outcome}."));
    Ok(())
}

fn latest_play(session: &Session, draft: &Draft) -> Result<Anchor> {
    let latest = draft.entries(session).rfind(|entry| entry.as_ref().map_or(true, Entry::is_play));
    Ok(Anchor::Entry(latest.ok_or_else(|| Error::input("nothing has been played yet"))??.first_id()))
}

/// The episode that holds `about` now. Later play would draw its bounds otherwise, so the edit keeps them.
fn extent(session: &Session, draft: &Draft, about: Anchor) -> Result<Option<Extent>> {
    let entries: Vec<Entry> = draft.entries(session).collect::<Result<_>>()?;
    let named = match about {
        Anchor::Entry(id) => entries.iter().find(|entry| entry.first_id() == id),
        Anchor::Turn(turn) => entries.iter().take_while(|entry| entry.turn_begun() <= Some(turn)).last(),
    };
    let Some(named) = named else { return Ok(None) };
    let Some(span) = session.episode_at(&draft.position.state().rules, &entries, named.n)? else { return Ok(None) };
    let play_up_to = |n| entries.iter().rfind(|entry| entry.n <= n && entry.is_play()).map(Entry::first_id);
    let [after, first, last] = [span.start() - 1, *span.start(), *span.end()].map(play_up_to);
    Ok(after.zip(first).zip(last).map(|((after, first), last)| Extent { after, first, last }))
}
