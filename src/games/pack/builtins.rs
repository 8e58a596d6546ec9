//! Those of Rhai's functions that can make much out of little. Its own make the value first and measure it afterwards,
//! and cost one step however long they take; so these stand in for them.

use rhai::{Array, Dynamic, Engine, EvalAltResult, ImmutableString, Position};

use super::bulk::Bulk;
use super::context::{Scripted, charge, handle, mistake};

pub(super) const MOST_ITEMS: usize = 1000;
pub(super) const LONGEST_TEXT: usize = 16_000;

type Text = ImmutableString;

/// Registers each function that takes some text, which may be a string or a character.
macro_rules! taking {
    ($engine:ident, $piece:ty) => {
        $engine
            .register_fn("pad", |text: &mut Text, length: i64, padding: $piece| pad(text, length, &padding.to_string()))
            .register_fn("replace", |text: &mut Text, old: $piece, new: &str| replace(text, &old.to_string(), new))
            .register_fn("replace", |text: &mut Text, old: $piece, new: char| {
                replace(text, &old.to_string(), &new.to_string())
            })
            .register_fn("split", |text: &str, at: $piece| parts(text, text.split(at)))
            .register_fn("split", |text: &str, at: $piece, most: i64| parts(text, text.splitn(count(most).max(1), at)))
            .register_fn("split_rev", |text: &str, at: $piece| parts(text, text.rsplit(at)))
            .register_fn("split_rev", |text: &str, at: $piece, most: i64| {
                parts(text, text.rsplitn(count(most).max(1), at))
            })
    };
}

pub(super) fn register(engine: &mut Engine) {
    taking!(engine, &str);
    taking!(engine, char);
    engine
        .register_fn("split", |text: &str| parts(text, text.split_whitespace()))
        .register_fn("to_chars", |text: &str| list(text.chars()))
        .register_fn("pad", pad_list);
}

fn count(number: i64) -> usize {
    usize::try_from(number.max(0)).unwrap_or(usize::MAX)
}

fn require_room(fits: bool) -> Scripted {
    if fits { Ok(()) } else { Err(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into()) }
}

fn pad(text: &mut Text, length: i64, padding: &str) -> Scripted {
    require_room(count(length) <= LONGEST_TEXT)?;
    let lacking = count(length).saturating_sub(text.chars().count());
    if lacking > 0 && padding.is_empty() {
        return Err(mistake("`pad` needs something to pad with"));
    }
    charge(lacking as u64 / 8);
    *text += padding.chars().cycle().take(lacking).collect::<String>();
    handle(Bulk::of_text(text.len()));
    Ok(())
}

fn replace(text: &mut Text, old: &str, new: &str) -> Scripted {
    if text.is_empty() {
        return Ok(());
    }
    let found = text.matches(old).count();
    let length = text.len() - found * old.len() + found * new.len();
    require_room(length <= LONGEST_TEXT)?;
    charge(found as u64 / 2);
    handle(Bulk::of_text(length));
    *text = text.replace(old, new).into();
    Ok(())
}

/// Empty text is one part, however it is cut.
fn parts<'a>(text: &'a str, parts: impl Iterator<Item = &'a str>) -> Scripted<Array> {
    if text.is_empty() { list([text]) } else { list(parts) }
}

fn list(items: impl IntoIterator<Item = impl Into<Dynamic>>) -> Scripted<Array> {
    let items: Array = items.into_iter().take(MOST_ITEMS + 1).map(Into::into).collect();
    require_room(items.len() <= MOST_ITEMS)?;
    charge(items.len() as u64);
    handle(Bulk { items: items.len(), text: 0 });
    Ok(items)
}

fn pad_list(items: &mut Array, length: i64, item: Dynamic) -> Scripted {
    require_room(count(length) <= MOST_ITEMS)?;
    let lacking = count(length).saturating_sub(items.len());
    let added = Bulk::of(&item).times(lacking);
    require_room(!added.is_too_much())?;
    handle(added);
    items.extend(std::iter::repeat_n(item, lacking));
    Ok(())
}
