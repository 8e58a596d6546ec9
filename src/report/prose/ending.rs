//! The game as a whole: how it came out, what decided it, and how the units that it follows fared.

use super::effects::Effects;
use super::hindsight::remnant;
use super::standing::{Scores, ground_held, scores};
use super::{Who, toll};
use crate::lexicon::Form;
use crate::report::chronicle::{Chronicle, Moment, REMOVED, RUNNING, SCORED};
use crate::report::claim::{Claim, Statement};
use crate::report::plan::Turning;
use crate::report::{english, marks};
use crate::rules::{Unit, Value};
use crate::text::{self, Id};

/// The most units of one side that are named as lost.
const MOST_NAMED: usize = 5;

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
    let winners = text::list(
        result.winners().map(|side| Who::new(chronicle, side)).map(|who| who.with_owner().unwrap_or(who.to_string())),
        "and",
    );
    let after = if state.turn > 1 { format!("after {}, ", length.text) } else { String::new() };
    let margin = margin(chronicle).unwrap_or_else(|| Statement::new("", []));
    let text = match (result.winner.is_some(), variant % 3) {
        (false, _) => format!("{after}it ended in a draw{}.", margin.text),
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

/// With `follows_result`, none if [`result`] has given it.
pub(in crate::report) fn final_score(chronicle: &Chronicle, follows_result: bool) -> Option<Statement> {
    if follows_result && margin(chronicle).is_some() {
        return None;
    }
    let (scores, claims) = sure_scores(chronicle)?;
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

pub(in crate::report) fn turning_point(chronicle: &Chronicle, turning: &Turning) -> Statement {
    let (who, when, last) = (|id| Who::new(chronicle, id), |turn| chronicle.turn_in_words(turn), chronicle.end.turn);
    let led = |side: &Id, from_turn, to_turn| Claim::Led { side: side.clone(), from_turn, to_turn };
    match turning {
        Turning::Overtook { side, turn, overtaken } => {
            let stayed = if *turn < last { " and stayed there" } else { "" };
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
            let text = format!("{} went in front in {}, and stayed there.", who(side), when(*turn));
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

/// What a unit achieved, and what became of it. `place` is how many have been told before it. None if it put nobody out of play and took no ground.
pub(in crate::report) fn career(
    chronicle: &Chronicle,
    turning: Option<&Turning>,
    id: &Id,
    place: usize,
    variant: usize,
) -> Option<Statement> {
    let (who, account, unit) = (Who::new(chronicle, id), chronicle.accounts.get(id)?, chronicle.end.unit(id)?);
    let moments = || chronicle.careers.get(id).into_iter().flatten().map(|index| &chronicle.moments[*index]);
    let killed = |victim: &Id| {
        let claim = Claim::Killed { during: 0..=chronicle.head, unit: id.clone(), victim: victim.clone() };
        Statement::new(Who::new(chronicle, victim).to_string(), [claim])
    };
    let victims = account.kills.iter().filter(|victim| chronicle.is_plainly_killed(id, victim));
    let (own, shared): (Vec<_>, Vec<_>) = victims.partition(|victim| chronicle.is_sole_killer(id, victim));
    let verb = ["accounted for", "dealt with", "disposed of", "put paid to"][(variant + place) % 4];
    let kills = [(verb, own), ("finished off", shared)].into_iter().filter_map(|(verb, victims)| {
        Some(Statement::list(victims.into_iter().map(killed))?.within(|victims| format!("{verb} {victims}")))
    });
    let told = if let Some(Turning::Ground { ground, .. }) = turning { Some(ground.as_str()) } else { None };
    let taken = |moment: &Moment| {
        let ground = moment.facts.get("ground").and_then(Value::as_text).filter(|ground| chronicle.is_place(ground))?;
        // Ground that was lost again is no achievement, and the turning point has been told.
        chronicle.end.ground(ground).filter(|(_, side)| *side == unit.side.as_ref() && told != Some(ground))?;
        let claim = Claim::Held { after: moment.entry, ground: ground.into(), side: unit.side.clone() };
        Some(Statement::new(format!("took {}", marks::verbatim(&chronicle.ground_name(ground))), [claim]))
    };
    let ground = moments()
        .filter(|moment| moment.takes_ground() && moment.has("taken") && moment.actors().any(|own| own.id == *id))
        .rev()
        .find_map(taken);
    let deeds = Statement::list(ground.into_iter().chain(kills))?;
    let exit = moments()
        .rfind(|moment| moment.is(REMOVED) && moment.actors().any(|own| own.id == *id))
        .filter(|_| !unit.in_play());
    let named = who.with_owner().unwrap_or(who.to_string());
    let alive = Claim::InPlay { after: chronicle.head, unit: id.clone() };
    let fate = match (exit, account.start().zip(account.strength.as_ref())) {
        (Some(exit), _) => Effects::of(chronicle, exit, exit.actor.as_ref()?).fate().map(|fate| {
            let joint = if chronicle.is_lost(unit) { "but" } else { "and" };
            let when =
                if exit.turn > 0 { format!(" in {}", chronicle.turn_in_words(exit.turn)) } else { String::new() };
            fate.within(|fate| format!(", {joint} {fate}{when}")).claiming([Claim::InTurn(exit.entry, exit.turn)])
        }),
        _ if !chronicle.gaps.has_counted(id, chronicle.head)
            || chronicle.end.result.is_none()
            || !unit.tags.is_empty() =>
        {
            None
        }
        (None, Some((start, stat))) if unit.stat(stat) < start => {
            let counts = [
                Claim::Strength { after: chronicle.head, unit: id.clone(), strength: unit.stat(stat) },
                Claim::Began { unit: id.clone(), strength: start },
            ];
            Some(Statement::new(format!(", and ended with {}", remnant(who, unit.stat(stat), start)), counts))
        }
        _ if place == 0
            && account.lost == 0
            && moments().all(|moment| moment.role(id).is_none_or(|role| !role.is_affected())) =>
        {
            let claim = Claim::Unharmed { during: chronicle.deployed + 1..=chronicle.head, unit: id.clone() };
            Some(Statement::new(", and came through unharmed", [alive, claim]))
        }
        _ => None,
    };
    Some(
        deeds
            .within(|deeds| match place {
                0 if deeds.contains(" and ") => format!(
                    "{} {named}, {} {deeds}",
                    ["the honours went to", "if anyone earned a medal, it was"][variant % 2],
                    who.which()
                ),
                _ => format!("{named} {deeds}"),
            })
            .then(fate.unwrap_or_else(|| Statement::new("", [])))
            .within(|all| format!("{all}.")),
    )
}

/// What each side lost, by name. None if there are too many to name, or the record may not have them all.
pub(in crate::report) fn the_fallen(chronicle: &Chronicle) -> Option<Statement> {
    let state = &chronicle.end;
    let is_sure = state.units.iter().all(|unit| chronicle.gaps.knows_fate_of(unit));
    let mut each = Vec::new();
    for side in state.sides.iter().filter(|_| is_sure && !chronicle.is_refereed && state.result.is_some()) {
        let units = || state.units.iter().filter(|unit| unit.is_on(&side.id));
        let lost = named_as_lost(chronicle, units().filter(|unit| chronicle.is_lost(unit)));
        let broken: Vec<Statement> = units().filter_map(|unit| named_as_broken(chronicle, unit)).collect();
        if lost.len() + broken.len() > MOST_NAMED {
            return None;
        }
        let who = Who::new(chronicle, &side.id);
        let lost = Statement::list(lost).map(|names| names.within(|names| format!("{who} had lost {names}")));
        let losses = match (lost, Statement::list(broken)) {
            (Some(lost), Some(broken)) => lost.then(broken.within(|names| format!(", and {names} had broken"))),
            (None, Some(broken)) => broken.within(|names| format!("{who} had seen {names} break")),
            (Some(lost), None) => lost,
            (None, None) => continue,
        };
        let opening = if each.is_empty() { "by the end " } else { "" };
        each.push(losses.within(|losses| format!("{opening}{losses}.")));
    }
    each.into_iter().reduce(|all, more| all.within(|all| format!("{all} ")).then(more))
}

/// Those that the player never told apart are counted together: "two of the Ghouls".
fn named_as_lost<'a>(chronicle: &Chronicle, units: impl Iterator<Item = &'a Unit>) -> Vec<Statement> {
    let kind = |unit: &Unit| {
        let name = chronicle.cast.get(&unit.id).filter(|_| chronicle.is_one_of_several(unit))?;
        name.full.strip_prefix("one of ")
    };
    let fell = |unit: &&Unit| {
        Some(Claim::Fell { during: 0..=chronicle.head, unit: unit.id.clone(), fate: unit.fate.clone()? })
    };
    let named = |alike: &[&Unit]| {
        let text = match kind(alike[0]).filter(|_| alike.len() > 1) {
            Some(kind) => format!("{} of {}", english::number(alike.len() as i64), marks::verbatim(kind)),
            None => Who::new(chronicle, &alike[0].id).to_string(),
        };
        Statement::new(text, alike.iter().filter_map(fell))
    };
    units.collect::<Vec<_>>().chunk_by(|a, b| kind(a).is_some() && kind(a) == kind(b)).map(named).collect()
}

/// A unit that is still on the table, but has done nothing since it broke.
fn named_as_broken(chronicle: &Chronicle, unit: &Unit) -> Option<Statement> {
    let is_running =
        |tag: &&Id| unit.in_play() && RUNNING.contains(&tag.as_str()) && chronicle.is_latest_news(unit, tag);
    let tag = unit.tags.iter().find(is_running)?.clone();
    let claim = Claim::Tagged { during: 0..=chronicle.head, unit: unit.id.clone(), tag, on: true };
    Some(Statement::new(Who::new(chronicle, &unit.id).to_string(), [claim]))
}

/// How many of its units each side lost, if any did.
pub(in crate::report) fn tolls(chronicle: &Chronicle) -> Option<Statement> {
    let tolls: Option<Vec<_>> =
        chronicle.end.sides.iter().map(|side| toll(chronicle, &side.id, chronicle.head)).collect();
    let tolls = tolls.filter(|tolls| tolls.iter().any(|own| own.lost > 0) && tolls.iter().all(|own| own.of > 1))?;
    let verb = if chronicle.end.result.is_some() { "lost" } else { "had lost" };
    let each = tolls.iter().enumerate().map(|(place, own)| {
        let lost = own.in_words();
        lost.within(|lost| {
            if place == 0 {
                format!("{} {verb} {lost}", own.side)
            } else {
                format!("{} {}", own.side, lost.strip_suffix(" units").filter(|_| own.lost < own.of).unwrap_or(lost))
            }
        })
    });
    Some(Statement::list(each)?.within(|all| format!("{all}.")))
}
