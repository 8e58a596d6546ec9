//! Reading the files that players bring.

use std::path::Path;

use crate::error::{Error, Result};
use crate::games::{self, Checked};
use crate::host::Storage;
use crate::report::check::{self, Finding, Gravity, Known, MOST_LISTED};
use crate::rules::{Rules, RulesFile};
use crate::text::decode;

/// The start of a file: more than any reader accepts, but never all of an endless one.
pub(crate) fn read_file(storage: &dyn Storage, path: &Path) -> Result<Vec<u8>> {
    const MOST_READ: u64 = 16 << 20;
    storage.read(path, MOST_READ).map_err(|cause| Error::io("read", path, &cause))
}

/// What came of checking a file.
pub(crate) struct Inspected {
    pub content: Inspection,
    pub errors: Vec<Error>,
    pub warnings: Vec<Error>,
}

pub(crate) enum Inspection {
    Rules(Box<Rules>),
    Phrases,
    Template,
}

/// Reads house rules or a pack, to play by. A mistake in its phrases is only a warning, since a report can do without.
pub(crate) fn check_rules_file(storage: &dyn Storage, path: &Path) -> Result<Checked> {
    check_rules_text(&path.display().to_string(), &read_file(storage, path)?)
}

pub(crate) type RulesReader = fn(&dyn Storage, &Path) -> Result<Checked>;

/// The same for a file that wardiary has stored itself, as UTF-8 and with its phrases checked.
pub(crate) fn check_stored_rules(storage: &dyn Storage, path: &Path) -> Result<Checked> {
    games::check(&RulesFile::of_text(path.display(), &String::from_utf8_lossy(&read_file(storage, path)?)))
}

/// The same for a file's content. Messages call it `name`.
pub(crate) fn check_rules_text(name: &str, bytes: &[u8]) -> Result<Checked> {
    check_rules(&RulesFile::new(name, bytes)?, Gravity::Unreadable)
}

/// Finds all that is wrong with rules, phrases or an HTML template. Phrases are for the `game`, or for any built-in one.
pub(crate) fn inspect_file(storage: &dyn Storage, path: &Path, game: Option<&Rules>) -> Result<Inspected> {
    let bytes = read_file(storage, path)?;
    let file = RulesFile::of_text(path.display(), &decode(&bytes));
    let is_page = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html") || ending == "htm");
    let (content, findings) = if is_page || file.text().trim_start().starts_with(['<', '{']) {
        (Inspection::Template, check::in_page(file.text()))
    } else if check::is_phrases(file.text()) {
        (Inspection::Phrases, check::in_phrases(file.text(), "", &Known::in_game(game)))
    } else {
        let Checked { rules, errors, warnings } =
            check_rules(&RulesFile::new(path.display(), &bytes)?, Gravity::Mistake)?;
        return Ok(Inspected { content: Inspection::Rules(rules.into()), errors, warnings });
    };
    let (errors, warnings) = explained(findings, &file, Gravity::Mistake);
    Ok(Inspected { content, errors, warnings })
}

fn check_rules(file: &RulesFile, least_error: Gravity) -> Result<Checked> {
    let mut checked = games::check(file)?;
    if !checked.rules.phrases.is_empty() {
        let findings = check::in_phrases(&checked.rules.phrases, "phrases.", &Known::in_game(Some(&checked.rules)));
        let (errors, warnings) = explained(findings, file, least_error);
        checked.errors.extend(errors);
        checked.warnings.extend(warnings);
    }
    Ok(checked)
}

/// The first few errors, and the first few warnings.
fn explained(findings: Vec<Finding>, file: &RulesFile, least_error: Gravity) -> (Vec<Error>, Vec<Error>) {
    let (errors, warnings): (Vec<_>, Vec<_>) = findings.into_iter().partition(|finding| finding.gravity <= least_error);
    let explain =
        |findings: Vec<Finding>| findings.iter().take(MOST_LISTED).map(|own| file.explain(&own.fault)).collect();
    (explain(errors), explain(warnings))
}
