//! `help`: what can be done now, and how any one command is used.

use clap::CommandFactory;

use super::usage;
use crate::cli::Out;
use crate::cli::commands::AtPrompt;
use crate::diary::{Diary, FRONT_END_VERBS};
use crate::error::Result;
use crate::event::{Question, QuestionKind};
use crate::play::{VERBS, awaited};
use crate::referee::all_orders;
use crate::text::resolve;

/// An example or usage, and what it does.
type Topic = (String, String);

const ACTION: [(&str, &str); 5] = [
    ("The rifles fire at the raiders and kill two", "Say what happened, in your own words. If in doubt, it asks"),
    ("Blue: Rifles (8 men) and a Sherman", "A side and its units"),
    ("rifles fire raiders 4/9 -2 +pinned", "In shorthand: any verb, then a target, hits/dice, its losses and tags"),
    ("ri f ra 4/9 -2 +pin", "The same, as short as it can be told apart"),
    ("rifles move to the mill", "A move; then `-1` or `+shaken` alone adds to the last action"),
];
const OTHERS: [(&str, &str); 4] = [
    ("rules", "Print this game's rules and charts"),
    ("force LINE", "Overrule a refusal; the journal says that you did"),
    ("abandon", "Drop the pending question, and keep what has happened"),
    ("quit", "Leave; everything is already saved"),
];
/// What a game with no commands of its own needs first.
const ESSENTIALS: [&str; 7] = ["unit", "turn", "roll", "note", "photo", "end", "undo"];
const MORE: &str = "Also show, log, report, import and quit; `amend` mends an old mistake. \
    `help all` lists everything, and `help WORD` explains one.";

pub(super) fn help(diary: &Diary, topic: &str, out: &mut Out) -> Result<()> {
    let game = diary.position().game().ok();
    let own: Vec<Topic> =
        game.iter().flat_map(|game| game.commands()).map(|spec| (spec.usage(), spec.about.to_string())).collect();
    let orders = topics(all_orders().map(|order| (order.example, order.about)));
    let verbs = topics(VERBS.iter().map(|own| (own.example, own.about)).chain(OTHERS));
    match topic.to_lowercase().as_str() {
        "" => for_now(diary, &own, &[orders, verbs].concat(), out),
        "all" => everything([own, orders, verbs], out),
        _ => one(topic, &[own, orders, verbs].concat(), out),
    }
}

fn everything([own, orders, verbs]: [Vec<Topic>; 3], out: &mut Out) -> Result<()> {
    let about = |command: &clap::Command| {
        (command.get_name().to_owned(), command.get_about().map(ToString::to_string).unwrap_or_default())
    };
    let groups = [
        ("This game", own),
        ("What a unit did", topics(ACTION)),
        ("The table", orders),
        ("The story, and second thoughts", verbs),
        ("The whole journal", AtPrompt::command().get_subcommands().map(about).collect()),
    ];
    groups.iter().filter(|(_, topics)| !topics.is_empty()).try_for_each(|(heading, topics)| {
        out.line(heading)?;
        print(topics, out)
    })
}

fn one(word: &str, known: &[Topic], out: &mut Out) -> Result<()> {
    let name = resolve("command", word, known.iter().map(verb_of).chain(FRONT_END_VERBS.iter().copied()))?;
    match (known.iter().find(|topic| verb_of(topic) == name), usage::help(name)) {
        (Some(topic), _) => print(std::slice::from_ref(topic), out),
        (None, Some(help)) => out.raw(help),
        (None, None) => out.wrapped(MORE, ""),
    }
}

/// `own` are the game's commands, and `common` those of every game.
fn for_now(diary: &Diary, own: &[Topic], common: &[Topic], out: &mut Out) -> Result<()> {
    let position = diary.position();
    let state = position.state();
    let named = |verbs: &[&str]| {
        verbs.iter().filter_map(|verb| common.iter().find(|topic| verb_of(topic) == *verb)).cloned().collect::<Vec<_>>()
    };
    out.wrapped(awaited(position), "")?;
    let now = if let Some((question, how)) = state.pending.as_deref().zip(position.how_to_answer()) {
        out.wrapped(format_args!("To answer, {how}.{}", what_enter_does(question)), "")?;
        named(&["undo", "note", if question.kind == QuestionKind::Card { "cards" } else { "dice" }, "abandon"])
    } else {
        let offers = position.game().map(|game| game.offers(state)).unwrap_or_default();
        let offered: Vec<Topic> =
            own.iter().filter(|topic| offers.iter().any(|offer| offer.verb == verb_of(topic))).cloned().collect();
        match (&state.result, offered.is_empty()) {
            (Some(_), _) => [offered, named(&["note", "photo", "undo"])].concat(),
            (None, true) => [topics(ACTION), named(&ESSENTIALS)].concat(),
            (None, false) => [offered, named(&["rules", "note", "undo", "force", "auto"])].concat(),
        }
    };
    print(&now, out)?;
    out.wrapped(MORE, "")
}

fn what_enter_does(question: &Question) -> String {
    match (question.kind, &question.default) {
        (QuestionKind::Roll | QuestionKind::Card, _) => " Enter alone is `ok`.".to_owned(),
        (_, Some(default)) => format!(" Enter alone is {default}."),
        (_, None) => String::new(),
    }
}

fn topics<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Topic> {
    pairs.into_iter().map(|(example, about)| (example.to_owned(), about.to_owned())).collect()
}

fn verb_of((example, _): &Topic) -> &str {
    example.split(' ').next().unwrap_or_default()
}

fn print(topics: &[Topic], out: &mut Out) -> Result<()> {
    const WIDEST: usize = 30;
    let width = topics
        .iter()
        .map(|(example, _)| example.chars().count())
        .filter(|width| *width <= WIDEST)
        .max()
        .unwrap_or_default();
    let hanging = " ".repeat(width + 4);
    topics.iter().try_for_each(|(example, about)| {
        if example.chars().count() > WIDEST {
            out.wrapped(format_args!("  {example}"), "      ")?;
            out.wrapped(format_args!("{hanging}{about}"), &hanging)
        } else {
            out.wrapped(format_args!("  {example:width$}  {about}"), &hanging)
        }
    })
}
