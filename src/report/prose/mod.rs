//! wardiary's own words, for whatever no phrases file tells. Each statement carries what it claims.
//!
//! Names are left as marks, and nothing here remembers what has been said.

mod careers;
mod deeds;
mod effects;
mod ending;
mod events;
mod foreshadowing;
mod headings;
mod hindsight;
mod joining;
mod losses;
mod retell;
mod standing;
mod summaries;
mod who;

pub(super) use careers::careers;
pub(super) use ending::{final_ground, final_score, result, turning_point, verdict_in_full};
pub(super) use events::{clauses, gist, is_tellable};
pub(super) use foreshadowing::foreshadowing;
pub(super) use headings::{headings, lesser_headings, scoreline};
pub(super) use hindsight::with_hindsight;
pub(super) use joining::{Context, joined, opened};
pub(super) use losses::{low_ebb, the_fallen, tolls};
pub(super) use retell::{Retold, is_plan, opens_with_a_name, retell, retell_note};
pub(super) use standing::{GAINING, gains, goes_without_saying, last_turn, play_goes_on, standing};
pub(super) use summaries::{bloodiest, summary, tide};
pub(super) use who::Who;

use super::chronicle::{Moment, Role};
use super::claim::{Claim, Statement};
use crate::text::Id;

/// Something that happened, as words that can stand alone or be joined to others.
#[derive(Clone, Debug)]
pub(super) struct Clause {
    /// With no capital or stop.
    pub text: String,
    pub claims: Vec<Claim>,
    pub tone: Tone,
    pub actor: Option<Id>,
    pub target: Option<Id>,
    /// The player's words that follow it.
    pub afterthought: Option<String>,
    /// Somebody lost strength in it, or left play.
    pub has_harm: bool,
    pub is_exclaimed: bool,
    /// Nothing more may be joined to it.
    pub is_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    /// Nobody is attacked, and nobody suffers.
    Manoeuvre,
    Miss,
    /// An attack, which may have done harm.
    Blow,
    /// What became of a unit.
    Consequence,
}

impl Clause {
    /// Words for these moments, of which the first says who did it.
    pub fn of(moments: &[Moment], Statement { text, claims }: Statement) -> Self {
        let roles = || moments.iter().flat_map(Moment::roles);
        let id = |role: &Role| role.id.clone();
        let deed = moments.iter().find(|moment| moment.is_deed());
        let target = moments.iter().filter(|moment| moment.is_deed()).find_map(|deed| deed.target.as_ref());
        let is_hostile = target.zip(deed).is_some_and(|(target, deed)| target.side.as_ref() != deed.side());
        let tone = match deed {
            None if moments.iter().all(|moment| moment.rolls.is_empty()) && !roles().any(Role::is_affected) => {
                Tone::Manoeuvre
            }
            None => Tone::Consequence,
            Some(_) if moments.iter().any(Moment::is_miss) && !roles().any(Role::is_affected) => Tone::Miss,
            Some(_) if is_hostile => Tone::Blow,
            Some(_) if roles().any(Role::is_affected) => Tone::Consequence,
            Some(_) => Tone::Manoeuvre,
        };
        let actor = deed.or(moments.first()).and_then(|moment| moment.actor.as_ref()).map(id);
        Self {
            text,
            claims,
            tone,
            actor,
            target: target.map(id),
            afterthought: None,
            has_harm: roles().any(|role| role.was_hit() || role.fate.is_some()),
            is_exclaimed: false,
            is_closed: false,
        }
    }

    pub fn sentence(&self) -> Statement {
        let text = format!("{}{}", self.text, if self.is_exclaimed { '!' } else { '.' });
        Statement { text, claims: self.claims.clone() }
    }
}

impl Statement {
    pub(super) fn new(text: impl Into<String>, claims: impl IntoIterator<Item = Claim>) -> Self {
        Self { text: text.into(), claims: claims.into_iter().collect() }
    }

    /// "a, b and c", with all their claims.
    pub(super) fn list(items: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (texts, claims): (Vec<_>, Vec<_>) = items.into_iter().map(|item| (item.text, item.claims)).unzip();
        let joiner = if texts.len() == 2 && texts[0].contains(" and ") { ", and" } else { "and" };
        (!texts.is_empty()).then(|| Self::new(crate::text::list(texts, joiner).replace(" , ", ", "), claims.concat()))
    }

    /// The same claims, within other words.
    pub(super) fn within(self, words: impl FnOnce(&str) -> String) -> Self {
        Self { text: words(&self.text), ..self }
    }

    pub(super) fn claiming(mut self, claims: impl IntoIterator<Item = Claim>) -> Self {
        self.claims.extend(claims);
        self
    }

    /// These words and then some more, with no space between.
    pub(super) fn then(self, more: Self) -> Self {
        self.within(|text| format!("{text}{}", more.text)).claiming(more.claims)
    }
}
