//! A side and the units that are listed with it, at the top of a page of notes.

use super::Typist;
use crate::english::{Ahead, Heading, Jotting, Meant, Shape, heading, is_briefing, roster_item};
use crate::play::lines::Input;
use crate::text::Id;

/// A list of forces stands if fewer than one in so many of its items cannot be read.
const ODD_ONES_OUT: usize = 4;

impl Typist<'_, '_> {
    /// Enters a side and the units that are listed with it, and says how many more lines they took. None if it is no list.
    pub(super) fn force_list(&mut self, first: &Jotting, later: &[Jotting]) -> Option<usize> {
        let position = &self.rerun.draft.position;
        let state = position.state();
        let is_command = |line: &Jotting| {
            line.text.starts_with(char::is_lowercase)
                && matches!(self.rerun.reader().read_firmly(&line.text), Ok(Input::Shorthand(_)))
        };
        let is_open = state.turn == 0 && state.last_action.is_none() && !position.is_refereed() && !is_command(first);
        let said = self.settled(first.number, &first.text).unwrap_or(&first.text);
        let Heading { side, steps, items, .. } = heading(said, state).filter(|_| is_open && !said.starts_with(':'))?;
        let is_unit = |text: &str| {
            roster_item(text, &side, state, &Ahead::default()).is_some() || self.adds_units(&format!("{side}: {text}"))
        };
        let is_marked = first.shape == Shape::Heading || said.ends_with(':');
        let is_item = |(before, line): &(&Jotting, &Jotting)| {
            let is_next = line.number == before.number + 1 || is_marked && before.number == first.number;
            is_next
                && line.shape == later[0].shape
                && line.shape != Shape::Heading
                && !is_command(line)
                && !line.text.ends_with(':')
                && !is_briefing(&line.text, state)
                && heading(&line.text, state)
                    .is_none_or(|own| own.items.iter().all(|item| item.starts_with(|c: char| c.is_ascii_digit())))
                && is_unit(&line.text)
        };
        let lines: Vec<(usize, &str)> = match items.is_empty() {
            true => [first]
                .into_iter()
                .chain(later)
                .zip(later)
                .take_while(is_item)
                .map(|(_, line)| (line.number, line.text.as_str()))
                .collect(),
            false => items.iter().map(|item| (first.number, item.as_str())).collect(),
        };
        let has_player = steps.iter().any(|step| step.shorthand.starts_with(":player "));
        let is_list = match items.is_empty() {
            true => lines.len() > 1 || lines.len() == 1 && (is_marked || later[0].shape == Shape::Bullet),
            // The grammar of sentences reads the plainer lists.
            false => {
                items.len() > 1
                    && items.iter().filter(|item| !is_unit(item)).count() * ODD_ONES_OUT < items.len()
                    && (has_player || !self.is_plain_list(said, &side))
            }
        };
        if !is_list {
            return None;
        }
        let Jotting { number, text, .. } = first;
        if !steps.is_empty() && self.enter(*number, text, |rerun| rerun.add_for(text, Input::English(steps))).is_err() {
            self.sentence(*number, text);
        }
        lines.iter().for_each(|(number, text)| self.item(*number, text, &side));
        Some(if items.is_empty() { lines.len() } else { 0 })
    }

    fn is_plain_list(&self, text: &str, side: &str) -> bool {
        let is_of_side = |step: &Meant| step.shorthand.split(' ').any(|word| word.strip_prefix("side=") == Some(side));
        text.split_once(':').is_some_and(|(label, _)| !label.contains('('))
            && matches!(self.rerun.reader().read(text, &[]), Ok(Input::English(steps)) if steps.iter().any(is_of_side))
    }

    fn adds_units(&self, text: &str) -> bool {
        match self.rerun.reader().read(text, &[]) {
            Ok(Input::English(steps)) => steps.iter().any(|step| step.shorthand.starts_with("unit ")),
            Ok(Input::Shorthand(_)) => false,
            Err(error) => error.readings().iter().any(|reading| reading.line().contains(" \"unit ")),
        }
    }

    /// Enters one unit of a side's list.
    fn item(&mut self, number: usize, text: &str, side: &Id) {
        let said = self.settled(number, text).unwrap_or(text);
        let draft = &self.rerun.draft;
        let is_spelt_out = said.starts_with(':');
        let listed = roster_item(said, side, draft.position.state(), &draft.ahead).filter(|_| !is_spelt_out);
        let entered = match listed {
            Some(understanding) => (self.rerun.reader().accept(said, understanding))
                .and_then(|input| self.enter(number, text, |rerun| rerun.add_for(text, input))),
            None if is_spelt_out => self.enter(number, text, |rerun| rerun.enter_for(text, said)),
            None => self.enter(number, text, |rerun| rerun.enter_for(text, &format!("{side}: {said}"))),
        };
        self.conclude(number, text, entered);
    }
}
