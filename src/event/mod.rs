//! The event vocabulary, shared by all games. These types, as serialised, are the file contract:
//! fields and variants may be added, but never renamed, retyped or removed.

mod answers;
mod kind;
mod mark;
mod question;
mod record;
mod story;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use answers::{Answered, CardTurned, FAILED, PASSED, Rerolled, Rolled, Roller, Source, Wants};
pub(crate) use kind::UnitKind;
pub(crate) use mark::{Ink, Mark};
pub(crate) use question::{Question, QuestionKind};
pub(crate) use record::{Record, Role};
pub(crate) use story::{Anchor, BEFELL, Beat, Edit, EntryId, Extent, JOINT, TEST, Topic};

pub(crate) use crate::rules::Meaning;
use crate::rules::{
    Board, Card, Chart, Length, Measure, Place, Point, Room, Rules, Side, Slot, TablePhoto, Terrain, Unit, Value,
};
use crate::text::Id;

/// The cause of a change in a stat that only corrects what the unit is, and did not befall it.
pub(crate) const PROFILE: &str = "profile";

/// One fact about a game.
// One that is only the player's writing, like a note, also belongs in `is_commentary` and `pointers_mut`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", content = "data", rename_all = "snake_case")]
pub(crate) enum Event {
    /// The charts, options and scenarios in force from here on.
    RulesSet {
        rules: Arc<Rules>,
    },
    /// One option of the rules changes.
    OptionSet {
        option: Id,
        from: Value,
        to: Value,
    },
    /// A chart joins the rules, or replaces one of the same name.
    ChartAdded {
        chart: Id,
        content: Arc<Chart>,
    },
    /// Who rolls the dice and turns the cards from here on.
    RollerSet {
        dice: Roller,
        cards: Roller,
    },
    /// What a stat or tag stands for.
    MeaningSet {
        name: Id,
        meaning: Meaning,
    },
    /// The player's shorthand. An empty `line` removes it.
    AliasSet {
        alias: Id,
        line: String,
    },
    /// A word or phrase of the player's own, and the known word that it stands for. An empty `means` removes it.
    WordSet {
        word: Id,
        means: String,
    },
    /// Something that the report opens with.
    Briefed {
        topic: Topic,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<Id>,
        text: String,
    },

    /// A side joins, or is renamed.
    SideAdded(Side),
    /// Who plays a side. An empty `name` removes it.
    PlayerNamed {
        side: Id,
        name: String,
    },
    UnitAdded(Box<Unit>),
    /// A unit of the scenario takes no part after all. It comes only straight after the set-up.
    UnitDeleted {
        unit: Id,
    },
    /// The player says what sort of thing a unit is.
    KindSet {
        unit: Id,
        kind: UnitKind,
    },
    /// A hidden marker turns out to be this unit. Its id stays.
    UnitRevealed(Box<Unit>),
    UnitRenamed {
        unit: Id,
        from: Id,
        to: Id,
    },
    UnitJoined {
        unit: Id,
        side: Id,
    },
    StatChanged {
        unit: Id,
        stat: Id,
        from: i64,
        to: i64,
        #[serde(default, skip_serializing_if = "Id::is_empty")]
        cause: Id,
        /// The unit that brought it about.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<Id>,
    },
    /// A stat that is a word changes. An empty `to` removes it.
    TraitSet {
        unit: Id,
        name: Id,
        to: Id,
    },
    TagChanged {
        unit: Id,
        tag: Id,
        on: bool,
        #[serde(default, skip_serializing_if = "Id::is_empty")]
        cause: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<Id>,
    },
    /// A unit is placed or moves. Without `to`, its position is no longer known.
    Moved {
        unit: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        from: Option<Place>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to: Option<Place>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        distance: Option<Length>,
        #[serde(default, skip_serializing_if = "Id::is_empty")]
        cause: Id,
    },
    UnitRemoved {
        unit: Id,
        /// Such as `destroyed`, `routed` or `captured`.
        fate: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<Id>,
    },
    /// A removed unit is back in play.
    UnitReturned {
        unit: Id,
    },

    /// A whole table is laid, in place of any before.
    MapSet(Arc<Board>),
    MapSized {
        size: Point,
        /// Without it, the measure stays as it was.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        measure: Option<Measure>,
    },
    /// Every point on the table is moved in proportion, from a table of one size to one of another.
    MapStretched {
        from: Point,
        to: Point,
    },
    /// The photo that maps are drawn on. Without `photo`, there is none.
    MapPhotoSet {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        photo: Option<Box<TablePhoto>>,
    },
    TerrainAdded(Box<Terrain>),
    /// A piece is replaced, or without `to` removed. Whoever stood at it by name stays with it.
    TerrainChanged {
        /// Its place in the map's `terrain`, from 0.
        index: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to: Option<Box<Terrain>>,
    },
    /// A room joins the building, or replaces one with the same id.
    RoomAdded(Box<Room>),
    TrackChanged {
        track: Id,
        from: i64,
        to: i64,
        #[serde(default, skip_serializing_if = "Id::is_empty")]
        cause: Id,
    },
    /// A side's score changes, or is stated.
    Scored {
        side: Id,
        from: i64,
        to: i64,
        /// What it was for, in the player's words.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        reason: String,
    },
    /// Who holds some named ground. Without `to`, nobody does; it may be the same as `from`.
    GroundHeld {
        ground: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        from: Option<Id>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to: Option<Id>,
        /// The units that hold it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        by: Vec<Id>,
    },
    /// The referee's own bookkeeping, such as who has acted. Without `value`, the key is forgotten.
    Remembered {
        key: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        value: Option<Value>,
    },

    TurnBegan {
        turn: u32,
        /// The side whose turn it is, if sides take turns.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<Id>,
    },
    PhaseBegan {
        phase: Id,
        /// The side that now acts, if that changes.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<Id>,
    },
    /// Whose part of the turn it is. Without `side`, it is nobody's.
    ActiveSet {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        side: Option<Id>,
    },

    DeckAdded {
        deck: Id,
        cards: Arc<[Card]>,
    },
    /// Cards are laid face down. They have no identity until they are turned.
    CardsDealt {
        deck: Id,
        slots: Vec<Slot>,
    },
    SlotPlaced {
        deck: Id,
        slot: Slot,
    },
    /// The discards go back into the pile.
    Shuffled {
        deck: Id,
    },

    /// The referee waits for an answer.
    Asked(Box<Question>),
    Rolled(Box<Rolled>),
    /// What the last roll comes to, now that some of its dice have been thrown again.
    Rerolled(Box<Rerolled>),
    CardTurned(Box<CardTurned>),
    /// The player's decision.
    Chose(Box<Answered>),
    /// Something that only the table knows.
    Observed(Box<Answered>),
    /// The pending question is dropped. The facts so far stand.
    Abandoned {
        key: Id,
    },
    /// The player overruled a refusal.
    Forced {
        rule: Id,
        text: String,
    },

    /// The entry's input was corrected, but what followed from the mistaken one stands.
    Kept {
        played_as: String,
    },

    /// A unit does something on purpose, such as `fire`. Its effects follow as other events.
    Acted(Box<Beat>),
    /// A moment for the story, named by the game. It changes nothing.
    Happened(Box<Beat>),
    /// A decision, in the player's words.
    Decided {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        actor: Option<Id>,
        text: String,
    },
    Noted {
        text: String,
        /// An earlier moment that it belongs to.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        about: Option<Anchor>,
        /// A memo, which is never published.
        #[serde(default, skip_serializing_if = "is_false")]
        private: bool,
    },
    /// A picture in the folder beside the journal. A later event for the same file replaces it.
    PhotoAdded {
        file: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        caption: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        about: Option<Anchor>,
        /// What is drawn on its copies. The file itself is never changed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        marks: Vec<Mark>,
    },
    /// A photo leaves the story. Its file stays.
    PhotoRemoved {
        file: String,
    },
    /// The player's change to the episode of the report that holds `about`.
    ReportEdited {
        edit: Edit,
        about: Anchor,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        text: String,
        /// That episode as it then was. Older journals lack it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        extent: Option<Extent>,
    },

    Ended(Outcome),
    /// Play goes on after a result.
    Resumed {
        cause: Id,
    },
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Outcome {
    /// Null for a draw.
    pub winner: Option<Id>,
    /// The other sides that share the win.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allies: Vec<Id>,
    pub text: String,
}

impl Outcome {
    /// None in a draw.
    pub fn winners(&self) -> impl Iterator<Item = &Id> + Clone {
        self.winner.iter().chain(&self.allies)
    }

    pub fn is_won_by(&self, side: &str) -> bool {
        self.winners().any(|winner| winner == side)
    }
}

impl Event {
    /// Declares what the rules say that their stats and tags mean.
    pub fn meanings_of(rules: &Rules) -> impl Iterator<Item = Self> {
        rules.stats.iter().flat_map(|(name, words)| {
            let meanings = words.split_whitespace().filter_map(Meaning::named);
            meanings.map(|meaning| Self::MeaningSet { name: name.clone(), meaning })
        })
    }

    pub fn question(&self) -> Option<&Question> {
        if let Self::Asked(question) = self { Some(question) } else { None }
    }

    pub fn turn_begun(&self) -> Option<u32> {
        if let Self::TurnBegan { turn, .. } = self { Some(*turn) } else { None }
    }

    /// The file that it needs from the folder of photos.
    pub fn photo_file(&self) -> Option<&str> {
        match self {
            Self::PhotoAdded { file, .. } => Some(file),
            Self::MapPhotoSet { photo } => Some(&photo.as_ref()?.file),
            _ => None,
        }
    }

    /// The entries that the player's writing points to, for a correction to move.
    pub fn pointers_mut(&mut self) -> Vec<&mut EntryId> {
        let (about, extent) = match self {
            Self::Noted { about, .. } | Self::PhotoAdded { about, .. } => (about.as_mut(), None),
            Self::ReportEdited { about, extent, .. } => (Some(about), extent.as_mut()),
            _ => (None, None),
        };
        let about = about.and_then(|about| if let Anchor::Entry(id) = about { Some(id) } else { None });
        extent.into_iter().flat_map(|Extent { after, first, last }| [after, first, last]).chain(about).collect()
    }

    pub fn is_of_profile(&self) -> bool {
        matches!(self, Self::StatChanged { cause, .. } if cause == PROFILE)
    }

    /// Whether this is the player writing about the game, and no part of the game itself.
    pub fn is_commentary(&self) -> bool {
        matches!(
            self,
            Self::Noted { .. } | Self::PhotoAdded { .. } | Self::PhotoRemoved { .. } | Self::ReportEdited { .. }
        )
    }
}

pub(crate) fn is_false(flag: &bool) -> bool {
    !flag
}
