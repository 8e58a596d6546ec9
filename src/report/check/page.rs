//! Reads an HTML template for mistakes. docs/html.md says what its values hold.

use minijinja::Environment;

use super::Finding;
use super::shape::{ANY, PLAIN, Record, Shape, many, one};
use super::template::{Scope, slips};

const BLOCKS: Shape = many(&OF_BLOCK);
const OF_BLOCKS: [(&str, Shape); 2] = [
    ("kind text first last caption html remark source width height footnote", PLAIN),
    ("entries header rows numeric paragraphs", ANY),
];

static OF_PAGE: Record = Record {
    called: "the page",
    fields: &[
        ("title byline description style textures replay replay_key script", PLAIN),
        ("sections", many(&OF_SECTION)),
    ],
    has_facts: false,
};

static OF_SECTION: Record = Record {
    called: "a section",
    fields: &[("part heading", PLAIN), ("blocks", BLOCKS), ("episodes", many(&OF_EPISODE))],
    has_facts: false,
};

static OF_EPISODE: Record = Record {
    called: "an episode",
    fields: &[("heading when highlighted", PLAIN), ("blocks", BLOCKS)],
    has_facts: false,
};

static OF_BLOCK: Record = Record { called: "a block", fields: &OF_BLOCKS, has_facts: false };

/// What a macro is passed may be any of those, or a list of them.
static OF_ANY_PART: Record = Record {
    called: "a section, episode or block",
    fields: &[
        OF_BLOCKS[0],
        OF_BLOCKS[1],
        ("part heading when highlighted", PLAIN),
        ("blocks", BLOCKS),
        ("episodes", many(&OF_EPISODE)),
    ],
    has_facts: false,
};

pub(crate) fn in_page(template: &str) -> Vec<Finding> {
    let (variables, parameter) = (OF_PAGE.each().collect(), one(&OF_ANY_PART));
    let scope = Scope { environment: &Environment::new(), variables, known: None, parameter };
    slips(template, &scope).into_iter().map(|slip| slip.found_in(template, String::new(), "")).collect()
}
