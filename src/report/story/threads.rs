//! Reorders a turn so that each fight is told to its end. Passages with no unit in common can go in either order.

use super::Plot;
use crate::collections::HashMap;
use crate::text::Id;

/// A passage no heavier than this, with no sequel, is a scratch.
const SCRATCH: u64 = 4;

/// Sorts passages, given as their moments, into threads that share no unit. Idle moves, misses and scratches
/// make the first, so that a turn builds up. With `keep_last`, the last passage's thread stays last.
pub(super) fn threads(passages: Vec<Vec<usize>>, plot: &Plot, keep_last: bool) -> Vec<Vec<usize>> {
    let last = passages.last().and_then(|passage| passage.last().copied()).filter(|_| keep_last);
    let moments = &plot.chronicle().moments;
    let is_miss = |index: &usize| plot.weights[*index] == 0 && moments[*index].kind == "fire" && Some(*index) != last;
    let (misses, passages): (Vec<_>, Vec<_>) = passages.into_iter().partition(|passage| passage.iter().all(is_miss));
    let mut leaders: Vec<usize> = (0..passages.len()).collect();
    let mut latest: HashMap<&Id, usize> = HashMap::default();
    let mut is_prelude = vec![false; passages.len()];
    for (place, passage) in passages.iter().enumerate() {
        let roles = passage.iter().flat_map(|index| moments[*index].roles());
        let units: Vec<&Id> = roles.filter(|role| role.unit.is_some()).map(|role| &role.id).collect();
        let is_idle = passage.iter().all(|index| plot.weights[*index] == 0 && moments[*index].target.is_none());
        is_prelude[place] = match units[..] {
            [] => latest.is_empty(),
            _ => is_idle && units.iter().all(|unit| !latest.contains_key(unit)),
        };
        for unit in units.into_iter().filter(|_| !is_prelude[place]) {
            if let Some(earlier) = latest.insert(unit, place) {
                let (a, b) = (leader(&mut leaders, earlier), leader(&mut leaders, place));
                leaders[a.max(b)] = a.min(b);
            }
        }
    }
    let (mut prelude, mut threads) = (Vec::new(), vec![Vec::new(); passages.len()]);
    for (place, passage) in passages.into_iter().enumerate() {
        if is_prelude[place] { &mut prelude } else { &mut threads[leader(&mut leaders, place)] }.extend(passage);
    }
    let has_first_blood = threads.iter().flatten().any(|index| moments[*index].is_first_blood);
    let is_scratch = |thread: &mut Vec<usize>| matches!(thread[..], [only] if plot.weights[only] <= SCRATCH && moments[only].kind == "fire" && Some(only) != last);
    prelude.extend(misses.concat());
    prelude.extend(threads.extract_if(.., |thread| !has_first_blood && is_scratch(thread)).flatten());
    threads.sort_by_key(|thread| last.is_some_and(|last| thread.contains(&last)));
    threads.insert(0, prelude);
    threads.retain(|thread| !thread.is_empty());
    threads
}

/// The first passage of the thread that this one is in.
fn leader(leaders: &mut [usize], mut place: usize) -> usize {
    while leaders[place] != place {
        leaders[place] = leaders[leaders[place]];
        place = leaders[place];
    }
    place
}
