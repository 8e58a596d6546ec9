//! The words that begin a line in every game, which no unit may therefore be called.

use crate::play::VERBS;
use crate::referee::common_verbs;

/// The verbs that a front end carries out itself: at the prompt they are commands, and on the page shortcuts.
/// Those before `help` are the `journal_commands!` of `cli/commands/mod.rs`, in the same order.
pub(crate) const FRONT_END_VERBS: &[&str] = &[
    "show", "log", "replay", "report", "episodes", "amend", "insert", "strike", "whatif", "branch", "switch",
    "branches", "diff", "odds", "hint", "review", "load", "import", "use", "verify", "merge", "export", "help",
    "rules", "quit", "exit",
];

/// It came after units could have that name.
const UNRESERVED: &str = "hint";

pub(super) fn reserved_verbs() -> impl Iterator<Item = &'static str> {
    common_verbs()
        .chain(VERBS.iter().map(|own| own.verb))
        .chain(FRONT_END_VERBS.iter().copied().filter(|verb| *verb != UNRESERVED))
}
