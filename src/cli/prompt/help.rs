//! `help`: what can be done now, and how any one command is used.

use clap::CommandFactory;

use crate::cli::lines::own_verbs;
use crate::cli::{AtPrompt, Out};
use crate::diary::Diary;
use crate::error::Result;
use crate::play::{VERBS, awaited};
use crate::referee::ORDERS;
use crate::text::resolve;

/// An example or usage, and what it does.
type Topic = (String, String);

const ACTION: [(&str, &str); 3] = [
    ("rifles fire raiders 4/9 -2 +pinned", "A whole action: any verb, then a target, hits/dice, its losses and tags"),
    ("ri f ra 4/9 -2 +pin", "The same, as short as it can be told apart"),
    ("rifles move to the mill", "A move; then `-1` or `+shaken` alone adds to the last action"),
];
const OVERRULING: [(&str, &str); 3] = [
    ("force LINE", "Overrule a refusal; the journal says that you did"),
    ("abandon", "Drop the pending question, and keep what has happened"),
    ("quit", "Leave; everything is already saved"),
];
/// What a game with no commands of its own needs first.
const ESSENTIALS: [&str; 6] = ["unit", "turn", "roll", "note", "end", "undo"];

pub(in crate::cli) fn help(diary: &Diary, topic: &str, out: &mut Out) -> Result<()> {
    let position = diary.session.position();
    let game = position.game().ok();
    let own: Vec<Topic> =
        game.iter().flat_map(|game| game.commands()).map(|spec| (spec.usage(), spec.about.to_string())).collect();
    let common =
        ORDERS.iter().map(|order| (order.example, order.about)).chain(VERBS.iter().map(|own| (own.example, own.about)));
    let common = topics(common.chain(OVERRULING));
    let mut shell = AtPrompt::command();
    let looking: Vec<Topic> = shell
        .get_subcommands()
        .map(|command| {
            (command.get_name().to_owned(), command.get_about().map(ToString::to_string).unwrap_or_default())
        })
        .collect();

    if topic.eq_ignore_ascii_case("all") {
        return print(&[own, topics(ACTION), common, looking].concat(), out);
    }
    if !topic.is_empty() {
        let verbs = own_verbs();
        let name =
            resolve("command", topic, own.iter().chain(&common).map(verb_of).chain(verbs.iter().map(String::as_str)))?;
        return match (own.iter().chain(&common).find(|topic| verb_of(topic) == name), shell.find_subcommand_mut(name)) {
            (Some(topic), _) => print(std::slice::from_ref(topic), out),
            (None, Some(command)) => out.line(command.render_help()),
            (None, None) => help(diary, "", out),
        };
    }

    let named = |verbs: &[&str]| {
        verbs.iter().filter_map(|verb| common.iter().find(|topic| verb_of(topic) == *verb)).cloned().collect::<Vec<_>>()
    };
    let standing = awaited(position);
    if !standing.is_empty() {
        out.wrapped(standing, "")?;
    }
    if let Some(how) = position.how_to_answer() {
        out.wrapped(format_args!("To answer, {how}. Enter alone is `ok`."), "")?;
        print(&named(&["undo", "note", "dice", "abandon"]), out)?;
    } else {
        let offers = game.map(|game| game.offers(position.state())).unwrap_or_default();
        let offered: Vec<Topic> =
            own.iter().filter(|topic| offers.iter().any(|offer| offer.verb == verb_of(topic))).cloned().collect();
        let now = match (&position.state().result, offered.is_empty()) {
            (Some(_), _) => [offered, named(&["note", "undo"])].concat(),
            (None, true) => [topics(ACTION), named(&ESSENTIALS)].concat(),
            (None, false) => [offered, named(&["note", "undo", "force", "auto"])].concat(),
        };
        print(&now, out)?;
    }
    out.wrapped("Also show, log, report and quit. `help all` lists everything, and `help WORD` explains one.", "")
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
            out.line(format_args!("  {example}"))?;
            out.wrapped(format_args!("{hanging}{about}"), &hanging)
        } else {
            out.wrapped(format_args!("  {example:width$}  {about}"), &hanging)
        }
    })
}
