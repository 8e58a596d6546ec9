//! What did not happen: the journal's other branches, each from where it parts from this one.

use minijinja::Value;

use super::{Extras, Writer, paragraph};
use crate::error::Result;
use crate::event::Event;
use crate::journal::{Branch, Number};
use crate::report::chronicle::Chronicle;
use crate::report::story::{Narrator, Plot};
use crate::report::{Episode, english, marks, view};

const MOST_WHATIFS: usize = 5;
/// How many weighty moments of each are told.
const BUDGET: usize = 6;

impl Writer<'_> {
    pub(super) fn whatifs(&mut self, own: &str) -> Result<Vec<Episode>> {
        let (tree, head) = (self.session.journal().tree(), self.chronicle.head);
        // In the report of a what-if, the other branch is what did happen.
        if tree.branch(own).is_some_and(|branch| branch.whatif_of.is_some()) {
            return Ok(Vec::new());
        }
        let mut branches: Vec<&Branch> = tree.branches().iter().filter(|branch| branch.name != own).collect();
        branches.sort_by_key(|branch| (branch.whatif_of.is_none(), std::cmp::Reverse(branch.head)));
        let forks = branches.into_iter().take(4 * MOST_WHATIFS).map(|branch| (tree.fork_of(branch.head, head), branch));
        let mut forks: Vec<_> =
            forks.filter(|(fork, branch)| *fork != branch.head && *fork != head).take(MOST_WHATIFS).collect();
        forks.sort_by_key(|(fork, _)| *fork);
        forks.into_iter().filter_map(|(fork, branch)| self.whatif(fork, branch).transpose()).collect()
    }

    fn whatif(&mut self, fork: Number, branch: &Branch) -> Result<Option<Episode>> {
        let other = Chronicle::read(self.session, branch.head, branch.head, self.chronicle.vocabulary.clone())?;
        let plot = Plot::new(other, self.voice.book);
        let other = plot.chronicle();
        let first = other.passages.partition_point(|passage| *passage.entries.end() <= fork);
        let Some(opening) = other.passages.get(first) else { return Ok(None) };
        let mut picked = vec![false; other.passages.len()];
        plot.pick(first + 1..picked.len(), BUDGET, &mut picked);
        let told: Vec<usize> = (first..picked.len()).filter(|passage| *passage == first || picked[*passage]).collect();

        let mut extras = self.premise(fork, branch.head, &plot)?;
        let moment =
            opening.moments.clone().find(|index| other.moments[*index].entry > fork).unwrap_or(opening.moments.end - 1);
        let turn = other.moments[moment].turn;
        let name = marks::verbatim(&english::words(&branch.name));
        extras.extend([
            ("real", self.plot.game.view()),
            ("moment", plot.game.part([moment]).view()),
            ("branch", name.into()),
        ]);
        let view = plot.game.view_with(extras.into_iter().map(|(name, value)| (name.into(), value)).collect());
        let heading =
            self.voice.slot("@whatif_heading", &view, &other.cast).unwrap_or_else(|| self.label(&branch.name));
        let entries = *opening.entries.start()..=branch.head;

        self.voice.new_paragraph();
        let mut blocks = Vec::from_iter(paragraph(vec![self.voice.slot("@whatif", &view, &other.cast)], None));
        blocks.extend(Narrator::new(&plot, &mut self.voice, first..picked.len()).tell_briefly(
            &told,
            moment.saturating_sub(1),
            usize::MAX,
        ));
        self.voice.new_paragraph();
        blocks.extend(paragraph(vec![self.voice.slot("@whatif_result", &view, &other.cast)], None));
        Ok(Some(Episode { heading, when: self.turns(turn, turn), entries, highlighted: false, blocks }))
    }

    /// The roll, card or choice that differs, as `instead` of `actual`.
    fn premise(&self, fork: Number, other_head: Number, other: &Plot) -> Result<Extras> {
        let journal = self.session.journal();
        let answer_after = |head: Number| -> Result<Option<Event>> {
            let Some(n) = journal.tree().back_from(head).take_while(|n| *n > fork).last() else { return Ok(None) };
            let entry = journal.entry(n)?;
            Ok(entry.answers.and(entry.events.into_iter().next()))
        };
        let words = |text: &str| Value::from(marks::verbatim(text));
        let (what, actor, actual, instead) = match (answer_after(self.chronicle.head)?, answer_after(other_head)?) {
            (Some(Event::Rolled(real)), Some(Event::Rolled(own)))
                if real.total != own.total || real.outcome != own.outcome =>
            {
                ("roll", own.actor.clone(), view::roll(self.chronicle, &real), view::roll(self.chronicle, &own))
            }
            (Some(Event::CardTurned(real)), Some(Event::CardTurned(own))) if real.name != own.name => {
                ("card", own.actor.clone(), words(&real.name), words(&own.name))
            }
            (Some(Event::Chose(real)), Some(Event::Chose(own))) if real.answer != own.answer => {
                let [actual, instead] = [&real, &own].map(|choice| words(&english::words(&choice.answer.to_string())));
                ("choice", own.actor.clone(), actual, instead)
            }
            _ => return Ok(vec![("differs", "play".into())]),
        };
        let whose = actor.map(|actor| other.game.party(&actor));
        Ok(vec![("differs", what.into()), ("whose", whose.into()), ("actual", actual), ("instead", instead)])
    }
}
