//! What a title says of a game: when and where it was, and who played which side.

use super::label::{Label, is_oneself};
use super::phrase::listed_end;
use super::prose::names_people;
use crate::english::syntax::{Kind, Words};
use crate::event::Topic;
use crate::lexicon::{Class, ForceWords};
use crate::state::State;

const VERSUS: [&str; 6] = [" v ", " v. ", " vs ", " vs. ", " versus ", " against "];
const YEARS: std::ops::Range<i64> = 1000..2100;
const LONGEST_SIDE: usize = 3;

/// A side that the title gives to a player.
pub(super) struct Billed {
    pub side: String,
    pub player: String,
}

fn halves(text: &str) -> Option<(&str, &str)> {
    VERSUS.iter().find_map(|versus| text.split_once(versus))
}

pub(super) fn is_match(text: &str) -> bool {
    halves(text).is_some()
}

/// Whether words are about the game, and no unit in it: "14 March", "Romans v Gauls", "Probe scenario", "1000pts".
pub(super) fn is_of_occasion(text: &str) -> bool {
    let Some(words) = Words::as_typed(text) else { return false };
    let is_figure = |at: usize| matches!(words.kind(at), Some(Kind::Number(_) | Kind::Ordinal(_)));
    let is_sign = |at: usize| {
        let is_date = listed_end(&words, at, ForceWords::Months).is_some()
            && (is_figure(at + 1) || is_figure(at.wrapping_sub(1)) && at + 1 == words.len());
        let end = listed_end(&words, at, ForceWords::Occasions);
        is_date || end.is_some_and(|end| end + usize::from(is_figure(end)) == words.len())
    };
    let is_size = is_figure(0) && words.is(1, Class::Points) == Some(words.len());
    let is_year = words.number(words.len().saturating_sub(1)).is_some_and(|year| YEARS.contains(&year));
    is_match(text) || is_size || is_year || (0..words.len()).any(is_sign)
}

/// Whether a line is mostly about the occasion, and lists no side's units: "Normandy, 14 March, me v Pete".
pub(super) fn is_subtitle(text: &str) -> bool {
    let (signs, others): (Vec<&str>, Vec<&str>) = pieces(text).partition(|piece| is_of_occasion(piece));
    let is_of_forces = |piece: &&str| piece.contains(|c: char| c.is_ascii_digit() || c == '(') || names_people(piece);
    signs.len() > 1 && signs.len() >= others.len() && !others.iter().any(is_of_forces) && !text.contains('(')
}

/// The parts of a title, between its commas, colons and dashes.
pub(super) fn pieces(title: &str) -> impl Iterator<Item = &str> {
    title.split([',', ':', ';', '–', '—']).flat_map(|piece| piece.split(" - ")).map(str::trim)
}

pub(super) fn side_of(player: &str, state: &State) -> Option<Billed> {
    let player = if is_oneself(player) { "me" } else { player };
    billed(state).into_iter().find(|own| own.player.eq_ignore_ascii_case(player))
}

pub(super) fn player_of(side: &str, state: &State) -> Option<Billed> {
    billed(state).into_iter().find(|own| own.side.eq_ignore_ascii_case(side))
}

/// From "Orks (Kev) v Tau (me)", or from "Romans v Gauls, me v Derek".
fn billed(state: &State) -> Vec<Billed> {
    let title = state.briefing(Topic::Title, None).unwrap_or_default();
    let matches: Vec<[&str; 2]> = pieces(title).filter_map(halves).map(<[&str; 2]>::from).collect();
    let (players, sides): (Vec<[&str; 2]>, Vec<_>) =
        matches.iter().partition(|pair| pair.iter().any(|half| is_oneself(half)));
    let pairs: Vec<(&str, &str)> = match (&sides[..], &players[..]) {
        ([sides], [players]) => sides.iter().copied().zip(players.iter().copied()).collect(),
        _ => matches.iter().flatten().copied().filter_map(played).collect(),
    };
    let is_name = |side: &str| side.split(' ').count() <= LONGEST_SIDE && side.starts_with(char::is_alphabetic);
    let bill = |(side, player): (&str, &str)| Billed {
        side: side.to_owned(),
        player: if is_oneself(player) { "me" } else { player }.to_owned(),
    };
    pairs.into_iter().filter(|(side, _)| is_name(side) && !is_oneself(side)).map(bill).collect()
}

/// The side and player of "Orks (Kev)" or "Kev's Orks".
fn played(half: &str) -> Option<(&str, &str)> {
    let Label { name, player, .. } = Label::of(half);
    let owned = || half.split_once("'s ").or_else(|| half.split_once("’s ")).map(|(player, side)| (side, player));
    player.map(|player| (name, player)).or_else(owned)
}
