//! Names that tell units apart.

use super::State;
use crate::collections::HashMap;
use crate::rules::Unit;

impl State {
    /// Each unit's name, in order. Namesakes gain their side, a number, or both: "Rifles (British 2)".
    pub fn unit_labels(&self) -> Vec<String> {
        let mut namesakes: HashMap<String, Vec<&Unit>> = HashMap::default();
        for unit in &self.units {
            namesakes.entry(unit.name.to_lowercase()).or_default().push(unit);
        }
        self.units.iter().map(|unit| self.label_among(unit, &namesakes[&unit.name.to_lowercase()])).collect()
    }

    fn label_among(&self, unit: &Unit, namesakes: &[&Unit]) -> String {
        let side_name = |unit: &Unit| unit.side.as_ref().and_then(|side| self.side(side)).map(|side| &side.name);
        let comrades: Vec<_> = namesakes.iter().filter(|other| side_name(other) == side_name(unit)).collect();
        let side = side_name(unit).filter(|_| comrades.len() < namesakes.len()).map(ToString::to_string);
        let place = comrades.iter().position(|comrade| comrade.id == unit.id).filter(|_| comrades.len() > 1);
        let marks: Vec<String> = side.into_iter().chain(place.map(|place| (place + 1).to_string())).collect();
        if marks.is_empty() { unit.name.to_string() } else { format!("{} ({})", unit.name, marks.join(" ")) }
    }
}
