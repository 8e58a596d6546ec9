//! The course of a game: turns, phases, whose go it is, and the result.

use super::reference::Role;
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Fact;
use crate::english::syntax::{Clause, Count, Head, Link, Mood, Noun};
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

const ENDING: [&str; 15] = [
    "finish",
    "closed",
    "wrapped",
    "wraps",
    "concluded",
    "completed",
    "end",
    "ends",
    "ended",
    "over",
    "done",
    "finished",
    "finishes",
    "complete",
    "concludes",
];
/// "Germans go", "Germans to move".
const TAKING_A_GO: [&str; 9] = ["go", "move", "start", "begin", "act", "activate", "play", "be up", "kick off"];

/// The most turns that are likely to go by unrecorded.
const LONGEST_SKIP: u32 = 15;

impl Scene<'_> {
    /// "round 2", "next turn", "end of turn", "shooting phase", wherever in the clause they stand.
    pub(super) fn turns(&mut self, clause: &mut Clause) -> Step {
        let words = self.words;
        // A round may be one of ammunition.
        let is_shot = clause.is_any(&[VerbKind::Miss, VerbKind::Hit, VerbKind::Kill])
            && !clause.is(VerbKind::Finish)
            && clause.subject.iter().any(|noun| noun.is(Class::Weapon));
        let turn_in = |noun: &Noun| {
            [Some(noun), noun.owner.as_deref()]
                .into_iter()
                .flatten()
                .filter(|noun| !(noun.is(Class::Weapon) && noun.labels.is_empty() && (noun.has(Class::Its) || is_shot)))
                .find(|noun| {
                    noun.is(Class::Turn)
                        && noun.head == Head::Common
                        && !noun.has(Class::No)
                        && !words.word(noun.core.end - 1).ends_with('s')
                })
                .cloned()
        };
        let is_limit = self.says(clause, &["until", "till", "since", "from", "for", "by", "per"])
            && clause.nouns().any(Noun::is_party);
        let is_alone = clause
            .nouns()
            .all(|noun| turn_in(noun).is_some() || !noun.is_unit() || matches!(noun.head, Head::Pronoun(_)));
        let is_tool = |turn: &Noun| {
            clause.has_object(|object| object.follows(&[Class::With]) && object.noun.tokens == turn.tokens)
                && clause.nouns().any(Noun::is_unit)
        };
        // The subject of "…until next turn, which helps" has been dealt with.
        let is_borrowed = |turn: &Noun| turn.tokens.end <= clause.tokens.start;
        let Some(turn) = clause
            .nouns()
            .find_map(turn_in)
            .filter(|turn| !is_tool(turn) && !is_limit && !is_borrowed(turn) && !self.says(clause, &["until", "till"]))
        else {
            return self.phase(clause);
        };
        // "R2-D2" and "T92" are more likely names than turns.
        let is_code = words.is_mark(turn.tokens.end, '-')
            && words.is_glued(turn.tokens.end)
            && words.is_glued(turn.tokens.end + 1)
            || turn.labels.first().and_then(|label| label.parse().ok()) > Some(self.state.turn + LONGEST_SKIP);
        if self.head_word(&turn).len() == 1 && is_code {
            self.choices.confirm(format!("Does \"{}\" begin a turn?", self.typed(&turn)));
        }
        // "R2 gives Luke a shield" is no round.
        if self.head_word(&turn).len() == 1
            && !is_alone
            && clause
                .verb
                .as_ref()
                .is_some_and(|verb| verb.has_form(Form::Present) && verb.tokens.start == turn.tokens.end)
        {
            self.choices.confirm(format!("Does \"{}\" begin a turn?", self.typed(&turn)));
        }
        let number = turn.labels.first().and_then(|label| label.parse().ok()).or(turn.ordinal);
        // "Due on turn 4" does not begin it.
        let is_date = turn.tokens.start > clause.tokens.start + 1
            && ["on", "in", "for", "by", "at", "from"].contains(&words.word(turn.tokens.start - 1));
        if is_date && (number > Some(i64::from(self.state.turn) + 1) || self.recent.ahead.has_turn(self.state)) {
            return Ok(());
        }
        let side = clause
            .nouns()
            .chain([&turn])
            .find_map(|noun| noun.side_named().or_else(|| noun.owner.as_ref()?.side_named()))
            .cloned();
        // "began with smoke over the river".
        let is_place = clause.has_object(|object| {
            words.word(object.tokens.start) == "over"
                && !object.noun.is_party()
                && !object.noun.is(Class::Turn)
                && object.noun.has(Class::Definite)
        });
        let ends = is_alone
            && !is_place
            && self.says(clause, &ENDING)
            && !self.says(clause, &["at", "to"])
            && !clause.nouns().any(|noun| noun.is(Class::Game) || noun.is(Class::Ground));
        let is_new = turn.has(Class::Next)
            || turn.has(Class::New)
            || turn.has(Class::Another)
            || is_alone && side.is_none() && self.says(clause, &["start", "starts", "begin", "begins"]);
        match (number, side.as_ref().and_then(|side| self.state.enemy_of(side))) {
            (_, Some(enemy)) if ends => self.tell_last(Fact::Active(enemy.clone())),
            _ if ends && side.is_some() => return Ok(()),
            (Some(number), _) if ends && number < i64::from(self.state.turn) => {
                _ = self.tell(Fact::Turn(Some(self.state.turn.into())))
            }
            _ if ends => self.tell_last(Fact::Turn(number.map(|number| number + 1))),
            (Some(number), _) if is_alone || number >= i64::from(self.state.turn) => self.begin_turn(Some(number)),
            // "can't shoot next turn" is of what is to come.
            (None, _)
                if is_new
                    && (clause.tokens.start..turn.tokens.start).any(|at| words.is(at, Class::Modal).is_some())
                    && !words
                        .has(turn.tokens.start.wrapping_sub(1), |class| matches!(class, Class::And | Class::Then))
                    && !self.says(clause, &["start", "begin"]) =>
            {
                return Ok(());
            }
            (None, _) if is_new => {
                // "the Ox is so dead next round" is a threat.
                let at = turn.tokens.clone().find(|at| words.word(*at) == "next").unwrap_or(turn.tokens.start);
                let segment = (0..at).rev().take_while(|at| {
                    !self.words.tokens[*at].is_mark()
                        && !self.words.has(*at, |class| matches!(class, Class::And | Class::Then))
                });
                if words.word(at) == "next"
                    && segment.into_iter().any(|at| {
                        words.name(at).is_some_and(|name| name.side.is_none())
                            || words.is(at, Class::Ground).is_some() && at > 0 && words.word(at - 1) == "the"
                    })
                {
                    self.choices.confirm(format!("Does \"{}\" begin now?", self.typed(&turn)));
                }
                self.begin_turn(None)
            }
            _ => return Ok(()),
        }
        let is_side = |noun: &Noun| matches!(noun.head, Head::Side { .. });
        clause.take_nouns(|noun| {
            turn_in(noun).is_some() || is_alone && matches!(noun.head, Head::Pronoun(_)) || ends && is_side(noun)
        });
        if is_alone
            && clause.nouns().all(is_side)
            && !clause.is_any(&[VerbKind::Win, VerbKind::Concede, VerbKind::Lose])
            && (clause.nouns().next().is_none()
                || clause.verb.is_none()
                || clause.is_any(&[VerbKind::Begin, VerbKind::Take, VerbKind::Have])
                    && !clause.nouns().any(|noun| noun.count.is_some()))
        {
            side.into_iter().filter(|_| !ends).for_each(|side| _ = self.tell(Fact::Active(side)));
            clause.clear();
        }
        Ok(())
    }

    /// "End of turn 1, on to turn 2" is one new turn.
    fn begin_turn(&mut self, number: Option<i64>) {
        self.account.last.retain(|statement| !matches!(statement.fact, Fact::Turn(_)));
        if let Some(Fact::Turn(before @ None)) = self.account.statements.last_mut().map(|last| &mut last.fact) {
            *before = number;
            self.has_told = true;
            return;
        }
        self.tell(Fact::Turn(number));
    }

    fn phase(&mut self, clause: &mut Clause) -> Step {
        let last = clause.tokens.clone().rev().find(|at| self.words.word(*at) == "phase");
        let name = last.and_then(|at| at.checked_sub(1)).filter(|at| self.words.word(*at) != "player").filter(|at| {
            self.words.name(*at).is_none()
                && !self.words.has(*at, Class::is_grammar)
                && self.words.tokens[*at].text.len() > 2
        });
        let is_alone = clause.nouns().all(|noun| !noun.is_unit() && noun.count.is_none())
            && clause.tokens.clone().all(|at| self.words.name(at).is_none_or(|name| name.side.is_some()))
            && !clause.nouns().any(|noun| noun.is(Class::Points))
            && !self.says(clause, &["of", "over", "ends", "next", "this"]);
        let is_heading = clause.verb.as_ref().is_none_or(|verb| {
            verb.is_any(&[VerbKind::Begin, VerbKind::Move]) || verb.tokens.start < last.unwrap_or_default()
        });
        if let Some(name) = name.filter(|_| is_alone && is_heading) {
            let side = clause.tokens.clone().find_map(|at| self.words.name(at)?.side.clone());
            side.into_iter().for_each(|side| _ = self.tell(Fact::Active(side)));
            self.tell(Fact::Phase(self.words.word(name).to_owned()));
            clause.clear();
        }
        Ok(())
    }

    /// "the Germans' go", "Orcs go first", "Grove has the initiative", "over to the Cult".
    pub(super) fn whose_go(&mut self, clause: &mut Clause) -> Step<bool> {
        let side_in =
            |noun: &Noun| noun.side_named().or(noun.owner.as_ref().and_then(|owner| owner.side_named())).cloned();
        let has_initiative = clause.nouns().any(|noun| noun.is(Class::Initiative));
        let is_mine = self.says(clause, &["my", "our"])
            && clause.nouns().any(|noun| noun.is(Class::Go) && noun.has(Class::My))
            && clause.nouns().count() <= 2
            && clause.verb.as_ref().is_none_or(|verb| verb.is(VerbKind::Be));
        let continued = match &self.account.focus.subject {
            Who::Side(side) if clause.subject.is_empty() && clause.verb.is_some() => Some(side.clone()),
            _ => None,
        };
        let earlier = (0..clause.tokens.start).rev().find_map(|at| self.words.name(at)?.side.clone());
        let named = clause.nouns().filter_map(side_in).last().or(earlier.filter(|_| {
            self.says(clause, &["their"])
                || clause.subject.is_empty()
                    && self.says(clause, &["first"])
                    && self.words.word(clause.tokens.start).ends_with("ing")
        }));
        let is_bare = clause.nouns().all(|noun| {
            side_in(noun).is_some() && noun.count.is_none() && !noun.is_unit()
                || noun.is(Class::Go)
                || noun.is(Class::Turn)
                || noun.head == Head::Pronoun(Class::It)
                || noun.head == Head::Elided && noun.count.is_none()
                || self.typed(noun) == "next"
        });
        let is_go_verb = clause.verb.as_ref().is_some_and(|verb| {
            verb.senses.iter().any(|(verb, _)| {
                TAKING_A_GO.contains(&verb.lemma.as_str())
                    || verb.lemma == "turn" && self.words.word(clause.tokens.end - 1) != "back"
            })
        });
        let is_unmoved = clause
            .particles
            .iter()
            .all(|particle| ["first", "second", "last", "up", "off"].contains(&self.words.word(particle.start)))
            && !self.says(clause, &["moves", "move"]) | !self.says(clause, &["up", "off"]);
        let is_handed = !clause.is(VerbKind::Hold)
            && self.says(
                clause,
                &["over", "back", "now", "passes", "passed", "passing", "pass", "handing", "onto", "switches"],
            )
            && clause.has_object(|object| !object.is_direct() && side_in(&object.noun).is_some())
            && clause.subject.iter().all(|noun| noun.is(Class::Go) || noun.head == Head::Pronoun(Class::It));
        let has_go = clause.nouns().any(|noun| noun.is(Class::Go) && noun.count.is_none())
            && !clause.is_any(&[VerbKind::Win, VerbKind::Lose, VerbKind::Miss]);
        let is_next = clause.verb.as_ref().is_none_or(|verb| verb.is(VerbKind::Be))
            && self.says(clause, &["first", "1st", "next", "up", "active", "phasing"])
            && !self.has_result();
        let is_go = has_initiative
            || is_mine
            || is_bare && (has_go || is_handed || is_next || is_go_verb && is_unmoved)
            || self.says(clause, &["active", "phasing"]) && named.is_some();
        if !is_go || clause.mood() != Mood::Fact {
            return Ok(false);
        }
        let side = match named.or(continued) {
            Some(side) => side,
            None if is_mine
                && (clause.tokens.end..self.words.len())
                    .any(|at| self.words.name(at).is_some_and(|name| name.side.is_some())) =>
            {
                return Ok(false);
            }
            None if is_mine => self.players_side()?,
            None if has_initiative
                && clause.subject.iter().any(|noun| noun.head == Head::Player)
                && self.state.players.iter().any(|(_, name)| name == "me") =>
            {
                self.players_side()?
            }
            None => return Ok(false),
        };
        let is_second = self.says(clause, &["second", "last"]) || clause.is(VerbKind::Lose);
        let Some(active) = (if is_second { self.state.enemy_of(&side).cloned() } else { Some(side.clone()) }) else {
            return Ok(false);
        };
        self.account.statements.pop_if(|last| matches!(last.fact, Fact::Active(_)));
        self.tell(Fact::Active(active));
        self.account.focus.subject = Who::Side(side);
        self.is_dice_talk = true;
        clause.take_nouns(|noun| !noun.is_unit() || noun.head == Head::Pronoun(Class::It));
        Ok(true)
    }

    /// The side that "I" and "we" mean, which only the player knows.
    pub(super) fn players_side(&mut self) -> Step<Id> {
        let mine = self.state.players.iter().find(|(_, name)| name.eq_ignore_ascii_case("me"));
        let sides: Vec<Id> =
            mine.map_or_else(|| self.state.side_ids().map(Id::new).collect(), |(side, _)| vec![side.clone()]);
        let question = "Which side is yours?";
        if mine.is_none() {
            self.choices.confirm(question.to_owned());
        }
        self.choices.pick(|| question.to_owned(), &sides).ok_or_else(|| Doubt("There are no sides yet.".to_owned()))
    }

    pub(super) fn has_result(&self) -> bool {
        self.account.last.iter().any(|statement| matches!(statement.fact, Fact::End(_)))
    }

    /// "Germans win", "British victory", "called it a draw", "the French concede".
    pub(super) fn result(&mut self, clause: &mut Clause) -> Step<bool> {
        use VerbKind::{Concede, Draw, Fight, Hold, Lose, Perish, Win};
        let is_of_game = |noun: &Noun| noun.is(Class::Game) || noun.is(Class::Victory) || noun.is(Class::Stalemate);
        let names_game = clause.nouns().any(is_of_game);
        let is_of_lesser = clause.has_direct(|noun| {
            let is_cheer =
                noun.head == Head::Common || noun.head == Head::Stranger && !self.words.is_proper(noun.core.start);
            let is_stray = noun.classes.is_empty() && noun.marks.is_empty() && is_cheer && noun.count.is_none();
            let is_won = clause
                .verb
                .as_ref()
                .is_none_or(|verb| !verb.is(Win) || !self.words.has(verb.tokens.end, Class::is_preposition));
            is_won
                && !is_of_game(noun)
                && !is_stray
                && !matches!(noun.head, Head::Side { .. } | Head::Pair { .. } | Head::Pronoun(Class::It))
        });
        let is_in_fight = self.current_deed().is_some_and(|deed| !deed.targets.is_empty())
            && !clause.nouns().any(|noun| noun.is(Class::Game));
        let names_outcome =
            clause.nouns().any(|noun| noun.is(Class::Stalemate) || noun.is(Class::Victory) && noun.count.is_none());
        let is_of_whole = names_outcome && !clause.nouns().any(|noun| noun.is(Class::Combat));
        let is_last_word = self.is_last_word(clause);
        if clause.mood() != Mood::Fact || is_of_lesser && !is_of_whole && !is_last_word {
            return Ok(false);
        }
        let could_end = names_game || clause.is_any(&[Concede, Draw, Fight, Lose, Perish, Win]);
        if could_end && self.recent.ahead.has_turn(self.state) || self.says(clause, &["otherwise", "else", "whoever"]) {
            return Ok(false);
        }
        let is_of_stranger = clause.subject.iter().any(|noun| self.could_be_a_unit(noun) && noun.head == Head::Common)
            && self.words.is_glued(clause.tokens.end.saturating_sub(1));
        // TIEs are fighters, and "card drawn" ends nothing.
        let is_draw = |noun: &Noun| noun.is(Class::Stalemate) && !["ties", "draws"].contains(&self.head_word(noun));
        let is_of_cards = clause
            .tokens
            .clone()
            .any(|at| ["card", "chit", "token", "die", "dice"].contains(&self.words.word(at).trim_end_matches('s')));
        let is_drawn = clause.nouns().any(is_draw) && !clause.is(VerbKind::Affect)
            || clause.is(Draw) && clause.objects.iter().all(|object| !object.is_direct());
        let is_drawn = is_drawn
            && clause.subject.iter().all(|noun| {
                is_of_game(noun)
                    || noun.is_party()
                    || noun.head == Head::Elided
                    || noun.is(Class::Army)
                    || noun.is(Class::Dice) && self.head_word(noun) == "result"
                    || !clause.is(Draw)
            });
        if is_drawn
            && !is_of_stranger
            && !is_of_cards
            && !is_in_fight
            && !clause.nouns().any(|noun| matches!(noun.head, Head::Units { .. }))
        {
            let is_level = self.says(clause, &["tied", "tie"])
                && !self.says(
                    clause,
                    &["game", "battle", "ends", "ended", "final", "finished", "call", "called", "calling"],
                );
            if is_level && self.has_told || self.has_result() {
                return Ok(self.has_told);
            }
            // "Quick draw on Main Street".
            let is_placed = clause.has_object(|object| {
                object.follows(&[Class::At, Class::Where])
                    && object.noun.count.is_none()
                    && !object.noun.is(Class::Points)
            });
            let is_announced = self.says(clause, &["a", "an"]) || self.words.word(0) == "result";
            if is_level || is_placed && !is_announced || !self.recent.targets.is_empty() && self.words.len() <= 4 {
                self.choices.confirm("Is the whole game drawn?".to_owned());
            }
            clause.take_nouns(|noun| noun.count.is_none());
            self.tell_last(Fact::End(Vec::new()));
            return Ok(true);
        }
        let is_named_later =
            (clause.tokens.end..self.words.len()).any(|at| self.words.name(at).is_some_and(|name| name.side.is_some()));
        if (self.has_result() || is_named_later && clause.is(Concede))
            && clause.subject.iter().any(|noun| noun.head == Head::Player)
        {
            return Ok(false);
        }
        let is_side = |noun: &Noun| matches!(noun.head, Head::Side { .. } | Head::Player);
        let by_sides = clause.subject.iter().all(is_side)
            && (!clause.subject.is_empty()
                || matches!(self.account.focus.subject, Who::Side(_)) && clause.link != Link::Start);
        let gives_up = clause.is(Concede)
            && clause.has_object(|object| object.follows(&[Class::For]) && is_side(&object.noun))
            || by_sides
                && (clause.is_any(&[Concede, Lose])
                    || clause.is(Perish)
                        && self.says(clause, &["surrender", "surrenders", "surrendered", "give", "gives", "gave"])
                    || self.says(clause, &["defeated", "beaten", "tabled"]) && !clause.has_direct(is_side));
        let beats = by_sides
            && clause.is(Fight)
            && clause.has_direct(is_side)
            && self.says(clause, &["beat", "beats", "defeat", "defeats", "defeated"]);
        let wins = clause.is(Win) && (by_sides || names_game)
            || clause.is(Hold) && names_game && !clause.has_direct(|noun| noun.is(Class::Ground))
            || clause.nouns().any(|noun| noun.is(Class::Victory))
            || is_last_word;
        let goes_to = clause.subject.iter().any(|noun| noun.is(Class::Game))
            && self.says(clause, &["to"])
            && clause.has_object(|object| is_side(&object.noun));
        if !(gives_up || beats || wins || goes_to) || is_in_fight && !by_sides {
            return Ok(false);
        }
        let mut named = if by_sides || clause.subject.iter().any(Noun::is_party) {
            std::mem::take(&mut clause.subject)
        } else {
            Vec::new()
        };
        if named.iter().all(|noun| !noun.is_party() || noun.head == Head::Pronoun(Class::It)) && !by_sides {
            named = clause
                .nouns()
                .filter_map(|noun| {
                    [Some(noun), noun.owner.as_deref()]
                        .into_iter()
                        .flatten()
                        .find(|noun| noun.is_party() && noun.head != Head::Pronoun(Class::It) || noun.side.is_some())
                })
                .min_by_key(|noun| noun.head == Head::Player)
                .into_iter()
                .cloned()
                .collect();
        }
        let mut sides = self.sides_of(&named)?;
        if let (Who::Side(side), true) = (&self.account.focus.subject, sides.is_empty()) {
            sides.push(side.clone());
        }
        let Some(first) = sides.first().cloned() else { return Ok(false) };
        self.account.focus.subject = Who::Side(first.clone());
        if gives_up {
            let others: Vec<Id> =
                self.state.side_ids().filter(|side| !sides.iter().any(|own| own == side)).map(Id::new).collect();
            let winner = self.choices.pick(|| "Who wins?".to_owned(), &others);
            sides = winner.into_iter().collect();
        }
        let is_finished = self.own_changes().any(|change| change.fate.is_some());
        if is_in_fight && !is_finished || clause.is(Lose) && !names_game && !self.has_told {
            self.choices.confirm("Is that the end of the game?".to_owned());
        }
        clause.take_nouns(|noun| {
            noun.count.is_none_or(|count| matches!(count, Count::Exactly(_)) && !noun.counts_harm() || wins)
        });
        self.account.last.retain(|statement| !matches!(statement.fact, Fact::End(_) | Fact::Turn(_)));
        self.tell_last(Fact::End(sides));
        Ok(true)
    }

    /// The sides that these are, or are on.
    pub(super) fn sides_of(&mut self, nouns: &[Noun]) -> Step<Vec<Id>> {
        let mut sides = Vec::new();
        for noun in nouns {
            let side = match (noun.side_named(), &noun.head, &self.account.focus.subject) {
                (None, Head::Pronoun(Class::He), Who::Side(side))
                    if self.state.players.get(side).is_some_and(|name| name == "me") =>
                {
                    self.state.enemy_of(side).cloned()
                }
                (Some(side), ..) | (_, Head::Pronoun(_), Who::Side(side)) => Some(side.clone()),
                (_, Head::Player, _) => Some(self.players_side()?),
                _ => self
                    .units(std::slice::from_ref(noun), Role::Sufferer)?
                    .first()
                    .and_then(|id| self.state.side_of(id))
                    .cloned(),
            };
            sides.extend(side.filter(|side| !sides.contains(side)));
        }
        Ok(sides)
    }
}
