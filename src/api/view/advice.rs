//! What to do next and why, and what a line would do.

use schemars::JsonSchema;
use serde::Serialize;

use crate::diary::Moment;
use crate::referee::{Advice, Command, Game, Wording, answer_in_words, read_command, said_in_words, sentence_in_words};

#[derive(Serialize, JsonSchema)]
pub(super) struct AdviceView {
    now: String,
    why: String,
    /// Whole commands, each a single tap.
    rows: Vec<RowView>,
    /// What autoplay would do. The state holds nothing that is still to be drawn or rolled, so it gives nothing away.
    suggestion: Option<OrderView>,
}

#[derive(Serialize, JsonSchema)]
struct RowView {
    /// It follows a key's label: "3" and "inches toward home".
    label: String,
    keys: Vec<OrderView>,
}

#[derive(Serialize, JsonSchema)]
struct OrderView {
    line: String,
    label: String,
    /// The warning to give first, if it ends the game or may.
    ends: Option<String>,
}

/// What a line would do.
#[derive(Serialize, JsonSchema)]
pub(crate) struct LineView {
    /// Null if it is neither a command of the game's own nor an answer.
    words: Option<String>,
    /// The rule that forbids it.
    refusal: Option<String>,
    /// The warning to give first, if it ends the game or may.
    ends: Option<String>,
}

/// A refereed game at one moment, and what it has to say there.
pub(super) struct Teacher<'a> {
    pub game: &'a dyn Game,
    pub wording: Wording<'a>,
    moment: &'a Moment,
    advice: Advice,
}

impl<'a> Teacher<'a> {
    /// None unless the game can be given a command.
    pub fn at(moment: &'a Moment) -> Option<Self> {
        let (game, state) = (&**moment.position.game().ok()?, moment.state());
        let is_free = moment.is_refereed() && state.pending.is_none();
        is_free.then(|| Self { game, wording: Wording::of(Some(game), state), moment, advice: game.advice(state) })
    }

    pub fn label(&self, verb: &str) -> String {
        self.advice.labels.get(verb).cloned().unwrap_or_else(|| self.wording.label(verb))
    }

    /// The game's own warning, and the result if that is already certain.
    pub fn ending(&self, verb: &str, line: &str) -> Option<String> {
        let written = self.wording.guide.commands.get(verb).and_then(|own| own.ends.as_ref());
        let warning = self.advice.endings.get(verb).cloned().or_else(|| self.wording.written(written));
        let parts: Vec<_> = warning.into_iter().chain(self.moment.ending_by(line)).collect();
        (!parts.is_empty()).then(|| said_in_words(&parts.join(" "), self.wording.state))
    }

    fn words(&self, command: &Command) -> Option<String> {
        let is_bare = command.to_string() == command.verb;
        self.wording.command(command).map(|words| if is_bare { self.label(&command.verb) } else { words })
    }

    fn order(&self, label: String, command: &Command) -> OrderView {
        let line = command.to_string();
        OrderView { label, ends: self.ending(&command.verb, &line), line }
    }

    pub fn advice(&self) -> Option<AdviceView> {
        let (Advice { now, why, rows, suggestion, .. }, state) = (&self.advice, self.wording.state);
        if now.is_empty() {
            return None;
        }
        let rows = rows.iter().map(|row| RowView {
            label: said_in_words(&row.label, state),
            keys: row.keys.iter().map(|(label, command)| self.order(label.clone(), command)).collect(),
        });
        let suggested =
            suggestion.clone().or_else(|| state.result.is_none().then(|| self.game.policy(state)).flatten());
        Some(AdviceView {
            now: said_in_words(now, state),
            why: said_in_words(why, state),
            rows: rows.collect(),
            suggestion: suggested.and_then(|command| Some(self.order(self.words(&command)?, &command))),
        })
    }
}

impl LineView {
    pub fn all(lines: &[String], moment: &Moment) -> Vec<Self> {
        let (state, teacher) = (moment.state(), Teacher::at(moment));
        let describe = |line: &String| {
            let order = teacher.as_ref().and_then(|teacher| Some((teacher, read_command(line, teacher.game, state)?)));
            let answer =
                || Some(answer_in_words(&state.pending.as_ref()?.key, line, &**moment.position.game().ok()?, state));
            Self {
                words: order.as_ref().and_then(|(teacher, command)| teacher.words(command)).or_else(answer),
                refusal: moment.rule_against(line).map(|rule| sentence_in_words(&rule, state)),
                ends: order.and_then(|(teacher, command)| teacher.ending(&command.verb, line)),
            }
        };
        lines.iter().map(describe).collect()
    }
}
