//! Decides what a typed line is: an answer, a command, a unit's action or the caller's business.

use super::orders::{self, ABANDON, FORCE, MARK, OPPONENT, ORDERS, UNRESERVED_ORDERS, common_verbs};
use super::unit_names::{JOINER, take_full_name, take_typed_name, unit_named, units_called, units_named};
use super::words::{is_signed, refuse_overlong};
use super::{Game, Words};
use crate::error::{Error, Result};
use crate::event::Question;
use crate::state::State;
use crate::text::{self, Id, candidates, excerpt};

/// What a newcomer may well type, and the command that does it.
const OTHER_WORDS: [(&str, &str); 8] = [
    ("next", "turn"),
    ("fix", "amend"),
    ("correct", "amend"),
    ("edit", "amend"),
    ("delete", "strike"),
    ("back", "undo"),
    ("status", "show"),
    ("history", "log"),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Line {
    /// Answers to the pending question, and to those that follow it.
    Answers(String),
    Abandon,
    /// A command of the game, a table command or a unit's action, with its first word in full.
    Command {
        forced: bool,
        /// Whether it comes from the journal, and not from the player.
        is_stored: bool,
        verb: Id,
        rest: String,
    },
    /// One of the caller's own verbs, such as `undo`.
    Other {
        verb: Id,
        rest: String,
    },
}

impl Line {
    fn typed(verb: impl Into<Id>, rest: &str) -> Self {
        Self::Command { forced: false, is_stored: false, verb: verb.into(), rest: rest.to_owned() }
    }

    /// Whether it has a lone digit after another word, as the units die of a d100 would be.
    pub(super) fn may_hold_a_pair(&self) -> bool {
        let (Self::Answers(text) | Self::Command { is_stored: false, rest: text, .. }) = self else { return false };
        text.split_whitespace().skip(1).any(|word| matches!(word.as_bytes(), [b'0'..=b'9']))
    }

    /// `others` are the caller's verbs, which compete for prefixes with everything else.
    pub(super) fn read(line: &str, game: Option<&dyn Game>, state: &State, others: &[&str]) -> Result<Self> {
        refuse_overlong(line)?;
        Reader { game, state, others }.read(line, true)
    }

    /// Reads a command as the journal stores it: in full, and never through an alias.
    pub(super) fn read_stored(input: &str, game: Option<&dyn Game>, state: &State) -> Result<Self> {
        let forced = input.strip_prefix("force ");
        let mut words = Words::new(forced.unwrap_or(input));
        let verb = words.next().unwrap_or_default();
        let reader = Reader { game, state, others: &[] };
        let is_known = reader.verbs().any(|own| own == verb) || verb.split(JOINER).all(|id| state.unit(id).is_some());
        let verb = match is_known {
            true => verb.into(),
            false => unreserved(verb.trim_start_matches(MARK))
                .ok_or_else(|| Error::input(format_args!("there is no command or unit `{verb}`")))?,
        };
        Ok(Self::Command { forced: forced.is_some(), is_stored: true, verb, rest: words.rest().to_owned() })
    }
}

/// The table command that `word` is, if a unit or a game could also have that name. It is marked to tell it from them.
fn unreserved(word: &str) -> Option<Id> {
    UNRESERVED_ORDERS.iter().any(|order| order.verb == word).then(|| format!("{MARK}{word}").into())
}

/// A stored command's first word, whether it was forced or not.
pub(crate) fn stored_verb(input: &str) -> &str {
    input.split(' ').find(|word| *word != FORCE).unwrap_or_default()
}

struct Reader<'a> {
    game: Option<&'a dyn Game>,
    state: &'a State,
    others: &'a [&'a str],
}

impl Reader<'_> {
    fn read(&self, line: &str, expand_aliases: bool) -> Result<Line> {
        let mut words = Words::new(line);
        let first = text::lowered(&words.next().unwrap_or_default());
        let pending = self.state.pending.as_deref();
        let answers = || Ok(Line::Answers(line.trim().trim_start_matches("= ").to_owned()));
        if let Some(word) = first.strip_prefix(MARK) {
            let reserved = ORDERS.iter().find(|order| order.verb == word).map(|order| order.verb.into());
            let missing = || Error::input(format_args!("there is no table command `{}`", excerpt(word)));
            return Ok(Line::typed(reserved.or_else(|| unreserved(word)).ok_or_else(missing)?, words.rest()));
        }
        if pending.is_some_and(|question| is_exact_answer(question, &first)) {
            return answers();
        }
        if let Some(alias) = self.state.wording.aliases.get(&first).filter(|_| expand_aliases) {
            return self.read(&orders::expand_alias(alias, words)?, false);
        }
        if pending.is_none() && is_signed(&first) {
            return Ok(Line::typed(orders::effects_target(self.state)?, line));
        }
        if let Some(action) = self.action_by_full_name(&first, line) {
            return Ok(action);
        }
        let verb = match (self.verbs().find(|verb| *verb == first), pending) {
            (Some(verb), _) => verb,
            (None, Some(question)) => match self.among_answers(question, &first)? {
                Some(verb) => verb,
                None => {
                    let is_answer = !candidates(&first, question.options.iter().map(Id::as_str)).is_empty();
                    let order = unreserved(&first).filter(|_| !is_answer);
                    return order.map_or_else(answers, |verb| Ok(Line::typed(verb, words.rest())));
                }
            },
            (None, None) => {
                let mut whole = Words::new(line);
                if let Some(unit) = take_full_name(&mut whole, self.state) {
                    return Ok(Line::typed(unit, whole.rest()));
                }
                // Without a referee, "opponent concedes" is a sentence.
                let is_talk = first == OPPONENT && self.game_verbs().next().is_none();
                if let Some(verb) = unreserved(&first).filter(|_| !is_talk && !self.is_short_for_another(&first, words))
                {
                    return Ok(Line::typed(verb, words.rest()));
                }
                if first.contains(JOINER) {
                    return Ok(Line::typed(units_named(&first, self.state)?.join(JOINER), words.rest()));
                }
                self.begun_by(&first, words)?
            }
        };
        let rest = words.rest().to_owned();
        match verb {
            ABANDON => Ok(Line::Abandon),
            FORCE => {
                // Taking every `force` here keeps a line full of them from recursing.
                while words.peek().is_some_and(|word| candidates(&word, self.verbs()) == [FORCE]) {
                    words.next();
                }
                match self.read(words.rest(), expand_aliases)? {
                    Line::Command { is_stored, verb, rest, .. } => {
                        Ok(Line::Command { forced: true, is_stored, verb, rest })
                    }
                    _ => Err(Error::input("only a command of the game can be forced")),
                }
            }
            _ if self.others.contains(&verb)
                && !self.game_verbs().any(|own| own == verb)
                && !self.is_action(verb, words) =>
            {
                Ok(Line::Other { verb: verb.into(), rest })
            }
            _ => Ok(Line::typed(verb, &rest)),
        }
    }

    /// A full name outranks the short name that it begins with, unless that would take the line's only verb.
    fn action_by_full_name(&self, first: &str, line: &str) -> Option<Line> {
        let mut commands = self.game_verbs().chain(common_verbs().map(|verb| verb as &str));
        if self.state.pending.is_some() || self.others.contains(&first) || commands.any(|verb| verb == first) {
            return None;
        }
        let mut rest = Words::new(line);
        let unit = take_typed_name(&mut rest, self.state)?;
        let is_verb = |word: Option<String>| word.is_some_and(|word| orders::is_known_verb(&word, self.state));
        let takes_the_verb = self.state.unit(first).is_some() && is_verb(Words::new(line).nth(1));
        (!takes_the_verb || is_verb(rest.peek())).then(|| Line::typed(unit, rest.rest()))
    }

    /// Whether the rest of the line shows `first` to be the start of something else: `held fire x` is the Heldrake's.
    fn is_short_for_another(&self, first: &str, rest: Words) -> bool {
        let names_a_party = |word: &str| self.state.side_of(word).is_some() || self.state.unit(word).is_some();
        let acts = |word: String| !names_a_party(&word.to_lowercase()) && orders::is_known_verb(&word, self.state);
        let specs = self.game.map(Game::commands).unwrap_or_default();
        (unit_named(first, self.state).is_ok() && rest.peek().is_some_and(acts))
            || specs
                .iter()
                .any(|spec| spec.verb.starts_with(first) && spec.read(rest.split_answers().0, self.state).is_ok())
    }

    /// A unit may share its name with one of the caller's verbs: `strike fire raiders` must not strike an entry.
    fn is_action(&self, first: &str, rest: Words) -> bool {
        let acts = |word: String| !word.starts_with("--") && orders::is_known_verb(&word, self.state);
        self.state.unit(first).is_some() && rest.peek().is_some_and(acts)
    }

    fn game_verbs(&self) -> impl Iterator<Item = &str> + Clone {
        self.game.map(Game::commands).unwrap_or_default().iter().map(|spec| spec.verb.as_str())
    }

    /// Every word that can begin a line.
    fn verbs(&self) -> impl Iterator<Item = &str> + Clone {
        self.game_verbs()
            .chain(common_verbs().map(|verb| verb as &str))
            .chain(self.others.iter().copied())
            .chain(self.state.unit_ids())
    }

    /// While a question waits: the verb that `first` begins, or None if it is meant as an answer.
    fn among_answers(&self, question: &Question, first: &str) -> Result<Option<&str>> {
        let asides = ORDERS.iter().filter(|order| order.is_aside).map(|order| order.verb);
        let verbs = candidates(first, asides.chain([ABANDON]).chain(self.others.iter().copied()));
        let options = candidates(first, question.options.iter().map(Id::as_str));
        match (&verbs[..], &options[..]) {
            ([], []) => Ok(candidates(first, self.verbs())
                .first()
                .copied()
                .filter(|_| question.options.is_empty() || first.len() > 1)),
            ([], _) => Ok(None),
            ([verb], []) => Ok(Some(verb)),
            _ => Err(ambiguous(first, options.iter().chain(&verbs))),
        }
    }

    fn begun_by(&self, first: &str, words: Words) -> Result<&str> {
        let found = candidates(first, self.verbs());
        let unit = unit_named(first, self.state).ok().and_then(|id| self.state.unit(&id)).map(|unit| unit.id.as_str());
        let own: Vec<_> = self
            .game
            .map(Game::commands)
            .unwrap_or_default()
            .iter()
            .filter(|spec| {
                found.contains(&spec.verb.as_str()) && spec.read(words.split_answers().0, self.state).is_ok()
            })
            .collect();
        let only_units = found.iter().all(|word| self.state.unit(word).is_some());
        match (&found[..], &own[..], unit) {
            ([], _, Some(unit)) => Ok(unit),
            ([], ..) => Err(self.unknown(first)),
            ([verb], ..) => Ok(verb),
            // The rest of the line can settle it: `m 3` is a move, `u` alone is undo, and `r fire` is a unit.
            (_, [spec], _) if !found.contains(&"help") => Ok(&spec.verb),
            _ if words.rest().is_empty() && found.contains(&"undo") => Ok("undo"),
            (.., Some(unit))
                if only_units || words.peek().is_some_and(|verb| orders::is_known_verb(&verb, self.state)) =>
            {
                Ok(unit)
            }
            _ => Err(ambiguous(first, &found)),
        }
    }

    fn unknown(&self, first: &str) -> Error {
        let word = excerpt(first);
        if first.is_empty() || first == "ok" || !first.starts_with(char::is_alphabetic) {
            let error = Error::input(format_args!("no question is waiting for `{word}`"));
            return error
                .with_hint("to record a roll of your own, type it as in `roll d6 = 4`; `help` lists the commands");
        }
        if let (false, Err(several)) = (units_called(first, self.state).is_empty(), unit_named(first, self.state)) {
            return several;
        }
        let error = Error::input(format_args!("there is no command or unit `{word}`"));
        let meant = self.verbs().find(|verb| OTHER_WORDS.contains(&(first, verb)));
        match meant
            .or_else(|| text::near_miss(first, self.verbs().chain(UNRESERVED_ORDERS.iter().map(|order| order.verb))))
        {
            Some(verb) => error.with_hint(format_args!("did you mean `{verb}`?")),
            None => error.with_hint(format_args!("`help` lists what can be done now; `unit {word}` would add a unit")),
        }
    }
}

fn is_exact_answer(question: &Question, word: &str) -> bool {
    let is_option = |word: &str| question.options.iter().any(|option| option.eq_ignore_ascii_case(word));
    let short = (word == "y" && is_option("yes")) || (word == "n" && (is_option("no") || question.many));
    let whole_list = question.many && (["none", "no", "all"].contains(&word) || word.contains(','));
    !word.starts_with(char::is_alphabetic) || word == "ok" || is_option(word) || short || whole_list
}

fn ambiguous<'a>(word: &str, found: impl IntoIterator<Item = &'a &'a str>) -> Error {
    Error::input(format_args!("`{}` could be {}", excerpt(word), text::list(found, "or")))
        .with_hint("type another letter or two")
}
