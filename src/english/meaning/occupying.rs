//! A unit that takes or enters terrain on the map stands there afterwards.

use super::Scene;
use crate::english::statement::{Deed, Fact};
use crate::english::syntax::parts_of;
use crate::lexicon::{VerbKind, lexicon};
use crate::rules::{Place, Shape, Terrain};
use crate::state::State;

/// Each says that the unit went there, as "hold" and "control" do not.
const TAKING: [&str; 13] = [
    "enter",
    "take",
    "retake",
    "re take",
    "take back",
    "seize",
    "grab",
    "secure",
    "capture",
    "recapture",
    "occupy",
    "reoccupy",
    "storm",
];

const ENTERING: [&str; 4] = ["into ", "onto ", "on to ", "up to "];

impl Scene<'_> {
    pub(super) fn move_to_ground_taken(&mut self) {
        let own = self.account.statements.iter_mut().filter(|own| own.sentences.start == self.sentence);
        for statement in own {
            if let Fact::Deed(deed) = &mut statement.fact
                && let Some(terrain) = taken(deed, self.state)
            {
                deed.place = Some(terrain.called().to_string());
                if entered(deed).is_some() {
                    deed.remark.clear();
                }
            }
        }
    }
}

/// What a move goes into.
fn entered(deed: &Deed) -> Option<&str> {
    let is_move = lexicon().verbs(&deed.verb).any(|(verb, _)| verb.kind == VerbKind::Move);
    ENTERING.iter().find_map(|way| deed.remark.strip_prefix(way)).filter(|_| is_move)
}

/// The one piece of terrain that a deed takes or enters, if its units are on the map and not there yet.
fn taken<'a>(deed: &Deed, state: &'a State) -> Option<&'a Terrain> {
    let ground = entered(deed).or(TAKING.contains(&deed.verb.as_str()).then_some(deed.remark.as_str()))?;
    let words =
        Some(parts_of(ground)).filter(|words| deed.targets.is_empty() && deed.place.is_none() && !words.is_empty())?;
    let mut named = state.board.terrain.iter().filter(|terrain| {
        let own = parts_of(&format!("{} {}", terrain.name, terrain.kind));
        words.iter().all(|word| own.contains(word))
    });
    let (Some(terrain), None) = (named.next(), named.next()) else { return None };
    let is_elsewhere = |place: &Place| match place {
        Place::Named(name) => !terrain.is_called(name),
        Place::At(point) => !terrain.contains(*point),
    };
    let must_move =
        deed.actors.iter().all(|id| state.unit(id).and_then(|unit| unit.place.as_ref()).is_some_and(is_elsewhere));
    // A road or a hedge is no one place, and a game with rooms has no other places.
    (must_move && terrain.shape != Shape::Line && state.board.rooms.is_empty()).then_some(terrain)
}

#[cfg(test)]
mod tests {
    use crate::play::testing::TestGame;

    #[test]
    fn taking_terrain_moves_only_a_unit_that_is_on_the_map() {
        let table = r#"side blue; unit able side=blue men=8; unit baker side=blue men=8
            terrain building "Santa Rosa Farm" 30,20; terrain road 0,5 40,5; place able 5,9; turn"#;
        for (line, unit, place) in [
            ("Able takes the farm", "able", Some("Santa Rosa Farm")),
            ("Able storms the farm", "able", Some("Santa Rosa Farm")),
            ("Able moves into the farm", "able", Some("Santa Rosa Farm")),
            ("Able fires into the farm", "able", Some("5,9")),
            ("Able holds the farm", "able", Some("5,9")),
            ("Able fails to take the farm", "able", Some("5,9")),
            ("Able takes the road", "able", Some("5,9")),
            ("Baker takes the farm", "baker", None),
        ] {
            let game = TestGame::new("freeform", "").after(table).after(line);
            assert_eq!(game.unit(unit).place.as_ref().map(ToString::to_string).as_deref(), place, "{line}");
        }
    }
}
