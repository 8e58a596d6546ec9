//! What the games' phrases rely on: chains of reactions, lists of names, and saying a thing a second time.

use super::*;

/// The Stuart's first move, as the author of STURM played it.
const AMBUSH: &str = "next = 8 4; move stuart 3 = h1,h2 none fire lynx 18 no; 64; fire; no 88; fire 27; retire none";

fn battle_in(game: &TestGame, phrases: &str) -> String {
    prose(blocks_of(&quick().phrases(phrases).document(&game.session).unwrap(), Part::Battle)).join(" ")
}

fn duel(lines: &str) -> TestGame {
    let forces = "unit a Cromwell side=british; unit b Tiger side=germans; unit c Puma side=germans; next = 1 1";
    TestGame::new("sturm", "scenario=own").after(forces).after(lines)
}

#[test]
fn a_chain_is_told_in_its_order_from_the_move_to_the_retreat() {
    let story = battle(&TestGame::new("sturm", "").after(AMBUSH));
    assert_has(&story, " fifteen inches");
    assert_has(
        &story,
        "a Lynx, hidden until then at the farmhouse, opened fire and missed. The Stuart fired back and missed too; \
        the Lynx fired again, and this time scored a hit; and the Stuart fell back.",
    );
}

#[test]
fn of_two_chains_only_the_longer_is_told_whole() {
    let short = "fire a c 10 = 99 fire no 99 none";
    let long = "next = 1 1; fire b a 10 = 99 fire no 99 fire 99 fire 99 fire 99 fire 99 none";
    let story = battle(&duel(short).after(long));
    let (_, set_piece) = story.split_once("Tiger fired on the Cromwell at ten inches").unwrap();
    assert_eq!(set_piece.matches("missed").count(), 6, "{story}");
    assert_has(set_piece, "an exchange of six shots, only the first of them ordered.");
}

#[test]
fn a_players_own_words_for_a_shot_take_a_chain_apart() {
    let own = "[[line]]\non = 'fire'\nsay = '{{ actor }} went bang at {{ target }}, for {{ hits|of(\"hit\") }}.'";
    let story = battle_in(&TestGame::new("sturm", "").after(AMBUSH), own);
    assert_eq!((story.matches("went bang").count(), story.matches("fired").count()), (3, 0), "{story}");
}

#[test]
fn a_list_gives_every_name_in_full_or_none() {
    let forces = "unit grab \"Lieutenant Grab\" side=british men=5; unit harsh \"Lieutenant Harsh\" side=british men=5";
    let own = "[[beat]]\non = 'wave'\nweight = 5\n[[line]]\non = 'wave'\ngather = 'side'\nsay = '{{ actors }} waved.'\n\
        [[line]]\non = 'fire'\nsay = '{{ actor }} fired.'\n[report]\nregroup = false";
    let story = battle_in(&skirmish(forces).after("turn; harsh fire gren -2; grab wave; harsh wave"), own);
    assert_has(&story, "Lieutenant Grab and Lieutenant Harsh waved.");
}

#[test]
fn what_happens_twice_is_told_twice_where_a_game_is_told_in_its_order() {
    let own = "[report]\nregroup = false\n[[line]]\non = 'fire'\nsay = '{{ actor }} fired.'";
    let story = battle_in(&skirmish("turn; rifles fire gren -2; rifles fire stug -1; rifles fire gren -3"), own);
    assert_has(&story, "1 Section fired. It fired. Then 1 Section fired.");
}

#[test]
fn nothing_is_gathered_across_turns_that_are_set_apart() {
    let own = "[report]\nregroup = false\napart = ['turn']\n[[beat]]\non = 'wave'\nweight = 1\n\
        [[line]]\non = 'wave'\ngather = 'side'\nsay = '{{ gathered }} waved in turn {{ turn }}.'";
    let story = battle_in(&skirmish("turn; rifles wave; bren wave; turn; bren wave; rifles wave"), own).to_lowercase();
    assert!(story.contains("two waved in turn one") && story.contains("two waved in turn two"), "{story}");
}

#[test]
fn a_quoted_exclamation_does_not_end_its_sentence() {
    let own = "[[line]]\non = 'fire'\nsay = '{{ actor }} cried “Now!” and fired.'";
    assert_has(&battle_in(&skirmish("turn; rifles fire gren -2"), own), "“Now!” and fired.");
}

#[test]
fn a_term_is_true_where_it_comes_to_some_words_and_hides_no_variable() {
    let own = "[report]\nregroup = false\n[terms]\nheavily = '{% if target.lost > 1 %} heavily{% endif %}'\nturn = 'no'\n\
        [[line]]\non = 'fire'\nwhen = 'heavily'\nsay = '{{ target }} suffered{{heavily}} in turn {{turn}}.'\n\
        [[line]]\non = 'fire'\nsay = '{{ target }} was {% if heavily %}mauled{% else %}grazed{% endif %}.'";
    let game = skirmish("turn; rifles fire gren -2; rifles fire stug -1");
    assert_eq!(battle_in(&game, own), "The grenadiers suffered heavily in turn one. The StuG was grazed.");
    assert_eq!(quick().phrases(own).document(&game.session).unwrap().warnings, [""; 0]);
}
