//! What-ifs: one change, and the rest of the game run again with the same luck.

use super::correction::{change, whole_sentence};
use crate::error::Result;
use crate::journal::{Batch, Control, Label, Op};
use crate::play::lines::autoplay;
use crate::play::rerun::{Changes, Purpose, Rerun, commands_from};
use crate::play::session::{Session, branch_title};
use crate::referee::{Autoplay, Reservations};

/// One changed roll, card or decision, to be followed on a branch of its own with the same luck.
///
/// ```
/// use wardiary::{Diary, NewGame, WhatIf};
///
/// let mut diary = Diary::in_memory(&NewGame::new("freeform"))?;
/// for line in ["unit rifles men=8", "unit raiders men=6", "rifles fire raiders -2", "raiders fire rifles -1"] {
///     diary.enter(line)?;
/// }
/// let changes = diary.what_if(&WhatIf::new("first fire", "rifles fire raiders -5").name("closer"))?;
/// assert_eq!((changes.after().branch.as_str(), changes.after().units["raiders"].stats["men"]), ("closer", 1));
/// assert_eq!(changes.after(), diary.snapshot_at("closer")?);
/// assert_eq!(changes.before(), diary.snapshot());
/// # Ok::<(), wardiary::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct WhatIf {
    pub(crate) entry: String,
    pub(crate) line: String,
    pub(crate) name: Option<String>,
    pub(crate) fresh_luck: bool,
    pub(crate) then: Then,
    /// What the page and reports call it, if not by its name.
    pub(crate) title: String,
    /// As [`super::Correction::whole`].
    pub(crate) whole: bool,
}

/// What happens once the change has been made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Then {
    /// The later commands run again, as far as they go.
    #[default]
    Rerun,
    /// After that, autoplay finishes the game.
    Finish,
    /// The player takes over at the first command or question that differs. With no referee, that is at once.
    Play,
    /// The player takes over straight after the change.
    PlayAtOnce,
}

impl WhatIf {
    /// What if `entry`, which is a number or words such as `last detection`, had been `line`?
    pub fn new(entry: impl ToString, line: impl Into<String>) -> Self {
        Self {
            entry: entry.to_string(),
            line: line.into(),
            name: None,
            fresh_luck: false,
            then: Then::Rerun,
            title: String::new(),
            whole: false,
        }
    }

    /// The new branch's name. By default it is `whatif-1`, or the next that is free.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Rolls new dice and deals new cards after the change.
    pub fn fresh_luck(self) -> Self {
        Self { fresh_luck: true, ..self }
    }

    /// When the old commands run out, lets the game play itself to the end.
    pub fn then_finish(self) -> Self {
        Self { then: Then::Finish, ..self }
    }

    /// Instead, stops where the two stories part, and switches to the new branch.
    pub fn then_play(self) -> Self {
        Self { then: Then::Play, ..self }
    }

    pub(crate) fn plan(&self, session: &Session) -> Result<(Batch, Changes)> {
        let tree = session.journal().tree();
        let (target, fellows) = whole_sentence(session, session.entry_meant(&self.entry)?, &self.line, self.whole)?;
        let branch = session.new_branch_name(self.name.as_deref().unwrap_or(&session.unused_what_if_name()))?;
        let label = Label { title: branch_title(&self.title)?, dropped: false }.given();
        let is_played_on = matches!(self.then, Then::Play | Then::PlayAtOnce);
        let parts_at_once = self.then == Then::PlayAtOnce || !session.position().is_refereed();
        let played = commands_from(session, session.command_of(target.n), session.head())?;
        let Some((old, later)) = played.split_first() else { return Err(session.journal().no_entry(target.n)) };
        let reserved = if self.fresh_luck {
            Reservations::default()
        } else {
            session.cards_turned(tree.parent(old.command.n), &[session.head()])?
        };
        let prepare = |Rerun { draft, .. }: &mut Rerun| {
            draft.branch = branch.clone();
            draft.supply.reserved = reserved;
            if !is_played_on {
                draft.supply.autoplay = Autoplay::Everything;
            }
            if self.fresh_luck {
                draft.supply.seed = session.fresh_seed_of(&branch);
            }
        };
        let purpose = Purpose::WhatIf { fresh_luck: self.fresh_luck };
        let mut rerun = change(session, &target, old, &self.line, purpose, prepare)?;
        rerun.refuse_extra_answers()?;
        let (replaced, later) = later.split_at(fellows);
        replaced.iter().for_each(|played| rerun.drop_command(played));
        for played in later {
            let has_parted = rerun.draft.position.state().pending.is_some() || !rerun.skipped.is_empty();
            if is_played_on && (parts_at_once || has_parted) {
                break;
            }
            rerun.again(played)?;
        }
        if self.then == Then::Finish {
            rerun.draft.supply.rerunning = false;
            autoplay::finish(&mut rerun.draft)?;
        }

        let input = format!("whatif {} {}", target.n, self.line);
        let (mut draft, changes) = rerun.finish(Some(target))?;
        let head = draft.head_id(session);
        let control = Control {
            from: Some(tree.id(session.head())),
            fresh_luck: self.fresh_luck,
            dice_of: session.branch()?.dice_of.clone().filter(|_| !self.fresh_luck),
            label,
            ..Control::new(Op::Whatif, head)
        };
        draft.batch.push_control(&branch, input, control);
        if is_played_on {
            draft.batch.push_control(&branch, format_args!("switch {branch}"), Control::new(Op::Switch, head));
        }
        Ok((draft.batch, changes))
    }
}
