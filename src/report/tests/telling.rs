use super::*;
use crate::report::Figure;
use crate::rules::import::{Hints, read_table};

#[test]
fn a_break_is_told_with_its_cause() {
    let game = skirmish("turn; gren fire rifles -3; roll 2d6 by rifles for morale need 7- = 6 5; tag rifles +broken");
    let phrases = "[[line]]\non = 'roll'\nwhen = 'roll.failed'\n\
        say = 'having lost {{ actor.down|share(actor.start) }} of {{ actor.its }} strength, {{ actor }} {{ actor.became }}.'";
    let text = quick().phrases(phrases).text(&game.session).unwrap();
    assert_has(&text, "Having lost a third of its strength, 1 Section broke.");
}

#[test]
fn a_shot_a_damage_roll_and_a_removal_are_one_event() {
    let mut game = skirmish("turn");
    let chart = read_table(b"d6,Damage\n1-3,Stunned\n4-6,Wrecked", &Hints::default()).unwrap().chart;
    crate::play::add_chart(&mut game.session, &"damage".into(), chart, "damage.csv").unwrap();
    let game = game.after("bren fire stug 1/1; table damage = 5; stug knocked out; end british");
    let story = battle(&game);
    assert_eq!(story.matches('.').count(), 1, "{story}");
    assert!(story.contains("Bren team") && story.contains("knocked"), "{story}");
    assert_has(&markdown(&game), "Knocked out (Bren team, turn 1)");
}

#[test]
fn a_phrase_sees_who_had_hurt_a_unit_and_how_its_side_then_stood() {
    let game = skirmish("turn; rifles fire gren -2; turn; bren fire gren -1; turn; bren fire stug -3; turn")
        .after("rifles assault gren -6; end british");
    let phrases = "[[line]]\non = 'assault'\nsay = 'Softened by {{ target.assailants }}, in {{ target.blows.gathered }} goes.'\n\
        [[line]]\non = 'fire'\nsay = '{{ turn|ordinal }} turn: {{ target.side.standing|length }} standing.'";
    let text = quick().phrases(phrases).text(&game.session).unwrap();
    assert_has(&text, "Softened by 1 Section and the Bren team, in two goes.");
    assert_has(&text, "First turn: two standing.");
    assert_has(&text, "Third turn: one standing.");
}

#[test]
fn a_dragged_counter_is_told_by_where_it_is_headed() {
    let told = |to: &str| {
        let table = "map 48,48; terrain wood 10,30 20,40; terrain hill 40,0 44,4; terrain hill 40,8 44,12";
        battle(&skirmish(&format!("{table}; place rifles 15,2; turn; rifles move to {to}; gren fire rifles -1")))
    };
    assert_has(&told("15,12"), "moved towards the wood");
    assert_has(&told("15,35"), "moved to the wood");
    // Neither of two nameless hills is "the hill", and this way passes the wood by.
    assert!(!told("30,2").contains("towards"));
}

#[test]
fn going_to_the_ground_that_is_taken_is_not_told_as_well() {
    for verb in ["take", "storm"] {
        let table = "map 48,48; terrain building \"Ash Farm\" 10,30 20,40; place gren 15,2; turn";
        let deed = format!("gren {verb} \"the farm\" to \"Ash Farm\"; held \"Ash Farm\" germans by gren");
        let story = battle(&skirmish(&format!("{table}; {deed}")));
        assert!(story.to_lowercase().contains("farm") && !story.contains("to Ash Farm"), "{story}");
    }
}

#[test]
fn ground_that_is_held_together_is_told_together() {
    let story = battle(&skirmish("turn; held farm british; held bridge british"));
    assert!(story.contains("the farm and the bridge"), "{story}");
}

#[test]
fn a_unit_is_placed_by_the_landmark_that_it_is_in_or_near() {
    let game = skirmish("map 48,48; terrain wood \"Hag Wood\" 10,10 20,20; turn")
        .after("rifles move to 15,15; turn; rifles move to 24,15; turn; rifles move to 27,15");
    let phrases = "[[beat]]\non = 'move'\nweight = 3\n[[line]]\non = 'move'\n\
        say = \"{{ actor.distance_to.wood|figure }} off, {{ actor.near or 'nowhere' }}.\"";
    let text = quick().phrases(phrases).text(&game.session).unwrap();
    for expected in ["0 off, in Hag Wood.", "4 off, near Hag Wood.", "7 off, nowhere."] {
        assert_has(&text, expected);
    }
}

#[test]
fn an_objective_is_an_order_only_if_it_reads_as_one() {
    let orders = skirmish("objective british Take the bridge; objective germans To stall; turn");
    assert_has(&markdown(&orders), "The British had to take the bridge. The Germans had to stall.");
    assert_has(
        &markdown(&skirmish("objective british The bridge; turn")),
        "The objective for the British: the bridge.",
    );
}

#[test]
fn no_sentence_is_lost_for_want_of_a_fresh_way_to_give_the_turn() {
    let names = ["Archers", "Knights", "Lancers", "Pikemen", "Slingers"];
    let mut game = skirmish("");
    names.iter().for_each(|name| _ = game.play(&format!("unit {} {name} side=germans men=6", name.to_lowercase())));
    names.iter().for_each(|name| _ = game.play(&format!("turn; rifles fire {} -6", name.to_lowercase())));
    let only_in = "[[line]]\non = '@lead'\nsay = 'in turn {{ turn }},'";
    let document = quick().short().phrases(only_in).document(&game.session).unwrap();
    let story = prose(blocks_of(&document, Part::Battle)).join(" ").to_lowercase();
    names.iter().for_each(|name| assert_has(&story, &name.to_lowercase()));
}

#[test]
fn a_remark_runs_on_if_it_can_and_is_never_bracketed() {
    assert_has(&battle(&skirmish("turn; rifles advance through the wheat")), "1 Section advanced through the wheat.");
    assert_has(&markdown(&skirmish("turn; rifles advance \"a bold stroke\"")), "1 Section advanced. *A bold stroke.*");
}

#[test]
fn again_is_said_only_of_what_was_done_before() {
    let storms = "next = 1 0; allot rifles 3; move rifles hall; storm rifles parlour = 1 1; storm rifles parlour = 6 1";
    for seed in 0..8 {
        let game = TestGame::seeded("rattenkrieg", "", &seed.to_string(), crate::event::Roller::Table).after(storms);
        let story = battle(&game).to_lowercase();
        assert!(story.contains("kitchen") && !story.contains("once again") && !story.contains("once more"), "{story}");
    }
}

#[test]
fn many_misses_take_one_sentence() {
    let game = skirmish("").after(&"turn; rifles fire gren 0/9; gren fire rifles 0/9;".repeat(5)).after("end draw");
    assert_eq!(battle(&game).matches('.').count(), 1, "{}", battle(&game));
}

#[test]
fn a_long_game_has_few_headings() {
    let game = skirmish("set rifles men 90; set gren men 90")
        .after(&"turn; rifles fire gren -2; gren fire rifles -1;".repeat(30));
    let episodes = quick().outline(&game.session).unwrap();
    assert_eq!(episodes.len(), 24);
    assert!(episodes.windows(2).all(|pair| pair[0].entries.end() + 1 == *pair[1].entries.start()));
    assert_eq!(*episodes.last().unwrap().entries.end(), game.session.head());
}

#[test]
fn games_with_little_or_nothing_in_them_still_read() {
    assert_has(&markdown(&TestGame::new("freeform", "").after("note Next week.")), "*Next week.* Play has not begun.");
    assert_has(&markdown(&skirmish("")), "The table is laid, but play has not begun.");
    let unfinished = markdown(&skirmish("turn; rifles fire gren -2"));
    assert_has(&unfinished, "## How things stand");
    assert_has(&markdown(&skirmish("turn; turn; turn; end draw")), "After three turns, it ended in a draw.");
}

#[test]
fn an_earlier_point_knows_nothing_of_later_play_but_keeps_later_notes_about_it() {
    let game =
        skirmish("turn; rifles fire gren -2; turn; rifles fire gren -7; note Late.; end british; note @turn:1 Early.");
    let text = quick().at("turn:1").text(&game.session).unwrap();
    assert_has(&text, "*Early.*");
    assert!(!text.contains("Late.") && !text.contains("Destroyed"), "{text}");
}

#[test]
fn memos_and_undone_lines_are_never_published() {
    let text =
        markdown(&skirmish("turn; memo Secret plan; rifles fire stug -3; undo; note Oops; undo; rifles fire gren -1"));
    assert!(!["Secret", "Oops", "Destroyed"].iter().any(|word| text.contains(word)), "{text}");
}

#[test]
fn a_later_event_for_a_photo_replaces_the_earlier() {
    use crate::event::{Anchor, Event, Record};
    let mut game = skirmish("turn; rifles fire gren -2; turn; gren fire rifles -4");
    for (caption, about) in [("First thoughts", None), ("The hedge", Some(Anchor::Turn(0)))] {
        let events =
            vec![Event::PhotoAdded { file: "a.jpg".into(), caption: caption.into(), about, marks: Vec::new() }];
        game.session
            .write(|session| {
                let mut draft = session.draft(session.head())?;
                draft.extend([Record { events, ..Record::default() }]);
                Ok((draft.batch, ()))
            })
            .unwrap();
    }
    let document = document(&game);
    let photo = Block::Figure { figure: Figure::Photo("a.jpg".into(), Vec::new()), caption: "The hedge".into() };
    assert_eq!(document.figures().filter(|figure| matches!(figure, Figure::Photo(..))).count(), 1);
    assert!(blocks_of(&document, Part::Forces).any(|block| *block == photo));
}

#[test]
fn the_bill_counts_losses_and_recoveries_but_not_the_set_up() {
    let text =
        markdown(&skirmish("set rifles men 10; turn; gren fire rifles -4; rifles +1; bren fire stug -3; end british"));
    let row = |name: &str| {
        let line = text.lines().rfind(|line| line.starts_with(&format!("| {name}"))).unwrap();
        line.split('|').map(str::trim).filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
    };
    assert_eq!(row("1 Section"), ["1 Section", "10", "4", "1", "7", "In action"]);
    assert_eq!(row("StuG"), ["StuG", "3", "3", "0", "Destroyed (Bren team, turn 1)"]);
}

#[test]
fn units_with_one_name_are_told_apart() {
    let game = skirmish("rename bren Grenadiers; turn; bren fire gren -2");
    assert_has(&battle(&game).to_lowercase(), "the british grenadiers");
    assert_has(&battle(&game).to_lowercase(), "the german grenadiers");
}

#[test]
fn a_whatif_is_marked_as_one_in_both_reports() {
    let mut game = TestGame::new("patrol", "").after("move 3; card 9d = 9; home");
    game.what_if(&crate::play::WhatIf::new("last detection", "1").name("seen"));
    let text = markdown(&game);
    assert_has(&text, "## What might have been\n\nNone of what follows happened.");
    assert_has(&text, "had come to 1, and not 9.");
    assert_has(&quick().at("seen").text(&game.session).unwrap(), "This is a what-if");
}

#[test]
fn simulation_finds_the_roll_that_lost_a_patrol() {
    let game = TestGame::new("patrol", "fire=ask").after("move 3; card 9d = 9; card kd = 1 6 1 1 2");
    assert_eq!(game.winner(), Some("germans"));
    let document = Report::new().document(&game.session).unwrap();
    assert_has(&prose(blocks_of(&document, Part::Result)).join(" "), "The night turned");
    assert!(document.blocks().any(|block| matches!(block, Block::Chances(chances) if chances.len() > 1)));
}

#[test]
fn a_short_report_is_a_few_paragraphs_and_the_bill() {
    let game =
        TestGame::new("freeform", "").after(&include_str!("../../../tests/scripts/freeform.txt").replace('#', "memo"));
    let short = quick().short().document(&game.session).unwrap();
    assert!((3..=5).contains(&prose(short.blocks()).len()));
    assert_eq!(blocks_of(&short, Part::Bill).count(), 2);
}

#[test]
fn a_wording_that_would_run_for_ever_is_passed_over() {
    let endless = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}Never.";
    let own = format!("[[line]]\non = 'zap'\nsay = ['{endless}']");
    let text = quick().phrases(&own).text(&skirmish("turn; rifles zap gren -2").session).unwrap();
    assert!(!text.contains("Never.") && text.contains("the grenadiers"), "{text}");
}

#[test]
fn phrases_lie_in_layers_and_bad_ones_are_named() {
    let game = skirmish("turn; rifles zap gren -2");
    let own = "[labels]\nbattle = 'Das Gefecht'\n[[line]]\non = 'zap'\nsay = ['{{ nothing }} at all.', '{{ actor }} went zap.']";
    let text = quick().phrases(own).text(&game.session).unwrap();
    assert_has(&text, "## Das Gefecht");
    assert_has(&text, "1 Section went zap.");
    let plain = battle(&game);
    assert!(plain.contains("two men") && !plain.contains("went zap"), "{plain}");
    let error = quick().phrases("[[line]]\non = 'zap'\nsay = '{{ actor'").text(&game.session).unwrap_err();
    assert_has(&error.to_string(), "in `{{ actor`");
}
