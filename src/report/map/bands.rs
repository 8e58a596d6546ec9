//! For a game of face-down cards that was logged without positions: each deck's cards in a band.

use super::geometry::{Rect, Xy};
use super::ground::Ground;
use super::labels::{self, Label};
use super::legend::{Key, Rank};
use super::{MARGIN, Stretch, WIDTH, canvas, cards, font::Lettering};
use crate::rules::Card;
use crate::state::State;
use crate::text::capitalised;

pub(super) const REMARK: &str = "Positions were not logged: this shows only what each band held.";
const ACROSS: usize = 6;
const MOST_CARDS: usize = 72;
const CARD: Xy = Xy::new(91.0, 90.0);
const HEADING: f32 = 26.0;

pub(super) fn ground(state: &State, stretch: &Stretch) -> Option<Ground> {
    let dealt: Vec<_> = cards::on_table(state).take(MOST_CARDS).collect();
    let mut ground = Ground { is_diagram: true, ..Ground::default() };
    let (mut top, width) = (MARGIN, WIDTH - 2.0 * MARGIN);
    // The first deck lies nearest the player.
    for (count, band) in dealt.chunk_by(|a, b| a.0 == b.0).rev().enumerate() {
        let rows = band.len().div_ceil(ACROSS) as f32;
        let area = Rect::new(MARGIN, top, width, HEADING + rows * (CARD.y + 10.0));
        ground.svg += &format!(r#"<rect class="{}" {area}/>"#, ["m-field", "m-band"][count % 2]);
        let name = Lettering::bold(14.0).shortened(&capitalised(band[0].0), width - 20.0);
        ground.svg += &canvas::text("m-floor", Xy::new(MARGIN + 10.0, top + 18.0), &name);
        for (index, (_, deck, dealt)) in band.iter().enumerate() {
            let (column, row) = ((index % ACROSS) as f32, (index / ACROSS) as f32);
            let across = MARGIN + 4.0 + (column + 0.5) * (width - 8.0) / ACROSS as f32;
            let rect = Rect::around(Xy::new(across, top + HEADING + row * (CARD.y + 10.0) + CARD.y / 2.0), CARD);
            let card = dealt.card.as_ref().and_then(|id| deck.card(id));
            let mut drawing = card.map_or_else(|| cards::back(rect.grown(-12.0)), |card| turned(rect, card));
            cards::key(card.is_some()).add_to(&mut ground.keys);
            if let Some(order) = stretch.turned.iter().position(|slot| *slot == dealt.slot.id) {
                drawing += &badge(Xy::new(rect.right - 14.0, rect.top + 14.0), order + 1);
                Key::new(Rank::Action, badge(Xy::default(), 1), "Order of turning").add_to(&mut ground.keys);
            }
            ground.svg += &cards::group(&dealt.slot.id, card, &drawing);
        }
        top = area.bottom;
    }
    ground.svg += &format!(r#"<rect class="m-edge" {}/>"#, Rect::new(MARGIN, MARGIN, width, top - MARGIN));
    ground.height = top + 14.0;
    (!dealt.is_empty()).then_some(ground)
}

fn turned(rect: Rect, card: &Card) -> String {
    let lines = cards::FOUND.wrapped(&labels::bare(card.label()), CARD.x - 4.0, 4);
    let label = Label::default().with("m-found m-printed", cards::FOUND, lines);
    let index = cards::index("m-corner", Xy::new(rect.left + 7.0, rect.top + 20.0), card);
    cards::face(rect) + &*index + &*label.svg(Rect { top: rect.top + 22.0, ..rect })
}

fn badge(at: Xy, number: usize) -> String {
    let disc = format!(r#"<rect class="m-order" {} rx="10"/>"#, Rect::around(at, Xy::new(20.0, 20.0)));
    disc + &*canvas::text("m-number", at + Xy::new(0.0, 4.0), &number.to_string())
}
