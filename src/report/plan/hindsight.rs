//! What a reader should be reminded of as each thing happens. Each reminder is given once.

use std::ops::Range;

use super::Climax;
use crate::collections::{HashMap, HashSet};
use crate::report::chronicle::{Chronicle, Moment, Pronoun, REMOVED, Role};
use crate::rules::Value;
use crate::text::Id;

/// A unit smaller than this is not worth counting down.
const SMALLEST_COUNTED: i64 = 4;
/// With any more, a story reads as a ledger.
const MOST_COUNTS: usize = 2;

#[derive(Debug)]
pub(in crate::report) enum Hindsight {
    /// It is the game's first loss, and to this side's credit.
    FirstBlood { side: Id },
    /// The actor puts another enemy out of play.
    HadKilled { unit: Id, victims: Vec<Id> },
    /// The unit that falls had put this one, of the actor's side, out of play.
    Avenged { killer: Id, victim: Id },
    /// The actor at last does some harm.
    HadMissed { unit: Id, times: usize },
    /// The actor does harm with a third of its strength left, or less.
    Weakened { unit: Id, left: i64 },
    /// A unit falls to a third of its strength, or less.
    Dwindled { unit: Id, left: i64, start: i64 },
    /// A unit's strength runs out.
    Spent { unit: Id },
    /// In a set piece, the dice of an attack.
    Dice { hits: i64, dice: i64 },
}

#[derive(Default)]
struct Memory<'a> {
    misses: HashMap<&'a Id, usize>,
    has_hurt: HashSet<&'a Id>,
    /// The turns in which some unit's strength has been given.
    counted: HashSet<u32>,
    /// Each kind of reminder that has been given, and of whom.
    given: HashSet<(&'static str, &'a Id)>,
    /// The kinds of reminder that a report has only one of.
    spent: HashSet<&'static str>,
}

pub(super) fn of(
    chronicle: &Chronicle,
    followed: &[Id],
    set_piece: Option<&Range<usize>>,
    climax: Option<&Climax>,
) -> HashMap<usize, Hindsight> {
    let (mut memory, mut reminders) = (Memory::default(), HashMap::default());
    for (index, moment) in chronicle.moments.iter().enumerate() {
        let is_slow = set_piece.is_some_and(|fight| fight.contains(&index));
        let dice = || {
            let [hits, dice] = ["hits", "dice"].map(|fact| moment.facts.get(fact).and_then(Value::as_number));
            Some(Hindsight::Dice { hits: hits?, dice: dice? }).filter(|_| is_slow && moment.line.is_none())
        };
        let reminder = spent(chronicle, index).or_else(dice).or_else(|| memory.recall(chronicle, moment, followed));
        // A count goes stale if the very next thing changes it, and one count is enough for a turn.
        let next = chronicle.moments[index + 1..].iter().find(|next| next.entry != moment.entry);
        // The last turn opens with how those who fight it out stand.
        let is_duellist = |unit: &Id| {
            moment.turn + 1 >= chronicle.end.turn
                && climax.is_some_and(|own| own.duel.is_some() && [&own.victor, &own.victim].contains(&unit))
        };
        let mut is_needless = |reminder: &Hindsight| match reminder {
            Hindsight::Dwindled { unit, .. } | Hindsight::Weakened { unit, .. } => {
                next.is_some_and(|next| next.role(unit).is_some_and(Role::is_affected))
                    || !followed.is_empty() && !followed.contains(unit) && climax.is_none_or(|own| own.victim != *unit)
                    || is_duellist(unit)
                    || memory.counted.len() >= MOST_COUNTS
                    || !memory.counted.insert(moment.turn)
            }
            _ => false,
        };
        let reminder = reminder.filter(|reminder| !is_needless(reminder));
        reminders.extend(reminder.map(|reminder| (index, reminder)));
        memory
            .has_hurt
            .extend(moment.target.iter().filter(|_| moment.actors().any(Role::is_affected)).map(|own| &own.id));
        let victim = moment.target.as_ref().filter(|target| target.is_affected());
        match (&moment.actor, &moment.target) {
            (Some(actor), _) if moment.is_miss() => *memory.misses.entry(&actor.id).or_default() += 1,
            (Some(_), _) if moment.is_deed() && victim.is_some() => {
                memory.has_hurt.extend(moment.actors().map(|own| &own.id))
            }
            _ => {}
        }
    }
    reminders
}

fn strength(chronicle: &Chronicle, role: &Role) -> Option<(i64, i64)> {
    let account = chronicle.accounts.get(&role.id)?;
    Some((role.unit.as_ref()?.stat(account.strength.as_ref()?), account.start()?))
}

/// Whether it was long enough before this turn for a reader to have forgotten.
fn has_fallen_before(chronicle: &Chronicle, unit: &Id, turn: u32) -> bool {
    chronicle.accounts.get(unit).and_then(|account| account.exit.as_ref()).is_some_and(|(exit, _)| exit + 1 < turn)
}

/// "Kills three" does not say that they were the last three.
fn spent(chronicle: &Chronicle, index: usize) -> Option<Hindsight> {
    let moment = &chronicle.moments[index];
    let role = moment.roles().find(|role| role.fate.is_some() && role.lost > 0 && !moment.is(REMOVED))?;
    let words = chronicle.words_of(&chronicle.lines[moment.line?].text, &[]);
    let is_final = "last remaining all both rest down out dead dies collapses collapsed destroyed destroys wipes wipe finishes finish off";
    let is_said = words.iter().any(|word| word.is_among(is_final)) || words.iter().all(|word| word.number().is_none());
    let is_spent = role.fate.as_deref() == Some("destroyed") && strength(chronicle, role)?.0 <= 0;
    (is_spent && !is_said && chronicle.gaps.has_counted(&role.id, chronicle.head))
        .then(|| Hindsight::Spent { unit: role.id.clone() })
}

impl<'a> Memory<'a> {
    fn recall(&mut self, chronicle: &Chronicle, moment: &'a Moment, followed: &[Id]) -> Option<Hindsight> {
        let (actor, target) = (moment.actor.as_ref()?, moment.target.as_ref().filter(|_| moment.is_deed())?);
        let is_hurt = target.lost > 0 || target.unit.as_ref().is_some_and(|unit| chronicle.is_lost(unit));
        if !is_hurt || actor.side == target.side || !moment.partners.is_empty() {
            return None;
        }
        let (gaps, unit) = (&chronicle.gaps, actor.id.clone());
        let is_sure = |role: &Role| gaps.has_counted(&role.id, moment.entry);
        let is_low =
            |(left, start): &(i64, i64)| *start >= SMALLEST_COUNTED && *left > 0 && left.saturating_mul(3) <= *start;
        let misses = self.misses.get(&actor.id).copied().unwrap_or_default();
        if moment.is_first_blood && actor.lost == 0 && gaps.has_all_losses(moment.entry) {
            Some(Hindsight::FirstBlood { side: actor.side.clone()? })
        } else if let [victim] = &target.kills[..]
            && target.unit.as_ref().is_some_and(|unit| chronicle.is_lost(unit))
            && chronicle.cast.get(victim).is_some_and(|name| !matches!(name.pronoun, Pronoun::They | Pronoun::It))
            && chronicle.end.side_of(victim) == actor.side.as_ref()
            && chronicle.is_plainly_killed(&target.id, victim)
            && self.spent.insert("revenge")
        {
            Some(Hindsight::Avenged { killer: target.id.clone(), victim: victim.clone() })
        } else if target.fate.is_some()
            && (1..=2).contains(&actor.kills.len())
            && actor.kills.iter().all(|victim| chronicle.is_plainly_killed(&unit, victim))
            && followed.contains(&unit)
            // The result is about to say so.
            && moment.turn < chronicle.end.turn
            && actor.kills.iter().all(|victim| has_fallen_before(chronicle, victim, moment.turn))
            && self.spent.insert("kills")
        {
            Some(Hindsight::HadKilled { unit, victims: actor.kills.clone() })
        } else if misses > 1
            && !self.has_hurt.contains(&actor.id)
            && gaps.has_all_losses(moment.entry)
            && chronicle.lines.is_empty()
        {
            Some(Hindsight::HadMissed { unit, times: misses })
        } else if let Some((left, start)) = strength(chronicle, target).filter(is_low)
            && target.fate.is_none()
            && is_sure(target)
            && self.given.insert(("low", &target.id))
        {
            Some(Hindsight::Dwindled { unit: target.id.clone(), left, start })
        } else {
            let (left, _) = strength(chronicle, actor).filter(is_low)?;
            let is_worth_it = followed.contains(&unit) && actor.changes.is_empty() && is_sure(actor);
            (is_worth_it && self.given.insert(("low", &actor.id))).then_some(Hindsight::Weakened { unit, left })
        }
    }
}
