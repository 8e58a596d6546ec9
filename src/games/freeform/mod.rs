//! Any game at all. It has no procedures: everything is logged with the table commands.

use std::sync::Arc;

use crate::referee::{Command, CommandSpec, Game, GameKind, Step, Table};

pub(super) const KIND: GameKind = GameKind {
    id: "freeform",
    rules: include_str!("rules.toml"),
    phrases: include_str!("phrases.toml"),
    beats: "",
    facts: "",
    build: |_| Ok(Arc::new(Freeform)),
};

struct Freeform;

impl Game for Freeform {
    fn commands(&self) -> &[CommandSpec] {
        &[]
    }

    fn set_up(&self, table: &mut Table) -> Step {
        table.say("Add your forces, as in `unit rifles side=blue men=8`; then `turn` begins the game.");
        Ok(())
    }

    fn run(&self, _: &mut Table, _: &Command) -> Step {
        Ok(())
    }
}
