//! Figures that may have been recorded in the wrong place, because the sentence did not say whose or what they are.

use super::Scene;
use crate::english::choices::{Doubt, Step};
use crate::english::statement::{Fact, Number};
use crate::lexicon::{Class, VerbKind};
use crate::state::UnitKind;
use crate::text::Id;

impl Scene<'_> {
    pub(super) fn misplaced_figure(&self) -> Option<String> {
        self.players_figure()
            .or_else(|| self.hurt_attacker())
            .or_else(|| self.passed_over_pronoun())
            .or_else(|| self.named_figure())
            .or_else(|| self.air_claim())
    }

    /// "German morale 3" is a figure of the side's, but not its score.
    fn named_figure(&self) -> Option<String> {
        let words = self.words;
        let is_of_score = |class| {
            matches!(
                class,
                Class::Points | Class::VictoryPoints | Class::Score | Class::Total | Class::Army | Class::Victory
            )
        };
        let is_measure = |at: &usize| {
            let is_noun = words.is_unknown(*at) || words.has(*at, Class::is_noun) || words.word(*at) == "morale";
            let is_last = words.tokens.get(at + 2).is_none_or(|next| next.is_mark() && !next.glued || next.text == ",");
            is_noun
                && is_last
                && words.number(at + 1).is_some()
                && !words.has(*at, is_of_score)
                && words.verbs(*at).is_none()
        };
        let is_new =
            |side: &Id, points: Number| points != Number::To(self.state.scores.get(side).copied().unwrap_or(0));
        self.own_facts().find(|fact| matches!(fact, Fact::Score { side, points, .. } if is_new(side, *points)))?;
        let at = words.names().filter(|(_, name)| name.side.is_some()).map(|(_, name)| name.end).find(is_measure)?;
        Some(format!("Is \"{}\" the score?", words.typed(at..at + 2)))
    }

    /// After an attack on aircraft, "1 flamer" is more likely a loss than a weapon.
    fn air_claim(&self) -> Option<String> {
        let (words, deed) = (self.words, self.current_deed().filter(|deed| deed.changes.is_empty())?);
        let is_flying =
            |id: &Id| self.state.unit(id).and_then(|unit| self.state.kind_of(unit)) == Some(UnitKind::Aircraft);
        let at = words
            .len()
            .checked_sub(2)
            .filter(|at| words.number(*at).is_some() && deed.targets.iter().any(is_flying))?;
        (words.word(at + 1).starts_with("flamer")).then(|| format!("Is \"{}\" a loss?", words.typed(at..at + 2)))
    }

    fn changed(&self) -> impl Iterator<Item = &Id> {
        self.own_changes().filter(|change| change.has_figure()).map(|change| &change.unit)
    }

    /// The "+2" of "I pick up two shards, +2" is not for the unit of the line before.
    fn players_figure(&self) -> Option<String> {
        let words = self.words;
        let is_of_player = self.sentence == 0 && ["i", "we"].contains(&words.word(0));
        let names_unit = words.names().any(|(_, name)| name.side.is_none());
        let sign = (0..words.len()).find(|at| words.is_mark(*at, '+') && at + 2 == words.len())?;
        let unit = self.changed().next().filter(|_| is_of_player && !names_unit)?;
        Some(format!("Is \"{}\" for {}, or the score?", words.typed(sign..sign + 2), self.state.name_of(unit)))
    }

    /// In "the ghouls jump Elric, 5 damage", the harm is not theirs, whoever Elric is.
    fn hurt_attacker(&self) -> Option<String> {
        let words = self.words;
        let is_own_loss = |at: usize| {
            words.verbs(at).is_some_and(|(_, senses)| {
                senses.iter().any(|(verb, _)| matches!(verb.kind, VerbKind::Lose | VerbKind::Take))
            })
        };
        self.own_facts().filter(|_| !(0..words.len()).any(is_own_loss)).find_map(|fact| {
            let Fact::Deed(deed) = fact else { return None };
            let hurt =
                deed.changes.iter().find(|own| own.toll != Default::default() && deed.actors.contains(&own.unit));
            let actor = &hurt.filter(|_| deed.targets.is_empty())?.unit;
            let is_stranger = |at: usize| {
                words.is_proper(at)
                    && words.is_unknown(at)
                    && deed.remark.split([' ', ',']).next() == Some(words.typed(at..at + 1))
                    && words.is_mark(at + 1, ',')
            };
            let is_foe = |at: usize| {
                let is_reached = (0..at).any(|before| words.word(before) == "into")
                    && !words.has(at - 1, |class| matches!(class, Class::By | Class::From));
                is_reached
                    && words.name(at).is_some_and(|name| {
                        words.is_mark(name.end, ',') && name.units.iter().any(|id| !self.are_friends(id, actor))
                    })
            };
            // A hero has no skeletons to lose.
            let is_other_troops = |at: usize| {
                let is_hero =
                    self.state.unit(actor).and_then(|unit| self.state.kind_of(unit)) == Some(UnitKind::Person);
                let is_troops =
                    matches!(UnitKind::of_word(words.word(at)), Some(UnitKind::Troops | UnitKind::Creature));
                is_hero
                    && is_troops
                    && !self.is_many(actor)
                    && words.number(at - 1).is_some()
                    && words.name(at).is_none()
            };
            let at = (1..words.len()).find(|at| is_stranger(*at) || is_foe(*at) || is_other_troops(*at))?;
            Some(format!("Who is hurt, {} or \"{}\"?", self.state.name_of(actor), words.typed(at..at + 1)))
        })
    }

    /// "knocked 3 off her" is about somebody in this line or the one before.
    fn passed_over_pronoun(&self) -> Option<String> {
        let (words, recent) = (self.words, self.recent);
        let is_object =
            |at: &usize| words.word(at - 1) == "off" && ["her", "him", "them", "it"].contains(&words.word(*at));
        let at = (1..words.len()).find(is_object).filter(|_| self.sentence == 0)?;
        let is_in_view = |id: &Id| {
            [&recent.actors, &recent.targets, &recent.afflicted].iter().any(|party| party.contains(id))
                || words.names().any(|(_, name)| name.units.contains(id))
        };
        self.changed().any(|id| !is_in_view(id)).then(|| format!("Who is meant by \"{}\"?", words.typed(at..at + 1)))
    }

    /// "fell back, leaving six on the slope" may count the dead, a rearguard, or all that are left.
    pub(super) fn refuse_those_left_behind(&self) -> Step {
        let words = self.words;
        let figure = (1..words.len()).find(|at| words.number(*at).is_some());
        let Some(figure) = figure.filter(|at| words.word(at - 1) == "leaving") else { return Ok(()) };
        let is_of_state = |at: usize| {
            words.is(at, Class::Dead).is_some() || ["standing", "remaining", "alive", "feet"].contains(&words.word(at))
        };
        let is_placed = (figure + 1..figure + 5).any(|at| ["on", "upon", "behind"].contains(&words.word(at)));
        if is_placed && !(figure..words.len()).any(is_of_state) {
            let count = words.typed(figure..figure + 1);
            return Err(Doubt(format!(
                "Are the {count} lost, or all that are left? Say \"loses {count}\" or \"{count} left\"."
            )));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::play::testing::TestGame;

    #[test]
    fn a_figure_that_may_be_another_s_is_asked_about() {
        for line in [
            "ghouls jump Elric, 5 dmg and paralysed",
            "I pick up 2 more shards, +2",
            "German FM 3",
            "no sorry that was three dead",
            "Mira burning hands, 4 skeletons gone",
        ] {
            let mut game = TestGame::new("freeform", "");
            let forces = ["Heroes: Mira the wizard (8 hp), Guards (10 men)", "Germans: Ghouls (6 men)"];
            for earlier in forces.into_iter().chain(["player heroes me", "turn 1", "the Guards lose 4"]) {
                game.session.enter(earlier).unwrap();
            }
            assert!(game.session.enter(line).is_err(), "{line}");
        }
    }
}
