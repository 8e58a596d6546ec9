//! Reorders a turn so that each fight is told to its end. Passages with no unit in common can go in either order.

use std::collections::HashMap;

use super::Plot;
use crate::text::Id;

/// Sorts passages, given as their moments, into threads that share no unit. Idle moves go before the first
/// thread, and shots that came to nothing make a last one.
pub(super) fn threads(passages: Vec<Vec<usize>>, plot: &Plot) -> Vec<Vec<usize>> {
    let moments = &plot.chronicle().moments;
    let is_miss = |index: &usize| plot.weights[*index] == 0 && moments[*index].kind == "fire";
    let (misses, passages): (Vec<_>, Vec<_>) = passages.into_iter().partition(|passage| passage.iter().all(is_miss));
    let mut leaders: Vec<usize> = (0..passages.len()).collect();
    let mut latest: HashMap<&Id, usize> = HashMap::new();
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
    let first = is_prelude.iter().position(|is_prelude| !is_prelude).unwrap_or_default();
    let mut order: Vec<(usize, Vec<usize>)> = passages.into_iter().enumerate().collect();
    order.sort_by_key(|(place, _)| !is_prelude[*place]);
    let mut threads = vec![Vec::new(); order.len()];
    for (place, passage) in order {
        threads[if is_prelude[place] { first } else { leader(&mut leaders, place) }].extend(passage);
    }
    threads.push(misses.concat());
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
