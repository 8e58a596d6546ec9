use super::*;

/// The inputs that are listed under each turn.
fn listed(game: &TestGame) -> Vec<(u32, String)> {
    let input = |n: &u32| game.session.journal().entry(*n).unwrap().input;
    let turns = game.session.turns(game.session.head()).unwrap();
    turns.iter().map(|turn| (turn.number, turn.entries.iter().map(input).collect::<Vec<_>>().join("; "))).collect()
}

#[test]
fn a_command_that_begins_a_turn_is_listed_under_it() {
    let expected = [(0, "new"), (1, "move 3; card diamonds-1; 9d; 7"), (2, "move 2")];
    assert_eq!(listed(&patrol("move 3; card 9d = 7; move 2")), expected.map(|(turn, inputs)| (turn, inputs.into())));
}

#[test]
fn the_roll_that_closes_a_turn_is_listed_under_that_turn() {
    let mut game = TestGame::seeded("squads", "", "1944", crate::event::Roller::Auto);
    game.play("auto");
    let (session, mut closing_rolls) = (&game.session, 0);
    for turn in session.turns(session.head()).unwrap() {
        for entry in turn.entries.iter().map(|n| session.journal().entry(*n).unwrap()) {
            if entry.answers.is_some() && entry.turn_begun().is_some() {
                assert_eq!(turn.number, session.state_at(entry.parent.unwrap()).unwrap().turn);
                closing_rolls += 1;
            }
        }
    }
    assert!(closing_rolls > 0);
}
