//! What did not happen: the journal's other branches, each from where it leaves the game.

mod departure;
mod premise;

use minijinja::Value;

use super::{Writer, paragraph};
use crate::error::Result;
use crate::journal::Branch;
use crate::report::chronicle::{Chronicle, ENDED, Moment, Origin, Role};
use crate::report::story::{Narrator, Plot};
use crate::report::{Block, Episode, english, marks};
use crate::text::{self, Id};
use departure::{Departure, Orders, Start};
use premise::Premise;

const MOST_WHATIFS: usize = 5;
/// How many weighty moments of each are told.
const BUDGET: usize = 6;

/// Another branch, read.
struct WhatIf<'a> {
    branch: &'a Branch,
    departure: &'a Departure,
    plot: &'a Plot,
    /// Its first moment.
    moment: usize,
    /// The turn in which the change was made.
    turn: u32,
    /// Its result was not played for, but copied from the real game.
    is_result_copied: bool,
}

impl Writer<'_> {
    pub(super) fn whatifs(&mut self, own: &str) -> Result<Vec<Episode>> {
        let (tree, head) = (self.session.journal().tree(), self.chronicle.head);
        // In the report of a what-if, the other branch is what did happen.
        if tree.branch(own).is_some_and(|branch| branch.whatif_of.is_some()) {
            return Ok(Vec::new());
        }
        let mut branches: Vec<&Branch> = tree.branches().iter().filter(|branch| branch.name != own).collect();
        branches.retain(|branch| !branch.label.dropped);
        branches.sort_by_key(|branch| (branch.whatif_of.is_none(), std::cmp::Reverse(branch.head)));
        let mut departures = Vec::new();
        for branch in branches.into_iter().take(4 * MOST_WHATIFS) {
            if departures.len() < MOST_WHATIFS && tree.fork_of(branch.head, head) != head {
                departures.extend(Departure::of(branch, self.session, own, head)?.map(|own| (branch, own)));
            }
        }
        departures.sort_by_key(|(_, departure)| tree.depth(departure.base));
        let mut episodes = Vec::new();
        for (branch, departure) in &departures {
            episodes.extend(self.whatif(branch, departure, &episodes)?);
        }
        Ok(episodes)
    }

    pub(super) fn whatifs_warning(&mut self) -> Option<Block> {
        let words = "None of what follows happened. It is the same game, tried another way.";
        self.voice.new_paragraph();
        paragraph(
            vec![self.phrased_or("@whatifs", &self.plot.game.view(), &self.chronicle.cast, Some(words.into()))],
            None,
        )
    }

    fn whatif(&mut self, branch: &Branch, departure: &Departure, earlier: &[Episode]) -> Result<Option<Episode>> {
        let other = Chronicle::read(self.session, branch.head, branch.head, self.chronicle.vocabulary.clone())?;
        let plot = Plot::new(other, self.voice.book);
        let other = plot.chronicle();
        let first = other.passages.partition_point(|passage| *passage.entries.end() <= departure.base);
        let Some(opening) = other.passages.get(first) else { return Ok(None) };
        let is_new = |index: &usize| other.moments[*index].entry > departure.base;
        let moment = opening.moments.clone().find(is_new).unwrap_or(opening.moments.end - 1);
        if departure.copies.contains(&other.moments[moment].entry) {
            return Ok(None);
        }
        let ending = other.moments.iter().rfind(|moment| moment.is(ENDED));
        let is_result_copied = ending.is_some_and(|ending| departure.copies.contains(&ending.entry));
        let turn_before = self.session.state_at(departure.base)?.turn;
        // Where the real game went on with a turn that the branch ends, that turn is the one that differs.
        let turn = departure.actual.iter().chain([&departure.instead]).map(|entry| entry.turn(turn_before)).min();
        let turn = turn.unwrap_or(turn_before);
        let whatif = WhatIf { branch, departure, plot: &plot, moment, turn, is_result_copied };
        let premise = Premise::of(departure);
        let view = self.view_of(&whatif, &premise);

        let whose =
            premise.actor().filter(|_| other.end.units.len() > 1).map(|actor| plot.game.party(actor).to_string());
        let (briefly, fully) = premise.in_words(other, whose).map(<(_, _)>::from).unzip();
        let heading = self.voice.slot("@whatif_heading", &view, &other.cast);
        let heading = heading.unwrap_or_else(|| self.whatif_heading(&whatif, briefly, earlier));
        self.voice.new_paragraph();
        let supposition = self.supposition(&whatif, fully);
        let mut sentences = vec![self.phrased_or("@whatif", &view, &other.cast, Some(supposition))];
        sentences.push(caveat(departure.start).map(String::from));
        let mut blocks = Vec::from_iter(paragraph(sentences, None));

        let is_own = |passage: &usize| !departure.copies.contains(other.passages[*passage].entries.start());
        let mut picked = vec![false; other.passages.len()];
        plot.pick((first + 1..picked.len()).filter(is_own), BUDGET, &mut picked);
        let told: Vec<usize> = (first..picked.len()).filter(|passage| *passage == first || picked[*passage]).collect();
        // A roll is told with the deed that it was for.
        let from = moment.saturating_sub(1).max(opening.moments.start);
        blocks.extend(Narrator::new(&plot, &mut self.voice, first..picked.len()).tell_briefly(&told, from, usize::MAX));

        self.voice.new_paragraph();
        let outcome = self.outcome(&whatif);
        blocks.extend(paragraph(vec![self.phrased_or("@whatif_result", &view, &other.cast, Some(outcome))], None));
        let entries = *opening.entries.start()..=branch.head;
        Ok(Some(Episode { heading, when: self.turns(turn, turn), entries, highlighted: false, blocks }))
    }

    fn view_of(&self, whatif: &WhatIf, premise: &Premise) -> Value {
        let game = &whatif.plot.game;
        let mut extras = vec![
            ("real", self.plot.game.view()),
            ("moment", game.part([whatif.moment]).view()),
            ("branch", marks::verbatim(&english::words(&whatif.branch.name)).into()),
            ("whose", premise.actor().map(|actor| game.party(actor)).into()),
        ];
        extras.extend(premise.variables(self.chronicle));
        if whatif.is_result_copied {
            extras.extend(["finished", "winner", "loser", "verdict"].map(|name| (name, Value::UNDEFINED)));
        }
        game.view_with(extras.into_iter().map(|(name, value)| (Id::new(name), value)).collect())
    }

    /// What is supposed, where it is more than one roll, card or choice.
    fn other_play(&self, whatif: &WhatIf) -> String {
        let other = whatif.plot.chronicle();
        let (moment, actual) = (&other.moments[whatif.moment], whatif.departure.actual.as_ref().map(|entry| entry.n));
        let name = |role: &Option<Role>| other.cast.place_of(&role.as_ref()?.id).map(marks::name);
        let deed =
            |moment: &Moment| (moment.what.clone(), moment.roles().map(|role| role.id.clone()).collect::<Vec<_>>());
        let is_attack = ["fire", "strike", "melee"].contains(&moment.kind.as_str());
        let real =
            self.chronicle.moments.iter().find(|real| Some(real.entry) == actual && real.origin == Origin::Acted);
        let of_deed = real.and_then(|real| match (name(&real.actor)?, name(&real.target)) {
            (actor, Some(target)) if is_attack && deed(real) == deed(moment) => {
                Some(format!("{} attack on {target} had gone differently", marks::possessive(&actor)))
            }
            (actor, _) => Some(format!("{actor} had acted differently")),
        });
        let turn = || self.turn_in_words(whatif.turn).unwrap_or("things".to_owned());
        of_deed.unwrap_or_else(|| format!("{} had gone differently", turn()))
    }

    /// A name that the player gave the branch leads its heading.
    fn whatif_heading(&self, whatif: &WhatIf, supposed: Option<String>, earlier: &[Episode]) -> String {
        let (name, supposed) = (&whatif.branch.name, supposed.unwrap_or_else(|| self.other_play(whatif)));
        let is_named =
            !(name.starts_with("whatif") || name.starts_with(crate::journal::MAIN) || name.contains("-copy"));
        let given = Some(whatif.branch.label.title.clone()).filter(|title| !title.is_empty());
        let title = given.or_else(|| is_named.then(|| english::words(name)));
        let title = title.map(|title| format!("{}: ", marks::verbatim(&title))).unwrap_or_default();
        let heading = self.voice.label(&format!("{title}what if {supposed}?"), &whatif.plot.chronicle().cast);
        match earlier.iter().filter(|episode| episode.heading.starts_with(&heading)).count() {
            0 => heading,
            tries => format!("{heading} A {} try", english::ordinal(tries as i64 + 1)),
        }
    }

    fn supposition(&mut self, whatif: &WhatIf, supposed: Option<String>) -> String {
        if let Some(clause) = supposed {
            let when = self.turn_in_words(whatif.turn).map(|turn| format!(" in {turn}")).unwrap_or_default();
            return format!("Suppose that{when} {clause}.");
        }
        let moments = whatif.departure.actual.as_ref().map(|entry| self.moments_of_entry(entry.n));
        match Narrator::gist(self.plot, &mut self.voice, moments.unwrap_or_default()) {
            Some((gist, _)) => {
                // The branch has a cast of its own, so these names are put in now.
                let really = self.voice.label(&format!("In the real game, {gist}."), &self.chronicle.cast);
                format!("{} Suppose that it had not gone that way.", marks::verbatim(&really))
            }
            None => format!("Suppose that {}.", self.other_play(whatif)),
        }
    }

    /// One playing shows how it could have ended, and not how it would have.
    fn outcome(&self, whatif: &WhatIf) -> String {
        let end = &whatif.plot.chronicle().end;
        let Some(result) = end.result.as_ref().filter(|_| !whatif.is_result_copied) else {
            return "It was not played out from there, so there is no knowing how the game would have ended."
                .to_owned();
        };
        let how = match whatif.departure.orders {
            Orders::Replayed if whatif.branch.fresh_luck => "Replayed once, with the same orders and fresh dice",
            Orders::Replayed => "Replayed once, with the same orders as far as they would go",
            Orders::Autoplayed => "Played out once, with wardiary giving orders",
            Orders::ByHand => "Played out from there",
        };
        let winners = text::list(result.winners().map(|side| whatif.plot.game.party(side)), "and");
        let real = self.chronicle.end.result.as_ref();
        let came_to = match (result.winner.is_some(), real.map(|real| real.winners().eq(result.winners()))) {
            (true, Some(true)) => format!("still went to {winners}"),
            (true, Some(false)) => format!("went to {winners} instead"),
            (true, None) => format!("went to {winners}"),
            (false, Some(true)) => "was still a draw".to_owned(),
            (false, _) => "was a draw".to_owned(),
        };
        format!("{how}, the game {came_to}.")
    }
}

fn caveat(start: Start) -> Option<&'static str> {
    match start {
        Start::TheGame => None,
        Start::OlderRecord => {
            Some("This was tried before some earlier play was corrected, and goes by the old record.")
        }
        Start::AnotherBranch => Some("This goes on from another such try, and not from the real game."),
    }
}
