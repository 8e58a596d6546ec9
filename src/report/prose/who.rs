//! A unit or side as a sentence speaks of it, and the words that agree with it.

use std::fmt::{self, Display};

use crate::lexicon::{Class, Sense, lexicon};
use crate::report::chronicle::{Chronicle, Named, Pronoun};
use crate::report::claim::{Claim, Statement};
use crate::report::{english, marks};
use crate::rules::Place;
use crate::state::UnitKind;
use crate::text::Id;

/// Prints as the mark of its name.
#[derive(Clone, Copy)]
pub(in crate::report) struct Who<'a> {
    pub chronicle: &'a Chronicle,
    pub id: &'a Id,
}

impl Display for Who<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let room = || self.chronicle.place_name(&Place::Named(self.id.clone())).unwrap_or_default();
        f.write_str(&self.chronicle.cast.place_of(self.id).map_or_else(room, marks::name))
    }
}

impl<'a> Who<'a> {
    pub fn new(chronicle: &'a Chronicle, id: &'a Id) -> Self {
        Self { chronicle, id }
    }

    /// "Brand", "both Shermans", "two of the Orc Brutes": the items of a list, each with the claims of its units.
    pub fn each(
        chronicle: &Chronicle,
        ids: impl IntoIterator<Item = &'a Id>,
        claim: impl Fn(&Id) -> Option<Claim>,
    ) -> Vec<Statement> {
        let item = |named| match named {
            Named::One(id) => Statement::new(Who::new(chronicle, id).to_string(), claim(id)),
            Named::Several { kind, units, of } => {
                let (kind, count) = (marks::verbatim(&kind), english::number(units.len() as i64));
                let text = match units.len() {
                    2 if of == 2 => format!("both {kind}"),
                    all if all == of => format!("all {count} {kind}"),
                    _ => format!("{count} of the {kind}"),
                };
                Statement::new(text, units.into_iter().filter_map(&claim))
            }
        };
        chronicle.in_series(ids).into_iter().map(item).collect()
    }

    /// With "my" or "Dan's", where that is known.
    pub fn owned(self) -> String {
        self.with_owner().unwrap_or_else(|| self.to_string())
    }

    pub fn pronoun(self) -> Pronoun {
        self.chronicle.cast.get(self.id).map(|name| name.pronoun).unwrap_or_default()
    }

    /// None for somebody who may be "he" or "she".
    fn form(self, like: &str) -> Option<&'static str> {
        self.pronoun().form(like).filter(|_| self.pronoun() != Pronoun::Person)
    }

    pub fn it(self) -> Option<&'static str> {
        self.form("it")
    }

    pub fn them(self) -> Option<&'static str> {
        self.form("them")
    }

    pub fn its(self) -> Option<&'static str> {
        self.form("its")
    }

    pub fn is_plural(self) -> bool {
        self.pronoun() == Pronoun::They
    }

    pub fn was(self) -> &'static str {
        if self.is_plural() { "were" } else { "was" }
    }

    pub fn which(self) -> &'static str {
        if self.pronoun() == Pronoun::It || self.is_machine() { "which" } else { "who" }
    }

    pub fn owning(self) -> String {
        marks::possessive(&self.to_string())
    }

    /// "my Hussars", "Dan's Orks". None if nobody is known to play it, or if it has a name of its own.
    pub fn with_owner(self) -> Option<String> {
        let name = self.chronicle.cast.get(self.id)?;
        let owner = self
            .chronicle
            .owner_of(self.side()?.id)
            .filter(|_| [&name.full, &name.short].iter().all(|own| own.starts_with("the ")))?;
        Some(format!("{}{}{self}", marks::verbatim(&owner), marks::OWNS))
    }

    /// The verb of a heading: "takes" or "take".
    pub fn does(self, verb: &str) -> String {
        let (head, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
        if self.is_plural() { verb.to_owned() } else { crate::lexicon::with_s(head) + rest }
    }

    pub fn kind(self) -> Option<UnitKind> {
        self.chronicle.end.kind_of(self.chronicle.end.unit(self.id)?)
    }

    pub fn is_machine(self) -> bool {
        use UnitKind::{Aircraft, Gun, Ship, Vehicle};
        matches!(self.kind(), Some(Aircraft | Gun | Ship | Vehicle))
    }

    pub fn is_one_being(self) -> bool {
        matches!(self.pronoun(), Pronoun::He | Pronoun::She | Pronoun::Person) && !self.is_machine()
            || self.kind() == Some(UnitKind::Creature) && !self.is_plural()
    }

    pub fn side(self) -> Option<Self> {
        Some(Self { id: self.chronicle.end.side_of(self.id)?, ..self })
    }

    pub fn strength_stat(self) -> Option<&'a Id> {
        self.chronicle.accounts.get(self.id)?.strength.as_ref()
    }

    /// Whether its losses are men, models or the like, and not one body's health.
    pub fn counts_heads(self) -> bool {
        let is_member = |sense: &Sense| matches!(sense, Sense::Class(Class::Member));
        let is_many = self.is_plural() || self.kind() == Some(UnitKind::Troops);
        match self.strength_stat().map(Id::as_str) {
            Some("men") => true,
            Some("hp") => false,
            None | Some("strength") => is_many,
            Some(stat) => lexicon().senses(stat).unwrap_or_default().iter().any(is_member),
        }
    }

    /// So much of its strength: "two men", "three hit points", or a bare "four" of a body with no noun.
    pub fn strength(self, amount: i64) -> String {
        match self.strength_stat() {
            Some(_) if self.chronicle.is_bare_count(self.id) && self.counts_heads() => english::number(amount),
            Some(stat) => self.chronicle.vocabulary.amount(amount, stat),
            None if self.counts_heads() => english::count(amount, "casualty", "casualties"),
            None => english::count(amount, "point of damage", "points of damage"),
        }
    }

    /// The same where "a man" would not do.
    pub fn exactly(self, amount: i64) -> String {
        let strength = self.strength(amount);
        if amount == 1 && strength.contains(' ') { format!("one {}", english::bare(&strength)) } else { strength }
    }

    /// The same, as something that is taken and not lost: "three wounds", "two points of damage".
    pub fn damage(self, amount: i64) -> Option<String> {
        let is_unnamed = |stat: &Id| {
            ["hp", "health", "hull"].contains(&stat.as_str()) || self.chronicle.vocabulary.stats.get(stat).is_none()
        };
        match self.strength_stat() {
            None => Some(self.strength(amount)),
            Some(stat) if stat == "wounds" => Some(self.strength(amount)),
            Some(stat) if !self.counts_heads() && is_unnamed(stat) => {
                Some(english::count(amount, "point of damage", "points of damage"))
            }
            Some(_) => None,
        }
    }
}
