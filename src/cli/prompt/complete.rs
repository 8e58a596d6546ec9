//! Tab completion of commands, answers, units and tags.

use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::diary::{Diary, FRONT_END_VERBS};
use crate::play::VERBS;
use crate::referee::{Takes, USUAL_TAGS, USUAL_VERBS, all_orders};
use crate::text::printable;

/// The words that can be completed, as the game now stands.
#[derive(Default)]
pub(super) struct Words {
    first: Vec<String>,
    units: Vec<String>,
    actions: Vec<String>,
    tags: Vec<String>,
    later: Vec<String>,
}

fn owned<T: ToString>(words: impl IntoIterator<Item = T>) -> Vec<String> {
    words.into_iter().map(|word| printable(&word.to_string()).into_owned()).collect()
}

impl Words {
    pub fn of(diary: &Diary) -> Self {
        let (state, game) = (diary.state(), diary.position().game().ok());
        let specs = game.map(|game| game.commands()).unwrap_or_default();
        let units = owned(state.units.iter().filter(|unit| unit.in_play()).map(|unit| &unit.id));
        let mut words = Self { units, ..Self::default() };
        words.first = [owned(FRONT_END_VERBS), owned(VERBS.iter().map(|own| own.verb))].concat();
        match &state.pending {
            Some(question) => {
                words.first.extend(owned(question.options.iter().map(|option| option.as_str()).chain(["abandon"])))
            }
            None => {
                let orders = all_orders().map(|order| order.verb).chain(["force"]).chain(state.wording.aliases.names());
                words
                    .first
                    .extend([owned(specs.iter().map(|spec| &spec.verb)), owned(orders), words.units.clone()].concat());
            }
        }
        words.actions = [owned(&state.wording.verbs), owned(USUAL_VERBS)].concat();
        words.tags = [owned(&state.wording.tags), owned(USUAL_TAGS)].concat();
        let params = specs.iter().flat_map(|spec| &spec.params).flat_map(|param| match &param.takes {
            Takes::Choice(choices) => owned(choices),
            Takes::Flag => owned([&param.name]),
            _ => Vec::new(),
        });
        words.later = [
            words.units.clone(),
            params.collect(),
            owned(state.side_ids().chain(state.tracks.names()).chain(state.decks.names())),
            owned(state.units.iter().flat_map(|unit| unit.stats.names())),
            owned(state.board.rooms.iter().map(|room| &room.id)),
            owned(diary.overview().into_iter().flat_map(|journal| journal.branches).map(|(name, _)| name)),
        ]
        .concat();
        words
    }

    /// Where the word being typed starts, and what it could become.
    fn at_end_of(&self, line: &str) -> (usize, Vec<String>) {
        let start = line.rfind([' ', '=', ',']).map_or(0, |gap| gap + 1);
        let before: Vec<String> = line[..start].split_whitespace().map(str::to_lowercase).collect();
        let is_unit =
            |word: &String| self.first.iter().filter(|own| own.starts_with(word)).all(|own| self.units.contains(own));
        let (start, words) = match &before[..] {
            _ if line[start..].starts_with(['+', '-']) => (start + 1, &self.tags),
            [] => (start, &self.first),
            [first] if first == "force" || first == "help" => (start, &self.first),
            [first] if is_unit(first) || self.units.contains(first) => (start, &self.actions),
            _ => (start, &self.later),
        };
        let typed = line[start..].to_lowercase();
        let mut found: Vec<String> =
            words.iter().filter(|word| word.starts_with(&typed)).map(|word| format!("{word} ")).collect();
        found.sort();
        found.dedup();
        (start, found)
    }
}

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.at_end_of(line.get(..cursor).unwrap_or(line)))
    }
}

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}

impl Validator for Words {}

impl Helper for Words {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diary::NewGame;

    #[test]
    fn what_completes_depends_on_the_place_in_the_line() {
        let mut diary = Diary::in_memory(&NewGame::default()).unwrap();
        diary.enter_all(&["unit rifles men=8", "unit raiders"]).unwrap();
        let words = Words::of(&diary);
        for (line, start, word) in [
            ("rif", 0, "rifles "),
            ("rifles fir", 7, "fire "),
            ("ri fire Ra", 8, "raiders "),
            ("ri fire ra +pi", 12, "pinned "),
        ] {
            assert_eq!(words.at_end_of(line), (start, vec![word.to_owned()]), "{line}");
        }
    }
}
