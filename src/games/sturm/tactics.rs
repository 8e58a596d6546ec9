//! Where a way of fighting differs from the plain policy's.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tactics {
    /// The defenders turn their markers over and make for the objective at once.
    pub gathers: bool,
    /// Nobody attacks until they are within a move of the objective, and the furthest markers are turned first.
    pub runs_in: bool,
    /// Fire goes to enemies that are exhausted or already hit.
    pub presses_the_hurt: bool,
    /// The best armoured units fight first, and vehicles move first.
    pub armour_leads: bool,
    /// Only enemies near the objective are attacked, and they are assaulted whenever they can be.
    pub storms: bool,
}
