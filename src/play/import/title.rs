//! Renaming a game. Unlike the `title` command, it can be done while a question waits.

use crate::error::{Error, Result};
use crate::event::{Event, Record, Topic};
use crate::play::session::{Reply, Session};
use crate::text::one_line;

const LONGEST: usize = 200;

pub(crate) fn retitle(session: &mut Session, title: &str) -> Result<Reply> {
    let text = one_line(title);
    if !(1..=LONGEST).contains(&text.chars().count()) {
        return Err(Error::input(format_args!("a game's name has 1 to {LONGEST} characters")));
    }
    session.write(|session| {
        let mut draft = session.draft(session.head())?;
        let (input, said) = (format!("title {text}"), format!("Title: {text}"));
        let events = vec![Event::Briefed { topic: Topic::Title, side: None, text }];
        let record = draft.position.add(Record { input, events, said, ..Record::default() });
        draft.extend([record]);
        let reply = Reply::to(&draft);
        Ok((draft.batch, reply))
    })
}
