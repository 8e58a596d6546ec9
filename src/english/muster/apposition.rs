//! Names that follow what they are: "the cruisers Ajax and Achilles", "two frigates, the Lively and the Amazon".

use super::description::split_kind;
use super::item::{Item, is_plural, is_troops};
use crate::english::choices::Choices;
use crate::english::syntax::Words;
use crate::state::UnitKind;

/// The items, with each kind made the description of the names that it goes with.
pub(super) fn with_kinds(mut items: Vec<Item>, words: &Words, choices: &mut Choices) -> Vec<Item> {
    let mut place = 0;
    while place < items.len() {
        let (item, later) = items[place..].split_first_mut().expect("the place is in the list");
        let names = later.iter().take_while(|next| is_bare_name(next, words)).count();
        if let Some(start) = own_name(item, words) {
            let kind = item.name.start..start;
            let sharing = if is_plural(words.word(start - 1)) { names } else { 0 };
            later[..sharing].iter_mut().for_each(|next| next.description = Some(kind.clone()));
            (item.name.start, item.description) = (start, Some(kind));
        } else if let Some(count) = named_next(item, &later[..names], words, choices) {
            for named in &mut later[..count] {
                named.description = Some(item.name.clone());
                if named.figures.is_empty() {
                    named.figures.clone_from(&item.figures);
                }
            }
            items.remove(place);
        }
        place += 1;
    }
    items
}

fn is_bare_name(item: &Item, words: &Words) -> bool {
    let is_called = ["called", "named"].contains(&words.word(item.name.start.wrapping_sub(1)));
    let is_plain = words.tokens[item.name.start].capital && !item.name.clone().any(|at| is_troops(words, at));
    item.count.is_none() && !item.is_indefinite && item.description.is_none() && (is_called || is_plain)
}

/// Where the "Fairmont" of "heavy cruiser Fairmont" begins.
fn own_name(item: &Item, words: &Words) -> Option<usize> {
    split_kind(words.typed(item.name.clone())).filter(|_| item.count.is_none() && !item.is_indefinite)?;
    item.name.clone().skip(1).find(|at| words.tokens[*at].capital)
}

/// How many of the names after an item are its own, if they are.
fn named_next(item: &Item, names: &[Item], words: &Words, choices: &mut Choices) -> Option<usize> {
    let count = usize::try_from(item.count.or(item.is_indefinite.then_some(1))?).ok()?;
    let first = names.first().filter(|_| (1..=names.len()).contains(&count) && !item.counts_members)?;
    let link = (0..first.name.start).rfind(|at| words.word(*at) != "the")?;
    if ["called", "named"].contains(&words.word(link)) {
        return Some(count);
    }
    let is_beside = link + 1 == item.name.end || [",", "(", ":", "—"].contains(&words.word(link));
    let are_ships = UnitKind::of_word(words.word(item.name.end - 1)) == Some(UnitKind::Ship);
    let question =
        || format!("Does \"{}\" name the {}?", words.typed(first.name.clone()), words.typed(item.name.clone()));
    (is_beside && !words.is_proper(item.name.start) && (are_ships || choices.either(question))).then_some(count)
}
