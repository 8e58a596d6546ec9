//! Parts a list of forces into its units, and gives each what was said of several.

use super::jotted::with_lettered_stat;
use super::roster::is_strength;

pub(super) fn items_of(list: &str) -> Vec<String> {
    // A sum that follows the list is no part of the last name.
    let list = [". Total", ". That"].iter().find_map(|sum| list.split_once(sum)).map_or(list, |(units, _)| units);
    if let Some(items) = between_semicolons(list) {
        return items;
    }
    let mut items: Vec<String> = Vec::new();
    for item in &with_brackets(parts(list).into_iter().flat_map(pair_in).collect()) {
        // "destroyers Hale, Dale and Brandt (4 hull each)".
        let shared = item.find(" (").map(|bracket| &item[bracket..]).filter(|figure| figure.ends_with(" each)"));
        let bare = items.iter().rev().take_while(|earlier| !earlier.contains(|c: char| c == '(' || c.is_ascii_digit()));
        let several =
            bare.enumerate().find_map(|(back, earlier)| Some((items.len() - 1 - back, kind_of_several(earlier)?)));
        let Some((first, kind)) = several.filter(|_| item.starts_with(char::is_uppercase)) else {
            // "Hale and Brandt (4 hull each)".
            if let Some((last, shared)) = items
                .last_mut()
                .zip(shared)
                .filter(|(last, _)| !last.contains('(') && list.contains(&format!("{last} and ")))
            {
                last.push_str(shared);
            }
            items.push(item.to_owned());
            continue;
        };
        items.push(format!("{kind} {item}"));
        let last = items.len() - 1;
        let run = (0..=first)
            .rev()
            .take_while(|place| !items[*place].contains('(') && kind_of_several(&items[*place]) == Some(kind.clone()))
            .count();
        items[first + 1 - run..last].iter_mut().for_each(|earlier| earlier.push_str(shared.unwrap_or_default()));
    }
    items
}

/// "14th Ohio, 400 men; 9th Indiana, 350 (green); Battery B, 6 guns", where each comma brings a strength.
fn between_semicolons(list: &str) -> Option<Vec<String>> {
    let mut counted = None;
    let bracketed = list.trim().trim_end_matches('.').split(';').map(|item| {
        let (name, figure) =
            item.split_once(", ").filter(|(name, figure)| !name.contains('(') && !figure.contains(','))?;
        let (figure, aside) = figure.split_once(" (").map_or((figure, ""), |(figure, aside)| (figure, aside));
        let (number, word) = figure.split_once(' ').map_or((figure, counted), |(number, word)| (number, Some(word)));
        number.parse::<u32>().ok()?;
        counted = word.filter(|word| is_strength(word) || *word == "guns");
        let rest = if aside.is_empty() { ")".to_owned() } else { format!(", {aside}") };
        Some(format!("{} ({number} {}{rest}", name.trim(), counted?))
    });
    bracketed.collect::<Option<Vec<_>>>().filter(|items| items.len() > 1)
}

/// "Talon and Shrike (10 hull each)" are two.
fn pair_in(item: &str) -> Vec<&str> {
    // "5 Nobz in a Trukk".
    let carried = [" in a ", " in an "].iter().find_map(|link| item.split_once(link));
    if let Some((riders, carrier)) =
        carried.filter(|(riders, carrier)| !riders.contains('(') && carrier.starts_with(char::is_uppercase))
    {
        return vec![riders, carrier];
    }
    let item = item.split_once(" called ").filter(|(kind, _)| !kind.contains('(')).map_or(item, |(_, name)| name);
    let is_pair = |(first, _): &(&str, &str)| {
        !first.contains('(') && (item.ends_with(" each)") || kind_of_several(item).is_some())
    };
    item.split_once(" and ").filter(is_pair).map_or(vec![item], |(first, second)| vec![first, second])
}

/// Puts in brackets the strength that ends an item: "A Company 16 men", or "Chest 40" among others like it.
fn with_brackets(items: Vec<&str>) -> Vec<String> {
    fn figure(item: &str) -> Option<(&str, usize, bool)> {
        let (start, last) = item.rsplit_once(' ').filter(|_| !item.contains(['(', ',']))?;
        let (name, number) = if is_strength(last) { start.rsplit_once(' ')? } else { (start, last) };
        let is_machine = name.to_lowercase().split(' ').any(super::item::is_machine);
        Some((name, number.parse().ok().filter(|_| is_strength(last) || !is_machine)?, is_strength(last)))
    }
    let figures: Vec<_> = items.iter().filter_map(|item| figure(item)).collect();
    let is_series = figures.windows(2).any(|pair| pair[0].0 == pair[1].0);
    let are_strengths = figures.len() > 1 && !is_series && figures.iter().any(|(_, number, _)| *number > items.len());
    let bracketed = |item: &str| match figure(item) {
        Some((name, _, is_named)) if is_named || are_strengths => format!("{name} ({})", item[name.len()..].trim()),
        _ if let Some(plainer) = with_lettered_stat(item) => plainer,
        _ => match item.rsplit_once(" of ").filter(|(_, count)| count.parse::<u8>().is_ok()) {
            Some((name, count)) => format!("{name} ({count})"),
            None => item.to_owned(),
        },
    };
    items.iter().map(|item| bracketed(item)).collect()
}

/// The "destroyers" of "destroyers Hale".
fn kind_of_several(item: &str) -> Option<String> {
    let (kind, _) = super::description::split_kind(item)?;
    kind.ends_with('s').then(|| kind.to_owned())
}

/// Parts a list at its commas, but for those in brackets and those before a unit's figure: "Hussars, 4 bases".
fn parts(list: &str) -> Vec<&str> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in list.char_indices().chain([(list.len(), ',')]) {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let mut next =
            list.get(at + 1..).unwrap_or_default().split([',', ';']).next().unwrap_or_default().split_whitespace();
        let is_figure = next.next().is_some_and(|word| word.parse::<u32>().is_ok())
            && next.next().is_some_and(is_strength)
            && next.next().is_none();
        if matches!(c, ',' | ';') && (depth <= 0 && !is_figure || at == list.len()) {
            let item = list[start..at].trim().trim_end_matches('.');
            items.extend(item.strip_prefix("and ").unwrap_or(item).split(" and a ").filter(|item| !item.is_empty()));
            start = at + 1;
        }
    }
    let is_pair = |(first, second): &(&str, &str)| {
        let is_listed = items.len() > 1 || first.ends_with(')') || first.contains(" the ");
        let is_name =
            second.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit()) || second.starts_with("the ");
        is_listed && is_name && first.matches('(').count() == first.matches(')').count()
    };
    if let Some((first, second)) = items.last().and_then(|last| last.rsplit_once(" and ")).filter(is_pair) {
        items.splice(items.len() - 1.., [first, second]);
    }
    items
}
