//! What a word can be. The data files are keyed by these names.

use serde::Deserialize;

/// What a verb does. One that is listed under several kinds is told apart by the rest of its clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum VerbKind {
    Shoot,
    Fight,
    /// An attack that is known to have landed.
    Hit,
    /// Takes a number off its object, or with no number takes it out of play.
    Kill,
    Wound,
    /// Its subject leaves play.
    Perish,
    /// Its subject runs, which takes it out of play only if it leaves the table.
    Flee,
    /// Puts a condition on its object.
    Inflict,
    /// Puts a condition on its subject.
    Become,
    /// Does something to its object that the next words name: "sets it on fire".
    Affect,
    Deal,
    Take,
    Gain,
    Lose,
    Heal,
    /// Takes off the condition or counters that it names.
    Clear,
    /// Takes off a family of conditions, which is its result.
    Recover,
    /// Says what a strength or stat now is.
    Reach,
    Be,
    Have,
    /// Takes or keeps ground.
    Hold,
    Yield,
    Score,
    Lead,
    Trail,
    Win,
    Draw,
    Concede,
    Pass,
    Fail,
    Miss,
    Save,
    Roll,
    Spend,
    Arrive,
    Summon,
    Begin,
    Finish,
    Move,
    Act,
    /// Planning, hoping and talking, which change nothing on the table.
    Think,
}

impl VerbKind {
    pub fn is_attack(self) -> bool {
        matches!(self, Self::Shoot | Self::Fight | Self::Hit)
    }

    pub fn is_harm(self) -> bool {
        matches!(self, Self::Kill | Self::Wound | Self::Perish)
    }

    /// Whether its participle says what was done to a unit, as "pinned" does, and not what it did.
    pub fn is_undergone(self) -> bool {
        matches!(self, Self::Kill | Self::Wound | Self::Inflict)
    }

    pub fn leaves_a_result(self) -> bool {
        self.is_harm() || matches!(self, Self::Flee | Self::Inflict | Self::Become)
    }
}

/// The lists of words in which forces are told. They mean nothing in play, so they are no classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ForceWords {
    /// Follows a side's name, or stands for it: "the German force", "my warband".
    Army,
    /// Sides that have no other names, and so are not among the nations.
    Peoples,
    Playing,
    Leading,
    Having,
    Being,
    /// Its object is the other side's list.
    Facing,
    Opposing,
    /// Says that a list adds to the one before.
    Adding,
    Padding,
    /// Stands between two units.
    Joining,
    /// Heads a part of the notes, and is no side.
    Headings,
    /// Ends a part of a title: "Probe scenario", "club night".
    Occasions,
    Months,
}

/// Every other kind of word. `words.toml` has examples of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Class {
    // The words that hold a sentence together.
    Definite,
    Indefinite,
    Its,
    My,
    No,
    All,
    Remnant,
    Another,
    More,
    Vague,
    They,
    He,
    It,
    Attacker,
    Defender,
    Player,
    Nothing,
    And,
    Then,
    But,
    Or,
    Who,
    Because,
    If,
    Not,
    Copula,
    Modal,
    FailsTo,
    TriesTo,
    ManagesTo,
    At,
    To,
    By,
    From,
    For,
    With,
    Of,
    Where,

    // Words that colour their clause.
    Particle,
    Adverb,
    Each,
    Total,
    Back,
    Themselves,
    EachOther,
    OffTable,
    Hedge,
    /// Begins a second thought.
    Sorry,
    /// Says that it is not about this game: "last week".
    Elsewhen,
    Filler,
    NoEffect,

    Adjective,
    New,
    Next,
    Full,
    Title,

    // Nouns that count harm.
    Hits,
    Saves,
    Dead,
    Member,
    Wounds,
    Damage,
    Health,
    Counter,

    // Other nouns.
    Points,
    VictoryPoints,
    Times,
    Distance,
    Dice,
    Resource,
    Marker,
    Test,
    Turn,
    Go,
    Phase,
    Initiative,
    Score,
    Game,
    Victory,
    Stalemate,
    Combat,
    Ground,
    Cause,
    Weapon,
    Part,
    Item,
    Troops,
    Group,
    Army,
    Reserve,
    Other,
    /// Heads a part of the notes that lists no forces: "Mission".
    Topic,
}

impl Class {
    pub fn is_grammar(self) -> bool {
        self <= Self::Where
    }

    pub fn is_cue(self) -> bool {
        (Self::Particle..=Self::NoEffect).contains(&self)
    }

    pub fn is_modifier(self) -> bool {
        (Self::Adjective..=Self::Title).contains(&self)
    }

    pub fn is_noun(self) -> bool {
        (Self::Hits..=Self::Other).contains(&self)
    }

    pub fn is_preposition(self) -> bool {
        (Self::At..=Self::Where).contains(&self)
    }

    pub fn is_pronoun(self) -> bool {
        matches!(self, Self::They | Self::He | Self::It | Self::Attacker | Self::Defender)
    }

    pub fn counts_harm(self) -> bool {
        (Self::Hits..=Self::Counter).contains(&self)
    }

    /// Whether a number before it belongs to it.
    pub fn is_measure(self) -> bool {
        (Self::Hits..=Self::Marker).contains(&self)
    }
}
