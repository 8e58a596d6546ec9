//! What the running script can reach. An engine's callbacks cannot borrow, so it waits here, one to a thread.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use rhai::{Dynamic, EvalAltResult, Position};

use super::bulk::Bulk;
use crate::referee::{OwnedTable, Step, Table, Why};
use crate::state::State;
use crate::text::Id;

/// What a roll, question or change costs, in steps. It bounds how much one command can write.
const STEPS_A_CHANGE: u64 = 250;
/// What a call costs, in steps.
const STEPS_A_CALL: u64 = 100;
/// Finding a unit means going through them all, so each so many make every step dearer by one.
const UNITS_A_STEP: u64 = 100;
/// So many bytes take about a step to copy or search.
const BYTES_A_STEP: usize = 256;
/// A value can be worked on for so many steps without being read again, since expressions nest only so deep.
const STEPS_IN_HAND: u32 = 128;
/// What an error costs, in steps, since a script can catch it and go on.
const STEPS_A_MISTAKE: u64 = 250;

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
    /// The extra cost of a step, for the script's longest piece of text.
    for_text: u64,
    /// The same for the largest value that was lately in hand, and for how many more steps that lasts.
    for_value: u64,
    steps_in_hand: u32,
    /// Where the stack stood when the call began.
    stack_base: usize,
}

thread_local! {
    static CONTEXT: RefCell<Option<Context>> = const { RefCell::new(None) };
    static PROGRESS: Cell<Progress> = Cell::default();
    static STEPS_EVER_RUN: Cell<u64> = const { Cell::new(0) };
}

impl Progress {
    fn surcharge(&self) -> u64 {
        self.for_text.max(self.for_value)
    }

    /// How many bytes of stack the script is using.
    pub fn stack_used(&self) -> usize {
        self.stack_base.abs_diff(stack_position())
    }
}

fn stack_position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Runs `script` in a context, and hands the context back. Its longest piece of text has `longest_text` bytes.
pub(super) fn with<T>(context: Context, longest_text: usize, script: impl FnOnce() -> T) -> (Option<Context>, T) {
    let dearness = 1 + context.state().units.len() as u64 / UNITS_A_STEP;
    CONTEXT.set(Some(context));
    let for_text = (longest_text / BYTES_A_STEP) as u64;
    PROGRESS.set(Progress { for_text, stack_base: stack_position(), ..Progress::default() });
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

/// Counts one of Rhai's steps, which takes longer the larger its values are.
pub(super) fn step() -> Progress {
    progress(|progress| {
        progress.steps = progress.steps.saturating_add(1 + progress.surcharge());
        progress.steps_in_hand = progress.steps_in_hand.saturating_sub(1);
        if progress.steps_in_hand == 0 {
            progress.for_value = 0;
        }
    })
}

/// Counts the reading or making of a value, and makes the next steps dearer if it is large.
pub(super) fn handle(bulk: Bulk) {
    if bulk.bytes() < BYTES_A_STEP {
        return;
    }
    let surcharge = (bulk.work() / BYTES_A_STEP) as u64;
    progress(|progress| {
        progress.steps = progress.steps.saturating_add((bulk.bytes() / BYTES_A_STEP) as u64);
        if surcharge >= progress.for_value {
            (progress.for_value, progress.steps_in_hand) = (surcharge, STEPS_IN_HAND);
        }
    });
}

/// A value of the game's, on its way to the script. It was made a piece at a time.
pub(super) fn handed(value: Dynamic) -> Dynamic {
    let bulk = Bulk::of(&value);
    charge(bulk.items as u64 / 8);
    handle(bulk);
    value
}

/// A mistake in the script. Rhai adds the line.
pub(super) fn mistake(text: impl Display) -> Box<EvalAltResult> {
    charge(STEPS_A_MISTAKE);
    text.to_string().into()
}

pub(super) fn look<T>(read: impl FnOnce(&State) -> Scripted<T>) -> Scripted<T> {
    CONTEXT.with_borrow(|context| {
        let state = context.as_ref().ok_or_else(|| mistake("there is no game to look at"))?.state();
        charge(state.units.len() as u64 / UNITS_A_STEP);
        read(state)
    })
}

/// Takes a step at the table. If it waits or is refused, the script ends, and no `try` can catch that.
pub(super) fn play<T>(step: impl FnOnce(&mut Table, &mut Cast) -> Step<T>) -> Scripted<T> {
    // Whatever is in hand may be written to the journal.
    charge(STEPS_A_CHANGE + PROGRESS.get().surcharge() * BYTES_A_STEP as u64 / 4);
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
