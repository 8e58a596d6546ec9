//! House rules: edits to a built-in game's rules, held against the original.
//!
//! A game's procedures loop over its numbers and add them up, so each must keep its kind, and stay within reach
//! of what the procedures were written for.

use serde_json::{Map, Value as Json};

use crate::dice::Dice;
use crate::rules::{Fault, Pairs, Rules, SCENARIO};
use crate::text;

/// Any number may be this large, or else ten times the original.
const LARGEST: i64 = 1000;

/// Takes from the original whatever the house rules leave out, so that a file need hold only its changes.
pub(super) fn fill_in(rules: &mut Rules, original: &Rules) {
    fn pairs<V: Clone>(own: &mut Pairs<V>, original: &Pairs<V>) {
        *own = original.iter().chain(own.iter()).map(|(name, value)| (name.clone(), value.clone())).collect();
    }
    fn numbers(own: &mut Map<String, Json>, original: &Map<String, Json>) {
        for (name, value) in original {
            if let (Json::Object(own), Json::Object(original)) =
                (own.entry(name).or_insert_with(|| value.clone()), value)
            {
                numbers(own, original);
            }
        }
    }
    for (name, setting) in original.options.iter() {
        if let Some(own) = rules.options.get_mut(name).filter(|own| own.choices.is_empty() && own.range.is_none()) {
            *own = crate::rules::Setting { value: own.value.clone(), ..setting.clone() };
        }
    }
    pairs(&mut rules.options, &original.options);
    pairs(&mut rules.charts, &original.charts);
    pairs(&mut rules.decks, &original.decks);
    pairs(&mut rules.scenarios, &original.scenarios);
    numbers(&mut rules.numbers, &original.numbers);
    if let Some(setting) = rules.options.get_mut(SCENARIO) {
        let added = rules.scenarios.iter().filter(|(name, _)| original.scenarios.get(name).is_none());
        let unlisted: Vec<_> =
            added.map(|(name, _)| name.clone()).filter(|name| !setting.choices.contains(name)).collect();
        setting.choices.extend(unlisted);
    }
    if rules.name.is_empty() {
        (rules.name, rules.about) = (original.name.clone(), original.about.clone());
        (rules.source, rules.published) = (original.source.clone(), original.published.clone());
        rules.rulings.splice(..0, original.rulings.clone());
        rules.house.splice(..0, original.house.clone());
    }
}

pub(super) fn faults(rules: &Rules, original: &Rules) -> Vec<Fault> {
    let mut faults = Vec::new();
    if !rules.script.is_empty() || !rules.commands.is_empty() || rules.turn.is_some() {
        let text = format_args!("`{}` is built in; a game with its own turn or commands needs its own id", rules.game);
        faults.push(Fault::new("game", text));
    }
    for (name, setting) in rules.options.iter().filter(|(name, _)| *name != SCENARIO) {
        match original.options.get(name) {
            Some(allowed) => faults.extend(allowed.fault(name, &setting.value)),
            None => faults.push(unknown("options", name, original.options.names())),
        }
    }
    compare("numbers", &rules.numbers.clone().into(), &original.numbers.clone().into(), &mut faults);
    for (name, chart) in rules.charts.iter() {
        let Some(model) = original.charts.get(name) else { continue };
        let path = format!("charts.{name}");
        match (&chart.dice, &model.dice) {
            (Some(dice), Some(_)) => faults.extend(wild_dice(&format!("{path}.dice"), dice)),
            (None, Some(dice)) => {
                faults.push(Fault::new(&path, format_args!("`{name}` needs dice, such as \"{dice}\"")))
            }
            _ => {}
        }
        let mut reach = Reach::default();
        model.rows.iter().flat_map(|row| &row.cells).for_each(|cell| reach.widen(&cell.to_json()));
        for (at, row) in chart.rows.iter().enumerate() {
            for (column, cell) in row.cells.iter().enumerate() {
                // Any result in a chart may be made a penalty, if one already is.
                reach.check(&format!("{path}.rows.{at}.cells.{column}"), &cell.to_json(), &mut faults);
            }
        }
    }
    for (name, cards) in rules.decks.iter() {
        let Some(model) = original.decks.get(name) else { continue };
        let mut reach = Reach::default();
        model.iter().flat_map(|card| card.facts.values()).for_each(|fact| reach.widen(&fact.to_json()));
        for (at, card) in cards.iter().enumerate() {
            for (fact, value) in card.facts.iter() {
                reach.check(&format!("decks.{name}.{at}.facts.{fact}"), &value.to_json(), &mut faults);
            }
        }
    }
    faults
}

/// The numbers that may stand where the original has some.
struct Reach {
    largest: i64,
    may_be_negative: bool,
}

impl Default for Reach {
    fn default() -> Self {
        Self { largest: LARGEST, may_be_negative: false }
    }
}

impl Reach {
    fn widen(&mut self, original: &Json) {
        if let Some(number) = original.as_i64() {
            self.largest = self.largest.max(number.saturating_abs().saturating_mul(10));
            self.may_be_negative |= number < 0;
        }
        children(original).for_each(|(_, child)| self.widen(child));
    }

    fn check(&self, path: &str, value: &Json, faults: &mut Vec<Fault>) {
        let (low, high) = (if self.may_be_negative { -self.largest } else { 0 }, self.largest);
        if value.is_number() && !value.as_i64().is_some_and(|number| (low..=high).contains(&number)) {
            faults.push(Fault::new(
                path,
                format_args!("`{path}` must be a whole number from {low} to {high}, not {value}"),
            ));
        }
        if let Some(Ok(dice)) = value.as_str().filter(|text| text.contains(['d', 'D'])).map(str::parse::<Dice>) {
            faults.extend(wild_dice(path, &dice));
        }
        children(value).for_each(|(key, child)| self.check(&format!("{path}.{key}"), child, faults));
    }
}

fn children(value: &Json) -> impl Iterator<Item = (String, &Json)> {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(at, item)| (at.to_string(), item));
    items.chain(value.as_object().into_iter().flatten().map(|(name, field)| (name.clone(), field)))
}

fn compare(path: &str, value: &Json, original: &Json, faults: &mut Vec<Fault>) {
    match (value, original) {
        (Json::Object(fields), Json::Object(originals)) => {
            for (name, field) in fields {
                let slip = text::near_miss(name, originals.keys().map(String::as_str));
                match (originals.get(name), originals.values().next().filter(|_| slip.is_none())) {
                    (Some(original), _) => compare(&format!("{path}.{name}"), field, original, faults),
                    // It may be a table that players add to, such as one of troop types. If not, the game will say so.
                    (None, Some(_)) => Reach::around(original).check(&format!("{path}.{name}"), field, faults),
                    (None, None) => faults.push(unknown(path, name, originals.keys().map(String::as_str))),
                }
            }
        }
        (Json::String(text), Json::String(model)) if is_dice(model) => match text.parse() {
            Ok(dice) => faults.extend(wild_dice(path, &dice)),
            Err(error) => faults.push(Fault::new(path, crate::error::Error::message(&error))),
        },
        _ if std::mem::discriminant(value) != std::mem::discriminant(original) => {
            faults
                .push(Fault::new(path, format_args!("`{path}` must be of the same kind as the original, {original}")));
        }
        _ => Reach::around(original).check(path, value, faults),
    }
}

impl Reach {
    fn around(original: &Json) -> Self {
        let mut reach = Self::default();
        reach.widen(original);
        reach
    }
}

fn is_dice(text: &str) -> bool {
    text.parse::<Dice>().is_ok_and(|dice| !dice.handful().is_empty())
}

fn wild_dice(path: &str, dice: &Dice) -> Option<Fault> {
    let is_tame =
        dice.handful().len() <= 100 && dice.odds().is_ok_and(|odds| odds.totals().all(|total| total.abs() <= LARGEST));
    (!is_tame).then(|| {
        Fault::new(path, format_args!("{dice} is too much: use up to 100 dice, that come to {LARGEST} at most"))
    })
}

fn unknown<'a>(path: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
    let slip = text::near_miss(name, known).map(|known| format!("; did you mean `{known}`?")).unwrap_or_default();
    Fault::new(format_args!("{path}.{name}"), format_args!("the game has no `{name}` in its {path}{slip}"))
}
