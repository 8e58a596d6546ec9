use super::cards::MARKERS;
use super::troops::{LOST, RALLY, STRENGTH};
use crate::rules::Value;
use crate::state::State;

/// Every figure or point is with its unit, in the Rally Zone or lost.
pub(super) fn check_men(start: &State, now: &State) {
    let deck = now.decks.get(MARKERS).unwrap();
    for unit in &now.units {
        let card = deck.slot(&unit.id).and_then(|dealt| deck.card(dealt.card.as_ref()?));
        let on_card = card.and_then(|card| card.facts.get(STRENGTH)).and_then(Value::as_number);
        let began = on_card.unwrap_or(start.unit(&unit.id).unwrap().stat(STRENGTH));
        let counts = [STRENGTH, RALLY, LOST].map(|stat| unit.stat(stat));
        assert_eq!(counts.iter().sum::<i64>(), began, "{unit:?}");
        assert!(counts.iter().all(|count| *count >= 0), "{unit:?}");
        assert_eq!(unit.in_play() && !unit.has("marker"), counts[0] > 0, "{unit:?}");
    }
}
