//! A question in a journal can be answered after the game's beats have gained facts, but not after they have changed.

use crate::error::Result;
use crate::event::{Beat, Event};
use crate::play::testing::TestGame;
use crate::referee::Supply;
use crate::rules::{Pairs, Value};

/// A `happened` beat and an `acted` one, each with a question after it: the game, the lines before, the line itself,
/// and the answer.
const PAUSES: [[&str; 4]; 2] = [
    ["patrol", "move 5", "card 7h", "1"],
    ["rattenkrieg", "place rifles hall; next = 0 0; allot rifles 1", "storm rifles parlour", "3"],
];

/// Answers the question, in a journal whose beats were written as `rewrite` leaves them.
fn answer_after([game, before, line, answer]: [&str; 4], rewrite: fn(&mut Beat)) -> Result<()> {
    let mut position = TestGame::new(game, "").after(before).session.position().clone();
    let mut records = position.clone().take(&position.read(line, &[])?, &mut Supply::new("1"))?;
    let mut rewritten = 0;
    for event in records.iter_mut().flat_map(|record| &mut record.events) {
        if let Event::Acted(beat) | Event::Happened(beat) = event {
            let today = beat.clone();
            rewrite(beat);
            rewritten += usize::from(*beat != today);
        }
    }
    records.iter().for_each(|record| position.absorb(record));
    assert!(rewritten > 0 && position.state().pending.is_some(), "{game}");
    position.take(&position.read(answer, &[])?, &mut Supply::new("1")).map(drop)
}

#[test]
fn a_beat_may_gain_facts_or_give_them_in_another_order() {
    for pause in PAUSES {
        answer_after(pause, |beat| beat.facts = Pairs::default()).unwrap();
        answer_after(pause, |beat| {
            beat.facts = beat.facts.iter().rev().map(|(fact, value)| (fact.clone(), value.clone())).collect();
        })
        .unwrap();
    }
}

#[test]
fn a_beat_may_not_change_or_lose_what_was_written() {
    let rewrites: [fn(&mut Beat); 5] = [
        |beat| beat.facts = beat.facts.names().map(|fact| (fact, Value::from("other"))).collect(),
        |beat| beat.facts.set(&"lost".into(), true.into()),
        |beat| beat.what = "other".into(),
        |beat| beat.actor = Some("other".into()),
        |beat| beat.target = Some("other".into()),
    ];
    for pause in PAUSES {
        for rewrite in rewrites {
            let error = answer_after(pause, rewrite).unwrap_err();
            assert_eq!(error.message(), "the rules no longer lead to the question that is waiting");
        }
    }
}
