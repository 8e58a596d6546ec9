//! What a report has to say of the phrases and the template that it was written with.

use super::check::{self, Known, MOST_LISTED};
use super::phrases::{self, Phrasebook};
use super::{Format, Report};
use crate::error::Result;
use crate::journal::Number;
use crate::play::Session;
use crate::rules::{Fault, Rules, RulesFile, Spot};

/// The mistakes in whatever the player has brought, and all that went wrong in `book` while the report was written.
pub(super) fn of(request: &Report, session: &Session, book: &Phrasebook, head: Number) -> Result<Vec<String>> {
    let rules = session.state_at(head)?.rules;
    let brought = usize::from(request.phrases.is_some()) + usize::from(!rules.phrases.is_empty());
    let known = (brought > 0).then(|| known(session, &rules, head)).transpose()?;
    let mut warnings = Vec::new();
    for (layer, (name, text)) in phrases::layers(&rules, request.phrases.as_ref()).into_iter().enumerate() {
        let file = RulesFile::of_text(name, text);
        let findings =
            known.iter().filter(|_| layer < brought).flat_map(|known| check::in_phrases(file.text(), "", known));
        let mut faults: Vec<Fault> = findings.map(|finding| finding.fault).collect();
        let mut failures = book.failures(layer);
        failures.retain(|failure| faults.iter().all(|fault| path_of(fault) != path_of(failure)));
        faults.append(&mut failures);
        // Only the player's own file has lines to point to: the others' are not kept as they were written.
        let is_own = layer == 0 && request.phrases.is_some();
        let worded = |fault: &Fault| if is_own { located(fault, &file) } else { format!("{name}: {}", fault.text) };
        warnings.extend(faults.iter().take(MOST_LISTED).map(worded));
    }
    if let Some(template) = request.template.as_ref().filter(|_| request.format == Format::Html) {
        let file = RulesFile::of_text("the template", template);
        warnings.extend(check::in_page(file.text()).iter().take(MOST_LISTED).map(|own| located(&own.fault, &file)));
    }
    Ok(warnings)
}

/// One file of phrases may serve several games.
fn known(session: &Session, rules: &Rules, head: Number) -> Result<Known> {
    let mut known = Known::in_game(None);
    known.add_pack(rules);
    for entry in session.entries(head) {
        entry?.events.iter().for_each(|event| known.add_event(event));
    }
    Ok(known)
}

fn located(fault: &Fault, file: &RulesFile) -> String {
    file.explain(fault).message().to_owned()
}

fn path_of(fault: &Fault) -> Option<&str> {
    match &fault.at {
        Spot::Path(path) | Spot::Word { path, .. } => Some(path),
        Spot::Script(_) => None,
    }
}
