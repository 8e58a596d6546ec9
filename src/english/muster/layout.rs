//! The title and the sides' headings of a page that marks neither, which only the lines around them show.

use super::billing::{is_match, is_of_occasion, pieces};
use super::commas::items_of;
use super::item::is_troops;
use super::label::{Label, is_first_name};
use super::prose;
use super::roster::{begins_turn, heading};
use crate::english::jotting::{Jotting, Shape};
use crate::english::syntax::Words;
use crate::state::State;

/// The forces are looked for in no more lines than this.
const LONGEST_OPENING: usize = 60;
const LONGEST_HEADING: usize = 5;
const LONGEST_TITLE: usize = 100;
/// What stands between a side and its player.
const LINKS: [&str; 7] = [" - ", " – ", " = ", " (", ", ", ": ", "/"];

pub(in crate::english) fn mark_headings(page: &mut [Jotting]) {
    let blank = State::default();
    let first_turn = page.iter().take(LONGEST_OPENING).position(|line| begins_turn(&line.text, &blank));
    let (opening, play) = page.split_at_mut(first_turn.unwrap_or(page.len().min(LONGEST_OPENING)));
    let is_titled = is_title(opening, play);
    for place in side_headings(opening, usize::from(is_titled)) {
        // A heading on the first line would be taken for the title.
        if place > 0 {
            opening[place].shape = Shape::Heading;
        }
    }
    if is_titled {
        opening[0].shape = Shape::Heading;
    }
}

/// Whether the first line is a title that could be mistaken for a side: "CoC - Normandy, Probe scenario".
fn is_title(opening: &[Jotting], play: &[Jotting]) -> bool {
    let [first, next, ..] = opening else { return false };
    let (text, blank) = (first.text.as_str(), State::default());
    let label = Label::of(text);
    let is_a_sides = (label.player.is_some() || label.name.split(' ').any(prose::names_people)) && !is_match(text);
    if first.shape != Shape::Plain
        || is_a_sides
        || text.len() > LONGEST_TITLE
        || text.split(' ').count() < 3
        || text.contains(['=', '"'])
        || !text.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit()) && !is_match(text)
        || ["note", "memo", "title"].iter().any(|command| text.to_lowercase().starts_with(command))
        || heading(text, &blank).is_none() && !(text.contains(':') && is_match(text))
        || !(text.contains(':') && is_match(text)) && prose::is_read(text, &blank)
    {
        return false;
    }
    let labels: Vec<Label> = opening[1..].iter().filter_map(|line| side_label(&line.text)).collect();
    let has_sign = pieces(text).any(is_of_occasion);
    // "Tournament practice: Marines vs Orks, four objectives", above the lists of just those sides.
    let is_of_match = |own: &Label| pieces(text).any(|piece| is_match(piece) && piece.contains(own.name));
    if labels.iter().filter(|own| is_of_match(own)).count() > 1 {
        return true;
    }
    if label.listed.is_empty() {
        let is_side =
            |own: Label| is_surely_side(&own) || prose::names_people(own.name) || has_sign && !names_troops(own.name);
        return side_label(&next.text).is_some_and(is_side) || is_match(text);
    }
    let is_side = |item: &String| labels.iter().any(|own| own.name.eq_ignore_ascii_case(item));
    let items = items_of(label.listed);
    let has_units = items.iter().any(|item| !is_of_occasion(item) && !is_side(item) && is_unit(item, play));
    !has_units && (has_sign && !labels.is_empty() || labels.len() > 1 && !play.is_empty())
}

/// Whether an item of a list is counted, or is a kind of troops, or takes part in the game.
fn is_unit(item: &str, play: &[Jotting]) -> bool {
    let Some(words) = Words::as_typed(item).filter(|words| words.len() > 0) else { return false };
    let last = words.typed(words.len() - 1..words.len());
    let is_named = |line: &Jotting| line.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == last);
    (0..words.len()).any(|at| words.number(at).is_some())
        || is_troops(&words, words.len() - 1)
        || last.starts_with(char::is_uppercase) && play.iter().any(is_named)
}

fn side_label(text: &str) -> Option<Label<'_>> {
    let label = Label::of(text);
    let is_side = is_surely_side(&label) || !label.listed.is_empty() || text.ends_with(':');
    let blank = State::default();
    (is_side && (heading(text, &blank).is_some() || prose::has_opening(text, &blank))).then_some(label)
}

fn is_surely_side(label: &Label) -> bool {
    label.player == Some("me") || prose::names_people(label.name) && label.player.is_some()
}

/// The places of lines such as "RAF - me" and "Luftwaffe - Sam", which would else be units in the list above them.
fn side_headings(opening: &[Jotting], start: usize) -> Vec<usize> {
    let link = |place: usize| {
        let Jotting { text, shape, .. } = &opening[place];
        let is_short = text.split(' ').count() <= LONGEST_HEADING && !text.contains(|c: char| c.is_ascii_digit());
        let is_alone = *shape == Shape::Plain && is_short && Label::of(text).listed.is_empty() && !text.ends_with('.');
        LINKS.into_iter().find(|link| is_alone && text.contains(link))
    };
    let heads_list = |place: &usize| {
        let is_item = |next: &Jotting| next.shape != Shape::Heading && !next.text.ends_with([':', '.']);
        link(*place).is_some()
            && opening.get(place + 1).is_some_and(is_item)
            && link(place + 1) != link(*place)
            && (*place == 0 || !opening[place - 1].text.ends_with(':'))
            && heading(&opening[*place].text, &State::default()).is_some()
    };
    let (mut sure, likely): (Vec<usize>, Vec<usize>) =
        (start..opening.len()).filter(heads_list).partition(|place| is_surely_side(&Label::of(&opening[*place].text)));
    // A lone side has an opponent, which is written as it is.
    if let [only] = sure[..] {
        let is_run_on = opening[only..].windows(2).all(|pair| {
            pair[1].shape == Shape::Plain && pair[1].number == pair[0].number + 1 && !pair[1].text.ends_with(':')
        });
        let is_alike = |place: &usize| {
            let Label { name, player, .. } = Label::of(&opening[*place].text);
            link(*place) == link(only)
                && (!names_troops(name) || name.ends_with('s') && player.is_some_and(is_first_name))
        };
        let alike: Vec<usize> = likely.into_iter().filter(is_alike).collect();
        if is_run_on && alike.len() == 1 {
            sure.extend(alike);
        }
    }
    sure
}

fn names_troops(name: &str) -> bool {
    Words::as_typed(name).is_some_and(|words| (0..words.len()).any(|at| is_troops(&words, at)))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use crate::play::testing::TestGame;
    use crate::play::{Script, plan_load};

    /// "Romans (me): Velites (12), Scipio", for each side.
    fn forces(notes: &str) -> Vec<String> {
        let mut game = TestGame::new("freeform", "");
        let notes = Script { keeps_doubts: true, ..Script::new("notes.txt", format!("{notes}t1\n")) };
        game.session.write(|session| plan_load(session, &notes)).unwrap();
        let state = game.state();
        assert_eq!(state.turn, 1, "{}", notes.text);
        let standing = |unit: &crate::rules::Unit| match state.strength_stat(unit) {
            Some(stat) => format!("{} ({})", unit.name, unit.stat(stat)),
            None => unit.name.to_string(),
        };
        let listed = state.sides.iter().map(|side| {
            let player = state.players.get(&side.id).map(|player| format!(" ({player})")).unwrap_or_default();
            let units: Vec<_> =
                state.units.iter().filter(|unit| unit.side.as_ref() == Some(&side.id)).map(standing).collect();
            format!("{}{player}: {}", side.name, units.join(", "))
        });
        listed.collect()
    }

    #[test]
    fn jotted_openings_give_their_forces() {
        let openings: BTreeMap<String, BTreeMap<String, String>> =
            toml::from_str(include_str!("../../../tests/fixtures/english/jotted/forces.toml")).unwrap();
        let faults: Vec<_> = (openings.iter())
            .map(|(name, own)| (name, forces(&own["notes"]), &own["forces"]))
            .filter(|(_, found, wanted)| !found.iter().eq(wanted.lines()))
            .map(|(name, found, _)| format!("{name}: {found:?}"))
            .collect();
        assert!(faults.is_empty(), "{faults:#?}");
    }
}
