//! Parts a list of forces into its units, and gives each what was said of several.

use super::roster::is_strength;

pub(super) fn items_of(list: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for item in parts(list) {
        // "destroyers Hale, Dale and Brandt (4 hull each)".
        let shared = item.find(" (").map(|bracket| &item[bracket..]).filter(|figure| figure.ends_with(" each)"));
        let bare = items.iter().rev().take_while(|earlier| !earlier.contains(|c: char| c == '(' || c.is_ascii_digit()));
        let several =
            bare.enumerate().find_map(|(back, earlier)| Some((items.len() - 1 - back, kind_of_several(earlier)?)));
        let Some((first, kind)) = several.filter(|_| item.starts_with(char::is_uppercase)) else {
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
