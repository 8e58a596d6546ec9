//! Settles which side an opening means, and brings it in if it is new.

use super::naming::{Determiner, side_called};
use super::opening::{ME, Opening, Pronoun};
use crate::english::choices::{Choices, Doubt, Step};
use crate::english::muster::billing;
use crate::english::muster::recruits::{free_id, titled};
use crate::english::statement::Fact;
use crate::english::syntax::Words;
use crate::state::State;
use crate::text::{Id, capitalised};

const UNNAMED_FOE: &str = "Opposition";

/// A side that a list could be for.
#[derive(Clone)]
enum Side {
    Known(Id),
    New(String),
}

pub(super) struct Owner<'a> {
    pub opening: &'a Opening,
    /// The nation that its units are all said to be of: "three German squads".
    pub nation: Option<String>,
    /// The list adds to one before it: "I also had".
    pub is_added: bool,
    pub words: &'a Words<'a>,
    pub state: &'a State,
}

impl Owner<'_> {
    /// The side, and the facts that bring in it and its player.
    pub fn settle(&self, choices: &mut Choices) -> Step<(Id, Vec<Fact>)> {
        let question = || "Whose units are those?".to_owned();
        let side = choices.pick(question, &self.options()).ok_or_else(|| Doubt(question()))?;
        let (side, mut facts) = match side {
            Side::Known(id) => (id, Vec::new()),
            Side::New(name) => {
                let (id, name) = (free_id(&name, self.state), titled(&name));
                (id.clone(), vec![Fact::Side { id, name }])
            }
        };
        // A subject that is not the side's name is its player's.
        let subject = self.opening.bare_subject(self.words).map(|at| self.words.typed(at..at + 1));
        let is_player = |name: &&str| facts.is_empty() || billing::side_of(name, self.state).is_some();
        let subject = subject.filter(|name| is_player(name) && side_called(name, self.state).is_none());
        let player =
            self.opening.player.as_deref().or(subject).filter(|name| self.played_by(name) != Some(side.clone()));
        if let Some(name) = player {
            if self.state.players.get(&side).is_some() && !self.opening.is_played {
                choices.confirm(format!("Who plays {}?", self.state.name_of(&side)));
            }
            let name = if name == ME { name.to_owned() } else { titled(name) };
            facts.push(Fact::Player { side: side.clone(), name });
        }
        Ok((side, facts))
    }

    fn options(&self) -> Vec<Side> {
        let Self { opening, words, state, .. } = *self;
        if let Some(naming) = opening.named_side() {
            let name = naming.side_name(words);
            let is_sure = opening.is_played || naming.is_people(words);
            return match side_called(&name, state).or_else(|| self.played_by(&name)) {
                Some(side) => vec![Side::Known(side)],
                None if is_sure => vec![Side::New(name)],
                None => self.billed(&name).unwrap_or_else(|| self.vacant_or(name)),
            };
        }
        let played =
            opening.player.as_deref().and_then(|name| self.played_by(name).or_else(|| side_called(name, state)));
        if let Some(side) = played {
            return vec![Side::Known(side)];
        }
        if let Some(side) = opening.player.as_deref().and_then(|player| self.billed(player)) {
            return side;
        }
        if let Some(nation) = self.nation.as_ref().filter(|_| opening.pronoun.is_none() && !self.is_added) {
            return side_called(nation, state)
                .map_or_else(|| self.vacant_or(nation.clone()), |id| vec![Side::Known(id)]);
        }
        let latest = self.latest();
        let army = opening.side.as_ref().map_or("force", |side| words.typed(side.army.clone()));
        if let Some(player) = &opening.player {
            let whose = if player == ME { "My".to_owned() } else { format!("{}'s", titled(player)) };
            return match latest.filter(|side| self.is_added && state.players.get(side).is_none()) {
                Some(side) if state.sides.len() == 1 => vec![Side::Known(side)],
                _ => self.vacant_or(format!("{whose} {army}")),
            };
        }
        if let Some(role) = opening.role.filter(|_| opening.pronoun.is_none()) {
            return side_called(role, state)
                .map_or_else(|| self.vacant_or(role.to_owned()), |id| vec![Side::Known(id)]);
        }
        let is_other_player = opening.pronoun == Some(Pronoun::He) && latest == self.played_by(ME);
        if opening.is_opposed || is_other_player {
            return self.foes();
        }
        let Some(latest) = latest else {
            let is_named = (opening.side.as_ref())
                .is_some_and(|side| matches!(side.determiner, Determiner::Definite | Determiner::None));
            return is_named.then(|| Side::New(capitalised(army))).into_iter().collect();
        };
        let empty: Vec<Side> = self.sides().filter(|side| self.is_empty(side)).map(Side::Known).collect();
        match empty.len() {
            1 if self.is_empty(&latest) => empty,
            0 if self.is_added || opening.pronoun == Some(Pronoun::He) => vec![Side::Known(latest)],
            0 => [Side::Known(latest)].into_iter().chain(self.foes()).collect(),
            1 if self.is_added => vec![Side::Known(latest)],
            _ => self.sides().map(Side::Known).collect(),
        }
    }

    /// The side that the title gives to a player.
    fn billed(&self, player: &str) -> Option<Vec<Side>> {
        let name = billing::side_of(player, self.state)?.side;
        Some(vec![side_called(&name, self.state).map_or(Side::New(name), Side::Known)])
    }

    /// A new side of this name, and before it the sides that the words could as well mean.
    fn vacant_or(&self, name: String) -> Vec<Side> {
        let has_player = self.opening.player.is_some() || self.opening.bare_subject(self.words).is_some();
        let opposed = self.opposed().filter(|_| self.opening.is_opposed);
        let is_vacant = |side: &Id| {
            let is_taken = has_player && self.state.players.get(side).is_some();
            !is_taken && Some(side) != opposed.as_ref() && (self.is_empty(side) || self.state.sides.len() > 1)
        };
        self.sides().filter(is_vacant).map(Side::Known).chain([Side::New(name)]).collect()
    }

    fn foes(&self) -> Vec<Side> {
        let opposed = self.opposed();
        let foes: Vec<Side> = self.sides().filter(|side| Some(side) != opposed.as_ref()).map(Side::Known).collect();
        if foes.is_empty() { vec![Side::New(UNNAMED_FOE.to_owned())] } else { foes }
    }

    /// The side that "my opponent" or "against them" is set against.
    fn opposed(&self) -> Option<Id> {
        let is_first_person =
            (0..self.opening.end).any(|at| ["i", "me", "my", "we", "us", "our"].contains(&self.words.word(at)));
        self.played_by(ME).filter(|_| is_first_person).or_else(|| self.latest())
    }

    /// The side that was last spoken of, as far as the table shows it.
    fn latest(&self) -> Option<Id> {
        let newest = self.sides().last();
        let reinforced = self.state.units.last().and_then(|unit| unit.side.clone());
        let is_awaited =
            |side: &Id| self.is_empty(side) && (reinforced.is_none() || !self.opening.is_opposed && !self.is_added);
        newest.clone().filter(is_awaited).or(reinforced).or(newest)
    }

    fn sides(&self) -> impl Iterator<Item = Id> {
        self.state.sides.iter().map(|side| side.id.clone())
    }

    fn is_empty(&self, side: &Id) -> bool {
        !self.state.units.iter().any(|unit| unit.side.as_ref() == Some(side))
    }

    fn played_by(&self, player: &str) -> Option<Id> {
        self.sides().find(|side| self.state.players.get(side).is_some_and(|own| own.eq_ignore_ascii_case(player)))
    }
}
