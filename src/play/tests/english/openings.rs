//! Sentences that begin with a command's word, and the plainness of what is asked about them.

use super::*;

#[test]
fn a_side_may_begin_as_a_command_does() {
    for side in ["High Elves", "Res Publica", "Auto Union", "High Seas Fleet", "Force Z"] {
        let game = TestGame::new("freeform", "").after(&format!("{side}: Spearmen (20 men)"));
        assert_eq!(game.state().name_of(game.unit("spearmen").side.as_deref().unwrap()), side);
    }
}

#[test]
fn a_sentence_is_read_or_asked_about_in_plain_words_and_sets_nothing_up() {
    for line in [
        "Roll for morale, passed",
        "roll for morale, passed",
        "Place the Sherman behind the barn",
        "place the sherman behind the barn",
        "Place smoke on the bridge",
        "Set up the Sherman on the hill",
        "Unit routs",
        "Side armour hit on the Sherman",
        "Terrain is heavy",
        "Room cleared",
        "Deck gun fires",
        "Dice hate me",
        "Heading for the bridge",
        "Highlight of the night",
        "Auto cannon fires at Able",
        "Abandon the Sherman",
        "Red wins",
        "Roll a six",
        "Charge",
    ] {
        let mut game = farm("");
        let earlier = game.events().len();
        match game.session.enter(line) {
            Ok(_) => assert_eq!(entries(&game).pop().unwrap().sentence, line),
            Err(doubt) => {
                let labels: Vec<&str> = doubt.readings().iter().map(|reading| reading.label()).collect();
                assert!(!labels.is_empty(), "{line}: {doubt}");
                assert!(!format!("{} {labels:?}", doubt.message()).contains(['`', '=']), "{line}: {doubt}");
            }
        }
        assert!(
            !game.events()[earlier..].iter().any(|event| matches!(event, Event::UnitAdded(_) | Event::SideAdded(_)))
        );
    }
}

#[test]
fn a_command_with_a_capital_is_still_the_command() {
    let game = farm("Unit scouts side=british; Side partisans Free French; Roll 2d6 = 3 4; Rename Able to Alpha");
    assert_eq!(["scouts", "partisans", "able"].map(|id| game.state().name_of(id)), ["Scouts", "Free French", "Alpha"]);
    assert!(farm("").refuse("Remove Shrmaan").readings().is_empty());
}

#[test]
fn a_word_is_taught_only_as_one_that_is_known() {
    farm("").refuse("word zap = nonsense");
    assert_eq!(men(&farm("word jerry = grenadiers; word zap = kill; Able zaps two jerry"), ["gren"]), [8]);
}

#[test]
fn a_reading_of_new_units_is_labelled_in_words() {
    let doubt = TestGame::new("freeform", "").refuse("Blue: 3 Trolls");
    assert_eq!(doubt.readings()[0].label(), "New side: Blue. New unit: Trolls (Blue), 3 men.");
}
