//! Points in a journal: `42`, `start`, `turn:3`, `flank` or `flank@turn:3`.

use super::Session;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::journal::{Entry, Number};
use crate::text::excerpt;

/// The entries that are listed under one turn. There is at least one.
pub(crate) struct Turn {
    pub number: u32,
    pub entries: Vec<Number>,
}

impl Session {
    /// The line of play that ends at `head`, turn by turn.
    pub fn turns(&self, head: Number) -> Result<Vec<Turn>> {
        let (mut turns, mut reached) = (Vec::<Turn>::new(), 0);
        for entry in self.entries(head) {
            let entry = entry?;
            let number = entry.turn(reached);
            reached = entry.turn_begun().unwrap_or(reached);
            match turns.last_mut().filter(|turn| turn.number == number) {
                Some(turn) => turn.entries.push(entry.n),
                None => turns.push(Turn { number, entries: vec![entry.n] }),
            }
        }
        Ok(turns)
    }

    pub fn point_or_head(&self, point: Option<&str>) -> Result<Number> {
        point.map_or(Ok(self.head), |point| self.point(point))
    }

    pub fn point(&self, point: &str) -> Result<Number> {
        let point = point.trim().to_lowercase();
        let (head, moment) = match point.split_once('@') {
            Some(("", moment)) => (self.head, moment),
            Some((branch, moment)) => (self.branch_named(branch)?.head, moment),
            None => (self.head, point.as_str()),
        };
        let explain = |error: Error| match error.hint() {
            Some(hint) if hint.starts_with("did") => error,
            _ => error.with_hint("a point is an entry number, `start`, `turn:N`, a branch, or BRANCH@turn:N"),
        };
        if moment == "start" {
            Ok(self.start_of(head))
        } else if let Some(turn) = moment.strip_prefix("turn:") {
            let turn =
                turn.parse().map_err(|_| explain(Error::input(format_args!("`{}` is not a turn", excerpt(turn)))))?;
            self.end_of_turn(head, turn)
        } else if !moment.is_empty() && moment.bytes().all(|byte| byte.is_ascii_digit()) {
            self.entry_numbered(moment)
        } else {
            self.branch_named(&point).map(|branch| branch.head).map_err(explain)
        }
    }

    /// The name of the branch that a point is on: the one that it names, else the current one if it can be.
    pub fn branch_at(&self, point: Option<&str>, n: Number) -> Result<&str> {
        let (tree, current) = (self.journal.tree(), self.branch()?);
        let named = point.and_then(|point| tree.branch(&point.split('@').next()?.to_lowercase()));
        let holding = [current].into_iter().chain(tree.branches()).find(|branch| tree.fork_of(branch.head, n) == n);
        Ok(&named.or(holding).unwrap_or(current).name)
    }

    /// The end of the set-up.
    pub fn start_of(&self, head: Number) -> Number {
        let tree = self.journal.tree();
        let line = tree.line_to(head);
        let set_up = line.iter().take_while(|n| tree.node(**n).is_some_and(|node| node.parent == 0 || node.same_line));
        set_up.last().copied().unwrap_or_default()
    }

    fn end_of_turn(&self, head: Number, wanted: u32) -> Result<Number> {
        let mut reached = 0;
        for entry in self.entries(head) {
            let entry = entry?;
            for event in &entry.events {
                match event {
                    Event::TurnBegan { turn, .. } if *turn > wanted => return Ok(entry.parent.unwrap_or(entry.n)),
                    Event::TurnBegan { turn, .. } => reached = *turn,
                    _ => {}
                }
            }
        }
        if reached < wanted {
            return Err(Error::input(format_args!("there is no turn {wanted}"))
                .with_hint(format_args!("the game has reached turn {reached}")));
        }
        Ok(head)
    }

    fn entry_numbered(&self, digits: &str) -> Result<Number> {
        let tree = self.journal.tree();
        let n = digits
            .parse()
            .ok()
            .filter(|n| tree.node(*n).is_some())
            .ok_or_else(|| self.journal.no_entry(excerpt(digits)))?;
        if tree.depth(n) == 0 {
            let error = Error::input(format_args!(
                "entry {n} is `{}`, which is no moment of the game",
                self.journal.entry(n)?.input
            ));
            return Err(error.with_hint("`log` lists the entries of the game"));
        }
        Ok(n)
    }

    /// An entry of the current branch, by number or in words: `last`, `last detection`, `first card`.
    pub fn entry_meant(&self, words: &str) -> Result<Entry> {
        let words = words.trim().trim_start_matches('@').to_lowercase();
        if !words.is_empty() && words.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.entry_in_play(&words);
        }
        let mut line = self.journal.tree().line_to(self.head);
        let mut wanted: Vec<&str> = words.split_whitespace().collect();
        if wanted.first() != Some(&"first") {
            line.reverse();
        }
        wanted.retain(|word| !["first", "last", "the"].contains(word));
        for n in line {
            let entry = self.journal.entry(n)?;
            if entry.parent.is_some() && !words.is_empty() && wanted.iter().all(|word| is_about(&entry, word)) {
                return Ok(entry);
            }
        }
        Err(Error::input(format_args!("no entry fits `{}`", excerpt(&words)))
            .with_hint("give its number from `log`, or words such as `last detection`"))
    }

    /// An entry of the current branch, by its number now or its number before a correction.
    pub(in crate::play) fn entry_in_play(&self, digits: &str) -> Result<Entry> {
        let entry = self.journal.entry(self.entry_numbered(digits)?)?;
        let tree = self.journal.tree();
        let fork = tree.fork_of(self.head, entry.n);
        if fork == entry.n {
            return Ok(entry);
        }
        for n in tree.back_from(self.head).take_while(|n| *n > fork) {
            let later = self.journal.entry(n)?;
            if later.first_id() == entry.first_id() {
                return Ok(later);
            }
        }
        Err(Error::input(format_args!("entry {} is not part of branch {}", entry.n, self.branch()?.name))
            .with_hint("it was undone, or is on another branch; `log` lists the entries of this one"))
    }
}

/// Whether a word names an entry's question, its kind, its actor or a word of its input.
fn is_about(entry: &Entry, word: &str) -> bool {
    let by_event = entry.events.iter().any(|event| match event {
        Event::Rolled(roll) => word == "roll" || roll.actor.as_deref() == Some(word),
        Event::CardTurned(turned) => word == "card" || turned.actor.as_deref() == Some(word),
        _ => false,
    });
    by_event
        || entry.answers.as_deref() == Some(word)
        || entry.input.split(' ').any(|own| own.eq_ignore_ascii_case(word))
}
