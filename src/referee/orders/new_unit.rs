//! The `unit` command: its name, side, stats and tags, and how many there are of it.

use super::effects::{Effect, count_wounds_upward};
use super::forces::{name_from, side_named_or_new, taken};
use super::{Done, new_id, next_word};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::unit_names::{is_called, with_rest_of_name};
use crate::referee::values::whole_number;
use crate::referee::words::{as_word, in_quotes};
use crate::referee::{Table, Words, common_verbs};
use crate::rules::{LARGEST, Unit};
use crate::state::State;
use crate::text::{Id, excerpt, list, lowered, with_plain_minus};

const MOST_COPIES: i64 = 100;
/// Words that are a side even before it is declared.
const USUAL_SIDES: &str = "blue red green allies allied axis british brits german germans american americans soviet \
    soviets russian russians french italian italians japanese polish prussian prussians austrian austrians spanish \
    roman romans union confederate confederates rebels empire attacker attackers defender defenders enemy";
/// Words that end a name, and are no name by themselves.
const FORMATIONS: &str = "section squad team platoon company troop battery battalion regiment brigade squadron";

/// A word that is no stat or tag.
struct Loose {
    text: String,
    is_quoted: bool,
}

pub(super) fn unit(table: &mut Table, mut words: Words) -> Done {
    let typed_id = next_word(&mut words, "the unit's short name")?;
    let mut unit = Unit { id: new_id("unit", &typed_id)?, ..Unit::default() };
    let (mut loose, mut stated, mut copies) = (Vec::new(), String::new(), None);
    while let (is_quoted, Some(word)) = (words.next_is_quoted(), words.next()) {
        if is_quoted {
            loose.push(Loose { text: word, is_quoted });
        } else if let Some(tag) = word.strip_prefix('+') {
            let tag = Effect::tag(tag, true, &unit, table.state())?;
            let tag = tag.unmarked_if_plain(&[&unit], std::iter::empty(), table.state());
            stated = format!("{stated} {tag}");
            unit.tags.extend(tag.name().cloned());
        } else if let Some((key, value)) = setting(&word, &mut words, table) {
            stated += &describe(table, &mut unit, &key, &value)?;
        } else if let Some(count) = count_in(&word).filter(|_| copies.is_none()) {
            copies = Some(whole_number(count, 1, MOST_COPIES)?);
        } else {
            loose.push(Loose { text: word, is_quoted });
        }
    }
    if unit.side.is_none()
        && let Some(side) = take_side(&mut loose, table.state())?
    {
        stated.insert_str(0, &describe(table, &mut unit, "side", &side)?);
    }
    unit.name = name(&typed_id, &loose)?.into();

    let count = copies.map(|copies| format!(" x{copies}")).unwrap_or_default();
    table.restate(format_args!("unit {} {}{count}{stated}", unit.id, in_quotes(&unit.name)));
    let units = match copies {
        Some(copies) => numbered(&unit, copies as usize, table.state())?,
        None if is_taken(&unit.id, table.state()) => return Err(taken("unit", &unit.id).into()),
        None => vec![unit],
    };
    let (ids, names) = (units.iter().map(|unit| &unit.id), units.iter().map(|unit| &unit.name));
    let (noun, comma) = (if units.len() == 1 { "Unit" } else { "Units" }, if stated.is_empty() { "" } else { "," });
    table.say(format_args!("{noun} {}: {}{comma}{stated}.", list(ids, "and"), list(names, "and")));
    for mut unit in units {
        table.state().rules.equip(&mut unit);
        unit.fill_wounds();
        table.emit(Event::UnitAdded(Box::new(unit)));
    }
    Ok(())
}

fn is_taken(id: &str, state: &State) -> bool {
    state.unit(id).is_some() || common_verbs().any(|verb| verb == id)
}

/// The stat and value of `men=8`, `8 men` or `men 8`, if `word` begins one.
fn setting(word: &str, words: &mut Words, table: &Table) -> Option<(String, String)> {
    if let Some((key, value)) = word.split_once('=') {
        let is_side = key.eq_ignore_ascii_case("side");
        return Some((key.to_owned(), if is_side { with_rest_of_name(value, words, table) } else { value.to_owned() }));
    }
    let next = words.peek().filter(|_| !words.next_is_quoted())?;
    let is_strength = |stat: &str| table.state().strength_stats().any(|own| own == stat);
    let (stat, number) = if is_strength(word) { (word, next.as_str()) } else { (next.as_str(), word) };
    let setting = (is_strength(stat) && number.parse::<u32>().is_ok()).then(|| (stat.to_owned(), number.to_owned()))?;
    words.next();
    Some(setting)
}

/// The number in `x5` or `5x`.
fn count_in(word: &str) -> Option<&str> {
    let count = word.strip_prefix(['x', '×']).or_else(|| word.strip_suffix(['x', '×']))?;
    count.parse::<u64>().is_ok().then_some(count)
}

/// Gives a new unit one `key=value`, and returns it in full, after a space.
fn describe(table: &mut Table, unit: &mut Unit, key: &str, value: &str) -> Result<String> {
    let key = new_id("stat", key)?;
    let number = if table.is_stored { value.to_owned() } else { with_plain_minus(value) };
    let value = match key.as_str() {
        _ if value.is_empty() => return Err(Error::input(format_args!("{key}= has no value"))),
        "side" => unit.side.insert(side_named_or_new(table, value)?).to_string(),
        "place" => unit.place.insert(super::ground::place_named(value, table.state())?).to_string(),
        _ if number.parse::<i128>().is_ok() => {
            let number = whole_number(&number, -LARGEST, LARGEST)?;
            if number == 0 {
                count_wounds_upward(table, &key);
            }
            unit.stats.set(&key, number);
            number.to_string()
        }
        _ => {
            unit.traits.set(&key, value.into());
            value.to_owned()
        }
    };
    Ok(format!(" {key}={}", as_word(&value)))
}

fn joined(words: &[Loose]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|own| own.eq_ignore_ascii_case(word))
}

/// Takes a side's name from the end of the loose words, unless it is in quotes.
fn take_side(loose: &mut Vec<Loose>, state: &State) -> Result<Option<String>> {
    const LONGEST_NAME: usize = 8;
    let first_bare = loose.iter().rposition(|word| word.is_quoted).map_or(0, |quoted| quoted + 1);
    let side_from = |from: usize| {
        let text = joined(&loose[from..]);
        let forms = [lowered(&text), lowered(&text) + "s"];
        let declared =
            state.sides.iter().find(|side| forms.iter().any(|form| side.id == form || is_called(side, form)));
        let is_usual = is_among(&text, USUAL_SIDES) && (from == first_bare || text == forms[0]);
        Some((from, declared.map(|side| side.id.to_string()).or(is_usual.then_some(text))?))
    };
    let Some((from, side)) =
        (first_bare.max(loose.len().saturating_sub(LONGEST_NAME))..loose.len()).find_map(side_from)
    else {
        return Ok(None);
    };
    if from > first_bare && loose[from].text.starts_with(char::is_uppercase) {
        let (name, last) = (joined(loose), joined(&loose[from..]));
        return Err(Error::input(format_args!("is `{}` the unit's side, or part of its name?", excerpt(&last)))
            .with_hint(format_args!(
                "type side={side} for the side, and put a name in quotes: \"{}\"",
                excerpt(&name)
            )));
    }
    loose.truncate(from);
    Ok(Some(side))
}

fn name(typed_id: &str, loose: &[Loose]) -> Result<String> {
    let is_capitalised = typed_id.starts_with(char::is_uppercase) && typed_id.contains(char::is_lowercase);
    let is_number = |word: &Loose| word.text.trim_end_matches(['+', '"']).parse::<i64>().is_ok();
    let after_quotes = loose.iter().skip_while(|word| !word.is_quoted).filter(|word| !word.is_quoted);
    let stray = match loose {
        [] => return Ok(name_from(typed_id)),
        // `unit Baker Section` is not a unit called "Section".
        [last] if is_capitalised && !last.is_quoted => {
            let is_rest =
                last.text.starts_with(char::is_lowercase) || is_number(last) || is_among(&last.text, FORMATIONS);
            return Ok(if is_rest { format!("{typed_id} {}", last.text) } else { last.text.clone() });
        }
        [only] if !only.is_quoted && is_number(only) => Some(only),
        _ => (after_quotes.into_iter().find(|word| !word.text.starts_with(char::is_uppercase)))
            .or_else(|| loose.iter().find(|word| !word.is_quoted && is_number(word) && word.text.ends_with('+'))),
    };
    match stray {
        Some(word) => Err(Error::input(format_args!("is `{}` a stat, or part of the name?", excerpt(&word.text)))
            .with_hint("write a stat as in men=8 or armour=9+, and put the whole name in quotes")),
        None => Ok(Some(joined(loose)).filter(|name| !name.is_empty()).unwrap_or_else(|| name_from(typed_id))),
    }
}

/// So many like `unit`, each with the lowest number that is free.
fn numbered(unit: &Unit, copies: usize, state: &State) -> Result<Vec<Unit>> {
    let joint = if unit.id.ends_with(|c: char| c.is_ascii_digit()) { "-" } else { "" };
    let free =
        (1..).map(|number| (number, format!("{}{joint}{number}", unit.id))).filter(|(_, id)| !is_taken(id, state));
    let copy = |(number, id): (u32, String)| {
        let name = Id::from(format!("{} {number}", unit.name));
        Ok(Unit { id: new_id("unit", &id)?, name, ..unit.clone() })
    };
    free.take(copies).map(copy).collect()
}
