//! The table commands, which work in every game. Each reads its own words, and restates them in full.

mod action;
mod alias;
mod chart;
mod comeback;
mod course;
mod credit;
mod decks;
mod effects;
mod forces;
mod ground;
mod map;
mod new_unit;
mod opponent;
mod reroll;
mod result;
mod roll;
mod rollers;
mod standing;
mod terrain;
mod word;
mod wounds;

use std::fmt::Display;

pub(crate) use action::USUAL_VERBS;
pub(super) use action::{effects_target, is_known_verb};
pub(super) use alias::expand as expand_alias;
pub(crate) use effects::USUAL_TAGS;
pub(super) use opponent::VERB as OPPONENT;
pub(crate) use terrain::{LINE_KINDS, piece_reference};

use super::unit_names::JOINER;
use super::{Halt, Step, Table, Words};
use crate::error::{Error, Result};
use crate::text::{Id, excerpt, is_one_word, lowered};

pub(crate) struct Order {
    pub verb: &'static str,
    pub example: &'static str,
    pub about: &'static str,
    /// Whether it can be given while a question waits.
    pub is_aside: bool,
    run: fn(&mut Table, Words) -> Done,
}

const fn order(example: &'static str, about: &'static str, run: fn(&mut Table, Words) -> Done) -> Order {
    let mut end = 0;
    while end < example.len() && example.as_bytes()[end] != b' ' {
        end += 1;
    }
    Order { verb: example.split_at(end).0, example, about, is_aside: false, run }
}

const fn aside(order: Order) -> Order {
    Order { is_aside: true, ..order }
}

pub(crate) const ORDERS: &[Order] = &[
    order("side blue \"Blue Force\"", "Add a side", forces::side),
    order("unit rifles \"1 Section\" side=blue men=8", "Add a unit, with any stats; `x5` adds five", new_unit::unit),
    order("set rifles men 6", "Set a stat", forces::set),
    order("adjust rifles men -2", "Add to a stat, or take from it", forces::adjust),
    order("tag rifles +pinned -hidden", "Put conditions on, or take them off", forces::tag),
    order("rename rifles \"Baker Section\"", "Rename a unit or side", forces::rename),
    order("remove rifles routed", "Take a unit out of play", forces::remove),
    order("return rifles", "Bring it back, with its strength if it had none left", comeback::bring_back),
    order("stat pins bad", "Say what a stat or tag means: losses, bad, good or clears", forces::meaning),
    order("turn", "Begin the next turn", course::turn),
    order("phase shooting", "Begin a phase", course::phase),
    order("track vp +1", "Set a counter; a sign adjusts it", course::track),
    order("decide rifles hold the hedge", "Record a decision", course::decide),
    order(
        "end blue They held the bridge",
        "Record the result: a side, allies such as blue+green, or draw",
        result::end,
    ),
    order("roll 2d6+1 by rifles for morale need 9- = 3 4", "Record a roll", roll::roll),
    order("table injuries = 7", "Roll on a chart; it may take `column 3:1`, `+1` or `row 7`", chart::table),
    order("deck fate standard", "Add a deck: standard, or list its cards", decks::deck),
    order("draw fate = 9d", "Draw a card", decks::draw),
    order("shuffle fate", "Put the discards back", decks::shuffle),
    aside(order("dice auto", "Say who rolls: auto or table", rollers::who_rolls)),
    aside(order("cards auto", "Say who draws: auto or table", rollers::who_draws)),
    order(
        "map 6x4ft",
        "Give the table's size, or `map hexes 20x15`; `map move`, `rename` or `remove` terrain",
        map::map,
    ),
    order("terrain wood \"Hill 101\" 10,10 30,22", "Add terrain", terrain::lay),
    order("room hall \"Front hall\" floor=0 doors=stairs", "Add a room", ground::room),
    order("place rifles 12,30", "Put a unit at a point, a square, a hex or a named spot", ground::place),
    order("title The bridge at Bures", "Change the report's title", course::title),
    order("ruleset Our club rules", "Name the rules in use", course::ruleset),
    order("intro Dawn, 7 June 1944.", "Set the scene", course::intro),
    order("objective blue Take the bridge", "Give a side's aim", course::objective),
    order("option moves 30", "Change one of the game's options", course::option),
    order("alias f = fire", "Make your own shorthand; $1, $2… stand for its words", alias::define),
];

/// These came after units, shorthands and games could have any name. So they match only in full, and give way to those.
pub(crate) const UNRESERVED_ORDERS: &[Order] = &[
    order("score blue +3 for the bridge", "Set a side's score; a sign adjusts it", standing::score),
    order("held \"old mill\" blue by rifles", "Say who holds some ground: a side, or none", standing::held),
    order("active blue", "Say whose part of the turn it is: a side, or none", standing::active),
    order(
        "breakpoint blue 50%",
        "Say with how much left a side breaks: a number, a share, or none",
        standing::break_point,
    ),
    order("player blue Anna", "Say who plays a side", standing::player),
    aside(order(
        "opponent germans hard",
        "Have wardiary play a side: easy, normal or hard; `opponent none` stops it",
        opponent::opponent,
    )),
    order(
        "kind tiger vehicle",
        "Say what a unit is: troops, person, creature, vehicle, gun, ship or aircraft",
        forces::kind,
    ),
    order("test rifles morale passed", "Record a test without its dice: passed or failed", action::test),
    order("reroll 1 2 = 6 5", "Throw some faces of the last roll again, or all", reroll::reroll),
    order("act blue advance", "Record what a whole side did", action::act),
    order("word krump = kill", "Teach a word; with nothing after the `=`, forget it", word::teach),
];

/// Before a table command's name, it means the command and nothing else of that name.
pub(super) const MARK: char = ':';
pub(super) const FORCE: &str = "force";
pub(super) const ABANDON: &str = "abandon";

pub(crate) fn all_orders() -> impl Iterator<Item = &'static Order> + Clone {
    ORDERS.iter().chain(UNRESERVED_ORDERS)
}

/// The verbs that every game has, and so no unit or shorthand can be called.
pub(crate) fn common_verbs() -> impl Iterator<Item = &'static str> + Clone {
    ORDERS.iter().map(|order| order.verb).chain([FORCE, ABANDON])
}

/// A table command stops for bad input as well as for the table.
enum Stopped {
    Halted(Halt),
    Refused(Error),
}

type Done = Result<(), Stopped>;

impl From<Halt> for Stopped {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<Error> for Stopped {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

pub(super) fn is_aside(verb: &str) -> bool {
    named(verb).is_some_and(|order| order.is_aside)
}

fn named(verb: &str) -> Option<&'static Order> {
    match verb.strip_prefix(MARK) {
        Some(verb) => UNRESERVED_ORDERS.iter().find(|order| order.verb == verb),
        None => ORDERS.iter().find(|order| order.verb == verb),
    }
}

/// Runs the table command `verb`, or else an action by the units of that name.
pub(super) fn run(table: &mut Table, verb: &str, words: Words) -> Step {
    let actors = || verb.split(JOINER).map(Id::new).collect();
    let (done, example) = match named(verb) {
        Some(order) => ((order.run)(table, words), order.example.to_owned()),
        None => (action::run(table, actors(), words), format!("{verb} fire TARGET 4/9 -2 +pinned")),
    };
    done.map_err(|stopped| match stopped {
        Stopped::Halted(halt) => halt,
        Stopped::Refused(error) if error.hint().is_some() => table.refuse(error),
        Stopped::Refused(error) => table.refuse(error.with_hint(format_args!("type it as in `{example}`"))),
    })
}

pub(super) fn require_unfinished(table: &mut Table) -> Step {
    table.require("result", table.state().result.is_none(), format_args!("the game is over"))
}

/// For what can be part of the aftermath. A line that was forced after the result still says that it was.
fn allow_in_aftermath(table: &mut Table) -> Step {
    if table.forced { require_unfinished(table) } else { Ok(()) }
}

/// Restates one of [`UNRESERVED_ORDERS`], marked if it would otherwise be taken for something else.
fn restate_unreserved(table: &mut Table, verb: &str, rest: impl Display) {
    let is_taken = table.state().unit(verb).is_some() || table.commands.iter().any(|spec| spec.verb == verb);
    let line = if is_taken { format!("{MARK}{verb} {rest}") } else { format!("{verb} {rest}") };
    table.restate(line.trim_end());
}

/// The word before a closing `!`, which is to be taken just as it stands.
pub(super) fn exactly(word: &str) -> Option<&str> {
    word.strip_suffix('!')
}

fn next_word(words: &mut Words, what: impl Display) -> Result<String> {
    words.next().ok_or_else(|| Error::input(format_args!("{what} is missing")))
}

fn rest_of_line<'a>(words: Words<'a>, what: &str) -> Result<&'a str> {
    Some(words.rest()).filter(|text| !text.is_empty()).ok_or_else(|| Error::input(format_args!("{what} is missing")))
}

fn nothing_more(words: Words) -> Result<()> {
    match words.rest() {
        "" => Ok(()),
        rest => Err(Error::input(format_args!("`{}` is left over", excerpt(rest)))),
    }
}

/// A name for something new, which must be safe to type anywhere in a line.
pub(crate) fn new_id(what: &str, word: &str) -> Result<Id> {
    const LONGEST: usize = 40;
    let id = lowered(word);
    if is_one_word(&id) && id.contains(char::is_alphabetic) && id.chars().count() <= LONGEST {
        return Ok(id.into());
    }
    Err(Error::input(format_args!("`{}` cannot be the short name of a {what}", excerpt(word))).with_hint(format_args!(
        "use one word of up to {LONGEST} letters, digits and dashes, with at least one letter"
    )))
}
