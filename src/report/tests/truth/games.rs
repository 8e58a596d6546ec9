//! Freeform games logged at random, with every kind of unit, points, ground, and two or three sides.

use crate::dice::Stream;
use crate::event::Roller;
use crate::play::testing::TestGame;
use crate::rules::Unit;

const SIDES: [&str; 3] = ["british", "raiders", "rome"];
/// No name is part of another, so that a sentence can be searched for each.
const UNITS: [[(&str, &str); 6]; 3] = [
    [
        ("Rifles", "men=8"),
        ("Baker Section", "men=10"),
        ("Sergeant Hale", "men=1"),
        ("Sherman", "hp=3"),
        ("HMS Hector", "hp=9"),
        ("Militia", "figures=12"),
    ],
    [
        ("Orcs", "models=12"),
        ("Troll", "wounds=8"),
        ("Edda", "hp=10"),
        ("Tiger", "hp=4"),
        ("Wolves", "morale=7"),
        ("MG team", "men=3"),
    ],
    [
        ("Hastati", "men=16"),
        ("Velites", "men=6"),
        ("Ballista", "hp=2"),
        ("Consul Varro", "hp=5"),
        ("Equites", "men=6"),
        ("Slingers", "men=4"),
    ],
];
const GROUND: [&str; 2] = ["bridge", "hill"];

pub(in crate::report::tests) fn in_shorthand(seed: u32) -> TestGame {
    played(seed, |actor, target, loss, choice| {
        let (actor, target, side) = (&actor.id, &target.id, actor.side.as_ref().unwrap());
        match choice {
            0 | 1 => format!("{actor} advance"),
            2 => format!("{actor} move to \"the mill\""),
            3 | 4 => format!("{actor} fire {target} 0/6"),
            5 => format!("{actor} fire {target} pins+{loss} +pinned"),
            6 => format!("{actor} assault {target} -{loss} {actor} -1"),
            7 => format!("{actor} fire {target} -1; roll 2d6 by {target} for morale need 7-"),
            8 => format!("{actor} taunt! {target}; {actor} rally +1"),
            9 => format!("remove {target} routed"),
            10 => format!("held {} by {actor}", GROUND[loss as usize % 2]),
            11 if !seed.is_multiple_of(3) => format!("score {side} +{loss}"),
            12 => format!("{actor} torpedo! {target} 0/4"),
            13 => {
                format!("{actor} fire {target} 1/5; {target} fire {actor} 2/4; {actor} fire {target} {loss}/6 -{loss}")
            }
            _ => format!("{actor} fire {target} {loss}/5 -{loss}"),
        }
    })
}

pub(super) fn in_sentences(seed: u32) -> TestGame {
    played(seed, |actor, target, loss, choice| {
        let (side, actor, target) = (actor.side.as_ref().unwrap(), &actor.name, &target.name);
        let s = if actor.ends_with('s') { "" } else { "s" };
        match choice {
            0 | 1 => format!("{actor} run{s} into the orchard"),
            2..=4 => format!("{actor} fire{s} at {target}, miss"),
            5 => format!("{actor} shoot{s} at {target} and pin{s} them"),
            6 | 7 => format!("{actor} charge{s} {target} and deal{s} {loss} damage"),
            8 => format!("{actor} fail{s} a morale test"),
            9 => format!("{actor} destroy{s} {target}"),
            10 => format!("{actor} take{s} the {}", GROUND[loss as usize % 2]),
            11 if !seed.is_multiple_of(3) => format!("score {side} +{loss}"),
            _ => format!("{actor} fire{s} at {target}, 4 hits, {loss} damage"),
        }
    })
}

/// `line` is given a unit, an enemy of it, a loss from 1 to 3 and a choice from 0 to 17.
fn played(seed: u32, line: impl Fn(&Unit, &Unit, u32, u32) -> String) -> TestGame {
    let mut stream = Stream::keyed(&["freeform", &seed.to_string()]);
    let mut game = TestGame::seeded("freeform", "", &seed.to_string(), Roller::Auto);
    let sides = &SIDES[..if seed % 5 == 4 { 3 } else { 2 }];
    for (side, units) in sides.iter().zip(UNITS) {
        game.play(&format!("side {side}; objective {side} Hold the bridge"));
        for (place, (name, strength)) in units.into_iter().enumerate() {
            game.play(&format!("unit {}_{place} \"{name}\" side={side} {strength}", &side[..2]));
        }
    }
    for _ in 0..6 {
        game.play("turn");
        for _ in 0..3 + stream.below(7) {
            let side = stream.below(sides.len() as u32) as usize;
            let mut pick = |side: &str| {
                let units: Vec<Unit> = game.state().units_of(side).cloned().collect();
                units.get(stream.below(units.len().max(1) as u32) as usize).cloned()
            };
            if let (Some(actor), Some(target)) = (pick(sides[side]), pick(sides[(side + 1) % sides.len()])) {
                // One that is refused, or asked about, is left out.
                let lines = line(&actor, &target, 1 + stream.below(3), stream.below(18));
                _ = lines.split("; ").try_for_each(|line| game.session.enter(line).map(drop));
            }
        }
    }
    game.after(["end british", "end raiders", "end draw", "turn"][seed as usize / 2 % 4])
}
