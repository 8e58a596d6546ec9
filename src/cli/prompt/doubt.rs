//! A doubtful line that waits at the prompt for its reading to be picked.

use crate::cli::readings::{how_to_answer, is_pick, picked};
use crate::error::Error;
use crate::journal::Number;
use crate::text::counted;

pub(super) struct Waiting {
    pub doubt: Error,
    /// It is good only while the game stays at this entry.
    pub head: Number,
    /// The lines that were pasted after it.
    pub later: Vec<String>,
}

pub(super) enum Response {
    /// The lines to enter now.
    Picked(Vec<String>),
    /// Nothing, or a number that is not on the list.
    Slip,
    /// A line in its own right.
    Other,
}

impl Waiting {
    pub fn respond(&self, typed: &str) -> Response {
        match picked(typed, &self.doubt) {
            Some(line) => Response::Picked([line.to_owned()].into_iter().chain(self.later.clone()).collect()),
            None if is_pick(typed) => Response::Slip,
            None => Response::Other,
        }
    }

    pub fn reminder(&self) -> String {
        let how = how_to_answer(&self.doubt);
        match self.later.len() {
            0 => format!("{how}. Nothing is written yet."),
            count => {
                format!("{how}. The {} after it will follow only a number.", counted(count as i64, "line", "lines"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Diary, NewGame};

    #[test]
    fn a_slip_leaves_the_question_open_and_a_pick_brings_the_pasted_lines_after_it() {
        let mut diary = Diary::in_memory(&NewGame::new("freeform")).unwrap();
        diary.enter("British: Able Section (10 men) and Baker Section (10 men)").unwrap();
        let doubt = diary.enter("the section loses two men").unwrap_err();
        let waiting = Waiting { doubt, head: diary.head(), later: vec!["Able loses one man".to_owned()] };
        assert!(["", "0", "7", " 12 "].iter().all(|slip| matches!(waiting.respond(slip), Response::Slip)));
        assert!(matches!(waiting.respond("2 Section fires"), Response::Other));

        let Response::Picked(lines) = waiting.respond(" 2") else { panic!("2 is on the list") };
        lines.iter().for_each(|line| drop(diary.enter(line).unwrap()));
        assert_eq!(diary.snapshot().units.values().map(|unit| unit.stats["men"]).collect::<Vec<_>>(), [9, 8]);
    }
}
