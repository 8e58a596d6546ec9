//! Holds a statement's words to its claims: it may give no number and name no unit that they do not.

use super::History;
use crate::event::Event;
use crate::journal::Number;
use crate::report::claim::{Claim, Statement};
use crate::text::Id;

const SPELT: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen";
/// Verbs that the sentences of the seeded games have in the present.
const PRESENTS: [&str; 9] = ["runs", "fires", "shoots", "pins", "charges", "deals", "fails", "destroys", "takes"];

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-').map(str::to_lowercase)
}

/// But for "one", which is seldom a count.
fn numbers(text: &str) -> impl Iterator<Item = i64> {
    let spelt = |word: &str| SPELT.split(' ').position(|own| own == word).map(|place| place as i64 + 2);
    words(text).filter_map(move |word| word.parse().ok().or(spelt(&word))).filter(|number| *number != 1)
}

impl History {
    fn said(&self, entry: Number) -> &str {
        let entry = self.entry(entry);
        let noted =
            entry.events.iter().find_map(|event| if let Event::Noted { text, .. } = event { Some(text) } else { None });
        noted.unwrap_or(&entry.sentence)
    }

    /// A heading is in the present, and has no stop. A sentence is in the past, and has every number that was said.
    pub(super) fn is_retold_in(&self, entry: Number, text: &str) -> bool {
        let (said, is_sentence) = (self.said(entry), text.ends_with(['.', '!']));
        let has_all = numbers(said).all(|number| numbers(text).any(|own| own == number));
        !said.is_empty() && (!is_sentence || has_all && !words(text).any(|word| PRESENTS.contains(&word.as_str())))
    }

    pub(super) fn check_words(&self, Statement { text, claims }: &Statement) {
        // A referee's rules have names and figures of their own.
        let is_bare = claims.iter().all(|claim| {
            matches!(
                claim,
                Claim::InTurn(..) | Claim::Turns(_) | Claim::Led { .. } | Claim::HadLed { .. } | Claim::HeldFrom { .. }
            )
        });
        if is_bare
            || self.end().rules.game != "freeform"
            || claims.iter().any(|claim| matches!(claim, Claim::Phrased(_)))
        {
            return;
        }
        let said: String = claims
            .iter()
            .filter_map(|claim| if let Claim::Said(entry) = claim { Some(self.said(*entry)) } else { None })
            .collect::<Vec<_>>()
            .join(" ");
        let mut figures: Vec<i64> = claims.iter().flat_map(figures_of).chain(numbers(&said)).collect();
        let scores: Vec<i64> = claims
            .iter()
            .filter_map(|claim| if let Claim::Score { score, .. } = claim { Some(*score) } else { None })
            .collect();
        figures.extend(scores.windows(2).map(|pair| pair[0] - pair[1]));
        let tolls = claims.iter().filter(|claim| matches!(claim, Claim::UnitsLost { .. })).map(figures_of);
        figures.extend(tolls.fold([0, 0], |[lost, of], own| [lost + own[0], of + own[1]]));
        assert!(numbers(text).all(|number| figures.contains(&number)), "a number with no claim: {text}\n{claims:?}");
        for unit in self.end().units.iter().filter(|unit| text.to_lowercase().contains(&unit.name.to_lowercase())) {
            let is_claimed =
                claims.iter().any(|claim| units_of(claim).contains(&&unit.id) || self.is_party_to(claim, &unit.id));
            assert!(is_claimed || said.contains(&*unit.name), "{} with no claim: {text}\n{claims:?}", unit.name);
        }
    }

    /// Whether the unit took that ground, made that roll or did that harm.
    fn is_party_to(&self, claim: &Claim, unit: &Id) -> bool {
        let span = match claim {
            Claim::Held { after, .. } => 0..=*after,
            Claim::Tested { during, .. } | Claim::Fell { during, .. } | Claim::Lost { during, .. } => during.clone(),
            _ => return false,
        };
        self.events(&span).any(|(event, _)| match (event, claim) {
            (Event::GroundHeld { by, ground, .. }, Claim::Held { ground: own, .. }) => {
                ground == own && by.contains(unit)
            }
            (Event::Rolled(roll), Claim::Tested { .. }) => roll.actor.as_ref() == Some(unit),
            (Event::Acted(beat), Claim::Tested { .. }) => beat.actors().any(|actor| actor == unit),
            (Event::UnitRemoved { by, .. }, Claim::Fell { .. })
            | (Event::StatChanged { by, .. }, Claim::Lost { .. }) => by.as_ref() == Some(unit),
            _ => false,
        })
    }
}

fn figures_of(claim: &Claim) -> Vec<i64> {
    match *claim {
        Claim::InTurn(_, turn) | Claim::Turns(turn) | Claim::Led { from_turn: turn, .. } => vec![turn.into()],
        Claim::Hits { hits: n, .. }
        | Claim::Dice { dice: n, .. }
        | Claim::Lost { amount: n, .. }
        | Claim::Recovered { amount: n, .. }
        | Claim::Changed { by: n, .. }
        | Claim::Began { strength: n, .. }
        | Claim::Strength { strength: n, .. }
        | Claim::Scored { points: n, .. }
        | Claim::Score { score: n, .. } => vec![n.abs()],
        Claim::HadMissed { times, .. } => vec![times as i64],
        Claim::UnitsLost { lost, of, .. } => vec![lost as i64, of as i64],
        _ => Vec::new(),
    }
}

fn units_of(claim: &Claim) -> Vec<&Id> {
    match claim {
        Claim::Acted { actor, target, .. } => [actor].into_iter().chain(target).collect(),
        Claim::Killed { unit, victim, .. } => vec![unit, victim],
        Claim::Unharmed { unit, .. }
        | Claim::Lost { unit, .. }
        | Claim::Recovered { unit, .. }
        | Claim::Changed { unit, .. }
        | Claim::Tagged { unit, .. }
        | Claim::Fell { unit, .. }
        | Claim::Arrived { unit, .. }
        | Claim::Began { unit, .. }
        | Claim::Strength { unit, .. }
        | Claim::InPlay { unit, .. }
        | Claim::HadMissed { unit, .. } => vec![unit],
        _ => Vec::new(),
    }
}
