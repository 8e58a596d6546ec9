//! Units that differ only by a number, as Orc Brute 1, 2 and 3 do, and are better named together.

use super::Chronicle;
use crate::report::{english, marks};
use crate::rules::Unit;
use crate::text::{self, Id};

/// One item of a list of units.
pub(in crate::report) enum Named<'a> {
    One(&'a Id),
    /// Two or more of a series that has `of` in all. `kind` is plural.
    Several {
        kind: String,
        units: Vec<&'a Id>,
        of: usize,
    },
}

fn numbered(unit: &Unit) -> Option<(&str, usize)> {
    let (kind, number) = unit.name.rsplit_once(' ')?;
    Some((kind, number.parse().ok()?))
}

impl Chronicle {
    /// The plural of what a unit is one of, and how many there are. A Pak 38 and a Pak 40 are no series.
    pub fn series_of(&self, id: &Id) -> Option<(String, usize)> {
        let unit = self.end.unit(id).filter(|own| !self.is_refereed && own.traits.get("called").is_none())?;
        let (kind, _) = numbered(unit)?;
        let comrades = self.end.units.iter().filter(|other| other.side == unit.side).filter_map(numbered);
        let numbers: Vec<usize> = comrades.filter(|(own, _)| *own == kind).map(|(_, number)| number).collect();
        let is_series = numbers.len() > 1 && numbers.iter().all(|number| *number <= numbers.len());
        is_series.then(|| (english::plural(&english::singular(&marks::unmarked(kind))), numbers.len()))
    }

    /// Each series stands where the first of it did.
    pub fn in_series<'a>(&self, ids: impl IntoIterator<Item = &'a Id>) -> Vec<Named<'a>> {
        let mut groups: Vec<(_, Vec<&Id>)> = Vec::new();
        for id in ids {
            let key = self.series_of(id).map(|series| (series, self.end.side_of(id)));
            match groups.iter_mut().find(|(own, _)| key.is_some() && *own == key) {
                Some((_, units)) => units.push(id),
                None => groups.push((key, vec![id])),
            }
        }
        let named = groups.into_iter().map(|(key, units)| match key {
            Some(((kind, of), _)) if units.len() > 1 => Named::Several { kind, units, of },
            _ => Named::One(units[0]),
        });
        named.collect()
    }

    /// As a table gives them: "Brand and Orc Brutes 2 and 3", or "Orc Brutes" if it is all of them.
    pub fn labels<'a>(&self, ids: impl IntoIterator<Item = &'a Id>) -> String {
        let number = |id: &&Id| Some(numbered(self.end.unit(id)?)?.1);
        let label = |named: Named| match named {
            Named::One(id) => self.cast.label(id),
            Named::Several { kind, units, of } if units.len() == of => kind,
            Named::Several { kind, units, .. } => {
                format!("{kind} {}", text::list(units.iter().filter_map(number), "and"))
            }
        };
        text::list(self.in_series(ids).into_iter().map(label), "and")
    }
}
