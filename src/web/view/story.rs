//! The story so far, entry by entry.

use serde_json::{Value, json};

use crate::error::Result;
use crate::event::{Anchor, Event};
use crate::journal::{Entry, Number};
use crate::play::{Session, told};

/// The last `count` entries of the line of play that ends at `head`, in game order.
pub(in crate::web) fn story(session: &Session, head: Number, count: usize) -> Result<Value> {
    let (journal, state) = (session.journal(), session.state_at(head)?);
    let numbers: Vec<Number> = journal.tree().back_from(head).take(count).collect();
    let before = numbers.last().map_or(0, |first| journal.tree().parent(*first));
    let mut reached = if before == 0 { 0 } else { session.state_at(before)?.turn };
    let describe = |n| {
        let entry = journal.entry(n)?;
        let turn = entry.turn(reached);
        reached = entry.turn_begun().unwrap_or(reached);
        Ok(json!({
            "n": n,
            "parent": entry.parent,
            "turn": turn,
            "input": entry.input,
            "answers": entry.answers,
            "source": entry.source,
            "said": told(&entry, &state),
            "commentary": commentary(session, &entry),
        }))
    };
    numbers.into_iter().rev().map(describe).collect()
}

fn commentary(session: &Session, entry: &Entry) -> Option<Value> {
    let point = |about: &Option<Anchor>| match (*about)? {
        Anchor::Turn(turn) => Some(format!("turn:{turn}")),
        Anchor::Entry(id) => session.journal().tree().number_of(id).map(|n| n.to_string()),
    };
    entry.events.iter().find_map(|event| match event {
        Event::Noted { text, about, private } => {
            Some(json!({ "kind": if *private { "memo" } else { "note" }, "text": text, "about": point(about) }))
        }
        Event::PhotoAdded { file, caption, about } => {
            Some(json!({ "kind": "photo", "file": file, "text": caption, "about": point(about) }))
        }
        _ => None,
    })
}
