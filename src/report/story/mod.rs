//! From moments to a story: what is worth telling, how it divides, and in which words.

mod chapters;
mod draft;
mod narrator;
mod plot;
mod threads;
mod voice;

pub(super) use chapters::Chapter;
pub(super) use draft::Draft;
pub(super) use narrator::Narrator;
pub(super) use plot::Plot;
pub(super) use voice::Voice;
#[cfg(test)]
pub(super) use voice::opening;
