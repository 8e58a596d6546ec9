//! Tells the moments that no phrase does, from the player's sentence or from the record, and weaves in their remarks.

use super::{Narrator, SHORT_PARAGRAPH};
use crate::collections::HashSet;
use crate::lexicon::Class;
use crate::report::chronicle::{Aside, Line, Moment, REMOVED, SCORED, Word};
use crate::report::claim::{Claim, Statement};
use crate::report::marks;
use crate::report::prose::{self, Clause, Context, Retold, Tone};
use crate::text::Id;

/// A sentence this long that cannot be retold says more than its record does, and so is quoted.
const LONG_LINE: usize = 9;
/// The most times that a report says "meanwhile".
const MOST_CUTS: usize = 2;
/// The most units that an episode calls "my" or "Dan's".
const MOST_OWNED: usize = 2;

/// The latest clause, which the next may yet be joined to.
pub(super) struct Open {
    clause: Clause,
    /// Words that give its turn.
    lead: Option<Statement>,
}

/// What has lately been said, which the next sentence should not do again.
#[derive(Default)]
pub(super) struct Recent<'a> {
    /// The side of the last subject.
    side: Option<&'a Id>,
    /// How often this episode has said whose side a unit is on.
    sides_given: usize,
    /// Those that this episode may have called "my" or "Dan's".
    owned: HashSet<usize>,
    /// Those named in this paragraph.
    names: HashSet<usize>,
    /// This episode has had a "meanwhile".
    has_cut_away: bool,
    /// The last of the player's sentences.
    sentence: &'a str,
}

impl Recent<'_> {
    pub fn new_paragraph(&mut self) {
        self.names.clear();
    }

    /// A sentence has just said how the sides stand.
    pub fn note_sides(&mut self) {
        self.sides_given += 2;
    }
}

impl<'a> Narrator<'a, '_> {
    /// Returns the moments that were told.
    pub(super) fn tell_in_own_words(&mut self, index: usize, ahead: &[usize], lead: Option<Statement>) -> Vec<usize> {
        let (chronicle, moment) = (self.chronicle(), self.moment(index));
        if self.plot.plan.set_piece.as_ref().is_some_and(|fight| fight.start == index)
            && !self.draft.ends_with_a_remark()
        {
            self.break_after(SHORT_PARAGRAPH / 2);
        }
        let is_new_line = self.last.is_none_or(|last| self.moment(last).line != moment.line);
        let line = moment.line.filter(|_| is_new_line).map(|line| &chronicle.lines[line]);
        let told = match line.and_then(|line| self.tell_line(line, lead.clone())) {
            Some(told) => told,
            None if moment.is(SCORED) => {
                let is_scoring =
                    |other: &&usize| self.moment(**other).is(SCORED) && self.moment(**other).turn == moment.turn;
                let run: Vec<usize> = [index].iter().chain(ahead.iter().take_while(is_scoring)).copied().collect();
                self.tell_scoring(&run, false, lead);
                run
            }
            None => {
                let clauses = prose::clauses(chronicle, index, self.voice.pick("deed", 6));
                let has_fallen = |other: &Moment| {
                    let mut claims = clauses.iter().flat_map(|clause| &clause.claims);
                    other.actor.as_ref().is_some_and(|role| {
                        claims.any(|claim| matches!(claim, Claim::Fell { unit, .. } if *unit == role.id))
                    })
                };
                let removals =
                    ahead.iter().filter(|other| self.moment(**other).is(REMOVED) && has_fallen(self.moment(**other)));
                let told: Vec<usize> =
                    [index].iter().chain(removals).copied().filter(|_| !clauses.is_empty()).collect();
                self.add_clauses(clauses, &told, lead);
                told
            }
        };
        self.told.extend(&told);
        told
    }

    /// Retells or quotes the player's sentence. None if its record tells it better.
    fn tell_line(&mut self, line: &'a Line, lead: Option<Statement>) -> Option<Vec<usize>> {
        let (chronicle, told) = (self.chronicle(), line.moments.clone().collect::<Vec<_>>());
        let moments = &chronicle.moments[line.moments.clone()];
        if moments.iter().all(|moment| moment.is(SCORED) || moment.line.is_none()) {
            return None;
        }
        if self.has_just_given(&line.text) {
            return Some(told);
        }
        match prose::retell(chronicle, &line.text, moments, self.voice.pick("outcome", 2) == 0) {
            Some(retold) => self.add_clauses(vec![retold.clause(moments, *line.entries.start())], &told, lead),
            None if says_more_than_its_record(&chronicle.words_of(&line.text, moments), moments) => {
                self.weave(&line.text);
                self.draft.cover(&line.entries);
            }
            None => return None,
        }
        let scoring: Vec<usize> = told.iter().copied().filter(|index| self.moment(*index).is(SCORED)).collect();
        self.tell_scoring(&scoring, true, None);
        Some(told)
    }

    /// With `is_told`, the player's own sentence has given the points.
    fn tell_scoring(&mut self, run: &[usize], is_told: bool, lead: Option<Statement>) {
        let (chronicle, is_headed) = (self.chronicle(), self.headed.is_some());
        let Some(&last) = run.last() else { return };
        let is_news = |index: &&usize| !is_headed || !prose::goes_without_saying(chronicle, **index);
        let awards: Vec<&Moment> = run.iter().filter(is_news).map(|index| self.moment(*index)).collect();
        if !is_told && !awards.is_empty() {
            let verb = prose::GAINING[self.voice.pick("gain", prose::GAINING.len())];
            if let Some(gains) = prose::gains(chronicle, &awards, verb) {
                self.close();
                let said = self.voice.state_anyhow(led(lead, gains), &chronicle.cast);
                said.into_iter().for_each(|sentence| self.draft.write(&sentence));
                self.previous = None;
            }
        }
        let standing = prose::standing(chronicle, last, is_headed);
        if is_headed && prose::play_goes_on(chronicle, last) {
            self.standing = standing;
        } else {
            self.state(standing);
        }
        self.cover(run);
    }

    fn add_clauses(&mut self, mut clauses: Vec<Clause>, moments: &[usize], mut lead: Option<Statement>) {
        let chronicle = self.chronicle();
        let reminder =
            moments.iter().find_map(|index| Some((self.moment(*index), self.plot.plan.hindsight.get(index)?)));
        let afterword = reminder.zip(clauses.first_mut()).and_then(|((moment, hindsight), clause)| {
            prose::with_hindsight(clause, hindsight, moment, chronicle, self.voice.pick("hindsight", 6))
        });
        let is_slow =
            self.plot.plan.set_piece.as_ref().is_some_and(|fight| moments.iter().any(|index| fight.contains(index)));
        for clause in clauses {
            let may_join = lead.is_none()
                && (!is_slow
                    || clause.tone == Tone::Consequence
                    || self.open.as_ref().is_some_and(|open| open.clause.actor == clause.actor));
            let variant = self.voice.pick("joint", 2);
            let open = self.open.as_mut().filter(|_| may_join);
            if let Some((open, both)) =
                open.and_then(|open| prose::joined(&open.clause, &clause, chronicle, variant).map(|both| (open, both)))
            {
                open.clause = both;
                continue;
            }
            self.close();
            if self.previous.as_ref().is_some_and(|previous| !previous.shares_a_unit_with(&clause))
                && !self.draft.ends_with_a_remark()
            {
                self.break_after(SHORT_PARAGRAPH + 40);
            }
            self.open = Some(Open { clause, lead: lead.take() });
        }
        self.cover(moments);
        // It would come between a deed and the player's remark on it.
        let last = moments.last().map_or(0, |last| *chronicle.passages[self.moment(*last).passage].entries.end());
        let is_remarked_on = chronicle.asides.binary_search_by_key(&(last + 1), |aside| aside.entry).is_ok();
        if afterword.is_some() && !is_remarked_on {
            self.close();
            self.state(afterword);
        }
    }

    /// Writes the open clause as a sentence.
    pub(super) fn close(&mut self) {
        let Some(Open { clause, lead }) = self.open.take() else { return };
        let chronicle = self.chronicle();
        let place = clause.actor.as_ref().and_then(|actor| chronicle.cast.place_of(actor));
        let side = clause.actor.as_ref().and_then(|actor| chronicle.end.side_of(actor));
        let (previous, names): (_, Vec<usize>) = (self.previous.take(), marks::names_in(&clause.text).collect());
        let context = Context {
            last: previous.as_ref().filter(|_| !self.draft.is_empty()),
            needs_side: place.is_some_and(|place| !self.voice.has_named(place))
                && self.recent.side.is_some_and(|last| Some(last) != side)
                && self.recent.sides_given == 0
                && !clause.target.iter().any(|target| chronicle.end.side_of(target) == self.recent.side),
            is_other_side: side != self.recent.side
                && self.recent.owned.len() < MOST_OWNED
                && place.is_some_and(|place| self.recent.owned.insert(place)),
            is_elsewhere: self.recent.names.len() > 1
                && !self.recent.has_cut_away
                && self.voice.times_opened_with("meanwhile") < MOST_CUTS
                && !names.iter().any(|name| self.recent.names.contains(name)),
        };
        let text = match lead {
            None => prose::opened(&clause, &context, chronicle, self.voice.pick("opening", 6)),
            Some(_) => clause.text.clone(),
        };
        self.recent.sides_given += usize::from(context.needs_side && text != clause.text);
        self.recent.has_cut_away |= text.starts_with("meanwhile");
        self.recent.names.extend(names);
        self.recent.side = side;
        let plain = led(lead, clause.sentence());
        let best = if text == clause.text { plain.clone() } else { Clause { text, ..clause.clone() }.sentence() };
        // The same words twice would mean that the same thing happened twice.
        let others = ["then", "once again", "yet again", "once more"]
            .map(|link| plain.clone().within(|text| format!("{link} {text}")));
        let [then, repeats @ ..] = others;
        let is_repeat = self.voice.has_said(&plain.text, &chronicle.cast);
        let mut wordings = if is_repeat { repeats.to_vec() } else { vec![best, plain.clone(), then] };
        let said = wordings.drain(..).find_map(|wording| self.voice.state(wording, &chronicle.cast, false));
        let said = said.or_else(|| self.voice.state(plain, &chronicle.cast, true).filter(|_| clause.has_harm));
        said.into_iter().for_each(|sentence| self.draft.write(&sentence));
        match &clause.afterthought {
            Some(afterthought) => self.draft.weave(afterthought),
            None => self.previous = Some(clause),
        }
    }

    /// Says something that can be done without, unless it has been said.
    pub(super) fn state(&mut self, statement: Option<Statement>) -> bool {
        let Some(statement) = statement else { return false };
        self.close();
        let said = self.voice.state(statement, &self.chronicle().cast, false);
        self.previous = None;
        said.inspect(|sentence| self.draft.write(sentence)).is_some()
    }

    /// A short note goes into the prose. One that only tells what some unit does is told like the rest.
    pub(super) fn tell_aside(&mut self, aside: &'a Aside) {
        let chronicle = self.chronicle();
        if !aside.is_remark() {
            self.break_after(0);
            return self.blocks.push(aside.block());
        }
        if self.has_just_given(&aside.text) {
            return;
        }
        let words = if chronicle.lines.is_empty() { Vec::new() } else { chronicle.words_of(&aside.text, &[]) };
        match prose::retell_note(chronicle, aside, &words) {
            Some(retold) => {
                let mut named = words.iter().filter_map(|word| word.names.clone());
                let clause = Clause {
                    actor: named.next(),
                    target: named.next(),
                    tone: Tone::Consequence,
                    ..retold.clause(&[], aside.entry)
                };
                self.close();
                self.add_clauses(vec![Clause { is_closed: true, ..clause }], &[], None);
            }
            None => self.weave(&aside.text),
        }
        self.draft.cover(&(aside.entry..=aside.entry));
    }

    /// A sentence that was read as a deed and as a remark too is given once.
    fn has_just_given(&mut self, sentence: &'a str) -> bool {
        std::mem::replace(&mut self.recent.sentence, sentence) == sentence
    }

    /// A remark about a plan opens the paragraph that it explains. Any other follows what it is about.
    fn weave(&mut self, remark: &str) {
        self.close();
        let words: Vec<Word> = remark.split([' ', ',', ':', '.']).map(Word::new).collect();
        if prose::is_plan(&words) && !self.draft.ends_with_a_remark() {
            self.break_after(SHORT_PARAGRAPH / 2);
        }
        self.draft.weave(remark);
        self.previous = None;
        self.voice.new_paragraph();
    }
}

impl Retold {
    fn clause(self, moments: &[Moment], entry: crate::journal::Number) -> Clause {
        let clause = Clause::of(moments, Statement::new(self.text, [Claim::Said(entry)]));
        Clause {
            afterthought: self.afterthought,
            is_exclaimed: self.is_exclaimed,
            is_closed: self.is_verbatim,
            ..clause
        }
    }
}

/// Jottings such as "Able v Orcs 2 cas" are better told from their record, if that is a plain attack or loss.
fn says_more_than_its_record(words: &[Word], moments: &[Moment]) -> bool {
    let is_plain = |moment: &Moment| {
        let is_attack = moment.target.is_some() && ["fire", "melee", "strike"].contains(&moment.kind.as_str());
        moment.roles().flat_map(|role| &role.gained).all(|tag| !tag.contains('-'))
            && moment.facts.get("remark").is_none()
            && (!moment.is_deed() || is_attack)
            && moment.actor.is_some()
    };
    let grammar = words.iter().filter(|word| word.has_class(Class::is_grammar)).count();
    let is_wordy = words.len() >= LONG_LINE && grammar > 1
        || words.len() > 3 && !prose::opens_with_a_name(words) && words[0].number().is_none();
    // "Rick's gun jams" is recorded of Rick.
    is_wordy || words.get(1).is_some_and(|word| word.is_among("'s")) || !moments.iter().all(is_plain)
}

fn led(lead: Option<Statement>, statement: Statement) -> Statement {
    lead.into_iter().fold(statement, |statement, lead| lead.within(|lead| format!("{lead} ")).then(statement))
}
