//! Where a way of fighting differs from the plain policy's.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tactics {
    /// Hidden defenders give themselves away to fire at any range.
    pub opens_fire: bool,

    /// Hidden defenders draw back from the scouts.
    pub slips_away: bool,
    /// The scouts hold back while any defender is in sight, and shoot it out.
    pub stands_off: bool,
}
