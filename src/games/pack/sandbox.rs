//! The Rhai engine, and its limits. Journals are passed around, so a script is never trusted.
//!
//! The engine starts bare. It has no files, modules, clock, `sleep`, `eval` or output, since none is ever added.

use std::fmt::Display;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicStringPackage, LogicPackage,
    MoreStringPackage, Package,
};
use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, EvalContext, OptimizationLevel, Scope};

use super::builtins::{self, LONGEST_TEXT, MOST_ITEMS};
use super::bulk::Bulk;
use super::context::{self, Cast, Context, Scripted, mistake};
use super::{api, marks};
use crate::error::Result;
use crate::referee::{Step, Table};
use crate::rules::{Fault, Spot};
use crate::state::State;

/// For each call of one of the script's functions by wardiary.
const MOST_STEPS: u64 = 500_000;
const MOST_CALLS_DEEP: usize = 16;
const MOST_VARIABLES: usize = 256;
/// In bytes. Windows and browsers give a program 1 MiB.
const MOST_STACK: usize = 640 << 10;

thread_local! {
    /// One to a thread, so that simulations do not queue for its cache of strings.
    static ENGINE: Engine = engine();
}

fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    // Closures, curried arguments and `this` all hold data where the limits cannot weigh it.
    for symbol in ["eval", "Fn", "call", "curry", "this", "print", "debug"] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_allow_anonymous_fn(false)
        .set_strict_variables(true)
        .set_optimization_level(OptimizationLevel::None)
        .set_max_call_levels(MOST_CALLS_DEEP)
        .set_max_expr_depths(64, 64)
        .set_max_variables(MOST_VARIABLES)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .set_max_string_size(LONGEST_TEXT)
        .on_progress(count_step)
        .register_fn(marks::IN_LOOP, |line: i64| _ = context::progress(|at| at.in_loop = line.try_into().ok()))
        .register_fn(marks::IN_FUNCTION, |line: i64| _ = context::progress(|at| at.in_function = line.try_into().ok()));
    #[expect(deprecated, reason = "Rhai marks it so only because it may change")]
    engine.on_var(weigh_variable);
    builtins::register(&mut engine);
    api::register(&mut engine);
    engine
}

/// Stops a script that is running out of stack.
#[derive(Clone)]
struct TooDeep;

fn count_step(_: u64) -> Option<Dynamic> {
    let progress = context::step();
    if progress.stack_used() > MOST_STACK {
        return Some(Dynamic::from(TooDeep));
    }
    (progress.steps > MOST_STEPS).then_some(Dynamic::UNIT)
}

fn weigh_variable(name: &str, _: usize, context: EvalContext) -> Scripted<Option<Dynamic>> {
    let bulk = context.scope().get(name).map(Bulk::of).unwrap_or_default();
    context::handle(bulk);
    if bulk.is_too_much() { Err(mistake(format_args!("`{name}` holds too much"))) } else { Ok(None) }
}

#[derive(Default)]
pub(super) struct CompiledScript {
    plain: AST,
    /// It is slower, but knows its line when a limit stops it.
    marked: AST,
    text: String,
    longest_text: usize,
    functions: Vec<(String, usize)>,
}

impl CompiledScript {
    pub fn compile(text: &str) -> Result<Self, Fault> {
        if text.is_empty() {
            return Ok(Self::default());
        }
        let plain = ENGINE.with(|engine| engine.compile(text)).map_err(|error| Fault {
            at: Spot::Script(error.position().line().unwrap_or(1)),
            text: error.err_type().to_string(),
        })?;
        let marked = ENGINE.with(|engine| engine.compile(marks::marked(text))).unwrap_or_else(|_| plain.clone());
        let functions =
            plain.iter_functions().map(|function| (function.name.to_owned(), function.params.len())).collect();
        Ok(Self { plain, marked, text: text.to_owned(), longest_text: marks::longest_text(text), functions })
    }

    pub fn has(&self, name: &str, params: usize) -> bool {
        self.functions.iter().any(|(own, count)| own == name && *count == params)
    }

    pub fn names(&self, name: &str) -> bool {
        self.functions.iter().any(|(own, _)| own == name)
    }

    pub fn fault_in(&self, function: &str, text: impl Display) -> Fault {
        Fault { at: Spot::Script(marks::line_of_function(&self.text, function)), text: text.to_string() }
    }

    /// Calls a function that plays. If it fails, the whole line is refused.
    pub fn perform(&self, table: &mut Table, function: &str, arguments: Vec<Dynamic>, cast: Cast) -> Step {
        let outcome = table.lend(|lent| {
            let call = || self.call(&self.marked, function, arguments);
            match context::with(Context::Playing(lent, cast), self.longest_text, call) {
                (Some(Context::Playing(lent, _)), outcome) => (lent, outcome),
                _ => unreachable!("nothing that a script calls can change the context"),
            }
        })?;
        let outcome = outcome.map_err(|fault| fault.into_error(&table.state().rules));
        table.accept(outcome).map(drop)
    }

    /// Calls a function that only looks. If it fails it can be run again, to find the line.
    pub fn consult(&self, state: &State, function: &str) -> Result<Dynamic> {
        let run = |ast| {
            context::with(Context::Looking(state.clone()), self.longest_text, || self.call(ast, function, Vec::new())).1
        };
        run(&self.plain).or_else(|_| run(&self.marked)).map_err(|fault| fault.into_error(&state.rules))
    }

    fn call(&self, ast: &AST, function: &str, arguments: Vec<Dynamic>) -> Result<Dynamic, Fault> {
        let options = CallFnOptions::new().eval_ast(false);
        let outcome =
            ENGINE.with(|engine| engine.call_fn_with_options(options, &mut Scope::new(), ast, function, arguments));
        outcome.map_err(|error| self.explain(function, &error))
    }

    fn explain(&self, function: &str, error: &EvalAltResult) -> Fault {
        let (error, reached) = (error.unwrap_inner(), context::progress(|_| {}));
        let last_entered = reached.in_loop.or(reached.in_function);
        let (line, text) = match error {
            EvalAltResult::ErrorTerminated(why, _) if why.is::<TooDeep>() => {
                (reached.in_function, "functions and brackets are nested too deeply".to_owned())
            }
            EvalAltResult::ErrorTerminated(..) => {
                (last_entered, format!("`{function}` never ends: it took over {MOST_STEPS} steps"))
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                (reached.in_function, format!("functions call each other more than {MOST_CALLS_DEEP} deep"))
            }
            EvalAltResult::ErrorDataTooLarge(..) | EvalAltResult::ErrorTooManyVariables(_) => {
                (last_entered, format!("`{function}` uses too much memory"))
            }
            EvalAltResult::ErrorRuntime(value, at) => (at.line(), value.to_string()),
            EvalAltResult::ErrorFunctionNotFound(call, at) => {
                let call = call.replace("&str | ImmutableString | String", "text").replace("i64", "number");
                (at.line(), format!("there is no function `{call}`"))
            }
            _ => {
                let text = error.to_string();
                (error.position().line(), text.rsplit_once(" (line ").map_or(&*text, |(text, _)| text).to_owned())
            }
        };
        match line.or(last_entered) {
            Some(line) => Fault { at: Spot::Script(line), text },
            None => self.fault_in(function, text),
        }
    }
}
