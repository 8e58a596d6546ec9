//! A roll that belongs to no game.

use crate::dice::{Dice, Faces, Stream};
use crate::error::Result;
use crate::host::Host;

/// The faces and their total. The same seed gives the same roll.
pub(crate) fn roll_dice(host: &dyn Host, dice: &Dice, seed: Option<String>) -> Result<(Faces, i64)> {
    let mut stream = Stream::keyed(&[&seed.unwrap_or_else(|| host.fresh_seed())]);
    let mut faces = Faces::new();
    let total = dice.finish(&mut faces, |die| stream.roll(die))?;
    Ok((faces, total))
}
