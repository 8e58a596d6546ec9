//! The details of an action: hits, distances, a destination and remarks.

use super::Action;
use crate::error::{Error, Result};
use crate::referee::orders::ground::place_named;
use crate::referee::orders::next_word;
use crate::referee::values::whole_number;
use crate::referee::words::{in_quotes, is_signed};
use crate::referee::{Table, Words};
use crate::rules::{Hex, Length, Measure, Place};
use crate::text::candidates;

const MOVEMENT: [&str; 7] = ["move", "advance", "retreat", "withdraw", "run", "charge", "march"];
/// Whoever does one of these into a wood stays where they are.
const SHOTS: [&str; 10] = ["fire", "shoot", "bombard", "shell", "smoke", "volley", "snipe", "strafe", "throw", "lob"];
const AIMED: [&str; 8] = ["fire", "shoot", "bombard", "shell", "attack", "assault", "spot", "smoke"];
/// "fire at the raiders" reads better than "fire raiders", and means the same.
const FILLERS: [&str; 3] = ["at", "on", "the"];
/// Each begins a remark on how or where, which needs no quotes.
const PREPOSITIONS: [&str; 15] = [
    "across", "along", "around", "behind", "down", "from", "in", "off", "out", "over", "past", "through", "towards",
    "up", "with",
];
const MOST_DICE: i64 = 10_000;

impl Action {
    /// Takes hits, a distance, a destination or a remark, if `word` begins one.
    pub(super) fn take_detail(&mut self, word: &str, quoted: bool, words: &mut Words, table: &Table) -> Result<bool> {
        if !quoted && let Some(hex) = self.hex_begun_by(word, words, table)? {
            return self.take_hex(hex, table).map(|()| true);
        }
        let state = table.state();
        let Some(beat) = &mut self.beat else { return Ok(false) };
        let is_length = !is_signed(word) && word.parse::<Length>().is_ok();
        let fraction = word.split_once('/').filter(|_| word.starts_with(|c: char| c.is_ascii_digit()));
        let is_among = |known: &[&str]| known.iter().any(|own| word.eq_ignore_ascii_case(own));
        // The start of a unit's short name always means the unit.
        let is_plain = candidates(word, state.unit_ids()).is_empty();
        let is_point = word.contains(',') && !word.starts_with("fate=");
        let is_movement = MOVEMENT.contains(&beat.what.as_str());
        let unit = if state.board.measure == Measure::Centimetres { "cm" } else { "in" };
        let number_before = |suffix| {
            word.strip_suffix(suffix)
                .filter(|number| is_plain && !is_signed(number) && number.parse::<Length>().is_ok())
        };
        if quoted || (is_plain && is_among(&PREPOSITIONS) && !words.rest().is_empty()) {
            let remark = if quoted { word.to_owned() } else { phrase(word.to_owned(), words, &["to"]) };
            // In the journal, a second remark replaces the first.
            let remark = match beat.facts.get("remark").filter(|_| !table.is_stored) {
                Some(earlier) => {
                    self.stated.retain(|word| *word != in_quotes(&earlier.to_string()));
                    format!("{earlier}, {remark}")
                }
                None => remark,
            };
            beat.facts.set(&"remark".into(), remark.as_str().into());
            self.stated.push(in_quotes(&remark));
        } else if let Some(hits) = number_before("h") {
            let hits = whole_number(hits, 0, MOST_DICE)?;
            *beat = beat.clone().with("hits", hits);
            self.stated.push(if is_movement { format!("{hits}h") } else { hits.to_string() });
        } else if let Some(distance) = number_before(unit) {
            let distance = *self.distance.insert(distance.parse()?);
            self.stated.push(if is_movement { distance.to_string() } else { format!("{distance}{unit}") });
        } else if is_among(&FILLERS) && !words.rest().is_empty() {
            // It is dropped.
        } else if is_plain && !is_movement && is_among(&["hit", "hits", "miss", "misses", "missed"]) {
            // After a number, the word adds nothing.
            if beat.facts.get("hits").is_none() {
                let hits = i64::from(is_among(&["hit", "hits"]));
                *beat = beat.clone().with("hits", hits);
                self.stated.push(hits.to_string());
            }
        } else if let Some((hits, dice)) = fraction {
            let dice = whole_number(dice, 1, MOST_DICE)?;
            let hits = whole_number(hits, 0, dice)
                .map_err(|error| error.with_hint("the hits come first, then the dice, as in 4/9"))?;
            *beat = beat.clone().with("hits", hits).with("dice", dice);
            self.stated.push(format!("{hits}/{dice}"));
        } else if is_length && is_movement {
            let distance = *self.distance.insert(word.parse()?);
            self.stated.push(distance.to_string());
        } else if is_length {
            let (fact, mark) = if word.ends_with('"') { ("range", "\"") } else { ("hits", "") };
            let number = whole_number(word, 0, MOST_DICE)?;
            *beat = beat.clone().with(fact, number);
            self.stated.push(format!("{number}{mark}"));
        } else if is_among(&["to"])
            || (is_plain && is_among(&["into", "onto"]) && !SHOTS.contains(&beat.what.as_str()))
            || is_point
        {
            let spot = if is_point { word.to_owned() } else { spot_name(words)? };
            let place = self.to.insert(place_named(&spot, state)?);
            self.stated.push(format!("to {}", in_quotes_unless_point(place)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes `hex 0614`, or four digits that can only be a hex. In the journal, they are always a number.
    fn hex_begun_by(&self, word: &str, words: &mut Words, table: &Table) -> Result<Option<Hex>> {
        if table.is_stored || self.beat.is_none() {
            return Ok(None);
        }
        if let Some(hex) = words.peek().and_then(|next| Hex::named(&format!("{word} {next}"))) {
            words.next();
            return Ok(Some(hex));
        }
        let is_movement = self.beat.as_ref().is_some_and(|beat| MOVEMENT.contains(&beat.what.as_str()));
        match Hex::named(word) {
            Some(hex) if word.starts_with('0') || table.state().uses_hexes() => Ok(Some(hex)),
            Some(hex) if is_movement && hex.row != 0 => {
                Err(Error::input(format_args!("is {hex} a hex, or a distance?"))
                    .with_hint(format_args!("type `to {hex}` for the hex, or `{hex}in` for the distance")))
            }
            _ => Ok(None),
        }
    }

    /// A hex is where a move ends, or what an attack is aimed at.
    fn take_hex(&mut self, hex: Hex, table: &Table) -> Result<()> {
        let place = place_named(&hex.to_string(), table.state())?;
        let verb = self.beat.as_ref().map(|beat| beat.what.as_str()).unwrap_or_default();
        if MOVEMENT.contains(&verb) {
            self.stated.push(format!("to {}", in_quotes_unless_point(&place)));
            self.to = Some(place);
        } else if AIMED.contains(&verb) {
            self.take_detail(&format!("at hex {hex}"), true, &mut Words::new(""), table)?;
        } else {
            return Err(Error::input(format_args!("did it go to hex {hex}?"))
                .with_hint(format_args!("type `to {hex}` if it did, or else \"at hex {hex}\" in quotes")));
        }
        Ok(())
    }
}

/// One quoted word, point or hex, or else every word up to the first effect.
fn spot_name(words: &mut Words) -> Result<String> {
    let alone =
        words.next_is_quoted() || words.peek().is_some_and(|word| word.contains(',') || Hex::named(&word).is_some());
    let first = next_word(words, "the place after `to`")?;
    Ok(if alone { first } else { phrase(first, words, &[]) })
}

/// Adds words to `text`, up to the first that is an effect, a score, in quotes or one of `stops`.
fn phrase(mut text: String, words: &mut Words, stops: &[&str]) -> String {
    let goes_on = |word: &String| {
        !is_signed(word)
            && !word.contains(['+', '-', '=', '/'])
            && !stops.iter().any(|stop| word.eq_ignore_ascii_case(stop))
    };
    while let Some(word) = words.peek().filter(|word| !words.next_is_quoted() && goes_on(word)) {
        text = format!("{text} {word}");
        words.next();
    }
    text
}

fn in_quotes_unless_point(place: &Place) -> String {
    match place {
        Place::At(point) => point.to_string(),
        Place::Named(name) => in_quotes(name),
    }
}
