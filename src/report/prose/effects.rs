//! What befell a unit, in words that suit its kind.

use super::Who;
use crate::lexicon::{Class, Form, lexicon};
use crate::report::chronicle::{Chronicle, Moment, Role, Word};
use crate::report::claim::{Claim, Statement};
use crate::report::{Span, english, marks};
use crate::state::UnitKind;
use crate::text::Id;

#[derive(Clone)]
pub(super) struct Effects<'a> {
    chronicle: &'a Chronicle,
    pub role: &'a Role,
    pub who: Who<'a>,
    during: Span,
}

impl<'a> Effects<'a> {
    pub fn of(chronicle: &'a Chronicle, moment: &Moment, role: &'a Role) -> Self {
        let during = chronicle.passages[moment.passage].entries.clone();
        Self { chronicle, role, who: Who::new(chronicle, &role.id), during }
    }

    /// All of it, as words that follow the unit's name: "lost two men and was pinned down".
    pub fn all(&self) -> Option<Statement> {
        let loss = self.loss().filter(|_| !self.is_spent());
        Statement::list(loss.into_iter().chain(self.besides_loss()))
    }

    pub fn besides_loss(&self) -> Vec<Statement> {
        let is_gone = self.role.fate.is_some();
        let others = self.recovery().into_iter().chain(self.stats()).chain(self.conditions()).filter(|_| !is_gone);
        others.chain(self.fate()).collect()
    }

    /// Whether it left play because its strength ran out, which says how much it lost.
    pub fn is_spent(&self) -> bool {
        let left = self.role.unit.as_ref().zip(self.who.strength_stat()).map(|(unit, stat)| unit.stat(stat));
        self.role.fate.is_some() && left.is_some_and(|left| left <= 0)
    }

    pub fn lost(&self) -> Claim {
        Claim::Lost { during: self.during.clone(), unit: self.role.id.clone(), amount: self.role.lost }
    }

    pub fn loss(&self) -> Option<Statement> {
        let lost = Some(self.role.lost).filter(|lost| *lost > 0)?;
        let text = match self.who.damage(lost) {
            Some(damage) => format!("took {damage}"),
            None => format!("lost {}", self.who.strength(lost)),
        };
        Some(Statement::new(text, [self.lost()]))
    }

    fn recovery(&self) -> Option<Statement> {
        let (amount, unit) = (Some(self.role.recovered).filter(|amount| *amount > 0)?, self.role.id.clone());
        let claim = Claim::Recovered { during: self.during.clone(), unit, amount };
        let verb = if self.who.strength_stat().is_some() { "got back" } else { "made good" };
        Some(Statement::new(format!("{verb} {}", self.who.strength(amount)), [claim]))
    }

    /// Turrets lost, pins taken, speed cut.
    fn stats(&self) -> impl Iterator<Item = Statement> {
        let vocabulary = &self.chronicle.vocabulary;
        let is_strength = |stat: &Id| self.who.strength_stat().map_or(stat == "losses", |own| own == stat);
        self.role.changes.iter().filter(move |(stat, by)| **by != 0 && !is_strength(stat)).filter_map(|(stat, by)| {
            let unit = self.role.unit.as_ref()?;
            let (name, amount) = (english::words(stat), vocabulary.amount(by.saturating_abs(), stat));
            let its = self.who.its().unwrap_or("their");
            let is_counted = vocabulary.stats.get(stat).is_some() || english::singular(&name) != name;
            let text = match (self.chronicle.end.is_harm(unit, stat), *by > 0) {
                (true, true) => format!("took {amount}"),
                (true, false) => format!("shed {amount}"),
                (false, true) if is_counted => format!("gained {amount}"),
                (false, false) if is_counted => format!("lost {amount}"),
                (false, true) if name.chars().count() <= 2 => format!("gained {by} {}", name.to_uppercase()),
                (false, true) => format!("had {its} {name} raised to {}", unit.stat(stat)),
                (false, false) => format!("had {its} {name} cut to {}", unit.stat(stat)),
            };
            let (during, unit, stat) = (self.during.clone(), unit.id.clone(), stat.clone());
            Some(Statement::new(text, [Claim::Changed { during, unit, stat, by: *by }]))
        })
    }

    fn tagged(&self, tag: &Id, on: bool) -> Claim {
        Claim::Tagged { during: self.during.clone(), unit: self.role.id.clone(), tag: tag.clone(), on }
    }

    fn conditions(&self) -> impl Iterator<Item = Statement> {
        let vocabulary = &self.chronicle.vocabulary;
        let gained = self.role.gained.iter().map(|tag| Statement::new(self.became(tag), [self.tagged(tag, true)]));
        let shed = self.role.shed.iter().filter(|tag| !vocabulary.is_benign(tag)).map(|tag| {
            Statement::new(format!("{} no longer {}", self.who.was(), vocabulary.state(tag)), [self.tagged(tag, false)])
        });
        gained.chain(shed)
    }

    /// The conditions that it gained, if they are all that befell it besides a loss, and can follow "left it".
    pub fn states(&self) -> Option<Statement> {
        let state = |tag: &Id| {
            let state = self.became(tag).strip_prefix(self.who.was())?.trim().to_owned();
            Some(Statement::new(state, [self.tagged(tag, true)]))
        };
        let states: Option<Vec<Statement>> = self.role.gained.iter().map(state).collect();
        Statement::list(states.filter(|states| states.len() == self.besides_loss().len() && self.role.fate.is_none())?)
    }

    pub fn fell(&self) -> Option<Claim> {
        Some(Claim::Fell { during: self.during.clone(), unit: self.role.id.clone(), fate: self.role.fate.clone()? })
    }

    pub fn fate(&self) -> Option<Statement> {
        let fate = self.role.fate.as_ref()?;
        let text = match self.finishing_verb() {
            Some((verb, rest)) => format!("{} {}{rest}", self.who.was(), lexicon().conjugate(verb, Form::Participle)?),
            None if fate == "withdrawn" && matches!(self.who.kind(), Some(UnitKind::Ship | UnitKind::Aircraft)) => {
                "withdrew".to_owned()
            }
            None => self.became(fate),
        };
        Some(Statement::new(text, self.fell()))
    }

    /// What an enemy did to put it out of play, and any words that follow the unit's name: "put", " out of action".
    pub fn finishing_verb(&self) -> Option<(&'static str, &'static str)> {
        let is_many = self.who.counts_heads() && self.is_spent();
        Some(match self.role.fate.as_deref()? {
            "destroyed" if self.role.unit.as_ref().is_some_and(|unit| unit.has("sunk")) => ("sink", ""),
            "destroyed" if self.who.is_one_being() => ("put", " out of action"),
            "destroyed" | "killed" if is_many && !self.who.is_one_being() => ("wipe out", ""),
            "killed" if self.who.is_machine() && self.who.kind() != Some(UnitKind::Gun) => ("destroy", ""),
            "destroyed" => ("destroy", ""),
            "killed" => ("kill", ""),
            "knocked-out" | "knocked out" => ("knock out", ""),
            "shot-down" => ("shoot down", ""),
            "out-of-action" => ("put", " out of action"),
            "sunk" => ("sink", ""),
            "captured" => ("capture", ""),
            _ => return None,
        })
    }

    /// Coming into a condition: "broke", "was pinned down", "recoiled".
    fn became(&self, condition: &str) -> String {
        let (vocabulary, was) = (&self.chronicle.vocabulary, self.who.was());
        let (word, its) = (Word::new(&english::words(condition)), self.who.its().unwrap_or("their"));
        let is_own_doing = word.is_verb(Form::Past)
            && !word.is_verb(Form::State)
            && !word.is_verb_of(crate::lexicon::VerbKind::is_undergone);
        let is_thing = word.has_class(Class::is_noun) && !word.is_verb(Form::State) && !word.is_verb(Form::Participle);
        let part = word
            .lower
            .rsplit_once(' ')
            .filter(|(part, _)| Word::new(part.rsplit(' ').next().unwrap_or(part)).is(Class::Part));
        match (vocabulary.conditions.get(condition), part) {
            (Some(own), _) if let Some(did) = &own.did => did.replace("{was}", was).replace("{its}", its),
            (None, Some((part, "lost"))) => format!("lost {its} {part}"),
            (None, Some((part, state))) => format!("had {its} {part} {state}"),
            (None, _) if is_own_doing => word.lower,
            (None, _) if is_thing => format!("{was} marked “{}”", word.lower),
            _ => format!("{was} {}", marks::unmarked(&vocabulary.state(condition))),
        }
    }
}
