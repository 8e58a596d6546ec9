//! How things look in a terminal, where more than one command prints them.

pub(super) mod chances;
pub(super) mod changes;
pub(super) mod entries;
pub(super) mod rules;
pub(super) mod standing;
