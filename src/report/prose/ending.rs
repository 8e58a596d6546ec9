//! The game as a whole: how it came out, and what decided it.

use super::Who;
use super::standing::{Scores, greatest_deficit, ground_held, points, scores};
use crate::lexicon::Form;
use crate::report::chronicle::{Chronicle, SCORED};
use crate::report::claim::{Claim, Statement};
use crate::report::plan::Turning;
use crate::report::{english, marks};
use crate::text::{self, Id};

/// A win is narrow if the margin is one point, or at most this share of the winner's score.
const NARROW: i64 = 10;

impl Chronicle {
    /// "turn three", "the last round".
    pub(in crate::report) fn turn_in_words(&self, turn: u32) -> String {
        let noun = self.label("turn").to_lowercase();
        match turn {
            2.. if turn == self.end.turn && self.end.result.is_some() => format!("the last {noun}"),
            21.. => format!("{noun} {turn}"),
            _ => self.turn_spelt_out(turn),
        }
    }

    /// "turn three", whichever turn it is.
    pub(super) fn turn_spelt_out(&self, turn: u32) -> String {
        format!("{} {}", self.label("turn").to_lowercase(), english::number(turn.into()))
    }

    /// "six turns".
    pub(in crate::report) fn length_in_words(&self) -> Statement {
        let [one, many] = ["turn", "turns"].map(|key| self.label(key).to_lowercase());
        Statement::new(english::count(self.end.turn.into(), &one, &many), [Claim::Turns(self.end.turn)])
    }
}

pub(in crate::report) fn result(chronicle: &Chronicle, variant: usize) -> Option<Statement> {
    let (state, length) = (&chronicle.end, chronicle.length_in_words());
    let Some(result) = &state.result else {
        let when = if state.turn > 0 { format!(" in {},", chronicle.turn_in_words(state.turn)) } else { String::new() };
        let text = format!("there the game stands,{when} with no result yet.");
        return (!chronicle.moments.is_empty()).then(|| Statement::new(text, length.claims));
    };
    let winners = text::list(result.winners().map(|side| Who::new(chronicle, side).owned()), "and");
    let after = if state.turn > 1 { format!("after {}, ", length.text) } else { String::new() };
    let margin = margin(chronicle).unwrap_or_else(|| Statement::new("", []));
    let is_narrow = |(scores, _): Scores| matches!(scores[..], [(_, a), (_, b)] if b > 1 && a.saturating_sub(b) <= (a / NARROW).max(1));
    let text = match (result.winner.is_some(), variant % 3) {
        (false, _) => format!("{after}it ended in a draw{}.", margin.text),
        _ if !margin.text.is_empty() && sure_scores(chronicle).is_some_and(is_narrow) => {
            format!("{after}{winners} scraped home{}.", margin.text)
        }
        (true, 0) => format!("{after}the game went to {winners}{}.", margin.text),
        (true, 1) => format!("{after}{winners} had won{}.", margin.text),
        (true, _) => format!("{after}victory went to {winners}{}.", margin.text),
    };
    Some(
        Statement::new(text, length.claims)
            .claiming(margin.claims)
            .claiming([Claim::Won(result.winners().cloned().collect())]),
    )
}

/// "Marginal British victory, at a price" as a sentence. None if the player put it any other way.
pub(in crate::report) fn verdict_in_full(chronicle: &Chronicle, said: &str) -> Option<String> {
    let said = said.trim_end_matches(['.', '!']);
    let said =
        said.split_once(": ").filter(|(label, _)| label.eq_ignore_ascii_case("result")).map_or(said, |(_, rest)| rest);
    let words = chronicle.words_of(said, &[]);
    let place =
        words.iter().take(3).position(|word| word.is_among("victory")).filter(|_| !said.contains(['.', '?', '(']))?;
    let has_verb = words.iter().any(|word| {
        word.is_verb(Form::Present) && !word.has_class(|_| true)
            || word.is_among("got was were")
            || word.is_among("is are i we")
    });
    let is_common =
        words[0].names.is_none() && words[0].has_class(|class| class.is_modifier() || class.is_grammar()) || place == 0;
    let said = if is_common { english::uncapitalised(said) } else { said.to_owned() };
    let said = if place == 0 || words[0].is_determiner() { said } else { english::with_article(&said) };
    (!has_verb).then(|| format!("it was {}.", marks::verbatim(&said)))
}

/// The scores at the end, and their claims. None if nobody scored, or a note may hold points that they lack.
fn sure_scores(chronicle: &Chronicle) -> Option<Scores<'_>> {
    let is_stated = chronicle.moments.iter().rfind(|moment| moment.is(SCORED)).is_some_and(|last| last.has("is_total"));
    let is_sure = !chronicle.awards.is_empty() && (is_stated || chronicle.gaps.has_all_points(chronicle.head));
    is_sure.then(|| scores(chronicle, chronicle.head))
}

/// ", by 8 points to 6", where the score of two sides agrees with the result.
fn margin(chronicle: &Chronicle) -> Option<Statement> {
    let result = chronicle.end.result.as_ref()?;
    let (scores, claims) = sure_scores(chronicle)?;
    let text = match scores[..] {
        [(_, a), (_, b)] if a == b && result.winner.is_none() => format!(", {a} all"),
        [(side, a), (_, b)] if a > b && result.is_won_by(side) => {
            format!(", by {} to {b}", text::counted(a, "point", "points"))
        }
        _ => return None,
    };
    Some(Statement::new(text, claims))
}

/// None if the `verdict` that it would follow has given it.
pub(in crate::report) fn final_score(chronicle: &Chronicle, verdict: &str) -> Option<Statement> {
    let (scores, claims) = sure_scores(chronicle)?;
    let is_given =
        |(_, score): &(&Id, i64)| verdict.split(|c: char| !c.is_ascii_digit()).any(|own| own.parse() == Ok(*score));
    if margin(chronicle).is_some() && scores.iter().all(is_given) {
        return None;
    }
    let opening = if chronicle.end.result.is_some() { "the final score was" } else { "the score so far is" };
    let each = scores.iter().map(|(side, score)| format!("{score} to {}", Who::new(chronicle, side)));
    let text = match scores[..] {
        [(_, a), (_, b)] if a == b => format!("{opening} {a} each."),
        _ => format!("{opening} {}.", text::list(each, "and")),
    };
    Some(Statement::new(text, claims))
}

/// Who held what at the end.
pub(in crate::report) fn final_ground(chronicle: &Chronicle) -> Option<Statement> {
    let is_sure = |ground: &Id| {
        chronicle.is_refereed
            || chronicle.sure_holder(ground, chronicle.moments.len()).is_some() && chronicle.knows_holders_of(ground)
    };
    let holder = |ground: &Id| chronicle.end.ground(ground)?.1.filter(|_| is_sure(ground));
    let when = if chronicle.end.result.is_some() { "at the end" } else { "at that point" };
    Some(ground_held(chronicle, chronicle.head, holder)?.within(|held| format!("{when} {held}.")))
}

/// With `follows_winner`, the sentence before named the winning side and no other.
pub(in crate::report) fn turning_point(chronicle: &Chronicle, turning: &Turning, follows_winner: bool) -> Statement {
    let (who, when, last) = (|id| Who::new(chronicle, id), |turn| chronicle.turn_in_words(turn), chronicle.end.turn);
    let winner = |side| {
        who(side).it().filter(|_| follows_winner && who(side).is_plural()).map_or(who(side).to_string(), str::to_owned)
    };
    let led = |side: &Id, from_turn, to_turn| Claim::Led { side: side.clone(), from_turn, to_turn };
    match turning {
        Turning::Overtook { side, turn, overtaken } => {
            let stayed = if *turn < last { " and stayed there" } else { "" };
            if let Some(deficit) = greatest_deficit(chronicle, side) {
                let (claim, side, behind) = (led(side, *turn, last), winner(side), points(deficit.points));
                let text = match *turn < last {
                    true => format!(
                        "{side} had been {behind} down after {}, but went in front in {}{stayed}.",
                        when(deficit.turn),
                        when(*turn)
                    ),
                    false => format!(
                        "{side} had been {behind} down after {}, and left it until {} to take the lead for good.",
                        when(deficit.turn),
                        when(*turn)
                    ),
                };
                return Statement::new(text, deficit.claims).claiming([claim]);
            }
            let text = format!(
                "{} had been ahead, but {} went in front in {}{stayed}.",
                who(overtaken),
                who(side),
                when(*turn)
            );
            Statement::new(
                text,
                [led(side, *turn, last), Claim::HadLed { before_turn: *turn, side: overtaken.clone() }],
            )
        }
        Turning::NeverHeaded { side, turn } => {
            let text = format!("{} had gone in front in {}, and stayed there.", winner(side), when(*turn));
            Statement::new(text, [led(side, *turn, last)])
        }
        Turning::Caught { side, from_turn, to_turn } => {
            let text = format!(
                "{} had led since {}, and {} caught only in the last.",
                who(side),
                when(*from_turn),
                who(side).was()
            );
            Statement::new(text, [led(side, *from_turn, *to_turn)])
        }
        Turning::Ground { ground, side, moment } => {
            let (moment, name) = (&chronicle.moments[*moment], marks::verbatim(&chronicle.ground_name(ground)));
            let takers = super::deeds::actors(chronicle, moment);
            let kept = if moment.turn < last { format!(", and {} never gave it up", who(side)) } else { String::new() };
            let text = format!("what won it was {name}: {takers} took it in {}{kept}.", when(moment.turn));
            let claim = Claim::HeldFrom { entry: moment.entry, ground: ground.clone(), side: side.clone() };
            Statement::new(text, [claim, Claim::InTurn(moment.entry, moment.turn)])
        }
    }
}
