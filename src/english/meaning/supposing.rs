//! Tells what happened from what is planned, hoped or asked.

use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Fact;
use crate::english::syntax::{Clause, Head, Link, Mood, Noun};
use crate::lexicon::{Class, Form, VerbKind};

impl Scene<'_> {
    /// Whether the sentence opens as a question or an unreal case: "do they strike last", "had the Legion gone in".
    pub(super) fn is_musing(&self) -> bool {
        let words = self.words;
        let is_lead_in = |at: &usize| ["wait", "so", "hmm", "and", "but", "ok", "okay", ","].contains(&words.word(*at));
        let at = (0..).find(|at| !is_lead_in(at)).unwrap_or_default();
        let subject = at + 1 + usize::from(["the", "my", "your"].contains(&words.word(at + 1)));
        let has_subject =
            words.name(subject).is_some() || ["i", "we", "you", "they", "it"].contains(&words.word(subject));
        let is_exclaimed = words.word(at) == "what"
            && words.is(at + 1, Class::Indefinite).is_some()
            && !(0..words.len()).any(|at| words.number(at).is_some())
            && words.name(at + 3).or(words.name(at + 4)).or(words.name(at + 5)).is_some()
            && words.word(at + 3) != ",";
        let has_subject = has_subject || words.word(at) == "had" && subject > at + 1;
        let is_advice = ["never", "always"].contains(&words.word(at))
            && words.verbs(at + 1).map_or(words.is_unknown(at + 1), |(_, senses)| {
                senses.iter().all(|(_, form)| matches!(form, Form::Base | Form::Ing))
            });
        // "need the pad and the boss" is the player's wish.
        let is_wish = ["need", "want", "hope", "hoping", "must", "gotta"].contains(&words.word(at))
            && !(at + 1..at + 3).any(|next| words.number(next).is_some());
        let is_task = self.state.turn == 0
            && (0..words.len()).any(|at| ["has to", "have to"].contains(&words.joined(at..at + 2).as_str()));
        is_task
            || is_exclaimed
            || is_advice
            || is_wish
            || self.is_epitaph()
            || has_subject
                && words.name(at).is_none()
                && ["had", "do", "does", "did", "can", "could", "should", "would", "will", "shall"]
                    .contains(&words.word(at))
    }

    /// "Killed a troll, died to a stick" has no subject, and speaks of a unit as of any other.
    fn is_epitaph(&self) -> bool {
        let words = self.words;
        let is_past = words.verbs(0).is_some_and(|(_, senses)| {
            senses.iter().all(|(verb, form)| {
                verb.kind != VerbKind::Lose && matches!(form, Form::Past | Form::Participle | Form::State)
            })
        });
        let is_any = |(at, name): (usize, &crate::english::syntax::Name)| {
            (2..=3).contains(&at)
                && words.is(at - 1, Class::Indefinite).is_some()
                && !words.is_proper(at)
                && !name.units.iter().any(|id| self.is_many(id) && self.recent.targets.contains(id))
        };
        is_past
            && self.account.focus.deed.is_none()
            && words.names().next().is_some_and(is_any)
            && !(0..words.len()).any(|at| words.number(at).is_some())
    }

    /// Whether the clause is a plan, a hope, a condition or a reason, and not something that happened.
    pub(super) fn is_supposed(&mut self, clause: &Clause) -> bool {
        let is_thought = clause.verb.as_ref().is_some_and(|verb| {
            verb.is(VerbKind::Think) && verb.senses.iter().all(|(verb, _)| verb.kind == VerbKind::Think)
        });
        let is_set_apart = self.words.tokens.get(clause.tokens.start).is_some_and(|first| first.is_mark());
        let is_new_fact = clause.link == Link::And && !clause.subject.is_empty() && !self.says(clause, &["that"]);
        // "The thug decides he is not paid enough, and flees".
        let is_sequel =
            self.was_thought && clause.link == Link::And && !self.is_conditional && clause.subject.is_empty();
        let is_units_thought = self.was_thought
            && !is_sequel
            && matches!(self.account.focus.subject, Who::Units(_))
            && clause.subject.iter().all(|noun| matches!(noun.head, Head::Pronoun(_)));
        self.was_thought = is_thought || is_units_thought;
        let starts_afresh = clause.link == Link::But
            || self.words.word(clause.tokens.start) == "so" && !clause.subject.is_empty()
            || is_sequel
            || !self.is_conditional && (is_new_fact || is_set_apart && !clause.subject.is_empty());
        self.is_conditional |= clause.link == Link::If;
        self.is_supposing = (self.is_supposing && !starts_afresh) || clause.link == Link::If;
        let is_next_turn = |noun: &Noun| noun.is(Class::Turn) && noun.has(Class::Next);
        let is_order = clause.verb.as_ref().is_some_and(|verb| verb.has_form(Form::Base))
            && clause.subject.iter().all(is_next_turn);
        let is_put_off = clause.verb.as_ref().is_some_and(|verb| {
            clause.has_object(|object| {
                is_next_turn(&object.noun)
                    && verb.tokens.end <= object.tokens.start
                    && !(verb.can_be_passive() && ["until", "till"].contains(&self.words.word(object.tokens.start)))
            })
        });
        let is_for_later =
            clause.nouns().any(Noun::is_unit) && (is_put_off || is_order && clause.nouns().any(is_next_turn));
        let is_listed = clause.subject.is_empty() && clause.verb.as_ref().is_some_and(|verb| verb.has_form(Form::Base));
        let runs_on = clause.link == Link::Pause
            && !is_set_apart
            && !self.has_told
            && !self.is_dice_talk
            && !self.words.has(clause.tokens.start, |class| class == Class::Then);
        let goes_on = self.was_supposed
            && (is_listed
                && (matches!(clause.link, Link::And | Link::Pause) && !is_sequel || self.says(clause, &["do"]))
                || runs_on);
        let is_supposed = self.is_supposing
            || is_thought
            || goes_on
            || is_for_later
            || clause.mood() == Mood::Supposed
            || clause.has(Class::Modal)
            || clause.has(Class::Elsewhen)
            || match clause.link {
                Link::Purpose => !self.is_purpose_met(clause),
                Link::Reason => clause.subject.is_empty() || !self.has_told,
                _ => false,
            };
        // What is said or thought runs on to the end of the sentence; what is needed or wanted does not.
        self.is_supposing |= is_thought
            && !self.says(clause, &["need", "needs", "needed", "needing", "much", "some", "after", "despite"]);
        self.was_supposed = is_supposed;
        is_supposed
    }

    /// "uses a potion to heal 3" happened, and so did the shot in "moves up to fire at the Ox". "to kill it" may not have.
    fn is_purpose_met(&self, clause: &Clause) -> bool {
        use VerbKind::{Clear, Deal, Fight, Heal, Hold, Reach, Recover, Score, Shoot, Win};
        let has_figure = clause.has_object(|object| object.noun.count.is_some() && object.noun.counts_harm());
        let is_aimed = clause.is_any(&[Shoot, Fight]) && clause.has_object(|object| object.noun.is_unit());
        let is_strongly_held = clause.verb.as_ref().and_then(|verb| verb.sense(Hold)).is_some()
            && clause.has_direct(|noun| noun.is(Class::Ground));
        let is_won = clause.is_any(&[Win, Score, Reach, VerbKind::Lead])
            && clause.has_object(|object| {
                object.noun.count.is_some()
                    || matches!(object.noun.head, Head::Pair { .. })
                    || object.noun.is(Class::Game)
            });
        let is_spent = self.current_deed().is_some_and(|deed| {
            ["use", "spend", "drink", "cast", "rally", "burn", "play", "pay"].contains(&deed.verb.as_str())
        });
        let is_go = matches!(self.account.focus.subject, Who::Side(_)) && !self.has_told && clause.objects.is_empty();
        is_go
            || !self.was_supposed
                && self.has_told
                && (has_figure
                    || is_aimed
                    || is_won
                    || is_strongly_held
                    || is_spent && clause.is_any(&[Heal, Clear, Recover, Deal, VerbKind::Inflict, VerbKind::Kill]))
    }

    /// Lets a supposed clause go, unless it gives a figure of harm, which is never only a remark.
    pub(super) fn suppose(&mut self, clause: &mut Clause) -> Step {
        if clause.link == Link::Reason {
            self.give_reason(clause)?;
        }
        let follows_reason = (0..clause.tokens.start)
            .any(|at| self.words.has(at, |class| matches!(class, Class::Because | Class::If | Class::Modal)));
        if matches!(clause.link, Link::Purpose) && self.has_told && !follows_reason {
            let text = self.clause_text(clause).to_owned();
            if clause.is(VerbKind::Kill)
                && clause.has_direct(Noun::is_unit)
                && self.current_deed().is_some_and(|deed| deed.kind != VerbKind::Move)
            {
                return Err(Doubt(format!("Did it succeed, in \"{text}\"?")));
            }
            if let Some(Fact::Deed(deed)) = self.account.statements.last_mut().map(|last| &mut last.fact) {
                deed.remark = format!("{} {text}", deed.remark).trim().to_owned();
            }
        }
        let is_harmful =
            clause.is_any(&[VerbKind::Kill, VerbKind::Wound, VerbKind::Lose]) && clause.link != Link::Reason;
        let figure = clause.nouns().find(|noun| {
            noun.count.is_some()
                && (noun.counts_harm() && !noun.is(Class::Hits)
                    || is_harmful
                    || noun.has(Class::More)
                        && self.has_told
                        && !self.is_dice_talk
                        && clause.verb.as_ref().is_some_and(|verb| noun.tokens.end <= verb.tokens.start))
        });
        let is_history = clause.link == Link::Relative && self.says(clause, &["had"]) && !is_harmful;
        if let Some(figure) = figure.filter(|_| !is_history) {
            return Err(Doubt(format!("Did \"{}\" happen?", self.typed(figure))));
        }
        // "Mortar needs a six, and gets it".
        if clause.link != Link::Relative
            && !clause.subject.is_empty()
            && clause.subject.iter().all(|noun| matches!(&noun.head, Head::Units { ids, .. } if ids.len() == 1))
        {
            self.doer(clause)?;
        }
        self.is_dice_talk |= clause.nouns().any(Noun::is_bare_number);
        *clause = Clause {
            cues: clause.cues.iter().copied().filter(|cue| *cue == Class::Hedge).collect(),
            ..Clause::default()
        };
        Ok(())
    }
}
