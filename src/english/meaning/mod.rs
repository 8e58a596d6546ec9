//! From clauses to statements: who did what to whom, with what result.

mod accounting;
mod aims;
mod amounts;
mod attacks;
mod audit;
mod checks;
mod clearing;
mod concluding;
mod conditions;
mod course;
mod deeds;
mod failures;
mod fates;
mod figures;
mod fragments;
mod gaps;
mod ground;
mod housekeeping;
mod idleness;
mod leaving;
mod levels;
mod losses;
mod misplaced;
mod models;
mod occupying;
mod parties;
mod parts;
mod profiles;
mod pronouns;
mod recap;
mod recovery;
mod reference;
mod relating;
mod remarks;
mod rephrasing;
mod scores;
mod senses;
mod settling;
mod singling;
mod stand_ins;
mod sufferers;
mod supposing;
mod twins;
mod unlikely;
mod voice;
mod witnesses;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;

pub(crate) use reference::Recent;

use super::choices::{Choices, Doubt, Step};
use super::muster::{Muster, enlist, muster, muster_in_parts, question_sides_as_units, refuse_lost_forces};
use super::statement::{Change, Credit, Deed, Fact, Statement};
use super::strength::implied_strengths;
use super::syntax::{Clause, Count, Noun, Vocabulary, Words, clauses};
use crate::lexicon::{Class, VerbKind};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

const MOST_STATEMENTS: usize = 100;

/// Whom a subject stands for.
#[derive(Clone, Default)]
enum Who {
    #[default]
    Nobody,
    Units(Vec<Id>),
    Side(Id),
    Player,
    /// Something that is not on the table, such as "the barrage".
    Thing(Box<Noun>),
}

impl Who {
    fn is_on_table(&self) -> bool {
        !matches!(self, Self::Nobody | Self::Player)
    }
}

/// What the line has been about so far, which later clauses leave unsaid.
#[derive(Default)]
struct Focus {
    subject: Who,
    /// The two parties to its latest attack.
    actors: Vec<Id>,
    targets: Vec<Id>,
    /// Neither began it: "the dryads and the warriors fight".
    is_mutual: bool,
    /// That attack, or else the latest deed, by its place among the statements.
    deed: Option<usize>,
    /// The units that something last befell.
    afflicted: Vec<Id>,
    cause: Option<String>,
    ground: Vec<String>,
    mentioned: Vec<Id>,
    /// A unit that the last clause only named in passing: "rides up to the battery".
    bystander: Vec<Id>,
    /// How many of the subject are meant, if not all.
    part: Option<Count>,
}

/// A line, as far as it has been read.
#[derive(Default)]
struct Account {
    statements: Vec<Statement>,
    /// What must wait for the rest of the line: the end of a turn or of the game.
    last: Vec<Statement>,
    focus: Focus,
    /// A name of which nothing has been said: how many statements there were then, and the words.
    named_alone: Option<(usize, String)>,
    /// The sentence with what may be a unit's end, and what to ask unless a later one says that it is.
    doubted_end: Option<(usize, String)>,
    /// What to ask of a sentence that may be only talk, if the line turns out to say nothing else.
    chatter: Option<Doubt>,
    /// The units that its sentences have named beyond doubt.
    named: Vec<Id>,
}

impl Account {
    /// The statements of the whole line, unless it has left something unsaid.
    fn close(mut self, choices: &mut Choices) -> Step<Vec<Statement>> {
        if let Some((_, text)) = self.named_alone.filter(|(place, _)| *place >= self.statements.len()) {
            return Err(Doubt(format!("What happened, in \"{text}\"?")));
        }
        if let Some((sentence, question)) = self.doubted_end {
            let is_final = |own: &Statement| {
                own.sentences.contains(&sentence)
                    && own.sentences.contains(&(sentence + 1))
                    && own.fact.changes().iter().any(|change| {
                        change.fate.is_some()
                            && change.toll.loss(true).is_none()
                            && change.tags.is_empty()
                            && change.stats.is_empty()
                    })
            };
            if !self.statements.iter().any(is_final) {
                choices.confirm(question);
            }
        }
        self.statements.append(&mut self.last);
        if let Some(doubt) = self.chatter.filter(|_| self.statements.iter().all(|own| matches!(own.fact, Fact::Note))) {
            return Err(doubt);
        }
        Ok(self.statements)
    }
}

/// The reading of one sentence.
struct Scene<'a> {
    state: &'a State,
    recent: &'a Recent,
    words: &'a Words<'a>,
    sentence: usize,
    choices: &'a mut Choices,
    account: &'a mut Account,
    /// Whether the sentence has said anything that is on record, or that needs no record.
    has_told: bool,
    /// Dice or a plan are being spoken of, so bare numbers are not losses.
    is_dice_talk: bool,
    /// What follows is hoped, feared or reported.
    is_supposing: bool,
    /// It has had an "if".
    is_conditional: bool,
    /// The clause before was supposed.
    was_supposed: bool,
    /// The clause before was one of thinking or saying.
    was_thought: bool,
    open: LooseEnds,
}

/// What a sentence has begun to say, and must finish.
#[derive(Default)]
struct LooseEnds {
    /// A deed that means nothing unless its result is given: its place, and the words for it.
    awaits_result: Option<(usize, String)>,
    /// Units that were attacked by nobody in particular.
    awaits_blow: Option<Vec<Id>>,
    /// Units that are hurt by no stated amount: each with the word for it, and whether that was passive.
    unmeasured: Vec<(Id, Id, bool)>,
    /// Something that was done to a unit, in words that name no result.
    passive: Option<String>,
    /// Units that lose "some" or "a few", which a figure must settle.
    vague: Vec<Id>,
    /// What to ask if the sentence comes to nothing.
    doubt: Option<Doubt>,
}

/// One reading of a line's sentences, and the state with any units that they add.
/// `known_words` keeps each sentence's words for the next reading, unless the line has added names before it.
pub(super) fn statements<'a, 'line>(
    sentences: &[&'line str],
    known_words: &[OnceCell<Step<Words<'line>>>],
    state: &'a State,
    vocabulary: &Vocabulary,
    recent: &Recent,
    choices: &mut Choices,
) -> Step<(Vec<Statement>, Cow<'a, State>)> {
    let (mut account, mut state, mut grown) = (Account::default(), Cow::Borrowed(state), None);
    let (implied, mut named_sides) = (implied_strengths(&state), BTreeSet::new());
    for stat in &implied {
        enlist(&[Fact::Strength(stat.clone())], state.to_mut());
    }
    if let Some(facts) = muster_in_parts(sentences, vocabulary, &state, choices)? {
        enlist(&facts, state.to_mut());
        return Ok((facts.into_iter().map(|fact| Statement { sentences: 0..sentences.len(), fact }).collect(), state));
    }
    for (sentence, text) in sentences.iter().enumerate() {
        let mut words = match &grown {
            Some(vocabulary) => Words::new(text, vocabulary, &state)?,
            None => known_words[sentence].get_or_init(|| Words::new(text, vocabulary, &state)).clone()?,
        };
        if words.len() == 0 && sentences.len() > 1 {
            continue;
        }
        if let Some(fact) = profiles::profiles(&words, &state) {
            account.statements.push(Statement { sentences: sentence..sentence + 1, fact });
            continue;
        }
        let sides = (0..words.len()).filter_map(|at| words.name(at)?.side.clone());
        named_sides.extend(sides);
        let topic = named_sides.first().filter(|_| named_sides.len() == 1);
        if let Some(Muster { facts, rest }) = muster(&words, topic, &state, &recent.ahead, choices)? {
            question_sides_as_units(&facts, &state, choices);
            unlikely::question_losses_as_units(&words, &facts, choices);
            let recruits = enlist(&facts, state.to_mut());
            account.focus = Focus { subject: Who::Units(recruits.clone()), mentioned: recruits, ..Focus::default() };
            let sentences = sentence..sentence + 1;
            account.statements.extend(facts.into_iter().map(|fact| Statement { sentences: sentences.clone(), fact }));
            let vocabulary = grown.insert(Vocabulary::new(&state));
            let Some(rest) = rest else { continue };
            words = Words::new(rest, vocabulary, &state)?;
        }
        let mut scene = Scene {
            state: &state,
            recent,
            words: &words,
            sentence,
            choices,
            has_told: account.statements.last().is_some_and(|last| last.sentences.contains(&sentence)),
            account: &mut account,
            is_dice_talk: false,
            is_supposing: false,
            is_conditional: false,
            was_supposed: false,
            was_thought: false,
            open: LooseEnds::default(),
        };
        let outcome = scene.read();
        let own = account.statements.iter().chain(&account.last).filter(|own| own.sentences.contains(&sentence));
        refuse_lost_forces(&words, own.map(|own| &own.fact), &state)?;
        outcome?;
        if account.statements.len() > MOST_STATEMENTS {
            return Err(Doubt(format!(
                "A line can record at most {MOST_STATEMENTS} things. Can you give it in parts?"
            )));
        }
    }
    let mut statements = account.close(choices)?;
    fates::revive(&mut statements, &state);
    if recent.ahead.is_known() {
        settling::trust_levels(&mut statements, &state);
    }
    models::require_known_models(&statements, &state, choices)?;
    settling::check(&mut statements, &state, choices)?;
    fates::heed_sequels(&mut statements, &recent.ahead, &state, choices);
    settling::empty_the_slain(&mut statements, &state);
    settling::declare_strengths(&mut statements, &implied, &state);
    Ok((statements, state))
}

impl Scene<'_> {
    fn read(&mut self) -> Step {
        if let Some(fact) = self.housekeeping() {
            self.tell(fact);
            return Ok(());
        }
        self.refuse_correction()?;
        self.refuse_unknown_winner()?;
        self.refuse_those_left_behind()?;
        let sure = self.words.names().filter(|(_, name)| name.side.is_none() && name.units.len() == 1);
        self.account.named.extend(sure.map(|(_, name)| name.units[0].clone()));
        let mut clauses = clauses(self.words);
        self.relate(&mut clauses);
        self.is_conditional = self.is_musing();
        self.is_supposing = self.is_conditional;
        let mut facts = Vec::new();
        let result = self.place_of_result(&clauses).filter(|_| !self.is_conditional);
        for (place, clause) in clauses.iter().enumerate() {
            if result.is_some_and(|own| own != place && (place < own || self.has_result())) && self.is_recap(clause) {
                continue;
            }
            self.take_in(clause)?;
            facts.extend((!self.was_supposed).then_some(clause));
        }
        let thoughts = clauses.iter().filter(|clause| {
            clause.is(VerbKind::Think) && clause.subject.iter().any(Noun::is_unit) && clause.tokens.start == 0
        });
        self.question_witnesses(&facts.iter().copied().chain(thoughts).collect::<Vec<_>>());
        self.question_conditions(&facts);
        self.audit(&facts);
        self.settle_groups()?;
        self.move_to_ground_taken();
        self.conclude(&clauses)
    }

    /// A clause that has no word that matters raises a question only if the rest of the sentence says nothing.
    fn take_in(&mut self, clause: &Clause) -> Step {
        let (mut rest, told, choices) = (clause.clone(), self.account.statements.len(), self.choices.clone());
        let was_told = self.has_told;
        let outcome = self.understand(&mut rest).and_then(|()| self.account_for(&rest));
        self.note_bystanders(&rest);
        let is_ground = |noun: &&Noun| noun.is(Class::Ground) && !noun.is_party();
        let passed = clause
            .nouns()
            .filter(is_ground)
            .find(|noun| noun.has(Class::Definite) && self.account.focus.ground.is_empty());
        if let Some(ground) = clause.subject.iter().find(is_ground).or(passed) {
            self.account.focus.ground = self.ground_names(ground);
        }
        let is_side_talk = was_told && self.choices.has_more_than(&choices) && self.is_side_talk(clause);
        if outcome.is_ok() && !is_side_talk || self.matters(clause) {
            return outcome;
        }
        self.account.statements.truncate(told);
        self.account.focus.deed.take_if(|deed| *deed >= told);
        *self.choices = choices;
        self.open.doubt = self.open.doubt.take().or(outcome.err().filter(|_| self.could_be_play(clause)));
        Ok(())
    }

    fn understand(&mut self, clause: &mut Clause) -> Step {
        self.is_dice_talk |= clause.is(VerbKind::Roll) || clause.nouns().any(|noun| noun.is(Class::Dice));
        if self.is_supposed(clause) {
            return self.suppose(clause);
        }
        self.rephrase(clause);
        self.prices(clause)?;
        self.turns(clause)?;
        let is_read = self.side_quits(clause)?
            || self.standings(clause)?
            || self.whose_go(clause)?
            || self.scoreline(clause)? | self.result(clause)?
            || self.points(clause)?
            || self.ground(clause)?;
        if !is_read {
            self.action(clause)?;
        }
        self.price_in_men(clause)?;
        self.points_on_the_side(clause)
    }

    /// Tries the clause as each kind of thing that its verb can mean, the most particular first.
    fn action(&mut self, clause: &mut Clause) -> Step {
        if clause.verb.is_none() {
            return self.fragment(clause);
        }
        let readers = [
            Self::test,
            Self::clearing,
            Self::standing,
            Self::healing,
            Self::saving,
            Self::attempt,
            Self::dealing,
            Self::suffering,
            Self::missing,
            Self::leaving,
            Self::killing,
            Self::inflicting,
            Self::driven_back,
            Self::attack,
            Self::rallying,
        ];
        for reader in readers {
            if reader(self, clause)? {
                return Ok(());
            }
        }
        self.deed(clause)
    }

    fn tell(&mut self, fact: Fact) -> usize {
        self.has_told = true;
        self.account.statements.push(Statement { sentences: self.sentence..self.sentence + 1, fact });
        self.account.statements.len() - 1
    }

    fn tell_last(&mut self, fact: Fact) {
        self.has_told = true;
        self.account.last.push(Statement { sentences: self.sentence..self.sentence + 1, fact });
    }

    /// The statement at this place, which this sentence is adding to.
    fn revise(&mut self, place: usize) -> &mut Fact {
        self.has_told = true;
        let statement = &mut self.account.statements[place];
        statement.sentences.end = self.sentence + 1;
        &mut statement.fact
    }

    fn current_deed(&self) -> Option<&Deed> {
        match &self.account.statements[self.account.focus.deed?].fact {
            Fact::Deed(deed) => Some(deed),
            _ => None,
        }
    }

    fn revise_deed(&mut self) -> Option<&mut Deed> {
        match self.revise(self.account.focus.deed?) {
            Fact::Deed(deed) => Some(deed),
            _ => None,
        }
    }

    /// What is befalling a unit: as part of the deed that it is in, if nothing has come between.
    fn change(&mut self, unit: &Id) -> &mut Change {
        self.aim_at(unit);
        let credit = self.credit_for(unit);
        let belongs = self.account.statements.last().is_some_and(|last| match &last.fact {
            Fact::Deed(deed) => {
                (deed.targets.contains(unit) || deed.actors.contains(unit)) && !matches!(credit, Credit::Cause(_))
            }
            Fact::Befell { credit: own, .. } => *own == credit,
            _ => false,
        });
        if !belongs {
            self.tell(Fact::Befell { changes: Vec::new(), credit });
        }
        self.account.focus.afflicted = vec![unit.clone()];
        let changes =
            self.revise(self.account.statements.len() - 1).changes_mut().expect("it is a deed or was just added");
        let place = changes.iter().position(|change| change.unit == *unit).unwrap_or_else(|| {
            changes.push(Change { unit: unit.clone(), ..Change::default() });
            changes.len() - 1
        });
        &mut changes[place]
    }

    /// In "the riflemen snipe from the rocks, Marines lose two", the Marines were the target.
    fn aim_at(&mut self, unit: &Id) {
        let is_last = self.account.focus.deed.is_some_and(|place| place + 1 == self.account.statements.len());
        let is_armed =
            (0..self.words.len()).any(|at| self.words.name(at).is_none() && self.words.is(at, Class::Weapon).is_some());
        let is_outcome = (0..self.words.len()).any(|at| self.words.is_mark(at, ':')) && self.has_told;
        let is_unaimed = |deed: &Deed| {
            (deed.kind.is_attack()
                || deed.kind == VerbKind::Act && is_armed
                || is_outcome
                    && (deed.kind == VerbKind::Act
                        || deed.kind == VerbKind::Move && deed.remark.is_empty() && deed.place.is_none()))
                && deed.targets.is_empty()
                && !deed.actors.iter().any(|actor| self.are_friends(actor, unit))
        };
        if is_last && self.account.focus.cause.is_none() && self.current_deed().is_some_and(is_unaimed) {
            self.account.focus.targets = vec![unit.clone()];
            self.revise_deed().into_iter().for_each(|deed| deed.targets.push(unit.clone()));
        }
    }

    fn credit_for(&self, unit: &Id) -> Credit {
        let focus = &self.account.focus;
        let (actors, targets) = if focus.deed.is_some() {
            (&focus.actors, &focus.targets)
        } else {
            (&self.recent.actors, &self.recent.targets)
        };
        let opponent = match () {
            () if focus.deed.is_none() && self.recent.is_miss => None,
            () if targets.contains(unit) => actors.first(),
            () if actors.contains(unit) && (focus.deed.is_some() || self.recent.is_melee) => targets.first(),
            () => None,
        };
        let opponent = opponent.filter(|id| focus.deed.is_some() && *id != unit || !self.are_friends(id, unit));
        focus.cause.clone().map(Credit::Cause).or(opponent.cloned().map(Credit::Unit)).unwrap_or(Credit::Nobody)
    }

    fn unit(&self, id: &str) -> Step<&Unit> {
        self.state.unit(id).ok_or_else(|| Doubt(format!("Which unit of {}?", self.state.name_of(id))))
    }

    fn typed(&self, noun: &Noun) -> &str {
        self.words.typed(noun.tokens.clone())
    }

    /// The last word of a noun's own, as the lexicon would have it.
    fn head_word(&self, noun: &Noun) -> &str {
        self.words.word(noun.core.end.saturating_sub(1))
    }

    fn verb_word(&self, clause: &Clause) -> &str {
        clause.verb.as_ref().map_or("", |verb| self.words.word(verb.tokens.start))
    }

    fn says(&self, clause: &Clause, wanted: &[&str]) -> bool {
        clause.tokens.clone().any(|at| wanted.contains(&self.words.word(at)))
    }
}
