//! How a report opens: who fought, what for, and a hint of what is coming.

use super::{Writer, players_paragraph};
use crate::event::Topic;
use crate::report::chronicle::Aside;
use crate::report::claim::Statement;
use crate::report::prose::{self, Who};
use crate::report::story::{Draft, Narrator};
use crate::report::{Block, english, marks};
use crate::rules::Side;
use crate::text::{self, Id};

impl<'a> Writer<'a> {
    pub(super) fn opening(&mut self, branch: &str) -> Vec<Block> {
        let (tree, head) = (self.session.journal().tree(), self.chronicle.head);
        let real = tree.branch(branch).and_then(|own| own.whatif_of);
        let mut draft = Draft::default();
        if real.is_some_and(|real| tree.fork_of(real, head) != head) {
            let own = Statement::new("this is a what-if: it parts from the game that was really played.", []);
            self.tell(&mut draft, "@supposed", &Vec::new(), Some(own));
        }
        let intro = self.chronicle.end.briefing(Topic::Intro, None).map(|text| players_paragraph(text, None));
        let mut blocks: Vec<Block> = draft.finish().into_iter().chain(intro).collect();
        let gist = Narrator::gist(self.plot, &mut self.voice, 0..self.plot.weights.len()).map(|(gist, _)| gist);
        let extras = Vec::from_iter(gist.map(|gist| ("gist", gist.into())));
        self.voice.new_paragraph();
        self.tell(&mut draft, "@stakes", &extras, self.stakes());
        self.briefing().iter().for_each(|remark| draft.weave(&remark.text));
        self.tell(&mut draft, "@hint", &extras, self.hint());
        blocks.extend(draft.finish());
        blocks
    }

    /// The notes from before play, if they are all short: they say what the game was about.
    pub(super) fn briefing(&self) -> &'a [Aside] {
        let notes = self.asides(0, self.first_of_play());
        let is_brief = notes.iter().all(Aside::is_remark) && !self.chronicle.is_refereed && !self.request.is_short();
        if is_brief { notes } else { &[] }
    }

    /// Whether "my Hussars took on Dan's Orks" says all that is known of who played.
    pub(super) fn is_told_by_owners(&self) -> bool {
        let (chronicle, state) = (self.chronicle, &self.chronicle.end);
        let is_owned = |side: &Id| Who::new(chronicle, side).with_owner().is_some();
        let has_aims = state.sides.iter().any(|side| state.briefing(Topic::Objective, Some(&side.id)).is_some());
        let is_fielded = |side: &Side| state.units.iter().any(|unit| unit.is_on(&side.id));
        state.sides.len() == 2
            && state.sides.iter().all(is_fielded)
            && !has_aims
            && !chronicle.is_refereed
            && state.sides.iter().any(|side| is_owned(&side.id))
            && state.players.iter().all(|(side, _)| is_owned(side))
    }

    fn stakes(&self) -> Option<Statement> {
        let (chronicle, state) = (self.chronicle, &self.chronicle.end);
        let who = |side| Who::new(chronicle, side);
        let aims: Vec<_> = state
            .sides
            .iter()
            .filter_map(|side| Some((who(&side.id), state.briefing(Topic::Objective, Some(&side.id))?)))
            .collect();
        let aim = |(sides, aim): (String, &str)| {
            let aim = english::uncapitalised(aim.trim_end_matches(['.', '!']));
            match aim.strip_prefix("to ").or(Some(&*aim).filter(|aim| english::is_order(aim))) {
                Some(task) => format!("{sides} had to {}.", marks::verbatim(task)),
                None => format!("the objective for {sides}: {}.", marks::verbatim(&aim)),
            }
        };
        let shared = aims.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let each =
                if alike.len() > 1 && english::is_order(&english::uncapitalised(alike[0].1)) { " each" } else { "" };
            (text::list(alike.iter().map(|(side, _)| side), "and") + each, alike[0].1)
        });
        let aims: Vec<String> = shared.map(aim).collect();
        let fielded: Vec<Who> = state
            .sides
            .iter()
            .filter(|side| state.units.iter().any(|unit| unit.is_on(&side.id)))
            .map(|side| who(&side.id))
            .collect();
        let length = Some(chronicle.length_in_words()).filter(|_| state.turn > 1 && self.is_finished());
        let over = length.as_ref().map(|length| format!(", over {}", length.text)).unwrap_or_default();
        let meeting = match fielded[..] {
            _ if aims.len() == fielded.len() || chronicle.is_refereed && !aims.is_empty() => None,
            [a, b] if self.is_told_by_owners() => {
                let [a, b] = if chronicle.owner_of(b.id).is_some_and(|owner| owner == "my") { [b, a] } else { [a, b] };
                let [a, b] = [a, b].map(Who::owned);
                Some(format!("{a} took on {b}{}.", over.trim_start_matches(',')))
            }
            [a, b] => {
                Some(format!("{a} {} {b}{}.", ["met", "faced"][state.units.len() % 2], over.trim_start_matches(',')))
            }
            [_, _, ..] => Some(format!("this was a game between {}{over}.", text::list(&fielded, "and"))),
            _ => None,
        };
        let claims = length.filter(|_| meeting.is_some()).map(|length| length.claims).unwrap_or_default();
        let text = meeting.into_iter().chain(aims).collect::<Vec<_>>().join(" ");
        (!text.is_empty()).then(|| Statement::new(text, claims))
    }

    /// A reason to read on. It does not give the result away.
    fn hint(&self) -> Option<Statement> {
        let (chronicle, plan) = (self.chronicle, &self.plot.plan);
        if chronicle.moments.is_empty() {
            let laid = if chronicle.end.units.is_empty() { "" } else { "the table is laid, but " };
            return Some(Statement::new(format!("{laid}play has not begun."), []));
        }
        if !self.is_finished() {
            return Some(Statement::new("the game is still undecided.", []));
        }
        prose::foreshadowing(chronicle, plan)
    }
}
