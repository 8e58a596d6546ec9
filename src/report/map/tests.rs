use resvg::usvg::roxmltree::{Document, Node};

use super::geometry::Rect;
use super::*;
use crate::play::testing::TestGame;

const SKIRMISH: &str = r#"side blue "Blue Force"; side red "Red Force"; map 48x36
    terrain wood "Long Wood" 4,20 16,30; terrain road 24,0 22,18 30,36
    unit rifles "1 Section" side=blue men=8; unit raiders side=red men=6
    place rifles 12,6; place raiders 36,30; turn"#;

fn freeform(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(lines)
}

fn map_of(game: &TestGame) -> Option<Map> {
    Scene::recent(&game.session, game.session.head()).unwrap().map()
}

fn svg_of(game: &TestGame) -> String {
    map_of(game).unwrap().svg("")
}

fn meanings(game: &TestGame) -> Vec<String> {
    map_of(game).unwrap().keys.into_iter().map(|key| key.meaning).collect()
}

fn with<'a>(svg: &'a Document, attribute: &str, value: &str) -> Node<'a, 'a> {
    svg.descendants().find(|node| node.attribute(attribute) == Some(value)).unwrap()
}

fn number(node: Node, attribute: &str) -> f32 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn centre(svg: &Document, unit: &str) -> Xy {
    let moved = with(svg, "data-unit", unit).attribute("transform").unwrap();
    let (x, y) = moved.trim_start_matches("translate(").trim_end_matches(')').split_once(' ').unwrap();
    Xy::new(x.parse().unwrap(), y.parse().unwrap())
}

fn room(svg: &Document, id: &str) -> Rect {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(with(svg, "data-room", id), name));
    Rect::new(x, y, width, height)
}

#[test]
fn no_positions_means_no_map() {
    assert!(map_of(&freeform("unit a men=5; map 48x36; terrain wood 1,1 9,9; turn; a move 6")).is_none());
    assert!(map_of(&freeform("unit a men=5; place a \"somewhere nice\"")).is_none());
}

#[test]
fn a_page_can_turn_a_counter_back_into_its_point() {
    let text = svg_of(&freeform(SKIRMISH));
    let svg = Document::parse(&text).unwrap();
    let [left, bottom, scale] =
        ["data-left", "data-bottom", "data-scale"].map(|name| number(with(&svg, "class", "m-table"), name));
    let at = centre(&svg, "raiders");
    assert_eq!((px((at.x - left) / scale), px((bottom - at.y) / scale)), (36, 30));
}

#[test]
fn the_legend_explains_what_is_drawn_and_nothing_else() {
    let mut game = freeform(SKIRMISH);
    assert_eq!(meanings(&game), ["Blue Force", "Red Force", "Men", "Wood", "Road"]);
    game.play("rifles move to 20,14; rifles fire raiders 3/8 -2; raiders spot rifles");
    assert_eq!(meanings(&game)[3..7], ["Movement", "Fire", "Earlier position", "Losses"]);
    assert!(svg_of(&game).contains(">−2<"));
    assert_eq!(map_of(&game).unwrap().parts.iter().filter(|part| part.contains("m-fire")).count(), 1);
    game.play("rifles assault raiders; remove raiders routed");
    assert!(["Assault", "Out of play"].iter().all(|meaning| meanings(&game).contains(&meaning.to_string())));
}

#[test]
fn a_shot_is_drawn_from_where_the_firer_stood_at_the_time() {
    let before = freeform(SKIRMISH).after("rifles fire raiders");
    let stood = centre(&Document::parse(&svg_of(&before)).unwrap(), "rifles");
    let text = svg_of(&before.after("rifles move to 44,4"));
    let svg = Document::parse(&text).unwrap();
    let line = with(&svg, "class", "m-fire").attribute("d").unwrap();
    let start: Vec<f32> = line.split(['M', 'L', ' ']).filter_map(|number| number.parse().ok()).collect();
    assert!(Xy::new(start[0], start[1]).distance(stood) < 12.0, "{line}");
}

#[test]
fn squares_are_lettered_across_and_numbered_away_from_the_player() {
    let text = svg_of(&freeform("unit a; unit b; unit c; place a A1; place b c1; place c C4"));
    let svg = Document::parse(&text).unwrap();
    let [a, b, c] = ["a", "b", "c"].map(|unit| centre(&svg, unit));
    assert_eq!((a.y, b.x), (b.y, c.x));
    assert!(((b.x - a.x) / 2.0 - (b.y - c.y) / 3.0).abs() < 1.0 && a.x < b.x);
}

#[test]
fn hexes_stand_in_columns_with_every_other_one_lower() {
    for (map, drop) in [("", 0.5), ("map hexes 60x40", 0.5), ("map hexes 12x14 odd", -0.5)] {
        let text =
            svg_of(&freeform(&format!("{map}; unit a; unit b; unit c; place a 0512; place b 0513; place c hex 0612")));
        let svg = Document::parse(&text).unwrap();
        let [a, b, c] = ["a", "b", "c"].map(|unit| centre(&svg, unit));
        assert!(a.x == b.x && a.y < b.y && a.x < c.x, "{map}");
        assert!((c.y - a.y - drop * (b.y - a.y)).abs() < 1.5 && (a.distance(c) - a.distance(b)).abs() < 1.5, "{map}");
        assert!(text.contains(">0512<") && !text.contains(">3020<"), "{map}");
    }
}

#[test]
fn terrain_lies_in_its_hexes_and_is_named_once() {
    let game = freeform("terrain wood \"Hag Wood\" 0202 0203; terrain road 0101 0305; unit a; place a Hag Wood");
    assert_eq!(meanings(&game), ["Wood", "Road"]);
    let text = svg_of(&game);
    assert_eq!((text.matches(">Hag Wood<").count(), text.matches("data-unit").count()), (1, 1));
}

#[test]
fn a_unit_can_stand_at_named_terrain_and_those_elsewhere_are_listed() {
    let game = freeform(SKIRMISH).after("place rifles \"long wood\"; place raiders \"the ford\"");
    assert_eq!(map_of(&game).unwrap().remark, "Not on the map: Raiders (at the ford).");
}

#[test]
fn units_stand_in_their_rooms_with_or_without_corners() {
    for (hall, kitchen) in [("0,0 10,8", "10,0 24,8"), ("", "")] {
        let text = svg_of(&freeform(&format!(
            "room hall {hall}; room kitchen doors=hall {kitchen}; room attic floor=1 doors=hall
             unit a; unit b; unit c; place a kitchen; place b kitchen; place c attic"
        )));
        let svg = Document::parse(&text).unwrap();
        for (unit, place) in [("a", "kitchen"), ("b", "kitchen"), ("c", "attic")] {
            assert!(room(&svg, place).encloses(Rect::around(centre(&svg, unit), Xy::new(24.0, 24.0))), "{unit}");
        }
        assert!(room(&svg, "attic").bottom < room(&svg, "hall").top);
        assert!(text.contains(">Door<") && text.contains(">Way up or down<"));
    }
}

#[test]
fn a_move_between_floors_is_told_from_one_through_a_door() {
    let mut game =
        freeform("room hall; room shop doors=hall; room attic floor=1 doors=hall; unit a; place a shop; turn");
    game.play("a move to hall");
    assert!(meanings(&game).contains(&"Movement".to_owned()) && !svg_of(&game).contains("m-move m-climb"));
    game.play("a move to attic");
    assert!(meanings(&game).contains(&"Change of floor".to_owned()));
}

#[test]
fn a_patrol_without_positions_gets_its_bands() {
    let mut game = TestGame::new("patrol", "");
    assert!(svg_of(&game).contains("data-unit=\"patrol\""));
    game.play("move 3 3; card 4d");
    let text = svg_of(&game);
    assert_eq!(text.matches("data-slot").count(), 24);
    let order = ["Spades", "Clubs", "Diamonds", "4♦", "Hearts"].map(|word| text.find(&format!(">{word}<")).unwrap());
    assert!(order.is_sorted() && !text.contains("data-unit"));
}

/// The box of each line of lettering, as resvg lays them out.
fn inked(group: &resvg::usvg::Group, boxes: &mut Vec<(String, Rect)>) {
    for node in group.children() {
        match node {
            resvg::usvg::Node::Group(group) => inked(group, boxes),
            resvg::usvg::Node::Text(text) => {
                let ink = text.flattened().bounding_box().unwrap().transform(text.abs_transform()).unwrap();
                let words = text.chunks().iter().map(|chunk| chunk.text()).collect();
                boxes.push((words, Rect::new(ink.x(), ink.y(), ink.width(), ink.height())));
            }
            _ => {}
        }
    }
}

#[test]
fn no_lettering_collides_in_a_crowd() {
    let mut game = freeform(SKIRMISH);
    for index in 0..18 {
        let (side, x, y) = (["blue", "red"][index % 2], 20 + index % 5, 16 + index % 3);
        game.play(&format!("unit u{index} \"Platoon {index}\" side={side} men=9; place u{index} {x},{y}"));
    }
    let mut boxes = Vec::new();
    inked(png::parse(&svg_of(&game)).unwrap().root(), &mut boxes);
    assert_eq!(boxes.iter().filter(|(words, _)| words.starts_with("Platoon")).count(), 18);
    for (index, (words, rect)) in boxes.iter().enumerate() {
        let clash = boxes[..index].iter().find(|(_, other)| other.overlaps(*rect));
        assert!(clash.is_none(), "{words} lies on {clash:?}");
    }
}

#[test]
fn names_stay_text() {
    let text = svg_of(&freeform("unit a \"<b>&'{{x}}\"; terrain wood \"</text>\" 1,1 9,9; place a 3,3"));
    let svg = Document::parse(&text).unwrap();
    assert!(["<b>&'{{x}}", "</text>"].iter().all(|name| svg.descendants().any(|node| node.text() == Some(name))));
}

#[test]
fn tables_of_any_shape_make_a_picture() {
    for lines in [
        "map 100000x0.01; place a 5,0",
        "map 0.01x100000; place a 0,5",
        "place a -100000,-100000; terrain hill 100000,100000 0,0",
        "place a 5,5; map 1x1; terrain road 1,1; terrain wood; terrain wall 1,1 1,1",
        "map 100000x100000; place a Z40",
        "room x 0,0 0,0; room y 0,0 0.01,100000 floor=99 doors=x; place a y",
    ] {
        let svg = map_of(&freeform("unit a men=123456").after(lines)).unwrap().svg("A title");
        let height = png::parse(&svg).unwrap().size().height();
        assert!((80.0..1200.0).contains(&height) && !svg.contains("NaN"), "{lines}: {height}");
    }
}

#[test]
fn a_png_shows_the_side_s_colour_where_its_unit_stands() {
    let map = map_of(&freeform(SKIRMISH)).unwrap();
    let at = centre(&Document::parse(&map.svg("")).unwrap(), "rifles") - Xy::new(9.0, 9.0);
    let picture = image::load_from_memory(&map.raster("", None).unwrap().png().unwrap()).unwrap().to_rgb8();
    assert_eq!(picture.get_pixel(at.x as u32 * 2, at.y as u32 * 2).0, [0x1d, 0x4f, 0x91]);
}

#[test]
fn a_side_that_is_named_for_a_colour_is_drawn_in_it() {
    let (blue, red, green, grey) = (0, 1, 2, 6);
    for (sides, colours) in [
        ("side a Red; side b Blue", vec![red, blue]),
        ("side a French; side b \"Blue Force\"; side c Prussians", vec![red, blue, green]),
        ("side a Redcoats; side b Rebels", vec![red, blue]),
        ("side a Grey; side b \"The Blues\"", vec![grey, blue]),
        ("side a \"Red Army\"; side b \"Red Guards\"; side c Fred", vec![red, blue, green]),
    ] {
        let game = freeform(sides);
        let colour = |side: &crate::rules::Side| Livery::of(game.state(), &side.id).unwrap().colour;
        assert_eq!(game.state().sides.iter().map(colour).collect::<Vec<_>>(), colours, "{sides}");
    }
    let text = svg_of(&freeform("side red; side blue; unit a side=blue; place a 3,3"));
    assert_eq!(with(&Document::parse(&text).unwrap(), "data-unit", "a").attribute("class"), Some("m-side0"));
}

#[test]
fn a_name_is_nearest_to_its_own_counter_or_has_a_line_to_it() {
    for seed in 1..12 {
        let mut game = freeform("map 48x36");
        for index in 0..12 {
            let (x, y) = (12 + (index * index * seed + index * 7) % 23, 10 + (index * seed * 5 + index / 2) % 13);
            game.play(&format!("unit u{index} \"Platoon {index}\" men=9; place u{index} {x},{y}"));
        }
        let (map, mut boxes) = (map_of(&game).unwrap(), Vec::new());
        let text = map.svg("");
        let svg = Document::parse(&text).unwrap();
        inked(png::parse(&text).unwrap().root(), &mut boxes);
        for index in 0..12 {
            let name = format!("Platoon {index}");
            let ink = boxes.iter().find(|(words, _)| *words == name).unwrap().1;
            let away = |other: &usize| {
                let counter = Rect::around(centre(&svg, &format!("u{other}")), Xy::new(29.0, 29.0));
                let edge = ink.nearest_to(counter.centre());
                px(counter.nearest_to(edge).distance(edge))
            };
            let has_line =
                map.parts.iter().any(|part| part.contains("m-leader") && part.contains(&format!(">{name}<")));
            assert!(has_line || (0..12).min_by_key(away) == Some(index), "{name}, seed {seed}");
        }
    }
}
