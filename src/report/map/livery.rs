//! How a side is told from the others: by a shape, and by a colour that does not belie its name.

use crate::state::State;

/// The words for each colour, in the order of the `m-side` classes of `map.css`.
const COLOURS: [&[&str]; 8] = [
    &["blue", "blufor"],
    &["red", "redfor", "redcoat"],
    &["green", "greenskin"],
    &["purple", "violet"],
    &["yellow", "gold", "orange", "brown", "tan"],
    &["teal", "cyan"],
    &["grey", "gray", "white", "silver"],
    &["black"],
];

/// Liveries sort in the order of their sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Livery {
    /// The side's place among the sides, which gives its shape.
    pub place: usize,
    pub colour: usize,
}

impl Livery {
    /// A side that is named for a colour has it. Any other has that of its place, or else the first that is free.
    pub fn of(state: &State, side: &str) -> Option<Self> {
        let place = state.sides.iter().position(|own| own.id == side)?;
        let mut owners = [None; COLOURS.len()];
        let first = || state.sides.iter().take(COLOURS.len()).enumerate();
        let named = first().filter_map(|(place, side)| Some((place, colour_in(&side.name)?)));
        let usual = first().map(|(place, _)| (place, place));
        let any = first().flat_map(|(place, _)| (0..COLOURS.len()).map(move |colour| (place, colour)));
        for (claimant, colour) in named.chain(usual).chain(any) {
            if owners[colour].is_none() && !owners.contains(&Some(claimant)) {
                if claimant == place {
                    return Some(Self { place, colour });
                }
                owners[colour] = Some(claimant);
            }
        }
        Some(Self { place, colour: place % COLOURS.len() })
    }
}

fn colour_in(name: &str) -> Option<usize> {
    name.split(|c: char| !c.is_alphabetic()).find_map(|word| {
        let word = word.strip_suffix(['s', 'S']).unwrap_or(word);
        COLOURS.iter().position(|words| words.iter().any(|own| own.eq_ignore_ascii_case(word)))
    })
}
