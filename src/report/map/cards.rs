//! Cards that lie on the table, face down or turned.

use super::canvas::{self, Canvas};
use super::font::Lettering;
use super::geometry::{Rect, Xy};
use super::ground::Ground;
use super::labels::{self, Label};
use super::legend::{Key, Rank};
use crate::report::xml::escaped;
use crate::rules::Card;
use crate::state::{Dealt, Deck, State};
use crate::text::Id;

pub(super) const FOUND: Lettering = Lettering::plain(13.0);
const SIZE: Xy = Xy::new(24.0, 30.0);

pub(super) struct Laid<'a> {
    slot: &'a Id,
    /// None while it is face down.
    card: Option<&'a Card>,
    rect: Rect,
}

/// Every dealt card, but for those that a unit stands for.
pub(super) fn on_table(state: &State) -> impl Iterator<Item = (&Id, &Deck, &Dealt)> {
    let dealt = state.decks.iter().flat_map(|(name, deck)| deck.slots.iter().map(move |dealt| (name, deck, dealt)));
    dealt.filter(|(.., dealt)| state.unit(&dealt.slot.id).is_none())
}

pub(super) fn lay<'a>(canvas: &mut Canvas, ground: &Ground, state: &'a State) -> Vec<Laid<'a>> {
    let lay = |(_, deck, dealt): (&Id, &'a Deck, &'a Dealt)| {
        let spot = ground.locate(dealt.slot.place.as_ref()?)?;
        let rect = canvas.space.take_near(spot.at, SIZE, spot.room)?;
        Some(Laid { slot: &dealt.slot.id, card: dealt.card.as_ref().and_then(|id| deck.card(id)), rect })
    };
    on_table(state).filter_map(lay).collect()
}

pub(super) fn draw(canvas: &mut Canvas, cards: &[Laid]) {
    for laid in cards {
        let rect = laid.rect.grown(-1.0);
        let face = match laid.card {
            Some(card) => face(rect) + &*index("m-index", rect.centre() + Xy::new(0.0, 4.0), card),
            None => back(rect),
        };
        canvas.parts.push(group(laid.slot, laid.card, &face));
        canvas.explain(key(laid.card.is_some()));
    }
}

pub(super) fn label(canvas: &mut Canvas, cards: &[Laid]) {
    for (laid, card) in cards.iter().filter_map(|laid| Some((laid, laid.card?))) {
        let label = Label::default().with("m-found", FOUND, FOUND.wrapped(&labels::bare(card.label()), 112.0, 3));
        labels::beside(canvas, laid.rect, &[label], 54.0, None);
    }
}

pub(super) fn key(is_turned: bool) -> Key {
    let rect = Rect::around(Xy::default(), Xy::new(14.0, 18.0));
    match is_turned {
        true => Key::new(Rank::Piece, face(rect), "Turned card"),
        false => Key::new(Rank::Piece, back(rect), "Face-down card"),
    }
}

pub(super) fn group(slot: &str, card: Option<&Card>, drawing: &str) -> String {
    let (slot, what) = (escaped(slot), escaped(card.map_or("face down", |card| card.label())));
    format!(r#"<g data-slot="{slot}"><title>{slot}: {what}</title>{drawing}</g>"#)
}

pub(super) fn back(rect: Rect) -> String {
    format!(r#"<rect class="m-back" {rect} rx="3"/>"#)
}

pub(super) fn face(rect: Rect) -> String {
    format!(r#"<rect class="m-face" {rect} rx="3"/>"#)
}

/// The corner mark of a playing card, such as 9♦. Other cards have none.
pub(super) fn index(class: &str, at: Xy, card: &Card) -> String {
    let suits = [('h', '♥', " m-red"), ('d', '♦', " m-red"), ('c', '♣', ""), ('s', '♠', "")];
    let is_rank = |rank: &&str| ["a", "k", "q", "j"].contains(rank) || matches!(rank.parse(), Ok(2..=10_u8));
    let mark = |(letter, suit, colour): (char, char, &str)| {
        let rank = card.id.strip_suffix(letter).filter(is_rank)?.to_uppercase();
        Some(canvas::text(&format!("{class}{colour}"), at, &format!("{rank}{suit}")))
    };
    suits.into_iter().find_map(mark).unwrap_or_default()
}
