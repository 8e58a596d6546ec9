//! All that comes before a list and says whose it is: "Against them, Dave took the Germans, who had".
//!
//! Its parts come in almost any order, so each is tried in turn until none fits.

use std::ops::Range;

use super::naming::{Determiner, Naming, is_nation, is_person, namesakes, points_end, side_called};
use crate::english::muster::item::{is_machine, is_troops};
use crate::english::muster::phrase::{after_all, listed_end, phrase_end};
use crate::english::syntax::{Kind, Words};
use crate::lexicon::{Class, ForceWords};
use crate::state::State;

pub(super) const ME: &str = "me";
const MARKS: &str = ":|-|—|=";
/// The most words in a leader's name, with any epithet.
const LONGEST_LEADER: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verb {
    Being,
    Having,
    /// Its object can only be a side.
    Playing,
    Leading,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pronoun {
    He,
    They,
}

#[derive(Clone, Default)]
pub(super) struct Opening {
    /// The words for the side, or for its army.
    pub side: Option<Naming>,
    pub player: Option<String>,
    pub pronoun: Option<Pronoun>,
    /// "Defenders" or "Attackers".
    pub role: Option<&'static str>,
    pub leader: Option<Range<usize>>,
    /// One who may be the player, or a unit: "commanded by Ney".
    pub commander: Option<Range<usize>>,
    pub verb: Option<Verb>,
    pub is_opposed: bool,
    /// The side is a verb's object: "took the British".
    pub is_played: bool,
    /// That object could as well be a unit.
    pub is_doubtful: bool,
    /// It has more than a name and a colon, which is all that a label has.
    pub is_prose: bool,
    /// It ends in something that a list can follow.
    pub is_linked: bool,
    pub end: usize,
}

struct Reader<'a> {
    words: &'a Words<'a>,
    state: &'a State,
    takes_side: bool,
    follows_verb: bool,
    found: Opening,
}

impl Opening {
    /// Without `takes_side`, a verb's object begins the list. None if the sentence is about a unit.
    pub fn read(words: &Words, start: usize, takes_side: bool, state: &State) -> Option<Self> {
        let mut reader = Reader { words, state, takes_side, follows_verb: false, found: Self::default() };
        let mut at = after_all(words, start, "and|but|while|forces :|armies :|sides :");
        while let Some(end) = reader.step(at) {
            at = end;
        }
        let found = Self { end: at, ..reader.found };
        let is_unit = |side: &Naming| {
            let name = words.typed(side.name.clone());
            !side.has_army() && side_called(name, state).is_none() && !namesakes(name, state).is_empty()
        };
        (!found.is_linked || found.is_played || !found.side.as_ref().is_some_and(is_unit)).then_some(found)
    }

    pub fn has_owner(&self) -> bool {
        self.side.is_some() || self.player.is_some() || self.pronoun.is_some() || self.role.is_some() || self.is_opposed
    }

    /// Takes in what a naming says of the player, and of the side if it has none yet.
    pub fn name(&mut self, naming: Naming, words: &Words) {
        match naming.determiner {
            Determiner::Mine => self.player = Some(ME.to_owned()),
            Determiner::Player(at) => self.player = Some(words.typed(at..at + 1).to_owned()),
            Determiner::His => self.pronoun = self.pronoun.or(Some(Pronoun::He)),
            Determiner::Their => self.pronoun = self.pronoun.or(Some(Pronoun::They)),
            _ => {}
        }
        if self.side.is_none() || !naming.name.is_empty() {
            self.side = Some(naming);
        }
    }

    pub fn named_side(&self) -> Option<&Naming> {
        self.side.as_ref().filter(|side| !side.name.is_empty())
    }

    /// The place of a subject that may be a player as well as a side: "Dave had".
    pub fn bare_subject(&self, words: &Words) -> Option<usize> {
        let side = self.named_side().filter(|side| side.determiner == Determiner::None && !side.has_army())?;
        Some(side.name.start).filter(|at| side.name.len() == 1 && !self.is_played && is_person(words, *at))
    }
}

/// The words from `start` on that surely name a side: "the French side", "the Normans".
pub(super) fn sure_side(words: &Words, start: usize, state: &State) -> Option<Naming> {
    Naming::read(words, start).filter(|naming| {
        let is_known = side_called(words.typed(naming.name.clone()), state).is_some();
        let is_whose = !naming.name.is_empty()
            || !matches!(naming.determiner, Determiner::None | Determiner::Definite | Determiner::Indefinite);
        is_known || naming.is_people(words) || naming.has_army() && is_whose && naming.could_be_side(words)
    })
}

impl Reader<'_> {
    fn step(&mut self, at: usize) -> Option<usize> {
        if let Some(end) = self.bracket(at).or_else(|| self.padding(at)).or_else(|| self.played_by(at)) {
            return Some(end);
        }
        if let Some(end) = self.leader(at).or_else(|| self.lead_in(at)).or_else(|| self.role(at)) {
            (self.found.is_prose, self.follows_verb) = (true, false);
            return Some(end);
        }
        if let Some(end) = self.verb(at).or_else(|| self.mark(at)) {
            (self.found.is_linked, self.follows_verb) = (true, true);
            return Some(end);
        }
        let end =
            self.partners(at).or_else(|| self.pronoun(at)).or_else(|| self.subject(at)).or_else(|| self.object(at))?;
        self.follows_verb = false;
        Some(end)
    }

    fn padding(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        if let Some(end) = listed_end(words, at, ForceWords::Opposing).filter(|_| !self.found.is_linked) {
            (self.found.is_opposed, self.found.is_prose) = (true, true);
            return Some(end + usize::from(words.kind(end) == Some(Kind::Clitic)));
        }
        // "Right Wing" is a name.
        if words.is_proper(at) && words.typed(at..at + 1) != words.typed(at - 1..at) {
            return None;
        }
        let is_filler = |end: &usize| !self.found.is_linked || *end > at + 1;
        listed_end(words, at, ForceWords::Adding)
            .or_else(|| listed_end(words, at, ForceWords::Padding))
            .or_else(|| words.is(at, Class::Filler).filter(|end| is_filler(end) && !is_nation(words.word(at))))
            .or_else(|| phrase_end(words, at, ",|)|;"))
            .or_else(|| points_end(words, at).filter(|_| self.found.has_owner()))
            .or_else(|| (words.word(at) == "and" && self.goes_on(at + 1)).then_some(at + 1))
    }

    /// Whether more is said here of the same side: "had", "she also has".
    fn goes_on(&self, at: usize) -> bool {
        let is_mine = self.found.player.as_deref() == Some(ME);
        match self.words.word(at) {
            "i" | "we" => is_mine,
            "he" | "she" => !is_mine,
            "they" => true,
            _ => verb_at(self.words, after_all(self.words, at, "also|who|which|that")).is_some(),
        }
    }

    /// "(Alex)", "(me)", or the side itself after a word for an army: "my list (Orks)".
    fn bracket(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let side = self.found.side.as_ref().filter(|side| words.word(at) == "(" && side.end() == at)?;
        if side.name.is_empty() {
            let naming = Naming::read(words, at + 1).filter(|own| words.word(own.end()) == ")")?;
            let end = naming.end() + 1;
            self.found.name(naming, words);
            self.found.is_prose = true;
            return Some(end);
        }
        // "(my brother Ray)" and "(my son)" are somebody else.
        if words.word(at + 1) == "my" && words.is(at + 2, Class::Army).is_none() {
            let close = (at + 3..at + 6).find(|close| words.word(*close) == ")")?;
            let start = if words.is_proper(close - 1) { close - 1 } else { at + 1 };
            self.found.player = Some(words.typed(start..close).to_owned());
            return Some(close + 1);
        }
        let player = match words.word(at + 1) {
            "me" | "myself" | "mine" => ME,
            _ => Some(words.typed(at + 1..at + 2)).filter(|_| is_person(words, at + 1))?,
        };
        (words.word(at + 2) == ")").then(|| self.found.player = Some(player.to_owned()))?;
        Some(at + 3)
    }

    /// "played by Sam", "led by me".
    fn played_by(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let start =
            phrase_end(words, at, "played by|run by|commanded by|led by|under").filter(|_| self.found.has_owner())?;
        let is_mine = ["me", "myself"].contains(&words.word(start));
        (is_mine || ["played", "run"].contains(&words.word(at)) && is_person(words, start)).then_some(())?;
        self.found.player = Some(if is_mine { ME } else { words.typed(start..start + 1) }.to_owned());
        Some(start + 1)
    }

    /// "led by Hannibal".
    fn leader(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        self.found.has_owner().then_some(())?;
        let start = phrase_end(words, at, "led by|headed by|under the command of|under|commanded by")?;
        let ends = |end: &usize| {
            *end >= words.len()
                || phrase_end(words, *end, ",|:|;|(|and|with|who").is_some()
                || verb_at(words, *end).is_some()
        };
        let end = (start + 1..=start + LONGEST_LEADER).find(ends).filter(|_| start < words.len())?;
        let may_be_player = words.word(at) == "commanded" && end == start + 1;
        let post = if may_be_player { &mut self.found.commander } else { &mut self.found.leader };
        post.is_none().then(|| *post = Some(start..end))?;
        // In "led by Orrin and two thugs", the list goes on from its leader.
        Some(end + usize::from(words.word(end) == "and" && words.number(end + 1).is_some()))
    }

    /// "On the French side", "Playing as the Covenant".
    fn lead_in(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        (!self.found.has_owner() || self.found.is_opposed && self.found.side.is_none()).then_some(())?;
        let start = phrase_end(words, at, "on|for|as for|as|playing as|playing|leading|commanding")?;
        let naming = sure_side(words, start, self.state).filter(|_| !self.found.is_linked)?;
        let end = naming.end();
        self.found.name(naming, words);
        Some(end)
    }

    /// "defending the farm".
    fn role(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let at = at + usize::from(words.word(at) == "the" && !self.found.has_owner());
        let role = match words.word(at) {
            "defending" | "holding" | "guarding" => "Defenders",
            "attacking" | "assaulting" => "Attackers",
            _ => return None,
        };
        self.found.role = Some(role);
        if words.word(at + 1) != "the" {
            return Some(after_all(words, at + 1, "them"));
        }
        let is_place = |at: &usize| {
            words.kind(*at) == Some(Kind::Word) && !words.has(*at, Class::is_grammar) && verb_at(words, *at).is_none()
        };
        (at + 2..).find(|end| !is_place(end))
    }

    fn verb(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let is_named = self.found.side.is_some();
        if let Some(end) = listed_end(words, at, ForceWords::Facing).filter(|_| !is_named && self.found.has_owner()) {
            self.found = Opening { verb: Some(Verb::Having), is_opposed: true, is_prose: true, ..Opening::default() };
            return Some(end);
        }
        let is_short = words.kind(at) == Some(Kind::Clitic)
            && (verb_at(words, at + 1).is_some() || ["that", "it", "there"].contains(&words.word(at.wrapping_sub(1))));
        let (verb, end) = verb_at(words, at).or(is_short.then_some((Verb::Being, at + 1)))?;
        // "had field guns" has only the one verb.
        let is_participle = ["ing", "ed", "got", "made", "be"].iter().any(|ending| words.word(at).ends_with(ending));
        if self.follows_verb && !is_participle || verb != Verb::Being && !self.found.has_owner() {
            return None;
        }
        (self.found.verb, self.found.is_prose) = (Some(verb), true);
        Some(end)
    }

    fn mark(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let is_told = self.found.verb.is_some() || self.found.is_opposed && self.found.side.is_some();
        let follows_army = self.found.side.as_ref().is_some_and(|side| side.has_army() && side.end() == at);
        phrase_end(words, at, MARKS)
            .or_else(|| phrase_end(words, at, "with|(").filter(|_| is_told))
            .or_else(|| phrase_end(words, at, "of").filter(|_| follows_army))
            .filter(|_| self.found.has_owner())
    }

    /// "Dave and Sue had".
    fn partners(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let is_oneself = |at: usize| ["i", "me"].contains(&words.word(at));
        let is_pair =
            words.word(at + 1) == "and" && [at, at + 2].into_iter().all(|at| is_oneself(at) || is_person(words, at));
        (is_pair && !self.found.has_owner() && !self.found.is_linked && verb_at(words, at + 3).is_some())
            .then_some(())?;
        let is_mine = is_oneself(at) || is_oneself(at + 2);
        self.found.player = Some(if is_mine { ME } else { words.typed(at..at + 3) }.to_owned());
        Some(at + 3)
    }

    fn pronoun(&mut self, at: usize) -> Option<usize> {
        let found = &mut self.found;
        let is_free = found.player.is_none() && found.pronoun.is_none();
        let is_mine = found.player.as_deref() == Some(ME);
        match self.words.word(at) {
            "i" | "we" | "me" if is_free && !found.is_played || is_mine => found.player = Some(ME.to_owned()),
            "he" | "she" if !is_mine => found.pronoun = found.pronoun.or(Some(Pronoun::He)),
            "they" => found.pronoun = found.pronoun.or(Some(Pronoun::They)),
            _ => return None,
        }
        Some(at + 1)
    }

    fn subject(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        (!self.found.is_linked && self.found.player.is_none() && self.found.pronoun.is_none()).then_some(())?;
        if self.found.side.is_some() {
            // "As the Americans, Phil had".
            (is_person(words, at) && verb_at(words, at + 1).is_some()).then_some(())?;
            self.found.player = Some(words.typed(at..at + 1).to_owned());
            return Some(at + 1);
        }
        let naming = Naming::read(words, at).filter(|naming| {
            let is_known = side_called(words.typed(naming.name.clone()), self.state).is_some();
            is_known
                || naming.could_be_side(words) && (naming.determiner != Determiner::Indefinite || naming.has_army())
        })?;
        let is_owned = matches!(naming.determiner, Determiner::Player(_) | Determiner::His | Determiner::Their);
        self.found.is_prose |= is_owned && (naming.has_army() || naming.is_people(words));
        let end = naming.end();
        self.found.name(naming, words);
        Some(end)
    }

    /// The side that somebody plays, where it follows the verb.
    fn object(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        // "…and Dave the Germans" has no verb of its own.
        let is_gapped = self
            .found
            .bare_subject(words)
            .is_some_and(|person| person + 1 == at && words.word(person.wrapping_sub(1)) == "and");
        let naming = Naming::read(words, at)
            .filter(|naming| self.follows_verb || is_gapped && naming.is_people(words) && self.takes_side)?;
        if !self.follows_verb {
            (self.found.verb, self.found.is_linked) = (Some(Verb::Playing), true);
        }
        let end = naming.end();
        if naming.name.is_empty() {
            // "a force of" says no more than the verb did.
            let is_whole = phrase_end(words, end, ":|-|—|,|consisting|comprising").is_some()
                || words.word(end) == "of"
                    && phrase_end(words, naming.army.start, "force|army|list|fleet|warband").is_some();
            is_whole.then(|| self.found.name(naming, words))?;
            return Some(after_all(words, end, "of"));
        }
        let person = self.found.bare_subject(words).filter(|at| side_called(words.word(*at), self.state).is_none());
        let is_free = self.found.named_side().is_none() || person.is_some();
        let is_sure = self.is_side(&naming).filter(|_| self.takes_side && is_free)?;
        match person {
            Some(at) if self.found.verb == Some(Verb::Leading) => self.found.commander = Some(at..at + 1),
            Some(at) => self.found.player = Some(words.typed(at..at + 1).to_owned()),
            None => {}
        }
        self.found.name(naming, words);
        (self.found.is_played, self.found.is_prose, self.found.is_doubtful) = (true, true, !is_sure);
        Some(end)
    }

    /// Whether an object is surely a side, or only perhaps. None if it is no side.
    fn is_side(&self, naming: &Naming) -> Option<bool> {
        let (words, end) = (self.words, naming.end());
        let last = naming.name.end - 1;
        let is_people = naming.is_people(words) || side_called(words.typed(naming.name.clone()), self.state).is_some();
        let is_headed = phrase_end(words, end, MARKS).is_some();
        let Some(verb) = self.found.verb else {
            // "Steve: goblins - 40 spears", "Sam = Orks".
            return (is_people && is_headed).then_some(true);
        };
        let has_article = naming.determiner != Determiner::None;
        if naming.has_army() {
            let is_army = phrase_end(words, naming.army.start, "side|army|force|forces|list|fleet").is_some();
            return (naming.could_be_side(words) && (is_army || is_people && words.word(end) != "and")).then_some(true);
        }
        if naming.determiner == Determiner::Indefinite {
            return None;
        }
        let is_resumed = self.goes_on(after_all(words, end, ",|and"));
        let is_last = after_all(words, end, "tonight|today|again|this time|as usual") >= words.len();
        if is_people {
            // "had goblins, two trolls" may list its goblins.
            let is_listed = [",", "and"].contains(&words.word(end)) && !is_resumed;
            let is_one_of_several = naming.name.len() > 1 || words.word(end + 1) == "the";
            let is_surely_side = (has_article || is_nation(words.word(last))) && !is_one_of_several;
            return Some(!is_listed || is_surely_side || verb != Verb::Having);
        }
        let is_name = naming.name.clone().all(|at| words.is_proper(at) || words.is_unknown(at) || is_troops(words, at));
        if !is_name || !naming.could_be_side(words) || is_machine(words.word(last)) {
            return None;
        }
        let is_host = has_article && naming.is_plural(words);
        match verb {
            Verb::Playing if is_last => is_host.then_some(true),
            Verb::Playing => Some(has_article || is_resumed),
            _ if is_headed || is_resumed => Some(has_article || words.is_proper(last)),
            _ if !is_host || is_troops(words, last) => None,
            _ if is_last => words.is_proper(last).then_some(verb == Verb::Being),
            _ => Some(phrase_end(words, after_all(words, end, ","), "with|(").is_some()),
        }
    }
}

fn verb_at(words: &Words, at: usize) -> Option<(Verb, usize)> {
    let lists = [
        (Verb::Being, ForceWords::Being),
        (Verb::Having, ForceWords::Having),
        (Verb::Leading, ForceWords::Leading),
        (Verb::Playing, ForceWords::Playing),
    ];
    let is_name = words.is_proper(at) && words.typed(at..at + 1) != words.typed(at - 1..at);
    let found = lists.into_iter().filter_map(|(verb, list)| Some((verb, listed_end(words, at, list)?)));
    found.max_by_key(|(_, end)| *end).filter(|_| !is_name)
}
