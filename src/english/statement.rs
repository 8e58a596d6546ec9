//! What sentences say happened, with every name resolved.

use std::ops::Range;

use crate::lexicon::VerbKind;
use crate::text::Id;

pub(super) struct Statement {
    /// The sentences of the line that it comes from.
    pub sentences: Range<usize>,
    pub fact: Fact,
}

pub(super) enum Fact {
    Deed(Deed),
    /// Changes that are no part of a deed.
    Befell {
        changes: Vec<Change>,
        credit: Credit,
    },
    Test {
        unit: Id,
        name: String,
        passed: bool,
    },
    /// That turn begins, or else the next.
    Turn(Option<i64>),
    Phase(String),
    Active(Id),
    Score {
        side: Id,
        points: Number,
        reason: String,
    },
    Track {
        name: Id,
        value: i64,
    },
    Held {
        ground: String,
        side: Option<Id>,
        by: Vec<Id>,
    },
    /// With no winners, a draw.
    End(Vec<Id>),
    Side {
        id: Id,
        name: String,
    },
    Unit(Recruit),
    Player {
        side: Id,
        name: String,
    },
    /// A unit comes back into play, with this strength.
    Return {
        unit: Id,
        strength: Option<i64>,
    },
    Reroll {
        old: i64,
        new: i64,
    },
    /// A word that the player teaches.
    Word {
        word: String,
        meaning: String,
    },
    /// This stat is what losses come off.
    Strength(Id),
    /// The sentence is a remark.
    Note,
}

pub(super) struct Deed {
    /// Units, or one side.
    pub actors: Vec<Id>,
    pub verb: String,
    pub kind: VerbKind,
    pub targets: Vec<Id>,
    pub hits: Option<i64>,
    pub dice: Option<i64>,
    pub remark: String,
    /// Where a move ends: a name, a hex or a point.
    pub place: Option<String>,
    pub changes: Vec<Change>,
}

pub(super) struct Recruit {
    pub id: Id,
    pub name: String,
    pub side: Option<Id>,
    pub stats: Vec<(Id, i64)>,
    pub traits: Vec<(&'static str, String)>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Credit {
    Nobody,
    Unit(Id),
    Cause(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Number {
    By(i64),
    To(i64),
}

/// All that is said to have befallen one unit.
#[derive(Default)]
pub(super) struct Change {
    pub unit: Id,
    pub toll: Toll,
    pub regained: i64,
    /// What it regains are newcomers, so it may grow past its first strength.
    pub is_reinforced: bool,
    /// Its strength afterwards, if that is said.
    pub left: Option<i64>,
    pub stats: Vec<(Id, Number)>,
    pub tags: Vec<(Id, bool)>,
    pub fate: Option<Id>,
    /// None of it lives, whatever its fate is called.
    pub is_wiped_out: bool,
}

/// The figures that players give for one attack. The later stages of it outrank the earlier: "6 wounds, 4 dead".
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Toll {
    pub wounds: Option<i64>,
    pub saved: Option<i64>,
    pub damage: Option<i64>,
    pub dead: Option<i64>,
}

impl Toll {
    /// What comes off the unit's strength. `counts_heads` is true of men and models, and false of hit points.
    pub fn loss(self, counts_heads: bool) -> Option<i64> {
        let unsaved = self.wounds.map(|wounds| (wounds - self.saved.unwrap_or_default()).max(0));
        if counts_heads { self.dead.or(self.damage).or(unsaved) } else { self.damage.or(unsaved).or(self.dead) }
    }
}

impl Fact {
    pub fn changes(&self) -> &[Change] {
        match self {
            Self::Deed(Deed { changes, .. }) | Self::Befell { changes, .. } => changes,
            _ => &[],
        }
    }

    pub fn changes_mut(&mut self) -> Option<&mut Vec<Change>> {
        match self {
            Self::Deed(Deed { changes, .. }) | Self::Befell { changes, .. } => Some(changes),
            _ => None,
        }
    }
}

/// Widens the statements' sentences until each of the line's is in one run, and in no more than one.
pub(super) fn share_out(sentences: usize, statements: &mut [Statement]) {
    let is_joined = |next: usize| {
        let is_said = |sentence| statements.iter().any(|own| own.sentences.contains(&sentence));
        let is_spanned = statements.iter().any(|own| own.sentences.start < next && next < own.sentences.end);
        is_spanned || !is_said(next - 1) || !(next..sentences).any(is_said)
    };
    let starts: Vec<usize> = (0..sentences).filter(|next| *next == 0 || !is_joined(*next)).chain([sentences]).collect();
    for statement in statements {
        let run = starts.partition_point(|start| *start <= statement.sentences.start);
        statement.sentences = starts[run - 1]..starts[run];
    }
}
