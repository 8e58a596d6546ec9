//! What a game must provide.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Advice, Command, CommandSpec, Step, Table};
use crate::error::Result;
use crate::rules::{Guide, Pairs, Rules};
use crate::state::State;
use crate::text::Id;

/// A game's procedures, holding the numbers that they have read from the rules in force.
///
/// Procedures keep nothing between calls: all that must last goes into the state, through the table.
pub(crate) trait Game: Send + Sync {
    /// The game's own commands, as data.
    fn commands(&self) -> &[CommandSpec];

    /// Finishes the set-up, once the scenario has been laid out.
    fn set_up(&self, _table: &mut Table) -> Step {
        Ok(())
    }

    /// Carries out one of [`Self::commands`].
    fn run(&self, table: &mut Table, command: &Command) -> Step;

    /// The separate commands that a typed one is short for, each of which gets its own entry.
    fn split(&self, command: Command) -> Vec<Command> {
        vec![command]
    }

    /// The commands that are worth offering now.
    fn offers(&self, _state: &State) -> Vec<Offer> {
        self.commands().iter().map(|spec| Offer::new(spec.verb.clone())).collect()
    }

    /// Where things stand and what is left to do, in a sentence. It closes each reply.
    fn status(&self, _state: &State) -> String {
        String::new()
    }

    /// The same for the page, with the reason. It must have both until the game is over.
    fn advice(&self, _state: &State) -> Advice {
        Advice::default()
    }

    /// The guide that comes with the procedures. Journals do not hold it, so old ones get it too.
    fn own_guide(&self) -> Option<&'static Guide> {
        None
    }

    /// That guide, under whatever the rules in force have of their own.
    fn guide<'a>(&self, rules: &'a Rules) -> Cow<'a, Guide> {
        match self.own_guide() {
            None => Cow::Borrowed(&rules.guide),
            Some(own) if rules.guide.is_empty() => Cow::Borrowed(own),
            Some(own) => Cow::Owned(own.under(&rules.guide)),
        }
    }

    /// What a sensible player would do next, or None if the game cannot play itself from here.
    fn policy(&self, _state: &State) -> Option<Command> {
        None
    }

    /// The side that the next command belongs to.
    fn to_play<'a>(&self, state: &'a State) -> Option<&'a Id> {
        state.active.as_ref()
    }

    /// The side that has the move by the rules, whether or not it has anything worth doing.
    fn mover<'a>(&self, state: &'a State) -> Option<&'a Id> {
        self.to_play(state)
    }

    /// What the policy has that side do, where it might otherwise give an order for another.
    fn own_order(&self, state: &State) -> Option<Command> {
        self.policy(state)
    }

    /// The ways to play a side that the solo opponent chooses among, the plain policy first. With none, it is that.
    fn strategies(&self, _state: &State, _side: &str) -> Vec<Strategy> {
        Vec::new()
    }

    /// The single orders that it weighs against its strategy's. None leaves it to make them from [`Self::offers`].
    fn orders_to_weigh(&self, _state: &State) -> Option<Vec<Command>> {
        None
    }

    /// Whether it must answer a question with this key without knowing the player's answer to the same.
    fn is_secret(&self, _question: &str) -> bool {
        false
    }

    /// What the policy does and assumes, in a sentence or two. It is printed with any odds.
    fn policy_summary(&self) -> &str {
        ""
    }

    /// How many of the usual game's commands take as long as one of its own.
    fn work_of_a_command(&self) -> u64 {
        1
    }

    /// How many steps of script this thread has ever run, if the game has one. It is the measure of a slow game.
    fn script_steps(&self) -> u64 {
        0
    }

    /// Checks what must hold whenever no question is pending, such as that men are conserved.
    #[cfg(test)]
    fn check(&self, _start: &State, _now: &State) {}
}

/// One way to play a side.
pub(crate) struct Strategy {
    /// What it is for, as in "to keep out of sight".
    pub aim: &'static str,
    /// The same game, with that policy.
    pub player: Arc<dyn Game>,
}

/// A command that can be given now.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer {
    pub verb: Id,
    /// For parameters that can be narrowed down, the words that are legal now.
    pub choices: Pairs<Vec<Id>>,
}

impl Offer {
    pub fn new(verb: impl Into<Id>) -> Self {
        Self { verb: verb.into(), choices: Pairs::default() }
    }

    pub fn with(mut self, param: &'static str, choices: impl IntoIterator<Item = Id>) -> Self {
        self.choices.set(&Id::new_static(param), choices.into_iter().collect());
        self
    }
}

/// A game's line in the registry.
pub(crate) struct GameKind {
    pub id: &'static str,
    /// Its rules, as commented TOML.
    pub rules: &'static str,
    /// Its phrases for reports, as TOML.
    pub phrases: &'static str,
    /// The names of its beats and of their facts, parted by spaces, for checking the phrases that players write.
    pub beats: &'static str,
    pub facts: &'static str,
    pub build: fn(&Rules) -> Result<Arc<dyn Game>>,
}

/// Finds the procedures for a journal's rules.
pub(crate) type Registry = fn(&Rules) -> Result<Arc<dyn Game>>;
