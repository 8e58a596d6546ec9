//! Readings that are unlikely on their face, whichever rules led to them.

use super::Scene;
use crate::english::choices::Choices;
use crate::english::statement::{Change, Credit, Deed, Fact, Statement};
use crate::english::strength::strength;
use crate::english::syntax::{Clause, Fit, Head, Mood, Name, Words};
use crate::lexicon::{Class, VerbKind, lexicon};
use crate::text::Id;

/// One who writes a sentence this long does not cut names down to a few letters.
const LONG_SENTENCE: usize = 9;
const SHORT_WORD: usize = 4;

/// "A further 2 off the Guards, courtesy of the battery" brings on no batteries.
pub(super) fn question_losses_as_units(words: &Words, facts: &[Fact], choices: &mut Choices) {
    let is_taken_off = |at: usize| words.number(at).is_some() && words.word(at + 1) == "off";
    if facts.iter().any(|fact| matches!(fact, Fact::Unit(_))) && (0..words.len()).any(is_taken_off) {
        choices.confirm("Is that a new unit?".to_owned());
    }
}

impl Scene<'_> {
    /// `clauses` are those that happened.
    pub(super) fn unlikelihood(&self, clauses: &[&Clause]) -> Option<String> {
        self.whole_for_part()
            .or_else(|| self.other_winner())
            .or_else(|| self.survivor_of_a_finish())
            .or_else(|| self.gain_from_a_blow())
            .or_else(|| self.whole_for_belonging(clauses))
            .or_else(|| self.unrecorded_death(clauses))
            .or_else(|| self.unrecorded_dead(clauses))
            .or_else(|| self.unrecorded_one())
            .or_else(|| self.unrecorded_ground(clauses))
            .or_else(|| self.end_beside_a_foe())
            .or_else(|| self.harm_to_the_firer())
            .or_else(|| self.end_of_the_doer())
            .or_else(|| self.end_of_a_namesake())
            .or_else(|| self.unknown_aim())
            .or_else(|| self.cut_short())
            .or_else(|| self.side_for_unit())
            .or_else(|| self.turn_in_a_plan())
            .or_else(|| self.name_by_chance())
            .or_else(|| self.starred_figure())
    }

    pub(super) fn is_absent(&self, id: &Id) -> bool {
        !self.account.statements.iter().any(|own| own.fact.involves(id))
    }

    /// The units that the line names beyond doubt, and that have no part in the record.
    fn absentees(&self) -> impl Iterator<Item = &Id> {
        self.account.named.iter().filter(|id| self.is_absent(id))
    }

    fn is_ended_whole(&self, id: &Id) -> bool {
        self.own_changes().any(|change| change.unit == *id && change.fate.is_some() && !change.has_figure())
    }

    fn ask_if_all_is_lost(&self, id: &Id) -> String {
        format!("Is all of {} out of play?", self.state.name_of(id))
    }

    /// "picks off the NCO from 1st Section" is not the end of the section.
    fn whole_for_part(&self) -> Option<String> {
        let words = self.words;
        let is_ended = |id: &&Id| self.is_body_of_men(id) && self.is_ended_whole(id);
        let follows_from = |at: usize| {
            let lead = at.wrapping_sub(1 + usize::from(words.word(at.wrapping_sub(1)) == "the"));
            words.word(lead) == "from"
        };
        let mut sources = words.names().filter(|(at, _)| follows_from(*at)).flat_map(|(_, name)| &name.units);
        sources.find(is_ended).map(|id| self.ask_if_all_is_lost(id))
    }

    /// "finishes Halcyon for 4", where she has 6: one of the two is wrong, or an earlier loss went unrecorded.
    fn survivor_of_a_finish(&self) -> Option<String> {
        let deed = self.current_deed().filter(|deed| deed.verb.starts_with("finish"))?;
        let [target] = &deed.targets[..] else { return None };
        let left =
            strength(self.state.unit(target)?, self.state)? - self.toll_so_far(target).filter(|toll| *toll > 0)?;
        let is_ended = self.own_changes().any(|change| change.unit == *target && change.fate.is_some());
        (left > 0 && !is_ended && !self.is_many(target))
            .then(|| format!("Is {} still in play, with {left} left?", self.state.name_of(target)))
    }

    /// Whatever else the sentence says, "a Union victory" is the Union's.
    fn other_winner(&self) -> Option<String> {
        let is_winning = |name: &Name| ["victory", "win"].contains(&self.words.word(name.end));
        let side = self.words.names().find_map(|(_, name)| name.side.as_ref().filter(|_| is_winning(name)))?;
        let is_others = |own: &Statement| matches!(&own.fact, Fact::End(winners) if !winners.contains(side));
        self.account.last.iter().any(is_others).then(|| "Who wins?".to_owned())
    }

    /// An attack leaves no enemy stronger, and "leaving five" is no gain.
    fn gain_from_a_blow(&self) -> Option<String> {
        let attacker = self.current_deed().filter(|deed| !deed.targets.is_empty()).and_then(|deed| deed.actors.first());
        let is_left = (0..self.words.len()).any(|at| self.words.word(at) == "leaving");
        let is_gain = |change: &&Change| {
            let now = self.state.unit(&change.unit).and_then(|unit| strength(unit, self.state));
            let is_foe = attacker.is_some_and(|attacker| !self.are_friends(attacker, &change.unit));
            let is_more = change.left.zip(now).is_some_and(|(left, now)| left > now);
            is_more && change.regained == 0 && (is_foe || is_left && attacker.is_none())
        };
        let change = self.own_changes().find(is_gain)?;
        Some(format!("Does {} really end up stronger?", self.state.name_of(&change.unit)))
    }

    /// "brought down Lark's fore topmast" is not the end of the Lark.
    fn whole_for_belonging(&self, clauses: &[&Clause]) -> Option<String> {
        let is_ended = |id: &&Id| {
            let mentions = self.words.names().filter(|(_, name)| name.units.contains(id)).count();
            mentions == 1 && self.is_ended_whole(id)
        };
        // A later clause may tell of the end of the whole: "…and she sank".
        let objects = clauses.last()?.objects.iter().filter(|object| object.is_direct()).map(|object| &object.noun);
        let things = objects.filter(|noun| !noun.is_unit() && !noun.is(Class::Member) && !noun.is(Class::Group));
        let mut owners = things.filter_map(|noun| match &noun.owner.as_deref()?.head {
            Head::Units { ids, .. } => ids.iter().find(is_ended),
            _ => None,
        });
        owners.next().map(|id| self.ask_if_all_is_lost(id))
    }

    /// A word of death after an attack that cost nothing: "…and this time a gunner keels dead over the trail".
    fn unrecorded_death(&self, clauses: &[&Clause]) -> Option<String> {
        let words = self.words;
        self.current_deed().filter(|deed| !deed.targets.is_empty() && deed.hits != Some(0))?;
        let is_death = |at: &usize| {
            let is_idiom =
                words.classes(*at).0 > at + 1 || words.has(at + 1, |class| class.is_noun() || class.is_modifier());
            ["dead", "kill", "killed", "dies", "died"].contains(&words.word(*at))
                && words.name(*at).is_none()
                && !is_idiom
        };
        let facts = clauses.iter().filter(|clause| clause.mood() == Mood::Fact);
        let at = facts.flat_map(|clause| clause.tokens.clone()).find(is_death)?;
        (!self.is_denial() && self.line_changes().next().is_none()).then(|| left_out(words.typed(at..at + 1)))
    }

    /// "two riders killed", where some other unit has all the losses.
    fn unrecorded_dead(&self, clauses: &[&Clause]) -> Option<String> {
        let is_hurt = |id: &Id| self.line_changes().any(|change| change.unit == *id);
        let nouns = clauses.iter().filter(|clause| clause.mood() == Mood::Fact).flat_map(|clause| clause.nouns());
        let mut dead = nouns.filter(|noun| noun.is(Class::Dead) && noun.count.is_some() && !noun.has(Class::No));
        let noun = dead.find(|noun| matches!(&noun.head, Head::Units { ids, .. } if !ids.iter().any(is_hurt)))?;
        Some(left_out(self.typed(noun)))
    }

    /// "each side was the poorer by a base", where bases are what units lose and none has.
    fn unrecorded_one(&self) -> Option<String> {
        let words = self.words;
        let is_strength = |stat: &Id| self.state.units.iter().any(|unit| self.state.strength_stat(unit) == Some(stat));
        let is_one = |at: &usize| {
            let is_counted = ["a", "another"].contains(&words.word(at - 1)) && words.classes(*at).0 == at + 1;
            is_counted && words.stat(*at).is_some_and(is_strength) && words.is(*at, Class::Member).is_some()
        };
        let at = (1..words.len()).find(is_one).filter(|_| self.has_told && !self.is_denial())?;
        let is_idle =
            self.own_facts().all(|fact| matches!(fact, Fact::Deed(_))) && self.line_changes().next().is_none();
        is_idle.then(|| left_out(words.typed(at - 1..at + 1)))
    }

    fn is_denial(&self) -> bool {
        let denies =
            |class| matches!(class, Class::No | Class::Not | Class::Nothing | Class::NoEffect | Class::FailsTo);
        (0..self.words.len()).any(|at| self.words.has(at, denies) || self.words.number(at) == Some(0))
    }

    /// Ground that a strange verb is done to, or that is said to be somebody's, may have changed hands.
    fn unrecorded_ground(&self, clauses: &[&Clause]) -> Option<String> {
        let is_idle = |fact: &Fact| matches!(fact, Fact::Deed(deed) if deed.targets.is_empty());
        (self.has_told && self.own_facts().all(is_idle)).then_some(())?;
        let is_claimed = (1..self.words.len())
            .any(|at| ["theirs", "ours"].contains(&self.words.word(at)) && self.words.word(at - 1) != "of");
        let ground = clauses.iter().find_map(|clause| {
            let is_strange =
                clause.verb.as_ref().is_some_and(|verb| verb.senses.is_empty()) && clause.particles.is_empty();
            let mut objects = clause.objects.iter().filter(|object| is_claimed || is_strange && object.is_direct());
            objects.find(|object| object.noun.is(Class::Ground) && object.noun.has(Class::Definite))
        })?;
        Some(format!("Does that leave who holds {} as it was?", self.typed(&ground.noun)))
    }

    /// One that nobody attacked leaves play, and an enemy is named that has no part in it.
    fn end_beside_a_foe(&self) -> Option<String> {
        let is_unattacked = |fact: &&Fact| matches!(fact, Fact::Deed(deed) if deed.targets.is_empty());
        let mut ended = self.own_facts().filter(is_unattacked).flat_map(Fact::changes).filter(|own| own.fate.is_some());

        let victim = &ended.next()?.unit;
        let foe = self.absentees().find(|id| !self.are_friends(id, victim))?;
        Some(format!("Which is out of play, {} or {}?", self.state.name_of(victim), self.state.name_of(foe)))
    }

    /// In "Maire gave Wedell a volley that would long be mourned: three dead", the dead are not Maire's.
    fn harm_to_the_firer(&self) -> Option<String> {
        let words = self.words;
        let (_, first) = words.names().next()?;
        let is_blameless = |fact: &&Fact| matches!(fact, Fact::Befell { credit: Credit::Nobody, .. });
        let mut changes = self.own_facts().filter(is_blameless).flat_map(Fact::changes);
        let hurt = &changes.find(|change| change.toll.loss(true) > Some(0) && first.units.contains(&change.unit))?.unit;
        let is_suffered = words.verbs(first.end).is_none_or(|(_, senses)| {
            senses
                .iter()
                .any(|(verb, _)| matches!(verb.kind, VerbKind::Lose | VerbKind::Take | VerbKind::Be | VerbKind::Move))
        });
        let foe = self.absentees().find(|id| !is_suffered && !self.are_friends(id, hurt))?;
        Some(format!("Who is hurt, {} or {}?", self.state.name_of(hurt), self.state.name_of(foe)))
    }

    /// In "the Captain power fists the burns boy dead", it is not the Captain who dies.
    fn end_of_the_doer(&self) -> Option<String> {
        let is_strange =
            |deed: &&Deed| deed.targets.is_empty() && !deed.remark.is_empty() && !lexicon().knows(&deed.verb);
        let deed = self.current_deed().filter(is_strange).filter(|deed| !deed.verb.contains(' '))?;
        let ended = deed.changes.iter().find(|change| change.fate.is_some() && deed.actors.contains(&change.unit))?;
        Some(format!("Is it {} that is out of play?", self.state.name_of(&ended.unit)))
    }

    /// After "…ride down the Austrian guns", "Battery destroyed" is not the French 12-pdr Battery.
    fn end_of_a_namesake(&self) -> Option<String> {
        let (words, deed) = (self.words, self.current_deed().filter(|deed| !deed.targets.is_empty())?);
        let is_common = |(at, name): &(usize, &Name)| name.end == at + 1 && words.is(*at, Class::Group).is_some();
        let is_ended = |id: &&Id| {
            self.state.name_of(id).contains(' ')
                && self.own_changes().any(|change| change.unit == **id && change.fate.is_some())
        };
        let named = words.names().filter(is_common).flat_map(|(_, name)| &name.units);
        let id = named.filter(is_ended).find(|id| !deed.targets.contains(id) && !deed.actors.contains(id))?;
        Some(format!("Is it {} that is out of play?", self.state.name_of(id)))
    }

    /// In "Vickers -> Pzgrens, suppressed", it is not the Vickers that suffers, whoever those are.
    fn unknown_aim(&self) -> Option<String> {
        let words = self.words;
        let is_aim = |at: &usize| words.is_mark(at - 1, '>') && words.is_unknown(*at) && words.is_proper(*at);
        let at = (1..words.len()).find(is_aim).filter(|_| self.own_changes().next().is_some())?;
        let has_target = self.own_facts().any(|fact| matches!(fact, Fact::Deed(deed) if !deed.targets.is_empty()));
        (!has_target).then(|| format!("Which unit is \"{}\"? None has that name.", words.typed(at..at + 1)))
    }

    /// A message that was sent too soon.
    fn cut_short(&self) -> Option<String> {
        let is_open = self.has_told && self.words.word(self.words.len().wrapping_sub(1)) == "the";
        is_open.then(|| "That ends in \"the\". Is there more to it?".to_owned())
    }

    /// A whole side does harm, and a unit that might have done it is left out.
    fn side_for_unit(&self) -> Option<String> {
        let is_unsigned = |fact: &Fact| matches!(fact, Fact::Deed(deed) if !deed.changes.is_empty() && deed.actors.iter().any(|id| self.state.unit(id).is_none()));
        let id = self.absentees().next().filter(|_| self.own_facts().any(is_unsigned))?;
        Some(format!("What part does {} play? It is left out.", self.state.name_of(id)))
    }

    /// "Next round I am throwing a dumpster at Zemo" begins no round.
    fn turn_in_a_plan(&self) -> Option<String> {
        let is_next = |own: &Statement| matches!(own.fact, Fact::Turn(None));
        let is_all = self.has_told && self.account.statements.iter().all(is_next) && self.words.word(0) == "next";
        self.absentees().next().filter(|_| is_all).map(|_| "Does the next turn begin now?".to_owned())
    }

    /// The cat of "the cat is on the table" is no Catapult, and Dave is not Davis's Brigade.
    fn name_by_chance(&self) -> Option<String> {
        let words = self.words;
        let is_doubtful = |(at, name): &(usize, &Name)| {
            name.fit == Fit::Loose && name.end == at + 1 && words.word(*at).len() <= SHORT_WORD && name.side.is_none()
        };
        let is_slight = self.has_told && !self.own_changes().any(Change::has_figure) && words.len() >= LONG_SENTENCE;
        let (at, name) = words.names().next().filter(|_| is_slight && words.names().all(|name| is_doubtful(&name)))?;
        let is_moved =
            |fact: &Fact| matches!(fact, Fact::Deed(deed) if deed.kind == VerbKind::Move && !self.is_dice_talk);
        let id = name.units.iter().find(|id| !self.is_absent(id)).filter(|_| !self.own_facts().any(is_moved))?;
        Some(format!("Is \"{}\" {}?", words.typed(at..at + 1), self.state.name_of(id)))
    }

    /// In a message, "3 damage *4" puts the figure right. On paper it multiplies.
    fn starred_figure(&self) -> Option<String> {
        let (_, after) = self.words.text.rsplit_once(" *")?;
        after.parse::<u8>().ok().map(|_| left_out(&format!("*{after}")))
    }
}

fn left_out(words: &str) -> String {
    format!("What does \"{words}\" do? It is left out.")
}
