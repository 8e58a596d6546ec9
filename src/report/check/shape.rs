//! What kind of value an expression gives, as far as reading it can tell.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    One(Kind),
    List(Kind),
    /// A table with a value for each name of a moment.
    ByMoment(Kind),
    /// A table whose names are the player's or the game's own.
    ByName(Kind),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Nothing is known of it, so nothing done with it is a mistake.
    Any,
    /// Text, a number or a flag.
    Plain,
    Record(&'static Record),
}

pub(super) struct Record {
    /// As in "a unit".
    pub called: &'static str,
    /// Names, parted by spaces, and the shape that they all have.
    pub fields: &'static [(&'static str, Shape)],
    /// Whether the facts of a moment are fields too.
    pub has_facts: bool,
}

pub(super) const ANY: Shape = Shape::One(Kind::Any);
pub(super) const PLAIN: Shape = Shape::One(Kind::Plain);

pub(super) const fn one(record: &'static Record) -> Shape {
    Shape::One(Kind::Record(record))
}

pub(super) const fn many(record: &'static Record) -> Shape {
    Shape::List(Kind::Record(record))
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.called == other.called
    }
}

impl Record {
    pub fn each<'a>(&self) -> impl Iterator<Item = (&'a str, Shape)> + Clone + use<'a> {
        named(self.fields)
    }
}

pub(super) fn named<'a>(fields: &'a [(&'a str, Shape)]) -> impl Iterator<Item = (&'a str, Shape)> + Clone {
    fields.iter().flat_map(|(names, shape)| names.split_whitespace().map(|name| (name, *shape)))
}

impl Shape {
    /// Of a value that may be either.
    pub fn or(self, other: Self) -> Self {
        if self == other { self } else { ANY }
    }

    /// Of what a loop over it gives.
    pub fn item(self) -> Self {
        if let Self::List(kind) = self { Self::One(kind) } else { ANY }
    }

    pub fn list(self) -> Self {
        Self::List(if let Self::One(kind) = self { kind } else { Kind::Any })
    }
}
