//! Checks the sentences of the games' and packs' phrases, by reading their words back against the journal.

mod facts;
mod faults;
mod readings;
mod words;

use rayon::prelude::*;

use crate::event::Roller;
use crate::games;
use crate::play::Setup;
use crate::play::testing::TestGame;
use crate::report::claim::Claim;
use crate::report::phrases::Phrasebook;
use crate::report::tests::quick;
use crate::report::{Document, Span, parts, writing};
use crate::rules::{Rules, RulesFile};
use crate::text::Id;
use facts::Fact;
use readings::{Case, LOADED, READINGS};
use words::{Names, Word};

/// Each game, with options that bring out other wordings, and how many times it is played.
const GAMES: [(&str, &str, u32); 12] = [
    ("sturm", "", 24),
    ("squads", "", 20),
    ("squads", "method=1", 8),
    ("squads", "method=2", 8),
    ("homeguard", "", 40),
    ("homeguard", "platoons=3", 12),
    ("rattenkrieg", "", 30),
    ("rattenkrieg", "counters=rolled next_door=held", 15),
    ("rattenkrieg", "scenario=pioneers", 6),
    ("patrol", "", 50),
    ("river", "", 12),
    ("skirmish", "", 6),
];

fn rules(game: &str, options: &str) -> Rules {
    let file = RulesFile::new(game, games::source_of(game).unwrap().as_bytes()).unwrap();
    let (mut rules, _) = games::check(&file).unwrap().accept().unwrap();
    for (name, value) in options.split_whitespace().filter_map(|option| option.split_once('=')) {
        rules.set(name, value).unwrap();
    }
    rules
}

/// An autoplayed game and its report.
struct Told {
    facts: Vec<Fact>,
    names: Names,
    document: Document,
}

/// Some sentences, and the entries that they tell.
struct Telling<'a> {
    text: &'a str,
    spans: &'a [Span],
    clauses: Vec<Vec<Word>>,
}

impl Telling<'_> {
    fn covers(&self, fact: &Fact) -> bool {
        self.spans.iter().any(|span| span.contains(&fact.entry))
    }

    fn units(&self) -> impl Iterator<Item = &Id> {
        self.clauses.iter().flatten().filter_map(Word::unit)
    }
}

impl Told {
    fn of(rules: &Rules, book: &Phrasebook, seed: u32) -> Self {
        Self::scripted(rules, book, seed, "auto")
    }

    /// Whatever a line leads to is answered as wardiary suggests.
    fn scripted(rules: &Rules, book: &Phrasebook, seed: u32, lines: &str) -> Self {
        let (rules, seed) = (rules.clone(), seed.to_string());
        let setup = Setup {
            rules,
            title: "Test".into(),
            seed,
            dice: Roller::Auto,
            cards: Roller::Auto,
            played: None,
            sequel: None,
        };
        let mut game = TestGame::set_up(setup);
        game.session.keep_company(crate::referee::Company::Script);
        for line in lines.split([';', '\n']) {
            game.play(line);
            while game.asks().is_some() {
                game.play("ok");
            }
        }
        let document = parts::compose(&game.session, &quick(), book, crate::report::UNWATCHED).unwrap();
        Self { facts: facts::facts_of(&game), names: Names::of(game.state(), &book.vocabulary), document }
    }

    /// `phrases` are the player's own.
    fn in_words(game: &str, seed: u32, phrases: &str) -> Self {
        let rules = rules(game, "");
        Self::of(&rules, &writing::phrasebook(&rules, Some(&("mine".into(), phrases.into()))).unwrap(), seed)
    }

    fn tellings(&self) -> Vec<Telling<'_>> {
        let phrased = self.document.statements.iter().filter_map(|statement| {
            let spans = statement.claims.iter().find_map(|claim| match claim {
                Claim::Phrased(spans) if !spans.is_empty() => Some(spans),
                _ => None,
            })?;
            Some(Telling { text: &statement.text, spans, clauses: self.names.clauses(&statement.text) })
        });
        phrased.collect()
    }

    /// Everything that is wrong with the report.
    fn faults(&self) -> Vec<String> {
        let tellings = self.tellings();
        let mut faults = Vec::new();
        for (place, telling) in tellings.iter().enumerate() {
            let previous = tellings[..place].last();
            let own = [self.strangers(telling), self.misreadings(telling), self.misplacings(telling, previous)];
            faults.extend(own.concat().into_iter().map(|fault| format!("{fault}: {}", telling.text)));
        }
        faults.extend(self.omissions(&tellings));
        faults
    }

    /// The units that it names, and that had no part in its entries or were no longer there.
    fn strangers(&self, telling: &Telling) -> Vec<String> {
        let start = self.facts.iter().position(|fact| telling.covers(fact)).unwrap_or_default();
        let told = || self.facts.iter().enumerate().filter(|(_, fact)| telling.covers(fact));
        let belongs = |unit: &&Id| {
            let last_seen =
                self.facts[..start].iter().rfind(|fact| fact.is_of(unit) && (fact.is_removal || fact.is("returned")));
            let is_in_play = last_seen.is_none_or(|fact| !fact.is_removal);
            told().any(|(index, fact)| {
                let is_party = fact.is_of(unit) || fact.target.as_ref() == Some(unit) || fact.is("held_out");
                (is_party && is_in_play)
                    || (fact.is("rallied") && fact.is_of(unit))
                    || (fact.is("damage") && self.had_hit(unit, index))
            })
        };
        telling.units().filter(|unit| !belongs(unit)).map(|unit| format!("{unit} had no part")).collect()
    }

    /// Whether a unit shot home any of the hits that this damage check is for.
    fn had_hit(&self, unit: &Id, check: usize) -> bool {
        let hits =
            self.facts[..check].iter().rev().filter(|fact| fact.is("hits") && fact.actor == self.facts[check].actor);
        hits.take_while(|fact| fact.fall() < 0)
            .any(|fact| fact.text("cause") == "fire" && fact.target.as_ref() == Some(unit))
    }

    /// The words that no fact bears out. A clause may not go back before the facts of the one before it.
    fn misreadings(&self, telling: &Telling) -> Vec<String> {
        let (mut faults, mut from) = (Vec::new(), 0);
        let told: Vec<&Fact> = self.facts.iter().filter(|fact| telling.covers(fact)).collect();
        for clause in &telling.clauses {
            let (mut earliest, mut checked) = (None, vec!["later"]);
            for (pattern, test) in READINGS {
                let pieces: Vec<&str> = pattern.split(' ').collect();
                for said in words::find(&pieces, clause) {
                    let bears_out = |index: &usize| {
                        let fact = &self.facts[*index];
                        telling.covers(fact)
                            && [(&said.actor, &fact.actor), (&said.target, &fact.target)]
                                .iter()
                                .all(|(said, own)| said.is_none() || said == own)
                            && test(&Case { fact, before: &self.facts[..*index], told: &told, said: &said })
                    };
                    match (from..self.facts.len()).find(bears_out) {
                        Some(index) => earliest = Some(earliest.map_or(index, |known: usize| known.min(index))),
                        None => faults.push(format!("nothing bears out `{pattern}`")),
                    }
                    checked.extend(&pieces);
                }
            }
            let is_counted =
                |place: usize| clause.get(place + 1).is_some_and(|next| next.is("later|turn|attempt|position|point"));
            let loaded = clause.iter().enumerate().filter(|(place, word)| word.is(LOADED) && !is_counted(*place));
            let unchecked = loaded.filter(|(_, word)| !checked.iter().any(|piece| word.is(piece)));
            faults.extend(unchecked.map(|(_, word)| format!("no reading checks {word:?}")));
            from = earliest.unwrap_or(from);
        }
        faults
    }

    /// Whether it is out of order, or miscounts the turns since the one before it.
    fn misplacings(&self, telling: &Telling, previous: Option<&Telling>) -> Vec<String> {
        let Some(previous) = previous else { return Vec::new() };
        let turns = |telling: &Telling| -> Vec<i64> {
            self.facts.iter().filter(|fact| telling.covers(fact)).map(|fact| fact.turn.into()).collect()
        };
        let mut gaps: Vec<i64> =
            words::find(&["N", "turn|turns", "later"], &telling.clauses[0]).iter().map(|said| said.number).collect();
        gaps.extend(words::find(&["the", "next", "turn"], &telling.clauses[0]).iter().map(|_| 1));
        let is_gap = |gap: &i64| turns(previous).iter().any(|before| turns(telling).contains(&(before + gap)));
        let mut faults: Vec<String> =
            gaps.iter().filter(|gap| !is_gap(gap)).map(|gap| format!("not {gap} turns later")).collect();
        if telling.spans[0].start() < previous.spans[0].start() {
            faults.push("out of order".into());
        }
        faults
    }

    /// Whether a fact is a shot's hits, for which a later check put the unit out of play or damaged a vehicle.
    fn is_a_hit_that_told(&self, index: usize) -> bool {
        let hit = &self.facts[index];
        let is_its_own = |fact: &&Fact| fact.actor == hit.actor;
        let mut from_check = self.facts[index..].iter().skip_while(|fact| !(fact.is("damage") && is_its_own(fact)));
        let Some(check) = from_check.next().filter(|_| hit.is("hits") && hit.fall() < 0 && hit.text("cause") == "fire")
        else {
            return false;
        };
        let mut effects =
            from_check.take_while(|fact| fact.entry == check.entry && !fact.is("damage|rallied")).filter(is_its_own);
        effects.any(|fact| fact.is_removal || check.has("vehicle") && fact.is("strength") && fact.fall() > 0)
    }

    /// The removals, returns, repairs and telling hits that go untold.
    fn omissions(&self, tellings: &[Telling]) -> Vec<String> {
        let is_needed = |(index, fact): &(usize, &Fact)| {
            let is_driven_from = |earlier: &Fact| {
                let is_retreat =
                    earlier.is("moved") && earlier.text("cause") == "morale" && earlier.actor == fact.actor;
                is_retreat && !fact.text("to").is_empty() && earlier.text("from") == fact.text("to")
            };
            let is_back = fact.is("moved") && fact.text("cause") == "move" && fact.text("from") != fact.text("to");
            (fact.is_removal && !fact.is("dummy"))
                || fact.is("returned")
                || self.is_a_hit_that_told(*index)
                || (fact.is("rallied") && fact.has("vehicle") && fact.number("back") > 0)
                || (is_back && self.facts[..*index].iter().any(is_driven_from))
        };
        let is_told = |fact: &Fact| {
            let is_claimed = |claim: &Claim| matches!(claim, Claim::Fell { unit, .. } if fact.is_of(unit));
            tellings.iter().any(|telling| telling.covers(fact))
                || self.document.statements.iter().flat_map(|statement| &statement.claims).any(is_claimed)
        };
        let untold = self.facts.iter().enumerate().filter(is_needed).filter(|(_, fact)| !is_told(fact));
        untold.map(|(_, fact)| format!("untold: {fact:?}")).collect()
    }
}

#[test]
fn what_the_games_phrases_say_is_in_the_journal() {
    let mut faults = Vec::new();
    for (game, options, count) in GAMES {
        let rules = rules(game, options);
        let book = writing::phrasebook(&rules, None).unwrap();
        faults.par_extend((1000..1000 + count).into_par_iter().flat_map(|seed| {
            let faults = Told::of(&rules, &book, seed).faults();
            faults.into_iter().map(|fault| format!("{game} {options} {seed}: {fault}")).collect::<Vec<_>>()
        }));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wrong_wording_is_caught() {
    for (game, on, wording, fault) in [
        ("homeguard", "fire", "{{ actor }} fired at {{ target }}, and missed.", "bears out"),
        ("homeguard", "fire", "{{ target }} fired at {{ actor }}.", "bears out"),
        ("homeguard", "fire", "{{ actor }} fired again.", "bears out"),
        ("squads", "fire", "{{ target }} lost {{ target.lost + 1 }} efficiency levels.", "bears out"),
        ("squads", "fire", "{{ actor }} fired the first volley.", "bears out"),
        ("squads", "move", "{{ actor }} went forward for two turns.", "no reading checks"),
        ("squads", "found", "{{ target }} was destroyed.", "bears out"),
        ("squads", "found", "In turn {{ turn + 2 }}, {{ target }} was found.", "bears out"),
        ("rattenkrieg", "fought", "{{ actor }} lost {{ target.losses }}.", "bears out"),
        ("rattenkrieg", "fought", "{{ actor }} fought {{ target.side.units }}.", "had no part"),
        ("patrol", "fired_on", "The fire killed {{ killed + 1 }} men.", "bears out"),
    ] {
        let faults = Told::in_words(game, 1, &format!("[[line]]\non = '{on}'\nsay = '{wording}'")).faults();
        assert!(faults.iter().any(|own| own.contains(fault)), "`{wording}` gave only {faults:?}");
    }
    let faults = Told::in_words("sturm", 1, "[[line]]\non = ['rallied', 'unit_returned']\nsay = []").faults();
    assert!(faults.iter().any(|own| own.starts_with("untold")), "{faults:?}");
}
