//! What a sentence asserts, in terms that can be checked against the journal.

use super::Span;
use crate::journal::Number;
use crate::text::Id;

/// Some words of a report, and all that they claim.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub text: String,
    pub claims: Vec<Claim>,
}

/// Amounts are of a unit's strength, unless a stat is named.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Claim {
    /// A phrases file's wording of what these entries hold.
    Phrased(Vec<Span>),
    /// The player's own sentence, as this entry keeps it.
    Said(Number),
    /// The entry is in this turn.
    InTurn(Number, u32),
    /// So many turns had begun by the end.
    Turns(u32),

    Acted {
        entry: Number,
        actor: Id,
        target: Option<Id>,
    },
    /// How many hits the entry's action scored.
    Hits {
        entry: Number,
        hits: i64,
    },
    Dice {
        entry: Number,
        dice: i64,
    },
    /// Nothing befell the unit.
    Unharmed {
        during: Span,
        unit: Id,
    },
    Tested {
        during: Span,
        passed: bool,
    },
    Lost {
        during: Span,
        unit: Id,
        amount: i64,
    },
    Recovered {
        during: Span,
        unit: Id,
        amount: i64,
    },
    Changed {
        during: Span,
        unit: Id,
        stat: Id,
        by: i64,
    },
    /// A condition came, or went.
    Tagged {
        during: Span,
        unit: Id,
        tag: Id,
        on: bool,
    },
    /// It left play.
    Fell {
        during: Span,
        unit: Id,
        fate: Id,
    },
    /// This unit, and no other, is credited with putting the victim out of play.
    Killed {
        during: Span,
        unit: Id,
        victim: Id,
    },
    Arrived {
        during: Span,
        unit: Id,
    },
    Began {
        unit: Id,
        strength: i64,
    },
    Strength {
        after: Number,
        unit: Id,
        strength: i64,
    },
    InPlay {
        after: Number,
        unit: Id,
    },
    /// How many units the side had lost for good, and of how many.
    UnitsLost {
        after: Number,
        side: Id,
        lost: usize,
        of: usize,
    },
    /// The side lost something, and its enemy no unit.
    Worsted {
        during: Span,
        side: Id,
    },
    /// More units were lost in this turn than in any other.
    CostliestTurn(u32),
    /// Nobody had lost anything before this entry.
    FirstBlood(Number),
    /// Before this entry, the unit had missed so often and hurt nobody.
    HadMissed {
        before: Number,
        unit: Id,
        times: usize,
    },

    Scored {
        during: Span,
        side: Id,
        points: i64,
    },
    Score {
        after: Number,
        side: Id,
        score: i64,
    },
    /// The side was alone in front at the end of every one of these turns.
    Led {
        side: Id,
        from_turn: u32,
        to_turn: u32,
    },
    /// The side had been alone in front at the end of some earlier turn.
    HadLed {
        before_turn: u32,
        side: Id,
    },
    Held {
        after: Number,
        ground: Id,
        side: Option<Id>,
    },
    /// The side took the ground in this entry, and never lost it.
    HeldFrom {
        entry: Number,
        ground: Id,
        side: Id,
    },
    /// With no sides, a draw.
    Won(Vec<Id>),
}
