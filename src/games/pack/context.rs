//! What the running script can reach. An engine's callbacks cannot borrow, so it waits here, one to a thread.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use rhai::{Dynamic, EvalAltResult, Position};

use crate::referee::{OwnedTable, Step, Table, Why};
use crate::state::State;
use crate::text::Id;

/// What a roll, question or change costs, in steps. It bounds how much one command can write.
const STEPS_A_CHANGE: u64 = 250;
/// What a call costs, in steps.
const STEPS_A_CALL: u64 = 100;
/// Finding a unit means going through them all, so each so many make every step dearer by one.
const UNITS_A_STEP: u64 = 100;

/// The result of a function that a script calls.
pub(super) type Scripted<T = ()> = Result<T, Box<EvalAltResult>>;

pub(super) enum Context {
    /// A command, which can roll, ask and change things.
    Playing(OwnedTable, Cast),
    /// The policy or the status, which can only look.
    Looking(State),
}

impl Context {
    fn state(&self) -> &State {
        match self {
            Self::Playing(lent, _) => lent.state(),
            Self::Looking(state) => state,
        }
    }
}

/// Whom rolls and changes are put down to, unless the script says otherwise.
#[derive(Clone, Default)]
pub(super) struct Cast {
    pub cause: Id,
    pub actor: Option<Id>,
    pub target: Option<Id>,
}

impl Cast {
    /// Why `unit` changes. Nobody is blamed for what befalls the actor itself.
    pub fn why(&self, unit: &Id) -> Why {
        Why { cause: self.cause.clone(), by: self.actor.clone().filter(|actor| actor != unit) }
    }
}

/// How far the script has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub steps: u64,
    /// The lines of the loop, and of the function, that were last entered.
    pub in_loop: Option<usize>,
    pub in_function: Option<usize>,
}

thread_local! {
    static CONTEXT: RefCell<Option<Context>> = const { RefCell::new(None) };
    static PROGRESS: Cell<Progress> = Cell::default();
    static STEPS_EVER_RUN: Cell<u64> = const { Cell::new(0) };
}

/// Runs `script` in a context, and hands the context back.
pub(super) fn with<T>(context: Context, script: impl FnOnce() -> T) -> (Option<Context>, T) {
    let dearness = 1 + context.state().units.len() as u64 / UNITS_A_STEP;
    CONTEXT.set(Some(context));
    PROGRESS.take();
    let outcome = script();
    STEPS_EVER_RUN.set(STEPS_EVER_RUN.get() + (STEPS_A_CALL + PROGRESS.get().steps) * dearness);
    (CONTEXT.take(), outcome)
}

pub(super) fn steps_ever_run() -> u64 {
    STEPS_EVER_RUN.get()
}

pub(super) fn progress(change: impl FnOnce(&mut Progress)) -> Progress {
    let mut progress = PROGRESS.get();
    change(&mut progress);
    PROGRESS.set(progress);
    progress
}

pub(super) fn charge(steps: u64) -> u64 {
    progress(|progress| progress.steps = progress.steps.saturating_add(steps)).steps
}

/// A mistake in the script. Rhai adds the line.
pub(super) fn mistake(text: impl Display) -> Box<EvalAltResult> {
    text.to_string().into()
}

pub(super) fn look<T>(read: impl FnOnce(&State) -> Scripted<T>) -> Scripted<T> {
    CONTEXT.with_borrow(|context| read(context.as_ref().ok_or_else(|| mistake("there is no game to look at"))?.state()))
}

/// Takes a step at the table. If it waits or is refused, the script ends, and no `try` can catch that.
pub(super) fn play<T>(step: impl FnOnce(&mut Table, &mut Cast) -> Step<T>) -> Scripted<T> {
    charge(STEPS_A_CHANGE);
    CONTEXT.with_borrow_mut(|context| match context {
        Some(Context::Playing(lent, cast)) => lent
            .step(|table| step(table, cast))
            .map_err(|_| EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()),
        _ => Err(mistake("`policy` and `status` can look at the game, but cannot roll, ask or change anything")),
    })
}

/// A step that cannot wait or be refused.
pub(super) fn change(change: impl FnOnce(&mut Table, &mut Cast)) -> Scripted {
    play(|table, cast| {
        change(table, cast);
        Ok(())
    })
}
