//! Where a way of fighting differs from the plain policy's.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tactics {
    /// Whoever has been seen fires at any range.
    pub fires_far: bool,

    /// Hidden defenders draw back from the scouts.
    pub slips_away: bool,
    /// The scouts hold back while any defender is in sight, and shoot it out.
    pub stands_off: bool,
}
