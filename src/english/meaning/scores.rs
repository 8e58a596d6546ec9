//! Points: scored, lost, or given as they stand.

use super::reference::prefer;
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::{Fact, Number};
use crate::english::syntax::Name;
use crate::english::syntax::{Clause, Count, Head, Mood, Noun, Object};
use crate::lexicon::{Class, VerbKind};
use crate::text::Id;

fn is_side(noun: &Noun) -> bool {
    matches!(noun.head, Head::Side { .. })
}

impl Scene<'_> {
    fn score(&mut self, side: Id, points: Number, reason: String) {
        self.tell(Fact::Score { side, points, reason });
    }

    fn has_scored(&self) -> bool {
        self.account.statements.iter().any(|statement| matches!(statement.fact, Fact::Score { .. }))
    }

    /// Whether the sentence has announced the score as it stands: "final score", "so it's".
    fn gives_standings(&self, clause: &Clause) -> bool {
        let before = 0..clause.tokens.end;
        before.into_iter().any(|at| {
            ["final", "total", "totals", "now", "standings", "scoreline"].contains(&self.words.word(at))
                || self.words.word(at).starts_with("score")
                    && !(at > 0 && self.words.name(at - 1).is_some())
                    && self.words.number(at + 1).is_none()
        })
    }

    /// "Vikings 7, Saxons 5".
    pub(super) fn standings(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(Head::Standings(scores)) =
            clause.take_nouns(|noun| matches!(noun.head, Head::Standings(_))).pop().map(|noun| noun.head)
        else {
            return Ok(false);
        };
        let is_harm = |at| {
            self.words.has(at, Class::counts_harm) && self.words.word(at) != "stands" && self.words.name(at).is_none()
                || ["lost", "lose", "killed"].contains(&self.words.word(at))
        };
        let names_points = clause
            .tokens
            .clone()
            .any(|at| self.words.has(at, |class| matches!(class, Class::Points | Class::VictoryPoints)));
        let is_of_fight = self.is_dice_talk || !self.account.focus.targets.is_empty();
        if !names_points && ((0..self.words.len()).any(is_harm) || is_of_fight) {
            return Err(Doubt(format!("Is \"{}\" the score?", self.clause_text(clause))));
        }
        let is_for_turn = (1..self.words.len())
            .any(|at| self.words.word(at - 1) == "this" && self.words.has(at, |class| class == Class::Turn));
        let is_awarded = clause.is_any(&[VerbKind::Gain, VerbKind::Deal])
            && !self.gives_standings(clause)
            && !clause.is(VerbKind::Act);
        // "15 VP to me, 0 to the Orks", where they have more already.
        let is_too_low = names_points
            && !self.gives_standings(clause)
            && self.says(clause, &["to", "for"])
            && scores.iter().any(|(side, points)| self.state.scores.get(side) > Some(points));
        let is_added = is_too_low || self.is_adding() || is_for_turn || is_awarded;
        for (side, points) in scores {
            self.score(side, if is_added { Number::By(points) } else { Number::To(points) }, String::new());
        }
        clause.take_nouns(|noun| noun.count.is_none() && !noun.is_unit() || noun.head == Head::Pronoun(Class::It));
        Ok(!clause.is(VerbKind::Win))
    }

    /// "6-4 to the Cult", "Kriegsmarine lead 7-3", "it's 6 all".
    pub(super) fn scoreline(&mut self, clause: &mut Clause) -> Step<bool> {
        use VerbKind::{Be, Draw, Fight, Finish, Have, Lead, Lose, Pass, Reach, Score, Trail, Win};
        let Some((first, second, mark)) = clause.nouns().find_map(|noun| {
            if let Head::Pair { first, second, mark } = noun.head { Some((first, second, mark)) } else { None }
        }) else {
            return Ok(false);
        };
        let is_theirs =
            clause.has_object(|object| object.follows(&[Class::To]) && object.noun.head == Head::Pronoun(Class::He));
        let mine = self.state.players.iter().find(|(_, name)| *name == "me");
        let theirs = mine
            .and_then(|(side, _)| self.state.enemy_of(side))
            .filter(|_| is_theirs && self.current_deed().is_none())
            .cloned();
        let names_side = theirs.is_some()
            || clause.nouns().any(|noun| {
                noun.side_named().is_some() || noun.head == Head::Player || noun.owner.as_deref().is_some_and(is_side)
            });
        let is_of_units = clause.nouns().any(|noun| matches!(noun.head, Head::Units { .. }))
            || self.current_deed().is_some_and(|deed| !deed.targets.is_empty()) && !names_side;
        let suits = clause.verb.as_ref().is_none_or(|verb| {
            verb.is_any(&[
                Be,
                Lead,
                Trail,
                Win,
                Lose,
                Draw,
                Finish,
                Reach,
                Score,
                Pass,
                Have,
                Fight,
                VerbKind::Act,
                VerbKind::Move,
            ]) && !verb.is(VerbKind::Roll)
        });
        let is_update = clause.tokens == (0..3) && self.state.scores.iter().next().is_some();
        let is_announced = is_update
            || names_side
            || self.has_result()
            || self.has_scored()
            || self.gives_standings(clause)
            || mark == '='
            || mark == '-' && first == second;
        let is_of_dice = self.is_dice_talk
            || clause.nouns().any(|noun| noun.is(Class::Initiative) || noun.is(Class::Combat))
            || clause.is(Fight) && !self.says(clause, &["beat", "beats", "defeat", "defeats", "defeated"]);
        if !suits || !is_announced || is_of_units || is_of_dice || mark == '/' {
            return Ok(false);
        }
        let named: Vec<Noun> = clause
            .nouns()
            .filter_map(|noun| {
                [Some(noun), noun.owner.as_deref()]
                    .into_iter()
                    .flatten()
                    .find(|noun| noun.side_named().is_some() || noun.head == Head::Player)
            })
            .cloned()
            .collect();
        let mut sides = self.sides_of(&named)?;
        sides.extend(theirs);
        let winner = self.account.last.iter().find_map(|statement| {
            if let Fact::End(winners) = &statement.fact { winners.first().cloned() } else { None }
        });
        let is_winning = |(at, name): &(usize, &Name)| {
            *at >= clause.tokens.end && ["win", "wins", "won", "victory"].contains(&self.words.word(name.end))
        };
        let winner = winner.or_else(|| self.words.names().find(is_winning)?.1.side.clone());
        let is_in_order = sides.len() == 2 && clause.verb.is_none();
        let is_winner = sides.is_empty() && winner.is_some();
        let subject = if let Who::Side(side) = &self.account.focus.subject { Some(side.clone()) } else { None };
        let all: Vec<Id> = self.state.side_ids().map(Id::new).collect();
        if sides.is_empty() {
            let known = winner
                .or(subject.filter(|_| clause.is_any(&[Lead, Trail, Win, Lose])))
                .or(all.first().filter(|_| first == second).cloned())
                .or_else(|| self.leader_by_record(first, second));
            sides.extend(known.or_else(|| self.choices.pick(|| "Who has the higher score?".to_owned(), &all)));
        }
        let Some(side) = sides.first().cloned() else { return Ok(false) };
        let others: Vec<Id> =
            all.into_iter().filter(|other| *other != side && (sides.len() < 2 || sides.contains(other))).collect();
        let other = self
            .choices
            .pick(|| "Who has the other score?".to_owned(), &others)
            .ok_or_else(|| Doubt("There is only one side.".to_owned()))?;
        let is_behind = !is_winner
            && (clause.is_any(&[Trail, Lose]) || self.says(clause, &["down", "behind", "against"]) && !clause.is(Win));
        let (own, others) = match () {
            () if is_in_order => (first, second),
            () if is_behind => (first.min(second), first.max(second)),
            () => (first.max(second), first.min(second)),
        };
        self.score(side, Number::To(own), String::new());
        self.score(other, Number::To(others), String::new());
        clause.take_nouns(|noun| {
            matches!(noun.head, Head::Pair { .. } | Head::Pronoun(_))
                || noun.is(Class::VictoryPoints)
                || noun.is(Class::Points)
        });
        Ok(true)
    }

    /// With what this line has scored already.
    fn score_so_far(&self, side: &str) -> i64 {
        let before = self.state.scores.get(side).copied().unwrap_or_default();
        self.account.statements.iter().fold(before, |score, own| match &own.fact {
            Fact::Score { side: scorer, points: Number::By(more), .. } if scorer == side => score.saturating_add(*more),
            Fact::Score { side: scorer, points: Number::To(now), .. } if scorer == side => *now,
            _ => score,
        })
    }

    /// Who must have the higher of two scores, if the record allows only one way round or already has one of them.
    fn leader_by_record(&self, first: i64, second: i64) -> Option<Id> {
        let (high, low) = (first.max(second), first.min(second));
        let score = |side: &str| self.score_so_far(side);
        let [one, other] = self.state.side_ids().collect::<Vec<_>>()[..] else { return None };
        let mut ways = vec![(one, other), (other, one)];
        ways.retain(|(leader, trailer)| score(leader) <= high && score(trailer) <= low);
        prefer(&mut ways, |(leader, trailer)| score(leader) == high || score(trailer) == low && low > 0);
        if let [(leader, _)] = ways[..] { Some(Id::new(leader)) } else { None }
    }

    /// "brood scores 4", "Orcs 3", "2 VP to the Cult", "that takes them to 7", and counters such as "pips 2".
    pub(super) fn points(&mut self, clause: &mut Clause) -> Step<bool> {
        use VerbKind::{Be, Deal, Gain, Have, Lead, Lose, Reach, Score, Take};
        // "3 pts British".
        if let (None, [points], [side]) = (&clause.verb, &mut clause.subject[..], &mut clause.objects[..])
            && is_side(&side.noun)
            && side.is_direct()
            && points.count.is_some()
        {
            side.preposition = Some(Class::To);
        }
        // "…and the Orks scored nothing" is no attack that missed.
        if let ([side], [nothing]) = (&clause.subject[..], &clause.objects[..])
            && is_side(side)
            && (nothing.noun.is(Class::Nothing) || nothing.noun.head == Head::Pronoun(Class::Nothing))
            && clause.is(Score)
            && self.has_scored()
        {
            clause.take_nouns(|_| true);
            return Ok(true);
        }
        let subject = self.account.focus.subject.clone();
        let is_sides = clause.subject.iter().any(|noun| {
            is_side(noun)
                || noun.head == Head::Elided
                    && noun.has(Class::All)
                    && clause.is(Score)
                    && self.account.focus.mentioned.is_empty()
                || noun.head == Head::Player
                || noun.is(Class::Army) && noun.has(Class::All)
        }) || matches!(subject, Who::Side(_))
            && clause.subject.iter().all(|noun| !matches!(noun.head, Head::Units { .. }))
            && (self.has_scored() || clause.is(Score) || clause.nouns().any(|noun| noun.is(Class::Points)));
        let for_side = clause.has_object(|object| {
            is_side(&object.noun)
                && (object.follows(&[Class::To, Class::For])
                    || object.is_direct()
                        && clause.verb.as_ref().is_none_or(|verb| verb.is_any(&[Be, Score, Deal, Reach])))
        });
        let is_sides = is_sides
            || clause.has(Class::Each)
                && clause.is(Score)
                && (self.says(clause, &["side", "sides"])
                    || self.says(clause, &["both"])
                        && !clause.nouns().any(Noun::is_unit)
                        && self.account.focus.mentioned.is_empty());
        let is_scoring = clause
            .verb
            .as_ref()
            .is_none_or(|verb| verb.is_any(&[Score, Gain, Take, Lose, Reach, Be, Have, Deal, Lead]));
        // "A point each".
        let is_shared = clause.verb.is_none()
            && self.says(clause, &["each", "apiece"])
            && self.state.turn > 0
            && self.account.statements.is_empty()
            && self.words.names().all(|(_, name)| name.side.is_some());
        let is_points = |noun: &Noun| {
            let is_bare = noun.head == Head::Elided
                && noun.classes.is_empty()
                && (noun.count.is_some() || noun.has(Class::Another))
                && !self.is_dice_talk;
            let takes_bare = is_sides
                && !self.says(clause, &["down"])
                && (!clause.is_any(&[Lose, Take]) || clause.is_any(&[Gain, Reach]))
                || for_side
                    && (clause.is_any(&[Score, Be])
                        || clause.verb.is_none() && self.current_deed().is_none()
                        || self.has_scored());
            let is_scored = is_sides
                || for_side
                || is_shared
                || self.account.statements.last().is_some_and(|last| matches!(last.fact, Fact::Held { .. }))
                || clause.is_any(&[Score, Gain])
                    && self.account.focus.targets.is_empty()
                    && !clause.has_object(|object| object.noun.is_unit());
            noun.amount().is_some()
                && (noun.is(Class::VictoryPoints) || noun.is(Class::Points) && is_scored && noun.stat.is_none())
                || is_bare && takes_bare
        };
        let is_figure = |noun: &Noun| {
            is_points(noun)
                && !clause
                    .objects
                    .iter()
                    .any(|object| object.noun.tokens == noun.tokens && object.follows(&[Class::By, Class::For]))
        };
        let Some(points) =
            clause.nouns().find(|noun| is_figure(noun)).cloned().filter(|_| is_scoring && clause.mood() == Mood::Fact)
        else {
            return self.counter(clause);
        };
        let takes_ground = clause.is(VerbKind::Hold)
            && clause.has_direct(|noun| noun.is(Class::Ground) && noun.count.is_none() && noun.has(Class::Definite))
            && points.is(Class::VictoryPoints);
        if takes_ground || clause.subject.iter().any(|noun| noun.is(Class::Ground)) && !for_side && !is_shared {
            return Ok(false);
        }
        if is_shared && !is_sides && !points.is(Class::VictoryPoints) && self.words.names().next().is_none() {
            self.choices.confirm("Are those points scored?".to_owned());
        }
        clause.take_nouns(|noun| noun.tokens == points.tokens);
        let is_everyones = clause.subject.iter().any(|noun| noun.has(Class::All) && !noun.is_party())
            || clause.has(Class::Each) && clause.nouns().all(|noun| !noun.is_party() || noun.head == Head::Player);
        let mut named = clause.take(|object| for_side && is_side(&object.noun));
        let subjects = std::mem::take(&mut clause.subject);
        if let Some(stranger) = subjects.iter().find(|noun| self.could_be_a_unit(noun) && named.is_empty()) {
            return Err(Doubt(format!("Which side is \"{}\"?", self.typed(stranger))));
        }
        if named.is_empty() {
            named = subjects.into_iter().filter(|noun| noun.is_party() || noun.side.is_some()).collect();
            let is_scorer = |object: &Object| match object.noun.head {
                Head::Pronoun(_) => object.is_direct() || object.follows(&[Class::To]),
                _ => object.is_direct() && is_side(&object.noun),
            };
            named.extend(clause.take(is_scorer));
            named.retain(|noun| noun.head != Head::Pronoun(Class::It));
        }
        let sides = match () {
            () if is_everyones => self.state.side_ids().map(Id::new).collect(),
            () if named.is_empty() => vec![self.scoring_side(&subject)?],
            () => self.sides_of(&named)?,
        };
        let is_other_score = |object: &&Object| {
            object.noun.count.is_some()
                && (object.noun.is(Class::Points) || object.noun.is(Class::VictoryPoints) || object.noun.is_party())
                && !self.words.joined(object.tokens.clone()).contains("total")
                && !object.follows(&[Class::For, Class::From])
        };
        if let Some(other) = clause.objects.iter().find(is_other_score) {
            return Err(self.unused(&other.noun));
        }
        let reason = self.take_reason(clause);
        for side in sides {
            let number = self.change_of_score(clause, &points, &side, for_side)?;
            self.account.focus.subject = Who::Side(side.clone());
            self.score(side.clone(), number, reason.text.clone());
            reason.total.into_iter().for_each(|total| self.score(side.clone(), Number::To(total), String::new()));
        }
        Ok(true)
    }

    fn change_of_score(&mut self, clause: &Clause, points: &Noun, side: &Id, is_awarded: bool) -> Step<Number> {
        use VerbKind::{Be, Gain, Have, Lead, Lose, Reach, Score};
        let is_more = points.has(Class::More) || points.has(Class::Another);
        let is_standing = clause.is_any(&[Reach, Lead])
            || clause.is_any(&[Be, Have]) && !clause.is_any(&[Score, Gain]) && (!is_awarded || points.is_bare_number())
            || clause.has(Class::Total) && self.has_scored();
        let now = self.state.scores.get(side).copied().unwrap_or_default();
        let name = self.state.name_of(side);
        Ok(match points.amount() {
            Some(Count::Change(change)) => Number::By(change),
            Some(Count::Now(score)) => Number::To(score),
            Some(Count::Exactly(number)) if is_more => Number::By(number),
            Some(Count::Exactly(number)) if is_standing => Number::To(number),
            Some(Count::Exactly(number)) if clause.is(Lose) => Number::By(-number),
            Some(Count::Exactly(number))
                if self.gives_standings(clause)
                    && !clause.subject.iter().any(is_side)
                    && clause
                        .verb
                        .as_ref()
                        .is_none_or(|verb| verb.tokens.start < clause.tokens.start + 2 && is_awarded) =>
            {
                Number::To(number)
            }
            Some(Count::Exactly(number))
                if clause.verb.is_some() || is_awarded || clause.has(Class::Each) || self.says(clause, &["for"]) =>
            {
                Number::By(number)
            }
            Some(Count::Exactly(number)) if points.is_bare_number() && !self.is_adding() => Number::To(number),
            Some(Count::Exactly(number))
                if now == 0
                    || self.is_adding()
                    || self.choices.either(|| format!("Is that {number} more for {name}, or {number} in all?")) =>
            {
                Number::By(number)
            }
            Some(Count::Exactly(number)) => Number::To(number),
            _ => return Err(Doubt(format!("How many points, for {name}?"))),
        })
    }

    /// In "Orcs score 2, Undead 1", the second is scored too.
    fn is_adding(&self) -> bool {
        self.account
            .statements
            .last()
            .is_some_and(|last| matches!(last.fact, Fact::Score { points: Number::By(_), .. }))
    }

    fn scoring_side(&mut self, subject: &Who) -> Step<Id> {
        let own = match subject {
            Who::Side(side) => Some(side),
            Who::Units(ids) => self
                .account
                .focus
                .actors
                .first()
                .or(ids.first().filter(|_| self.account.focus.afflicted.is_empty()))
                .and_then(|id| self.state.side_of(id)),
            _ => None,
        };
        let holder = self
            .account
            .statements
            .iter()
            .rev()
            .find_map(|own| if let Fact::Held { side, .. } = &own.fact { side.as_ref() } else { None });
        let own = own.or(holder);
        let sides: Vec<Id> =
            own.map_or_else(|| self.state.side_ids().map(Id::new).collect(), |side| vec![side.clone()]);
        self.choices
            .pick(|| "Which side scores?".to_owned(), &sides)
            .ok_or_else(|| Doubt("There are no sides yet.".to_owned()))
    }

    fn take_reason(&self, clause: &mut Clause) -> Reason {
        let is_total = |object: &Object| {
            self.words.joined(object.tokens.clone()).contains("total")
                || object.follows(&[Class::Of]) && clause.has(Class::Total)
        };
        let total = clause
            .objects
            .iter()
            .filter(|object| is_total(object))
            .find_map(|object| object.noun.count.or_else(|| object.noun.owner.as_ref()?.count));
        let reasons: Vec<&str> = clause
            .objects
            .iter()
            .filter(|object| object.follows(&[Class::For, Class::From, Class::At]) && !is_total(object))
            .map(|object| self.words.typed(object.tokens.clone()))
            .collect();
        let text = reasons.join(" ");
        clause.take(|object| !object.is_direct());
        let text = text.split_once(' ').map(|(_, what)| format!("for {what}")).unwrap_or_default();
        Reason {
            text,
            total: total.and_then(|total| if let Count::Exactly(total) = total { Some(total) } else { None }),
        }
    }

    /// Points that come with something else: "takes the hill for 2 VP".
    pub(super) fn points_on_the_side(&mut self, clause: &mut Clause) -> Step {
        let is_scored = |object: &Object| {
            object.follows(&[Class::For]) && (object.noun.is(Class::VictoryPoints) || object.noun.is(Class::Points))
                || object.is_direct() && object.noun.is(Class::VictoryPoints) && self.has_told
        };
        for points in clause.take(|object| is_scored(object) && object.noun.amount().is_some()) {
            let Some(Count::Exactly(number) | Count::Change(number)) = points.amount() else {
                return Err(Doubt("How many points?".to_owned()));
            };
            let side = self.scoring_side(&self.account.focus.subject.clone())?;
            let reason = match self.account.statements.last().map(|last| &last.fact) {
                Some(Fact::Held { ground, .. })
                    if ground.starts_with(char::is_lowercase) && !ground.ends_with(|c: char| c.is_ascii_digit()) =>
                {
                    format!("for the {ground}")
                }
                Some(Fact::Held { ground, .. }) => format!("for {ground}"),
                _ => String::new(),
            };
            self.score(side, Number::By(number), reason);
        }
        Ok(())
    }

    /// "for holding the reactor", after a score.
    pub(super) fn give_reason(&mut self, clause: &Clause) -> Step {
        let text = self.clause_text(clause).to_owned();
        let Some(Fact::Score { reason, .. }) = self.account.statements.last_mut().map(|last| &mut last.fact) else {
            return Ok(());
        };
        if reason.is_empty() && text.starts_with("for ") {
            *reason = text;
        }
        self.ground(&mut clause.clone()).map(|_| ())
    }

    /// "pips 2".
    fn counter(&mut self, clause: &mut Clause) -> Step<bool> {
        let [noun] = &clause.subject[..] else { return Ok(false) };
        let is_alone = clause.verb.is_none()
            && clause.objects.is_empty()
            && clause.cues.is_empty()
            && clause.tokens.len() == self.words.len();
        let (Some(Count::Exactly(value) | Count::Now(value)), true) =
            (noun.count, is_alone && noun.is(Class::Resource) && noun.stat.is_none())
        else {
            return Ok(false);
        };
        let name = self.words.word(noun.core.start).into();
        clause.subject.clear();
        self.tell(Fact::Track { name, value });
        Ok(true)
    }
}

struct Reason {
    /// With its "for".
    text: String,
    /// "for a total of 7".
    total: Option<i64>,
}
