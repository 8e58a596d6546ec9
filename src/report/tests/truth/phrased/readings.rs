//! What words mean: each pattern, and the fact that must be in the journal wherever it is said.

use super::facts::Fact;
use super::words::Found;

/// A fact that might bear some words out.
pub(super) struct Case<'a> {
    pub fact: &'a Fact,
    pub before: &'a [Fact],
    /// All the facts of the entries being told.
    pub told: &'a [&'a Fact],
    pub said: &'a Found,
}

type Test = fn(&Case) -> bool;

/// Words that may be used only in a way that some reading checks.
pub(super) const LOADED: &str = "again|broke|cost|destroyed|eliminated|first|hardest|killed|lost|missed|repaired|\
    scored|surrendered|turns|wiped|wounded|wreck";

const STRENGTH: &str = "men|el|strength|steps";

impl Case<'_> {
    fn is(&self, names: &str) -> bool {
        self.fact.is(names)
    }

    /// Whether the number said is this detail of such a fact.
    fn counts(&self, names: &str, detail: &str) -> bool {
        self.is(names) && self.fact.number(detail) == self.said.number
    }

    fn lost(&self, stats: &str) -> bool {
        self.is(stats) && self.fact.fall() == self.said.number
    }

    fn ended(&self, outcome: &str) -> bool {
        self.is("fought") && self.fact.text("outcome") == outcome
    }

    fn moved(&self, end: &str) -> bool {
        self.is("moved") && self.fact.text(end).split('|').any(|place| place == self.said.place)
    }

    fn retreated(&self) -> bool {
        self.is("moved") && ["retire", "retreat", "morale"].contains(&self.fact.text("cause"))
    }

    fn shots(&self) -> impl Iterator<Item = &&Fact> {
        self.told.iter().filter(|fact| fact.is("fire"))
    }

    /// Whether the number said is this shot's hits, or all those on its target.
    fn has_so_many_hits_on_target(&self) -> bool {
        let shots = self.shots().filter(|shot| shot.target == self.fact.target);
        self.counts("fire", "hits")
            || self.is("fire") && shots.map(|shot| shot.number("hits")).sum::<i64>() == self.said.number
    }

    fn like_it(&self) -> impl DoubleEndedIterator<Item = &Fact> {
        self.before.iter().filter(|earlier| earlier.what == self.fact.what)
    }

    fn own_earlier(&self) -> impl DoubleEndedIterator<Item = &Fact> {
        self.like_it().filter(|earlier| earlier.actor == self.fact.actor)
    }

    fn last_at_same_target(&self) -> Option<&Fact> {
        self.own_earlier().rfind(|earlier| earlier.target == self.fact.target)
    }

    fn is_repeated_attack(&self) -> bool {
        self.is("fire|assault") && self.last_at_same_target().is_some()
    }

    fn is_nth(&self, alike: impl Fn(&&Fact) -> bool) -> bool {
        self.like_it().filter(alike).count() as i64 + 1 == self.said.number
    }
}

#[rustfmt::skip]
pub(super) const READINGS: &[(&str, Test)] = &[
    // Time
    ("in turn N", |case| i64::from(case.fact.turn) == case.said.number),
    ("in the N turn", |case| i64::from(case.fact.turn) == case.said.number),
    ("ended|of turn N", |case| i64::from(case.fact.turn) == case.said.number),
    // Attacks
    ("A - fired|fire|firing|up on|at B", |case| case.is("fire")),
    ("volley from A", |case| case.is("fire")),
    ("by|came - fire from A", |case| case.is("fire")),
    ("fire from A drove", |case| case.is("fire")),
    ("A assaulted|rushed|attacked B", |case| case.is("assault|fire")),
    ("A went for B", |case| case.is("assault")),
    ("A - fired|fire|shot - B? - missed|scenery", |case| case.is("fire") && case.fact.number("hits") == 0 && !case.fact.has("futile")),
    ("A let fly at B - without result", |case| case.is("fire") && case.fact.number("hits") == 0),
    ("A * both|all missed B", |case| case.is("fire") && case.fact.number("hits") == 0),
    ("A - fired|fire|shot - B? - out of range", |case| case.fact.has("futile")),
    ("A - fired|fire|shot - B? - scored N hit|hits", |case| case.counts("fire", "hits")),
    ("A scored N hit", |case| case.counts("fire", "hits")),
    ("B took N hit|hits from", |case| case.has_so_many_hits_on_target()),
    ("landed N hit|hits on B", |case| case.has_so_many_hits_on_target()),
    ("A - fired|shot - B? - this time scored", |case| case.last_at_same_target().is_some_and(|last| last.number("hits") == 0)),
    ("A fired back", |case| case.is("fire") && case.like_it().any(|earlier| earlier.target == case.fact.actor && earlier.actor == case.fact.target)),
    ("A fired|attacked|rushed|went|opened - B? - again", |case| case.is_repeated_attack()),
    ("B * attacked|fire by|from A again", |case| case.is_repeated_attack()),
    ("rushed P again", |case| case.is_repeated_attack()),
    ("A fired the first shot|volley", |case| case.is("fire") && case.like_it().count() == 0),
    ("of|to|down N shots", |case| case.shots().count() as i64 == case.said.number),
    ("only the first of them ordered", |case| case.shots().enumerate().all(|(place, shot)| (shot.text("answering") == "order") == (place == 0))),
    ("none of them ordered", |case| case.shots().all(|shot| shot.text("answering") != "order")),
    ("none of them hit", |case| case.shots().all(|shot| shot.number("hits") == 0)),
    ("A hidden until then", |case| case.is("revealed") || case.fact.has("ambush")),
    ("A moved N inches|inch", |case| case.counts("move", "inches")),
    ("A had gone N inches|inch", |case| case.counts("move", "inches") && case.own_earlier().all(|earlier| earlier.turn < case.fact.turn)),
    ("A moved another N", |case| case.counts("move", "inches") && case.own_earlier().any(|earlier| earlier.turn == case.fact.turn)),
    ("A which had taken N hit|hits", |case| case.counts("damage", "hits")),
    ("A beat B at close quarters", |case| case.is("melee") && case.fact.number("margin") > 0),
    ("was a draw", |case| case.ended("drawn")),
    ("B held P", |case| case.ended("lost")),
    ("B won the exchange|fight", |case| case.ended("lost")),
    ("A came off worse", |case| case.ended("lost")),
    // Losses
    ("A lost N men|man", |case| case.lost("men|strength")),
    ("A lost N efficiency|step|steps|point|points", |case| case.lost("el|steps|strength")),
    ("A which|who lost N", |case| case.lost(STRENGTH)),
    ("S * and lost N", |case| case.lost(STRENGTH)),
    ("side lost N step", |case| case.lost("steps")),
    ("cost A N", |case| case.lost(STRENGTH)),
    ("A lost its|their last N", |case| case.lost("men") && case.fact.number("to") == 0),
    ("retreat lost N", |case| case.lost("steps")),
    ("A gave up P leaving N", |case| case.lost("men")),
    ("reduced A - to N", |case| case.counts(STRENGTH, "to")),
    ("which left N", |case| case.counts("men", "to")),
    ("with only N efficiency", |case| case.counts("el", "to")),
    ("B which had N man|men", |case| case.counts("sighted", "men")),
    ("A had N - left", |case| case.counts("el|men", "from")),
    ("proved to be crippled", |case| case.is("strength") && case.fact.number("to") == 1),
    ("killed N man|men", |case| case.counts("fired_on", "killed")),
    ("wounded N", |case| case.counts("fired_on", "wounded")),
    ("wounded another", |case| case.fact.number("wounded") == 1),
    ("hurt nobody", |case| case.fact.number("killed") == 0 && case.fact.number("wounded") == 0),
    ("N bursts", |case| case.counts("fired_on", "rounds")),
    ("with N casualty|casualties", |case| case.counts("held|broke", "casualties")),
    // Leaving play, and coming back
    ("was|were knocked out", |case| case.is("destroyed")),
    ("A was|were destroyed|knocked|wiped|eliminated", |case| case.is("destroyed|eliminated")),
    ("A which was|were destroyed", |case| case.is("destroyed")),
    ("and was|were destroyed|eliminated|wiped|killed", |case| case.is("destroyed|eliminated")),
    ("A was left a wreck", |case| case.is("destroyed")),
    ("B destroyed|eliminated - A", |case| case.is("destroyed|eliminated")),
    ("in support eliminated A", |case| case.is("eliminated")),
    ("S * , was knocked", |case| case.is("destroyed")),
    ("A which had taken * knocked out", |case| case.is("destroyed")),
    ("A which had taken * lost N", |case| case.lost("strength")),
    ("S * destroyed by fire", |case| case.is("destroyed")),
    ("S * , broke", |case| case.is("broken|routed")),
    ("S * , fell back", |case| case.is("moved")),
    ("the end|last of A", |case| case.is("destroyed")),
    ("nothing was left of A", |case| case.is("destroyed")),
    ("A did not come out", |case| case.is("destroyed")),
    ("broke", |case| case.is("broken|routed")),
    ("A broke", |case| case.is("broken|routed")),
    ("A broke again", |case| case.before.iter().any(|earlier| earlier.is_removal && earlier.actor == case.fact.actor)),
    ("crew of A * abandoned", |case| case.is("abandoned")),
    ("surrendered", |case| case.is("surrendered")),
    ("A lost the fight", |case| case.is("surrendered")),
    ("S * failed its|their morale", |case| case.is("fell_back")),
    ("S * lost N more", |case| case.lost("el")),
    ("A , already down to N", |case| case.counts("el|strength", "from")),
    ("A , under fire from B", |case| case.fact.text("reason") == "fired_on"),
    ("A - lost for good", |case| case.is("destroyed")),
    ("A never came back", |case| case.is("destroyed")),
    ("S * cut off", |case| case.is("cut off|surrendered")),
    ("A rallied and - back|returned", |case| case.is("returned")),
    ("came back with N", |case| case.counts("rallied", "back")),
    ("A was - repaired", |case| case.is("rallied") && case.fact.number("back") > 0),
    // Ground
    ("A fell|pulled back", |case| case.is("moved")),
    ("drove|sent A back", |case| case.retreated()),
    ("A fell back again", |case| case.is("fell_back") && case.own_earlier().count() > 0),
    ("back|retreated|returned|up|through|moved to P", |case| case.moved("to")),
    ("back from P", |case| case.moved("from")),
    ("A returned|went - to P", |case| case.moved("to")),
    ("A - into P", |case| case.moved("to") || case.is("arrived")),
    // The games' own
    ("A tried - again", |case| case.is("crossed") && case.before.iter().any(|earlier| earlier.is("stuck") && earlier.actor == case.fact.actor)),
    ("for the N time that day", |case| case.is_nth(|earlier| earlier.text("card") == case.fact.text("card"))),
    ("mcwilson|mcjones|mcpike|mcgodfrey|mcfraser|mcwalker|mchodges - again", |case| case.is("character|nuisance") && case.like_it().any(|earlier| earlier.text("card") == case.fact.text("card"))),
    ("got lost", |case| case.fact.text("card") == "trumps"),
    ("N strong", |case| case.counts("sighted|enemy|arrived", "men")),
    ("alarm was raised for the N time", |case| case.is("alert") && case.is_nth(|_| true)),
    ("overpowered - at once", |case| case.is("overpowered") && case.fact.number("tries") == 1),
    ("their|the N position", |case| case.counts("positions", "to")),
    ("rose to N", |case| case.counts("positions", "to")),
    ("lie still again", |case| case.is("lay_low") && case.like_it().count() > 0),
    ("the first - likely", |case| case.is("encounter") && case.like_it().count() == 0),
    ("up|of N order|orders", |case| case.counts("bid", "bid")),
    ("for the first move", |case| case.is("bid")),
    ("bought|to the|move first", |case| case.is("bid")),
    ("scored a point", |case| case.is("well_held")),
    ("for their N point", |case| case.is("well_held") && case.is_nth(|earlier| earlier.actor == case.fact.actor)),
];
