//! All that a phrase can see. `view` works the values out, and docs/phrases.md says what they mean.

use super::shape::{ANY, Kind, PLAIN, Record, Shape, many, one};

const PLAINS: Shape = Shape::List(Kind::Plain);
const NAMED: Shape = Shape::ByName(Kind::Plain);

pub(super) static OF_GROUP: Record = Record {
    called: "a moment",
    fields: &[
        ("what verb_kind did turn time phase passage nth repeat reply revenge first_blood gathered", PLAIN),
        ("from_turn to_turn turns finished verdict has_scores scenario ruleset", PLAIN),
        ("actor target side active winner loser", one(&OF_PARTY)),
        ("actors targets hurt movers gone sides units", many(&OF_PARTY)),
        ("next previous episode game", one(&OF_GROUP)),
        ("all", many(&OF_GROUP)),
        ("later earlier first last every", Shape::ByMoment(Kind::Record(&OF_GROUP))),
        ("so_far tally", Shape::ByMoment(Kind::Plain)),
        ("roll", one(&OF_ROLL)),
        ("rolls", Shape::ByName(Kind::Record(&OF_ROLL))),
        ("who", Shape::ByName(Kind::Record(&OF_PARTY))),
        ("chain", one(&OF_CHAIN)),
        ("alike sum tracks place_of ground_called", NAMED),
        ("unheld", PLAINS),
        ("options numbers", ANY),
    ],
    has_facts: true,
};

pub(super) static OF_PARTY: Record = Record {
    called: "a unit or side",
    fields: &[
        ("it them its itself was which plural a id name adjective is_unit kind strength_stat", PLAIN),
        ("start left before down remaining place at near in_play inflicted had_inflicted condition", PLAIN),
        ("lost recovered losses recoveries harm drained state former became fate fell is_lost suffered", PLAIN),
        ("moved distance came_from to player final_score strength objective task returned", PLAIN),
        ("side enemy", one(&OF_PARTY)),
        ("kills had_killed assailants units gone standing members", many(&OF_PARTY)),
        ("tags gained shed final_ground", PLAINS),
        ("stats fresh traits change distance_to", NAMED),
        ("blows last_move", one(&OF_GROUP)),
        ("last next", Shape::ByMoment(Kind::Record(&OF_GROUP))),
    ],
    has_facts: false,
};

pub(super) static OF_ROLL: Record = Record {
    called: "a roll",
    fields: &[("key name dice total need chance passed failed outcome row", PLAIN), ("modifiers", NAMED)],
    has_facts: false,
};

pub(super) static OF_CHAIN: Record =
    Record { called: "a chain", fields: &[("shots has_news is_set_piece in_full in_brief", PLAIN)], has_facts: false };

type Variables = &'static [(&'static str, Shape)];

/// What a line on a moment sees besides, as its lead does.
pub(super) const OF_LINE: Variables = &[
    ("new_turn new_thread new_paragraph new_episode crowded was_led weighty after_weighty", PLAIN),
    ("told", one(&OF_GROUP)),
];

/// The slots, with their further variables.
pub(super) const SLOTS: &[(&str, Variables)] = &[
    ("@lead", OF_LINE),
    ("@scene", &[("then", one(&OF_GROUP)), ("heaviest", PLAIN)]),
    ("@quiet @rest", &[("starts_game ends_game", PLAIN)]),
    ("@standing", &[("then now", one(&OF_GROUP))]),
    ("@supposed @stakes @hint", &[("gist", PLAIN)]),
    ("@rules @house_rules @forces @players", &[("rules source after house_rules", PLAIN)]),
    (
        "@swing @odds",
        &[
            ("gist sequel before after games by_luck decisive", PLAIN),
            ("moment", one(&OF_GROUP)),
            ("whose", one(&OF_PARTY)),
        ],
    ),
    ("@turning_point", &[("gist", PLAIN), ("moment", one(&OF_GROUP))]),
    ("@unmentioned", &[("lost", many(&OF_PARTY))]),
    ("@result @score @points @ground @toll @whatifs", &[]),
    ("@best @best_of_rest @battered", &[("unit", one(&OF_PARTY))]),
    ("@luck", &[("fortune score thrown tests passed expected is_first even", PLAIN)]),
    ("@rarest", &[("gist sequel lucky one_in", PLAIN), ("moment", one(&OF_GROUP)), ("whose", one(&OF_PARTY))]),
    (
        "@whatif_heading @whatif @whatif_result",
        &[
            ("branch differs", PLAIN),
            ("real moment", one(&OF_GROUP)),
            ("whose", one(&OF_PARTY)),
            ("actual instead", ANY),
        ],
    ),
];

/// The moments of any game, and their facts.
pub(super) const MOMENTS: &str = "acted happened turn phase changed removed unit_added unit_revealed unit_returned \
    roll card track scored ground_held active_set decided ended befell test";
pub(super) const FACTS: &str = "cause fate name deck noun from to points reason ground kept retaken taken goes_first \
    text rerolled remark spoken hits dice range far joint test outcome";
pub(super) const VERB_KINDS: &str = "fire strike melee move retreat help hold other";
