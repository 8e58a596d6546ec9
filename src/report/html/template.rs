//! Filling in a template, within limits that grow with the report.

use minijinja::value::ValueKind;
use minijinja::{Environment, ErrorKind, Value, escape_formatter};

use crate::error::{Error, Result};
use crate::report::phrases::{as_it_stands, refuse_endless};

/// What any template may take and write, in steps and bytes. MiniJinja counts a step for every 64 bytes that it makes.
const SPARE_STEPS: usize = 1_000_000;
const SPARE_BYTES: usize = 20_000_000;
/// Besides those, it may copy all that it is given eight times, and escape every byte of it.
const BYTES_A_STEP: usize = 8;
const LONGEST_ESCAPE: usize = "&quot;".len();
/// Each value counts as so many bytes more, for the steps and the markup that go around it.
const BYTES_A_VALUE: usize = 400;

pub(super) fn fill(template: &str, values: Value) -> Result<String> {
    let given = size_of(&values);
    let mut templates = Environment::new();
    templates.set_debug(false);
    templates.set_fuel(Some((SPARE_STEPS + given / BYTES_A_STEP) as u64));
    // MiniJinja would spell a list out in full before it counted the steps.
    templates.set_formatter(|out, state, value| match value.as_object() {
        Some(_) => escape_formatter(out, state, &as_it_stands(value)?.into()),
        None => escape_formatter(out, state, value),
    });
    refuse_endless(template, &templates).map_err(unusable)?;
    // A name that ends in .html makes the engine escape every value.
    let page = templates.render_named_str("page.html", template, values).map_err(|cause| unusable(why(&cause)))?;
    let largest = given.saturating_mul(LONGEST_ESCAPE).saturating_add(SPARE_BYTES);
    if page.len() > largest {
        return Err(unusable(format!(
            "it writes over {} MB, far more than this report has in it",
            largest / 1_000_000
        )));
    }
    Ok(page)
}

fn size_of(value: &Value) -> usize {
    let items = || value.try_iter().into_iter().flatten();
    let content = match value.kind() {
        ValueKind::Seq => items().map(|item| size_of(&item)).sum(),
        ValueKind::Map => items().flat_map(|key| value.get_item(&key)).map(|field| size_of(&field)).sum(),
        _ => value.as_str().map_or(0, str::len),
    };
    BYTES_A_VALUE + content
}

fn why(cause: &minijinja::Error) -> String {
    let line = cause.line().map(|line| format!(", at line {line}")).unwrap_or_default();
    match cause.kind() {
        ErrorKind::OutOfFuel => format!("it takes too many steps, or makes too much text{line}"),
        ErrorKind::WriteFailure => format!("one list in it is too long to print{line}"),
        _ => cause.to_string(),
    }
}

fn unusable(cause: String) -> Error {
    Error::input("cannot use the HTML template")
        .with_detail(cause)
        .with_hint("docs/html.md lists what a template is given")
}
